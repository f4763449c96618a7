//! One reader of a session's stream. It takes the newest scene whenever it is ready, so it holds up nothing, and
//! nothing piles up for it.

use std::sync::Arc;
use std::time::Duration;

use navd_api::{EndMessage, EndReason, FrameOptions, GapMessage, Rect, ServerMessage, StreamOptions};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::{Scene, SessionHandle, Sessions};
use crate::memory::Rank;
use crate::metrics::{Counted, METRICS};
use crate::operations::{Code, Result, View};
use crate::store::{encode, large_text};
use crate::work::Terms;

const WAIT_FOR_MEMORY: Duration = Duration::from_millis(250);

/// A message, ready to send.
pub struct Outgoing {
    pub json: String,
    /// For a frame: the `epoch` and `seq` to resume from.
    pub position: Option<(u64, u64)>,
}

impl Outgoing {
    /// For any but a frame.
    pub fn new(message: &ServerMessage) -> Self {
        Self { json: encode(message), position: None }
    }

    pub fn end(reason: EndReason) -> Self {
        Self::new(&ServerMessage::End(EndMessage { reason }))
    }
}

pub struct Subscriber {
    pub session: SessionHandle,
    sessions: Arc<Sessions>,
    scenes: watch::Receiver<Scene>,
    view: View,
    /// The last event that the reader has had, or has been told that it missed.
    after: u64,
    /// The bytes of the last small frame.
    last_length: usize,
    interval: Duration,
    not_before: Instant,
    _counted: Counted,
}

impl Sessions {
    pub fn subscribe(
        self: &Arc<Self>,
        session: SessionHandle,
        stream: &StreamOptions,
        frames: FrameOptions,
    ) -> Result<Subscriber> {
        if stream.rate.is_some_and(|rate| rate.is_nan() || rate < 0.01) {
            return Err(Code::Invalid.because("`rate` is at least 0.01 frames a second"));
        }
        let mut scenes = session.scenes.clone();
        scenes.mark_changed();
        let newest = scenes.borrow().simulation.last_seq();
        let rewound = stream.epoch.is_some_and(|epoch| epoch != session.claim.epoch);
        Ok(Subscriber {
            after: stream.after.unwrap_or(newest).min(if rewound { session.first_seq } else { newest }),
            session,
            sessions: Arc::clone(self),
            scenes,
            view: View::new(frames),
            last_length: 0,
            interval: stream.rate.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(1.0 / rate)),
            not_before: Instant::now(),
            _counted: Counted::among(&METRICS.streams),
        })
    }
}

impl Subscriber {
    /// Waits until there is a frame to send, or says why there will be no more. It is safe to drop unfinished.
    pub async fn ready(&mut self) -> Result<(), EndReason> {
        let next = async {
            if self.not_before > Instant::now() {
                sleep_until(self.not_before).await;
            }
            self.scenes.changed().await
        };
        match self.sessions.stopping.run_until_cancelled(next).await {
            Some(Ok(())) => Ok(()),
            Some(Err(_)) => Err(self.session.ended.get().copied().unwrap_or(EndReason::Moved)),
            None => Err(if self.session.claim.summary.durable { EndReason::Moved } else { EndReason::Deleted }),
        }
    }

    /// Whether a frame is due that takes no waiting for.
    pub fn has_small_frame(&self) -> bool {
        let is_due = self.not_before <= Instant::now() && self.scenes.has_changed().is_ok_and(|changed| changed);
        is_due && self.scenes.borrow().is_small(0)
    }

    /// The newest frame, after word of a gap where there is one. Nothing, where memory is too full for it now.
    pub async fn messages(&mut self) -> Result<Vec<Outgoing>> {
        let scene = self.scenes.borrow_and_update().clone();
        let (after, until) = (self.after, scene.simulation.last_seq());
        let page = self.session.history.lock().between(after, until, usize::MAX);
        let small = scene.is_small(page.len());
        let (mut view, session) = (self.view.clone(), self.session.clone());
        let expected = if small { self.last_length + self.last_length / 16 } else { 0 };
        let render = move || {
            let gap = (page.missed > 0).then_some(ServerMessage::Gap(GapMessage { after, missed: page.missed }));
            let (frame, listing) = session.frame(&mut view, &scene, page.events()?);
            let (position, frame) = (Some((frame.epoch, frame.seq)), ServerMessage::Frame(frame.into()));
            let json = large_text(expected, |text| listing.write(&frame, text))?;
            Ok((gap.iter().map(Outgoing::new).chain([Outgoing { json, position }]).collect::<Vec<_>>(), view))
        };
        let work = &self.sessions.work;
        let rendered = if small {
            work.budget.admit_small().and_then(|()| render())
        } else {
            work.batches.run_on(Terms { admitted: true, rank: Rank::Repeatable, parallel: true }, |_| render()).await
        };
        if rendered.as_ref().is_err_and(|fault| fault.code == Code::MemoryFull) {
            self.scenes.mark_changed();
            self.not_before = Instant::now() + WAIT_FOR_MEMORY;
            return Ok(Vec::new());
        }
        let messages;
        (messages, self.view) = rendered?;
        self.after = until;
        self.last_length = messages.last().filter(|_| small).map_or(0, |frame| frame.json.len());
        self.not_before = (self.not_before + self.interval).max(Instant::now() + self.interval / 2);
        Ok(messages)
    }

    /// Shows another part of the world, from a frame that follows at once.
    pub fn look_at(&mut self, region: Option<Rect>, level: Option<i32>) {
        (self.view.options.region, self.view.options.level) = (region, level);
        self.scenes.mark_changed();
    }
}
