//! A journey to a goal: when it needs a path, when it is stuck, and when it is over.

use std::sync::Arc;

use glam::DVec2;
use navgen::{Changes, Navigator};

use super::drive::Drive;
use super::goal::{Goal, Nearness};
use super::link_turn::LinkTurn;
use super::outlook::Outlook;
use super::path::{Course, Follower, Lost, Path};
use crate::agent::Body;
use crate::crowd::{Disc, Jam};
use crate::line_of_sight::{can_walk_straight, may_share_floor};
use crate::navigation::{Navigation, Spot};
use crate::rng::mix;
use crate::timestep::{Timestep, has_run};

/// The least leeway at a corner, in metres, for agents of little or no radius.
const LEAST_LEEWAY: f64 = 0.1;
/// A path to a quarry holds until the quarry has moved by this share of its length.
const STALE_SHARE: f64 = 0.1;
/// The same for a detour, which is dearer to find again.
const STALE_DETOUR_SHARE: f64 = 0.3;
/// Seconds between the searches that the chasers of one quarry share.
const CHASE_INTERVAL: f64 = 0.25;
/// The same for those who besiege it, and the least between their looks for a better way in while it stays put.
const SIEGE_INTERVAL: f64 = 1.0;
const REVIEW_INTERVAL: f64 = 3.0;
/// The same once a look has found none.
const LATER_REVIEW_INTERVAL: f64 = 6.0;
/// Seconds for which an agent tries to get nearer than those who stand at its goal.
const PACKING_PATIENCE: f64 = 1.0;
/// How quickly it then settles for a place further out.
const PACK_GROWTH: f64 = 0.25;

/// How a walk is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Underway,
    Arrived,
    /// The agent is as near as it can get to a goal that it cannot reach.
    CutOff,
}

/// A journey to a goal.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub goal: Goal,
    pub speed: f64,
    pub nearness: Nearness,
    /// The same for all who walk to one goal.
    pub gathering: u32,
    /// The tick since which it has wanted a new path. Meanwhile it follows the old.
    pub waiting_since: Option<u64>,
    pub path: Option<Path>,
    /// Whether the path stops short of the goal.
    pub falls_short: bool,
    /// Whether the agent has come to the end of such a path.
    pub halted: bool,
    /// Whether it has looked for what cuts this path short.
    pub sought_blocker: bool,
    /// A hash of the obstacle, or the lack of one, that it last said was in the way.
    pub named_blocker: Option<u32>,
    /// What must be left of the path for the agent to have made headway.
    pub milestone: f64,
    /// Seconds since it last made headway.
    pub stalled: f64,
    /// Whether it has said that it is stuck since then.
    pub said_stuck: bool,
    /// Whether it has waited behind others since then.
    pub has_queued: bool,
    /// Whether it waits only for a way back to its path.
    pub is_mending: bool,
    pub outlook: Outlook,
    pub jam: Jam,
    /// Whether its goal is not worth breaking anything for.
    pub is_aimless: bool,
    /// The obstacle at which the path ends, to be broken.
    pub breach: Option<Box<Breach>>,
    /// Whether it waits for a search of its own, as a shared one knows nothing of breaking.
    pub plans_alone: bool,
    /// Whether a flanker has been dealt its way, and the corner on that way that it has yet to pass.
    pub is_dealt: bool,
    pub via: Option<Box<Spot>>,
}

/// An obstacle that a walker means to break.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub obstacle: Arc<str>,
    /// Where its way meets it.
    pub place: Spot,
    /// The wind-up of the next blow.
    pub timer: f64,
    pub is_striking: bool,
    /// Seconds of walking or waiting until it weighs the other ways again.
    pub review_in: f64,
}

impl Breach {
    pub(super) fn new(obstacle: Arc<str>, place: Spot) -> Self {
        Self { obstacle, place, timer: 0.0, is_striking: false, review_in: REVIEW_INTERVAL }
    }
}

/// What a walker meets in one step.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    pub navigator: &'a Navigator,
    /// What the ground multiplies its speed by.
    pub ground: f64,
    pub turn: LinkTurn,
}

