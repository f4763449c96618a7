//! The graphs besides the navmesh, and paths on any graph by classic A*.

pub(crate) mod grid;
pub(crate) mod waypoints;

use navd_api::{Cell, GraphKind, PathQuery, PathReason, Trace};

use self::waypoints::Waypoints;
use crate::Result;
use crate::mesh::Place;
use crate::navdata::{NavData, Navigator};
use crate::search::Route;
use crate::search::polyline::price;
use crate::search::{Method, corridor};

/// What a search between two places found.
#[derive(Default)]
pub(crate) struct Found {
    pub route: Option<Route>,
    pub method: Method,
    /// Whether the route is sure to be the cheapest: in free space, or if it is raw, on its graph.
    pub optimal: bool,
    /// Why the graph does not join the places, though the mesh does. A route then ends as near as it can.
    pub shortfall: Option<PathReason>,
    pub cells: Option<Vec<Cell>>,
}

/// Searches the graph that `query` names, between places that the mesh joins.
pub(crate) fn find(
    data: &NavData,
    navigator: &Navigator,
    query: &PathQuery,
    ends: [Place; 2],
    trace: Option<&mut Trace>,
) -> Result<Found> {
    if let Some(shape) = grid::shape_of(query.graph) {
        return grid::find(data, navigator, query, shape, ends, trace);
    }
    let route = if query.graph == GraphKind::Waypoints {
        let graph = Waypoints::of(data, navigator)?;
        waypoints::find(data, navigator, &graph, ends, trace).map(|mut line| {
            if query.smooth {
                line.pull(|from, to| price(navigator.terrain(), from, to));
            }
            line.into_route(navigator.mesh(), query.smooth)
        })
    } else {
        corridor::find(
            navigator.terrain(),
            ends[0],
            &ends[1..],
            query.smooth,
            trace.map(|trace| (data.source(), trace)),
        )
    };
    Ok(Found { route, optimal: !query.smooth, ..Found::default() })
}
