//! The questions other than paths. Each file adds one to [`World`].

pub(crate) mod check;
mod flow_field;
mod matrix;
mod nearest;
mod raycast;
mod reach;
mod region;
mod rings;
mod sample;
mod tactical;
mod visibility;

use std::collections::BTreeMap;

use navd_api::Point;

use crate::mesh::Place;
use crate::{Error, Navigator, Result, World};

/// Who is asking: a way of moving, and how far its points may be snapped.
struct Asker<'a> {
    world: &'a World,
    navigator: Navigator,
    snap: Option<f64>,
}

impl<'a> Asker<'a> {
    fn new(
        world: &'a World,
        radius: f64,
        costs: &BTreeMap<String, f64>,
        avoid: &[String],
        snap: Option<f64>,
    ) -> Result<Self> {
        check::optional_size(snap, "snap")?;
        let navigator = world.navigator_for(radius, costs, avoid)?;
        Ok(Self { world, navigator, snap })
    }

    /// The place of a point, unless it is too far from free space.
    fn place(&self, point: Point, level: i32, pointer: &str) -> Result<Option<Place>> {
        Ok(self.navigator.snap(self.world.to_plane(point, pointer)?, level, self.snap))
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
