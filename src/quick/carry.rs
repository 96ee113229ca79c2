//! The method that cannot fail: carries a line's tiles home one at a time, and the last two together.
//!
//! Each leg of a tile's way is a cheapest path through a small window, where only the blank and the
//! carried tiles count. Such a path always exists, since the window leaves the blank a way round
//! them. Among equally short paths it takes one that pushes the other tiles towards their homes.
//! A window has a bounded size, so the time grows as the number of moves does.

use super::layout::{Layout, Line};

/// Along the line, and away from it.
type Place = [usize; 2];

/// The most steps in a leg, along either axis.
const WALK_LEG: usize = 12;
const CARRY_LEG: usize = 6;
/// A move's cost. What it does to another tile adds at most one less, or takes that much off.
const MOVE_COST: usize = 7;

/// The cells that one leg may use.
#[derive(Clone, Copy)]
struct Window {
    first: Place,
    extent: Place,
}

impl Window {
    fn around(places: &[Place], margin: usize, line: Line) -> Window {
        let on = |axis: usize| places.iter().map(move |place| place[axis]);
        let first = [0, 1].map(|axis| on(axis).min().unwrap_or(0).saturating_sub(margin));
        let ends = [line.length, line.depth];
        let end = |axis: usize| (on(axis).max().unwrap_or(0) + margin + 1).min(ends[axis]);
        Window { first, extent: [0, 1].map(|axis| end(axis) - first[axis]) }
    }

    fn index(self, place: Place) -> usize {
        place[0] - self.first[0] + (place[1] - self.first[1]) * self.extent[0]
    }
}

/// One cell of a window.
#[derive(Clone, Copy)]
struct Spot {
    place: Place,
    /// The spots that the blank can go to from here, each with the cost, or 0 if there is none.
    exits: [(u8, u8); 4],
}

/// The carried tiles' spots and the blank's, a byte each.
type State = [u8; 3];

/// Keeps its buffers from leg to leg.
#[derive(Default)]
pub(super) struct Carrier {
    spots: Vec<Spot>,
    /// By state: the lowest cost so far, and the state before.
    reached: Vec<(u16, State)>,
    touched: Vec<usize>,
    /// The states to expand, by their cost modulo the number of queues.
    queues: [Vec<State>; 2 * MOVE_COST + 2],
}

/// The work on one line.
struct Job<'a> {
    carrier: &'a mut Carrier,
    layout: &'a mut Layout,
    line: Line,
    /// The cells at the start of the line that are finished, and one more that must not be touched.
    finished: usize,
    held: Option<Place>,
}

impl Carrier {
    /// Brings home every tile of the line.
    pub fn finish(&mut self, layout: &mut Layout, line: Line) {
        let mut job = Job { carrier: self, layout, line, finished: 0, held: None };
        for along in 0..line.length - 2 {
            job.carry(line.cell([along, 0]), [along, 0]);
            job.finished += 1;
        }
        job.finish_last_two();
    }
}

/// Turns the last 2x2 until it is solved, the shorter way round.
pub(super) fn finish_square(layout: &mut Layout) {
    let (last, columns) = (layout.tiles.len() - 1, layout.size.columns());
    let mut ring = [last, last - 1, last - 1 - columns, last - columns];
    let mut turn = |ring: [usize; 4]| {
        let mut turned = layout.tiles.clone();
        let blank = ring.iter().position(|&cell| cell == layout.blank()).unwrap_or(0);
        let is_solved = |tiles: &[u16]| ring.iter().all(|&cell| usize::from(tiles[cell]) == cell);
        // Each way passes through all twelve arrangements, so one takes six moves at most.
        let steps = (blank..=blank + 6).position(|at| {
            let was_solved = is_solved(&turned);
            turned.swap(ring[at % 4], ring[(at + 1) % 4]);
            was_solved
        });
        steps.map(|steps| (1..=steps).for_each(|step| layout.slide(ring[(blank + step) % 4])))
    };
    if turn(ring).is_none() {
        ring.reverse();
        turn(ring);
    }
}

fn is_beside(one: Place, other: Place) -> bool {
    one[0].abs_diff(other[0]) <= 1 && one[1].abs_diff(other[1]) <= 1
}

/// At most `leg` steps on each axis, in the direction of `to`.
fn waypoint(from: Place, to: Place, leg: usize) -> Place {
    let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    if steps <= leg {
        return to;
    }
    let [along, away] =
        [0, 1].map(|axis| (from[axis] * (steps - leg) + to[axis] * leg + steps / 2) / steps);
    // The line itself may be finished here.
    [along, away.max(1)]
}

