//! The way to a goal from every cell at once.

use glam::I64Vec2;
use navd_api::{Cell, FlowFieldQuery, FlowFieldReply, FlowLink, Point};

use super::{QueryContext, check, height_of};
use crate::graph::grid::{CellGraph, Flow, Grid, Layout};
use crate::navdata::NavData;
use crate::source::validate;
use crate::{Error, Result, budget};

pub(crate) fn flow_field(data: &NavData, query: &FlowFieldQuery) -> Result<FlowFieldReply> {
    if query.goals.is_empty() {
        return Err(Error::invalid("/goals", "a flow field needs at least one goal"));
    }
    check::count(data, query.goals.len(), "/goals", "goals")?;
    let context = QueryContext::new(data, query.radius, &query.costs, &query.avoid, query.snap)?;
    let (navigator, mesh) = (&context.navigator, context.navigator.mesh());
    let places = context.places(&query.goals, &query.goal_levels, &query.goal_heights, "goal")?;
    let level = level_shown(data, query)?;
    let grid = Grid::of(data, navigator, Layout::new(data, query.shape, query.cell_size)?)?;
    let goals: Vec<_> = places.into_iter().filter_map(|place| grid.join(place?)).collect();
    let mut graph = CellGraph::new(&grid, navigator, query.diagonal.unwrap_or(true), Flow::Inwards);
    graph.take(data, &query.blocked, level, &goals)?;

    let mut field = FlowFieldReply { layout: grid.layout.describe(data), ..FlowFieldReply::default() };
    let Some(layer) = grid.layer(level) else { return Ok(field) };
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
        let step = next.map_or(I64Vec2::ZERO, |next| grid.cell(next.node.index) - cell);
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
            to_height: height_of(data, mesh, link.to),
        }));
    }
    Ok(field)
}

/// The level whose cells are given. Of several that reach the height asked for, it is the nearest to it by the first goal.
fn level_shown(data: &NavData, query: &FlowFieldQuery) -> Result<i32> {
    validate::height(query.height, "/height", data.limits())?;
    let Some(height) = query.height else { return Ok(query.level) };
    let (ground, goal) = (data.source().ground(), data.to_plane(query.goals[0], "")?);
    let remoteness = |&level: &i32| {
        let [low, high] = ground.range(level);
        [height - height.clamp(low, high), height - ground.height_at(goal, level)].map(|gap| gap.abs().to_bits())
    };
    Ok(data.levels().iter().copied().min_by_key(remoteness).unwrap_or(query.level))
}
