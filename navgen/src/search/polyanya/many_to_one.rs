//! Many ways to one goal, from one search that spreads out from the goal.

use rustc_hash::FxHashMap;

use super::search;
use crate::Cancel;
use crate::bake::NONE;
use crate::mesh::{Mesh, Place};
use crate::search::Route;

/// The shortest way from each start to the goal, with the work divided among them. `None` where a one-way link rules
/// out searching backwards.
pub(crate) fn routes_to(mesh: &Mesh, starts: &[Place], goal: Place, cancel: &Cancel) -> Option<Vec<Option<Route>>> {
    let opposites = opposite_links(mesh)?;
    search(mesh, goal, starts, true, cancel, |search| {
        let work = search.work.div_ceil(starts.len().max(1) as u64);
        let route = |(&(_, root), &start): (&(f64, u32), &Place)| {
            (root != NONE).then(|| Route { work, ..reversed(search.route(root, goal, start), &opposites) })
        };
        Some(search.scratch.arrivals.iter().zip(starts).map(route).collect())
    })
}

/// Whether every way costs the same in both directions.
pub(crate) fn is_two_way(mesh: &Mesh) -> bool {
    opposite_links(mesh).is_some()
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
