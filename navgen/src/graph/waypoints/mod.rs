//! The waypoint graph: corners, the borders of areas, the ends of links and the map's own waypoints.
//!
//! Each point is joined to the nearest that it sees in each of twelve directions. That is a Yao graph: its edges grow
//! linearly with its points, yet it joins all that the mesh joins, by ways that are not much longer.

mod follow;
mod lists;
mod neighbors;
mod network;
mod site_tree;
mod sites;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use self::follow::Legacy;
use self::lists::Lists;
use self::site_tree::{Node, SiteTree};
use crate::geometry::Bounds;
use crate::mesh::{Mesh, PolygonId};
use crate::navdata::{Footprint, NavData, Navigator, OnMesh};
use crate::visibility::Eye;
use crate::{Result, budget};
pub(super) use network::find;
pub(crate) use network::within;
pub(crate) use sites::{Site, Sites};

/// About what the tree of all sites takes for each.
const TREE_BYTES_PER_SITE: usize = 20;

/// Points, and the clear lines between them.
pub(crate) struct Waypoints {
    mesh: Arc<Mesh>,
    pub sites: Sites,
    /// The polygons that each site touches.
    polygons: Lists<PolygonId>,
    /// The sites that touch each polygon, by its slot.
    by_polygon: Lists<u32>,
    /// The trees over those, where they are many.
    trees: FxHashMap<PolygonId, Box<[Node]>>,
    /// All sites and their tree, built on first use.
    everywhere: OnceLock<(Vec<u32>, Box<[Node]>)>,
    /// For each site, its nearest in each direction, sorted. An edge leads both ways, whichever end chose it.
    chosen: Lists<u32>,
    /// For each site, those that chose it, sorted.
    choosers: Lists<u32>,
    /// For each site, a box round all that its choice depends on.
    outlooks: Vec<Bounds>,
    /// The mesh's links, sorted by the site that they leave.
    links_by_start: Vec<u32>,
}

impl Footprint for Waypoints {
    fn bytes(&self) -> usize {
        let lists = [&self.by_polygon, &self.chosen, &self.choosers].map(Lists::heap_bytes);
        self.sites.all.capacity() * size_of::<Site>()
            + self.outlooks.len() * (size_of::<Bounds>() + TREE_BYTES_PER_SITE)
            + self.trees.values().map(|nodes| size_of_val(&**nodes)).sum::<usize>()
            + self.polygons.heap_bytes()
            + lists.iter().sum::<usize>()
    }
}

impl OnMesh for Waypoints {
    fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }
}

impl Waypoints {
    /// The graph of a navigator's mesh, from the world's cache.
    pub fn of(data: &NavData, navigator: &Navigator) -> Result<Arc<Self>> {
        data.graph(navigator.mesh(), (), |earlier| {
            let sites = Sites::of(data, navigator)?;
            let legacy = earlier.and_then(|earlier| Legacy::of(earlier, navigator.mesh(), &sites));
            let mut graph = Self::unjoined(data, navigator.mesh(), sites, legacy.as_ref())?;
            graph.join(data, legacy.as_ref()).map(|()| graph)
        })
    }

    /// Files the sites by polygon.
    fn unjoined(data: &NavData, mesh: &Arc<Mesh>, sites: Sites, legacy: Option<&Legacy>) -> Result<Self> {
        let mut polygons = Lists::default();
        for (index, site) in sites.all.iter().enumerate() {
            if let Some(kept) = legacy.and_then(|legacy| legacy.polygons(index)) {
                polygons.push(kept.iter().copied())?;
            } else {
                data.check_cancelled()?;
                polygons.push(Eye::new(mesh, site.place).polygons.into_iter())?;
            }
        }
        let mut by_polygon = polygons.inverted(mesh.polygon_slots(), |polygon| mesh.polygon_slot(polygon))?;
        let mut tree =
            |polygon| Some((polygon, site_tree::arrange(&mut by_polygon[mesh.polygon_slot(polygon)], &sites.all)?));
        let trees = mesh.polygons().filter_map(&mut tree).collect();
        let mut links_by_start: Vec<_> = (0..sites.link_ends.len() as u32).collect();
        links_by_start.sort_by_key(|&link| sites.link_ends[link as usize][0]);
        let (mesh, (everywhere, chosen, choosers, outlooks)) = (Arc::clone(mesh), Default::default());
        Ok(Self { mesh, sites, polygons, by_polygon, trees, everywhere, chosen, choosers, outlooks, links_by_start })
    }

    fn join(&mut self, data: &NavData, legacy: Option<&Legacy>) -> Result<()> {
        let (mut chosen, mut outlooks) = (Lists::default(), Vec::new());
        budget::grow(&mut outlooks, self.sites.all.len())?;
        for (index, site) in self.sites.all.iter().enumerate() {
            if let Some((others, outlook)) = legacy.and_then(|legacy| legacy.choice(index)) {
                chosen.push(others)?;
                outlooks.push(outlook);
            } else {
                data.check_cancelled()?;
                let (others, outlook) = self.neighbors(site.place, site.wall, Some(index as u32));
                chosen.push(others.into_iter())?;
                outlooks.push(outlook);
            }
        }
        self.choosers = chosen.inverted(outlooks.len(), |site| site as usize)?;
        (self.chosen, self.outlooks) = (chosen, outlooks);
        Ok(())
    }

    /// The sites that touch a polygon.
    #[inline]
    fn sites_of(&self, polygon: PolygonId) -> SiteTree<'_> {
        SiteTree::new(&self.by_polygon[self.mesh.polygon_slot(polygon)], || &self.trees[&polygon])
    }

    fn all_sites(&self) -> SiteTree<'_> {
        let (members, nodes) = self.everywhere.get_or_init(|| {
            let mut members: Vec<u32> = (0..self.sites.all.len() as u32).collect();
            let nodes = site_tree::arrange(&mut members, &self.sites.all);
            (members, nodes.unwrap_or_default())
        });
        SiteTree::new(members, || nodes)
    }

    /// The sites that one is joined to, ascending.
    fn joined_to(&self, site: u32) -> impl Iterator<Item = u32> {
        let mut lists = [&self.chosen[site as usize], &self.choosers[site as usize]];
        std::iter::from_fn(move || {
            let least = *lists.iter().filter_map(|list| list.first()).min()?;
            lists = lists.map(|list| &list[usize::from(list.first() == Some(&least))..]);
            Some(least)
        })
    }

    /// Each edge once, from its lower site, sorted.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let above = move |from: u32| {
            self.joined_to(from).filter(move |&to| to > from).map(move |to| [from as usize, to as usize])
        };
        (0..self.sites.all.len() as u32).flat_map(above)
    }
}
