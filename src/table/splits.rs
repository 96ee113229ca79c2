//! The 4x4 cut in two, and the ways to lay that cut over a goal.

use super::costs::CostModel;
use super::grid::drawn;
use super::pattern::{Pattern, Placement};
use super::tariff::Tariff;
use super::{TableId, distinct};
use crate::puzzle::{Cells, Metric, Size, Symmetry, cells_of};

/// The 4x4 cut in two: one table for the big pattern, and one for the other seven tiles for each of
/// a few cells of the goal's blank. Turning the board serves the other cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    /// Of the big pattern, then of the small one.
    pub cost_models: [CostModel; 2],
    /// For a puzzle whose start nearly mirrors its goal, the diagonal in which it does. The board is
    /// then turned to make that the rising one, so that a tariff need only suit one diagonal.
    pub mirror: Option<Diagonal>,
}

/// Read from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diagonal {
    Rising,
    Falling,
}

impl Diagonal {
    pub fn reflection(self) -> Symmetry {
        let flips = self == Diagonal::Rising;
        Symmetry { transposes: true, flips_rows: flips, flips_columns: flips }
    }
}

pub(crate) const BIG_PATTERN: Cells = drawn("#### #### .... ....");
const LAST_QUARTER: Cells = drawn(".... .... ..## ..##");
/// Where the blank's travel ends in the big pattern's table. Other goals allow for the detour.
pub(crate) const LAST_CELL: usize = 15;

const fn stored_tariff(text: &'static [u8]) -> Tariff {
    Tariff::new(Size::FIFTEEN, BIG_PATTERN, text)
}

static GENERAL_TARIFF: Tariff = stored_tariff(include_bytes!("tariffs/general.txt"));
static MIRROR_TARIFF: Tariff = stored_tariff(include_bytes!("tariffs/mirror.txt"));

/// Takes a third of the basic split's memory to build, which a browser can spare.
pub(crate) const PLAIN_SPLIT: Split = Split { cost_models: [CostModel::Plain; 2], mirror: None };
pub(crate) const BASIC_SPLIT: Split =
    Split { cost_models: [CostModel::Travel, CostModel::Plain], mirror: None };
pub(crate) const GENERAL_SPLIT: Split = Split::under(&GENERAL_TARIFF);
/// For boards near a mirror image of the goal, which are the slowest.
pub(crate) const MIRROR_SPLIT: Split = Split::under(&MIRROR_TARIFF).mirrored_in(Diagonal::Rising);

/// What every split needs beside its own tables.
pub(crate) const AUTOMATON: TableId = TableId::Automaton(Size::FIFTEEN, Metric::SingleTile);

/// The two tables of a split, the larger first, and the symmetry that takes a board to them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SplitView {
    pub patterns: [Pattern; 2],
    pub symmetry: Symmetry,
}

impl SplitView {
    pub fn placement(self, part: usize) -> Placement {
        Placement { pattern: self.patterns[part], symmetry: self.symmetry }
    }
}

impl Split {
    pub const fn under(tariff: &'static Tariff) -> Split {
        Split { cost_models: [CostModel::Tariff(tariff); 2], mirror: None }
    }

    pub const fn mirrored_in(self, diagonal: Diagonal) -> Split {
        Split { mirror: Some(diagonal), ..self }
    }

    pub fn patterns(self, blank: usize) -> [Pattern; 2] {
        let rest = Size::FIFTEEN.all_cells() & !BIG_PATTERN & !(1 << blank);
        let [big, small] = self.cost_models;
        [
            Pattern::new(Size::FIFTEEN, BIG_PATTERN, LAST_CELL, big),
            Pattern::new(Size::FIFTEEN, rest, blank, small),
        ]
    }

    /// For every goal.
    pub fn all_patterns(self) -> Vec<Pattern> {
        let lower_half = Size::FIFTEEN.all_cells() & !BIG_PATTERN;
        let blanks = if self.mirror.is_some() { lower_half } else { LAST_QUARTER };
        distinct(cells_of(blanks).flat_map(|blank| self.patterns(blank)))
    }

    /// All that a search reads, for every goal.
    pub fn tables(self) -> Vec<TableId> {
        [AUTOMATON]
            .into_iter()
            .chain(self.all_patterns().into_iter().map(TableId::Pattern))
            .collect()
    }

    /// All that a search reads for a goal with its blank on `blank`.
    pub fn tables_towards(self, blank: usize) -> Vec<TableId> {
        let patterns = self.views(blank).into_iter().flat_map(|view| view.patterns);
        distinct(patterns.map(TableId::Pattern).chain([AUTOMATON]))
    }

    /// The two ways to lay it over a goal with its blank on `blank`: by rows and by columns.
    pub fn views(self, blank: usize) -> [SplitView; 2] {
        [false, true].map(|transposes| {
            let mut symmetry = Symmetry::blank_last(Size::FIFTEEN, blank, transposes);
            let swaps_diagonals = symmetry.flips_rows != symmetry.flips_columns;
            if self.mirror.is_some_and(|mirror| swaps_diagonals == (mirror == Diagonal::Rising)) {
                // Left and right change places in the tables' frame, where the blank stays low.
                symmetry.flips_rows ^= transposes;
                symmetry.flips_columns ^= !transposes;
            }
            SplitView { patterns: self.patterns(symmetry.cell(Size::FIFTEEN, blank)), symmetry }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_view_of_the_mirror_split_has_its_tables_and_a_rising_mirror() {
        let (size, rising) = (Size::FIFTEEN, Diagonal::Rising.reflection());
        for diagonal in [Diagonal::Rising, Diagonal::Falling] {
            for view in (0..16).flat_map(|blank| MIRROR_SPLIT.mirrored_in(diagonal).views(blank)) {
                assert!(view.patterns.iter().all(|one| MIRROR_SPLIT.all_patterns().contains(one)));
                for cell in 0..16 {
                    let mirrored_first =
                        view.symmetry.cell(size, diagonal.reflection().cell(size, cell));
                    assert_eq!(mirrored_first, rising.cell(size, view.symmetry.cell(size, cell)));
                }
            }
        }
    }
}
