//! The HTTP API. A handler parses, calls one function and writes the result.

mod around;
mod body;
mod drain;
mod event_source;
mod forwarding;
mod guard;
mod keys;
mod listen;
mod observe;
mod openapi;
mod params;
mod patience;
mod playground;
mod preconditions;
mod reply;
mod routes;
mod shortcut;

use std::any::Any;
use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use tower::util::option_layer;
use tower::{Layer, Service, service_fn};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, Predicate, SizeAbove};
use utoipa_axum::router::OpenApiRouter;

pub use listen::{bind, serve};
pub use openapi::openapi_document;

use self::around::Around;
use self::guard::Guard;
use self::observe::Observer;
use crate::node::Node;
use crate::operations::{Code, Fault};

type Api = OpenApiRouter<Arc<Node>>;

/// What answers requests.
trait Responder:
    Service<Request, Response = Response, Error = Infallible, Future: Send + 'static> + Clone + Send + 'static
{
}

impl<S> Responder for S where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send + 'static> + Clone + Send + 'static
{
}

/// The router and the [`shortcut`] past it, each within the same middleware.
fn responders(node: Arc<Node>) -> (Router, impl Responder) {
    let guard = Arc::new(Guard::new(&node.config));
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(DefaultPredicate::new().and(SizeAbove::new(1400)));
    let (cors, catch_panic) = (option_layer(guard.cors()), CatchPanicLayer::custom(panicked));
    // Each call of the router's `layer` costs every request a clone and two boxes.
    let middleware = (Around::new(Observer), cors, Around::new(guard), compression, catch_panic);
    let router = router(Arc::clone(&node)).layer(middleware.clone());
    (router, middleware.layer(service_fn(move |request| shortcut::answer(Arc::clone(&node), request))))
}

fn router(node: Arc<Node>) -> Router {
    let to_owner = from_fn_with_state(Arc::clone(&node), forwarding::to_owner);
    let at_owner = routes::at_owner().route_layer((from_fn(event_source::invite_back), to_owner));
    Router::from(routes::anywhere().merge(at_owner))
        .merge(openapi::pages())
        .merge(playground::routes())
        .fallback(no_route)
        .method_not_allowed_fallback(wrong_method)
        .with_state(node)
}

async fn no_route(request: Request) -> Fault {
    Code::RouteNotFound.because(format!("there is no route {}; /docs lists them", request.uri().path()))
}

async fn wrong_method(request: Request) -> Fault {
    Code::MethodNotAllowed.because(format!("{} does not take {}", request.uri().path(), request.method()))
}

fn panicked(_: Box<dyn Any + Send>) -> Response {
    crate::metrics::METRICS.panics.inc();
    Fault::panicked().into_response()
}
