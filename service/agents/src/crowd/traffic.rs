//! What an agent makes of those in front of it, besides their being in its way.

use glam::Vec2;

use super::disc::{Disc, Stance};

/// One that goes its way at less than this share of its own speed is held up.
pub(super) const HELD_UP: f64 = 0.7;
/// Two are abreast if they are within this many summed radii along their way, and at least this many across it. Their
/// lanes are then as far apart as they are, up to this many.
const ABREAST: f32 = 1.3;
const ACROSS: f32 = 0.4;
const LANE_WIDTH: f32 = 1.2;
/// Seconds that news of headway takes to pass back from one agent to the next, so that a ring does not keep it fresh.
const RELAY: f32 = 0.1;

/// Who is in front of an agent.
#[derive(Default)]
pub(super) struct Traffic {
    pub oncoming: usize,
    /// Those that are going its way, but are held up.
    pub leading: usize,
    pub standing: usize,
    /// The gap to the first on its straight way that it can only wait behind.
    pub dead_end: Option<f32>,
    /// The lane outside those who are abreast of it on the inside of its next bend.
    pub lane: f32,
    /// The least time in a jam, and the oldest ticket, of those that it follows.
    pub ahead_jammed: Option<f32>,
    pub ahead_ticket: Option<u32>,
}

impl Traffic {
    /// Notes a neighbour.
    #[inline]
    pub fn count(&mut self, disc: &Disc, other: &Disc, offset: Vec2) {
        let bodies = (disc.radius + other.radius) as f32;
        let (along, aside) = (disc.heading.dot(offset), disc.heading.perp_dot(offset));
        if other.stance != Stance::Moving || other.is_waiting {
            self.standing += 1;
            if along > 0.0 && aside.abs() < bodies && disc.must_wait_behind(other) {
                lower(&mut self.dead_end, along - (bodies * bodies - aside * aside).sqrt());
            }
            return;
        }
        let (gives_way, likeness) = (other.give_way.is_some(), other.heading.dot(disc.heading));
        let is_slow = other.last_velocity.dot(disc.wish) < HELD_UP * disc.wish.length_squared();
        self.oncoming += usize::from(!gives_way & (likeness < -0.5));
        self.leading += usize::from((gives_way | (likeness > 0.0)) & is_slow & (along > 0.0));
        let inside = aside * f32::from(disc.bend);
        if (other.bend == disc.bend) & (likeness > 0.7) & (inside > ACROSS * bodies) & (along.abs() < ABREAST * bodies)
        {
            self.lane = self.lane.max(other.lane + inside.min(LANE_WIDTH * bodies));
        }
        if disc.lag > 0.1 && !gives_way && likeness > 0.0 && along > 0.0 && other.leads(disc) {
            lower(&mut self.ahead_jammed, other.jammed + RELAY);
            other.ticket().filter(|_| likeness > 0.5).inspect(|&ticket| lower(&mut self.ahead_ticket, ticket));
        }
    }
}

fn lower<T: PartialOrd + Copy>(least: &mut Option<T>, value: T) {
    *least = least.filter(|&least| least < value).or(Some(value));
}
