//! What it costs that a path takes a tile to a wrong cell.
//!
//! Both the start and the goal name each tile by its cell there: its *token*. A path pairs each token
//! of the start with one of the goal. A pair costs the steps from the one's cell to the nearest cell
//! that suits the other, both ways round, so equal tiles need no fixed homes.

use std::collections::HashMap;

use crate::quick::layout::{ANY_LABEL, Layout};
use crate::quick::score::{ByCell, Cell, Scorer};

pub(super) type Token = u16;
pub(super) const WALL: Token = 0;
/// With a cell added: the blank, as a push has left it there.
pub(super) const HOLE: Token = 1 << 15;

/// So many repeated labels count as such, first those with a tile away from home. The tiles of others
/// keep to the homes that they were given.
const CLASSES: usize = 128;
/// What a token costs for each ten steps, and where its partner is the blank.
const TEN_STEPS: usize = 37;
const LOST: u8 = 15;
const USUAL_URGENCY: i32 = 1 << 12;
/// Each sweep, an urgency loses one part in so many.
const FORGETTING: u32 = 512;
/// The same for a slope, and the slope that costs 1 for each step.
const FLATTENING: i32 = 13;
const UNIT_SLOPE: i32 = 1 << 12;

#[derive(Default)]
pub(super) struct Costs {
    /// A token's place in the `table`. Its cost on a cell lies as far before that as the cell's number.
    places: [ByCell<u32>; 2],
    table: Vec<u8>,
    /// The places from here on are those of repeated labels.
    first_class: u32,
    /// What a token costs for being wrong at all.
    wrong: usize,
    /// How much more than usual each token counts.
    urgency: [ByCell<u32>; 2],
    /// What each token costs more for each row and column further on. It grows while the token stays wrong
    /// on one side of its home, and so asks for the push that is missing.
    slopes: [ByCell<[i32; 2]>; 2],
    has_slopes: bool,
    /// Each token's row and column.
    coordinates: ByCell<[i32; 2]>,
    pub cells: Vec<Cell>,
    /// Above every cell.
    pub span: Cell,
    /// The tokens of the start and of the goal.
    pub ends: [ByCell<Token>; 2],
}

impl Costs {
    pub fn new(layout: &Layout, scorer: &Scorer<'_>) -> Costs {
        let (region, span) = (layout.region, scorer.cell(layout.region.extent) + 1);
        let cell_of = |cell| scorer.cell_of(cell);
        let cells: Vec<_> = region.cells().map(cell_of).collect();
        // Among equal tiles fewer come out wrong, so each tells more.
        let wrong = if layout.has_equal_tiles { 10 } else { 7 };
        let cost = |steps: usize| (steps.min(1) * wrong + TEN_STEPS * steps / 10).min(100) as u8;
        let mut costs = Costs { wrong, cells: cells.clone(), span, ..Costs::default() };
        for (&cell, place) in cells.iter().zip(region.places()) {
            for token in [cell, HOLE + cell] {
                costs.coordinates[token] = place.map(|line| line as i32);
            }
        }
        // Ways are negative too, so the costs by way reach into a second run.
        let [anywhere, by_way, _] = [(); 3].map(|()| costs.add(|_| 0));
        for (way, [down, right]) in scorer.ways() {
            let at = by_way.wrapping_add_signed(way.cast_signed().into());
            costs.table[at as usize] = cost(down.unsigned_abs() + right.unsigned_abs());
        }
        let holes = [(); 2].map(|()| costs.add(|_| LOST));
        for cell in region.cells().filter(|&it| layout.is_blank_free && !layout.is_needed(it)) {
            costs.table[holes[0] as usize - usize::from(cell_of(cell))] = 0;
        }
        costs.first_class = costs.table.len() as u32;
        let classes = repeated_labels(layout);
        // For each cell of one end: its tile's label, and the cell where the other end has that tile.
        let start = |cell: usize| (layout.label_on(cell), cell_of(layout.tiles[cell].into()));
        let goal = |cell: usize| (layout.labels[cell], cell_of(layout.cells[cell].into()));
        let views: [Vec<_>; 2] =
            [region.cells().map(start).collect(), region.cells().map(goal).collect()];
        for (side, view) in views.iter().enumerate() {
            let mut by_label = HashMap::from([(0, anywhere), (ANY_LABEL, anywhere)]);
            for &label in &classes {
                let targets = view.iter().filter(|it| it.0 == label).map(|it| it.1);
                let steps = costs.steps_to(targets, scorer.stride);
                by_label.insert(label, costs.add(|cell| cost(steps[cell].into())));
            }
            for (&cell, &(label, other)) in cells.iter().zip(view) {
                let place = by_label.get(&label).copied().unwrap_or(by_way + u32::from(other));
                (costs.ends[side][cell], costs.places[side][cell]) = (cell, place);
                costs.places[side][HOLE + cell] = holes[side];
            }
        }
        costs.ends[0][cell_of(layout.blank())] += HOLE;
        scorer.blank_home.into_iter().for_each(|home| costs.ends[1][home] += HOLE);
        costs
    }

    /// Adds a cost for each cell to the table, and gives their place.
    fn add(&mut self, cost: impl Fn(usize) -> u8) -> u32 {
        self.table.extend((0..=usize::from(self.span)).rev().map(cost));
        self.table.len() as u32 - 1
    }

