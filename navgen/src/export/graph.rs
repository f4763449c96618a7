//! The graph that the options ask for.

use navd_api::{
    ExportOptions, GraphKind, GraphLink, GraphQuery, Grid, GridQuery, GridShape, Limits, Navmesh, WaypointGraph,
};
use serde::Serialize;

use super::one_level;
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
            match &mut graph {
                Self::Navmesh(navmesh) => one_level::navmesh(navmesh, level),
                Self::Grid(grid) => one_level::grid(grid, level),
                Self::Waypoints(graph) => one_level::waypoints(graph, level),
            }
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
}
