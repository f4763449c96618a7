//! A session at one tick: whole, narrowed or packed.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{AgentState, Clock, Event, ObstacleState, Point, Rect, Warning, is_default};

/// A session at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Frame {
    /// The session's id.
    pub id: String,
    /// Rises whenever the session has rewound.
    pub epoch: u64,
    /// What advances it.
    #[serde(deserialize_with = "Clock::or_unknown")]
    pub clock: Clock,
    /// Ticks a second.
    pub tick_rate: f64,
    /// The ticks run so far.
    pub tick: u64,
    /// The seconds simulated so far.
    pub time: f64,
    /// A digest of the state: equal runs give equal hashes.
    pub hash: String,
    /// The `seq` of the session's latest event, or 0.
    pub seq: u64,
    /// The revision of the session's own map, which rises with every `edit_map` and every obstacle that is broken.
    pub revision: u64,
    /// Seconds by which a real-time session lags its clock, while it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub behind: Option<f64>,
    /// Once a crash's log has been replayed under other rules: the `engine_version` that wrote it. The session may have
    /// turned out otherwise than was acknowledged, and `epoch` rose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replayed_from: Option<u32>,
    /// Why the server stopped its real-time clock. Setting the clock clears it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_aside: Option<String>,
    /// The agents, oldest first.
    pub agents: Vec<AgentState>,
    /// Where asked for: the agents, in place of `agents`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub packed: Option<PackedAgents>,
    /// In a frame narrowed to what changed: the agents that are no longer in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Vec<String>,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// The obstacles that are damaged or broken, by id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<ObstacleState>,
    /// Names in the request that match nothing, such as those in `costs`, `avoid` and `teams`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Which agents a frame shows, and in what form. A query string. Events are never narrowed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FrameOptions {
    /// Which agents to show. Default `all`.
    #[serde(skip_serializing_if = "is_default")]
    #[param(inline)]
    pub agents: AgentFilter,
    /// Shows only the agents inside this rectangle, written `min_x,min_y,max_x,max_y`.
    #[serde(with = "corners", skip_serializing_if = "Option::is_none")]
    #[param(value_type = Option<String>, example = "0,0,20,15")]
    pub region: Option<Rect>,
    /// Shows only the agents on this level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// True moves the agents from `agents` to `packed`. Default false.
    #[serde(skip_serializing_if = "is_default")]
    pub packed: bool,
}

/// Which agents a frame shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgentFilter {
    /// Every one.
    #[default]
    All,
    /// Those that differ from the stream's last frame, or from before the step. All, where there is no such thing.
    Changed,
    /// No agent.
    None,
}

/// The agents of a frame as a table of numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PackedAgents {
    /// The number of rows.
    pub count: usize,
    /// The id of each row. A stream leaves them out where they are those of its last frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ids: Option<Vec<String>>,
    /// The columns: `x`, `y`, `velocity_x`, `velocity_y`, `facing_x`, `facing_y`, `level`, `state`, `health`,
    /// `radius`, `team`, on a map with heights `height`, and `stunned` as 0 or 1. More may follow.
    pub fields: Vec<String>,
    /// Add it to `x` and `y` for the position.
    pub origin: Point,
    /// What the numbers in the `state` column stand for.
    pub states: Vec<String>,
    /// What the numbers in the `team` column stand for.
    pub teams: Vec<String>,
    /// Little-endian 32-bit floats, row after row, in Base64.
    pub data: String,
}

/// A rectangle written as `min_x,min_y,max_x,max_y`.
mod corners {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::{Point, Rect};

    pub fn serialize<S: Serializer>(region: &Option<Rect>, serializer: S) -> Result<S::Ok, S::Error> {
        region.map(|Rect { min, max }| format!("{},{},{},{}", min.x, min.y, max.x, max.y)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Rect>, D::Error> {
        let numbers: Result<Vec<f64>, _> = String::deserialize(input)?.split(',').map(|n| n.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[left, low, right, high]) if left <= right && low <= high => {
                Ok(Some(Rect { min: Point::new(left, low), max: Point::new(right, high) }))
            }
            _ => Err(de::Error::custom("a region is four numbers, min_x,min_y,max_x,max_y")),
        }
    }
}
