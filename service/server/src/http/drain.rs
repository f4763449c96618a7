//! Reads the rest of a body that nobody wants, as many clients read no reply until they have sent it all.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::Request;
use axum::http::header::EXPECT;
use futures_util::StreamExt;
use hyper::body::{Frame, Incoming, SizeHint};
use tokio::runtime::Handle;
use tokio::time::{Instant, timeout_at};

use super::patience::Patience;

/// An endless body is given up after this long.
const LONGEST_DRAIN: Duration = Duration::from_secs(60);

/// A request's body, which is read to its end whoever drops it.
pub struct DrainOnDrop {
    /// None once it has ended or broken off.
    rest: Option<Incoming>,
    /// A client that waits for leave to send is better left without it. The first read gives that leave.
    is_sending: bool,
    patience: Patience,
    received: usize,
    deadline: Instant,
}

impl DrainOnDrop {
    pub fn wrap(request: Request<Incoming>, timeout: Duration) -> Request<Self> {
        let (is_sending, patience) = (!request.headers().contains_key(EXPECT), Patience::start(timeout));
        request.map(|body| Self { rest: Some(body), is_sending, patience, received: 0, deadline: patience.deadline(0) })
    }
}

impl HttpBody for DrainOnDrop {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        self.is_sending = true;
        let Some(rest) = &mut self.rest else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(&mut *rest).poll_frame(context));
        match &frame {
            Some(Ok(_)) if rest.is_end_stream() => {}
            Some(Ok(frame)) => {
                self.received += frame.data_ref().map_or(0, Bytes::len);
                self.deadline = self.patience.deadline(self.received);
            }
            Some(Err(_)) | None => self.rest = None,
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.rest.as_ref().is_none_or(Incoming::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.rest.as_ref().map_or_else(|| SizeHint::with_exact(0), Incoming::size_hint)
    }
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        let Some(rest) = self.rest.take().filter(|rest| self.is_sending && !rest.is_end_stream()) else { return };
        let Ok(runtime) = Handle::try_current() else { return };
        let (patience, mut received, mut deadline) = (self.patience, self.received, self.deadline);
        runtime.spawn(async move {
            let (mut chunks, end) = (Body::new(rest).into_data_stream(), Instant::now() + LONGEST_DRAIN);
            while Instant::now() < end
                && let Ok(Some(Ok(chunk))) = timeout_at(deadline.min(end), chunks.next()).await
            {
                received += chunk.len();
                deadline = patience.deadline(received);
            }
        });
    }
}
