//! Map documents, their edits and their summaries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{BakeSettings, GridSettings, Join, Link, Point, Rect, Shape, TriangleMesh, Warning, Waypoint, is_default};

/// A map. Its free space is the union of `walkable` and the floor of its `meshes`, less the enabled `obstacles`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MapDocument {
    /// A name for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The floor. It may be empty or left out where there are `meshes`.
    #[serde(default)]
    #[schema(required = true, min_items = 1)]
    pub walkable: Vec<Shape>,
    /// What stands on the floor. One with an `id` can be enabled and disabled like a door.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Shape>,
    /// Terrain, each with a `type`. Where areas overlap the later one wins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<Shape>,
    /// The cost of a unit of length by area type: above 0, and 1 where not given.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Multiplies the speed of agents by area type: above 0, and 1 where not given. They plan with it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub speeds: BTreeMap<String, f64>,
    /// Lifts, ladders, jumps and teleports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// Where the floor of one level goes on as the floor of another: stairs, ramps and bridges that are walked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<Join>,
    /// The designer's own waypoints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waypoints: Vec<Waypoint>,
    /// Shapes, each with an `id`, that agents say they have `entered` and `left` or, for a `line`, `crossed`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Shape>,
    /// Agent radii to bake and index ahead, besides 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub radii: Vec<f64>,
    /// Scales every default length and speed. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub units_per_meter: Option<f64>,
    /// The defaults for grid questions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<GridSettings>,
    /// Cracks and slits up to this width are closed. By default about a millionth of the map's extent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub weld: Option<f64>,
    /// Makes every point `[longitude, latitude]` and every length metres, measured on a plane that touches the
    /// Earth here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub geo_origin: Option<Point>,
    /// True where y grows downwards, as in pixel maps. It affects only which way up pictures are drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub y_down: bool,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
    /// A 3D level's triangles, from which the floor is worked out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<TriangleMesh>,
    /// How the floor is worked out from `meshes`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bake: BakeSettings,
    /// How far the floor already keeps from the walls, as a navmesh's does. A radius up to this shrinks nothing
    /// further. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub inset: Option<f64>,
}

/// A change to a map, applied whole or not at all, in the order `remove`, `put`, `enable`, `disable`, `costs`, `speeds`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MapEdit {
    /// Things to add. One with a known id replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub put: MapItems,
    /// Ids to remove.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove: Vec<String>,
    /// Ids to enable: a door shuts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub enable: Vec<String>,
    /// Ids to disable: a door opens.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disable: Vec<String>,
    /// Multipliers laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// Multipliers of speed laid over the map's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub speeds: BTreeMap<String, f64>,
}

/// The things that an edit puts on a map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MapItems {
    /// Floors.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walkable: Vec<Shape>,
    /// Obstacles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Shape>,
    /// Areas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<Shape>,
    /// Links.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// Joins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<Join>,
    /// Waypoints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waypoints: Vec<Waypoint>,
    /// Meshes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<TriangleMesh>,
    /// Triggers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Shape>,
}

/// What is known of a stored map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MapSummary {
    /// The map's id.
    pub id: String,
    /// The document's name.
    pub name: Option<String>,
    /// Rises with every change. Also the `ETag`.
    pub revision: u64,
    /// Encloses the free space.
    pub bounds: Rect,
    /// The size of the free space at radius 0.
    pub stats: MapStats,
    /// The levels that have a floor, lowest first.
    pub levels: Vec<i32>,
    /// The least and the greatest height of each of the `levels`, on a map with heights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<Vec<f64>>)]
    pub heights: Vec<[f64; 2]>,
    /// The state of the path index. Answers are the same in every state.
    pub index: IndexState,
    /// What was mended, skipped or guessed.
    pub warnings: Vec<Warning>,
}

/// The size of a map's free space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MapStats {
    /// The area, over all levels.
    pub area: f64,
    /// The number of pieces that cannot be walked between, links aside.
    pub islands: usize,
    /// The number of convex polygons in the navmesh.
    pub polygons: usize,
    /// The number of vertices in the navmesh.
    pub vertices: usize,
}

/// The state of a map's path index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum IndexState {
    /// Not there yet.
    #[default]
    Building,
    /// In use.
    Ready,
    /// It would not help, or would pass its memory budget.
    Skipped,
    /// A state from a later release.
    #[serde(other)]
    Unknown,
}
