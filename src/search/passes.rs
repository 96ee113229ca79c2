//! Runs bounded depth-first passes over a kernel: leads first, then the whole tree, on more threads
//! once the pass proves long.

use std::thread;

use super::leads::Leads;
use super::mirror::Mirrors;
use super::pool::Pool;
use super::{Search, Stop, Watch};
use crate::heuristic::Inconsistent;
use crate::puzzle::{Board, Move};
use crate::sys::Core;

const NODES_BETWEEN_CHECKS: u64 = 8_000;

pub(super) const MAX_BATCH: usize = 128;

#[derive(Clone, Copy)]
struct Pace {
    /// Large batches overlap more cache misses, and small ones waste less once a solution is near.
    batch: usize,
    /// Nodes that one thread generates before others are worth starting.
    solo_nodes: u64,
}

impl Pace {
    const ENDGAME: Pace = Pace { batch: 24, solo_nodes: 12_000 };
    const SMALL: Pace = Pace { batch: 64, solo_nodes: 12_000 };
    const LARGE: Pace = Pace { batch: MAX_BATCH, solo_nodes: 1_000 };
}

/// A pass that follows one of this many nodes is expected to be large.
const LARGE_PASS_NODES: u64 = 5_000;

/// The leads may take this many times the nodes of the pass that found them.
const LEADS_BUDGET: u64 = 4;

/// What one pass looks for.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub length: u32,
    /// Children that also fit this bound are dropped, because they are leads themselves.
    pub searched: Option<u32>,
}

/// One thread's stack of nodes, and the means to expand them.
pub(super) trait Frontier: Sized + Send {
    type Node: Copy + Send;

    /// An empty stack for another thread.
    fn fork(&self) -> Self;
    /// The node that starts a search from `board`, and its estimate.
    fn root(&self, board: &Board) -> Result<(Self::Node, u32), Inconsistent>;
    fn height(&self) -> usize;
    fn clear(&mut self);
    fn push(&mut self, node: &Self::Node);
    /// Removes the oldest nodes, which have the largest subtrees.
    fn take_oldest(&mut self, count: usize) -> Vec<Self::Node>;
    /// Replaces the top `count` nodes by their children that fit the bounds, and offers the
    /// parents to `leads`. Returns how many children it generated, and a solved one if any.
    fn expand(
        &mut self,
        count: usize,
        bounds: Bounds,
        leads: &mut Leads<Self::Node>,
    ) -> (u64, Option<Self::Node>);
    /// The first moves on the way to a node. Nodes have room for only so many.
    fn opening(&self, node: &Self::Node) -> Vec<Move>;
}

/// A pass over the whole tree that found nothing.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub length: u32,
    pub nodes: u64,
}

pub(super) struct Passes<K: Frontier> {
    kernel: K,
    start: Board,
    root: K::Node,
    estimate: u32,
    mirrors: Mirrors,
    leads: Leads<K::Node>,
    pub last: Option<Pass>,
    /// The pass before the last, if the last followed it.
    pub before_last: Option<Pass>,
}

impl<K: Frontier> Passes<K> {
    /// The start must not be the goal.
    pub fn new(kernel: K, start: &Board, goal: &Board) -> Result<Passes<K>, Inconsistent> {
        let ((root, estimate), mirrors) = (kernel.root(start)?, Mirrors::of(start, goal));
        Ok(Passes {
            kernel,
            start: *start,
            root,
            estimate,
            mirrors,
            leads: Leads::none(),
            last: None,
            before_last: None,
        })
    }

    /// All the moves to a solved node: its opening, then a search from where that ends.
    pub fn moves_to(
        &mut self,
        solved: K::Node,
        length: u32,
        watch: &Watch,
    ) -> Result<Vec<Move>, Stop> {
        let mut moves = self.kernel.opening(&solved);
        while moves.len() < length as usize {
            let board = self.start.after_all(&moves).ok_or(Inconsistent)?;
            self.kernel.push(&self.kernel.root(&board)?.0);
            let bounds = Bounds { length: length - moves.len() as u32, searched: None };
            let run = Run { bounds, budget: u64::MAX, pace: Pace::ENDGAME, watch };
            let solved =
                run.to_the_end(&mut self.kernel, &mut Leads::none())?.ok_or(Inconsistent)?;
            moves.extend(self.kernel.opening(&solved));
        }
        Ok(moves)
    }

    pub fn try_leads(&mut self, length: u32, watch: &Watch) -> Outcome<K> {
        let Some(Pass { length: searched, nodes }) = self.last else { return Ok(None) };
        for lead in self.leads.in_order() {
            self.kernel.push(lead);
        }
        let bounds = Bounds { length, searched: Some(searched) };
        let run = Run { bounds, budget: nodes * LEADS_BUDGET, pace: Pace::ENDGAME, watch };
        run.to_the_end(&mut self.kernel, &mut Leads::none())
    }

