//! A path on the ground, put together a draped leg at a time.

use glam::DVec2;

use super::legs::{Join, Leg};
use crate::mesh::Mesh;
use crate::search::route::is_straight;

/// A course is given room for this many joins.
const USUAL_JOINS: usize = 6;

/// It has a stop at each join.
pub(crate) struct Course {
    pub points: Vec<DVec2>,
    pub levels: Vec<i32>,
    pub heights: Vec<f64>,
    pub length: f64,
    pub surface_length: f64,
}

pub(super) struct Writer<'a> {
    mesh: &'a Mesh,
    course: Course,
    /// The latest bend, and the length from there to `at`.
    bend: DVec2,
    straight: f64,
    /// Where the latest leg ends, and the height there.
    at: DVec2,
    arrival: f64,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(mesh: &'a Mesh, start: DVec2, stops: usize) -> Self {
        let room = stops + USUAL_JOINS;
        let (points, levels, heights) = (Vec::with_capacity(room), Vec::with_capacity(room), Vec::with_capacity(room));
        let course = Course { points, levels, heights, length: 0.0, surface_length: 0.0 };
        Self { mesh, course, bend: start, straight: 0.0, at: start, arrival: 0.0 }
    }

    /// Adds a leg that starts with a bend, or the first.
    #[inline(always)]
    pub fn add(&mut self, to: DVec2, length: f64, leg: Leg, joins: &[Join]) {
        self.push(self.at, leg.level, leg.heights[0]);
        (self.bend, self.straight) = (self.at, 0.0);
        self.go_on(to, length, leg, joins);
    }

    /// Adds a later leg, which may run straight on. `None` where its stop may be one with another.
    #[inline(always)]
    pub fn turn(&mut self, to: DVec2, length: f64, leg: Leg, joins: &[Join]) -> Option<()> {
        self.step_to(leg.heights[0]);
        let near = 2.0 * self.mesh.tolerance();
        if (self.at - self.bend).perp_dot(to - self.at).abs() <= near * (self.straight + length) {
            if length.min(self.straight) <= near {
                return None;
            }
            if is_straight(self.mesh, [self.bend, self.at, to]) {
                if self.course.levels.last() != Some(&leg.level) {
                    self.push(self.at, leg.level, leg.heights[0]);
                }
                self.go_on(to, length, leg, joins);
                return Some(());
            }
        }
        self.add(to, length, leg, joins);
        Some(())
    }

    /// Takes the goal's level and height.
    #[inline(always)]
    pub fn finish(mut self, level: i32, height: f64) -> Course {
        self.step_to(height);
        self.push(self.at, level, height);
        self.course.surface_length += self.course.length;
        self.course
    }

    #[inline(always)]
    fn go_on(&mut self, to: DVec2, length: f64, leg: Leg, joins: &[Join]) {
        joins.iter().for_each(|join| self.push(join.point, join.level, join.height));
        self.course.length += length;
        self.course.surface_length += leg.excess;
        (self.straight, self.at, self.arrival) = (self.straight + length, to, leg.heights[1]);
    }

    /// A stop may be on a join, and that may be a step.
    #[inline(always)]
    fn step_to(&mut self, height: f64) {
        self.course.surface_length += (self.arrival - height).abs();
    }

    #[inline(always)]
    fn push(&mut self, point: DVec2, level: i32, height: f64) {
        self.course.points.push(point);
        self.course.levels.push(level);
        self.course.heights.push(height);
    }
}