impl Walk {
    /// Sets out, at once if the way is straight.
    pub fn new(
        goal: Goal,
        nearness: Nearness,
        speed: f64,
        body: &Body,
        navigator: &Navigator,
        timestep: Timestep,
    ) -> Self {
        let mut walk = Self {
            gathering: goal.gathering(),
            goal,
            speed,
            nearness,
            waiting_since: Some(timestep.count),
            path: None,
            falls_short: false,
            halted: false,
            sought_blocker: false,
            named_blocker: None,
            milestone: 0.0,
            stalled: 0.0,
            said_stuck: false,
            has_queued: false,
            is_mending: false,
            outlook: Outlook::default(),
            jam: Jam::default(),
            is_aimless: false,
            breach: None,
            plans_alone: false,
            is_dealt: false,
            via: None,
        };
        if let [spot] = *walk.goal.spots() {
            walk.go_straight(spot, body, navigator);
        }
        walk
    }

    /// Whether one that was read from a snapshot can be walked.
    pub fn is_sound(&self) -> bool {
        let has_goal = self.goal.choice() < self.goal.spots().len();
        has_goal
            && self.speed >= 0.0
            && self.outlook.is_sound()
            && self.jam.is_sound()
            && self.path.as_ref().is_none_or(Path::is_sound)
    }

    /// Keeps the path leading to a quarry that is now at `spot`.
    pub fn track(&mut self, spot: Spot, body: &Body, navigator: &Navigator, timestep: Timestep) {
        let Goal::Quarry { serial, planned_for } = self.goal else { return };
        if self.waiting_since.is_none() || self.is_mending {
            let is_detour = self.path.as_ref().is_some_and(|path| path.is_detour && path.after.is_some());
            let stale_share = if is_detour || self.breach.is_some() { STALE_DETOUR_SHARE } else { STALE_SHARE };
            let remaining = self.remaining(body.position).max(planned_for.point.distance(body.position));
            let drift = spot.point.distance(planned_for.point);
            if drift <= stale_share * remaining && may_share_floor(navigator.mesh(), planned_for, spot) {
                return;
            }
            if !self.go_straight(spot, body, navigator) {
                // Besiegers share no search, so they do not ask together.
                let (interval, phase) =
                    if self.breach.is_some() { (SIEGE_INTERVAL, body.key) } else { (CHASE_INTERVAL, mix(serial)) };
                if !timestep.every(interval, phase) {
                    return;
                }
                self.replan(timestep.count);
            }
        }
        self.goal = Goal::Quarry { serial, planned_for: spot };
    }

    /// Takes the straight line to a spot, if nothing can be cheaper.
    fn go_straight(&mut self, spot: Spot, body: &Body, navigator: &Navigator) -> bool {
        let mesh = navigator.mesh();
        let is_plain = navigator.is_uniform() && mesh.links().is_empty() && !body.keeps_clear;
        let is_straight = may_share_floor(mesh, body.spot(), spot)
            && (is_plain || spot.point.distance(body.position) < 6.0 * body.radius)
            && body.place().is_some_and(|place| can_walk_straight(mesh, place, spot));
        if is_straight {
            self.take_path(Path::straight(body.spot(), spot), 0, false, body);
            (self.breach, self.is_dealt, self.via) = (None, false, None);
        }
        is_straight
    }

    /// Follows a new path, to the goal at `choice`.
    pub(super) fn take_path(&mut self, path: Path, choice: usize, falls_short: bool, body: &Body) {
        // A new path is neither headway nor a setback.
        self.milestone += path.remaining(body.position) - self.remaining(body.position);
        if let Goal::Cheapest { chosen, .. } = &mut self.goal {
            *chosen = choice as u32;
            self.gathering = self.goal.gathering();
        }
        // What it went round may still be there.
        if self.path.as_ref().is_some_and(|old| old.is_detour && old.after.is_some()) && !path.is_detour {
            (self.outlook.look_in, self.outlook.search_in) = (0.0, 0.0);
        }
        (self.is_mending, self.plans_alone) = (false, false);
        (self.sought_blocker, self.named_blocker) = (false, self.named_blocker.filter(|_| falls_short));
        (self.path, self.falls_short, self.halted, self.waiting_since) = (Some(path), falls_short, false, None);
    }

    /// Means to break an obstacle. At the one that it had, it goes on with its blow.
    pub(super) fn take_breach(&mut self, mut breach: Breach) {
        if let Some(old) = self.breach.take().filter(|old| old.obstacle == breach.obstacle) {
            (breach.timer, breach.is_striking, breach.review_in) = (old.timer, old.is_striking, LATER_REVIEW_INTERVAL);
        }
        self.breach = Some(breach.into());
    }

