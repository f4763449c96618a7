//! GeoJSON, on a plane or in longitude and latitude.

mod frame;
mod tags;

use ::geojson::feature::Id;
use ::geojson::{Feature, FeatureCollection, Geometry, GeometryValue, Position};
use geo::InteriorPoint;
use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

use super::kit::{self, Figure, Guess, Item, Job, Labels, Polygon, Properties, Role, Selector};
use crate::{Error, Result, json};

/// What is read before the kind of document is known.
#[derive(Deserialize)]
struct Header {
    r#type: String,
    #[serde(default)]
    name: Value,
    #[serde(default)]
    crs: Value,
    bbox: Option<Vec<f64>>,
}

enum Part {
    Point(DVec2),
    Line(Vec<DVec2>),
    Polygon(Polygon),
}

impl Part {
    fn points(&self) -> &[DVec2] {
        match self {
            Self::Point(point) => std::slice::from_ref(point),
            Self::Line(points) => points,
            Self::Polygon(rings) => rings.first().map_or(&[], Vec::as_slice),
        }
    }
}

/// A feature, with its geometry taken apart.
struct Thing {
    name: String,
    properties: Properties,
    labels: Labels,
    parts: Vec<Part>,
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let header: Header = json::parse(bytes)?;
    let features = match header.r#type.as_str() {
        "FeatureCollection" => json::parse::<FeatureCollection>(bytes)?.features,
        "Feature" => vec![json::parse(bytes)?],
        _ => vec![Feature::from(json::parse::<Geometry>(bytes)?)],
    };
    let at_feature = |index: usize, error: Error| match header.r#type.as_str() {
        "FeatureCollection" => error.under(format!("/features/{index}")),
        _ => error,
    };
    let things = features.into_iter().enumerate().map(|(index, f)| thing(f).map_err(|error| at_feature(index, error)));
    let mut things = things.collect::<Result<Vec<_>>>()?;

    let points = || things.iter().flat_map(|thing| &thing.parts).flat_map(Part::points).copied();
    let bounds = points().reduce(DVec2::min).zip(points().reduce(DVec2::max));
    let bounds = bounds.ok_or_else(|| Error::invalid("", "the GeoJSON has no geometry"))?;
    job.draft.map.geo_origin = frame::origin(bounds, &header.crs.to_string(), job)?;
    job.draft.map.name = header.name.as_str().map(str::to_owned);

    guess(&mut things, job);
    let mut skipped = 0;
    for (index, thing) in things.iter().enumerate() {
        match tags::levels(&thing.labels) {
            Some(levels) => add(thing, &levels, job).map_err(|error| at_feature(index, error))?,
            None => skipped += 1,
        }
    }
    if skipped > 0 {
        job.draft.warn("skipped_levels", format!("left out {skipped} features whose `level` is not in whole numbers"));
    }
    if !job.selector.chooses_floor(&job.draft) {
        let (min, max) = frame::ground(bounds, header.bbox.as_deref());
        job.draft.warn("guessed_bounds", "no feature is walkable, so the floor is a box round them all");
        for level in job.draft.levels() {
            job.draft.add(Figure::rect(min, max), &Role::floor(level), Item::default())?;
        }
    }
    Ok(())
}

fn thing(feature: Feature) -> Result<Thing> {
    let properties = feature.properties.unwrap_or_default();
    let labels = tags::labels(&properties);
    let name = match (labels.get("id"), feature.id) {
        (_, Some(Id::String(id))) => id,
        (Some(id), _) => id.to_owned(),
        (None, Some(Id::Number(id))) => id.to_string(),
        (None, None) => labels.get("name").unwrap_or_default().to_owned(),
    };
    let mut parts = Vec::new();
    if let Some(geometry) = feature.geometry {
        take_apart(geometry.value, &mut parts).map_err(|detail| Error::invalid("/geometry", detail))?;
    }
    Ok(Thing { labels: labels.alias(&name), name, properties, parts })
}

fn take_apart(geometry: GeometryValue, parts: &mut Vec<Part>) -> Result<(), &'static str> {
    let point = |position: &Position| match *position.as_slice() {
        [x, y, ..] => Ok(DVec2::new(x, y)),
        _ => Err("a position is two or three numbers"),
    };
    let line = |positions: &Vec<Position>| positions.iter().map(point).collect::<Result<Vec<_>, _>>();
    let polygon = |rings: &Vec<Vec<Position>>| rings.iter().map(line).collect::<Result<_, _>>().map(Part::Polygon);
    let new: Result<Vec<_>, _> = match geometry {
        GeometryValue::Point { coordinates } => point(&coordinates).map(|at| vec![Part::Point(at)]),
        GeometryValue::MultiPoint { coordinates } => coordinates.iter().map(|at| point(at).map(Part::Point)).collect(),
        GeometryValue::LineString { coordinates } => line(&coordinates).map(|points| vec![Part::Line(points)]),
        GeometryValue::MultiLineString { coordinates } => coordinates.iter().map(|l| line(l).map(Part::Line)).collect(),
        GeometryValue::Polygon { coordinates } => polygon(&coordinates).map(|polygon| vec![polygon]),
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().map(polygon).collect(),
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.into_iter().try_for_each(|geometry| take_apart(geometry.value, parts));
        }
    };
    parts.extend(new?.into_iter().filter(|part| !part.points().is_empty()));
    Ok(())
}

