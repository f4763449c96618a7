//! Where an agent can get to within a budget.

use std::collections::BTreeMap;

use navd_api::{Cell, GraphKind, GridShape, Point, ReachCell, ReachPolygon, ReachQuery, ReachReply, ReachWaypoint};

use super::region::Patch;
use super::rings::without_straight_points;
use super::{QueryContext, check, height_of};
use crate::Result;
use crate::geometry::{Ring, signed_area};
use crate::graph::grid::{CellGraph, Flow, Grid, Layout, shape_of};
use crate::graph::waypoints::{self, Waypoints};
use crate::lattice::boolean::union;
use crate::mesh::Place;
use crate::navdata::{NavData, Navigator};

/// A sum of steps that passes the budget by this share is within it but for rounding.
const ROUNDING: f64 = 1e-9;

pub(crate) fn reach(data: &NavData, query: &ReachQuery) -> Result<ReachReply> {
    check::size(query.max_cost, "max_cost")?;
    let context = QueryContext::new(data, query.radius, &query.costs, &query.avoid, query.snap)?;
    let (navigator, budget) = (&context.navigator, query.max_cost * (1.0 + ROUNDING));
    let mut reply = ReachReply::default();
    match (context.start(query.from, (query.from_level, query.from_height), "/from")?, shape_of(query.graph)) {
        (from, Some(shape)) => reply.cells = cells_within(data, navigator, from, budget, shape, query)?,
        (Some(from), _) if query.graph == GraphKind::Waypoints => {
            reply.waypoints = waypoints_within(data, navigator, from, budget)?
        }
        (Some(from), _) => reply.polygons = region_within(data, navigator, from, query.max_cost)?,
        (None, _) => {}
    }
    reply.warnings.extend((!query.blocked.is_empty() && shape_of(query.graph).is_none()).then(|| navd_api::Warning {
        code: "not_applied".into(),
        detail: "`blocked` takes cells, so it applies only to `grid` and `hex`".into(),
        pointer: "/blocked".into(),
    }));
    Ok(reply)
}

fn cells_within(
    data: &NavData,
    navigator: &Navigator,
    from: Option<Place>,
    budget: f64,
    shape: GridShape,
    query: &ReachQuery,
) -> Result<Vec<ReachCell>> {
    let grid = Grid::of(data, navigator, Layout::new(data, Some(shape), query.cell_size)?)?;
    let start = from.and_then(|from| grid.join(from));
    let mut graph = CellGraph::new(&grid, navigator, query.diagonal.unwrap_or(true), Flow::Outwards);
    let level = from.map_or(query.from_level, |from| navigator.mesh().level(from.polygon));
    graph.take(data, &query.blocked, level, start.as_slice())?;
    let search = graph.flood(data, start.as_slice(), budget)?;
    crate::budget::reserve(search.closed().len() * size_of::<ReachCell>())?;
    let mut cells = Vec::with_capacity(search.closed().len());
    cells.extend(search.closed().filter(|visit| visit.g <= budget).map(|visit| {
        let layer = grid.layer_of(visit.node.index);
        let cell = layer.cell(visit.node.index);
        ReachCell {
            cell: Cell(cell.into()),
            position: data.to_point(grid.layout.center(cell)),
            level: layer.level,
            height: data.source().height_at(grid.layout.center(cell), layer.level),
            cost: visit.g,
        }
    }));
    drop(search);
    cells.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    Ok(cells)
}

fn waypoints_within(data: &NavData, navigator: &Navigator, from: Place, budget: f64) -> Result<Vec<ReachWaypoint>> {
    let (mesh, graph) = (navigator.mesh(), Waypoints::of(data, navigator)?);
    let describe = |(site, cost): (usize, f64)| {
        let site = &graph.sites.all[site];
        ReachWaypoint {
            id: site.id(),
            position: site.position(data),
            level: mesh.level(site.place.polygon),
            height: height_of(data, mesh, site.place),
            cost,
        }
    };
    Ok(waypoints::within(navigator, &graph, from, budget).into_iter().map(describe).collect())
}

fn region_within(data: &NavData, navigator: &Navigator, from: Place, budget: f64) -> Result<Vec<ReachPolygon>> {
    let mesh = navigator.mesh();
    let mut by_level = BTreeMap::<i32, Vec<Ring>>::new();
    for patch in Patch::all_within(navigator, from, budget) {
        data.check_cancelled()?;
        by_level.entry(mesh.level(patch.polygon)).or_default().extend(patch.outline(mesh));
    }
    let outline = |ring: &Ring| -> Vec<Point> {
        let ring = ring.iter().map(|&point| mesh.frame().to_plane(point)).collect();
        let corners = without_straight_points(ring, mesh.tolerance() / 2.0).into_iter();
        corners.map(|corner| data.to_point(mesh.frame().tidy(corner))).collect()
    };
    let mut polygons = Vec::new();
    for (level, patches) in by_level {
        // Each outer ring is followed by its holes.
        for piece in union(&patches).chunk_by(|_, next| signed_area(next) < 0.0) {
            let holes = piece[1..].iter().map(outline).filter(|hole| !hole.is_empty()).collect();
            let polygon = outline(&piece[0]);
            let height = |&corner: &Point| data.source().height_at(data.to_plane(corner, "").ok()?, level);
            polygons.push(ReachPolygon { heights: polygon.iter().filter_map(height).collect(), polygon, holes, level });
        }
    }
    polygons.retain(|piece| !piece.polygon.is_empty());
    Ok(polygons)
}
