//! Gets a plan's tables, building them if need be, and makes its search.

#[cfg(test)]
mod tests;

use super::call::Call;
use super::goals;
use super::plan::{EstimatorKind, Method, Plan, Stored};
use crate::heuristic::{
    ClassTable, Estimator, LabelGroups, LineTables, LinearConflict, Manhattan, Misplaced,
    MultiTileClasses, MultiTileManhattan, Part, Patterns, WalkingDistance, open_views,
};
use crate::puzzle::{Metric, Move, PackedBoard};
use crate::search::{
    AnyOf, ByLength, EitherEnd, Frontier, InPlaceSearch, LONGEST_CATALOGUE_PASS, Parts, Search,
    Stop, TextbookSearch, Watch, a_star, best_partitions, catalogue_frontier, fifteen_frontier,
    general_frontier, multi_tile_frontier,
};
use crate::store::{Source, StoreError, Table, TableStore};
use crate::table::automaton::Automaton;
use crate::table::class_views::{ClassView, label_groups, line_views};
use crate::table::pattern::Placement;
use crate::table::{TableId, walking};

type Opened<'c> = Result<Box<dyn Search + 'c>, Stop>;

impl Call<'_> {
    /// Runs `work` on the plan's search. Where that has tables to build, a stand-in tries first.
    pub fn with_search<T>(
        &self,
        plan: &Plan,
        work: &mut dyn FnMut(&mut dyn Search) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (budgets, may_write) =
            (&self.solver.stand_in_budgets, self.solver.config.store.may_write);
        let missing = plan.missing();
        if let Some(stand_in) = plan.stand_in(&missing)
            && let Some(budget) =
                budgets.left(&missing, self.control.time_limit.filter(|_| may_write))
        {
            let began = self.watch.nodes();
            let outcome = self.watch.within(budget, || self.with_search(&stand_in, work));
            if may_write {
                budgets.spend(&missing, self.watch.nodes() - began);
            }
            if !matches!(outcome, Err(Stop::Budget)) {
                return outcome;
            }
        }
        // The stand-in or another thread may have built some, so `open` asks again.
        let mut search = if missing.is_empty() { self.open_stored(plan) } else { self.open(plan) }?;
        work(&mut *search)
    }

    /// The search of a depth-first plan. The puzzle must not be solved.
    pub fn open<'c>(&'c self, plan: &'c Plan) -> Opened<'c> {
        self.build_missing(plan)?;
        self.open_stored(plan)
    }

    fn build_missing(&self, plan: &Plan) -> Result<(), Stop> {
        use EstimatorKind::*;
        let reason = match plan.method.estimator() {
            Some(Split(_) | SmallPartitions) => "this board needs the pattern databases",
            Some(LabelGroups | Lines | Classes) => "this kind of puzzle needs its own tables",
            _ => "this size needs its own tables",
        };
        self.method.set(plan.method);
        self.build(&plan.missing(), reason)
    }

    /// Says what the tables take, and builds them.
    pub fn build(&self, ids: &[TableId], reason: &str) -> Result<(), Stop> {
        self.watch
            .off_the_clock(|| self.solver.store.source.announce(ids, reason, self.control))?;
        ids.iter().try_for_each(|&id| self.table(id).map(drop))
    }

    fn open_stored<'c>(&'c self, plan: &'c Plan) -> Opened<'c> {
        self.method.set(plan.method);
        let Some(kind) = plan.method.estimator() else {
            return Ok(Box::new(InPlaceSearch::new(plan.puzzle, &self.solver.subgoals)));
        };
        let Some((start, goals)) = goals::alternatives(plan.puzzle) else {
            return self.between(plan, kind, goals::ends(plan.puzzle));
        };
        let open = move |goal: &PackedBoard| {
            self.between(plan, kind, goals::renumbered(goal.size(), [start.cells(), goal.cells()]))
        };
        Ok(Box::new(AnyOf::new(&start, goals, plan.puzzle.metric(), Box::new(open))))
    }

    /// The search from a start to one goal.
    fn between<'c>(
        &'c self,
        plan: &'c Plan,
        kind: EstimatorKind,
        ends: [PackedBoard; 2],
    ) -> Opened<'c> {
        let (metric, lanes) = (plan.puzzle.metric(), self.solver.instruction_set);
        let Method::Ida(_) = plan.method else {
            return self.with_estimator(plan, kind, &ends[1], DepthFirst(ends, metric, None));
        };
        let automaton = Automaton::new(ends[0].size(), metric, self.payload(plan.automaton())?);
        match kind {
            EstimatorKind::Split(split) => either_end(plan, ends, move |[_, goal]| {
                let views = open_views(split, goal, |id| self.payload(id))?;
                Ok(fifteen_frontier(goal, views, automaton, lanes))
            }),
            EstimatorKind::Catalogue => {
                let short = either_end(plan, ends, move |both| {
                    Ok(catalogue_frontier(self.parts(plan, both)?, automaton, lanes)?)
                })?;
                let long = move || self.between(plan, EstimatorKind::Partitions, ends);
                Ok(Box::new(ByLength::new(short, LONGEST_CATALOGUE_PASS, long)))
            }
            EstimatorKind::Lines => either_end(plan, ends, move |[_, goal]| {
                Ok(multi_tile_frontier(goal, self.lines(goal)?, automaton, lanes)?)
            }),
            EstimatorKind::Partitions | EstimatorKind::SmallPartitions => {
                either_end(plan, ends, move |[_, goal]| {
                    Ok(general_frontier(goal, metric, automaton, self.patterns(plan, goal)?))
                })
            }
            EstimatorKind::Classes => either_end(plan, ends, move |[_, goal]| {
                Ok(general_frontier(goal, metric, automaton, self.classes(goal)?))
            }),
            _ => {
                self.with_estimator(plan, kind, &ends[1], DepthFirst(ends, metric, Some(automaton)))
            }
        }
    }

    /// A* opens its tables and searches in one step, since it has no passes.
    pub fn a_star(&self, plan: &Plan, kind: EstimatorKind) -> Result<Vec<Move>, Stop> {
        self.build_missing(plan)?;
        let ends = goals::ends(plan.puzzle);
        self.with_estimator(
            plan,
            kind,
            &ends[1],
            BestFirst(ends, plan.puzzle.metric(), &self.watch),
        )
    }

    fn with_estimator<'c, T: WithEstimator<'c>>(
        &'c self,
        plan: &Plan,
        kind: EstimatorKind,
        goal: &PackedBoard,
        task: T,
    ) -> Result<T::Output, Stop> {
        match kind {
            EstimatorKind::Misplaced => task.run(Misplaced(*goal)),
            EstimatorKind::Manhattan => task.run(Manhattan::new(goal)),
            EstimatorKind::MultiTileManhattan => task.run(MultiTileManhattan::new(goal)),
            EstimatorKind::LinearConflict => task.run(LinearConflict::new(goal)),
            EstimatorKind::WalkingDistance => {
                let [rows, columns] =
                    walking::views(goal.size(), goal.blank()).map(|(table, symmetry)| {
                        Ok::<_, Stop>((table, symmetry, self.payload(TableId::Walking(table))?))
                    });
                task.run(WalkingDistance::new(goal, [rows?, columns?]))
            }
            EstimatorKind::Lines => task.run(self.lines(goal)?),
            EstimatorKind::Classes => task.run(self.classes(goal)?),
            EstimatorKind::LabelGroups => {
                task.run(LabelGroups::new(self.class_tables(&label_groups(goal))?))
            }
            _ => task.run(self.patterns(plan, goal)?),
        }
    }

    pub fn table(&self, id: TableId) -> Result<&Table, Stop> {
        let get = || self.solver.store.table(id, &self.pinned, self.control);
        Ok(if self.solver.store.is_open(id) { get() } else { self.watch.off_the_clock(get) }?)
    }

    fn payload(&self, id: TableId) -> Result<&[u8], Stop> {
        self.table(id).map(Table::payload)
    }

    fn class_tables(&self, views: &[ClassView]) -> Result<Vec<ClassTable<'_>>, Stop> {
        let open = |&view: &ClassView| {
            let ranking =
                self.watch.off_the_clock(|| self.solver.store.ranking(view.layout, &self.pinned));
            Ok(ClassTable::new(view, ranking, self.payload(TableId::Classes(view.layout))?))
        };
        views.iter().map(open).collect()
    }

    fn lines(&self, goal: &PackedBoard) -> Result<LineTables<'_>, Stop> {
        let (views, mut payloads) = (line_views(goal), [[&[][..]; _]; _]);
        for (payload, view) in payloads.as_flattened_mut().iter_mut().zip(views.as_flattened()) {
            *payload = self.payload(TableId::Lines(view.layout))?;
        }
        let ranking = self.watch.off_the_clock(|| self.solver.store.line_ranking());
        Ok(LineTables { ranking, views, payloads })
    }

    fn classes(&self, goal: &PackedBoard) -> Result<MultiTileClasses<'_>, Stop> {
        let [vertical, horizontal] = line_views(goal).map(|views| self.class_tables(&views));
        Ok(MultiTileClasses([vertical?, horizontal?]))
    }

    /// Those of the catalogue that suit this start best.
    fn parts(&self, plan: &Plan, [start, goal]: [&PackedBoard; 2]) -> Result<Parts<'_>, Stop> {
        let all = plan.catalogue(goal.blank());
        let shapes = self.watch.off_the_clock(|| self.solver.store.compact_shapes(&all));
        let table = |pattern| self.payload(TableId::Pattern(pattern));
        Parts::new(goal, &best_partitions([start, goal], all, shapes, table)?, shapes, table)
    }

    fn patterns(&self, plan: &Plan, goal: &PackedBoard) -> Result<Patterns<'_>, Stop> {
        let open = |&placement: &Placement| {
            let shapes = self.watch.off_the_clock(|| self.solver.store.shapes(placement.pattern));
            Ok(Part::new(
                goal,
                placement,
                shapes,
                self.payload(TableId::Pattern(placement.pattern))?,
            ))
        };
        let partitions = plan.partitions(goal.blank());
        let views: Result<_, Stop> =
            partitions.iter().map(|parts| parts.iter().map(open).collect()).collect();
        Ok(Patterns::new(goal, views?))
    }
}

