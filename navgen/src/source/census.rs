//! Running totals of a map's content, from which its lattice and tiles are chosen.

use std::collections::BTreeMap;

use navd_api::MapDocument;

use super::catalog::{Catalog, Item, List, Role, Thing};
use super::layout::Basis;
use super::outline::{Fit, outline, vertex_count};
use super::tiling::{Cells, Detail, Tiling};
use super::{Frame, Settings};
use crate::floors::Storey;
use crate::geometry::Bounds;
use crate::{Error, Result, budget};

/// The default weld in lattice steps: between one and two millionths of the extent.
const DEFAULT_WELD: f64 = 32.0;
/// Rounding alone can open gaps this wide.
const LEAST_WELD: f64 = 2.0;

/// Baked levels are joined nearly everywhere. So they are drawn together, and an edit bakes the tiles about its own
/// too. Their vertices count this many times, for smaller tiles.
const BAKED_WEIGHT: usize = 4;

/// Totals over a map's things, enabled or not, so that a toggle changes none of them.
#[derive(Clone)]
pub(crate) struct Census {
    /// Encloses the walkable shapes and the meshes.
    pub floor: Bounds,
    /// Encloses the floor of each level.
    floors: BTreeMap<i32, Bounds>,
    pub vertices: usize,
    pub meshes: usize,
    pub triangles: usize,
    /// The number of shapes, links, joins, waypoints and meshes.
    pub things: usize,
    /// What their ids, types, tags and properties hold.
    pub label_bytes: usize,
    /// The number of obstacles that do not block sight.
    pub see_through: usize,
    /// The number that have `health`.
    pub breakables: usize,
    /// The number of floors with a height, and of shapes with a span.
    pub raised: usize,
    pub spans: usize,
    /// The number of areas of each type.
    pub area_types: BTreeMap<String, usize>,
    vertices_by_level: BTreeMap<i32, isize>,
    /// Those of the floors that are baked from meshes, on all levels.
    baked_vertices: usize,
}

impl Default for Census {
    fn default() -> Self {
        Self {
            floor: Bounds::EMPTY,
            floors: BTreeMap::new(),
            vertices: 0,
            meshes: 0,
            triangles: 0,
            things: 0,
            label_bytes: 0,
            see_through: 0,
            breakables: 0,
            raised: 0,
            spans: 0,
            area_types: BTreeMap::new(),
            vertices_by_level: BTreeMap::new(),
            baked_vertices: 0,
        }
    }
}

/// The vertices that a thing counts for against the limit.
pub(super) fn vertices_of(item: &Item, settings: &Settings) -> usize {
    match &item.thing {
        Thing::Shape(_, shape) | Thing::Trigger(shape) => vertex_count(shape, settings),
        Thing::Link(_) => 2,
        Thing::Waypoint(_) => 1,
        Thing::Join(join) => join.points.len(),
        Thing::Mesh(_) => 0,
    }
}

fn label_bytes(thing: &Thing) -> usize {
    let (id, kind, tags, properties) = match thing {
        Thing::Shape(_, shape) | Thing::Trigger(shape) => (&shape.id, &shape.area_type, &[][..], &shape.properties),
        Thing::Link(link) => (&link.id, &link.link_type, &[][..], &link.properties),
        Thing::Mesh(bounded) => (&bounded.mesh.id, &bounded.mesh.area_type, &[][..], &bounded.mesh.properties),
        Thing::Join(join) => (&join.id, &None, &[][..], &join.properties),
        Thing::Waypoint(waypoint) => (&waypoint.id, &None, &waypoint.tags[..], &waypoint.properties),
    };
    let text: usize = id.iter().chain(kind).chain(tags).map(String::len).sum();
    text + size_of_val(tags) + properties.as_ref().map_or(0, budget::bytes_of)
}

impl Census {
    /// Counts an item in (`sign` 1) or out (-1).
    pub(super) fn count(&mut self, item: &Item, sign: isize, settings: &Settings) {
        let vertices = sign * vertices_of(item, settings) as isize;
        self.vertices = self.vertices.saturating_add_signed(vertices);
        if let Thing::Mesh(bounded) = &item.thing {
            self.meshes = self.meshes.saturating_add_signed(sign);
            self.triangles = self.triangles.saturating_add_signed(sign * bounded.mesh.triangles.len() as isize);
            self.count_type(bounded.mesh.area_type.as_ref(), sign);
        }
        self.things = self.things.saturating_add_signed(sign);
        self.label_bytes = self.label_bytes.saturating_add_signed(sign * label_bytes(&item.thing) as isize);
        let Thing::Shape(_, shape) = &item.thing else { return };
        *self.vertices_by_level.entry(shape.level).or_default() += vertices;
        self.see_through = self.see_through.saturating_add_signed(sign * isize::from(!shape.blocks_sight));
        self.breakables = self.breakables.saturating_add_signed(sign * isize::from(shape.health.is_some()));
        let is_raised = shape.height.is_some() || !shape.heights.is_empty();
        self.raised = self.raised.saturating_add_signed(sign * isize::from(is_raised));
        self.spans = self.spans.saturating_add_signed(sign * isize::from(shape.span.is_some()));
        self.count_type(shape.area_type.as_ref(), sign);
    }

