//! The waypoint graph: corners, the borders of areas, the ends of links and the map's own waypoints.
//!
//! Each point is joined to the nearest that it sees in each of twelve directions. That is a Yao graph: its edges grow
//! linearly with its points, yet it joins all that the mesh joins, by ways that are not much longer.

mod network;
mod sites;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::Result;
use crate::geometry::segment_distance;
use crate::mesh::{Mesh, Place, PolygonId};
use crate::navdata::Footprint;
use crate::navdata::{NavData, Navigator};
use crate::visibility::Cone;
use crate::visibility::Eye;
pub(super) use network::find;
pub(crate) use network::within;
pub(crate) use sites::{Site, Sites};

const SECTORS: usize = 12;

/// Points, and the clear lines between them.
pub(crate) struct Waypoints {
    mesh: Arc<Mesh>,
    pub sites: Sites,
    /// The sites that touch each polygon.
    by_polygon: FxHashMap<PolygonId, SmallVec<[u32; 4]>>,
    /// Both directions of each edge, sorted.
    pub edges: Vec<[u32; 2]>,
    /// Where each site's edges start, and then their number.
    starts: Vec<u32>,
    /// The mesh's links, sorted by the site that they leave.
    links_by_start: Vec<u32>,
}

impl Footprint for Waypoints {
    fn bytes(&self) -> usize {
        let by_polygon = self.by_polygon.capacity() * size_of::<(PolygonId, SmallVec<[u32; 4]>)>();
        size_of_val(&*self.sites.all) + by_polygon + size_of_val(&*self.edges) + size_of_val(&*self.starts)
    }
}

impl Waypoints {
    /// The graph of a navigator's mesh, from the world's cache.
    pub fn of(data: &NavData, navigator: &Navigator) -> Result<Arc<Self>> {
        // The graph keeps its mesh alive, so no other can take that address.
        data.cached(Arc::as_ptr(navigator.mesh()), || Self::build(data, navigator))
    }

    fn build(data: &NavData, navigator: &Navigator) -> Result<Self> {
        let (mesh, sites) = (navigator.mesh(), Sites::of(data, navigator)?);
        let mut by_polygon = FxHashMap::<_, SmallVec<_>>::default();
        for (site, index) in sites.all.iter().zip(0..) {
            Eye::new(mesh, site.place)
                .polygons
                .iter()
                .for_each(|&polygon| by_polygon.entry(polygon).or_default().push(index));
        }
        let mut links_by_start: Vec<_> = (0..sites.link_ends.len() as u32).collect();
        links_by_start.sort_by_key(|&link| sites.link_ends[link as usize][0]);
        let mesh = Arc::clone(mesh);
        let mut graph = Self { mesh, sites, by_polygon, edges: Vec::new(), starts: Vec::new(), links_by_start };
        let mut edges = Vec::new();
        for (site, index) in graph.sites.all.iter().zip(0..) {
            data.check_cancelled()?;
            let others = graph.neighbors(site.place, site.wall, Some(index));
            edges.extend(others.into_iter().flat_map(|other| [[index, other], [other, index]]));
        }
        edges.sort_unstable();
        edges.dedup();
        let start = |site| edges.partition_point(|edge| (edge[0] as usize) < site) as u32;
        graph.starts = (0..=graph.sites.all.len()).map(start).collect();
        graph.edges = edges;
        Ok(graph)
    }

    /// The sites that one is joined to.
    fn joined_to(&self, site: u32) -> impl Iterator<Item = u32> {
        self.edges[self.starts[site as usize] as usize..self.starts[site as usize + 1] as usize]
            .iter()
            .map(|edge| edge[1])
    }

    /// The sites to join a place to. Sectors start along `wall`, so that none holds both sides of a corner.
    fn neighbors(&self, place: Place, wall: DVec2, own: Option<u32>) -> Vec<u32> {
        let eye = Eye::new(&self.mesh, place);
        if !self.mesh.is_newel_at(eye.point) {
            return self.nearest_seen(eye, place, wall, own);
        }
        // Round a newel one sector lies on several floors, and the nearest site of one must not hide the others'.
        let each = eye.polygons.iter().map(|&polygon| Eye::within(&self.mesh, eye.point, smallvec![polygon]));
        let found: BTreeSet<u32> = each.flat_map(|eye| self.nearest_seen(eye, place, wall, own)).collect();
        found.into_iter().collect()
    }

    /// The nearest site in each sector, sorted.
    fn nearest_seen(&self, mut eye: Eye, place: Place, wall: DVec2, own: Option<u32>) -> Vec<u32> {
        let (origin, around) = (eye.point, eye.polygons.clone());
        let mut found = Vec::new();
        for sector in Cone::fan(wall, std::f64::consts::TAU, SECTORS) {
            // The nearest site, and the nearest that is free to pass: a dear one must not hide the way round it.
            let mut nearest = [(f64::INFINITY, None); 2];
            let mut look = |polygon: PolygonId, cone: Cone, nearest: &mut [(f64, Option<u32>); 2]| {
                for &index in self.by_polygon.get(&polygon).into_iter().flatten().filter(|&&index| Some(index) != own) {
                    let site = &self.sites.all[index as usize];
                    let (offset, distance) = (site.pinned - origin, site.pinned.distance(origin));
                    if distance >= nearest[1].0 || !cone.contains(offset) || !self.mesh.sees(place, site.place) {
                        continue;
                    }
                    if distance == 0.0 {
                        found.push(index);
                        continue;
                    }
                    let kinds = if site.toll > 0.0 { &mut nearest[..1] } else { &mut nearest[..] };
                    kinds.iter_mut().filter(|best| distance < best.0).for_each(|best| *best = (distance, Some(index)));
                }
            };
            around.iter().for_each(|&polygon| look(polygon, sector, &mut nearest));
            eye.sweep(sector, |edge, cone| {
                let Some(twin) = edge.twin else { return false };
                let is_near = segment_distance(origin, edge.from, edge.to) < nearest[1].0;
                if is_near {
                    look(self.mesh.polygon_of(twin), cone, &mut nearest);
                }
                is_near
            });
            found.extend(nearest.iter().filter_map(|best| best.1));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
