//! Tiled's documents, in the shape of its JSON format. XML is first put in that shape.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::classes::properties;
use super::kit::Properties;

#[derive(Deserialize)]
pub(super) struct Map {
    /// The format's version, which is text or a number.
    #[serde(default)]
    pub version: Value,
    #[serde(default)]
    pub tiledversion: Value,
    #[serde(default)]
    pub class: String,
    #[serde(default)]
    pub orientation: Orientation,
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub hexsidelength: u32,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default, deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "tile data is an array of tile numbers, or encoded text")]
pub(super) enum Data {
    Text(String),
    Tiles(Vec<u32>),
}

/// Fields are optional so that a template can fill them.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: Option<String>,
    pub r#type: Option<String>,
    /// What Tiled 1.9 called `type`.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Xy>>,
    pub polyline: Option<Vec<Xy>>,
    pub text: Option<serde::de::IgnoredAny>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

impl Object {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn class(&self) -> &str {
        [&self.r#type, &self.class].into_iter().flatten().find(|class| !class.is_empty()).map_or("", String::as_str)
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// This instance, with what it does not override taken from `template`.
    pub fn laid_over(self, template: &Self) -> Self {
        let mut properties = template.properties.clone();
        properties.extend(self.properties.clone());
        let has_outline =
            self.point || self.ellipse || self.capsule || self.polygon.is_some() || self.polyline.is_some();
        let outline = if has_outline { self.clone() } else { template.clone() };
        Self {
            r#type: Some([self.class(), template.class()].into_iter().find(|c| !c.is_empty()).unwrap_or("").into()),
            name: self.name.as_ref().or(template.name.as_ref()).cloned(),
            x: self.x,
            y: self.y,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            properties,
            ..outline
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Xy {
    pub x: f64,
    pub y: f64,
}

impl From<&Xy> for DVec2 {
    fn from(point: &Xy) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Xy,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: Option<Grid>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: BTreeMap<u32, Tile>,
    /// Where tiles kept their properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

/// The grid on which a tileset's collision shapes are drawn.
#[derive(Deserialize)]
pub(super) struct Grid {
    #[serde(default)]
    pub orientation: Orientation,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    pub r#type: String,
    pub class: String,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// The part of the image that the tile uses.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Layer>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

impl Tile {
    pub fn class(&self) -> &str {
        if self.r#type.is_empty() { &self.class } else { &self.r#type }
    }
}

/// A list of tiles or, before Tiled 1.2, an object keyed by their ids.
fn tiles<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    fn convert<T: DeserializeOwned, E: serde::de::Error>(value: Value) -> Result<T, E> {
        serde_json::from_value(value).map_err(E::custom)
    }
    match Value::deserialize(input)? {
        list @ Value::Array(_) => Ok(convert::<Vec<Tile>, _>(list)?.into_iter().map(|tile| (tile.id, tile)).collect()),
        keyed @ Value::Object(_) => convert(keyed),
        _ => Err(D::Error::custom("`tiles` must be an array or an object")),
    }
}
