//! Deterministic agents on a [`navgen::World`]: senses, brains, steering and crowds.
//!
//! ```
//! use navd_agents::Simulation;
//! use navd_api::{AgentSpec, EventType, MapDocument, SessionRequest, Shape};
//!
//! let yard = MapDocument { walkable: vec![Shape::rect([0.0, 0.0], [20.0, 20.0])], ..Default::default() };
//! let agents = vec![
//!     AgentSpec::new("zombie", [5.0, 10.0]).with_brain("zombie"),
//!     AgentSpec::new("player", [9.0, 10.0]).with_brain("external"),
//! ];
//! let mut simulation = Simulation::new(navgen::World::new(yard)?, &SessionRequest { agents, ..Default::default() })?;
//! while !simulation.tick().iter().any(|event| event.kind == EventType::Attacked) {}
//! assert_eq!(simulation.agent("player").unwrap().health(), 90.0);
//! # Ok::<(), navgen::Error>(())
//! ```

mod actions;
mod agent;
mod brains;
mod breakables;
mod commands;
mod crowd;
mod digest;
mod floors;
mod handover;
mod history;
mod line_of_fire;
mod line_of_sight;
mod motion;
mod navigation;
mod outbox;
mod parallel;
mod prefetch;
mod questions;
mod rng;
mod roster;
mod scratch;
mod senses;
mod sides;
mod simulation;
mod snapshot;
mod spatial_hash;
mod squads;
mod steering;
mod tick;
mod timestep;
mod triggers;
mod validate;
mod vector;
mod version;
mod view;
mod warnings;

pub use handover::Handover;
pub use simulation::Simulation;
pub use version::{ENGINE_VERSION, SNAPSHOT_VERSION};
pub use view::AgentView;
pub use warnings::{agent_warnings, command_warnings};
