//! Paths on a grid.

use navd_api::{Algorithm, Cell, GridShape, PathQuery, PathReason, Trace};

use super::jump::{Jumps, next_move};
use super::{CellGraph, Flow, Grid, Layout, Step};
use crate::Result;
use crate::graph::Found;
use crate::mesh::Place;
use crate::navdata::{NavData, Navigator};
use crate::search::astar::{Search, Visit};
use crate::search::polyline::{Polyline, price};

/// The cheapest way from cell to cell, with a leg from the start to its cell and from the last cell to the goal.
pub(crate) fn find(
    data: &NavData,
    navigator: &Navigator,
    query: &PathQuery,
    shape: GridShape,
    [from, to]: [Place; 2],
    trace: Option<&mut Trace>,
) -> Result<Found> {
    let mesh = navigator.mesh();
    let grid = Grid::of(data, navigator, Layout::new(data, Some(shape), query.cell_size)?)?;
    let start = grid.join(from);
    let mut graph = CellGraph::new(&grid, navigator, query.diagonal, Flow::Outwards);
    graph.take(data, &query.blocked, mesh.level(from.polygon), start.as_slice())?;
    let Some(start) = start else { return Ok(Found { shortfall: Some(PathReason::FromBlocked), ..Found::default() }) };

    let goal = grid.join(to).filter(|&goal| !graph.occupied.contains(goal));
    let goals = goal.map_or_else(|| cells_beside(&graph, to), |goal| vec![goal]);
    let can_jump = shape == GridShape::Square && navigator.is_uniform() && graph.occupied.is_empty();
    let jump_to = goal.filter(|_| can_jump && query.algorithm == Algorithm::Best && trace.is_none());
    graph.aim_at(&goals);
    let mut search = graph.search_from(&[start]);
    let is_done = |visit: &Visit<Step>| goals.contains(&visit.node.index) || data.check_cancelled().is_err();
    let end = match jump_to {
        _ if goal.is_none() && !query.partial => None,
        Some(goal) => search.run(&mut Jumps::new(&graph, goal), is_done),
        None => search.run(&mut graph, is_done),
    };
    data.check_cancelled()?;
    if let Some(trace) = trace {
        *trace = search.trace(data.source(), |step| (grid.place(step.index).point, grid.layer_of(step.index).level));
    }

    let shortfall =
        if goal.is_none() { Some(PathReason::ToBlocked) } else { end.is_none().then_some(PathReason::Disconnected) };
    let way = match end {
        Some(end) => search.way_to(&end),
        None if !query.partial => return Ok(Found { shortfall, ..Found::default() }),
        // A search that failed has closed every cell that can be reached, unless it jumped.
        None if jump_to.is_some() => way_to_nearest(&grid, &graph.flood(data, &[start], f64::INFINITY)?, to),
        None => way_to_nearest(&grid, &search, to),
    };
    let (mut line, cells) = follow(&graph, from, &way);
    if from.point == to.point && cells.len() == 1 {
        line = Polyline::new(from);
    } else if shortfall.is_none() {
        line.go_straight(navigator.terrain(), to);
    }
    if query.smooth {
        line.pull(|a, b| {
            let leg = [a, b].map(|end| grid.layout.to_cell_space(end.point));
            price(navigator.terrain(), a, b).filter(|_| !graph.occupied.meets(leg, mesh.surface(a.polygon)))
        });
    }
    let route = Some(line.into_route(mesh, query.smooth));
    Ok(Found { route, optimal: !query.smooth, shortfall, cells: (!query.smooth).then_some(cells), ..Found::default() })
}

/// The cells that can be entered and are nearest to a place whose own cell cannot.
fn cells_beside(graph: &CellGraph, place: Place) -> Vec<usize> {
    let distance = |index: usize| graph.grid.place(index).point.distance(place.point);
    let mut cells = graph.grid.in_sight(place).filter(|&index| !graph.occupied.contains(index)).peekable();
    let least = cells.peek().map_or(0.0, |&nearest| distance(nearest));
    cells.take_while(|&index| distance(index) <= least + graph.grid.mesh.tolerance()).collect()
}

/// The way to the closed cell that is nearest to a place: on its level or across its joins if any, else on the nearest level.
fn way_to_nearest(grid: &Grid, search: &Search<Step>, place: Place) -> Vec<Visit<Step>> {
    let level = grid.mesh.level(place.polygon);
    let remoteness = |visit: &&Visit<Step>| {
        let (point, own) = (grid.place(visit.node.index).point, grid.layer_of(visit.node.index).level);
        let floors = if grid.mesh.may_lead_to(place.point, level, point, own) { 0 } else { own.abs_diff(level) };
        (floors, point.distance(place.point).to_bits(), visit.g.to_bits())
    };
    search.closed().min_by_key(remoteness).map_or_else(Vec::new, |nearest| search.way_to(nearest))
}

/// The line from `from` through every cell of a way, those between jump points included, and the cells.
fn follow(graph: &CellGraph, from: Place, way: &[Visit<Step>]) -> (Polyline, Vec<Cell>) {
    let CellGraph { grid, navigator, .. } = *graph;
    let (mut line, mut cells) = (Polyline::new(from), Vec::new());
    for (number, visit) in way.iter().enumerate() {
        let Step { index, link, heading } = visit.node;
        let layer = grid.layer_of(index);
        let end = layer.cell(index);
        if let Some(link) = link {
            line.go_straight(navigator.terrain(), grid.mesh.links()[link as usize].from);
            line.cross(&grid.mesh, link);
        }
        if heading.is_some() {
            let (mut at, mut cell) = (way[number - 1].node.index, layer.cell(way[number - 1].node.index));
            while cell != end {
                let step = next_move(cell, end, graph.diagonal);
                (at, cell) = (layer.step(at, step), cell + step);
                line.walk(Place { point: grid.layout.center(cell), polygon: grid.polygon(at) }, 1.0);
                cells.push(Cell(cell.into()));
            }
        } else {
            line.go_straight(navigator.terrain(), grid.place(index));
            cells.push(Cell(end.into()));
        }
    }
    (line, cells)
}
