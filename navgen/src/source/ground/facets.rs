//! Floors as triangles in space.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rstar::{AABB, PointDistance, RTreeObject};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::geometry::{Bounds, Ring, nearest_on_segment, orient, ring_sides, winding};

/// A triangle of a floor, counter-clockwise, with heights as `z`.
pub(super) struct Facet {
    pub corners: [DVec3; 3],
    /// Where floors overlap, the one of the highest rank counts.
    pub rank: (bool, u32),
    /// What is cut out of a sloping floor. Only its outline has heights, so its holes are not triangulated.
    pub holes: Option<Arc<[Ring]>>,
}

impl Facet {
    #[inline]
    pub fn plan(&self) -> [DVec2; 3] {
        self.corners.map(DVec3::truncate)
    }

    /// Its point that is nearest in plan to `point`.
    #[inline]
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let [a, b, c] = self.plan();
        let outside = [[a, b], [b, c], [c, a]].into_iter().filter(|&[from, to]| orient(from, to, point) < 0.0);
        nearest_on(outside, point).unwrap_or_else(|| {
            let hole = self.holes.iter().flat_map(|holes| holes.iter()).find(|&hole| winding(hole, point) != 0);
            hole.and_then(|hole| nearest_on(ring_sides(hole), point)).unwrap_or(point)
        })
    }

    /// The height at a point of it.
    #[inline]
    pub fn height_at(&self, point: DVec2) -> f64 {
        let ([a, b, c], [first, second, third]) = (self.plan(), self.corners.map(|corner| corner.z));
        if first == second && first == third {
            return first;
        }
        let rise = orient(a, point, c) * (second - first) + orient(a, b, point) * (third - first);
        // On a sliver, rounding alone could give any height.
        (first + rise / orient(a, b, c)).max(first.min(second).min(third)).min(first.max(second).max(third))
    }

    /// Its part whose height is on one side of `limit`: above it where `sign` is 1, and below where it is -1.
    pub fn part_beyond(&self, limit: f64, sign: f64) -> Ring {
        let is_beyond = |corner: DVec3| (corner.z - limit) * sign > 0.0;
        let mut part = Vec::new();
        for (index, &from) in self.corners.iter().enumerate() {
            let to = self.corners[(index + 1) % 3];
            part.extend(is_beyond(from).then(|| from.truncate()));
            if is_beyond(from) != is_beyond(to) {
                // Measured from the same end in both triangles that share the side.
                let (inner, outer) = if is_beyond(from) { (to, from) } else { (from, to) };
                part.push(inner.lerp(outer, (limit - inner.z) / (outer.z - inner.z)).truncate());
            }
        }
        part
    }
}

fn nearest_on(sides: impl Iterator<Item = [DVec2; 2]>, point: DVec2) -> Option<DVec2> {
    let feet = sides.map(|[from, to]| nearest_on_segment(point, from, to));
    feet.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
}

pub(super) fn envelope(bounds: Bounds) -> AABB<[f64; 2]> {
    AABB::from_corners(bounds.min.to_array(), bounds.max.to_array())
}

impl RTreeObject for Facet {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        envelope(Bounds::of(self.plan()))
    }
}

impl PointDistance for Facet {
    fn distance_2(&self, &point: &[f64; 2]) -> f64 {
        self.nearest(point.into()).distance_squared(point.into())
    }
}

struct Vertex(DVec3);

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.0.x, self.0.y)
    }
}

/// The Delaunay triangles inside rings that do not cross. Their diagonals run across a winding ramp, not along it.
pub(super) fn triangulate(rings: &[Vec<DVec3>]) -> Vec<[DVec3; 3]> {
    let (mut vertices, mut edges) = (Vec::new(), Vec::new());
    for ring in rings {
        let first = vertices.len();
        vertices.extend(ring.iter().copied().map(Vertex));
        let sides = (0..ring.len()).map(|index| [index, (index + 1) % ring.len()]);
        edges.extend(sides.filter(|&[a, b]| ring[a].truncate() != ring[b].truncate()).map(|it| it.map(|i| first + i)));
    }
    let Ok(cdt) = ConstrainedDelaunayTriangulation::<Vertex>::try_bulk_load_cdt(vertices, edges, |_| ()) else {
        return Vec::new();
    };
    // Each outline that is crossed on the way in from the hull turns outside to inside, or back.
    let mut is_inside = vec![None; cdt.num_all_faces()];
    let mut crossings: Vec<_> = cdt.convex_hull().map(|edge| (edge, false)).collect();
    while let Some((edge, was_inside)) = crossings.pop() {
        let (beyond, is_now_inside) = (edge.rev(), was_inside != edge.is_constraint_edge());
        if !beyond.is_outer_edge() && is_inside[beyond.face().index()].is_none() {
            is_inside[beyond.face().index()] = Some(is_now_inside);
            crossings.extend([(beyond.next(), is_now_inside), (beyond.prev(), is_now_inside)]);
        }
    }
    let inside = cdt.inner_faces().filter(|face| is_inside[face.index()] == Some(true));
    inside.map(|face| face.vertices().map(|vertex| vertex.data().0)).collect()
}
