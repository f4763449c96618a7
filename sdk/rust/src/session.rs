//! A running world.

use std::ops::Deref;

use navd_api::{
    AgentInsight, Clock, Command, CommandsReply, CommandsRequest, Event, EventList, EventOptions, Frame, FrameOptions,
    SessionPatch, StepRequest, StreamOptions, Ticket,
};
use reqwest::Method;

use crate::retry::fresh_key;
use crate::transport::Route;
use crate::{Error, Frames, Result, World};

/// A running world. Step it from one place at a time.
#[derive(Clone, Debug)]
pub struct Session {
    world: World,
    frame: Frame,
    /// The last event that a call gave.
    seq: u64,
}

impl Session {
    pub(crate) fn new(sessions: &Route, frame: Frame) -> Self {
        Self { world: World { route: sessions.join(&frame.id), least_revision: None }, seq: frame.seq, frame }
    }

    /// The session's id.
    pub fn id(&self) -> &str {
        &self.frame.id
    }

    /// The last frame that a call gave. Streams leave it alone.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Fetches the current frame, which has no events.
    pub async fn refresh(&mut self, view: &FrameOptions) -> Result<&Frame> {
        let frame = self.route.get().query(view).reply().await?;
        Ok(self.keep(frame))
    }

    /// Lets the server run the session, or takes it back for stepping.
    pub async fn set_clock(&mut self, clock: Clock) -> Result<&Frame> {
        let frame = self.route.request(Method::PATCH).json(&SessionPatch { clock: Some(clock) }).reply().await?;
        Ok(self.keep(frame))
    }

    /// Applies the commands and runs the ticks, exactly once even where an answer is lost.
    ///
    /// It is refused as `wrong_tick` where something else has stepped the session: [`Self::refresh`] catches up.
    pub async fn step(&mut self, ticks: u64, commands: &[Command]) -> Result<&Frame> {
        self.step_with_view(ticks, commands, &FrameOptions::default()).await
    }

    /// Steps, and gives a narrowed or packed frame.
    pub async fn step_with_view(&mut self, ticks: u64, commands: &[Command], view: &FrameOptions) -> Result<&Frame> {
        let frame = self.try_step(ticks, commands, view).await?;
        Ok(self.keep(frame))
    }

    /// Applies the commands before the next tick, exactly once, on either clock.
    pub async fn send(&mut self, commands: &[Command]) -> Result<CommandsReply> {
        self.send_with_key(commands, &fresh_key()).await
    }

    /// Sends commands under your own idempotency key, which makes a later repeat safe too.
    pub async fn send_with_key(&mut self, commands: &[Command], key: &str) -> Result<CommandsReply> {
        let request = self.route.join("commands").request(Method::POST).header("Idempotency-Key", Some(key));
        let reply: CommandsReply = request.json(&CommandsRequest { commands: commands.to_vec() }).reply().await?;
        self.seq = self.seq.max(reply.events.last().map_or(0, |event| event.seq));
        Ok(reply)
    }

    /// Follows the session, from its current frame until it is deleted.
    pub async fn frames(&self, options: StreamOptions, view: FrameOptions) -> Result<Frames> {
        Frames::open(self.route.join("stream"), options, view).await
    }

    /// Gives a page of past events.
    pub async fn events(&self, options: &EventOptions) -> Result<EventList> {
        self.route.join("events").get().query(options).reply().await
    }

    /// Tells what an agent knows and intends.
    pub async fn agent(&self, id: &str) -> Result<AgentInsight> {
        self.route.join("agents").join(id).get().reply().await
    }

    /// Gives the whole session for [`Client::restore`](crate::Client::restore), unparsed so that nothing is lost.
    pub async fn snapshot(&self) -> Result<String> {
        self.route.join("snapshot").get().text().await
    }

    /// Gives a short-lived pass with which a browser opens this session's stream.
    pub async fn ticket(&self) -> Result<Ticket> {
        self.route.join("tickets").request(Method::POST).reply().await
    }

    /// Ends the session and its streams.
    pub async fn delete(&self) -> Result<()> {
        self.route.request(Method::DELETE).until_gone().await
    }

    async fn try_step(&self, ticks: u64, commands: &[Command], view: &FrameOptions) -> Result<Frame> {
        let step = StepRequest { commands: commands.to_vec(), ticks: Some(ticks), expect_tick: Some(self.frame.tick) };
        // With no ticks, `expect_tick` would let the commands through a second time.
        let request = self.route.join("step").request(Method::POST).repeatable(ticks > 0);
        match request.query(view).json(&step).reply().await {
            Err(error) if error.code() == Some("wrong_tick") && error.in_doubt => {
                let frame: Frame = self.route.get().query(view).reply().await?;
                if frame.tick.checked_sub(self.frame.tick) != Some(ticks) {
                    return Err(error);
                }
                Ok(Frame { events: self.events_after(self.seq).await?, ..frame })
            }
            outcome => outcome,
        }
    }

    async fn events_after(&self, mut after: u64) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        loop {
            let page = self.events(&EventOptions { after, limit: None }).await?;
            events.extend(page.items);
            let Some(next) = page.next else { return Ok(events) };
            after = next.parse().map_err(Error::unreadable)?;
        }
    }

    fn keep(&mut self, frame: Frame) -> &Frame {
        (self.seq, self.frame) = (frame.seq, frame);
        &self.frame
    }
}

impl Deref for Session {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