impl Job<'_> {
    fn place_of(&self, tile: usize) -> Place {
        self.line.place(self.layout.cells[tile].into())
    }

    fn blank(&self) -> Place {
        self.line.place(self.layout.blank())
    }

    fn walk_beside(&mut self, target: Place) {
        while !is_beside(self.blank(), target) {
            let next = waypoint(self.blank(), target, WALK_LEG);
            let window = Window::around(&[self.blank(), next], 1, self.line);
            self.travel(window, [], |[], blank| blank == next || is_beside(blank, target));
        }
    }

    fn carry(&mut self, tile: usize, target: Place) {
        while self.place_of(tile) != target {
            let place = self.place_of(tile);
            self.walk_beside(place);
            let next = waypoint(place, target, CARRY_LEG);
            self.travel(Window::around(&[place, next], 1, self.line), [place], |[at], _| {
                at == next
            });
        }
    }

    /// The last tile cannot enter a corner alone. Both come to the three cells below their homes,
    /// where the other tiles leave room to put them in any order.
    fn finish_last_two(&mut self) {
        let homes = [[self.line.length - 2, 0], [self.line.length - 1, 0]];
        let tiles = homes.map(|home| self.line.cell(home));
        let is_near =
            |job: &Self, tile| matches!(job.place_of(tile), [along, ..=2] if along >= homes[0][0]);
        if tiles.map(|tile| self.place_of(tile)) == homes {
            return;
        }
        if !tiles.iter().all(|&tile| is_near(self, tile)) {
            self.carry(tiles[0], homes[1]);
        }
        if !is_near(self, tiles[1]) {
            self.held = Some(homes[1]);
            self.carry(tiles[1], [homes[0][0], 2]);
            self.held = None;
        }
        // This walk ends before it meets either tile.
        let (near, far) = ([homes[0][0], 2], self.blank());
        if far[0] + 1 < near[0] || far[1] > near[1] + 1 {
            self.walk_beside([near[0], far[1].clamp(1, near[1])]);
        }
        let window = Window::around(&[homes[1], near], 1, self.line);
        self.travel(window, tiles.map(|tile| self.place_of(tile)), |places, _| places == homes);
    }

    /// Six for each step of a tile's longer way and two for the shorter: about what it takes to
    /// fetch it and carry it home.
    fn remoteness(place: Place, home: Place) -> usize {
        let [along, away] = [0, 1].map(|axis| place[axis].abs_diff(home[axis]));
        6 * along.max(away) + 2 * along.min(away)
    }

    /// The costs take each cell's tile to be the one that is there before the leg.
    fn survey(&mut self, window: Window) {
        let Window { first, extent } = window;
        let spots = &mut self.carrier.spots;
        spots.clear();
        for away in first[1]..first[1] + extent[1] {
            let spot = |along| Spot { place: [along, away], exits: [(0, 0); 4] };
            spots.extend((first[0]..first[0] + extent[0]).map(spot));
        }
        for index in 0..spots.len() {
            let place @ [along, away] = spots[index].place;
            if away == 0 && along < self.finished || Some(place) == self.held {
                continue;
            }
            let tile = usize::from(self.layout.tiles[self.line.cell(place)]);
            let home = self.layout.is_needed(tile).then(|| self.line.place(tile));
            let beside = [
                (along > first[0]).then(|| index - 1),
                (along + 1 < first[0] + extent[0]).then(|| index + 1),
                (away > first[1]).then(|| index - extent[0]),
                (away + 1 < first[1] + extent[1]).then(|| index + extent[0]),
            ];
            for (side, blank) in beside.into_iter().enumerate() {
                let Some(blank) = blank else { continue };
                let cost = home.map_or(MOVE_COST, |home| {
                    MOVE_COST + Job::remoteness(spots[blank].place, home)
                        - Job::remoteness(place, home)
                });
                spots[blank].exits[side] = (index as u8, cost as u8);
            }
        }
    }

    /// Makes the cheapest moves that lead to the goal, by Dijkstra's algorithm.
    fn travel<const TILES: usize>(
        &mut self,
        window: Window,
        carried: [Place; TILES],
        is_goal: impl Fn([Place; TILES], Place) -> bool,
    ) {
        self.survey(window);
        let mut start = [window.index(self.blank()) as u8, 0, 0];
        (0..TILES).for_each(|tile| start[1 + tile] = window.index(carried[tile]) as u8);
        let Carrier { spots, reached, touched, queues } = &mut *self.carrier;
        let index = |state: State| {
            state[..=TILES]
                .iter()
                .rev()
                .fold(0, |index, &spot| index * spots.len() + usize::from(spot))
        };
        let place = |spot: u8| spots[usize::from(spot)].place;
        reached.resize(reached.len().max(spots.len().pow(TILES as u32 + 1)), (u16::MAX, start));
        touched.drain(..).for_each(|index| reached[index].0 = u16::MAX);
        queues.iter_mut().for_each(Vec::clear);
        reached[index(start)].0 = 0;
        touched.push(index(start));
        queues[0].push(start);
        let mut cost = 0;
        let mut state = loop {
            let Some(state) = queues[usize::from(cost) % queues.len()].pop() else {
                cost = u16::checked_add(cost, 1).expect("a window leaves a way round its tiles");
                continue;
            };
            if reached[index(state)].0 < cost {
                continue;
            } else if is_goal(std::array::from_fn(|tile| place(state[1 + tile])), place(state[0])) {
                break state;
            }
            for (to, mut step) in spots[usize::from(state[0])].exits {
                let mut next = [to, state[1], state[2]];
                // A lone tile needs the blank no farther off than this.
                if step == 0 || TILES == 1 && !is_beside(place(to), place(state[1])) {
                    continue;
                } else if let Some(spot) = next[1..=TILES].iter_mut().find(|spot| **spot == to) {
                    (*spot, step) = (state[0], MOVE_COST as u8);
                }
                let cost = cost + u16::from(step);
                if cost < reached[index(next)].0 {
                    reached[index(next)] = (cost, state);
                    touched.push(index(next));
                    queues[usize::from(cost) % queues.len()].push(next);
                }
            }
        };
        let way = &mut queues[0];
        way.clear();
        while state != start {
            way.push(state);
            state = reached[index(state)].1;
        }
        way.iter().rev().for_each(|state| self.layout.slide(self.line.cell(place(state[0]))));
    }
}
