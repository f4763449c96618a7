//! Fuzzy rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Quantity;
use crate::is_default;

/// Mamdani inference: `and` is the least, `or` the most and `not` one less. Each rule cuts off its output sets at its
/// strength, and an output is the centroid of their union.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FuzzySystem {
    /// By the names that rules use.
    pub inputs: BTreeMap<String, FuzzyInput>,
    /// By the names that rules and formulas use.
    pub outputs: BTreeMap<String, FuzzyOutput>,
    /// Their order does not matter.
    pub rules: Vec<FuzzyRule>,
    /// Seconds between inferences. Default 0, which is every tick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interval: f64,
}

/// A number that rules read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FuzzyInput {
    /// A formula, such as `health`.
    pub value: Quantity,
    /// By name.
    pub sets: BTreeMap<String, FuzzySet>,
}

/// A number that rules set. It ranges from the least to the greatest point of its sets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FuzzyOutput {
    /// By name.
    pub sets: BTreeMap<String, FuzzySet>,
    /// Its value while no rule bears on it. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fallback: f64,
}

/// How far each number belongs to a notion such as "near", from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FuzzySet {
    /// Its outline.
    pub shape: FuzzyShape,
    /// The numbers at which the outline bends, the least first.
    pub points: Vec<f64>,
}

/// The outline of a fuzzy set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FuzzyShape {
    /// 0, 1 and 0 at three points.
    #[default]
    Triangle,
    /// 0, 1, 1 and 0 at four points.
    Trapezoid,
    /// 1 up to the first of two points, and 0 from the second.
    LeftShoulder,
    /// 0 up to the first of two points, and 1 from the second.
    RightShoulder,
}

/// What follows from some inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FuzzyRule {
    /// Such as `health is low and (distance is near or allies is not many)`.
    pub when: String,
    /// The name of a set for each output that it bears on.
    pub then: BTreeMap<String, String>,
    /// Multiplies its strength, from 0 to 1. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
}
