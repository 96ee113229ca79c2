//! The deepest nodes of a pass. The next pass tries them first.
//!
//! They are the nodes with the lowest estimates, whose subtrees are the smallest and the likeliest
//! to hold a solution. Trying them usually ends a hard board's last pass almost at once.

const FEWEST: u64 = 100;
/// Beyond this many, leads seldom help, and are worth their memory only in a very long search.
const PLENTY: u64 = 1000;
/// Bounds the memory that leads take, at a few megabytes.
const MOST: u64 = 20_000;

pub(crate) struct Leads<Node> {
    nodes: Vec<(u32, Node)>,
    capacity: usize,
    /// Shallower nodes are not worth offering.
    pub min_depth: u32,
}

impl<Node> Leads<Node> {
    fn new(capacity: usize, min_depth: u32) -> Leads<Node> {
        Leads { nodes: Vec::new(), capacity, min_depth }
    }

    pub fn none() -> Leads<Node> {
        Leads::new(0, u32::MAX)
    }

    pub fn for_first_pass(length: u32) -> Leads<Node> {
        Leads::new(2 * FEWEST as usize, length / 3)
    }

    /// An empty set for a pass `longer` than the one that filled this set in `nodes`.
    pub fn for_next_pass(&self, nodes: u64, longer: u32) -> Leads<Node> {
        let share = nodes * u64::from(longer).pow(2) / 12;
        let capacity = share.min(PLENTY + share / 500).clamp(FEWEST, MOST);
        // The depth starts a little low, because only overflowing corrects it.
        Leads::new(capacity as usize, (self.min_depth + longer).saturating_sub(2))
    }

    /// An empty set for one of `threads` threads.
    pub fn share(&self, threads: usize) -> Leads<Node> {
        Leads::new(self.capacity.div_ceil(threads), self.min_depth)
    }

    #[inline]
    pub fn offer(&mut self, depth: u32, node: Node) {
        self.nodes.push((depth, node));
        if self.nodes.len() > self.capacity {
            self.min_depth += 1;
            self.nodes.retain(|&(depth, _)| depth >= self.min_depth);
        }
    }

    pub fn merge(&mut self, other: Leads<Node>) {
        self.nodes.extend(other.nodes);
    }

    /// Shallowest first, the order in which to stack them.
    pub fn in_order(&self) -> impl Iterator<Item = &Node> {
        let mut order: Vec<(u32, u32)> =
            self.nodes.iter().map(|&(depth, _)| depth).zip(0..).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, index)| &self.nodes[index as usize].1)
    }
}
