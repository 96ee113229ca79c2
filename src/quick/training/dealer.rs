//! Deals the seeded boards on which the weights are trained.

use oorandom::Rand32;

use crate::puzzle::{Metric, Size, check_parity};
use crate::quick::SETTLED;
use crate::quick::effort::{Effort, Pacer};
use crate::quick::layout::{ANY_LABEL, Layout};
use crate::quick::settle::settle;
use crate::quick::weights::{FARTHEST, SMALL_CELLS};
use crate::quick::widths::MOST_UNSETTLED_CELLS;
use crate::search::{Limits, Watch};

/// Not part of the API: the boards that one file of weights serves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TrainingBoards {
    /// Of up to 49 cells.
    Small,
    /// Of more cells, with up to 23 a side. Those that a solution would settle first are settled.
    Large,
    /// Large ones that are up to 200 multi-tile moves from their goal.
    Scrambled,
}

pub(super) struct Dealer(pub Rand32);

impl Dealer {
    pub fn below(&mut self, end: usize) -> usize {
        self.0.rand_range(0..end as u32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }

    /// Mostly square.
    fn size(&mut self, boards: TrainingBoards) -> Size {
        let side = match boards {
            TrainingBoards::Small => [5, 5, 6, 6, 7, 7, 7][self.below(7)],
            TrainingBoards::Large => 8 + self.below(16).min(self.below(16)),
            TrainingBoards::Scrambled => 10 + self.below(15),
        };
        loop {
            let [rows, columns] = if boards == TrainingBoards::Scrambled && self.below(3) == 0 {
                let width = 2 + self.below(9).min(self.below(9));
                [((60 + self.below(440)) / width).min(100), width]
            } else if self.below(7) > 0 {
                [side; 2]
            } else {
                [0; 2].map(|_| 2 + self.below(FARTHEST))
            };
            if (boards == TrainingBoards::Small) == (rows * columns <= SMALL_CELLS) {
                return Size::new(rows, columns).expect("the sides are at least 2");
            }
        }
    }

    /// Mostly with the blank's home last. Some have that home elsewhere or a partial goal, and some of those
    /// that would be shuffled are a random walk from the goal.
    pub fn deal(&mut self, boards: TrainingBoards) -> Layout {
        let (size, is_scrambled) = (self.size(boards), boards == TrainingBoards::Scrambled);
        let (cells, homes) = (size.cells(), if is_scrambled { 2 } else { 8 });
        let home = if self.below(homes) > 0 { cells - 1 } else { self.below(cells) };
        let (is_partial, first_open) = (self.below(6) == 0, [0; 2].map(|_| self.below(4)));
        let label = |cell: usize| match size.row_and_column(cell) {
            _ if cell == home => 0,
            (row, column) if is_partial && row >= first_open[0] && column >= first_open[1] => {
                ANY_LABEL
            }
            _ => cell as u16 + 1,
        };
        let (mut tiles, labels): (Vec<_>, Vec<_>) =
            (0..cells).map(|it| (it as u16, label(it))).unzip();
        if is_scrambled {
            let mut layout = Layout::new(size, tiles, labels, false);
            for turn in self.below(2)..20 + self.below(181) {
                let (mut place, axis) = (layout.region.place(layout.blank()), turn % 2);
                let lines = layout.region.extent[axis];
                place[axis] = (place[axis] + 1 + self.below(lines - 1)) % lines;
                layout.walk(layout.region.cell(place));
            }
            return Layout { is_near_goal: true, ..layout };
        }
        if self.below(6) == 0 {
            let mut layout = Layout::new(size, tiles, labels, false);
            for _ in 0..cells + self.below(4 * cells) {
                let neighbours: Vec<_> = size.neighbours(layout.blank()).collect();
                layout.slide(neighbours[self.below(neighbours.len())]);
            }
            return layout;
        }
        loop {
            self.shuffle(&mut tiles);
            let layout =
                Layout::new(size, tiles.clone(), labels.clone(), is_partial && home + 1 == cells);
            if check_parity(&mut tiles.clone(), size.steps_between(layout.blank(), home)).is_ok() {
                return settled(layout);
            }
        }
    }
}

/// As the weights for single-tile moves meet a shuffled board.
fn settled(mut layout: Layout) -> Layout {
    let (cells, metric) = (layout.size.cells(), Metric::SingleTile);
    if cells > MOST_UNSETTLED_CELLS {
        let watch = &Watch::new(Limits::default(), &|_| ());
        let effort = Effort { width: 100, metric, threads: 1, watch, end: None };
        let pacer = &mut Pacer::new(effort, layout.distance());
        settle(&mut layout, metric, SETTLED * cells, pacer).expect("the search has no limit");
    }
    layout
}
