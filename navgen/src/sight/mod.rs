//! Sight among meshes, as rays in space. Points have their plan as x and y, and their height as z.

mod shapes;
mod solid;
mod tree;

use std::sync::Arc;

use glam::{DAffine3, DMat3, DMat4, DVec3};
use navd_api::{MeshRole, TriangleMesh, UpAxis};
use rustc_hash::FxHashMap;

use self::solid::{Solid, meeting};
use self::tree::{Tree, Volume};
use crate::source::Source;
use crate::{Result, budget};

/// How far above its feet an agent looks from by default, in metres.
pub const EYE_HEIGHT: f64 = 1.6;
/// A ray runs this many metres above its heights, so that one along a floor clears the cracks in it.
const LIFT: f64 = 1e-3;
/// What is within this many metres of an end is not in the way, so that a point on a wall can be seen.
const REACH: f64 = 1e-4;

/// All that blocks sight on a map with meshes. Get one from [`World::solids`](crate::World::solids).
pub struct Solids {
    bodies: Vec<Body>,
    tree: Tree,
    meter: f64,
}

/// A solid in its place.
struct Body {
    /// Instances share it, and so do the worlds that are edited from this one.
    solid: Arc<Solid>,
    to_world: DAffine3,
    to_solid: DAffine3,
    id: Option<Arc<str>>,
}

/// Where a ray in space is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The point in plan, with its height as `z`.
    pub point: DVec3,
    /// Of length 1, on the side that the ray came from.
    pub normal: DVec3,
    /// That of the mesh or the shape, if it has one.
    pub id: Option<&'a str>,
}

impl Solids {
    /// Whether sight on a map is in space. A navmesh alone has no walls for a ray to meet.
    pub(crate) fn apply_to(source: &Source) -> bool {
        source.meshes().any(|mesh| mesh.role != MeshRole::Navmesh)
    }

    /// Takes from `older` what is unchanged.
    pub(crate) fn new(source: &Source, older: Option<&Self>) -> Result<Self> {
        let key = |vertices: &Arc<[_]>, triangles: &Arc<[_]>| (vertices.as_ptr(), triangles.as_ptr());
        let older = older.iter().flat_map(|older| &older.bodies).map(|body| &body.solid);
        let mut known: FxHashMap<_, _> = older.map(|it| (key(&it.vertices, &it.triangles), it.clone())).collect();
        let mut bodies = Vec::new();
        for mesh in source.meshes().filter(|mesh| mesh.role != MeshRole::Navmesh) {
            let (to_world, id) = (placement(mesh, source.settings.up()), mesh.id.as_deref().map(Arc::from));
            let (to_solid, triangles) = (to_world.inverse(), &mesh.triangles);
            let is_new = !known.contains_key(&key(&mesh.vertices, triangles));
            budget::reserve(if is_new { triangles.len() * Tree::BYTES_PER_ITEM } else { 0 })?;
            // A mesh that is squashed flat has no inverse to take a ray to it.
            bodies.push(if (to_world.matrix3 * to_solid.matrix3).abs_diff_eq(DMat3::IDENTITY, 1e-9) {
                let new = || Solid::new(mesh.vertices.clone(), triangles.clone()).into();
                Body {
                    solid: known.entry(key(&mesh.vertices, triangles)).or_insert_with(new).clone(),
                    to_world,
                    to_solid,
                    id,
                }
            } else {
                let placed = mesh.vertices.iter().map(|&vertex| to_world.transform_point3(vertex.into()).into());
                Body::fixed(Solid::new(placed.collect(), triangles.clone()), id)
            });
        }
        for shape in shapes::solids(source) {
            budget::grow(&mut bodies, 1).and(budget::check())?;
            bodies.push(shape.map(|(solid, id)| Body::fixed(solid, id))?);
        }
        let volume = |body: u32| {
            let Body { solid, to_world, .. } = &bodies[body as usize];
            let corners = solid.tree.volume().map_or([DVec3::ZERO; 8], Volume::corners);
            Volume::of(corners.map(|corner| to_world.transform_point3(corner)))
        };
        Ok(Self { tree: Tree::new(bodies.len(), volume), bodies, meter: source.settings.units_per_meter })
    }

    /// Whether nothing is between two points.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.meet(from, to, |_| -1.0).is_none()
    }

    /// The first thing between two points.
    pub fn cast(&self, from: DVec3, to: DVec3) -> Option<Hit<'_>> {
        let (body, triangle) = self.meet(from, to, |share| share)?;
        let [a, b, c] = body.solid.corners(triangle).map(|corner| body.to_world.transform_point3(corner));
        let (way, normal) = (to - from, (b - a).cross(c - a).normalize_or_zero());
        // Where the ray meets the plane, without its lift.
        let share = normal.dot(a - from) / normal.dot(way);
        let point = from + way * if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
        Some(Hit { point, normal: if normal.dot(way) > 0.0 { -normal } else { normal }, id: body.id.as_deref() })
    }

    /// After a hit at some share of the ray, looks on only up to the share that `then` gives.
    fn meet(&self, from: DVec3, to: DVec3, then: impl Fn(f64) -> f64) -> Option<(&Body, u32)> {
        let (from, way) = (from + DVec3::Z * LIFT * self.meter, to - from);
        let (least, mut found) = (REACH * self.meter / way.length(), None);
        self.tree.along(from, way, &mut (1.0 - least), |body, most| {
            let body = &self.bodies[body as usize];
            let (from, way) = (body.to_solid.transform_point3(from), body.to_solid.transform_vector3(way));
            body.solid.tree.along(from, way, most, |triangle, most| {
                let share = meeting(from, way, body.solid.corners(triangle));
                if let Some(share) = share.filter(|share| (least..*most).contains(share)) {
                    (found, *most) = (Some((body, triangle)), then(share));
                }
            });
        });
        found
    }

    /// The bytes that it holds besides the map's own triangles. What it shares is divided among the sharers.
    pub(crate) fn memory(&self) -> usize {
        let shared = self.bodies.iter().map(|body| body.solid.tree.memory() / Arc::strong_count(&body.solid));
        size_of_val(&self.bodies[..]) + self.tree.memory() + shared.sum::<usize>()
    }
}

impl Body {
    fn fixed(solid: Solid, id: Option<Arc<str>>) -> Self {
        Self { solid: solid.into(), to_world: DAffine3::IDENTITY, to_solid: DAffine3::IDENTITY, id }
    }
}

impl std::fmt::Debug for Solids {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Solids").field("bodies", &self.bodies.len()).finish_non_exhaustive()
    }
}

fn placement(mesh: &TriangleMesh, up: UpAxis) -> DAffine3 {
    let upright = if up == UpAxis::Y { DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::Y) } else { DMat3::IDENTITY };
    DAffine3::from_mat3(upright)
        * DAffine3::from_mat4(mesh.transform.as_ref().map_or(DMat4::IDENTITY, DMat4::from_cols_array))
}
