//! The way to a goal from every cell at once.

use glam::I64Vec2;
use navd_api::{Cell, FlowFieldQuery, FlowFieldReply, FlowLink, Point};

use super::{QueryContext, check};
use crate::graph::grid::{CellGraph, Flow, Grid, Layout};
use crate::navdata::NavData;
use crate::{Error, Result, budget};

pub(crate) fn flow_field(data: &NavData, query: &FlowFieldQuery) -> Result<FlowFieldReply> {
    if query.goals.is_empty() {
        return Err(Error::invalid("/goals", "a flow field needs at least one goal"));
    }
    check::count(data, query.goals.len(), "/goals", "goals")?;
    let context = QueryContext::new(data, query.radius, &query.costs, &query.avoid, query.snap)?;
    let (navigator, mesh) = (&context.navigator, context.navigator.mesh());
    let places = context.places(&query.goals, &query.goal_levels, "goal")?;
    let grid = Grid::of(data, navigator, Layout::new(data, query.shape, query.cell_size)?)?;
    let goals: Vec<_> = places.into_iter().filter_map(|place| grid.join(place?)).collect();
    let mut graph = CellGraph::new(&grid, navigator, query.diagonal.unwrap_or(true), Flow::Inwards);
    graph.take(data, &query.blocked, query.level, &goals)?;

    let mut field = FlowFieldReply { layout: grid.layout.describe(data), ..FlowFieldReply::default() };
    let Some(layer) = grid.layer(query.level) else { return Ok(field) };
    // The reply leaves out the layer's rim.
    let first = layer.first + 1;
    (field.first, field.width, field.height) = (Cell(first.into()), layer.width - 2, layer.height - 2);
    budget::reserve(field.width * field.height * size_of::<(Option<f64>, Option<Point>)>())?;
    field.costs = vec![None; field.width * field.height];
    field.directions = vec![None; field.width * field.height];

    let search = graph.flood(data, &goals, f64::INFINITY)?;
    for visit in search.closed().filter(|visit| layer.indices().contains(&visit.node.index)) {
        budget::check()?;
        let cell = layer.cell(visit.node.index);
        let next = search.parent(visit).filter(|_| visit.node.link.is_none());
        let step = next.map_or(I64Vec2::ZERO, |next| layer.cell(next.node.index) - cell);
        let direction = grid.layout.offset(step).normalize_or_zero() + 0.0;
        let entry = (cell.y - first.y) as usize * field.width + (cell.x - first.x) as usize;
        field.costs[entry] = Some(visit.g);
        field.directions[entry] = Some(Point::new(direction.x, direction.y));
        field.links.extend(visit.node.link.map(|link| &mesh.links()[link as usize]).map(|link| FlowLink {
            cell: Cell(cell.into()),
            id: link.link.id.clone(),
            link_type: link.link.link_type.clone(),
            to: data.to_point(link.to.point),
            to_level: mesh.level(link.to.polygon),
        }));
    }
    Ok(field)
}
