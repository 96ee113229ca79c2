//! Trains the [`Weights`] to rank boards, on the beam's own searches.
//!
//! A narrow beam solves seeded boards. At each depth, the board on the winning path should score
//! below the others that the beam held: Rafael Bocquet's idea, for Balto's Puzzle. AdaGrad lessens
//! a logistic-like loss on such pairs.

use std::collections::HashMap;

use oorandom::Rand32;

use super::dealer::{Dealer, TrainingBoards};
use crate::puzzle::Metric;
use crate::quick::beam::Beam;
use crate::quick::layout::Layout;
use crate::quick::score::Scorer;
use crate::quick::weights::{
    BLANK, BY_DISTANCES, BY_STEPS, FARTHEST, RADIX, ROWS, WALL, WINDOWS, Weights, code,
    distinct_windows, images, turned,
};

/// The pairs that are gathered under one set of weights, and the batches that they are cut into.
const PAIRS: usize = 40_000;
const BATCHES: usize = 8;
/// The boards that are set against the winner at each depth.
const RIVALS: usize = 4;
/// A weight of 1 in the loss is this much in a file.
const UNIT: f32 = 32.0;

/// A weight is a sum of parameters with these factors. It shares most of them with similar
/// weights, so that rare ones are learned too.
type Terms = Vec<(usize, f32)>;

/// The winner and a rival of one depth.
struct Pair {
    /// The weights in which they differ, the winner's first.
    weights: Vec<[u32; 2]>,
    /// How much more the winner scores for what is not learned.
    rest: f32,
}

/// Not part of the API: `make networks` uses it.
pub struct Trainer {
    metric: Metric,
    dealer: Dealer,
    windows: Vec<[u32; 8]>,
    /// For each index that a grid lists: the weight's place in a file, or one past them for zero.
    places: Vec<u32>,
    terms: Vec<Terms>,
    parameters: Vec<f32>,
    /// The sum of each parameter's squared gradients.
    squares: Vec<f32>,
}

/// A code clipped to one step on each axis.
fn blurred(code: usize) -> usize {
    if code >= BLANK.into() { code } else { (code / 5).clamp(1, 3) * 5 + (code % 5).clamp(1, 3) }
}

