//! The questions that maps and sessions both answer.

use navd_api as api;
use reqwest::Method;

use crate::Result;
use crate::transport::{Request, Route};

/// A map or a session, as something to ask questions of. Both dereference to it, and it is cheap to clone.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) route: Route,
    /// Keeps an answer from being older than what this handle has seen.
    pub(crate) least_revision: Option<u64>,
}

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident($question:ident) -> $reply:ident;)*) => {$(
        $(#[$doc])*
        pub async fn $name(&self, question: &api::$question) -> Result<api::$reply> {
            self.request(Method::POST, stringify!($name)).json(question).reply().await
        }
    )*};
}

impl World {
    questions! {
        /// Finds a path.
        path(PathQuery) -> Path;
        /// Finds many paths at once.
        paths(PathBatch) -> PathResults;
        /// Finds the nearest point of free space.
        nearest(NearestQuery) -> NearestReply;
        /// Casts a ray.
        raycast(RaycastQuery) -> RaycastReply;
        /// Casts many rays at once.
        raycasts(RaycastBatch) -> RaycastResults;
        /// Gives the cost from each source to each target.
        matrix(MatrixQuery) -> MatrixReply;
        /// Picks random points of free space.
        sample(SampleQuery) -> SampleReply;
        /// Gives what can be seen from a point.
        visibility(VisibilityQuery) -> VisibilityReply;
        /// Gives what can be reached within a cost.
        reach(ReachQuery) -> ReachReply;
        /// Gives a cost and a direction for each cell.
        flow_field(FlowFieldQuery) -> FlowFieldReply;
        /// Ranks places for cover or an ambush.
        tactical(TacticalQuery) -> TacticalReply;
    }

    /// Gives the map document, with every edit so far.
    pub async fn source(&self) -> Result<api::MapDocument> {
        self.request(Method::GET, "source").reply().await
    }

    /// Gives the navigation mesh.
    pub async fn navmesh(&self, query: &api::GraphQuery) -> Result<api::Navmesh> {
        self.request(Method::GET, "navmesh").query(query).reply().await
    }

    /// Gives the square or hex grid.
    pub async fn grid(&self, query: &api::GridQuery) -> Result<api::Grid> {
        self.request(Method::GET, "grid").query(query).reply().await
    }

    /// Gives the waypoint graph.
    pub async fn waypoints(&self, query: &api::GraphQuery) -> Result<api::WaypointGraph> {
        self.request(Method::GET, "waypoints").query(query).reply().await
    }

    /// Gives a graph as a file or a picture.
    pub async fn export(&self, options: &api::ExportOptions) -> Result<Vec<u8>> {
        let (name, shape) = match options.graph {
            api::GraphKind::Grid => ("grid", options.shape),
            api::GraphKind::Hex => ("grid", Some(api::GridShape::Hex)),
            api::GraphKind::Waypoints => ("waypoints", options.shape),
            _ => ("navmesh", options.shape),
        };
        let query = api::ExportOptions { shape, ..options.clone() };
        Ok(self.request(Method::GET, name).query(&query).bytes().await?.into())
    }

    fn request(&self, method: Method, name: &str) -> Request {
        self.route.join(name).request(method).header("Navd-Min-Revision", self.least_revision)
    }
}
