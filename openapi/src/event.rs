//! What happens in a session.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Point;

/// Something that happened. Its `type` says which of the optional fields it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Event {
    /// Counts a session's events, from 1.
    pub seq: u64,
    /// The tick that it happened in, or that its command followed.
    pub tick: u64,
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventType,
    /// The agent that it happened to, that shot, or that struck an obstacle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// `state_changed`: the old state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// `state_changed`: the new state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// `perceived`, `lost`, `attack_started`, `attacked`, `custom`: the other agent. `shot`: the one that stopped it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// `attacked`, `damaged`, `obstacle_damaged`: the size of the blow. `custom`: the number that the brain gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<f64>,
    /// `damaged`, `obstacle_damaged`: the health that is left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    /// `damaged`, `died`, `obstacle_damaged`, `obstacle_broken`: the agent that dealt the blow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// `arrived`, `unreachable`, `stuck`, `displaced`, `died`, `custom`: where the agent is. `shot`: where it ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Point>,
    /// The ground's height at `position`, on a map with heights. For a shot among meshes, its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// `unreachable`: the obstacle that cuts the agent off, where it has an id. `shot`: the one that stopped it.
    /// `obstacle_damaged`, `obstacle_broken`, and `attack_started` with no `target`: the one that is struck.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// `link_entered`, `link_left`: the link's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// `command_rejected`: the command's place in its request. `arrived`, `unreachable`: the place in `goals` or in a
    /// patrol's `points`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// `command_rejected`: `unknown_agent`, `unknown_target`, `duplicate_id`, `blocked`, `dead`, `external`,
    /// `on_link`, `too_late`, `unknown_id`, `invalid` or `limit`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// `command_rejected`: why, for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// `custom`: the name that the brain gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// `entered`, `left`, `crossed`: the trigger's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
}

/// A kind of event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventType {
    /// An agent was added by a command.
    Spawned,
    /// An agent left the session.
    Despawned,
    /// An agent's state changed.
    StateChanged,
    /// An agent took a target.
    Perceived,
    /// An agent lost its target.
    Lost,
    /// An agent began to wind up a blow.
    AttackStarted,
    /// An agent struck.
    Attacked,
    /// An agent was hurt.
    Damaged,
    /// An agent's health fell to 0.
    Died,
    /// An agent reached the goal of its order.
    Arrived,
    /// An agent's goal is cut off from it.
    Unreachable,
    /// An agent makes no headway. It keeps trying.
    Stuck,
    /// An agent began to cross a link.
    LinkEntered,
    /// An agent reached the end of a link.
    LinkLeft,
    /// A well-formed command could not apply.
    CommandRejected,
    /// A brain ran an `emit`.
    Custom,
    /// An edit of the map moved an agent.
    Displaced,
    /// An agent came into a trigger.
    Entered,
    /// An agent is no longer in a trigger.
    Left,
    /// An agent passed a trigger that is a line.
    Crossed,
    /// An obstacle lost health.
    ObstacleDamaged,
    /// An obstacle's health fell to 0, which disabled it.
    ObstacleBroken,
    /// A shot ended.
    Shot,
    /// A kind from a later release.
    #[default]
    #[serde(other)]
    Unknown,
}
