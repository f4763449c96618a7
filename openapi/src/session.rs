//! Sessions, their steps and snapshots.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::{AgentSpec, BrainDefinition, Clock, Command, Event, MapDocument, Team, Warning, is_default};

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
