//! Uses an index on a mesh that has been edited since, for the paths that the edits cannot have changed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::Index;
use super::obstructions::Obstructions;
use super::openings::Openings;
use crate::geometry::Bounds;
use crate::lattice::offset::OVERSHOOT;
use crate::mesh::{Mesh, Place};
use crate::search::heuristic::least_by_links;
use crate::search::{Lead, Route, Stop};
use crate::source::{Changes, Region};

/// After more changes than this, checking a path costs as much as searching for one.
const MOST_CHANGES: usize = 256;
/// The beams of the closed regions' corners are cast only after this many shut paths for each, as a few would not repay it.
const SHUT_PATHS_PER_REGION: usize = 8;

/// An index, with how a mesh differs from the one that it was built on.
pub(crate) struct Adapted {
    pub index: Arc<Index>,
    is_current: bool,
    closed: Vec<Region>,
    openings: Option<Openings>,
    /// The paths that it has found shut, until they are enough to pay for the obstructions.
    shut_paths: AtomicUsize,
    obstructions: OnceLock<Option<Obstructions>>,
}

impl Adapted {
    /// `None` where too much has changed.
    pub fn new(index: Arc<Index>, mesh: &Mesh) -> Option<Self> {
        let (older, newer) = (&index.mesh.bake.layout, &mesh.bake.layout);
        let Changes { mut closed, mut opened, .. } = Changes::between(older, newer);
        if !older.matches(newer) || closed.len() + opened.len() > MOST_CHANGES * newer.levels.len() {
            return None;
        }
        let is_current = closed.is_empty() && opened.is_empty();
        for region in closed.iter_mut().chain(&mut opened) {
            region.bounds = region.bounds.grown(OVERSHOOT * mesh.radius() + mesh.tolerance());
        }
        if mesh.has_joins() {
            // A change is listed for every joined level, though most have no floor near it.
            let has_floor = |region: &Region| index.mesh.polygons_in(region.level, region.bounds).next().is_some();
            closed.retain(has_floor);
            opened.retain(has_floor);
        }
        if closed.len() + opened.len() > MOST_CHANGES {
            return None;
        }
        let openings = (!opened.is_empty()).then(|| Openings::new(&index, opened));
        Some(Self {
            index,
            is_current,
            closed,
            openings,
            shut_paths: AtomicUsize::new(0),
            obstructions: OnceLock::new(),
        })
    }

    /// Whether the free space is just as the index knows it.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// The shortest way on `mesh`, where the index can vouch for it.
    #[inline]
    pub fn shortest(&self, mesh: &Mesh, from: Place, to: Place) -> Result<Route, Lead> {
        let on_known = |place: Place| self.index.place_of(mesh, place).ok_or_else(Lead::default);
        let known = [on_known(from)?, on_known(to)?];
        let route = self.index.shortest(known[0], known[1], self.openings.as_ref());
        let route =
            route.filter(|it| it.cost <= least_by_links(mesh, from.point, to.point)).ok_or_else(Lead::default)?;
        if self.closed.is_empty() {
            return Ok(route);
        }
        let around = Bounds::of(route.stops.iter().map(|stop| stop.point));
        let near: SmallVec<[&Region; 16]> = self.closed.iter().filter(|it| it.bounds.overlaps(around)).collect();
        let is_near = |leg: &[Stop]| {
            let is_on_floor = |region: &Region| region.level == leg[0].level || self.index.mesh.has_joins();
            near.iter().any(|region| region.bounds.meets_segment(leg[0].point, leg[1].point) && is_on_floor(region))
        };
        let Some(first) = route.stops.windows(2).position(is_near) else { return Ok(route) };
        let last = route.stops.windows(2).rposition(is_near).unwrap_or(first);
        match self.is_shut(mesh, &route.stops[first..last + 2], is_near) {
            true => Err(self.lead(mesh, route, [first, last], [from, to], known)),
            false => Ok(route),
        }
    }

    /// Whether any leg between some stops is, of those that are near a closed region.
    fn is_shut(&self, mesh: &Mesh, stops: &[Stop], is_near: impl Fn(&[Stop]) -> bool) -> bool {
        let obstructions = self.obstructions.get().and_then(Option::as_ref);
        if obstructions.is_some_and(|it| stops.windows(2).any(|leg| it.plainly_cross(leg[0], leg[1].point))) {
            return true;
        }
        // One ray starts where the last ended, as a new obstacle may touch the very corner that the route bends at.
        let mut place = None;
        stops.windows(2).any(|leg| {
            let (from, to, level) = (leg[0].point, leg[1].point, leg[0].level);
            let start = place.take();
            if !is_near(leg) {
                return false;
            }
            let Some(start) = start.or_else(|| mesh.locate(from, level)) else { return true };
            place = if self.index.mesh.has_joins() {
                mesh.locate(to, leg[1].level).filter(|&end| mesh.sees(start, end))
            } else {
                Some(mesh.raycast(start, to)).filter(|ray| ray.normal.is_none()).map(|ray| ray.end)
            };
            place.is_none()
        })
    }

    /// For a route that is clear of the closed regions before its `first` leg, and after its `last`.
    #[inline(never)]
    fn lead(&self, mesh: &Mesh, route: Route, [first, last]: [usize; 2], ends: [Place; 2], known: [Place; 2]) -> Lead {
        let (is_shut_late, mut tail) = (first + last + 2 > route.stops.len(), route.stops);
        if self.openings.is_some() || tail.len() <= 2 || mesh.has_joins() || !mesh.links().is_empty() {
            return Lead { is_shut_late, ..Lead::default() };
        }
        let obstructions = self.obstructions(mesh);
        let bends = [0, 1]
            .map(|end| obstructions?.bends(&self.index, mesh, &self.closed, ends[end], [known[end], known[1 - end]]));
        if !is_shut_late {
            tail.reverse();
        }
        tail.truncate(if is_shut_late { first + 1 } else { tail.len() - 1 - last });
        Lead { is_shut_late, bends, tail }
    }

    fn obstructions(&self, mesh: &Mesh) -> Option<&Obstructions> {
        let is_due = || self.shut_paths.fetch_add(1, Relaxed) >= SHUT_PATHS_PER_REGION * self.closed.len();
        let build = || self.obstructions.get_or_init(|| Obstructions::new(&self.index, mesh, &self.closed));
        self.obstructions.get().or_else(|| is_due().then(build))?.as_ref()
    }

    /// The bytes that it has come to hold, without the index.
    pub fn memory(&self) -> usize {
        self.obstructions.get().and_then(Option::as_ref).map_or(0, Obstructions::memory)
    }
}
