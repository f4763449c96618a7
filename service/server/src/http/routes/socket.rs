//! A session's stream over WebSocket: frames go out, and commands come in.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesOrdered;
use futures_util::{FutureExt, SinkExt, StreamExt, TryFutureExt};
use navd_api::{AckMessage, ClientMessage, CommandsReply, EndReason, ErrorMessage, ServerMessage, StepRequest};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::http::keys::{Access, require_write};
use crate::http::listen::ConnectionPermit;
use crate::node::Node;
use crate::operations::{Code, Result};
use crate::sessions::{Outgoing, Subscriber};

/// Messages are held outside the memory for bodies, so they are kept smaller.
const LARGEST_MESSAGE: usize = 8 << 20;
const SMALL_MESSAGE: usize = 64 << 10;
/// With this many messages unanswered, the socket reads no more for now.
const MOST_UNANSWERED: usize = 64;
const PING_EVERY: Duration = Duration::from_secs(15);

type Outcome = BoxFuture<'static, Result<CommandsReply>>;

struct Connection {
    node: Arc<Node>,
    subscriber: Subscriber,
    access: Access,
    answers: FuturesOrdered<BoxFuture<'static, Outgoing>>,
}

pub fn accept(
    upgrade: WebSocketUpgrade,
    node: Arc<Node>,
    subscriber: Subscriber,
    access: Access,
    permit: ConnectionPermit,
) -> Response {
    let largest = LARGEST_MESSAGE.min(node.limits.input.body_bytes);
    let upgrade = upgrade.max_message_size(largest).max_frame_size(largest).read_buffer_size(16 << 10);
    upgrade.on_upgrade(async move |mut socket| {
        let connection = Connection { node, subscriber, access, answers: FuturesOrdered::new() };
        if let Ok(goodbye) = connection.run(&mut socket).await {
            // Reading on to the client's own goodbye keeps a reset from swallowing the last messages.
            drop(socket.send(Message::Close(Some(goodbye))).await);
            drop(timeout(Duration::from_millis(500), socket.count()).await);
        }
        drop(permit);
    })
}

impl Connection {
    /// Fails where the socket can no longer be written to.
    async fn run(mut self, socket: &mut WebSocket) -> Result<CloseFrame, axum::Error> {
        let (budget, patience) = (Arc::clone(&self.node.work.budget), self.node.config.client_timeout);
        let period = (patience / 2).clamp(Duration::from_millis(1), PING_EVERY);
        let mut pings = interval_at(Instant::now() + period, period);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut unanswered_pings = 0;
        loop {
            let (is_reading, mut has_frame) = (self.answers.len() < MOST_UNANSWERED, false);
            tokio::select! {
                Some(answer) = self.answers.next() => {
                    socket.feed(Message::text(answer.json)).await?;
                    has_frame = self.subscriber.has_small_frame();
                },
                ready = self.subscriber.ready() => match ready {
                    Ok(()) => has_frame = true,
                    Err(reason) => return self.end(socket, reason).await,
                },
                message = budget.watch(socket.recv()), if is_reading => {
                    unanswered_pings = 0;
                    match message {
                        Ok(Some(Ok(Message::Text(text)))) => self.take(text.into()).await,
                        Ok(Some(Ok(Message::Binary(bytes)))) => self.take(bytes).await,
                        Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => {}
                        Ok(Some(Ok(Message::Close(_))) | None) => return Ok(close(close_code::NORMAL, "")),
                        Ok(Some(Err(_))) => return Ok(close(close_code::POLICY, "a message is too large or broken")),
                        Err(fault) => return Ok(close(close_code::AGAIN, fault.code.name())),
                    }
                },
                _ = pings.tick() => {
                    if period * unanswered_pings >= patience {
                        return Ok(close(close_code::POLICY, "pings got no answer"));
                    }
                    socket.send(Message::Ping(Bytes::new())).await?;
                    // A pong cannot be seen while the socket is not read.
                    unanswered_pings += u32::from(is_reading);
                }
            }
            // A tick's frame and its answers share one write.
            let frame = match if has_frame { self.subscriber.messages().await } else { Ok(Vec::new()) } {
                Ok(messages) => messages,
                Err(fault) => return Ok(close(close_code::ERROR, fault.code.name())),
            };
            let answers: Vec<_> = std::iter::from_fn(|| self.answers.next().now_or_never().flatten()).collect();
            send(socket, answers.into_iter().chain(frame)).await?;
        }
    }

