//! Navigation meshes, grids and exact shortest paths from polygonal maps.

mod error;
pub mod import;
pub mod json;
mod text;

pub use error::{Error, ErrorKind, Result, pointer_segment};
pub use navd_api as api;
