//! Finds the polygon and the ground under a point, on all levels at once.
//!
//! A grid cuts the polygons into parcels, each of which knows the few sides that cross its cell. A district is some
//! neighbouring parcels of one polygon.

use std::cmp::Reverse;

use glam::{DVec2, Vec4};

use super::slopes::Slopes;
use crate::bake::{Grid, Locator};
use crate::geometry::{Bounds, Ring, ring_sides, signed_area};
use crate::mesh::{Mesh, PolygonId};
use crate::prefetch::prefetch_lines;
use crate::search::divider::{Divider, left_of};
use crate::{Cancel, Result, budget};

/// The grid holds all levels at once, so it is finer than a tile's.
const CELLS_PER_POLYGON: f64 = 8.0;
/// A district has at most the floor's area over this many for each polygon.
const DISTRICTS_PER_POLYGON: f64 = 3.0;
/// A point must be this many tolerances inside a polygon, half of which are for the rounding of an `f32`.
const MARGIN: f64 = 6.0;
const MOST_SIDES: usize = 4;

/// One line of a processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Parcel {
    /// The two parts of each side's normal, and its offset. Points are measured from the least corner of the mesh.
    sides: [Vec4; 3],
    /// The least and the greatest.
    heights: [f32; 2],
    /// The branch of the slopes that holds it.
    pub root: u32,
    pub district: u32,
}

pub(super) struct Parcels {
    bounds: Bounds,
    grid: Grid,
    /// Where each cell's parcels start.
    starts: Vec<u32>,
    parcels: Vec<Parcel>,
}

/// A parcel with what only building needs.
struct Survey {
    parcel: Parcel,
    cell: usize,
    bounds: Bounds,
    area: f64,
}

impl Parcels {
    /// Gives each district's polygon and outline too. `roots` are by the slot of a polygon.
    pub fn new(mesh: &Mesh, slopes: &Slopes, roots: &[u32], cancel: &Cancel) -> Result<(Self, Vec<(PolygonId, Ring)>)> {
        let (polygons, bounds): (Vec<PolygonId>, _) = (mesh.polygons().collect(), mesh.bounds());
        let outline = |&polygon: &PolygonId| mesh.edges(polygon).map(|edge| edge.from).collect();
        let rings: Vec<Ring> = budget::collect(polygons.iter().map(outline))?;
        let outlines: Vec<&[DVec2]> = rings.iter().map(Vec::as_slice).collect();
        let locator = Locator::with_cells(bounds, &outlines, CELLS_PER_POLYGON);
        let mut cells_of = vec![Vec::new(); polygons.len()];
        locator.entries().for_each(|(cell, polygon)| cells_of[polygon as usize].push(cell));

        let (grid, margin) = (locator.grid, MARGIN * mesh.tolerance());
        let area: f64 = outlines.iter().copied().map(signed_area).sum();
        let most_area = area / (DISTRICTS_PER_POLYGON * polygons.len() as f64);
        let (mut surveys, mut districts) = (Vec::new(), Vec::new());
        for ((polygon, outline), cells) in polygons.into_iter().zip(outlines).zip(cells_of) {
            let (first, root) = (surveys.len(), roots[mesh.polygon_slot(polygon)]);
            budget::grow(&mut surveys, cells.len())?;
            for cell in cells {
                let square = grid.bounds(cell).grown(margin);
                cut(outline, square, margin, &mut |sides, ring| {
                    let parcel = Parcel::new(sides, bounds.min, margin, slopes.branch_of(root, ring, margin));
                    surveys.push(Survey { parcel, cell, bounds: square, area: signed_area(ring) });
                });
            }
            let sides: Vec<Divider> = ring_sides(outline).map(Divider::through).collect();
            group(&mut surveys[first..], most_area, &mut |surveys, bounds| {
                surveys.iter_mut().for_each(|survey| survey.parcel.district = districts.len() as u32);
                districts.push((polygon, left_of(&sides, &bounds.corners()).unwrap_or_else(|| outline.to_vec())));
            });
            cancel.check()?;
        }

        // The largest is the likeliest to hold a point, and so is tried first.
        surveys.sort_by_key(|survey| (survey.cell, Reverse(survey.area.max(0.0).to_bits())));
        let starts = (0..=grid.len()).map(|cell| surveys.partition_point(|it| it.cell < cell) as u32).collect();
        let parcels = budget::collect(surveys.iter().map(|survey| survey.parcel))?;
        Ok((Self { bounds, grid, starts, parcels }, districts))
    }

