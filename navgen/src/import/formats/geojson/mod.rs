//! GeoJSON, on a plane or in longitude and latitude.

mod features;
mod frame;
mod guesses;
mod levels;
mod model;
mod stairs;
mod tags;
mod water;

use glam::DVec2;
use serde_json::Value;

use self::frame::Plane;
use self::model::{Altitudes, Collection, Feature, Geometry, Header, Part};
use self::water::Decks;
use super::kit::{self, Amount, Figure, Form, Item, Job, Labels, Mark, Polygon, Properties, Role, Verdict};
use crate::{Error, Result, json};

/// What a document's `type` may be.
pub(super) const TYPES: [&str; 9] = [
    "FeatureCollection",
    "Feature",
    "GeometryCollection",
    "Point",
    "MultiPoint",
    "LineString",
    "MultiLineString",
    "Polygon",
    "MultiPolygon",
];

/// A feature, with its geometry taken apart.
struct Thing {
    /// Its place among the file's features.
    index: usize,
    name: String,
    properties: Properties,
    labels: Labels,
    parts: Vec<Part>,
    altitudes: Altitudes,
    is_water: bool,
}

impl Thing {
    fn new((index, feature): (usize, Feature)) -> Self {
        let properties = feature.properties.unwrap_or_default();
        let labels = tags::labels(&properties);
        let name = match (labels.get("id"), feature.id) {
            (_, Value::String(id)) => id,
            (Some(id), _) => id.to_owned(),
            (None, Value::Number(id)) => id.to_string(),
            (None, _) => labels.get("name").unwrap_or_default().to_owned(),
        };
        let (parts, altitudes) = feature.geometry.map(|geometry| (geometry.0, geometry.1)).unwrap_or_default();
        Self { index, labels: labels.alias(&name), name, properties, parts, altitudes, is_water: false }
    }

    fn item(&self) -> Item<'_> {
        Item { name: &self.name, properties: Some(&self.properties) }
    }

    fn polygons(&self) -> impl Iterator<Item = &Polygon> {
        self.parts.iter().filter_map(|part| if let Part::Polygon(rings) = part { Some(rings) } else { None })
    }

    fn has_polygon(&self) -> bool {
        self.polygons().next().is_some()
    }

    fn size(&self, key: &str) -> Option<f64> {
        self.labels.number(key).filter(|size| *size > 0.0)
    }

    fn form(&self) -> Form {
        let form = |part: &Part| match part {
            Part::Point(_) if self.size("radius").is_none() => Form::Point,
            Part::Line(_) if self.size("width").is_none() => {
                if part.is_ring() {
                    Form::Ring
                } else {
                    Form::Line
                }
            }
            _ => Form::Surface,
        };
        self.parts.iter().map(form).max().unwrap_or(Form::Point)
    }
}

/// A feature, and what it is to become on which levels.
struct Judged<'a> {
    thing: &'a Thing,
    verdict: Verdict,
    levels: Vec<i32>,
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let header: Header = json::parse(bytes)?;
    let features = match header.r#type.as_str() {
        "FeatureCollection" => json::parse::<Collection>(bytes)?.features,
        "Feature" => vec![json::parse(bytes)?],
        kind if TYPES.contains(&kind) => vec![Feature::from(json::parse::<Geometry>(bytes)?)],
        other => {
            let detail = format!("unknown value `{other:.80}`: expected one of {}", kit::list(TYPES));
            return Err(Error::invalid("/type", detail));
        }
    };
    let at = |thing: &Thing, error: Error| match header.r#type.as_str() {
        "FeatureCollection" => error.under(format!("/features/{}", thing.index)),
        _ => error,
    };
    let (empty, mut things): (Vec<_>, Vec<_>) =
        features.into_iter().enumerate().map(Thing::new).partition(|thing| thing.parts.is_empty());
    for thing in &empty {
        job.selector.is_named(&[&thing.labels]);
    }
    leave_out(empty.len(), "skipped_empty", "with no geometry", job);

    let points = || things.iter().flat_map(|thing| &thing.parts).flat_map(Part::points).copied();
    let bounds = points().reduce(DVec2::min).zip(points().reduce(DVec2::max));
    let bounds = bounds.ok_or_else(|| Error::invalid("", "the GeoJSON has no geometry"))?;
    job.draft.map.geo_origin = frame::origin(bounds, &header.crs.to_string(), job)?;
    job.draft.map.name = header.name.as_str().map(str::to_owned);
    guesses::add(&mut things, header.name.as_str().unwrap_or_default(), job);

    let mut judged = Vec::new();
    for thing in &things {
        let verdict = job.selector.judge(&[&thing.labels], thing.form()).map_err(|error| at(thing, error))?;
        judged.push(Judged { thing, verdict, levels: levels::tagged(&thing.labels) });
    }
    let grounded = Amount(levels::ground(&mut judged, job.options), "building");
    if grounded.0 > 0 {
        job.draft.warn("ignored_levels", format!("stood {grounded} on the ground, whose `level` has no floor"));
    }
    judged.retain(|feature| !feature.levels.is_empty());
    leave_out(things.len() - judged.len(), "skipped_levels", "whose `level` is no whole number or has no floor", job);

    let plane = Plane::new(bounds, job);
    let (decks, flights) = (Decks::new(&things, plane, job)?, stairs::add(&judged, plane, job)?);
    for feature in &judged {
        features::add(feature, &flights, &decks, job).map_err(|error| at(feature.thing, error))?;
    }
    if !job.selector.chooses_floor(&job.draft, Mark::default()) {
        let (min, max) = frame::ground(bounds, header.bbox.as_deref());
        job.draft.warn("guessed_bounds", "no feature is walkable, so the floor is a box round them all");
        for level in job.draft.levels_since(Mark::default()) {
            job.draft.add(Figure::rect(min, max), &Role::floor(level), Item::default())?;
        }
    }
    Ok(())
}

fn leave_out(count: usize, code: &str, reason: &str, job: &mut Job) {
    if count > 0 {
        job.draft.warn(code, format!("left out {} {reason}", Amount(count, "feature")));
    }
}
