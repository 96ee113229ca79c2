//! The vector kernel for numbered 5x5 boards, which takes the largest sum of many partitions.
//!
//! The partitions share their parts, and a move changes only the few parts that hold its tile. Each
//! round asks one of those. A node keeps just its tiles' cells, and works out a part's entry afresh.

use std::ops::Range;

use super::columns::{Children, Columns, Lookups, OWN_FIELDS, Rounds, bits_at};
use super::frontier::Frontier;
use crate::heuristic::{Descent, Inconsistent, descend};
use crate::puzzle::{Board, Metric, Move, Size, cells_of};
use crate::sys::{InstructionSet, Lanes, prefetch};
use crate::table::automaton::Automaton;
use crate::table::catalog::distinct;
use crate::table::order::FACTORIAL;
use crate::table::partitions::{MOST_PARTITIONS, MOST_PARTS};
use crate::table::pattern::{Pattern, PatternBits, Placement};
use crate::table::shapes::{ShapeIndex, Shapes};

const SIZE: Size = Size::TWENTY_FOUR;
const PART_TILES: usize = 6;

/// Four fields with six tiles' cells each, five bits a tile. A tile's *seat* is its field's number
/// times eight, plus its place in the field.
const CELLS: usize = OWN_FIELDS;
/// Bit 0 and bit 1 of each part's count. A table stores only bit 1, and a move changes a count by 1.
const LOW_BITS: usize = CELLS + 4;
const HIGH_BITS: usize = LOW_BITS + 1;
/// For each partition a byte with half of the depth plus its sum, rounded down. Partition `n` has
/// byte `n / 4` of field `n % 4`.
const LENGTHS: usize = HIGH_BITS + 1;
const FIELDS: usize = LENGTHS + MOST_PARTITIONS / 4;

/// A 1 for each tile of a field.
const EACH_TILE: u32 = 1 | 1 << 5 | 1 << 10 | 1 << 15 | 1 << 20 | 1 << 25;
const EACH_BYTE: u32 = 0x0101_0101;

/// The parts of a step: the blank's new cell, its old one, and the moved tile's seat.
const SOURCE: u32 = 0;
const TARGET: u32 = 5;
const SEAT: u32 = 10;

/// What a round notes for each child.
const OCCUPIED: usize = 0;
const ORDER_AND_BLANK: usize = 1;
const PART: usize = 2;
const BIT: usize = 3;

/// A value for each seat.
type BySeat = [[u32; 16]; 2];

/// For each seat, the part that one round asks. Where none is left, it is [`MOST_PARTS`], whose
/// answer changes nothing.
struct Round {
    parts: BySeat,
    /// The seats of the part's tiles, in the order of its table, five bits each.
    seats: BySeat,
    /// Three signed bytes that turn a cell into the table's frame: a factor for its row, one for its
    /// number, and an offset.
    turns: BySeat,
    /// The partitions that have the part: bit `n % 4` of byte `n / 4`.
    partitions: BySeat,
}

struct Catalogue<'a> {
    goal: Board,
    shapes: &'a Shapes,
    parts: Vec<Placement>,
    /// One for each part. The rest are empty.
    tables: [PatternBits<'a>; 2 * MOST_PARTS],
    /// The numbers of each partition's parts.
    partitions: Vec<Vec<usize>>,
    rounds: Vec<Round>,
}

/// `table` opens a part's payload. The partitions must be of six tiles each, and fit a node.
pub(crate) fn twenty_four_frontier<'a, E: From<Inconsistent>, T>(
    goal: &Board,
    partitions: &[Vec<Placement>],
    (shapes, table): (&'a Shapes, T),
    automaton: Automaton<'a>,
    instruction_set: InstructionSet,
) -> Result<impl Frontier + use<'a, E, T>, E>
where
    T: Fn(Pattern) -> Result<&'a [u8], E>,
{
    let mut parts = distinct(partitions.iter().flatten().copied());
    // A part that many partitions share is the likeliest to cut.
    parts.sort_by_key(|part| partitions.iter().filter(|others| !others.contains(part)).count());
    let mut tables = [PatternBits::new(parts[0].pattern, &[]); _];
    for (bits, &part) in tables.iter_mut().zip(&parts) {
        *bits = PatternBits::new(part.pattern, table(part.pattern)?);
    }
    let numbers = |partition: &Vec<Placement>| {
        (0..parts.len()).filter(|&part| partition.contains(&parts[part])).collect()
    };
    let partitions = partitions.iter().map(numbers).collect();
    let mut catalogue =
        Catalogue { goal: *goal, shapes, parts, tables, partitions, rounds: Vec::new() };
    catalogue.plan_rounds();
    Ok(Columns::new(Rounds::new(catalogue, goal, automaton, instruction_set)?))
}

