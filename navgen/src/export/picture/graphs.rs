//! Draws each kind of graph.

use std::collections::BTreeMap;

use glam::DVec2;
use navd_api::{Grid, GridCell, Navmesh, NavmeshPolygon, Point, WaypointGraph};

use super::canvas::Canvas;
use super::ink::Ink;
use super::style;
use crate::export::colors;

/// Cells narrower than this many pixels are drawn as whole runs, with no lines between them.
const LEAST_CELL: f64 = 4.0;

/// Ground, by its area type.
type Ground<'a> = BTreeMap<Option<&'a str>, Ink>;

pub(super) fn navmesh(canvas: &mut Canvas, navmesh: &Navmesh, shows_edges: bool) {
    let corners: Vec<DVec2> = navmesh.vertices.iter().map(|vertex| canvas.at(*vertex)).collect();
    let (mut ground, mut portals, mut rim) = (Ground::new(), Ink::default(), Ink::default());
    for (index, polygon) in navmesh.polygons.iter().enumerate() {
        let ring = polygon.vertices.iter().map(|&vertex| corners[vertex]);
        ground.entry(polygon.area_type.as_deref()).or_default().ring(polygon.level, ring);
        for (ends, neighbor) in sides(polygon) {
            let ends = ends.map(|end| corners[end]);
            match neighbor {
                None => rim.line(polygon.level, ends),
                Some(neighbor) if neighbor > index => portals.line(polygon.level, ends),
                Some(_) => {}
            }
        }
    }
    draw_ground(canvas, &ground);
    let pen = canvas.pen * canvas.sparseness(navmesh.polygons.len());
    if shows_edges {
        canvas.draw(&portals, &style::faint(colors::GRAPH, 0.9 * pen, 0.55), None);
        canvas.draw(&rim, &style::stroke(if navmesh.radius > 0.0 { colors::GRAPH } else { colors::WALL }, pen), None);
    }
}

/// The two vertices of each side, and the polygon across it.
pub(super) fn sides(polygon: &NavmeshPolygon) -> impl Iterator<Item = ([usize; 2], Option<usize>)> {
    let ends = polygon.vertices.iter().zip(polygon.vertices.iter().cycle().skip(1));
    ends.map(|(&from, &to)| [from, to]).zip(polygon.neighbors.iter().copied())
}

pub(super) fn grid(canvas: &mut Canvas, grid: &Grid) {
    let layout = &grid.layout;
    let offset =
        |by: &Point| canvas.at(Point::new(layout.center.x + by.x, layout.center.y + by.y)) - canvas.at(layout.center);
    let outline: Vec<DVec2> = layout.outline.iter().map(offset).collect();
    let width = canvas.pixels(layout.cell_size);
    let mut ground = Ground::new();
    if width >= LEAST_CELL {
        // Cells are drawn a little small, so that the floor shows between them as lines.
        let shrink = 1.0 - (canvas.pen / width).min(0.15);
        for cell in &grid.cells {
            let center = canvas.at(cell.position);
            let ink = ground.entry(cell.area_type.as_deref()).or_default();
            ink.ring(cell.level, outline.iter().map(|corner| center + *corner * shrink));
        }
    } else {
        let (along, across) = (offset(&layout.x_step) / 2.0, offset(&layout.y_step) / 2.0);
        for run in grid.cells.chunk_by(continues) {
            let (start, end) = (canvas.at(run[0].position) - along, canvas.at(run[run.len() - 1].position) + along);
            let ink = ground.entry(run[0].area_type.as_deref()).or_default();
            ink.ring(run[0].level, [start - across, end - across, end + across, start + across]);
        }
    }
    draw_ground(canvas, &ground);
}

fn continues(cell: &GridCell, next: &GridCell) -> bool {
    let [x, y] = cell.cell.0;
    next.cell.0 == [x + 1, y] && next.level == cell.level && next.area_type == cell.area_type
}

pub(super) fn waypoints(canvas: &mut Canvas, graph: &WaypointGraph, floor: &Navmesh) {
    navmesh(canvas, floor, false);
    let pen = canvas.pen * canvas.sparseness(graph.nodes.len());
    let (mut edges, mut nodes) = (Ink::default(), Ink::default());
    for edge in &graph.edges {
        let (from, to) = (&graph.nodes[edge.from], &graph.nodes[edge.to]);
        edges.line(from.level, [canvas.at(from.position), canvas.at(to.position)]);
    }
    for node in graph.nodes.iter().filter(|node| node.generated) {
        nodes.dot(node.level, canvas.at(node.position), 2.4 * pen);
    }
    canvas.draw(&edges, &style::faint(colors::GRAPH, 0.7 * pen, 0.4), None);
    canvas.draw(&nodes, &style::fill(colors::GRAPH), None);
}

fn draw_ground(canvas: &mut Canvas, ground: &Ground) {
    for (area_type, ink) in ground {
        canvas.draw(ink, &style::fill(colors::terrain(*area_type)), *area_type);
    }
}
