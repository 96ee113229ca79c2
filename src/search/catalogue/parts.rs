//! The partitions of one goal, in small tables that a vector can look up.

use super::choice::MOST_PARTS;
use super::open::OpenPartitions;
use super::{CELLS, FIELDS, HIGH_BITS, LENGTH_FIELDS, LENGTHS, LONGEST_CATALOGUE_PASS, LOW_BITS};
use crate::heuristic::Inconsistent;
use crate::puzzle::{PackedBoard, cells_of};
use crate::sys::Lanes;
use crate::table::compact_shapes::CompactShapes;
use crate::table::order::MAX_TILES;
use crate::table::partitions::Partition;
use crate::table::pattern::{Pattern, Placement};

/// A value for each of 32 seats, or for each part's slot.
pub(super) type Table32 = [[u32; 16]; 2];

/// A de Bruijn sequence: times a part's bit, its top five bits differ for each part. They are the
/// part's *slot*.
pub(super) const SLOT_FACTOR: u32 = 0x077c_b531;

pub(crate) struct Parts<'a> {
    pub(super) goal: PackedBoard,
    pub(super) open: OpenPartitions<'a>,
    /// The fewest tiles of a part, and the most.
    pub(super) tile_counts: [usize; 2],
    /// A bit for each part that is asked whenever it moves.
    pub(super) always_asked: u32,
    /// By cell: a bit for each grid line above it, and for each to its left. A tile nears its home by
    /// crossing a line in which the two differ.
    pub(super) lines_before: Table32,
    /// By seat: the same for the tile's home.
    pub(super) lines_before_home: Table32,
    /// 1024 over the number of columns, which finds a cell's row without dividing.
    pub(super) inverse_width: u32,
    /// By slot. The spare ones are empty.
    pub(super) payloads: [&'a [u8]; MOST_PARTS],
    /// By slot: the seats of the part's first six tiles, in the order of its table, five bits each.
    pub(super) seats: Table32,
    /// By slot, five bits each: the seats of two more tiles, then what turns a cell into the table's
    /// frame, which is a factor for its row, one for its number, and an offset.
    pub(super) turns: Table32,
    /// By slot: the number of tiles in four bits, and above it the bytes of a table's row.
    pub(super) sizes: Table32,
    /// By slot: the partitions that have the part, each in the byte of its length, as the bit of its field.
    pub(super) holders: Table32,
    /// By seat: a bit for each part that has the tile.
    pub(super) with_tile: Table32,
    /// For each field of lengths and each set of its partitions: a bit for each of their parts.
    pub(super) in_partitions: [[u32; 16]; LENGTH_FIELDS],
}

#[inline(always)]
pub(super) fn has_bit<V: Lanes>(value: V, bit: u32) -> V::Mask {
    V::splat(0).greater(value.shl(31 - bit))
}

#[inline(always)]
pub(super) fn look_up<V: Lanes>(table: &Table32, index: V) -> V {
    V::select(has_bit(index, 4), index.look_up(&table[1]), index.look_up(&table[0]))
}

fn slot(part: usize) -> usize {
    ((SLOT_FACTOR << part) >> 27) as usize
}

fn packed(five_bit_values: &[usize]) -> u32 {
    five_bit_values.iter().rfold(0, |all, &value| all << 5 | (value % 32) as u32)
}

impl<'a> Parts<'a> {
    /// `table` opens a part's payload. The partitions must fit a node.
    pub fn new<E>(
        goal: &PackedBoard,
        partitions: &[Partition],
        shapes: &'a CompactShapes,
        table: impl Fn(Pattern) -> Result<&'a [u8], E>,
    ) -> Result<Self, E> {
        let mut all = Parts {
            goal: *goal,
            open: OpenPartitions::new(partitions, shapes, table)?,
            tile_counts: [MAX_TILES, 0],
            always_asked: 0,
            lines_before: Table32::default(),
            lines_before_home: Table32::default(),
            inverse_width: 1024u32.div_ceil(goal.size().columns() as u32),
            payloads: [&[]; _],
            seats: Table32::default(),
            turns: Table32::default(),
            sizes: Table32::default(),
            holders: Table32::default(),
            with_tile: Table32::default(),
            in_partitions: Default::default(),
        };
        for cell in 0..goal.size().cells() {
            let (row, column) = (cell / goal.size().columns(), cell % goal.size().columns());
            let lines = ((1 << row) - 1) << 16 | ((1 << column) - 1);
            all.lines_before.as_flattened_mut()[cell] = lines;
            if cell != goal.blank() {
                let seat = all.seat(cell);
                all.lines_before_home.as_flattened_mut()[seat] = lines;
            }
        }
        (0..all.open.parts.len()).for_each(|part| all.describe(part));
        Ok(all)
    }

