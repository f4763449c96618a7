//! Answers a path with its heights by look-ups alone: signposts give the way, and its legs are draped already.

use glam::IVec2;
use smallvec::SmallVec;

use super::clearings::Clearing;
use super::course::{Course, Writer};
use super::legs::{Joins, Leg};
use super::walk::Target;
use super::{Drapery, Footing};
use crate::bake::NONE;
use crate::geometry::Ring;
use crate::mesh::{EdgeId, PolygonId};
use crate::prefetch::prefetch_lines;
use crate::search::Stop;
use crate::search::hub_labels::{Index, Signposts};
use crate::source::Source;
use crate::visibility::visible_corners::VisibleCorners;
use crate::{Cancel, Result, budget, parallel};

/// One of the index's steps.
#[derive(Clone, Copy)]
struct Stage {
    corner: u32,
    next: u32,
    /// The leg to the next stage, and that from there.
    legs: [u32; 2],
}

#[repr(align(64))]
struct Corner {
    stop: Stop,
    aim: IVec2,
    height: f64,
}

pub(super) struct Guide {
    signposts: Signposts,
    stages: Vec<Stage>,
    corners: Vec<Corner>,
    clearings: Vec<Clearing>,
}

impl Guide {
    /// `None` where it would take more than `budget` bytes.
    pub fn new(
        drapery: &Drapery,
        index: &Index,
        districts: &[(PolygonId, Ring)],
        source: &Source,
        budget: usize,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let (mesh, steps) = (drapery.mesh(), index.steps());
        let ids: Vec<EdgeId> = mesh.corner_edges().collect();
        let bytes = steps.len() * size_of::<Stage>() + ids.len() * (size_of::<Corner>() + size_of::<Clearing>());
        let Some(left) = budget.checked_sub(bytes) else { return Ok(None) };
        budget::reserve(bytes)?;
        let corner = |stop: Stop| Corner {
            stop,
            aim: mesh.frame().lattice_point(stop.point),
            height: source.ground().height_at(stop.point, stop.level),
        };
        let corners: Vec<Corner> = ids.iter().map(|&id| corner(Stop::at_corner(mesh, id))).collect();
        let stages = steps.iter().map(|step| {
            let leg = |ends: [u32; 2]| drapery.legs.number(mesh, ends.map(|end| corners[end as usize].stop));
            let legs = match steps.get(step.next as usize) {
                Some(next) => {
                    [[step.corner, next.corner], [next.corner, step.corner]].map(|it| leg(it).unwrap_or(NONE))
                }
                None => [NONE; 2],
            };
            Stage { corner: step.corner, next: step.next, legs }
        });
        let stages = stages.collect();
        let Some(signposts) = Signposts::new(index, districts, left, cancel)? else { return Ok(None) };
        let heights: Vec<(EdgeId, f64)> = ids.into_iter().zip(corners.iter().map(|corner| corner.height)).collect();
        let mut finders = parallel::states(VisibleCorners::stoppable);
        let clearings = parallel::map_with(&heights, &mut finders, |visible, &(id, height)| {
            let clearing = Clearing::new(drapery, id, height, visible);
            cancel.check().map(|()| clearing)
        })?;
        Ok(Some(Self { signposts, stages, corners, clearings }))
    }

    /// The shortest way between footings that do not see each other, unless it leaves a doubt.
    #[inline(never)]
    pub fn way_round(&self, drapery: &Drapery, ends: &[Footing; 2], source: &Source) -> Option<Course> {
        let firsts = self.signposts.meet([ends[0].district?, ends[1].district?], [ends[0].eye, ends[1].eye])?;
        self.course(drapery, ends, firsts, source)
    }

    /// Starts to fetch what a way from a footing will read first.
    #[inline(always)]
    pub fn prefetch(&self, end: &Footing) {
        end.district.into_iter().for_each(|district| self.signposts.prefetch(district));
    }

    /// The stages from one to its hub.
    #[inline(always)]
    fn to_hub(&self, first: u32) -> impl Iterator<Item = &Stage> {
        std::iter::successors(self.stages.get(first as usize), |stage| self.stages.get(stage.next as usize))
    }

    #[inline]
    fn course(&self, drapery: &Drapery, ends: &[Footing; 2], firsts: [u32; 2], source: &Source) -> Option<Course> {
        let [first, last] = firsts.map(|first| self.stages[first as usize].corner as usize);
        for corner in [first, last] {
            prefetch_lines(&self.corners[corner], 1);
            prefetch_lines(&self.clearings[corner], 1);
        }
        let mut legs = SmallVec::<[u32; 64]>::new();
        let [hub, _] = [0, 1].map(|end| {
            for stage in self.to_hub(firsts[end]) {
                drapery.legs.prefetch(stage.legs[end]);
                legs.push(stage.legs[end]);
            }
            legs.pop();
            legs.len()
        });
        legs[hub..].reverse();

        let ([from, to], mut joins) = (ends, Joins::new());
        let (leg, length) = self.end_leg(drapery, from, first, false, source, &mut joins);
        let mut writer = Writer::new(&drapery.mesh, from.place.point, legs.len() + 3);
        writer.add(self.corners[first].stop.point, length, leg, &joins);
        for &leg in &legs {
            let known = drapery.legs.get(leg)?;
            writer.turn(known.to, known.length, known.leg, drapery.legs.joins_of(known))?;
        }
        let (leg, length) = self.end_leg(drapery, to, last, true, source, &mut joins);
        writer.turn(to.place.point, length, leg, &joins)?;
        Some(writer.finish(to.level, to.height))
    }

    /// The leg from an end to a corner, or where it `is_reversed` that from the corner, and its length.
    #[inline(always)]
    fn end_leg(
        &self,
        drapery: &Drapery,
        end: &Footing,
        corner: usize,
        is_reversed: bool,
        source: &Source,
        joins: &mut Joins,
    ) -> (Leg, f64) {
        let Corner { stop, aim, height } = self.corners[corner];
        let outward = end.place.point - stop.point;
        let length = outward.length();
        joins.clear();
        if self.clearings[corner].holds(outward, length, drapery.mesh.frame().step) {
            let heights = if is_reversed { [height, end.height] } else { [end.height, height] };
            return (Leg::on_plane(stop.level, heights, length), length);
        }
        let target = Target { stop, aim, height: Some(height), is_start: is_reversed };
        (drapery.end_leg(end, &target, source, joins), length)
    }

    pub fn memory(&self) -> usize {
        let lists = size_of_val(&self.stages[..]) + size_of_val(&self.corners[..]) + size_of_val(&self.clearings[..]);
        lists + self.signposts.memory()
    }
}
