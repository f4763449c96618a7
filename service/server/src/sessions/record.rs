//! What a session's log holds.

use std::sync::Arc;

use navd_agents::ENGINE_VERSION;
use navd_api::Command;
use serde::{Deserialize, Serialize};

use super::receipts::Key;

/// One entry of a session's log: run up to `tick`, apply the changes, and run on to `until`. A stored format.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub tick: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// The first release knows it only as `until`, and so refuses a record that it would replay under its own rules
    /// without a word.
    #[serde(rename = "end", alias = "until")]
    pub until: u64,
    /// The rules that it ran under. The checkpoint's may differ, as it can be older than an upgrade.
    #[serde(default = "first_engine")]
    pub engine_version: u32,
}

fn first_engine() -> u32 {
    1
}

/// The commands of one request.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub commands: Arc<Vec<Command>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
}

impl Record {
    /// Says only that the session has reached `tick`.
    pub fn mark(tick: u64) -> Self {
        Self { tick, changes: Vec::new(), until: tick, engine_version: ENGINE_VERSION }
    }
}
