//! Builds tables and proves them. The result never depends on the number of threads.

mod automaton;
mod bitmaps;
pub(crate) mod census;
mod classes;
mod needs;
pub(crate) mod pattern;
mod walking;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::classes::lines::of_class_table as lines_of_class_table;
pub(crate) use self::needs::{Needs, build_effort, needs};

use self::classes::{lines, multi_tile};
use crate::puzzle::Metric;
use crate::table::TableId;
use crate::table::layout::Layout;

/// Hears how many units of work are done, out of how many, and can call the work off.
pub(crate) type Meter<'a> = &'a (dyn Fn(u64, u64) -> Result<(), Cancelled> + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cancelled;

pub(crate) fn build(id: TableId, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    match id {
        TableId::Pattern(pattern) => pattern::build(pattern, Layout::new, meter),
        TableId::Unbanded(pattern) => pattern::build(pattern, Layout::in_rows, meter),
        TableId::Automaton(size, metric) => Ok(automaton::build(size, metric)),
        TableId::LongAutomaton => Ok(automaton::build_long()),
        TableId::Walking(walking) => Ok(walking::build(walking)),
        TableId::Classes(layout) if layout.metric == Metric::MultiTile => {
            multi_tile::build(layout, meter)
        }
        TableId::Classes(layout) => classes::build(layout, meter),
        TableId::Lines(layout) => lines::build(layout, meter),
    }
}

/// Whether `payload` is exactly the table. Distances are checked against their neighbours; the
/// other tables are built again and compared.
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only files are proven"))]
pub(crate) fn prove(id: TableId, payload: &[u8], meter: Meter) -> Result<bool, Cancelled> {
    match id {
        TableId::Pattern(pattern) => pattern::prove(pattern, Layout::new, payload, meter),
        TableId::Unbanded(pattern) => pattern::prove(pattern, Layout::in_rows, payload, meter),
        TableId::Classes(layout) => classes::prove(layout, payload, meter),
        TableId::Lines(layout) => lines::prove(layout, payload, meter),
        TableId::Walking(walking) => Ok(walking::prove(walking, payload)),
        TableId::Automaton(..) | TableId::LongAutomaton => Ok(build(id, meter)? == payload),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::table::catalogue;
    use crate::table::classes::ClassLayout;
    use crate::table::costs::CostModel;
    use crate::table::pattern::Pattern;
    use crate::table::tariff::{Tariff, text_of};
    use crate::table::walking::Walking;

    fn small_tables() -> Vec<TableId> {
        let size = Size::new(3, 3).unwrap();
        let sequence = [1, 1, 2, 0, 2, 0, 0, 3].into_iter().collect();
        let pattern =
            |cost_model| TableId::Pattern(Pattern::new(size, 0b010_111_001, 8, cost_model));
        let tariff = CostModel::Tariff(Tariff::random(size, 0b000_011_111, 1));
        vec![
            pattern(CostModel::Plain),
            pattern(CostModel::Travel),
            TableId::Pattern(Pattern::new(size, 0b000_011_111, 8, tariff)),
            TableId::Pattern(Pattern::new(size, 0b110_100_000, 6, tariff)),
            // Regions this long make steps that two bits cannot hold.
            TableId::Pattern(Pattern::new(Size::FIFTEEN, 0x000f, 15, CostModel::Travel)),
            TableId::Walking(Walking { size, blank_row: 1 }),
            TableId::Classes(ClassLayout { size, metric: Metric::SingleTile, sequence, blank: 8 }),
            TableId::Classes(ClassLayout { size, metric: Metric::MultiTile, sequence, blank: 4 }),
            TableId::Automaton(Size::new(2, 2).unwrap(), Metric::SingleTile),
        ]
    }

    #[test]
    fn the_proof_passes_a_small_pattern_whatever_its_rebate() {
        let size = Size::new(3, 3).unwrap();
        for travel_cost in 1..16 {
            let tariff = Tariff::kept(size, 0b000_011_111, text_of(size, |_, _| travel_cost));
            let pattern = Pattern::new(size, 0b110_100_000, 6, CostModel::Tariff(tariff));
            assert_eq!(pattern.rebate(), 2 * u16::from(travel_cost));
            let (id, meter) = (TableId::Pattern(pattern), &|_, _| Ok(()));
            assert!(prove(id, &build(id, meter).unwrap(), meter).unwrap(), "{id}");
        }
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
    #[ignore = "long: make test-long"]
    fn the_proof_passes_a_table_of_every_catalogue() {
        for size in catalogue::sizes().filter(|size| size.rows() >= size.columns()) {
            if let Some(&id) = catalogue::tables(size, size.cells() - 1).first() {
                let meter = &|_, _| Ok(());
                assert!(prove(id, &build(id, meter).unwrap(), meter).unwrap(), "{id}");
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
