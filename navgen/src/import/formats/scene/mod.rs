//! What the readers of 3D files give: named objects of triangles. They become meshes, or a plain navmesh's outlines.

mod guess;
mod meshes;
mod outlines;
mod select;
mod surface;

use std::rc::Rc;

use glam::{DMat4, DVec3};
use navd_api::{Geometry, Limits, UpAxis};

use super::kit::{self, Job};
use crate::floors::upright;
use crate::{Error, Result, budget};

/// What an object or a patch counts for among the unpacked bytes, since a small file can ask for very many.
pub const PART_BYTES: usize = 512;
/// How many of an object's parents can select it.
const MOST_PARENTS: usize = 32;
/// Faces whose unit normal rises less than this, at a slope of about 80°, are walls and not ramps.
const LEAST_RISE: f64 = 0.17;

/// Triangles that bear the same names, as those of one material do.
pub struct Patch {
    pub names: Vec<String>,
    /// Finite. Patches may share them.
    pub vertices: Rc<Vec<DVec3>>,
    /// Every index names a vertex.
    pub triangles: Vec<[u32; 3]>,
}

impl Patch {
    fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| self.vertices[corner as usize]))
    }
}

/// One thing in the scene.
pub struct Object {
    /// Becomes its id, unless it is empty.
    pub name: String,
    /// The further names that select it, such as its parents'.
    pub aliases: Vec<Rc<str>>,
    /// Instances share them.
    pub patches: Rc<[Patch]>,
    pub transform: DMat4,
    pub enabled: bool,
}

impl Object {
    pub fn new(name: &str, patches: Rc<[Patch]>) -> Self {
        let name = kit::short(name);
        Self { name, aliases: Vec::new(), patches, transform: DMat4::IDENTITY, enabled: true }
    }

    /// A patch's triangles where the object puts them. A mirror does not turn them over.
    fn place<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = [DVec3; 3]> {
        let is_mirrored = self.transform.determinant() < 0.0;
        let placed = patch.corners().map(|corners| corners.map(|corner| self.transform.transform_point3(corner)));
        placed.map(move |[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] })
    }
}

/// The names that select the children of a node: its own, and then those of its `parents`, the nearest first.
pub fn lineage(name: Option<&str>, parents: &[Rc<str>]) -> Vec<Rc<str>> {
    name.map(|name| kit::short(name).into()).into_iter().chain(parents.iter().cloned()).take(MOST_PARENTS).collect()
}

#[derive(Default)]
pub struct Scene {
    objects: Vec<Object>,
    triangles: usize,
    /// The names of patches that the format itself means as area types.
    pub types: Vec<String>,
}

impl Scene {
    /// A scene of one object with no name.
    pub fn of(patches: Vec<Patch>, job: &mut Job) -> Result<Self> {
        let mut scene = Self::default();
        scene.push(Object::new("", patches.into()), job).map(|()| scene)
    }

    pub fn push(&mut self, object: Object, job: &mut Job) -> Result<()> {
        job.files.spend(PART_BYTES * object.patches.len().max(1))?;
        self.triangles += object.patches.iter().map(|patch| patch.triangles.len()).sum::<usize>();
        budget::grow(&mut self.objects, 1)?;
        self.objects.push(object);
        limit_triangles(self.triangles, job.limits)
    }

    pub fn is_empty(&self) -> bool {
        self.triangles == 0
    }

    /// Each patch of each object.
    fn patches(&self) -> impl Iterator<Item = (&Object, &Patch)> {
        self.objects.iter().flat_map(|object| object.patches.iter().map(move |patch| (object, patch)))
    }

    fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.patches().flat_map(|(object, patch)| object.place(patch))
    }
}

/// What a format says of its triangles.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Nothing, not even which way is up.
    Obj,
    /// That y is up.
    Model,
    Navmesh,
    Terrain,
}

