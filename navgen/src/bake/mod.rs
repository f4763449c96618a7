//! From a map's pieces to convex polygons, one tile at a time.
//!
//! A tile's polygons depend only on the pieces near it. So an edit bakes a few tiles again and shares the rest, and the
//! result is the same as baking the edited map afresh. The steps for one tile:
//!
//! 1. [`regions`]: unite the floors, weld, cut out the walls, and shrink by the radius. Near a join,
//!    [`clearance`] does the shrinking.
//! 2. [`drawing`]: overlay that with the doors, the areas and the tile's border, and [`stitch`] it to the levels that
//!    are joined to it.
//! 3. [`triangulate`] the drawing by a [`plane_sweep`] and [`delaunay`] flips, and [`merge`] the triangles into convex
//!    polygons.
//! 4. [`tile`]: lay them out for searching.

mod along_joins;
mod clearance;
mod delaunay;
mod drawing;
mod half_edges;
mod layer_sets;
mod locator;
mod merge;
mod plane_sweep;
mod pockets;
mod regions;
mod seams;
mod stitch;
mod tile;
mod tiles;
mod triangulate;

pub(crate) use self::locator::{Grid, Locator};
pub(crate) use self::merge::MAX_SIDES;
pub(crate) use self::seams::SideAt;
pub(crate) use self::tile::{NONE, Side, Tile, Zone};
pub(crate) use self::tiles::{Bake, BakeConfig};
pub(crate) use self::triangulate::{Doors, Face};
