//! Middleware for every request. axum's `from_fn` clones and boxes all the layers within it each time, and this none.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use futures_util::future::Either;
use pin_project_lite::pin_project;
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
    type Future = Either<Responding<H, S::Future>, Ready<Result<Response, Infallible>>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Infallible>> {
        self.1.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        match self.0.before(&mut request) {
            Ok(note) => Either::Left(Responding { note: Some(note), inner: self.1.call(request) }),
            Err(fault) => Either::Right(ready(Ok(fault.into_response()))),
        }
    }
}

pin_project! {
    /// The reply from within a hook, on its way out.
    pub struct Responding<H: Hook, F> {
        note: Option<H::Note>,
        #[pin]
        inner: F,
    }
}

impl<H: Hook, F: Future<Output: IntoResponse>> Future for Responding<H, F> {
    type Output = Result<Response, Infallible>;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        let this = self.project();
        let mut response = std::task::ready!(this.inner.poll(context)).into_response();
        this.note.take().into_iter().for_each(|note| H::after(note, &mut response));
        Poll::Ready(Ok(response))
    }
}
