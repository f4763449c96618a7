//! The graph that the options ask for.

use navd_api::{
    ExportOptions, GraphKind, GraphLink, GraphQuery, Grid, GridCrossing, GridQuery, GridShape, Limits, Navmesh,
    WaypointGraph,
};
use serde::Serialize;

use crate::{Error, Result, World, budget};

/// About what a cell takes as JSON.
const CELL_BYTES: usize = 64;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Graph {
    Navmesh(Navmesh),
    Grid(Grid),
    Waypoints(WaypointGraph),
}

impl Graph {
    pub fn of(world: &World, options: &ExportOptions) -> Result<Self> {
        let &ExportOptions { radius, shape, cell_size, .. } = options;
        let mut graph = match options.graph {
            GraphKind::Grid => Self::Grid(world.grid(&GridQuery { shape, cell_size, radius })?),
            GraphKind::Hex => Self::Grid(world.grid(&GridQuery { shape: Some(GridShape::Hex), cell_size, radius })?),
            GraphKind::Waypoints => Self::Waypoints(world.waypoint_graph(&GraphQuery { radius })?),
            _ => Self::Navmesh(world.navmesh(&GraphQuery { radius })?),
        };
        if let Some(level) = options.level {
            let levels = world.summary().levels;
            if !levels.contains(&level) {
                return Err(Error::invalid("", format!("the map has no level {level}, only {levels:?}")));
            }
            graph.keep_level(level);
        }
        Ok(graph)
    }

    pub fn links(&self) -> &[GraphLink] {
        match self {
            Self::Navmesh(Navmesh { links, .. })
            | Self::Grid(Grid { links, .. })
            | Self::Waypoints(WaypointGraph { links, .. }) => links,
        }
    }

    /// About how many shapes it takes in a picture of that size, where the smallest cells are drawn as runs.
    pub fn marks(&self, size: u32) -> usize {
        match self {
            Self::Navmesh(navmesh) => navmesh.polygons.len(),
            Self::Grid(grid) => grid.cells.len().min((size as usize / 4).pow(2)),
            Self::Waypoints(graph) => graph.nodes.len() + graph.edges.len(),
        }
    }

    pub fn to_json(&self, limits: &Limits) -> Result<Vec<u8>> {
        self.check_size(CELL_BYTES, limits)?;
        let mut text = budget::Buffer::default();
        let written = serde_json::to_writer(&mut text, self);
        budget::check()?;
        written.expect("graphs have only text keys");
        Ok(text.0)
    }

    /// A grid can be asked for at any size, so its text is held to the size that a request may unpack to.
    pub fn check_size(&self, cell_bytes: usize, limits: &Limits) -> Result<()> {
        match self {
            Self::Grid(grid) if grid.cells.len() * cell_bytes > limits.unpacked_bytes => {
                let found = format!("the text of {} cells", grid.cells.len());
                Err(Error::limit("", found, "unpacked_bytes", limits.unpacked_bytes))
            }
            _ => Ok(()),
        }
    }

    fn keep_level(&mut self, level: i32) {
        let (places, links) = match self {
            Self::Navmesh(navmesh) => {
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
                (places, &mut navmesh.links)
            }
            Self::Grid(grid) => {
                for GridCrossing { from_node, to_node } in std::mem::take(&mut grid.crossings) {
                    let [from, to] = [from_node, to_node].map(|node| grid.cells[node].cell.0);
                    let direction =
                        grid.directions.iter().position(|step| step.0 == [to[0] - from[0], to[1] - from[1]]);
                    grid.cells[from_node].moves &= !direction.map_or(0, |direction| 1 << direction);
                }
                (retain(&mut grid.cells, |_, cell| cell.level == level), &mut grid.links)
            }
            Self::Waypoints(graph) => {
                graph.edges.retain(|edge| [edge.from, edge.to].iter().all(|&node| graph.nodes[node].level == level));
                let places = retain(&mut graph.nodes, |_, node| node.level == level);
                graph.edges.iter_mut().for_each(|edge| (edge.from, edge.to) = (places[edge.from], places[edge.to]));
                (places, &mut graph.links)
            }
        };
        links.retain(|link| link.from_level == level && link.to_level == level);
        links
            .iter_mut()
            .for_each(|link| (link.from_node, link.to_node) = (places[link.from_node], places[link.to_node]));
    }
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
