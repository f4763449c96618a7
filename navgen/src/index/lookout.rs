//! Finds the corners at which a path from a point can make its first bend.

use glam::DVec2;

use crate::mesh::{Mesh, Place, PolygonId};
use crate::shortest::sweep::{self, Cone, Turn, Watcher};

/// What a sweep must not overlook.
pub(super) trait Interest {
    /// See [`Watcher::EVERY_TURN`].
    const EVERY_TURN: bool = false;

    /// Whether any of the `size` polygons from `first` on matters.
    fn is_among(&self, first: u32, size: u32) -> bool;

    /// As [`Watcher::polygon`].
    fn notice(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool;
}

/// The path could be going anywhere.
pub(super) struct Everything;

impl Interest for Everything {
    const EVERY_TURN: bool = true;

    fn is_among(&self, _: u32, _: u32) -> bool {
        true
    }

    fn notice(&mut self, _: PolygonId, _: impl Fn(DVec2) -> bool) -> bool {
        true
    }
}

/// Sweeps all that a point can see, and keeps its buffers for the next.
#[derive(Default)]
pub(super) struct Lookout {
    cones: Vec<Cone>,
    /// What the last sweep found.
    pub turns: Vec<Turn>,
    /// The polygons that all sweeps have entered.
    pub work: u64,
}

impl Lookout {
    /// Looks all round a pinned place.
    #[inline]
    pub fn look_around(&mut self, mesh: &Mesh, eye: Place, interest: &mut impl Interest) {
        self.turns.clear();
        sweep::look_around(mesh, eye, &mut Sweeper { lookout: self, interest });
        self.finish(mesh, eye.point, interest);
    }

    /// Looks behind a corner that was reached going in `direction`.
    pub fn look_behind(&mut self, mesh: &Mesh, turn: Turn, direction: DVec2) {
        self.turns.clear();
        sweep::look_behind(mesh, turn, direction, &mut Sweeper { lookout: self, interest: &mut Everything });
        self.finish(mesh, turn.point, &mut Everything);
    }

    #[inline]
    fn finish(&mut self, mesh: &Mesh, eye: DVec2, interest: &mut impl Interest) {
        // Breadth first: one cone's polygon is then fetched while another's is crossed.
        let mut done = 0;
        while let Some(&cone) = self.cones.get(done) {
            done += 1;
            sweep::advance(mesh, eye, cone, &mut Sweeper { lookout: self, interest });
        }
        self.work += done as u64;
        self.cones.clear();
    }
}

struct Sweeper<'a, I> {
    lookout: &'a mut Lookout,
    interest: &'a mut I,
}

impl<I: Interest> Watcher for Sweeper<'_, I> {
    const EVERY_TURN: bool = I::EVERY_TURN;

    #[inline(always)]
    fn wants_pocket(&self, first: u32, size: u32) -> bool {
        self.interest.is_among(first, size)
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool {
        self.interest.notice(polygon, sees)
    }

    #[inline(always)]
    fn cone(&mut self, cone: Cone, _: [DVec2; 2]) {
        self.lookout.cones.push(cone);
    }

    #[inline(always)]
    fn turn(&mut self, turn: Turn) {
        self.lookout.turns.push(turn);
    }
}
