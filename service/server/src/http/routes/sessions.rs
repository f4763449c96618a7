//! Running and reading sessions.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use navd_api::{
    AgentFilter, AgentInsight, CommandsReply, CommandsRequest, EventList, EventOptions, Frame, FrameOptions,
    ListOptions, SessionList, SessionPatch, Snapshot, StepRequest, Warning,
};
use navgen::Cancel;

use crate::http::body::Parsed;
use crate::http::params::{Page, Query, header, page_size, path_param};
use crate::http::reply;
use crate::memory::Rank;
use crate::node::Node;
use crate::operations::{Code, Result, View};
use crate::sessions::{SMALL_FRAME, Scene, SessionHandle};
use crate::work::Terms;

/// List sessions
#[utoipa::path(get, path = "/v1/sessions", tag = "sessions", params(ListOptions),
    responses((status = 200, description = "A page of sessions.", body = SessionList)))]
pub async fn list_sessions(State(node): State<Arc<Node>>, page: Page) -> Result<Response> {
    Ok(reply::json(&node.sessions.list(&page.after, page.size).await?))
}

/// Get a session's current frame
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path), FrameOptions),
    responses((status = 200, description = "The frame, without events.", body = Frame)))]
pub async fn get_session(
    State(node): State<Arc<Node>>,
    Extension(session): Extension<SessionHandle>,
    Query(options): Query<FrameOptions>,
) -> Result<Response> {
    let scene = session.scene();
    let small = scene.is_small(0);
    let write = move |_| reply::frame(session.frame(&mut View::new(options.clone()), &scene, Vec::new()), Vec::new());
    if small {
        return write(Cancel::default());
    }
    node.work.steps.run_repeatable(Terms { admitted: true, ..Terms::default() }, write).await
}

/// Change a session's clock
#[utoipa::path(patch, path = "/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path), FrameOptions),
    request_body = SessionPatch, responses((status = 200, description = "The frame, without events.", body = Frame)))]
pub async fn patch_session(
    State(node): State<Arc<Node>>,
    Extension(session): Extension<SessionHandle>,
    Query(options): Query<FrameOptions>,
    Parsed(patch, _charge): Parsed<SessionPatch>,
) -> Result<Response> {
    let scene = match patch.clock {
        Some(clock) => session.set_clock(clock).await?,
        None => session.scene(),
    };
    frame_reply(&node, scene, session, options, Vec::new()).await
}

/// Delete a session
#[utoipa::path(delete, path = "/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = 204, description = "The session is gone.")))]
pub async fn delete_session(Extension(session): Extension<SessionHandle>) -> Result<StatusCode> {
    session.delete().await.map(|()| StatusCode::NO_CONTENT)
}

/// Apply commands and run ticks
///
/// For the manual clock only. A step is applied whole or not at all.
#[utoipa::path(post, path = "/v1/sessions/{id}/step", tag = "sessions", params(("id" = String, Path), FrameOptions),
    request_body = StepRequest,
    responses(
        (status = 200, description = "The frame, with the events of the commands and the ticks.", body = Frame),
        (status = 409, description = "The session is not at `expect_tick`, or runs in real time."),
    ))]
pub async fn step_session(
    State(node): State<Arc<Node>>,
    Extension(session): Extension<SessionHandle>,
    Query(options): Query<FrameOptions>,
    headers: HeaderMap,
    Parsed(step, _charge): Parsed<StepRequest>,
) -> Result<Response> {
    if headers.contains_key("Idempotency-Key") && step.expect_tick.is_none() {
        return Err(Code::Invalid.because("`Idempotency-Key` does not protect a step: send `expect_tick`"));
    }
    let stepped = session.step(step, options.agents == AgentFilter::Changed)?.await?;
    // The step has taken the hash already.
    let is_bare = options.agents == AgentFilter::None && stepped.events.len() <= SMALL_FRAME;
    let small = is_bare || stepped.after.is_small(stepped.events.len());
    write_reply(&node, stepped.after.bytes, small, move || {
        let mut view = View::new(options);
        stepped.before.inspect(|before| view.assume(&before.simulation));
        reply::frame(session.frame(&mut view, &stepped.after, stepped.events), stepped.warnings)
    })
    .await
}

