//! Finds paths for the agents that wait for one, within a budget that is counted in work and never in time.

use navgen::mesh::Place;
use navgen::{Navigator, Route};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::goal::Goal;
use super::motor::Motor;
use super::path::Path;
use super::walk::Walk;
use crate::agent::Body;
use crate::floors::NO_FLOOR;
use crate::navigation::{Navigation, Spot};
use crate::timestep::Timestep;

/// Search steps a simulated second for carrying out the client's orders.
const ORDER_BUDGET: f64 = 60e6;
/// The same, for the walks that brains think of themselves.
const BRAIN_BUDGET: f64 = 4e6;
/// What a search costs besides its steps.
const OVERHEAD: u64 = 20;
/// Searches that run side by side between looks at the budget. It is fixed, so that threads cannot change a result.
const BATCH: usize = 32;
/// The fewest chasers of one quarry for whom one search of everything between them is cheaper than one each.
const FEWEST_TO_SHARE: usize = 8;
/// The most goals that are approached to see which comes nearest, when none can be reached.
const MOST_APPROACHES: usize = 8;

/// The agents that wait for a path. Each list has its own budget.
pub(crate) struct Waiting {
    pub with_order: Vec<usize>,
    pub without_order: Vec<usize>,
}

/// A path for one agent.
struct Plan {
    agent: usize,
    path: Path,
    choice: usize,
    falls_short: bool,
    work: u64,
}

/// Serves waiting agents, the longest waiting first, until the tick's budget is spent.
pub(crate) fn plan_paths(
    bodies: &[Body],
    motors: &mut [Motor],
    navigation: &Navigation,
    timestep: Timestep,
    waiting: Waiting,
) {
    for (mut queue, budget) in [(waiting.with_order, ORDER_BUDGET), (waiting.without_order, BRAIN_BUDGET)] {
        queue.sort_by_cached_key(|&agent| (walk_of(motors, agent).waiting_since, bodies[agent].key));
        let mut work = 0;
        for batch in parties(bodies, motors, &queue).chunks(BATCH) {
            let serve = |party: &Vec<usize>| serve(bodies, motors, navigation, party);
            let plans: Vec<_> = batch.par_iter().with_min_len(4).map(serve).collect();
            for plan in plans.into_iter().flatten() {
                work += plan.work + OVERHEAD;
                if let Some(walk) = &mut motors[plan.agent].walk {
                    walk.take_path(plan.path, plan.choice, plan.falls_short, &bodies[plan.agent]);
                }
            }
            if work as f64 >= budget * timestep.dt {
                break;
            }
        }
    }
}

fn walk_of(motors: &[Motor], agent: usize) -> &Walk {
    motors[agent].walk.as_ref().expect("only a walking agent waits for a path")
}

/// Groups those who chase one quarry in one profile, each group in the place of its first.
fn parties(bodies: &[Body], motors: &[Motor], queue: &[usize]) -> Vec<Vec<usize>> {
    let mut parties = Vec::<Vec<usize>>::new();
    let mut chases = FxHashMap::default();
    for &agent in queue {
        let party = match walk_of(motors, agent).goal {
            Goal::Quarry { planned_for: Spot { point, level }, .. } => {
                let chase = ((point + 0.0).to_array().map(f64::to_bits), level, bodies[agent].nav_profile);
                *chases.entry(chase).or_insert(parties.len())
            }
            _ => parties.len(),
        };
        parties.resize_with(parties.len().max(party + 1), Vec::new);
        parties[party].push(agent);
    }
    parties
}

fn serve(bodies: &[Body], motors: &[Motor], navigation: &Navigation, party: &[usize]) -> Vec<Plan> {
    let Some(nav_profile) = bodies[party[0]].nav_profile else { return Vec::new() };
    let navigator = navigation.navigator(nav_profile);
    let spots = walk_of(motors, party[0]).goal.spots();
    let snap = |(choice, spot): (usize, &Spot)| Some((choice, navigator.snap(spot.point, spot.level, None)?));
    let (choices, goals): (Vec<_>, Vec<_>) = spots.iter().enumerate().filter_map(snap).unzip();
    let place = |&agent: &usize| Some((agent, bodies[agent].place()?));
    let (agents, starts): (Vec<_>, Vec<_>) = party.iter().filter_map(place).unzip();
    let routes: Vec<_> = match goals[..] {
        [] => starts.iter().map(|_| None).collect(),
        [goal] if starts.len() >= FEWEST_TO_SHARE => navigator.routes_to(&starts, goal),
        _ => starts.iter().map(|&start| navigator.route(start, &goals)).collect(),
    };
    let plan = |((agent, start), route): ((usize, Place), Option<Route>)| match route {
        Some(route) => {
            let work = route.work + spots.len() as u64;
            Plan { agent, path: Path::along(&route), choice: choices[route.goal], falls_short: false, work }
        }
        None => approach(navigation, navigator, agent, &bodies[agent], start, spots),
    };
    agents.into_iter().zip(starts).zip(routes).map(plan).collect()
}

/// A path to the reachable point that is nearest to any of some goals.
fn approach(
    navigation: &Navigation,
    navigator: &Navigator,
    agent: usize,
    body: &Body,
    start: Place,
    spots: &[Spot],
) -> Plan {
    let mut nearest: Vec<_> = (0..spots.len()).collect();
    nearest.sort_by(|&a, &b| spots[a].point.distance(start.point).total_cmp(&spots[b].point.distance(start.point)));
    let approaches = nearest.into_iter().take(MOST_APPROACHES).map(|choice| {
        let goal =
            if spots[choice].level == NO_FLOOR { Spot { level: body.level, ..spots[choice] } } else { spots[choice] };
        let end = navigator.nearest_reachable(start, goal.point, goal.level);
        (navigation.distance(Spot::of(end, navigator.mesh()), goal), choice, end)
    });
    let (_, choice, end) = approaches.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0, start));
    let (path, work) = match navigator.route(start, &[end]) {
        Some(route) => (Path::along(&route), route.work),
        None => (Path::straight(body.spot(), body.spot()), 0),
    };
    Plan { agent, path, choice, falls_short: true, work: work + 10 * OVERHEAD }
}
