//! GeoJSON, on a plane or in longitude and latitude.

mod frame;
mod guesses;
mod levels;
mod model;
mod tags;
mod water;

use geo::InteriorPoint;
use glam::DVec2;
use serde_json::Value;

use self::frame::Plane;
use self::model::{Collection, Feature, Geometry, Header, Part, is_closed};
use self::water::Decks;
use super::kit::{self, Amount, Fate, Figure, Form, Item, Job, Labels, Mark, Polygon, Properties, Role, Verdict};
use crate::{Error, Result, json};

const ONE: Amount = Amount(1, "feature");

/// A feature, with its geometry taken apart.
struct Thing {
    /// Its place among the file's features.
    index: usize,
    name: String,
    properties: Properties,
    labels: Labels,
    parts: Vec<Part>,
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
        let parts = feature.geometry.map(|geometry| geometry.0).unwrap_or_default();
        Self { index, labels: labels.alias(&name), name, properties, parts, is_water: false }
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
        _ => vec![Feature::from(json::parse::<Geometry>(bytes)?)],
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

    let decks = Decks::new(&things, Plane::new(bounds, job), job)?;
    for feature in &judged {
        add(feature, &decks, job).map_err(|error| at(feature.thing, error))?;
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

fn add(Judged { thing, verdict, levels }: &Judged, decks: &Decks, job: &mut Job) -> Result<()> {
    let item = Item { name: &thing.name, properties: Some(&thing.properties) };
    job.files.spend(item.bytes_in_copies(thing.parts.len() * levels.len()))?;
    let (mut is_link, mut is_shape) = (false, false);
    for part in &thing.parts {
        let is_linked = add_links(part, &thing.labels, levels, item, job)?;
        is_link |= is_linked;
        if is_linked && !matches!(part, Part::Polygon(_)) {
            continue;
        }
        is_shape |= !(is_linked && verdict.role.is_nothing());
        for (copy, &level) in levels.iter().enumerate() {
            let name =
                if copy == 0 || item.name.is_empty() { item.name.into() } else { format!("{}@{level}", item.name) };
            add_part(part, thing, Role { level, ..verdict.role.clone() }, Item { name: &name, ..item }, decks, job)?;
        }
    }
    if is_link {
        job.selector.count_as(Fate::Link, None, ONE);
    }
    if is_shape {
        job.selector.count(verdict, &[&thing.labels], ONE);
    }
    Ok(())
}

fn add_part(part: &Part, thing: &Thing, mut role: Role, item: Item, decks: &Decks, job: &mut Job) -> Result<()> {
    let labels = &thing.labels;
    let rings = match (part, thing.size("radius"), thing.size("width")) {
        (Part::Polygon(rings), _, width) if role.obstacle && tags::is_enclosure(labels) => {
            for ring in rings {
                let points = ring.iter().chain(ring.first().filter(|_| !is_closed(ring))).copied().collect();
                let fence = Figure::Line { points, width: width.unwrap_or(0.0) };
                job.draft.add(fence, &Role { floor: false, area: None, ..role.clone() }, item)?;
            }
            return Ok(());
        }
        (Part::Polygon(rings), ..) => rings.clone(),
        (Part::Point(center), Some(radius), _) if !role.is_nothing() => {
            return job.draft.add(Figure::Circle { center: *center, radius }, &role, item);
        }
        (Part::Point(at), ..) => {
            let class = labels.get("type").or(labels.get("class")).unwrap_or_default();
            return job.draft.add_waypoint(*at, class, &[labels], &role, item);
        }
        // Exporters write a closed way as a line where they do not know its tags.
        (Part::Line(ring), _, None)
            if is_closed(ring) && (role.floor || thing.is_water || tags::is_building(labels)) =>
        {
            vec![ring.clone()]
        }
        (Part::Line(points), _, width) => {
            if width.is_none() {
                (role.floor, role.area) = (false, None);
            }
            return job.draft.add(Figure::Line { points: points.clone(), width: width.unwrap_or(0.0) }, &role, item);
        }
    };
    let pieces = if thing.is_water && role.obstacle { decks.cut(rings, job)? } else { vec![rings] };
    job.files.spend(item.bytes_in_copies(pieces.len()))?;
    pieces.into_iter().try_for_each(|rings| job.draft.add(Figure::Polygon(rings), &role, item))
}

/// Links the levels of stairs or a lift, or the ends of a line that is a link. Gives whether it was one.
fn add_links(part: &Part, labels: &Labels, levels: &[i32], item: Item, job: &mut Job) -> Result<bool> {
    let (mut from, mut to) = match part {
        Part::Polygon(rings) if labels.link.is_some() => {
            let Some(inside) = frame::to_geo(rings).interior_point() else { return Ok(false) };
            (DVec2::from(inside.x_y()), DVec2::from(inside.x_y()))
        }
        _ => (part.points()[0], part.points()[part.points().len() - 1]),
    };
    let to_level = kit::to_level(&[labels])?;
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
