//! The outlines of a tile's regions as strokes that meet only at their ends.

use std::sync::Arc;

use glam::DVec2;

use super::regions::Regions;
use crate::Result;
use crate::geometry::{Bounds, ring_sides};
use crate::lattice::{Segment, key, noding};
use crate::source::Role;

/// The layer of the free space.
pub(super) const FLOOR: u32 = 0;
/// The layer of the tile's own square.
pub(super) const SQUARE: u32 = 1;
/// The layer of the first door or area.
pub(super) const FIRST_OVERLAY: u32 = 2;

/// Crossing a stroke enters or leaves the region of its layer. Strokes may lie on top of each other.
#[derive(Clone)]
pub(super) struct Drawing {
    pub strokes: Vec<Segment>,
    /// One for each stroke.
    pub layers: Vec<u32>,
    /// What the layers from [`FIRST_OVERLAY`] on stand for.
    pub overlays: Vec<(Role, Arc<str>)>,
    pub crossings: usize,
    square: Bounds,
}

impl Drawing {
    pub fn new(regions: Regions, square: Bounds) -> Result<Self> {
        let (strokes, layers, overlays) = Default::default();
        let mut drawing = Self { strokes, layers, overlays, crossings: regions.crossings, square };
        if regions.floor.is_empty() {
            return Ok(drawing);
        }
        regions.floor.iter().for_each(|ring| drawing.draw(ring, FLOOR));
        drawing.draw(&square.corners(), SQUARE);
        for (layer, overlay) in (FIRST_OVERLAY..).zip(regions.overlays) {
            overlay.region.iter().for_each(|ring| drawing.draw(ring, layer));
            drawing.overlays.push((overlay.role, overlay.name));
        }
        if regions.is_clean { drawing.untangle_rim() } else { drawing.untangle() }.map(|()| drawing)
    }

    fn draw(&mut self, ring: &[DVec2], layer: u32) {
        self.strokes.extend(ring_sides(ring).filter(|[a, b]| a != b));
        self.layers.resize(self.strokes.len(), layer);
    }

    /// Splits the strokes where they cross or pass each other's ends.
    pub fn untangle(&mut self) -> Result<()> {
        self.split(noding::splits(&self.strokes)?);
        Ok(())
    }

    /// The same for only those that reach the tile's border or lie beyond it.
    fn untangle_rim(&mut self) -> Result<()> {
        let inside = self.square.grown(-1.0);
        let rim = (0..).zip(&self.strokes).filter(|(_, [a, b])| !(inside.contains(*a) && inside.contains(*b)));
        let (indices, strokes): (Vec<u32>, Vec<Segment>) = rim.unzip();
        let splits = noding::splits(&strokes)?;
        self.split(splits.into_iter().map(|(stroke, point)| (indices[stroke as usize], point)).collect());
        Ok(())
    }

    fn split(&mut self, splits: Vec<(u32, DVec2)>) {
        if splits.is_empty() {
            return;
        }
        let (strokes, layers) = (std::mem::take(&mut self.strokes), std::mem::take(&mut self.layers));
        self.strokes.reserve_exact(strokes.len() + splits.len());
        self.layers.reserve_exact(strokes.len() + splits.len());
        noding::bend(&strokes, splits, |index, part| {
            self.strokes.push(part);
            self.layers.push(layers[index]);
        });
    }

    /// Bends a stroke through these points.
    pub fn lead_through(&mut self, stroke: usize, points: Vec<DVec2>) {
        let [mut from, to] = self.strokes[stroke];
        for point in points {
            self.strokes.push([std::mem::replace(&mut from, point), point]);
            self.layers.push(self.layers[stroke]);
        }
        self.strokes[stroke] = [from, to];
    }

    /// Drops the strokes of a layer that lie on each other in pairs, and so bound nothing.
    pub fn cancel_pairs(&mut self) {
        let name = |index: usize| {
            let [a, b] = self.strokes[index].map(key);
            (a.min(b), a.max(b), self.layers[index])
        };
        let mut order: Vec<usize> = (0..self.strokes.len()).collect();
        order.sort_by_cached_key(|&index| name(index));
        let odd = order.chunk_by(|&a, &b| name(a) == name(b)).filter(|alike| alike.len() % 2 == 1);
        (self.strokes, self.layers) = odd.map(|alike| (self.strokes[alike[0]], self.layers[alike[0]])).unzip();
    }

    /// The strokes that run along the tile's border, with their indices.
    fn border(&self) -> impl Iterator<Item = (u32, Bounds)> + '_ {
        let boxes = (0..).zip(&self.strokes).map(|(index, &stroke)| (index, Bounds::of(stroke)));
        boxes.filter(|&(_, bounds)| runs_along(self.square, bounds))
    }

    /// The vertices on the tile's border, sorted.
    pub fn border_points(&self) -> Vec<DVec2> {
        let mut points: Vec<DVec2> = self.border().flat_map(|(_, bounds)| [bounds.min, bounds.max]).collect();
        points.sort_unstable_by_key(|&point| key(point));
        points.dedup();
        points
    }

    /// Adds vertices to the border, so that its edges match those of the tiles beside it.
    pub fn add_border_points(&mut self, points: &[DVec2]) {
        let on_stroke = |(index, bounds): (u32, Bounds)| {
            points.iter().filter(move |&&point| bounds.contains(point)).map(move |&point| (index, point))
        };
        self.split(self.border().flat_map(on_stroke).collect());
    }
}

/// Whether the segment in `bounds` lies on the border of `square`.
pub(super) fn runs_along(square: Bounds, bounds: Bounds) -> bool {
    let on_side = bounds.max.cmpeq(square.min) | bounds.min.cmpeq(square.max);
    on_side.any() && square.contains(bounds.min) && square.contains(bounds.max)
}