impl Catalogue<'_> {
    fn seat(&self, home: usize) -> usize {
        let tile = home - usize::from(home > self.goal.blank());
        tile / 6 * 8 + tile % 6
    }

    fn plan_rounds(&mut self) {
        let mut asked = [0; 32];
        for (part, &Placement { pattern, symmetry }) in self.parts.iter().enumerate() {
            let homes = cells_of(pattern.tiles).map(|cell| symmetry.inverse().cell(SIZE, cell));
            let seats: Vec<_> = homes.map(|home| self.seat(home)).collect();
            let [origin, right, below] = [0, 1, 5].map(|cell| symmetry.cell(SIZE, cell) as i8);
            let (across, down) = (right - origin, below - origin);
            let turn = [down - 5 * across, across, origin, 0].map(i8::cast_unsigned);
            let holders = (0..).zip(&self.partitions).filter(|(_, parts)| parts.contains(&part));
            let partitions = holders.map(|(number, _)| 1 << (number / 4 * 8 + number % 4)).sum();
            for &seat in &seats {
                if asked[seat] == self.rounds.len() {
                    self.rounds.push(Round::idle());
                }
                let round = &mut self.rounds[asked[seat]];
                round.parts.as_flattened_mut()[seat] = part as u32;
                round.seats.as_flattened_mut()[seat] =
                    seats.iter().rfold(0, |all, &seat| all << 5 | seat as u32);
                round.turns.as_flattened_mut()[seat] = u32::from_le_bytes(turn);
                round.partitions.as_flattened_mut()[seat] = partitions;
                asked[seat] += 1;
            }
        }
    }
}

impl Round {
    fn idle() -> Round {
        let (parts, zeros) = ([[MOST_PARTS as u32; 16]; 2], [[0; 16]; 2]);
        Round { parts, seats: zeros, turns: zeros, partitions: zeros }
    }
}

#[inline(always)]
fn has_bit<V: Lanes>(value: V, bit: u32) -> V::Mask {
    V::splat(0).greater(value.shl(31 - bit))
}

#[inline(always)]
fn by_seat<V: Lanes>(table: &BySeat, seat: V) -> V {
    V::select(has_bit(seat, 4), seat.look_up(&table[1]), seat.look_up(&table[0]))
}

/// See [`Round::turns`]. Only the low five bits of the result count, so the bytes need no sign.
#[inline(always)]
fn turned<V: Lanes>(cell: V, turn: V) -> V {
    let row = (cell * V::splat(13)).shr(6);
    (row * turn + cell * turn.shr(8) + turn.shr(16)) & V::splat(31)
}

