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

mod beat;
mod brains;
mod commands;
mod crowd;
mod dice;
mod digest;
mod grid;
mod motion;
mod outbox;
mod roster;
mod scene;
mod senses;
mod simulation;
mod snapshot;
mod steering;
mod terrain;
mod tick;
mod view;

pub use simulation::Simulation;
pub use snapshot::SNAPSHOT_VERSION;
pub use view::AgentView;

/// The version of the rules. The same map, seed and commands give the same hash only under the same version.
pub const ENGINE_VERSION: u32 = 1;
