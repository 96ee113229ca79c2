//! The shape index that the 4x4 kernel reads from a file.

use byteorder::{ByteOrder, LittleEndian};

use super::shapes::{ShapeIndex, Shapes};
use crate::puzzle::{Cells, Size, cells_of};

/// For patterns of seven and eight tiles: a 16-bit number for each set of
/// occupied cells and each pair of cells `2n` and `2n + 1`. Neighbours share their region.
#[derive(Clone, Copy)]
pub(crate) struct FifteenShapes<'a>(&'a [[u8; 2]; FifteenShapes::KEYS]);

impl<'a> FifteenShapes<'a> {
    /// A key is the occupied cells shifted by this, plus the number of the blank's pair.
    pub const CELLS_SHIFT: u32 = 3;
    const KEYS: usize = 1 << (16 + Self::CELLS_SHIFT);
    pub const BYTES: usize = 2 * Self::KEYS;

    pub fn new(payload: &'a [u8]) -> Option<FifteenShapes<'a>> {
        payload.as_chunks().0.try_into().ok().map(FifteenShapes)
    }

    pub fn build() -> Vec<u8> {
        let mut numbers = vec![0; Self::KEYS];
        for tiles in [7, 8] {
            for (number, shape) in (0..).zip(Shapes::new(Size::FIFTEEN, tiles).list) {
                for cell in cells_of(shape.region) {
                    numbers[Self::key(shape.occupied, cell) as usize] = number;
                }
            }
        }
        let mut payload = vec![0; Self::BYTES];
        LittleEndian::write_u16_into(&numbers, &mut payload);
        payload
    }

    fn key(occupied: Cells, blank: usize) -> u32 {
        occupied << Self::CELLS_SHIFT | blank as u32 >> 1
    }

    /// Higher bits than a key has are ignored.
    #[inline(always)]
    pub fn number_at(self, key: u32) -> u32 {
        u16::from_le_bytes(self.0[key as usize % Self::KEYS]).into()
    }
}

impl ShapeIndex for FifteenShapes<'_> {
    #[inline]
    fn number(&self, occupied: Cells, blank: usize) -> usize {
        self.number_at(Self::key(occupied, blank)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_indexes_find_every_shape_from_every_cell_of_its_region() {
        let payload = FifteenShapes::build();
        let stored = FifteenShapes::new(&payload).unwrap();
        for (tiles, count) in [(7, 27_748), (8, 35_347)] {
            let shapes = Shapes::new(Size::FIFTEEN, tiles);
            assert_eq!(shapes.list.len(), count);
            for (number, shape) in shapes.list.iter().enumerate() {
                for blank in cells_of(shape.region) {
                    assert_eq!(shapes.number(shape.occupied, blank), number);
                    assert_eq!(stored.number(shape.occupied, blank), number);
                }
            }
        }
    }
}
