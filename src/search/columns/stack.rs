//! A growing stack of nodes, stored as one column for each field.

use crate::sys::MAX_LANES;

#[derive(Default)]
pub(crate) struct Stack<const FIELDS: usize> {
    values: Vec<u32>,
    stride: usize,
    pub height: usize,
}

impl<const FIELDS: usize> Stack<FIELDS> {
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
        std::array::from_fn(
            #[inline(always)]
            |_| {
                let all = std::mem::take(&mut rest);
                let column;
                (column, rest) = all.split_at_mut(stride.min(all.len()));
                &mut column.as_chunks_mut().0[0]
            },
        )
    }

    pub fn push(&mut self, node: &[u32; FIELDS]) {
        self.reserve(1);
        for (field, &value) in node.iter().enumerate() {
            self.values[field * self.stride + self.height] = value;
        }
        self.height += 1;
    }

    pub fn take_oldest(&mut self, count: usize) -> Vec<[u32; FIELDS]> {
        let node = |index| std::array::from_fn(|field| self.values[field * self.stride + index]);
        let oldest = (0..count).map(node).collect();
        for field in 0..FIELDS {
            self.values[field * self.stride..].copy_within(count..self.height, 0);
        }
        self.height -= count;
        oldest
    }
}
