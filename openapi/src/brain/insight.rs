//! Why a brain does what it does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::Point;

/// A brain from the session's `brains`, as it stood after its latest turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct BrainInsight {
    /// The running nodes, each before its children.
    pub active: Vec<ActiveNode>,
    /// Seconds since the agent's `state` changed.
    pub time_in_state: f64,
    /// The latest transition that any of its machines took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transition: Option<TakenTransition>,
    /// The options of each running `choose`.
    pub options: Vec<OptionScore>,
    /// Its latest inference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuzzy: Option<FuzzyInsight>,
    /// Its blackboard.
    pub blackboard: BTreeMap<String, Value>,
    /// Where it last knew of a target or a threat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_known: Option<Point>,
}

/// A running node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ActiveNode {
    /// A JSON Pointer into the brain's definition.
    pub pointer: String,
    /// The node's `type`, or `state` or `option`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The name of a state, an option or a branch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A transition that was taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TakenTransition {
    /// A JSON Pointer into the brain's definition.
    pub pointer: String,
    /// The condition that held.
    pub when: String,
    /// The state that it led to.
    pub to: String,
}

/// How an option scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct OptionScore {
    /// A JSON Pointer into the brain's definition.
    pub pointer: String,
    /// The option's name.
    pub name: String,
    /// Its score, without the margin.
    pub score: f64,
}

/// One inference, step by step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FuzzyInsight {
    /// Each input, with how far it belongs to each of its sets.
    pub inputs: BTreeMap<String, FuzzyReading>,
    /// The strength of each rule, in order.
    pub rules: Vec<f64>,
    /// Each output, with the height at which each of its sets was cut off.
    pub outputs: BTreeMap<String, FuzzyReading>,
}

/// An input or an output of fuzzy rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FuzzyReading {
    /// The number.
    pub value: f64,
    /// A degree from 0 to 1 for each set.
    pub sets: BTreeMap<String, f64>,
}
