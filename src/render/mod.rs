//! Boards and solutions as SVG, HTML and plain frames.
#![allow(missing_docs)]

pub mod drawing;
pub mod frames;
pub mod html;
pub mod label;
pub mod palette;
pub mod picture;
pub mod replay;
pub mod svg;
