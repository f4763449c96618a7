//! Cheap paths over terrain of unequal cost. A search over points on the portals picks the corridor, and the line
//! through that corridor is then made the cheapest possible.

mod steiner_points;
mod waves;

use super::astar::{Search, Visit};
use super::polyline::{Polyline, price};
use super::refraction::{Via, tighten};
use crate::mesh::Place;
use crate::search::{Route, WeightedMesh};
pub(crate) use waves::Wave;
use waves::{Entry, Spacing, Waves};

/// Enough to pick a corridor, as the line is refined afterwards.
const COARSE: Spacing = Spacing { border: 1.0 / 24.0, inner: 1.0 / 8.0, least_cost: 0.0 };
/// For costs that are used as the search finds them.
const FINE: Spacing = Spacing { border: 1.0 / 48.0, inner: 1.0 / 16.0, least_cost: 0.0 };

/// For up to this many targets, each way is refined as a path's is.
const MOST_REFINED: usize = 128;

/// A way close to the cheapest, to the cheapest of `goals`.
pub(crate) fn find(terrain: &WeightedMesh, from: Place, goals: &[Place]) -> Option<Route> {
    let (mut graph, mut search) = Waves::start(terrain, from, goals, goals, COARSE);
    if graph.goals.count() == 0 {
        return None;
    }
    let end = search.run(&mut graph, |visit| goal_of(visit).is_some() || terrain.cancel().is_cancelled())?;
    let goal = goal_of(&end)?;
    let mut work = search.closed().len() as u64;
    let line = refine(terrain, &search, &end, goals, &mut work);
    Some(Route { goal, work, ..line.into_route(terrain.mesh(), true) })
}

/// The cost to each of `targets`, from one search.
pub(crate) fn costs(terrain: &WeightedMesh, from: Place, targets: &[Place]) -> Vec<Option<f64>> {
    let refined = targets.len() <= MOST_REFINED;
    let mut costs = vec![None; targets.len()];
    // Steiner points need be no closer than the nearest target calls for.
    let distances = targets.iter().map(|target| target.point.distance(from.point)).filter(|&distance| distance > 0.0);
    let least_cost = terrain.least_multiplier() * distances.reduce(f64::min).unwrap_or(0.0);
    let (mut graph, mut search) = Waves::start(terrain, from, targets, &[], Spacing { least_cost, ..FINE });
    let mut missing = graph.goals.count();
    search.run(&mut graph, |visit| {
        missing -= usize::from(goal_of(visit).is_some());
        missing == 0 || terrain.cancel().is_cancelled()
    });
    for visit in search.closed() {
        if let Some(target) = goal_of(visit) {
            costs[target] =
                Some(if refined { refine(terrain, &search, visit, targets, &mut 0).cost() } else { visit.g });
        }
    }
    costs
}

/// The waves that spread from `from` for a cost of `budget`. The cost of a point is the least among those that cover it.
pub(crate) fn spread(terrain: &WeightedMesh, from: Place, budget: f64) -> Vec<Wave> {
    let bounds = terrain.mesh().bounds();
    let across = terrain.least_multiplier() * bounds.min.distance(bounds.max);
    let spacing = Spacing { least_cost: budget.min(across), ..FINE };
    let (mut graph, mut search) = Waves::start(terrain, from, &[], &[], spacing);
    // A wave may cross a portal within the budget between two Steiner points that are past it.
    search.run(&mut graph, |visit| visit.g > budget * (1.0 + FINE.inner));
    graph.waves.retain(|wave| wave.cost <= budget);
    graph.waves
}

fn goal_of(visit: &Visit<Entry>) -> Option<usize> {
    if let Via::Goal(index) = visit.node.via { Some(index as usize) } else { None }
}

fn refine(
    terrain: &WeightedMesh,
    search: &Search<Entry>,
    end: &Visit<Entry>,
    goals: &[Place],
    work: &mut u64,
) -> Polyline {
    let way = search.way_to(end);
    let steps = way.iter().map(|visit| (visit.node.via, visit.node.crossing));
    let mut line = tighten(terrain, way[0].node.place, steps, goals, work);
    // The corridor may pass a vertex on the wrong side, which a straight leg does not notice.
    line.pull(|from, to| price(terrain, from, to));
    line
}
