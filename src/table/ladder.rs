//! The 4x4 tables for single moves, from the strongest to the weakest.

use super::splits::{AUTOMATON, BASIC_SPLIT, GENERAL_SPLIT, MIRROR_SPLIT, PLAIN_SPLIT, Split};
use super::{TableId, distinct, partitions, walking};
use crate::puzzle::Size;

/// A solve reads the first rung that is stored, and gen-tables builds the first that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rung {
    /// Serves only boards near a mirror image of the goal.
    MirrorTariff,
    GeneralTariff,
    Basic,
    Plain,
    Small,
}

impl Rung {
    pub const LADDER: &[Rung] =
        &[Rung::MirrorTariff, Rung::GeneralTariff, Rung::Basic, Rung::Plain, Rung::Small];

    /// What a solve builds by itself. A browser has little memory, and its visitor little time.
    pub const ON_DEMAND: Rung =
        if cfg!(target_family = "wasm") { Rung::Small } else { Rung::Basic };

    /// The smallest tables are no split, but partitions for the general kernel.
    pub fn split(self) -> Option<Split> {
        match self {
            Rung::MirrorTariff => Some(MIRROR_SPLIT),
            Rung::GeneralTariff => Some(GENERAL_SPLIT),
            Rung::Basic => Some(BASIC_SPLIT),
            Rung::Plain => Some(PLAIN_SPLIT),
            Rung::Small => None,
        }
    }

    /// All that is built for it. A tariff comes with the rungs down to the basic one, whose tables
    /// the textbook's algorithms read.
    pub fn tables(self) -> Vec<TableId> {
        let blanks = 0..Size::FIFTEEN.cells();
        distinct(match self {
            Rung::MirrorTariff => [Rung::GeneralTariff.tables(), MIRROR_SPLIT.tables()].concat(),
            Rung::GeneralTariff => [Rung::Basic.tables(), GENERAL_SPLIT.tables()].concat(),
            Rung::Basic => {
                let walking = blanks.flat_map(|blank| walking::tables(Size::FIFTEEN, blank));
                BASIC_SPLIT.tables().into_iter().chain(walking).collect()
            }
            Rung::Plain => PLAIN_SPLIT.tables(),
            Rung::Small => {
                let partitions: Vec<_> = blanks.flat_map(partitions::small).collect();
                [&[AUTOMATON][..], &partitions::tables_of(&partitions)].concat()
            }
        })
    }
}

/// Those of these tables that no usual solve reads, since a whole tariff is among them.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn outranked(ids: &[TableId]) -> Vec<TableId> {
    let has_tariff = Rung::GeneralTariff.tables().iter().all(|id| ids.contains(id));
    let basic = Rung::Basic.tables().into_iter();
    basic.filter(|&id| has_tariff && id != AUTOMATON).collect()
}
