//! The kernel for numbered 4x4 boards: one thread's stack and the views that it looks up.

use super::children::Children;
use super::columns::{
    FIELDS, LOWER, Node, PATH, PATH_MOVES, STATUS, Stack, UPPER, VIEWS, counts, depth_of, orders,
};
use super::expand::Expansion;
use super::view::{View, tile_name, view_fields};
use crate::heuristic::{Inconsistent, descend};
use crate::puzzle::{Board, Direction, Move};
use crate::search::frontier::{Bounds, Frontier};
use crate::search::leads::Leads;
use crate::sys::InstructionSet;
use crate::table::automaton::Automaton;
use crate::table::fifteen_shapes::FifteenShapes;

/// What every view shares.
#[derive(Clone, Copy)]
pub(super) struct Common<'a> {
    pub instruction_set: InstructionSet,
    pub shapes: FifteenShapes<'a>,
    pub automaton: Automaton<'a>,
}

pub(super) struct FifteenFrontier<'a> {
    common: Common<'a>,
    goal: Board,
    views: [View<'a>; VIEWS],
    stack: Stack,
    children: Box<[Children<'a>; 2]>,
}

impl<'a> FifteenFrontier<'a> {
    pub fn new(common: Common<'a>, goal: &Board, views: [View<'a>; VIEWS]) -> FifteenFrontier<'a> {
        let children = Box::new([Children::new(), Children::new()]);
        FifteenFrontier { common, goal: *goal, views, stack: Stack::default(), children }
    }
}

impl Frontier for FifteenFrontier<'_> {
    type Node = Node;

    fn fork(&self) -> Self {
        FifteenFrontier::new(self.common, &self.goal, self.views)
    }

    fn root(&self, board: &Board) -> Result<(Node, u32), Inconsistent> {
        let destinations = board.destinations(&self.goal);
        let (mut node, mut estimate) = ([0; FIELDS], 0);
        for (cell, &home) in destinations[..16].iter().enumerate() {
            node[if cell < 8 { UPPER } else { LOWER }] |=
                (tile_name(home.into(), &self.goal) as u32) << (cell % 8 * 4);
        }
        node[STATUS] = board.blank() as u32 * (1 << 16 | 1);
        let descents = self
            .views
            .iter()
            .flat_map(|view| view.descents(board, &destinations, &self.common.shapes));
        let states = descend(descents.collect())?;
        for (index, (view, &both)) in self.views.iter().zip(states.as_chunks().0).enumerate() {
            [node[orders(index)], node[counts(index)]] = view_fields(both);
            estimate = estimate.max(view.estimate(both));
        }
        Ok((node, estimate))
    }

    fn height(&self) -> usize {
        self.stack.height
    }

    fn clear(&mut self) {
        self.stack.height = 0;
    }

    fn push(&mut self, node: &Node) {
        self.stack.push(node);
    }

    fn take_oldest(&mut self, count: usize) -> Vec<Node> {
        self.stack.take_oldest(count)
    }

    fn expand(
        &mut self,
        parents: usize,
        bounds: Bounds,
        leads: &mut Leads<Node>,
    ) -> (u64, Option<Node>) {
        let Common { instruction_set, shapes, automaton } = self.common;
        let FifteenFrontier { stack, children, views, .. } = self;
        instruction_set.run(Expansion {
            stack,
            children,
            views,
            shapes,
            automaton,
            leads,
            parents,
            bounds,
        })
    }

    fn opening(&self, node: &Node) -> Vec<Move> {
        let path = u64::from(node[PATH]) | u64::from(node[PATH + 1]) << 32;
        let moves = depth_of(node).min(PATH_MOVES);
        (0..moves).map(|at| Direction::ALL[(path >> (2 * at)) as usize % 4].into()).collect()
    }
}
