//! Starting sessions.

use std::sync::Arc;

use axum::Extension;
use axum::body::{Bytes, to_bytes};
use axum::extract::State;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::Response;
use navd_agents::{Simulation, agent_warnings};
use navd_api::{Frame, FrameOptions, MapDocument, SessionRequest, Snapshot};
use serde::Deserialize;

use super::sessions::frame_reply;
use crate::http::body::Payload;
use crate::http::forwarding::{Forwarded, forward};
use crate::http::params::{Id, Query, header};
use crate::http::reply;
use crate::node::Node;
use crate::operations::{Code, Fault, Result};
use crate::sessions::{Location, Origin, SessionHandle, check_request};
use crate::store::{Peer, decode, digest, encode_large, fresh_id};

/// Start a session under a new id
#[utoipa::path(post, path = "/v1/sessions", tag = "sessions", params(FrameOptions), request_body = SessionRequest,
    responses(
        (status = 201, description = "The first frame.", body = Frame),
        (status = 404, description = "The map, or the session to fork, does not exist."),
    ))]
pub async fn create_session(
    node: State<Arc<Node>>,
    options: Query<FrameOptions>,
    head: Parts,
    body: Payload,
) -> Result<Response> {
    put_session(node, Id(fresh_id()), None, options, head, body).await
}

/// Start a session under a chosen id
///
/// Sending the same request again is safe: it gives the session as it is by then.
#[utoipa::path(put, path = "/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path), FrameOptions),
    request_body = SessionRequest,
    responses(
        (status = 200, description = "This very request has made the session before. Its current frame.", body = Frame),
        (status = 201, description = "The first frame.", body = Frame),
        (status = 409, description = "Another request has made a session of this id."),
    ))]
pub async fn put_session(
    State(node): State<Arc<Node>>,
    id: Id,
    existing: Option<Extension<SessionHandle>>,
    Query(options): Query<FrameOptions>,
    head: Parts,
    body: Payload,
) -> Result<Response> {
    let id = id.checked()?;
    let reading = node.work.batches.run_unless_small(body.is_small(), move || {
        let request: SessionRequest = body.parse().map_err(|fault| newer_snapshot(&body).unwrap_or(fault))?;
        check_request(&request)?;
        Ok((digest(&encode_large(&request)?), request))
    });
    let (request_digest, mut request) = reading.await?;
    if let Some(Extension(session)) = existing {
        if session.claim.request_digest != request_digest {
            return Err(Code::SessionExists.because(format!("there is a session `{id}` already: delete it first")));
        }
        return frame_reply(&node, session.scene(), session, options, Vec::new()).await;
    }
    let origin = origin(&node, &mut request, head).await?;
    let warnings =
        if let Origin::Map(map) = &origin { Some(agent_warnings(&map.bake.world, &request.agents)) } else { None };
    let Some(session) = node.sessions.create(id.clone(), request, request_digest, origin).await? else {
        return Err(Code::Busy.because(format!("session `{id}` is being made or removed just now")));
    };
    let scene = session.scene();
    let warnings = warnings.map(|of_agents| [of_agents, scene.simulation.warnings()].concat()).unwrap_or_default();
    Ok(reply::created("/v1/sessions", &id, frame_reply(&node, scene, session, options, warnings).await?))
}

/// What a newer navd wrote may not even parse, and then its version is the better thing to blame.
fn newer_snapshot(body: &Payload) -> Option<Fault> {
    #[derive(Deserialize)]
    struct Request {
        snapshot: Versioned,
    }
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let version = serde_json::from_slice::<Request>(&body.bytes).ok()?.snapshot.version;
    let empty = Snapshot { version, engine_version: 0, map: MapDocument::default(), state: Box::default() };
    let refusal = Simulation::restore(&empty, navgen::Options::default()).err()?;
    (refusal.pointer == "/version").then(|| refusal.under("/snapshot").into())
}

async fn origin(node: &Node, request: &mut SessionRequest, head: Parts) -> Result<Origin> {
    if let Some(snapshot) = request.snapshot.take() {
        return Ok(Origin::Snapshot(snapshot));
    }
    let Some(parent) = &request.from_session else {
        let map = node.maps.current(request.map.as_deref().unwrap_or_default()).await;
        return map.map(Origin::Map).map_err(|fault| blame("/map", fault));
    };
    match node.sessions.locate(parent).await.map_err(|fault| blame("/from_session", fault))? {
        Location::Local(parent) => Ok(Origin::Fork(parent.scene())),
        Location::Remote(peer) => fork_from_afar(node, parent, peer, head).await,
    }
}

/// Asks the parent's node for a snapshot, with the client's own key.
async fn fork_from_afar(node: &Node, parent: &str, peer: Peer, mut head: Parts) -> Result<Origin> {
    head.method = Method::GET;
    head.uri = format!("{}/snapshot", reply::location("/v1/sessions", parent))
        .parse()
        .map_err(|_| Fault::no_session(parent))?;
    for name in [ACCEPT_ENCODING, CONTENT_ENCODING] {
        head.headers.remove(name);
    }
    match forward(node, parent, peer, &head, &Bytes::new()).await? {
        Forwarded::Local(parent) => Ok(Origin::Fork(parent.scene())),
        Forwarded::Remote(response) if response.status() == StatusCode::OK => {
            // The pieces that arrive, and the whole that they are copied to.
            let length: usize = header(response.headers(), "Content-Length")?.unwrap_or(0);
            node.work.budget.make_room(length.saturating_mul(2))?;
            let json = to_bytes(response.into_body(), usize::MAX).await.map_err(|_| Fault::moving(parent))?;
            node.work.batches.run(move |_| decode(&String::from_utf8_lossy(&json))).await.map(Origin::Snapshot)
        }
        Forwarded::Remote(response) if response.status() == StatusCode::NOT_FOUND => Err(Fault::no_session(parent)),
        Forwarded::Remote(_) => Err(Fault::moving(parent)),
    }
}

fn blame(pointer: &str, fault: Fault) -> Fault {
    if matches!(fault.code, Code::MapNotFound | Code::SessionNotFound) { fault.at(pointer) } else { fault }
}
