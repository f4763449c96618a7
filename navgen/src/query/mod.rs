//! The questions that a map answers, one to a file.

pub(crate) mod flow_field;
pub(crate) mod graphs;
pub(crate) mod matrix;
pub(crate) mod nearest;
pub(crate) mod path;
pub(crate) mod raycast;
pub(crate) mod reach;
mod region;
mod rings;
pub(crate) mod sample;
pub(crate) mod tactical;
pub(crate) mod visibility;

use std::collections::BTreeMap;

use navd_api::Point;

use crate::mesh::Place;
use crate::navdata::{NavData, Navigator, check};
use crate::{Error, Result};

/// What the questions share: a way of moving, and how far its points may be snapped.
struct QueryContext<'a> {
    data: &'a NavData,
    navigator: Navigator,
    snap: Option<f64>,
}

impl<'a> QueryContext<'a> {
    fn new(
        data: &'a NavData,
        radius: f64,
        costs: &BTreeMap<String, f64>,
        avoid: &[String],
        snap: Option<f64>,
    ) -> Result<Self> {
        check::optional_size(snap, "snap")?;
        let navigator = data.navigator_for(radius, costs, avoid)?;
        Ok(Self { data, navigator, snap })
    }

    /// The place of a point, unless it is too far from free space.
    fn place(&self, point: Point, level: i32, pointer: &str) -> Result<Option<Place>> {
        Ok(self.navigator.snap(self.data.to_plane(point, pointer)?, level, self.snap))
    }

    /// The places of the points in the field `NAMEs`, whose levels are in `NAME_levels`.
    fn places(&self, points: &[Point], levels: &[i32], name: &str) -> Result<Vec<Option<Place>>> {
        if levels.len() > 1 && levels.len() != points.len() {
            let detail =
                format!("give one level, or one for each of the {} {name}s, not {}", points.len(), levels.len());
            return Err(Error::invalid(format!("/{name}_levels"), detail));
        }
        let place = |(index, &point): (usize, &Point)| {
            self.place(point, level_of(levels, index), "")
                .map_err(|error| error.under(format_args!("/{name}s/{index}")))
        };
        points.iter().enumerate().map(place).collect()
    }
}

/// The level of a list's point number `index`: its own, or the one for all, or 0.
fn level_of(levels: &[i32], index: usize) -> i32 {
    levels.get(index).or(levels.first()).copied().unwrap_or(0)
}
