//! Turns what a brain wants into a velocity: path following, steering forces, knock-back and links.

use glam::DVec2;
use navd_api::EventType;

use super::crossing::Crossing;
use super::drive::Drive;
use super::effort::Effort;
use super::link_turn::LinkTurn;
use super::path::Course;
use super::walk::{Stride, Walk};
use crate::agent::Body;
use crate::crowd::{Disc, Stance};
use crate::outbox::Outbox;
use crate::timestep::count_down;

/// The share of its speed that an idle agent sheds in a second while others touch it. Full brakes would hold a pack
/// compressed.
const PRESSED_BRAKING: f64 = 6.0;
/// The radii a second at which it shuffles back to its post.
const SHUFFLE_SPEED: f64 = 3.0;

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
    /// Follow it back to a post, giving way to all others who walk.
    Return,
    /// Accelerate so as to reach `wish` in `response` seconds.
    Steer { force: DVec2, wish: DVec2, response: f64 },
}

/// Knock-back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub velocity: DVec2,
    pub seconds_left: f64,
}

/// How an agent is moving.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motor {
    /// Set afresh in every tick.
    pub intent: Intent,
    /// Set afresh in every step.
    pub turn: LinkTurn,
    pub walk: Option<Walk>,
    /// The gathering that it has arrived at, and that later arrivals pack around.
    pub settled_in: Option<u32>,
    pub stunned_for: f64,
    pub push: Option<Box<Push>>,
    pub crossing: Option<Box<Crossing>>,
}

impl Motor {
    pub fn drop_walk(&mut self) {
        (self.walk, self.settled_in, self.intent) = (None, None, Intent::Stand);
    }

    /// Ends its walk and stands, as one of those that later arrivals at the same goal pack around.
    pub fn settle(&mut self) {
        (self.settled_in, self.intent) = (self.walk.take().map(|walk| walk.gathering), Intent::Stand);
    }

    /// The obstacle that it strikes in this tick.
    pub fn besieged(&self) -> Option<&str> {
        let breach = self.walk.as_ref()?.breach.as_ref()?;
        (breach.is_striking && matches!(self.intent, Intent::Face(_))).then_some(&*breach.obstacle)
    }

    /// Tells the crowd, in `disc`, how it would like to move. The effort is then to be [made](Effort::make).
    #[inline]
    pub(super) fn drive(
        &mut self,
        body: &mut Body,
        drive: &Drive,
        disc: &mut Disc,
        out: &mut Outbox,
    ) -> Option<Effort> {
        let turn = std::mem::take(&mut self.turn);
        if self.crossing.is_some() || !body.is_alive() {
            self.leave_crowd(body, drive, disc, out);
            return None;
        }
        *disc = Disc::of(drive.agent, body, drive.settings);
        let (nav_profile, polygon) = body.nav_profile.zip(body.polygon)?;
        if self.push.is_some() {
            self.be_pushed(disc, drive);
            return None;
        }
        let (mut look, dt) = (DVec2::ZERO, drive.timestep.dt);
        let ground = drive.navigation.speed_factor(nav_profile, polygon);
        disc.top_speed *= ground;
        let mut change = match self.intent {
            Intent::Stand => {
                (disc.stance, disc.gathering) = (Stance::Idle, self.settled_in);
                -body.velocity * if disc.is_pressed { (PRESSED_BRAKING * dt).min(1.0) } else { 1.0 }
            }
            Intent::Face(direction) => {
                (disc.stance, disc.is_stunned, look) = (Stance::Holding, self.stunned_for > 0.0, direction);
                -body.velocity
            }
            Intent::Walk | Intent::Return => {
                let stride = Stride { navigator: drive.navigation.navigator(nav_profile), ground, turn };
                self.follow_walk(body, stride, drive, disc, out);
                if self.crossing.is_some() {
                    *disc = Disc::default();
                    return None;
                }
                body.contact_state.avoidance.apply(disc.wish) - body.velocity
            }
            Intent::Steer { force, wish, response } => {
                disc.walk((wish * ground).normalize_or_zero(), wish.length() * ground);
                (force + (body.contact_state.avoidance.apply(disc.wish) - wish) / response) * dt
            }
        };
        if let Some(give_way) = body.contact_state.give_way {
            give_way.take_over(disc);
            change = disc.wish - body.velocity;
        }
        Some(Effort { change, most_change: drive.settings.max_force * dt, look })
    }

