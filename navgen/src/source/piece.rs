//! A shape made ready for baking: clean rings on the lattice.

use std::sync::Arc;

use glam::DVec2;
use navd_api::{Join, Shape, Warning};

use super::outline::{Fit, outline};
use super::{Frame, Ground, Role, Settings};
use crate::Result;
use crate::geometry::{Bounds, Ring, orient, signed_area};
use crate::lattice::clean::is_clean;
use crate::lattice::clip::clip;
use crate::lattice::crossings::Tally;
use crate::lattice::{Segment, boolean, offset, round, sides_of};

/// The width of a wall that has none, in lattice steps: enough to survive rounding.
pub(crate) const HAIRLINE: f64 = 8.0;
/// Vertices of a ring that share a box, so that a tile can pass over the far parts of a long ring.
const RUN: usize = 64;

/// One ring of a shape, with the shape on its left; or the two ends of one stretch of a join.
pub(crate) struct Piece {
    pub role: Role,
    pub level: i32,
    /// The level that a join leads to.
    pub beyond: i32,
    pub blocks_sight: bool,
    /// The width of a line, in lattice steps. Infinite for other shapes.
    pub width: f64,
    /// An obstacle's id or an area's type.
    pub name: Option<Arc<str>>,
    pub bounds: Bounds,
    pub ring: Ring,
    runs: Vec<Bounds>,
}

impl Piece {
    pub(super) fn new(role: Role, level: i32, ring: Ring) -> Self {
        let runs: Vec<Bounds> = ring.chunks(RUN).map(|run| Bounds::of(run.iter().copied())).collect();
        let bounds = runs.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        Self { role, level, beyond: level, blocks_sight: true, width: f64::INFINITY, name: None, bounds, ring, runs }
    }

    /// One stretch of a join, as each of its two levels has it.
    pub(super) fn of_join(ends: Segment, [from, to]: [i32; 2]) -> [Self; 2] {
        [(from, to), (to, from)].map(|(level, beyond)| Self { beyond, ..Self::new(Role::Join, level, ends.to_vec()) })
    }

    /// Whether it is an obstacle that can be switched on and off without a bake.
    pub fn is_door(&self) -> bool {
        self.role == Role::Obstacle && self.name.is_some()
    }

    /// The part of the ring that matters inside `window`.
    pub fn within(&self, window: Bounds) -> Ring {
        let mut ring = Vec::new();
        for (run, bounds) in self.ring.chunks(RUN).zip(&self.runs) {
            if bounds.overlaps(window) {
                ring.extend_from_slice(run);
            } else {
                ring.extend([run[0], run[run.len() - 1]]);
            }
        }
        clip(ring, window)
    }
}

/// A shape's pieces, and what was wrong with it.
#[derive(Default)]
pub(crate) struct Prepared {
    pub pieces: Vec<Arc<Piece>>,
    pub crossings: usize,
    /// Pointers are relative to the shape.
    pub warnings: Vec<Warning>,
}

/// A shape with a `span` needs the `ground`.
pub(super) fn prepare(
    shape: &Shape,
    role: Role,
    settings: &Settings,
    frame: &Frame,
    ground: Option<&Ground>,
    tally: &Tally,
) -> Result<Prepared> {
    let (fit, least_width) = match role {
        Role::Obstacle => (Fit::Outside, HAIRLINE * frame.step),
        _ => (Fit::Inside, 0.0),
    };
    let outline = outline(shape, settings, fit, least_width);
    let mut prepared = Prepared::default();
    let is_beyond = outline.filled.iter().flatten().any(|&point| !frame.window().contains(frame.to_lattice(point)));
    let on_lattice = |ring: &Ring| {
        let mut ring = clip(ring.iter().map(|&point| round(frame.to_lattice(point))).collect(), frame.window());
        ring.dedup();
        ring
    };
    let mut rings: Vec<Ring> = outline.filled.iter().chain(&outline.holes).map(on_lattice).collect();
    let is_one_floor = role == Role::Floor && outline.filled.len() == 1 && !is_beyond;
    if rings.len() == 1 && is_convex(&rings[0]) {
        make_counter_clockwise(&mut rings[0]);
    } else if let Some(clean) = is_one_floor.then(|| as_clean(&rings, frame)).transpose()?.flatten() {
        rings = clean;
    } else {
        let tangled = prepared.count_crossings(&rings, tally)?;
        if shape.polygon.is_some() {
            prepared.warn_of_tangles(&tangled);
        }
        let holes = rings.split_off(outline.filled.len()).into_iter().zip(&tangled[outline.filled.len()..]);
        rings = boolean::difference(&rings, &holes.flat_map(untangled).collect::<Vec<_>>());
    }
    if rings.is_empty() && !is_beyond {
        prepared.warn("no_area", "the shape has no area, and is skipped", String::new());
    }
    if let Some(inset) = settings.header.inset.filter(|&inset| inset > 0.0 && role == Role::Obstacle) {
        // The floor keeps this far from every wall.
        let grown = offset::grow(rings, inset.min(frame.span() / 4.0) / frame.step);
        rings = grown.into_iter().map(|ring| clip(ring, frame.window())).filter(|ring| ring.len() > 2).collect();
    }
    let name = match role {
        Role::Floor | Role::Join => None,
        Role::Obstacle => shape.id.as_deref().map(Arc::from),
        Role::Area => shape.area_type.as_deref().map(Arc::from),
    };
    let by_level = match shape.span.zip(ground) {
        Some((span, ground)) => {
            let levels = ground.outside_span(Bounds::of(rings.iter().flatten().copied()), span)?;
            let within = |(level, outside): (i32, Vec<Ring>)| (level, boolean::difference(&rings, &outside));
            let by_level: Vec<_> = levels.into_iter().map(within).filter(|it| !it.1.is_empty()).collect();
            if by_level.is_empty() && !rings.is_empty() {
                prepared.warn("span_adrift", "no floor under the shape is between these heights", "/span".into());
            }
            by_level
        }
        None => vec![(shape.level, rings)],
    };
    let width = shape.line.as_ref().map_or(f64::INFINITY, |line| line.width / frame.step);
    for (level, rings) in by_level {
        let piece = |ring| Piece {
            blocks_sight: shape.blocks_sight,
            width,
            name: name.clone(),
            ..Piece::new(role, level, ring)
        };
        prepared.pieces.extend(rings.into_iter().map(piece).map(Arc::new));
    }
    Ok(prepared)
}

