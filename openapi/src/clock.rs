//! What advances a session.

use serde::de::value::StringDeserializer;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

/// What advances a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clock {
    /// Steps do.
    #[default]
    Manual,
    /// The server does, at the tick rate.
    Realtime,
    /// In replies only: a clock from a later release.
    #[serde(skip_deserializing)]
    Unknown,
}

impl Clock {
    /// Reads a reply's clock. A request's must be known, so `serde(other)` will not do.
    pub(crate) fn or_unknown<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        Ok(Self::deserialize(StringDeserializer::<D::Error>::new(name)).unwrap_or(Self::Unknown))
    }
}
