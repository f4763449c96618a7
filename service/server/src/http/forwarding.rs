//! Brings a session's request to the node that runs it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::body::Payload;
use super::params::Id;
use crate::cluster::FORWARDED;
use crate::node::Node;
use crate::operations::{Code, Fault, Result};
use crate::sessions::{Location, SessionHandle};
use crate::store::Peer;

/// A request waits out a handover, though not the lease of a node that has died.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(25);

pub enum Forwarded {
    /// The session runs here.
    Local(SessionHandle),
    /// Its node has answered.
    Remote(Response),
}

/// Puts a [`SessionHandle`] in the request, unless it is a PUT that may make the session.
pub async fn to_owner(State(node): State<Arc<Node>>, Id(id): Id, mut request: Request, next: Next) -> Result<Response> {
    let forwarded = request.headers().contains_key(FORWARDED);
    let not_owner = || Code::NotOwner.because(format!("session `{id}` does not run on this node"));
    let deletes = request.method() == Method::DELETE;
    if !deletes {
        node.work.budget.admit_small()?;
    }
    let found = match node.sessions.locate(&id).await {
        Ok(Location::Local(handle)) => Ok(handle),
        Ok(Location::Remote(_)) if forwarded => Err(not_owner()),
        Err(fault) if forwarded && fault.code == Code::ShuttingDown => Err(not_owner()),
        Err(fault) => Err(fault),
        Ok(Location::Remote(peer)) => {
            let (head, body) = request.into_parts();
            let payload = Payload::read(body, &node).await?;
            let found = match forward(&node, &id, peer, &head, &payload.bytes).await {
                Ok(Forwarded::Remote(response)) => return Ok(response),
                Ok(Forwarded::Local(handle)) => Ok(handle),
                Err(fault) => Err(fault),
            };
            request = Request::from_parts(head, Body::from(payload.bytes));
            found
        }
    };
    match found {
        Ok(handle) => drop(request.extensions_mut().insert(handle)),
        Err(fault) if fault.code == Code::SessionNotFound && request.method() == Method::PUT => {}
        Err(fault) if deletes && matches!(fault.code, Code::MemoryFull | Code::Internal) => {
            return node.sessions.delete_unrestored(&id).await.map(|()| StatusCode::NO_CONTENT.into_response());
        }
        Err(fault) => return Err(fault),
    }
    Ok(next.run(request).await)
}

/// Sends a request to `peer`, and after the session if it has moved on.
pub async fn forward(node: &Node, id: &str, mut peer: Peer, head: &Parts, body: &Bytes) -> Result<Forwarded> {
    let started = Instant::now();
    loop {
        if let Some(response) = node.relay.forward(&peer, head, body.clone()).await? {
            return Ok(Forwarded::Remote(response));
        }
        node.sessions.forget_route(id);
        match node.sessions.locate(id).await? {
            Location::Local(handle) => return Ok(Forwarded::Local(handle)),
            Location::Remote(next) if next != peer => peer = next,
            Location::Remote(_) if started.elapsed() > PATIENCE => return Err(Fault::moving(id)),
            Location::Remote(_) => tokio::time::sleep(PAUSE.max(started.elapsed() / 4)).await,
        }
    }
}
