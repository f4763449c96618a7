//! Square and hex cells, and how they lie on a map.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Point;

/// How a map's cells lie, so that they match the user's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GridSettings {
    /// Squares or hexes. Default `square`.
    #[serde(default)]
    pub shape: GridShape,
    /// The side of a square, or the distance between the centres of neighbouring hexes in one row (pointy) or
    /// column (flat). By default from the map's size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_size: Option<f64>,
    /// The least corner of square `[0, 0]`, or the centre of hex `[0, 0]`. Default `[0, 0]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Point>,
    /// Hexes only. Default `pointy`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub orientation: Option<HexOrientation>,
    /// Scales the spacing of rows (of columns, for flat hexes), for tiles that are not regular. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stretch: Option<f64>,
}

/// The shape of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GridShape {
    /// Squares.
    #[default]
    Square,
    /// Hexagons.
    Hex,
}

/// Which way hexes point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum HexOrientation {
    /// A corner points along y, and hexes form rows.
    #[default]
    Pointy,
    /// A corner points along x, and hexes form columns.
    Flat,
}

/// The integer coordinates of a grid cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(value_type = Vec<i64>)]
pub struct Cell(pub [i64; 2]);

/// How cells lie. The centre of cell `[x, y]` is `center + x * x_step + y * y_step`, so hexes have axial coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GridLayout {
    /// Squares or hexes.
    pub shape: GridShape,
    /// Which way hexes point.
    pub orientation: Option<HexOrientation>,
    /// The side of a square or the distance between hex centres.
    pub cell_size: f64,
    /// The centre of cell `[0, 0]`.
    pub center: Point,
    /// From there to the centre of cell `[1, 0]`.
    pub x_step: Point,
    /// From there to the centre of cell `[0, 1]`.
    pub y_step: Point,
    /// A cell's corners as offsets from its centre, counter-clockwise.
    pub outline: Vec<Point>,
}
