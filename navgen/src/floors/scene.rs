//! The faces about one place, and what a vertical line or sheet meets among them.

use glam::{DVec2, DVec3};

use super::boxes::{BoxTree, Cuboid};
use super::part::{Kind, Part, Shell, pinned};
use crate::geometry::{Bounds, winding};

/// A plane that is not upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plane {
    pub origin: DVec3,
    pub gradient: DVec2,
}

impl Plane {
    #[inline]
    pub fn at(&self, point: DVec2) -> f64 {
        self.origin.z + self.gradient.dot(point - self.origin.truncate())
    }
}

/// A convex face with its plan on the lattice, counter-clockwise from above.
#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    pub points: [DVec2; 4],
    pub heights: [f64; 4],
    pub count: usize,
    /// Points to its front.
    pub normal: DVec3,
    /// Its first corner before rounding.
    origin: DVec3,
    pub kind: Kind,
    pub part: &'a Part,
    pub shell: &'a Shell,
}

impl<'a> Face<'a> {
    pub fn new(part: &'a Part, number: u32) -> Self {
        let polygon = &part.polygons[number as usize];
        let count = if polygon.corners[2] == polygon.corners[3] { 3 } else { 4 };
        let (vertex, [a, b, c, d]) = (|corner: u32| part.vertices[corner as usize], polygon.corners);
        let [mut a, b, mut c, mut d] = [vertex(a), vertex(b), vertex(c), vertex(d)];
        let normal = (c - a).cross(d - b);
        if normal.z < 0.0 {
            (a, c, d) = (c, a, if count == 3 { a } else { d });
        }
        let plan = |corner: DVec3| pinned(corner.truncate());
        Self {
            points: [plan(a), plan(b), plan(c), plan(d)],
            heights: [a.z, b.z, c.z, d.z],
            count,
            normal,
            origin: a,
            kind: polygon.kind,
            part,
            shell: &part.shells[polygon.shell as usize],
        }
    }

    #[inline]
    pub fn plan(&self) -> &[DVec2] {
        &self.points[..self.count]
    }

    #[inline]
    pub fn corner(&self, index: usize) -> DVec3 {
        self.points[index].extend(self.heights[index])
    }

    /// The indices of the two ends of each side.
    #[inline]
    pub fn sides(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.count;
        (0..count).map(move |index| [index, if index + 1 == count { 0 } else { index + 1 }])
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points)
    }

    pub fn cuboid(&self) -> Cuboid {
        Cuboid::of((0..4).map(|index| self.corner(index)))
    }

    #[inline]
    pub fn plane(&self) -> Plane {
        Plane { origin: self.origin, gradient: -self.normal.truncate() / self.normal.z }
    }

    /// Its height over a lattice point. Of faces that share a side, one has the points on it.
    pub fn height_over(&self, point: DVec2) -> Option<f64> {
        let [low, high] = range(self.heights);
        (winding(self.plan(), point) != 0).then(|| self.plane().at(point).max(low).min(high))
    }

    /// Whether it passes through the upright sheet that stands on a segment, between two heights.
    fn crosses(&self, [a, b]: [DVec2; 2], [low, high]: [f64; 2]) -> bool {
        let along = b - a;
        let asides = self.points.map(|point| along.perp_dot(point - a));
        let mut cuts = self.sides().filter(|&[i, j]| (asides[i] > 0.0) != (asides[j] > 0.0)).map(|[i, j]| {
            let cut = self.corner(i).lerp(self.corner(j), asides[i] / (asides[i] - asides[j]));
            DVec2::new(along.dot(cut.truncate() - a) / along.length_squared(), cut.z)
        });
        let sheet = Bounds { min: DVec2::new(0.0, low), max: DVec2::new(1.0, high) };
        cuts.next().zip(cuts.next()).is_some_and(|(from, to)| sheet.clip(from, to).is_some())
    }
}

/// The least and the greatest.
#[inline]
pub(super) fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| {
        [if value < low { value } else { low }, if value > high { value } else { high }]
    };
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// Faces, filed by place.
pub(super) struct Scene<'a> {
    pub faces: Vec<Face<'a>>,
    pub tree: BoxTree,
}

impl<'a> Scene<'a> {
    pub fn new(faces: Vec<Face<'a>>) -> Self {
        Self { tree: BoxTree::new(faces.iter().map(Face::cuboid)), faces }
    }

    /// Visits the faces that lie over a lattice point between two heights, each with its height there.
    pub fn over(&self, point: DVec2, [low, high]: [f64; 2], mut visit: impl FnMut(&Face<'a>, f64)) {
        self.tree.near(Cuboid::over(Bounds::around(point, 0.0), [low, high]), |index| {
            let face = &self.faces[index];
            if let Some(height) = face.height_over(point).filter(|height| (low..=high).contains(height)) {
                visit(face, height);
            }
        });
    }

    /// Visits the faces that pass through the upright sheet on a segment, between two heights.
    pub fn across(&self, ends: [DVec2; 2], heights: [f64; 2], mut visit: impl FnMut(&Face<'a>)) {
        self.tree.near(Cuboid::over(Bounds::of(ends), heights), |index| {
            if self.faces[index].crosses(ends, heights) {
                visit(&self.faces[index]);
            }
        });
    }
}
