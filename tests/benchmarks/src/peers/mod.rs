//! The libraries that navd is measured against, each at its best fair setting.

mod crowd;
mod detour;
mod owned;
mod polyanya;
mod polygons;
mod recast;
mod recast_level;
mod walls;

pub use crowd::{CrowdSetting, DetourCrowd};
pub use detour::Detour;
pub use polyanya::Polyanya;
pub use polygons::Polygons;
pub use recast::{Partition, Recast};
pub use recast_level::{RecastLevel, Walker};
pub use walls::Walls;
