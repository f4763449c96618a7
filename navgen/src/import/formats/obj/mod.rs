//! Navmeshes as Wavefront OBJ, seen from above.

mod parse;
mod surface;

use glam::{DVec2, DVec3, Vec3Swizzles};
use navd_api::UpAxis;

use self::surface::Face;
use super::kit::{self, Amount, Figure, Form, Guess, Item, Job, Labels, Role};
use crate::{Error, Result};

/// Surfaces this close in height, in metres, are one floor.
const STEP: f64 = 0.5;
/// Faces whose unit normal rises less than this, at a slope of about 80°, are walls and not ramps.
const LEAST_RISE: f64 = 0.17;
/// How often a height is lowered in search of one that leaves a single floor.
const CUTS: usize = 32;

pub(super) fn read(text: &str, job: &mut Job) -> Result<()> {
    let model = parse::model(text, job.limits)?;
    let up = job.options.up.unwrap_or_else(|| guess_up(&model.triangles, job));
    job.draft.map.y_down = up == UpAxis::Y;
    job.selector.is_certain = true;
    let faces = level_faces(&model.triangles, up, job)?;
    let mut counts = vec![0; model.groups.len()];
    faces.iter().for_each(|face| counts[face.group] += 1);
    let mut roles = Vec::new();
    for (group, count) in model.groups.iter().zip(counts) {
        let labels = Labels::fixed(&group.names(), Guess::Floor);
        roles.push(job.selector.role(&[&labels], Form::Surface, Amount(count, "triangle"))?);
    }

    let floors: Vec<&Face> = faces.iter().filter(|face| roles[face.group].floor).collect();
    let Some((weld, step)) = tolerances(&floors, job) else { return Ok(()) };
    job.draft.map.weld = Some(weld);
    if let Some((at, low, high)) = surface::overlap(&floors, weld, step)? {
        let example = lone_floor_below(&floors, [low, high], job)?;
        return Err(Error::invalid(
            "",
            format!(
                "floors overlap: at [{:.2}, {:.2}] there is one at height {low:.2} and one at {high:.2}. Import one \
                 floor at a time with the options `min_height` and `max_height`{}",
                at.x,
                at.y,
                example.map(|height| format!(", such as `max_height={height}`")).unwrap_or_default(),
            ),
        ));
    }
    for (role, members) in Role::group(&roles) {
        job.files.spend(faces.len())?;
        let rings: Vec<_> = faces.iter().filter(|face| members[face.group]).map(Face::plan).collect();
        for polygon in kit::merge(&rings, job.limits)? {
            job.draft.add(Figure::Polygon(polygon), &role, Item::default())?;
        }
    }
    let ledges = surface::ledges(&floors, weld, step)?;
    if !ledges.is_empty() {
        job.draft.warn("ledges", format!("{} edges where floors meet at different heights became walls", ledges.len()));
    }
    let wall = Role { obstacle: true, see_through: true, ..Role::default() };
    for ends in ledges {
        job.draft.add(Figure::Line { points: ends.into(), width: 0.0 }, &wall, Item::default())?;
    }
    Ok(())
}

/// The width of the cracks to close, and the difference in height that parts two floors.
fn tolerances(floors: &[&Face], job: &Job) -> Option<(f64, f64)> {
    let corners = || floors.iter().flat_map(|face| &face.corners).map(|corner| corner.xy());
    let (min, max) = corners().reduce(DVec2::min).zip(corners().reduce(DVec2::max))?;
    let extent = (max - min).max_element();
    // Exporters round to single precision, and then to a few digits.
    let weld = (extent * 2e-5).max(min.abs().max(max.abs()).max_element() * 2e-7);
    let meter = job.options.units_per_meter.unwrap_or(1.0) / job.options.scale.unwrap_or(1.0);
    Some((weld, (STEP * meter).min(extent / 20.0)))
}

/// A `max_height`, as text, under which no floors overlap. The search begins between two that do.
fn lone_floor_below(floors: &[&Face], [mut low, mut high]: [f64; 2], job: &Job) -> Result<Option<String>> {
    for _ in 0..CUTS {
        let digits = (1.0 - libm::log10(high - low)).ceil().clamp(2.0, 17.0) as usize;
        let text = format!("{:.digits$}", f64::midpoint(low, high));
        let Some(cut) = kit::number(&text) else { break };
        let below = |face: &&Face| Face { corners: surface::clip(&face.corners, |at| cut - at.z), ..**face };
        let kept: Vec<_> = floors.iter().map(below).filter(|face| face.corners.len() >= 3).collect();
        let kept: Vec<_> = kept.iter().collect();
        let Some((weld, step)) = tolerances(&kept, job) else { break };
        match surface::overlap(&kept, weld, step)? {
            Some((_, under, over)) => (low, high) = (under, over),
            None => return Ok(Some(text)),
        }
    }
    Ok(None)
}

fn guess_up(triangles: &[parse::Triangle], job: &mut Job) -> UpAxis {
    let facing: DVec3 = triangles.iter().map(|triangle| normal(&triangle.corners).abs()).sum();
    if facing.z <= facing.y {
        return UpAxis::Y;
    }
    job.draft.warn("guessed_up", "took z as up, so points are (x, y); the option `up` overrides");
    UpAxis::Z
}

/// The triangles that can be stood on, with height as z, cut to the range of heights that the options give.
fn level_faces(triangles: &[parse::Triangle], up: UpAxis, job: &mut Job) -> Result<Vec<Face>> {
    let (low, high) = (job.options.min_height.unwrap_or(f64::MIN), job.options.max_height.unwrap_or(f64::MAX));
    let (mut faces, mut steep) = (Vec::new(), 0);
    let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
    for triangle in triangles {
        let mut corners = triangle.corners.map(|corner| if up == UpAxis::Y { corner.xzy() } else { corner });
        let Some(normal) = normal(&corners).try_normalize() else { continue };
        if normal.z.abs() < LEAST_RISE {
            steep += 1;
            continue;
        }
        if normal.z < 0.0 {
            corners.reverse();
        }
        corners.iter().for_each(|corner| (lowest, highest) = (lowest.min(corner.z), highest.max(corner.z)));
        let corners = surface::clip(&surface::clip(&corners, |at| at.z - low), |at| high - at.z);
        if corners.len() >= 3 {
            faces.push(Face { corners, normal, group: triangle.group });
        }
    }
    if lowest > highest {
        return Err(Error::invalid("", "no face of the OBJ is level enough to walk on: see the option `up`"));
    }
    if faces.is_empty() {
        let detail = format!("the floors lie from {lowest} to {highest}, outside `min_height` and `max_height`");
        return Err(Error::invalid("", detail));
    }
    if steep > 0 {
        job.draft.warn("steep_faces", format!("left out {steep} upright triangles: the file should be a navmesh"));
    }
    Ok(faces)
}

fn normal([a, b, c]: &[DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}
