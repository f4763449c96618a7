//! Checks on a user's numbers and shapes. Pointers are relative to the thing checked.

use std::collections::BTreeMap;

use glam::DVec2;
use navd_api::{Join, Limits, Link, MapDocument, Point, Shape, Waypoint};
use serde_json::Value;

use super::{Frame, Role};
use crate::geometry::{Bounds, Ring, ring_sides};
use crate::lattice::crossings::Tally;
use crate::lattice::round;
use crate::{Error, Result, pointer_segment};

/// Multipliers and scales outside this range would overflow or vanish in sums of lengths.
pub(crate) const FACTORS: (f64, f64) = (1e-9, 1e9);
/// Leaves room for a snapshot to wrap the map and still be read back.
const PROPERTY_DEPTH: usize = 64;

/// A length, a cost or a time: not negative, and no greater than a coordinate.
#[inline]
pub(crate) fn amount(value: f64, pointer: &str, limits: &Limits) -> Result<()> {
    if value.is_nan() || value < 0.0 { Err(negative(value, pointer)) } else { size(value, pointer, limits) }
}

#[cold]
fn negative(value: f64, pointer: &str) -> Error {
    Error::invalid(pointer, format!("{value} must not be negative"))
}

#[inline]
fn size(value: f64, pointer: &str, limits: &Limits) -> Result<()> {
    if value.abs() <= limits.coordinate { Ok(()) } else { Err(too_large(value, pointer, limits)) }
}

#[cold]
fn too_large(value: f64, pointer: &str, limits: &Limits) -> Error {
    Error::limit(pointer, format_args!("{value:e}"), "coordinate", format_args!("{:e}", limits.coordinate))
}

#[inline]
pub(crate) fn point(point: Point, pointer: &str, limits: &Limits) -> Result<()> {
    size(point.x, pointer, limits).and_then(|()| size(point.y, pointer, limits))
}

#[inline]
pub(crate) fn height(height: Option<f64>, pointer: &str, limits: &Limits) -> Result<()> {
    height.map_or(Ok(()), |height| size(height, pointer, limits))
}

pub(crate) fn heights(heights: &[f64], limits: &Limits) -> Result<()> {
    let check = |(index, &each)| size(each, "", limits).map_err(|error| error.under(format_args!("/{index}")));
    heights.iter().enumerate().try_for_each(check)
}

fn points(points: &[Point], limits: &Limits) -> Result<()> {
    let check = |(index, &each)| point(each, "", limits).map_err(|error| error.under(format_args!("/{index}")));
    points.iter().enumerate().try_for_each(check)
}

fn factor(value: f64, pointer: &str) -> Result<()> {
    if (FACTORS.0..=FACTORS.1).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(pointer, format!("{value} must be above 0: from {:e} to {:e}", FACTORS.0, FACTORS.1)))
}

#[inline]
pub(crate) fn costs(costs: &BTreeMap<String, f64>) -> Result<()> {
    if costs.is_empty() { Ok(()) } else { factors(costs, "/costs") }
}

pub(super) fn speeds(speeds: &BTreeMap<String, f64>) -> Result<()> {
    factors(speeds, "/speeds")
}

fn factors(by_type: &BTreeMap<String, f64>, pointer: &str) -> Result<()> {
    by_type.iter().try_for_each(|(name, &value)| factor(value, &format!("{pointer}/{}", pointer_segment(name))))
}

pub(super) fn properties(properties: Option<&Value>) -> Result<()> {
    fn is_deeper(value: &Value, depth: usize) -> bool {
        let is_too_deep = |inner| depth == 0 || is_deeper(inner, depth - 1);
        match value {
            Value::Array(items) => items.iter().any(is_too_deep),
            Value::Object(fields) => fields.values().any(is_too_deep),
            _ => false,
        }
    }
    if properties.is_some_and(|value| is_deeper(value, PROPERTY_DEPTH)) {
        return Err(Error::invalid("/properties", format!("`properties` may nest at most {PROPERTY_DEPTH} deep")));
    }
    Ok(())
}

