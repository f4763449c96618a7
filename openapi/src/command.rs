//! What a client tells a session to do.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    AgentSpec, Behavior, BlastCommand, DamageObstacleCommand, FollowCommand, MapEdit, MoveGroupCommand, Point, Preset,
    Senses, SetBlackboardCommand, SetTargetCommand, SetTeamsCommand, ShootCommand, Traits, ZombieSettings, is_default,
};

/// A change to a session. `move_to`, `move_group`, `follow`, `patrol`, `steer`, `hold` and `stop` are orders: each
/// replaces the agent's last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Adds agents.
    Spawn(SpawnCommand),
    /// Removes an agent.
    Despawn(DespawnCommand),
    /// Puts an agent somewhere at once.
    Place(PlaceCommand),
    /// Changes an agent's settings.
    Configure(Box<ConfigureCommand>),
    /// Sends an agent along a path.
    MoveTo(MoveToCommand),
    /// Sends an agent to several points in turn.
    Patrol(PatrolCommand),
    /// Drives an agent by steering behaviours.
    Steer(SteerCommand),
    /// Ends an agent's order.
    Stop(StopCommand),
    /// Hurts an agent.
    Damage(DamageCommand),
    /// Gives the agents in range a place to look at.
    Noise(NoiseCommand),
    /// Knocks an agent back.
    Push(PushCommand),
    /// Pauses an agent's thinking and moving.
    Stun(StunCommand),
    /// Edits the map, for this session only.
    EditMap(Box<MapEdit>),
    /// Changes values that a brain reads.
    SetBlackboard(SetBlackboardCommand),
    /// Has an agent keep its spot.
    Hold(HoldCommand),
    /// Hurts the first body on a line.
    Shoot(ShootCommand),
    /// Hurts and throws all who are near a point.
    Blast(BlastCommand),
    /// Lowers an obstacle's health.
    DamageObstacle(DamageObstacleCommand),
    /// Replaces the alliances.
    SetTeams(SetTeamsCommand),
    /// Fixes an agent's target, or frees it.
    SetTarget(SetTargetCommand),
    /// Has an agent keep near another.
    Follow(FollowCommand),
    /// Sends agents in formation.
    MoveGroup(MoveGroupCommand),
}

/// Adds agents. One whose id is taken, or that is far from free space, is rejected alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnCommand {
    /// The new agents.
    pub agents: Vec<AgentSpec>,
}

/// Removes an agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DespawnCommand {
    /// The agent's id.
    pub agent: String,
}

/// Puts an agent somewhere at once. Unless it is `external`, it is snapped into free space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceCommand {
    /// The agent's id.
    pub agent: String,
    /// Where. By default where it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Point>,
    /// The floor. By default the one that it is on, which it follows over joins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// Its height, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The way that it looks. By default unchanged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Point>,
    /// Units a second, which others use to avoid and pursue it. Default `[0, 0]` where `position` is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub velocity: Option<Point>,
}

/// Changes the given settings of an agent, and leaves the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ConfigureCommand {
    /// The agent's id.
    pub agent: String,
    /// A new brain, which starts afresh.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brain: Option<String>,
    /// Its team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// The size of its body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub radius: Option<f64>,
    /// Units a second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_speed: Option<f64>,
    /// Units a second squared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_force: Option<f64>,
    /// Heals, revives or, at 0, kills.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub health: Option<f64>,
    /// Whether it keeps clear of other agents.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avoidance: Option<bool>,
    /// Of two agents that meet, the lower priority yields.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub priority: Option<i32>,
    /// Replaces its multipliers by area type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub costs: Option<BTreeMap<String, f64>>,
    /// Replaces the area and link types that it never uses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avoid: Option<Vec<String>>,
    /// Merged field by field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub senses: Option<Senses>,
    /// Merged field by field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zombie: Option<ZombieSettings>,
    /// Replaces its JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
    /// The seconds that it keeps behind whoever is ahead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub time_gap: Option<f64>,
    /// How far from walls it keeps its centre, where there is room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub clearance: Option<f64>,
    /// Other defaults for the settings that are not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// Whether it batters down an obstacle with `health` where that is quicker than going round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks: Option<bool>,
    /// Whether it takes another way to its target than the rest of its pack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flank: Option<bool>,
    /// Merged field by field. The same settings as `zombie`, over which it counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traits: Option<Traits>,
}

