//! The height of every floor. It is kept apart from the mesh, so that a slope is searched as the plan that it covers.

mod facets;
mod patchwork;
mod profile;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use navd_api::{BakeSettings, Point, Shape};
use rstar::RTree;

use self::facets::{Facet, envelope, triangulate};
use self::patchwork::Patchwork;
pub(crate) use self::profile::simplified;
use super::piece::Prepared;
use super::{Frame, HAIRLINE, Settings};
use crate::floors::{Body, Floors};
use crate::geometry::{Bounds, Ring};
use crate::lattice::clip::clip;
use crate::lattice::{boolean, round};
use crate::{Result, budget};

/// The floors of one level.
struct Storey {
    facets: RTree<Facet>,
    /// The least and the greatest height.
    range: [f64; 2],
}

/// The enabled floors, in space.
pub(crate) struct Ground {
    storeys: BTreeMap<i32, Storey>,
    /// On a map with meshes, in place of the storeys.
    baked: Option<Arc<Floors>>,
    frame: Frame,
    /// It stands on a floor that is up to its own height below the height given for it, or up to a step above.
    body: Body,
}

impl Ground {
    pub(super) fn new<'a>(
        floors: impl Iterator<Item = (&'a Shape, &'a Prepared)>,
        settings: &Settings,
        frame: Frame,
    ) -> Self {
        let mut by_level = BTreeMap::<i32, Vec<Facet>>::new();
        for (order, (shape, prepared)) in (0..).zip(floors) {
            let rank = (shape.height.is_some() || !shape.heights.is_empty(), order);
            let (rings, holes) = outlines(shape, prepared, settings, &frame);
            let facets = triangulate(&rings).into_iter().map(|corners| Facet { corners, rank, holes: holes.clone() });
            by_level.entry(shape.level).or_default().extend(facets);
        }
        let storey = |facets: Vec<Facet>| {
            let heights = || facets.iter().flat_map(|facet| facet.corners).map(|corner| corner.z);
            let range = [heights().reduce(f64::min)?, heights().reduce(f64::max)?];
            Some(Storey { facets: RTree::bulk_load(facets), range })
        };
        let storeys = by_level.into_iter().filter_map(|(level, facets)| Some((level, storey(facets)?))).collect();
        Self { storeys, baked: None, frame, body: Body::new(&BakeSettings::default(), settings.units_per_meter) }
    }

    pub(super) fn baked(floors: Arc<Floors>, settings: &Settings, frame: Frame) -> Self {
        Self { storeys: BTreeMap::new(), baked: Some(floors), frame, body: settings.body() }
    }

    /// The floors of a map with meshes.
    pub fn floors(&self) -> Option<&Floors> {
        self.baked.as_deref()
    }

    /// The height of a level's floor at a point, or at the nearest that has one. 0 where the level has no floor.
    #[inline]
    pub fn height_at(&self, point: DVec2, level: i32) -> f64 {
        match self.storeys.get(&level) {
            Some(&Storey { range: [low, high], .. }) if low == high => low,
            Some(storey) => self.facet_at(storey, point).map_or(0.0, |facet| facet.height_at(facet.nearest(point))),
            None => self.baked.as_ref().and_then(|floors| floors.height_at(point, level)).unwrap_or(0.0),
        }
    }

    fn facet_at<'a>(&self, storey: &'a Storey, point: DVec2) -> Option<&'a Facet> {
        self.facet_under(storey, point).or_else(|| storey.facets.nearest_neighbor(point.to_array()))
    }

    /// The facet that counts at a point which is on a floor, or off it by no more than rounding.
    fn facet_under<'a>(&self, storey: &'a Storey, point: DVec2) -> Option<&'a Facet> {
        let tolerance = HAIRLINE * self.frame.step;
        let near = storey.facets.locate_in_envelope_intersecting(envelope(Bounds::around(point, tolerance)));
        let gaps = near.map(|facet| (facet, facet.nearest(point).distance(point))).filter(|it| it.1 <= tolerance);
        gaps.max_by(|a, b| a.0.rank.cmp(&b.0.rank).then(b.1.total_cmp(&a.1))).map(|(facet, _)| facet)
    }

    /// The least and the greatest height of a level's floors.
    pub fn range(&self, level: i32) -> [f64; 2] {
        let baked = || Some(self.baked.as_ref()?.storeys.get(&level)?.heights);
        self.storeys.get(&level).map(|storey| storey.range).or_else(baked).unwrap_or([0.0; 2])
    }

    /// The triangles of a level's floors that may meet a box in the plane. They may overlap, and lie over holes.
    pub fn facets(&self, level: i32, window: Bounds) -> Vec<[DVec3; 3]> {
        let drawn = self.storeys.get(&level).into_iter();
        let drawn = drawn.flat_map(|storey| storey.facets.locate_in_envelope_intersecting(envelope(window)));
        drawn.map(|facet| facet.corners).chain(self.baked.iter().flat_map(|it| it.facets(level, window))).collect()
    }

    /// The span of the floors that a body at this height may stand on.
    pub fn underfoot(&self, height: f64) -> [f64; 2] {
        [height - self.body.height, height + self.body.step]
    }

    /// The level that a body stands on at this point and height, looking no further than `within` in plan, and the
    /// point to look for on that level.
    pub fn footing(&self, point: DVec2, height: f64, within: f64) -> Option<(DVec2, i32)> {
        match &self.baked {
            Some(floors) => floors.footing(point, height, self.underfoot(height), within),
            None => Some((point, self.level_at(point, height, within)?)),
        }
    }

    fn level_at(&self, point: DVec2, height: f64, within: f64) -> Option<i32> {
        let [low, high] = self.underfoot(height);
        let feet = low..=high;
        let storeys = self.storeys.iter().filter(|(_, it)| it.range[0] <= high && it.range[1] >= low);
        let candidates = storeys.filter_map(|(&level, storey)| {
            let at_feet = |foot: DVec2| Some(self.height_at(foot, level)).filter(|floor| feet.contains(floor));
            let (gap, floor) = if self.facet_under(storey, point).is_some() {
                (0.0, at_feet(point)?)
            } else {
                let near = storey.facets.nearest_neighbor_iter(point.to_array()).map(|facet| facet.nearest(point));
                let mut near = near.take_while(|foot| foot.distance(point) <= within);
                near.find_map(|foot| Some((foot.distance(point), at_feet(foot)?)))?
            };
            // Neither is negative, so their bits sort as they do.
            Some(((gap.to_bits(), (floor - height).abs().to_bits()), level))
        });
        candidates.min().map(|(_, level)| level)
    }

    /// The level whose floor at a point, or nearest to it, is the least far from that point at that height.
    pub fn nearest_level(&self, point: DVec2, height: f64) -> Option<i32> {
        if let Some(floors) = &self.baked {
            return floors.nearest_level(point, height);
        }
        let distances = self.storeys.iter().filter_map(|(&level, storey)| {
            let foot = self.facet_at(storey, point)?.nearest(point);
            Some((foot.extend(self.height_at(foot, level)).distance(point.extend(height)).to_bits(), level))
        });
        distances.min().map(|(_, level)| level)
    }

    /// For each level that has floor in `window` between two heights, the region of its floor there that is not. Both
    /// are on the lattice.
    pub(super) fn outside_span(&self, window: Bounds, [low, high]: [f64; 2]) -> Result<Vec<(i32, Vec<Ring>)>> {
        let on_lattice = |ring: &[DVec2]| -> Ring { ring.iter().map(|&it| round(self.frame.to_lattice(it))).collect() };
        if let Some(floors) = &self.baked {
            return Ok(floors.outside_span(window, [low, high]));
        }
        let window = envelope(self.frame.bounds_to_plane(window));
        let mut levels = Vec::new();
        for (&level, storey) in &self.storeys {
            let mut facets: Vec<&Facet> = storey.facets.locate_in_envelope_intersecting(window).collect();
            let is_in_span = |facet: &&Facet| {
                facet.corners.iter().any(|corner| corner.z >= low) && facet.corners.iter().any(|it| it.z <= high)
            };
            if !facets.iter().any(is_in_span) {
                continue;
            }
            facets.sort_by_key(|facet| facet.rank);
            let mut outside = Patchwork::default();
            for floor in facets.chunk_by(|a, b| a.rank == b.rank) {
                budget::check()?;
                outside.cut(&floor.iter().map(|facet| on_lattice(&facet.plan())).collect::<Vec<_>>());
                let parts = floor.iter().flat_map(|facet| [facet.part_beyond(low, -1.0), facet.part_beyond(high, 1.0)]);
                parts.filter(|part| part.len() > 2).for_each(|part| outside.add(on_lattice(&part)));
            }
            levels.push((level, outside.into_rings()));
        }
        Ok(levels)
    }

    pub fn memory(&self) -> usize {
        // A tree's nodes take about as much again.
        self.storeys.values().map(|storey| 2 * storey.facets.size() * size_of::<Facet>()).sum()
    }
}

