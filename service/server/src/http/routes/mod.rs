//! The routes, each with its entry in the OpenAPI document.

mod graphs;
mod health;
mod maps;
mod questions;
mod sessions;
mod socket;
mod starting;
mod stream;
mod subject;

use axum::http::Uri;
use utoipa_axum::routes;

pub use self::questions::ask_map_for_path;
use self::subject::Scope;
use super::Api;

pub const STREAM: &str = "/v1/sessions/{id}/stream";

/// What any node answers by itself.
pub fn anywhere() -> Api {
    Api::new()
        .routes(routes!(health::health))
        .routes(routes!(health::readiness))
        .routes(routes!(health::metrics))
        .routes(routes!(maps::list_maps, maps::create_map))
        .routes(routes!(maps::get_map, maps::put_map, maps::edit_map, maps::delete_map))
        .routes(routes!(sessions::list_sessions, starting::create_session))
        .merge(questions::routes(Scope::Map))
        .merge(graphs::routes(Scope::Map))
}

/// What the node that runs the session answers.
pub fn at_owner() -> Api {
    Api::new()
        .routes(routes!(
            sessions::get_session,
            starting::put_session,
            sessions::patch_session,
            sessions::delete_session
        ))
        .routes(routes!(sessions::step_session))
        .routes(routes!(sessions::send_commands))
        .routes(routes!(sessions::list_events))
        .routes(routes!(sessions::get_snapshot))
        .routes(routes!(sessions::get_agent))
        .routes(routes!(stream::stream_session))
        .routes(routes!(stream::create_ticket))
        .merge(questions::routes(Scope::Session))
        .merge(graphs::routes(Scope::Session))
}

/// Whether a POST to this route changes nothing, so that a read key may make it.
pub fn only_asks(route: &str) -> bool {
    route.rsplit_once("{id}/").is_some_and(|(_, last)| last == "tickets" || questions::NAMES.contains(&last))
}

/// Whether a request may be for a stream, which needs extensions that would only cost the others time.
pub fn may_stream(uri: &Uri) -> bool {
    uri.path().ends_with("/stream")
}
