//! Lists of maps, sessions and events.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Clock, Event, MapSummary};

/// Which page of a list to give. A query string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ListOptions {
    /// The `next` of the page before. By default the first page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// The most items to give. Default 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<usize>,
}

/// A page of maps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MapList {
    /// In order of id.
    pub items: Vec<MapSummary>,
    /// The `cursor` of the next page, where there is one.
    pub next: Option<String>,
}

/// A page of sessions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SessionList {
    /// In order of id.
    pub items: Vec<SessionSummary>,
    /// The `cursor` of the next page, where there is one.
    pub next: Option<String>,
}

/// How a session was set up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SessionSummary {
    /// The session's id.
    pub id: String,
    /// The map that it started from, which may have changed or gone since. Null for a restored or forked session.
    pub map: Option<String>,
    /// What advances it.
    #[serde(deserialize_with = "Clock::or_unknown")]
    pub clock: Clock,
    /// Ticks a second.
    pub tick_rate: f64,
    /// Whether it survives a restart.
    pub durable: bool,
    /// Seconds without a request or a reader after which it is deleted.
    pub idle_timeout: Option<f64>,
    /// Why the server stopped its real-time clock. Setting the clock clears it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_aside: Option<String>,
}

/// Which of a session's events to give. A query string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EventOptions {
    /// Gives the events whose `seq` is greater. Default 0.
    pub after: u64,
    /// The most events to give. Default 1,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(minimum = 1, maximum = 10000)]
    pub limit: Option<usize>,
}

/// A page of a session's events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EventList {
    /// In order of `seq`.
    pub items: Vec<Event>,
    /// The `after` of the next page, where there is one.
    pub next: Option<String>,
    /// How many events between `after` and the first item are no longer kept.
    pub missed: u64,
}
