//! Looks ahead: tries a fan of directions against everyone in front, and takes the one that promises the most headway.
//!
//! The work is done in a frame where the agent's wish is `[1, 0]` and its look reaches 1, so the fan is a constant and
//! the sums over it compile to vector instructions.

use glam::{DVec2, Vec2};
use navgen::mesh::{Mesh, Place};

use super::disc::{Disc, Stance};
use super::headway::headway;
use super::neighbors::Neighbors;
use super::traffic::{HELD_UP, Traffic};
use crate::agent::Avoidance;
use crate::line_of_sight::first_wall;

const WAYS: usize = 16;
type Fan = [f32; WAYS];

/// The cosines and sines of 0, -5, then 11, 22, 36, 52, 70, 90 and 110 degrees to the right and to the left.
#[rustfmt::skip]
const COSINES: Fan = [1.0, 0.9961, 0.9816, 0.9816, 0.9271, 0.9271, 0.809, 0.809, 0.6156, 0.6156, 0.342, 0.342, 0.0, 0.0, -0.342, -0.342];
#[rustfmt::skip]
const SINES: Fan = [0.0, -0.0871, -0.1908, 0.1908, -0.3746, 0.3746, -0.5877, 0.5877, -0.788, 0.788, -0.9396, 0.9396, -1.0, 1.0, -0.9396, 0.9396];

/// Seconds of its own motion that an agent looks ahead.
const HORIZON: f64 = 1.0;
/// The least and the most that it looks ahead, in radii. In a press it looks the least.
const REACH: [f64; 2] = [4.0, 10.0];
/// Widens bodies, to pass with a little to spare.
const BERTH: f32 = 1.1;
/// What an open way at a right angle is worth, where one straight ahead is worth one more.
const SIDEWAYS_WORTH: f32 = 0.6;
/// Favours the right-hand side, which breaks the symmetry of a head-on meeting and forms lanes.
const KEEP_RIGHT: f32 = 0.04;
/// Favours the side that it is already dodging to, so that it does not dither.
const KEEP_SIDE: f32 = 0.08;
/// How far to the right each oncoming agent after the first turns its preference, and all of them at most, as tangents.
/// So opposing streams unzip into two lanes.
const DRIFT: f32 = 0.5;
const MOST_DRIFT: f32 = 1.5;
/// Is added to every clearance, so that where all ways are blocked its preferences still decide.
const LEAST_CLEARANCE: f32 = 0.1;
/// This many neighbours make a press, this many oncoming a stream, and this many held up ahead a queue.
const SEVERAL: usize = 3;
/// It slows so as to be this many seconds from a collision.
const HEADWAY: f64 = 0.3;
/// The steps of pace between standing and full speed. It keeps most of its pace, since contacts stop it.
const PACES: u8 = 16;
const SLOWEST_PACE: u8 = 11;
/// In a queue it turns no further than this, and leaves this many radii free ahead. Once the queue has stood for this
/// many seconds it creeps on, so that a ring of agents who wait for each other comes to touch, and is unpicked.
const QUEUE_COSINE: f32 = 0.8;
const QUEUE_GAP: f64 = 2.0;
const QUEUE_PATIENCE: f32 = 4.0;
const CREEP: u8 = 1;
/// One who has lately lost more than this share of its speed is merging with others.
pub(super) const MERGING_LAG: f32 = 0.1;
/// The radii by which a lane narrows at each look, once nobody is on its inside.
const LANE_DECAY: f32 = 0.25;
/// Seconds without headway for which it tries to get round a body that will not move.
const HALT_PATIENCE: f32 = 0.8;
/// It halts this many radii short of such a body.
const HALT_GAP: f64 = 0.5;
/// The most directions that are tested against walls.
const WALL_TESTS: usize = 4;

impl Avoidance {
    /// Whether one that was read from a snapshot can be used.
    pub fn is_sound(self) -> bool {
        usize::from(self.way) < WAYS && self.slowing <= PACES && self.lane >= 0.0
    }

    /// Whether it goes straight on at full speed.
    #[inline]
    pub(super) fn is_clear(self) -> bool {
        (self.way == 0) & (self.slowing == 0) & !self.waits
    }

    /// The velocity to aim for in place of `wish`.
    #[inline]
    pub fn apply(self, wish: DVec2) -> DVec2 {
        direction(self.way.into()).rotate(wish) * (f64::from(PACES - self.slowing) / f64::from(PACES))
    }

