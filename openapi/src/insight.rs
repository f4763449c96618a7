//! What an agent knows and intends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{AgentSpec, AgentState, BrainInsight, Point};

/// What an agent knows and intends: why it does what it does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AgentInsight {
    /// The agent as a frame shows it.
    pub agent: AgentState,
    /// Its settings, with every default filled in.
    pub settings: AgentSpec,
    /// The type of the order that it holds, such as `move_to`.
    pub order: Option<String>,
    /// The target that it perceives or remembers.
    pub perceived: Option<PerceivedTarget>,
    /// Where a hit came from that its brain has not yet acted on.
    pub hit_from: Option<Point>,
    /// Where a noise was that its brain has not yet acted on.
    pub noise_at: Option<Point>,
    /// What is left of its path, starting where it stands. Empty where it has none.
    pub path: Vec<Point>,
    /// The level of each point of `path`.
    pub levels: Vec<i32>,
    /// The ground's height at each point of `path`, on a map with heights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<f64>,
    /// True while it waits for a path.
    pub planning: bool,
    /// Seconds for which it has made no headway.
    pub stuck_for: f64,
    /// Seconds for which it stays stunned.
    pub stunned_for: f64,
    /// Its reasoning, where its brain is one of the session's `brains`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brain: Option<BrainInsight>,
    /// The obstacle that it means to break, at which `path` ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
}

/// What an agent knows of its target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PerceivedTarget {
    /// The target's id.
    pub agent: String,
    /// Where it was last perceived.
    pub position: Point,
    /// The level of `position`.
    pub level: i32,
    /// The ground's height at `position`, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// How it is known.
    pub sense: Sense,
}

/// A way of knowing where a target is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sense {
    /// It is seen.
    #[default]
    Sight,
    /// It is heard.
    Hearing,
    /// It is lost, but remembered.
    Memory,
    /// It is neither seen nor heard, and is known through `set_target`.
    Assigned,
    /// A sense from a later release.
    #[serde(other)]
    Unknown,
}
