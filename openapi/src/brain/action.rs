//! The nodes of a brain that act. Default lengths are in metres, and are scaled by the map's `units_per_meter`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Quantity;
use crate::{Behavior, Formation, Point, is_default};

/// Walks from one random point to the next. Never ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WanderAction {
    /// Units a second. By default the agent's `traits.wander_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
    /// How far off, on each axis, it picks a point. By default the agent's `traits.wander_scope`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<Quantity>,
}

/// Walks to a place, and says `arrived`. Fails where there is no way. Give exactly one of `to` and `place`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GoToAction {
    /// A point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Point>,
    /// `home`, `target`, `last_known`, `alarm`, or a point on the blackboard as `board.KEY`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The level of `to` or of a point on the blackboard. By default that of the agent's home.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Quantity>,
    /// The height of that point, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<Quantity>,
    /// It arrives this near. By default within its radius, or beside those who got there first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Walks to several points in turn, says `arrived` at each, and skips those that are cut off. After an interruption it
/// goes on where it left off. Give exactly one of `points` and `route`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PatrolAction {
    /// The points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<Point>>,
    /// A list of points on the blackboard, as `board.KEY`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    /// The level of the points. By default that of the agent's home.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Quantity>,
    /// A level for each of `points`, where they differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<i32>>,
    /// The height of the points, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<Quantity>,
    /// A height for each of `points`, in place of `levels`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heights: Option<Vec<f64>>,
    /// Whether it starts again after the last, or else succeeds. Default true.
    #[serde(default, rename = "loop", skip_serializing_if = "Option::is_none")]
    pub looped: Option<bool>,
    /// Seconds that it stands at each. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait: Option<Quantity>,
    /// Units a second. By default the agent's `traits.wander_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Follows the target. Fails without one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChaseAction {
    /// It succeeds this near, with no wall between. By default it never does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Acts on the pending hit or noise by going there. Succeeds on arrival. Fails without one, or when cut off or stuck.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InvestigateAction {
    /// How far it goes towards a hit. By default the agent's `traits.seek_distance`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Goes to the last known place and roams there. Succeeds when it perceives a target. Fails without such a place, or
/// when its time is up, and then forgets the place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchAction {
    /// Seconds that it roams for. Default 5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration: Option<Quantity>,
    /// How far off, on each axis, it picks a point to roam to. Default 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Turns to the target and hurts it at intervals. Fails while the target is out of reach.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackAction {
    /// Whether it needs only a line of sight, and so reaches over what does not block sight. It holds its fire while
    /// another body is in the way. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranged: bool,
    /// Its reach. By default the agent's `traits.attack_range`, or if ranged its `senses.sight_range`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
    /// The whole cone that it strikes in, in degrees. By default the agent's `traits.attack_angle`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub angle: Option<Quantity>,
    /// Seconds before each blow. By default the agent's `traits.attack_interval`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<Quantity>,
    /// The health that a blow takes. By default the agent's `traits.attack_damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Quantity>,
    /// Whether it succeeds with its first blow. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
}

/// Runs from the threat along the navmesh. Succeeds far enough away. Fails without a threat, or when cornered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FleeAction {
    /// How far is enough. Default 20.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Goes where the threat cannot see it, and succeeds there. Fails without a threat or such a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TakeCoverAction {
    /// How far it will walk. Default 20.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Hides from the threat, or else at a waypoint tagged `ambush`, or else stays. Succeeds when a target comes near.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AmbushAction {
    /// How near a perceived target must come. Default 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Quantity>,
    /// How far it will walk. Default 20.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Moves by the weighted sum of steering forces. Never ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SteerAction {
    /// The forces. A `target_agent` of `$target` is the agent's target.
    pub behaviors: Vec<Behavior>,
}

/// Turns on the spot, and succeeds once it looks at a place. Give exactly one of `to` and `place`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FaceAction {
    /// A point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Point>,
    /// `home`, `target`, `last_known`, `alarm`, or a point on the blackboard as `board.KEY`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

/// Does nothing, and then succeeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WaitAction {
    /// Seconds. By default for ever.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration: Option<Quantity>,
}

/// Carries out the client's order, and succeeds when that is over. Fails without an order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ObeyAction {}

/// Gives the nearest 64 allies on its floor a noise to look at: at the target, or else at the pending hit or noise, or
/// else where it stands. Succeeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AlertAction {
    /// How far the call carries, through walls. Default 20.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
}

/// Sends a `custom` event, and succeeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EmitAction {
    /// The event's `name`.
    pub name: String,
    /// The event's `amount`. By default it has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Quantity>,
}

/// Changes a number or a boolean on the agent's blackboard, and succeeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetAction {
    /// A key that the brain declares.
    pub key: String,
    /// A formula, or for a boolean a condition.
    pub value: Quantity,
}

/// Forgets the pending hit or noise, and succeeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DismissAlarmAction {}

/// Fires once at the target, as the `shoot` command does, and succeeds. Fails unless it perceives a target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ShootAction {
    /// How far the shot goes. By default the agent's `senses.sight_range`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
    /// The health that each victim loses. By default the agent's `traits.attack_damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Quantity>,
    /// The bodies that it passes through before one stops it. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierce: u32,
}

/// Sets off a blast as the `blast` command does, and succeeds. Fails if there is no such `place` just now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BlastAction {
    /// The distance at which it has fallen to nothing. Default 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
    /// The health that is lost at the centre. By default the agent's `traits.attack_damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Quantity>,
    /// The units a second at which a body at the centre is thrown. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub push: Option<Quantity>,
    /// True hurts the agent itself too. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurts_self: bool,
    /// Its centre: `home`, `target`, `last_known`, `alarm`, or a point on the blackboard as `board.KEY`, which is on
    /// the agent's own level. By default where the agent stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

/// Keeps near another agent. Fails while that one is dead or gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowAction {
    /// An agent's id, `$target`, or a text on the blackboard as `board.KEY`.
    pub target_agent: String,
    /// How near it keeps, between centres. Default 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance: Option<Quantity>,
    /// Units a second. By default the agent's `traits.run_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Fixes the target as the `set_target` command does, and succeeds. Fails if that agent is dead or gone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetTargetAction {
    /// An agent's id, `$target`, or a text on the blackboard as `board.KEY`. With none, the agent chooses again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_agent: Option<String>,
}

/// Leads allies to a place in formation, as the `move_group` command does, and succeeds once they stand there. Fails
/// where there is no way, or while the agent has an order. Give exactly one of `to` and `place`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveGroupAction {
    /// The formation's centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Point>,
    /// A place as for `go_to`. The group makes for where that is when it sets out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The level of `to` or of a point on the blackboard. By default that of the agent's home.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Quantity>,
    /// The height of that point, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<Quantity>,
    /// A text on the blackboard, as `board.KEY`. Only allies with the same text under that key come, from any floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub squad: Option<String>,
    /// How far off an ally may be. Default 20, or with `squad` any distance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Quantity>,
    /// Default `keep`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    /// The way that the formation looks there. By default the way that it came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Point>,
    /// The distance between neighbours. By default three of their largest radii, or with `keep` as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spacing: Option<Quantity>,
    /// Units a second. By default, and at most, the least of their `max_speed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<Quantity>,
}

/// Deals an obstacle one blow from any distance, as the `damage_obstacle` command does, and succeeds. Fails unless the
/// obstacle stands and has `health`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageObstacleAction {
    /// An obstacle's id, or a text on the blackboard as `board.KEY`. By default the one that its walk leads through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// The health that it loses. By default the agent's `traits.attack_damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Quantity>,
}
