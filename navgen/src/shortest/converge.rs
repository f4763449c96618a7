//! Many ways to one goal, from one search that spreads out from the goal.

use rustc_hash::FxHashMap;

use super::search;
use crate::bake::NONE;
use crate::mesh::{Mesh, Place};
use crate::{Navigator, Route};

impl Navigator {
    /// The cheapest way from each start to one goal, as [`route`](Self::route) would give it.
    ///
    /// They share one search, whose work is divided among them, unless terrain costs or one-way links rule that out.
    pub fn routes_to(&self, starts: &[Place], goal: Place) -> Vec<Option<Route>> {
        let Some(opposites) = opposite_links(self.mesh()).filter(|_| self.is_uniform()) else {
            return starts.iter().map(|&start| self.route(start, &[goal])).collect();
        };
        search(self.mesh(), goal, starts, true, |search| {
            let work = search.work.div_ceil(starts.len().max(1) as u64);
            let route = |(&(_, root), &start): (&(f64, u32), &Place)| {
                (root != NONE).then(|| Route { work, ..reversed(search.route(root, goal, start), &opposites) })
            };
            search.scratch.arrivals.iter().zip(starts).map(route).collect()
        })
    }
}

/// For each link, the index of the one that leads back. `None` if any has none.
fn opposite_links(mesh: &Mesh) -> Option<Vec<u32>> {
    let (mut unpaired, mut opposites) = (FxHashMap::default(), vec![NONE; mesh.links().len()]);
    for (index, link) in (0..).zip(mesh.links()) {
        if let Some(other) = unpaired.insert(std::sync::Arc::as_ptr(&link.link), index) {
            (opposites[index as usize], opposites[other as usize]) = (other, index);
        }
    }
    (!opposites.contains(&NONE)).then_some(opposites)
}

fn reversed(mut route: Route, opposites: &[u32]) -> Route {
    route.stops.reverse();
    for index in 1..route.stops.len() {
        route.stops[index - 1].link = route.stops[index].link.take().map(|link| opposites[link as usize]);
    }
    route
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use navd_api::{Link, MapDocument, Shape};

    use crate::{Profile, World};

    #[test]
    fn shared_routes_are_the_ones_found_singly() {
        for one_way in [false, true] {
            let pillars = (0..20).map(|n| Shape::circle([f64::from(4 + n * 7 % 33), f64::from(3 + n * 11 % 35)], 1.3));
            let hatch = Link { from: [1.0, 1.0].into(), to: [39.0, 38.0].into(), cost: Some(2.0), ..Link::default() };
            let document = MapDocument {
                walkable: vec![Shape::rect([0.0, 0.0], [40.0, 40.0]), Shape::rect([50.0, 0.0], [60.0, 40.0])],
                obstacles: pillars.collect(),
                links: vec![Link { one_way, ..hatch }],
                ..MapDocument::default()
            };
            let navigator = World::new(document).unwrap().navigator(&Profile::default()).unwrap();
            let points = (0..90).map(|n| DVec2::new(f64::from(n * 13 % 59) + 0.3, f64::from(n * 17 % 39) + 0.6));
            let starts: Vec<_> = points.filter_map(|point| navigator.mesh().locate(point, 0)).collect();
            let goal = navigator.mesh().locate(DVec2::new(37.0, 39.0), 0).unwrap();
            for (&start, shared) in starts.iter().zip(navigator.routes_to(&starts, goal)) {
                assert_eq!(shared.map(|route| route.stops), navigator.route(start, &[goal]).map(|route| route.stops));
            }
        }
    }
}
