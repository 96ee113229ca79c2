//! Builds and proves a walking-distance table.

use std::collections::HashSet;

use crate::table::walking::{DISTANCE_BITS, Walking, distance, probes};

pub(super) fn build(walking: Walking) -> Vec<u8> {
    let mut states = vec![(walking.goal_key(), 0)];
    let mut seen = HashSet::from([walking.goal_key()]);
    let mut expanded = 0;
    while let Some(&(key, depth)) = states.get(expanded) {
        let fresh = walking.neighbours(key).into_iter().filter(|&next| seen.insert(next));
        states.extend(fresh.map(|next| (next, depth + 1)));
        expanded += 1;
    }
    let mut slots = vec![0u64; (2 * states.len()).next_power_of_two()];
    for (key, depth) in states {
        if let Some(free) = probes(key, slots.len()).find(|&slot| slots[slot] == 0) {
            slots[free] = key << DISTANCE_BITS | depth;
        }
    }
    slots.into_iter().flat_map(u64::to_le_bytes).collect()
}

/// The goal has 0, and every other state is one above its lowest neighbour.
pub(super) fn prove(walking: Walking, payload: &[u8]) -> bool {
    let slots = payload.as_chunks().0.iter().map(|&slot| u64::from_le_bytes(slot));
    let is_right = |key: u64| {
        let neighbours = walking.neighbours(key).into_iter().map(|next| distance(payload, next));
        let expected = neighbours.min().flatten().map(|lowest| lowest + 1);
        distance(payload, key) == if key == walking.goal_key() { Some(0) } else { expected }
    };
    // Comparing with a fresh build also rules out stray keys and bits in empty slots.
    payload == build(walking)
        && slots.filter(|&slot| slot != 0).all(|slot| is_right(slot >> DISTANCE_BITS))
}
