//! Steering behaviours. Default lengths are in metres, and are scaled by the map's `units_per_meter`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Point, is_default};

/// One force on an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Behavior {
    /// Full speed towards a target.
    Seek(SeekBehavior),
    /// Full speed away from a target.
    Flee(FleeBehavior),
    /// Towards a target, to rest on it.
    Arrive(ArriveBehavior),
    /// Towards where an agent will be.
    Pursue(PursueBehavior),
    /// Away from where an agent will be.
    Evade(EvadeBehavior),
    /// A smooth random walk.
    Wander(WanderBehavior),
    /// To each of some points in turn.
    FollowPath(FollowPathBehavior),
    /// A given velocity.
    Velocity(VelocityBehavior),
    /// Away from walls ahead.
    AvoidObstacles(AvoidObstaclesBehavior),
    /// Away from neighbours.
    Separation(SeparationBehavior),
    /// The way that neighbours head.
    Alignment(AlignmentBehavior),
    /// Towards the middle of the neighbours.
    Cohesion(CohesionBehavior),
}

/// Full speed straight towards a target. Give exactly one of `target` and `target_agent`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeekBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// A point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Point>,
    /// An agent's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_agent: Option<String>,
}

/// Full speed straight away from a target. Give exactly one of `target` and `target_agent`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FleeBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// A point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Point>,
    /// An agent's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_agent: Option<String>,
    /// It flees only while nearer than this. By default always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub range: Option<f64>,
}

/// Towards a target, slowing to rest on it. Give exactly one of `target` and `target_agent`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ArriveBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// A point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Point>,
    /// An agent's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_agent: Option<String>,
    /// Inside this, speed falls with distance. Default 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub slowing_radius: Option<f64>,
}

/// Towards where an agent will be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PursueBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The quarry's id.
    pub target_agent: String,
}

/// Away from where an agent will be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EvadeBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The pursuer's id.
    pub target_agent: String,
    /// It evades only while nearer than this. By default always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub range: Option<f64>,
}

/// Towards a point that drifts along a circle ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WanderBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The circle's size. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub circle_radius: Option<f64>,
    /// How far ahead its centre is. Default 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub circle_distance: Option<f64>,
    /// How far the point typically drifts in a second. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub jitter: Option<f64>,
}

/// Straight to each of some points in turn, to rest on the last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowPathBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The points.
    pub points: Vec<Point>,
    /// A point counts as reached inside this. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub waypoint_radius: Option<f64>,
    /// Whether it starts again after the last. Default false.
    #[serde(default, rename = "loop", skip_serializing_if = "is_default")]
    pub looped: bool,
}

/// A given velocity, for clients that steer by themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct VelocityBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Units a second.
    pub velocity: Point,
}

/// Away from the nearest wall that two feelers along the velocity touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AvoidObstaclesBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The longer feeler's length. By default what the agent covers in a second at `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub look_ahead: Option<f64>,
}

/// Away from each neighbour, the more the nearer it is. Neighbours are living agents of its team on its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeparationBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// How far it looks for neighbours. Default 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub range: Option<f64>,
    /// The whole cone that it looks in, in degrees. Default 360.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub angle: Option<f64>,
}

/// Towards the neighbours' mean heading. Neighbours are living agents of its team on its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AlignmentBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// How far it looks for neighbours. Default 6.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub range: Option<f64>,
    /// The whole cone that it looks in, in degrees. Default 360.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub angle: Option<f64>,
}

/// Towards the neighbours' mean position. Neighbours are living agents of its team on its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CohesionBehavior {
    /// Multiplies the force. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// How far it looks for neighbours. Default 6.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub range: Option<f64>,
    /// The whole cone that it looks in, in degrees. Default 360.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub angle: Option<f64>,
}
