//! The shape index of the 4x4 kernel: a word for each set of seven or eight occupied cells. It is small
//! enough to be compiled in, so a solve need neither compute it nor read and hash a file.
//!
//! The low half of a word numbers the set's first shape. The others follow, one for each free region,
//! in the order of their lowest cells. Cells `2n` and `2n + 1` are *pair* n and share their region, whose
//! place in that order is then at most n. So the eight places are the digits of a number in factorial
//! base, below 8!, and the high half makes the word over 2^32 the fraction with those digits.

use super::order::FACTORIAL;
use super::shapes::ShapeIndex;
use crate::puzzle::Cells;
use crate::sys::Lanes;

/// By cell: what shifts its pair's digit to the front of the fraction.
const SHIFTS: [u32; 16] = {
    let (mut shifts, mut cell) = ([0; 16], 0);
    while cell < 16 {
        shifts[cell] = FACTORIAL[cell / 2];
        cell += 1;
    }
    shifts
};

const SETS: usize = 1 << 16;
static WORDS: &[u8; 4 * SETS] = include_bytes!(concat!(env!("OUT_DIR"), "/shape-words"));

pub(crate) struct FifteenShapes;

impl FifteenShapes {
    /// Higher bits than a set has are ignored.
    #[inline(always)]
    pub fn word(occupied: Cells) -> u32 {
        u32::from_le_bytes(WORDS.as_chunks().0[occupied as usize % SETS])
    }

    /// As [`ShapeIndex::number`], from the sets' words.
    #[inline(always)]
    pub fn numbers<V: Lanes>(words: V, blanks: V) -> V {
        let fractions = (words * blanks.look_up(&SHIFTS)).shr(4);
        (words & V::splat(0xffff)) + (fractions * (blanks.shr(1) + V::splat(1))).shr(28)
    }
}

impl ShapeIndex for FifteenShapes {
    #[inline]
    fn number(&self, occupied: Cells, blank: usize) -> usize {
        let word = Self::word(occupied);
        let fraction = word.wrapping_mul(SHIFTS[blank]) >> 4;
        ((word & 0xffff) + ((fraction * (blank as u32 / 2 + 1)) >> 28)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Size, cells_of};
    use crate::sys::{InstructionSet, MAX_LANES, Vectorised};
    use crate::table::shapes::Shapes;

    struct Number(Cells, usize);

    impl Vectorised for Number {
        type Output = usize;

        fn run<V: Lanes>(self) -> usize {
            let (word, mut numbers) = (V::splat(FifteenShapes::word(self.0)), [0; MAX_LANES]);
            FifteenShapes::numbers(word, V::splat(self.1 as u32)).store(&mut numbers);
            numbers[0] as usize
        }
    }

    #[test]
    fn every_index_finds_every_shape_from_every_cell_of_its_region() {
        let lanes = InstructionSet::best();
        for (tiles, count) in [(7, 27_748), (8, 35_347)] {
            let shapes = Shapes::new(Size::FIFTEEN, tiles);
            assert_eq!(shapes.list.len(), count);
            for (number, shape) in shapes.list.iter().enumerate() {
                for blank in cells_of(shape.region) {
                    assert_eq!(shapes.number(shape.occupied, blank), number);
                    assert_eq!(FifteenShapes.number(shape.occupied, blank), number);
                    assert_eq!(lanes.run(Number(shape.occupied, blank)), number);
                }
            }
        }
    }
}
