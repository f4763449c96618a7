//! A mesh made ready for baking: placed, welded, and sorted into shells and faces.

use std::sync::{Arc, OnceLock};

use glam::{DMat4, DVec2, DVec3, IVec2};
use navd_api::{MeshRole, TriangleMesh, UpAxis};
use rustc_hash::FxHashMap;

use super::boxes::Cuboid;
use super::rules::{Rules, upright};
use super::sets::Sets;
use crate::geometry::Bounds;

/// What a part's faces do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Level,
    Obstacle,
    Navmesh,
    /// A `walkable` shape: floor at any slope, where there is room.
    Drawn,
}

/// Whether a face can be stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Floor,
    /// It looks up, but is too steep. A low one may be a step.
    Steep,
    Other,
}

/// A triangle, or two that make a flat and convex quadrilateral. It is counter-clockwise from the front.
#[derive(Clone, Copy)]
pub(super) struct Polygon {
    /// A triangle repeats its last.
    pub corners: [u32; 4],
    pub shell: u32,
    pub kind: Kind,
    /// Its box on the lattice.
    pub min: IVec2,
    pub max: IVec2,
}

/// Faces that share vertices.
#[derive(Clone, Copy)]
pub(super) struct Shell {
    pub bounds: Cuboid,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Closed, and looks outwards.
    Solid,
    /// Closed, and looks inwards: a room, or a solid that is wound inside out.
    Hollow,
    Open,
    /// Open, in a mesh that mostly looks down: a ceiling, or ground that is wound the wrong way.
    Overturned,
}

impl Form {
    /// Whether its winding says nothing sure, so that either side of a face may be floor.
    pub fn is_two_sided(self) -> bool {
        matches!(self, Self::Hollow | Self::Overturned)
    }
}

/// Sums over a part's faces, in lattice steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// Their area as seen along each axis.
    pub facing: DVec3,
    /// The area in plan of those that can be stood on.
    pub gentle: f64,
    /// The number that stand upright, and the sum of the binary logarithms of their heights.
    pub walls: f64,
    pub wall_exponents: f64,
}

/// A mesh in lattice steps.
pub(crate) struct Part {
    /// Rises along the document.
    pub(super) order: u64,
    pub(super) role: Role,
    pub(super) area_type: Option<Arc<str>>,
    pub(super) vertices: Vec<DVec3>,
    pub(super) polygons: Vec<Polygon>,
    pub(super) shells: Vec<Shell>,
    pub(super) bounds: Bounds,
    /// Worked out when warnings are first asked for.
    pub(super) totals: OnceLock<Totals>,
}

/// The vertices that a mesh's triangles use, placed and with their plan first. Bad indices are passed over.
pub(crate) fn placed_corners(mesh: &TriangleMesh, up: UpAxis) -> impl Iterator<Item = DVec3> + '_ {
    let place = placement(mesh, up);
    mesh.triangles.as_flattened().iter().filter_map(|&it| mesh.vertices.get(it as usize)).map(move |&it| place(it))
}

fn placement(mesh: &TriangleMesh, up: UpAxis) -> impl Fn([f64; 3]) -> DVec3 {
    let matrix = mesh.transform.as_ref().map(DMat4::from_cols_array);
    move |vertex| upright(matrix.map_or(vertex.into(), |matrix| matrix.transform_point3(vertex.into())), up)
}

