//! Keeps bodies apart, in two stages.
//!
//! First each agent takes its share of every collision that the step would bring, which is what makes a crowd flow.
//! Then its step is cut to its part of the room between it and each neighbour. As the two parts make 1, they can never
//! overlap by more than [`SQUEEZE`], however many push from behind.

use glam::DVec2;
use navgen::mesh::{Mesh, Place};

use super::disc::{Disc, Stance};
use super::neighbors::Neighbors;
use crate::agent::{Body, ContactState, GiveWay};
use crate::rng::Rng;
use crate::timestep::Timestep;
use crate::vector::at_most;

/// The share of their summed radii by which two bodies may be pressed together.
const SQUEEZE: f64 = 0.045;
/// Only spawning or placing puts bodies deeper inside each other than this share.
const BURIED: f64 = 0.18;
/// An overlap below this share is left alone, so that a pack comes to rest.
const RESTING_OVERLAP: f64 = 0.015;
/// Bodies touch where the gap is below this share.
const TOUCH: f64 = 0.15;
/// The gap, in radii, within which two agents are sure to notice each other.
const CLOSE: f64 = 0.6;
/// The share of an overlap that is undone in a second.
const RECOVERY_RATE: f64 = 14.0;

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
    /// How many others it lies deep inside, and the sum of the ways out of them.
    buried: u32,
    way_out: DVec2,
    /// Whether it touches one who has arrived where it is going.
    pub has_met_pack: bool,
}

impl Contacts {
    /// How many were close to the last agent.
    pub fn count(&self) -> usize {
        self.limits.len()
    }

    /// Takes one agent's step, and moves its body.
    #[inline]
    pub fn resolve(
        &mut self,
        neighbors: &Neighbors,
        disc: &Disc,
        mesh: &Mesh,
        start: Place,
        timestep: Timestep,
        body: &mut Body,
    ) {
        body.velocity = DVec2::ZERO;
        body.contact_state = ContactState::UNTOUCHED;
        let free_step = disc.velocity * timestep.dt;
        let mut step = free_step;
        self.limits.clear();
        (self.buried, self.way_out, self.has_met_pack) = (0, DVec2::ZERO, false);
        if disc.gives_way() {
            let (full_step, leeway) = (disc.top_speed * timestep.dt, 0.5 * disc.radius);
            // The search for neighbours mostly need not wait for a root.
            let longest = if full_step <= leeway { full_step } else { shorter_of(full_step, free_step, leeway) };
            neighbors.around(disc, disc.position, disc.radius + (2.0 * longest).max(CLOSE * disc.radius), |other| {
                self.meet(disc, other, timestep, &mut step, &mut body.contact_state);
            });
            if let Some(new) = &mut body.contact_state.give_way {
                *new = new.along_walls(mesh, start, disc, timestep);
            } else if let Some(old) = disc.give_way {
                body.contact_state.give_way = old.after(timestep.dt);
            }
            step += self.way_out * recovery(timestep);
            // The middle of a heap would otherwise lock solid.
            if self.buried >= 2 {
                (body.contact_state.buried, body.contact_state.give_way) = (true, None);
                self.limits.clear();
            }
            if !self.limits.is_empty() || step != free_step {
                step = nearest_allowed(if step == free_step { step } else { at_most(step, longest) }, &self.limits);
            }
        }
        if step != DVec2::ZERO {
            let end = self.slide(mesh, start, step);
            let moved = end.point - start.point;
            body.position = end.point;
            if end.polygon != start.polygon {
                body.stand_at(end, mesh);
            }
            body.contact_state.scraped = moved.distance_squared(step) > 0.01 * step.length_squared();
            let is_free = step == free_step && end.point == start.point + step;
            body.velocity = if is_free { disc.velocity } else { at_most(moved * timestep.rate, disc.top_speed) };
        }
    }

