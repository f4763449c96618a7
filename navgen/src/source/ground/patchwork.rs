//! A region that floors add to and cover, one after another.
//!
//! It is kept as separate shapes, so that each floor is cut from only those near it and not from all that came before.

use glam::DVec2;

use crate::geometry::{Bounds, Ring};
use crate::lattice::boolean::Cutter;

/// Rounding a crossing moves a side by less than this many lattice steps.
const NEAR: f64 = 64.0;

/// On the lattice.
#[derive(Default)]
pub(super) struct Patchwork {
    /// Each is an outline and its holes, with the box round it. They do not overlap.
    shapes: Vec<(Bounds, Vec<Ring>)>,
    /// What has been added since the last cut.
    added: Vec<Ring>,
    cutter: Cutter,
}

impl Patchwork {
    pub fn add(&mut self, ring: Ring) {
        self.added.push(ring);
    }

    pub fn cut(&mut self, cuts: &[Ring]) {
        let mut rings = std::mem::take(&mut self.added);
        let windows = [&rings[..], cuts].map(|rings| Bounds::of(rings.iter().flatten().copied()).grown(NEAR));
        let near = self.shapes.extract_if(.., |(bounds, _)| windows.iter().any(|window| window.overlaps(*bounds)));
        rings.extend(near.flat_map(|(_, shape)| shape));
        if !rings.is_empty() {
            let bounds = |outline: &[DVec2]| Bounds::of(outline.iter().copied());
            self.shapes.extend(self.cutter.shapes(&rings, cuts).into_iter().map(|shape| (bounds(&shape[0]), shape)));
        }
    }

    pub fn into_rings(self) -> Vec<Ring> {
        self.shapes.into_iter().flat_map(|(_, shape)| shape).chain(self.added).collect()
    }
}