    fn count_type(&mut self, area_type: Option<&String>, sign: isize) {
        if let Some(area_type) = area_type {
            let count = self.area_types.entry(area_type.clone()).or_default();
            *count = count.saturating_add_signed(sign);
            if *count == 0 {
                self.area_types.remove(area_type);
            }
        }
    }

    /// Finds the boxes round the floors again.
    pub(super) fn measure_floor(&mut self, catalog: &Catalog, settings: &Settings) {
        self.floors.clear();
        self.baked_vertices = 0;
        for item in catalog.list(List::Shapes(Role::Floor)) {
            let Thing::Shape(_, shape) = &item.thing else { continue };
            let floor = self.floors.entry(shape.level).or_insert(Bounds::EMPTY);
            *floor = floor.union(Bounds::of(outline(shape, settings, Fit::Inside, 0.0).filled.into_iter().flatten()));
        }
        self.floor = self.floors.values().copied().fold(Bounds::EMPTY, Bounds::union);
        for item in catalog.list(List::Meshes) {
            let Thing::Mesh(bounded) = &item.thing else { continue };
            let [min, max] = bounded.corners(settings.up()).map(|corner| corner.truncate());
            self.floor = self.floor.union(Bounds { min, max });
        }
    }

    /// Takes the levels from the floors that are baked. With none, level 0 is there and empty.
    pub(super) fn count_storeys(&mut self, storeys: &BTreeMap<i32, Storey>, frame: &Frame) {
        self.floors = storeys.iter().map(|(&level, storey)| (level, frame.bounds_to_plane(storey.bounds))).collect();
        self.baked_vertices = storeys.values().map(|storey| storey.vertices).sum();
        if storeys.is_empty() {
            self.floors.insert(0, self.floor);
        }
    }

    /// The lattice that suits the content.
    pub(super) fn frame(&self) -> Result<Frame> {
        // A mesh that is flat in plan has the wrong axis up, which a warning says better.
        let size = if self.meshes > 0 { self.floor.size().max_element() } else { self.floor.size().min_element() };
        match self.floor.is_empty() || size == 0.0 {
            true if self.meshes > 0 => Err(Error::invalid("/meshes", "the meshes have no triangle with an area")),
            true => Err(no_floor()),
            false => Ok(Frame::around(self.floor)),
        }
    }

    /// The lattice, the levels and the weld that suit the content.
    pub(super) fn basis(&self, header: &MapDocument) -> Result<Basis> {
        let frame = self.frame()?;
        let in_steps = |length: f64| length.min(frame.span()) / frame.step;
        // Baked floors have had their cracks closed, and what still parts them is a wall.
        let weld = if self.meshes > 0 { Some(0.0) } else { header.weld };
        let weld = weld.map_or(DEFAULT_WELD, |weld| in_steps(weld).ceil() + LEAST_WELD);
        Ok((frame, self.floors.keys().copied().collect(), weld, header.inset.unwrap_or(0.0)))
    }

    /// The tiles that suit the content.
    pub(super) fn tiling(&self, frame: &Frame, weld: f64, detail: &[Detail]) -> Tiling {
        // A floor shapes the tiles that come within a few welds of it.
        let near = |floor: Bounds| frame.bounds_to_lattice(floor).grown(8.0 * weld + 128.0);
        let floors = self.floors.iter().map(|(&level, &floor)| (level, near(floor))).collect();
        let drawn = |level: &i32| self.vertices_by_level.get(level).map_or(0, |&count| count as usize);
        let fullest = self.floors.keys().map(drawn).max().unwrap_or(0) + BAKED_WEIGHT * self.baked_vertices;
        Tiling::new(Cells::for_content(frame, self.floor, fullest, &floors), &floors, detail)
    }
}

pub(super) fn no_floor() -> Error {
    Error::invalid("/walkable", "a map needs at least one `walkable` shape that has an area")
}
