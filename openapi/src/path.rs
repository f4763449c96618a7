//! Path questions and their answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Cell, GraphKind, MapEdit, Point, Warning, is_default, is_yes, yes};

/// Asks the way between two points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PathQuery {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The level of the start. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The level of the goal. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_level: i32,
    /// The height of the start, in place of `from_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// The height of the goal, in place of `to_level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// True adds points, so that the line keeps within 5 cm of the ground. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follow_ground: bool,
    /// The agent's radius. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Keeps the line this far from walls where there is room, and in the middle where there is not. Unlike `radius`
    /// it shuts no gap. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub clearance: f64,
    /// The graph to search. Default `navmesh`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub graph: GraphKind,
    /// How to search. Default `best`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub algorithm: Algorithm,
    /// False gives the graph's raw nodes. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub smooth: bool,
    /// True adds the expansions of A*. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trace: bool,
    /// Grids and `blocked`: the side of a square or the distance between hex centres. By default the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f64>,
    /// Square grids: false allows only four ways. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub diagonal: bool,
    /// Points whose cells are taken. Off a grid, each cell of the map's grid is an obstacle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Point>,
    /// Multipliers by area type, laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Area and link types never to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// How far an end may be moved to reach free space. By default about two radii, and a little at radius 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub snap: Option<f64>,
    /// Where the goal cannot be reached, go to the reachable point nearest to it. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub partial: bool,
    /// Answers as if this edit were made, and changes nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assume: Option<Box<MapEdit>>,
}

impl PathQuery {
    /// Asks the shortest way for a point on level 0.
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            from_level: 0,
            to_level: 0,
            from_height: None,
            to_height: None,
            follow_ground: false,
            radius: 0.0,
            clearance: 0.0,
            graph: GraphKind::default(),
            algorithm: Algorithm::default(),
            smooth: true,
            trace: false,
            cell_size: None,
            diagonal: true,
            blocked: Vec::new(),
            costs: BTreeMap::new(),
            avoid: Vec::new(),
            snap: None,
            partial: true,
            assume: None,
        }
    }
}

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Algorithm {
    /// The shortest path where costs are uniform, else one close to the cheapest.
    #[default]
    Best,
    /// Classic A* on the graph, then smoothing.
    Astar,
}

/// The answer to a path question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Path {
    /// Whether the goal is reached.
    pub status: PathStatus,
    /// Why it is not.
    pub reason: Option<PathReason>,
    /// From start to end. One point where the ends coincide, and none where there is no path.
    pub points: Vec<Point>,
    /// The distance walked, in plan and without links.
    pub length: f64,
    /// The cost, with terrain and links.
    pub cost: f64,
    /// True only where no cheaper path exists in the space baked for `radius`.
    pub optimal: bool,
    /// The baked radius that the path keeps from walls.
    pub radius: f64,
    /// The revision of the map that answered.
    pub revision: u64,
    /// The links taken, in order.
    pub links: Vec<PathLink>,
    /// The level of each point, and of the leg that leaves it. There is a point wherever a join is crossed.
    pub levels: Vec<i32>,
    /// The ground's height at each point, on a map with heights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<f64>,
    /// The distance walked up and down the ground, without links, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surface_length: Option<f64>,
    /// Raw grid paths: the integer coordinates of the cells passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Cell>>,
    /// The work of A*, where asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// Names in `costs` and `avoid` that match nothing on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// Whether a path reaches its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathStatus {
    /// It does.
    Complete,
    /// It ends at the reachable point nearest to the goal.
    Partial,
    /// There is no path.
    #[default]
    None,
    /// A status from a later release.
    #[serde(other)]
    Unknown,
}

/// Why a path does not reach its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathReason {
    /// The start is too far from free space.
    FromBlocked,
    /// The goal is too far from free space.
    ToBlocked,
    /// No way joins them.
    Disconnected,
    /// A reason from a later release.
    #[serde(other)]
    Unknown,
}

/// A link on a path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PathLink {
    /// The link's id.
    pub id: Option<String>,
    /// The link's type.
    #[serde(rename = "type")]
    pub link_type: Option<String>,
    /// The link runs from `points[index]` to the next point.
    pub index: usize,
}

/// What A* did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Trace {
    /// The nodes expanded, in order.
    pub closed: Vec<TraceNode>,
    /// The nodes left open.
    pub open: Vec<TraceNode>,
    /// True where the lists were cut at the limit on trace entries.
    pub truncated: bool,
}

/// A node that A* reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TraceNode {
    /// Where it is.
    pub position: Point,
    /// Its level.
    pub level: i32,
    /// The ground's height there, on a map with heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The index in `closed` of the node that it was reached from.
    pub parent: Option<usize>,
    /// The cost from the start.
    pub g: f64,
    /// The estimate to the goal.
    pub h: f64,
    /// Their sum.
    pub f: f64,
}

/// Many path questions at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PathBatch {
    /// The questions.
    pub queries: Vec<PathQuery>,
}

/// The answers to a batch of path questions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PathResults {
    /// One for each question, in order.
    pub results: Vec<Path>,
}
