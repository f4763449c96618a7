//! The crate's front door. The work is done in [`navdata`](crate::navdata) and [`query`].

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use navd_api::{
    FlowFieldQuery, FlowFieldReply, GraphQuery, Grid, GridQuery, GridSettings, IndexState, Limits, MapDocument,
    MapEdit, MapSummary, MatrixQuery, MatrixReply, Navmesh, NearestQuery, NearestReply, Path, PathBatch, PathQuery,
    PathResults, Point, RaycastBatch, RaycastQuery, RaycastReply, RaycastResults, ReachQuery, ReachReply, SampleQuery,
    SampleReply, Shape, TacticalQuery, TacticalReply, VisibilityQuery, VisibilityReply, Warning, Waypoint,
    WaypointGraph,
};

use crate::mesh::Mesh;
use crate::navdata::{NavData, Navigator, Options, Profile};
use crate::search::SearchCounts;
use crate::sight::Solids;
use crate::source::{Changes, Source};
use crate::{Cancel, Result, query};

/// A map, ready for questions.
///
/// A world never changes: [`edit`](Self::edit) gives a new one that shares what the edit left alone. Clones are cheap.
/// Answers depend on the map's content, not on the edits that led to it.
#[derive(Clone)]
pub struct World(NavData);

/// The map and its edits.
impl World {
    /// Checks a map and bakes it, with the default options.
    pub fn new(document: MapDocument) -> Result<Self> {
        Self::with_options(document, Options::default())
    }

    /// Checks a map, and bakes it for radius 0 and for its `radii`.
    pub fn with_options(document: MapDocument, options: Options) -> Result<Self> {
        NavData::new(document, options).map(Self)
    }

    /// The world after an edit. It costs in proportion to what the edit touches.
    pub fn edit(&self, edit: &MapEdit) -> Result<Self> {
        self.0.edit(edit).map(Self)
    }

    /// What differs from a world that this one was edited from.
    pub fn changes_since(&self, older: &Self) -> Changes {
        self.0.source().changes_since(older.0.source())
    }

    /// The map as it stands.
    pub fn document(&self) -> MapDocument {
        self.0.source().document()
    }

    /// The map's size and warnings. `id` and `revision` are left for whoever stores it.
    pub fn summary(&self) -> MapSummary {
        self.0.summary()
    }

    /// The polygons of its mesh for radius 0, with those under shut doors. It is far quicker than a summary.
    pub fn polygon_count(&self) -> usize {
        self.0.polygon_count()
    }

    /// About how many bytes it holds. What it shares with other worlds is divided among them.
    pub fn memory(&self) -> usize {
        self.0.memory()
    }

    /// About how many bytes [`document`](Self::document) allocates.
    pub fn document_memory(&self) -> usize {
        self.0.source().document_bytes()
    }

    /// Frees the grids and waypoint graphs that it has kept. They are built again when they are asked for.
    pub fn forget_graphs(&self) {
        self.0.forget_graphs();
    }

    /// The same world, through a handle whose long work stops when `cancel` says so.
    pub fn cancellable(&self, cancel: Cancel) -> Self {
        Self(self.0.cancellable(cancel))
    }

    /// Fails if this handle's work has been cancelled.
    pub fn check_cancelled(&self) -> Result<()> {
        self.0.check_cancelled()
    }

    /// The sizes past which input is refused.
    pub fn limits(&self) -> &Limits {
        self.0.limits()
    }

    /// The scale of default lengths and speeds.
    pub fn units_per_meter(&self) -> f64 {
        self.0.settings().units_per_meter
    }

    /// The map's defaults for grids.
    pub fn grid_settings(&self) -> Option<GridSettings> {
        self.0.settings().header.grid
    }

