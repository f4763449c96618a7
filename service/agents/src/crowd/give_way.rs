//! Clears the way for whoever has the right of it.
//!
//! An agent that is pressed by one of better rank moves off for a moment, and meanwhile carries that rank itself, so
//! that those behind it move off too. The best-ranked agent of a jam thus always gets through, and the jam unpicks.

use glam::{DVec2, Vec2};

use super::disc::{Disc, Stance, UNRANKED};
use crate::agent::GiveWay;

/// Seconds without headway after which an agent insists on its right of way over others who walk.
const PATIENCE: f32 = 0.6;
/// The same, for two who meet head-on. There may be no room to pass at all, so both first say that they are stuck.
const STAND_OFF: f32 = 2.0;
/// Seconds for which an agent keeps moving off: briefly, which keeps a queue calm, or for long enough to clear a way.
const BRIEFLY: f32 = 0.15;
const AT_LENGTH: f32 = 0.3;
/// The speed at which it does, as a share of its top speed, and at most in radii a second.
const SPEED_SHARE: f64 = 0.6;
const MOST_SPEED: f64 = 8.0;
/// The most times that a right of way is handed on, so that it cannot go round in a ring for ever.
const MOST_HOPS: u8 = 12;
/// The cosines between two headings at which one agent walks into another, meets it, and meets it head-on.
const PRESSING: f64 = 0.2;
const ONCOMING: f32 = -0.5;
const HEAD_ON: f32 = -0.9;

impl GiveWay {
    fn new(direction: Vec2, rank: f32, hops: u8, duration: f32) -> Self {
        Self { direction, rank, seconds_left: duration, hops, duration }
    }

    /// How `disc` must move off for a neighbour that it touches in the direction `towards`, if it must.
    #[inline]
    pub(super) fn to(other: &Disc, disc: &Disc, towards: DVec2) -> Option<Self> {
        // Those who stand round a heap make room for it to spread.
        if other.is_buried && disc.stance == Stance::Idle {
            return Some(Self::new(-towards.as_vec2(), UNRANKED, 0, AT_LENGTH));
        }
        let lane = other.heading.as_dvec2();
        let hops = other.give_way.map_or(0, |handed_on| handed_on.hops.saturating_add(1));
        if -lane.dot(towards) < PRESSING || hops > MOST_HOPS || !has_right_of_way(other, disc) {
            return None;
        }
        // One who meets it favours its own right, which sorts a jam into lanes.
        let is_oncoming = hops == 0 && other.heading.dot(disc.heading) < ONCOMING;
        let goes_left = lane.perp_dot(towards) <= if is_oncoming { 0.5 } else { 0.0 };
        let aside = if goes_left { lane.perp() } else { -lane.perp() };
        let sideways = match (hops, disc.stance) {
            (0, Stance::Idle) => 2.0,
            (0, _) => 0.7,
            _ => 0.3,
        };
        // Where stepping aside has not helped there is a wall or a wedge, and only going on ahead will.
        let onwards = 2.0 * f64::from(other.stalled - 0.5).clamp(0.0, 1.0);
        let direction = (aside * sideways + lane * onwards - towards).normalize_or(aside).as_vec2();
        let is_urgent = disc.stance == Stance::Idle || other.stalled >= STAND_OFF;
        let duration =
            other.give_way.map_or(if is_urgent { AT_LENGTH } else { BRIEFLY }, |handed_on| handed_on.duration);
        // The rank is a little worse, so that it never turns on the one that it came from.
        Some(Self::new(direction, other.rank * 1.001, hops, duration))
    }

    /// Of two, the one for the better rank.
    pub(super) fn or(self, other: Option<Self>) -> Self {
        other.filter(|other| other.rank < self.rank).unwrap_or(self)
    }

    /// What is left of it after a step.
    pub(super) fn after(self, dt: f64) -> Option<Self> {
        Some(Self { seconds_left: self.seconds_left - dt as f32, ..self }).filter(|it| it.seconds_left > 0.0)
    }

    /// Whether one that was read from a snapshot can be used.
    pub fn is_sound(self) -> bool {
        self.direction.is_normalized() && (0.0..=UNRANKED * 2.0).contains(&self.rank)
    }

    /// Sets a disc moving off, in place of what it wished.
    pub fn take_over(self, disc: &mut Disc) {
        let speed = (SPEED_SHARE * disc.top_speed).min(MOST_SPEED * disc.radius);
        (disc.wish, disc.heading) = (self.direction.as_dvec2() * speed, self.direction);
        (disc.rank, disc.give_way) = (self.rank, Some(self));
    }
}

fn has_right_of_way(other: &Disc, disc: &Disc) -> bool {
    if other.priority != disc.priority {
        return other.priority > disc.priority;
    }
    match disc.stance {
        Stance::Idle => other.rank < disc.rank && !disc.waits_at_goal_of(other) && !other.is_after(disc),
        Stance::Moving if other.rank < disc.rank => {
            let is_head_on = other.heading.dot(disc.heading) < HEAD_ON
                && !other.is_pressed
                && !disc.is_pressed
                && disc.stalled < STAND_OFF;
            other.give_way.is_some()
                || disc.give_way.is_some()
                || (!other.is_queued && other.stalled >= PATIENCE && !is_head_on)
        }
        _ => false,
    }
}
