//! The routes of the questions, and the queue that each is answered on.

use std::fmt::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{FromRequest, Request, State};
use axum::response::Response;
use axum::routing::post;
use navd_api as api;
use serde::Serialize;
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{HttpMethod, Required, ResponseBuilder};

use super::subject::{Route, Scope, Subject};
use crate::http::body::Parsed;
use crate::http::{Api, reply};
use crate::node::Node;
use crate::operations::{Effort, Question, Result};
use crate::work::Terms;

/// Lists each question once, for its route and for [`NAMES`].
macro_rules! questions {
    ($($name:literal: $question:ident, $summary:literal;)*) => {
        pub const NAMES: &[&str] = &[$($name),*];

        pub fn routes(scope: Scope) -> Api {
            Api::new()$(.merge(route::<api::$question>(scope, $name, $summary)))*
        }
    };
}

questions! {
    "path": PathQuery, "Find a path";
    "paths": PathBatch, "Find many paths at once";
    "nearest": NearestQuery, "Find the nearest free point";
    "raycast": RaycastQuery, "Cast a ray";
    "raycasts": RaycastBatch, "Cast many rays at once";
    "matrix": MatrixQuery, "Give the cost from every source to every target";
    "sample": SampleQuery, "Pick random free points";
    "visibility": VisibilityQuery, "Give what can be seen from a point";
    "reach": ReachQuery, "Give what can be reached within a cost";
    "flow_field": FlowFieldQuery, "Give every cell's way to the nearest goal";
    "tactical": TacticalQuery, "Find cover or a place for an ambush";
}

/// What the router would do for it.
pub async fn ask_map_for_path(node: Arc<Node>, id: String, request: Request) -> Result<Response> {
    let subject = Subject::map(id, request.headers())?;
    let question = Parsed::<api::PathQuery>::from_request(request, &node).await?;
    ask(State(node), subject, question).await
}

async fn ask<Q: Question>(
    State(node): State<Arc<Node>>,
    subject: Subject,
    Parsed(question, _charge): Parsed<Q>,
) -> Result<Response> {
    let (bake, revision, simulation) = match &subject {
        Subject::Session(session) if question.is_about_agents() => {
            let scene = session.scene();
            (scene.bake, scene.revision, Some(scene.simulation))
        }
        _ => subject.world(&node).await.map(|(bake, revision)| (bake, revision, None))?,
    };
    let (queue, parallel, cold) = match question.effort(&bake.world) {
        Effort::Instant => return Ok(respond(|| question.answer(&bake.world, revision))?.0),
        Effort::Brief(profile) if bake.is_warm(&profile) => (&node.work.queries, false, None),
        Effort::Brief(profile) => (&node.work.bakes, true, Some(profile)),
        Effort::Long => (&node.work.batches, true, None),
    };
    // A map's own index is always on its way.
    let wants_index = matches!(subject, Subject::Session(_)) && cold.is_none() && question.suits_index(&bake.world);
    let asked = Arc::clone(&bake);
    let answering = Box::pin(queue.run_repeatable(Terms { parallel, ..Terms::default() }, move |cancel| {
        let answer = respond(|| match &simulation {
            Some(simulation) => question.answer_in(simulation, revision, cancel),
            None => question.answer(&asked.world.cancellable(cancel), revision),
        })?;
        if let Some(profile) = &cold {
            asked.note_warm(profile.clone());
        }
        Ok(answer)
    }));
    let (response, work) = answering.await?;
    if wants_index {
        node.maps.note_search(&bake, work);
    }
    Ok(response)
}

/// The reply, and the time that the answer took.
fn respond<T: Serialize>(answer: impl FnOnce() -> navgen::Result<T>) -> Result<(Response, Duration)> {
    let started = Instant::now();
    let answer = answer()?;
    let work = started.elapsed();
    let micros = work.as_micros() as u64;
    let (mut timing, mut response) = (String::with_capacity(24), reply::large_json(&answer)?);
    write!(timing, "work;dur={}.{:03}", micros / 1000, micros % 1000).expect("writing to a string cannot fail");
    response.headers_mut().insert(reply::SERVER_TIMING, timing.parse().expect("it is ASCII"));
    Ok((response, work))
}

fn route<Q: Question>(scope: Scope, name: &'static str, summary: &str) -> Api {
    let mut route = Route::new(scope, name, summary);
    let request =
        RequestBodyBuilder::new().required(Some(Required::True)).content("application/json", route.content::<Q>());
    let reply =
        ResponseBuilder::new().description("The answer.").content("application/json", route.content::<Q::Reply>());
    route.operation = route.operation.request_body(Some(request.build())).response("200", reply);
    route.serve(HttpMethod::Post, post(ask::<Q>))
}
