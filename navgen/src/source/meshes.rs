//! Turns a map's meshes into pieces like those of its shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use navd_api::{Link, Shape, TriangleMesh};
use rustc_hash::FxHashMap;

use super::bounded_mesh::BoundedMesh;
use super::catalog::{Item, Key, List, Role, Thing};
use super::outline::{Fit, outline};
use super::piece::Piece;
use super::{Frame, Source, validate_meshes};
use crate::floors::{Cell, Floors, Leap, Part, Rules, Wanted};
use crate::geometry::Bounds;
use crate::{Cancel, Result, budget, parallel};

/// A key's number is a cell's, followed by this many bits for the types of its areas.
const TYPE_BITS: u32 = 24;
/// About what welding a mesh takes at its peak, for each vertex and each triangle.
const BYTES_PER_ELEMENT: usize = 100;

/// The pieces of one cell of the floors, by key.
type Pieces = Arc<BTreeMap<Key, Vec<Arc<Piece>>>>;

/// What is baked from a map's meshes and its `walkable` shapes.
pub(crate) struct Baked {
    pub floors: Arc<Floors>,
    pub links: Arc<[Arc<Link>]>,
    /// For each cell of the floors.
    pieces: Vec<Pieces>,
}

impl Baked {
    pub fn pieces(&self) -> impl Iterator<Item = (Key, &[Arc<Piece>])> {
        self.pieces.iter().flat_map(|cell| cell.iter().map(|(&key, pieces)| (key, &pieces[..])))
    }

    /// The pieces of the cells that another bake does not have, with the square of each cell.
    pub fn pieces_not_in<'a>(&'a self, other: &Self) -> Vec<(Bounds, &'a Pieces)> {
        let theirs: rustc_hash::FxHashSet<_> = other.pieces.iter().map(Arc::as_ptr).collect();
        let cells = self.floors.cells().iter().zip(&self.pieces);
        cells.filter(|(_, pieces)| !theirs.contains(&Arc::as_ptr(pieces))).map(|(it, own)| (it.square(), own)).collect()
    }
}

impl Source {
    /// The enabled meshes.
    pub fn meshes(&self) -> impl Iterator<Item = &TriangleMesh> {
        self.bounded_meshes().filter(|(item, _)| item.enabled).map(|(_, bounded)| &bounded.mesh)
    }

    pub(super) fn bounded_meshes(&self) -> impl Iterator<Item = (&Item, &Arc<BoundedMesh>)> {
        let items = self.catalog.list(List::Meshes);
        items.filter_map(|item| if let Thing::Mesh(bounded) = &item.thing { Some((item, bounded)) } else { None })
    }

    /// Makes questions about baked heights quicker, within `budget` bytes.
    pub fn index_heights(&self, budget: usize, cancel: &Cancel) -> Result<usize> {
        self.baked.as_ref().map_or(Ok(0), |baked| baked.floors.build_atlas(budget, cancel))
    }

    /// The bytes that the meshes and their floors hold, divided among their sharers.
    pub(super) fn mesh_memory(&self) -> usize {
        let Some(baked) = &self.baked else { return 0 };
        let sharers = baked.pieces.iter().map(Arc::strong_count).max().unwrap_or(1);
        let meshes: usize = self.bounded_meshes().map(|(_, bounded)| bounded.memory()).sum();
        (meshes / sharers + baked.floors.memory() + baked.links.len() * size_of::<Link>()) / Arc::strong_count(baked)
    }

    /// Bakes the floors again after the things with these keys have changed, and counts them in the census.
    pub(super) fn bake_meshes(&mut self, touched: &[Key], cancel: &Cancel) -> Result<()> {
        if self.census.meshes == 0 {
            self.baked = None;
            return Ok(());
        }
        let (frame, header) = (self.census.frame()?, &self.settings.header);
        let rules = Rules::new(header, frame.to_plane(DVec2::ZERO), frame.step, frame.span());
        let is_geometry = |key: &Key| matches!(key.0, List::Meshes | List::Shapes(Role::Floor));
        let earlier = self.baked.as_ref().filter(|baked| *baked.floors.rules() == rules);
        let keys: Vec<Key> = match earlier {
            Some(_) => touched.iter().copied().filter(is_geometry).collect(),
            None => self.catalog.iter().map(|(key, _)| key).filter(is_geometry).collect(),
        };
        let has_new_ways = !header.bake.keep.is_empty() && touched.iter().any(|key| key.0 == List::Links);
        if earlier.is_some() && keys.is_empty() && !has_new_ways {
            return Ok(());
        }
        let shapes = self.catalog.list(List::Shapes(Role::Floor));
        validate_meshes::floors_among(
            shapes.filter_map(|item| if let Thing::Shape(_, shape) = &item.thing { Some(&**shape) } else { None }),
        )?;
        let parts = parallel::map(&keys, |&key| cancel.check().and_then(|()| self.part(key, &frame, &rules)))?;
        let (removed, empty): (Vec<u64>, _) = (keys.iter().map(|&key| order(key)).collect(), Floors::empty(rules));
        let floors = earlier.map_or(&empty, |baked| &*baked.floors);
        let floors = floors.edited(&removed, parts.into_iter().flatten().collect(), &self.wanted(), cancel)?;

        let old = earlier.iter().flat_map(|baked| baked.floors.cells().iter().zip(&baked.pieces));
        let old: FxHashMap<u64, (&Cell, &Pieces)> = old.map(|old| (old.0.id(), old)).collect();
        let pieces = floors.cells().iter().map(|cell| match old.get(&cell.id()) {
            Some(&(old, pieces)) if old.is_same(cell) => pieces.clone(),
            old => pieces_of(cell, old.map(|old| old.1)),
        });
        let pieces = pieces.collect();
        let links = match earlier.filter(|baked| baked.floors.leaps == floors.leaps) {
            Some(baked) => baked.links.clone(),
            None => floors.leaps.iter().map(|leap| Arc::new(self.link(leap))).collect(),
        };
        Arc::make_mut(&mut self.census).count_storeys(&floors.storeys, &frame);
        self.baked = Some(Arc::new(Baked { floors: Arc::new(floors), links, pieces }));
        self.ground = Arc::default();
        Ok(())
    }

