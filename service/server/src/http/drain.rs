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

/// Every so many bytes earn a client another second to finish sending.
const SLOWEST_RATE: f64 = 16_384.0;
/// An endless body is given up after this long.
const LONGEST_DRAIN: Duration = Duration::from_secs(60);

/// How long to wait for a body.
#[derive(Clone, Copy)]
pub struct Pace {
    started: Instant,
    patience: Duration,
}

impl Pace {
    pub fn start(patience: Duration) -> Self {
        Self { started: Instant::now(), patience }
    }

    /// When the client has been too slow, unless more than `received` bytes have come.
    pub fn deadline(self, received: usize) -> Instant {
        let earned = self.started + Duration::from_secs_f64(received as f64 / SLOWEST_RATE);
        earned.min(Instant::now()) + self.patience
    }
}

/// A request's body, which is read to its end whoever drops it.
pub struct DrainOnDrop {
    /// None once it has ended or broken off.
    rest: Option<Incoming>,
    /// A client that waits for leave to send is better left without it. The first read gives that leave.
    is_sending: bool,
    pace: Pace,
    received: usize,
    deadline: Instant,
}

impl DrainOnDrop {
    pub fn wrap(request: Request<Incoming>, patience: Duration) -> Request<Self> {
        let (is_sending, pace) = (!request.headers().contains_key(EXPECT), Pace::start(patience));
        request.map(|body| Self { rest: Some(body), is_sending, pace, received: 0, deadline: pace.started + patience })
    }
}

impl HttpBody for DrainOnDrop {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        self.is_sending = true;
        let Some(rest) = &mut self.rest else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(rest).poll_frame(context));
        match &frame {
            Some(Ok(frame)) => {
                self.received += frame.data_ref().map_or(0, Bytes::len);
                self.deadline = self.pace.deadline(self.received);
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
        let (pace, mut received, mut deadline) = (self.pace, self.received, self.deadline);
        runtime.spawn(async move {
            let (mut chunks, end) = (Body::new(rest).into_data_stream(), Instant::now() + LONGEST_DRAIN);
            while Instant::now() < end
                && let Ok(Some(Ok(chunk))) = timeout_at(deadline.min(end), chunks.next()).await
            {
                received += chunk.len();
                deadline = pace.deadline(received);
            }
        });
    }
}
