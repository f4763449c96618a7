//! How files are read as maps.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::UpAxis;

/// How to read an uploaded file. Ordinary files need none of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// The file's format. By default it is recognised by content.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(inline)]
    pub format: Option<ImportFormat>,
    /// The main file of a zip that holds several maps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The layers, classes, values or `key=value` properties that are floor, or `*` for all that is no obstacle. By
    /// default common names.
    #[serde(with = "comma_list", skip_serializing_if = "Vec::is_empty")]
    #[param(explode = false)]
    pub walkable: Vec<String>,
    /// The layers, classes, values or `key=value` properties that are obstacles, `*` for all that is not floor, or
    /// `none`. By default common names.
    #[serde(with = "comma_list", skip_serializing_if = "Vec::is_empty")]
    #[param(explode = false)]
    pub obstacles: Vec<String>,
    /// The layers, classes, values or `key=value` properties that are terrain. By default common names.
    #[serde(with = "comma_list", skip_serializing_if = "Vec::is_empty")]
    #[param(explode = false)]
    pub areas: Vec<String>,
    /// Multiplies the file's coordinates and lengths. Default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    /// Agent radii to bake and index ahead, in units after `scale`.
    #[serde(with = "comma_list", skip_serializing_if = "Vec::is_empty")]
    #[param(explode = false)]
    pub radii: Vec<f64>,
    /// Scales every default length and speed, in units after `scale`. By default a tile or a cell is a metre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub units_per_meter: Option<f64>,
    /// GeoJSON: what its coordinates are. By default told from their size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(inline)]
    pub coordinates: Option<Coordinates>,
    /// 3D files: the axis that points up. By default y, or for an OBJ navmesh the one that most of it faces.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(inline)]
    pub up: Option<UpAxis>,
    /// 3D files: leaves out what is lower than this, in the file's units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_height: Option<f64>,
    /// 3D files: leaves out what is higher than this, in the file's units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_height: Option<f64>,
    /// Images: the darkness, from 0 to 1, below which a pixel is free. By default 0.5, or a ROS map's `free_thresh`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// Images: true where dark is free and light is blocked. By default false, or a ROS map's `negate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub negate: Option<bool>,
    /// What an OBJ, a glTF or a picture holds. By default triangles are a navmesh if all look one way and none stands
    /// upright, and otherwise a level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(inline)]
    pub geometry: Option<Geometry>,
    /// Heightmaps: the height of white, where black is 0 and a pixel is 1 wide, before `scale`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height_scale: Option<f64>,
    /// How far the floor already keeps from the walls, in units after `scale`. By default a navmesh's own radius, or 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inset: Option<f64>,
    /// Levels: the room that a floor needs above it, in units after `scale`. Default 1.8 metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_height: Option<f64>,
    /// Levels: the highest step, in units after `scale`. Default 0.4 metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_step: Option<f64>,
    /// Levels: the steepest floor, in degrees. Default 45.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_slope: Option<f64>,
    /// Levels: ledges up to this high get `drop` links, in units after `scale`. Default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drop_height: Option<f64>,
    /// Levels: gaps up to this wide get `jump` links, in units after `scale`. Default 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jump_distance: Option<f64>,
}

/// A format that maps are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ImportFormat {
    /// navd's own map document.
    Navd,
    /// A Moving AI `.map`.
    #[serde(alias = "movingai", alias = "map")]
    MovingAi,
    /// A Tiled map, as XML or JSON, or a world of them.
    #[serde(alias = "tmx", alias = "tmj")]
    Tiled,
    /// An LDtk project.
    Ldtk,
    /// GeoJSON.
    Geojson,
    /// A level or a navmesh as Wavefront OBJ.
    Obj,
    /// A ROS occupancy map's YAML.
    Ros,
    /// A PNG, PNM, BMP or JPEG picture of free space, or a heightmap.
    Image,
    /// A level or a navmesh as glTF or GLB.
    #[serde(alias = "glb")]
    Gltf,
    /// A set of Detour's navmesh tiles.
    Detour,
    /// A Godot resource or scene that holds a `NavigationMesh`.
    #[serde(alias = "tres", alias = "tscn")]
    Godot,
}

/// What a 3D file or a picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Geometry {
    /// Floors, walls and all else, from which the floor is worked out.
    Level,
    /// Floor as it is.
    Navmesh,
    /// A picture whose brightness is the height of the ground.
    Heightmap,
}

/// What the numbers in a GeoJSON file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Coordinates {
    /// Lengths on a plane.
    Planar,
    /// Degrees of longitude and latitude.
    Lonlat,
}

/// A list written as `a,b,c`.
mod comma_list {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<T: ToString, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&items.iter().map(T::to_string).collect::<Vec<_>>().join(","))
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(input: D) -> Result<Vec<T>, D::Error> {
        let text = String::deserialize(input)?;
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        items.map(|item| item.parse().map_err(|error| de::Error::custom(format!("`{item}`: {error}")))).collect()
    }
}
