//! Finds paths for the agents that wait for one, within a budget that is counted in work and never in time.

use navgen::mesh::Place;
use navgen::{Navigator, Route};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::breach::{Breacher, Queues};
use super::goal::Goal;
use super::motor::Motor;
use super::movers::Movers;
use super::path::Path;
use super::walk::{Breach, Walk};
use super::ways::LONGEST;
use crate::agent::Body;
use crate::floors::NO_FLOOR;
use crate::line_of_sight::walk_towards;
use crate::navigation::{Navigation, Spot};

/// Search steps a simulated second for carrying out the client's orders.
const ORDER_BUDGET: f64 = 60e6;
/// The same, for the walks that brains think of themselves.
const BRAIN_BUDGET: f64 = 4e6;
/// What a search costs besides its steps.
const OVERHEAD: u64 = 20;
/// The searches that run side by side before the first look at the budget, and at most between looks. Threads have no
/// say in it, so that they cannot change a result.
const FIRST_BATCH: usize = 4;
const BATCH: usize = 32;
/// The fewest chasers of one quarry for whom one search of everything between them is cheaper than one each.
const FEWEST_TO_SHARE: usize = 8;
/// The most goals that are approached to see which comes nearest, when none can be reached.
const MOST_APPROACHES: usize = 8;
/// A flanker keeps its way until that is this many times as long as one that would be dealt.
const FLANK_LOYALTY: f64 = 1.2;
/// A body that slides less than this share of a step towards an opening is wedged in it.
const WEDGED: f64 = 0.25;
/// The radii by which it then waits to one side.
const ASIDE: f64 = 4.0;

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
    sequel: Sequel,
    work: u64,
}

/// What comes with a path.
enum Sequel {
    /// It only leads back to the old one, so what came with that holds.
    Unchanged,
    Nothing,
    /// It passes the corner that a flanker was dealt.
    Via,
    /// It ends at an obstacle.
    Breach(Breach),
    /// Breaking something might be quicker, which only a search of the agent's own can tell.
    OwnSearch,
}

impl Plan {
    fn hand_over(self, movers: &mut Movers, queues: &mut Queues) {
        let (Some(walk), body) = (&mut movers.motors[self.agent].walk, &movers.bodies[self.agent]) else { return };
        walk.take_path(self.path, self.choice, self.falls_short, body);
        match self.sequel {
            Sequel::Unchanged => {}
            Sequel::Via => walk.breach = None,
            Sequel::Nothing => (walk.breach, walk.via) = (None, None),
            Sequel::OwnSearch => (walk.plans_alone, walk.waiting_since) = (true, Some(movers.timestep.count)),
            Sequel::Breach(breach) => {
                if walk.breach.as_ref().is_none_or(|old| old.obstacle != breach.obstacle) {
                    queues.join(&breach.obstacle, walk.remaining(body.position));
                }
                walk.take_breach(breach);
                walk.via = None;
            }
        }
    }
}

/// Serves waiting agents, the longest waiting first, until the tick's budget is spent. Gives the work done.
pub(crate) fn plan_paths(movers: &mut Movers, waiting: Waiting) -> u64 {
    if waiting.with_order.is_empty() && waiting.without_order.is_empty() {
        return 0;
    }
    let (mut total, mut queues) = (0, Queues::new(movers));
    for (mut queue, budget) in [(waiting.with_order, ORDER_BUDGET), (waiting.without_order, BRAIN_BUDGET)] {
        queue.sort_by_cached_key(|&agent| (walk_of(movers.motors, agent).waiting_since, movers.bodies[agent].key));
        let budget = (budget * movers.timestep.dt) as u64;
        let dealing = movers.deal_ways(&mut queue, budget / 2);
        let (parties, budget) = (parties(movers, &queue), budget - dealing.min(budget / 2));
        let (mut served, mut work) = (0, 0);
        while served < parties.len() && work < budget {
            // As many as should fit in what is left, going by those so far.
            let affordable =
                (served as u64 * (budget - work)).checked_div(work).map_or(FIRST_BATCH, |count| count as usize);
            let batch = &parties[served..parties.len().min(served + affordable.clamp(1, BATCH))];
            let plans: Vec<_> = batch.par_iter().with_min_len(4).map(|party| serve(movers, &queues, party)).collect();
            for plan in plans.into_iter().flatten() {
                work += plan.work + OVERHEAD;
                plan.hand_over(movers, &mut queues);
            }
            served += batch.len();
        }
        total += dealing + work;
    }
    total
}

