//! The vector kernel for numbered 4x4 boards in single moves.

mod children;
mod cutoff;
mod expand;
mod fields;
mod lookup;
mod view;

use self::children::Children;
use self::expand::Expansion;
use self::fields::{FIELDS, LOWER, Node, UPPER, VIEWS, counts, orders};
use self::view::{View, tile_name};
use super::columns::{Columns, Stack, VectorKernel};
use super::frontier::{Bounds, Frontier};
use super::leads::Leads;
use crate::heuristic::{Inconsistent, OpenView, descend};
use crate::puzzle::PackedBoard;
use crate::sys::{InstructionSet, Lanes};
use crate::table::automaton::Automaton;

pub(crate) fn fifteen_frontier<'a>(
    goal: &PackedBoard,
    views: [OpenView<'a>; VIEWS],
    automaton: Automaton<'a>,
    instruction_set: InstructionSet,
) -> impl Frontier + use<'a> {
    let (views, children) = (views.map(|view| View::new(view, goal)), no_children());
    Columns::new(Fifteen { goal: *goal, views, automaton, instruction_set, children })
}

struct Fifteen<'a> {
    goal: PackedBoard,
    views: [View<'a>; VIEWS],
    automaton: Automaton<'a>,
    instruction_set: InstructionSet,
    children: [Box<Children<'a>>; 2],
}

fn no_children<'a>() -> [Box<Children<'a>>; 2] {
    [Box::new(Children::new()), Box::new(Children::new())]
}

impl VectorKernel<FIELDS> for Fifteen<'_> {
    const LETTER_BITS: u32 = 2;

    fn fork(&self) -> Self {
        Fifteen { children: no_children(), ..*self }
    }

    fn root(&self, board: &PackedBoard) -> Result<(Node, u32), Inconsistent> {
        let destinations = board.destinations(&self.goal);
        let (mut node, mut estimate) = ([0; FIELDS], 0);
        for (cell, &home) in destinations[..16].iter().enumerate() {
            node[if cell < 8 { UPPER } else { LOWER }] |=
                (tile_name(home.into(), &self.goal) as u32) << (cell % 8 * 4);
        }
        let descents = self.views.iter().flat_map(|view| view.descents(board, &destinations));
        let states = descend(descents.collect())?;
        for (index, (view, &both)) in self.views.iter().zip(states.as_chunks().0).enumerate() {
            [node[orders(index)], node[counts(index)]] = view.fields(both);
            estimate = estimate.max(view.estimate(both));
        }
        Ok((node, estimate))
    }

    fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    #[inline(always)]
    fn expand<V: Lanes>(
        &mut self,
        stack: &mut Stack<FIELDS>,
        parents: usize,
        bounds: Bounds,
        leads: &mut Leads<Node>,
    ) -> (u64, Option<Node>) {
        let Fifteen { ref views, automaton, ref mut children, .. } = *self;
        let [horizontal, vertical] = children;
        let children = [&mut **horizontal, &mut **vertical];
        Expansion { stack, children, views, automaton, leads, parents, bounds }.run::<V>()
    }
}
