//! Pictures of a map, with a graph and tracks on it. A PNG is the SVG, rendered.

mod canvas;
mod graphs;
mod ink;
mod overview;
pub(super) mod png;
mod scenery;
mod style;
mod tracks;

use glam::DVec2;
use navd_api::{ExportOptions, GraphQuery};

use self::canvas::Canvas;
use self::overview::View;
pub use self::tracks::{Track, TrackKind};
use super::Graph;
use crate::{Error, Result, World, budget};

const DEFAULT_SIZE: u32 = 1200;
const LEAST_SIZE: u32 = 64;
/// The most that an overview takes of a picture's width and height.
const OVERVIEW_ROOM: DVec2 = DVec2::new(1.0, 0.62);
/// About what a polygon, a cell or an edge takes to draw.
const BYTES_PER_MARK: usize = 200;

pub(super) fn svg(world: &World, options: &ExportOptions, tracks: &[Track]) -> Result<String> {
    let size = options.size.unwrap_or(DEFAULT_SIZE);
    if size < LEAST_SIZE {
        return Err(Error::invalid("", format!("the option `size` must be {LEAST_SIZE} or more")));
    }
    if u64::from(size).pow(2) > world.limits().cells as u64 {
        return Err(Error::limit("", format!("a picture of {size} by {size}"), "cells", world.limits().cells));
    }
    let graph = Graph::of(world, options)?;
    budget::reserve(world.document_memory())?;
    let map = world.document();
    let floor = world.navmesh(&GraphQuery { radius: 0.0 })?;
    budget::reserve((floor.polygons.len() + graph.marks(size)) * BYTES_PER_MARK)?;
    let size = f64::from(size);
    let has_overview = options.level.is_none() && !map.meshes.is_empty() && !floor.heights.is_empty();
    let view = has_overview.then(|| View::new(world, &floor, map.y_down, size * OVERVIEW_ROOM));
    let mut canvas = Canvas::new(world, options.level, size, view.as_ref().map(|view| view.size), map.y_down)?;
    if let Some(view) = &view {
        view.draw_floors(&mut canvas, if let Graph::Navmesh(navmesh) = &graph { navmesh } else { &floor })?;
    }
    scenery::floor(&mut canvas, &floor);
    match &graph {
        // Trails are thin, and would be lost among the polygons.
        Graph::Navmesh(navmesh) => {
            let shows_edges = tracks.iter().all(|track| track.kind == TrackKind::Path);
            graphs::navmesh(&mut canvas, navmesh, shows_edges);
        }
        Graph::Grid(grid) => graphs::grid(&mut canvas, grid),
        Graph::Waypoints(graph) => graphs::waypoints(&mut canvas, graph, &floor),
    }
    world.check_cancelled()?;
    scenery::obstacles(&mut canvas, &map, world)?;
    scenery::joins(&mut canvas, &floor);
    tracks::draw(&mut canvas, tracks, view.as_ref());
    scenery::links_and_waypoints(&mut canvas, &map, world);
    Ok(canvas.finish(map.name.as_deref()))
}
