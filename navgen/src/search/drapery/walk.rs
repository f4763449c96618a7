//! Drapes a leg from a footing by walking its polygons.

use std::cell::RefCell;

use glam::IVec2;

use super::creases::{Climb, Tally};
use super::legs::{Join, Joins, Leg};
use super::lots::{Crossing, Lot};
use super::{Drapery, Footing};
use crate::floors::BRIEF;
use crate::mesh::Passage;
use crate::search::Stop;
use crate::source::Source;

/// The height that a walk comes to may be off by this many times what is lost between two floors that are nearly one.
const DRIFT: f64 = 4.0;

/// Where a leg from a footing goes.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub stop: Stop,
    /// Its lattice point.
    pub aim: IVec2,
    /// The ground's, where that is known.
    pub height: Option<f64>,
    /// Whether the leg that is wanted is that from here.
    pub is_start: bool,
}

impl From<&Footing> for Target {
    #[inline]
    fn from(footing: &Footing) -> Self {
        Self { stop: footing.stop(), aim: footing.eye, height: Some(footing.height), is_start: false }
    }
}

/// What a line has met. A thread keeps it between legs.
#[derive(Default)]
pub(super) struct Walk {
    tally: Tally,
    /// The share of the way at each change of level, and the lots before and after it.
    changes: Vec<(f64, [Lot; 2])>,
}

thread_local! {
    pub(super) static WALK: RefCell<Walk> = RefCell::default();
}

impl Drapery {
    /// The leg between a footing and a target that it sees.
    #[inline(always)]
    pub(super) fn end_leg(&self, from: &Footing, to: &Target, source: &Source, joins: &mut Joins) -> Leg {
        WALK.with_borrow_mut(|walk| {
            let passage = walk.follow(self, from, to.aim, false);
            walk.leg(self, passage, from, to, source, joins)
        })
    }

    /// The join at a share of a line, between two lots. It has the level of the second.
    fn join(&self, [from, to]: [IVec2; 2], share: f64, lots: [Lot; 2], source: &Source) -> Join {
        let (frame, tolerance, level) = (self.mesh.frame(), self.mesh.tolerance(), lots[1].level);
        let point = frame.tidy(frame.to_plane(from.as_dvec2() + (to - from).as_dvec2() * share));
        let [before, after] = lots.map(|lot| {
            let slope = self.slopes.number_at(lot.root, point, 2.0 * tolerance);
            slope.map_or(f64::NAN, |slope| self.slopes.get(slope).0.at(point) + 0.0)
        });
        // On the edge of a step the height is the upper tread's, and the level may have both.
        let is_upper = after >= before - tolerance;
        Join { point, level, height: if is_upper { after } else { source.ground().height_at(point, level) } }
    }
}

impl Walk {
    /// Notes the polygons from a footing to a lattice point, which may be known to be `in_own` polygon.
    #[inline(never)]
    pub fn follow(&mut self, drapery: &Drapery, from: &Footing, aim: IVec2, in_own: bool) -> Passage {
        self.changes.clear();
        self.tally.clear();
        self.tally.add(drapery.lots.get(from.lot).creases);
        if in_own {
            return Passage::Arrives(from.place.polygon);
        }
        drapery.lots.follow(from.lot, [from.eye, aim], |Crossing { lots: [before, after], ends: [right, left] }| {
            self.tally.add(after.creases);
            if before.level != after.level {
                let across = |vector: IVec2| vector.as_dvec2().perp_dot((left - right).as_dvec2());
                self.changes.push((across(right - from.eye) / across(aim - from.eye), [*before, *after]));
            }
        })
    }

    /// Drapes the leg whose polygons have been noted.
    #[inline(never)]
    pub fn leg(
        &mut self,
        drapery: &Drapery,
        passage: Passage,
        from: &Footing,
        to: &Target,
        source: &Source,
        joins: &mut Joins,
    ) -> Leg {
        if matches!(passage, Passage::Arrives(_))
            && let Some(leg) = self.walked(drapery, from, to, source, joins)
        {
            return leg;
        }
        let stops = if to.is_start { [to.stop, from.stop()] } else { [from.stop(), to.stop] };
        Leg::plain(&drapery.mesh, source, stops, joins)
    }

    /// `None` where it does not come to the target's height, as on the edge of a step.
    #[inline(always)]
    fn walked(
        &mut self,
        drapery: &Drapery,
        from: &Footing,
        to: &Target,
        source: &Source,
        joins: &mut Joins,
    ) -> Option<Leg> {
        joins.clear();
        let level =
            if self.changes.is_empty() { from.level } else { self.find_joins(drapery, from, to, source, joins)? };
        let Climb { excess, rise } = drapery.creases.climb([from.eye, to.aim], from.gradient, &mut self.tally);
        let (step, plain) = (drapery.mesh.frame().step, || source.ground().height_at(to.stop.point, level));
        let end = to.height.filter(|_| level == to.stop.level).unwrap_or_else(plain);
        let is_sound = (from.height + rise * step - end).abs() <= DRIFT * (drapery.mesh.tolerance() + drapery.noise);
        let (level, heights) = if to.is_start { (level, [end, from.height]) } else { (from.level, [from.height, end]) };
        is_sound.then_some(Leg { level, heights, excess: excess.max(0.0) * step })
    }

    /// Gives the level at the target, unless the footing is at a join.
    #[inline(never)]
    fn find_joins(
        &self,
        drapery: &Drapery,
        from: &Footing,
        to: &Target,
        source: &Source,
        joins: &mut Joins,
    ) -> Option<i32> {
        let (line, brief) = ([from.eye, to.aim], BRIEF / (to.aim - from.eye).as_dvec2().length());
        let mut level = from.level;
        for together in self.changes.chunk_by(|a, b| b.0 - a.0 <= brief) {
            let ((first, [before, _]), (share, [_, after])) = (together[0], together[together.len() - 1]);
            if first <= brief {
                return None;
            }
            if share < 1.0 - brief && before.level != after.level {
                joins.push(drapery.join(
                    line,
                    share,
                    if to.is_start { [after, before] } else { [before, after] },
                    source,
                ));
                level = after.level;
            }
        }
        if to.is_start {
            joins.reverse();
        }
        Some(level)
    }
}
