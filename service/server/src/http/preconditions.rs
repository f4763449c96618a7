//! `If-Match` and `If-None-Match`, as in RFC 9110, section 13.

use axum::extract::FromRequestParts;
use axum::http::header::{IF_MATCH, IF_NONE_MATCH};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName};

use crate::operations::{Fault, Result};
use crate::store::{Precondition, Revisions};

impl<S: Send + Sync> FromRequestParts<S> for Precondition {
    type Rejection = Fault;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self { one_of: revisions(&head.headers, IF_MATCH), none_of: revisions(&head.headers, IF_NONE_MATCH) })
    }
}

/// A list may be spread over several lines. A tag that is no revision matches no map.
fn revisions(headers: &HeaderMap, name: HeaderName) -> Option<Revisions> {
    let lines: Vec<_> = headers.get_all(name).iter().map(|line| String::from_utf8_lossy(line.as_bytes())).collect();
    let mut listed = Vec::new();
    for line in &lines {
        let mut is_quoted = false;
        let ends_a_tag = |character| {
            is_quoted ^= character == '"';
            character == ',' && !is_quoted
        };
        for tag in line.split(ends_a_tag).map(str::trim) {
            if tag == "*" {
                return Some(Revisions::Any);
            }
            // Proxies that compress make an `ETag` weak, and people leave out the quotes.
            listed.extend(tag.trim_start_matches("W/").trim_matches('"').parse::<u64>());
        }
    }
    (!lines.is_empty()).then_some(Revisions::Listed(listed))
}
