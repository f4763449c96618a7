//! Navigation meshes, grids and exact shortest paths from polygonal maps.

mod bake;
mod cancel;
mod error;
pub mod export;
mod geometry;
mod graph;
pub mod import;
mod index;
pub mod json;
mod lattice;
pub mod mesh;
mod parallel;
mod query;
mod route;
mod search;
mod shortest;
mod source;
mod text;
mod world;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Result, pointer_segment};
pub use geometry::Bounds;
pub use navd_api as api;
pub use route::{Route, Stop};
pub use world::{Changes, Navigator, Options, Profile, Region, World};