    /// Those in a point's cell, which it starts to fetch.
    #[inline(always)]
    pub fn near(&self, point: DVec2) -> &[Parcel] {
        let cell = self.grid.cell_at(point);
        let (first, end) = (self.starts[cell] as usize, self.starts[cell + 1] as usize);
        let near = &self.parcels[first..if self.bounds.contains(point) { end } else { first }];
        prefetch_lines(near.as_ptr(), 2);
        near
    }

    /// Those of the ones `near` a point that hold it well, and may have ground between two heights.
    #[inline(always)]
    pub fn at<'a>(&self, near: &'a [Parcel], point: DVec2, [low, high]: [f64; 2]) -> impl Iterator<Item = &'a Parcel> {
        let (local, low, high) = ((point - self.bounds.min).as_vec2(), low as f32, high as f32);
        near.iter().filter(move |Parcel { sides: [x, y, offsets], heights, .. }| {
            (*x * local.x + *y * local.y).cmpgt(*offsets).all() & (heights[0] <= high) & (heights[1] >= low)
        })
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.parcels[..])
    }
}

impl Parcel {
    fn new(sides: &[Divider], origin: DVec2, margin: f64, (root, heights): (u32, [f64; 2])) -> Self {
        let mut lanes = [Vec4::ZERO, Vec4::ZERO, Vec4::NEG_ONE];
        for (lane, side) in sides.iter().enumerate() {
            let numbers = [side.normal.x, side.normal.y, margin - side.side(origin)];
            lanes.iter_mut().zip(numbers).for_each(|(lanes, number)| lanes[lane] = number as f32);
        }
        Self { sides: lanes, heights: heights.map(|height| height as f32), root, district: 0 }
    }
}

/// Tells `found` the sides and the outline of each parcel that a convex outline has in a square.
fn cut(outline: &[DVec2], square: Bounds, margin: f64, found: &mut impl FnMut(&[Divider], &[DVec2])) {
    let crosses = |side: &Divider| square.corners().iter().any(|&corner| side.side(corner) <= margin);
    let sides: Vec<Divider> = ring_sides(outline).map(Divider::through).filter(crosses).collect();
    if sides.len() > MOST_SIDES {
        let half = outline.len() / 2;
        cut(&outline[..=half], square, margin, found);
        cut(&[&outline[half..], &outline[..1]].concat(), square, margin, found);
    } else if let Some(ring) = left_of(&sides, &square.corners()) {
        found(&sides, &ring);
    }
}

/// Halves a polygon's parcels until each part is small, and tells `found` of it with its box.
fn group(surveys: &mut [Survey], most_area: f64, found: &mut impl FnMut(&mut [Survey], Bounds)) {
    let bounds = surveys.iter().fold(Bounds::EMPTY, |bounds, survey| bounds.union(survey.bounds));
    let middles = Bounds::of(surveys.iter().map(|it| it.bounds.min));
    let axis = middles.size().max_position();
    surveys.sort_by(|a, b| a.bounds.min[axis].total_cmp(&b.bounds.min[axis]));
    let half = surveys.partition_point(|it| it.bounds.min[axis] < middles.min.midpoint(middles.max)[axis]);
    if half > 0 && surveys.iter().map(|survey| survey.area).sum::<f64>() > most_area {
        let (low, high) = surveys.split_at_mut(half);
        group(low, most_area, found);
        group(high, most_area, found);
    } else if !surveys.is_empty() {
        found(surveys, bounds);
    }
}
