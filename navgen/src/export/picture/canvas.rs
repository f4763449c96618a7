//! An SVG document with a panel for each level, and perhaps an overview above them.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::DVec2;
use navd_api::Point;

use super::ink::{Ink, Panel};
use super::style;
use crate::export::colors;
use crate::{Result, World};

/// The border round each panel, as a part of the picture's size.
const BORDER: f64 = 0.015;

pub(super) struct Canvas<'a> {
    world: &'a World,
    /// The elements drawn so far on each level that is shown.
    panels: BTreeMap<i32, String>,
    /// Its size, and the elements drawn on it.
    overview: Option<(DVec2, String)>,
    columns: usize,
    panel_size: DVec2,
    middle: DVec2,
    /// Pixels a unit, with y turned downwards.
    scale: DVec2,
    /// The width of an ordinary line, in pixels.
    pub pen: f64,
}

impl<'a> Canvas<'a> {
    pub fn new(world: &'a World, level: Option<i32>, size: f64, overview: Option<DVec2>, y_down: bool) -> Result<Self> {
        let summary = world.summary();
        let mut levels = level.map_or(summary.levels, |level| vec![level]);
        if levels.is_empty() {
            levels.push(0);
        }
        let (min, max) = (world.to_plane(summary.bounds.min, "")?, world.to_plane(summary.bounds.max, "")?);
        let extent = (max - min).abs().max(DVec2::splat(1e-9));
        let room = DVec2::new(size, size - overview.map_or(0.0, |size| size.y));
        // As many columns as draw the map largest.
        let layout = |columns: usize| {
            let counts = DVec2::new(columns as f64, levels.len().div_ceil(columns) as f64);
            let border = size * BORDER / counts.max_element().sqrt();
            (((room / counts - 2.0 * border).max(DVec2::ONE) / extent).min_element(), border, columns)
        };
        let layouts = (1..=levels.len()).map(layout);
        let (scale, border, columns) = layouts.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_else(|| layout(1));
        Ok(Self {
            world,
            overview: overview.map(|size| (size, String::new())),
            columns,
            panel_size: extent * scale + 2.0 * border,
            middle: min.midpoint(max),
            scale: DVec2::new(scale, if y_down { scale } else { -scale }),
            pen: (size / 1200.0 / (columns as f64).sqrt()).max(0.5),
            panels: levels.into_iter().map(|level| (level, String::new())).collect(),
        })
    }

    /// Where a point of the map lies in its panel.
    pub fn at(&self, point: Point) -> DVec2 {
        self.plane_at(self.world.to_plane(point, "").unwrap_or(self.middle))
    }

    pub fn plane_at(&self, point: DVec2) -> DVec2 {
        (point - self.middle) * self.scale + self.panel_size / 2.0
    }

    pub fn pixels(&self, length: f64) -> f64 {
        length * self.scale.x
    }

    /// From 1 for a few things down towards 0 for a dense crowd of them, by which to thin their lines.
    pub fn sparseness(&self, things: usize) -> f64 {
        let room = self.panel_size.element_product() * self.panels.len() as f64 / things.max(1) as f64;
        (room.sqrt() / self.pen / 25.0).clamp(0.3, 1.0)
    }

    /// Draws `ink` over all so far. A viewer shows `title` when the pointer rests on it.
    pub fn draw(&mut self, ink: &Ink, style: &str, title: Option<&str>) {
        for (panel, data) in &ink.0 {
            let panel = match panel {
                Panel::Overview => self.overview.as_mut().map(|(_, elements)| elements),
                Panel::Level(level) => self.panels.get_mut(level),
            };
            let Some(panel) = panel else { continue };
            let _ = match title {
                Some(title) => writeln!(panel, r#"<path {style} d="{data}"><title>{}</title></path>"#, escape(title)),
                None => writeln!(panel, r#"<path {style} d="{data}"/>"#),
            };
        }
    }

    pub fn finish(mut self, name: Option<&str>) -> String {
        if self.panels.len() > 1 {
            self.number_panels();
        }
        let counts = DVec2::new(self.columns as f64, self.panels.len().div_ceil(self.columns) as f64);
        let (levels, above) = (self.panel_size * counts, self.overview.as_ref().map_or(DVec2::ZERO, |it| it.0));
        let DVec2 { x: width, y: height } =
            DVec2::new(levels.x.max(above.x), levels.y + above.y).round().max(DVec2::ONE);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" {}/>\n",
            escape(name.unwrap_or("map")),
            style::fill(colors::VOID),
        );
        let corner = |index: usize| DVec2::new((index % self.columns) as f64, (index / self.columns) as f64);
        let start = DVec2::new((above.x - levels.x).max(0.0) / 2.0, above.y);
        let panels = self.panels.values().enumerate();
        let panels =
            panels.map(|(index, elements)| (start + corner(index) * self.panel_size, self.panel_size, elements));
        let overview =
            self.overview.iter().map(|(size, elements)| (DVec2::X * (width - size.x) / 2.0, *size, elements));
        // An inner svg element clips what sticks out of its panel.
        for (DVec2 { x, y }, DVec2 { x: width, y: height }, elements) in overview.chain(panels) {
            let _ = writeln!(svg, "<svg x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\">");
            svg.extend([elements, "</svg>\n"]);
        }
        svg + "</svg>\n"
    }

    /// Labels each panel `L0`, `L1` and so on, in strokes, since the machine may have no fonts.
    fn number_panels(&mut self) {
        // Each glyph is a walk over a grid 2 wide and 3 high, numbered row by row.
        const DIGITS: [&str; 10] =
            ["01540", "15", "013245", "0132354", "02315", "102354", "104532", "015", "0154023", "320154"];
        let unit = 7.0 * self.pen;
        let (mut plates, mut ink) = (Ink::default(), Ink::default());
        for &level in self.panels.keys() {
            let text = format!("L{level}");
            let far = DVec2::new(2.2 + 1.8 * text.len() as f64, 5.0) * unit;
            plates.ring(level, [DVec2::ZERO, far * DVec2::X, far, far * DVec2::Y]);
            let glyph = |c: char| c.to_digit(10).map_or(if c == '-' { "23" } else { "045" }, |d| DIGITS[d as usize]);
            for (index, walk) in text.chars().map(glyph).enumerate() {
                let corner = DVec2::new(1.5 + 1.8 * index as f64, 1.5);
                let nodes = walk.bytes().map(|node| DVec2::new(f64::from(node % 2), f64::from((node - b'0') / 2)));
                ink.line(level, nodes.map(|node| (corner + node) * unit));
            }
        }
        self.draw(&plates, &style::fill(colors::VOID), None);
        self.draw(&ink, &style::stroke(colors::FLOOR, 2.0 * self.pen), None);
    }
}

/// Keeps a user's text as text, less the characters that XML cannot hold.
fn escape(text: &str) -> String {
    let allowed: String = text.chars().filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
