//! Brains as data. A condition is a text such as `has_target and health > 20`; docs/brains.md lists its words.

mod action;
mod fuzzy;
mod insight;
mod node;
mod quantity;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

pub use action::*;
pub use fuzzy::*;
pub use insight::*;
pub use node::*;
pub use quantity::*;

use crate::{Senses, Traits, is_default};

/// How some agents think.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BrainDefinition {
    /// For people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The team of those of its agents that name none. Default `players`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// Defaults for its agents' senses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub senses: Option<Senses>,
    /// Whether its dead leave the session after their `traits.corpse_time`. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub despawn_corpse: bool,
    /// The values that each of its agents holds, as they start: numbers, booleans, texts, points and lists of points. A
    /// value keeps its kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blackboard: BTreeMap<String, Value>,
    /// Rules whose outputs any formula can read as `fuzzy.NAME`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuzzy: Option<FuzzySystem>,
    /// Nodes by name, for `use`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nodes: BTreeMap<String, BrainNode>,
    /// Runs in every tick, and starts again when it ends.
    pub root: BrainNode,
    /// Defaults for its agents' traits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traits: Option<Traits>,
    /// The default of its agents' `breaks`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks: Option<bool>,
    /// The default of its agents' `flank`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flank: Option<bool>,
}

/// Changes some blackboard values, and leaves the rest. Give exactly one of `agent` and `brain`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetBlackboardCommand {
    /// The agent's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// A name from the session's `brains`: every agent that now has that brain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brain: Option<String>,
    /// By keys that the brain declares.
    pub values: BTreeMap<String, Value>,
}
