//! Why a map, an edit or a question was refused.

use std::fmt::Display;

/// The result of anything that reads a user's input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a map, an edit or a question was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}{}", if pointer.is_empty() { String::new() } else { format!(" (at {pointer})") })]
#[non_exhaustive]
pub struct Error {
    /// The kind of fault.
    pub kind: ErrorKind,
    /// What is wrong, for people.
    pub detail: String,
    /// A JSON Pointer to the fault; empty where it is in no one place.
    pub pointer: String,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are not in the format that they should be.
    Unreadable,
    /// The input can be read, but makes no sense.
    Invalid,
    /// The input is past a limit.
    Limit,
    /// An edit names an id that the map lacks.
    UnknownId,
    /// The caller cancelled the work.
    Cancelled,
}

impl Error {
    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "", "the work was cancelled")
    }

    /// A fault of any kind.
    pub fn new(kind: ErrorKind, pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into(), pointer: pointer.into() }
    }

    /// Input that makes no sense.
    pub fn invalid(pointer: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, pointer, detail)
    }

    /// Input past the limit called `name`. `found` reads like "20001 queries".
    pub fn limit(pointer: impl Into<String>, found: impl Display, name: &str, limit: impl Display) -> Self {
        Self::new(ErrorKind::Limit, pointer, format!("{found} is past the limit `{name}` of {limit}"))
    }

    /// The same fault, seen from the document that holds the input at `prefix`.
    pub fn under(mut self, prefix: impl Display) -> Self {
        self.pointer = format!("{prefix}{}", self.pointer);
        self
    }
}

/// Escapes a user's key for use in a JSON Pointer.
pub fn pointer_segment(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}