    /// Picks a way and a pace for a disc that has `close` neighbours. `others` is only lent for its memory.
    pub(super) fn choose(
        neighbors: &Neighbors,
        disc: &Disc,
        mesh: &Mesh,
        place: Place,
        close: usize,
        others: &mut Vec<Other>,
    ) -> Self {
        let speed = disc.wish.length();
        let farthest = REACH[usize::from(close < SEVERAL)] * disc.radius;
        let reach = (speed * HORIZON).max(REACH[0] * disc.radius).min(farthest).min(disc.remaining.into());
        if speed <= 0.0 || reach <= 0.0 || disc.shuffles() {
            return Self::default();
        }
        let ahead = disc.wish / speed;
        let traffic = survey(neighbors, disc, ahead, speed, reach, others);
        let Traffic { oncoming, leading, standing, ahead_jammed, ahead_ticket, .. } = traffic;
        let lane = traffic.lane.max(disc.avoidance.lane.min(disc.lane) - LANE_DECAY * disc.radius as f32);
        let paced = |way: usize, pace: f64, slowest: u8, waits: bool| {
            let steps = |pace: f64, slowest: u8| ((pace * f64::from(PACES)) as u8).clamp(slowest, PACES);
            let behind =
                if disc.time_gap > 0.0 { headway(neighbors, disc, direction(way).rotate(ahead), speed) } else { 1.0 };
            let slowing = PACES - steps(pace, slowest).min(steps(behind + 0.5 / f64::from(PACES), CREEP));
            Self {
                way: way as u8,
                slowing,
                waits: waits || behind < HELD_UP,
                halts: false,
                lane,
                ahead_jammed,
                ahead_ticket,
            }
        };
        if let Some(gap) =
            traffic.dead_end.map(f64::from).filter(|_| disc.stalled >= HALT_PATIENCE || disc.waits_its_turn)
        {
            let stop = if disc.is_waiting { 2.0 * HALT_GAP } else { HALT_GAP } * disc.radius;
            let halted = Self { slowing: PACES, waits: true, halts: true, ..Self::default() };
            return if gap < stop { halted } else { paced(0, gap / (speed * HEADWAY), 2 * CREEP, true) };
        }
        // Most looks end here, and so never work out the whole fan.
        if oncoming < SEVERAL && others.iter().all(|other| other.clearance(0) >= 1.0) {
            return paced(0, 1.0, PACES, false);
        }
        let mut clear: Fan = [1.0; WAYS];
        for other in &*others {
            clear =
                std::array::from_fn(
                    |way| if other.clearance(way) < clear[way] { other.clearance(way) } else { clear[way] },
                );
        }
        // Behind several who are held up on their way to the same place, going round only moves the queue about.
        let closes_in = disc.is_chasing && disc.bend == 0;
        let waits = leading >= SEVERAL && oncoming <= 1 && standing == 0 && !closes_in;
        if waits {
            (0..WAYS).filter(|&way| COSINES[way] < QUEUE_COSINE).for_each(|way| clear[way] = -LEAST_CLEARANCE);
        }
        let way = disc.avoidance.best_open_way(&mut clear, oncoming, |way, share| {
            let hit = first_wall(mesh, place, place.point + direction(way).rotate(ahead) * (reach * f64::from(share)));
            hit.map(|hit| (hit.place.point.distance(place.point) / reach) as f32)
        });
        let (gap, slowest) = match waits && disc.time_gap <= 0.0 {
            true => (QUEUE_GAP * disc.radius, if disc.jammed > QUEUE_PATIENCE { CREEP } else { 0 }),
            false => (0.0, SLOWEST_PACE),
        };
        paced(way, (f64::from(clear[way]) * reach - gap) / (speed * HEADWAY).min(reach), slowest, waits)
    }

