//! Connections: how many, how slow, and how they close.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use futures_util::future::Either;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_io_timeout::TimeoutWriter;
use tracing::{debug, warn};

use super::drain::DrainOnDrop;
use super::routes::may_stream;
use super::{Responder, shortcut};
use crate::metrics::{Counted, METRICS};
use crate::node::Node;

/// A connection's place under the limit. A request for a stream carries it, so that a WebSocket can keep it.
#[derive(Clone)]
pub struct ConnectionPermit {
    _held: Arc<(OwnedSemaphorePermit, Counted)>,
}

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Serves until the node drains, and returns when the last connection has closed.
pub async fn serve(listener: TcpListener, node: Arc<Node>) {
    let responders = super::responders(Arc::clone(&node));
    let slots = Arc::new(Semaphore::new(node.limits.connections));
    let accepting = async {
        while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let permit = ConnectionPermit { _held: Arc::new((slot, Counted::among(&METRICS.connections))) };
                    tokio::spawn(serve_connection(stream, permit, responders.clone(), Arc::clone(&node)));
                }
                Err(error) => {
                    warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    node.draining.run_until_cancelled(accepting).await;
    drop(listener);
    drop(slots.acquire_many(node.limits.connections as u32).await);
}

async fn serve_connection(
    stream: TcpStream,
    permit: ConnectionPermit,
    (router, past_router): (Router, impl Responder),
    node: Arc<Node>,
) {
    drop(stream.set_nodelay(true));
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(node.config.client_timeout));
    let (router, past_router) = (TowerToHyperService::new(router), TowerToHyperService::new(past_router));
    let patience = node.config.client_timeout;
    let service = service_fn(move |request| {
        let mut request = DrainOnDrop::wrap(request, patience).map(Body::new);
        if shortcut::map_of(&request).is_some() {
            return Either::Left(past_router.call(request));
        }
        if may_stream(request.uri()) {
            request.extensions_mut().insert(permit.clone());
        }
        Either::Right(router.call(request))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(node.config.client_timeout)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    // A token of its own keeps connections from contending for the node's.
    let draining = node.draining.child_token();
    let outcome = tokio::select! {
        biased;
        outcome = &mut connection => outcome,
        () = draining.cancelled() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = outcome {
        debug!(%error, "a connection ended badly");
    }
}
