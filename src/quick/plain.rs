//! A cost by distances alone, for a board near a goal that has open cells or equal tiles.
//!
//! The learned weights need one home for each tile. There it is only a guess, and wrong guesses
//! cost more moves than the scramble had. This cost counts the steps to any home of a tile's label.

use std::collections::HashMap;

use super::layout::Layout;
use super::score::{ByCell, Cell, Scorer};

/// So many repeated labels get a class, first those with a tile away from home. The tiles of others keep
/// to the homes that they were given.
const CLASSES: usize = 256;

#[derive(Default)]
pub(super) struct Plain {
    /// By home, and 0 for none.
    classes: ByCell<u8>,
    /// From each cell to the nearest home of each class.
    steps: Vec<[u8; CLASSES]>,
    by_way: ByCell<u8>,
    /// How much a wrong tile counts on each cell.
    pub urgency: ByCell<i32>,
}

impl Plain {
    pub fn new(layout: &Layout, scorer: &Scorer<'_>) -> Plain {
        let (mut plain, region) = (Plain::default(), layout.region);
        for (way, [down, right]) in scorer.ways() {
            plain.by_way[way] = (down.abs() + right.abs()).min(255) as u8;
        }
        let cells: Vec<_> = region.places().map(|it| (scorer.cell(it), region.cell(it))).collect();
        let mut homes: HashMap<_, Vec<_>> = HashMap::new();
        for &(cell, tile) in cells.iter().filter(|it| layout.is_needed(it.1)) {
            homes.entry(layout.labels[tile]).or_default().push((cell, tile));
        }
        let mut repeated: Vec<_> = homes.into_values().filter(|homes| homes.len() > 1).collect();
        let is_home = |&(_, tile): &(Cell, usize)| usize::from(layout.cells[tile]) == tile;
        repeated.sort_by_cached_key(|homes| (homes.iter().all(is_home), homes[0]));
        plain.steps = vec![[u8::MAX; CLASSES]; usize::from(scorer.cell(region.extent)) + 1];
        for (class, homes) in (1..CLASSES).zip(repeated) {
            for (home, _) in homes {
                (plain.classes[home], plain.steps[usize::from(home)][class]) = (class as u8, 0);
            }
        }
        // A pass from each end spreads the distances everywhere.
        for &(cell, _) in cells.iter().chain(cells.iter().rev()) {
            for other in [cell - 1, cell + 1, cell - scorer.stride, cell + scorer.stride] {
                let (others, own) =
                    (plain.steps[usize::from(other)], &mut plain.steps[usize::from(cell)]);
                own.iter_mut()
                    .zip(others)
                    .for_each(|(own, other)| *own = other.saturating_add(1).min(*own));
            }
        }
        plain
    }

    #[inline(always)]
    pub fn steps_between(&self, one: Cell, other: Cell) -> i32 {
        self.by_way[one.wrapping_sub(other)].into()
    }

    /// Of the tile with this home, if it ends on `cell`.
    #[inline(always)]
    pub fn cost(&self, home: Cell, cell: Cell) -> i32 {
        let steps = match self.classes[home] {
            0 => self.by_way[home.wrapping_sub(cell)],
            class => self.steps[usize::from(cell)][usize::from(class)],
        } as i32;
        (steps.min(1) + steps) * self.urgency[cell]
    }
}