fn walk_of(motors: &[Motor], agent: usize) -> &Walk {
    motors[agent].walk.as_ref().expect("only a walking agent waits for a path")
}

/// Groups those who can share a search, as they chase one quarry in one profile, each group in the place of its first.
fn parties(movers: &Movers, queue: &[usize]) -> Vec<Vec<usize>> {
    let mut parties = Vec::<Vec<usize>>::new();
    let (mut chases, mut sharing) = (FxHashMap::default(), FxHashMap::default());
    for &agent in queue {
        let (walk, body) = (walk_of(movers.motors, agent), &movers.bodies[agent]);
        let mut can_share = |profile| {
            let navigator = movers.navigation.navigator(profile);
            !(walk.is_mending || walk.plans_alone || walk.breach.is_some() || walk.via.is_some() || body.keeps_clear)
                && *sharing.entry(profile).or_insert_with(|| navigator.shares_searches())
        };
        let party = match (&walk.goal, body.nav_profile.zip(body.polygon)) {
            (&Goal::Quarry { planned_for: Spot { point, level }, .. }, Some((profile, polygon)))
                if can_share(profile) =>
            {
                let island = movers.navigation.navigator(profile).mesh().island(polygon);
                *chases
                    .entry(((point + 0.0).to_array().map(f64::to_bits), level, profile, island))
                    .or_insert(parties.len())
            }
            _ => parties.len(),
        };
        parties.resize_with(parties.len().max(party + 1), Vec::new);
        parties[party].push(agent);
    }
    parties
}

/// Plans for a party, whose agents stand on one island.
fn serve(movers: &Movers, queues: &Queues, party: &[usize]) -> Vec<Plan> {
    let (first, walk) = (&movers.bodies[party[0]], walk_of(movers.motors, party[0]));
    let Some((nav_profile, start)) = first.nav_profile.zip(first.place()) else { return Vec::new() };
    let navigator = movers.navigation.navigator(nav_profile);
    if let Some((path, work)) =
        walk.path.as_ref().filter(|_| walk.is_mending).and_then(|it| it.mended(navigator, start))
    {
        let (choice, falls_short) = (walk.goal.choice(), walk.falls_short);
        return vec![Plan { agent: party[0], path, choice, falls_short, sequel: Sequel::Unchanged, work }];
    }
    let spots = walk.goal.spots();
    let snap = |(choice, spot): (usize, &Spot)| Some((choice, navigator.snap(spot.point, spot.level, None)?));
    let is_reachable = |(_, goal): &(usize, Place)| navigator.mesh().reaches(start.polygon, goal.polygon);
    let mut ends: Vec<_> = spots.iter().enumerate().filter_map(snap).filter(is_reachable).collect();
    let (falls_short, mut work) = (ends.is_empty(), spots.len() as u64);
    let breach = |agent: usize, cost: f64, work: &mut u64| {
        let (route, breach, choice) = Breacher::new(movers, queues, agent)?.plan(cost, work)?;
        let route = navigator.keep_clear(movers.bodies[agent].place()?, route, movers.settings[agent].clearance);
        let (path, sequel) = (Path::along(&route), Sequel::Breach(breach));
        Some(Plan { agent, path, choice, falls_short: false, sequel, work: *work })
    };
    if falls_short {
        if let Some(plan) = (party.len() == 1).then(|| breach(party[0], f64::INFINITY, &mut work)).flatten() {
            return vec![plan];
        }
        ends.push(approach(movers.navigation, navigator, first, start, spots, &mut work));
    }
    let (choices, goals): (Vec<_>, Vec<_>) = ends.into_iter().unzip();
    let place = |&agent: &usize| Some((agent, movers.bodies[agent].place()?));
    let (agents, starts): (Vec<_>, Vec<_>) = party.iter().filter_map(place).unzip();
    let routes: Vec<_> = match goals[..] {
        [goal] if starts.len() >= FEWEST_TO_SHARE => navigator.routes_to(&starts, goal),
        _ => starts.iter().map(|&start| navigator.route(start, &goals)).collect(),
    };
    let plan = |((agent, start), route): ((usize, Place), Option<Route>)| {
        let (mut work, here) = (std::mem::take(&mut work), movers.bodies[agent].spot());
        let Some(route) = route else {
            let (path, sequel) = (Path::straight(here, here), Sequel::Nothing);
            return Plan { agent, path, choice: choices[0], falls_short: true, sequel, work };
        };
        let (cost, mut sequel) = (if falls_short { f64::INFINITY } else { route.cost }, Sequel::Nothing);
        if party.len() > 1 {
            if Breacher::new(movers, queues, agent).is_some_and(|breacher| breacher.may_gain(cost, &mut work)) {
                sequel = Sequel::OwnSearch;
            }
        } else if let Some(plan) = (!falls_short).then(|| breach(agent, cost, &mut work)).flatten() {
            return Plan { work: plan.work + route.work, ..plan };
        }
        let (choice, clearance) = (choices[route.goal], movers.settings[agent].clearance);
        let via = walk.via.as_deref().filter(|_| !falls_short);
        let path = match via.and_then(|&via| by_way_of(navigator, start, via, &goals, cost, &mut work)) {
            Some(halves) => {
                (sequel, work) = (Sequel::Via, work + route.work);
                let [first, second] = halves.map(|(from, half)| navigator.keep_clear(from, half, clearance));
                Path::along_both(&first, &second)
            }
            None => {
                let route = navigator.keep_clear(start, route, clearance);
                work += route.work;
                Path::along(&route)
            }
        };
        Plan { agent, path, choice, falls_short, sequel, work }
    };
    agents.into_iter().zip(starts).zip(routes).map(plan).collect()
}

