//! The three navigation graphs of a map, as documents.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Cell, GridLayout, GridShape, Point, is_default};

/// A kind of navigation graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GraphKind {
    /// Convex polygons.
    #[default]
    Navmesh,
    /// Square cells.
    Grid,
    /// Hexagonal cells.
    Hex,
    /// Points at corners, with the map's own.
    Waypoints,
}

/// Asks for the navmesh or the waypoint graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GraphQuery {
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
}

/// Asks for a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GridQuery {
    /// Squares or hexes. By default the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<GridShape>,
    /// The side of a square or the distance between hex centres. By default the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f64>,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
}

/// Free space as convex polygons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Navmesh {
    /// The baked radius.
    pub radius: f64,
    /// The corners that polygons share.
    pub vertices: Vec<Point>,
    /// The ground's height at each of the `vertices`, on a map with heights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<f64>,
    /// The polygons of all levels.
    pub polygons: Vec<NavmeshPolygon>,
    /// The links between polygons, one for each usable direction.
    pub links: Vec<GraphLink>,
}

/// A convex polygon of the navmesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NavmeshPolygon {
    /// Indices of its corners, counter-clockwise.
    pub vertices: Vec<usize>,
    /// The polygon across the edge that leaves each corner. Null at a wall, and on another level at a join.
    pub neighbors: Vec<Option<usize>>,
    /// Its terrain.
    pub area_type: Option<String>,
    /// Its level.
    pub level: i32,
}

/// One direction of a link, joined to a graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GraphLink {
    /// The link's id.
    pub id: Option<String>,
    /// The link's type.
    #[serde(rename = "type")]
    pub link_type: Option<String>,
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The level of `from`.
    pub from_level: i32,
    /// The level of `to`.
    pub to_level: i32,
    /// The ground's height at `from`, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// The ground's height at `to`, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// The index of the polygon, cell or waypoint that it leaves.
    pub from_node: usize,
    /// The index of the one that it leads to.
    pub to_node: usize,
    /// The cost of crossing.
    pub cost: f64,
}

/// Free space as cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Grid {
    /// The baked radius.
    pub radius: f64,
    /// How the cells lie.
    pub layout: GridLayout,
    /// What each bit of `moves`, from the lowest, adds to a cell's coordinates.
    pub directions: Vec<Cell>,
    /// The cells whose centres are free, by level and then row by row.
    pub cells: Vec<GridCell>,
    /// The links between cells, one for each usable direction.
    pub links: Vec<GraphLink>,
    /// The moves that lead across a join, and so to a cell of another level. One for each direction.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crossings: Vec<GridCrossing>,
}

/// A move from a cell to its neighbour on another level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GridCrossing {
    /// The index of the cell that it leaves.
    pub from_node: usize,
    /// The index of the one that it leads to.
    pub to_node: usize,
}

/// A free cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GridCell {
    /// Its integer coordinates.
    pub cell: Cell,
    /// Its centre.
    pub position: Point,
    /// Its level.
    pub level: i32,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// A bit for each of `directions` in which an agent can step.
    pub moves: u8,
    /// The terrain at its centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area_type: Option<String>,
}

/// Points at corners and the map's own, joined by clear straight lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WaypointGraph {
    /// The baked radius.
    pub radius: f64,
    /// The points.
    pub nodes: Vec<WaypointNode>,
    /// The lines, each listed once and usable both ways.
    pub edges: Vec<WaypointEdge>,
    /// The links between waypoints, one for each usable direction.
    pub links: Vec<GraphLink>,
}

/// A point of the waypoint graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WaypointNode {
    /// Where it is.
    pub position: Point,
    /// Its level.
    pub level: i32,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// False for the map's own waypoints.
    pub generated: bool,
    /// The id that the map gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The tags that the map gave it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Paid on passing it.
    pub cost: f64,
}

/// A clear straight line between two waypoints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct WaypointEdge {
    /// The index of one end.
    pub from: usize,
    /// The index of the other.
    pub to: usize,
    /// Its length, weighted by the terrain that it crosses.
    pub cost: f64,
}
