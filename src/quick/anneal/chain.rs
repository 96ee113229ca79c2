//! One run of annealing: its sweeps, and the best paths that they pass.

use super::chance::Chance;
use super::costs::Costs;
use super::draft::Draft;
use super::path::{self, Path};
use super::regrow::regrow;
use super::reorder::Reorderer;
use super::settings::Settings;
use crate::puzzle::Metric;
use crate::quick::effort::Effort;
use crate::quick::layout::Layout;
use crate::quick::score::{Cell, Scorer};
use crate::search::Stop;

/// About the moves that it takes a beam to mend a wrong tile.
const MENDING: usize = 40;
/// About the moves that it takes annealing to mend a wrong tile, and a jump.
const REWRITING: [usize; 2] = [4, 6];
/// A jump gets so many tries at regrowing in each sweep, and counts as so many pushes for reordering.
const AT_A_JUMP: [usize; 2] = [9, 3];
/// Fewer wrong tiles than these are led towards each other.
const FEW: usize = 35;
/// Faults that take so few moves to rewrite leave no doubt that the scramble is found.
const FEW_FAULTS: usize = 40;

/// A path, after the moves that it would take with all its faults mended.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Found {
    moves: usize,
    pub is_solution: bool,
    /// How many of those moves are for its faults.
    faults: usize,
    pub path: Path,
}

pub(super) struct Chain<'a> {
    draft: Draft<'a>,
    reorderer: Reorderer,
    chance: Chance,
    metric: Metric,
    path: Path,
    /// After the last sweep: the cells that end wrong, and those where a push met a wrong tile.
    wrong: Vec<Cell>,
    suspects: Vec<Cell>,
    /// The best legal path, and the best of those that were free to jump.
    pub best: Found,
    pub nearest: Found,
    sweeps: usize,
    /// In this stage: the work so far, and the sweeps that ended on a solution since the last gain.
    work: u64,
    repeats: usize,
}

