//! Running totals of a map's content, from which its lattice and tiles are chosen.

use std::collections::BTreeMap;

use super::catalog::{Catalog, Item, List, Role, Thing};
use super::layout::Layout;
use super::outline::{Fit, outline, vertex_count};
use super::{Frame, Settings, Tiling};
use crate::geometry::Bounds;
use crate::{Error, Result};

/// The default weld in lattice steps: between one and two millionths of the extent.
const DEFAULT_WELD: f64 = 32.0;
/// Rounding alone can open gaps this wide.
const LEAST_WELD: f64 = 2.0;

#[derive(Clone, Copy, Default)]
struct LevelCount {
    floors: isize,
    vertices: isize,
}

/// Totals over a map's things, enabled or not, so that a toggle changes none of them.
#[derive(Clone)]
pub(crate) struct Census {
    /// Encloses the walkable shapes.
    pub floor: Bounds,
    pub vertices: usize,
    /// The number of obstacles that do not block sight.
    pub see_through: usize,
    /// The number of floors with a height, and of shapes with a span.
    pub raised: usize,
    pub spans: usize,
    /// The number of areas of each type.
    pub area_types: BTreeMap<String, usize>,
    levels: BTreeMap<i32, LevelCount>,
}

impl Default for Census {
    fn default() -> Self {
        Self {
            floor: Bounds::EMPTY,
            vertices: 0,
            see_through: 0,
            raised: 0,
            spans: 0,
            area_types: BTreeMap::new(),
            levels: BTreeMap::new(),
        }
    }
}

/// The vertices that a thing counts for against the limit.
pub(super) fn vertices_of(item: &Item, settings: &Settings) -> usize {
    match &item.thing {
        Thing::Shape(_, shape) => vertex_count(shape, settings),
        Thing::Link(_) => 2,
        Thing::Waypoint(_) => 1,
        Thing::Join(join) => join.points.len(),
    }
}

impl Census {
    /// Counts an item in (`sign` 1) or out (-1).
    pub(super) fn count(&mut self, item: &Item, sign: isize, settings: &Settings) {
        let vertices = sign * vertices_of(item, settings) as isize;
        self.vertices = self.vertices.saturating_add_signed(vertices);
        let Thing::Shape(role, shape) = &item.thing else { return };
        let level = self.levels.entry(shape.level).or_default();
        level.vertices += vertices;
        level.floors += sign * isize::from(*role == Role::Floor);
        self.see_through = self.see_through.saturating_add_signed(sign * isize::from(!shape.blocks_sight));
        let is_raised = shape.height.is_some() || !shape.heights.is_empty();
        self.raised = self.raised.saturating_add_signed(sign * isize::from(is_raised));
        self.spans = self.spans.saturating_add_signed(sign * isize::from(shape.span.is_some()));
        if let Some(area_type) = &shape.area_type {
            let count = self.area_types.entry(area_type.clone()).or_default();
            *count = count.saturating_add_signed(sign);
            if *count == 0 {
                self.area_types.remove(area_type);
            }
        }
    }

    /// Finds the box round the floors again.
    pub(super) fn measure_floor(&mut self, catalog: &Catalog, settings: &Settings) {
        let floors = catalog.list(List::Shapes(Role::Floor)).filter_map(|item| match &item.thing {
            Thing::Shape(_, shape) => Some(outline(shape, settings, Fit::Inside, 0.0).filled),
            _ => None,
        });
        self.floor = Bounds::of(floors.flatten().flatten());
    }

    /// An empty layout that suits the content.
    pub(super) fn layout(&self, weld: Option<f64>) -> Result<Layout> {
        if self.floor.is_empty() || self.floor.size().min_element() == 0.0 {
            return Err(no_floor());
        }
        let frame = Frame::around(self.floor);
        let floored = || self.levels.iter().filter(|(_, count)| count.floors > 0);
        let fullest = floored().map(|(_, count)| count.vertices as usize).max().unwrap_or(0);
        let tiling = Tiling::for_content(&frame, self.floor, fullest, floored().count());
        let weld = weld.map_or(DEFAULT_WELD, |weld| (weld.min(frame.span()) / frame.step).ceil() + LEAST_WELD);
        Ok(Layout::new(frame, tiling, floored().map(|(&level, _)| level).collect(), weld))
    }
}

pub(super) fn no_floor() -> Error {
    Error::invalid("/walkable", "a map needs at least one `walkable` shape that has an area")
}
