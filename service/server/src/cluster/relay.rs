//! Passes a request or a stream to another node.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header::{CONNECTION, CONTENT_LENGTH, EXPECT, TRANSFER_ENCODING, UPGRADE};
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, Method, Request, StatusCode, Uri};
use axum::response::Response;
use futures_util::StreamExt;
use hyper::upgrade::OnUpgrade;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio_util::sync::CancellationToken;
use tracing::debug;

use super::Lease;
use crate::metrics::METRICS;
use crate::operations::{Code, Result};
use crate::store::Peer;

/// Marks a request that has made its one hop.
pub const FORWARDED: HeaderName = HeaderName::from_static("navd-forwarded");

pub struct Relay {
    client: Client<HttpConnector, Body>,
    lease: Arc<Lease>,
    draining: CancellationToken,
}

impl Relay {
    pub fn new(lease: Arc<Lease>, draining: CancellationToken) -> Self {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(Duration::from_secs(2)));
        let client = Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .pool_idle_timeout(Duration::from_secs(5))
            .build(connector);
        Self { client, lease, draining }
    }

    /// The peer's reply, or None where it is certain that the peer did nothing and the request may go elsewhere.
    pub async fn forward(&self, peer: &Peer, head: &Parts, body: Bytes) -> Result<Option<Response>> {
        METRICS.forwards.inc();
        let request = self.client.request(outgoing(peer, head, body)?);
        let outcome = tokio::select! {
            outcome = request => outcome.map_err(|error| {
                debug!(%error, peer.address, "forwarding failed");
                error.is_connect()
            }),
            () = self.lease.departure_of(&peer.node) => Err(false),
        };
        match outcome {
            Ok(reply) if reply.status() == StatusCode::MISDIRECTED_REQUEST => Ok(None),
            Ok(reply) => Ok(Some(self.incoming(peer, head, reply.map(Body::new)))),
            Err(never_sent) if never_sent || head.method == Method::GET => Ok(None),
            Err(_) => Err(Code::SessionMoving
                .because("the session's node went away during this request, which may or may not have been applied")),
        }
    }

    /// Ties a stream's life to that of both nodes, as a frozen peer would hold it open for ever.
    fn incoming(&self, peer: &Peer, head: &Parts, mut reply: Response) -> Response {
        let (lease, node, draining) = (Arc::clone(&self.lease), peer.node.clone(), self.draining.clone());
        let cut = async move { draining.run_until_cancelled(lease.departure_of(&node)).await };
        if reply.status() == StatusCode::SWITCHING_PROTOCOLS {
            // The extensions hold the client's side of the upgrade, and its place among the connections.
            let (mut extensions, owner) = (head.extensions.clone(), hyper::upgrade::on(&mut reply));
            tokio::spawn(async move {
                let Some(client) = extensions.remove::<OnUpgrade>() else { return };
                let Ok((client, owner)) = tokio::try_join!(client, owner) else { return };
                let (mut client, mut owner) = (TokioIo::new(client), TokioIo::new(owner));
                tokio::select! {
                    _ = tokio::io::copy_bidirectional(&mut client, &mut owner) => {}
                    _ = cut => {}
                }
            });
            return reply;
        }
        for name in [CONNECTION, TRANSFER_ENCODING] {
            reply.headers_mut().remove(name);
        }
        if reply.headers().get("content-type").is_some_and(|kind| kind == "text/event-stream") {
            return reply.map(|body| Body::from_stream(body.into_data_stream().take_until(cut)));
        }
        reply
    }
}

/// The client's own key, `Host` and `Origin` go along, and the peer judges them again.
fn outgoing(peer: &Peer, head: &Parts, body: Bytes) -> Result<Request<Body>> {
    let path = head.uri.path_and_query().map_or("/", |path| path.as_str());
    let url = Uri::builder().scheme("http").authority(peer.address.as_str()).path_and_query(path).build();
    let mut request = Request::new(Body::from(body));
    *request.method_mut() = head.method.clone();
    *request.uri_mut() = url.map_err(|error| Code::Internal.because(format!("a node's address is wrong: {error}")))?;
    let headers = request.headers_mut();
    headers.clone_from(&head.headers);
    for name in [CONNECTION, CONTENT_LENGTH, EXPECT, TRANSFER_ENCODING] {
        headers.remove(name);
    }
    if headers.contains_key(UPGRADE) {
        headers.insert(CONNECTION, HeaderValue::from_static("upgrade"));
    }
    headers.insert(FORWARDED, HeaderValue::from_static("1"));
    Ok(request)
}
