//! Answers a query: looks round from both ends, and finds the best hub that both can reach.

use std::cell::RefCell;
use std::ops::Range;

use glam::DVec2;
use smallvec::SmallVec;

use super::Index;
use super::lookout::{Interest, Lookout};
use super::openings::Openings;
use crate::mesh::{Place, PolygonId};
use crate::{Route, Stop};

/// A run of a label's words, and the distance from an end of the path to the label's corner.
pub(super) type Run = (Range<usize>, u32);

/// Buffers that a thread keeps between queries.
#[derive(Default)]
struct Scratch {
    lookout: Lookout,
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
    point: DVec2,
    polygons: SmallVec<[PolygonId; 4]>,
    /// A pocket that lacks this one holds the point at most on its mouth.
    first: u32,
    is_seen: bool,
    openings: Option<&'a Openings>,
    sees_opening: bool,
}

impl Interest for OtherEnd<'_> {
    #[inline(always)]
    fn is_among(&self, first: u32, size: u32) -> bool {
        self.first.wrapping_sub(first) < size || self.openings.is_some_and(|it| it.is_among(first, size))
    }

    #[inline(always)]
    fn notice(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool {
        let is_opening = self.openings.is_some_and(|it| it.is_among(polygon.0, 1));
        self.sees_opening |= is_opening;
        let is_end = polygon.0 == self.first || (self.polygons.len() > 1 && self.polygons.contains(&polygon));
        if is_end && sees(self.point) {
            self.is_seen = true;
        }
        is_end || is_opening
    }
}

impl Index {
    /// The shortest way between two places of the index's own mesh, without links. With `openings`, only if no way
    /// through them can be shorter.
    pub(super) fn shortest(&self, from: Place, to: Place, openings: Option<&Openings>) -> Option<Route> {
        if self.mesh.island(from.polygon) != self.mesh.island(to.polygon) {
            return None;
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let (ends, level) = ([from, to].map(|place| self.mesh.pin(place)), self.mesh.level(from.polygon));
            let stop = |point| Stop { point, level, link: None };
            let mut by_openings = 0.0;
            scratch.lookout.work = 0;
            for (end, other) in [(0, 1), (1, 0)] {
                let (eye, other) = (ends[end], ends[other]);
                let (polygons, first) = (self.mesh.touching(other), other.polygon.0);
                let mut other =
                    OtherEnd { point: other.point, polygons, first, is_seen: false, openings, sees_opening: false };
                scratch.lookout.look_around(&self.mesh, eye, &mut other);
                if other.is_seen {
                    let route = Route::on_plain_ground(&self.mesh, vec![stop(from.point), stop(to.point)]);
                    return Some(Route { work: scratch.lookout.work, ..route });
                }
                let runs = &mut scratch.runs[end];
                runs.clear();
                for turn in &scratch.lookout.turns {
                    self.labels.read(&self.mesh, eye.point, turn, |run, distance| runs.push((run, distance)));
                }
                by_openings +=
                    openings.map_or(f64::INFINITY, |it| it.distance(self, eye.point, runs, other.sees_opening));
            }

            let [outward, inward] = self.meet(scratch)?;
            let mut stops = Vec::with_capacity(64);
            stops.push(stop(from.point));
            stops.extend(self.labels.way_to_hub(outward).map(stop));
            let hub = stops.len() - 1;
            stops.truncate(hub);
            stops.push(stop(to.point));
            stops.extend(self.labels.way_to_hub(inward).map(stop));
            stops[hub..].reverse();
            let words: usize = scratch.runs.iter().flatten().map(|run| run.0.len()).sum();
            let work = scratch.lookout.work + (words / super::WORDS_PER_STEP) as u64;
            Some(Route { work, ..Route::on_plain_ground(&self.mesh, stops) }).filter(|route| route.cost <= by_openings)
        })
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
