//! Learns from a small pass which views are worth their lookups on this board, and in what order.

use super::columns::{Node, counts, depth_of};
use super::view::View;
use crate::table::pricing::fewest_moves;

/// A view must cut one in so many of the children that reach it, or its lookups cost more than it saves.
const CUTS_ONE_IN: u64 = 15;

/// One shape and its mirror image always pay.
pub(super) const FEWEST_VIEWS: usize = 2;

/// What every view said of every child in a pass.
#[derive(Default)]
pub(super) struct Audit {
    /// For each child that was cut, the views that cut it, a bit each.
    cuts: Vec<u16>,
    survivors: usize,
}

impl Audit {
    /// Notes a child that all `views` have seen, and says whether it fits `length`.
    pub fn admits(&mut self, child: &Node, views: &[View], length: u32) -> bool {
        let cuts = |&view: &usize| {
            depth_of(child) + fewest_moves(views[view].counts(child[counts(view)])) > length
        };
        let cutters: u16 = (0..views.len()).filter(cuts).map(|view| 1 << view).sum();
        match cutters {
            0 => self.survivors += 1,
            cutters => self.cuts.push(cutters),
        }
        cutters == 0
    }

    fn children(&self) -> u64 {
        (self.survivors + self.cuts.len()) as u64
    }

    /// Greedily: next is the view that cuts most of what the chosen ones let through.
    pub fn best_views(mut self, views: usize) -> Vec<usize> {
        let mut chosen = Vec::new();
        loop {
            let cuts = |view: usize| {
                self.cuts.iter().filter(|&&cutters| cutters >> view & 1 == 1).count() as u64
            };
            let unchosen = (0..views).rev().filter(|view| !chosen.contains(view));
            let Some((cuts, view)) =
                unchosen.map(|view| (cuts(view), view)).max_by_key(|&(cuts, _)| cuts)
            else {
                return chosen;
            };
            if chosen.len() >= FEWEST_VIEWS && CUTS_ONE_IN * cuts <= self.children() {
                return chosen;
            }
            chosen.push(view);
            self.cuts.retain(|cutters| cutters >> view & 1 == 0);
        }
    }
}
