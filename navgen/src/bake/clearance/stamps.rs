//! The convex shapes that a wall keeps clear: a bar along it, and wedges round the corner at its end. Together they are
//! what [`offset::shrink`](crate::lattice::offset::shrink) takes from a flat floor.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::surface::{PolygonAt, Surface};
use crate::bake::SideAt;
use crate::geometry::{Bounds, Ring, fan_angle, orient, ring_sides, segment_distance};
use crate::lattice::offset::{corner_steps, mitre};
use crate::lattice::round;

/// Stamps overlap each other and their walls by this many lattice steps, so that rounding leaves no crack between them.
const PADDING: f64 = 4.0;
/// Stitching leaves walls of up to this length, which are rounding and no obstacle.
const SPECK: f64 = 3.0;
/// A vertex that is no further than this from a wall's line is where the wall was cut.
const ROUNDING: f64 = 1.5;
/// A corner is followed past no more of them than this.
const MOST_SPECKS: usize = 8;

pub(super) struct Stamp {
    /// Convex and counter-clockwise.
    exact: Ring,
    /// The same, with the sides that face no free space moved out.
    pub padded: Ring,
    /// The polygons that it spreads from.
    pub starts: SmallVec<[PolygonAt; 4]>,
}

impl Stamp {
    /// Whether a convex ring, or a segment, has more than its border in common with the stamp.
    pub fn overlaps(&self, ring: &[DVec2]) -> bool {
        let parts = |one: &[DVec2], other: &[DVec2]| {
            ring_sides(one).any(|[a, b]| a != b && other.iter().all(|&point| orient(a, b, point) <= 0.0))
        };
        !parts(&self.exact, ring) && !parts(ring, &self.exact)
    }
}

/// The stamps of a side that is a wall, or that has `door` beyond it.
pub(super) fn of_wall(
    surface: Surface,
    wall: SideAt,
    door: Option<&Arc<str>>,
    radius: f64,
) -> impl Iterator<Item = Stamp> {
    let [from, to] = surface.ends(wall);
    let mut stamps = Vec::new();
    if !is_speck(surface, wall) {
        let along = bearing(surface, wall, radius);
        let (out, on, back) = (round(along.perp() * radius), round(along * PADDING), round(along.perp() * PADDING));
        let padded = vec![from - on - back, to + on - back, to + on + out, from - on + out];
        // A scrap that runs across its bearing has no bar. The padding of the wall beside it covers it.
        if along.dot(to - from) > from.distance(to) / 2.0 {
            let exact = vec![from, to, to + out, from + out];
            stamps.push(Stamp { exact, padded, starts: smallvec![surface.polygon_of(wall)] });
        }
        stamps.extend(
            Corner::after(surface, wall, door, radius).map_or(Vec::new(), |corner| corner.wedges(along.perp(), radius)),
        );
    }
    stamps.into_iter()
}

/// The direction of a wall. Rounding skews a short piece that a join or a seam has cut off, so that takes the direction
/// of the whole.
fn bearing(surface: Surface, wall: SideAt, radius: f64) -> DVec2 {
    let [mut from, mut to] = surface.ends(wall);
    if from.distance(to) < radius && surface.across(wall).is_none() {
        let [before, after] = surface.walls_beside(wall);
        let [before, after] = [surface.ends(before)[0], surface.ends(after)[1]];
        if before.distance(from) > SPECK && segment_distance(from, before, to) <= ROUNDING {
            from = before;
        }
        if after.distance(to) > SPECK && segment_distance(to, from, after) <= ROUNDING {
            to = after;
        }
    }
    (to - from).normalize()
}

/// The angle from a wall as it is drawn to its [`bearing`].
fn skew(surface: Surface, wall: SideAt, radius: f64) -> f64 {
    let [from, to] = surface.ends(wall);
    (to - from).angle_to(bearing(surface, wall, radius))
}

