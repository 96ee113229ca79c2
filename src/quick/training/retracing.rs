//! Trains the weights of the [`marks`] to pick the last move of seeded scrambles.
//!
//! This is a softmax regression by AdaGrad. Beside the moves there is the choice "none of them", with
//! odds of 1. It is the right one after a wrong move, so that a beam learns when it has gone astray.

use oorandom::Rand32;

use crate::puzzle::Size;
use crate::quick::layout::Layout;
use crate::quick::marks::{self, Line, MARKS, UNIT};
use crate::quick::score::{Cell, Grid, Scorer};

const SCRAMBLES: usize = 4_000;
const SIDES: std::ops::Range<u32> = 16..60;
const MOVES_A_ROW: usize = 6;
const RATE: f32 = 0.15;

/// A move that the blank can make.
struct Choice {
    step: Cell,
    end: Cell,
    /// The marks of its last tile's slide, which the longer moves have too, and those of its end.
    sliding: Vec<usize>,
    ending: Vec<usize>,
    log_odds: f32,
}

struct Regression {
    weights: Vec<f32>,
    /// The sum of each weight's squared gradients.
    squares: Vec<f32>,
    /// Zero between two boards.
    gradients: Vec<f32>,
    rate: f32,
}

/// Not part of the API: `make networks` writes these bytes to a file.
pub fn train_marks(seed: u64) -> Vec<u8> {
    let (weights, mut random) = (vec![0.0; MARKS], Rand32::new(seed));
    let mut regression =
        Regression { squares: vec![1.0; MARKS], gradients: weights.clone(), weights, rate: RATE };
    for left in (1..=SCRAMBLES).rev() {
        regression.rate = RATE * (1.5 * left as f32 / SCRAMBLES as f32).min(1.0);
        regression.learn_scramble(&mut random);
    }
    regression.weights.iter().map(|weight| (weight * UNIT as f32).round() as i8 as u8).collect()
}

/// For a power of at most 0. The system's `exp` differs among systems in its last bit.
fn exp(power: f32) -> f32 {
    (0..8).fold((1.0 + power.max(-30.0) / 256.0).max(0.0), |value, _| value * value)
}

impl Regression {
    fn learn_scramble(&mut self, random: &mut Rand32) {
        let side = random.rand_range(SIDES) as usize;
        let size = Size::new(side, side).expect("the sides are in range");
        let tiles: Vec<_> = (0..size.cells() as u16).collect();
        let mut labels = tiles.clone();
        labels.swap(0, random.rand_range(0..size.cells() as u32) as usize);
        let layout = Layout::new(size, tiles, labels, false);
        let scorer = Scorer::new(&layout, None);
        let (mut grid, _) = Grid::new(&layout, &scorer);
        for turn in 0..MOVES_A_ROW * side {
            let (is_along_row, start) = (turn % 2 == 0, grid.blank);
            let steps = marks::steps(&scorer, is_along_row);
            let ends: Vec<_> = steps.iter().flat_map(|&it| marks::cells_along(&grid, it)).collect();
            let end = ends[random.rand_range(0..ends.len() as u32) as usize];
            grid.push(&scorer, end);
            let (wrong, chance) = self.learn(&grid, &scorer, is_along_row, Some(start));
            if chance > 0.05 || turn % 8 == 0 {
                grid.push(&scorer, wrong);
                self.learn(&grid, &scorer, !is_along_row, None);
                grid.push(&scorer, end);
            }
        }
    }

    fn choices(&self, grid: &Grid, scorer: &Scorer<'_>, is_along_row: bool) -> Vec<Choice> {
        let sum = |marks: &[usize]| marks.iter().map(|&mark| self.weights[mark]).sum::<f32>();
        let mut choices = Vec::new();
        for step in marks::steps(scorer, is_along_row) {
            let mut so_far = 0.0;
            for (tiles, end) in (1..).zip(marks::cells_along(grid, step)) {
                let [mut sliding, mut ending] = [(); 2].map(|()| Vec::with_capacity(18));
                for line in Line::both(grid, scorer, step) {
                    line.sliding(end, |mark| sliding.push(mark));
                    line.ending(end, tiles, |mark| ending.push(mark));
                }
                so_far += sum(&sliding);
                choices.push(Choice {
                    step,
                    end,
                    log_odds: so_far + sum(&ending),
                    sliding,
                    ending,
                });
            }
        }
        choices
    }

    /// Learns that the move to `right` is the one to make. Gives the likeliest other, and its chance.
    fn learn(
        &mut self,
        grid: &Grid,
        scorer: &Scorer<'_>,
        is_along_row: bool,
        right: Option<Cell>,
    ) -> (Cell, f32) {
        let choices = self.choices(grid, scorer, is_along_row);
        let best = choices.iter().fold(0.0, |best, choice| choice.log_odds.max(best));
        let odds = |choice: &Choice| exp(choice.log_odds - best);
        let all_odds = exp(-best) + choices.iter().map(odds).sum::<f32>();
        let mut likeliest_wrong = (grid.blank, -1.0);
        for line in choices.chunk_by(|one, next| one.step == next.step) {
            let mut from_here_on = 0.0;
            for choice in line.iter().rev() {
                let (chance, is_right) = (odds(choice) / all_odds, Some(choice.end) == right);
                if !is_right && chance > likeliest_wrong.1 {
                    likeliest_wrong = (choice.end, chance);
                }
                let excess = chance - f32::from(is_right);
                from_here_on += excess;
                choice.sliding.iter().for_each(|&mark| self.gradients[mark] += from_here_on);
                choice.ending.iter().for_each(|&mark| self.gradients[mark] += excess);
            }
        }
        for &mark in choices.iter().flat_map(|it| it.sliding.iter().chain(&it.ending)) {
            if self.gradients[mark] != 0.0 {
                let gradient = std::mem::take(&mut self.gradients[mark]);
                self.squares[mark] += gradient * gradient;
                self.weights[mark] -= self.rate * gradient / self.squares[mark].sqrt();
            }
        }
        likeliest_wrong
    }
}
