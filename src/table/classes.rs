//! Tables for boards whose tiles are merged into classes, a byte an entry.
//!
//! A state is the *sequence* of classes, read row by row without the blank, and the blank's *place*.
//! A horizontal move keeps the sequence.
//!
//! - Single-tile: the place is a cell, and moves of class 0 are free, so tables can be added.
//! - Multi-tile: the place is a row, and an entry is the distance *given that the next move is
//!   horizontal*. An optimal solution alternates between the axes, so that holds after any vertical
//!   move, and holds for the transposed board after any horizontal one.

use crate::puzzle::{Metric, Size};

pub(crate) const MAX_CLASSES: usize = 8;
const CLASS_BITS: usize = 3;

/// Classes of three bits each, the first lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sequence(u128);

impl Sequence {
    /// From every cell's class, leaving out the one on `blank`.
    #[inline]
    pub fn of_cells(classes: impl DoubleEndedIterator<Item = u8>, blank: usize) -> Sequence {
        let all = classes.rev().fold(0, |all, class| all << CLASS_BITS | u128::from(class));
        let before = (1 << (CLASS_BITS * blank)) - 1;
        Sequence(all & before | all >> CLASS_BITS & !before)
    }

    #[inline]
    fn set(&mut self, index: usize, class: u8) {
        self.0 |= u128::from(class) << (CLASS_BITS * index);
    }

    #[inline]
    pub fn get(self, index: usize) -> u8 {
        (self.0 >> (CLASS_BITS * index)) as u8 % MAX_CLASSES as u8
    }

    /// The first `length` classes, and the rest.
    pub fn split(self, length: usize) -> (Sequence, Sequence) {
        let bits = CLASS_BITS * length;
        (Sequence(self.0 % (1 << bits)), Sequence(self.0 >> bits))
    }

    /// The sequence after the tile on cell `source` slides to cell `blank`, and that tile's class.
    #[inline]
    pub fn after_slide(self, blank: usize, source: usize) -> (Sequence, u8) {
        // The tile and those that it passes rotate by one place.
        let (skipped, passed) =
            (CLASS_BITS * blank.min(source), CLASS_BITS * (blank.abs_diff(source) - 1));
        let mask = (1 << (passed + CLASS_BITS)) - 1;
        let span = (self.0 >> skipped) as u64 & mask;
        let (class, rotated) = if source > blank {
            (span >> passed, span << CLASS_BITS | span >> passed)
        } else {
            (span % MAX_CLASSES as u64, span >> CLASS_BITS | span << passed)
        };
        (Sequence(self.0 ^ u128::from(span ^ rotated & mask) << skipped), class as u8)
    }
}

/// The sequence of a board with at most 22 cells, in half the room.
#[derive(Clone, Copy)]
pub(crate) struct ShortSequence(u64);

impl From<Sequence> for ShortSequence {
    fn from(sequence: Sequence) -> ShortSequence {
        ShortSequence(sequence.0 as u64)
    }
}

impl From<ShortSequence> for Sequence {
    fn from(sequence: ShortSequence) -> Sequence {
        Sequence(sequence.0.into())
    }
}

impl FromIterator<u8> for Sequence {
    fn from_iter<I: IntoIterator<Item = u8>>(classes: I) -> Sequence {
        let mut sequence = Sequence::default();
        classes.into_iter().enumerate().for_each(|(index, class)| sequence.set(index, class));
        sequence
    }
}

/// The goal of a class table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClassLayout {
    pub size: Size,
    pub metric: Metric,
    pub sequence: Sequence,
    /// The blank's cell.
    pub blank: usize,
}

impl ClassLayout {
    /// The layout that stands for all those with the same [`Ranking`].
    pub fn sorted(self) -> ClassLayout {
        let mut classes: Vec<u8> = self.classes().collect();
        classes.sort_unstable();
        ClassLayout { sequence: classes.into_iter().collect(), blank: 0, ..self }
    }

    pub fn classes(self) -> impl Iterator<Item = u8> {
        (0..self.size.cells() - 1).map(move |index| self.sequence.get(index))
    }

    pub fn place_of(self, cell: usize) -> usize {
        match self.metric {
            Metric::SingleTile => cell,
            Metric::MultiTile => cell / self.size.columns(),
        }
    }

    pub fn places(self) -> usize {
        self.place_of(self.size.cells())
    }

    fn counts(self) -> ClassSizes {
        let mut counts = [0; MAX_CLASSES];
        self.classes().for_each(|class| counts[usize::from(class)] += 1);
        counts
    }

    /// How many different strings of this length its classes can make.
    pub fn strings_of(self, length: usize) -> u64 {
        let mut ways = vec![0u64; length + 1];
        ways[0] = 1;
        for count in self.counts() {
            for total in (1..=length).rev() {
                let mut choices = 1;
                for taken in 1..=total.min(count.into()) {
                    choices = choices * (total + 1 - taken) as u64 / taken as u64;
                    ways[total] += ways[total - taken] * choices;
                }
            }
        }
        ways[length]
    }