/// The shape's form and numbers, whatever it is used for.
pub(crate) fn geometry(shape: &Shape, limits: &Limits) -> Result<()> {
    let forms = [shape.polygon.is_some(), shape.rect.is_some(), shape.circle.is_some(), shape.line.is_some()];
    if forms.into_iter().filter(|&given| given).count() != 1 {
        return Err(Error::invalid("", "a shape is exactly one of `polygon`, `rect`, `circle` and `line`"));
    }
    if let Some(polygon) = &shape.polygon {
        points(polygon, limits).map_err(|error| error.under("/polygon"))?;
    } else if !shape.holes.is_empty() {
        return Err(Error::invalid("/holes", "only a `polygon` can have holes"));
    }
    for (index, hole) in shape.holes.iter().enumerate() {
        points(hole, limits).map_err(|error| error.under(format_args!("/holes/{index}")))?;
    }
    if let Some(rect) = shape.rect {
        point(rect.min, "/rect/min", limits)?;
        point(rect.max, "/rect/max", limits)?;
    }
    if let Some(circle) = shape.circle {
        point(circle.center, "/circle/center", limits)?;
        amount(circle.radius, "/circle/radius", limits)?;
    }
    if let Some(line) = &shape.line {
        points(&line.points, limits).map_err(|error| error.under("/line/points"))?;
        amount(line.width, "/line/width", limits)?;
    }
    Ok(())
}

pub(super) fn shape(shape: &Shape, role: Role, limits: &Limits) -> Result<()> {
    geometry(shape, limits)?;
    properties(shape.properties.as_ref())?;
    elevation(shape, role, limits)?;
    health(shape, role == Role::Obstacle)?;
    match (role, &shape.area_type) {
        (Role::Area, None) => Err(Error::invalid("", "an area needs a `type`")),
        (Role::Floor | Role::Obstacle, Some(_)) => {
            Err(Error::invalid("/type", "only an area has a `type`; keep other labels in `properties`"))
        }
        (Role::Floor | Role::Area, _) if !shape.blocks_sight => {
            Err(Error::invalid("/blocks_sight", "only an obstacle has `blocks_sight`"))
        }
        _ => Ok(()),
    }
}

pub(super) fn trigger(trigger: &Shape, limits: &Limits) -> Result<()> {
    health(trigger, false)?;
    shape(trigger, Role::Obstacle, limits)?;
    if !trigger.blocks_sight {
        return Err(Error::invalid("/blocks_sight", "only an obstacle has `blocks_sight`"));
    }
    if trigger.line.as_ref().is_some_and(|line| line.points.len() < 2) {
        return Err(Error::invalid("/line/points", "a line to cross needs at least two points"));
    }
    trigger.id.as_ref().map(drop).ok_or_else(|| Error::invalid("", "a trigger needs an `id`, which its events name"))
}

fn health(shape: &Shape, is_obstacle: bool) -> Result<()> {
    match shape.health {
        None => Ok(()),
        Some(_) if !is_obstacle => Err(Error::invalid("/health", "only an obstacle has `health`")),
        Some(_) if shape.id.is_none() => Err(Error::invalid("/health", "an obstacle with `health` needs an `id`")),
        Some(health) => factor(health, "/health"),
    }
}

/// A floor's `height` or `heights`, and the `span` of what stands on one.
fn elevation(shape: &Shape, role: Role, limits: &Limits) -> Result<()> {
    height(shape.height, "/height", limits)?;
    heights(&shape.heights, limits).map_err(|error| error.under("/heights"))?;
    let (given, corners) = (shape.heights.len(), shape.polygon.as_ref().map(Vec::len));
    if role != Role::Floor && (shape.height.is_some() || given > 0) {
        let pointer = if given > 0 { "/heights" } else { "/height" };
        return Err(Error::invalid(
            pointer,
            "only a `walkable` shape has a height; give others a `span`, as [low, high]",
        ));
    }
    match corners {
        _ if given == 0 => {}
        _ if shape.height.is_some() => return Err(Error::invalid("/heights", "give `height` or `heights`, not both")),
        None => return Err(Error::invalid("/heights", "only a `polygon` can have `heights`")),
        Some(corners) if corners != given => {
            let detail = format!("give one height for each of the polygon's {corners} corners, not {given}");
            return Err(Error::invalid("/heights", detail));
        }
        Some(_) if shape.polygon.as_deref().is_some_and(crosses_itself) => {
            return Err(Error::invalid("/polygon", "a polygon with `heights` must not cross itself"));
        }
        Some(_) => {}
    }
    shape.span.map_or(Ok(()), |span| match role {
        Role::Floor => {
            Err(Error::invalid("/span", "only an obstacle or an area has a `span`; give a floor a `height`"))
        }
        _ if shape.level != 0 => Err(Error::invalid("/span", "give `level` or `span`, not both")),
        _ => self::span(span, limits).map_err(|error| error.under("/span")),
    })
}

