//! What the graph of an earlier mesh still knows after an edit.
//!
//! A site's choice of neighbours stands if nothing has changed within its *outlook*: the box round all that it looked at.

use std::cell::LazyCell;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Site, Sites, Waypoints};
use crate::geometry::Bounds;
use crate::mesh::{Difference, Mesh, PolygonId};
use crate::source::Region;

/// The index of an earlier site that is not among the new.
const GONE: u32 = u32::MAX;

/// An earlier graph, and how its sites answer to those of a new one.
pub(super) struct Legacy<'a> {
    graph: &'a Waypoints,
    /// For each earlier site, its index now.
    renumbered: Vec<u32>,
    /// For each new site, the earlier one whose choice it can keep.
    kept: Vec<Option<u32>>,
}

impl<'a> Legacy<'a> {
    /// `None` where the meshes are not cut into the same tiles.
    pub fn of(graph: &'a Waypoints, mesh: &Mesh, sites: &Sites) -> Option<Self> {
        let mut difference = mesh.difference(&graph.mesh)?;
        let renumbered = pair_off(&graph.sites.all, &sites.all, &mut difference);
        let regions = difference.regions();
        let whole = regions.iter().fold(Bounds::EMPTY, |all, region| all.union(region.bounds));
        let mut kept = vec![None; sites.all.len()];
        for (((site, &outlook), &index), old) in graph.sites.all.iter().zip(&graph.outlooks).zip(&renumbered).zip(0..) {
            let is_disturbed = outlook.overlaps(whole) && is_changed(&graph.mesh, site, outlook, &regions);
            // A newel on any floor makes a site at that point look another way.
            let is_turned = |point| mesh.is_newel_at(point) != graph.mesh.is_newel_at(point);
            if index != GONE && !is_disturbed && !is_turned(site.pinned) && !is_turned(site.place.point) {
                kept[index as usize] = Some(old);
            }
        }
        Some(Self { graph, renumbered, kept })
    }

    /// The polygons that a site touches, if they are as they were.
    pub fn polygons(&self, site: usize) -> Option<&[PolygonId]> {
        Some(&self.graph.polygons[self.kept[site]? as usize])
    }

    /// A site's choice of neighbours and its outlook, if they are as they were.
    pub fn choice(&self, site: usize) -> Option<(impl ExactSizeIterator<Item = u32>, Bounds)> {
        let old = self.kept[site]? as usize;
        let others = self.graph.chosen[old].iter().map(|&other| self.renumbered[other as usize]);
        others.clone().all(|other| other != GONE).then_some((others, self.graph.outlooks[old]))
    }
}

/// For each earlier site, the same one among the new. Those of either that have no partner are added to `difference`.
///
/// Partners keep their order, which decides between sites that are equally near.
fn pair_off(earlier: &[Site], sites: &[Site], difference: &mut Difference) -> Vec<u32> {
    let mut add = |site: &Site| difference.add(site.place.polygon, Bounds::of([site.place.point, site.pinned]));
    let by_traits =
        LazyCell::new(|| (0..sites.len()).rev().map(|it| (digest(&sites[it]), it)).collect::<FxHashMap<_, _>>());
    let mut next = 0;
    let partner = |site: &Site| {
        let is_partner =
            |&index: &usize| index >= next && sites.get(index).is_some_and(|it| traits(it) == traits(site));
        let partner =
            Some(next).filter(is_partner).or_else(|| by_traits.get(&digest(site)).copied().filter(is_partner));
        match partner {
            Some(index) => sites[std::mem::replace(&mut next, index + 1)..index].iter().for_each(&mut add),
            None => add(site),
        }
        partner.map_or(GONE, |index| index as u32)
    };
    let partners = earlier.iter().map(partner).collect();
    sites[next..].iter().for_each(add);
    partners
}

/// All of a site that a choice of neighbours reads, and whether it is among the first.
fn traits(site: &Site) -> impl Hash + PartialEq + use<> {
    let points = [site.place.point, site.pinned, site.wall].map(|point| point.to_array().map(f64::to_bits));
    (points, site.place.polygon, site.toll > 0.0, site.waypoint.is_some())
}

fn digest(site: &Site) -> u64 {
    FxBuildHasher.hash_one(traits(site))
}

/// Whether an outlook meets a region on a level that can be seen in it. The regions are sorted by level.
fn is_changed(mesh: &Mesh, site: &Site, outlook: Bounds, regions: &[Region]) -> bool {
    let is_changed_on = |level: i32| {
        let regions = regions[regions.partition_point(|region| region.level < level)..].iter();
        regions.take_while(|region| region.level == level).any(|region| region.bounds.overlaps(outlook))
    };
    let level = mesh.level(site.place.polygon);
    !outlook.size().is_finite()
        || is_changed_on(level)
        || mesh.levels_beyond(level, outlook.grown(2.0 * mesh.tolerance())).any(is_changed_on)
}
