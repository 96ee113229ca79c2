//! Settling: brings every tile of a large board near its home, before any is finished.
//!
//! A narrow beam lowers the sum of the tiles' squared distances, so the farthest go first. With the
//! lanes of [`traffic`], nine slides in ten take a tile towards its home.

use super::effort::Pacer;
use super::layout::Layout;
use super::score::{ByCell, Cell, Grid, Scorer};
use super::traffic;
use crate::puzzle::Metric;
use crate::search::Stop;

/// About what one step of a tile at the mean distance is worth.
const STEP: f32 = 256.0;
/// The tolls are renewed near the blank after so many moves, and everywhere once a part of the tiles
/// has moved. Stale tolls hold the blank in places where it gains nothing.
const MOVES_A_RENEWAL: usize = 16;
const NEAR: usize = 4;

/// Lowers the Manhattan distance to `settled`. It stops early if the pacer is spent, or if it gains
/// nothing.
pub(super) fn settle(
    layout: &mut Layout,
    metric: Metric,
    settled: usize,
    pacer: &mut Pacer<'_>,
) -> Result<(), Stop> {
    let (mut scorer, area) = (Scorer::new(layout, None), layout.region.area());
    let between_renewals =
        MOVES_A_RENEWAL + area / if metric == Metric::MultiTile { 200 } else { 12 };
    let [rows, columns] = layout.region.extent;
    // Lanes repay long pushes. On a narrow board those outrun the tolls, and the blank only goes to and fro.
    scorer.longest_push = scorer.longest_push.max(3 * columns).min(metric.longest_move().into());
    let mut tolls = Tolls { slope: 0.8 / columns as f32 - 0.8 / rows as f32, ..Tolls::default() };
    let (mut distance, mut sweeps, mut failures) = (layout.distance(), 2 * columns, 0);
    while distance > settled && !pacer.is_spent() {
        // The costs are scaled anew each time that a tenth of the distance is gone.
        let (before, mean) = (distance, distance as f32 / area as f32);
        scale(&mut scorer, mean);
        let (mut beam, mut made) = (pacer.beam(layout, &scorer), 1);
        while distance > settled.max(before / 10 * 9)
            && made < before
            && beam.can_go_on()
            && !pacer.is_spent()
        {
            tolls.renew(
                &mut scorer,
                &beam.walkers[0].grid,
                area,
                std::mem::replace(&mut sweeps, 4),
            );
            for depth in 1..=between_renewals {
                if beam.can_go_on() {
                    pacer.step(&mut beam, &scorer)?;
                }
                if depth % MOVES_A_RENEWAL == 0 {
                    tolls.renew(&mut scorer, &beam.walkers[0].grid, NEAR, 2);
                }
            }
            scorer.follow(&beam.trunk[made..], layout);
            scorer.region.places().for_each(|place| tolls.visits[scorer.cell(place)] *= 0.97);
            beam.trunk[made..].iter().for_each(|&cell| tolls.visits[cell] += 1.0);
            (made, distance) = (beam.trunk.len(), layout.distance());
        }
        layout.match_equal_tiles();
        distance = layout.distance();
        // A narrow beam may die out before it gains anything, and the next still go on.
        failures = if distance < before { 0 } else { failures + 1 };
        if failures > if beam.can_go_on() { 0 } else { 16 } {
            break;
        }
    }
    Ok(())
}

/// Sets the costs and codes for a board whose mean tile is so many steps from its home.
pub(super) fn scale(scorer: &mut Scorer<'_>, mean: f32) {
    for (way, [down, right]) in scorer.ways() {
        scorer.costs[way] = (STEP * (down * down + right * right) as f32 / (2.0 * mean)) as i32;
        scorer.codes[way] = traffic::code([down, right], mean);
    }
}

/// Keeps the blank moving all over the board.
///
/// Tiles lean towards the centre, so the blank gains by going outwards, and a beam would never
/// leave a corner. That part of the gains depends only on the cell where the blank ends. It is
/// found by solving Poisson's equation, and charged as a toll. What remains is won in round trips.
#[derive(Default)]
struct Tolls {
    potential: ByCell<f32>,
    /// Recent ones count most. The blank shuns these cells, whose gains are used up.
    visits: ByCell<f32>,
    /// What each row adds. On a long board it drives the blank from end to end and back.
    slope: f32,
    /// Each cell, with what the blank gains by leaving it rather than entering, and an exit's share.
    leans: Vec<(Cell, f32, f32)>,
}

impl Tolls {
    /// Improves the last solution within `reach` of the blank, by successive over-relaxation.
    fn renew(&mut self, scorer: &mut Scorer<'_>, grid: &Grid, reach: usize, sweeps: usize) {
        let (stride, blank, extent) =
            (scorer.stride, scorer.place(grid.blank), scorer.region.extent);
        let [rows, columns] = [0, 1].map(|axis| {
            blank[axis].saturating_sub(reach)..extent[axis].min(blank[axis] + reach + 1)
        });
        let neighbours = |cell: Cell| [cell - 1, cell + 1, cell - stride, cell + stride];
        let gain = |from: Cell, to: Cell| {
            let cost = |cell: Cell| scorer.costs[grid.homes[from].wrapping_sub(cell)];
            (cost(from) - cost(to)) * i32::from(from != grid.blank)
        };
        let leans = &mut self.leans;
        leans.clear();
        for row in rows {
            for cell in scorer.cell([row, columns.start])..scorer.cell([row, columns.end]) {
                let (mut lean, mut exits) = (0, 0);
                for exit in neighbours(cell) {
                    if !grid.is_wall(exit) {
                        (lean, exits) = (lean + gain(exit, cell) - gain(cell, exit), exits + 1);
                    }
                }
                leans.push((cell, lean as f32 / 2.0, (exits as f32).recip()));
            }
        }
        if reach > NEAR {
            let rows_ahead = if self.slope > 0.0 { blank[0] } else { extent[0] - 1 - blank[0] };
            if rows_ahead <= extent[0] / 16 {
                self.slope = -self.slope;
            }
            // Relaxation is slow along a long board, but each row's mean follows from the rows above.
            let (mut lean_above, mut wanted) = (0.0, 0.0);
            for row in leans.chunks(extent[1]) {
                let sum: f32 = row.iter().map(|it| self.potential[it.0]).sum();
                row.iter().for_each(|it| self.potential[it.0] += (wanted - sum) / extent[1] as f32);
                lean_above += row.iter().map(|it| it.1).sum::<f32>();
                wanted -= lean_above;
            }
        }
        let overshoot = if reach > NEAR { 1.7 } else { 1.4 };
        // Every other cell in turn, so that none waits for the one before. Walls keep a potential of 0.
        for half in 0..2 * sweeps {
            for &(cell, lean, share) in leans[half % 2..].iter().step_by(2) {
                let [left, right, up, down] = neighbours(cell).map(|it| self.potential[it]);
                let wanted = ((left + right) + (up + down) + lean) * share;
                self.potential[cell] += overshoot * (wanted - self.potential[cell]);
            }
        }
        for &(cell, ..) in &*leans {
            let toll = (self.slope * STEP * f32::from(cell / stride) - self.potential[cell]) as i32;
            scorer.tolls[cell] = [toll + (0.012 * STEP * self.visits[cell]) as i32, toll];
        }
    }
}
