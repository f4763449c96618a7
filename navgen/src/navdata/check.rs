//! Checks that several questions share.

use navd_api::Limits;

use super::NavData;
use crate::{Error, Result};

/// Refuses a length or a cost that is negative or not finite. `field` is at the top of the question.
pub(crate) fn size(value: f64, field: &str) -> Result<()> {
    if value >= 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Error::invalid(format!("/{field}"), format!("`{field}` must be 0 or more, not {value:?}")))
}

/// The same, where the field may be left out.
pub(crate) fn optional_size(value: Option<f64>, field: &str) -> Result<()> {
    value.map_or(Ok(()), |value| size(value, field))
}

/// Refuses a list that is longer than a batch may be.
pub(crate) fn count(data: &NavData, count: usize, pointer: &str, things: &str) -> Result<()> {
    let limit = data.limits().batch_queries;
    if count > limit {
        return Err(Error::limit(pointer, format_args!("{count} {things}"), "batch_queries", limit));
    }
    Ok(())
}

/// Refuses more pairs or points than a matrix may have cells.
pub(crate) fn cells(data: &NavData, count: usize, pointer: &str, things: &str) -> Result<()> {
    let limit = data.limits().matrix_cells;
    if count > limit {
        return Err(Error::limit(pointer, format_args!("{count} {things}"), "matrix_cells", limit));
    }
    Ok(())
}

/// Refuses more distinct radii than the limit.
pub(crate) fn radii(radii: impl Iterator<Item = f64>, pointer: &str, limits: &Limits) -> Result<()> {
    let mut distinct = Vec::new();
    for radius in radii {
        if !distinct.contains(&radius) {
            distinct.push(radius);
        }
        if distinct.len() > limits.radii {
            return Err(Error::limit(
                pointer,
                format_args!("{} distinct radii", distinct.len()),
                "radii",
                limits.radii,
            ));
        }
    }
    Ok(())
}
