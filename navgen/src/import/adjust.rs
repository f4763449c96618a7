//! The options that apply to every format: `scale`, `radii`, `units_per_meter`, `inset` and the bake's numbers.

use glam::{DMat4, DVec3};
use navd_api::{BakeSettings, ImportOptions, MapDocument, Point, Shape};

use crate::{Error, Result};

pub(super) fn check(options: &ImportOptions) -> Result<()> {
    let require = |name: &str, value: Option<f64>, range: &str, is_in_range: fn(f64) -> bool| match value {
        Some(value) if !(value.is_finite() && is_in_range(value)) => {
            Err(Error::invalid("", format!("the option `{name}` must be {range}, not {value}")))
        }
        _ => Ok(()),
    };
    require("scale", options.scale, "above 0", |scale| scale > 0.0)?;
    require("units_per_meter", options.units_per_meter, "above 0", |units| units > 0.0)?;
    require("threshold", options.threshold, "from 0 to 1", |threshold| (0.0..=1.0).contains(&threshold))?;
    require("min_height", options.min_height, "finite", |_| true)?;
    require("max_height", options.max_height, "finite", |_| true)?;
    require("height_scale", options.height_scale, "0 or more", |height| height >= 0.0)?;
    require("agent_height", options.agent_height, "above 0", |height| height > 0.0)?;
    require("max_slope", options.max_slope, "in degrees, from 0 to below 90", |slope| (0.0..90.0).contains(&slope))?;
    for (name, length) in [
        ("inset", options.inset),
        ("max_step", options.max_step),
        ("drop_height", options.drop_height),
        ("jump_distance", options.jump_distance),
    ] {
        require(name, length, "0 or more", |length| length >= 0.0)?;
    }
    options.radii.iter().try_for_each(|&radius| require("radii", Some(radius), "0 or more", |radius| radius >= 0.0))
}

pub(super) fn apply(map: &mut MapDocument, options: &ImportOptions) -> Result<()> {
    if let Some(factor) = options.scale.filter(|&factor| factor != 1.0) {
        if map.geo_origin.is_some() {
            return Err(Error::invalid("", "the option `scale` does not apply to longitude and latitude"));
        }
        scale(map, factor);
    }
    map.units_per_meter = options.units_per_meter.or(map.units_per_meter);
    map.inset = options.inset.or(map.inset);
    let bake = &mut map.bake;
    bake.agent_height = options.agent_height.or(bake.agent_height);
    bake.max_step = options.max_step.or(bake.max_step);
    bake.max_slope = options.max_slope.or(bake.max_slope);
    bake.drop_height = options.drop_height.or(bake.drop_height);
    bake.jump_distance = options.jump_distance.or(bake.jump_distance);
    let own = map.radii.clone();
    map.radii.extend(options.radii.iter().filter(|radius| !own.contains(radius)));
    Ok(())
}

/// Multiplies every coordinate and length. Costs of links and waypoints are lengths too.
fn scale(map: &mut MapDocument, factor: f64) {
    let mut numbers: Vec<&mut f64> = Vec::new();
    for shape in map.walkable.iter_mut().chain(&mut map.obstacles).chain(&mut map.areas).chain(&mut map.triggers) {
        shape_numbers(shape).for_each(|number| *number *= factor);
    }
    for link in &mut map.links {
        numbers.extend(xy(&mut link.from).chain(xy(&mut link.to)).chain(&mut link.cost));
        numbers.extend(link.from_height.iter_mut().chain(&mut link.to_height));
    }
    numbers.extend(map.joins.iter_mut().flat_map(|join| &mut join.points).flat_map(xy));
    for waypoint in &mut map.waypoints {
        numbers.extend(xy(&mut waypoint.position).chain([&mut waypoint.cost]).chain(&mut waypoint.height));
    }
    if let Some(grid) = &mut map.grid {
        numbers.extend(grid.origin.iter_mut().flat_map(xy).chain(&mut grid.cell_size));
    }
    for mesh in &mut map.meshes {
        let placed = mesh.transform.as_ref().map_or(DMat4::IDENTITY, DMat4::from_cols_array);
        mesh.transform = Some((DMat4::from_scale(DVec3::splat(factor)) * placed).to_cols_array());
    }
    let BakeSettings { agent_height, max_step, drop_height, jump_distance, keep, .. } = &mut map.bake;
    numbers.extend([agent_height, max_step, drop_height, jump_distance].into_iter().flatten());
    numbers.extend(keep.iter_mut().flat_map(|keep| xy(&mut keep.position).chain(&mut keep.height)));
    numbers.extend(map.radii.iter_mut().chain(&mut map.weld).chain(&mut map.units_per_meter).chain(&mut map.inset));
    numbers.into_iter().for_each(|number| *number *= factor);
}

fn shape_numbers(shape: &mut Shape) -> impl Iterator<Item = &mut f64> {
    let rings = shape.polygon.iter_mut().chain(&mut shape.holes).flatten().flat_map(xy);
    let rect = shape.rect.iter_mut().flat_map(|rect| xy(&mut rect.min).chain(xy(&mut rect.max)));
    let circle = shape.circle.iter_mut().flat_map(|circle| xy(&mut circle.center).chain([&mut circle.radius]));
    let line = shape.line.iter_mut().flat_map(|line| line.points.iter_mut().flat_map(xy).chain([&mut line.width]));
    let heights = shape.height.iter_mut().chain(&mut shape.heights).chain(shape.span.iter_mut().flatten());
    rings.chain(rect).chain(circle).chain(line).chain(heights)
}

fn xy(point: &mut Point) -> impl Iterator<Item = &mut f64> {
    [&mut point.x, &mut point.y].into_iter()
}
