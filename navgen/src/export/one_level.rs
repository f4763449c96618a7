//! Cuts a graph down to one of its levels.

use navd_api::{GraphLink, Grid, GridCrossing, Navmesh, WaypointGraph};

pub(super) fn navmesh(navmesh: &mut Navmesh, level: i32) {
    let is_kept: Vec<bool> = navmesh.polygons.iter().map(|polygon| polygon.level == level).collect();
    let places = retain(&mut navmesh.polygons, |index, _| is_kept[index]);
    let mut is_used = vec![false; navmesh.vertices.len()];
    navmesh.polygons.iter().flat_map(|polygon| &polygon.vertices).for_each(|&index| is_used[index] = true);
    let vertices = retain(&mut navmesh.vertices, |index, _| is_used[index]);
    retain(&mut navmesh.heights, |index, _| is_used[index]);
    for polygon in &mut navmesh.polygons {
        polygon.vertices.iter_mut().for_each(|index| *index = vertices[*index]);
        polygon.neighbors.iter_mut().for_each(|it| *it = it.filter(|&it| is_kept[it]).map(|it| places[it]));
    }
    keep_links(&mut navmesh.links, level, &places);
}

pub(super) fn grid(grid: &mut Grid, level: i32) {
    for GridCrossing { from_node, to_node } in std::mem::take(&mut grid.crossings) {
        let [from, to] = [from_node, to_node].map(|node| grid.cells[node].cell.0);
        let direction = grid.directions.iter().position(|step| step.0 == [to[0] - from[0], to[1] - from[1]]);
        grid.cells[from_node].moves &= !direction.map_or(0, |direction| 1 << direction);
    }
    let places = retain(&mut grid.cells, |_, cell| cell.level == level);
    keep_links(&mut grid.links, level, &places);
}

pub(super) fn waypoints(graph: &mut WaypointGraph, level: i32) {
    graph.edges.retain(|edge| [edge.from, edge.to].iter().all(|&node| graph.nodes[node].level == level));
    let places = retain(&mut graph.nodes, |_, node| node.level == level);
    graph.edges.iter_mut().for_each(|edge| (edge.from, edge.to) = (places[edge.from], places[edge.to]));
    keep_links(&mut graph.links, level, &places);
}

fn keep_links(links: &mut Vec<GraphLink>, level: i32, places: &[usize]) {
    links.retain(|link| link.from_level == level && link.to_level == level);
    links.iter_mut().for_each(|link| (link.from_node, link.to_node) = (places[link.from_node], places[link.to_node]));
}

/// Keeps some of `items`, and gives the new index of each that is kept, by its old one.
fn retain<T>(items: &mut Vec<T>, keep: impl Fn(usize, &T) -> bool) -> Vec<usize> {
    let (mut places, mut kept) = (Vec::with_capacity(items.len()), 0);
    items.retain(|item| {
        let is_kept = keep(places.len(), item);
        places.push(kept);
        kept += usize::from(is_kept);
        is_kept
    });
    places
}
