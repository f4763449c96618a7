//! How graphs are written as files.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{GraphKind, GridShape};

/// Which graph of a map to write, and as what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// The graph. Over HTTP the route names it.
    #[serde(skip)]
    pub graph: GraphKind,
    /// The format. Default `json`.
    #[param(inline)]
    pub format: ExportFormat,
    /// The agent's radius. Default 0.
    #[param(minimum = 0)]
    pub radius: f64,
    /// Grids: squares or hexes. By default the map's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(inline)]
    pub shape: Option<GridShape>,
    /// Grids: the side of a square or the distance between hex centres. By default the map's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f64>,
    /// Gives one level alone. By default all, which pictures draw side by side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// Pictures: the longer side, in pixels. Default 1200.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
}

/// A format that graphs are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExportFormat {
    /// The graph's own document.
    #[default]
    Json,
    /// A GeoJSON feature collection.
    Geojson,
    /// A picture, as SVG.
    Svg,
    /// A picture, as PNG.
    Png,
    /// The navmesh as Wavefront OBJ, in the axes of the map's meshes or else with y up.
    Obj,
    /// The same as binary glTF.
    Glb,
}
