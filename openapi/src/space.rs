//! Lets requests take 3D points and replies give them, by pairing each point with the field that holds its height.
//!
//! A 3D point is whatever converts to and from an array of three numbers, so that no release of glam is singled out.

use crate::*;

macro_rules! set_point {
    ($($type:ident::$method:ident($point:ident, $height:ident);)*) => {$(
        impl $type {
            #[doc = concat!("Sets `", stringify!($point), "` and `", stringify!($height), "` from a 3D point.")]
            pub fn $method<S: Scalar>(mut self, up: UpAxis, point: impl Into<[S; 3]>) -> Self {
                let (point, height) = up.split(point);
                (self.$point, self.$height) = (point.into(), Some(height.into()));
                self
            }
        }
    )*};
}

macro_rules! set_points {
    ($($type:ident::$method:ident($points:ident, $heights:ident);)*) => {$(
        impl $type {
            #[doc = concat!("Sets `", stringify!($points), "` and `", stringify!($heights), "` from 3D points.")]
            pub fn $method<S: Scalar>(self, up: UpAxis, points: impl IntoIterator<Item: Into<[S; 3]>>) -> Self {
                let (points, heights): (Vec<_>, Vec<_>) = points.into_iter().map(|point| up.split(point)).unzip();
                Self { $points: points.into(), $heights: heights.into(), ..self }
            }
        }
    )*};
}

macro_rules! get_point {
    ($($type:ident::$method:ident($point:ident, $height:ident);)*) => {$(
        impl $type {
            #[doc = concat!("`", stringify!($point), "` in 3D. Where there is no height, that is 0.")]
            pub fn $method<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> V {
                up.lift(self.$point, self.$height.unwrap_or_default())
            }
        }
    )*};
}

macro_rules! get_optional_point {
    ($($type:ident::$method:ident($point:ident, $height:ident);)*) => {$(
        impl $type {
            #[doc = concat!("`", stringify!($point), "` in 3D. Where there is no height, that is 0.")]
            pub fn $method<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> Option<V> {
                Some(up.lift(self.$point?, self.$height.unwrap_or_default()))
            }
        }
    )*};
}

macro_rules! get_points {
    ($($type:ident::$method:ident($points:ident, $heights:ident);)*) => {$(
        impl $type {
            #[doc = concat!("`", stringify!($points), "` in 3D. Where there are no heights, they are 0.")]
            pub fn $method<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> Vec<V> {
                lift_all(up, &self.$points, &self.$heights, 0.0)
            }
        }
    )*};
}

set_point! {
    AgentSpec::with_position_3d(position, height);
    BlastCommand::with_position_3d(position, height);
    DamageCommand::with_from_3d(from, from_height);
    GoToAction::with_to_3d(to, height);
    KeepPoint::with_position_3d(position, height);
    Link::with_from_3d(from, from_height);
    Link::with_to_3d(to, to_height);
    MoveGroupAction::with_to_3d(to, height);
    MoveGroupCommand::with_to_3d(to, to_height);
    MoveToCommand::with_to_3d(to, to_height);
    NearestQuery::with_point_3d(point, height);
    NoiseCommand::with_position_3d(position, height);
    PathQuery::with_from_3d(from, from_height);
    PathQuery::with_to_3d(to, to_height);
    PlaceCommand::with_position_3d(position, height);
    RaycastQuery::with_from_3d(from, from_height);
    RaycastQuery::with_to_3d(to, to_height);
    ReachQuery::with_from_3d(from, from_height);
    SampleQuery::with_reachable_from_3d(reachable_from, from_height);
    ShootCommand::with_from_3d(from, from_height);
    ShootCommand::with_to_3d(to, to_height);
    TacticalQuery::with_from_3d(from, from_height);
    VisibilityQuery::with_from_3d(from, from_height);
    Waypoint::with_position_3d(position, height);
}

set_points! {
    FlowFieldQuery::with_goals_3d(goals, goal_heights);
    MatrixQuery::with_sources_3d(sources, source_heights);
    MatrixQuery::with_targets_3d(targets, target_heights);
    MoveToCommand::with_goals_3d(goals, goal_heights);
    PatrolAction::with_points_3d(points, heights);
    PatrolCommand::with_points_3d(points, heights);
    SampleQuery::with_hidden_from_3d(hidden_from, hidden_from_heights);
    Shape::with_polygon_3d(polygon, heights);
    TacticalQuery::with_threats_3d(threats, threat_heights);
}

get_point! {
    AgentSpec::position_3d(position, height);
    AgentState::position_3d(position, height);
    FlowLink::to_3d(to, to_height);
    GraphLink::from_3d(from, from_height);
    GraphLink::to_3d(to, to_height);
    GridCell::position_3d(position, height);
    KeepPoint::position_3d(position, height);
    Link::from_3d(from, from_height);
    Link::to_3d(to, to_height);
    PerceivedTarget::position_3d(position, height);
    RaycastReply::point_3d(point, height);
    ReachCell::position_3d(position, height);
    ReachWaypoint::position_3d(position, height);
    Spot::position_3d(position, height);
    TraceNode::position_3d(position, height);
    Waypoint::position_3d(position, height);
    WaypointNode::position_3d(position, height);
}

get_optional_point! {
    Event::position_3d(position, height);
    NearestReply::point_3d(point, height);
}

get_points! {
    AgentInsight::path_3d(path, heights);
    Navmesh::vertices_3d(vertices, heights);
    Path::points_3d(points, heights);
    ReachPolygon::polygon_3d(polygon, heights);
    SampleReply::points_3d(points, heights);
}

impl AgentSpec {
    /// An agent at a 3D point that obeys orders.
    pub fn new_3d<S: Scalar>(id: impl Into<String>, up: UpAxis, position: impl Into<[S; 3]>) -> Self {
        Self::new(id, Point::default()).with_position_3d(up, position)
    }
}

impl AgentState {
    /// `facing` as a level 3D vector.
    pub fn facing_3d<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> V {
        up.lift(self.facing, 0.0)
    }

    /// `velocity` as a level 3D vector.
    pub fn velocity_3d<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> V {
        up.lift(self.velocity, 0.0)
    }
}

impl PathQuery {
    /// Asks the shortest way between two 3D points.
    pub fn new_3d<S: Scalar>(up: UpAxis, from: impl Into<[S; 3]>, to: impl Into<[S; 3]>) -> Self {
        Self::new(Point::default(), Point::default()).with_from_3d(up, from).with_to_3d(up, to)
    }
}

impl RaycastReply {
    /// `normal` as a level 3D vector.
    pub fn normal_3d<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> Option<V> {
        Some(up.lift(self.normal?, 0.0))
    }
}

impl Shape {
    /// `polygon` in 3D, at its `heights`, or else at its `height`, or else at 0.
    pub fn polygon_3d<S: Scalar, V: From<[S; 3]>>(&self, up: UpAxis) -> Option<Vec<V>> {
        Some(lift_all(up, self.polygon.as_ref()?, &self.heights, self.height.unwrap_or_default()))
    }
}

fn lift_all<S: Scalar, V: From<[S; 3]>>(up: UpAxis, points: &[Point], heights: &[f64], otherwise: f64) -> Vec<V> {
    let heights = heights.iter().copied().chain(std::iter::repeat(otherwise));
    points.iter().zip(heights).map(|(&point, height)| up.lift(point, height)).collect()
}
