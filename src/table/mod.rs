//! Which tables exist, and how each is laid out.
//!
//! The layouts live here so that `generate` and `heuristic` share them without importing each other.

pub(crate) mod automaton;
pub(crate) mod catalog;
pub(crate) mod classes;
pub(crate) mod costs;
mod error;
pub(crate) mod fifteen_shapes;
pub(crate) mod grid;
mod id;
pub(crate) mod lines;
pub(crate) mod order;
pub(crate) mod partitions;
pub(crate) mod pattern;
pub(crate) mod pockets;
pub(crate) mod quarters;
pub(crate) mod sets;
pub(crate) mod shapes;
pub(crate) mod tariff;
pub(crate) mod walking;

pub use error::TableError;
#[cfg(not(target_family = "wasm"))]
pub(crate) use error::megabytes;
pub(crate) use id::TableId;
pub use sets::TableSet;
