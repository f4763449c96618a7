//! The edges of a tile's polygons, while those are still being cut and merged.

use glam::DVec2;

use super::NONE;

/// One direction of an edge, with a polygon on its left unless `face` is [`NONE`].
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    /// An index in the points.
    pub origin: u32,
    pub next: u32,
    pub previous: u32,
    pub face: u32,
}

/// Half-edges in pairs: the [`twin`] of each is beside it.
#[derive(Default)]
pub(super) struct HalfEdges {
    /// On the lattice.
    pub points: Vec<DVec2>,
    pub halves: Vec<HalfEdge>,
    /// For each pair, whether it is a stroke of the drawing rather than a diagonal.
    pub is_drawn: Vec<bool>,
}

#[inline]
pub(super) fn twin(half: u32) -> u32 {
    half ^ 1
}

impl HalfEdges {
    /// Adds a pair with these faces on its left and right, and gives the half that runs from `from` to `to`.
    #[inline]
    pub fn add(&mut self, [from, to]: [u32; 2], [left, right]: [u32; 2], is_drawn: bool) -> u32 {
        let half = |origin, face| HalfEdge { origin, next: NONE, previous: NONE, face };
        self.halves.extend([half(from, left), half(to, right)]);
        self.is_drawn.push(is_drawn);
        self.halves.len() as u32 - 2
    }

    /// Makes one half-edge follow another round their polygon.
    #[inline]
    pub fn link(&mut self, earlier: u32, later: u32) {
        self[earlier].next = later;
        self[later].previous = earlier;
    }

    #[inline]
    pub fn start(&self, half: u32) -> DVec2 {
        self.points[self[half].origin as usize]
    }

    /// The half-edges of a polygon, counter-clockwise from `first`.
    #[inline]
    pub fn cycle(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(first), move |&half| Some(self[half].next).filter(|&half| half != first))
    }

    /// One half of each pair.
    pub fn pairs(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.is_drawn.len() as u32).map(|pair| 2 * pair)
    }
}

impl std::ops::Index<u32> for HalfEdges {
    type Output = HalfEdge;

    #[inline]
    fn index(&self, half: u32) -> &HalfEdge {
        &self.halves[half as usize]
    }
}

impl std::ops::IndexMut<u32> for HalfEdges {
    #[inline]
    fn index_mut(&mut self, half: u32) -> &mut HalfEdge {
        &mut self.halves[half as usize]
    }
}
