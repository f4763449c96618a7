//! Tells longitude and latitude from lengths on a plane.

use geo::BoundingRect;
use glam::DVec2;
use navd_api::{Coordinates, Point};
use rstar::AABB;

use super::kit::{Job, Polygon};
use crate::{Error, Result};

/// A map of degrees is far smaller than this, at about 100 km, and a map of lengths is larger.
const LARGEST_IN_DEGREES: f64 = 1.0;
/// The margin round obstacles that have no floor, as a part of their extent.
const MARGIN: f64 = 0.05;
/// In metres.
const FARTHEST: f64 = 1e7;
const METERS_PER_DEGREE: f64 = 111_320.0;

/// The map in metres from its middle, near enough to give things a width.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    middle: DVec2,
    scale: DVec2,
    /// A metre, in the file's units of length.
    pub meter: f64,
}

impl Plane {
    pub fn new((min, max): (DVec2, DVec2), job: &Job) -> Self {
        let middle = min.midpoint(max);
        if job.draft.map.geo_origin.is_some() {
            return Self {
                middle,
                scale: DVec2::new(libm::cos(middle.y.to_radians()), 1.0) * METERS_PER_DEGREE,
                meter: 1.0,
            };
        }
        let meter = job.meter();
        Self { middle, scale: DVec2::splat(1.0 / meter), meter }
    }

    /// Whether these points are near enough to be worked with. The bake refuses those that are not.
    pub fn holds<'a>(&self, points: impl IntoIterator<Item = &'a DVec2>) -> bool {
        points.into_iter().all(|at| self.in_meters(*at).length() < FARTHEST)
    }

    /// A feature's `width` in metres, or `default`.
    pub fn width(&self, given: Option<f64>, default: f64) -> f64 {
        given.map_or(default, |width| width / self.meter).min(FARTHEST)
    }

    pub fn in_meters(&self, at: DVec2) -> DVec2 {
        (at - self.middle) * self.scale
    }

    pub fn in_file(&self, at: DVec2) -> DVec2 {
        at / self.scale + self.middle
    }

    fn line(&self, points: &[DVec2]) -> geo::LineString {
        points.iter().map(|at| self.in_meters(*at).to_array()).collect()
    }

    pub fn polygon(&self, rings: &[Vec<DVec2>]) -> geo::Polygon {
        geo::Polygon::new(self.line(&rings[0]), rings[1..].iter().map(|hole| self.line(hole)).collect())
    }

    pub fn rings(&self, polygon: &geo::Polygon) -> Polygon {
        let ring = |ring: &geo::LineString| ring.coords().map(|at| self.in_file(at.x_y().into())).collect();
        [polygon.exterior()].into_iter().chain(polygon.interiors()).map(ring).collect()
    }
}

pub(super) fn bounds(polygon: &geo::Polygon) -> Option<AABB<[f64; 2]>> {
    polygon.bounding_rect().map(|rect| AABB::from_corners(rect.min().into(), rect.max().into()))
}

/// A polygon's outline, without its holes.
pub(super) fn to_geo(rings: &Polygon) -> geo::Polygon {
    geo::Polygon::new(rings[0].iter().map(DVec2::to_array).collect(), Vec::new())
}

/// The middle of the map, if it is in longitude and latitude. `crs` is the text of the file's `crs` member.
pub(super) fn origin((min, max): (DVec2, DVec2), crs: &str, job: &mut Job) -> Result<Option<Point>> {
    let (reach, extent) = (min.abs().max(max.abs()), (max - min).max_element());
    let is_on_earth = reach.x <= 180.0 && reach.y <= 90.0;
    let is_small = extent < LARGEST_IN_DEGREES;
    let refuse = |detail| Err(Error::invalid("", format!("{detail}. If they are lengths, set `coordinates=planar`")));
    let is_degrees = match job.options.coordinates {
        Some(Coordinates::Planar) => false,
        _ if !is_on_earth && is_small && reach.x <= 90.0 && reach.y <= 180.0 => {
            return refuse("the coordinates look like [latitude, longitude], but GeoJSON puts the longitude first");
        }
        _ if is_on_earth && min.x < -179.0 && max.x > 179.0 && max.y - min.y < LARGEST_IN_DEGREES => {
            return refuse("the map lies across the 180th meridian, and must be projected first");
        }
        Some(Coordinates::Lonlat) if !is_on_earth => return refuse("the coordinates are too large to be degrees"),
        Some(Coordinates::Lonlat) => true,
        None if !is_on_earth => false,
        None => {
            let is_degrees = is_small || (extent < 5.0 && (crs.contains("CRS84") || crs.contains("4326")));
            let taken =
                if is_degrees { "longitude and latitude, with lengths in metres" } else { "lengths on a plane" };
            let detail = format!("took the coordinates as {taken}; the option `coordinates` overrides");
            job.draft.warn("guessed_coordinates", detail);
            is_degrees
        }
    };
    Ok(is_degrees.then(|| min.midpoint(max).to_array().into()))
}

/// The floor of a file that has none: its `bbox` if that leaves room round the features, or else a margin round them.
pub(super) fn ground((min, max): (DVec2, DVec2), bbox: Option<&[f64]>) -> (DVec2, DVec2) {
    if let Some(&[west, south, east, north] | &[west, south, _, east, north, _]) = bbox {
        let (low, high) = (DVec2::new(west, south), DVec2::new(east, north));
        if low.cmplt(min).any() || high.cmpgt(max).any() {
            return (low, high);
        }
    }
    let margin = (max - min).max_element() * MARGIN;
    (min - margin, max + margin)
}
