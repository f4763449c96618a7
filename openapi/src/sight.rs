//! Questions about straight lines: rays, what can be seen, and where to hide.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Point, Warning, is_default};

/// Asks how far a straight line gets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RaycastQuery {
    /// Where the ray starts.
    pub from: Point,
    /// Where it would end.
    pub to: Point,
    /// The level of `from`. The ray goes on across joins. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The height of `from`, in place of `from_level`. Sight among meshes starts at this very height, and by default
    /// 1.6 metres above the floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// What stops the ray. Default `walk`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: RayMode,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Area types that stop a `walk` ray as walls do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
    /// Sight among meshes: the height of `to`. By default `from_height`, or with neither 1.6 metres above the floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// In a session: true stops the ray at a living body too, unless it starts inside that. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agents: bool,
}

/// What stops a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RayMode {
    /// Whatever stops an agent of the given radius.
    #[default]
    Walk,
    /// Whatever blocks sight: among meshes, in space. The radius plays no part.
    Sight,
}

/// Where a ray ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RaycastReply {
    /// True where something is in the way. A ray that starts inside a wall hits at its start.
    pub hit: bool,
    /// The point hit, or else `to`.
    pub point: Point,
    /// The level of `point`, on a map with joins or heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// The ground's height there, on a map with heights. For sight among meshes, the ray's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The unit vector that points out of the wall hit, in plan. A level floor or ceiling has none.
    pub normal: Option<Point>,
    /// From the start to `point`, in plan.
    pub distance: f64,
    /// The id of the obstacle or the mesh hit, if it has one.
    pub obstacle: Option<String>,
    /// With `agents`: the id of the agent hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Many rays at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RaycastBatch {
    /// The rays.
    pub queries: Vec<RaycastQuery>,
}

/// The answers to a batch of rays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RaycastResults {
    /// One for each ray, in order.
    pub results: Vec<RaycastReply>,
}

/// Asks what can be seen from a point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct VisibilityQuery {
    /// The eye.
    pub from: Point,
    /// The level of `from`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The height of `from`, in place of `from_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// How far the eye sees. By default without limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub range: Option<f64>,
    /// The middle of the cone, as a vector. Default `[1, 0]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Point>,
    /// The whole cone in degrees, above 0 and up to 360. Default 360.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub angle: Option<f64>,
    /// Above 0, gives instead where an agent of this radius can walk in a straight line. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
}

/// What can be seen from a point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct VisibilityReply {
    /// The outline, counter-clockwise. Empty where the eye is inside a wall.
    pub polygon: Vec<Point>,
    /// Its area.
    pub area: f64,
}

/// Asks where to hide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TacticalQuery {
    /// Where the agent stands.
    pub from: Point,
    /// The level of `from`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The height of `from`, in place of `from_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// The eyes to stay out of.
    pub threats: Vec<Point>,
    /// The level of each threat, or one level for all. Default 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threat_levels: Vec<i32>,
    /// The height of each threat, or one for all, in place of `threat_levels`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threat_heights: Vec<f64>,
    /// What the spot is for. Default `cover`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub want: Want,
    /// The most spots to give. Default 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    /// Leaves out spots that cost more to reach. By default without limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_cost: Option<f64>,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
}

/// What a hiding place is for. Waypoints tagged with the same word rank first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Want {
    /// Safety: the cheapest to reach ranks first.
    #[default]
    Cover,
    /// Surprise: the one that a threat can get to most cheaply ranks first.
    Ambush,
}

/// Where to hide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TacticalReply {
    /// Reachable waypoints that no threat sees, the best first.
    pub spots: Vec<Spot>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// A hiding place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Spot {
    /// Where it is.
    pub position: Point,
    /// Its level.
    pub level: i32,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The id of the map's waypoint, if it is one and has one.
    pub id: Option<String>,
    /// The waypoint's tags.
    pub tags: Vec<String>,
    /// The cost of the way there, with the waypoint's own.
    pub cost: f64,
    /// For an ambush, the least cost of a threat's way there, if one has a way.
    pub threat_cost: Option<f64>,
}
