//! The types of navd's HTTP API, shared by the engine, the server and the Rust SDK.
//!
//! Requests refuse unknown fields; replies ignore them. Structs gain fields between releases, so build them with a
//! constructor or with `..Default::default()`, and match them with `..`.

mod agent;
mod axis;
mod brain;
mod clock;
mod combat;
mod command;
mod event;
mod export;
mod frame;
mod graph;
mod grid;
mod import;
mod insight;
mod limits;
mod list;
mod map;
mod mesh;
mod path;
mod point;
mod problem;
mod question;
mod session;
mod shape;
mod sight;
mod space;
mod squad;
mod steering;
mod stream;
mod warning;

pub use agent::*;
pub use axis::*;
pub use brain::*;
pub use clock::*;
pub use combat::*;
pub use command::*;
pub use event::*;
pub use export::*;
pub use frame::*;
pub use graph::*;
pub use grid::*;
pub use import::*;
pub use insight::*;
pub use limits::*;
pub use list::*;
pub use map::*;
pub use mesh::*;
pub use path::*;
pub use point::*;
pub use problem::*;
pub use question::*;
pub use session::*;
pub use shape::*;
pub use sight::*;
pub use squad::*;
pub use steering::*;
pub use stream::*;
pub use warning::*;

/// Keeps defaults out of serialised documents.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn yes() -> bool {
    true
}

fn is_yes(value: &bool) -> bool {
    *value
}
