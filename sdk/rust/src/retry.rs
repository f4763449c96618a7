//! Whether and when a request is sent again.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

use navd_api::Problem;
use reqwest::Response;
use reqwest::header::RETRY_AFTER;

use crate::{Error, ErrorKind, Result};

const TEMPORARY: [u16; 5] = [408, 429, 502, 503, 504];
/// navd gives these before it changes anything.
const UNAPPLIED: [&str; 4] = ["busy", "memory_full", "shutting_down", "slow_client"];
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// One attempt that failed.
pub struct Failure {
    kind: ErrorKind,
    temporary: bool,
    in_doubt: bool,
    retry_after: Duration,
}

impl Failure {
    pub fn timed_out() -> Self {
        Self { kind: ErrorKind::TimedOut, temporary: true, in_doubt: true, retry_after: Duration::ZERO }
    }

    pub fn network(cause: reqwest::Error) -> Self {
        let in_doubt = !cause.is_connect();
        Self { kind: ErrorKind::Network(cause.into()), temporary: true, in_doubt, retry_after: Duration::ZERO }
    }

    pub async fn refusal(response: Response) -> Self {
        let (status, retry_after) = (response.status(), retry_after(&response).unwrap_or_default());
        let body = response.bytes().await.unwrap_or_default();
        let problem = serde_json::from_slice(&body).unwrap_or_else(|_| Problem {
            status: status.as_u16(),
            title: status.canonical_reason().unwrap_or_default().to_owned(),
            code: "http_error".to_owned(),
            detail: format!("{status} {:.200}", String::from_utf8_lossy(&body)),
            pointer: None,
        });
        Self {
            temporary: TEMPORARY.contains(&status.as_u16()),
            in_doubt: status.is_server_error() && !UNAPPLIED.contains(&problem.code.as_str()),
            kind: ErrorKind::Refused(Box::new(problem)),
            retry_after,
        }
    }
}

/// The tries of one request.
pub struct Attempts {
    retries: u32,
    /// Whether the request does no harm by arriving twice.
    repeatable: bool,
    failures: u32,
    in_doubt: bool,
}

impl Attempts {
    pub fn new(retries: u32, repeatable: bool) -> Self {
        Self { retries, repeatable, failures: 0, in_doubt: false }
    }

    /// How long to wait before the next try, if there is to be one.
    pub fn after(&mut self, failure: Failure) -> Result<Duration> {
        self.failures = self.failures.saturating_add(1);
        self.in_doubt |= failure.in_doubt;
        let safe = self.repeatable || !self.in_doubt;
        if failure.temporary && safe && self.failures <= self.retries && failure.retry_after <= LONGEST_WAIT {
            return Ok(failure.retry_after + backoff(self.failures));
        }
        Err(Error { kind: failure.kind, in_doubt: self.in_doubt })
    }
}

/// Doubles, and is spread so that the clients of a restarted server do not all return at once.
pub fn backoff(failures: u32) -> Duration {
    let most = 125 << failures.min(5);
    Duration::from_millis(fastrand::u64(most / 2..most))
}

/// A name that nothing else has. Not from `fastrand`, which a game may have seeded.
pub fn fresh_key() -> String {
    let half = || RandomState::new().hash_one(SystemTime::now());
    format!("{:016x}{:016x}", half(), half())
}

fn retry_after(response: &Response) -> Option<Duration> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?;
    match text.parse() {
        Ok(seconds) => Some(Duration::from_secs(seconds)),
        Err(_) => httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok(),
    }
}
