//! Uses an index on a mesh that has been edited since, for the paths that the edits cannot have changed.

use std::sync::Arc;

use super::Index;
use super::openings::Openings;
use crate::lattice::offset::OVERSHOOT;
use crate::mesh::{Mesh, Place};
use crate::search::Route;
use crate::search::heuristic::least_by_links;
use crate::source::{Changes, Region};

/// After more changes than this, checking a path costs as much as searching for one.
const MOST_CHANGES: usize = 256;

/// An index, with how a mesh differs from the one that it was built on.
pub(crate) struct Adapted {
    pub index: Arc<Index>,
    is_current: bool,
    closed: Vec<Region>,
    openings: Option<Openings>,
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
        Some(Self { index, is_current, closed, openings })
    }

    /// Whether the free space is just as the index knows it.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// The shortest way on `mesh`, where the index can vouch for it.
    #[inline]
    pub fn shortest(&self, mesh: &Mesh, from: Place, to: Place) -> Option<Route> {
        let on_known = |place: Place| self.index.place_of(mesh, place);
        let route = self.index.shortest(on_known(from)?, on_known(to)?, self.openings.as_ref())?;
        (route.cost <= least_by_links(mesh, from.point, to.point) && self.is_clear(mesh, &route)).then_some(route)
    }

    fn is_clear(&self, mesh: &Mesh, route: &Route) -> bool {
        // One ray starts where the last ended, as a new obstacle may touch the very corner that the route bends at.
        let mut place = None;
        self.closed.is_empty()
            || route.stops.windows(2).all(|leg| {
                let (from, to, level) = (leg[0].point, leg[1].point, leg[0].level);
                let start = place.take();
                let is_on_way = |region: &Region| {
                    region.bounds.meets_segment(from, to) && (region.level == level || self.index.mesh.has_joins())
                };
                if !self.closed.iter().any(is_on_way) {
                    return true;
                }
                let Some(start) = start.or_else(|| mesh.locate(from, level)) else { return false };
                place = if self.index.mesh.has_joins() {
                    mesh.locate(to, leg[1].level).filter(|&end| mesh.sees(start, end))
                } else {
                    Some(mesh.raycast(start, to)).filter(|ray| ray.normal.is_none()).map(|ray| ray.end)
                };
                place.is_some()
            })
    }
}
