//! The nearest sites that a place sees in each direction.

use std::f64::consts::TAU;

use glam::DVec2;
use smallvec::smallvec;

use super::Waypoints;
use super::site_tree::{Look, Nearest, SiteTree};
use crate::geometry::{Bounds, segment_distance};
use crate::mesh::Place;
use crate::visibility::{Cone, Eye};

const SECTORS: usize = 12;
/// A sweep is depth first, so it may cross much of a dense mesh before it meets the site next door. One that has passed
/// this many portals starts again within a short range, which doubles until it holds the nearest site.
const PLAIN_PORTALS: usize = 64;
/// A sweep also splits at every vertex, even of areas that others hide. Past this many portals, rays are tried instead,
const DENSE_PORTALS: usize = 1024;
/// unless walls stop this many of them.
const MOST_BLOCKED_RAYS: usize = 16;

const NONE_YET: Nearest = [(f64::INFINITY, None); 2];

impl Waypoints {
    /// The sites to join a place to, sorted, and a box round all that they depend on. Sectors start along `wall`, so
    /// that none holds both sides of a corner.
    pub(super) fn neighbors(&self, place: Place, wall: DVec2, own: Option<u32>) -> (Vec<u32>, Bounds) {
        let eye = Eye::new(&self.mesh, place);
        let outlook = Bounds::of([place.point, eye.point]);
        let mut viewer = Viewer { graph: self, place, origin: eye.point, own, found: Vec::new(), outlook };
        if self.mesh.is_newel_at(eye.point) {
            // Round a newel one sector lies on several floors, and the nearest site of one must not hide the others'.
            for &polygon in &eye.polygons {
                viewer.look_around(Eye::within(&self.mesh, eye.point, smallvec![polygon]), wall);
            }
        } else {
            viewer.look_around(eye, wall);
        }
        viewer.found.sort_unstable();
        viewer.found.dedup();
        (viewer.found, viewer.outlook)
    }
}

struct Viewer<'a> {
    graph: &'a Waypoints,
    place: Place,
    origin: DVec2,
    own: Option<u32>,
    found: Vec<u32>,
    outlook: Bounds,
}

impl Viewer<'_> {
    fn look_around(&mut self, mut eye: Eye, wall: DVec2) {
        for sector in Cone::fan(wall, TAU, SECTORS) {
            // The nearest site, and the nearest that is free to pass: a dear one must not hide the way round it.
            let nearest = self.nearest_in(&mut eye, sector);
            self.found.extend(nearest.iter().filter_map(|best| best.1));
        }
    }

    fn nearest_in(&mut self, eye: &mut Eye, sector: Cone) -> Nearest {
        let (mut range, mut portals) = (f64::INFINITY, PLAIN_PORTALS);
        loop {
            let (nearest, least_skipped) = self.sweep(eye, sector, range, &mut portals);
            if least_skipped > nearest[1].0 || least_skipped.is_infinite() {
                return nearest;
            }
            if range.is_infinite() {
                portals = DENSE_PORTALS;
            } else if portals == 0 && self.graph.mesh.is_newel_at(self.origin) {
                // Rays would find the sites of the other floors too.
                portals = usize::MAX;
            } else if portals == 0 {
                let mut nearest = NONE_YET;
                // Whether it gives up depends on the tree, which any site shapes.
                self.outlook = Bounds { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };
                if self.look(self.graph.all_sites(), sector, &mut nearest, MOST_BLOCKED_RAYS) {
                    return nearest;
                }
                portals = usize::MAX;
            }
            range = 2.0 * least_skipped;
        }
    }

    /// Passes at most `portals`, and none beyond `range`. Also gives the distance of the nearest that it so skipped.
    fn sweep(&mut self, eye: &mut Eye, sector: Cone, range: f64, portals: &mut usize) -> (Nearest, f64) {
        let (graph, mut nearest, mut least_skipped) = (self.graph, NONE_YET, f64::INFINITY);
        for &polygon in &eye.polygons {
            self.look(graph.sites_of(polygon), sector, &mut nearest, usize::MAX);
        }
        eye.sweep(sector, |edge, cone| {
            self.outlook = self.outlook.union(Bounds { min: edge.from.min(edge.to), max: edge.from.max(edge.to) });
            let Some(twin) = edge.twin else { return false };
            let distance = segment_distance(self.origin, edge.from, edge.to);
            if distance >= nearest[1].0 {
                return false;
            }
            if distance > range || *portals == 0 {
                least_skipped = least_skipped.min(distance);
                return false;
            }
            *portals -= 1;
            self.look(graph.sites_of(graph.mesh.polygon_of(twin)), cone, &mut nearest, usize::MAX);
            true
        });
        (nearest, least_skipped)
    }

    /// Casts rays at the sites that would be nearer. False where it gave up, as `most_blocked` were stopped.
    fn look(&mut self, tree: SiteTree, cone: Cone, nearest: &mut Nearest, most_blocked: usize) -> bool {
        let (mesh, sites, origin, mut blocked) = (&self.graph.mesh, &self.graph.sites.all, self.origin, 0);
        let accepts = |index: u32, distance: f64| {
            if Some(index) == self.own || blocked == most_blocked {
                return false;
            }
            let place = sites[index as usize].place;
            self.outlook = self.outlook.union(Bounds::around(place.point, 0.0));
            let is_seen = mesh.sees(self.place, place);
            blocked += usize::from(!is_seen);
            self.found.extend((is_seen && distance == 0.0).then_some(index));
            is_seen && distance > 0.0
        };
        tree.improve(&mut Look { sites, origin, cone, accepts }, nearest);
        blocked < most_blocked
    }
}