/// Sends an agent along a path, ending in `arrived` or `unreachable`. Give exactly one of `to`, `goals` and
/// `target_agent`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveToCommand {
    /// The agent's id.
    pub agent: String,
    /// The goal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Point>,
    /// Goals, of which it takes the cheapest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goals: Option<Vec<Point>>,
    /// An agent to go to, wherever that one moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_agent: Option<String>,
    /// The level of `to` or `goals`. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_level: Option<i32>,
    /// A level for each of `goals`, where they differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal_levels: Option<Vec<i32>>,
    /// The height of `to` or `goals`, in place of `to_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// A height for each of `goals`, in place of `goal_levels`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal_heights: Option<Vec<f64>>,
    /// It arrives only this near to the goal. By default it arrives on the goal, or beside those who got there first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub within: Option<f64>,
    /// Units a second. By default, and at most, its `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub speed: Option<f64>,
    /// What it does then. Default `stop`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_arrival: OnArrival,
}

/// What an agent does when it arrives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnArrival {
    /// It stands.
    #[default]
    Stop,
    /// It leaves the session.
    Despawn,
}

/// Sends an agent to several points in turn, with an `arrived` event at each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PatrolCommand {
    /// The agent's id.
    pub agent: String,
    /// The points.
    pub points: Vec<Point>,
    /// The level of the points. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// A level for each point, where they differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<i32>>,
    /// The height of the points, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// A height for each point, in place of `levels`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heights: Option<Vec<f64>>,
    /// Whether it starts again after the last. Default true.
    #[serde(default, rename = "loop", skip_serializing_if = "Option::is_none")]
    pub looped: Option<bool>,
    /// Seconds that it stands at each. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub wait: f64,
    /// Units a second. By default, and at most, its `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub speed: Option<f64>,
}

/// Drives an agent by the weighted sum of steering forces, cut to its `max_force`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SteerCommand {
    /// The agent's id.
    pub agent: String,
    /// The forces.
    pub behaviors: Vec<Behavior>,
}

/// Has an agent keep the spot where it stands. Others walk round it, and it comes back if it is moved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldCommand {
    /// The agent's id.
    pub agent: String,
    /// True lets its own side through, and then it comes back. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yields: bool,
}

/// Ends an agent's order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StopCommand {
    /// The agent's id.
    pub agent: String,
}

/// Hurts an agent. The dead ignore it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageCommand {
    /// The agent's id.
    pub agent: String,
    /// The health that it loses.
    #[schema(minimum = 0)]
    pub amount: f64,
    /// Where the hit came from. By default where `by` stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Point>,
    /// The level of `from`. By default the agent's floor, followed over joins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_level: Option<i32>,
    /// The height of `from`, in place of `from_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// The agent that dealt it, echoed in `damaged` and `died`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// Gives every agent in range a place to look at. It carries through walls and to the next levels or, on a map
/// with heights, as far in space as its range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NoiseCommand {
    /// Where it is.
    pub position: Point,
    /// The level of `position`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// The height of `position`, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// How far it carries.
    #[schema(minimum = 0)]
    pub range: f64,
}

/// Knocks an agent back. Walls stop it. For one on a link it is rejected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PushCommand {
    /// The agent's id.
    pub agent: String,
    /// Units a second, which may be past its `max_speed`.
    pub velocity: Point,
    /// Seconds. Default 0.2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub duration: Option<f64>,
}

/// Pauses an agent's thinking and moving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StunCommand {
    /// The agent's id.
    pub agent: String,
    /// Seconds.
    #[schema(minimum = 0)]
    pub duration: f64,
}
