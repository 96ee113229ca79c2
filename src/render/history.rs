//! A value at each step of a solution, kept as its changes: most tiles rest at most steps.

/// Step `n` is the state after `n` moves.
pub(super) struct History<T> {
    /// Each value with the step at which it begins. The first begins at step 0.
    spans: Vec<(usize, T)>,
}

impl<T: PartialEq> History<T> {
    pub fn new(first: T) -> History<T> {
        History { spans: vec![(0, first)] }
    }

    /// Sets the value from `step` on. Steps must not fall.
    pub fn set(&mut self, step: usize, value: T) {
        self.spans.pop_if(|(latest, _)| *latest == step);
        if self.spans.last().is_none_or(|(_, latest)| *latest != value) {
            self.spans.push((step, value));
        }
    }

    pub fn map<U: PartialEq>(&self, convert: impl Fn(&T) -> U) -> History<U> {
        let mut mapped = History { spans: Vec::new() };
        self.spans.iter().for_each(|(step, value)| mapped.set(*step, convert(value)));
        mapped
    }

    pub fn first(&self) -> &T {
        &self.spans[0].1
    }

    pub fn last(&self) -> &T {
        &self.spans[self.spans.len() - 1].1
    }

    /// Each step at which the value changes, with the old value and the new.
    pub fn changes(&self) -> impl Iterator<Item = (usize, &T, &T)> {
        self.spans.windows(2).map(|pair| (pair[1].0, &pair[0].1, &pair[1].1))
    }

    /// Each value with the step at which it begins.
    pub fn spans(&self) -> &[(usize, T)] {
        &self.spans
    }
}
