//! A path that is being rewritten, held open at one point like a text at its cursor.
//!
//! The pushes before that point have been made on the start, and those after it have been taken back
//! on the goal. So each cell holds a pair of tokens, and a push at the point is judged at once.

use super::costs::{Costs, HOLE, Token};
use super::habits::Habits;
use super::path::{Path, Push, is_jump, play, pushes, slides, way};
use super::settings::{JUMPING, Settings};
use crate::quick::score::{ByCell, Cell, Scorer};

pub(super) struct Draft<'a> {
    pub scorer: &'a Scorer<'a>,
    pub costs: Costs,
    pub habits: Habits,
    pub settings: Settings,
    /// For each side, the start's first: its board, and its pushes with the tokens that they lost.
    /// Each list begins with a push that stays on the blank's cell.
    pub boards: [ByCell<Token>; 2],
    made: [Vec<(Push, Token)>; 2],
}

impl<'a> Draft<'a> {
    pub fn new(scorer: &'a Scorer<'a>, costs: Costs) -> Draft<'a> {
        Draft {
            scorer,
            costs,
            habits: Habits::default(),
            settings: JUMPING.first,
            boards: Default::default(),
            made: Default::default(),
        }
    }

    /// Gives all the path's pushes to one side.
    pub fn open(&mut self, path: &[Cell], side: usize) {
        for (side, blank) in [path[0], path[path.len() - 1]].into_iter().enumerate() {
            let span = self.costs.span;
            self.boards[side].below(span).copy_from_slice(self.costs.ends[side].below(span));
            self.made[side] = vec![([blank; 2], HOLE)];
        }
        if self.has_habits() {
            self.habits.open(self.costs.span);
        }
        match side {
            0 => pushes(path).iter().for_each(|&push| self.push(0, push)),
            _ => pushes(path).iter().rev().for_each(|&push| self.push(1, forwards(1, push))),
        }
    }

    pub fn path(&self) -> Path {
        let [front, back] =
            self.made.each_ref().map(|made| made.iter().flat_map(|it| it.0).skip(1));
        let back: Vec<_> = back.collect();
        front.chain(back.into_iter().rev()).collect()
    }

    /// How many pushes the side has.
    #[inline(always)]
    pub fn count(&self, side: usize) -> usize {
        self.made[side].len() - 1
    }

    #[inline(always)]
    pub fn last(&self, side: usize) -> Push {
        self.made[side][self.count(side)].0
    }

    /// Where the side has left the blank.
    #[inline(always)]
    pub fn tip(&self, side: usize) -> Cell {
        self.last(side)[1]
    }

    /// Whether the blank jumps at the open point.
    pub fn is_broken(&self) -> bool {
        is_jump(self.tip(0), self.tip(1))
    }

    #[inline(always)]
    pub fn is_wrong(&self, cell: Cell) -> bool {
        self.costs.without_slopes(0, self.boards[0][cell], self.boards[1][cell]) > 0
    }

    pub fn push(&mut self, side: usize, [from, to]: Push) {
        let lost = play(&mut self.boards[side], [from, to], HOLE + to, self.scorer);
        self.made[side].push(([from, to], lost));
        self.count_habit(side, [from, to], 1);
    }

    pub fn pop(&mut self, side: usize) -> Push {
        let ([from, to], lost) = self.made[side].pop().expect("the side has a push");
        play(&mut self.boards[side], [to, from], lost, self.scorer);
        self.count_habit(side, [from, to], -1);
        [from, to]
    }

    /// A stage without them saves the time of counting.
    #[inline(always)]
    fn has_habits(&self) -> bool {
        self.settings.habit != 0
    }

    #[inline(always)]
    fn count_habit(&mut self, side: usize, push: Push, times: i16) {
        if self.has_habits() {
            let push = forwards(side, push);
            self.habits.count(push, way(push, self.scorer.stride), times);
        }
    }

    /// Takes back all but `count` of the side's pushes.
    pub fn truncate(&mut self, side: usize, count: usize) {
        (count..self.count(side)).for_each(|_| _ = self.pop(side));
    }

    /// What a push costs for beginning on this cell.
    #[inline(always)]
    pub fn beginning(&self, side: usize, from: Cell) -> i32 {
        let cost = |other| self.costs.of(side, self.boards[side][from], other);
        self.settings.jump * i32::from(is_jump(self.tip(side), from)) + cost(HOLE + from)
            - cost(self.boards[1 - side][from])
    }

    /// What it costs for each tile that it slides.
    #[inline(always)]
    pub fn sliding(&self, side: usize, from: Cell, to: Cell) -> i32 {
        let cost = |cell| self.costs.of(side, self.boards[side][from], self.boards[1 - side][cell]);
        self.settings.slide + cost(to) - cost(from)
    }

    /// What it costs for ending on this cell.
    #[inline(always)]
    pub fn ending(&self, side: usize, to: Cell) -> i32 {
        self.costs.of(side, HOLE + to, self.boards[1 - side][to])
    }

    /// What it costs that a push along this [`way`] is unusual.
    #[inline(always)]
    pub fn straying(&self, side: usize, push: Push, way: usize) -> i32 {
        if !self.has_habits() {
            return 0;
        }
        self.habits.cost(forwards(side, push), way ^ side, self.settings.habit)
    }

    /// What a push would add to the path's cost, but for a jump after it.
    pub fn cost(&self, side: usize, [from, to]: Push) -> i32 {
        let sliding =
            slides([from, to], self.scorer).map(|[from, to]| self.sliding(side, from, to));
        self.settings.push
            + self.beginning(side, from)
            + sliding.sum::<i32>()
            + self.ending(side, to)
            + self.straying(side, [from, to], way([from, to], self.scorer.stride))
    }
}

/// A side's push, as the path makes it.
#[inline(always)]
fn forwards(side: usize, [from, to]: Push) -> Push {
    if side == 0 { [from, to] } else { [to, from] }
}
