//! How true a navmesh is to a level's triangles, judged at random points by rays that owe nothing to either baker.

use anyhow::Result;
use glam::{DVec3, Vec3Swizzles};
use navd_api::SampleQuery;
use navgen::{Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::level::Level;
use crate::peers::Detour;

const SAMPLES: usize = 2_000;

/// Points spread evenly over a navmesh, with y up, and its area in plan.
pub(super) struct Samples(Vec<DVec3>, f64);

impl Samples {
    pub fn of_navd(world: &World, radius: f64) -> Result<Self> {
        let reply = world.sample(&SampleQuery { count: SAMPLES, radius, ..SampleQuery::default() })?;
        let points = reply.points.iter().zip(&reply.heights).map(|(at, &height)| DVec3::new(at.x, height, at.y));
        let navigator = world.navigator(&Profile { radius, ..Profile::default() })?;
        let mesh = navigator.mesh();
        let sides = mesh.polygons().flat_map(|polygon| mesh.edges(polygon));
        Ok(Self(points.collect(), sides.map(|side| side.from.perp_dot(side.to) / 2.0).sum()))
    }

    pub fn of_detour(detour: &Detour) -> Self {
        let triangles: Vec<_> = detour.surface().into_iter().map(|corners| corners.map(|it| it.as_dvec3())).collect();
        let (mut area, mut random) = (0.0, Pcg64::seed_from_u64(1));
        let mut add = |[a, b, c]: &[DVec3; 3]| {
            area += (b - a).cross(c - a).y.abs() / 2.0;
            area
        };
        let totals: Vec<f64> = triangles.iter().map(&mut add).collect();
        let point = |_| {
            let (wanted, along, across) =
                (area * random.random::<f64>(), random.random::<f64>().sqrt(), random.random());
            let [a, b, c] = triangles[totals.partition_point(|&total| total < wanted)];
            a.lerp(b.lerp(c, across), along)
        };
        Self((0..SAMPLES).map(point).collect(), area)
    }

    /// The mean distance up or down to the nearest triangle, and the area that lies inside solids.
    pub fn judge(&self, level: &Level) -> (f64, f64) {
        let triangles: Vec<_> = level.corners().collect();
        let boxes: Vec<_> =
            triangles.iter().map(|[a, b, c]| [a.min(*b).min(*c).xz(), a.max(*b).max(*c).xz()]).collect();
        let (mut errors, mut inside) = (Vec::new(), 0);
        for &point in &self.0 {
            let is_over = |[min, max]: &[glam::DVec2; 2]| min.cmple(point.xz()).all() && max.cmpge(point.xz()).all();
            let column = triangles.iter().zip(&boxes).filter(|(_, bounds)| is_over(bounds));
            let column: Vec<_> = column.map(|(triangle, _)| *triangle).collect();
            let gaps = column.iter().filter_map(|triangle| meeting(point, DVec3::Y, triangle)).map(|it| it.0.abs());
            // Over a crack or past a ledge there is no floor to compare with.
            errors.extend(gaps.reduce(f64::min).filter(|&gap| gap < level.walker.height));
            let waist = point + DVec3::Y * level.walker.height / 2.0;
            let sideways = [(0.8, 0.6), (-0.6, 0.8), (-0.8, -0.6), (0.6, -0.8)].map(|(x, z)| DVec3::new(x, 0.0, z));
            let is_walled_in = || sideways.iter().all(|&way| meets_a_back(waist, way, &triangles));
            inside += usize::from(meets_a_back(waist, DVec3::Y, &column) && is_walled_in());
        }
        (errors.iter().sum::<f64>() / errors.len() as f64, self.1 * inside as f64 / self.0.len() as f64)
    }
}

/// Whether the first thing that a ray meets is the back of a face, with no front at the same place.
fn meets_a_back(from: DVec3, way: DVec3, triangles: &[[DVec3; 3]]) -> bool {
    let met = triangles.iter().filter_map(|triangle| meeting(from, way, triangle)).filter(|it| it.0 > 0.0);
    let order = |&(distance, is_back): &(f64, bool)| distance + if is_back { 1e-4 } else { 0.0 };
    met.min_by(|a, b| order(a).total_cmp(&order(b))).is_some_and(|(_, is_back)| is_back)
}

/// How far along a line a triangle is, and whether the line meets its back.
fn meeting(from: DVec3, way: DVec3, corners: &[DVec3; 3]) -> Option<(f64, bool)> {
    let [a, b, c] = corners.map(|corner| corner - from);
    let sides = DVec3::new(a.cross(b).dot(way), b.cross(c).dot(way), c.cross(a).dot(way));
    let facing = sides.element_sum();
    (facing != 0.0 && (sides * facing).min_element() >= 0.0).then(|| (a.cross(b).dot(c) / facing, facing > 0.0))
}
