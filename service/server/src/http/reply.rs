//! Writing replies.

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::operations::Fault;
use crate::store::encode;

/// The milliseconds that a question took, without the wait for its turn.
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

const PATH_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub fn json(value: &impl Serialize) -> Response {
    typed("application/json", encode(value))
}

pub fn typed(media_type: &'static str, body: impl Into<axum::body::Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

pub fn location(collection: &str, id: &str) -> String {
    format!("{collection}/{}", utf8_percent_encode(id, PATH_SEGMENT))
}

pub fn created(collection: &str, id: &str, body: Response) -> Response {
    (StatusCode::CREATED, [("location", location(collection, id))], body).into_response()
}

pub fn with_revision(revision: u64, body: Response) -> Response {
    ([("etag", format!("\"{revision}\""))], body).into_response()
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let mut response = typed("application/problem+json", encode(&self.problem()));
        *response.status_mut() = StatusCode::from_u16(self.code.status()).expect("every code has a valid status");
        let extra = match response.status() {
            StatusCode::SERVICE_UNAVAILABLE => Some((RETRY_AFTER, HeaderValue::from_static("1"))),
            StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            _ => None,
        };
        response.headers_mut().extend(extra);
        // For the log.
        response.extensions_mut().insert(self);
        response
    }
}
