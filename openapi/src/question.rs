//! Questions about places and the cost of getting to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Cell, GraphKind, GridLayout, GridShape, Point, Shape, Warning, is_default};

/// Asks for the nearest point of free space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NearestQuery {
    /// Any point.
    pub point: Point,
    /// Its level. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Its height, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Area types that do not count as free.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far to look. By default without limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
}

/// The nearest point of free space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NearestReply {
    /// The point, unchanged if it was free. Null where there is none.
    pub point: Option<Point>,
    /// The level of `point`, on a map with joins or heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// How far away it is.
    pub distance: Option<f64>,
    /// The terrain there.
    pub area_type: Option<String>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Asks the cost from each of some points to each of some others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MatrixQuery {
    /// The starts.
    pub sources: Vec<Point>,
    /// The goals.
    pub targets: Vec<Point>,
    /// The level of each source, or one level for all. Default 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source_levels: Vec<i32>,
    /// The level of each target, or one level for all. Default 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub target_levels: Vec<i32>,
    /// The height of each source, or one for all, in place of `source_levels`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source_heights: Vec<f64>,
    /// The height of each target, or one for all, in place of `target_levels`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub target_heights: Vec<f64>,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
}

/// The cost from each source to each target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MatrixReply {
    /// A row for each source, with a column for each target. Null where there is no way.
    pub costs: Vec<Vec<Option<f64>>>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Asks for random points of free space, uniform by area.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SampleQuery {
    /// How many.
    pub count: usize,
    /// The same seed gives the same points. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    /// Keeps to one level. By default all are used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// Keeps to the floors that a body at this height stands on, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// Keeps to what can be reached from here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reachable_from: Option<Point>,
    /// The level of `reachable_from`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The height of `reachable_from`, in place of `from_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// Keeps to what costs no more than this from `reachable_from`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_cost: Option<f64>,
    /// Keeps inside this shape, on its level or in its `span`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Shape>,
    /// The least distance between two points on one level, or across a join. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub min_spacing: f64,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
    /// Keeps to what none of these points sees.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden_from: Vec<Point>,
    /// The level of each of `hidden_from`, or one level for all. Default 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden_from_levels: Vec<i32>,
    /// The height of the ground at each, or one for all, in place of `hidden_from_levels`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden_from_heights: Vec<f64>,
    /// In a session: keeps to what no living agent of this team sees, whichever way it looks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_from_team: Option<String>,
}

/// Random points of free space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SampleReply {
    /// Fewer than `count` where no more could be found.
    pub points: Vec<Point>,
    /// The level of each point.
    pub levels: Vec<i32>,
    /// The ground's height at each point, on a map with heights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<f64>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Asks where an agent can get to within a budget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReachQuery {
    /// The start.
    pub from: Point,
    /// The level of `from`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The height of `from`, in place of `from_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// The budget.
    #[schema(minimum = 0)]
    pub max_cost: f64,
    /// The graph to move on. Default `navmesh`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub graph: GraphKind,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Grids: the side of a square or the distance between hex centres. By default the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f64>,
    /// Square grids: false allows only four ways. Default true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagonal: Option<bool>,
    /// Grids: points whose cells are taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Point>,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
}

/// Where an agent can get to. Only the list that suits the graph is filled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReachReply {
    /// On the navmesh: the region.
    pub polygons: Vec<ReachPolygon>,
    /// On a grid: the cells, cheapest first.
    pub cells: Vec<ReachCell>,
    /// On the waypoint graph: the waypoints, cheapest first.
    pub waypoints: Vec<ReachWaypoint>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// One piece of a region.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReachPolygon {
    /// The outline, counter-clockwise.
    pub polygon: Vec<Point>,
    /// Outlines cut out of it, clockwise.
    pub holes: Vec<Vec<Point>>,
    /// Its level.
    pub level: i32,
    /// The ground's height at each corner of `polygon`, on a map with heights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<f64>,
}

/// A cell within reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReachCell {
    /// Its integer coordinates.
    pub cell: Cell,
    /// Its centre.
    pub position: Point,
    /// Its level.
    pub level: i32,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The cost from the centre of the start's cell.
    pub cost: f64,
}

/// A waypoint within reach.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReachWaypoint {
    /// The id of the map's waypoint, if it is one and has one.
    pub id: Option<String>,
    /// Where it is.
    pub position: Point,
    /// Its level.
    pub level: i32,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The cost from the start.
    pub cost: f64,
}

/// Asks, for every cell of a level, the way to the cheapest of some goals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FlowFieldQuery {
    /// Where the field leads.
    pub goals: Vec<Point>,
    /// The level of each goal, or one level for all. Default 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goal_levels: Vec<i32>,
    /// The height of each goal, or one for all, in place of `goal_levels`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goal_heights: Vec<f64>,
    /// The level whose cells are given. The field takes joins and links to and through the others. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Picks the level that is nearest to this height, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// Squares or hexes. By default the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<GridShape>,
    /// The side of a square or the distance between hex centres. By default the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f64>,
    /// Square grids: false allows only four ways. Default true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagonal: Option<bool>,
    /// Points on `level` whose cells are taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Point>,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far a point may be moved to reach free space. By default as for paths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
}

/// A cost and a direction for each cell, row by row: cell `[x, y]` is entry `(y - first[1]) * width + x - first[0]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FlowFieldReply {
    /// How the cells lie.
    pub layout: GridLayout,
    /// The cell of the first entry.
    pub first: Cell,
    /// Entries in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// The cost to the cheapest goal. Null where the cell is not free or no goal can be reached.
    pub costs: Vec<Option<f64>>,
    /// The unit vector to the next cell, which may be across a join. `[0, 0]` at a goal and where a link is next; null
    /// where the cost is.
    pub directions: Vec<Option<Point>>,
    /// The cells from which the way goes on by a link.
    pub links: Vec<FlowLink>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// A link that a flow field leads into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FlowLink {
    /// The cell that it is taken from.
    pub cell: Cell,
    /// The link's id.
    pub id: Option<String>,
    /// The link's type.
    #[serde(rename = "type")]
    pub link_type: Option<String>,
    /// Where it ends.
    pub to: Point,
    /// The level of `to`.
    pub to_level: i32,
    /// The ground's height at `to`, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
}
