//! Cuts a drawing's free space into triangles, and finds what covers each.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::NONE;
use super::drawing::{Drawing, FIRST_OVERLAY, FLOOR, SQUARE};
use super::layer_sets::{LayerSet, LayerSets};
use crate::lattice::key;
use crate::source::Role;
use crate::{Error, Result, budget};

/// Rounding can leave a stroke exactly on a third vertex, which one more round mends.
const ATTEMPTS: usize = 8;

/// About what the triangulation and the tile that is made from it take at their peak.
const BYTES_PER_STROKE: usize = 300;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;
/// A sorted set of layers.
type Layers = SmallVec<[u32; 4]>;

/// What lies on a part of the floor.
pub(crate) struct Face {
    /// The type of the last area that covers it.
    pub area_type: Option<Arc<str>>,
    pub doors: Doors,
}

/// The obstacles that shut a face when they are enabled.
pub(crate) struct Doors {
    set: LayerSet,
    tile: Arc<Overlays>,
}

/// What all the faces of a tile draw on.
struct Overlays {
    sets: LayerSets,
    names: Vec<Arc<str>>,
}

impl Doors {
    /// In the document's order.
    pub fn ids(&self) -> impl Iterator<Item = &Arc<str>> {
        self.tile.sets.members(self.set).map(|overlay| &self.tile.names[overlay])
    }

    pub fn contains(&self, id: &Arc<str>) -> bool {
        self.ids().any(|own| own == id)
    }

    /// The bytes that it shares with the other faces of its tile.
    pub fn shared_memory(&self) -> usize {
        self.tile.sets.memory() + size_of_val(&self.tile.names[..])
    }
}

/// The layers that cover a triangle.
#[derive(Clone, Copy, Default)]
struct Cover {
    floor: bool,
    square: bool,
    areas: LayerSet,
    doors: LayerSet,
}

impl Cover {
    fn cross(&mut self, layer: u32, drawing: &Drawing, sets: &mut LayerSets) {
        match layer {
            FLOOR => self.floor ^= true,
            SQUARE => self.square ^= true,
            _ => {
                let overlay = (layer - FIRST_OVERLAY) as usize;
                let set = if drawing.overlays[overlay].0 == Role::Area { &mut self.areas } else { &mut self.doors };
                *set = sets.toggle(*set, overlay);
            }
        }
    }
}

/// Triangles as half-edges: those of triangle `t` are `3 * t` and the next two, counter-clockwise.
#[derive(Default)]
pub(super) struct Triangles {
    pub origins: Vec<DVec2>,
    pub twins: Vec<u32>,
    /// For each triangle, an index in `faces`.
    pub face_of: Vec<u32>,
    pub faces: Vec<Face>,
}

pub(super) fn triangulate(drawing: &mut Drawing) -> Result<Triangles> {
    if drawing.strokes.is_empty() {
        return Ok(Triangles::default());
    }
    for _ in 0..ATTEMPTS {
        budget::reserve(drawing.strokes.len() * BYTES_PER_STROKE)?;
        let mut sets = LayerSets::new(drawing.overlays.len());
        if let Some((cdt, covers)) = constrained(drawing, &mut sets) {
            budget::check()?;
            return Ok(free_triangles(&cdt, &covers, sets, drawing));
        }
        drawing.untangle()?;
    }
    Err(Error::invalid("", "the shapes overlap too finely to be triangulated; try a wider `weld`"))
}

/// The triangulation, with the layers that cover each of its faces. `None` where the strokes are not all edges of it.
fn constrained(drawing: &Drawing, sets: &mut LayerSets) -> Option<(Cdt, Vec<Cover>)> {
    let count = drawing.strokes.len();
    let (mut vertices, mut numbers) =
        (Vec::with_capacity(count), FxHashMap::with_capacity_and_hasher(count, FxBuildHasher));
    let mut number = |point: DVec2| {
        *numbers.entry(key(point)).or_insert_with(|| {
            vertices.push(Point2::new(point.x, point.y));
            vertices.len() as u32 - 1
        })
    };
    let (mut edges, mut toggles) =
        (Vec::with_capacity(count), FxHashMap::with_capacity_and_hasher(count, FxBuildHasher));
    // Most strokes start where the one before ends.
    let mut last = (DVec2::NAN, NONE);
    for (&[a, b], &layer) in drawing.strokes.iter().zip(&drawing.layers) {
        let from = if a == last.0 { last.1 } else { number(a) };
        last = (b, number(b));
        let edge = sorted([from, last.1]);
        let layers = toggles.entry(edge).or_insert_with(|| {
            edges.push(edge.map(|vertex| vertex as usize));
            Layers::new()
        });
        toggle(layers, layer);
    }
    let cdt = Cdt::try_bulk_load_cdt(vertices, edges, |_| ()).ok()?;
    if cdt.num_constraints() != toggles.len() {
        return None;
    }

    // Spread inwards from the outside, which nothing covers.
    let (mut covers, mut is_reached) = (vec![Cover::default(); cdt.num_all_faces()], vec![false; cdt.num_all_faces()]);
    let mut crossings: Vec<_> = cdt.convex_hull().collect();
    while let Some(edge) = crossings.pop() {
        let beyond = edge.rev();
        if beyond.is_outer_edge() || std::mem::replace(&mut is_reached[beyond.face().index()], true) {
            continue;
        }
        let mut cover = covers[edge.face().index()];
        if edge.is_constraint_edge() {
            let crossed = toggles.get(&sorted([edge.from().index() as u32, edge.to().index() as u32]))?;
            crossed.iter().for_each(|&layer| cover.cross(layer, drawing, sets));
        }
        covers[beyond.face().index()] = cover;
        crossings.extend([beyond.next(), beyond.prev()]);
    }
    Some((cdt, covers))
}

fn free_triangles(cdt: &Cdt, covers: &[Cover], sets: LayerSets, drawing: &Drawing) -> Triangles {
    let names = drawing.overlays.iter().map(|(_, name)| name.clone()).collect();
    let tile = Arc::new(Overlays { sets: sets.freeze(), names });
    let (mut triangles, mut face_numbers) = (Triangles::default(), FxHashMap::default());
    let (mut half_edges, mut numbers) = (Vec::with_capacity(3 * covers.len()), vec![NONE; cdt.num_directed_edges()]);
    for triangle in cdt.inner_faces() {
        let Cover { floor: true, square: true, areas, doors } = covers[triangle.index()] else { continue };
        let area_type = tile.sets.last(areas).map(|overlay| &tile.names[overlay]);
        let face = *face_numbers.entry((area_type, doors)).or_insert_with(|| {
            triangles
                .faces
                .push(Face { area_type: area_type.cloned(), doors: Doors { set: doors, tile: tile.clone() } });
            triangles.faces.len() as u32 - 1
        });
        triangles.face_of.push(face);
        for edge in triangle.adjacent_edges() {
            numbers[edge.index()] = half_edges.len() as u32;
            half_edges.push(edge);
        }
    }
    triangles.origins = half_edges.iter().map(|edge| edge.from().position()).map(|it| DVec2::new(it.x, it.y)).collect();
    triangles.twins = half_edges.iter().map(|edge| numbers[edge.rev().index()]).collect();
    triangles
}

fn toggle(layers: &mut Layers, layer: u32) {
    match layers.binary_search(&layer) {
        Ok(at) => drop(layers.remove(at)),
        Err(at) => layers.insert(at, layer),
    }
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}
