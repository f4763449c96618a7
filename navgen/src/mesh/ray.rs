//! Straight lines across the mesh.

use glam::DVec2;

use super::{Edge, EdgeId, Mesh, Place, PolygonId};
use crate::bake::{MAX_SIDES, Side};
use crate::geometry::{nearest_on_segment, segment_distance, segments_cross};

/// The most walls that one slide follows.
const SLIDES: usize = 4;

/// How far a straight line got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it ended.
    pub end: Place,
    /// The unit normal of the wall that stopped it, pointing into free space. `None` where it arrived.
    pub normal: Option<DVec2>,
}

/// A segment, measured by distance from its start.
struct Line {
    from: DVec2,
    to: DVec2,
    direction: DVec2,
    length: f64,
}

impl Line {
    #[inline]
    fn at(&self, distance: f64) -> DVec2 {
        self.from + self.direction * distance
    }

    /// The distance at which it is `slack` to the right of an edge that it crosses from the left.
    #[inline]
    fn leaves(&self, edge: &Edge, slack: f64) -> f64 {
        let along = edge.to - edge.from;
        let margin = if slack > 0.0 { slack * along.length() } else { 0.0 };
        (along.perp_dot(self.from - edge.from) + margin) / self.direction.perp_dot(along)
    }
}

/// How a line ends, or where it goes on, near a wall.
#[derive(Clone, Copy)]
enum Graze {
    Ends(Ray),
    GoesOn(PolygonId, f64),
}

impl Mesh {
    /// Follows a straight line to its end or to a wall. Brushing a wall within the tolerance does not stop it.
    #[inline]
    pub fn raycast(&self, from: Place, to: DVec2) -> Ray {
        self.trace_ray(from, to, |_, _| ())
    }

    /// As [`raycast`](Self::raycast), telling `visit` each polygon on the way and the length inside it.
    #[inline]
    pub fn trace_ray(&self, from: Place, to: DVec2, mut visit: impl FnMut(PolygonId, f64)) -> Ray {
        let (direction, length) = (to - from.point).normalize_and_length();
        if length == 0.0 {
            return Ray { end: from, normal: None };
        }
        let line = Line { from: from.point, to, direction, length };
        let (mut polygon, mut travelled) = (from.polygon, 0.0);
        loop {
            if let Some(exit) = self.exit(polygon, &line) {
                let leaves = line.leaves(&exit, 0.0);
                if leaves >= length && (travelled > 0.0 || self.clamp(polygon, to) == to) {
                    visit(polygon, length - travelled);
                    return arrived(&line, polygon);
                }
                if let Some(twin) = exit.twin.filter(|_| (travelled..length).contains(&leaves)) {
                    visit(polygon, leaves - travelled);
                    (polygon, travelled) = (self.polygon_of(twin), leaves);
                    continue;
                }
                if exit.twin.is_none() && leaves >= travelled && self.is_square_hit(&line, &exit) {
                    visit(polygon, leaves - travelled);
                    return stopped(&line, &exit, polygon);
                }
            }
            let (inside, wall) = self.reach(&line, polygon);
            let graze = match wall {
                Some(wall) => self.graze(&line, polygon, travelled, inside, wall),
                None => Graze::Ends(arrived(&line, polygon)),
            };
            let (next, distance) = match graze {
                Graze::Ends(ray) => (ray.end.polygon, ray.end.point.distance(from.point).max(travelled)),
                Graze::GoesOn(next, distance) => (next, distance),
            };
            let inside = if next == polygon { distance } else { inside.clamp(travelled, distance) };
            visit(polygon, inside - travelled);
            if next != polygon {
                visit(next, distance - inside);
            }
            match graze {
                Graze::Ends(ray) => return ray,
                Graze::GoesOn(..) => (polygon, travelled) = (next, distance),
            }
        }
    }

    /// The first edge that runs from a line's right to its left, which counter-clockwise is the way out.
    #[inline(always)]
    fn exit(&self, polygon: PolygonId, line: &Line) -> Option<Edge> {
        let (first, sides) = self.sides(polygon);
        // A bit for each vertex, as a branch on each would be a coin toss.
        const { assert!(MAX_SIDES < u32::BITS as usize) };
        let is_right = |side: &Side| u32::from(line.direction.perp_dot(side.from - line.from) < 0.0);
        let starts_right = sides.iter().rev().fold(0, |bits, side| bits << 1 | is_right(side));
        let exits = starts_right & !((starts_right | starts_right << sides.len()) >> 1);
        if exits == 0 { None } else { Some(self.edge(EdgeId(first + exits.trailing_zeros()))) }
    }

    /// Whether a straight line leads from one place to the other: to that very place, and not to the same point on the
    /// other side of a thin wall or on another floor.
    #[inline]
    pub fn sees(&self, from: Place, to: Place) -> bool {
        self.ray_arrives(from, to) || self.newel_exit(from, to).is_some()
    }

    #[inline]
    pub(super) fn ray_arrives(&self, from: Place, to: Place) -> bool {
        let ray = self.raycast(from, to.point);
        ray.normal.is_none() && self.is_same_place(ray.end, to)
    }

