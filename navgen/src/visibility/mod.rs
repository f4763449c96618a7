//! What can be seen from a point of the mesh, by triangular expansion (Bungiu and others, 2014).
//!
//! [`sweep`] is the one routine that carries a cone of sight across a polygon. The exact search, the index, visibility
//! polygons and the waypoint graph differ only in the order that they take its cones, and in where they stop.

mod cone;
mod eye;
pub(crate) mod sweep;
pub(crate) mod visible_corners;

pub(crate) use self::cone::Cone;
pub(crate) use self::eye::Eye;
