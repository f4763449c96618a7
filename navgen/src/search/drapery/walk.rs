//! Drapes a leg by walking its polygons, and the slopes under each.

use glam::DVec2;

use super::legs::{Join, Joins, Leg};
use super::{Drapery, Footing};
use crate::bake::NONE;
use crate::floors::BRIEF;
use crate::mesh::Passage;
use crate::search::Stop;
use crate::source::Source;

/// Gradients that differ by less are one.
const PARALLEL: f64 = 2e-6;

/// The floor under a stretch of the leg: its height at the leg's start, and what that gains up to the leg's end.
#[derive(Clone, Copy, Default)]
struct Stretch {
    level: i32,
    start: f64,
    rise: f64,
}

impl Stretch {
    #[inline]
    fn at(&self, share: f64) -> f64 {
        self.start + share * self.rise
    }
}

/// What a walk has met so far.
struct Walk<'a> {
    drapery: &'a Drapery,
    line: [DVec2; 2],
    length: f64,
    is_reversed: bool,
    /// The slope that it is on, and the share of the way at which it came there.
    slope: u32,
    since: f64,
    first: Stretch,
    last: Stretch,
    excess: f64,
    joins: &'a mut Joins,
}

impl Walk<'_> {
    /// Goes onto another slope at a share of the way.
    #[inline]
    fn enter(&mut self, slope: u32, share: f64) {
        let ((plane, level), [from, along]) = (self.drapery.slopes.get(slope), self.line);
        let next = Stretch { level, start: plane.at(from), rise: plane.gradient.dot(along) };
        if self.slope == NONE {
            self.first = next;
        } else {
            self.go_to(share);
            let step = (next.at(share) - self.last.at(share)).abs();
            let is_flush =
                (step <= self.drapery.noise) & ((next.rise - self.last.rise).abs() <= PARALLEL * self.length);
            self.excess += if is_flush { 0.0 } else { step };
            if level != self.last.level {
                self.join(if self.is_reversed { self.last } else { next }, share);
            }
        }
        (self.slope, self.last) = (slope, next);
    }

    #[inline]
    fn go_to(&mut self, share: f64) {
        let whole = (self.line[1].length_squared() + self.last.rise * self.last.rise).sqrt();
        self.excess += (share - self.since) * (whole - self.length);
        self.since = share;
    }

    #[cold]
    fn join(&mut self, onto: Stretch, share: f64) {
        let point = self.drapery.mesh.frame().tidy(self.line[0] + self.line[1] * share);
        self.joins.push(Join { point, level: onto.level, height: onto.at(share) });
    }
}

impl Drapery {
    /// The leg from a footing to a stop, whose own `footing` may be known; or where it `is_reversed`, that from the stop.
    /// `None` where it brushes a wall, or has a stop on the edge of a step.
    pub(super) fn walk(
        &self,
        from: &Footing,
        to: Stop,
        footing: Option<&Footing>,
        is_reversed: bool,
        source: &Source,
        joins: &mut Joins,
    ) -> Option<Leg> {
        let mesh = &*self.mesh;
        joins.clear();
        let aim = footing.map_or_else(|| mesh.rounded(to.point), |goal| goal.pinned.point);
        let (line, (first, last)) = ([from.pinned.point, aim - from.pinned.point], Default::default());
        let (length, mut entered) = (line[1].length(), 0.0);
        let brief = BRIEF * mesh.frame().step / length;
        let mut walk =
            Walk { drapery: self, line, length, is_reversed, slope: NONE, since: 0.0, first, last, excess: 0.0, joins };
        let passage = mesh.follow_line(from.pinned, aim, |polygon, leaves| {
            let shares = [std::mem::replace(&mut entered, leaves), leaves];
            self.slopes.along(self.roots[mesh.polygon_slot(polygon)], line, shares, |slope, [first, last]| {
                if slope != walk.slope && last - first > brief {
                    walk.enter(slope, first);
                }
            });
        });
        walk.go_to(1.0);
        let Walk { first, last, excess, slope, .. } = walk;
        if !matches!(passage, Passage::Arrives(_)) || slope == NONE || !excess.is_finite() {
            return None;
        }

        let plain = |point, level| source.ground().height_at(point, level);
        let is_near = |one: f64, other: f64| (one - other).abs() <= mesh.tolerance();
        let start = if first.level == from.level { from.height } else { plain(from.place.point, first.level) };
        let known = || footing.map(|goal| goal.height).or_else(|| self.legs.height_at(mesh, to));
        let end = (last.level == to.level).then(known).flatten().unwrap_or_else(|| plain(to.point, last.level));
        let settle = |join: &mut Join| {
            let height = plain(join.point, join.level);
            is_near(std::mem::replace(&mut join.height, height), height)
        };
        if !(is_near(start, first.at(0.0)) && is_near(end, last.at(1.0)) && joins.iter_mut().all(settle)) {
            return None;
        }
        if is_reversed {
            joins.reverse();
            return Some(Leg { level: last.level, heights: [end, start], excess });
        }
        Some(Leg { level: first.level, heights: [start, end], excess })
    }
}
