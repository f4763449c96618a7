//! Paths and the other questions about a world.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use navd_api as api;
use navgen::World;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{HttpMethod, Required, ResponseBuilder};

use super::subject::{Route, Scope, Subject};
use crate::fault::Result;
use crate::http::body::Parsed;
use crate::http::{Api, reply};
use crate::maps::Profile;
use crate::node::Node;

/// Where a question is answered.
enum Effort {
    /// On the async thread, as a hop to another would take longer.
    Instant,
    /// Brief once the mesh for this profile is baked.
    Brief(Profile),
    Long,
}

trait Question: DeserializeOwned + ToSchema + Send + 'static {
    type Reply: Serialize + ToSchema;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<Self::Reply>;

    fn effort(&self, world: &World) -> Effort;
}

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

impl Question for api::PathQuery {
    type Reply = api::Path;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::Path> {
        Ok(api::Path { revision, ..world.path(self)? })
    }

    fn effort(&self, world: &World) -> Effort {
        match self.graph {
            _ if world.is_indexed(self) => Effort::Instant,
            api::GraphKind::Navmesh => Effort::Brief((self.radius, self.avoid.clone())),
            _ => Effort::Long,
        }
    }
}

impl Question for api::PathBatch {
    type Reply = api::PathResults;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::PathResults> {
        let mut paths = world.paths(self)?;
        paths.results.iter_mut().for_each(|path| path.revision = revision);
        Ok(paths)
    }

    fn effort(&self, _: &World) -> Effort {
        Effort::Long
    }
}

/// For the questions that are one method of [`World`] and no more.
macro_rules! plain {
    ($($question:ident => $method:ident -> $reply:ident, $effort:expr;)*) => {$(
        impl Question for api::$question {
            type Reply = api::$reply;

            fn answer(&self, world: &World, _: u64) -> navgen::Result<api::$reply> {
                world.$method(self)
            }

            fn effort(&self, _: &World) -> Effort {
                let effort: fn(&Self) -> Effort = $effort;
 effort(self)
            }
        }
    )*};
}

plain! {
    NearestQuery => nearest -> NearestReply, |query| Effort::Brief((query.radius, query.avoid.clone()));
    RaycastQuery => raycast -> RaycastReply, |query| Effort::Brief((query.radius, query.avoid.clone()));
    RaycastBatch => raycasts -> RaycastResults, |_| Effort::Long;
    MatrixQuery => matrix -> MatrixReply, |_| Effort::Long;
    SampleQuery => sample -> SampleReply, |_| Effort::Long;
    VisibilityQuery => visibility -> VisibilityReply, |_| Effort::Brief(Profile::default());
    ReachQuery => reach -> ReachReply, |_| Effort::Long;
    FlowFieldQuery => flow_field -> FlowFieldReply, |_| Effort::Long;
    TacticalQuery => tactical -> TacticalReply, |_| Effort::Long;
}

async fn ask<Q: Question>(
    State(node): State<Arc<Node>>,
    subject: Subject,
    Parsed(question, _charge): Parsed<Q>,
) -> Result<Response> {
    let (bake, revision) = subject.world(&node).await?;
    let (queue, cold) = match question.effort(&bake.world) {
        Effort::Instant => return respond(&question, &bake.world, revision),
        Effort::Brief(profile) if bake.is_warm(&profile) => (&node.work.queries, None),
        Effort::Brief(profile) => (&node.work.bakes, Some(profile)),
        Effort::Long => (&node.work.batches, None),
    };
    let answering = queue.run(move |cancel| {
        let response = respond(&question, &bake.world.cancellable(cancel), revision)?;
        if let Some(profile) = cold {
            bake.note_warm(profile);
        }
        Ok(response)
    });
    answering.await
}

fn respond(question: &impl Question, world: &World, revision: u64) -> Result<Response> {
    let started = Instant::now();
    let answer = question.answer(world, revision)?;
    let micros = started.elapsed().as_micros();
    let timing = format!("work;dur={}.{:03}", micros / 1000, micros % 1000);
    Ok(([(reply::SERVER_TIMING, timing)], reply::json(&answer)).into_response())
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
