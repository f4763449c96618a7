//! A level's triangles, and the agent for which its floor is worked out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Point, UpAxis, is_default, is_yes, yes};

/// Triangles in space: a part of a level, or a navmesh. Clones share the vertices and the triangles.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TriangleMesh {
    /// Names the mesh for edits. Unique across the whole map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What the triangles are. Default `level`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: MeshRole,
    /// The terrain type of its floor, which `costs` and `avoid` refer to.
    #[serde(default, rename = "type", skip_serializing_if = "Option::is_none")]
    pub area_type: Option<String>,
    /// Places the vertices: an affine matrix of 16 numbers, by columns, as in glTF.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<f64>>, min_items = 16, max_items = 16)]
    pub transform: Option<[f64; 16]>,
    /// Each is `[x, y, z]`.
    #[schema(value_type = Vec<Vec<f64>>)]
    pub vertices: Arc<[[f64; 3]]>,
    /// Each is three indices into `vertices`, counted from 0.
    #[schema(value_type = Vec<Vec<u32>>)]
    pub triangles: Arc<[[u32; 3]]>,
    /// A disabled mesh has no effect. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
}

impl TriangleMesh {
    /// A part of a level.
    pub fn new(vertices: impl Into<Arc<[[f64; 3]]>>, triangles: impl Into<Arc<[[u32; 3]]>>) -> Self {
        Self {
            id: None,
            role: MeshRole::Level,
            area_type: None,
            transform: None,
            vertices: vertices.into(),
            triangles: triangles.into(),
            enabled: true,
            properties: None,
        }
    }

    /// The same mesh under an id.
    pub fn named(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }
}

impl Default for TriangleMesh {
    fn default() -> Self {
        Self::new([], [])
    }
}

/// Does not read the data that two meshes share.
impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        let Self { id, role, area_type, transform, vertices, triangles, enabled, properties } = self;
        (id, role, area_type, transform) == (&other.id, &other.role, &other.area_type, &other.transform)
            && (enabled, properties) == (&other.enabled, &other.properties)
            && (Arc::ptr_eq(vertices, &other.vertices) || *vertices == other.vertices)
            && (Arc::ptr_eq(triangles, &other.triangles) || *triangles == other.triangles)
    }
}

/// What a mesh's triangles are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MeshRole {
    /// Geometry, from which the floor is worked out.
    #[default]
    Level,
    /// Geometry that is never stood on.
    Obstacle,
    /// Floor as it is.
    Navmesh,
}

/// How the floor is worked out from `meshes`. `units_per_meter` scales the default lengths.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BakeSettings {
    /// The meshes' axis that points up. Default `y`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub up: Option<UpAxis>,
    /// The room that a floor needs above it. Default 1.8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub agent_height: Option<f64>,
    /// Floors that meet within this height are one surface. Default 0.4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub max_step: Option<f64>,
    /// The steepest floor, in degrees below 90. Default 45.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, exclusive_maximum = 90)]
    pub max_slope: Option<f64>,
    /// Ledges up to this high get one-way links of the type `drop`. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub drop_height: Option<f64>,
    /// Gaps up to this wide get links of the type `jump`. Default 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub jump_distance: Option<f64>,
    /// Where any are given, floor that cannot be reached from one of these is dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep: Vec<KeepPoint>,
}

/// A point on floor that is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KeepPoint {
    /// Where it is in plan.
    pub position: Point,
    /// Picks the floor. By default the lowest there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
}