    /// Bends the step for one neighbour, and notes the limit that it sets.
    #[inline]
    fn meet(&mut self, disc: &Disc, other: &Disc, timestep: Timestep, step: &mut DVec2, felt: &mut ContactState) {
        let (offset, bodies) = (other.position - disc.position, disc.radius + other.radius);
        if bodies <= 0.0 {
            return;
        }
        let distance = offset.length();
        let towards = if distance > 1e-9 * bodies { offset / distance } else { parting_direction(disc, other) };
        let gap = distance - bodies;

        if gap < TOUCH * bodies {
            self.has_met_pack |= disc.stance == Stance::Moving && other.waits_at_goal_of(disc);
            feel(disc, other, towards, gap / bodies, felt);
        }
        if gap < -BURIED * bodies {
            (self.buried, self.way_out) = (self.buried + 1, self.way_out + towards * gap);
            return;
        }

        let overlap = -gap - RESTING_OVERLAP * bodies;
        let allowed = if overlap > 0.0 { -overlap * recovery(timestep) } else { gap.max(0.0) };
        // The other may be stopped by something, so it is not counted on to retreat faster than it did.
        let retreat = other.velocity.dot(towards).min(other.last_velocity.dot(towards)) * timestep.dt;
        let excess = step.dot(towards) - retreat - allowed;
        if excess > 0.0 {
            *step -= towards * (excess * disc.share(other, towards));
        }

        // Of two that are close, the one that is closing the gap gets the more of the room.
        let part = if !other.gives_way() {
            1.0
        } else if gap < CLOSE * disc.radius.min(other.radius) {
            let claim = |velocity: DVec2| (velocity.dot(towards) * timestep.dt).max(0.0) + RESTING_OVERLAP * bodies;
            claim(disc.velocity) / (claim(disc.velocity) + claim(-other.velocity))
        } else {
            0.5
        };
        self.limits.push(Limit { direction: towards, room: part * (gap + SQUEEZE * bodies).max(0.0) });
    }

    /// Moves along the mesh. Where a wall would deflect the step into a neighbour, the wall becomes one more limit.
    #[inline]
    fn slide(&mut self, mesh: &Mesh, start: Place, mut step: DVec2) -> Place {
        for _ in 0..2 {
            let to = start.point + step;
            let end = if mesh.holds(start.polygon, to) { Place { point: to, ..start } } else { mesh.slide(start, to) };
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

#[inline(never)]
fn shorter_of(full_step: f64, free_step: DVec2, leeway: f64) -> f64 {
    full_step.min(free_step.length() + leeway)
}

/// Notes what an agent learns from touching another.
fn feel(disc: &Disc, other: &Disc, towards: DVec2, gap: f64, contact_state: &mut ContactState) {
    contact_state.touching = contact_state.touching.saturating_add(1);
    contact_state.queued |= disc.queues_behind(other, towards.as_vec2());
    if other.stance != Stance::Moving {
        contact_state.taken_within = contact_state.taken_within.max(2.0 * (disc.radius + other.radius));
    }
    if let Some(give_way) = GiveWay::to(other, disc, towards, gap) {
        contact_state.give_way = Some(give_way.or(contact_state.give_way));
    }
}

/// The share of an overlap that is undone in a step.
fn recovery(timestep: Timestep) -> f64 {
    (RECOVERY_RATE * timestep.dt).min(0.5)
}

/// A direction for two agents on one point, which is opposite for the other of them.
fn parting_direction(disc: &Disc, other: &Disc) -> DVec2 {
    let direction = Rng::new(0, (disc.key ^ other.key).into(), 0).square().normalize_or(DVec2::X);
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
            let mut rng = Rng::new(seed, 0, 0);
            let limits: Vec<_> =
                (0..seed % 7).map(|_| Limit { direction: rng.square().normalize(), room: rng.unit() }).collect();
            let is_allowed = |step: DVec2| limits.iter().all(|limit| step.dot(limit.direction) <= limit.room + 1e-9);
            let wanted = rng.square() * 2.0;
            let found = nearest_allowed(wanted, &limits);
            assert!(is_allowed(found));
            for other in (0..500).map(|_| rng.square() * 2.0).filter(|&step| is_allowed(step)) {
                assert!(found.distance(wanted) <= other.distance(wanted) + 1e-9);
            }
        }
    }
}
