//! What a file's triangles seem to be, where no option says.

use glam::DVec3;
use navd_api::UpAxis;

use super::super::kit::{Amount, Job, Selector, words};
use super::{Kind, LEAST_RISE, Scene, normal, outlines, select, sides, surface};
use crate::Result;
use crate::floors::upright;

/// A triangle whose width is a smaller part of its length faces whichever way rounding turned it.
const SLIVER: f64 = 1e-3;
/// A side that leans by less than this is plumb.
const PLUMB: f64 = 0.05;
/// The most of a navmesh's area that may be folds, and the risers of steps.
const MOST_FOLDS: f64 = 0.02;
const MOST_RISERS: f64 = 0.1;
/// What is within this many metres above a floor is in the way.
const HEAD_ROOM: f64 = 1.8;

/// The axis that most of the surface faces.
pub(super) fn up(scene: &Scene) -> UpAxis {
    let facing: DVec3 = scene.corners().map(|corners| normal(corners).abs()).sum();
    if facing.z <= facing.y { UpAxis::Y } else { UpAxis::Z }
}

/// Says which it guessed.
pub(super) fn is_navmesh(scene: &Scene, kind: Kind, up: UpAxis, job: &mut Job) -> Result<bool> {
    let (mut standing, mut looking, mut folds, mut all) = (0, [0, 0], 0.0, 0.0);
    for corners in scene.corners().map(|corners| corners.map(|corner| upright(corner, up))) {
        let Some((facing, size)) = facing(corners, job) else { continue };
        all += size;
        if facing.z.abs() < LEAST_RISE {
            standing += 1;
            folds += if may_be_fold(corners, job) { size } else { f64::INFINITY };
        } else {
            looking[usize::from(facing.z < 0.0)] += 1;
        }
    }
    // Faces that are wound at random are still floor, if none is a ceiling over another.
    let is_bare = folds <= MOST_FOLDS * all && (looking.contains(&0) || outlines::is_one_layer(scene, up, job)?);
    let has_slope = job.options.max_slope.is_some();
    let is_navmesh = !has_slope && (is_bare || (kind == Kind::Obj && has_plain_floor(scene, up, job)?));
    let detail = if is_navmesh {
        "took the file as a navmesh, whose floor is as it is, since that has no walls on it; `geometry=level` works out \
         the floor"
            .into()
    } else {
        let cause = match standing {
            _ if has_slope => "`max_slope` is given".into(),
            0 => "faces look both up and down".into(),
            _ => format!("it has {}", Amount(standing, "upright triangle")),
        };
        let advice = match navmesh_name(scene) {
            Some(name) => format!("`geometry=navmesh&walkable={name}` takes that part alone as floor"),
            None => "`geometry=navmesh` takes it as floor".into(),
        };
        format!("took the file as a level and worked out its floor, since {cause}; {advice}")
    };
    job.draft.warn("guessed_geometry", detail);
    Ok(is_navmesh)
}

/// A triangle's unit normal and twice its area, unless it is a sliver.
fn facing(corners: [DVec3; 3], job: &Job) -> Option<(DVec3, f64)> {
    let longest = sides(&corners).map(|[a, b]| a.distance_squared(b)).fold(0.0, f64::max);
    let (facing, size) = normal(corners).normalize_and_length();
    // A long low wall is as thin, but no rounding makes one that high.
    (size > SLIVER * longest || size > 1e-2 * job.meter() * longest.sqrt()).then_some((facing, size))
}

/// Bakers leave a few steep triangles where a navmesh meets a step. Unlike a wall's, they have no plumb side.
fn may_be_fold(corners: [DVec3; 3], job: &Job) -> bool {
    let is_like_a_wall = |side: DVec3| side.truncate().length() < PLUMB * side.z.abs();
    sides(&corners).all(|[a, b]| !is_like_a_wall(b - a) && (b.z - a.z).abs() < HEAD_ROOM * job.meter())
}

/// Whether what `walkable` chooses is a navmesh, but for a few risers, and no wall of the rest stands on it. Such an
/// OBJ has always been read as floor, so it is a level only where an option that only levels have says so.
fn has_plain_floor(scene: &Scene, up: UpAxis, job: &Job) -> Result<bool> {
    let options = job.options;
    if [options.agent_height, options.drop_height, options.jump_distance] != [None; 3] {
        return Ok(false);
    }
    let roles = select::roles(scene, true, &mut Selector::new(options))?;
    let triangles = || {
        let placed = scene.patches().zip(&roles).flat_map(|((object, patch), role)| {
            object.place(patch).map(move |corners| (corners.map(|corner| upright(corner, up)), role.floor))
        });
        placed.filter_map(|(corners, is_chosen)| Some((corners, is_chosen, facing(corners, job)?)))
    };
    let (mut risers, mut highest, mut looking) = (0.0, 0.0, [0.0; 2]);
    for ([a, b, c], _, (facing, size)) in triangles().filter(|&(_, is_chosen, _)| is_chosen) {
        match facing.z.abs() < LEAST_RISE {
            true if may_be_fold([a, b, c], job) => risers += size,
            true => (risers, highest) = (risers + size, (a.max(b).max(c) - a.min(b).min(c)).z.max(highest)),
            false => looking[usize::from(facing.z < 0.0)] += size,
        }
    }
    if !looking.contains(&0.0) || risers > MOST_RISERS * (looking[0] + looking[1]) {
        return Ok(false);
    }
    let Some((faces, _)) = outlines::level_faces(scene, up, job)? else { return Ok(false) };
    let floors: Vec<_> = faces.iter().filter(|face| roles[face.patch].floor).collect();
    let Some((weld, step)) = outlines::tolerances(&floors, job) else { return Ok(false) };
    let walls = triangles().filter(|(_, _, (facing, _))| facing.z.abs() < LEAST_RISE).map(|(corners, ..)| corners);
    Ok(highest <= step
        && surface::is_one_layer(&floors, weld, step)
        && surface::is_clear_of(&floors, walls, weld, [step, HEAD_ROOM * job.meter()]))
}

/// An object that calls itself a navmesh, beside others.
fn navmesh_name(scene: &Scene) -> Option<String> {
    let mut names = scene.objects.iter().map(|object| &object.name).filter(|_| scene.objects.len() > 1);
    names.find(|name| words::words(name).concat().contains("navmesh")).map(|name| words::fold(name).replace(' ', "_"))
}