    /// The designer's waypoints that are enabled.
    pub fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.0.source().waypoints()
    }

    /// The links that are enabled.
    pub fn links(&self) -> impl Iterator<Item = &navd_api::Link> {
        self.0.source().links().map(|(_, link)| &**link)
    }

    /// The triggers that are enabled.
    pub fn triggers(&self) -> impl Iterator<Item = &Shape> {
        self.0.source().triggers()
    }

    /// The obstacles that have `health`, each with whether it is enabled.
    pub fn breakables(&self) -> impl Iterator<Item = (&Shape, bool)> {
        self.0.source().breakables()
    }

    /// A warning for each name in a question's or an agent's `costs` and `avoid` that matches nothing on the map.
    pub fn unmatched_names(&self, costs: &BTreeMap<String, f64>, avoid: &[String]) -> Vec<Warning> {
        self.0.source().unmatched_names(costs, avoid)
    }

    /// The multipliers of speed, by area type.
    pub fn speeds(&self) -> &BTreeMap<String, f64> {
        &self.0.source().speeds
    }

    /// The levels that have a floor, lowest first.
    pub fn levels(&self) -> &[i32] {
        self.0.levels()
    }

    /// A user's point in the plane where lengths are measured: itself, but in metres on a geographic map.
    /// One past the limit on coordinates is refused at `pointer`.
    #[inline]
    pub fn to_plane(&self, point: Point, pointer: &str) -> Result<DVec2> {
        self.0.to_plane(point, pointer)
    }

    /// A point of the plane in the user's coordinates.
    #[inline]
    pub fn to_point(&self, point: DVec2) -> Point {
        self.0.to_point(point)
    }

    /// Whether the floors are baked from meshes.
    #[inline]
    pub fn has_meshes(&self) -> bool {
        self.0.source().has_meshes()
    }

    /// Whether any floor is given a height.
    #[inline]
    pub fn has_heights(&self) -> bool {
        self.0.source().has_heights()
    }

    /// The height of a level's floor at a point of the plane, or at the nearest that has floor. `None` on a map with no
    /// heights.
    #[inline]
    pub fn height_at(&self, point: DVec2, level: i32) -> Option<f64> {
        self.0.source().height_at(point, level)
    }

    /// The level whose floor is nearest to a point in space, however far. To find the floor that a body stands on, use
    /// [`Navigator::level_at`].
    pub fn nearest_level(&self, point: DVec2, height: f64) -> i32 {
        self.0.source().ground().nearest_level(point, height).unwrap_or(0)
    }

    /// The level here of what was a point of `level` in a world that this one was edited from. An edit of a map with
    /// meshes may number its levels anew. Where that floor is gone, it is the floor that a body would fall to, or else
    /// the nearest.
    pub fn level_after(&self, older: &Self, point: DVec2, level: i32) -> i32 {
        self.0.source().level_after(older.0.source(), point, level)
    }

    pub(crate) fn source(&self) -> &Source {
        self.0.source()
    }

    /// The id of the enabled obstacle nearest to a point, if one is `within` that distance and has an id.
    pub fn obstacle_at(&self, point: DVec2, level: i32, within: f64) -> Option<&str> {
        self.0.obstacle_at(point, level, within, false)
    }

    /// A shape's rings in the plane, to be filled by the non-zero rule. A fault is reported under `pointer`.
    pub fn outline(&self, shape: &Shape, pointer: &str) -> Result<Vec<Vec<DVec2>>> {
        self.0.outline(shape, pointer)
    }
}

/// Meshes and the index.
impl World {
    /// A navigator for a profile. The first one of a radius bakes it.
    pub fn navigator(&self, profile: &Profile) -> Result<Navigator> {
        self.0.navigator(profile)
    }

    /// The radius that is baked for a wanted one: one of the map's `radii`, or else rounded up to two digits.
    pub fn baked_radius(&self, radius: f64) -> Result<f64> {
        self.0.baked_radius(radius)
    }

    /// The mesh of all that can be seen across: radius 0, without the obstacles that do not block sight.
    pub fn sight(&self) -> Result<Arc<Mesh>> {
        self.0.sight()
    }

    /// What blocks sight in space, on a map with meshes that are more than a navmesh. It then stands in for
    /// [`sight`](Self::sight).
    pub fn solids(&self) -> Result<Option<Arc<Solids>>> {
        Ok(self.0.solids()?.cloned())
    }

    /// Builds the roadmaps for radius 0 and the map's `radii`, which [`build_index`](Self::build_index) does first. They
    /// answer the paths that the index cannot: before it is ready, round a door that has shut since, by links and over
    /// terrain.
    pub fn build_roadmaps(&self) -> Result<()> {
        self.0.build_roadmaps()
    }

    /// Whether one was made from the other by edits that need no new roadmaps. Those put, remove or switch only named
    /// obstacles, waypoints and triggers, or switch links.
    pub fn shares_roadmaps_with(&self, other: &Self) -> bool {
        self.0.shares_roadmaps_with(&other.0)
    }

    /// Builds the path index for radius 0 and the map's `radii`, within `budget` bytes in all. This world and its
    /// clones then use it, and so do worlds edited from it for the paths that their edits leave alone.
    ///
    /// It first [builds the roadmaps](Self::build_roadmaps), which are outside that budget.
    /// It takes seconds on a large map, during which questions are answered without it.
    pub fn build_index(&self, budget: usize) -> Result<IndexState> {
        self.0.build_index(budget)
    }