impl<'a> Chain<'a> {
    pub fn new(layout: &Layout, scorer: &'a Scorer<'a>, metric: Metric, seed: u64) -> Chain<'a> {
        let none = Found {
            moves: usize::MAX,
            is_solution: false,
            faults: usize::MAX,
            path: path::of(layout, &[], scorer),
        };
        Chain {
            draft: Draft::new(scorer, Costs::new(layout, scorer)),
            reorderer: Reorderer::default(),
            chance: Chance::new(seed),
            metric,
            path: Path::new(),
            wrong: Vec::new(),
            suspects: Vec::new(),
            best: none.clone(),
            nearest: none,
            sweeps: 0,
            work: 0,
            repeats: 0,
        }
    }

    /// Begins a stage.
    pub fn begin_on(&mut self, path: Path) {
        (self.path, self.work, self.repeats) = (path, 0, 0);
        self.draft.costs.calm();
        self.draft.habits.forget(self.draft.costs.span);
    }

    /// Whether it keeps finding solutions, and none shorter.
    pub fn is_stale(&self) -> bool {
        self.repeats > if self.draft.settings.is_legal { 2_000 } else { 40 }
    }

    /// Whether a later stage would hardly gain.
    pub fn is_finished(&self) -> bool {
        self.best.is_solution && self.best.moves <= self.nearest.moves
    }

    /// Those of the best path that was free to jump.
    pub fn pushes(&self) -> usize {
        path::pushes(&self.nearest.path).len()
    }

    /// Whether a path that was free to jump came close to a solution.
    pub fn has_few_faults(&self) -> bool {
        self.nearest.faults <= FEW_FAULTS
    }

    /// Sweeps until the stage has had so much work. A unit takes about ten nanoseconds.
    pub fn run(&mut self, settings: Settings, work: u64, effort: Effort<'_>) -> Result<(), Stop> {
        self.draft.settings = settings;
        self.draft.habits.form(&self.draft.costs.cells);
        while self.work < work && !effort.is_late() && !self.is_stale() {
            let slides = path::moves(&self.path, self.draft.scorer.stride, Metric::SingleTile);
            let more = (self.reorder(slides) + self.sweep(slides) + self.review()) as u64;
            (self.work, self.sweeps) = (self.work + more, self.sweeps + 1);
            effort.watch.add_nodes(more);
            effort.watch.check()?;
        }
        Ok(())
    }

    /// Gives the work that it took, as do the next two. The path has so many `slides` of single tiles.
    fn reorder(&mut self, slides: usize) -> usize {
        let Chain { draft, reorderer, chance, path, .. } = self;
        let pushes = path::pushes(path).len();
        let tries =
            (pushes.min(200) + AT_A_JUMP[1] * path::jumps(path)) * draft.settings.reorderings / 100;
        if tries == 0 {
            return 0;
        }
        let replays = reorderer.reorder(path, chance.among(&self.suspects), tries, draft, chance);
        *path = path::tidied(path, draft.scorer.stride);
        8 * tries + replays * (pushes / 2 + slides / 12 + draft.costs.cells.len() / 16)
    }

    /// Hands the pushes from one side to the other, and regrows on the way.
    fn sweep(&mut self, slides: usize) -> usize {
        let Chain { draft, chance, suspects, .. } = self;
        let (settings, side, taken, mut work) =
            (draft.settings, self.sweeps % 2, &mut Vec::new(), slides);
        draft.open(&self.path, side);
        // The fewer wrong tiles are left, the more tries each gets.
        let expected = suspects.len() + 8;
        let focused = settings.focused_regrowths * (draft.count(side) + 1) / expected;
        let each_try = 90 + 2 * slides / (draft.count(side) + 1);
        suspects.clear();
        let mut hundredths = 100;
        // Pushes may grow as fast as they are handed over.
        for _ in 0..3 * draft.count(side) + 20 {
            let tries = if draft.is_broken() {
                AT_A_JUMP[0]
            } else {
                (hundredths + chance.below(100)) / 100
            };
            for _ in 0..tries {
                let is_seeded = !settings.is_legal && chance.happens(6);
                regrow(draft, chance.among(&self.wrong).filter(|_| is_seeded), taken, chance);
            }
            work += 10 + each_try * tries;
            if draft.count(side) == 0 {
                break;
            }
            let ([from, to], known) = (draft.pop(side), suspects.len());
            let cells = path::slides([from, to], draft.scorer).map(|slide| slide[0]);
            suspects.extend(cells.filter(|&cell| draft.is_wrong(cell)));
            let middle = chance.among(&suspects[known..]);
            let middle = middle.filter(|&cell| cell != to && chance.happens(settings.splitting));
            middle.into_iter().for_each(|middle| draft.push(side, [from, middle]));
            draft.push(1 - side, [to, middle.unwrap_or(from)]);
            hundredths = settings.regrowths + focused * expected.min(suspects.len() - known);
        }
        self.path = path::tidied(&draft.path(), draft.scorer.stride);
        work
    }

    /// Makes the wrong tiles more urgent, and keeps the path if it is the best.
    fn review(&mut self) -> usize {
        let Chain { draft, wrong, path, .. } = self;
        wrong.clear();
        wrong.extend(draft.costs.cells.iter().filter(|&&cell| draft.is_wrong(cell)));
        let pairs: Vec<_> =
            wrong.iter().map(|&it| draft.boards.each_ref().map(|board| board[it])).collect();
        let (settings, stride) = (draft.settings, draft.scorer.stride);
        draft.costs.urge(&pairs, settings.rise);
        if !settings.is_legal {
            draft.costs.tilt(&pairs, settings.tilt, stride);
            draft.habits.note(path::pushes(path), stride);
        }
        if let Some(pair) =
            self.chance.among(&pairs).filter(|_| settings.is_legal && pairs.len() < FEW)
        {
            draft.costs.lead(self.sweeps % 2, pair, &pairs, stride);
        }
        let (moves, jumps) = (path::moves(path, stride, self.metric), path::jumps(path));
        let is_solution = wrong.is_empty() && jumps == 0;
        let found =
            |faults| Found { moves: moves + faults, is_solution, faults, path: path.clone() };
        let rewritten = REWRITING[0] * wrong.len() + REWRITING[1] * jumps;
        if !settings.is_legal && moves + rewritten <= self.nearest.moves {
            self.nearest = found(rewritten);
        }
        self.repeats += usize::from(is_solution);
        let mended = MENDING * (wrong.len() + usize::from(!is_solution));
        if jumps == 0 && moves + mended < self.best.moves {
            (self.best, self.repeats) = (found(mended), 0);
        }
        100 + draft.costs.cells.len() / 2
    }
}
