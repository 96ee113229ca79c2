//! Makes the files in `weights/`. The arithmetic is the same on every processor.

mod dealer;
mod ranking;

pub use self::dealer::TrainingBoards;
pub use self::ranking::Trainer;