    /// The way to take after this one. Rays are dear, so `wall_within` is asked only about a way that would win.
    fn best_open_way(self, clear: &mut Fan, oncoming: usize, wall_within: impl Fn(usize, f32) -> Option<f32>) -> usize {
        let lean = KEEP_RIGHT - KEEP_SIDE * side(self.way.into());
        let drift = (DRIFT * oncoming.saturating_sub(1) as f32).min(MOST_DRIFT);
        let preference: Fan = std::array::from_fn(|way| {
            let bias = if way == 0 { lean.abs() } else { -lean * side(way) };
            (SIDEWAYS_WORTH + COSINES[way] - drift * SINES[way]) * (1.0 + bias)
        });
        let best = |clear: &Fan, among: u32| {
            let worth = |way: usize| (way, (clear[way] + LEAST_CLEARANCE) * preference[way]);
            let ways = (1..WAYS).filter(|way| among >> way & 1 == 1).map(worth);
            ways.fold(worth(0), |best, next| if next.1 > best.1 { next } else { best }).0
        };
        // A bit for each way. The path says that the first is free of walls.
        let mut tested = 1;
        for _ in 0..WALL_TESTS {
            let way = best(clear, u32::MAX);
            let wall = if tested >> way & 1 == 1 { None } else { wall_within(way, clear[way]) };
            let Some(free) = wall else { return way };
            tested |= 1 << way;
            // A wall that stops this way is likely to stop those further to the same side.
            for wider in (way..WAYS).filter(|&wider| side(wider) == side(way)) {
                clear[wider] = clear[wider].min(free);
            }
        }
        best(clear, tested)
    }
}

/// -1 for a way to the right, 1 for one to the left, and 0 for straight on.
fn side(way: usize) -> f32 {
    if way == 0 { 0.0 } else { SINES[way].signum() }
}

fn direction(way: usize) -> DVec2 {
    DVec2::new(COSINES[way].into(), SINES[way].into())
}

/// A neighbour, in the frame of the agent that looks.
#[derive(Clone, Copy)]
pub(super) struct Other {
    offset: Vec2,
    velocity: Vec2,
    /// The squared distance, less that at which they touch.
    apart: f32,
    leniency: f32,
}

impl Other {
    /// The share of the look that can be gone along a way before meeting it.
    #[inline(always)]
    fn clearance(&self, way: usize) -> f32 {
        let (x, y) = (COSINES[way] - self.velocity.x, SINES[way] - self.velocity.y);
        let closing = self.offset.x * x + self.offset.y * y;
        let discriminant = closing * closing - (x * x + y * y) * self.apart;
        let time = self.apart / (closing + discriminant.abs().sqrt()) + self.leniency;
        if (closing > 0.0) & (discriminant > 0.0) { time } else { 1.0 }
    }
}

/// Sums up those in front of a disc, and lists the ones that it must miss in `others`.
fn survey(
    neighbors: &Neighbors,
    disc: &Disc,
    ahead: DVec2,
    speed: f64,
    reach: f64,
    others: &mut Vec<Other>,
) -> Traffic {
    let (mut traffic, into_frame) = (Traffic::default(), DVec2::new(ahead.x, -ahead.y));
    let (per_length, per_speed) = (into_frame / reach, into_frame / speed);
    others.clear();
    neighbors.around(disc, disc.position + ahead * (0.5 * reach), 0.5 * reach + disc.radius, |other| {
        let offset = other.position - disc.position;
        if disc.is_after(other) {
            return;
        }
        traffic.count(disc, other, offset.as_vec2());
        // Where ways merge, it is for the one behind to hold back.
        let is_merging = disc.lag > MERGING_LAG && other.stance == Stance::Moving && !other.is_waiting;
        if is_merging && other.priority <= disc.priority && disc.leads(other) {
            return;
        }
        let (offset, velocity) = (per_length.rotate(offset).as_vec2(), per_speed.rotate(other.velocity).as_vec2());
        // One that is touched already is shrunk, so that the ways along its side stay open.
        let (size, squared_distance) = (BERTH * ((disc.radius + other.radius) / reach) as f32, offset.length_squared());
        let apart = (squared_distance - size * size).max(0.15 * squared_distance);
        others.push(Other { offset, velocity, apart, leniency: leniency(disc, other) });
    });
    traffic
}

/// What is added to the clearance from a neighbour that can be counted on to make way.
fn leniency(disc: &Disc, other: &Disc) -> f32 {
    if other.is_firm_against(disc) {
        0.0
    } else if other.gives_way() && other.priority < disc.priority {
        0.8
    } else if other.makes_way_for(disc) || (other.is_waiting && !disc.must_wait_behind(other)) {
        // The longer that it finds no way round, the readier it is to go through.
        0.2 + disc.stalled
    } else {
        0.0
    }
}
