//! An agent as the crowd sees it, and who gives way to whom.

use std::cmp::Ordering;

use glam::DVec2;
use navgen::mesh::PolygonId;

use super::Dodge;
use crate::roster::{Body, Traits};
use crate::terrain::Gait;

/// Seconds for which two agents that block each other head-on stand their ground, before one backs off.
const STAND_OFF: f32 = 2.0;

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
    /// The velocity that it is working towards.
    pub wish: DVec2,
    pub radius: f64,
    pub top_speed: f64,
    /// The length of its path.
    pub remaining: f64,
    /// Seconds since it made headway.
    pub stalled: f32,
    pub key: u32,
    pub level: i32,
    pub priority: i32,
    /// The gathering that it walks to or, if it is idle, has arrived at.
    pub gathering: Option<u32>,
    pub footing: Option<PolygonId>,
    pub gait: Option<Gait>,
    pub dodge: Dodge,
    pub stance: Stance,
    pub avoids: bool,
    /// Whether its path ends at another agent.
    pub is_chasing: bool,
}

impl Disc {
    /// A disc that goes on as the body does.
    pub fn of(body: &Body, traits: &Traits) -> Self {
        Self {
            position: body.position,
            velocity: body.velocity,
            wish: DVec2::ZERO,
            radius: body.radius,
            top_speed: traits.max_speed,
            remaining: f64::INFINITY,
            stalled: 0.0,
            key: body.key as u32,
            level: body.level,
            priority: traits.priority,
            gathering: None,
            footing: body.footing,
            gait: body.gait,
            dodge: body.jostle.dodge,
            stance: Stance::Fixed,
            avoids: traits.avoidance,
            is_chasing: false,
        }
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
            (Moving, Moving) => self.blame(other, towards),
            (Idle, Moving) | (Moving, Idle) => by_rank(self.stance.cmp(&other.stance), 0.8),
            _ => by_rank(self.stance.cmp(&other.stance), 0.97),
        }
    }

    /// Whoever walks into the other is the one to hold back, so no pressure builds up along a queue. Where both do,
    /// the one with further to go gives way, so that no arch forms in a doorway.
    fn blame(&self, other: &Self, towards: DVec2) -> f64 {
        let (mine, theirs) = (self.wish.normalize_or_zero(), other.wish.normalize_or_zero());
        let (mut my_blame, mut their_blame) =
            (mine.dot(towards).max(0.0) + 0.02, (-theirs.dot(towards)).max(0.0) + 0.02);
        let is_stand_off = mine.dot(theirs) < -0.9 && self.stalled.max(other.stalled) < STAND_OFF;
        if !is_stand_off {
            let goes_first = (self.remaining, self.key) < (other.remaining, other.key);
            *(if goes_first { &mut my_blame } else { &mut their_blame }) *= 0.1;
        }
        my_blame / (my_blame + their_blame)
    }
}