    /// The same for a state that will pass, such as one match's shut doors. The index goes when this world does, and
    /// worlds that are edited from it use the earlier one, if there is any.
    pub fn build_passing_index(&self, budget: usize) -> Result<IndexState> {
        self.0.build_passing_index(budget)
    }

    /// Whether a path is of the kind that an index answers: the shortest on plain ground, at a radius that gets one.
    pub fn suits_index(&self, query: &PathQuery) -> bool {
        self.0.suits_index(query)
    }

    /// `Building` until [`build_index`](Self::build_index) has finished for this world.
    pub fn index_state(&self) -> IndexState {
        self.0.index_state()
    }

    /// Whether [`path`](Self::path) is sure to be quick: it bakes nothing, and an index answers without a search.
    pub fn is_indexed(&self, query: &PathQuery) -> bool {
        self.0.is_indexed(query)
    }

    /// Which searches have answered the paths of this world and of all that share an ancestor with it.
    pub fn searches(&self) -> SearchCounts {
        self.0.searches().read()
    }
}

/// Questions.
impl World {
    /// The way between two points. `revision` is left for whoever stores the map.
    pub fn path(&self, query: &PathQuery) -> Result<Path> {
        query::path::path(&self.0, query)
    }

    /// Many paths, on all the threads of the current rayon pool. One bad query refuses them all.
    pub fn paths(&self, batch: &PathBatch) -> Result<PathResults> {
        query::path::paths(&self.0, batch)
    }

    /// The cost from each source to each target: at most one search for each source, on the current rayon pool.
    pub fn matrix(&self, query: &MatrixQuery) -> Result<MatrixReply> {
        let reply = query::matrix::matrix(&self.0, query)?;
        Ok(MatrixReply { warnings: self.unmatched_names(&query.costs, &query.avoid), ..reply })
    }

    /// The point of free space that is nearest to a point.
    pub fn nearest(&self, query: &NearestQuery) -> Result<NearestReply> {
        let reply = query::nearest::nearest(&self.0, query)?;
        Ok(NearestReply { warnings: self.unmatched_names(&BTreeMap::new(), &query.avoid), ..reply })
    }

    /// How far a straight line gets.
    pub fn raycast(&self, query: &RaycastQuery) -> Result<RaycastReply> {
        query::raycast::raycast(&self.0, query)
    }

    /// Many rays, on the current rayon pool.
    pub fn raycasts(&self, batch: &RaycastBatch) -> Result<RaycastResults> {
        query::raycast::raycasts(&self.0, batch)
    }

    /// The region, the cells or the waypoints that can be reached within a budget.
    pub fn reach(&self, query: &ReachQuery) -> Result<ReachReply> {
        let mut reply = query::reach::reach(&self.0, query)?;
        reply.warnings.extend(self.unmatched_names(&query.costs, &query.avoid));
        Ok(reply)
    }

    /// For each cell of a level, the cost to the cheapest goal and the direction of the first step.
    pub fn flow_field(&self, query: &FlowFieldQuery) -> Result<FlowFieldReply> {
        let reply = query::flow_field::flow_field(&self.0, query)?;
        Ok(FlowFieldReply { warnings: self.unmatched_names(&query.costs, &query.avoid), ..reply })
    }

    /// The polygon that can be seen from a point.
    pub fn visibility(&self, query: &VisibilityQuery) -> Result<VisibilityReply> {
        query::visibility::visibility(&self.0, query)
    }

    /// Random points, uniform by area, which depend only on the map and the question.
    pub fn sample(&self, query: &SampleQuery) -> Result<SampleReply> {
        let mut reply = query::sample::sample(&self.0, query)?;
        reply.warnings.extend(self.unmatched_names(&query.costs, &query.avoid));
        Ok(reply)
    }

    /// The reachable waypoints that no threat sees, the best first.
    pub fn tactical(&self, query: &TacticalQuery) -> Result<TacticalReply> {
        let reply = query::tactical::tactical(&self.0, query)?;
        Ok(TacticalReply { warnings: self.unmatched_names(&query.costs, &query.avoid), ..reply })
    }

    /// The navmesh for a radius.
    pub fn navmesh(&self, query: &GraphQuery) -> Result<Navmesh> {
        query::graphs::navmesh(&self.0, query)
    }

    /// The square or hex grid for a radius.
    pub fn grid(&self, query: &GridQuery) -> Result<Grid> {
        query::graphs::grid(&self.0, query)
    }

    /// The waypoint graph for a radius, at the map's costs.
    pub fn waypoint_graph(&self, query: &GraphQuery) -> Result<WaypointGraph> {
        query::graphs::waypoint_graph(&self.0, query)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("World").field("name", &self.0.settings().header.name).finish_non_exhaustive()
    }
}
