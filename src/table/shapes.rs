//! Numbers the shapes of a pattern: the cells that its tiles occupy, and the free region that
//! holds the blank.
//!
//! Shapes with the same tile count in each row are numbered together, so that a horizontal move
//! lands within a few cache lines.

use byteorder::{ByteOrder, LittleEndian};

use crate::puzzle::{Cells, Size, cells_of};

/// Set operations on the cells of one grid.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    columns: usize,
    all: Cells,
    first_column: Cells,
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        let first_column = (0..size.rows()).map(|row| 1 << (row * size.columns())).sum();
        Grid { columns: size.columns(), all: size.all_cells(), first_column }
    }

    /// The cells next to any of `set`.
    #[inline]
    pub fn beside(self, set: Cells) -> Cells {
        let [right, left, below, above] = self.sources(set);
        right | left | below | above
    }

    /// For each [`Direction`](crate::Direction), the cells from which a tile slides that way into `set`.
    #[inline]
    pub fn sources(self, set: Cells) -> [Cells; 4] {
        let (right, left) = ((set << 1) & !self.first_column, (set & !self.first_column) >> 1);
        [right & self.all, left, (set << self.columns) & self.all, set >> self.columns]
    }

    /// Where a tile on `cell` lands when it slides in the direction numbered `way`.
    #[inline]
    pub fn target(self, cell: usize, way: usize) -> usize {
        let stride = if way < 2 { 1 } else { self.columns };
        if way.is_multiple_of(2) { cell - stride } else { cell + stride }
    }

    /// For each direction, the cells from which a tile that slides that way gets nearer to `cell`.
    pub fn beyond(self, cell: usize) -> [Cells; 4] {
        let column = cell % self.columns;
        let left = |columns: usize| self.first_column * ((1 << columns) - 1);
        let above = |cells: usize| (1 << cells) - 1;
        let (right, below) = (!left(column + 1), !above(cell - column + self.columns));
        [right & self.all, left(column), below & self.all, above(cell - column)]
    }

    /// `set` and the cells that touch it, also at a corner.
    pub fn around(self, set: Cells) -> Cells {
        let [right, left, ..] = self.sources(set);
        let [.., below, above] = self.sources(set | right | left);
        set | right | left | below | above
    }

    /// Where a blank on `cell` gets without moving a tile on `occupied`.
    #[inline]
    pub fn region(self, occupied: Cells, cell: usize) -> Cells {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.beside(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The blank's fewest steps between two cells of a region, or the cell count if there is no way.
    pub fn steps(self, occupied: Cells, from: usize, to: usize) -> usize {
        let grown = |&near: &Cells| Some(near | self.beside(near) & !occupied);
        let rings = std::iter::successors(Some(1 << from), grown);
        rings.take(self.all.count_ones() as usize).take_while(|near| near >> to & 1 == 0).count()
    }

    fn regions(self, occupied: Cells) -> impl Iterator<Item = Cells> {
        let mut left = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, cells_of(left).next()?);
            left &= !region;
            Some(region)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub occupied: Cells,
    pub region: Cells,
}

/// Finds a shape's number.
pub(crate) trait ShapeIndex {
    fn number(&self, occupied: Cells, blank: usize) -> usize;
}

/// The shapes of one set of occupied cells: the first one's number, and three bit planes that
/// give each free cell's region. No pattern in use leaves more than eight regions.
#[derive(Clone, Copy, Default)]
struct Regions {
    first: u32,
    planes: [Cells; 3],
}

/// Every shape of so many tiles on one grid.
pub(crate) struct Shapes {
    pub list: Vec<Shape>,
    /// A set's place among those of its size, in rising order, is `by_high + by_low`.
    by_low: Vec<u32>,
    by_high: Vec<u32>,
    regions: Vec<Regions>,
}

const LOW_BITS: u32 = 12;
const LOW_MASK: Cells = (1 << LOW_BITS) - 1;

impl Shapes {
    pub fn new(size: Size, tiles: usize) -> Shapes {
        let mut sets = sets_of(tiles, size.all_cells());
        let mut shapes = Shapes {
            list: Vec::new(),
            by_low: vec![0; 1 << LOW_BITS],
            by_high: vec![u32::MAX; (size.all_cells() >> LOW_BITS) as usize + 1],
            regions: vec![Regions::default(); sets.len()],
        };
        for (place, &set) in (0..).zip(&sets) {
            let first = &mut shapes.by_high[(set >> LOW_BITS) as usize];
            *first = place.min(*first);
            shapes.by_low[(set & LOW_MASK) as usize] = place - *first;
        }
        let row: Cells = (1 << size.columns()) - 1;
        sets.sort_by_cached_key(|&set| {
            let counts =
                (0..size.rows()).map(|at| (set >> (at * size.columns()) & row).count_ones());
            counts.fold(0, |key, count| key << 4 | u64::from(count))
        });
        let grid = Grid::new(size);
        for occupied in sets {
            let mut regions = Regions { first: shapes.list.len() as u32, planes: [0; 3] };
            for (index, region) in grid.regions(occupied).enumerate() {
                cells_of(index as u32).for_each(|plane| regions.planes[plane] |= region);
                shapes.list.push(Shape { occupied, region });
            }
            let place = shapes.place(occupied);
            shapes.regions[place] = regions;
        }
        shapes
    }

    #[inline]
    fn place(&self, occupied: Cells) -> usize {
        let (high, low) = (occupied >> LOW_BITS, occupied & LOW_MASK);
        (self.by_high[high as usize] + self.by_low[low as usize]) as usize
    }
}

impl ShapeIndex for Shapes {
    #[inline]
    fn number(&self, occupied: Cells, blank: usize) -> usize {
        let Regions { first, planes } = self.regions[self.place(occupied)];
        let bit = |plane: usize| (planes[plane] >> blank & 1) << plane;
        (first + bit(0) + bit(1) + bit(2)) as usize
    }
}

/// The subsets of `all` with `members` cells, in rising order.
fn sets_of(members: usize, all: Cells) -> Vec<Cells> {
    let next = |&set: &Cells| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros())).filter(|&set| set <= all)
    };
    std::iter::successors(Some((1 << members) - 1), next).collect()
}

/// The stored 4x4 index, for patterns of seven and eight tiles: a 16-bit number for each set of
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
