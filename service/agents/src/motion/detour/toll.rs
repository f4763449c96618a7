//! What a straight leg costs one agent, with the bodies on it.
//!
//! Costs are lengths, as on the mesh: a delay counts as the distance that the agent would walk in that time.

use glam::DVec2;
use navgen::Navigator;
use navgen::mesh::Place;
use smallvec::SmallVec;

use crate::crowd::{Disc, Hindrances, Stance};
use crate::line_of_sight::trace_walk;

/// A leg is shut by a firm body that it comes within this share of their summed radii of. For the path that an agent
/// follows it is less while the agent makes headway, as it steers round a body that it only grazes.
const SHUT: f64 = 0.995;
const PLAINLY_SHUT: f64 = 0.85;
/// Bodies take a toll up to this many summed radii to the side, and the more the nearer they are.
const SWATH: f64 = 1.5;
/// The toll for pushing past one who is idle, in summed radii.
const SHOVE: f64 = 2.0;
/// The length of a queue that one body stands for, in summed radii, and the least pace that a queue is taken to keep.
const QUEUE_SPACING: f64 = 1.0;
const LEAST_PACE: f64 = 0.06;
/// Those who strike a quarry or an obstacle stand within this many summed radii of it.
const RING: f64 = 2.0;
/// They are no concern of a chaser that is more than this many off, as they will have changed by the time it is there.
const CLOSING_IN: f64 = 5.0;

/// A straight leg, priced.
#[derive(Default)]
pub(super) struct Leg<'a> {
    /// With terrain and the toll.
    pub cost: f64,
    pub toll: f64,
    /// The first body that shuts it, and how far along that is.
    pub blocker: Option<(f64, &'a Disc)>,
    /// The same for an idle body that would have to step aside.
    pub bystander: Option<(f64, &'a Disc)>,
    /// How far from the agent it meets the mob: those who strike what it means to break, and those who wait for a turn
    /// at that or at its quarry.
    pub mob: Option<f64>,
}

/// Prices legs for one agent.
pub(super) struct Tolls<'a> {
    pub navigator: &'a Navigator,
    pub disc: &'a Disc,
    /// The steps taken so far.
    pub work: u64,
    hindrances: &'a Hindrances<'a>,
    /// The end of its path, and how near it must get if it may not stop beside one who stands there.
    goal: DVec2,
    within: Option<f64>,
    shut: f64,
    /// Whether legs are followed across the mesh.
    casts_rays: bool,
}

impl<'a> Tolls<'a> {
    pub fn new(
        navigator: &'a Navigator,
        hindrances: &'a Hindrances,
        disc: &'a Disc,
        goal: DVec2,
        within: Option<f64>,
    ) -> Self {
        let shut = if disc.stalled > 0.5 { SHUT } else { PLAINLY_SHUT };
        Self { navigator, disc, work: 0, hindrances, goal, within, shut, casts_rays: true }
    }

    /// From now on only tolls count, so where no leg can change its level, none is tested against walls and terrain.
    pub fn be_quick(&mut self) {
        self.casts_rays = self.navigator.mesh().has_joins();
    }

    /// From now on a leg that grazes a firm body is shut.
    pub fn be_exact(&mut self) {
        self.shut = SHUT;
    }

