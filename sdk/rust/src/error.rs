//! How a call fails.

use std::fmt;

use navd_api::Problem;

/// The outcome of a call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A call failed, after any retries.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong.
    pub kind: ErrorKind,
    /// True where an attempt went unanswered, so that a change may have been applied all the same.
    pub in_doubt: bool,
}

/// What went wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// navd, or a proxy in front of it, refused the request.
    #[error("{}", describe(.0))]
    Refused(Box<Problem>),
    /// No answer came within the client's timeout.
    #[error("no answer came in time")]
    TimedOut,
    /// No whole answer came.
    #[error("navd cannot be reached")]
    Network(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The answer is not what the API promises.
    #[error("the answer cannot be read: {0}")]
    Unreadable(String),
    /// The request could not be made, as with a malformed URL or key.
    #[error("the request cannot be made: {0}")]
    Unsendable(String),
}

impl Error {
    /// The refusal, where there was one.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.kind {
            ErrorKind::Refused(problem) => Some(problem),
            _ => None,
        }
    }

    /// A refusal's stable name for the kind of fault, such as `invalid` or `map_not_found`.
    pub fn code(&self) -> Option<&str> {
        self.problem().map(|problem| problem.code.as_str())
    }

    /// For a bad body: a JSON Pointer to the fault.
    pub fn pointer(&self) -> Option<&str> {
        self.problem()?.pointer.as_deref()
    }

    pub(crate) fn unreadable(cause: impl ToString) -> Self {
        Self { kind: ErrorKind::Unreadable(cause.to_string()), in_doubt: true }
    }

    pub(crate) fn unsendable(cause: impl ToString) -> Self {
        Self { kind: ErrorKind::Unsendable(cause.to_string()), in_doubt: false }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.kind.fmt(formatter)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.kind.source()
    }
}

fn describe(Problem { code, detail, pointer, .. }: &Problem) -> String {
    match pointer.as_deref() {
        None | Some("") => format!("{code}: {detail}"),
        Some(pointer) => format!("{code} at {pointer}: {detail}"),
    }
}
