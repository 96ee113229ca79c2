//! Which tables exist, how each is laid out, and how they are kept on disk.
//!
//! The layouts live here so that `generate` and `heuristic` share them without importing each other.

pub(crate) mod automaton;
pub(crate) mod catalog;
pub(crate) mod classes;
mod error;
mod format;
mod id;
pub(crate) mod location;
pub(crate) mod order;
pub(crate) mod pattern;
pub(crate) mod pricing;
pub(crate) mod shapes;
mod stamp;
mod store;
pub(crate) mod tariff;
pub(crate) mod walking;

pub use error::TableError;
pub(crate) use error::megabytes;
pub(crate) use id::TableId;
pub(crate) use store::{Copy, Directory, Lock, Table};
