//! Every way in which a request can fail, and the one table from code to status.

use navd_api::Problem;
use navgen::ErrorKind;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    pub code: Code,
    pub detail: String,
    pointer: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Unreadable,
    Unauthorized,
    ReadOnly,
    ForeignOrigin,
    ForeignHost,
    RouteNotFound,
    MapNotFound,
    SessionNotFound,
    AgentNotFound,
    MethodNotAllowed,
    SlowClient,
    SessionExists,
    WrongTick,
    WrongClock,
    KeyReused,
    StaleRevision,
    TooLarge,
    UnknownEncoding,
    NotOwner,
    Invalid,
    Limit,
    /// The limit is `memory`, and this work alone is past it.
    MemoryLimit,
    UnknownId,
    Internal,
    Busy,
    MemoryFull,
    DatabaseUnavailable,
    SessionMoving,
    ShuttingDown,
}

impl Code {
    fn entry(self) -> (u16, &'static str) {
        match self {
            Self::Unreadable => (400, "unreadable"),
            Self::Unauthorized => (401, "unauthorized"),
            Self::ReadOnly => (403, "read_only"),
            Self::ForeignOrigin => (403, "foreign_origin"),
            Self::ForeignHost => (403, "foreign_host"),
            Self::RouteNotFound => (404, "route_not_found"),
            Self::MapNotFound => (404, "map_not_found"),
            Self::SessionNotFound => (404, "session_not_found"),
            Self::AgentNotFound => (404, "agent_not_found"),
            Self::MethodNotAllowed => (405, "method_not_allowed"),
            Self::SlowClient => (408, "slow_client"),
            Self::SessionExists => (409, "session_exists"),
            Self::WrongTick => (409, "wrong_tick"),
            Self::WrongClock => (409, "wrong_clock"),
            Self::KeyReused => (409, "key_reused"),
            Self::StaleRevision => (412, "stale_revision"),
            Self::TooLarge => (413, "too_large"),
            Self::UnknownEncoding => (415, "unknown_encoding"),
            Self::NotOwner => (421, "not_owner"),
            Self::Invalid => (422, "invalid"),
            Self::Limit | Self::MemoryLimit => (422, "limit"),
            Self::UnknownId => (422, "unknown_id"),
            Self::Internal => (500, "internal"),
            Self::Busy => (503, "busy"),
            Self::MemoryFull => (503, "memory_full"),
            Self::DatabaseUnavailable => (503, "database_unavailable"),
            Self::SessionMoving => (503, "session_moving"),
            Self::ShuttingDown => (503, "shutting_down"),
        }
    }

    pub fn status(self) -> u16 {
        self.entry().0
    }

    fn title(self) -> &'static str {
        match self.status() {
            400 => "Bad Request",
            401 => "Unauthorized",
            403 => "Forbidden",
            404 => "Not Found",
            405 => "Method Not Allowed",
            408 => "Request Timeout",
            409 => "Conflict",
            412 => "Precondition Failed",
            413 => "Payload Too Large",
            415 => "Unsupported Media Type",
            421 => "Misdirected Request",
            422 => "Unprocessable Entity",
            503 => "Service Unavailable",
            _ => "Internal Server Error",
        }
    }

    pub fn name(self) -> &'static str {
        self.entry().1
    }

    pub fn because(self, detail: impl Into<String>) -> Fault {
        Fault { code: self, detail: detail.into(), pointer: None }
    }
}

impl Fault {
    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    /// The same fault, seen from the body that holds the input at `prefix`.
    pub fn under(self, prefix: &str) -> Self {
        Self { pointer: self.pointer.map(|pointer| format!("{prefix}{pointer}")), ..self }
    }

    pub fn no_map(id: &str) -> Self {
        Code::MapNotFound.because(format!("there is no map `{id}`"))
    }

    pub fn no_session(id: &str) -> Self {
        Code::SessionNotFound.because(format!("there is no session `{id}`"))
    }

    pub fn moving(id: &str) -> Self {
        Code::SessionMoving.because(format!("session `{id}` is being unloaded or handed over; try again"))
    }

    pub fn shutting_down() -> Self {
        Code::ShuttingDown.because("this server is stopping")
    }

    pub fn panicked() -> Self {
        Code::Internal.because("a bug in navd stopped this request; the server's log has the details")
    }

    /// Whether work was refused for the memory that it would take.
    pub fn is_about_memory(&self) -> bool {
        matches!(self.code, Code::MemoryFull | Code::MemoryLimit)
    }

    pub fn problem(&self) -> Problem {
        Problem {
            status: self.code.status(),
            title: self.code.title().to_owned(),
            code: self.code.name().to_owned(),
            detail: self.detail.clone(),
            pointer: self.pointer.clone(),
        }
    }
}

impl From<navgen::Error> for Fault {
    fn from(error: navgen::Error) -> Self {
        let code = match error.kind {
            ErrorKind::Unreadable => Code::Unreadable,
            ErrorKind::Limit => Code::Limit,
            ErrorKind::UnknownId => Code::UnknownId,
            ErrorKind::Cancelled => return Code::Busy.because(error.detail),
            _ => Code::Invalid,
        };
        code.because(error.detail).at(error.pointer)
    }
}
