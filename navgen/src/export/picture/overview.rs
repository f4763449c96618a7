//! All the floors of a 3D level in one view from the side and above, coloured by height.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use navd_api::{Navmesh, Point};

use super::canvas::Canvas;
use super::graphs::sides;
use super::ink::{Ink, Panel};
use super::style;
use crate::export::colors;
use crate::export::drape::{drape, normal};
use crate::geometry::Bounds;
use crate::source::simplified;
use crate::{Result, World, budget};

/// The plan is turned by this much, so that no wall is seen edge on.
const TURN: DVec2 = DVec2::new(0.866_025_403_784_438_6, 0.5);
/// The sine and the cosine of the angle at which the eye looks down.
const TILT: DVec2 = DVec2::new(0.6, 0.8);
/// Floors are drawn in this many bands of height, the lowest first.
const BANDS: f64 = 48.0;

/// Takes points in space to the pixels of the overview.
pub(super) struct View<'a> {
    world: &'a World,
    /// 1 where the plan's y runs down a picture, and else -1.
    down: f64,
    heights: [f64; 2],
    middle: DVec2,
    scale: f64,
    /// That of the picture.
    pub size: DVec2,
}

impl<'a> View<'a> {
    /// One that shows all of a navmesh, within `room`.
    pub fn new(world: &'a World, floor: &Navmesh, y_down: bool, room: DVec2) -> Self {
        let heights = world.summary().heights;
        let heights = [f64::min, f64::max].map(|pick| heights.iter().flatten().copied().reduce(pick).unwrap_or(0.0));
        let down = if y_down { 1.0 } else { -1.0 };
        let mut view = Self { world, down, heights, middle: DVec2::ZERO, scale: 1.0, size: DVec2::ZERO };
        // A hill's top is at no vertex, so the greatest height is given room as well.
        let corners =
            floor.vertices.iter().zip(&floor.heights).map(|(&point, &height)| view.plane(point).extend(height));
        let middle = Bounds::of(corners.clone().map(DVec3::truncate));
        let top = middle.min.midpoint(middle.max).extend(heights[1]);
        let bounds = Bounds::of(corners.chain([top]).map(|corner| view.at(corner)));
        let (border, extent) = (0.05 * room.min_element(), bounds.size().max(DVec2::splat(1e-9)));
        view.scale = ((room - border) / extent).min_element();
        (view.middle, view.size) = (bounds.min.midpoint(bounds.max), extent * view.scale + border);
        view
    }

    fn plane(&self, point: Point) -> DVec2 {
        self.world.to_plane(point, "").unwrap_or_default()
    }

    fn at(&self, point: DVec3) -> DVec2 {
        let turned = TURN.rotate(DVec2::new(point.x, point.y * self.down));
        (DVec2::new(turned.x, turned.y * TILT.x - point.z * TILT.y) - self.middle) * self.scale + self.size / 2.0
    }

    /// Where a point on a level's floor is drawn.
    pub fn on_floor(&self, (point, level): (Point, i32)) -> DVec2 {
        let point = self.plane(point);
        self.at(point.extend(self.world.height_at(point, level).unwrap_or(0.0)))
    }

    /// A line along a level's floor, true to within a pixel.
    fn along(&self, ends: [Point; 2], level: i32) -> Vec<DVec3> {
        let [from, to] = ends.map(|end| self.plane(end));
        let profile = self.world.source().ground().profile(from, to, level);
        // An end that is on a stair's edge has two heights, of which the inner one is the line's own.
        let inner = if profile.len() > 2 { &profile[1..profile.len() - 1] } else { &profile };
        let kept = [inner[0]].into_iter().chain(simplified(inner, 1.0 / self.scale)).chain([inner[inner.len() - 1]]);
        kept.map(|point| (from + (to - from).normalize_or_zero() * point.x).extend(point.y)).collect()
    }

    pub fn trace(&self, points: &[(Point, i32)], ink: &mut Ink) {
        let leg = |ends: &[(Point, i32)]| match ends[0].1 == ends[1].1 && self.is_walked(ends) {
            true => self.along([ends[0].0, ends[1].0], ends[0].1).into_iter().map(|it| self.at(it)).collect(),
            false => vec![self.on_floor(ends[0]), self.on_floor(ends[1])],
        };
        ink.line(Panel::Overview, points.windows(2).flat_map(leg));
    }

    /// A trail has a point for each tick, and needs no more.
    fn is_walked(&self, ends: &[(Point, i32)]) -> bool {
        self.plane(ends[0].0).distance(self.plane(ends[1].0)) * self.scale > 4.0
    }

    fn band(&self, corners: &[DVec3]) -> u8 {
        let ([low, high], height) = (self.heights, corners.iter().map(|it| it.z).sum::<f64>() / corners.len() as f64);
        ((height - low) / (high - low).max(self.world.units_per_meter()) * BANDS).round() as u8
    }

    pub fn draw_floors(&self, canvas: &mut Canvas, navmesh: &Navmesh) -> Result<()> {
        let mut bands = BTreeMap::<u8, (BTreeMap<i8, Ink>, Ink)>::new();
        // Finer than a band, so that a ramp changes its colour on the way.
        let rise = (self.heights[1] - self.heights[0]) / BANDS;
        for polygon in &navmesh.polygons {
            for piece in drape(navmesh, polygon, self.world, (1.0 / self.scale).min(rise).max(0.25 / self.scale))? {
                budget::check()?;
                let sun = DVec3::new(-0.8, -0.6 * self.down, 0.0);
                let light = (normal(&piece).normalize_or_zero().dot(sun) * 8.0).round() as i8;
                let ink = bands.entry(self.band(&piece)).or_default().0.entry(light).or_default();
                ink.ring(Panel::Overview, piece.iter().map(|&corner| self.at(corner)));
            }
            for (ends, _) in sides(polygon).filter(|(_, neighbor)| neighbor.is_none()) {
                for part in self.along(ends.map(|end| navmesh.vertices[end]), polygon.level).windows(2) {
                    let (_, rim) = bands.entry(self.band(part)).or_default();
                    rim.line(Panel::Overview, part.iter().map(|&end| self.at(end)));
                }
            }
        }
        let pen = canvas.pen.max(0.7);
        for (band, (shades, rim)) in &bands {
            for (&light, ink) in shades {
                let color = colors::altitude(f64::from(*band) / BANDS, f64::from(light) / 8.0);
                // The outline closes the hairlines between pieces.
                canvas.draw(ink, &style::outlined(&color, &color, 0.5), None);
            }
            canvas.draw(rim, &style::faint(colors::VOID, pen, 0.8), None);
        }
        Ok(())
    }
}
