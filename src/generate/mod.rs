//! Builds tables and proves them. The result never depends on the number of threads.

mod automaton;
mod bitmaps;
pub(crate) mod census;
mod classes;
pub(crate) mod pattern;
mod walking;

use self::classes::multi_tile;
use self::pattern::marks::PLANES;
use self::pattern::shape_graph::stations_in;
use self::pattern::{proof, sweep, tariffed};
use crate::puzzle::Metric;
use crate::table::TableId;
use crate::table::pattern::Pattern;
use crate::table::pricing::Pricing;
use crate::table::shapes::{FifteenShapes, Shapes};

/// Hears how many units of work are done, out of how many, and can call the work off.
pub(crate) type Meter<'a> = &'a (dyn Fn(u64, u64) -> Result<(), Cancelled> + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cancelled;

pub(crate) fn build(id: TableId, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    match id {
        TableId::Pattern(pattern @ Pattern { pricing: Pricing::Shared(_), .. }) => {
            tariffed::build(pattern, meter)
        }
        TableId::Pattern(pattern) => pattern::build(pattern, meter),
        TableId::FifteenShapes => Ok(FifteenShapes::build()),
        TableId::Automaton(size, metric) => Ok(automaton::build(size, metric)),
        TableId::Walking(walking) => Ok(walking::build(walking)),
        TableId::Classes(layout) if layout.metric == Metric::MultiTile => {
            multi_tile::build(layout, meter)
        }
        TableId::Classes(layout) => classes::build(layout, meter),
    }
}

/// Whether `payload` is exactly the table. Distances are checked against their neighbours; the
/// other tables are built again and compared.
pub(crate) fn prove(id: TableId, payload: &[u8], meter: Meter) -> Result<bool, Cancelled> {
    match id {
        TableId::Pattern(pattern @ Pattern { pricing: Pricing::Shared(_), .. }) => {
            tariffed::prove(pattern, payload, meter)
        }
        TableId::Pattern(pattern) => proof::prove(pattern, payload, meter),
        TableId::Classes(layout) => classes::prove(layout, payload, meter),
        TableId::Walking(walking) => Ok(walking::prove(walking, payload)),
        TableId::FifteenShapes | TableId::Automaton(..) => Ok(build(id, meter)? == payload),
    }
}

/// What a table takes, known before it is built.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// Exact for the large kinds, and an upper estimate for the small ones.
    pub bytes: u64,
    pub build_memory: u64,
    pub proof_memory: u64,
    /// Roughly, on one slow core.
    pub core_seconds: u64,
}

const WORKSPACE: u64 = 80_000_000;

pub(crate) fn cost(id: TableId) -> Cost {
    let (bytes, [building, proving], bytes_a_second) = match id {
        TableId::Pattern(pattern) => return pattern_cost(pattern),
        TableId::Classes(layout) if layout.metric == Metric::MultiTile => {
            (layout.entries(), [1 + multi_tile::workspace(layout) / layout.entries(), 1], 4_000_000)
        }
        TableId::Classes(layout) => (layout.entries(), [1, 2], 1_000_000),
        TableId::FifteenShapes => (FifteenShapes::BYTES as u64, [1, 1], 10_000_000),
        TableId::Automaton(..) | TableId::Walking(_) => (1 << 19, [1, 1], 500_000),
    };
    Cost {
        bytes,
        build_memory: building * bytes + WORKSPACE,
        proof_memory: proving * bytes + WORKSPACE,
        core_seconds: bytes / bytes_a_second,
    }
}

fn pattern_cost(pattern: Pattern) -> Cost {
    // The prices of a station lie within 128 of each other.
    const PRICE_PLANES: u64 = 6;
    const BYTES_A_SHAPE: u64 = 480;
    let (shapes, orders) = (Shapes::new(pattern.size, pattern.tile_count()).list, pattern.orders());
    let stations: u64 = shapes.iter().map(|shape| stations_in(shape, pattern) as u64).sum();
    let (plane, entries) = (stations * orders as u64 / 8, shapes.len() as u64 * orders as u64);
    let (bytes, flood) =
        (pattern.row_bytes(shapes.len()) as u64 * orders as u64, PLANES as u64 * plane);
    if let Pricing::Shared(_) = pattern.pricing {
        let memory = stations * (orders * size_of::<sweep::Price>()) as u64 + bytes + WORKSPACE;
        return Cost {
            bytes,
            build_memory: memory,
            proof_memory: memory + bytes,
            core_seconds: memory / 150_000_000,
        };
    }
    // Short bitmaps spend more of their time on each station's overhead.
    let speed = match pattern.tile_count() {
        ..=6 => 2_500_000,
        7 => 8_000_000,
        _ => 12_000_000,
    };
    Cost {
        bytes,
        build_memory: flood + bytes + BYTES_A_SHAPE * shapes.len() as u64 + WORKSPACE / 2,
        proof_memory: PRICE_PLANES * plane + flood.max(entries) + bytes + 6 * WORKSPACE,
        core_seconds: plane / speed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::table::classes::ClassLayout;
    use crate::table::tariff::Tariff;
    use crate::table::walking::Walking;

    fn small_tables() -> Vec<TableId> {
        let size = Size::new(3, 3).unwrap();
        let sequence = [1, 1, 2, 0, 2, 0, 0, 3].into_iter().collect();
        let pattern = |pricing| TableId::Pattern(Pattern::new(size, 0b010_111_001, 8, pricing));
        let shared = Pricing::Shared(Tariff::random(size, 0b000_011_111, 1));
        vec![
            pattern(Pricing::Plain),
            pattern(Pricing::Travel),
            TableId::Pattern(Pattern::new(size, 0b000_011_111, 8, shared)),
            TableId::Pattern(Pattern::new(size, 0b110_100_000, 6, shared)),
            // Regions this long make steps that two bits cannot hold.
            TableId::Pattern(Pattern::new(Size::FIFTEEN, 0x000f, 15, Pricing::Travel)),
            TableId::Walking(Walking { size, blank_row: 1 }),
            TableId::Classes(ClassLayout { size, metric: Metric::SingleTile, sequence, blank: 8 }),
            TableId::Classes(ClassLayout { size, metric: Metric::MultiTile, sequence, blank: 4 }),
            TableId::Automaton(Size::new(2, 2).unwrap(), Metric::SingleTile),
        ]
    }

    #[test]
    fn the_proof_passes_a_table_and_fails_it_with_one_bit_flipped() {
        let mut random = oorandom::Rand32::new(3);
        for id in small_tables() {
            let mut payload = build(id, &|_, _| Ok(())).unwrap();
            assert!(prove(id, &payload, &|_, _| Ok(())).unwrap(), "{id}");
            for _ in 0..25 {
                let bit = random.rand_range(0..payload.len() as u32 * 8) as usize;
                payload[bit / 8] ^= 1 << (bit % 8);
                assert!(
                    !prove(id, &payload, &|_, _| Ok(())).unwrap(),
                    "{id} with bit {bit} flipped"
                );
                payload[bit / 8] ^= 1 << (bit % 8);
            }
        }
    }

    #[test]
    fn the_thread_count_changes_no_byte() {
        let with_threads = |threads, id| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| build(id, &|_, _| Ok(())).unwrap())
        };
        for id in small_tables() {
            assert!(with_threads(1, id) == with_threads(5, id), "{id}");
        }
    }
}