    /// Asks every part that moves, so that a search meets the nodes of a plain one.
    #[cfg(test)]
    pub fn always_asked(self) -> Self {
        Parts { always_asked: u32::MAX, ..self }
    }

    fn describe(&mut self, part: usize) {
        let ((Placement { pattern, symmetry }, bits), size) =
            (self.open.parts[part], self.goal.size());
        let (mut seats, tiles) = ([0; MAX_TILES], pattern.tile_count());
        for (seat, cell) in seats.iter_mut().zip(cells_of(pattern.tiles)) {
            *seat = self.seat(symmetry.inverse().cell(pattern.size, cell));
            self.with_tile.as_flattened_mut()[*seat] |= 1 << part;
        }
        let [origin, right, below] = [0, 1, size.columns()].map(|it| symmetry.cell(size, it));
        let [across, down] = [right, below].map(|cell| cell.wrapping_sub(origin));
        let by_row = down.wrapping_sub(across.wrapping_mul(size.columns()));
        self.payloads[slot(part)] = bits.bytes;
        self.seats.as_flattened_mut()[slot(part)] = packed(&seats[..6]);
        self.turns.as_flattened_mut()[slot(part)] =
            packed(&[seats[6], seats[7], by_row, across, origin]);
        self.sizes.as_flattened_mut()[slot(part)] = (bits.layout.row_bytes << 4 | tiles) as u32;
        self.tile_counts = [self.tile_counts[0].min(tiles), self.tile_counts[1].max(tiles)];
        let partitions = &self.open.partitions;
        for number in (0..partitions.len()).filter(|&it| partitions[it].contains(&part)) {
            let (byte, field) = (number / LENGTH_FIELDS, number % LENGTH_FIELDS);
            self.holders.as_flattened_mut()[slot(part)] |= 1 << (byte * 8 + field);
            for (set, parts) in self.in_partitions[field].iter_mut().enumerate() {
                *parts |= (set as u32 >> byte & 1) << part;
            }
        }
    }

    pub(super) fn root(&self, board: &PackedBoard) -> Result<([u32; FIELDS], u32), Inconsistent> {
        let (destinations, mut node) = (board.destinations(&self.goal), [0; FIELDS]);
        node[CELLS..LOW_BITS].fill(packed(&[31; 6]));
        for cell in (0..board.size().cells()).filter(|&cell| cell != board.blank()) {
            let seat = self.seat(destinations[cell].into());
            node[CELLS + seat / 8] ^= (31 ^ cell as u32) << (seat % 8 * 5);
        }
        let counts = self.open.counts(board, &self.goal)?;
        for (part, count) in counts.iter().enumerate() {
            node[LOW_BITS] |= (count & 1) << part;
            node[HIGH_BITS] |= (count >> 1 & 1) << part;
        }
        let mut estimate = 0;
        for (number, sum) in self.open.sums(&counts).into_iter().enumerate() {
            let half = (sum / 2).min(LONGEST_CATALOGUE_PASS / 2 + 1);
            node[LENGTHS + number % LENGTH_FIELDS] |= half << (number / LENGTH_FIELDS * 8);
            estimate = estimate.max(sum);
        }
        Ok((node, estimate))
    }

    fn seat(&self, home: usize) -> usize {
        let tile = home - usize::from(home > self.goal.blank());
        tile / 6 * 8 + tile % 6
    }
}