    async fn end(self, socket: &mut WebSocket, reason: EndReason) -> Result<CloseFrame, axum::Error> {
        let mut last: Vec<_> = self.answers.collect().await;
        drop(self.subscriber);
        last.push(Outgoing::end(reason));
        send(socket, last).await?;
        Ok(close(if reason == EndReason::Moved { close_code::RESTART } else { close_code::NORMAL }, ""))
    }

    async fn take(&mut self, bytes: Bytes) {
        let small = bytes.len() <= SMALL_MESSAGE && self.node.work.budget.admit_small().is_ok();
        let reading = self.node.work.batches.run_unless_small(small, move || Ok(read(&bytes))).await;
        let (request_id, message) = reading.unwrap_or_else(|fault| (None, Err(fault)));
        let outcome = message.and_then(|message| self.begin(message)).unwrap_or_else(|fault| ready(Err(fault)).boxed());
        let answer = outcome.map(|outcome| {
            Outgoing::new(&match outcome {
                Ok(CommandsReply { tick, events, warnings }) => {
                    ServerMessage::Ack(AckMessage { request_id, tick, events, warnings })
                }
                Err(fault) => ServerMessage::Error(ErrorMessage { request_id, problem: fault.problem() }),
            })
        });
        self.answers.push_back(answer.boxed());
    }

    fn begin(&mut self, message: ClientMessage) -> Result<Outcome> {
        let session = &self.subscriber.session;
        match message {
            ClientMessage::Commands(message) => {
                require_write(self.access)?;
                Ok(session.command(message.commands, message.idempotency_key)?.boxed())
            }
            ClientMessage::Step(message) => {
                require_write(self.access)?;
                let step =
                    StepRequest { commands: message.commands, ticks: message.ticks, expect_tick: message.expect_tick };
                let stepped = session.step(step, false)?;
                Ok(stepped
                    .map_ok(|done| CommandsReply {
                        tick: done.after.simulation.ticks(),
                        events: done.events,
                        warnings: done.warnings,
                    })
                    .boxed())
            }
            ClientMessage::View(view) => {
                let tick = session.scene().simulation.ticks();
                self.subscriber.look_at(view.region, view.level);
                Ok(ready(Ok(CommandsReply { tick, ..CommandsReply::default() })).boxed())
            }
            _ => Err(Code::Invalid.because("this server does not know that type of message").at("/type")),
        }
    }
}

/// Finds the `request_id` even of a message that is otherwise wrong.
fn read(bytes: &[u8]) -> (Option<Value>, Result<ClientMessage>) {
    #[derive(Deserialize)]
    struct Envelope {
        request_id: Option<Value>,
    }
    let mut message = navgen::json::parse(bytes);
    let request_id = match &mut message {
        Ok(ClientMessage::Commands(message)) => message.request_id.take(),
        Ok(ClientMessage::Step(message)) => message.request_id.take(),
        _ => navgen::json::parse::<Envelope>(bytes).ok().and_then(|envelope| envelope.request_id),
    };
    (request_id, message.map_err(Into::into))
}

async fn send(socket: &mut WebSocket, messages: impl IntoIterator<Item = Outgoing>) -> Result<(), axum::Error> {
    for message in messages {
        socket.feed(Message::text(message.json)).await?;
    }
    socket.flush().await
}

fn close(code: u16, reason: &'static str) -> CloseFrame {
    CloseFrame { code, reason: reason.into() }
}