    /// Whether the path ends at the goal.
    pub(super) fn leads_to_goal(&self) -> bool {
        !self.falls_short && self.breach.is_none()
    }

    /// Asks for a new path, and drops the old, as the agent has been put somewhere else.
    pub fn start_over(&mut self, tick: u64) {
        (self.path, self.milestone, self.stalled) = (None, 0.0, 0.0);
        (self.outlook, self.jam, self.breach, self.is_dealt, self.via) = Default::default();
        self.replan(tick);
    }

    pub fn replan(&mut self, tick: u64) {
        if self.waiting_since.is_none() || self.is_mending {
            self.via.take_if(|via| self.path.iter().flat_map(Path::ahead).all(|corner| corner.point != via.point));
        }
        self.waiting_since.get_or_insert(tick);
        self.is_mending = false;
    }

    /// Whether an edit may have closed its way or opened a better one.
    pub fn is_affected_by(&self, changes: &Changes, body: &Body, navigator: &Navigator) -> bool {
        // A body and its rounded corners reach a little beyond the radius.
        let margin = 1.25 * navigator.mesh().radius() + navigator.mesh().tolerance();
        let remaining = self.remaining(body.position);
        let lengths_bound_costs = navigator.is_uniform() && navigator.mesh().links().is_empty();
        let may_be_shorter = changes.opened.iter().any(|region| {
            let distance =
                |point: DVec2| point.distance(point.max(region.bounds.min - margin).min(region.bounds.max + margin));
            let is_on_the_way = |goal: &Spot| distance(body.position) + distance(goal.point) < remaining;
            !lengths_bound_costs || self.goal.spots().iter().any(is_on_the_way)
        });
        let is_closed = changes.closed.iter().any(|region| {
            let (min, max) = (region.bounds.min - margin, region.bounds.max + margin);
            let mut from = body.position;
            self.corners_ahead().any(|to| {
                let leg = [std::mem::replace(&mut from, to.point), to.point];
                to.level == region.level && crosses_box(leg, min, max)
            })
        });
        changes.routes || may_be_shorter || is_closed || (!self.leads_to_goal() && !changes.opened.is_empty())
    }

    /// How it is going, for an agent that is where `body` is.
    #[inline]
    pub fn progress(&self, body: &Body, navigator: &Navigator) -> Progress {
        let may_end = |path: &&Path| self.waiting_since.is_none() && !path.has_links() && self.breach.is_none();
        let Some(path) = self.path.as_ref().filter(may_end) else {
            return Progress::Underway;
        };
        let remaining = path.remaining(body.position);
        let is_crowded_out = || {
            let is_patient = !has_run(self.stalled, PACKING_PATIENCE);
            let contact_state = &body.contact_state;
            // A pack against a wall or in a corridor cannot be as tight as one in the open.
            let slack = 1.0 + PACK_GROWTH * (self.stalled - PACKING_PATIENCE).max(0.0).powi(2);
            let is_beside_pack = contact_state.pack_radius > 0.0 && remaining <= contact_state.pack_radius * slack;
            is_beside_pack || (!is_patient && remaining <= contact_state.taken_within)
        };
        let progress = match self.nearness {
            Nearness::Within(within) => {
                let (goal, hair) = (self.goal.spot(), navigator.mesh().tolerance());
                let is_within = goal.point.distance(body.position) <= within.max(hair)
                    && may_share_floor(navigator.mesh(), body.spot(), goal);
                // Near through a wall is not near while there is a way round.
                if is_within && remaining <= 1.5 * within + hair {
                    Progress::Arrived
                } else if self.halted || remaining <= hair || (self.falls_short && is_crowded_out()) {
                    Progress::CutOff
                } else {
                    Progress::Underway
                }
            }
            Nearness::About(about) => {
                let about = if body.contact_state.touching > 0 { about.max(body.radius) } else { about };
                if !self.halted && remaining > about.max(navigator.mesh().tolerance()) && !is_crowded_out() {
                    Progress::Underway
                } else if self.falls_short {
                    Progress::CutOff
                } else {
                    Progress::Arrived
                }
            }
        };
        let stands = progress == Progress::Underway || self.halted || path.is_on_floor(body, navigator.mesh());
        if stands { progress } else { Progress::Underway }
    }

