//! Tables as files in a directory.

mod directory;
mod format;
pub(crate) mod location;
mod stamp;

pub(crate) use directory::{Copy, Directory, Lock, Table};
