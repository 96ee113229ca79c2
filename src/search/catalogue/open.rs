//! Partitions with their tables open, and each part numbered once however many share it.

use crate::heuristic::{Descent, Inconsistent, descend};
use crate::puzzle::PackedBoard;
use crate::table::compact_shapes::{CompactShapes, Finder};
use crate::table::distinct;
use crate::table::partitions::Partition;
use crate::table::pattern::{Pattern, PatternBits, Placement};

pub(super) struct OpenPartitions<'a> {
    pub finder: Finder<'a>,
    pub parts: Vec<(Placement, PatternBits<'a>)>,
    /// The numbers of each partition's parts.
    pub partitions: Vec<Vec<usize>>,
}

impl<'a> OpenPartitions<'a> {
    /// `table` opens a part's payload.
    pub fn new<E>(
        partitions: &[Partition],
        shapes: &'a CompactShapes,
        table: impl Fn(Pattern) -> Result<&'a [u8], E>,
    ) -> Result<Self, E> {
        let mut parts = distinct(partitions.iter().flatten().copied());
        // A part that many partitions share is the likeliest to cut, so it comes first.
        parts.sort_by_cached_key(|part| partitions.iter().filter(|it| !it.contains(part)).count());
        let numbers = |partition: &Partition| {
            (0..parts.len()).filter(|&part| partition.contains(&parts[part])).collect()
        };
        let open =
            |&part: &Placement| Ok((part, PatternBits::new(part.pattern, table(part.pattern)?)));
        Ok(OpenPartitions {
            finder: shapes.finder(),
            parts: parts.iter().map(open).collect::<Result<_, E>>()?,
            partitions: partitions.iter().map(numbers).collect(),
        })
    }

    /// Of each part.
    pub fn counts(
        &self,
        board: &PackedBoard,
        goal: &PackedBoard,
    ) -> Result<Vec<u32>, Inconsistent> {
        let destinations = board.destinations(goal);
        let descent = |&(part, bits)| Descent::new(board, &destinations, part, &self.finder, bits);
        let states = descend(self.parts.iter().map(descent).collect())?;
        Ok(states.iter().map(|state| state.count.into()).collect())
    }

    /// Of each partition.
    pub fn sums(&self, counts: &[u32]) -> Vec<u32> {
        self.partitions.iter().map(|parts| parts.iter().map(|&part| counts[part]).sum()).collect()
    }
}
