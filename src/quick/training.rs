//! Trains a network on its own beam searches, by temporal differences (Sutton, 1988).
//!
//! A narrow beam solves seeded uniform boards. Each board on its path should score one move more
//! than the next. Adam (Kingma and Ba, 2015) lessens the error on batches drawn from recent paths.
//! The scores come from the rounded weights, so the file holds exactly what was trained.

use std::collections::VecDeque;

use oorandom::Rand32;

use super::beam::Beam;
use super::guide::Guide;
use super::network::{HIDDEN, Network};
use crate::puzzle::{Metric, check_parity};
use crate::search::{Limits, Watch};
use crate::sys::{InstructionSet, Lanes, Vectorised};

const WIDTH: usize = 64;
const BATCH: usize = 1024;
/// New boards a batch, and how many are remembered.
const FRESH: usize = BATCH / 4;
const MEMORY: usize = 100_000;
/// How far a target looks past the next board: the λ of TD(λ).
const LOOKAHEAD: f32 = 0.7;
const RATE: f32 = 0.002;
/// A tile on a cell has a weight for each hidden sum, then its plain cost. Vectors fill the rest.
const ROW: usize = HIDDEN + 8;
/// A row is the sum of five: its own, and some that it shares, which makes learning faster.
const SHARES: usize = 5;

/// Weights, with Adam's state.
struct Weights {
    values: Vec<f32>,
    gradients: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Weights {
    fn new(count: usize, value: impl FnMut(usize) -> f32) -> Weights {
        let zeros = || vec![0.0; count];
        let values = (0..count).map(value).collect();
        Weights { values, gradients: zeros(), means: zeros(), squares: zeros() }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let state = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in
            self.values.iter_mut().zip(&mut self.gradients).zip(state)
        {
            // The tiny terms keep unused weights from slow, subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *square = 0.99 * *square + 0.01 * *gradient * *gradient + 1e-12;
            *value -= rate * *mean / (square.sqrt() + 1e-4);
            *gradient = 0.0;
        }
    }
}

/// Not part of the API: `make networks` uses it.
pub struct Trainer {
    side: usize,
    random: Rand32,
    inputs: [Weights; SHARES],
    /// By tile and cell: its row in each of `inputs`.
    rows: Vec<[usize; SHARES]>,
    /// A row for each cell of the blank, then one that they share.
    biases: Weights,
    outputs: Weights,
    conflict_cost: Weights,
    /// Boards with the scores that they should have, the newest last.
    memory: VecDeque<(Vec<u16>, f32)>,
    unused: usize,
    batches: i32,
    /// The lengths of the whole boards that were solved since this was last emptied.
    pub lengths: Vec<usize>,
}

impl Trainer {
    /// Starts from a score that is a power of each tile's distance, plus the conflicts.
    pub fn new(side: usize, seed: u64) -> Trainer {
        let (cells, mut random) = (side * side, Rand32::new_inc(seed, side as u64));
        let lines = |index: usize| [index / cells, index % cells].map(|it| (it / side, it % side));
        let rows = |index| {
            let [(home_row, home_column), (row, column)] = lines(index);
            let heading = 3 * home_row.cmp(&row) as isize + home_column.cmp(&column) as isize;
            let way = (home_row + side - row) * 2 * side + home_column + side - column;
            let heading_here = index % cells * 9 + (heading + 4) as usize;
            [index, way, home_row * side + row, home_column * side + column, heading_here]
        };
        let mut noise = |scale: f32| (2.0 * random.rand_float() - 1.0) * scale;
        let mut inputs = [cells * cells, 4 * cells, cells, cells, 9 * cells].map(|rows| {
            Weights::new(
                rows * ROW,
                |at| if at % ROW < HIDDEN { noise(0.3 / side as f32) } else { 0.0 },
            )
        });
        for index in 0..(cells - 1) * cells {
            let [home, place] = lines(index);
            let steps = (home.0.abs_diff(place.0) + home.1.abs_diff(place.1)) as f32;
            inputs[0].values[index * ROW + HIDDEN] = steps * (1.0 + 0.06 * steps);
        }
        let count = (cells + 1) * HIDDEN;
        let outputs = Weights::new(count, |at| if at < cells * HIDDEN { 0.0 } else { noise(0.05) });
        Trainer {
            side,
            random,
            inputs,
            rows: (0..cells * cells).map(rows).collect(),
            biases: Weights::new(count, |_| 0.0),
            outputs,
            conflict_cost: Weights::new(1, |_| 2.0),
            memory: VecDeque::new(),
            unused: 0,
            batches: 0,
            lengths: Vec::new(),
        }
    }