/// A piece on each of the two levels for each stretch of a join.
pub(super) fn prepare_join(join: &Join, settings: &Settings, frame: &Frame) -> Prepared {
    let mut prepared = Prepared::default();
    for stretch in join.points.windows(2) {
        let [a, b] = [stretch[0], stretch[1]].map(|point| frame.to_lattice(settings.projection.to_plane(point)));
        let ends = frame.window().clip(a, b).map(|shares| shares.map(|share| round(a.lerp(b, share))));
        for ends in ends.iter().filter(|ends| ends[0] != ends[1]) {
            prepared.pieces.extend(Piece::of_join(*ends, [join.from_level, join.to_level]).map(Arc::new));
        }
    }
    prepared
}

impl Prepared {
    /// Says for each ring whether it crosses itself.
    fn count_crossings(&mut self, rings: &[Ring], tally: &Tally) -> Result<Vec<bool>> {
        let segments = sides_of(rings.iter());
        let ring_of: Vec<usize> = rings.iter().enumerate().flat_map(|(index, ring)| vec![index; ring.len()]).collect();
        let mut tangled = vec![false; rings.len()];
        tally.add_crossings(&segments, |i, j| {
            self.crossings += 1;
            tangled[ring_of[i]] |= ring_of[i] == ring_of[j];
        })?;
        Ok(tangled)
    }

    fn warn_of_tangles(&mut self, tangled: &[bool]) {
        for ring in (0..tangled.len()).filter(|&ring| tangled[ring]) {
            let pointer = if ring == 0 { "/polygon".to_owned() } else { format!("/holes/{}", ring - 1) };
            self.warn("self_crossing", "the ring crosses itself, and is filled by the non-zero rule", pointer);
        }
    }

    fn warn(&mut self, code: &str, detail: &str, pointer: String) {
        self.warnings.push(Warning { code: code.into(), detail: detail.into(), pointer });
    }
}

/// An outline and its holes with the shape on their left, if they need no mending.
fn as_clean(rings: &[Ring], frame: &Frame) -> Result<Option<Vec<Ring>>> {
    let mut clean = Vec::with_capacity(rings.len());
    for ring in rings {
        let ring = ring.strip_suffix(&ring[..ring.len().min(1)]).unwrap_or(ring);
        let is_bend = |&(at, &point): &(usize, &DVec2)| {
            let (before, after) =
                (ring[at.checked_sub(1).unwrap_or(ring.len() - 1)], *ring.get(at + 1).unwrap_or(&ring[0]));
            orient(before, point, after) != 0.0 || (point - before).dot(after - point) <= 0.0
        };
        let mut bends: Ring = ring.iter().enumerate().filter(is_bend).map(|(_, &point)| point).collect();
        if bends.len() < 3 {
            return Ok(None);
        }
        if (signed_area(&bends) > 0.0) != clean.is_empty() {
            bends.reverse();
        }
        clean.push(bends);
    }
    Ok(is_clean(&clean, 1.0, frame.window().grown(2.0))?.then_some(clean))
}

/// A hole as rings that cannot cancel another hole where they overlap.
fn untangled((mut hole, &is_tangled): (Ring, &bool)) -> Vec<Ring> {
    if is_tangled {
        return boolean::union(&[hole]);
    }
    make_counter_clockwise(&mut hole);
    vec![hole]
}

fn make_counter_clockwise(ring: &mut Ring) {
    if signed_area(ring) < 0.0 {
        ring.reverse();
    }
}

/// Whether the ring turns the same way at every vertex, and goes round once.
fn is_convex(ring: &[DVec2]) -> bool {
    let corners = || (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()], ring[(i + 2) % ring.len()]]);
    let is_lower = |a: DVec2, b: DVec2| (a.y, a.x) < (b.y, b.x);
    ring.len() >= 3
        && corners().all(|[a, b, c]| orient(a, b, c) * orient(ring[0], ring[1], ring[2]) > 0.0)
        && corners().filter(|&[a, b, c]| is_lower(b, a) && is_lower(b, c)).count() == 1
}
