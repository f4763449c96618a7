//! Plans that know of other bodies.
//!
//! A path is first planned on the bare mesh. About once a second its walker looks along it and [prices](toll) the bodies
//! that stand or queue there. If the way is shut or dear, it [searches](search) for a better one at those prices.

mod cluster;
mod search;
mod toll;

use navgen::mesh::Place;
use rayon::prelude::*;

use self::search::{End, Search};
use self::toll::Tolls;
use super::goal::Nearness;
use super::movers::Movers;
use super::outlook::SURVEY_INTERVAL;
use super::path::{Corner, Path};
use super::walk::{Walk, leeway};
use crate::agent::Body;
use crate::crowd::Hindrances;
use crate::parallel::CHUNK;
use crate::prefetch::prefetch;
use crate::rng::Rng;

/// Search steps a simulated second for all detours, and the most for one.
const BUDGET: f64 = 60e3;
const MOST_WORK: u64 = 30_000;
/// Seconds between an agent's looks, on average, and at a breach or after one that found next to nothing in its way.
const LOOK_INTERVAL: f64 = 0.8;
const CLEAR_INTERVAL: f64 = 1.4;
/// That is less than this share of what a detour must save.
const SLIGHT_NEED: f64 = 0.5;
/// Within this many leeways of what it means to break, an agent searches only to learn whether it is shut out. It weighs
/// the other ways in by their queues instead.
const AT_BREACH: f64 = 25.0;
const MOST_WORK_AT_BREACH: u64 = 400;
/// Within this many leeways of a mob, an agent takes its place at the back.
const AT_MOB: f64 = 15.0;
/// A gap among those who stand round a quarry is found soon, or there is none.
const MOST_WORK_AT_RING: u64 = 1_000;
/// It looks as far as it walks in this many seconds, but within these numbers of leeways.
const LOOK_TIME: f64 = 6.0;
const LOOK_RANGE: [f64; 2] = [30.0, 120.0];
/// A detour rejoins the path after this many times that range.
const HORIZON: f64 = 2.5;
/// A detour must save this many leeways and this share of the way, or agents would dither. Each agent is more or less
/// reluctant by up to a half, so that a queue does not change doors all at once.
const LEAST_GAIN: f64 = 5.0;
const LEAST_GAIN_SHARE: f64 = 0.08;
/// Seconds before it searches again, for each search since its way was last clear, and at most.
const PAUSE: f32 = 0.7;
const LONGEST_PAUSE: f32 = 5.0;
/// Seconds for which it keeps to a way that it has chosen, unless that is shut.
const COMMITMENT: f32 = 4.0;
/// The most goals that a detour chooses between.
const MOST_GOALS: usize = 16;

/// The price of a path, as far as it was looked along.
struct Appraisal {
    cost: f64,
    /// The part of that which is for other bodies.
    toll: f64,
    is_shut: bool,
    /// Whether anyone shuts it but those who stand round its quarry.
    is_shut_on_the_way: bool,
    /// The distance to the first mob that it meets.
    mob: Option<f64>,
    /// Where the look ended, and the corners that were passed before that one.
    end: Place,
    passed: usize,
}

/// What a search for a detour gave.
enum Finding {
    /// The path, and its place among the goals.
    Detour(Path, usize),
    NoBetter,
    NoWay,
}

