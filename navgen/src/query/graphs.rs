//! The three graphs as contract types.

use navd_api::{
    Cell, GraphLink, GraphQuery, GridCell, GridCrossing, GridQuery, Navmesh, NavmeshPolygon, WaypointEdge,
    WaypointGraph, WaypointNode,
};
use rustc_hash::FxHashMap;

use super::height_of;
use crate::graph::grid::{Grid, Layout};
use crate::graph::waypoints::Waypoints;
use crate::mesh::{Mesh, MeshLink, PolygonId};
use crate::navdata::{NavData, Profile};
use crate::search::polyline::clear_leg;
use crate::{Result, budget};

pub(crate) fn navmesh(data: &NavData, query: &GraphQuery) -> Result<Navmesh> {
    let navigator = data.navigator(&Profile { radius: query.radius, ..Profile::default() })?;
    let mesh = navigator.mesh();
    let mut numbers = vec![0; mesh.polygon_slots()];
    mesh.polygons().enumerate().for_each(|(number, polygon)| numbers[mesh.polygon_slot(polygon)] = number);
    let number = |polygon: PolygonId| numbers[mesh.polygon_slot(polygon)];

    let (mut vertices, mut heights, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
    let polygons = mesh.polygons().map(|polygon| {
        let level = mesh.level(polygon);
        let corners = mesh.edges(polygon).map(|edge| {
            *known.entry((level, edge.from.to_array().map(f64::to_bits))).or_insert_with(|| {
                vertices.push(data.to_point(edge.from));
                heights.extend(data.source().height_at(edge.from, level));
                vertices.len() - 1
            })
        });
        NavmeshPolygon {
            vertices: corners.collect(),
            neighbors: mesh.edges(polygon).map(|edge| edge.twin.map(|twin| number(mesh.polygon_of(twin)))).collect(),
            area_type: mesh.area_type(polygon).map(str::to_owned),
            level,
        }
    });
    let polygons = budget::collect(polygons)?;
    let links =
        mesh.links().iter().map(|link| graph_link(data, mesh, link, [link.from.polygon, link.to.polygon].map(number)));
    Ok(Navmesh { radius: mesh.radius(), vertices, heights, polygons, links: links.collect() })
}

pub(crate) fn grid(data: &NavData, query: &GridQuery) -> Result<navd_api::Grid> {
    let navigator = data.navigator(&Profile { radius: query.radius, ..Profile::default() })?;
    let mesh = navigator.mesh();
    let grid = Grid::of(data, &navigator, Layout::new(data, query.shape, query.cell_size)?)?;
    let free = || (0..grid.moves.len()).filter(|&index| grid.is_free(index));
    budget::reserve(free().count() * size_of::<(usize, GridCell)>())?;
    let free: Vec<_> = free().collect();
    let cells = free.iter().map(|&index| {
        let place = grid.place(index);
        GridCell {
            cell: Cell(grid.cell(index).into()),
            position: data.to_point(place.point),
            level: mesh.level(place.polygon),
            height: height_of(data, mesh, place),
            moves: grid.crossings_from(index).fold(grid.moves[index], |moves, it| moves | 1 << it.direction),
            area_type: mesh.area_type(place.polygon).map(str::to_owned),
        }
    });
    let node = |index: usize| free.partition_point(|&other| other < index);
    let crossings = grid.crossings.iter().map(|it| GridCrossing { from_node: node(it.from), to_node: node(it.to) });
    let links = grid.links.iter().map(|link| {
        let nodes = [link.from, link.to].map(node);
        graph_link(data, mesh, &mesh.links()[link.link as usize], nodes)
    });
    Ok(navd_api::Grid {
        radius: mesh.radius(),
        layout: grid.layout.describe(data),
        directions: grid.layout.directions().iter().map(|&step| Cell(step.into())).collect(),
        cells: budget::collect(cells)?,
        crossings: crossings.collect(),
        links: links.collect(),
    })
}

pub(crate) fn waypoint_graph(data: &NavData, query: &GraphQuery) -> Result<WaypointGraph> {
    let navigator = data.navigator(&Profile { radius: query.radius, ..Profile::default() })?;
    let (mesh, graph) = (navigator.mesh(), Waypoints::of(data, &navigator)?);
    let sites = &graph.sites.all;
    let nodes = sites.iter().map(|site| WaypointNode {
        position: site.position(data),
        level: mesh.level(site.place.polygon),
        height: height_of(data, mesh, site.place),
        generated: site.waypoint.is_none(),
        id: site.id(),
        tags: site.tags().to_vec(),
        cost: site.toll,
    });
    let edges = graph.edges().map(|[from, to]| WaypointEdge {
        from,
        to,
        cost: clear_leg(navigator.terrain(), sites[from].place, sites[to].place),
    });
    let links = mesh.links().iter().zip(&graph.sites.link_ends);
    let links = links.map(|(link, ends)| graph_link(data, mesh, link, ends.map(|site| site as usize)));
    Ok(WaypointGraph {
        radius: mesh.radius(),
        nodes: nodes.collect(),
        edges: budget::collect(edges)?,
        links: links.collect(),
    })
}

fn graph_link(data: &NavData, mesh: &Mesh, link: &MeshLink, [from_node, to_node]: [usize; 2]) -> GraphLink {
    GraphLink {
        id: link.link.id.clone(),
        link_type: link.link.link_type.clone(),
        from: data.to_point(link.from.point),
        to: data.to_point(link.to.point),
        from_level: mesh.level(link.from.polygon),
        to_level: mesh.level(link.to.polygon),
        from_height: height_of(data, mesh, link.from),
        to_height: height_of(data, mesh, link.to),
        from_node,
        to_node,
        cost: link.cost,
    }
}
