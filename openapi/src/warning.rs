//! What was mended, skipped or guessed.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Something in a map or a request that was mended, skipped or guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Warning {
    /// A stable name for the kind of warning.
    pub code: String,
    /// What happened.
    pub detail: String,
    /// A JSON Pointer into the map document, or into the request that is answered; empty where it concerns the whole.
    pub pointer: String,
}
