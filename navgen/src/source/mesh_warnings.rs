//! What looks like a slip in how a level was exported.

use glam::DVec3;
use navd_api::{MeshRole, UpAxis, Warning};

use super::Source;
use crate::floors::Survey;

/// A level is suspect if it is less than this many bodies across,
const TINY: f64 = 2.0;
/// or less than this many with hardly any head room.
const SMALL: f64 = 10.0;
const CRAMPED: f64 = 0.15;
/// It is suspect too if it is more than this many bodies across, and its walls are usually this many high.
const VAST: f64 = 200.0;
const TOWERING: f64 = 6.0;

impl Source {
    pub(super) fn mesh_warnings(&self) -> Vec<Warning> {
        let Some(baked) = &self.baked else { return Vec::new() };
        let warning = |code: &str, pointer: String, detail: String| Warning { code: code.into(), detail, pointer };
        let levels =
            self.bounded_meshes().filter(|(item, bounded)| item.enabled && bounded.mesh.role == MeshRole::Level);
        let boxes = levels.map(|(_, bounded)| bounded.corners(self.settings.up()));
        let size = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).map(|[min, max]| max - min);
        // A few things on a navmesh or on drawn floors are no level.
        let size = size.filter(|size| 2.0 * size.truncate().max_element() > self.census.floor.size().max_element());
        let (survey, mut warnings) = (baked.floors.survey(), Vec::new());
        if let Some(detail) = size.and_then(|size| self.other_axis(size, &survey)) {
            warnings.push(warning("other_axis_up", "/bake/up".into(), detail));
        } else if let Some(detail) = size.and_then(|size| self.other_units(size, &survey)) {
            warnings.push(warning("other_units", "/units_per_meter".into(), detail));
        }
        warnings.extend(baked.floors.adrift.iter().map(|index| {
            warning("keep_adrift", format!("/bake/keep/{index}"), "the point is on no floor, so it keeps none".into())
        }));
        warnings
    }

    /// A level is flat, and most of it looks up or down. Only the second axis of the plan can be meant as up.
    fn other_axis(&self, size: DVec3, survey: &Survey) -> Option<String> {
        let (name, other) = if self.settings.up() == UpAxis::Y { ("y", "z") } else { ("z", "y") };
        let is_flat = size.y < 0.75 * size.x.min(size.z);
        (is_flat && survey.facing.y > 1.25 * survey.facing.x.max(survey.facing.z)).then(|| {
            format!("{name} is up, but the level is flat across {other}, which most of it faces; try `up={other}`")
        })
    }

    fn other_units(&self, size: DVec3, survey: &Survey) -> Option<String> {
        let (width, body) = (size.truncate().max_element(), self.settings.body().height);
        let is_cramped = width < SMALL * body && survey.floor < CRAMPED * survey.gentle;
        let meter = self.settings.units_per_meter;
        let advice = if width < TINY * body || is_cramped {
            format!(
                "has little room; try a lower `units_per_meter`, such as {}",
                meter / if width < body { 100.0 } else { 5.0 }
            )
        } else if width > VAST * body && survey.wall_height > TOWERING * body {
            format!("has walls {:.0} high; if it is in centimetres, try `units_per_meter=100`", survey.wall_height)
        } else {
            return None;
        };
        Some(format!("for an agent {body:.2} tall, the level is {width:.2} across and {advice}"))
    }
}