impl Trainer {
    /// Starts from a score that grows with each tile's distance, and with the border of what is
    /// finished.
    pub fn new(metric: Metric, seed: u64) -> Trainer {
        let (mut names, mut parameters) = (HashMap::new(), Vec::new());
        let mut parameter = |kind: &'static str, key: usize, first_value: f32| {
            *names.entry((kind, key)).or_insert_with(|| {
                parameters.push(first_value);
                parameters.len() - 1
            })
        };
        let mut terms: Vec<Terms> = Vec::new();
        for (row, code) in (0..ROWS * RADIX).map(|at| (at / RADIX, at % RADIX)) {
            terms.push(if row < BY_STEPS {
                let transposed = row / 49 * 49 + row % 7 * 7 + row % 49 / 7;
                let key =
                    |code: usize| (row * RADIX + code).min(transposed * RADIX + turned(code, 4));
                let blurred = parameter("blurred zone", key(blurred(code)), 0.0);
                vec![(parameter("zone", key(code), 0.0), 1.0), (blurred, 1.0)]
            } else if row < BY_DISTANCES {
                let code = (0..8).map(|symmetry| turned(code, symmetry)).fold(code, usize::min);
                let slope = (parameter("each step", code, 0.0), (row - BY_STEPS) as f32 / 8.0);
                vec![(parameter("steps", row * RADIX + code, 0.0), 1.0), slope]
            } else {
                let (down, right) = (row - BY_DISTANCES, code.min(FARTHEST));
                vec![
                    (parameter("distances", down.max(right) * RADIX + down.min(right), 0.0), 1.0),
                    (parameter("distance", down, 0.0), 1.0),
                    (parameter("distance", right, 0.0), 1.0),
                    (parameter("sum", 0, 1.0), (down + right) as f32),
                    (parameter("squares", 0, 2.0), (down * down + right * right) as f32 / 10.0),
                ]
            });
        }
        let windows: Vec<_> = distinct_windows().collect();
        let mut places = vec![(terms.len() + windows.len()) as u32; WINDOWS + 256 * RADIX];
        (0..terms.len()).for_each(|at| places[WINDOWS + at] = at as u32);
        let least = |codes| images(codes).into_iter().fold(u32::MAX, u32::min) as usize;
        for images in &windows {
            images.iter().for_each(|&image| places[image as usize] = terms.len() as u32);
            let codes = [15, 10, 5, 0].map(|shift| (images[0] as usize >> shift) % RADIX);
            let finished = codes.iter().filter(|&&it| [code([0, 0]), WALL].contains(&(it as u8)));
            let border = if finished.count() % 4 == 0 { 0.0 } else { 0.3 };
            let mut own = vec![
                (parameter("window", least(codes), 0.0), 0.6),
                (parameter("blurred window", least(codes.map(blurred)), border), 1.0),
            ];
            for pair in [[0, 1], [2, 3], [0, 2], [1, 3], [0, 3], [1, 2]] {
                let alone =
                    [0, 1, 2, 3].map(|at| if pair.contains(&at) { codes[at] } else { RADIX - 1 });
                own.push((parameter("pair", least(alone), 0.0), 1.0));
            }
            terms.push(own);
        }
        terms.push(Vec::new());
        let (dealer, squares) = (Dealer(Rand32::new(seed)), vec![1.0; parameters.len()]);
        Trainer { metric, dealer, windows, places, terms, parameters, squares }
    }

    fn values(&self) -> Vec<f32> {
        let value =
            |terms: &Terms| terms.iter().map(|&(at, factor)| factor * self.parameters[at]).sum();
        self.terms.iter().map(value).collect()
    }

    /// The file of the weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let values: Vec<_> = self.values().iter().map(|value| (value * UNIT).round()).collect();
        let (rows, windows) = values[..values.len() - 1].split_at(ROWS * RADIX);
        let rows = rows.iter().flat_map(|&value| (value as i16).to_le_bytes());
        rows.chain(windows.iter().map(|&value| value as i8 as u8)).collect()
    }

    /// Learns at a rate that falls to nothing. After each round,
    /// `report` gets the moves of the boards that were solved, and their Manhattan distance.
    pub fn train(
        &mut self,
        boards: TrainingBoards,
        width: usize,
        rounds: usize,
        rate: f32,
        mut report: impl FnMut(usize, usize),
    ) {
        self.squares.iter_mut().for_each(|square| *square = 1.0 + 0.3 * *square);
        for round in 0..rounds {
            let weights = Weights::read(&self.to_bytes(), self.windows.iter().copied());
            let (mut pairs, mut moves, mut distance) = (Vec::new(), 0, 0);
            while pairs.len() < PAIRS {
                let layout = self.dealer.deal(boards);
                if let Some(length) = self.explore(&layout, &weights, width, &mut pairs) {
                    (moves, distance) = (moves + length, distance + layout.distance());
                }
            }
            self.dealer.shuffle(&mut pairs);
            let rate = rate * (1.5 * (rounds - round) as f32 / rounds as f32).min(1.0);
            pairs.chunks(pairs.len().div_ceil(BATCHES)).for_each(|batch| self.learn(batch, rate));
            report(moves, distance);
        }
    }

    /// Searches a board, and gives the length if it solves it.
    fn explore(
        &mut self,
        layout: &Layout,
        weights: &Weights,
        width: usize,
        pairs: &mut Vec<Pair>,
    ) -> Option<usize> {
        let scorer = Scorer::new(layout, Some(weights));
        let (mut beam, mut rivals) =
            (Beam::new(layout, &scorer, self.metric, width, 1), Vec::new());
        while !beam.has_ended() {
            beam.step(&scorer);
            if beam.level.is_empty() {
                break;
            }
            // The better of two is a closer rival, and so teaches more.
            let chunk = &beam.level[self.dealer.below(beam.level.len())];
            let mut pick = || {
                [0; 2]
                    .map(|_| self.dealer.below(chunk.leaves.len()))
                    .map(|at| (chunk.leaves[at].score, at))
            };
            let picks = [0; RIVALS].map(|_| pick()).map(|[one, other]| one.min(other).1);
            let mut paths = Vec::new();
            chunk.visit(&mut Vec::new(), |index, _, path| {
                paths.extend(picks.contains(&index).then(|| path[..chunk.first.len()].to_vec()));
            });
            rivals.push((beam.trunk.len(), paths));
        }
        let (path, is_solved) = (beam.best_path(), beam.is_solved());
        // The last moves before a dead end are no example.
        let depths = path.len().saturating_sub(if is_solved { 0 } else { 25 });
        let (walker, mut lists, mut kept) = (&mut beam.walkers[0], [Vec::new(), Vec::new()], 1);
        for (depth, (trunk, others)) in (1..depths).zip(rivals) {
            walker.branch_off::<true>(&scorer, kept, &path[kept..=depth]);
            let rest = walker.grid.list_weights(&scorer, &mut lists[0]);
            kept = trunk;
            for other in others {
                walker.branch_off::<true>(&scorer, kept, &other);
                let rest = rest - walker.grid.list_weights(&scorer, &mut lists[1]);
                let differing = lists[0].iter().zip(&lists[1]).filter(|(own, other)| own != other);
                let places = differing.map(|(&own, &other)| [self.places[own], self.places[other]]);
                pairs.push(Pair { weights: places.collect(), rest: rest as f32 / UNIT });
            }
        }
        is_solved.then_some(path.len() - 1)
    }

    fn learn(&mut self, pairs: &[Pair], rate: f32) {
        let (values, mut by_weight) = (self.values(), vec![0.0; self.terms.len()]);
        for Pair { weights, rest } in pairs {
            let excess: f32 = weights
                .iter()
                .map(|&[own, other]| values[own as usize] - values[other as usize])
                .sum();
            // Like the logistic function, but with no `exp`, whose last bit differs among systems.
            let shifted = (excess + rest + 1.0) / 2.0;
            let slope = (1.0 + shifted / (1.0 + shifted * shifted).sqrt()) / 2.0;
            for &[own, other] in weights {
                by_weight[own as usize] += slope;
                by_weight[other as usize] -= slope;
            }
        }
        let mut gradients = vec![0.0; self.parameters.len()];
        for (terms, gradient) in self.terms.iter().zip(by_weight).filter(|it| it.1 != 0.0) {
            terms.iter().for_each(|&(at, factor)| gradients[at] += factor * gradient);
        }
        for ((value, square), gradient) in
            self.parameters.iter_mut().zip(&mut self.squares).zip(gradients)
        {
            *square += gradient * gradient;
            *value -= rate * gradient / square.sqrt();
        }
    }
}
