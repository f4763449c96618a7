//! Finds the corners at which a path from a point can make its first bend.

use glam::DVec2;

use super::sweep::{self, Hand, Turn, Visitor, Window};
use crate::budget;
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};

const CONES_PER_CHECK: usize = 1 << 14;

/// What a sweep must not overlook.
pub(crate) trait Interest {
    /// See [`Visitor::EVERY_TURN`].
    const EVERY_TURN: bool = false;

    /// Whether any of the `size` polygons from `first` on matters.
    fn is_among(&self, first: u32, size: u32) -> bool;

    /// Part of a polygon is in view. Says whether it matters.
    fn notice(&mut self, polygon: PolygonId) -> bool;
}

/// The path could be going anywhere.
pub(crate) struct Everything;

impl Interest for Everything {
    const EVERY_TURN: bool = true;

    fn is_among(&self, _: u32, _: u32) -> bool {
        true
    }

    fn notice(&mut self, _: PolygonId) -> bool {
        true
    }
}

/// Sweeps all that a point can see, and keeps its buffers for the next.
#[derive(Default)]
pub(crate) struct VisibleCorners {
    /// The cones of the last sweep, and the corners that it found.
    pub cones: Vec<Window>,
    pub turns: Vec<Turn>,
    /// The polygons that all sweeps have entered.
    pub work: u64,
    /// Whether the memory budget may cut a sweep short. Never where the result is kept unchecked.
    stoppable: bool,
}

impl VisibleCorners {
    /// For work that checks the memory budget before it keeps anything.
    pub fn stoppable() -> Self {
        Self { stoppable: true, ..Self::default() }
    }

    /// Looks all round a pinned place.
    #[inline]
    pub fn look_around(&mut self, mesh: &Mesh, eye: Place, interest: &mut impl Interest) {
        self.clear();
        sweep::look_around(mesh, eye, &mut Sweeper { visible: self, interest });
        self.finish(mesh, eye.point, interest);
    }

    /// Looks wherever a path can go that leaves a corner with the obstacle on `hand`. Gives the right and left
    /// edge of that.
    pub fn look_behind(&mut self, mesh: &Mesh, id: EdgeId, hand: Hand) -> [DVec2; 2] {
        let (turn, direction, shadow) = sweep::widest_turn(mesh, id, hand);
        let point = turn.point;
        self.clear();
        sweep::look_behind(mesh, turn, direction, &mut Sweeper { visible: self, interest: &mut Everything });
        self.finish(mesh, point, &mut Everything);
        // The first polygon's own sides are reported on both hands.
        let is_in_shadow = |offset: DVec2| shadow[0].perp_dot(offset) >= 0.0 && shadow[1].perp_dot(offset) <= 0.0;
        self.turns.retain(|turn| is_in_shadow(turn.point - point));
        shadow
    }

    /// Where a path can come from that passes a corner on `hand`: polygons, each with the right and left edge of the part
    /// that sees the corner, as directions from that.
    pub fn approaches(&mut self, mesh: &Mesh, id: EdgeId, hand: Hand) -> impl Iterator<Item = (PolygonId, [DVec2; 2])> {
        // What is swept going out on one hand is come in from on the other.
        let shadow = self.look_behind(mesh, id, if hand == Hand::Right { Hand::Left } else { Hand::Right });
        let beside = mesh.fan_counter_clockwise(id.0).map(move |side| (side, shadow));
        let beyond = self.cones.iter().map(|it| (it.entry, [it.right, it.left]));
        beside.chain(beyond).map(|(side, edges)| (mesh.polygon_of(EdgeId(side)), edges))
    }

    #[inline]
    fn clear(&mut self) {
        self.cones.clear();
        self.turns.clear();
    }

    #[inline]
    fn finish(&mut self, mesh: &Mesh, eye: DVec2, interest: &mut impl Interest) {
        // Breadth first: one cone's polygon is then fetched while another's is crossed.
        let mut done = 0;
        while let Some(&cone) = self.cones.get(done) {
            done += 1;
            if done % CONES_PER_CHECK == 0
                && self.stoppable
                && budget::grow(&mut self.cones, 4 * CONES_PER_CHECK).is_err()
            {
                break;
            }
            sweep::advance(mesh, eye, cone, &mut Sweeper { visible: self, interest });
        }
        self.work += done as u64;
    }
}

struct Sweeper<'a, I> {
    visible: &'a mut VisibleCorners,
    interest: &'a mut I,
}

impl<I: Interest> Visitor for Sweeper<'_, I> {
    const EVERY_TURN: bool = I::EVERY_TURN;

    #[inline(always)]
    fn wants_pocket(&self, first: u32, size: u32) -> bool {
        self.interest.is_among(first, size)
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: PolygonId, _: impl Fn(DVec2) -> bool) -> bool {
        self.interest.notice(polygon)
    }

    #[inline(always)]
    fn window(&mut self, cone: Window, _: [DVec2; 2]) {
        self.visible.cones.push(cone);
    }

    #[inline(always)]
    fn turn(&mut self, turn: Turn) {
        self.visible.turns.push(turn);
    }
}