impl Part {
    /// The mesh must be valid.
    pub fn of_mesh(mesh: &TriangleMesh, order: u64, rules: &Rules) -> Self {
        let is_mirrored = mesh.transform.as_ref().is_some_and(|it| DMat4::from_cols_array(it).determinant() < 0.0);
        // Swapping y and z mirrors too.
        let is_reversed = is_mirrored != (rules.up == UpAxis::Y);
        let (place, mut welder) =
            (placement(mesh, rules.up), Welder::new(mesh.vertices.len().min(3 * mesh.triangles.len())));
        let mut numbers = vec![u32::MAX; mesh.vertices.len()];
        let mut number = |corner: u32| {
            let number = &mut numbers[corner as usize];
            if *number == u32::MAX {
                *number = welder.number(rules.to_steps(place(mesh.vertices[corner as usize])));
            }
            *number
        };
        let wound = mesh.triangles.iter().map(|&[a, b, c]| if is_reversed { [a, c, b] } else { [a, b, c] });
        let triangles: Vec<[u32; 3]> = wound.map(|corners| corners.map(&mut number)).collect();
        let role = match mesh.role {
            MeshRole::Obstacle => Role::Obstacle,
            MeshRole::Navmesh => Role::Navmesh,
            _ => Role::Level,
        };
        Self {
            area_type: mesh.area_type.as_deref().map(Arc::from),
            ..Self::new(welder, &triangles, role, order, rules)
        }
    }

    /// A `walkable` shape, from its triangles in the plane with their heights.
    pub fn of_floor(triangles: &[[DVec3; 3]], order: u64, rules: &Rules) -> Self {
        let mut welder = Welder::new(triangles.len());
        let number = |corners: &[DVec3; 3]| corners.map(|corner| welder.number(rules.to_steps(corner)));
        let triangles: Vec<[u32; 3]> = triangles.iter().map(number).collect();
        Self::new(welder, &triangles, Role::Drawn, order, rules)
    }

    fn new(welder: Welder, triangles: &[[u32; 3]], role: Role, order: u64, rules: &Rules) -> Self {
        let mut vertices = welder.vertices;
        vertices.shrink_to_fit();
        let normal = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize]);
            (b - a).cross(c - a)
        };
        let normals: Vec<DVec3> = triangles.iter().map(normal).collect();
        let (shell_of, shells) = shells(&vertices, triangles, &normals);
        let kind = |normal: DVec3, form: Form| {
            let rise = if form.is_two_sided() { normal.z.abs() } else { normal.z };
            let is_gentle = |gradient: f64| normal.truncate().length_squared() <= (gradient * normal.z).powi(2);
            match role {
                Role::Navmesh | Role::Drawn if is_gentle(1e3) => Kind::Floor,
                Role::Level if rise > 0.0 && is_gentle(rules.gradient) => Kind::Floor,
                Role::Level if rise > 0.0 && is_gentle(50.0) => Kind::Steep,
                _ => Kind::Other,
            }
        };
        let (mut polygons, mut at) = (Vec::with_capacity(triangles.len() / 2), 0);
        while let Some(&[a, b, c]) = triangles.get(at) {
            let (shell, normal) = (shell_of[a as usize], normals[at]);
            at += 1;
            if normal == DVec3::ZERO {
                continue;
            }
            let form = shells[shell as usize].form;
            let quad = triangles.get(at).and_then(|&next| quadrilateral([a, b, c], next, normal, &vertices, rules));
            let quad = quad.filter(|_| kind(normals[at], form) == kind(normal, form));
            at += usize::from(quad.is_some());
            let corners = quad.unwrap_or([a, b, c, c]);
            let plan = Bounds::of(corners.map(|corner| vertices[corner as usize].truncate()));
            let (min, max) = (plan.min.as_ivec2(), plan.max.as_ivec2() + 1);
            polygons.push(Polygon { corners, shell, kind: kind(normal, form), min, max });
        }
        polygons.shrink_to_fit();
        let bounds = Bounds::of(vertices.iter().map(|vertex| vertex.truncate())).grown(1.0);
        Self { order, role, area_type: None, vertices, polygons, shells, bounds, totals: OnceLock::new() }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.vertices[..]) + size_of_val(&self.polygons[..]) + size_of_val(&self.shells[..])
    }
}

impl Polygon {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.min.as_dvec2(), max: self.max.as_dvec2() }
    }
}

/// Gives one number to the vertices that share a cell of the lattice.
struct Welder {
    vertices: Vec<DVec3>,
    numbers: FxHashMap<(u64, i64), u32>,
}

