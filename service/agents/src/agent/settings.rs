//! An agent's settings, with their defaults.

use navd_api::{AgentSpec, ConfigureCommand, Preset, Senses, Traits};
use navgen::Profile;
use navgen::sight::EYE_HEIGHT;

use crate::digest::Digest;

/// Settings that change only by command. Agents spawned alike share one.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// What the client has set, so that defaults which follow other settings keep following them.
    pub given: ConfigureCommand,
    pub digest: u64,
    pub brain: String,
    pub team: String,
    pub radius: f64,
    pub max_speed: f64,
    pub max_force: f64,
    pub avoidance: bool,
    pub priority: i32,
    pub time_gap: f64,
    pub clearance: f64,
    pub breaks: bool,
    pub flank: bool,
    pub senses: SenseRules,
    pub traits: TraitRules,
}

/// [`Senses`] with no gaps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SenseRules {
    pub hearing_range: f64,
    pub sight_range: f64,
    pub sight_angle: f64,
    pub sight_cosine: f64,
    pub interval: f64,
    pub memory: f64,
    pub eye_height: f64,
}

/// [`Traits`] with no gaps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TraitRules {
    pub wander_speed: f64,
    pub run_speed: f64,
    pub wander_scope: f64,
    pub seek_distance: f64,
    pub attack_range: f64,
    pub attack_angle: f64,
    pub attack_cosine: f64,
    pub attack_interval: f64,
    pub attack_damage: f64,
    pub stuck_time: f64,
    pub corpse_time: f64,
}

/// What one of the session's `brains` sets for its agents, unless the client does.
#[derive(Debug)]
pub(crate) struct BrainDefaults {
    pub team: Option<String>,
    pub senses: Senses,
    pub traits: Traits,
    pub breaks: Option<bool>,
    pub flank: Option<bool>,
}

const SIGHT_ANGLE: f64 = 120.0;
const ATTACK_ANGLE: f64 = 60.0;
pub(crate) const ATTACK_DAMAGE: f64 = 10.0;
/// A person's radius in metres and free speed in metres a second, and the time gap that gives Weidmann's speeds.
const PEDESTRIAN_RADIUS: f64 = 0.2;
const PEDESTRIAN_SPEED: f64 = 1.34;
const PEDESTRIAN_TIME_GAP: f64 = 0.5;

macro_rules! overlay {
    ($old:expr, $new:expr; $($field:ident),*) => {
        $(if $new.$field.is_some() { $old.$field.clone_from(&$new.$field); })*
    };
}

fn overlay_senses(mut old: Senses, new: Senses) -> Senses {
    overlay!(old, new; hearing_range, sight_range, sight_angle, interval, memory, eye_height);
    old
}

/// Each over the one before, if any is given.
fn overlay_traits(layers: impl IntoIterator<Item = Option<Traits>>) -> Option<Traits> {
    layers.into_iter().flatten().reduce(|mut old, new| {
        overlay!(old, new; wander_speed, run_speed, wander_scope, seek_distance, stuck_time, corpse_time);
        overlay!(old, new; attack_range, attack_angle, attack_interval, attack_damage);
        old
    })
}

impl Settings {
    /// Fills in the defaults, for a map on which a metre is `meter` long. A built-in brain has no `defaults`.
    pub fn new(given: ConfigureCommand, meter: f64, defaults: Option<&BrainDefaults>) -> Self {
        let senses = overlay_senses(defaults.map(|it| it.senses).unwrap_or_default(), given.senses.unwrap_or_default());
        let traits = overlay_traits([defaults.map(|it| it.traits), given.zombie, given.traits]).unwrap_or_default();
        let sight_angle = senses.sight_angle.unwrap_or(SIGHT_ANGLE);
        let senses = SenseRules {
            hearing_range: senses.hearing_range.unwrap_or(5.0 * meter),
            sight_range: senses.sight_range.unwrap_or(15.0 * meter),
            sight_angle,
            sight_cosine: cone_cosine(sight_angle),
            interval: senses.interval.unwrap_or(0.2),
            memory: senses.memory.unwrap_or(0.0),
            eye_height: senses.eye_height.unwrap_or(EYE_HEIGHT * meter),
        };
        let traits = TraitRules {
            wander_speed: traits.wander_speed.unwrap_or(meter),
            run_speed: traits.run_speed.unwrap_or(4.0 * meter),
            wander_scope: traits.wander_scope.unwrap_or(10.0 * meter),
            seek_distance: traits.seek_distance.unwrap_or(10.0 * meter),
            attack_range: traits.attack_range.unwrap_or(1.5 * meter),
            attack_angle: traits.attack_angle.unwrap_or(ATTACK_ANGLE),
            attack_cosine: cone_cosine(traits.attack_angle.unwrap_or(ATTACK_ANGLE)),
            attack_interval: traits.attack_interval.unwrap_or(1.0),
            attack_damage: traits.attack_damage.unwrap_or(ATTACK_DAMAGE),
            stuck_time: traits.stuck_time.unwrap_or(1.0),
            corpse_time: traits.corpse_time.unwrap_or(3.0),
        };
        let brain = given.brain.clone().unwrap_or_else(|| "none".into());
        let (team, top_speed) = match defaults {
            Some(defaults) => (defaults.team.as_deref().unwrap_or("players"), traits.run_speed),
            None if brain == "zombie" => ("zombies", traits.run_speed),
            None => ("players", 4.0 * meter),
        };
        let (radius, top_speed, time_gap) = match given.preset {
            Some(Preset::Pedestrian) => (PEDESTRIAN_RADIUS, PEDESTRIAN_SPEED * meter, PEDESTRIAN_TIME_GAP),
            _ => (0.4, top_speed, 0.0),
        };
        let max_speed = given.max_speed.unwrap_or(top_speed);
        Self {
            digest: Digest::of(&given).hash(),
            team: given.team.clone().unwrap_or_else(|| team.into()),
            radius: given.radius.unwrap_or(radius * meter),
            max_force: given.max_force.unwrap_or(5.0 * max_speed),
            avoidance: given.avoidance.unwrap_or(true),
            priority: given.priority.unwrap_or(0),
            time_gap: given.time_gap.unwrap_or(time_gap),
            clearance: given.clearance.unwrap_or(0.0),
            breaks: given.breaks.or(defaults.and_then(|it| it.breaks)).unwrap_or(brain == "zombie"),
            flank: given.flank.or(defaults.and_then(|it| it.flank)).unwrap_or(false),
            given,
            brain,
            max_speed,
            senses,
            traits,
        }
    }