/// `between` makes the frontier for a start and a goal. They may change places, if the tables for that
/// are stored.
fn either_end<'c, F: Frontier + 'c>(
    plan: &'c Plan,
    ends: [PackedBoard; 2],
    between: impl Fn([&PackedBoard; 2]) -> Result<F, Stop> + 'c,
) -> Opened<'c> {
    let forward = between(ends.each_ref())?;
    let backward = move || {
        plan.can_search_towards(&ends[0]).then(|| between([&ends[1], &ends[0]])).transpose()
    };
    Ok(Box::new(EitherEnd::new(ends, forward, Some(Box::new(backward)))?))
}

/// Something to do with an estimator of any kind. Each has a type of its own, for speed.
trait WithEstimator<'c> {
    type Output;
    fn run<E: Estimator + Send + 'c>(self, estimator: E) -> Result<Self::Output, Stop>;
}

/// Without an automaton, it is the textbook's IDA*.
struct DepthFirst<'c>([PackedBoard; 2], Metric, Option<Automaton<'c>>);

impl<'c> WithEstimator<'c> for DepthFirst<'c> {
    type Output = Box<dyn Search + 'c>;

    fn run<E: Estimator + Send + 'c>(self, estimator: E) -> Opened<'c> {
        let DepthFirst([start, goal], metric, automaton) = self;
        Ok(match automaton {
            Some(automaton) => {
                let frontier = general_frontier(&goal, metric, automaton, estimator);
                Box::new(EitherEnd::new([start, goal], frontier, None)?)
            }
            None => Box::new(TextbookSearch::new(&start, &goal, metric, estimator)?),
        })
    }
}

struct BestFirst<'c>([PackedBoard; 2], Metric, &'c Watch<'c>);

impl<'c> WithEstimator<'c> for BestFirst<'c> {
    type Output = Vec<Move>;

    fn run<E: Estimator + Send + 'c>(self, estimator: E) -> Result<Vec<Move>, Stop> {
        let BestFirst([start, goal], metric, watch) = self;
        a_star(&start, &goal, metric, &estimator, watch)
    }
}

impl Stored for TableStore {
    fn has(&self, id: TableId) -> bool {
        self.has(id)
    }

    fn can_build_basic_set(&self) -> bool {
        self.source.can_build_basic_set()
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Stop {
        match error {
            StoreError::Table(error) => Stop::Table(error),
            StoreError::Cancelled => Stop::Cancelled,
            #[cfg(target_family = "wasm")]
            StoreError::Discarded(_) => Stop::TablesChanged,
        }
    }
}
