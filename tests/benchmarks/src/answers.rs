//! Asking navd for a length, and checking it.

use anyhow::{Context, Result, ensure};
use navd_api::{PathQuery, PathStatus};
use navgen::World;

/// The length of navd's path, where it reaches the goal.
pub fn length(world: &World, query: &PathQuery) -> Option<f64> {
    let path = world.path(query).expect("a benchmark asks valid questions");
    (path.status == PathStatus::Complete).then_some(path.length)
}

/// Fails unless `length` is `shortest`, to within the rounding of coordinates.
pub fn check_exact(length: Option<f64>, shortest: f64) -> Result<()> {
    let length = length.context("navd found no path")?;
    ensure!((length - shortest).abs() <= 1e-4 + 1e-6 * shortest, "navd found {length}, but the shortest is {shortest}");
    Ok(())
}