    /// The lasting settings in a new agent's description.
    pub fn given_by(spec: &AgentSpec) -> ConfigureCommand {
        ConfigureCommand {
            brain: spec.brain.clone(),
            team: spec.team.clone(),
            radius: spec.radius,
            max_speed: spec.max_speed,
            max_force: spec.max_force,
            avoidance: spec.avoidance,
            priority: spec.priority,
            time_gap: spec.time_gap,
            clearance: spec.clearance,
            preset: spec.preset,
            costs: Some(spec.costs.clone()).filter(|costs| !costs.is_empty()),
            avoid: Some(spec.avoid.clone()).filter(|avoid| !avoid.is_empty()),
            senses: spec.senses,
            zombie: overlay_traits([spec.zombie, spec.traits]),
            breaks: spec.breaks,
            flank: spec.flank,
            ..ConfigureCommand::default()
        }
    }

    /// What the client has set, with a change laid over it.
    pub fn given_after(&self, change: &ConfigureCommand) -> ConfigureCommand {
        let mut given = self.given.clone();
        overlay!(given, change; brain, team, radius, max_speed, max_force, avoidance, priority, costs, avoid);
        overlay!(given, change; time_gap, clearance, preset, breaks, flank);
        if let Some(new) = change.senses {
            given.senses = Some(overlay_senses(given.senses.unwrap_or_default(), new));
        }
        given.zombie = overlay_traits([given.zombie, given.traits.take(), change.zombie, change.traits]);
        given
    }

    /// Whether the client places the agent.
    pub fn is_external(&self) -> bool {
        self.brain == "external"
    }

    /// Whether it would and could batter an obstacle down.
    pub fn can_break(&self) -> bool {
        self.breaks && self.traits.attack_damage > 0.0
    }

    pub fn profile(&self) -> Profile {
        let (costs, avoid) = (self.given.costs.clone(), self.given.avoid.clone());
        Profile {
            radius: self.radius,
            costs: costs.unwrap_or_default(),
            avoid: avoid.unwrap_or_default(),
            by_time: true,
        }
    }

    /// The settings with every default spelt out.
    pub fn to_spec(&self) -> AgentSpec {
        let (senses, traits, profile) = (self.senses, self.traits, self.profile());
        AgentSpec {
            brain: Some(self.brain.clone()),
            team: Some(self.team.clone()),
            radius: Some(self.radius),
            max_speed: Some(self.max_speed),
            max_force: Some(self.max_force),
            avoidance: Some(self.avoidance),
            priority: Some(self.priority),
            time_gap: Some(self.time_gap),
            clearance: Some(self.clearance),
            preset: self.given.preset,
            breaks: Some(self.breaks),
            flank: Some(self.flank),
            costs: profile.costs,
            avoid: profile.avoid,
            senses: Some(Senses {
                hearing_range: Some(senses.hearing_range),
                sight_range: Some(senses.sight_range),
                sight_angle: Some(senses.sight_angle),
                interval: Some(senses.interval),
                memory: Some(senses.memory),
                eye_height: Some(senses.eye_height),
            }),
            zombie: Some(Traits {
                wander_speed: Some(traits.wander_speed),
                run_speed: Some(traits.run_speed),
                wander_scope: Some(traits.wander_scope),
                seek_distance: Some(traits.seek_distance),
                attack_range: Some(traits.attack_range),
                attack_angle: Some(traits.attack_angle),
                attack_interval: Some(traits.attack_interval),
                attack_damage: Some(traits.attack_damage),
                stuck_time: Some(traits.stuck_time),
                corpse_time: Some(traits.corpse_time),
            }),
            ..AgentSpec::default()
        }
    }
}

/// The cosine of half of a cone that is given in degrees.
pub(crate) fn cone_cosine(degrees: f64) -> f64 {
    if degrees >= 360.0 { -1.0 } else { libm::cos(degrees.to_radians() / 2.0) }
}