/// Whether a wall is too short to be anything but rounding. By a join, the weld may have drawn that out along it.
fn is_speck(surface: Surface, wall: SideAt) -> bool {
    let [from, to] = surface.ends(wall);
    let (length, level) = (from.distance(to), surface.level(surface.polygon_of(wall)));
    length <= SPECK.min(surface.reach()) && surface.has_join_in(level, Bounds::of([from, to]))
}

/// The free space about the end of a wall.
struct Corner {
    point: DVec2,
    /// The polygons there, clockwise from the wall, each with the angle from the wall to its far side.
    fan: SmallVec<[(PolygonAt, f64); 8]>,
    /// The angle by which the walls turn away from the free space.
    turn: f64,
}

impl Corner {
    /// `None` where a door's side ends at a wall, whose own stamps then cover the corner.
    fn after(surface: Surface, wall: SideAt, door: Option<&Arc<str>>, radius: f64) -> Option<Self> {
        let mut corner = Self { point: surface.ends(wall)[1], fan: SmallVec::new(), turn: 0.0 };
        let (mut arriving, mut angle, mut specks) = (wall, 0.0, 0);
        loop {
            let leaving = surface.next(arriving);
            let ([before, vertex], [_, after]) = (surface.ends(arriving), surface.ends(leaving));
            angle += fan_angle(after - vertex, before - vertex);
            corner.fan.push((surface.polygon_of(leaving), angle));
            let twin = surface.across(leaving);
            match (twin, door) {
                (Some(twin), Some(door)) if surface.face(surface.polygon_of(twin)).doors.contains(door) => {}
                (Some(twin), _) => {
                    arriving = twin;
                    continue;
                }
                (None, Some(_)) => return None,
                (None, None) => {}
            }
            if specks == MOST_SPECKS || !is_speck(surface, leaving) {
                corner.turn = angle - PI + skew(surface, wall, radius) - skew(surface, leaving, radius);
                return Some(corner);
            }
            (arriving, angle, specks) = (leaving, angle - PI, specks + 1);
        }
    }

    /// `normal` is the arriving wall's. No wedge is much over a quarter turn, so that a newel's each keep to one floor.
    fn wedges(&self, normal: DVec2, radius: f64) -> Vec<Stamp> {
        let turn = self.turn;
        if turn * radius <= PADDING {
            return Vec::new();
        }
        let (point, steps) = (self.point, corner_steps(turn));
        let step = turn / steps;
        let tangent = |count: u32| DVec2::from_angle(-step * f64::from(count)).rotate(normal);
        let wedge = |first: u32| {
            let last = (first + 2).min(steps as u32);
            let at = |direction: DVec2| point + round(direction * radius);
            let mitres = (first..last).rev().map(|count| at(mitre(tangent(count), tangent(count + 1))));
            let (start, end) = (tangent(last), tangent(first));
            let exact = [point, at(start)].into_iter().chain(mitres.clone()).chain([at(end)]).collect();
            let behind = point - round((start + end).normalize() * 2.0 * PADDING);
            let sides = [at(start) - round(start.perp() * PADDING), at(end) + round(end.perp() * PADDING)];
            let padded = [behind, sides[0]].into_iter().chain(mitres).chain([sides[1]]).collect();
            Stamp {
                exact,
                padded,
                starts: self.polygons_between([first, last].map(|it| PI / 2.0 + step * f64::from(it))),
            }
        };
        (0..steps as u32).step_by(2).map(wedge).collect()
    }

    fn polygons_between(&self, [least, most]: [f64; 2]) -> SmallVec<[PolygonAt; 4]> {
        /// Less than this of a polygon in a wedge is rounding.
        const SLIVER: f64 = 1e-9;
        let starts = [0.0].into_iter().chain(self.fan.iter().map(|&(_, angle)| angle));
        let within =
            self.fan.iter().zip(starts).filter(|&(&(_, end), start)| end > least + SLIVER && start < most - SLIVER);
        within.map(|(&(polygon, _), _)| polygon).collect()
    }
}
