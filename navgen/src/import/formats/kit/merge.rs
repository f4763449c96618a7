//! Joins many small polygons into few outlines.

use geo::orient::Direction;
use geo::{Coord, LineString, Orient};
use glam::DVec2;
use navd_api::Limits;
use rustc_hash::FxHashMap;

use super::Polygon;
use crate::Result;
use crate::lattice::crossings::Tally;

/// The union of `rings`, wound either way. Corners that survive keep their exact coordinates, which must be finite.
pub fn merge(rings: &[Vec<DVec2>], limits: &Limits) -> Result<Vec<Polygon>> {
    let corners = || rings.iter().flatten().copied();
    let (Some(min), Some(max)) = (corners().reduce(DVec2::min), corners().reduce(DVec2::max)) else {
        return Ok(Vec::new());
    };
    // geo rounds to a lattice of its own, but leaves whole numbers of this size alone.
    let step = libm::exp2(libm::ceil(libm::log2((max - min).max_element().max(1e-9))) - 25.0);
    let mut exact = FxHashMap::default();
    let mut to_lattice = |corner: &DVec2| {
        let rounded = ((corner - min) / step).round();
        exact.entry(rounded.as_ivec2()).or_insert(*corner);
        Coord::from(rounded.to_array())
    };
    let polygon = |ring: &Vec<DVec2>| geo::Polygon::new(ring.iter().map(&mut to_lattice).collect(), Vec::new());
    let has_area = |polygon: &geo::Polygon| geo::Area::signed_area(polygon) != 0.0;
    let polygons: Vec<_> = rings.iter().map(polygon).filter(has_area).map(|p| p.orient(Direction::Default)).collect();

    limit_crossings(&polygons, 1.0, limits)?;

    let from_lattice = |ring: &LineString| {
        let corners = ring.coords().skip(1).map(|corner| DVec2::new(corner.x, corner.y));
        corners.map(|at| exact.get(&at.round().as_ivec2()).copied().unwrap_or(min + at * step)).collect()
    };
    let rings =
        |merged: &geo::Polygon| [merged.exterior()].into_iter().chain(merged.interiors()).map(from_lattice).collect();
    Ok(geo::unary_union(&polygons).iter().map(rings).collect())
}

/// Refuses polygons that cross so often that overlaying them would pass the limit. `step` is the least length that
/// matters in them.
pub fn limit_crossings<'a>(
    polygons: impl IntoIterator<Item = &'a geo::Polygon>,
    step: f64,
    limits: &Limits,
) -> Result<()> {
    let sides = polygons.into_iter().flat_map(geo::LinesIter::lines_iter);
    let sides: Vec<_> = sides.map(|side| [side.start, side.end].map(|end| DVec2::new(end.x, end.y) / step)).collect();
    Tally::new(0, limits.vertices).add_crossings(&sides, |_, _| {})
}