    /// Says where to head in one step, and notes any headway.
    #[inline]
    pub(super) fn follow<'a>(&mut self, body: &Body, stride: Stride<'a>, drive: &Drive) -> Course<'a> {
        let (Some(path), Some(place)) = (&mut self.path, body.place()) else { return Course::Wait };
        let (Stride { navigator, ground, turn }, &Drive { timestep, checks, settings, .. }) = (stride, drive);
        let (speed, leeway) = (self.speed.min(settings.max_speed) * ground, leeway(body, drive.navigation));
        let mut follower = Follower { body, settings, place, timestep, checks, speed, leeway, turn, is_astray: false };
        let course = path.follow(navigator, &mut follower);
        if follower.is_astray && self.waiting_since.is_none() {
            // It is served before those who have no path yet, as it is quickly done.
            (self.waiting_since, self.is_mending) = (Some(0), true);
        }
        let pace = match course {
            Ok(Course::Head(heading, speed)) if speed > 0.0 => body.velocity.dot(heading) / speed,
            _ => 0.0,
        };
        self.outlook.note(pace as f32, timestep.dt as f32);
        let remaining = path.remaining(body.position);
        let has_headway = remaining < self.milestone || matches!(course, Ok(Course::Cross(_)));
        let is_patient = self.outlook.is_shut_out
            || matches!(turn, LinkTurn::Next | LinkTurn::Later)
            || body.contact_state.avoidance.halts;
        self.jam.note(body, remaining as f32, has_headway, is_patient, timestep);
        if has_headway {
            self.milestone = remaining - (0.1 * speed).min(0.5 * leeway);
            (self.stalled, self.said_stuck, self.has_queued) = (0.0, false, false);
        } else if path.lane <= 0.0 || pace < 0.5 {
            // One who swings wide round a corner gets no nearer to it, and yet is not held up.
            self.stalled += timestep.dt;
            self.has_queued |= turn != LinkTurn::None || (body.contact_state.waits() && !self.outlook.is_shut_out);
        }
        course.unwrap_or_else(|Lost| {
            self.start_over(0);
            Course::Wait
        })
    }

    /// Tells the crowd what it needs to settle the right of way.
    #[inline]
    pub(super) fn describe(&self, disc: &mut Disc) {
        let Some(path) = &self.path else { return };
        disc.remaining = path.remaining(disc.position) as f32;
        (disc.stalled, disc.gathering) = (self.stalled as f32, Some(self.gathering));
        (disc.lag, disc.is_shut_out) = (self.outlook.lag, self.outlook.is_shut_out);
        (disc.lane, disc.bend) = (path.lane, path.bend());
        disc.is_besieging = self.breach.is_some();
        disc.is_chasing = self.goal.quarry().is_some() && !disc.is_besieging;
        (disc.is_waiting, disc.jammed) = (disc.avoidance.halts, self.jam.seconds);
    }

    /// The length left of its path.
    pub fn remaining(&self, position: DVec2) -> f64 {
        self.path.as_ref().map_or(0.0, |path| path.remaining(position))
    }

    pub fn corners_ahead(&self) -> impl Iterator<Item = Spot> {
        self.path.iter().flat_map(Path::ahead)
    }

    /// The bytes that it holds on the heap.
    pub fn memory(&self) -> usize {
        self.path.as_ref().map_or(0, Path::memory)
            + size_of_val(self.goal.spots())
            + self.breach.as_deref().map_or(0, size_of_val)
    }
}

/// A body's radius as a measure of length, which is never 0. So near to a corner counts as at it.
pub(crate) fn leeway(body: &Body, navigation: &Navigation) -> f64 {
    body.radius.max(LEAST_LEEWAY * navigation.meter)
}

/// Whether a segment meets an upright box.
fn crosses_box([from, to]: [DVec2; 2], min: DVec2, max: DVec2) -> bool {
    let (along, half) = (to - from, (max - min) / 2.0);
    let overlaps = from.min(to).cmple(max).all() && from.max(to).cmpge(min).all();
    overlaps && along.perp_dot(min + half - from).abs() <= along.perp().abs().dot(half)
}
