//! Where an agent can get to within a budget.

use std::collections::BTreeMap;

use navd_api::{Cell, GraphKind, GridShape, Point, ReachCell, ReachPolygon, ReachQuery, ReachReply, ReachWaypoint};

use super::region::Patch;
use super::rings::without_straight_points;
use super::{Asker, check};
use crate::geometry::{Ring, signed_area};
use crate::graph::grid::{Board, Flow, Grid, Layout, shape_of};
use crate::graph::waypoints::{self, Waypoints};
use crate::lattice::boolean::union;
use crate::mesh::Place;
use crate::{Navigator, Result, World};

/// A sum of steps that passes the budget by this share is within it but for rounding.
const ROUNDING: f64 = 1e-9;

impl World {
    /// The region, the cells or the waypoints that can be reached within a budget.
    pub fn reach(&self, query: &ReachQuery) -> Result<ReachReply> {
        check::size(query.max_cost, "max_cost")?;
        let asker = Asker::new(self, query.radius, &query.costs, &query.avoid, query.snap)?;
        let (navigator, budget) = (&asker.navigator, query.max_cost * (1.0 + ROUNDING));
        let mut reply = ReachReply::default();
        match (asker.place(query.from, query.from_level, "/from")?, shape_of(query.graph)) {
            (from, Some(shape)) => reply.cells = self.cells_within(navigator, from, budget, shape, query)?,
            (Some(from), _) if query.graph == GraphKind::Waypoints => {
                reply.waypoints = self.waypoints_within(navigator, from, budget)?
            }
            (Some(from), _) => reply.polygons = self.region_within(navigator, from, query.max_cost)?,
            (None, _) => {}
        }
        Ok(reply)
    }

    fn cells_within(
        &self,
        navigator: &Navigator,
        from: Option<Place>,
        budget: f64,
        shape: GridShape,
        query: &ReachQuery,
    ) -> Result<Vec<ReachCell>> {
        let grid = Grid::of(self, navigator, Layout::new(self, Some(shape), query.cell_size)?)?;
        let start = from.and_then(|from| grid.join(from));
        let mut board = Board::new(&grid, navigator, query.diagonal.unwrap_or(true), Flow::Outwards);
        board.take(self, &query.blocked, query.from_level, start.as_slice())?;
        let search = board.flood(self, start.as_slice(), budget)?;
        let mut cells: Vec<_> = (search.closed().filter(|visit| visit.g <= budget))
            .map(|visit| {
                let layer = grid.layer_of(visit.node.index);
                let cell = layer.cell(visit.node.index);
                ReachCell {
                    cell: Cell(cell.into()),
                    position: self.to_point(grid.layout.center(cell)),
                    level: layer.level,
                    cost: visit.g,
                }
            })
            .collect();
        cells.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(cells)
    }

    fn waypoints_within(&self, navigator: &Navigator, from: Place, budget: f64) -> Result<Vec<ReachWaypoint>> {
        let (mesh, graph) = (navigator.mesh(), Waypoints::of(self, navigator)?);
        let describe = |(site, cost): (usize, f64)| {
            let site = &graph.sites.all[site];
            ReachWaypoint { id: site.id(), position: site.position(self), level: mesh.level(site.place.polygon), cost }
        };
        Ok(waypoints::within(navigator, &graph, from, budget).into_iter().map(describe).collect())
    }

    fn region_within(&self, navigator: &Navigator, from: Place, budget: f64) -> Result<Vec<ReachPolygon>> {
        let mesh = navigator.mesh();
        let mut by_level = BTreeMap::<i32, Vec<Ring>>::new();
        for patch in Patch::all_within(navigator, from, budget) {
            self.check_cancelled()?;
            by_level.entry(mesh.level(patch.polygon)).or_default().extend(patch.outline(mesh));
        }
        let outline = |ring: &Ring| -> Vec<Point> {
            let ring = ring.iter().map(|&point| mesh.frame().to_plane(point)).collect();
            let corners = without_straight_points(ring, mesh.tolerance() / 2.0).into_iter();
            corners.map(|corner| self.to_point(mesh.frame().tidy(corner))).collect()
        };
        let mut polygons = Vec::new();
        for (level, patches) in by_level {
            // Each outer ring is followed by its holes.
            for piece in union(&patches).chunk_by(|_, next| signed_area(next) < 0.0) {
                let holes = piece[1..].iter().map(outline).filter(|hole| !hole.is_empty()).collect();
                polygons.push(ReachPolygon { polygon: outline(&piece[0]), holes, level });
            }
        }
        polygons.retain(|piece| !piece.polygon.is_empty());
        Ok(polygons)
    }
}
