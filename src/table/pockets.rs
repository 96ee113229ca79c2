//! Numbers the shapes of a 5x5 part as [`Shapes`] does, in a quarter of the room, so that the index
//! stays in the processor's second cache.
//!
//! Few sets of cells cut off a *pocket* from the largest free region, and many cut off the same ones.

use std::collections::HashMap;

use super::shapes::{SetRanking, ShapeIndex, Shapes};
use crate::puzzle::{Cells, cells_of};

/// Enough for the first shape of any set of six cells.
const FIRST_BITS: u32 = 18;

pub(crate) struct Pockets {
    ranking: SetRanking,
    /// The number of a set's first shape, and above it the set's row of `regions`.
    by_set: Vec<u32>,
    /// Each cell's region. An occupied cell counts with the largest, so that sets share their rows.
    regions: Vec<[u8; 32]>,
}

impl Pockets {
    pub fn new(shapes: Shapes) -> Pockets {
        let (mut by_set, mut regions) = (vec![0; shapes.ranking.sets], Vec::new());
        let (mut rows, mut first) = (HashMap::new(), 0);
        for own in shapes.list.chunk_by(|a, b| a.occupied == b.occupied) {
            let largest = (0..own.len()).max_by_key(|&index| own[index].region.count_ones());
            let mut row = [largest.unwrap_or(0) as u8; 32];
            for (index, shape) in own.iter().enumerate().filter(|it| Some(it.0) != largest) {
                cells_of(shape.region).for_each(|cell| row[cell] = index as u8);
            }
            let number = *rows.entry(row).or_insert_with(|| {
                regions.push(row);
                regions.len() as u32 - 1
            });
            by_set[shapes.ranking.place(own[0].occupied)] = first | number << FIRST_BITS;
            first += own.len() as u32;
        }
        Pockets { ranking: shapes.ranking, by_set, regions }
    }
}

impl ShapeIndex for Pockets {
    #[inline(always)]
    fn number(&self, occupied: Cells, blank: usize) -> usize {
        let set = self.by_set[self.ranking.place(occupied)] as usize;
        set % (1 << FIRST_BITS) + usize::from(self.regions[set >> FIRST_BITS][blank % 32])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;

    #[test]
    fn every_shape_has_its_plain_number() {
        let shapes = Shapes::new(Size::TWENTY_FOUR, 6);
        let (list, pockets) = (shapes.list.clone(), Pockets::new(shapes));
        for (number, shape) in list.into_iter().enumerate() {
            assert!(cells_of(shape.region).all(|it| pockets.number(shape.occupied, it) == number));
        }
    }
}
