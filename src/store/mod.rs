//! Where tables come from.

pub(crate) mod builder;
pub(crate) mod files;
mod once_map;
pub(crate) mod tables;