/// A floor's rings with their heights. A sloping one has only its outline there, and its holes apart.
fn outlines(
    shape: &Shape,
    prepared: &Prepared,
    settings: &Settings,
    frame: &Frame,
) -> (Vec<Vec<DVec3>>, Option<Arc<[Ring]>>) {
    let in_plane =
        |ring: &[Point]| -> Ring { ring.iter().map(|&it| frame.rounded(settings.projection.to_plane(it))).collect() };
    match &shape.polygon {
        Some(polygon) if !shape.heights.is_empty() => {
            let corners = in_plane(polygon).into_iter().zip(&shape.heights);
            let holes: Arc<[Ring]> = shape.holes.iter().map(|hole| in_plane(hole)).collect();
            let ring = corners.map(|(corner, &height)| corner.extend(height)).collect();
            (vec![ring], Some(holes).filter(|holes| !holes.is_empty()))
        }
        _ => {
            let lift = |&point: &DVec2| frame.to_plane(point).extend(shape.height.unwrap_or(0.0));
            (prepared.pieces.iter().map(|piece| piece.ring.iter().map(lift).collect()).collect(), None)
        }
    }
}

/// A floor as triangles in space, with its holes cut out.
pub(super) fn triangles(shape: &Shape, prepared: &Prepared, settings: &Settings, frame: &Frame) -> Vec<[DVec3; 3]> {
    let (rings, holes) = outlines(shape, prepared, settings, frame);
    let Some(holes) = holes else { return triangulate(&rings) };
    let on_lattice = |ring: &[DVec2]| -> Ring { ring.iter().map(|&it| round(frame.to_lattice(it))).collect() };
    let holes: Vec<Ring> = holes.iter().map(|hole| clip(on_lattice(hole), frame.window())).collect();
    let cut = |corners: [DVec3; 3]| {
        let facet = Facet { corners, rank: (true, 0), holes: None };
        let lift = |point: DVec2| frame.to_plane(point).extend(facet.height_at(frame.to_plane(point)));
        let rings = boolean::difference(&[on_lattice(&facet.plan())], &holes);
        triangulate(&rings.into_iter().map(|ring| ring.into_iter().map(lift).collect()).collect::<Vec<_>>())
    };
    triangulate(&rings).into_iter().flat_map(cut).collect()
}
