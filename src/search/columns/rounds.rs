//! A vector kernel for any [`Lookups`]. A batch of parents becomes its children, and these go
//! through rounds. A round locates and prefetches one entry for each child, then reads them all and
//! packs the survivors together. Those that pass every round go on the stack.

use std::ops::Range;
use std::sync::Arc;

use super::{PATH, STATUS, Stack, VectorKernel, bits_at, depth, live, offer_deep};
use crate::heuristic::Inconsistent;
use crate::puzzle::{Board, MAX_CELLS, Metric, Move};
use crate::search::frontier::{Bounds, MAX_BATCH};
use crate::search::leads::Leads;
use crate::sys::{InstructionSet, Lanes, MAX_LANES, Vectorised};
use crate::table::automaton::{Automaton, REFUSED, letter};

/// The multi-tile moves of a 4x4 board.
const MOST_EXITS: usize = 6;
const MOST_CHILDREN: usize = MOST_EXITS * MAX_BATCH;
/// A whole vector can be read or written just past the last child.
const PLACES: usize = MOST_CHILDREN + MAX_LANES;
type Column = [u32; PLACES];
const STEP_LETTER_SHIFT: u32 = 28;

/// A lower bound for one goal, as vector code. Each method that takes `first` works on the vector
/// of children that begins there, whose last lanes may hold anything.
pub(crate) trait Lookups<'a, const FIELDS: usize>: Send + Sync {
    const METRIC: Metric;
    /// The fields that, with the blank's cell, tell a board from every other.
    const BOARD: Range<usize>;

    /// As [`VectorKernel::root`].
    fn root(&self, board: &Board) -> Result<([u32; FIELDS], u32), Inconsistent>;
    /// All that the other methods need to know of a move that takes the blank to `source`, in at
    /// most 28 bits.
    fn step(&self, blank: usize, slide: Move, source: usize) -> u32;
    /// Comes before the rounds.
    fn slide<V: Lanes>(&self, children: &mut Children<'a, FIELDS>, first: usize);
    fn rounds(&self) -> usize;
    /// Fills in and prefetches the entries of all the children.
    fn locate<V: Lanes>(&self, round: usize, children: &mut Children<'a, FIELDS>);
    /// Takes in the entries' bytes.
    fn read<V: Lanes>(&self, round: usize, children: &mut Children<'a, FIELDS>, first: usize);
    /// The lanes that, by the rounds so far, lie on no solution of at most `length` moves.
    fn exceed<V: Lanes>(&self, children: &Children<'a, FIELDS>, first: usize, length: u32) -> u32;
}

#[repr(C, align(64))]
pub(crate) struct Children<'a, const FIELDS: usize> {
    pub fields: [Column; FIELDS],
    /// See [`Lookups::step`]. The top four bits hold the move's letter, and must be kept.
    pub steps: Column,
    /// For use within one round.
    pub notes: [Column; 4],
    pub bytes: Column,
    pub entries: [&'a u8; PLACES],
    count: usize,
}

impl<const FIELDS: usize> Children<'_, FIELDS> {
    /// The count, in a form that tells the compiler its limit.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count.min(MOST_CHILDREN)
    }

    #[inline(always)]
    pub fn load<V: Lanes>(&self, field: usize, first: usize) -> V {
        V::load(&self.fields[field][first..])
    }

    #[inline(always)]
    pub fn store<V: Lanes>(&mut self, field: usize, first: usize, value: V) {
        value.store(&mut self.fields[field][first..]);
    }
}

/// A move from some cell.
#[derive(Clone, Copy, Default)]
struct Exit {
    letter: u8,
    source: u8,
    step: u32,
}

struct Rules<'a, L, const FIELDS: usize> {
    lookups: L,
    goal: [u32; FIELDS],
    automaton: Automaton<'a>,
    instruction_set: InstructionSet,
    /// For each cell of the blank. The automaton refuses the exits that are not legal.
    exits: [[Exit; MOST_EXITS]; MAX_CELLS],
}

/// Each parent's allowed moves, side by side: the nth of all parents form one column.
struct Offspring {
    statuses: [[u32; MAX_BATCH + MAX_LANES]; MOST_EXITS],
    steps: [[u32; MAX_BATCH + MAX_LANES]; MOST_EXITS],
    counts: [u32; MAX_BATCH + MAX_LANES],
}

pub(crate) struct Rounds<'a, L, const FIELDS: usize> {
    rules: Arc<Rules<'a, L, FIELDS>>,
    buffers: Box<(Offspring, Children<'a, FIELDS>)>,
}

