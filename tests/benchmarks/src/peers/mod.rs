//! The libraries that navd is measured against, each at its best fair setting.

mod crowd;
mod detour;
mod grid_pathfinding;
mod landmass;
mod owned;
mod polyanya;
mod polyanya_bake;
mod polygons;
mod recast;
mod recast_level;
mod walls;

pub use crowd::{CrowdSetting, DetourCrowd};
pub use detour::Detour;
pub use grid_pathfinding::GridPathfinding;
pub use landmass::Landmass;
pub use polyanya::Polyanya;
pub use polyanya_bake::PolyanyaBake;
pub use polygons::Polygons;
pub use recast::{Partition, Recast};
pub use recast_level::{RecastLevel, Walker};
pub use walls::Walls;
