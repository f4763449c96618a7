//! GeoJSON's objects, as RFC 7946 has them: foreign members are passed over, and an empty geometry is none.
//!
//! The `geojson` crate refuses empty points, and some other empty parts.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

use super::kit::{Polygon, Properties};

/// What is read before the kind of document is known.
#[derive(Deserialize)]
pub(super) struct Header {
    pub r#type: String,
    #[serde(default)]
    pub name: Value,
    #[serde(default)]
    pub crs: Value,
    pub bbox: Option<Vec<f64>>,
}

#[derive(Deserialize)]
pub(super) struct Collection {
    pub features: Vec<Feature>,
}

#[derive(Deserialize)]
pub(super) struct Feature {
    #[serde(rename = "type")]
    _type: FeatureType,
    #[serde(default)]
    pub id: Value,
    pub properties: Option<Properties>,
    pub geometry: Option<Geometry>,
}

#[derive(Deserialize)]
enum FeatureType {
    Feature,
}

impl From<Geometry> for Feature {
    fn from(geometry: Geometry) -> Self {
        Self { _type: FeatureType::Feature, id: Value::Null, properties: None, geometry: Some(geometry) }
    }
}

/// A geometry, taken apart.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Geometry(pub Vec<Part>, pub Altitudes);

/// The third coordinates of the outlines that have them all, by the index of the part.
pub(super) type Altitudes = BTreeMap<usize, Vec<f64>>;

/// Never empty, and nor is any ring.
pub(super) enum Part {
    Point(DVec2),
    Line(Vec<DVec2>),
    Polygon(Polygon),
}

impl Part {
    pub fn points(&self) -> &[DVec2] {
        match self {
            Self::Point(point) => std::slice::from_ref(point),
            Self::Line(points) => points,
            Self::Polygon(rings) => rings.first().map_or(&[], Vec::as_slice),
        }
    }

    /// Whether it is a line that returns to its start.
    pub fn is_ring(&self) -> bool {
        matches!(self, Self::Line(points) if is_closed(points))
    }
}

pub(super) fn is_closed(points: &[DVec2]) -> bool {
    points.len() > 3 && points.first() == points.last()
}

#[derive(Deserialize)]
struct Written {
    r#type: GeometryType,
    coordinates: Option<Value>,
    geometries: Option<Vec<Geometry>>,
}

#[derive(Deserialize)]
enum GeometryType {
    Point,
    MultiPoint,
    LineString,
    MultiLineString,
    Polygon,
    MultiPolygon,
    GeometryCollection,
}

type Parsed<T> = Result<T, &'static str>;

impl TryFrom<Written> for Geometry {
    type Error = &'static str;

    fn try_from(written: Written) -> Parsed<Self> {
        let coordinates = written.coordinates.as_ref().ok_or("a geometry needs `coordinates`");
        let outlines = match (&written.r#type, coordinates) {
            (GeometryType::Polygon, Ok(rings)) => std::slice::from_ref(rings),
            (GeometryType::MultiPolygon, Ok(Value::Array(polygons))) => polygons,
            _ => &[],
        };
        let mut parts: Vec<Part> = match written.r#type {
            GeometryType::Point => position(coordinates?)?.map(Part::Point).into_iter().collect(),
            GeometryType::MultiPoint => line(coordinates?)?.into_iter().map(Part::Point).collect(),
            GeometryType::LineString => vec![Part::Line(line(coordinates?)?)],
            GeometryType::MultiLineString => each(coordinates?, line)?.into_iter().map(Part::Line).collect(),
            GeometryType::Polygon => vec![polygon(coordinates?)?],
            GeometryType::MultiPolygon => each(coordinates?, polygon)?,
            GeometryType::GeometryCollection => {
                let geometries = written.geometries.ok_or("a GeometryCollection needs `geometries`")?;
                let mut all = Self(Vec::new(), Altitudes::new());
                for Self(parts, altitudes) in geometries {
                    all.1.extend(altitudes.into_iter().map(|(index, own)| (all.0.len() + index, own)));
                    all.0.extend(parts);
                }
                return Ok(all);
            }
        };
        let altitudes =
            |rings: &Value| rings[0].as_array()?.iter().map(|position| position[2].as_f64()).collect::<Option<_>>();
        let kept = outlines.iter().zip(&parts).filter(|(_, part)| !part.points().is_empty());
        let altitudes = kept.enumerate().filter_map(|(index, (rings, _))| Some((index, altitudes(rings)?))).collect();
        parts.retain(|part| !part.points().is_empty());
        Ok(Self(parts, altitudes))
    }
}

fn each<T>(array: &Value, read: fn(&Value) -> Parsed<T>) -> Parsed<Vec<T>> {
    array
        .as_array()
        .ok_or("the `coordinates` are not nested as deep as the geometry's `type` needs")?
        .iter()
        .map(read)
        .collect()
}

fn position(position: &Value) -> Parsed<Option<DVec2>> {
    match each(position, |number| number.as_f64().ok_or("a position is two or three numbers"))?[..] {
        [] => Ok(None),
        [x, y, ..] => Ok(Some(DVec2::new(x, y))),
        _ => Err("a position is two or three numbers"),
    }
}

fn line(positions: &Value) -> Parsed<Vec<DVec2>> {
    Ok(each(positions, position)?.into_iter().flatten().collect())
}

fn polygon(rings: &Value) -> Parsed<Part> {
    let mut rings = each(rings, line)?;
    let has_outline = rings.first().is_some_and(|outline| !outline.is_empty());
    rings.retain(|ring| has_outline && !ring.is_empty());
    Ok(Part::Polygon(rings))
}
