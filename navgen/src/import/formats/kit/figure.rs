//! The outlines that readers hand over.

use glam::DVec2;
use navd_api::{Point, Shape};

/// An outline, and then its holes.
pub type Polygon = Vec<Vec<DVec2>>;

#[derive(Clone, Debug)]
pub enum Figure {
    Polygon(Polygon),
    Circle { center: DVec2, radius: f64 },
    Line { points: Vec<DVec2>, width: f64 },
}

impl Figure {
    pub fn rect(min: DVec2, max: DVec2) -> Self {
        Self::Polygon(vec![Self::corners(min, max).into()])
    }

    pub fn corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }

    /// The points along a line, or round a polygon and back to the first.
    pub fn trace(&self) -> Option<Vec<DVec2>> {
        match self {
            Self::Polygon(rings) => rings.first().map(|ring| ring.iter().chain(ring.first()).copied().collect()),
            Self::Circle { .. } => None,
            Self::Line { points, .. } => Some(points.clone()),
        }
    }

    pub fn vertices(&self) -> usize {
        match self {
            Self::Polygon(rings) => rings.iter().map(Vec::len).sum(),
            Self::Circle { .. } => 1,
            Self::Line { points, .. } => points.len(),
        }
    }

    pub(super) fn shape(&self) -> Shape {
        let points = |ring: &[DVec2]| ring.iter().copied().map(point).collect::<Vec<_>>();
        match self {
            Self::Circle { center, radius } => Shape::circle(point(*center), *radius),
            Self::Line { points: line, width } => Shape::line(points(line), *width),
            Self::Polygon(rings) => match &rings[..] {
                [ring] if is_upright_rect(ring) => {
                    Shape::rect(point(ring[0].min(ring[2])), point(ring[0].max(ring[2])))
                }
                _ => {
                    let mut rings = rings.iter().map(|ring| points(ring));
                    Shape { polygon: rings.next().or(Some(Vec::new())), holes: rings.collect(), ..Shape::default() }
                }
            },
        }
    }
}

fn is_upright_rect(ring: &[DVec2]) -> bool {
    let [a, b, c, d] = *ring else { return false };
    let others = [DVec2::new(a.x, c.y), DVec2::new(c.x, a.y)];
    others == [b, d] || others == [d, b]
}

pub(super) fn point(at: DVec2) -> Point {
    // Adding zero turns -0 into 0.
    Point::new(at.x + 0.0, at.y + 0.0)
}
