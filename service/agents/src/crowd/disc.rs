//! An agent as the crowd sees it, and who gives way to whom.

use std::cmp::Ordering;

use glam::{DVec2, Vec2};
use navgen::mesh::PolygonId;

use super::rank::{self, QUEUED, RETURNING, UNRANKED};
use crate::agent::{Avoidance, Body, GiveWay, Settings};
use crate::navigation::{NavProfileId, Spot};
use crate::sides::Side;

/// One who has lost more than this share of its speed is worth planning round.
const LAGGING: f32 = 0.4;
/// An agent shuffles back to a post that is within this many radii, until that has got it nowhere for this many seconds.
const SHUFFLE_RANGE: f64 = 4.0;
const SHUFFLE_PATIENCE: f32 = 2.0;
/// One who is moved by less than this many radii a second has come to rest.
const RESTING_SPEED: f64 = 0.01;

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

/// One agent for one step. Filing it reads only its first cache line, and a neighbour mostly the first two.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Disc {
    pub position: DVec2,
    /// How it would move in this step if nothing were in the way.
    pub velocity: DVec2,
    pub radius: f64,
    pub top_speed: f64,
    pub key: u32,
    pub level: i32,
    /// The share of its speed that it has lately lost.
    pub lag: f32,
    pub stance: Stance,
    pub avoids: bool,
    /// Whether it stands and waits for its way to clear.
    pub is_waiting: bool,
    /// Whether its path ends at another agent.
    pub is_chasing: bool,
    /// How it did move in the last.
    pub last_velocity: DVec2,
    /// The direction of `wish`, of length 1 or 0.
    pub heading: Vec2,
    /// The length left of its path.
    pub remaining: f32,
    /// The less has the right of way.
    pub rank: f32,
    /// Seconds since it made headway.
    pub stalled: f32,
    /// How wide it takes its next corner.
    pub lane: f32,
    /// Seconds since it, or anyone that it waits behind, made headway.
    pub jammed: f32,
    pub priority: i32,
    /// Its place in the roster.
    pub agent: u32,
    /// The gathering that it walks to or, if it is idle, has arrived at.
    pub gathering: Option<u32>,
    /// 1 if its path next turns left, -1 if right, and 0 if it ends.
    pub bend: i8,
    /// Whether it was behind another who was going its way.
    pub is_queued: bool,
    /// Whether it knows that there is no way on for now.
    pub is_shut_out: bool,
    /// Whether it lay deep inside several others.
    pub is_buried: bool,
    pub give_way: Option<GiveWay>,
    /// Whether it touched several others in the last step.
    pub is_pressed: bool,
    pub is_stunned: bool,
    /// Whether it queues for a link that is full.
    pub waits_its_turn: bool,
    /// Whether it walks back to its post.
    pub is_returning: bool,
    /// Whether its path ends at an obstacle that it means to break.
    pub is_besieging: bool,
    pub side: Side,
    /// The velocity that it is working towards.
    pub wish: DVec2,
    pub time_gap: f32,
    /// No join of its level is nearer than this along either axis.
    pub join_gap: f32,
    pub polygon: Option<PolygonId>,
    pub nav_profile: Option<NavProfileId>,
    pub avoidance: Avoidance,
}