    /// A leg inside one polygon.
    pub fn cross(&mut self, from: Place, to: DVec2) -> Leg<'a> {
        let cost = from.point.distance(to) * self.navigator.multiplier(from.polygon);
        let mut leg = Leg { cost, ..Leg::default() };
        self.charge(&mut leg, [from.point, to], self.navigator.mesh().level(from.polygon), 0.0);
        leg
    }

    /// Those who stand so close to a body that the agent cannot pass between.
    pub fn too_close_to(&mut self, body: &Disc) -> SmallVec<[&'a Disc; 8]> {
        let (disc, mut found) = (self.disc, SmallVec::new());
        let reach = body.radius + 2.0 * disc.radius;
        let work =
            self.hindrances.along([body.position, body.position + DVec2::X * reach], body.level, 1.0, reach, |other| {
                let stands = other.stance == Stance::Idle || other.is_firm_against(disc);
                let is_other = other.agent != body.agent && other.agent != disc.agent && !other.waits_at_goal_of(disc);
                let is_close = other.position.distance(body.position) < SHUT * (reach + other.radius);
                if stands && is_other && is_close && !self.is_at_goal(other, disc.radius + other.radius) {
                    found.push(other);
                }
            });
        self.work += work;
        found
    }

    /// Any leg and its end, unless a wall is in the way.
    pub fn trace(&mut self, from: Place, to: DVec2) -> Option<(Leg<'a>, Place)> {
        if !self.casts_rays {
            return Some((self.cross(from, to), Place { point: to, ..from }));
        }
        let (navigator, mesh) = (self.navigator, self.navigator.mesh());
        let (mut cost, mut stretches) = (0.0, SmallVec::<[(i32, f64); 4]>::new());
        let end = trace_walk(mesh, from, to, |polygon, length| {
            (self.work, cost) = (self.work + 1, cost + length * navigator.multiplier(polygon));
            match stretches.last_mut() {
                Some((level, so_far)) if *level == mesh.level(polygon) => *so_far += length,
                _ => stretches.push((mesh.level(polygon), length)),
            }
        })?;
        let mut leg = Leg { cost, ..Leg::default() };
        let (direction, mut along) = ((to - from.point).normalize_or_zero(), 0.0);
        for (level, length) in stretches {
            self.charge(&mut leg, [along, along + length].map(|it| from.point + direction * it), level, along);
            along += length;
        }
        Some((leg, end))
    }

    /// Adds the bodies by a stretch of a leg, which lies on one level and starts `before` along it.
    fn charge(&mut self, leg: &mut Leg<'a>, [from, to]: [DVec2; 2], level: i32, before: f64) {
        let ((direction, length), disc) = ((to - from).normalize_and_length(), self.disc);
        if length <= 0.0 {
            return;
        }
        let work = self.hindrances.along([from, to], level, SWATH, disc.radius, |other| {
            let (offset, bodies) = (other.position - from, disc.radius + other.radius);
            let (along, aside) = (direction.dot(offset), direction.perp_dot(offset).abs());
            if aside >= SWATH * bodies || other.agent == disc.agent || other.waits_at_goal_of(disc) {
                return;
            }
            if self.is_of_mob(other) {
                let distance = other.position.distance(disc.position);
                leg.mob = Some(leg.mob.map_or(distance, |nearest| nearest.min(distance)));
            }
            let is_firm = other.is_firm_against(disc);
            let is_met = || {
                // From beside a body, a leg is free unless it leads further in.
                let reach = (self.shut * bodies).min(0.97 * offset.length());
                offset.distance_squared(direction * along.clamp(0.0, length)) < reach * reach
            };
            let toll = if is_firm || other.stance == Stance::Idle {
                if self.is_at_goal(other, bodies) {
                    return;
                }
                let first = if is_firm { &mut leg.blocker } else { &mut leg.bystander };
                if first.is_none_or(|(nearest, _)| before + along < nearest) && is_met() {
                    *first = Some((before + along, other));
                }
                if is_firm { 0.0 } else { SHOVE }
            } else {
                QUEUE_SPACING * (1.0 / f64::from(1.0 - other.lag).max(LEAST_PACE) - 1.0)
            };
            if (0.0..length).contains(&along) {
                let toll = toll * (bodies - aside / SWATH);
                (leg.toll, leg.cost) = (leg.toll + toll, leg.cost + toll);
            }
        });
        self.work += work;
    }

    /// Whether a body is one of those who stand round the agent's quarry.
    pub fn rings_quarry(&self, other: &Disc) -> bool {
        self.disc.is_chasing && self.rings_goal(other)
    }

    fn rings_goal(&self, other: &Disc) -> bool {
        other.position.distance_squared(self.goal) < (RING * (self.disc.radius + other.radius)).powi(2)
    }

    /// Whether a body strikes what the agent means to break, or is ahead of it and has no way that would do for both.
    fn is_of_mob(&self, other: &Disc) -> bool {
        let disc = self.disc;
        let is_ahead = || other.gathering == disc.gathering && other.remaining < disc.remaining;
        let waits = || other.is_shut_out && !other.waits_its_turn && other.radius <= disc.radius && is_ahead();
        let strikes = || other.stance == Stance::Holding && self.rings_goal(other);
        (disc.is_chasing && waits()) || (disc.is_besieging && (waits() || strikes()))
    }

    /// Whether the walk is over before the agent meets a body.
    fn is_at_goal(&self, other: &Disc, bodies: f64) -> bool {
        let distance = other.position.distance(self.goal);
        if self.disc.is_chasing && f64::from(self.disc.remaining) > CLOSING_IN * bodies {
            return self.rings_quarry(other);
        }
        self.within.map_or(distance < bodies, |within| {
            distance + bodies <= within || (distance < bodies && bodies - distance < within)
        })
    }
}
