//! Answers a query: looks round from both ends, and finds the best hub that both can reach.

use std::cell::RefCell;

use glam::IVec2;

use super::Index;
use super::labels::{Label, Run};
use super::openings::Openings;
use crate::mesh::{Place, PolygonId};
use crate::search::{Route, Stop};
use crate::visibility::visible_corners::{Interest, VisibleCorners};

/// Buffers that a thread keeps between queries.
#[derive(Default)]
struct Scratch {
    visible: VisibleCorners,
    seen: Vec<(Label, IVec2)>,
    runs: [Vec<Run>; 2],
    /// For each hub, the query's stamp above the distance from the start. Stamps fall, so older entries lose to any
    /// new one and need no clearing.
    hubs: Vec<u64>,
    stamp: u32,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// What a sweep from one end looks out for.
struct OtherEnd<'a> {
    /// A pocket that lacks this polygon holds the point at most on its mouth.
    polygon: u32,
    touching: &'a [PolygonId],
    openings: Option<&'a Openings>,
    sees_opening: bool,
}

impl Interest for OtherEnd<'_> {
    #[inline(always)]
    fn is_among(&self, first: u32, size: u32) -> bool {
        self.polygon.wrapping_sub(first) < size || self.openings.is_some_and(|it| it.is_among(first, size))
    }

    #[inline(always)]
    fn notice(&mut self, polygon: PolygonId) -> bool {
        let is_opening = self.openings.is_some_and(|it| it.is_among(polygon.0, 1));
        self.sees_opening |= is_opening;
        is_opening || self.touching.contains(&polygon)
    }
}

impl Index {
    /// The shortest way between two places of the index's own mesh, without links. With `openings`, only if no way
    /// through them can be shorter.
    pub(super) fn shortest(&self, from: Place, to: Place, openings: Option<&Openings>) -> Option<Route> {
        let mesh = &*self.mesh;
        if mesh.island(from.polygon) != mesh.island(to.polygon) {
            return None;
        }
        let ends = [from, to].map(|place| mesh.pin(place));
        let touching = ends.map(|end| mesh.touching(end));
        let stop = |(point, level)| Stop { point, level, link: None };
        if mesh.sees(ends[0], ends[1]) {
            return Some(Route::on_plain_ground(mesh, vec![Stop::at(mesh, from), Stop::at(mesh, to)]));
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let mut by_openings = if openings.is_some() { 0.0 } else { f64::INFINITY };
            scratch.visible.work = 0;
            for (end, other) in [(0, 1), (1, 0)] {
                let (eye, goal) = (ends[end], ends[other].polygon);
                let Scratch { visible, seen, runs, .. } = scratch;
                let runs = &mut runs[end];
                runs.clear();
                if openings.is_none() && self.read_beams(eye, &touching[end], goal, seen, runs) {
                    continue;
                }
                let mut other = OtherEnd { polygon: goal.0, touching: &touching[other], openings, sees_opening: false };
                visible.look_around(mesh, eye, &mut other);
                self.labels.read_all(mesh, eye.point, &visible.turns, runs);
                by_openings += openings.map_or(0.0, |it| it.distance(self, eye.point, runs, other.sees_opening));
            }

            let [outward, inward] = self.meet(scratch)?;
            let mut stops = Vec::with_capacity(40);
            stops.push(Stop::at(mesh, from));
            self.labels.way_to_hub(outward).for_each(|corner| stops.push(stop(corner)));
            let hub = stops.len() - 1;
            stops[hub] = Stop::at(mesh, to);
            self.labels.way_to_hub(inward).for_each(|corner| stops.push(stop(corner)));
            stops[hub..].reverse();
            let words: usize = scratch.runs.iter().flatten().map(|run| run.0.len()).sum();
            let work = scratch.visible.work + (words / super::WORDS_PER_STEP) as u64;
            Some(Route { work, ..Route::on_plain_ground(mesh, stops) }).filter(|route| route.cost <= by_openings)
        })
    }

    /// Finds an end's runs from the beams on the polygons that it touches, if those are kept.
    #[inline]
    fn read_beams(
        &self,
        eye: Place,
        touching: &[PolygonId],
        goal: PolygonId,
        seen: &mut Vec<(Label, IVec2)>,
        runs: &mut Vec<Run>,
    ) -> bool {
        let (mesh, frame) = (&*self.mesh, self.mesh.frame());
        let slots = touching.iter().map(|&polygon| mesh.polygon_slot(polygon));
        // From a vertex there is no heading to the corner that may be there.
        if !slots.clone().all(|slot| self.beams.cover(slot)) || mesh.edges(eye.polygon).any(|it| it.from == eye.point) {
            return false;
        }
        let eye = frame.to_lattice(eye.point).as_ivec2();
        slots.for_each(|slot| self.beams.corners_seen(slot, eye, mesh.polygon_slot(goal), seen));
        seen.drain(..).for_each(|(label, offset)| self.labels.read(label, offset.as_dvec2() * -frame.step, runs));
        true
    }

    /// The word of each end's runs that names the hub on the shortest path.
    #[inline]
    fn meet(&self, scratch: &mut Scratch) -> Option<[usize; 2]> {
        let Scratch { runs: [outward, inward], hubs, stamp, .. } = scratch;
        if *stamp == 0 || hubs.len() < self.labels.hub_count() {
            *stamp = u32::MAX >> 1;
            *hubs = vec![u64::from(*stamp) << 32; self.labels.hub_count().max(hubs.len())];
        }
        *stamp -= 1;
        let (zero, hubs) = (u64::from(*stamp) << 32, &mut hubs[..]);

        for (run, start) in outward.iter() {
            let start = zero + u64::from(*start);
            for &[hub, distance] in self.labels.hubs(run.clone()) {
                hubs[hub as usize] = hubs[hub as usize].min(start + u64::from(distance));
            }
        }
        let (mut least, mut best) = (zero + u64::from(u32::MAX), None);
        for run in inward.iter() {
            let through = |&[hub, distance]: &[u32; 2]| hubs[hub as usize] + u64::from(distance);
            let total = self.labels.hubs(run.0.clone()).iter().map(through).fold(least, u64::min) + u64::from(run.1);
            if total < least {
                (least, best) = (total, Some(run));
            }
        }

        // The loops above keep only distances, which is quicker than keeping where each came from.
        let find = |(run, start): &Run, is_it: &dyn Fn(u32, u64) -> bool| {
            let mut words = self.labels.hubs(run.clone()).iter();
            let position = words.position(|&[hub, distance]| is_it(hub, u64::from(start + distance)))?;
            Some(run.start + position)
        };
        let inward = find(best?, &|hub, distance| hubs[hub as usize] + distance == least)?;
        let [meeting, _] = self.labels.hubs(inward..inward + 1)[0];
        let is_meeting = |hub, distance| hub == meeting && zero + distance == hubs[hub as usize];
        Some([outward.iter().find_map(|run| find(run, &is_meeting))?, inward])
    }
}