    /// Learns from one batch, at a rate that falls as `progress` goes from 0 to 1.
    pub fn learn(&mut self, progress: f32) {
        InstructionSet::best().run(Lesson { trainer: self, progress });
    }

    /// The network's file.
    #[inline(always)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let cells = self.side * self.side;
        let mut bytes = vec![0; (cells - 1) * cells * HIDDEN];
        let mut costs = Vec::new();
        for (index, rows) in self.rows.iter().enumerate() {
            let mut sum = [0.0; ROW];
            for (weights, row) in self.inputs.iter().zip(rows).take(self.shares(index)) {
                let values = &weights.values[row * ROW..][..ROW];
                (0..ROW).for_each(|at| sum[at] += values[at]);
            }
            if let Some(row) = bytes.get_mut(index * HIDDEN..(index + 1) * HIDDEN) {
                (0..HIDDEN).for_each(|at| row[at] = sixty_fourths(sum[at]) as u8);
            }
            costs.push((sum[HIDDEN] * 256.0) as i16);
        }
        costs.push((self.conflict_cost.values[0] * 256.0) as i16);
        for weights in [&self.biases, &self.outputs] {
            let (own, shared) = weights.values.split_at(cells * HIDDEN);
            let sums = own.iter().zip(shared.iter().cycle()).map(|(own, shared)| own + shared);
            bytes.extend(sums.flat_map(|sum| i16::from(sixty_fourths(sum)).to_le_bytes()));
        }
        bytes.extend(costs.into_iter().flat_map(i16::to_le_bytes));
        bytes
    }

    /// The blank shares no row with the tiles.
    #[inline(always)]
    fn shares(&self, index: usize) -> usize {
        if index + self.side * self.side < self.rows.len() { SHARES } else { 1 }
    }

    fn below(&mut self, end: usize) -> usize {
        self.random.rand_range(0..end as u32) as usize
    }

    /// A uniform solvable board. One in four leaves some rows and columns finished, so that the
    /// network serves smaller boards too.
    fn deal(&mut self) -> (Vec<u16>, [usize; 2]) {
        let (side, is_whole) = (self.side, self.below(4) > 0);
        let extent = [0; 2].map(|_| {
            if is_whole { side } else { side - self.below(side - 1).min(self.below(side - 1)) }
        });
        let is_movable =
            |cell: &usize| cell / side + extent[0] >= side && cell % side + extent[1] >= side;
        let region: Vec<_> = (0..side * side).filter(is_movable).collect();
        let mut tiles: Vec<_> = (0..(side * side) as u16).collect();
        loop {
            (1..region.len()).for_each(|at| tiles.swap(region[at], region[self.below(at + 1)]));
            let blank = blank_of(&tiles);
            if check_parity(&mut tiles.clone(), 2 * side - blank / side - blank % side).is_ok() {
                return (tiles, extent);
            }
        }
    }

    /// Solves a board and remembers the path.
    #[inline(always)]
    fn explore(&mut self, network: &Network<'_>) {
        let (mut tiles, extent) = self.deal();
        let (guide, watch) =
            (Guide::learned(network, extent), &Watch::new(Limits::default(), &|_| ()));
        let instruction_set = InstructionSet::best();
        let beam = Beam {
            width: WIDTH,
            metric: Metric::SingleTile,
            instruction_set,
            has_pool: false,
            watch,
        };
        let path = beam.run(&guide, &tiles).expect("there is no limit");
        if path.finishes && extent == [self.side; 2] {
            self.lengths.push(path.blanks.len());
        }
        let (mut boards, mut blank) = (Vec::new(), blank_of(&tiles));
        for &next in &path.blanks {
            boards.push(tiles.clone());
            tiles.swap(std::mem::replace(&mut blank, next.into()), next.into());
        }
        let mut next_score = if path.finishes { 0.0 } else { score(&guide, network, &tiles).0 };
        let mut target = next_score;
        for board in boards.into_iter().rev() {
            target = 1.0 + LOOKAHEAD * target + (1.0 - LOOKAHEAD) * next_score;
            next_score = score(&guide, network, &board).0;
            self.memory.push_back((board, target));
            self.unused += 1;
        }
        self.memory.drain(..self.memory.len().saturating_sub(MEMORY));
    }

