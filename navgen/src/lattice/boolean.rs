//! Union and difference.
//!
//! These call geo's engine, i_overlay, in its integer mode: geo's own wrapper picks a new grid for every call, which
//! would move corners.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::geometry::{Ring, signed_area};

/// What the rings wind round at all, less what the `cuts` wind round at all.
pub(crate) fn difference(rings: &[Ring], cuts: &[Ring]) -> Vec<Ring> {
    overlay(rings, cuts, FillRule::NonZero)
}

/// What the rings wind round at all.
pub(crate) fn union(rings: &[Ring]) -> Vec<Ring> {
    difference(rings, &[])
}

/// The union of counter-clockwise rings and their holes, `at_once` at a time. All together, every pair might cross.
pub(crate) fn union_by_halves(rings: &[Ring], at_once: usize) -> Vec<Ring> {
    // A hole stays with the ring before it.
    let middle = (rings.len() / 2..rings.len()).find(|&index| index > 0 && signed_area(&rings[index]) >= 0.0);
    match middle.filter(|_| rings.len() > at_once) {
        Some(middle) => {
            union(&[&rings[..middle], &rings[middle..]].map(|half| union_by_halves(half, at_once)).concat())
        }
        None if rings.len() <= 1 => rings.to_vec(),
        None => union(rings),
    }
}

/// What the rings wind round counter-clockwise, on balance.
pub(crate) fn positive(rings: &[Ring]) -> Vec<Ring> {
    overlay(rings, &[], FillRule::Positive)
}

fn overlay(subject: &[Ring], cuts: &[Ring], fill: FillRule) -> Vec<Ring> {
    let mut cutter = Cutter(Overlay::new(subject.iter().chain(cuts).map(Vec::len).sum()));
    cutter.cut(subject, cuts, fill).flatten().collect()
}

/// Keeps its buffers between many small operations.
pub(crate) struct Cutter(Overlay<i32>);

impl Default for Cutter {
    fn default() -> Self {
        Self(Overlay::new(0))
    }
}

impl Cutter {
    /// As [`difference`], with each outline and its holes together.
    pub fn shapes(&mut self, rings: &[Ring], cuts: &[impl AsRef<[DVec2]>]) -> Vec<Vec<Ring>> {
        self.cut(rings, cuts, FillRule::NonZero).map(Iterator::collect).collect()
    }

    fn cut<C: AsRef<[DVec2]>>(
        &mut self,
        subject: &[Ring],
        cuts: &[C],
        fill: FillRule,
    ) -> impl Iterator<Item = impl Iterator<Item = Ring> + use<C>> + use<C> {
        let overlay = &mut self.0;
        overlay.clear();
        overlay.solver.multithreading = None;
        let subject = subject.iter().map(|ring| (&ring[..], ShapeType::Subject));
        for (ring, role) in subject.chain(cuts.iter().map(|ring| (ring.as_ref(), ShapeType::Clip))) {
            overlay.add_path_iter(ring.iter().map(|point| IntPoint::new(point.x as i32, point.y as i32)), role);
        }
        let ring = |ring: Vec<IntPoint>| ring.into_iter().map(|it| DVec2::new(it.x.into(), it.y.into())).collect();
        overlay.overlay(OverlayRule::Difference, fill).into_iter().map(move |shape| shape.into_iter().map(ring))
    }
}
