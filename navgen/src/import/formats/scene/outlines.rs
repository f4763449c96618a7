//! An OBJ navmesh of one layer, as walkable shapes on level 0. Its ledges become walls of no width.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3Swizzles};
use navd_api::UpAxis;

use super::super::kit::{self, Figure, Item, Job, Role};
use super::surface::{self, Face};
use super::{LEAST_RISE, Scene, Slab, normal};
use crate::floors::upright;
use crate::{Error, Result, budget};

/// Surfaces this close in height, in metres, are one floor.
const STEP: f64 = 0.5;
/// Each sloping face is a shape of its own. More than this are better kept as a mesh.
const MOST_SLOPES: usize = 20_000;
/// About what a face takes to compare with its neighbours, and to merge with them.
const BYTES_PER_FACE: usize = 600;

/// False, with nothing added, where the navmesh must be kept as a mesh. `roles` has one for each patch.
pub(super) fn add(scene: &Scene, roles: &[Role], up: UpAxis, job: &mut Job) -> Result<bool> {
    let Some((faces, steep)) = level_faces(scene, up, job)? else { return Ok(false) };
    if faces.is_empty() {
        Slab::new(up, job).check(scene)?;
        return Err(Error::invalid("", "no face of the OBJ is level enough to walk on: see the option `up`"));
    }
    let floors: Vec<&Face> = faces.iter().filter(|face| roles[face.patch].floor).collect();
    let Some((weld, step)) = tolerances(&floors, job) else { return Ok(true) };
    let is_flat = |face: &&Face| face.corners.iter().all(|corner| corner.z == face.corners[0].z);
    let (flats, slopes): (Vec<_>, Vec<_>) = floors.iter().copied().partition(is_flat);
    let is_plain = slopes.len() <= MOST_SLOPES && surface::is_one_layer(&floors, weld, step);
    let Some(ledges) = is_plain.then(|| surface::ledges(&floors, weld, step)).flatten() else { return Ok(false) };

    if steep > 0 {
        job.draft.warn("steep_faces", format!("left out {steep} upright triangles: the file should be a navmesh"));
    }
    job.draft.map.weld = Some(weld);
    add_floors(&flats, &slopes, job)?;
    for (role, members) in Role::group(roles).filter(|(role, _)| !role.floor) {
        job.files.spend(faces.len())?;
        let rings: Vec<_> = faces.iter().filter(|face| members[face.patch]).map(Face::plan).collect();
        for polygon in kit::merge(&rings, job.limits)? {
            job.draft.add(Figure::Polygon(polygon), &role, Item::default())?;
        }
    }
    if !ledges.is_empty() {
        job.draft.warn("ledges", format!("{} edges where floors meet at different heights became walls", ledges.len()));
    }
    let wall = Role { obstacle: true, see_through: true, ..Role::default() };
    for ends in ledges {
        job.draft.add(Figure::Line { points: ends.into(), width: 0.0 }, &wall, Item::default())?;
    }
    Ok(true)
}

/// Whether no face lies over another.
pub(super) fn is_one_layer(scene: &Scene, up: UpAxis, job: &Job) -> Result<bool> {
    let Some((faces, _)) = level_faces(scene, up, job)? else { return Ok(false) };
    let faces: Vec<_> = faces.iter().collect();
    Ok(tolerances(&faces, job).is_none_or(|(weld, step)| surface::is_one_layer(&faces, weld, step)))
}

fn add_floors(flats: &[&Face], slopes: &[&Face], job: &mut Job) -> Result<()> {
    let mut by_height = BTreeMap::<u64, Vec<_>>::new();
    flats.iter().for_each(|face| by_height.entry((face.corners[0].z + 0.0).to_bits()).or_default().push(face.plan()));
    if !slopes.is_empty() || by_height.keys().any(|&height| height != 0) {
        job.draft.keep_heights();
    }
    for (height, rings) in by_height {
        let mark = job.draft.mark();
        for polygon in kit::merge(&rings, job.limits)? {
            job.draft.add(Figure::Polygon(polygon), &Role::floor(0), Item::default())?;
        }
        job.draft.map.walkable[mark.walkable..].iter_mut().for_each(|it| it.height = Some(f64::from_bits(height)));
    }
    for face in slopes {
        let mark = job.draft.mark();
        job.draft.add(Figure::Polygon(vec![face.plan()]), &Role::floor(0), Item::default())?;
        job.draft.set_heights(mark, &face.plan(), &face.corners.iter().map(|corner| corner.z).collect::<Vec<_>>());
    }
    Ok(())
}

/// The width of the cracks to close, and the difference in height that parts two floors.
pub(super) fn tolerances(floors: &[&Face], job: &Job) -> Option<(f64, f64)> {
    let corners = || floors.iter().flat_map(|face| &face.corners).map(|corner| corner.xy());
    let (min, max) = corners().reduce(DVec2::min).zip(corners().reduce(DVec2::max))?;
    let extent = (max - min).max_element();
    // Exporters round to single precision, and then to a few digits.
    let weld = (extent * 2e-5).max(min.abs().max(max.abs()).max_element() * 2e-7);
    let given = job.options.max_step.map(|step| step / job.options.scale.unwrap_or(1.0));
    Some((weld, given.unwrap_or((STEP * job.meter()).min(extent / 20.0))))
}

/// The triangles that can be stood on, cut to the heights that the options keep, and the number that are too steep.
/// `None` where there are too many for shapes.
pub(super) fn level_faces(scene: &Scene, up: UpAxis, job: &Job) -> Result<Option<(Vec<Face>, usize)>> {
    if scene.triangles > job.limits.vertices {
        return Ok(None);
    }
    budget::reserve(scene.triangles * BYTES_PER_FACE)?;
    let (slab, mut faces, mut steep) = (Slab::new(UpAxis::Z, job), Vec::new(), 0);
    for (index, (object, patch)) in scene.patches().enumerate() {
        for mut corners in object.place(patch).map(|corners| corners.map(|corner| upright(corner, up))) {
            let Some(normal) = normal(corners).try_normalize() else { continue };
            if normal.z.abs() < LEAST_RISE {
                steep += 1;
                continue;
            }
            if normal.z < 0.0 {
                corners.reverse();
            }
            let corners = slab.cut(corners);
            faces.extend((corners.len() >= 3).then_some(Face { corners, normal, patch: index }));
        }
    }
    Ok(Some((faces, steep)))
}
