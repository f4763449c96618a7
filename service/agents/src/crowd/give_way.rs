//! Clears the way for whoever has the right of it.
//!
//! An agent that is pressed by one of better rank moves off for a moment, and meanwhile carries that rank itself, so
//! that those behind it move off too. The best-ranked agent of a jam thus always gets through, and the jam unpicks.

use glam::{DVec2, Vec2};
use navgen::mesh::{Mesh, Place};

use super::disc::{Disc, Stance};
use super::rank::{DASH, RANKS_A_TICKET, UNRANKED, handed_on};
use crate::agent::GiveWay;
use crate::rng::mix;
use crate::timestep::Timestep;

/// Seconds without headway after which an agent insists on its right of way over others who walk.
const PATIENCE: f32 = 0.6;
/// The same, over one who is going its way and crowds it from behind.
const LEADING_PATIENCE: f32 = 0.1;
/// The same, for two who meet head-on. There may be no room to pass at all, so both first say that they are stuck.
const STAND_OFF: f32 = 2.0;
/// Seconds for which an agent keeps moving off: for a nudge, which moves no more of the idle than it must, briefly,
/// which keeps a queue calm, or for long enough to clear a way.
const NUDGE: f32 = 0.05;
const BRIEFLY: f32 = 0.15;
const AT_LENGTH: f32 = 0.3;
/// It does so this many times as long for a ticket's holder, who must be up with it again before it turns back.
const FOR_TICKET: f32 = 2.0;
/// The speed at which it does, as a share of its top speed, and at most in radii a second.
const SPEED_SHARE: f64 = 0.6;
const MOST_SPEED: f64 = 8.0;
/// The same in a queue, which fast agents would otherwise churn.
const MOST_BRIEF_SPEED: f64 = 3.0;
/// The same two for a ticket's holder, for whom all in a passage wait.
const TICKET_SPEED_SHARE: f64 = 0.9;
const MOST_TICKET_SPEED: f64 = 10.0;
/// The most times that a right of way is handed on, so that it cannot go round in a ring for ever.
const MOST_HOPS: u8 = 12;
/// The same for a ticket, which may have a long passage to clear.
const MOST_TICKET_HOPS: u8 = RANKS_A_TICKET as u8 - 4;
/// The cosines between two headings at which one agent walks into another, meets it, and meets it head-on.
const PRESSING: f64 = 0.2;
const ONCOMING: f32 = -0.5;
const HEAD_ON: f32 = -0.9;
/// A walker that loses more than this share of its speed among the idle shoves them, and no longer nudges.
const WADING: f32 = 0.6;
/// One who can move off by less than this many radii is cornered.
const CORNERED: f64 = 0.15;
/// Seconds for which one who is idle then has the right of way.
const ESCAPE: f32 = 1.0;
/// The cosine to which one that it touches is beside it, and not behind.
const BESIDE: f64 = -0.5;
/// The cosine from which it is straight ahead.
const ASLANT: f64 = 0.6;
/// The cosine at which a walker nudges one who is idle, and the cosine and the gap at which that is handed on.
const NUDGING: f64 = 0.35;
const NUDGING_ON: f64 = 0.5;
const NUDGING_GAP: f64 = 0.02;

impl GiveWay {
    fn new(direction: Vec2, rank: f32, hops: u8, duration: f32) -> Self {
        Self { direction, rank, seconds_left: duration, hops, duration }
    }

