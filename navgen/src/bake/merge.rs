//! Merges triangles into convex polygons by dropping diagonals, the longest first (Hertel and Mehlhorn).

use super::NONE;
use super::half_edges::{HalfEdges, twin};

/// Searches look at every side of each polygon that they enter, so larger ones stop paying.
pub(crate) const MAX_SIDES: usize = 12;

/// Convex polygons, as half-edges.
pub(super) struct Polygons {
    /// Those of one polygon are together, counter-clockwise.
    outlines: Vec<u32>,
    starts: Vec<u32>,
    /// By half-edge.
    numbers: Vec<u32>,
}

impl Polygons {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn side_count(&self) -> usize {
        self.outlines.len()
    }

    #[inline]
    pub fn outline(&self, polygon: usize) -> &[u32] {
        &self.outlines[self.starts[polygon] as usize..self.starts[polygon + 1] as usize]
    }

    /// The polygon on the left of a half-edge.
    #[inline]
    pub fn of(&self, half: u32) -> Option<usize> {
        Some(self.numbers[half as usize]).filter(|&number| number != NONE).map(|number| number as usize)
    }
}

pub(super) fn merge(edges: &mut HalfEdges) -> Polygons {
    let along: Vec<_> = edges.pairs().map(|half| edges.start(twin(half)) - edges.start(half)).collect();
    let stays_convex = |arriving: u32, leaving: u32| {
        let turn = along[arriving as usize / 2].perp_dot(along[leaving as usize / 2]);
        let ahead = along[arriving as usize / 2].dot(along[leaving as usize / 2]);
        let sign = [1.0, -1.0][(arriving ^ leaving) as usize % 2];
        (turn * sign > 0.0) | ((turn == 0.0) & (ahead * sign > 0.0))
    };
    let is_diagonal = |&half: &u32| edges[half].face != NONE && edges[half].face == edges[twin(half)].face;
    let length = |half: u32| (along[half as usize / 2].length_squared() as f32).to_bits();
    let longest_first = |half: u32| u64::from(!length(half)) << 32 | u64::from(half);
    let mut diagonals: Vec<u64> = edges.pairs().filter(is_diagonal).map(longest_first).collect();
    diagonals.sort_unstable();

    for half in diagonals.into_iter().map(|key| key as u32) {
        let (left, right) = (edges[half], edges[twin(half)]);
        if stays_convex(left.previous, right.next) & stays_convex(right.previous, left.next)
            && edges.cycle(half).count() + edges.cycle(twin(half)).count() - 2 <= MAX_SIDES
        {
            edges.link(left.previous, right.next);
            edges.link(right.previous, left.next);
            (edges[half].face, edges[twin(half)].face) = (NONE, NONE);
        }
    }

    let count = edges.halves.len();
    let mut polygons = Polygons { outlines: Vec::with_capacity(count), starts: vec![0], numbers: vec![NONE; count] };
    for first in 0..count as u32 {
        if (edges[first].face != NONE) & (polygons.numbers[first as usize] == NONE) {
            for half in edges.cycle(first) {
                polygons.numbers[half as usize] = polygons.len() as u32;
                polygons.outlines.push(half);
            }
            polygons.starts.push(polygons.outlines.len() as u32);
        }
    }
    polygons
}
