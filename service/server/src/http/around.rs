//! Middleware for every request. axum's `from_fn` clones and boxes all the layers within it each time, and this none.

use std::convert::Infallible;
use std::future::ready;
use std::task::{Context, Poll};

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tower::{Layer, Service};

use crate::operations::Result;

/// What is done before a route and after it.
pub trait Hook: Clone + 'static {
    /// What it keeps meanwhile.
    type Note: Send;

    /// A fault is the reply.
    fn before(&self, request: &mut Request) -> Result<Self::Note>;

    fn after(_: Self::Note, _: &mut Response) {}
}

/// A hook as a layer, or with what is within it as a service.
#[derive(Clone)]
pub struct Around<H, S = ()>(H, S);

impl<H> Around<H> {
    pub fn new(hook: H) -> Self {
        Self(hook, ())
    }
}

impl<H: Hook, S> Layer<S> for Around<H> {
    type Service = Around<H, S>;

    fn layer(&self, inner: S) -> Self::Service {
        Around(self.0.clone(), inner)
    }
}

impl<H: Hook, S> Service<Request> for Around<H, S>
where
    S: Service<Request, Response: IntoResponse, Error = Infallible, Future: Send + 'static> + 'static,
{
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Infallible>> {
        self.1.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let note = match self.0.before(&mut request) {
            Ok(note) => note,
            Err(fault) => return ready(Ok(fault.into_response())).boxed(),
        };
        let responding = self.1.call(request);
        Box::pin(async move {
            let mut response = responding.await.into_response();
            H::after(note, &mut response);
            Ok(response)
        })
    }
}
