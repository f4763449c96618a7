//! Gives every request an id, a log line and a measurement.

use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Method, Uri};
use axum::response::Response;
use tracing::{Level, event};

use super::around::Hook;
use super::shortcut::route_of;
use crate::metrics::{METRICS, RequestLabels};
use crate::operations::{Fault, Result};
use crate::store::fresh_id;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

#[derive(Clone)]
pub struct Observer;

pub struct Visit {
    started: Instant,
    id: HeaderValue,
    method: &'static str,
    uri: Uri,
    route: String,
}

impl Hook for Observer {
    type Note = Visit;

    fn before(&self, request: &mut Request) -> Result<Visit> {
        let started = Instant::now();
        let given = request.headers().get(REQUEST_ID).filter(|id| is_plain(id)).cloned();
        let id = given.unwrap_or_else(|| fresh_id().parse().expect("hex digits make a header"));
        // It goes along if the request is forwarded.
        request.headers_mut().insert(REQUEST_ID, id.clone());
        let (method, uri) = (method_name(request.method()), request.uri().clone());
        let route = route_of(request).unwrap_or("other").to_owned();
        Ok(Visit { started, id, method, uri, route })
    }

    fn after(Visit { started, id, method, uri, route }: Visit, response: &mut Response) {
        let (status, seconds) = (response.status().as_u16(), started.elapsed().as_secs_f64());
        let fault = response.extensions().get::<Fault>();
        // The query string is left out, as it may hold a ticket.
        macro_rules! log {
            ($level:expr) => {
                event!(
                    $level,
                    request_id = id.to_str().unwrap_or_default(),
                    method,
                    path = uri.path(),
                    status,
                    ms = (seconds * 1e6).round() / 1e3,
                    code = fault.map(|fault| fault.code.name()),
                    detail = fault.map(|fault| fault.detail.as_str()),
                    "request"
                )
            };
        }
        match status {
            500.. => log!(Level::WARN),
            201 | 400.. => log!(Level::INFO),
            _ if matches!(method, "PUT" | "PATCH" | "DELETE") => log!(Level::INFO),
            _ => log!(Level::DEBUG),
        }
        METRICS.requests.get_or_create(&RequestLabels { method, route, status }).observe(seconds);
        response.headers_mut().insert(REQUEST_ID, id);
    }
}

fn is_plain(id: &HeaderValue) -> bool {
    (1..=128).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
}

/// Clients cannot make up labels.
fn method_name(method: &Method) -> &'static str {
    let known = ["POST", "GET", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
    known.into_iter().find(|name| *name == method.as_str()).unwrap_or("other")
}
