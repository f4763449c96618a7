//! A lower bound on the distance to any space that has opened since an index was built.

use glam::DVec2;

use super::Index;
use super::labels::Run;
use crate::mesh::{Place, PolygonId};
use crate::source::Region;
use crate::visibility::visible_corners::{Everything, VisibleCorners};

/// Where new space may join the space that an index knows.
pub(super) struct Openings {
    regions: Vec<Region>,
    /// The index's polygons that meet the regions, sorted.
    polygons: Vec<PolygonId>,
    /// For each hub, no more than its distance to the regions.
    hub_distances: Vec<f32>,
}

impl Openings {
    pub fn new(index: &Index, regions: Vec<Region>) -> Self {
        let (mesh, labels) = (&index.mesh, &index.labels);
        let (mut polygons, mut hub_distances) = (Vec::new(), vec![f32::INFINITY; labels.hub_count()]);
        let (mut visible, mut runs) = (VisibleCorners::default(), Vec::new());
        for &Region { level, bounds } in &regions {
            let center = bounds.min.midpoint(bounds.max);
            for polygon in mesh.polygons_in(level, bounds) {
                let eye = mesh.pin(Place { point: mesh.clamp(polygon, center), polygon });
                if eye.point.distance(center) > bounds.max.distance(center) + mesh.tolerance() {
                    continue;
                }
                // A polygon is convex, so all that it has of the region is this near to the eye on foot.
                let spread = bounds.corners().map(|corner| corner.distance(eye.point)).into_iter().fold(0.0, f64::max);
                polygons.extend(mesh.touching(eye).into_iter().chain([polygon]));
                visible.look_around(mesh, eye, &mut Everything);
                labels.read_all(mesh, eye.point, &visible.turns, &mut runs);
                for (run, start) in runs.drain(..) {
                    for &[hub, distance] in labels.hubs(run) {
                        let least = (f64::from(start + distance) / labels.scale - spread) as f32;
                        hub_distances[hub as usize] = hub_distances[hub as usize].min(least.next_down());
                    }
                }
            }
        }
        polygons.sort_unstable();
        Self { regions, polygons, hub_distances }
    }

    /// Whether any of the `size` polygons from `first` on meets a region.
    pub fn is_among(&self, first: u32, size: u32) -> bool {
        let later = &self.polygons[self.polygons.partition_point(|polygon| polygon.0 < first)..];
        later.first().is_some_and(|polygon| polygon.0 - first < size)
    }

    /// No more than the walk from `eye` to the regions, given the runs of its labels and whether it may see one.
    pub fn distance(&self, index: &Index, eye: DVec2, runs: &[Run], is_in_sight: bool) -> f64 {
        let straight = self.regions.iter().map(|region| region.bounds.distance(eye)).fold(f64::INFINITY, f64::min);
        if is_in_sight {
            return straight;
        }
        let (mut least, unit) = (f64::INFINITY, index.labels.scale.recip());
        for (run, start) in runs {
            for &[hub, distance] in index.labels.hubs(run.clone()) {
                least = least.min(f64::from(start + distance) * unit + f64::from(self.hub_distances[hub as usize]));
            }
        }
        least.max(straight)
    }
}
