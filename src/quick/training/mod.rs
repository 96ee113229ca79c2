//! Makes the files in `weights/`. The arithmetic is the same on every processor.

mod ranking;

pub use self::ranking::Trainer;
