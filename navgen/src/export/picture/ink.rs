//! Outlines that wait to be drawn.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::DVec2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Panel {
    Overview,
    Level(i32),
}

impl From<i32> for Panel {
    fn from(level: i32) -> Self {
        Self::Level(level)
    }
}

/// Outlines that share a style, as path data in pixels for each panel.
#[derive(Default)]
pub(super) struct Ink(pub BTreeMap<Panel, String>);

impl Ink {
    pub fn line(&mut self, panel: impl Into<Panel>, points: impl IntoIterator<Item = DVec2>) {
        self.outline(panel, points);
    }

    pub fn ring(&mut self, panel: impl Into<Panel>, points: impl IntoIterator<Item = DVec2>) {
        let data = self.outline(panel, points);
        if !data.is_empty() {
            data.push('z');
        }
    }

    pub fn dot(&mut self, panel: impl Into<Panel>, center: DVec2, radius: f64) {
        let (radius, across) = (round(radius), 2.0 * round(radius));
        let data = self.outline(panel, [center - DVec2::X * radius]);
        let _ = write!(data, "a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0 -{across} 0z");
    }

    /// Gives the path data, for the caller to go on with.
    fn outline(&mut self, panel: impl Into<Panel>, points: impl IntoIterator<Item = DVec2>) -> &mut String {
        let data = self.0.entry(panel.into()).or_default();
        for (index, point) in points.into_iter().enumerate() {
            let _ = write!(data, "{}{} {}", if index == 0 { 'M' } else { ' ' }, round(point.x), round(point.y));
        }
        data
    }
}

fn round(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0
}
