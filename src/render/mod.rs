//! Boards and solutions as SVG, HTML and plain frames.