    pub fn entries(self) -> u64 {
        arrangements(&self.counts()).saturating_mul(self.places() as u64)
    }
}

/// How many tiles of each class there are.
type ClassSizes = [u8; MAX_CLASSES];

fn arrangements(counts: &ClassSizes) -> u64 {
    let copies = counts.iter().flat_map(|&count| 1..=u128::from(count));
    let product = (1..).zip(copies).fold(1, |product, (tiles, copy)| product * tiles / copy);
    u64::try_from(product).unwrap_or(u64::MAX)
}

const CHUNK: usize = 3;
const CHUNK_VALUES: usize = 1 << (CHUNK * CLASS_BITS);

/// What a chunk of classes adds to the rank, and where the next chunk is looked up.
#[derive(Clone, Copy, Default)]
struct Stride {
    skipped: u32,
    next: u32,
}

/// Ranks the sequences of one layout in dictionary order, three classes at a step.
pub(crate) struct Ranking {
    chunks: usize,
    places: usize,
    /// `CHUNK_VALUES` strides for each multiset of classes that can remain.
    strides: Vec<Stride>,
    /// For each such multiset, the chunks that can come next, in rising order of rank.
    choices: Vec<Vec<(u16, Stride)>>,
}

impl Ranking {
    pub fn new(layout: ClassLayout) -> Ranking {
        let mut remainders = vec![layout.counts()];
        let mut numbers = std::collections::HashMap::from([(layout.counts(), 0)]);
        let (mut strides, mut choices) = (Vec::new(), Vec::new());
        while let Some(&counts) = remainders.get(choices.len()) {
            let (mut listed, mut skipped) = (Vec::new(), 0);
            let first = strides.len();
            strides.resize(first + CHUNK_VALUES, Stride::default());
            for (chunk, rest) in chunks_from(counts) {
                let next = *numbers.entry(rest).or_insert_with(|| {
                    remainders.push(rest);
                    remainders.len() as u32 - 1
                });
                strides[first + usize::from(chunk)] = Stride { skipped, next };
                listed.push((chunk, Stride { skipped, next }));
                skipped += arrangements(&rest) as u32;
            }
            choices.push(listed);
        }
        let chunks = (layout.size.cells() - 1).div_ceil(CHUNK);
        Ranking { chunks, places: layout.places(), strides, choices }
    }

    #[inline]
    pub fn entry(&self, sequence: Sequence, place: usize) -> usize {
        let (mut rank, mut remainder, mut rest) = (0, 0, sequence.0);
        for _ in 0..self.chunks {
            let stride = self.strides[remainder * CHUNK_VALUES + rest as usize % CHUNK_VALUES];
            rank += stride.skipped as usize;
            remainder = stride.next as usize;
            rest >>= CHUNK * CLASS_BITS;
        }
        rank * self.places + place
    }

    /// The sequence and the place of an entry.
    pub fn state(&self, entry: usize) -> (Sequence, usize) {
        let (mut rank, mut remainder, mut sequence) = ((entry / self.places) as u32, 0, 0);
        for index in 0..self.chunks {
            let choices = &self.choices[remainder];
            let (chunk, stride) = choices[choices.partition_point(|c| c.1.skipped <= rank) - 1];
            sequence |= u128::from(chunk) << (index * CHUNK * CLASS_BITS);
            rank -= stride.skipped;
            remainder = stride.next as usize;
        }
        (Sequence(sequence), entry % self.places)
    }
}

/// Every way to draw a chunk from `counts`, with what remains. The last chunk may be short.
fn chunks_from(counts: ClassSizes) -> Vec<(u16, ClassSizes)> {
    let mut drawn = vec![(0, counts)];
    for index in 0..CHUNK.min(counts.iter().sum::<u8>().into()) {
        let extend = |(chunk, counts): (u16, ClassSizes)| {
            (0..MAX_CLASSES).filter(move |&class| counts[class] > 0).map(move |class| {
                let mut rest = counts;
                rest[class] -= 1;
                (chunk | (class as u16) << (index * CLASS_BITS), rest)
            })
        };
        drawn = drawn.into_iter().flat_map(extend).collect();
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranking_is_one_to_one() {
        let sequence = [0, 1, 1, 2, 0, 3, 3, 0].into_iter().collect();
        let layout = ClassLayout {
            size: Size::new(3, 3).unwrap(),
            metric: Metric::MultiTile,
            sequence,
            blank: 8,
        };
        assert_eq!(layout.entries(), 40320 / (6 * 2 * 2) * 3);
        let ranking = Ranking::new(layout);
        for entry in 0..layout.entries() as usize {
            let (sequence, place) = ranking.state(entry);
            assert_eq!(ClassLayout { sequence, ..layout }.counts(), layout.counts());
            assert_eq!(ranking.entry(sequence, place), entry);
        }
    }
}
