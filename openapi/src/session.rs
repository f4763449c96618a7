//! Sessions, their steps, frames and snapshots.

use std::collections::BTreeMap;

use serde::de::value::StringDeserializer;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::{
    AgentSpec, AgentState, BrainDefinition, Command, Event, MapDocument, ObstacleState, PackedAgents, Team, Warning,
    is_default,
};

/// Starts a session. Give exactly one of `map`, `snapshot` and `from_session`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SessionRequest {
    /// The id of a map, whose current revision the session starts from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// A snapshot to carry on from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Box<Snapshot>>,
    /// The id of a session to fork.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_session: Option<String>,
    /// Decides all that is random. Default 0, or that of the snapshot or the forked session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// With `map` only: ticks a second, from 1 to 1,000. Default 30.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick_rate: Option<f64>,
    /// What advances it. Default `manual`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Clock,
    /// Whether it survives a restart. Default true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub durable: Option<bool>,
    /// Seconds without a request or a reader after which it is deleted. By default never.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub idle_timeout: Option<f64>,
    /// With `map` only: the first agents.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agents: Vec<AgentSpec>,
    /// With `map` only: brains, by the names that agents give as their `brain`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brains: BTreeMap<String, BrainDefinition>,
    /// With `map` only: alliances, by a team's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub teams: BTreeMap<String, Team>,
}

/// What advances a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clock {
    /// Steps do.
    #[default]
    Manual,
    /// The server does, at the tick rate.
    Realtime,
    /// In replies only: a clock from a later release.
    #[serde(skip_deserializing)]
    Unknown,
}

impl Clock {
    /// Reads a reply's clock. A request's must be known, so `serde(other)` will not do.
    pub(crate) fn or_unknown<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        Ok(Self::deserialize(StringDeserializer::<D::Error>::new(name)).unwrap_or(Self::Unknown))
    }
}

/// Changes how a session runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SessionPatch {
    /// What advances it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
}

/// Applies commands and then runs ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StepRequest {
    /// Applied in order, before the ticks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<Command>,
    /// How many to run. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u64>,
    /// Refuses the step unless the session is at this tick, which makes a retry safe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect_tick: Option<u64>,
}

/// Commands to apply before the next tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CommandsRequest {
    /// Applied in order.
    pub commands: Vec<Command>,
}

/// What some commands did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CommandsReply {
    /// The tick that they followed.
    pub tick: u64,
    /// What they caused.
    pub events: Vec<Event>,
    /// Names in the request that match nothing, such as those in `costs`, `avoid` and `teams`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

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
    /// The revision of the session's own map, which rises with every `edit_map`.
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

/// A whole session. Restoring it carries on bit for bit.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Snapshot {
    /// The version of this format.
    pub version: u32,
    /// The version of the rules that it ran under.
    pub engine_version: u32,
    /// The session's map, with its edits.
    pub map: MapDocument,
    /// All else. Keep it as it is: its layout is no part of the contract.
    #[schema(value_type = Object)]
    pub state: Box<RawValue>,
}
