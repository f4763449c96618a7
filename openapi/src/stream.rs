//! The messages of a session's stream.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::{Command, Event, Frame, Problem, Rect, Warning, is_default};

/// Where a stream starts and how fast it runs. A query string, beside that of [`FrameOptions`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct StreamOptions {
    /// Resumes after the event of this `seq`. By default the stream starts with the next event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    /// The `epoch` of the frame that `after` came from, so that events are sent again after a rewind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epoch: Option<u64>,
    /// The most frames a second. By default one for every tick or step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(minimum = 0.01)]
    pub rate: Option<f64>,
    /// Stands in for a key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
}

/// Opens one session's stream without a key, with the rights of the key that asked for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Ticket {
    /// The value for `?ticket=`.
    pub ticket: String,
    /// Seconds within which to open the stream. An open stream outlives it.
    pub expires_in: u64,
}

/// What navd sends on a stream: one JSON text in each Server-Sent Event or WebSocket message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// The session now, with the events since the last frame.
    Frame(Box<Frame>),
    /// Some events before the next frame's are no longer kept.
    Gap(GapMessage),
    /// A client's message has been applied and, in a durable session, stored.
    Ack(AckMessage),
    /// A client's message was refused. The stream stays open.
    Error(ErrorMessage),
    /// The last message.
    End(EndMessage),
}

/// Says that a reader has missed events.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct GapMessage {
    /// The `seq` of the last event before the gap.
    pub after: u64,
    /// How many events are missing.
    pub missed: u64,
}

/// Says that a client's message has been applied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AckMessage {
    /// That of the client's message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<Value>,
    /// The tick that the commands followed, or that the step reached.
    pub tick: u64,
    /// What it caused. Frames carry these events too.
    pub events: Vec<Event>,
    /// Names in the request that match nothing, such as those in `costs`, `avoid` and `teams`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Says that a client's message was refused.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ErrorMessage {
    /// That of the client's message, where it could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<Value>,
    /// Why.
    pub problem: Problem,
}

/// Ends a stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct EndMessage {
    /// Why.
    pub reason: EndReason,
}

/// Why a stream ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndReason {
    /// The session is gone.
    Deleted,
    /// The session has left this server, or the server is stopping. Connect again and resume.
    Moved,
    /// A reason from a later release.
    #[serde(other)]
    Unknown,
}

/// What a client sends on a WebSocket. Each is answered by an `ack` or an `error`, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Applies commands before the next tick.
    Commands(CommandsMessage),
    /// Steps a session on the manual clock.
    Step(StepMessage),
    /// Moves the part of the world that frames show.
    View(ViewMessage),
}

/// Commands on a WebSocket.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CommandsMessage {
    /// Any JSON, echoed in the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<Value>,
    /// Applied in order.
    pub commands: Vec<Command>,
    /// Makes a retry safe, as the `Idempotency-Key` header does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idempotency_key: Option<String>,
}

/// A step on a WebSocket.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StepMessage {
    /// Any JSON, echoed in the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<Value>,
    /// Applied in order, before the ticks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<Command>,
    /// How many to run. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u64>,
    /// Refuses the step unless the session is at this tick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect_tick: Option<u64>,
}

/// Replaces a stream's `region` and `level`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ViewMessage {
    /// Any JSON, echoed in the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request_id: Option<Value>,
    /// By default everywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub region: Option<Rect>,
    /// By default every level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
}