    /// Whether two places at one point have nothing between them.
    #[inline]
    pub(crate) fn is_same_place(&self, one: Place, other: Place) -> bool {
        let mut is_beside = one.polygon == other.polygon;
        if !is_beside {
            let is_near = |edge: &Edge| segment_distance(other.point, edge.from, edge.to) <= 2.0 * self.tolerance();
            let leads_there = |edge: &Edge| edge.twin.is_some_and(|twin| self.polygon_of(twin) == other.polygon);
            if self.edges(one.polygon).any(|edge| leads_there(&edge) && is_near(&edge)) {
                return true;
            }
            self.walk(one.polygon, is_near, |polygon| is_beside |= polygon == other.polygon);
        }
        is_beside
    }

    /// Whether the line goes through a wall well clear of its ends.
    #[inline]
    fn is_square_hit(&self, line: &Line, wall: &Edge) -> bool {
        let is_clear = |end: DVec2| line.direction.perp_dot(end - line.from).abs() > 4.0 * self.tolerance();
        is_clear(wall.from) && is_clear(wall.to) && line.leaves(wall, self.tolerance()) < line.length
    }

    /// Given how far the line stays by this polygon, finds the polygon there that takes it furthest, or else the wall.
    fn graze(&self, line: &Line, polygon: PolygonId, travelled: f64, reach: f64, mut wall: Edge) -> Graze {
        let tolerance = self.tolerance();
        let (start, end) = (line.at(travelled), line.at(reach.max(travelled)));
        let is_by_line = |edge: &Edge| {
            segments_cross([start, end], [edge.from, edge.to])
                || [edge.from, edge.to].iter().any(|&point| segment_distance(point, start, end) <= tolerance)
                || [start, end].iter().any(|&point| segment_distance(point, edge.from, edge.to) <= tolerance)
        };
        let (mut best, mut best_reach) = (polygon, reach);
        let mut nearest_wall = (f64::INFINITY, polygon);
        self.walk(polygon, is_by_line, |other| {
            let (other_reach, _) = self.reach(line, other);
            if other_reach > best_reach {
                (best, best_reach) = (other, other_reach);
            }
            for edge in
                self.edges(other).filter(|it| it.twin.is_none() && line.direction.perp_dot(it.to - it.from) > 0.0)
            {
                let distance = segment_distance(end, edge.from, edge.to);
                if distance < nearest_wall.0 {
                    (nearest_wall, wall) = ((distance, other), edge);
                }
            }
        });
        if best_reach >= line.length {
            return Graze::Ends(arrived(line, best));
        }
        if best_reach > reach.max(travelled) + tolerance / 8.0 {
            return Graze::GoesOn(best, (best_reach - tolerance).max(travelled + tolerance / 16.0));
        }
        Graze::Ends(stopped(line, &wall, nearest_wall.1))
    }

    /// How far the line stays within the tolerance of a polygon, and the edge that ends that before the line ends.
    fn reach(&self, line: &Line, polygon: PolygonId) -> (f64, Option<Edge>) {
        let (mut reach, mut limit, mut furthest) = (line.length, None, f64::NEG_INFINITY);
        for edge in self.edges(polygon) {
            furthest = furthest.max(line.direction.dot(edge.from - line.from));
            if line.direction.perp_dot(edge.to - edge.from) > 0.0 && line.leaves(&edge, self.tolerance()) < reach {
                (reach, limit) = (line.leaves(&edge, self.tolerance()), Some(edge));
            }
        }
        // Edges moved outwards meet far beyond a sharp tip.
        if furthest + self.tolerance() < reach {
            let tip = |edge: &Edge| line.direction.dot(edge.to - line.from) >= furthest;
            return (furthest + self.tolerance(), self.edges(polygon).find(tip));
        }
        (reach, limit)
    }

    /// Moves from a place towards a point, sliding along the walls in the way and never through one.
    pub fn slide(&self, from: Place, mut to: DVec2) -> Place {
        let (mut place, wish) = (from, to - from.point);
        for _ in 0..SLIDES {
            let ray = self.raycast(place, to);
            place = ray.end;
            let Some(normal) = ray.normal else { break };
            let along = (to - place.point).reject_from_normalized(normal);
            if along.dot(wish) <= 0.0 {
                break;
            }
            to = place.point + along;
        }
        // Small steps would otherwise creep through the tolerance.
        Place { point: self.clamp(place.polygon, place.point), ..place }
    }
}

fn arrived(line: &Line, polygon: PolygonId) -> Ray {
    Ray { end: Place { point: line.to, polygon }, normal: None }
}

#[inline]
fn stopped(line: &Line, wall: &Edge, polygon: PolygonId) -> Ray {
    let point = nearest_on_segment(line.at(line.leaves(wall, 0.0).clamp(0.0, line.length)), wall.from, wall.to);
    Ray { end: Place { point, polygon }, normal: Some((wall.to - wall.from).perp().normalize()) }
}