    /// The shape on the level that it means, if that is not its own. Like a point, one with no height is on the lowest
    /// floor at its middle.
    pub(super) fn on_lowest_floor(&self, shape: &Shape) -> Option<Shape> {
        let floors = &self.baked.as_ref().filter(|_| shape.level == 0 && shape.span.is_none())?.floors;
        let bounds = Some(self.bounds_of(shape)).filter(|bounds| !bounds.is_empty())?;
        let level = floors.lowest_level(bounds.min.midpoint(bounds.max), bounds.size().min_element() / 2.0)?;
        (level != 0).then(|| Shape { level, ..shape.clone() })
    }

    pub(super) fn bounds_of(&self, shape: &Shape) -> Bounds {
        Bounds::of(outline(shape, &self.settings, Fit::Outside, 0.0).filled.into_iter().flatten())
    }

    fn part(&self, key: Key, frame: &Frame, rules: &Rules) -> Result<Option<Part>> {
        let floor = |shape: &Shape| Ok(Part::of_floor(&self.floor_triangles(shape, frame)?, order(key), rules));
        match self.catalog.get(key).filter(|item| item.enabled).map(|item| &item.thing) {
            Some(Thing::Mesh(bounded)) => {
                budget::reserve((bounded.mesh.vertices.len() + bounded.mesh.triangles.len()) * BYTES_PER_ELEMENT)?;
                Ok(Some(Part::of_mesh(&bounded.mesh, order(key), rules)))
            }
            Some(Thing::Shape(_, shape)) => floor(shape).map(Some),
            _ => Ok(None),
        }
    }

    fn wanted(&self) -> Wanted {
        let spot = |point, height| (self.settings.projection.to_plane(point), height);
        let keep = self.settings.header.bake.keep.iter().map(|it| spot(it.position, it.height)).collect();
        let links = self.links().flat_map(|(_, link)| {
            let [from, to] = [spot(link.from, link.from_height), spot(link.to, link.to_height)];
            [[from, to], [to, from]].into_iter().take(if link.one_way { 1 } else { 2 })
        });
        Wanted { keep, links: links.collect() }
    }

    fn link(&self, leap: &Leap) -> Link {
        let [from, to] = leap.ends.map(|(point, _)| self.settings.projection.to_point(point));
        let [from_level, to_level] = leap.ends.map(|(_, level)| level);
        let link_type = Some(if leap.is_drop { "drop" } else { "jump" }.into());
        Link { link_type, from, to, from_level, to_level, one_way: leap.is_drop, ..Link::default() }
    }
}

/// Shapes come before meshes, and each list keeps its order.
fn order((list, number): Key) -> u64 {
    u64::from(list == List::Meshes) << 63 | number
}

/// A cell's pieces. Those that it had before stay the very same, so that only what has changed is baked again.
fn pieces_of(cell: &Cell, old: Option<&Pieces>) -> Pieces {
    let name = |piece: &Piece| (piece.role, piece.level, piece.beyond, piece.ring[0].to_array().map(f64::to_bits));
    let old = old.iter().flat_map(|old| old.values().flatten());
    let old: BTreeMap<_, &Arc<Piece>> = old.map(|piece| (name(piece), piece)).collect();
    let mut types: Vec<&Arc<str>> = cell.rings().filter_map(|(_, name, _)| name).collect();
    types.sort_unstable();
    types.dedup();
    let mut pieces = BTreeMap::<Key, Vec<Arc<Piece>>>::new();
    let mut add = |list: List, number: usize, piece: Piece| {
        let same = old.get(&name(&piece)).filter(|old| (&old.ring, &old.name) == (&piece.ring, &piece.name));
        let key = (list, cell.id() << TYPE_BITS | number as u64);
        pieces.entry(key).or_default().push(same.map_or_else(|| Arc::new(piece), |&same| same.clone()));
    };
    for (level, name, ring) in cell.rings() {
        let role = if name.is_some() { Role::Area } else { Role::Floor };
        let mut piece = Piece::new(role, level, ring.clone());
        piece.name = name.cloned();
        add(List::Shapes(role), name.map_or(0, |name| types.partition_point(|&other| other < name)), piece);
    }
    for &(ends, levels) in &cell.joins {
        Piece::of_join(ends, levels).into_iter().for_each(|piece| add(List::Joins, 0, piece));
    }
    Arc::new(pieces)
}
