//! What a search is looking for.

use glam::DVec2;
use smallvec::SmallVec;

use crate::mesh::{Mesh, Place, PolygonId};
use crate::search::heuristic::{Euclidean, Heuristic};

/// The goals of a search, and the entrances of links.
pub(super) struct Targets<'a> {
    /// Each goal's lattice point.
    pub goals: SmallVec<[DVec2; 1]>,
    /// Each goal's index under every polygon that it touches, sorted. Goals that are cut off are left out.
    pub by_polygon: SmallVec<[(PolygonId, u32); 4]>,
    pub entrances: &'a [(PolygonId, u32)],
    /// The polygon of the one goal, where there is nothing else to look for.
    only: Option<u32>,
    /// A bit for each polygon id modulo 64 that has a target.
    filter: u64,
    pub heuristic: Heuristic<Euclidean>,
}

impl<'a> Targets<'a> {
    pub fn new(mesh: &'a Mesh, from: Place, goals: &[Place]) -> Self {
        let (entrances, mut only) = (mesh.entrances(), None);
        let (mut points, mut by_polygon, mut reachable) = (SmallVec::new(), SmallVec::new(), SmallVec::<[_; 1]>::new());
        for (index, &goal) in (0..).zip(goals) {
            let goal = mesh.pin(goal);
            points.push(goal.point);
            if mesh.reaches(from.polygon, goal.polygon) {
                by_polygon.extend(mesh.touching(goal).into_iter().map(|polygon| (polygon, index)));
                reachable.push(goal);
                only = (goals.len() == 1 && entrances.is_empty()).then_some(goal.polygon.0);
            }
        }
        by_polygon.sort_unstable();
        let filter = by_polygon.iter().chain(entrances).fold(0, |bits, (polygon, _)| bits | 1 << (polygon.0 % 64));
        let heuristic = Heuristic::by_surface(mesh, reachable.into_iter());
        Self { goals: points, by_polygon, entrances, only, filter, heuristic }
    }

    #[inline(always)]
    pub fn may_be_in(&self, polygon: PolygonId) -> bool {
        self.filter >> (polygon.0 % 64) & 1 != 0
    }

    /// Whether any target is in the `count` polygons from `first` on.
    #[inline(always)]
    pub fn any_among(&self, first: u32, count: u32) -> bool {
        match self.only {
            Some(polygon) => polygon.wrapping_sub(first) < count,
            None => [&self.by_polygon[..], self.entrances].iter().any(|list| !among(list, first, count).is_empty()),
        }
    }
}

/// The entries of a sorted list for the `count` polygons from `first` on.
#[inline]
pub(super) fn among(list: &[(PolygonId, u32)], first: u32, count: u32) -> &[(PolygonId, u32)] {
    let list = &list[list.partition_point(|entry| entry.0.0 < first)..];
    &list[..list.partition_point(|entry| entry.0.0 - first < count)]
}
