//! Free space as well-merged convex polygons, which is what Detour and polyanya search fastest.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use glam::DVec2;
use navgen::mesh::{Mesh, PolygonId};
use spade::handles::FixedDirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::Walls;
use super::walls::{key, straightened};

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Convex polygons in spatial order. Where walls only touch, each side has a vertex of its own.
#[derive(Clone, Debug)]
pub struct Polygons {
    pub(super) vertices: Vec<DVec2>,
    /// The sides of each polygon, counter-clockwise.
    pub(super) polygons: Vec<Vec<Side>>,
    /// What covers each polygon.
    pub(super) labels: Vec<u8>,
}

/// One side of a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub from: usize,
    pub neighbor: Option<usize>,
}

impl Polygons {
    /// Triangulates the space inside the walls, then merges it into polygons of at most `max_sides`.
    pub fn new(walls: &Walls, max_sides: usize) -> Result<Self> {
        let sides =
            walls.rings.iter().flat_map(|ring| (0..ring.len()).map(|it| [ring[it], ring[(it + 1) % ring.len()]]));
        Self::inside(&sides.collect::<Vec<_>>(), &[], max_sides)
    }

    /// The same for a mesh of one level, cut wherever the labels of its polygons differ.
    pub fn labelled(mesh: &Mesh, label: impl Fn(PolygonId) -> u8, max_sides: usize) -> Result<Self> {
        let mut lines = Vec::new();
        for (polygon, edge) in mesh.polygons().flat_map(|polygon| mesh.edges(polygon).map(move |edge| (polygon, edge)))
        {
            if edge.twin.is_none_or(|twin| label(mesh.polygon_of(twin)) < label(polygon)) {
                lines.push(([edge.from, edge.to], edge.twin.is_none()));
            }
        }
        let lines = straightened(lines, mesh.tolerance());
        let of_kind = |is_wall| lines.iter().filter(|line| line.1 == is_wall).map(|line| line.0).collect::<Vec<_>>();
        let mut all = Self::inside(&of_kind(true), &of_kind(false), max_sides)?;
        let middle =
            |sides: &Vec<Side>| sides.iter().map(|side| all.vertices[side.from]).sum::<DVec2>() / sides.len() as f64;
        all.labels =
            all.polygons.iter().map(|sides| mesh.locate(middle(sides), 0).map_or(0, |it| label(it.polygon))).collect();
        Ok(all)
    }

    fn inside(walls: &[[DVec2; 2]], borders: &[[DVec2; 2]], max_sides: usize) -> Result<Self> {
        let cdt = triangulate(walls.iter().chain(borders))?;
        let mut loops = merge(&cdt, &free_faces(&cdt, borders), max_sides);
        let origin = |edge: FixedDirectedEdgeHandle| position(cdt.directed_edge(edge).from().position());
        let (min, max) = bounds(walls.iter().flatten().copied());
        loops.sort_by_cached_key(|edges| z_order((origin(edges[0]) - min) / (max - min)));

        let polygon_of: HashMap<_, _> = loops
            .iter()
            .enumerate()
            .flat_map(|(polygon, edges)| edges.iter().map(move |&edge| (edge, polygon)))
            .collect();
        let mut vertices = Vec::new();
        let mut vertex_of_wall = HashMap::new();
        let mut side = |&edge: &FixedDirectedEdgeHandle| {
            // A fan of faces about a vertex is known by the wall that it starts from.
            let mut wall = cdt.directed_edge(edge);
            while !wall.is_constraint_edge() {
                wall = wall.cw();
            }
            let from = *vertex_of_wall.entry(wall.fix()).or_insert_with(|| {
                vertices.push(origin(edge));
                vertices.len() - 1
            });
            Side { from, neighbor: polygon_of.get(&edge.rev()).copied() }
        };
        let polygons = loops.iter().map(|edges| edges.iter().map(&mut side).collect()).collect();
        Ok(Self { vertices, polygons, labels: vec![0; loops.len()] })
    }

    /// The number of the polygon that holds a point.
    pub(super) fn holding(&self, point: DVec2) -> Option<usize> {
        self.polygons.iter().position(|sides| {
            let corner = |side: usize| self.vertices[sides[side % sides.len()].from];
            (0..sides.len()).all(|side| (corner(side + 1) - corner(side)).perp_dot(point - corner(side)) >= 0.0)
        })
    }

