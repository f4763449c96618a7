//! The way to a goal from every cell at once.

use glam::I64Vec2;
use navd_api::{Cell, FlowFieldQuery, FlowFieldReply, FlowLink, Point};

use super::{Asker, check};
use crate::graph::grid::{Board, Flow, Grid, Layout};
use crate::{Error, Result, World};

impl World {
    /// For each cell of a level, the cost to the cheapest goal and the direction of the first step.
    pub fn flow_field(&self, query: &FlowFieldQuery) -> Result<FlowFieldReply> {
        if query.goals.is_empty() {
            return Err(Error::invalid("/goals", "a flow field needs at least one goal"));
        }
        check::count(self, query.goals.len(), "/goals", "goals")?;
        let asker = Asker::new(self, query.radius, &query.costs, &query.avoid, query.snap)?;
        let (navigator, mesh) = (&asker.navigator, asker.navigator.mesh());
        let places = asker.places(&query.goals, &query.goal_levels, "goal")?;
        let grid = Grid::of(self, navigator, Layout::new(self, query.shape, query.cell_size)?)?;
        let goals: Vec<_> = places.into_iter().filter_map(|place| grid.join(place?)).collect();
        let mut board = Board::new(&grid, navigator, query.diagonal.unwrap_or(true), Flow::Inwards);
        board.take(self, &query.blocked, query.level, &goals)?;

        let mut field = FlowFieldReply { layout: grid.layout.describe(self), ..FlowFieldReply::default() };
        let Some(layer) = grid.layer(query.level) else { return Ok(field) };
        // The reply leaves out the layer's rim.
        let first = layer.first + 1;
        (field.first, field.width, field.height) = (Cell(first.into()), layer.width - 2, layer.height - 2);
        field.costs = vec![None; field.width * field.height];
        field.directions = vec![None; field.width * field.height];

        let search = board.flood(self, &goals, f64::INFINITY)?;
        for visit in search.closed().filter(|visit| layer.indices().contains(&visit.node.index)) {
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
                to: self.to_point(link.to.point),
                to_level: mesh.level(link.to.polygon),
            }));
        }
        Ok(field)
    }
}
