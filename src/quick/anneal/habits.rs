//! Draws a path towards the turns that it has mostly made.
//!
//! On a crowded board no single path is much like the scramble, but their mean is: wrong turns come and
//! go, and right ones keep coming back. So a path pays for the square of its difference from that mean.
//! In statistical physics this is known as reinforcement.

use super::path::{Push, way};
use crate::quick::score::{ByCell, Cell};

/// One push, in the counts below.
const PUSH: i16 = 256;
/// The mean counts for a little more than it is, which makes doubtful turns come or go.
pub(super) const EMPHASIS: f32 = 1.2;

/// Each count is by cell and [`way`]: the pushes that begin there, less those that end there. Exchanging
/// parts of a path changes none of them.
#[derive(Default)]
pub(super) struct Habits {
    /// Over all the paths that were noted, each weighted by its number, since the later ones know more.
    sums: ByCell<[f32; 4]>,
    noted: usize,
    usual: ByCell<[i16; 4]>,
    /// The same, less the counts of the present path.
    lacking: ByCell<[i16; 4]>,
}

impl Habits {
    pub fn forget(&mut self, span: Cell) {
        self.sums.below(span).fill([0.0; 4]);
        self.noted = 0;
    }

    pub fn note(&mut self, pushes: &[Push], stride: Cell) {
        self.noted += 1;
        for &[from, to] in pushes {
            self.sums[from][way([from, to], stride)] += self.noted as f32;
            self.sums[to][way([from, to], stride)] -= self.noted as f32;
        }
    }

    /// Makes the mean of the paths so far count from the next path on.
    pub fn form(&mut self, cells: &[Cell]) {
        let noted = self.noted as f32;
        let scale = EMPHASIS * f32::from(PUSH) / (noted * (noted + 1.0) / 2.0).max(1.0);
        for &cell in cells {
            self.usual[cell] = self.sums[cell].map(|sum| (sum * scale) as i16);
        }
    }

    /// Begins a path with no pushes.
    pub fn open(&mut self, span: Cell) {
        self.lacking.below(span).copy_from_slice(self.usual.below(span));
    }

    /// Adds a push to the path (1), or takes it out (-1).
    #[inline(always)]
    pub fn count(&mut self, [from, to]: Push, way: usize, times: i16) {
        self.lacking[from][way] = self.lacking[from][way].wrapping_sub(PUSH * times);
        self.lacking[to][way] = self.lacking[to][way].wrapping_add(PUSH * times);
    }

    /// What one more push would cost. That is `strength` where neither of its ends is usual.
    #[inline(always)]
    pub fn cost(&self, [from, to]: Push, way: usize, strength: i32) -> i32 {
        let lacking = |cell: Cell| i32::from(self.lacking[cell][way]);
        (strength * (i32::from(PUSH) + lacking(to) - lacking(from))) >> PUSH.ilog2()
    }
}
