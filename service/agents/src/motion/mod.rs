//! Turns what a brain wants into a velocity: path following, steering forces, knock-back and links.

mod crossing;
mod path;
mod planner;
mod walk;

use glam::DVec2;
use navd_api::EventType;
use navgen::Navigator;
use serde::{Deserialize, Serialize};

pub(crate) use crossing::{Crossing, find_footing};
pub(crate) use path::sees;
pub(crate) use planner::plan;
pub(crate) use walk::{Goal, Nearness, Progress, Walk};

use crate::beat::{Beat, count_down};
use crate::crowd::{Disc, Stance};
use crate::outbox::Outbox;
use crate::roster::{Body, Label, Traits};
use crate::terrain::Terrain;
use path::Course;

/// Radians a second.
const TURN_RATE: f64 = 3.0 * std::f64::consts::PI;
/// The share of its speed that an idle agent sheds in a second while others touch it. Full brakes would hold a pack
/// compressed.
const PRESSED_BRAKING: f64 = 6.0;

/// What a brain wants of its body for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Intent {
    /// Stop, and make way for those who pass.
    #[default]
    Stand,
    /// Stop, keep the spot, and turn to look along this vector.
    Face(DVec2),
    /// Follow the motor's walk.
    Walk,
    /// Accelerate so as to reach `wish` in `response` seconds.
    Steer { force: DVec2, wish: DVec2, response: f64 },
}

/// Knock-back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Push {
    pub velocity: DVec2,
    pub seconds_left: f64,
}

/// How an agent is moving.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Motor {
    /// Set afresh in every tick.
    #[serde(skip)]
    pub intent: Intent,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walk: Option<Walk>,
    /// The gathering that it has arrived at, and that later arrivals pack around.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled_in: Option<u32>,
    pub stunned_for: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub push: Option<Box<Push>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crossing: Option<Box<Crossing>>,
}

/// What a motor reads in one step.
pub(crate) struct Drive<'a> {
    pub beat: Beat,
    pub terrain: &'a Terrain,
    pub traits: &'a Traits,
    pub label: &'a Label,
}

impl Motor {
    pub fn drop_walk(&mut self) {
        (self.walk, self.settled_in, self.intent) = (None, None, Intent::Stand);
    }

    /// Ends its walk and stands, as one of those that later arrivals at the same goal pack around.
    pub fn settle(&mut self) {
        (self.settled_in, self.intent) = (self.walk.take().map(|walk| walk.gathering), Intent::Stand);
    }

    /// Turns the body, and tells the crowd how it would like to move.
    #[inline]
    pub fn drive(&mut self, body: &mut Body, drive: &Drive, out: &mut Outbox) -> Disc {
        if self.crossing.is_some() {
            self.cross(body, drive, out);
            return Disc::default();
        }
        if !body.is_alive() {
            return Disc::default();
        }
        let mut disc = Disc::of(body, drive.traits);
        let (Some(gait), Some(_)) = (body.gait, body.footing) else { return disc };
        if self.push.is_some() {
            self.be_pushed(&mut disc, drive);
            return disc;
        }
        let mut look = DVec2::ZERO;
        let dt = drive.beat.dt;
        let mut change = match self.intent {
            Intent::Stand => {
                (disc.stance, disc.gathering) = (Stance::Idle, self.settled_in);
                -body.velocity * if disc.is_pressed { (PRESSED_BRAKING * dt).min(1.0) } else { 1.0 }
            }
            Intent::Face(direction) => {
                (disc.stance, look) = (Stance::Holding, direction);
                -body.velocity
            }
            Intent::Walk => {
                self.follow_walk(body, drive.terrain.navigator(gait), drive, &mut disc, out);
                if self.crossing.is_some() {
                    return Disc::default();
                }
                body.jostle.dodge.apply(disc.wish) - body.velocity
            }
            Intent::Steer { force, wish, response } => {
                disc.walk(wish);
                (force + (body.jostle.dodge.apply(wish) - wish) / response) * dt
            }
        };
        if let Some(give_way) = body.jostle.give_way {
            give_way.take_over(&mut disc);
            change = disc.wish - body.velocity;
        }
        let velocity = body.velocity + change.clamp_length_max(drive.traits.max_force * dt);
        disc.velocity = velocity.clamp_length_max(drive.traits.max_speed);
        if disc.stance == Stance::Moving && disc.velocity.length_squared() > 0.01 * disc.wish.length_squared() {
            look = disc.velocity;
        }
        body.facing = turn(body.facing, look, TURN_RATE * dt);
        disc
    }

    fn follow_walk(
        &mut self,
        body: &mut Body,
        navigator: &Navigator,
        drive: &Drive,
        disc: &mut Disc,
        out: &mut Outbox,
    ) {
        disc.stance = Stance::Idle;
        let Some(walk) = &mut self.walk else { return };
        match walk.follow(body, navigator, drive) {
            Course::Wait => {}
            Course::Head(wish) => {
                disc.walk(wish);
                walk.describe(disc);
            }
            Course::Cross(link) => {
                out.emit(EventType::LinkEntered, &drive.label.id).link.clone_from(&link.link.id);
                self.crossing =
                    Some(Box::new(Crossing::new(link, navigator.mesh(), body, walk.speed.min(drive.traits.max_speed))));
                body.footing = None;
            }
        }
    }

    fn be_pushed(&mut self, disc: &mut Disc, drive: &Drive) {
        let Some(push) = &mut self.push else { return };
        disc.stance = Stance::Thrown;
        disc.velocity = push.velocity * (push.seconds_left * drive.beat.rate).min(1.0);
        (disc.wish, disc.top_speed) = (disc.velocity, disc.velocity.length());
        // It lasts one step more, at rest, so that the agent does not skid on past the distance asked for.
        if push.seconds_left <= 0.0 {
            self.push = None;
        } else {
            push.seconds_left = count_down(push.seconds_left, drive.beat.dt);
        }
    }

    fn cross(&mut self, body: &mut Body, drive: &Drive, out: &mut Outbox) {
        if let Some(crossing) = self.crossing.take_if(|crossing| crossing.advance(body, drive.beat)) {
            crossing.leave(body, drive.terrain);
            body.velocity = DVec2::ZERO;
            out.emit(EventType::LinkLeft, &drive.label.id).link = crossing.id;
        }
    }
}

/// Turns a unit vector towards `look` by about `angle` at most.
fn turn(facing: DVec2, look: DVec2, angle: f64) -> DVec2 {
    let Some(wanted) = look.try_normalize() else { return facing };
    let side = facing.perp_dot(wanted);
    if facing.dot(wanted) > 0.0 && side.abs() <= angle {
        return wanted;
    }
    (facing + facing.perp() * if side < 0.0 { -angle } else { angle }).normalize()
}