fn crosses_itself(polygon: &[Point]) -> bool {
    let ring: Ring = polygon.iter().map(|point| DVec2::new(point.x, point.y)).collect();
    let frame = Frame::around(Bounds::of(ring.iter().copied()));
    let sides: Vec<_> = ring_sides(&ring).map(|side| side.map(|end| round(frame.to_lattice(end)))).collect();
    Tally::new(0, 0).add_crossings(&sides, |_, _| ()).is_err()
}

pub(crate) fn span(span: [f64; 2], limits: &Limits) -> Result<()> {
    heights(&span, limits)?;
    if span[0] > span[1] {
        return Err(Error::invalid("", format!("a `span` is [low, high], not {span:?}")));
    }
    Ok(())
}

pub(super) fn join(join: &Join, limits: &Limits) -> Result<()> {
    properties(join.properties.as_ref())?;
    points(&join.points, limits).map_err(|error| error.under("/points"))?;
    if join.points.len() < 2 {
        return Err(Error::invalid("/points", "a join needs at least two points"));
    }
    if join.from_level == join.to_level {
        let detail = format!("a join is between two levels, but both are {}", join.to_level);
        return Err(Error::invalid("/to_level", detail));
    }
    Ok(())
}

pub(super) fn link(link: &Link, limits: &Limits) -> Result<()> {
    properties(link.properties.as_ref())?;
    point(link.from, "/from", limits)?;
    point(link.to, "/to", limits)?;
    height(link.from_height, "/from_height", limits)?;
    height(link.to_height, "/to_height", limits)?;
    if link.capacity == Some(0) {
        return Err(Error::invalid("/capacity", "must be at least 1; to shut a link, disable it"));
    }
    amount(link.cost.unwrap_or(0.0), "/cost", limits)?;
    amount(link.duration.unwrap_or(0.0), "/duration", limits)
}

pub(super) fn waypoint(waypoint: &Waypoint, limits: &Limits) -> Result<()> {
    properties(waypoint.properties.as_ref())?;
    point(waypoint.position, "/position", limits)?;
    height(waypoint.height, "/height", limits)?;
    amount(waypoint.cost, "/cost", limits)
}

/// Everything in a document but its lists of things and its `bake`.
pub(super) fn header(document: &MapDocument, limits: &Limits) -> Result<()> {
    properties(document.properties.as_ref())?;
    costs(&document.costs)?;
    speeds(&document.speeds)?;
    factor(document.units_per_meter.unwrap_or(1.0), "/units_per_meter")?;
    amount(document.weld.unwrap_or(0.0), "/weld", limits)?;
    amount(document.inset.unwrap_or(0.0), "/inset", limits)?;
    for (index, &radius) in document.radii.iter().enumerate() {
        amount(radius, &format!("/radii/{index}"), limits)?;
    }
    if let Some(grid) = document.grid {
        factor(grid.cell_size.unwrap_or(1.0), "/grid/cell_size")?;
        factor(grid.stretch.unwrap_or(1.0), "/grid/stretch")?;
        point(grid.origin.unwrap_or_default(), "/grid/origin", limits)?;
    }
    match document.geo_origin {
        Some(origin) if !(origin.x.abs() <= 180.0 && origin.y.abs() <= 89.0) => {
            Err(Error::invalid("/geo_origin", "must be [longitude, latitude], at least a degree from the poles"))
        }
        _ => Ok(()),
    }
}
