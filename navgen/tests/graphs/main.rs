//! Graphs, terrain costs and questions, each held against brute force on seeded random maps.

mod astar;
mod grids;
mod oracle;
mod questions;
mod refusals;
mod scene;
mod sight;
mod stopping;
mod terrain;
mod waypoints;