impl Disc {
    /// A disc that goes on as the body does.
    #[inline(always)]
    pub fn of(agent: usize, body: &Body, settings: &Settings) -> Self {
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
            lag: 0.0,
            lane: 0.0,
            jammed: 0.0,
            time_gap: settings.time_gap as f32,
            agent: agent as u32,
            key: body.key as u32,
            side: body.side,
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
            is_shut_out: false,
            is_waiting: false,
            is_stunned: false,
            is_returning: false,
            is_besieging: false,
            waits_its_turn: false,
            bend: 0,
        }
    }

    pub fn spot(&self) -> Spot {
        Spot { point: self.position, level: self.level }
    }

    /// Sets it walking.
    pub fn walk(&mut self, heading: DVec2, speed: f64) {
        (self.stance, self.wish, self.heading) = (Stance::Moving, heading * speed, heading.as_vec2());
        self.rank = UNRANKED;
    }

    /// Ranks a walker. Pressing on those ahead in a queue helps nobody, so there it ranks low.
    #[inline]
    pub fn settle_rank(&mut self, ticket: Option<u32>) {
        let factor = match (self.is_returning, self.is_queued) {
            (true, _) => RETURNING,
            (_, true) => QUEUED,
            _ => 1.0,
        };
        self.rank = match ticket {
            _ if self.is_shut_out || self.is_waiting => UNRANKED,
            Some(ticket) => rank::of_ticket(ticket),
            None => (self.remaining * factor).min(UNRANKED),
        };
    }

    /// The ticket that its rank stands for.
    #[inline]
    pub(super) fn ticket(&self) -> Option<u32> {
        rank::to_ticket(self.rank)
    }

    /// Whether it keeps its spot or waits its turn, and nothing has moved it.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.velocity == DVec2::ZERO
            && matches!(self.stance, Stance::Moving | Stance::Holding)
            && self.give_way.is_none()
            && self.last_velocity.length_squared() < (RESTING_SPEED * self.radius).powi(2)
    }

    /// Whether it only shuffles back to a post that is close by, as its neighbours may be doing too.
    pub fn shuffles(&self) -> bool {
        self.is_returning && f64::from(self.remaining) < SHUFFLE_RANGE * self.radius && self.stalled < SHUFFLE_PATIENCE
    }

    /// Whether the two go much the same way, and it is ahead. Of two who converge, only one is.
    #[inline]
    pub fn leads(&self, other: &Self) -> bool {
        self.heading.dot(other.heading) > -0.5
            && (self.heading + other.heading).dot((self.position - other.position).as_vec2()) > 0.0
    }

    /// Whether it queues behind a neighbour in the direction `towards`.
    pub fn queues_behind(&self, other: &Self, towards: Vec2) -> bool {
        // One who gives way does not show which way it was going, so nothing changes meanwhile.
        if self.give_way.is_some() || other.give_way.is_some() {
            return self.is_queued;
        }
        let into = self.heading.dot(towards);
        (into > 0.5 && other.heading.dot(towards) > 0.0) || (into > 0.2 && other.leads(self))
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
        self.stance == Stance::Idle
            && self.gives_way()
            && self.priority <= other.priority
            && self.side.is_with(other.side)
    }

    /// Whether it stands, and will not step aside for `other`.
    #[inline]
    pub fn is_firm_against(&self, other: &Self) -> bool {
        match self.stance {
            Stance::Idle => !self.makes_way_for(other),
            Stance::Holding => true,
            Stance::Fixed => self.velocity.length_squared() <= self.radius * self.radius,
            Stance::Moving => self.top_speed <= 0.0 || (self.is_waiting && self.priority > other.priority),
            Stance::Absent | Stance::Thrown => false,
        }
    }

    /// Whether going round `other`, who is in its way, would get it no nearer.
    pub fn must_wait_behind(&self, other: &Self) -> bool {
        let is_nearer = other.is_waiting && other.gathering == self.gathering && other.remaining < self.remaining;
        is_nearer || (self.is_shut_out && (other.is_waiting || other.is_firm_against(self)))
    }

    /// Whether it stands or is held up, so that a plan should know of it.
    pub fn hinders(&self) -> bool {
        self.stance == Stance::Idle || self.lag > LAGGING || self.is_firm_against(self)
    }

    /// Its part, from 0 to 1, in keeping apart from a disc in the direction `towards`. The two parts make 1.
    #[inline]
    pub fn share(&self, other: &Self, towards: DVec2) -> f64 {
        use Stance::{Moving, Thrown};
        if !other.gives_way() {
            return 1.0;
        }
        let by_rank = |order: Ordering, most: f64| match order {
            Ordering::Less => most,
            Ordering::Equal => 0.5,
            Ordering::Greater => 1.0 - most,
        };
        match (self.stance, other.stance) {
            (Moving, Moving) if self.priority == other.priority => self.blame(other, towards.as_vec2()),
            (Moving, Moving) => by_rank(self.priority.cmp(&other.priority), 1.0),
            (Thrown, _) | (_, Thrown) => by_rank(self.stance.cmp(&other.stance), 0.9),
            _ => match (self.is_firm_against(other), other.is_firm_against(self)) {
                (true, false) => 0.0,
                (false, true) => 1.0,
                (true, true) => {
                    let closing = [self.velocity, -other.velocity]
                        .map(|it| it.dot(towards).max(0.0) + 1e-9 * (self.radius + other.radius));
                    closing[0] / (closing[0] + closing[1])
                }
                _ if self.priority != other.priority => by_rank(self.priority.cmp(&other.priority), 1.0),
                _ => by_rank(self.stance.cmp(&other.stance), 0.8),
            },
        }
    }

    /// Whoever walks into the other is the one to hold back, so that no pressure builds up along a queue.
    fn blame(&self, other: &Self, towards: Vec2) -> f64 {
        let [mine, theirs] = [self.heading, -other.heading].map(|heading| heading.dot(towards).max(0.0) + 0.02);
        // Two who converge on a gap would wedge in it if both held back.
        let converge = mine.min(theirs) > 0.1 && self.give_way.is_none() && other.give_way.is_none();
        if converge && self.leads(other) != other.leads(self) {
            return other.leads(self).into();
        }
        (mine / (mine + theirs)).into()
    }
}
