//! A 4x4 node as a few 32-bit fields, and many nodes as one column for each field.

use crate::sys::MAX_LANES;

/// The split by rows, and by columns.
pub(super) const VIEWS: usize = 2;

/// The board, four bits a cell: the upper two rows, then the lower two. The blank is 0.
pub(super) const UPPER: usize = 0;
pub(super) const LOWER: usize = 1;
/// From the low end: the blank's cell (4 bits), its cell before (4), the depth (8), the automaton's state (16).
pub(super) const STATUS: usize = 2;
/// The first 32 moves, two bits each.
pub(super) const PATH: usize = 3;
pub(super) const PATH_MOVES: u32 = 32;

/// The big pattern's rank, and the small one's above [`SMALL_ORDER_SHIFT`].
pub(super) const fn orders(view: usize) -> usize {
    5 + 2 * view
}
pub(super) const SMALL_ORDER_SHIFT: u32 = 16;

/// From the low end: the big pattern's cells (16 bits), its count (8), the small one's count (8).
pub(super) const fn counts(view: usize) -> usize {
    orders(view) + 1
}

pub(super) const FIELDS: usize = orders(VIEWS);

pub(super) type Node = [u32; FIELDS];

pub(super) fn depth_of(node: &Node) -> u32 {
    node[STATUS] >> 8 & 255
}

/// A growing stack of nodes.
#[derive(Default)]
pub(super) struct Stack {
    values: Vec<u32>,
    stride: usize,
    pub height: usize,
}

impl Stack {
    #[inline]
    fn reserve(&mut self, nodes: usize) {
        if self.height + nodes > self.stride {
            self.grow(nodes);
        }
    }

    #[cold]
    fn grow(&mut self, nodes: usize) {
        // An odd number of cache lines keeps the columns out of each other's cache sets.
        let stride = (self.height + nodes).next_power_of_two().max(1024) + MAX_LANES;
        let mut values = vec![0; FIELDS * stride];
        for (field, column) in values.chunks_mut(stride).enumerate() {
            column[..self.stride]
                .copy_from_slice(&self.values[field * self.stride..][..self.stride]);
        }
        (self.values, self.stride) = (values, stride);
    }

    /// The next `N` places of each column. Their fixed size spares loops the bounds checks.
    #[inline(always)]
    pub fn above_top<const N: usize>(&mut self) -> [&mut [u32; N]; FIELDS] {
        self.reserve(N);
        let (stride, mut rest) = (self.stride, &mut self.values[self.height..]);
        let mut next = || {
            let all = std::mem::take(&mut rest);
            let column;
            (column, rest) = all.split_at_mut(stride.min(all.len()));
            &mut column.as_chunks_mut().0[0]
        };
        // Spelled out, because the compiler does not inline `array::from_fn` here.
        [next(), next(), next(), next(), next(), next(), next(), next(), next()]
    }

    pub fn push(&mut self, node: &Node) {
        self.reserve(1);
        for (field, &value) in node.iter().enumerate() {
            self.values[field * self.stride + self.height] = value;
        }
        self.height += 1;
    }

    pub fn take_oldest(&mut self, count: usize) -> Vec<Node> {
        let node = |index| std::array::from_fn(|field| self.values[field * self.stride + index]);
        let oldest = (0..count).map(node).collect();
        for field in 0..FIELDS {
            self.values[field * self.stride..].copy_within(count..self.height, 0);
        }
        self.height -= count;
        oldest
    }
}