    /// Of a token from this side's end, and one from the other's.
    #[inline(always)]
    pub fn of(&self, side: usize, own: Token, other: Token) -> i32 {
        let slope = |axis: usize| {
            (self.slopes[side % 2][own][axis] - self.slopes[(side + 1) % 2][other][axis])
                * (self.coordinates[other][axis] - self.coordinates[own][axis])
        };
        let sloping = if self.has_slopes { (slope(0) + slope(1)) >> UNIT_SLOPE.ilog2() } else { 0 };
        self.without_slopes(side, own, other) + sloping
    }

    /// 0 for a pair that is right.
    #[inline(always)]
    pub fn without_slopes(&self, side: usize, own: Token, other: Token) -> i32 {
        let half = |side: usize, own: Token, other: Token| {
            let at = self.places[side % 2][own] - u32::from(other % HOLE);
            (i32::from(self.table[at as usize]), self.urgency[side % 2][own] as i32)
        };
        let (one, two) = (half(side, own, other), half(side + 1, other, own));
        let cost = (one.0 + two.0) * (2 * USUAL_URGENCY + one.1 + two.1);
        if own == other && own >= HOLE { 0 } else { cost >> (USUAL_URGENCY.ilog2() + 1) }
    }

    /// Makes these pairs count more, and all others a little less.
    pub fn urge(&mut self, pairs: &[[Token; 2]], rise: i32) {
        for (side, urgency) in self.urgency.iter_mut().enumerate() {
            urgency.below(self.span).iter_mut().for_each(|it| *it -= *it / FORGETTING);
            pairs.iter().for_each(|pair| urgency[pair[side] % HOLE] += rise as u32);
        }
    }

    /// Tilts the slopes of these pairs towards their homes, and flattens all others a little.
    pub fn tilt(&mut self, pairs: &[[Token; 2]], rise: i32, stride: Cell) {
        self.has_slopes = true;
        for (side, slopes) in self.slopes.iter_mut().enumerate() {
            slopes
                .below(self.span)
                .as_flattened_mut()
                .iter_mut()
                .for_each(|it| *it -= *it / FLATTENING);
            for (own, cell) in pairs.iter().map(|pair| (pair[side], pair[1 - side] % HOLE)) {
                let cost = |cell| self.table[(self.places[side][own] - u32::from(cell)) as usize];
                let is_better = |next| i32::from(own < HOLE && cost(next) < cost(cell));
                for (slope, step) in slopes[own].iter_mut().zip([stride, 1]) {
                    *slope += rise * (is_better(cell - step) - is_better(cell + step));
                }
            }
        }
    }

    pub fn calm(&mut self) {
        self.has_slopes = false;
        self.slopes.iter_mut().for_each(|slopes| slopes.below(self.span).fill([0; 2]));
        self.urgency.iter_mut().for_each(|urgency| urgency.below(self.span).fill(0));
    }

    /// Among a few colours some home is always near, but mostly taken. So this has the label of the
    /// pair's token on one side count its steps to the homes that the `wrong` pairs leave free.
    pub fn lead(&mut self, side: usize, pair: [Token; 2], wrong: &[[Token; 2]], stride: Cell) {
        let place = self.places[side][pair[side]];
        if place < self.first_class {
            return;
        }
        let at = |cell: Cell| (place - u32::from(cell)) as usize;
        let free = wrong.iter().map(|it| it[1 - side] % HOLE).filter(|&it| self.table[at(it)] == 0);
        let steps = self.steps_to(free, stride);
        for &cell in &self.cells {
            let cost = self.wrong as u8 + 3 + steps[usize::from(cell)].min(16) * 3 / 2;
            self.table[at(cell)] = cost * self.table[at(cell)].min(1);
        }
    }

    /// From each cell to the nearest target.
    fn steps_to(&self, targets: impl Iterator<Item = Cell>, stride: Cell) -> Vec<u8> {
        let mut steps = vec![u8::MAX; usize::from(self.span) + 1];
        targets.for_each(|cell| steps[usize::from(cell)] = 0);
        // A pass from each end spreads the distances everywhere.
        for &cell in self.cells.iter().chain(self.cells.iter().rev()) {
            let beside = [cell - 1, cell + 1, cell - stride, cell + stride];
            let least = beside.iter().fold(u8::MAX, |least, &it| least.min(steps[usize::from(it)]));
            steps[usize::from(cell)] = least.saturating_add(1).min(steps[usize::from(cell)]);
        }
        steps
    }
}

fn repeated_labels(layout: &Layout) -> Vec<u16> {
    let mut tiles: Vec<_> = layout.region.cells().filter(|&it| layout.is_needed(it)).collect();
    tiles.sort_by_key(|&tile| layout.labels[tile]);
    let classes = tiles.chunk_by(|&one, &next| layout.labels[one] == layout.labels[next]);
    let mut classes: Vec<_> = classes.filter(|tiles| tiles.len() > 1).collect();
    classes.sort_by_key(|tiles| tiles.iter().all(|&tile| usize::from(layout.cells[tile]) == tile));
    classes.iter().take(CLASSES).map(|tiles| layout.labels[tiles[0]]).collect()
}
