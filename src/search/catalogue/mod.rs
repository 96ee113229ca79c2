//! The vector kernel for numbered boards of up to 25 cells, which takes the largest sum of many partitions.
//!
//! The partitions share their parts, and a move changes only the few parts that hold its tile. Each
//! round asks one of those. A node keeps just its tiles' cells, and works out a part's entry afresh.
//! `choice` picks the partitions, `parts` describes them to the vector code, `children` makes the
//! moves, `lookups` asks the tables, and `rounds` takes the children through those.
//!
//! Most nodes are *tight*: some partition leaves them no move to spare. Their subtrees are small, so
//! they ask only the parts that are likely to cut there: those of the tight partitions, and if the tile
//! moves away from its home, those of the partitions with two moves to spare.
//!
//! Invariant: a node's counts have the right parity and are never too high, so each sum is a lower
//! bound. A part that is not asked is taken to have fallen, and the next asking makes up a missed rise.

mod children;
mod choice;
mod lookups;
mod open;
mod parts;
mod rounds;

use self::choice::MOST_PARTITIONS;
pub(crate) use self::choice::best_partitions;
pub(crate) use self::parts::Parts;
use self::rounds::Rounds;
use super::columns::{Columns, OWN_FIELDS};
use super::frontier::Frontier;
use crate::heuristic::Inconsistent;
use crate::sys::InstructionSet;
use crate::table::automaton::Automaton;

/// The longest pass that a node has room for.
pub(crate) const LONGEST_CATALOGUE_PASS: u32 = 250;

/// Four fields with six tiles' cells each, five bits a tile. A tile's *seat* is its field's number
/// times eight, plus its place in the field. An empty seat holds 31.
const CELLS: usize = OWN_FIELDS;
/// Bit 0 and bit 1 of each part's count. A table stores only bit 1, and a move changes a count by 1.
const LOW_BITS: usize = CELLS + 4;
const HIGH_BITS: usize = LOW_BITS + 1;
/// For each partition a byte with half of the depth plus its sum, rounded down. Partition `n` has
/// byte `n / LENGTH_FIELDS` of field `n % LENGTH_FIELDS`.
const LENGTHS: usize = HIGH_BITS + 1;
const LENGTH_FIELDS: usize = MOST_PARTITIONS / 4;
const FIELDS: usize = LENGTHS + LENGTH_FIELDS;

const LETTER_BITS: u32 = 2;

pub(crate) fn catalogue_frontier<'a>(
    parts: Parts<'a>,
    automaton: Automaton<'a>,
    instruction_set: InstructionSet,
) -> Result<impl Frontier + 'a, Inconsistent> {
    Ok(Columns::new(Rounds::new(parts, automaton, instruction_set)?))
}