impl Movers<'_> {
    /// Lets some agents look along their paths, and finds detours for the worst off within the budget. Gives the work of
    /// the searches.
    pub fn look_ahead(&mut self, looking: &[usize], hindrances: Hindrances) -> u64 {
        let look = |(place, &agent): (usize, &usize)| {
            if let Some(&next) = looking.get(place + 1) {
                prefetch(&self.motors[next]);
                prefetch(&self.bodies[next]);
                prefetch(hindrances.disc(next));
            }
            let (mut tolls, walk, start) = self.tolls(agent, &hindrances)?;
            tolls.be_quick();
            let seen = appraise(&mut tolls, walk.path.as_ref()?, start, self.look_range(agent, walk), false)?;
            let need = if seen.is_shut { f64::INFINITY } else { seen.toll / self.least_gain(agent, 0.0) };
            Some((need, seen.mob))
        };
        let needs: Vec<_> = looking.par_iter().enumerate().with_min_len(CHUNK).map(look).collect();
        let mut searchers = Vec::new();
        for (&agent, need) in looking.iter().zip(needs) {
            let (Some(walk), body @ &Body { key, .. }) = (&mut self.motors[agent].walk, &self.bodies[agent]) else {
                continue;
            };
            let is_at_breach =
                walk.breach.is_some() && walk.remaining(body.position) < AT_BREACH * leeway(body, self.navigation);
            let outlook = &mut walk.outlook;
            let interval = if is_at_breach || need.is_some_and(|(need, _)| need < SLIGHT_NEED) {
                CLEAR_INTERVAL
            } else {
                LOOK_INTERVAL
            };
            outlook.look_in = (interval * (0.5 + Rng::new(0, key, self.timestep.count).unit())) as f32;
            let Some((need, mob)) = need else { continue };
            outlook.is_shut_out &= need.is_infinite();
            if need <= 1.0 {
                outlook.searches = 0;
            } else if let Some(distance) = mob {
                // Those at the front search for all.
                outlook.is_shut_out = need.is_infinite() || distance < AT_MOB * leeway(body, self.navigation);
            } else if walk.waiting_since.is_none()
                && (!is_at_breach || (need.is_infinite() && !outlook.is_shut_out))
                && (outlook.search_in <= 0.0 || (need.is_infinite() && outlook.searches == 0))
            {
                // Needs are never negative, so their bits sort as they do.
                searchers.push((outlook.searches, !need.to_bits(), key, agent, is_at_breach));
            }
        }
        searchers.sort_unstable();
        let mut work = 0;
        for (.., agent, is_at_breach) in searchers {
            if work as f64 >= BUDGET * SURVEY_INTERVAL {
                break;
            }
            let finding = self.find_detour(
                agent,
                &hindrances,
                if is_at_breach { MOST_WORK_AT_BREACH } else { MOST_WORK },
                &mut work,
            );
            let (Some(finding), Some(walk)) = (finding, &mut self.motors[agent].walk) else { continue };
            let outlook = &mut walk.outlook;
            outlook.searches = outlook.searches.saturating_add(1);
            outlook.search_in = (PAUSE * f32::from(outlook.searches)).min(LONGEST_PAUSE);
            outlook.is_shut_out = matches!(finding, Finding::NoWay);
            // In a queue that it has no better way than, a look could only lead to a search that is not yet due.
            if matches!(finding, Finding::NoBetter) {
                outlook.look_in = outlook.look_in.max(outlook.search_in);
            }
            if let Finding::Detour(path, choice) = finding {
                (outlook.searches, outlook.search_in) = (0, COMMITMENT);
                walk.take_path(path, choice, walk.falls_short, &self.bodies[agent]);
            }
        }
        work
    }

    /// What bodies cost an agent, its walk, and where it stands.
    fn tolls<'a>(&'a self, agent: usize, hindrances: &'a Hindrances) -> Option<(Tolls<'a>, &'a Walk, Place)> {
        let (body, walk) = (&self.bodies[agent], self.motors[agent].walk.as_ref()?);
        let within = match walk.nearness {
            Nearness::Within(within) if walk.leads_to_goal() && walk.goal.quarry().is_none() => Some(within),
            _ => None,
        };
        let (navigator, goal) = (self.navigation.navigator(body.nav_profile?), walk.path.as_ref()?.end().point);
        Some((Tolls::new(navigator, hindrances, hindrances.disc(agent), goal, within), walk, body.place()?))
    }

    fn look_range(&self, agent: usize, walk: &Walk) -> f64 {
        let [least, most] = LOOK_RANGE.map(|leeways| leeways * leeway(&self.bodies[agent], self.navigation));
        (LOOK_TIME * walk.speed.min(self.settings[agent].max_speed)).clamp(least, most)
    }

    /// What a detour must save on a way of some cost.
    fn least_gain(&self, agent: usize, cost: f64) -> f64 {
        let body = &self.bodies[agent];
        (LEAST_GAIN * leeway(body, self.navigation) + LEAST_GAIN_SHARE * cost) * (0.5 + Rng::new(0, body.key, 0).unit())
    }

    fn find_detour(&self, agent: usize, hindrances: &Hindrances, most_work: u64, work: &mut u64) -> Option<Finding> {
        let (mut tolls, walk, start) = self.tolls(agent, hindrances)?;
        let (path, navigator) = (walk.path.as_ref()?, tolls.navigator);
        // A flanker keeps to its own way, which is not the shortest.
        let to_via = walk.via.as_ref().and_then(|via| path.length_to(start.point, via.point)).unwrap_or(f64::INFINITY);
        let horizon = (HORIZON * self.look_range(agent, walk)).min(to_via - navigator.mesh().tolerance());
        let present = appraise(&mut tolls, path, start, horizon, true)?;
        let rest: Vec<_> = path.corners_ahead().skip(present.passed).collect();
        let beyond: f64 = rest.windows(2).map(|leg| leg[0].point.distance(leg[1].point)).sum();
        let mut ends = vec![End { place: present.end, beyond, choice: walk.goal.choice() }];
        let mut others: Vec<_> = walk
            .goal
            .spots()
            .iter()
            .enumerate()
            .filter(|&(choice, _)| choice != ends[0].choice && walk.leads_to_goal())
            .collect();
        others.sort_by_key(|(_, spot)| spot.point.distance(start.point).to_bits());
        tolls.work += others.len() as u64;
        ends.extend(others.into_iter().take(MOST_GOALS).filter_map(|(choice, spot)| {
            Some(End { place: navigator.snap(spot.point, spot.level, None)?, beyond: 0.0, choice })
        }));
        let bound =
            if present.is_shut { f64::INFINITY } else { present.cost + beyond - self.least_gain(agent, present.cost) };
        let is_ringed = present.is_shut && !present.is_shut_on_the_way;
        let most_work = if is_ringed { most_work.min(MOST_WORK_AT_RING) } else { most_work };
        tolls.be_exact();
        let way =
            Search::new(&mut tolls, &ends, leeway(&self.bodies[agent], self.navigation), bound).run(start, most_work);
        *work += tolls.work;
        Some(match way {
            Some(mut way) if way.cost < bound => {
                if way.end == 0 {
                    way.corners.pop();
                    way.corners.extend(rest);
                }
                Finding::Detour(Path { is_detour: true, ..Path::through(&way.corners) }, ends[way.end].choice)
            }
            _ if present.is_shut => Finding::NoWay,
            _ => Finding::NoBetter,
        })
    }
}

