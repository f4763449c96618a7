//! The types of navd's HTTP API, shared by the engine, the server and the Rust SDK.
//!
//! Requests refuse unknown fields; replies ignore them. Structs gain fields between releases, so build them with a
//! constructor or with `..Default::default()`, and match them with `..`.

mod agent;
mod brain;
mod combat;
mod command;
mod event;
mod file;
mod graph;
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
mod squad;
mod steering;
mod stream;

pub use agent::*;
pub use brain::*;
pub use combat::*;
pub use command::*;
pub use event::*;
pub use file::*;
pub use graph::*;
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
