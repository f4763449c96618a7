//! Keeps bodies apart, in two stages.
//!
//! First each agent takes its share of every collision that the step would bring, which is what makes a crowd flow.
//! Then its step is cut to at most half of the room between it and each neighbour. As the neighbour's is too, they
//! can never overlap by more than [`SQUEEZE`], however many push from behind.

use glam::DVec2;
use navgen::mesh::{Mesh, Place};

use super::{Crowd, Disc, Outcome, Stance};
use crate::beat::Beat;
use crate::dice::Dice;

/// The share of their summed radii by which two bodies may be pressed together.
const SQUEEZE: f64 = 0.1;
/// An overlap below this share is left alone, so that a pack comes to rest.
const RESTING_OVERLAP: f64 = 0.01;
/// The share of an overlap that is undone in a second.
const RECOVERY_RATE: f64 = 8.0;
/// The share of a passer's speed at which an idle agent steps out of its way.
const SIDESTEP: f64 = 0.4;

/// A step may go no further than `room` along the unit vector `direction`.
#[derive(Clone, Copy, Debug)]
struct Limit {
    direction: DVec2,
    room: f64,
}

/// The limits on one agent's step. It is reused from agent to agent.
#[derive(Default)]
pub(super) struct Contacts {
    limits: Vec<Limit>,
}

impl Contacts {
    /// How many were close to the last agent.
    pub fn count(&self) -> usize {
        self.limits.len()
    }

    /// Takes one agent's step.
    #[inline]
    pub fn resolve(&mut self, crowd: &Crowd, disc: &Disc, mesh: &Mesh, start: Place, beat: Beat) -> Outcome {
        let mut outcome = Outcome { place: Some(start), ..Outcome::default() };
        let free_step = disc.velocity * beat.dt;
        let mut step = free_step;
        self.limits.clear();
        if disc.gives_way() {
            let longest = (disc.top_speed * beat.dt).min(free_step.length() + 0.5 * disc.radius);
            crowd.around(disc, disc.position, disc.radius + 2.0 * longest, |other| {
                self.meet(disc, other, beat, &mut step, &mut outcome);
            });
            if !self.limits.is_empty() || step != free_step {
                step = nearest_allowed(step.clamp_length_max(longest), &self.limits);
            }
        }
        if step != DVec2::ZERO {
            let end = self.slide(mesh, start, step);
            let moved = end.point - start.point;
            outcome.place = Some(end);
            outcome.jostle.scraped = moved.distance_squared(step) > 0.01 * step.length_squared();
            let is_free = step == free_step && end.point == start.point + step;
            outcome.velocity =
                if is_free { disc.velocity } else { (moved * beat.rate).clamp_length_max(disc.top_speed) };
        }
        outcome
    }

    /// Bends the step for one neighbour, and notes the limit that it sets.
    #[inline]
    fn meet(&mut self, disc: &Disc, other: &Disc, beat: Beat, step: &mut DVec2, outcome: &mut Outcome) {
        let (offset, bodies) = (other.position - disc.position, disc.radius + other.radius);
        if bodies <= 0.0 {
            return;
        }
        let distance = offset.length();
        let towards = if distance > 1e-9 * bodies { offset / distance } else { parting_direction(disc, other) };
        let gap = distance - bodies;

        if gap < 0.15 * bodies {
            outcome.jostle.touching = true;
            outcome.met_pack |= disc.stance == Stance::Moving && other.waits_at_goal_of(disc);
            if other.stance != Stance::Moving {
                outcome.jostle.taken_within = outcome.jostle.taken_within.max(2.0 * bodies);
            }
            if other.stance == Stance::Moving && disc.makes_way_for(other) {
                step_aside(disc, other, towards, beat, step);
            }
        }

        let overlap = -gap - RESTING_OVERLAP * bodies;
        let allowed = if overlap > 0.0 { -overlap * (RECOVERY_RATE * beat.dt).min(0.5) } else { gap.max(0.0) };
        let excess = (*step - other.velocity * beat.dt).dot(towards) - allowed;
        if excess > 0.0 {
            *step -= towards * (excess * disc.share(other, towards));
        }

        // Bodies that were put inside each other must be free to move, or the middle of a heap would lock solid.
        let room = gap + SQUEEZE * bodies;
        if room > -SQUEEZE * bodies {
            let part = if other.gives_way() { 0.5 } else { 1.0 };
            self.limits.push(Limit { direction: towards, room: part * room.max(0.0) });
        }
    }

