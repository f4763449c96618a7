//! Floors that are baked from triangles, judged by small cases and by a model of seeded random towns.

mod draping;
mod edits;
mod features;
mod floors;
#[path = "../navmesh/graphs_alike.rs"]
mod graphs_alike;
mod jumbles;
mod leaps;
mod mess;
mod solids;
mod towns;