/// Apply commands before the next tick
#[utoipa::path(post, path = "/v1/sessions/{id}/commands", tag = "sessions",
    params(("id" = String, Path), ("Idempotency-Key" = Option<String>, Header)), request_body = CommandsRequest,
    responses(
        (status = 200, description = "The commands are applied and, in a durable session, stored.", body = CommandsReply),
        (status = 409, description = "The idempotency key was used for other commands."),
    ))]
pub async fn send_commands(
    Extension(session): Extension<SessionHandle>,
    headers: HeaderMap,
    Parsed(request, _charge): Parsed<CommandsRequest>,
) -> Result<Response> {
    Ok(reply::json(&session.command(request.commands, header(&headers, "Idempotency-Key")?)?.await?))
}

/// List past events
#[utoipa::path(get, path = "/v1/sessions/{id}/events", tag = "sessions", params(("id" = String, Path), EventOptions),
    responses((status = 200, description = "A page of events.", body = EventList)))]
pub async fn list_events(
    Extension(session): Extension<SessionHandle>,
    Query(options): Query<EventOptions>,
) -> Result<Response> {
    Ok(reply::json(&session.events(options.after, page_size(options.limit, 1000, 10_000)?)?))
}

/// Get a snapshot of a session
#[utoipa::path(get, path = "/v1/sessions/{id}/snapshot", tag = "sessions", params(("id" = String, Path)),
    responses((status = 200, description = "The whole session, with its map.", body = Snapshot)))]
pub async fn get_snapshot(
    State(node): State<Arc<Node>>,
    Extension(session): Extension<SessionHandle>,
) -> Result<Response> {
    let scene = session.scene();
    node.work.batches.run_repeatable(Terms::default(), move |_| reply::large_json(&scene.snapshot()?)).await
}

/// Ask why an agent does what it does
#[utoipa::path(get, path = "/v1/sessions/{id}/agents/{agent}", tag = "sessions",
    params(("id" = String, Path), ("agent" = String, Path)),
    responses((status = 200, description = "What the agent knows and intends.", body = AgentInsight)))]
pub async fn get_agent(
    State(node): State<Arc<Node>>,
    Extension(session): Extension<SessionHandle>,
    mut head: Parts,
) -> Result<Response> {
    let agent = path_param(&mut head, "agent").await?;
    let scene = session.scene();
    node.work
        .steps
        .run_unless_small(scene.is_light(), move || {
            let absent = || Code::AgentNotFound.because(format!("session `{}` has no agent `{agent}`", session.id()));
            reply::large_json(&scene.simulation.inspect(&agent).ok_or_else(absent)?)
        })
        .await
}

pub async fn frame_reply(
    node: &Node,
    scene: Scene,
    session: SessionHandle,
    options: FrameOptions,
    warnings: Vec<Warning>,
) -> Result<Response> {
    let (bytes, small) = (scene.bytes, scene.is_small(0));
    let write = move || reply::frame(session.frame(&mut View::new(options), &scene, Vec::new()), warnings);
    write_reply(node, bytes, small, write).await
}

/// A change has been made by now, so neither a full queue nor a full memory is a reason to refuse.
async fn write_reply(
    node: &Node,
    scene_bytes: usize,
    small: bool,
    write: impl FnOnce() -> Result<Response> + Send + 'static,
) -> Result<Response> {
    let terms = Terms { admitted: true, rank: Rank::Exempt, ..Terms::default() };
    let _turn = node.work.budget.wait_for_room(scene_bytes).await;
    if small { write() } else { node.work.steps.run_on(terms, |_| write()).await }
}