    /// Moves along the mesh. Where a wall would deflect the step into a neighbour, the wall becomes one more limit.
    #[inline]
    fn slide(&mut self, mesh: &Mesh, start: Place, mut step: DVec2) -> Place {
        for _ in 0..2 {
            let end = mesh.slide(start, start.point + step);
            let moved = end.point - start.point;
            if self.limits.iter().all(|limit| moved.dot(limit.direction) <= limit.room + mesh.tolerance()) {
                return end;
            }
            let into_wall = (step - moved).normalize_or_zero();
            self.limits.push(Limit { direction: into_wall, room: moved.dot(into_wall).max(0.0) });
            step = nearest_allowed(step, &self.limits);
        }
        start
    }
}

/// Moves an idle agent out of the lane of one that walks into it, rather than along it.
fn step_aside(disc: &Disc, passer: &Disc, towards: DVec2, beat: Beat, step: &mut DVec2) {
    let is_sought = passer.remaining < 1.5 * (disc.radius + passer.radius) && passer.is_chasing;
    let Some(lane) = passer.wish.try_normalize().filter(|_| !is_sought && !disc.waits_at_goal_of(passer)) else {
        return;
    };
    let head_on = -lane.dot(towards);
    if head_on > 0.0 {
        let aside = if lane.perp_dot(towards) <= 0.0 { lane.perp() } else { -lane.perp() };
        let wanted = SIDESTEP * head_on * passer.wish.length() * beat.dt;
        *step += aside * (wanted - step.dot(aside)).max(0.0);
    }
}

/// A direction for two agents on one point, which is opposite for the other of them.
fn parting_direction(disc: &Disc, other: &Disc) -> DVec2 {
    let direction = Dice::new(0, (disc.key ^ other.key).into(), 0).square().normalize_or(DVec2::X);
    if disc.key < other.key { direction } else { -direction }
}

/// The step nearest to `wanted` within every limit. Standing still is always within them.
#[inline]
fn nearest_allowed(wanted: DVec2, limits: &[Limit]) -> DVec2 {
    let mut best = wanted;
    for (count, limit) in limits.iter().enumerate() {
        if best.dot(limit.direction) <= limit.room {
            continue;
        }
        // The best step now lies on this limit's line, in the stretch that the earlier limits leave.
        let (base, along) = (limit.direction * limit.room, limit.direction.perp());
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in &limits[..count] {
            let (rate, room) = (along.dot(earlier.direction), earlier.room - base.dot(earlier.direction));
            if rate > 1e-9 {
                most = most.min(room / rate);
            } else if rate < -1e-9 {
                least = least.max(room / rate);
            }
        }
        if least > most {
            return DVec2::ZERO;
        }
        best = base + along * wanted.dot(along).max(least).min(most);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_allowed_step_is_nearer_than_the_one_found() {
        for seed in 0..300 {
            let mut dice = Dice::new(seed, 0, 0);
            let limits: Vec<_> =
                (0..seed % 7).map(|_| Limit { direction: dice.square().normalize(), room: dice.unit() }).collect();
            let is_allowed = |step: DVec2| limits.iter().all(|limit| step.dot(limit.direction) <= limit.room + 1e-9);
            let wanted = dice.square() * 2.0;
            let found = nearest_allowed(wanted, &limits);
            assert!(is_allowed(found));
            for other in (0..500).map(|_| dice.square() * 2.0).filter(|&step| is_allowed(step)) {
                assert!(found.distance(wanted) <= other.distance(wanted) + 1e-9);
            }
        }
    }
}
