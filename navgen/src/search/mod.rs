//! Every way of finding a path on the mesh.
//!
//! - [`polyanya`] is exact and needs no index.
//! - [`hub_labels`] is exact, and looks paths up in an index.
//! - [`roadmap`] searches a graph that is built ahead, across links, terrain and any state of the doors.
//! - [`weighted`] is for terrain of unequal cost.
//! - [`corridor`] is the classic pair of [`astar`] and the funnel.
//! - [`clearance`] moves a path off the walls.
//! - [`drape`] lays a path on the ground, and a [`drapery`] does so sooner.

pub(crate) mod astar;
pub(crate) mod clearance;
pub(crate) mod corridor;
mod counts;
mod divider;
pub(crate) mod drape;
pub(crate) mod drapery;
mod funnel;
mod goals;
pub(crate) mod heuristic;
pub(crate) mod hub_labels;
mod lead;
mod open_list;
pub(crate) mod polyanya;
pub(crate) mod polyline;
pub(crate) mod refraction;
pub(crate) mod roadmap;
mod route;
mod tangency;
pub(crate) mod weighted;
mod weighted_mesh;

pub(crate) use self::counts::{Counters, Method};
pub use self::counts::{SearchCounts, searches};
pub(crate) use self::lead::Lead;
pub use self::route::{Route, Stop};
pub(crate) use self::weighted_mesh::WeightedMesh;
