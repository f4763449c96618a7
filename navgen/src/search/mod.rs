//! A*, the funnel and terrain costs.

pub(crate) mod astar;
pub(crate) mod cone;
pub(crate) mod corridor;
pub(crate) mod course;
pub(crate) mod estimate;
mod funnel;
mod goals;
mod refract;
pub(crate) mod terrain;