/// Adds the guesses that depend on the file as a whole.
fn guess(things: &mut [Thing], job: &mut Job) {
    let count = |wanted: fn(&Labels) -> bool| things.iter().filter(|thing| wanted(&thing.labels)).count();
    let rooms = count(tags::is_indoor_floor);
    let is_indoors = rooms > 0 && rooms >= count(tags::is_building);
    if is_indoors && job.options.walkable.is_empty() {
        job.draft.warn("open_rooms", "rooms that touch are joined, except where a wall is mapped between them");
    }
    things.iter_mut().for_each(|thing| tags::guess(&mut thing.labels, is_indoors));

    // Polygons with nothing to tell them apart can only be the floor.
    let is_told = things.iter().any(|thing| thing.labels.guess.is_some_and(|guess| guess != Guess::Open));
    let is_polygon = |thing: &&mut Thing| thing.parts.iter().any(|part| matches!(part, Part::Polygon(_)));
    let polygons: Vec<_> = things.iter_mut().filter(is_polygon).collect();
    let are_alike = polygons.windows(2).all(|pair| pair[0].properties == pair[1].properties);
    if !is_told && are_alike && job.options.obstacles.is_empty() {
        for thing in polygons {
            (thing.labels.guess, thing.labels.title) = (Some(Guess::Floor), "every polygon".into());
        }
    }
}

fn add(thing: &Thing, levels: &[i32], job: &mut Job) -> Result<()> {
    let chain = [&thing.labels];
    let role = job.selector.role(&chain)?;
    let item = Item { name: &thing.name, properties: Some(&thing.properties) };
    job.files.spend(item.bytes_in_copies(thing.parts.len() * levels.len()))?;
    let size = |key| Selector::number(&chain, key).ok().flatten().filter(|size| *size > 0.0);
    for part in &thing.parts {
        if add_links(part, &thing.labels, levels, item, job)? && !matches!(part, Part::Polygon(_)) {
            continue;
        }
        for (copy, &level) in levels.iter().enumerate() {
            let mut role = Role { level, ..role.clone() };
            let name =
                if copy == 0 || item.name.is_empty() { item.name.into() } else { format!("{}@{level}", item.name) };
            let item = Item { name: &name, ..item };
            let figure = match (part, size("radius"), size("width")) {
                (Part::Polygon(rings), _, width) if role.obstacle && tags::is_enclosure(&thing.labels) => {
                    for ring in rings {
                        let points = ring.iter().chain(ring.first().filter(|_| !is_closed(ring))).copied().collect();
                        let fence = Figure::Line { points, width: width.unwrap_or(0.0) };
                        job.draft.add(fence, &Role { floor: false, area: None, ..role.clone() }, item)?;
                    }
                    continue;
                }
                (Part::Polygon(rings), ..) => Figure::Polygon(rings.clone()),
                (Part::Point(center), Some(radius), _) if role.parts().next().is_some() => {
                    Figure::Circle { center: *center, radius }
                }
                (Part::Point(at), ..) => {
                    let class = thing.labels.get("type").or(thing.labels.get("class")).unwrap_or_default();
                    job.draft.add_waypoint(*at, class, &chain, &role, item)?;
                    continue;
                }
                // Exporters write a closed way as a line where they do not know its tags.
                (Part::Line(ring), _, None) if is_closed(ring) && (role.floor || tags::is_building(&thing.labels)) => {
                    Figure::Polygon(vec![ring.clone()])
                }
                (Part::Line(points), _, width) => {
                    if width.is_none() {
                        (role.floor, role.area) = (false, None);
                    }
                    Figure::Line { points: points.clone(), width: width.unwrap_or(0.0) }
                }
            };
            job.draft.add(figure, &role, item)?;
        }
    }
    Ok(())
}

/// Joins the levels of stairs or a lift, or the ends of a line that is a link. Gives whether it was one.
fn add_links(part: &Part, labels: &Labels, levels: &[i32], item: Item, job: &mut Job) -> Result<bool> {
    let (mut from, mut to) = match part {
        Part::Polygon(rings) if labels.link.is_some() => {
            let outline = geo::Polygon::new(rings[0].iter().map(DVec2::to_array).collect(), Vec::new());
            let Some(inside) = outline.interior_point() else { return Ok(false) };
            (DVec2::from(inside.x_y()), DVec2::from(inside.x_y()))
        }
        _ => (part.points()[0], part.points()[part.points().len() - 1]),
    };
    let to_level = Selector::to_level(&[labels])?;
    let stops: Vec<[i32; 2]> = match (levels, to_level) {
        (_, Some(to_level)) if !matches!(part, Part::Polygon(_)) => vec![[levels[0], to_level]],
        _ if labels.link.is_none() => Vec::new(),
        (&[only], _) => (from != to && labels.get("highway").is_none()).then_some([only, only]).into_iter().collect(),
        _ => levels.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
    };
    if to_level.is_none() && labels.get("incline") == Some("down") {
        (from, to) = (to, from);
    }
    for [from_level, to_level] in &stops {
        let item = if stops.len() == 1 && !matches!(part, Part::Polygon(_)) { item } else { Item { name: "", ..item } };
        job.draft.add_link([(from, *from_level), (to, *to_level)], &[labels], item)?;
    }
    Ok(!stops.is_empty())
}

fn is_closed(points: &[DVec2]) -> bool {
    points.len() > 3 && points.first() == points.last()
}