impl<'a, L: Lookups<'a, FIELDS>, const FIELDS: usize> Rounds<'a, L, FIELDS> {
    const EXITS: usize = if matches!(L::METRIC, Metric::SingleTile) { 4 } else { MOST_EXITS };

    pub fn new(
        lookups: L,
        goal: &Board,
        automaton: Automaton<'a>,
        instruction_set: InstructionSet,
    ) -> Result<Self, Inconsistent> {
        let mut exits = [[Exit::default(); MOST_EXITS]; MAX_CELLS];
        for (blank, exits) in exits.iter_mut().enumerate().take(goal.size().cells()) {
            (0..).zip(exits.iter_mut()).for_each(|(letter, exit)| exit.letter = letter);
            for (place, (slide, source)) in L::METRIC.moves(goal.size(), blank).enumerate() {
                let letter = letter(slide);
                let step =
                    lookups.step(blank, slide, source) | (letter as u32) << STEP_LETTER_SHIFT;
                // Only single moves can be fewer than the exits, and each has a letter of its own.
                exits[if L::METRIC == Metric::SingleTile { letter } else { place }] =
                    Exit { letter: letter as u8, source: source as u8, step };
            }
        }
        let (mut node, _) = lookups.root(goal)?;
        node[STATUS] = goal.blank() as u32;
        Ok(Self::with(Arc::new(Rules { lookups, goal: node, automaton, instruction_set, exits })))
    }

    fn with(rules: Arc<Rules<'a, L, FIELDS>>) -> Self {
        let offspring = Offspring { statuses: [[0; _]; _], steps: [[0; _]; _], counts: [0; _] };
        let children = Children {
            fields: [[0; _]; _],
            steps: [0; _],
            notes: [[0; _]; _],
            bytes: [0; _],
            entries: [&0; _],
            count: 0,
        };
        Rounds { rules, buffers: Box::new((offspring, children)) }
    }

    #[inline(always)]
    fn make_children<V: Lanes>(
        &mut self,
        stack: &mut Stack<FIELDS>,
        parents: usize,
        leads: &mut Leads<[u32; FIELDS]>,
    ) {
        let ((offspring, children), parents) = (&mut *self.buffers, parents.min(MAX_BATCH));
        stack.height -= parents;
        let (columns, automaton) = (stack.above_top::<PLACES>(), self.rules.automaton);
        for (parent, &status) in columns[STATUS][..parents].iter().enumerate() {
            let (deeper, mut count) = ((status & 0xff00) + 0x100, 0);
            for exit in &self.rules.exits[status as usize % 256][..Self::EXITS] {
                let state = automaton.next((status >> 16) as u16, exit.letter.into());
                let state = state.unwrap_or(REFUSED);
                offspring.statuses[count][parent] =
                    u32::from(state) << 16 | deeper | u32::from(exit.source);
                offspring.steps[count][parent] = exit.step;
                count += usize::from(state != REFUSED);
            }
            offspring.counts[parent] = count as u32;
        }
        let mut filled = 0;
        for first in (0..parents).step_by(V::COUNT) {
            let (live, counts) = (live::<V>(first, parents), V::load(&offspring.counts[first..]));
            offer_deep::<V, _, _>(leads, &columns, first, live);
            for nth in 0..Self::EXITS {
                let allowed = live & V::bits(counts.greater(V::splat(nth as u32)));
                if allowed == 0 {
                    break;
                }
                let (to, packing) = (filled.min(MOST_CHILDREN), V::packing(allowed));
                V::load(&offspring.steps[nth][first..])
                    .store_packed(packing, &mut children.steps[to..]);
                V::load(&offspring.statuses[nth][first..])
                    .store_packed(packing, &mut children.fields[STATUS][to..]);
                for (column, field) in columns.iter().zip(&mut children.fields).skip(STATUS + 1) {
                    V::load(&column[first..]).store_packed(packing, &mut field[to..]);
                }
                filled += allowed.count_ones() as usize;
            }
        }
        children.count = filled;
    }

    /// Keeps the children that still fit `length`.
    #[inline(always)]
    fn run_round<V: Lanes>(&mut self, round: usize, length: u32) {
        let (lookups, children) = (&self.rules.lookups, &mut self.buffers.1);
        lookups.locate::<V>(round, children);
        let (count, mut kept) = (children.len(), 0);
        for (byte, &&entry) in children.bytes[..count].iter_mut().zip(&children.entries) {
            *byte = entry.into();
        }
        for first in (0..count).step_by(V::COUNT) {
            lookups.read::<V>(round, children, first);
            let fitting = live::<V>(first, count) & !lookups.exceed::<V>(children, first, length);
            let (to, packing) = (first.min(kept), V::packing(fitting));
            V::load(&children.steps[first..]).store_packed(packing, &mut children.steps[to..]);
            for column in &mut children.fields {
                V::load(&column[first..]).store_packed(packing, &mut column[to..]);
            }
            kept += fitting.count_ones() as usize;
        }
        children.count = kept;
    }

    /// Adds each child's move to its path, and stacks it. Returns a solved child if any.
    #[inline(always)]
    fn stack_survivors<V: Lanes>(
        &mut self,
        stack: &mut Stack<FIELDS>,
        bounds: Bounds,
    ) -> Option<[u32; FIELDS]> {
        let (rules, children) = (&*self.rules, &mut self.buffers.1);
        let (count, mut columns, mut stacked) = (children.len(), stack.above_top::<PLACES>(), 0);
        for first in (0..count).step_by(V::COUNT) {
            let depth = depth(children.load::<V>(STATUS, first));
            let letter = bits_at(V::load(&children.steps[first..]), STEP_LETTER_SHIFT, 4);
            let shift = (depth - V::splat(1)).shl(Self::LETTER_BITS.ilog2());
            for half in 0..2 {
                let added = letter.shl_each(shift - V::splat(32 * half as u32));
                children.store(PATH + half, first, children.load::<V>(PATH + half, first) | added);
            }
            let mut wanted = live::<V>(first, count);
            let last = wanted & V::bits(depth.equal(V::splat(bounds.length)));
            if last != 0 {
                if let Some(solved) = rules.solved_among(children, first, last) {
                    return Some(solved);
                }
                wanted ^= last;
            }
            if let Some(searched) = bounds.searched {
                wanted &= rules.lookups.exceed::<V>(children, first, searched);
            }
            let (top, packing) = (first.min(stacked), V::packing(wanted));
            for (column, field) in columns.iter_mut().zip(&children.fields) {
                V::load(&field[first..]).store_packed(packing, &mut column[top..]);
            }
            stacked += wanted.count_ones() as usize;
        }
        stack.height += stacked;
        None
    }
}

