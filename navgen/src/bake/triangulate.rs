//! Cuts a drawing's free space into triangles, and finds what covers each.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::NONE;
use super::drawing::{Drawing, FIRST_OVERLAY, FLOOR, SQUARE};
use crate::lattice::key;
use crate::source::Role;
use crate::{Error, Result};

/// Rounding can leave a stroke exactly on a third vertex, which one more round mends.
const ATTEMPTS: usize = 8;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;
/// A sorted set of layers.
type Layers = SmallVec<[u32; 4]>;

/// What lies on a part of the floor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Face {
    /// The type of the last area that covers it.
    pub area_type: Option<Arc<str>>,
    /// The ids of the obstacles that shut it when they are enabled.
    pub doors: Vec<Arc<str>>,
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
        if let Some((cdt, covers)) = constrained(drawing) {
            return Ok(free_triangles(&cdt, &covers, drawing));
        }
        drawing.untangle()?;
    }
    Err(Error::invalid("", "the shapes overlap too finely to be triangulated; try a wider `weld`"))
}

/// The triangulation, with the layers that cover each of its faces. `None` where the strokes are not all edges of it.
fn constrained(drawing: &Drawing) -> Option<(Cdt, Vec<Layers>)> {
    let (mut vertices, mut numbers) = (Vec::new(), FxHashMap::default());
    let mut number = |point: DVec2| {
        *numbers.entry(key(point)).or_insert_with(|| {
            vertices.push(Point2::new(point.x, point.y));
            vertices.len() - 1
        })
    };
    let (mut edges, mut toggles) = (Vec::new(), FxHashMap::<[usize; 2], Layers>::default());
    for (&[a, b], &layer) in drawing.strokes.iter().zip(&drawing.layers) {
        let edge = sorted([number(a), number(b)]);
        let layers = toggles.entry(edge).or_insert_with(|| {
            edges.push(edge);
            Layers::new()
        });
        toggle(layers, layer);
    }
    let cdt = Cdt::try_bulk_load_cdt(vertices, edges, |_| ()).ok()?;
    if cdt.num_constraints() != toggles.len() {
        return None;
    }

    // Spread inwards from the outside, which nothing covers.
    let (mut covers, mut is_reached) = (vec![Layers::new(); cdt.num_all_faces()], vec![false; cdt.num_all_faces()]);
    let mut crossings: Vec<_> = cdt.convex_hull().collect();
    while let Some(edge) = crossings.pop() {
        let beyond = edge.rev();
        if beyond.is_outer_edge() || std::mem::replace(&mut is_reached[beyond.face().index()], true) {
            continue;
        }
        let mut layers = covers[edge.face().index()].clone();
        if edge.is_constraint_edge() {
            let crossed = toggles.get(&sorted(edge.vertices().map(|vertex| vertex.index())))?;
            crossed.iter().for_each(|&layer| toggle(&mut layers, layer));
        }
        covers[beyond.face().index()] = layers;
        crossings.extend([beyond.next(), beyond.prev()]);
    }
    Some((cdt, covers))
}

fn free_triangles(cdt: &Cdt, covers: &[Layers], drawing: &Drawing) -> Triangles {
    let (mut triangles, mut face_numbers) = (Triangles::default(), FxHashMap::default());
    let (mut half_edges, mut numbers) = (Vec::new(), vec![NONE; cdt.num_directed_edges()]);
    for triangle in cdt.inner_faces() {
        let [FLOOR, SQUARE, overlays @ ..] = &covers[triangle.index()][..] else { continue };
        let face = *face_numbers.entry(face(overlays, drawing)).or_insert_with_key(|face| {
            triangles.faces.push(face.clone());
            triangles.faces.len() as u32 - 1
        });
        triangles.face_of.push(face);
        for edge in triangle.adjacent_edges() {
            numbers[edge.index()] = half_edges.len() as u32;
            half_edges.push(edge);
        }
    }
    for edge in half_edges {
        let origin = edge.from().position();
        triangles.origins.push(DVec2::new(origin.x, origin.y));
        triangles.twins.push(numbers[edge.rev().index()]);
    }
    triangles
}

fn face(layers: &[u32], drawing: &Drawing) -> Face {
    let mut face = Face::default();
    for (role, name) in layers.iter().map(|&layer| &drawing.overlays[(layer - FIRST_OVERLAY) as usize]) {
        match role {
            Role::Area => face.area_type = Some(name.clone()),
            _ => face.doors.push(name.clone()),
        }
    }
    face
}

fn toggle(layers: &mut Layers, layer: u32) {
    match layers.binary_search(&layer) {
        Ok(at) => drop(layers.remove(at)),
        Err(at) => layers.insert(at, layer),
    }
}

fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
