//! Answers a query: looks round from both ends, and finds the best hub that both can reach.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::Index;
use super::labels::{Run, Seen};
use super::openings::Openings;
use crate::mesh::{Mesh, Place, PolygonId};
use crate::search::{Route, Stop};
use crate::visibility::visible_corners::{Interest, VisibleCorners};

/// The bits of a hub's entry that number a run, and the place of its stamp.
const RUN_BITS: u32 = 12;
const LAST_RUN: usize = (1 << RUN_BITS) - 1;
const STAMP_SHIFT: u32 = RUN_BITS + u32::BITS;
/// Room for the stops of most routes, in a block that allocators still count as small.
pub(super) const USUAL_STOPS: usize = 32;

/// Buffers that a thread keeps between queries.
#[derive(Default)]
pub(super) struct Scratch {
    pub visible: VisibleCorners,
    /// From each end.
    pub seen: [Vec<Seen>; 2],
    runs: [Vec<Run>; 2],
    /// For each hub, the query's stamp, the distance from the start, and the run that gave it. Stamps fall, so older
    /// entries lose to any new one and need no clearing. One more entry takes what headers write.
    hubs: Vec<u64>,
    stamp: u64,
}

thread_local! {
    pub(super) static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// An end of a path, pinned, with the polygons that it touches.
pub(super) struct Lookout {
    pub eye: Place,
    pub touching: SmallVec<[PolygonId; 4]>,
}

impl Lookout {
    #[inline]
    pub fn new(mesh: &Mesh, eye: Place) -> Self {
        Self { eye, touching: mesh.touching(eye) }
    }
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
        let eyes = [mesh.pin(from), mesh.pin(to)];
        if mesh.sees_pinned(eyes[0], eyes[1]) {
            return Some(Route::on_plain_ground(mesh, vec![Stop::at(mesh, from), Stop::at(mesh, to)]));
        }
        let ends = [Lookout::new(mesh, eyes[0]), Lookout::new(mesh, eyes[1])];
        SCRATCH.with_borrow_mut(|scratch| {
            let mut by_openings = if openings.is_some() { 0.0 } else { f64::INFINITY };
            scratch.visible.work = 0;
            for end in 0..2 {
                let (eye, Lookout { eye: goal, touching }) = (ends[end].eye, &ends[1 - end]);
                let (visible, seen, runs) = (&mut scratch.visible, &mut scratch.seen[end], &mut scratch.runs[end]);
                runs.clear();
                if openings.is_none() && self.look_up_beams(&ends[end], goal.polygon, &[], seen) {
                    self.read_seen(seen, runs);
                    continue;
                }
                let mut other = OtherEnd { polygon: goal.polygon.0, touching, openings, sees_opening: false };
                visible.look_around(mesh, eye, &mut other);
                self.labels.read_all(mesh, eye.point, &visible.turns, runs);
                by_openings += openings.map_or(0.0, |it| it.distance(self, eye.point, runs, other.sees_opening));
            }
            self.join([from, to], scratch).filter(|route| route.cost <= by_openings)
        })
    }

    /// Finds what an end sees from the beams on the polygons that it touches, if those are kept. The rest is as for
    /// [`corners_seen`](super::beams::Beams::corners_seen).
    #[inline]
    pub(super) fn look_up_beams(&self, from: &Lookout, goal: PolygonId, others: &[bool], seen: &mut Vec<Seen>) -> bool {
        let (mesh, eye) = (&*self.mesh, from.eye);
        let slots = from.touching.iter().map(|&polygon| mesh.polygon_slot(polygon));
        seen.clear();
        // From a vertex there is no heading to the corner that may be there.
        if !slots.clone().all(|slot| self.beams.cover(slot))
            || !mesh.all_sides(eye.polygon, |from, _| from != eye.point)
        {
            return false;
        }
        let eye = mesh.frame().to_lattice(eye.point).as_ivec2();
        for slot in slots {
            self.beams.corners_seen(slot, eye, mesh.polygon_slot(goal), others, seen);
        }
        true
    }

    #[inline]
    fn read_seen(&self, seen: &[Seen], runs: &mut Vec<Run>) {
        let step = self.mesh.frame().step;
        seen.iter().for_each(|it| self.labels.prefetch(it.label));
        runs.extend(
            seen.iter()
                .map(|it| self.labels.read(it.label, it.heading.reversed(), it.offset.as_dvec2().length() * step)),
        );
    }

    /// The shortest way that bends, between ends whose corners in sight are in `scratch`.
    pub(super) fn join_seen(&self, ends: [Place; 2], scratch: &mut Scratch) -> Option<Route> {
        for (seen, runs) in scratch.seen.iter().zip(&mut scratch.runs) {
            runs.clear();
            self.read_seen(seen, runs);
        }
        self.join(ends, scratch)
    }

    /// The same from their runs.
    #[inline]
    fn join(&self, [from, to]: [Place; 2], scratch: &mut Scratch) -> Option<Route> {
        let (mesh, [outward, inward]) = (&*self.mesh, self.meet(scratch)?);
        let mut stops = Vec::with_capacity(USUAL_STOPS);
        stops.push(Stop::at(mesh, from));
        self.labels.way_to_hub(outward).for_each(|stop| stops.push(stop));
        let hub = stops.len() - 1;
        stops[hub] = Stop::at(mesh, to);
        self.labels.way_to_hub(inward).for_each(|stop| stops.push(stop));
        stops[hub..].reverse();
        let words: usize = scratch.runs.iter().flatten().map(|run| run.0.len()).sum();
        let work = scratch.visible.work + (words / super::WORDS_PER_STEP) as u64;
        Some(Route { work, ..Route::on_plain_ground(mesh, stops) })
    }

    /// The word of each end's runs that names the hub on the shortest path.
    #[inline]
    fn meet(&self, scratch: &mut Scratch) -> Option<[usize; 2]> {
        let Scratch { runs: [outward, inward], hubs, stamp, .. } = scratch;
        let (labels, spare) = (&self.labels, self.labels.hub_count());
        if *stamp == 0 || hubs.len() <= spare {
            *stamp = u64::MAX >> (STAMP_SHIFT + 1);
            *hubs = vec![*stamp << STAMP_SHIFT; (spare + 1).max(hubs.len())];
        }
        *stamp -= 1;
        let (zero, hubs) = (*stamp << STAMP_SHIFT, &mut hubs[..=spare]);
        let (entry, raised) = (|hub: u32| (hub as usize).min(spare), |distance: u32| u64::from(distance) << RUN_BITS);

        for (number, (run, start)) in outward.iter().enumerate() {
            let start = zero + raised(*start) + number.min(LAST_RUN) as u64;
            for &[hub, distance] in labels.words(run.clone()) {
                hubs[entry(hub)] = hubs[entry(hub)].min(start + raised(distance));
            }
        }
        let beyond = zero + raised(u32::MAX);
        hubs[spare] = beyond + (1 << STAMP_SHIFT);
        let through = |&[hub, distance]: &[u32; 2]| hubs[entry(hub)] + raised(distance);
        let (mut least, mut best) = (beyond, None);
        for run in inward.iter() {
            let total = labels.words(run.0.clone()).iter().map(through).fold(least, u64::min) + raised(run.1);
            if total < least {
                (least, best) = (total, Some(run));
            }
        }

        // The loops above keep only distances, which is quicker than keeping which word each came from.
        let (run, start) = best?;
        let inward =
            run.start + labels.words(run.clone()).iter().position(|it| through(it) + raised(*start) == least)?;
        let [meeting, _] = labels.words(inward..inward + 1)[0];
        let known = hubs[meeting as usize] - zero;
        let outward = outward[known as usize & LAST_RUN..].iter().find_map(|(run, start)| {
            let word = [meeting, ((known >> RUN_BITS) as u32).wrapping_sub(*start)];
            Some(run.start + labels.words(run.clone()).iter().position(|&it| it == word)?)
        });
        Some([outward?, inward])
    }
}