impl<'a, L: Lookups<'a, FIELDS>, const FIELDS: usize> Rules<'a, L, FIELDS> {
    #[cold]
    fn solved_among(
        &self,
        children: &Children<'a, FIELDS>,
        first: usize,
        lanes: u32,
    ) -> Option<[u32; FIELDS]> {
        let indexes = (0..MAX_LANES).filter(|lane| lanes >> lane & 1 == 1).map(|lane| first + lane);
        let mut nodes = indexes.map(|index| children.fields.each_ref().map(|field| field[index]));
        nodes.find(|node| {
            node[STATUS] % 256 == self.goal[STATUS] && node[L::BOARD] == self.goal[L::BOARD]
        })
    }
}

impl<'a, L: Lookups<'a, FIELDS>, const FIELDS: usize> VectorKernel<FIELDS>
    for Rounds<'a, L, FIELDS>
{
    const LETTER_BITS: u32 = if matches!(L::METRIC, Metric::SingleTile) { 2 } else { 4 };

    fn fork(&self) -> Self {
        Self::with(Arc::clone(&self.rules))
    }

    fn root(&self, board: &Board) -> Result<([u32; FIELDS], u32), Inconsistent> {
        self.rules.lookups.root(board)
    }

    fn expand(
        &mut self,
        stack: &mut Stack<FIELDS>,
        parents: usize,
        bounds: Bounds,
        leads: &mut Leads<[u32; FIELDS]>,
    ) -> (u64, Option<[u32; FIELDS]>) {
        let instruction_set = self.rules.instruction_set;
        instruction_set.run(Expansion { kernel: self, stack, parents, bounds, leads })
    }
}

struct Expansion<'k, 'a, L, const FIELDS: usize> {
    kernel: &'k mut Rounds<'a, L, FIELDS>,
    stack: &'k mut Stack<FIELDS>,
    parents: usize,
    bounds: Bounds,
    leads: &'k mut Leads<[u32; FIELDS]>,
}

impl<'a, L: Lookups<'a, FIELDS>, const FIELDS: usize> Vectorised for Expansion<'_, 'a, L, FIELDS> {
    type Output = (u64, Option<[u32; FIELDS]>);

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Expansion { kernel, stack, parents, bounds, leads } = self;
        kernel.make_children::<V>(stack, parents, leads);
        let generated = kernel.buffers.1.len();
        for first in (0..generated).step_by(V::COUNT) {
            kernel.rules.lookups.slide::<V>(&mut kernel.buffers.1, first);
        }
        for round in 0..kernel.rules.lookups.rounds() {
            kernel.run_round::<V>(round, bounds.length);
        }
        (generated as u64, kernel.stack_survivors::<V>(stack, bounds))
    }
}
