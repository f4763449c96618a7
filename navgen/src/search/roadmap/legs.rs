//! Finds the sites that a straight leg leads to, within one terrain.

use std::ops::Range;

use glam::DVec2;

use super::sites::{Lookout, Mark, Names};
use crate::bake::NONE;
use crate::mesh::{EdgeId, Place, PolygonId};
use crate::search::WeightedMesh;
use crate::search::tangency::{Heading, Pass};
use crate::visibility::sweep::{self, Hand, Turn, Visitor, Window};
use crate::visibility::visible_corners::{Everything, Interest};

/// A straight line to a node.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub to: Pass,
    pub heading: Heading,
    pub cost: f64,
}

impl Leg {
    /// Those of a node's legs that are for one hand, given their count and [split](Fan::split).
    #[inline]
    pub fn for_hand(count: u32, split: u32, hand: Hand) -> Option<Range<usize>> {
        (split != NONE).then_some(if hand == Hand::Right { 0..split as usize } else { split as usize..count as usize })
    }
}

/// The legs from one node: those for the right hand and then those for the left, each with the sharpest turn first.
pub(super) struct Fan {
    pub legs: Vec<Leg>,
    /// Where those for the left hand start; [`NONE`] where all serve for any way of arriving.
    pub split: u32,
}

/// Sweeps, and keeps its buffers for the next.
#[derive(Default)]
pub(super) struct Sight {
    cones: Vec<Window>,
    /// The legs that it has found, some more than once, and the polygons that it has entered.
    pub legs: Vec<Leg>,
    pub polygons: Vec<PolygonId>,
    /// The polygons that all sweeps have entered.
    pub work: u64,
}

impl Sight {
    /// Finds every leg from a place.
    pub fn look_from(&mut self, terrain: &WeightedMesh, names: &impl Names, place: Place) {
        self.look_around(terrain, names, terrain.mesh().pin(place), &mut Everything);
    }

    /// Finds the legs from a pinned place that may lead to what is of interest.
    #[inline]
    pub fn look_around(
        &mut self,
        terrain: &WeightedMesh,
        names: &impl Names,
        eye: Place,
        interest: &mut impl Interest,
    ) {
        self.legs.clear();
        self.polygons.clear();
        let mut sweeper = Sweeper { sight: self, terrain, names, interest, eye: eye.point, rate: 1.0, shadow: None };
        sweep::look_around(terrain.mesh(), eye, &mut sweeper);
        sweeper.finish();
    }

    /// A node's legs, in an order that does not depend on how nodes are numbered.
    pub fn fan(&mut self, terrain: &WeightedMesh, names: &impl Names, lookout: &Lookout) -> Fan {
        let (mesh, interest) = (terrain.mesh(), &mut Everything);
        self.legs.clear();
        self.polygons.clear();
        match *lookout {
            Lookout::Eyes(ref eyes) => {
                for &eye in eyes {
                    let mut sweeper =
                        Sweeper { sight: self, terrain, names, interest, eye: eye.point, rate: 1.0, shadow: None };
                    sweep::look_around(mesh, eye, &mut sweeper);
                    sweeper.finish();
                }
                self.sort(Heading(0), Hand::Left);
                Fan { legs: self.legs.clone(), split: NONE }
            }
            Lookout::Corner(corner) => {
                let mut fan = Fan { legs: Vec::new(), split: 0 };
                for hand in [Hand::Right, Hand::Left] {
                    let (turn, direction, shadow) = sweep::widest_turn(mesh, corner, hand);
                    let mut sweeper = Sweeper {
                        sight: self,
                        terrain,
                        names,
                        interest,
                        eye: turn.point,
                        rate: 1.0,
                        shadow: Some(shadow),
                    };
                    sweep::look_behind(mesh, turn, direction, &mut sweeper);
                    sweeper.finish();
                    let [right, left] = shadow.map(|edge| Heading::of(edge).0);
                    self.sort(Heading(right.wrapping_add(left.wrapping_sub(right) / 2)), hand);
                    fan.split = fan.legs.len() as u32;
                    fan.legs.append(&mut self.legs);
                }
                fan
            }
        }
    }

    /// Puts the sharpest turn from `ahead` first.
    fn sort(&mut self, ahead: Heading, hand: Hand) {
        self.legs.sort_by_key(|leg| (!ahead.turn_to(leg.heading, hand), leg.cost.to_bits()));
        self.legs.dedup_by_key(|leg| leg.to);
    }
}

struct Sweeper<'a, N, I> {
    sight: &'a mut Sight,
    terrain: &'a WeightedMesh,
    names: &'a N,
    interest: &'a mut I,
    eye: DVec2,
    /// The multiplier of the polygon that is being crossed.
    rate: f64,
    /// The right and left edge of all that counts.
    shadow: Option<[DVec2; 2]>,
}

impl<N: Names, I: Interest> Sweeper<'_, N, I> {
    #[inline(always)]
    fn finish(&mut self) {
        let mut done = 0;
        while let Some(&cone) = self.sight.cones.get(done) {
            done += 1;
            sweep::advance(self.terrain.mesh(), self.eye, cone, self);
        }
        self.sight.work += 1 + done as u64;
        self.sight.cones.clear();
    }

    #[inline(always)]
    fn add(&mut self, to: Pass, point: DVec2) {
        let along = point - self.eye;
        let is_within = |[right, left]: [DVec2; 2]| right.perp_dot(along) >= 0.0 && left.perp_dot(along) <= 0.0;
        if self.shadow.is_none_or(|shadow| is_within(shadow) && along != DVec2::ZERO) {
            self.sight.legs.push(Leg { to, heading: Heading::of(along), cost: self.rate * along.length() });
        }
    }
}

impl<N: Names, I: Interest> Visitor for Sweeper<'_, N, I> {
    const EVERY_TURN: bool = I::EVERY_TURN;

    #[inline(always)]
    fn wants_pocket(&self, first: u32, size: u32) -> bool {
        self.interest.is_among(first, size) || self.names.ends().among(first, size).next().is_some()
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool {
        let (names, mut has_marks) = (self.names, false);
        self.rate = self.terrain.multiplier(polygon);
        self.sight.polygons.push(polygon);
        let mut note = |mark: &Mark| {
            has_marks = true;
            if sees(mark.eye) {
                self.add(Pass::new(mark.node, Hand::Right), mark.eye);
            }
        };
        names.marks(polygon, &mut note);
        names.ends().among(polygon.0, 1).for_each(note);
        self.interest.notice(polygon) || has_marks
    }

    #[inline(always)]
    fn window(&mut self, cone: Window, _: [DVec2; 2]) {
        let rate_beyond = || self.terrain.multiplier(self.terrain.mesh().polygon_of(EdgeId(cone.entry)));
        if self.terrain.is_uniform() || rate_beyond() == self.rate {
            self.sight.cones.push(cone);
        }
    }

    #[inline(always)]
    fn turn(&mut self, turn: Turn) {
        self.add(Pass::new(self.names.corner(EdgeId(turn.corner)), turn.hand), turn.point);
    }
}
