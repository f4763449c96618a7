//! Opening a session's stream, and sending it as Server-Sent Events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Extension;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{FromRequestParts, State};
use axum::http::HeaderMap;
use axum::http::header::UPGRADE;
use axum::http::request::Parts;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use navd_api::{FrameOptions, ServerMessage, StreamOptions, Ticket};
use utoipa::IntoParams;

use super::socket;
use crate::http::keys::{Access, bearer, is_for_namesake, issue_ticket};
use crate::http::listen::ConnectionPermit;
use crate::http::params::{header, parse_query};
use crate::http::reply;
use crate::node::Node;
use crate::operations::{Code, Result};
use crate::sessions::{Outgoing, SessionHandle, Subscriber};

/// Follow a session by Server-Sent Events or WebSocket
///
/// Each message is a `ServerMessage`, and the first is the current frame. A WebSocket also takes a `ClientMessage`.
/// A slow reader skips frames, but gets every event or is told of the gap.
#[utoipa::path(get, path = "/v1/sessions/{id}/stream", tag = "sessions",
    params(("id" = String, Path), ("Last-Event-ID" = Option<String>, Header), StreamOptions, FrameOptions),
    responses(
        (status = 101, description = "A WebSocket is open."),
        (status = 200, description = "A message in the `data` of each event.", body = ServerMessage,
            content_type = "text/event-stream"),
    ))]
pub async fn stream_session(
    State(node): State<Arc<Node>>,
    Extension(session): Extension<SessionHandle>,
    Extension(access): Extension<Access>,
    Extension(permit): Extension<ConnectionPermit>,
    mut head: Parts,
) -> Result<Response> {
    let (stream, frames) = options(&head)?;
    let ticket = stream.ticket.as_deref().filter(|_| bearer(&head.headers).is_none());
    if ticket.is_some_and(|ticket| is_for_namesake(ticket, &session.claim.fence)) {
        return Err(Code::Unauthorized.because("the ticket is for an earlier session of this id"));
    }
    let subscriber = node.sessions.subscribe(session, &stream, frames)?;
    if !head.headers.get(UPGRADE).is_some_and(|protocol| protocol.as_bytes().eq_ignore_ascii_case(b"websocket")) {
        return Ok(server_sent_events(subscriber));
    }
    let upgrade = WebSocketUpgrade::from_request_parts(&mut head, &()).await;
    Ok(socket::accept(
        upgrade.map_err(|refusal| Code::Unreadable.because(refusal.body_text()))?,
        node,
        subscriber,
        access,
        permit,
    ))
}

/// Get a ticket that opens a session's stream
///
/// For browsers, which cannot send a key on a stream.
#[utoipa::path(post, path = "/v1/sessions/{id}/tickets", tag = "sessions", params(("id" = String, Path)),
    responses((status = 200, description = "The ticket.", body = Ticket)))]
pub async fn create_ticket(Extension(session): Extension<SessionHandle>, headers: HeaderMap) -> Response {
    let key = bearer(&headers).unwrap_or_default();
    reply::json(&issue_ticket(key, session.id(), session.claim.fence.number, SystemTime::now()))
}

/// The query string holds two sets of options, and a browser that connects again says where it was in a header.
fn options(head: &Parts) -> Result<(StreamOptions, FrameOptions)> {
    let query = head.uri.query().unwrap_or_default();
    let mut stream: StreamOptions = parse_query(query)?;
    let taken = StreamOptions::into_params(|| None);
    let rest = query.split('&').filter(|pair| taken.iter().all(|param| pair.split('=').next() != Some(&param.name)));
    let frames = parse_query(&rest.collect::<Vec<_>>().join("&"))?;
    if let Some(id) = header::<String>(&head.headers, "Last-Event-ID")?.filter(|id| !id.is_empty()) {
        let number =
            |text: &str| text.parse().map_err(|_| Code::Unreadable.because("`Last-Event-ID` is EPOCH:SEQ, or SEQ"));
        let (epoch, after) = id.split_once(':').map_or((None, id.as_str()), |(epoch, after)| (Some(epoch), after));
        (stream.epoch, stream.after) = (epoch.map(number).transpose()?, Some(number(after)?));
    }
    Ok((stream, frames))
}

fn server_sent_events(subscriber: Subscriber) -> Response {
    let batches = stream::unfold(Some(subscriber), async |subscriber| {
        let mut subscriber = subscriber?;
        match subscriber.ready().await {
            Ok(()) => Some((subscriber.messages().await.ok()?, Some(subscriber))),
            Err(reason) => Some((vec![Outgoing::end(reason)], None)),
        }
    });
    let events = batches.flat_map(stream::iter).map(|Outgoing { json, position }| {
        let event = Event::default().data(json);
        Ok::<_, Infallible>(match position {
            Some((epoch, seq)) => event.id(format!("{epoch}:{seq}")),
            None => event,
        })
    });
    // The header keeps nginx from holding frames back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())).into_response()
}