    /// How `disc` must move off for a neighbour that it touches in the direction `towards`, if it must. `gap` is a share
    /// of their summed radii.
    #[inline]
    pub(super) fn to(other: &Disc, disc: &Disc, towards: DVec2, gap: f64) -> Option<Self> {
        // Those who stand round a heap make room for it to spread.
        if other.is_buried && disc.stance == Stance::Idle {
            return Some(Self::new(-towards.as_vec2(), UNRANKED, 0, AT_LENGTH));
        }
        let lane = other.heading.as_dvec2();
        let hops = other.give_way.map_or(0, |handed_on| handed_on.hops.saturating_add(1));
        let (into, most_hops) = (-lane.dot(towards), if other.rank < 0.0 { MOST_TICKET_HOPS } else { MOST_HOPS });
        // A wall may turn a holder of a ticket into one who is beside it, and then only that one's going back helps.
        let is_wedged = || hops == 0 && other.rank < 0.0 && other.stalled >= STAND_OFF && into > BESIDE;
        if (into < PRESSING && !is_wedged()) || hops > most_hops || !has_right_of_way(other, disc) {
            return None;
        }
        // Any one way may only wedge it tighter, so tickets take turns to send it back, on, and aside as usual.
        let is_aslant = into < ASLANT || disc.stance == Stance::Idle;
        let lot = other.ticket().filter(|_| is_aslant && is_wedged()).map(|ticket| ticket % 4);
        let goes_back = into < 0.0 || matches!(lot, Some(1 | 3));
        if goes_back || lot == Some(0) || into < PRESSING {
            let along = if goes_back { -lane } else { lane };
            return Some(Self::new(
                (along - towards).normalize_or(along).as_vec2(),
                handed_on(other.rank),
                0,
                AT_LENGTH,
            ));
        }
        let duration = duration(other, disc);
        let is_nudged = || if hops == 0 { into >= NUDGING } else { into >= NUDGING_ON && gap <= NUDGING_GAP };
        if duration == BRIEFLY && hops > 0 && other.rank >= 0.0 && (into < NUDGING_ON || gap > 2.0 * NUDGING_GAP) {
            return None;
        }
        if duration == NUDGE && (other.shuffles() || !is_nudged()) {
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
        // A ticket's lasts no longer than it does for the one who hands it on, or two could pass it to and fro.
        let seconds_left = match other.give_way {
            Some(it) if it.rank < 0.0 => it.seconds_left.min(FOR_TICKET * duration),
            None if other.rank < 0.0 => FOR_TICKET * duration,
            _ => duration,
        };
        Some(Self { seconds_left, ..Self::new(direction, handed_on(other.rank), hops, duration) })
    }

    /// A dash out of the way of something that will not stop, which comes before every other right of way.
    pub(super) fn dash(direction: DVec2) -> Self {
        Self::new(direction.as_vec2(), DASH, 0, BRIEFLY)
    }

    /// Turns an urgent one along any wall that it leads into, so that it is handed on down a passage.
    pub(super) fn along_walls(self, mesh: &Mesh, from: Place, disc: &Disc, timestep: Timestep) -> Self {
        if self.duration < AT_LENGTH {
            return self;
        }
        let slide =
            |direction: Vec2| mesh.slide(from, from.point + direction.as_dvec2() * disc.radius).point - from.point;
        let is_free = |moved: &DVec2| moved.length() > CORNERED * disc.radius;
        let towards = |moved: DVec2| Self { direction: moved.normalize().as_vec2(), ..self };
        if let Some(moved) = Some(slide(self.direction)).filter(is_free) {
            return towards(moved);
        }
        let [left, right] = [self.direction.perp(), -self.direction.perp()].map(slide);
        if disc.stance != Stance::Idle || !(DASH + RANKS_A_TICKET as f32..0.0).contains(&self.rank) {
            return Some(if left.length() > right.length() { left } else { right })
                .filter(is_free)
                .map_or(self, towards);
        }
        // One who is idle draws no ticket. To get out of a corner it goes before the holder that drove it there.
        let sides = if mix(timestep.count ^ u64::from(disc.key)) & 1 == 0 { [left, right] } else { [right, left] };
        let escape = |moved| Self { rank: self.rank - 2.0, seconds_left: ESCAPE, ..towards(moved) };
        sides.into_iter().chain([slide(-self.direction)]).find(is_free).map_or(self, escape)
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
        self.direction.is_normalized() && (DASH..=UNRANKED * 2.0).contains(&self.rank)
    }

    /// Sets a disc moving off, in place of what it wished.
    pub fn take_over(self, disc: &mut Disc) {
        let speed = match self.rank {
            ..=DASH => disc.top_speed,
            ..0.0 => (TICKET_SPEED_SHARE * disc.top_speed).min(MOST_TICKET_SPEED * disc.radius),
            _ if self.duration == BRIEFLY => (SPEED_SHARE * disc.top_speed).min(MOST_BRIEF_SPEED * disc.radius),
            _ => (SPEED_SHARE * disc.top_speed).min(MOST_SPEED * disc.radius),
        };
        (disc.wish, disc.heading) = (self.direction.as_dvec2() * speed, self.direction);
        (disc.rank, disc.give_way) = (self.rank, Some(self));
    }
}

/// The seconds for which `disc` moves off for `other`.
fn duration(other: &Disc, disc: &Disc) -> f32 {
    let is_idle = disc.stance == Stance::Idle;
    let insists = || {
        other.rank < 0.0
            || other.stalled >= if is_idle { PATIENCE } else { STAND_OFF }
            || (is_idle && other.lag > WADING)
    };
    // Shoving those who have got back to their posts would never end.
    if !other.is_returning && other.give_way.map_or_else(insists, |handed_on| handed_on.duration >= AT_LENGTH) {
        AT_LENGTH
    } else if is_idle && other.rank >= 0.0 {
        NUDGE
    } else {
        BRIEFLY
    }
}

fn has_right_of_way(other: &Disc, disc: &Disc) -> bool {
    if disc.is_firm_against(other) || (other.is_shut_out && other.give_way.is_none()) {
        return false;
    }
    if other.priority != disc.priority {
        return other.priority > disc.priority;
    }
    match disc.stance {
        Stance::Idle => other.rank < disc.rank && !disc.waits_at_goal_of(other) && !other.is_after(disc),
        Stance::Moving if disc.is_waiting && other.gathering == disc.gathering && other.give_way.is_none() => false,
        Stance::Moving if other.rank < disc.rank => {
            let is_head_on = other.heading.dot(disc.heading) < HEAD_ON
                && !other.is_pressed
                && !disc.is_pressed
                && disc.stalled < STAND_OFF;
            other.give_way.is_some()
                || (other.rank < 0.0 && !is_head_on)
                || disc.give_way.is_some()
                || (!other.is_queued
                    && other.stalled >= if other.leads(disc) { LEADING_PATIENCE } else { PATIENCE }
                    && !is_head_on)
        }
        _ => false,
    }
}
