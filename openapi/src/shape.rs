//! The things that a map is made of.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Point, Rect, is_default, is_yes, yes};

/// A floor, an obstacle, an area or a trigger. Give exactly one of `polygon`, `rect`, `circle` and `line`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// Names the shape for edits. Unique across the whole map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Areas only: the terrain type, which `costs` and `avoid` refer to.
    #[serde(default, rename = "type", skip_serializing_if = "Option::is_none")]
    pub area_type: Option<String>,
    /// An outline, wound either way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Vec<Point>>,
    /// Outlines cut out of `polygon`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Vec<Point>>,
    /// An upright rectangle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
    /// A circle, which becomes a polygon that errs on the side of clearance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub circle: Option<Circle>,
    /// A wall or a track along a run of points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<Line>,
    /// The floor that the shape is on. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Floors only: the height of all of it. Default 0. Where floors of one level overlap, the last with a height counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// Floors only, in place of `height`: the height at each corner of `polygon`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heights: Vec<f64>,
    /// All but floors, in place of `level`: applies to every floor from the first height to the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<f64>>, min_items = 2, max_items = 2)]
    pub span: Option<[f64; 2]>,
    /// A disabled shape has no effect. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// Obstacles only: false for a fence or a pit. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub blocks_sight: bool,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
    /// Obstacles with an `id` only: the damage that breaks it in a session. By default nothing does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            id: None,
            area_type: None,
            polygon: None,
            holes: Vec::new(),
            rect: None,
            circle: None,
            line: None,
            level: 0,
            height: None,
            heights: Vec::new(),
            span: None,
            enabled: true,
            blocks_sight: true,
            properties: None,
            health: None,
        }
    }
}

impl Shape {
    /// A polygon without holes.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { polygon: Some(points.into_iter().map(Into::into).collect()), ..Self::default() }
    }

    /// An upright rectangle.
    pub fn rect(min: impl Into<Point>, max: impl Into<Point>) -> Self {
        Self { rect: Some(Rect { min: min.into(), max: max.into() }), ..Self::default() }
    }

    /// A circle.
    pub fn circle(center: impl Into<Point>, radius: f64) -> Self {
        Self { circle: Some(Circle { center: center.into(), radius }), ..Self::default() }
    }

    /// A line of the given width.
    pub fn line(points: impl IntoIterator<Item = impl Into<Point>>, width: f64) -> Self {
        Self { line: Some(Line { points: points.into_iter().map(Into::into).collect(), width }), ..Self::default() }
    }

    /// The same shape under an id.
    pub fn named(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }
}

/// A circle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Circle {
    /// The centre.
    pub center: Point,
    /// The radius.
    #[schema(minimum = 0)]
    pub radius: f64,
}

/// A run of straight strokes with flat ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// The points along its middle.
    pub points: Vec<Point>,
    /// The whole width. An obstacle of no width is still a wall. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub width: f64,
}

/// A way between two points that is not walked: a lift, a ladder, a jump or a teleport.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// Names the link for edits, paths and events. Unique across the whole map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What `avoid` refers to.
    #[serde(default, rename = "type", skip_serializing_if = "Option::is_none")]
    pub link_type: Option<String>,
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The level of `from`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The level of `to`. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_level: i32,
    /// The height of `from`, in place of its level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_height: Option<f64>,
    /// The height of `to`, in place of its level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_height: Option<f64>,
    /// The cost of crossing. By default its length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub cost: Option<f64>,
    /// Seconds that an agent takes to cross. By default its length at the agent's speed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0)]
    pub duration: Option<f64>,
    /// The most agents on it at once, in both directions together. The others queue. By default there is no limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1)]
    pub capacity: Option<u32>,
    /// True where it leads only from `from` to `to`. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
    /// A disabled link is never used. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
}

impl Default for Link {
    fn default() -> Self {
        Self {
            id: None,
            link_type: None,
            from: Point::default(),
            to: Point::default(),
            from_level: 0,
            to_level: 0,
            from_height: None,
            to_height: None,
            cost: None,
            duration: None,
            capacity: None,
            one_way: false,
            enabled: true,
            properties: None,
        }
    }
}

/// A line along which the floor of one level goes on as the floor of another, as at the head of a staircase. It holds
/// wherever the two floors end on it from opposite sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// Names the join for edits. Unique across the whole map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The points along the line.
    #[schema(min_items = 2)]
    pub points: Vec<Point>,
    /// The level on one side, either one. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_level: i32,
    /// The level on the other side. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_level: i32,
    /// A disabled join is a wall on both levels. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
}

impl Default for Join {
    fn default() -> Self {
        Self { id: None, points: Vec::new(), from_level: 0, to_level: 0, enabled: true, properties: None }
    }
}

impl Join {
    /// A join of two levels along these points.
    pub fn new(points: impl IntoIterator<Item = impl Into<Point>>, from_level: i32, to_level: i32) -> Self {
        Self { points: points.into_iter().map(Into::into).collect(), from_level, to_level, ..Self::default() }
    }
}

/// A designer's point in the waypoint graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    /// Names the waypoint. Unique across the whole map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Where it is.
    pub position: Point,
    /// The floor that it is on. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// Its height, in place of `level`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// Words such as `cover` and `ambush`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Paid on passing it. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schema(minimum = 0)]
    pub cost: f64,
    /// A disabled waypoint is left out of the graph. Default true.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub enabled: bool,
    /// Any JSON, kept and returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Value>,
}

impl Default for Waypoint {
    fn default() -> Self {
        Self {
            id: None,
            position: Point::default(),
            level: 0,
            height: None,
            tags: Vec::new(),
            cost: 0.0,
            enabled: true,
            properties: None,
        }
    }
}
