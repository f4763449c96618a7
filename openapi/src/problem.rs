//! Refusals.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Why a request was refused or failed, as RFC 9457 lays out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// The HTTP status.
    pub status: u16,
    /// The name of the status.
    pub title: String,
    /// A stable name for the kind of fault, such as `invalid`, `limit` or `map_not_found`.
    pub code: String,
    /// What is wrong, for people.
    pub detail: String,
    /// For a bad body: a JSON Pointer to the fault, empty where it concerns the whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
}