/// Prices a path from `start` for a length of `range` or, `to_corner`, on to the first free corner after that. None if
/// a wall is in the way, as when the agent has strayed.
fn appraise(tolls: &mut Tolls, path: &Path, start: Place, mut range: f64, to_corner: bool) -> Option<Appraisal> {
    let mut seen =
        Appraisal { cost: 0.0, toll: 0.0, is_shut: false, is_shut_on_the_way: false, mob: None, end: start, passed: 0 };
    let (mesh, mut last) = (tolls.navigator.mesh(), None::<Corner>);
    for (passed, corner) in path.corners_ahead().enumerate() {
        let (from, mut is_shut) = (seen.end, false);
        if let Some(entrance) = last.filter(|last| last.starts_link) {
            let link = entrance.link_to(corner, mesh)?;
            (seen.cost, seen.end) = (seen.cost + link.cost, link.to);
        } else {
            let (leg, end) = tolls
                .trace(from, if to_corner { corner.point } else { from.point.move_towards(corner.point, range) })?;
            (seen.cost, seen.toll, seen.end) = (seen.cost + leg.cost, seen.toll + leg.toll, end);
            (range, is_shut) = (range - from.point.distance(corner.point), leg.blocker.is_some());
            seen.is_shut_on_the_way |= leg.blocker.is_some_and(|(_, body)| !tolls.rings_quarry(body));
            seen.mob = seen.mob.or(leg.mob);
        }
        (seen.is_shut, seen.passed, last) = (seen.is_shut || is_shut, passed, Some(corner));
        if range <= 0.0 && !(to_corner && is_shut) {
            break;
        }
    }
    Some(seen)
}
