//! From the user's coordinates to the plane in which lengths are measured.

use glam::DVec2;
use navd_api::Point;

const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// How a map's points lie in the plane.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Projection {
    /// They are the plane's.
    Identity,
    /// Degrees become metres east and north of an origin, at the WGS 84 scale there. It is linear, so what is straight
    /// in a GeoJSON file stays straight.
    Local { origin: DVec2, meters_per_degree: DVec2 },
}

impl Projection {
    pub fn new(geo_origin: Option<Point>) -> Self {
        let Some(origin) = geo_origin else { return Self::Identity };
        let (sine, cosine) = libm::sincos(origin.y.to_radians());
        let flattening = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let across = EQUATORIAL_RADIUS / flattening.sqrt();
        let radii = DVec2::new(across * cosine, across * (1.0 - ECCENTRICITY_SQUARED) / flattening);
        Self::Local { origin: DVec2::new(origin.x, origin.y), meters_per_degree: radii * 1f64.to_radians() }
    }

    #[inline]
    pub fn to_plane(self, point: Point) -> DVec2 {
        match self {
            Self::Identity => DVec2::new(point.x, point.y),
            Self::Local { origin, meters_per_degree } => {
                DVec2::new(wrap_longitude(point.x - origin.x), point.y - origin.y) * meters_per_degree
            }
        }
    }

    #[inline]
    pub fn to_point(self, point: DVec2) -> Point {
        match self {
            Self::Identity => Point::new(point.x, point.y),
            Self::Local { origin, meters_per_degree } => {
                let degrees = origin + point / meters_per_degree;
                Point::new(wrap_longitude(degrees.x), degrees.y)
            }
        }
    }
}

fn wrap_longitude(degrees: f64) -> f64 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}
