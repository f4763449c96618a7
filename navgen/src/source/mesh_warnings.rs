//! What looks like a slip in how a level was exported.

use glam::DVec3;
use navd_api::{MeshRole, UpAxis, Warning};

use super::Source;
use crate::floors::Survey;

/// A level is suspect if it is less than this many bodies across,
const TINY: f64 = 2.0;
/// or less than this many with hardly any head room.
const SMALL: f64 = 10.0;
/// That is where less than this share of its gentle faces is floor.
const CRAMPED: f64 = 0.15;
/// A building in miniature keeps more, on the ground about it and on its roofs. It is tall, and yet its walls are
/// usually less than [`LOW`] bodies high.
const CRAMPED_MINIATURE: f64 = 0.4;
const LOW: f64 = 0.25;
/// It is suspect too if it is more than this many bodies across, and its walls are usually this many high.
const VAST: f64 = 200.0;
const TOWERING: f64 = 6.0;
/// Walls of this many bodies would tower even in centimetres.
const IN_MILLIMETERS: f64 = 500.0;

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

    /// It ends in the `units_per_meter` to try.
    fn other_units(&self, size: DVec3, survey: &Survey) -> Option<String> {
        let (width, body) = (size.truncate().max_element(), self.settings.body().height);
        let is_miniature = size.z > TINY * body && survey.wall_height > 0.0 && survey.wall_height < LOW * body;
        let least_floor = survey.gentle * if is_miniature { CRAMPED_MINIATURE } else { CRAMPED };
        let (symptom, factor) = if width < TINY * body || (width < SMALL * body && survey.floor < least_floor) {
            ("little room".into(), if width < body { 0.01 } else { 0.2 })
        } else if width > VAST * body && survey.wall_height > TOWERING * body {
            let factor = if survey.wall_height > IN_MILLIMETERS * body { 1000.0 } else { 100.0 };
            (format!("walls {} high", rounded(survey.wall_height)), factor)
        } else {
            return None;
        };
        // A height that is given does not follow the units.
        let given = self.settings.header.bake.agent_height;
        let height = given.map_or(String::new(), |height| format!("`agent_height={}` and ", rounded(height * factor)));
        let [body, width, units] = [body, width, self.settings.units_per_meter * factor].map(rounded);
        Some(format!(
            "for an agent {body} tall, the level is {width} across and has {symptom}; try {height}`units_per_meter={units}`"
        ))
    }
}

/// To three significant digits.
fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