    /// Moves one who is on a link or dead.
    #[inline(never)]
    fn leave_crowd(&mut self, body: &mut Body, drive: &Drive, disc: &mut Disc, out: &mut Outbox) {
        *disc = Disc::default();
        match self.crossing.as_mut().map(|crossing| crossing.advance(body, drive.navigation, drive.timestep)) {
            Some(has_crossed) => out.landing.extend(has_crossed.then_some(drive.agent)),
            None => self.slide_corpse(body, drive),
        }
    }

    #[inline]
    fn follow_walk(&mut self, body: &mut Body, stride: Stride, drive: &Drive, disc: &mut Disc, out: &mut Outbox) {
        disc.stance = Stance::Idle;
        let (Some(walk), navigator) = (&mut self.walk, stride.navigator) else { return };
        match walk.follow(body, stride, drive) {
            Course::Wait => {}
            Course::Head(heading, speed) => {
                disc.walk(heading, speed);
                walk.describe(disc);
                disc.waits_its_turn = matches!(stride.turn, LinkTurn::Next | LinkTurn::Later);
                disc.is_shut_out |= disc.waits_its_turn;
                disc.is_waiting |= disc.is_shut_out && heading == DVec2::ZERO;
                disc.is_returning = matches!(self.intent, Intent::Return);
                disc.settle_rank(walk.jam.ticket);
                if disc.shuffles() {
                    disc.wish = disc.wish.clamp_length_max(SHUFFLE_SPEED * disc.radius);
                }
                if drive.is_survey && walk.outlook.look_in <= 0.0 && drive.settings.avoidance && !disc.shuffles() {
                    out.looking.push(drive.agent);
                }
            }
            Course::Pivot(place) => {
                body.stand_at(place, navigator.mesh());
                body.velocity = DVec2::ZERO;
                *disc = Disc::of(drive.agent, body, drive.settings);
            }
            Course::Cross(link) => {
                out.emit(EventType::LinkEntered, &drive.label.id).link.clone_from(&link.link.id);
                // Each who crosses holds a copy of the link's id, which may be long.
                if out.make_room().is_err() {
                    return;
                }
                self.crossing = Some(Box::new(Crossing::new(
                    link,
                    navigator.mesh(),
                    body,
                    walk.speed.min(drive.settings.max_speed),
                )));
                body.polygon = None;
            }
        }
    }

    /// The dead are no part of the crowd, so only walls stop one that is thrown.
    fn slide_corpse(&mut self, body: &mut Body, drive: &Drive) {
        let (Some(_), Some(profile), Some(start)) = (&self.push, body.nav_profile, body.place()) else { return };
        let (mut disc, mesh) = (Disc::default(), drive.navigation.navigator(profile).mesh());
        self.be_pushed(&mut disc, drive);
        body.stand_at(mesh.slide(start, start.point + disc.velocity * drive.timestep.dt), mesh);
        body.velocity = (body.position - start.point) * drive.timestep.rate;
    }

    fn be_pushed(&mut self, disc: &mut Disc, drive: &Drive) {
        let Some(push) = &mut self.push else { return };
        disc.stance = Stance::Thrown;
        disc.velocity = push.velocity * (push.seconds_left * drive.timestep.rate).min(1.0);
        (disc.wish, disc.top_speed) = (disc.velocity, disc.velocity.length());
        // It lasts one step more, at rest, so that the agent does not skid on past the distance asked for.
        if push.seconds_left <= 0.0 {
            self.push = None;
        } else {
            push.seconds_left = count_down(push.seconds_left, drive.timestep.dt);
        }
    }
}
