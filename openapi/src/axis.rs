//! How a point in space becomes a point of the plan and a height, and back.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Point;

/// The axis of a 3D file that points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UpAxis {
    /// The map's points are (x, z).
    Y,
    /// The map's points are (x, y).
    Z,
}

impl UpAxis {
    /// A 3D point or vector without its height.
    pub fn plan<S: Scalar>(self, point: impl Into<[S; 3]>) -> Point {
        self.split(point).0
    }

    /// A 3D point as its point of the plan and its height.
    pub fn split<S: Scalar>(self, point: impl Into<[S; 3]>) -> (Point, f64) {
        let [x, y, z] = point.into().map(S::into);
        match self {
            Self::Y => (Point::new(x, z), y),
            Self::Z => (Point::new(x, y), z),
        }
    }

    /// The 3D point at a height over a point of the plan.
    pub fn lift<S: Scalar, V: From<[S; 3]>>(self, Point { x, y }: Point, height: f64) -> V {
        let point = match self {
            Self::Y => [x, height, y],
            Self::Z => [x, y, height],
        };
        point.map(S::from_f64).into()
    }
}

/// The numbers of a 3D point: `f32` or `f64`.
pub trait Scalar: Into<f64> {
    /// The nearest such number.
    fn from_f64(number: f64) -> Self;
}

impl Scalar for f32 {
    fn from_f64(number: f64) -> Self {
        number as f32
    }
}

impl Scalar for f64 {
    fn from_f64(number: f64) -> Self {
        number
    }
}
