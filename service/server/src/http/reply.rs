//! Writing replies.

use std::convert::Infallible;
use std::io;
use std::mem::replace;

use axum::body::Body;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use navd_api::{Frame, Warning};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::operations::{Code, Fault, Listing, Result};
use crate::store::encode;

/// The milliseconds that a question took, without the wait for its turn.
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

const PIECE: usize = 256 << 10;
const PATH_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub fn json(value: &impl Serialize) -> Response {
    typed("application/json", encode(value))
}

/// As [`json`], within the memory budget. A long text is made in pieces, and each is freed once it has been sent.
pub fn large_json(value: &impl Serialize) -> Result<Response> {
    in_pieces(|text| serde_json::to_writer(text, value))
}

/// The same for a frame.
pub fn frame((frame, listing): (Frame, Listing), warnings: Vec<Warning>) -> Result<Response> {
    in_pieces(|text| listing.write(&Frame { warnings, ..frame }, text))
}

fn in_pieces(write: impl FnOnce(&mut Pieces) -> serde_json::Result<()>) -> Result<Response> {
    let mut text = Pieces { full: Vec::new(), last: Vec::with_capacity(1024) };
    write(&mut text).map_err(|error| Code::MemoryFull.because(error.to_string()))?;
    if text.full.is_empty() {
        return Ok(typed("application/json", text.last));
    }
    text.full.push(text.last);
    let length: usize = text.full.iter().map(Vec::len).sum();
    let pieces = futures_util::stream::iter(text.full.into_iter().map(Ok::<_, Infallible>));
    Ok(([(CONTENT_LENGTH, length)], typed("application/json", Body::from_stream(pieces))).into_response())
}

struct Pieces {
    full: Vec<Vec<u8>>,
    last: Vec<u8>,
}

impl io::Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.last.len() == PIECE {
            navgen::budget::reserve(PIECE).map_err(io::Error::other)?;
            self.full.push(replace(&mut self.last, Vec::with_capacity(PIECE)));
        }
        let taken = bytes.len().min(PIECE - self.last.len());
        self.last.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    #[inline]
    fn write_all(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while self.last.len() + bytes.len() > PIECE {
            bytes = &bytes[self.write(bytes)?..];
        }
        self.last.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn typed(media_type: &'static str, body: impl Into<Body>) -> Response {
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
