//! A 4x4 node as a few 32-bit fields, and many nodes as one column for each field.

use crate::sys::MAX_LANES;

pub(super) const MAX_VIEWS: usize = 6;

/// The board, four bits a cell: the upper two rows, then the lower two. The blank is 0.
pub(super) const UPPER: usize = 0;
pub(super) const LOWER: usize = 1;
/// From the low end: the blank's cell (4 bits), its cell before (4), the depth (8), the automaton's state (16).
pub(super) const STATUS: usize = 2;
/// The first 32 moves, two bits each.
pub(super) const PATH: usize = 3;
pub(super) const PATH_MOVES: u32 = 32;

/// The fields that come before the views'.
pub(super) const SHARED_FIELDS: usize = 5;

/// The big pattern's rank, and the small one's above [`SMALL_ORDER_SHIFT`].
pub(super) const fn orders(view: usize) -> usize {
    SHARED_FIELDS + 2 * view
}
pub(super) const SMALL_ORDER_SHIFT: u32 = 16;

/// From the low end: the big pattern's cells (16 bits), its count (8), the small one's count (8).
pub(super) const fn counts(view: usize) -> usize {
    orders(view) + 1
}

/// The fields in use with this many views.
pub(super) const fn fields(views: usize) -> usize {
    orders(views)
}

pub(super) const MAX_FIELDS: usize = fields(MAX_VIEWS);

pub(super) type Node = [u32; MAX_FIELDS];

pub(super) fn depth_of(node: &Node) -> u32 {
    node[STATUS] >> 8 & 255
}

/// A growing stack of nodes. A whole vector can be read or written just past its top.
pub(super) struct Stack {
    values: Vec<u32>,
    fields: usize,
    stride: usize,
    pub height: usize,
}

impl Stack {
    pub fn new(fields: usize) -> Stack {
        Stack { values: Vec::new(), fields, stride: 0, height: 0 }
    }

    #[inline]
    fn reserve(&mut self, nodes: usize) {
        if self.height + nodes + MAX_LANES > self.stride {
            self.grow(nodes);
        }
    }

    #[cold]
    fn grow(&mut self, nodes: usize) {
        // An odd number of cache lines keeps the columns out of each other's cache sets.
        let stride = (self.height + nodes).next_power_of_two().max(1024) + MAX_LANES;
        let mut values = vec![0; self.fields * stride];
        for (field, column) in values.chunks_mut(stride).enumerate() {
            column[..self.stride].copy_from_slice(&self.column(field, 0)[..self.stride]);
        }
        (self.values, self.stride) = (values, stride);
    }

    #[inline(always)]
    pub fn column(&self, field: usize, from: usize) -> &[u32] {
        &self.values[field * self.stride + from..]
    }

    /// The next `N` places of each column in use. Their fixed size spares loops the bounds checks.
    #[inline(always)]
    pub fn above_top<const N: usize>(&mut self) -> [Option<&mut [u32; N]>; MAX_FIELDS] {
        self.reserve(N);
        let mut places = [const { None }; MAX_FIELDS];
        let mut rest = &mut self.values[..];
        for place in &mut places[..self.fields] {
            let column;
            (column, rest) = rest.split_at_mut(self.stride);
            *place = column[self.height..].first_chunk_mut();
        }
        places
    }

    #[inline]
    pub fn node(&self, index: usize) -> Node {
        let mut node = [0; MAX_FIELDS];
        for (field, value) in node[..self.fields].iter_mut().enumerate() {
            *value = self.values[field * self.stride + index];
        }
        node
    }

    pub fn push(&mut self, node: &Node) {
        self.reserve(1);
        for (field, &value) in node[..self.fields].iter().enumerate() {
            self.values[field * self.stride + self.height] = value;
        }
        self.height += 1;
    }

    pub fn take_oldest(&mut self, count: usize) -> Vec<Node> {
        let oldest = (0..count).map(|index| self.node(index)).collect();
        for field in 0..self.fields {
            self.values[field * self.stride..].copy_within(count..self.height, 0);
        }
        self.height -= count;
        oldest
    }
}