/// The two halves of the way through a corner, each with its start, unless that has become far dearer than `best`.
fn by_way_of(
    navigator: &Navigator,
    start: Place,
    via: Spot,
    goals: &[Place],
    best: f64,
    work: &mut u64,
) -> Option<[(Place, Route); 2]> {
    let via = navigator.mesh().locate(via.point, via.level)?;
    let (first, second) = (navigator.route(start, &[via])?, navigator.route(via, goals)?);
    *work += first.work + second.work;
    (first.cost + second.cost <= FLANK_LOYALTY * LONGEST * best).then_some([(start, first), (via, second)])
}

/// Of some goals that cannot be reached, the one that can be got nearest to, and the place at which to wait.
fn approach(
    navigation: &Navigation,
    navigator: &Navigator,
    body: &Body,
    start: Place,
    spots: &[Spot],
    work: &mut u64,
) -> (usize, Place) {
    let mut nearest: Vec<_> = (0..spots.len()).collect();
    nearest.sort_by(|&a, &b| spots[a].point.distance(start.point).total_cmp(&spots[b].point.distance(start.point)));
    let approaches = nearest.into_iter().take(MOST_APPROACHES).map(|choice| {
        let goal =
            if spots[choice].level == NO_FLOOR { Spot { level: body.level, ..spots[choice] } } else { spots[choice] };
        let end = navigator.nearest_reachable(start, goal.point, goal.level);
        *work += 10 * OVERHEAD;
        (navigation.distance(Spot::of(end, navigator.mesh()), goal), choice, end, goal)
    });
    let Some((distance, choice, end, goal)) = approaches.min_by(|a, b| a.0.total_cmp(&b.0)) else { return (0, start) };
    // From very near, it may still reach in.
    let aside = (distance > body.radius + 2.0 * navigation.meter)
        .then(|| clear_of_opening(navigation, navigator, end, goal, work));
    (choice, aside.flatten().unwrap_or(end))
}

/// A place beside `end`, if a body there would plug an opening that smaller ones can take to the goal.
fn clear_of_opening(
    navigation: &Navigation,
    navigator: &Navigator,
    end: Place,
    goal: Spot,
    work: &mut u64,
) -> Option<Place> {
    let (mesh, small) = (navigator.mesh(), &navigation.unhindered);
    let (from, to) =
        (small.mesh().locate(end.point, mesh.level(end.polygon))?, small.snap(goal.point, goal.level, None)?);
    let way = small.route(from, &[to])?;
    *work += way.work;
    let through = (way.stops.get(1)?.point - end.point).try_normalize()? * mesh.radius();
    if mesh.slide(end, end.point + through).point.distance(end.point) > WEDGED * mesh.radius() {
        return None;
    }
    let back = walk_towards(mesh, end, end.point - through);
    let moved = |place: &Place| place.point.distance(end.point);
    let sides = [1.0, -1.0].map(|side| mesh.slide(back, end.point + through.perp() * (side * ASIDE) - through * 0.5));
    sides.into_iter().reduce(|left, right| if moved(&right) > moved(&left) + mesh.radius() { right } else { left })
}
