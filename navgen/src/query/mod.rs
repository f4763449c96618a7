//! The questions that a map answers, one to a file.

mod assumptions;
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
mod watchers;

use std::collections::BTreeMap;

use glam::DVec2;
use navd_api::Point;

use crate::mesh::{Mesh, Place};
use crate::navdata::{NavData, Navigator, check};
use crate::source::validate;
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

    /// A user's point in the plane with its level, unless no floor is at its height. A fault is at `pointer`, or for the
    /// height at `height_pointer`.
    fn site(&self, point: Point, floor: Floor, [pointer, height_pointer]: [&str; 2]) -> Result<Option<(DVec2, i32)>> {
        let point = self.data.to_plane(point, pointer)?;
        validate::height(floor.1, height_pointer, self.data.limits())?;
        Ok(self.navigator.site_of(point, floor.0, floor.1, self.snap))
    }

    /// The place of a site, unless it is too far from free space.
    fn snap(&self, site: Option<(DVec2, i32)>) -> Option<Place> {
        site.and_then(|(point, level)| self.navigator.snap(point, level, self.snap))
    }

    /// The place of the point at `pointer`, whose floor is in `from_level` and `from_height`.
    fn start(&self, point: Point, floor: Floor, pointer: &str) -> Result<Option<Place>> {
        Ok(self.snap(self.site(point, floor, [pointer, "/from_height"])?))
    }

    /// The sites of the points in `field`, whose floors are in `NAME_levels` and `NAME_heights`.
    fn sites(
        &self,
        points: &[Point],
        levels: &[i32],
        heights: &[f64],
        [field, name]: [&str; 2],
    ) -> Result<Vec<Option<(DVec2, i32)>>> {
        for (count, word) in [(levels.len(), "level"), (heights.len(), "height")] {
            if count > 1 && count != points.len() {
                let detail = format!("give one {word}, or one for each of the {} {field}, not {count}", points.len());
                return Err(Error::invalid(format!("/{name}_{word}s"), detail));
            }
        }
        validate::heights(heights, self.data.limits()).map_err(|error| error.under(format_args!("/{name}_heights")))?;
        let site = |(index, &point): (usize, &Point)| {
            let floor = (own_or_only(levels, index).unwrap_or(0), own_or_only(heights, index));
            self.site(point, floor, ["", ""]).map_err(|error| error.under(format_args!("/{field}/{index}")))
        };
        points.iter().enumerate().map(site).collect()
    }

    /// The places of [`sites`](Self::sites).
    fn places(&self, points: &[Point], levels: &[i32], heights: &[f64], name: &str) -> Result<Vec<Option<Place>>> {
        Ok(self
            .sites(points, levels, heights, [&format!("{name}s"), name])?
            .into_iter()
            .map(|site| self.snap(site))
            .collect())
    }
}

/// A level, and a height that may be given in its place.
type Floor = (i32, Option<f64>);

/// The value for a list's point number `index`: its own, or the one for all.
fn own_or_only<T: Copy>(values: &[T], index: usize) -> Option<T> {
    values.get(index).or(values.first()).copied()
}

/// The ground's height at a place, on a map with heights.
fn height_of(data: &NavData, mesh: &Mesh, place: Place) -> Option<f64> {
    data.source().height_at(place.point, mesh.level(place.polygon))
}
