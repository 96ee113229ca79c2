//! The front door: picks tables and a kernel for a puzzle and returns checked answers.

mod control;

pub use control::{Control, Progress};
