//! What it costs that a path takes a tile to a wrong cell.
//!
//! Both the start and the goal name each tile by its cell there: its *token*. A path pairs each token
//! of the start with one of the goal. A pair costs the steps from the one's cell to the nearest cell
//! that suits the other, both ways round, so equal tiles need no fixed homes.

use std::collections::HashMap;

use bytemuck::Zeroable;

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
const FLATTENING: i16 = 18;
const UNIT_SLOPE: i32 = 1 << 8;

/// What the cost of one token depends on. It lies together, since it is read together.
#[derive(Clone, Copy, Zeroable)]
struct Charge {
    /// Its place in the table. Its cost on a cell lies as far before that as the cell's number.
    place: u32,
    /// How much more than usual it counts.
    urgency: u32,
    /// What it costs more for each row and column further on. This grows while the token stays wrong on
    /// one side of its home, and so asks for the push that is missing.
    slopes: [i16; 2],
    /// Its own row and column.
    coordinates: [i16; 2],
}

#[derive(Default)]
pub(super) struct Costs {
    /// By token and side.
    charges: ByCell<[Charge; 2]>,
    table: Vec<u8>,
    /// The places from here on are those of repeated labels.
    first_class: u32,
    /// What a token costs for being wrong at all.
    wrong: usize,
    has_slopes: bool,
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
                for charge in &mut costs.charges[token] {
                    charge.coordinates = place.map(|line| line as i16);
                }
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
                (costs.ends[side][cell], costs.charges[cell][side].place) = (cell, place);
                costs.charges[HOLE + cell][side].place = holes[side];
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
        let [one, two] = self.charges(side, own, other);
        let slope = |axis: usize| {
            (i32::from(one.slopes[axis]) - i32::from(two.slopes[axis]))
                * i32::from(two.coordinates[axis] - one.coordinates[axis])
        };
        let sloping = if self.has_slopes { (slope(0) + slope(1)) >> UNIT_SLOPE.ilog2() } else { 0 };
        self.without_slopes(side, own, other) + sloping
    }

    /// 0 for a pair that is right.
    #[inline(always)]
    pub fn without_slopes(&self, side: usize, own: Token, other: Token) -> i32 {
        let [one, two] = self.charges(side, own, other);
        let cost = (self.on(one, other % HOLE) + self.on(two, own % HOLE))
            * (2 * USUAL_URGENCY + one.urgency as i32 + two.urgency as i32);
        if own == other && own >= HOLE { 0 } else { cost >> (USUAL_URGENCY.ilog2() + 1) }
    }

    #[inline(always)]
    fn charges(&self, side: usize, own: Token, other: Token) -> [&Charge; 2] {
        [&self.charges[own][side % 2], &self.charges[other][(side + 1) % 2]]
    }

    #[inline(always)]
    fn on(&self, charge: &Charge, cell: Cell) -> i32 {
        self.table[(charge.place - u32::from(cell)) as usize].into()
    }

    fn change_all(&mut self, mut change: impl FnMut(&mut Charge)) {
        self.cells.iter().for_each(|&cell| self.charges[cell].iter_mut().for_each(&mut change));
    }

    /// Makes these pairs count more, and all others a little less.
    pub fn urge(&mut self, pairs: &[[Token; 2]], rise: i32) {
        self.change_all(|it| it.urgency -= it.urgency / FORGETTING);
        for (side, &token) in pairs.iter().flat_map(|pair| pair.iter().enumerate()) {
            self.charges[token % HOLE][side].urgency += rise as u32;
        }
    }

    /// Tilts the slopes of these pairs towards their homes, and flattens all others a little.
    pub fn tilt(&mut self, pairs: &[[Token; 2]], rise: i16, stride: Cell) {
        self.has_slopes = true;
        self.change_all(|it| it.slopes = it.slopes.map(|slope| slope - slope / FLATTENING));
        for (side, pair) in pairs.iter().flat_map(|pair| [(0, pair), (1, pair)]) {
            let (own, cell) = (pair[side], pair[1 - side] % HOLE);
            let mut charge = self.charges[own][side];
            let is_better =
                |next| i16::from(own < HOLE && self.on(&charge, next) < self.on(&charge, cell));
            let ways = [stride, 1].map(|step| is_better(cell - step) - is_better(cell + step));
            charge.slopes = [0, 1].map(|axis| charge.slopes[axis] + rise * ways[axis]);
            self.charges[own][side] = charge;
        }
    }

    pub fn calm(&mut self) {
        self.has_slopes = false;
        self.change_all(|it| (it.urgency, it.slopes) = (0, [0; 2]));
    }

    /// Among a few colours some home is always near, but mostly taken. So this has the label of the
    /// pair's token on one side count its steps to the homes that the `wrong` pairs leave free.
    pub fn lead(&mut self, side: usize, pair: [Token; 2], wrong: &[[Token; 2]], stride: Cell) {
        let place = self.charges[pair[side]][side].place;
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
    let mut tiles: Vec<_> = layout.needed().collect();
    tiles.sort_by_key(|&tile| layout.labels[tile]);
    let classes = tiles.chunk_by(|&one, &next| layout.labels[one] == layout.labels[next]);
    let mut classes: Vec<_> = classes.filter(|tiles| tiles.len() > 1).collect();
    classes.sort_by_key(|tiles| tiles.iter().all(|&tile| usize::from(layout.cells[tile]) == tile));
    classes.iter().take(CLASSES).map(|tiles| layout.labels[tiles[0]]).collect()
}
