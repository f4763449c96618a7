//! Alliances, targets and orders for groups.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Point, is_default};

/// How a team stands to others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Team {
    /// The teams that it is on one side with, and they with it. An ally's ally is not its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allies: Vec<String>,
}

/// Replaces all of the session's alliances.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetTeamsCommand {
    /// By a team's name.
    pub teams: BTreeMap<String, Team>,
}

/// Fixes an agent's target until that one dies or leaves. It then knows where that one is, at any distance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetTargetCommand {
    /// The agent's id.
    pub agent: String,
    /// The target. With none, the agent chooses for itself again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_agent: Option<String>,
}

/// Has an agent keep near another. The order never ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowCommand {
    /// The agent's id.
    pub agent: String,
    /// The agent to follow.
    pub target_agent: String,
    /// How near it keeps, between centres. Default 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub distance: Option<f64>,
    /// Units a second. By default, and at most, its `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub speed: Option<f64>,
}

/// Sends agents in formation, at the pace of the slowest. Each says `arrived` on its own slot, and holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveGroupCommand {
    /// Their ids.
    pub agents: Vec<String>,
    /// The formation's centre.
    pub to: Point,
    /// The level of `to`. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_level: Option<i32>,
    /// The height of `to`, in place of `to_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// The way that the formation looks there. By default the way that it came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Point>,
    /// Default `keep`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    /// The distance between neighbours. By default three of their largest radii, or with `keep` as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub spacing: Option<f64>,
    /// Units a second. By default, and at most, the least of their `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub speed: Option<f64>,
}

/// How a group stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formation {
    /// As it stands now, without turning.
    #[default]
    Keep,
    /// Abreast.
    Line,
    /// In single file.
    Column,
    /// A triangle, with its tip in front.
    Wedge,
    /// A square.
    Box,
}
