//! Navigation meshes, grids and exact shortest paths from polygonal maps.
//!
//! A [`World`] holds a map and answers questions about it. The types of both are in [`api`], and are those of navd's
//! HTTP API. Nothing here does I/O or reads a clock.
//!
//! ```
//! use navgen::World;
//! use navgen::api::{MapDocument, MapEdit, PathQuery, Shape};
//!
//! let world = World::new(MapDocument {
//!     walkable: vec![Shape::rect([0.0, 0.0], [10.0, 10.0])],
//!     obstacles: vec![Shape::rect([4.0, 0.0], [6.0, 6.0]).named("door")],
//!     ..MapDocument::default()
//! })?;
//! let query = PathQuery::new([1.0, 2.0], [9.0, 2.0]);
//! assert_eq!(world.path(&query)?.length, 12.0);
//!
//! let opened = world.edit(&MapEdit { disable: vec!["door".into()], ..MapEdit::default() })?;
//! assert_eq!(opened.path(&query)?.length, 8.0);
//! # Ok::<(), navgen::Error>(())
//! ```
//!
//! To move things yourself, take a [`Navigator`] and its [`mesh::Mesh`]. Their points are those of [`glam`].

mod bake;
pub mod budget;
mod cancel;
mod error;
pub mod export;
mod floors;
mod geometry;
mod graph;
pub mod import;
pub mod json;
mod lattice;
pub mod mesh;
mod navdata;
mod parallel;
#[doc(hidden)]
pub mod prefetch;
mod query;
mod search;
pub mod sight;
mod source;
mod text;
mod visibility;
mod world;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Result, pointer_segment};
pub use geometry::Bounds;
pub use glam;
pub use navd_api as api;
pub use navdata::{Navigator, Options, Profile};
pub use search::{Route, SearchCounts, Stop, searches};
pub use source::{Changes, Region};
pub use world::World;

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/paths.md")]
struct Manual;
