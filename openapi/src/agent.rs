//! Agents, as they are described and as they are shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Point, is_default};

/// A new agent. Default lengths and speeds are in metres, and are scaled by the map's `units_per_meter`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentSpec {
    /// Names the agent. Unique within its session.
    pub id: String,
    /// Where it starts. Unless it is `external`, it is snapped into free space.
    pub position: Point,
    /// The way that it looks. Default `[1, 0]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Point>,
    /// The floor that it is on. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Its height, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// `none` obeys orders, `external` is placed by the client, `zombie` hunts; or a name from the session's `brains`.
    /// Default `none`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brain: Option<String>,
    /// Agents hunt those of other teams, but for allies. Default `zombies` for a zombie, else `players`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// The size of its body. Default 0.4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub radius: Option<f64>,
    /// Units a second. Default 4, or a zombie's `run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_speed: Option<f64>,
    /// Units a second squared, as its mass is 1. Default 5 times `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_force: Option<f64>,
    /// It dies at 0. Default 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub health: Option<f64>,
    /// Whether it keeps clear of other agents. Default true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avoidance: Option<bool>,
    /// Of two agents that meet, the lower priority yields. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub priority: Option<i32>,
    /// The seconds that it keeps behind whoever is ahead. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub time_gap: Option<f64>,
    /// How far from walls it keeps its centre, where there is room. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub clearance: Option<f64>,
    /// Other defaults for the settings that are not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub avoid: Vec<String>,
    /// How it perceives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub senses: Option<Senses>,
    /// Another name for `traits`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zombie: Option<ZombieSettings>,
    /// Laid over the `blackboard` of its brain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blackboard: BTreeMap<String, Value>,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
    /// Whether it batters down an obstacle with `health` where that is quicker than going round.
    /// By default only a zombie does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks: Option<bool>,
    /// Whether it takes another way to its target than the rest of its pack. Default false.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flank: Option<bool>,
    /// Its speeds and its attack, whatever its brain. The same settings as `zombie`, over which it counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traits: Option<Traits>,
}

impl AgentSpec {
    /// An agent on level 0 that obeys orders.
    pub fn new(id: impl Into<String>, position: impl Into<Point>) -> Self {
        Self { id: id.into(), position: position.into(), ..Self::default() }
    }

    /// The same agent with another brain.
    pub fn with_brain(self, brain: impl Into<String>) -> Self {
        Self { brain: Some(brain.into()), ..self }
    }
}

/// A set of defaults for an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// Walks as people are measured to: a `radius` of 0.2, a `max_speed` of 1.34, and a `time_gap` to match.
    Pedestrian,
}

/// How an agent perceives those of other teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    /// It hears a target nearer than this, through walls and on the next levels or, on a map with heights, on any.
    /// Default 5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub hearing_range: Option<f64>,
    /// It sees a target nearer than this. Default 15.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub sight_range: Option<f64>,
    /// The whole cone of sight, in degrees. Default 120.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub sight_angle: Option<f64>,
    /// Seconds between samples; 0 is every tick. Default 0.2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub interval: Option<f64>,
    /// Seconds for which a lost target is followed to where it was last perceived. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub memory: Option<f64>,
    /// Among meshes, it looks from this far above its feet, and is seen there. Default 1.6.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub eye_height: Option<f64>,
}

/// An agent's `traits`, under a name that suits any brain.
pub type Traits = ZombieSettings;

/// An agent's speeds and its attack: the numbers in a zombie's rules, and the defaults of any brain's actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ZombieSettings {
    /// Units a second while it wanders. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub wander_speed: Option<f64>,
    /// Units a second while it seeks or chases. Default 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub run_speed: Option<f64>,
    /// How far off, on each axis, it picks a point to wander to. Default 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub wander_scope: Option<f64>,
    /// How far it runs towards a shot. Default 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub seek_distance: Option<f64>,
    /// Its reach, between centres. Default 1.5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub attack_range: Option<f64>,
    /// The whole cone that it strikes in, in degrees. Default 60.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub attack_angle: Option<f64>,
    /// Seconds between blows. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub attack_interval: Option<f64>,
    /// The health that a blow takes. Default 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub attack_damage: Option<f64>,
    /// Seconds without headway before it gives up a walk. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub stuck_time: Option<f64>,
    /// Seconds between its death and its despawning. Default 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub corpse_time: Option<f64>,
}

/// An agent as a frame shows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AgentState {
    /// The agent's id.
    pub id: String,
    /// Where it is.
    pub position: Point,
    /// Units a second. On a geographic map, metres a second east and north.
    pub velocity: Point,
    /// The way that it looks, of length 1.
    pub facing: Point,
    /// The floor that it is on.
    pub level: i32,
    /// The height of the ground that it stands on, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// `idle`, `moving` or `dead`; for a zombie `wander`, `seek`, `chase`, `attack` or `dead`; or a state of its own
    /// brain. With any brain it is `attack` while it strikes an obstacle.
    pub state: String,
    /// What is left of its health.
    pub health: f64,
    /// The agent that it hunts.
    pub target: Option<String>,
    /// The link that it is crossing.
    pub link: Option<LinkProgress>,
    /// Its team.
    pub team: String,
    /// The size of its body.
    pub radius: f64,
    /// The JSON that it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
    /// Whether it is stunned.
    #[serde(default)]
    pub stunned: bool,
}

/// How far an agent is along a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LinkProgress {
    /// The link's id.
    pub id: Option<String>,
    /// From 0 to 1.
    pub progress: f64,
}
