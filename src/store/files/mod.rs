//! Tables as files in a directory.

mod directory;
mod format;
mod location;
mod lock;
mod prune;
mod source;
mod stamp;
mod upkeep;

pub use prune::Pruned;
pub(crate) use source::Files;
