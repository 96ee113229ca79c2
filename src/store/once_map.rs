//! Values that are made once and then lent out for as long as their owner lives.

use std::convert::Infallible;
use std::sync::{Mutex, PoisonError};

pub(crate) struct Shelf<K, V> {
    items: boxcar::Vec<(K, V)>,
    making: Mutex<()>,
}

impl<K: PartialEq, V> Shelf<K, V> {
    pub fn new() -> Self {
        Shelf { items: boxcar::Vec::new(), making: Mutex::new(()) }
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.items.iter().find(|(_, item)| item.0 == *key).map(|(_, item)| &item.1)
    }

    pub fn get_or_try<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<&V, E> {
        if let Some(value) = self.get(&key) {
            return Ok(value);
        }
        let _alone = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        match self.get(&key) {
            Some(value) => Ok(value),
            None => Ok(&self.items[self.items.push((key, make()?))].1),
        }
    }

    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> &V {
        let Ok(value) = self.get_or_try(key, || Ok::<_, Infallible>(make()));
        value
    }
}