    /// Adds the gradient for one remembered board, or for its mirror image.
    #[inline(always)]
    fn recall(&mut self, guide: &Guide<'_>, network: &Network<'_>, by_input: &mut [[f32; ROW]]) {
        let (side, chosen) = (self.side, self.below(self.memory.len()));
        let (mut tiles, target) = self.memory[chosen].clone();
        if self.below(2) == 0 {
            let mirror = |cell: usize| {
                usize::from(guide.places[cell][1]) * side + usize::from(guide.places[cell][0])
            };
            tiles =
                (0..tiles.len()).map(|cell| mirror(tiles[mirror(cell)].into()) as u16).collect();
        }
        let ((score, sums, conflicts), blank) = (score(guide, network, &tiles), blank_of(&tiles));
        let error = (score - target).clamp(-20.0, 20.0);
        let (mut for_input, mut for_output) = ([0.0; ROW], [0.0; HIDDEN]);
        let (biases, outputs) = (&network.biases[blank], &network.outputs[blank]);
        for unit in 0..HIDDEN {
            let active = f32::from((sums[unit] + biases[unit]).clamp(0, 256)) / 64.0;
            let slope = if active < 4.0 { 2.0 * active } else { 0.0 };
            for_output[unit] = error * active * active;
            for_input[unit] = error * slope * f32::from(outputs[unit]) / 64.0;
        }
        for_input[HIDDEN] = error;
        for row in [blank, tiles.len()] {
            add(&mut self.biases.gradients[row * HIDDEN..][..HIDDEN], &for_input);
            add(&mut self.outputs.gradients[row * HIDDEN..][..HIDDEN], &for_output);
        }
        for (cell, &tile) in tiles.iter().enumerate() {
            add(&mut by_input[usize::from(tile) * tiles.len() + cell], &for_input);
        }
        self.conflict_cost.gradients[0] += error * conflicts as f32;
    }
}

struct Lesson<'a> {
    trainer: &'a mut Trainer,
    progress: f32,
}

impl Vectorised for Lesson<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Lesson { trainer, progress } = self;
        let bytes = trainer.to_bytes();
        let network = Network::from_bytes(trainer.side, &bytes);
        while trainer.unused < FRESH || trainer.memory.len() < MEMORY / 20 {
            trainer.explore(&network);
        }
        trainer.unused -= FRESH;
        let guide = Guide::learned(&network, [trainer.side; 2]);
        let mut by_input = vec![[0.0; ROW]; trainer.rows.len()];
        for _ in 0..BATCH {
            trainer.recall(&guide, &network, &mut by_input);
        }
        for (index, gradient) in by_input.iter().enumerate() {
            for share in 0..trainer.shares(index) {
                let row = trainer.rows[index][share];
                add(&mut trainer.inputs[share].gradients[row * ROW..][..ROW], gradient);
            }
        }
        trainer.batches += 1;
        let rate = RATE * (1.0 - progress).max(0.01) * (1.0 - 0.99f32.powi(trainer.batches)).sqrt();
        for (share, weights) in trainer.inputs.iter_mut().enumerate() {
            weights.step(if share == 0 { rate } else { rate / 2.0 });
        }
        for weights in [&mut trainer.biases, &mut trainer.outputs, &mut trainer.conflict_cost] {
            weights.step(rate);
        }
    }
}

fn blank_of(tiles: &[u16]) -> usize {
    tiles.iter().position(|&tile| usize::from(tile) + 1 == tiles.len()).unwrap_or(0)
}

/// A board's score in moves, its hidden sums and its conflicts.
#[inline(always)]
fn score(guide: &Guide<'_>, network: &Network<'_>, tiles: &[u16]) -> (f32, [i16; HIDDEN], i32) {
    let ((cost, conflicts), sums) = (guide.assess(tiles), network.sums(tiles));
    ((cost + network.correction(&sums, blank_of(tiles))) as f32 / 256.0, sums, conflicts)
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Rounds by adding a number so large that no fraction is left, which compiles to vector code.
#[inline(always)]
fn sixty_fourths(value: f32) -> i8 {
    ((value * 64.0).clamp(-127.0, 127.0) + 12_582_912.0).to_bits() as i8
}
