//! Checks on a user's numbers and shapes. Pointers are relative to the thing checked.

use std::collections::BTreeMap;

use navd_api::{Limits, Link, MapDocument, Point, Shape, Waypoint};
use serde_json::Value;

use super::Role;
use crate::{Error, Result, pointer_segment};

/// Multipliers and scales outside this range would overflow or vanish in sums of lengths.
const FACTORS: (f64, f64) = (1e-9, 1e9);
/// Leaves room for a snapshot to wrap the map and still be read back.
const PROPERTY_DEPTH: usize = 64;

/// A length, a cost or a time: not negative, and no greater than a coordinate.
pub(crate) fn amount(value: f64, pointer: &str, limits: &Limits) -> Result<()> {
    if value.is_nan() || value < 0.0 {
        return Err(Error::invalid(pointer, format!("{value} must not be negative")));
    }
    size(value, pointer, limits)
}

fn size(value: f64, pointer: &str, limits: &Limits) -> Result<()> {
    if value.abs() <= limits.coordinate {
        return Ok(());
    }
    Err(Error::limit(pointer, format_args!("{value:e}"), "coordinate", format_args!("{:e}", limits.coordinate)))
}

#[inline]
pub(crate) fn point(point: Point, pointer: &str, limits: &Limits) -> Result<()> {
    size(point.x, pointer, limits).and_then(|()| size(point.y, pointer, limits))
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

pub(crate) fn costs(costs: &BTreeMap<String, f64>) -> Result<()> {
    costs.iter().try_for_each(|(name, &cost)| factor(cost, &format!("/costs/{}", pointer_segment(name))))
}

fn properties(properties: Option<&Value>) -> Result<()> {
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

pub(super) fn link(link: &Link, limits: &Limits) -> Result<()> {
    properties(link.properties.as_ref())?;
    point(link.from, "/from", limits)?;
    point(link.to, "/to", limits)?;
    amount(link.cost.unwrap_or(0.0), "/cost", limits)?;
    amount(link.duration.unwrap_or(0.0), "/duration", limits)
}

pub(super) fn waypoint(waypoint: &Waypoint, limits: &Limits) -> Result<()> {
    properties(waypoint.properties.as_ref())?;
    point(waypoint.position, "/position", limits)?;
    amount(waypoint.cost, "/cost", limits)
}

/// Everything in a document but its lists of things.
pub(super) fn header(document: &MapDocument, limits: &Limits) -> Result<()> {
    properties(document.properties.as_ref())?;
    costs(&document.costs)?;
    factor(document.units_per_meter.unwrap_or(1.0), "/units_per_meter")?;
    amount(document.weld.unwrap_or(0.0), "/weld", limits)?;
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
