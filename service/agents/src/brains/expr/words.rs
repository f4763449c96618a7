//! The vocabulary of conditions and formulas.

use navd_api::Sense;

use super::formula::Type;
use super::formula::Type::{Condition, Number};
use crate::actions::{Actor, Order};
use crate::brains::turn::{Status, Turn};
use crate::navigation::Spot;
use crate::senses::{Access, Alarm, Observer, Perception, Scene};
use crate::timestep::has_run;
use crate::validate::LARGEST;

pub(crate) type Word = (&'static str, Type, fn(&mut Turn) -> f64);
type Function = (&'static str, Type, fn(&mut Turn, f64) -> f64);

/// The words that speak of a machine's current state.
pub(crate) const OF_STATE: [&str; 2] = ["done", "failed"];

pub(crate) const WORDS: &[Word] = &[
    ("true", Condition, |_| 1.0),
    ("false", Condition, |_| 0.0),
    ("has_target", Condition, |turn| sense(turn).is_some().into()),
    ("sees_target", Condition, |turn| (sense(turn) == Some(Sense::Sight)).into()),
    ("hears_target", Condition, |turn| (sense(turn) == Some(Sense::Hearing)).into()),
    ("remembers_target", Condition, |turn| (sense(turn) == Some(Sense::Memory)).into()),
    ("target_in_reach", Condition, |turn| turn.can_hit(turn.actor.settings.traits.attack_range, false).into()),
    ("target_reachable", Condition, |turn| (access(turn) == Some(Access::Open)).into()),
    ("target_barred", Condition, |turn| (access(turn) == Some(Access::Barred)).into()),
    ("target_assigned", Condition, |turn| turn.actor.perception.assigned.is_some().into()),
    ("hurt_by_target", Condition, |turn| is_hurt_by_target(turn).into()),
    ("has_obstacle", Condition, |turn| turn.breach().is_some().into()),
    ("strikes_obstacle", Condition, |turn| turn.breach().is_some_and(|it| it.is_striking).into()),
    ("flanking", Condition, |turn| turn.actor.motor.walk.as_ref().is_some_and(|walk| walk.via.is_some()).into()),
    ("in_group", Condition, |turn| matches!(turn.actor.order, Some(Order::March(_))).into()),
    ("hit", Condition, |turn| matches!(turn.actor.perception.alarm, Some(Alarm::Hit(_))).into()),
    ("noise", Condition, |turn| matches!(turn.actor.perception.alarm, Some(Alarm::Noise(_))).into()),
    ("alarm", Condition, |turn| turn.actor.perception.alarm.is_some().into()),
    ("has_last_known", Condition, |turn| turn.memory.last_known.is_some().into()),
    ("has_order", Condition, |turn| turn.has_order().into()),
    ("arrived", Condition, |turn| turn.memory.arrived.into()),
    ("stuck", Condition, |turn| is_stuck(turn).into()),
    ("done", Condition, |turn| (turn.state_status() == Status::Success).into()),
    ("failed", Condition, |turn| (turn.state_status() == Status::Failure).into()),
    ("health", Number, |turn| turn.actor.body.health),
    ("speed", Number, |turn| turn.actor.body.velocity.length()),
    ("level", Number, |turn| turn.actor.body.level.into()),
    ("home_level", Number, |turn| turn.memory.home.level.into()),
    ("height", Number, |turn| turn.actor.scene.navigation.in_space(turn.actor.body.spot()).z),
    ("home_height", Number, |turn| turn.actor.scene.navigation.in_space(turn.memory.home).z),
    ("target_distance", Number, |turn| distance(turn, turn.target_spot())),
    ("target_angle", Number, target_angle),
    ("target_health", Number, |turn| turn.actor.perceived().map_or(0.0, |(_, body)| body.health)),
    ("obstacle_health", Number, |turn| obstacle_health(turn).unwrap_or(0.0)),
    ("alarm_distance", Number, |turn| distance(turn, turn.alarm_spot())),
    ("last_known_distance", Number, |turn| distance(turn, turn.memory.last_known)),
    ("home_distance", Number, |turn| distance(turn, Some(turn.memory.home))),
    ("time", Number, |turn| turn.now),
    ("time_in_state", Number, |turn| turn.time_in_state()),
    ("stuck_for", Number, |turn| stalled(turn)),
    ("random", Number, |turn| turn.actor.rng.unit()),
    ("meter", Number, |turn| turn.actor.scene.navigation.meter),
    ("max_speed", Number, |turn| turn.actor.settings.max_speed),
    ("senses.sight_range", Number, |turn| turn.actor.settings.senses.sight_range),
    ("senses.hearing_range", Number, |turn| turn.actor.settings.senses.hearing_range),
    ("traits.wander_speed", Number, |turn| turn.actor.settings.traits.wander_speed),
    ("traits.run_speed", Number, |turn| turn.actor.settings.traits.run_speed),
    ("traits.wander_scope", Number, |turn| turn.actor.settings.traits.wander_scope),
    ("traits.seek_distance", Number, |turn| turn.actor.settings.traits.seek_distance),
    ("traits.attack_range", Number, |turn| turn.actor.settings.traits.attack_range),
    ("traits.attack_interval", Number, |turn| turn.actor.settings.traits.attack_interval),
    ("traits.attack_damage", Number, |turn| turn.actor.settings.traits.attack_damage),
];

/// The word with this name. `zombie.` is another name for `traits.`.
pub(crate) fn word(name: &str) -> Option<&'static Word> {
    let alias = name.strip_prefix("zombie.");
    WORDS.iter().find(|(known, ..)| *known == name || (alias.is_some() && known.strip_prefix("traits.") == alias))
}

pub(crate) const FUNCTIONS: &[Function] = &[
    ("allies", Number, allies),
    ("enemies", Number, enemies),
    ("can_reach", Condition, |turn, range| turn.can_hit(range.max(0.0), false).into()),
    ("can_shoot", Condition, |turn, range| turn.can_hit(range.max(0.0), true).into()),
    ("chance", Condition, |turn, share| (turn.actor.rng.unit() < share).into()),
    ("chance_per_second", Condition, chance_per_second),
    ("abs", Number, |_, number| number.abs()),
];

fn sense(turn: &Turn) -> Option<Sense> {
    turn.actor.perception.target.map(|target| target.sense)
}

fn access(turn: &Turn) -> Option<Access> {
    let Actor { scene, body, settings, .. } = *turn.actor;
    turn.actor.perceived().map(|(_, other)| Observer { scene, body, settings }.access_to(other))
}

fn is_hurt_by_target(turn: &Turn) -> bool {
    let Perception { target, attacker, .. } = &*turn.actor.perception;
    target.zip(*attacker).is_some_and(|(target, attacker)| target.serial == attacker.serial)
}

fn obstacle_health(turn: &Turn) -> Option<f64> {
    turn.actor.scene.navigation.breakables.health(&turn.breach()?.obstacle)
}

/// What is not there is further than anything.
fn distance(turn: &Turn, spot: Option<Spot>) -> f64 {
    spot.map_or(LARGEST, |spot| turn.actor.scene.navigation.distance(turn.actor.body.spot(), spot).min(LARGEST))
}

fn target_angle(turn: &mut Turn) -> f64 {
    let body = turn.actor.body;
    turn.target_spot().map_or(180.0, |spot| {
        let offset = spot.point - body.position;
        libm::atan2(body.facing.perp_dot(offset).abs(), body.facing.dot(offset) + 0.0).to_degrees()
    })
}

fn stalled(turn: &Turn) -> f64 {
    turn.actor.motor.walk.as_ref().map_or(0.0, |walk| walk.stalled)
}

fn is_stuck(turn: &Turn) -> bool {
    stalled(turn) > 0.0 && has_run(stalled(turn), turn.actor.settings.traits.stuck_time)
}

fn allies(turn: &mut Turn, range: f64) -> f64 {
    let mut count = 0.0;
    turn.actor.scene.proximity.allies_in_space(turn.actor.body, turn.on_map(range), |_, _, _| count += 1.0);
    count
}

fn enemies(turn: &mut Turn, range: f64) -> f64 {
    let (body, mut count) = (turn.actor.body, 0.0);
    let ring = 0.0..turn.on_map(range);
    let Scene { proximity, navigation, .. } = turn.actor.scene;
    proximity.enemies(body, ring, |_, other, _| count += f64::from(navigation.share_floor(body.spot(), other.spot())));
    count
}

/// Tested in every tick, it comes true within a second with this probability, at any tick rate.
fn chance_per_second(turn: &mut Turn, share: f64) -> f64 {
    let miss = libm::pow(1.0 - share.clamp(0.0, 1.0), turn.actor.scene.timestep.dt);
    (turn.actor.rng.unit() >= miss).into()
}