    /// The least and the greatest corner.
    pub(super) fn bounds(&self) -> (DVec2, DVec2) {
        bounds(self.vertices.iter().copied())
    }
}

fn triangulate<'a>(lines: impl Iterator<Item = &'a [DVec2; 2]>) -> Result<Cdt> {
    let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |point: DVec2| {
        *numbers.entry(key(point)).or_insert_with(|| {
            vertices.push(Point2::new(point.x, point.y));
            vertices.len() - 1
        })
    };
    let edges = lines.map(|line| line.map(&mut number)).collect();
    let mut crossings = 0;
    let cdt = Cdt::try_bulk_load_cdt(vertices, edges, |_| crossings += 1)?;
    ensure!(crossings == 0, "{crossings} walls cross others");
    Ok(cdt)
}

/// Whether each face is free: those that lie an odd number of walls from the outside are.
fn free_faces(cdt: &Cdt, borders: &[[DVec2; 2]]) -> Vec<bool> {
    let borders: HashSet<_> = borders.iter().flat_map(|&[a, b]| [[a, b].map(key), [b, a].map(key)]).collect();
    let mut free = vec![None; cdt.num_all_faces()];
    free[cdt.outer_face().index()] = Some(false);
    let mut exits: Vec<_> = cdt.convex_hull().map(|edge| (edge, false)).collect();
    while let Some((exit, was_free)) = exits.pop() {
        let entry = exit.rev();
        let face = &mut free[entry.face().index()];
        if face.is_none() {
            let is_wall = exit.is_constraint_edge() && !borders.contains(&exit.positions().map(position).map(key));
            let is_free = *face.insert(was_free != is_wall);
            exits.extend([(entry.next(), is_free), (entry.prev(), is_free)]);
        }
    }
    free.into_iter().map(|face| face == Some(true)).collect()
}

/// Removes diagonals, the longest first as Recast does, and gives the edges round each polygon that is left.
fn merge(cdt: &Cdt, free: &[bool], max_sides: usize) -> Vec<Vec<FixedDirectedEdgeHandle>> {
    let free_edges = || cdt.directed_edges().filter(|edge| free[edge.face().index()]);
    let mut next: HashMap<_, _> = free_edges().map(|edge| (edge.fix(), edge.next().fix())).collect();
    let around = |next: &HashMap<_, FixedDirectedEdgeHandle>, first: FixedDirectedEdgeHandle| -> Vec<_> {
        std::iter::successors(Some(first), |edge| Some(next[edge]).filter(|&edge| edge != first)).collect()
    };
    let direction = |edge| {
        let [from, to] = cdt.directed_edge(edge).positions();
        position(to) - position(from)
    };

    let mut diagonals: Vec<_> =
        free_edges().filter(|edge| !edge.is_constraint_edge() && edge.index() < edge.rev().index()).collect();
    diagonals.sort_by(|a, b| b.length_2().total_cmp(&a.length_2()));
    for diagonal in diagonals.iter().map(|edge| edge.fix()) {
        let (left, right) = (around(&next, diagonal), around(&next, diagonal.rev()));
        let joints = [(left[left.len() - 1], right[1]), (right[right.len() - 1], left[1])];
        let convex = joints.iter().all(|&(before, after)| direction(before).perp_dot(direction(after)) >= 0.0);
        if convex && left.len() + right.len() - 2 <= max_sides {
            next.extend(joints);
            next.remove(&diagonal);
            next.remove(&diagonal.rev());
        }
    }

    let kept = free_edges().map(|edge| edge.fix()).filter(|edge| next.contains_key(edge));
    kept.map(|edge| around(&next, edge)).filter(|edges| edges.iter().min() == edges.first()).collect()
}

fn position(point: Point2<f64>) -> DVec2 {
    DVec2::new(point.x, point.y)
}

fn bounds(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)))
}

/// The place of a point of the unit square along the Z-order curve.
fn z_order(point: DVec2) -> u32 {
    let cell = (point * f64::from(u16::MAX)).as_uvec2();
    (0..16).map(|bit| ((cell.x >> bit & 1) | (cell.y >> bit & 1) << 1) << (2 * bit)).sum()
}
