//! Plans that lead through obstacles which can be broken.
//!
//! Breaking one costs what the agent would walk in the time that it takes, and in the time for those who are ahead of it
//! there to pass. A [`search`] at those prices picks the first obstacle, and the path is then the exact one up to it.

mod search;

use std::sync::Arc;

use navgen::mesh::Place;
use navgen::{Navigator, Route};
use rustc_hash::FxHashMap;

use super::movers::Movers;
use super::walk::{Breach, Walk};
use crate::navigation::Spot;

/// Seconds in which one body passes through a gap of its own width.
const PASSAGE_TIME: f64 = 0.5;
/// About as many as can strike at a window together.
const MOST_HANDS: usize = 8;
/// Seconds that another way must save before an agent gives up its obstacle.
const LOYALTY: f64 = 3.0;
/// The search's ways are not taut, so it goes on to this many times the cost to beat.
const SLACK: f64 = 1.2;

/// For each obstacle, how far from it those are who mean to break it, in ascending order.
#[derive(Default)]
pub(super) struct Queues(FxHashMap<Arc<str>, Vec<f64>>);

impl Queues {
    pub fn new(movers: &Movers) -> Self {
        let mut queues = Self::default();
        let bodies = if movers.navigation.has_breakables() { &*movers.bodies } else { &[] };
        for (body, motor) in bodies.iter().zip(&*movers.motors) {
            if let Some((walk, breach)) = motor.walk.as_ref().and_then(|walk| Some((walk, walk.breach.as_ref()?))) {
                queues.0.entry(breach.obstacle.clone()).or_default().push(walk.remaining(body.position));
            }
        }
        queues.0.values_mut().for_each(|queue| queue.sort_unstable_by(f64::total_cmp));
        queues
    }

    pub fn join(&mut self, obstacle: &Arc<str>, distance: f64) {
        let queue = self.0.entry(obstacle.clone()).or_default();
        queue.insert(queue.partition_point(|&other| other < distance), distance);
    }

    fn ahead(&self, obstacle: &str, distance: f64) -> usize {
        self.0.get(obstacle).map_or(0, |queue| queue.partition_point(|&other| other < distance))
    }
}

/// An agent that may break its way through.
pub(super) struct Breacher<'a> {
    movers: &'a Movers<'a>,
    queues: &'a Queues,
    agent: usize,
    walk: &'a Walk,
    start: Place,
    navigator: &'a Navigator,
    /// The same with all that can be broken out of the way.
    breached: &'a Navigator,
    /// How many it expects to strike together, wherever it goes.
    hands: f64,
}

impl<'a> Breacher<'a> {
    pub fn new(movers: &'a Movers, queues: &'a Queues, agent: usize) -> Option<Self> {
        let (body, settings, walk) =
            (&movers.bodies[agent], &movers.settings[agent], movers.motors[agent].walk.as_ref()?);
        let profile = body.nav_profile.filter(|_| settings.can_break() && !walk.is_aimless)?;
        let (navigator, breached) = (movers.navigation.navigator(profile), movers.navigation.breached(profile)?);
        // Counting each obstacle's own would draw everyone to the first that is attacked.
        let company = walk.breach.as_ref().map_or(0, |breach| queues.ahead(&breach.obstacle, f64::INFINITY));
        let hands = company.clamp(1, MOST_HANDS) as f64;
        Some(Self { movers, queues, agent, walk, start: body.place()?, navigator, breached, hands })
    }

    /// False where no way through an obstacle can cost less than `cost`.
    pub fn may_gain(&self, cost: f64, work: &mut u64) -> bool {
        self.has_cheap_obstacle(cost, work) && (cost.is_finite() || self.goals().next().is_some())
    }

    /// The goals that breaking can lead to, each with its place among the walk's.
    fn goals(&self) -> impl Iterator<Item = (usize, Place)> {
        self.walk.goal.spots().iter().enumerate().filter_map(|(choice, spot)| {
            let mut navigators = [self.navigator, self.breached].into_iter();
            let place = navigators.find_map(|navigator| navigator.snap(spot.point, spot.level, None))?;
            self.breached.mesh().reaches(self.start.polygon, place.polygon).then_some((choice, place))
        })
    }

    fn has_cheap_obstacle(&self, cost: f64, work: &mut u64) -> bool {
        let rate = if self.navigator.mesh().links().is_empty() { self.navigator.least_multiplier() } else { 0.0 };
        let (spots, slack) = (self.walk.goal.spots(), 2.0 * self.navigator.mesh().radius());
        self.movers.navigation.breakables.standing().any(|(id, breakable)| {
            *work += spots.len().div_ceil(8) as u64;
            let onwards = spots.iter().map(|spot| breakable.bounds.distance(spot.point)).fold(f64::INFINITY, f64::min);
            let walked = rate * (breakable.bounds.distance(self.start.point) + onwards - slack);
            walked < cost && self.toll(id, None).is_some_and(|toll| walked + toll < cost)
        })
    }

    /// The way to the first obstacle to break, and the goal that lies beyond, if that costs less than `cost`.
    pub fn plan(&self, cost: f64, work: &mut u64) -> Option<(Route, Breach, usize)> {
        self.has_cheap_obstacle(cost, work).then_some(())?;
        let (choices, goals): (Vec<_>, Vec<_>) = self.goals().unzip();
        goals.first()?;
        // The queue on an open way is not priced, so against one, neither is the queue that it stands in.
        let toll = |obstacle: &str, arrival: Option<f64>| {
            self.toll(obstacle, arrival.filter(|_| cost.is_infinite() || !self.is_own(obstacle)))
        };
        let way = search::cheapest(self.breached, self.start, &goals, SLACK * cost, toll, work)?;
        let entry = way.entry?;
        let route = self.navigator.route(self.start, &[entry.place])?;
        *work += route.work;
        let (obstacle, _) = self.movers.navigation.breakables.get(entry.obstacle)?;
        let breach = Breach::new(obstacle.clone(), Spot::of(entry.place, self.navigator.mesh()));
        (route.cost + way.cost - entry.cost < cost).then_some((route, breach, choices[way.goal]))
    }

    fn is_own(&self, obstacle: &str) -> bool {
        self.walk.breach.as_ref().is_some_and(|breach| *breach.obstacle == *obstacle)
    }

    /// What an obstacle costs, with its queue if the agent would get there after a way of `arrival`.
    fn toll(&self, obstacle: &str, arrival: Option<f64>) -> Option<f64> {
        let (breakables, settings) = (&self.movers.navigation.breakables, &self.movers.settings[self.agent]);
        let (health, (_, breakable)) = (breakables.health(obstacle)?, breakables.get(obstacle)?);
        let blows = (health / settings.traits.attack_damage).ceil();
        let breaking = blows * settings.traits.attack_interval.max(self.movers.timestep.dt) / self.hands;
        let is_own = self.is_own(obstacle);
        let waiting = arrival.map_or(0.0, |arrival| {
            let distance = if is_own { self.walk.remaining(self.start.point) } else { arrival };
            let lanes = (breakable.bounds.size().length() / (2.0 * settings.radius)).floor().max(1.0);
            self.queues.ahead(obstacle, distance) as f64 * PASSAGE_TIME / lanes
        });
        let seconds = (breaking + waiting - if is_own { LOYALTY } else { 0.0 }).max(0.0);
        Some(seconds * self.walk.speed.min(settings.max_speed))
    }
}