impl Welder {
    fn new(capacity: usize) -> Self {
        let numbers = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        Self { vertices: Vec::with_capacity(capacity), numbers }
    }

    fn number(&mut self, vertex: DVec3) -> u32 {
        *self.numbers.entry(cell(vertex)).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as u32 - 1
        })
    }
}

/// The lattice point nearest to a point that is not below zero in plan.
#[inline]
pub(super) fn pinned(point: DVec2) -> DVec2 {
    (point + 0.5).as_ivec2().as_dvec2()
}

/// The same for points that round to one.
#[inline]
pub(super) fn cell(point: DVec3) -> (u64, i64) {
    let plan = (point.truncate() + 0.5).as_ivec2();
    ((plan.x as u64) << 32 | u64::from(plan.y as u32), (point.z + 0.5) as i64)
}

/// The shell of each vertex, and the shells.
fn shells(vertices: &[DVec3], triangles: &[[u32; 3]], normals: &[DVec3]) -> (Vec<u32>, Vec<Shell>) {
    // Round a vertex of a closed shell, each neighbour comes as often before it as after, so their marks cancel.
    let mark = |vertex: u32| {
        let mixed = (u64::from(vertex) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
    };
    let (mut sets, mut balances) = (Sets::new(vertices.len()), vec![0u64; vertices.len()]);
    for &[a, b, c] in triangles {
        sets.unite(a, b);
        sets.unite(a, c);
        for [vertex, after, before] in [[a, b, c], [b, c, a], [c, a, b]] {
            let balance = &mut balances[vertex as usize];
            *balance = balance.wrapping_add(mark(after)).wrapping_sub(mark(before));
        }
    }
    let (shell_of, count) = sets.numbered();
    let (mut corners, mut is_open) = (vec![[DVec3::INFINITY, DVec3::NEG_INFINITY]; count], vec![false; count]);
    for ((&shell, &vertex), balance) in shell_of.iter().zip(vertices).zip(balances) {
        let [min, max] = &mut corners[shell as usize];
        (*min, *max) = (min.min(vertex), max.max(vertex));
        is_open[shell as usize] |= balance != 0;
    }
    let (mut volumes, mut upward, mut level) = (vec![0.0; count], 0.0, 0.0);
    for (&[first, ..], normal) in triangles.iter().zip(normals) {
        let shell = shell_of[first as usize] as usize;
        volumes[shell] += normal.dot(vertices[first as usize] - corners[shell][0]);
        if is_open[shell] {
            (upward, level) = (upward + normal.z, level + normal.z.abs());
        }
    }
    let open = if upward < -0.1 * level { Form::Overturned } else { Form::Open };
    let shell = |shell: usize| {
        let closed = if volumes[shell] < 0.0 { Form::Hollow } else { Form::Solid };
        Shell { bounds: Cuboid::of(corners[shell]), form: if is_open[shell] { open } else { closed } }
    };
    (shell_of, (0..count).map(shell).collect())
}

/// The two triangles as one face, if they share a side and make a flat and convex one. `normal` is the first's.
fn quadrilateral(
    first: [u32; 3],
    second: [u32; 3],
    normal: DVec3,
    vertices: &[DVec3],
    rules: &Rules,
) -> Option<[u32; 4]> {
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]].into_iter();
    let corners = turns(first)
        .find_map(|[a, b, c]| turns(second).find(|it| it[0] == a && it[1] == c).map(|[_, _, d]| [a, b, c, d]))?;
    let [a, b, c, d] = corners.map(|corner| vertices[corner as usize]);
    let is_flat = normal.dot(d - a).powi(2) <= (rules.noise / 16.0).min(2.0).powi(2) * normal.length_squared();
    let turns_left = |[from, at, to]: [DVec3; 3]| (at - from).cross(to - at).dot(normal) > 0.0;
    (is_flat && [[b, c, d], [c, d, a], [d, a, b]].into_iter().all(turns_left)).then_some(corners)
}
