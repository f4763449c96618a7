//! How a point in space becomes a point of the plan and a height, and back.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The axis of a 3D file that points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UpAxis {
    /// The map's points are (x, z).
    Y,
    /// The map's points are (x, y).
    Z,
}