/// Adds a scene to the map.
pub fn add(scene: &Scene, kind: Kind, job: &mut Job) -> Result<()> {
    let limit = job.limits.coordinate;
    if let Some(far) = scene.corners().flatten().find(|corner| !corner.abs().cmple(DVec3::splat(limit)).all()) {
        return Err(Error::limit("", format_args!("the vertex {far:.6?}"), "coordinate", limit));
    }
    let given_up = job.options.up.filter(|_| matches!(kind, Kind::Obj | Kind::Model));
    let navmesh_up = given_up.unwrap_or_else(|| if kind == Kind::Obj { guess::up(scene) } else { UpAxis::Y });
    let is_navmesh = match (kind, job.options.geometry) {
        (Kind::Navmesh, _) | (_, Some(Geometry::Navmesh)) => true,
        (Kind::Terrain, _) | (_, Some(_)) => false,
        _ => guess::is_navmesh(scene, kind, navmesh_up, job)?,
    };
    let up = if is_navmesh { navmesh_up } else { given_up.unwrap_or(UpAxis::Y) };
    if up == UpAxis::Z && given_up.is_none() {
        job.draft.warn("guessed_up", "took z as up, so points are (x, y); the option `up` overrides");
    }
    job.draft.map.y_down = up == UpAxis::Y;
    let roles = select::roles(scene, is_navmesh, &mut job.selector)?;
    if kind == Kind::Obj && is_navmesh && outlines::add(scene, &roles, up, job)? {
        return Ok(());
    }
    job.draft.map.bake.up = Some(up).filter(|&up| up != UpAxis::Y);
    meshes::add(scene, &select::uses(&roles, is_navmesh, job.options), up, job)
}

/// Refuses a file once this many of its triangles have been met.
pub fn limit_triangles(count: usize, limits: &Limits) -> Result<()> {
    if count > limits.triangles {
        return Err(Error::limit("", "the number of triangles in the file", "triangles", limits.triangles));
    }
    Ok(())
}

/// Twice as long as the triangle is large.
pub fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// The triangles of a convex polygon.
pub fn fan<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> {
    corners.windows(2).skip(1).map(|side| [corners[0], side[0], side[1]])
}

/// The shortest decimal that a single stands for, which is what its author typed, and half as long in a document.
pub fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

fn sides(corners: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
}

/// The part of a convex polygon where `depth` is 0 or more.
fn clip(corners: &[DVec3], depth: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for [a, b] in sides(corners) {
        if depth(a) >= 0.0 {
            kept.push(a);
        }
        // Always from the inner end, so that two faces cut their shared side at the very same point.
        let (inner, outer) = if depth(a) > depth(b) { (a, b) } else { (b, a) };
        if depth(inner) > 0.0 && depth(outer) < 0.0 {
            kept.push(inner.lerp(outer, depth(inner) / (depth(inner) - depth(outer))));
        }
    }
    kept
}

/// The heights that the options keep.
#[derive(Clone, Copy)]
struct Slab {
    low: f64,
    high: f64,
    up: UpAxis,
}

impl Slab {
    fn new(up: UpAxis, job: &Job) -> Self {
        Self { low: job.options.min_height.unwrap_or(f64::MIN), high: job.options.max_height.unwrap_or(f64::MAX), up }
    }

    fn holds(self, corners: [DVec3; 3]) -> bool {
        corners.iter().all(|&corner| (self.low..=self.high).contains(&upright(corner, self.up).z))
    }

    fn cut(self, corners: [DVec3; 3]) -> Vec<DVec3> {
        let height = |point: DVec3| upright(point, self.up).z;
        clip(&clip(&corners, |at| height(at) - self.low), |at| self.high - height(at))
    }

    /// Refuses a scene that lies wholly outside.
    fn check(self, scene: &Scene) -> Result<()> {
        if scene.corners().any(|corners| self.cut(corners).len() >= 3) {
            return Ok(());
        }
        let heights = || scene.corners().flatten().map(|corner| upright(corner, self.up).z);
        let (lowest, highest) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
        let detail = format!("the faces lie from {lowest} to {highest}, outside `min_height` and `max_height`");
        Err(Error::invalid("", detail))
    }
}
