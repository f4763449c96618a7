//! Follows a session by Server-Sent Events.

use std::collections::{BTreeSet, VecDeque};
use std::mem::take;
use std::pin::Pin;
use std::time::Duration;

use navd_api::{AgentFilter, EndMessage, EndReason, Frame, FrameOptions, GapMessage, StreamOptions};
use reqwest::Response;
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout_at};

use crate::retry::backoff;
use crate::transport::Route;
use crate::{Result, lenient};

/// navd writes to an idle stream every 15 seconds.
const SILENCE: Duration = Duration::from_secs(45);

/// A session's frames. A broken connection is opened again for as long as it takes, and no event is lost or repeated.
pub struct Frames {
    route: Route,
    options: StreamOptions,
    view: FrameOptions,
    link: Link,
    /// True until this connection has given a frame.
    new_connection: bool,
    missed: u64,
    packed_ids: Vec<String>,
    /// For frames of what changed: the agents that the reader knows.
    shown: BTreeSet<String>,
}

enum Link {
    Open(Box<Connection>),
    /// Kept here so that it makes headway even where each call of `next` is dropped early.
    Reopening(Pin<Box<dyn Future<Output = Result<Response>> + Send>>),
    Ended,
}

#[derive(Deserialize)]
struct Tag {
    r#type: String,
}

impl Frames {
    pub(crate) async fn open(route: Route, options: StreamOptions, view: FrameOptions) -> Result<Self> {
        let link = Link::open(route.get().query(&options).query(&view).open().await?);
        let (packed_ids, shown) = Default::default();
        Ok(Self { route, options, view, link, new_connection: true, missed: 0, packed_ids, shown })
    }

    /// The next frame, or `None` once the session is deleted or reconnecting has been refused.
    ///
    /// Dropping the future loses nothing, so it suits `select!`.
    pub async fn next(&mut self) -> Result<Option<Frame>> {
        loop {
            match &mut self.link {
                Link::Open(connection) => match connection.next().await {
                    Some(message) => {
                        if let Some(frame) = self.receive(&message)? {
                            return Ok(Some(frame));
                        }
                    }
                    None => self.reopen(),
                },
                Link::Reopening(opening) => {
                    let outcome = opening.await;
                    self.link = Link::Ended;
                    match outcome {
                        Err(error) if error.code() == Some("session_not_found") => {}
                        outcome => self.link = Link::open(outcome?),
                    }
                }
                Link::Ended => return Ok(None),
            }
        }
    }

    /// How many events this reader has missed so far because the server no longer kept them.
    pub fn missed(&self) -> u64 {
        self.missed
    }

    fn reopen(&mut self) {
        let request = self.route.get().query(&self.options).query(&self.view).for_ever();
        self.new_connection = true;
        self.link = Link::Reopening(Box::pin(async {
            sleep(backoff(1)).await;
            request.open().await
        }));
    }

    fn receive(&mut self, message: &[u8]) -> Result<Option<Frame>> {
        match lenient::parse::<Tag>(message)?.r#type.as_str() {
            "frame" => return Ok(Some(self.advance(lenient::parse(message)?))),
            "gap" => self.missed += lenient::parse::<GapMessage>(message)?.missed,
            "end" if lenient::parse::<EndMessage>(message)?.reason == EndReason::Deleted => self.link = Link::Ended,
            _ => {}
        }
        Ok(None)
    }

    fn advance(&mut self, mut frame: Frame) -> Frame {
        (self.options.epoch, self.options.after) = (Some(frame.epoch), Some(frame.seq));
        if let Some(packed) = &mut frame.packed {
            match &packed.ids {
                Some(ids) => self.packed_ids.clone_from(ids),
                None => packed.ids = Some(self.packed_ids.clone()),
            }
        }
        if self.view.agents == AgentFilter::Changed {
            let ids: BTreeSet<_> =
                frame.agents.iter().map(|agent| &agent.id).chain(&self.packed_ids).cloned().collect();
            // A connection starts with every agent, and cannot tell who left before it.
            if take(&mut self.new_connection) {
                frame.removed = self.shown.difference(&ids).cloned().collect();
            }
            for id in &frame.removed {
                self.shown.remove(id);
            }
            self.shown.extend(ids);
        }
        frame
    }
}

impl Link {
    fn open(response: Response) -> Self {
        let (line, data, messages) = Default::default();
        Self::Open(Box::new(Connection { response, last_heard: Instant::now(), line, data, messages }))
    }
}

struct Connection {
    response: Response,
    last_heard: Instant,
    line: Vec<u8>,
    data: Vec<u8>,
    messages: VecDeque<Vec<u8>>,
}

impl Connection {
    /// The data of the next event, or `None` where the connection breaks or falls silent.
    async fn next(&mut self) -> Option<Vec<u8>> {
        while self.messages.is_empty() {
            let chunk = timeout_at(self.last_heard + SILENCE, self.response.chunk()).await.ok()?.ok()??;
            self.last_heard = Instant::now();
            for part in chunk.split_inclusive(|&byte| byte == b'\n') {
                self.line.extend_from_slice(part);
                if part.ends_with(b"\n") {
                    self.end_line();
                }
            }
        }
        self.messages.pop_front()
    }

    fn end_line(&mut self) {
        if let Some(data) = self.line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data);
        } else if self.line.trim_ascii().is_empty() && !self.data.is_empty() {
            self.messages.push_back(take(&mut self.data));
        }
        self.line.clear();
    }
}
