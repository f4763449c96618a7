//! An agent as the crowd sees it, and who gives way to whom.

use std::cmp::Ordering;

use glam::{DVec2, Vec2};
use navgen::mesh::PolygonId;

use crate::agent::{Avoidance, Body, GiveWay, Settings};
use crate::navigation::{NavProfileId, Spot};

/// The rank of an agent that walks with no path: below all who have one, and above the idle.
pub(super) const UNRANKED: f32 = 1e30;
/// Multiplies the rank of an agent in a queue.
const QUEUED: f32 = 1e6;

/// How readily an agent makes way, the readiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stance {
    /// Dead or on a link, and no part of the crowd.
    #[default]
    Absent,
    /// It stands, and steps aside.
    Idle,
    Moving,
    /// It stands, and wants to stay where it is.
    Holding,
    /// It is knocked back.
    Thrown,
    /// The crowd does not move it.
    Fixed,
}

/// One agent for one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disc {
    pub position: DVec2,
    /// How it would move in this step if nothing were in the way.
    pub velocity: DVec2,
    /// How it did move in the last.
    pub last_velocity: DVec2,
    /// The velocity that it is working towards.
    pub wish: DVec2,
    /// The direction of `wish`, of length 1 or 0.
    pub heading: Vec2,
    pub radius: f64,
    pub top_speed: f64,
    /// The length left of its path.
    pub remaining: f32,
    /// The less has the right of way.
    pub rank: f32,
    /// Seconds since it made headway.
    pub stalled: f32,
    pub key: u32,
    pub level: i32,
    /// No join of its level is nearer than this along either axis.
    pub join_gap: f32,
    pub priority: i32,
    /// The gathering that it walks to or, if it is idle, has arrived at.
    pub gathering: Option<u32>,
    pub polygon: Option<PolygonId>,
    pub nav_profile: Option<NavProfileId>,
    pub avoidance: Avoidance,
    pub give_way: Option<GiveWay>,
    pub stance: Stance,
    pub avoids: bool,
    /// Whether it touched several others in the last step.
    pub is_pressed: bool,
    /// Whether it lay deep inside several others.
    pub is_buried: bool,
    /// Whether it was behind another who was going its way.
    pub is_queued: bool,
    /// Whether its path ends at another agent.
    pub is_chasing: bool,
}

impl Disc {
    /// A disc that goes on as the body does.
    pub fn of(body: &Body, settings: &Settings) -> Self {
        Self {
            position: body.position,
            velocity: body.velocity,
            last_velocity: body.velocity,
            wish: DVec2::ZERO,
            radius: body.radius,
            top_speed: settings.max_speed,
            rank: f32::INFINITY,
            remaining: f32::INFINITY,
            is_queued: body.contact_state.queued,
            heading: Vec2::ZERO,
            give_way: None,
            stalled: 0.0,
            key: body.key as u32,
            level: body.level,
            join_gap: 0.0,
            priority: settings.priority,
            gathering: None,
            polygon: body.polygon,
            nav_profile: body.nav_profile,
            avoidance: body.contact_state.avoidance,
            stance: Stance::Fixed,
            avoids: settings.avoidance,
            is_pressed: body.contact_state.touching > 1,
            is_buried: body.contact_state.buried,
            is_chasing: false,
        }
    }

    pub fn spot(&self) -> Spot {
        Spot { point: self.position, level: self.level }
    }

    /// Sets it walking.
    pub fn walk(&mut self, wish: DVec2) {
        (self.stance, self.wish, self.heading) = (Stance::Moving, wish, wish.normalize_or_zero().as_vec2());
        self.rank = UNRANKED;
    }

    /// Ranks it by what is left of its path. Pressing on those ahead in a queue helps nobody, so there it ranks low.
    pub fn rank_by(&mut self, remaining: f64) {
        self.remaining = remaining as f32;
        self.rank = (self.remaining * if self.is_queued { QUEUED } else { 1.0 }).min(UNRANKED);
    }

    /// Whether it queues behind a neighbour in the direction `towards`.
    pub fn queues_behind(&self, other: &Self, towards: Vec2) -> bool {
        // One who gives way does not show which way it was going, so nothing changes meanwhile.
        if self.give_way.is_some() || other.give_way.is_some() {
            return self.is_queued;
        }
        self.heading.dot(towards) > 0.5 && other.heading.dot(towards) > 0.0
    }

    /// Whether `other` is the quarry that stands at the end of its path.
    pub fn is_after(&self, other: &Self) -> bool {
        let end = || self.position + self.heading.as_dvec2() * f64::from(self.remaining);
        self.is_chasing && end().distance_squared(other.position) < other.radius * other.radius
    }

    /// Whether others can make it change its step.
    pub fn gives_way(&self) -> bool {
        self.avoids && self.stance != Stance::Fixed && self.top_speed > 0.0
    }

    /// Whether it has arrived where `other` is going.
    pub fn waits_at_goal_of(&self, other: &Self) -> bool {
        self.stance == Stance::Idle && self.gathering.is_some() && self.gathering == other.gathering
    }

    /// Whether it will step aside for `other`.
    pub fn makes_way_for(&self, other: &Self) -> bool {
        self.stance == Stance::Idle && self.gives_way() && self.priority <= other.priority
    }

    /// Its part, from 0 to 1, in keeping apart from a disc in the direction `towards`. The two parts make 1.
    #[inline]
    pub fn share(&self, other: &Self, towards: DVec2) -> f64 {
        use Stance::{Idle, Moving, Thrown};
        if !other.gives_way() {
            return 1.0;
        }
        let by_rank = |order: Ordering, most: f64| match order {
            Ordering::Less => most,
            Ordering::Equal => 0.5,
            Ordering::Greater => 1.0 - most,
        };
        match (self.stance, other.stance) {
            (Thrown, _) | (_, Thrown) => by_rank(self.stance.cmp(&other.stance), 0.9),
            _ if self.priority != other.priority => by_rank(self.priority.cmp(&other.priority), 1.0),
            (Moving, Moving) => self.blame(other, towards.as_vec2()),
            (Idle, Moving) | (Moving, Idle) => by_rank(self.stance.cmp(&other.stance), 0.8),
            _ => by_rank(self.stance.cmp(&other.stance), 0.97),
        }
    }

    /// Whoever walks into the other is the one to hold back, so that no pressure builds up along a queue.
    fn blame(&self, other: &Self, towards: Vec2) -> f64 {
        let [mine, theirs] = [self.heading, -other.heading].map(|heading| heading.dot(towards).max(0.0) + 0.02);
        (mine / (mine + theirs)).into()
    }
}
