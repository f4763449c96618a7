//! Shots, blasts and obstacles that break.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Point, is_default};

/// Hurts the first living body on a line, and says where the line ended in a `shot` event. What blocks sight stops it,
/// and is damaged if it has `health`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ShootCommand {
    /// Where it starts. By default where `by` stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Point>,
    /// Where it would end.
    pub to: Point,
    /// The level of `from`. By default the floor of `by`, or else 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_level: Option<i32>,
    /// The height of `from`, in place of `from_level`. Among meshes it starts at this very height, and by default at
    /// that of eyes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// Among meshes: the height of `to`. By default `from_height`, or with neither that of eyes above the floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// The agent that shoots, which is never hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The health that each victim loses. By default the `attack_damage` of `by`, or else 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub damage: Option<f64>,
    /// The bodies that it passes through, and hurts, before one stops it. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierce: u32,
    /// Meets bodies where the frame of this tick showed them, up to a second ago. By default where they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_tick: Option<u64>,
}

/// Hurts and throws all who are in range and in sight, the dead too, and damages obstacles that have `health`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BlastCommand {
    /// Its centre.
    pub position: Point,
    /// The level of `position`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// The height of `position`, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The distance at which `damage` and `push` have fallen to nothing.
    #[schema(minimum = 0)]
    pub range: f64,
    /// The health that is lost at the centre. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub damage: f64,
    /// The units a second at which a body at the centre is thrown, for 0.2 s. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub push: f64,
    /// The agent that set it off, echoed in `damaged` and `died`. It is not spared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// Lowers the health of an obstacle, which breaks at 0. One that is disabled ignores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageObstacleCommand {
    /// The id of an obstacle with `health`.
    pub obstacle: String,
    /// The health that it loses.
    #[schema(minimum = 0)]
    pub amount: f64,
    /// The agent that dealt it, echoed in the events.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// An obstacle that has been damaged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ObstacleState {
    /// The obstacle's id.
    pub id: String,
    /// What is left of its health: 0 once it is broken.
    pub health: f64,
}