    /// Gives up after `budget` nodes, and then leaves [`Passes::last`] empty.
    pub fn search_whole_tree(&mut self, length: u32, budget: u64, watch: &Watch) -> Outcome<K> {
        let last = self.last.take();
        self.leads = match last {
            Some(last) => self.leads.for_next_pass(last.nodes, length - last.length),
            None => Leads::for_first_pass(length),
        };
        let began = watch.nodes();
        let bounds = Bounds { length, searched: None };
        self.kernel.push(&self.root);
        if !self.mirrors.is_empty() && length > 1 {
            watch.add_nodes(self.kernel.expand(1, bounds, &mut self.leads).0);
            for child in self.kernel.take_oldest(self.kernel.height()) {
                if !self.mirrors.makes_redundant(self.kernel.opening(&child)[0]) {
                    self.kernel.push(&child);
                }
            }
        }
        let is_large = last.is_some_and(|last| last.nodes >= LARGE_PASS_NODES);
        self.before_last = last;
        let run =
            Run { bounds, budget, pace: if is_large { Pace::LARGE } else { Pace::SMALL }, watch };
        let solved = run.to_the_end(&mut self.kernel, &mut self.leads)?;
        let nodes = watch.nodes() - began;
        self.last = (nodes < budget).then_some(Pass { length, nodes });
        Ok(solved)
    }
}

impl<K: Frontier> Search for Passes<K> {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Option<Vec<Move>>, Stop> {
        let solved = match self.try_leads(length, watch)? {
            None => self.search_whole_tree(length, u64::MAX, watch)?,
            solved => solved,
        };
        solved.map(|node| self.moves_to(node, length, watch)).transpose()
    }
}

/// The search of what is on a kernel's stack, up to `budget` nodes.
struct Run<'a> {
    bounds: Bounds,
    budget: u64,
    pace: Pace,
    watch: &'a Watch<'a>,
}

pub(super) type Outcome<K> = Result<Option<<K as Frontier>::Node>, Stop>;

impl Run<'_> {
    /// Leaves the stack empty.
    fn to_the_end<K: Frontier>(&self, kernel: &mut K, leads: &mut Leads<K::Node>) -> Outcome<K> {
        let last_node = self.watch.nodes().saturating_add(self.budget);
        let mut outcome =
            Ok(self.stretch(kernel, leads, self.pace.solo_nodes.min(self.budget), None));
        if matches!(outcome, Ok(None)) && kernel.height() > 0 && self.watch.nodes() < last_node {
            outcome = self.together(kernel, leads, last_node);
        }
        kernel.clear();
        outcome
    }

    /// Expands until the stack is empty, a child is solved or `nodes` were generated.
    fn stretch<K: Frontier>(
        &self,
        kernel: &mut K,
        leads: &mut Leads<K::Node>,
        nodes: u64,
        pool: Option<&Pool<K::Node>>,
    ) -> Option<K::Node> {
        let (mut generated, mut solved) = (0, None);
        while solved.is_none() && kernel.height() > 0 && generated < nodes {
            if let Some(pool) =
                pool.filter(|pool| pool.is_wanted() && kernel.height() >= self.pace.batch)
            {
                pool.offer(kernel.take_oldest(kernel.height() / 4));
            }
            let children;
            (children, solved) =
                kernel.expand(kernel.height().min(self.pace.batch), self.bounds, leads);
            generated += children;
        }
        self.watch.add_nodes(generated);
        solved
    }

    fn together<K: Frontier>(
        &self,
        kernel: &mut K,
        leads: &mut Leads<K::Node>,
        last_node: u64,
    ) -> Outcome<K> {
        let (pool, threads, core) = (Pool::new(), self.watch.threads(), Core::current());
        let work = |kernel: &mut K, leads: &mut Leads<K::Node>| -> Outcome<K> {
            let _closer = pool.closer();
            while !pool.is_closed() && self.watch.nodes() < last_node {
                if kernel.height() == 0 {
                    let Some(share) = pool.take() else { break };
                    share.iter().for_each(|node| kernel.push(node));
                }
                self.watch.check()?;
                if let Some(solved) = self.stretch(kernel, leads, NODES_BETWEEN_CHECKS, Some(&pool))
                {
                    return Ok(Some(solved));
                }
            }
            Ok(None)
        };
        thread::scope(|scope| {
            let spawn = |_| {
                let (mut kernel, mut leads, pool) = (kernel.fork(), leads.share(threads), &pool);
                let helper = move || {
                    core.leave();
                    pool.join();
                    (work(&mut kernel, &mut leads), leads)
                };
                // If the system refuses a thread, the others do its share.
                thread::Builder::new().spawn_scoped(scope, helper).ok()
            };
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            if !helpers.is_empty() {
                core.make_way();
            }
            let mut outcome = work(kernel, leads);
            for helper in helpers {
                let (theirs, their_leads) =
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                leads.merge(their_leads);
                // A solution stands whatever else happened; "none" stands only if nobody was stopped.
                if matches!((&outcome, &theirs), (Ok(None), _) | (_, Ok(Some(_)))) {
                    outcome = theirs;
                }
            }
            outcome
        })
    }
}