impl<'a> Lookups<'a, FIELDS> for Catalogue<'a> {
    const METRIC: Metric = Metric::SingleTile;
    const BOARD: Range<usize> = CELLS..LOW_BITS;

    fn root(&self, board: &Board) -> Result<([u32; FIELDS], u32), Inconsistent> {
        let (destinations, mut node) = (board.destinations(&self.goal), [0; FIELDS]);
        for cell in (0..SIZE.cells()).filter(|&cell| cell != board.blank()) {
            let seat = self.seat(destinations[cell].into());
            node[CELLS + seat / 8] |= (cell as u32) << (seat % 8 * 5);
        }
        let descents = (self.parts.iter().zip(self.tables))
            .map(|(&part, bits)| Descent::new(board, &destinations, part, self.shapes, bits));
        let counts: Vec<u32> =
            descend(descents.collect())?.iter().map(|it| it.count.into()).collect();
        for (part, count) in counts.iter().enumerate() {
            node[LOW_BITS] |= (count & 1) << part;
            node[HIGH_BITS] |= (count >> 1 & 1) << part;
        }
        let mut estimate = 0;
        for (number, parts) in self.partitions.iter().enumerate() {
            let sum: u32 = parts.iter().map(|&part| counts[part]).sum();
            node[LENGTHS + number % 4] |= (sum / 2) << (number / 4 * 8);
            estimate = estimate.max(sum);
        }
        Ok((node, estimate))
    }

    fn step(&self, blank: usize, _: Move, source: usize) -> u32 {
        (source << SOURCE | blank << TARGET) as u32
    }

    /// Finds the tile on the source cell, moves it, and notes its seat.
    #[inline(always)]
    fn slide<V: Lanes>(&self, children: &mut Children<'a, FIELDS>, first: usize) {
        let step = V::load(&children.steps[first..]);
        let (source, target) = (bits_at(step, SOURCE, 5), bits_at(step, TARGET, 5));
        let (wanted, low) = (source * V::splat(EACH_TILE), V::splat(15 * EACH_TILE));
        let mut seat = V::splat(0);
        for field in 0..4 {
            let cells = children.load::<V>(CELLS + field, first);
            let difference = cells ^ wanted;
            // Adding carries any of a tile's four low bits into its fifth.
            let differs = (((difference & low) + low) | difference).shr(4);
            let found = (differs & V::splat(EACH_TILE)) ^ V::splat(EACH_TILE);
            children.store(CELLS + field, first, cells ^ (found * (source ^ target)));
            // The seats stand in reverse, so that multiplying lifts the tile's own to the top.
            const PLACES: u32 = 1 << 20 | 2 << 15 | 3 << 10 | 4 << 5 | 5;
            seat = seat | (found * V::splat(PLACES + 8 * field as u32 * EACH_TILE));
        }
        (step | bits_at(seat, 25, 5).shl(SEAT)).store(&mut children.steps[first..]);
    }

    fn rounds(&self) -> usize {
        self.rounds.len()
    }

    #[inline(always)]
    fn locate<V: Lanes>(&self, round: usize, children: &mut Children<'a, FIELDS>) {
        let (round, count, one) = (&self.rounds[round], children.len(), V::splat(1));
        for first in (0..count).step_by(V::COUNT) {
            let step = V::load(&children.steps[first..]);
            let moved = step.shr(SEAT);
            let (mut seats, turn) = (by_seat(&round.seats, moved), by_seat(&round.turns, moved));
            let mut fields = [one; 4];
            for (field, cells) in fields.iter_mut().enumerate() {
                *cells = children.load(CELLS + field, first);
            }
            let (mut cells, mut occupied, mut order) =
                ([one; PART_TILES], V::splat(0), V::splat(0));
            for tile in 0..PART_TILES {
                let (is_odd, place) = (has_bit(seats, 3), seats & V::splat(7));
                let field = V::select(
                    has_bit(seats, 4),
                    V::select(is_odd, fields[3], fields[2]),
                    V::select(is_odd, fields[1], fields[0]),
                );
                cells[tile] = turned(field.shr_each(place + place.shl(2)) & V::splat(31), turn);
                occupied = occupied | one.shl_each(cells[tile]);
                // As `order::rank` does it.
                let mut smaller_after = V::splat(0);
                for &smaller in &cells[..tile] {
                    smaller_after = smaller_after + (cells[tile] - smaller).shr(31);
                }
                order = order + smaller_after * V::splat(FACTORIAL[tile]);
                seats = seats.shr(5);
            }
            occupied.store(&mut children.notes[OCCUPIED][first..]);
            (order.shl(5) | turned(bits_at(step, SOURCE, 5), turn))
                .store(&mut children.notes[ORDER_AND_BLANK][first..]);
            by_seat(&round.parts, moved).store(&mut children.notes[PART][first..]);
        }
        let notes = &mut children.notes;
        for index in 0..count {
            let blank = notes[ORDER_AND_BLANK][index] as usize % 32;
            notes[BIT][index] = self.shapes.number(notes[OCCUPIED][index], blank) as u32;
        }
        for index in 0..count {
            let table = self.tables[notes[PART][index] as usize % (2 * MOST_PARTS)];
            let entry =
                table.byte(notes[ORDER_AND_BLANK][index] >> 5, notes[BIT][index] as usize / 8);
            prefetch(entry);
            children.entries[index] = entry;
        }
    }

    /// A move whose count falls leaves the partitions' lengths alone, and one whose count rises adds 2.
    #[inline(always)]
    fn read<V: Lanes>(&self, round: usize, children: &mut Children<'a, FIELDS>, first: usize) {
        let (one, part) = (V::splat(1), V::load(&children.notes[PART][first..]));
        let shift = V::load(&children.notes[BIT][first..]) & V::splat(7);
        let stored = V::load(&children.bytes[first..]).shr_each(shift).shl_each(part);
        let (low, high) =
            (children.load::<V>(LOW_BITS, first), children.load::<V>(HIGH_BITS, first));
        let bit = one.shl_each(part);
        let change = (stored ^ high) & bit;
        children.store(LOW_BITS, first, low ^ bit);
        children.store(HIGH_BITS, first, high ^ change);
        // Bit 1 changes when an odd count rises, or an even one falls.
        let rises = change.equal(low & bit);
        let moved = V::load(&children.steps[first..]).shr(SEAT);
        let risen = V::select(rises, by_seat(&self.rounds[round].partitions, moved), V::splat(0));
        for field in LENGTHS..FIELDS {
            let added = risen.shr((field - LENGTHS) as u32) & V::splat(EACH_BYTE);
            children.store(field, first, children.load::<V>(field, first) + added);
        }
    }

    /// Every length has the parity of the sums, so halving loses nothing.
    #[inline(always)]
    fn exceed<V: Lanes>(&self, children: &Children<'a, FIELDS>, first: usize, length: u32) -> u32 {
        let (room, mut over) =
            (V::splat(127u32.saturating_sub(length / 2) * EACH_BYTE), V::splat(0));
        for field in LENGTHS..FIELDS {
            over = over | (children.load::<V>(field, first) + room);
        }
        !V::bits((over & V::splat(128 * EACH_BYTE)).equal(V::splat(0)))
    }
}
