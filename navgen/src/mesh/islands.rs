//! What can be reached from where, worked out over zones rather than polygons.

use std::collections::VecDeque;

use super::{Mesh, Place, PolygonId, View};
use crate::bake::{Doors, Face, NONE, Zone};

impl Mesh {
    /// The same number for polygons that can be walked between without links.
    #[inline]
    pub fn island(&self, polygon: PolygonId) -> u32 {
        self.islands[self.zone(polygon)]
    }

    /// Whether any way leads from one polygon to the other, by links too.
    #[inline]
    pub fn reaches(&self, from: PolygonId, to: PolygonId) -> bool {
        let (from, to) = (self.island(from), self.island(to));
        from == to || self.links.islands_from(from).contains(&to)
    }

    /// The two places if a way leads from one to the other. Where obstacles touch, a point is a place on each side of
    /// them, so it may be another place at the same point that serves.
    #[inline]
    pub(crate) fn connected(&self, ends: [Place; 2]) -> Option<[Place; 2]> {
        let is_connected = |[from, to]: &[Place; 2]| self.reaches(from.polygon, to.polygon);
        Some(ends).filter(is_connected).or_else(|| {
            let [starts, goals] = ends.map(|end| self.places_at(end.point, self.level(end.polygon)));
            let pairs = starts.iter().flat_map(|&from| goals.iter().map(move |&to| [from, to]));
            // The same pair is picked whichever way round the question is.
            pairs
                .filter(is_connected)
                .min_by_key(|[from, to]| (from.polygon.min(to.polygon), from.polygon.max(to.polygon)))
        })
    }

    /// A small number for the polygon's zone, in the order of [`zone_faces`](Self::zone_faces).
    #[inline]
    pub(crate) fn zone(&self, polygon: PolygonId) -> usize {
        let (view, number) = self.view(polygon.0);
        (view.first_zone + view.tile.polygons[number].zone) as usize
    }

    /// What covers each zone, open or not.
    pub(crate) fn zone_faces(&self) -> impl Iterator<Item = &Face> {
        self.views.iter().flat_map(|view| view.tile.zones.iter().map(|zone| &view.tile.faces[zone.face as usize]))
    }

    pub(super) fn open_zones(&self) -> impl Iterator<Item = &Zone> {
        let zones = self.views.iter().flat_map(|view| view.tile.zones.iter().zip(&view.states.zones));
        zones.filter(|(_, is_open)| **is_open).map(|(zone, _)| zone)
    }

    /// The islands of a tile's zones; [`NONE`] for those that are shut.
    pub(super) fn islands_of(&self, view: &View) -> &[u32] {
        &self.islands[view.first_zone as usize..][..view.tile.zones.len()]
    }

    /// The pairs of zones that share a side, open or not.
    fn zone_pairs(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.views.iter().flat_map(move |view| {
            let within = view.tile.zone_pairs.iter().map(|&(a, b)| (view.first_zone + a, view.first_zone + b));
            let across =
                |&(a, slot, b): &(u32, u32, u32)| (view.first_zone + a, self.views[slot as usize].first_zone + b);
            within.chain(view.states.seam.iter().map(across).filter(|(a, b)| a < b))
        })
    }

    pub(super) fn find_islands(&mut self) {
        let is_open = self.views.iter().flat_map(|view| &view.states.zones);
        let mut leaders: Vec<u32> = (0..).zip(is_open).map(|(zone, &open)| if open { zone } else { NONE }).collect();
        for (a, b) in self.zone_pairs() {
            if leaders[a as usize] != NONE && leaders[b as usize] != NONE {
                let (a, b) = (leader(&mut leaders, a), leader(&mut leaders, b));
                leaders[a.max(b) as usize] = a.min(b);
            }
        }
        // A zone's leader is never above it, so one pass in order numbers them all.
        for zone in 0..leaders.len() {
            if leaders[zone] == zone as u32 {
                leaders[zone] = self.island_count as u32;
                self.island_count += 1;
            } else if leaders[zone] != NONE {
                leaders[zone] = leaders[leaders[zone] as usize];
            }
        }
        self.islands = leaders;
    }

    /// For each island, the lowest that links join it to, whichever way they lead.
    pub(crate) fn linked_islands(&self) -> Vec<u32> {
        let mut leaders: Vec<u32> = (0..self.island_count as u32).collect();
        for link in self.links() {
            let [a, b] = [link.from, link.to].map(|end| leader(&mut leaders, self.island(end.polygon)));
            leaders[a.max(b) as usize] = a.min(b);
        }
        (0..self.island_count as u32).map(|island| leader(&mut leaders, island)).collect()
    }

    /// The doors of the first shut zone on the way that passes the fewest. `to` may be shut itself.
    pub(crate) fn first_barrier(&self, from: PolygonId, to: PolygonId) -> Option<&Doors> {
        let faces: Vec<&Face> = self.zone_faces().collect();
        let mut ways: Vec<(u32, u32)> = self.zone_pairs().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let zone = |polygon| self.zone(polygon) as u32;
        ways.extend(self.links().iter().map(|link| (zone(link.from.polygon), zone(link.to.polygon))));
        ways.sort_unstable();

        let (mut is_done, mut queue) = (vec![false; faces.len()], VecDeque::from([(zone(from), None)]));
        while let Some((here, barrier)) = queue.pop_front() {
            if here == zone(to) {
                return barrier;
            }
            if std::mem::replace(&mut is_done[here as usize], true) {
                continue;
            }
            for &(_, next) in ways[ways.partition_point(|way| way.0 < here)..].iter().take_while(|way| way.0 == here) {
                let Face { doors, area_type } = faces[next as usize];
                if self.islands[next as usize] != NONE {
                    queue.push_front((next, barrier));
                } else if !area_type.as_deref().is_some_and(|area_type| self.is_avoided(area_type)) {
                    queue.push_back((next, barrier.or(Some(doors))));
                }
            }
        }
        None
    }

    pub(super) fn is_avoided(&self, name: &str) -> bool {
        self.avoid.iter().any(|avoided| avoided == name)
    }
}

fn leader(leaders: &mut [u32], mut zone: u32) -> u32 {
    while leaders[zone as usize] != zone {
        leaders[zone as usize] = leaders[leaders[zone as usize] as usize];
        zone = leaders[zone as usize];
    }
    zone
}
