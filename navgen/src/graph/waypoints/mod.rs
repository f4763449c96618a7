//! The waypoint graph: corners, the borders of areas, the ends of links and the map's own waypoints.
//!
//! Each point is joined to the nearest that it sees in each of twelve directions. That is a Yao graph: its edges grow
//! linearly with its points, yet it joins all that the mesh joins, by ways that are not much longer.

mod neighbors;
mod network;
mod site_tree;
mod sites;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::site_tree::SiteTree;
use crate::mesh::{Mesh, PolygonId};
use crate::navdata::Footprint;
use crate::navdata::{NavData, Navigator};
use crate::visibility::Eye;
use crate::{Result, budget};
pub(super) use network::find;
pub(crate) use network::within;
pub(crate) use sites::{Site, Sites};

/// Points, and the clear lines between them.
pub(crate) struct Waypoints {
    mesh: Arc<Mesh>,
    pub sites: Sites,
    /// The sites that touch each polygon.
    by_polygon: FxHashMap<PolygonId, SiteTree>,
    /// All of them.
    everywhere: SiteTree,
    /// Both directions of each edge, sorted.
    pub edges: Vec<[u32; 2]>,
    /// Where each site's edges start, and then their number.
    starts: Vec<u32>,
    /// The mesh's links, sorted by the site that they leave.
    links_by_start: Vec<u32>,
}

impl Footprint for Waypoints {
    fn bytes(&self) -> usize {
        let by_polygon = self.by_polygon.capacity() * size_of::<(PolygonId, SiteTree)>()
            + self.by_polygon.values().chain([&self.everywhere]).map(SiteTree::heap_bytes).sum::<usize>();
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
        let mut by_polygon = FxHashMap::<_, SiteTree>::default();
        for (site, index) in sites.all.iter().zip(0..) {
            data.check_cancelled()?;
            Eye::new(mesh, site.place)
                .polygons
                .iter()
                .for_each(|&polygon| by_polygon.entry(polygon).or_default().push(index));
        }
        by_polygon.values_mut().for_each(|tree| tree.arrange(&sites.all));
        let mut everywhere = SiteTree::default();
        (0..sites.all.len() as u32).for_each(|site| everywhere.push(site));
        everywhere.arrange(&sites.all);
        let mut links_by_start: Vec<_> = (0..sites.link_ends.len() as u32).collect();
        links_by_start.sort_by_key(|&link| sites.link_ends[link as usize][0]);
        let mesh = Arc::clone(mesh);
        let mut graph =
            Self { mesh, sites, by_polygon, everywhere, edges: Vec::new(), starts: Vec::new(), links_by_start };
        let mut edges = Vec::new();
        for (site, index) in graph.sites.all.iter().zip(0..) {
            data.check_cancelled()?;
            let others = graph.neighbors(site.place, site.wall, Some(index));
            budget::grow(&mut edges, 2 * others.len())?;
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
}
