//! Steep faces that are steps: a kerb's bevel, or the slanted riser of a stair.

use glam::DVec2;

use crate::floors::part::{Kind, pinned};
use crate::floors::rules::{Rules, TOUCH};
use crate::floors::scene::{Face, Scene, range};
use crate::geometry::{Bounds, orient, ring_sides};
use crate::lattice::clip::clip;

/// The most steep faces in a row that are followed up or down.
const LONGEST_RUN: usize = 8;

/// Turns into floor the steep faces that lead from floor to floor and rise by no more than a step on the way.
pub(super) fn admit(scene: &mut Scene, square: Bounds, rules: &Rules) {
    let is_riser = |&index: &usize| scene.faces[index].kind == Kind::Steep && is_riser(scene, index, square, rules);
    let risers: Vec<usize> = (0..scene.faces.len()).filter(is_riser).collect();
    risers.into_iter().for_each(|index| scene.faces[index].kind = Kind::Floor);
}

fn is_riser(scene: &Scene, index: usize, square: Bounds, rules: &Rules) -> bool {
    let face = &scene.faces[index];
    let (plane, middle) = (face.plane(), center(face.plan()));
    let uphill = plane.gradient.normalize();
    let run = exit(face, middle, uphill) + exit(face, middle, -uphill);
    // What is narrower is a crack.
    if run < rules.crack / 4.0 || run * plane.gradient.length() > rules.step {
        return false;
    }
    let ring = clip(face.plan().to_vec(), square.grown(rules.crack));
    if ring.len() < 3 {
        return false;
    }
    // The heights that the steep ground spans along the fall line, and whether floor follows at both ends.
    let climb = |point: DVec2| {
        let mut heights = [plane.at(point); 2];
        let ends = [uphill, -uphill].map(|direction| follow(scene, face, point, direction, &mut heights, rules));
        (heights[1] - heights[0] <= rules.step, ends == [true; 2])
    };
    let middle = center(&ring);
    let samples = || ring.iter().map(|&corner| middle.lerp(corner, 0.8));
    // What lies low on a floor is no obstacle, and needs no floor of its own.
    let lies_on_floor = |point: DVec2| {
        let (mut is_found, height) = (false, plane.at(point));
        scene.over(pinned(point), [height - rules.step, height + rules.step], |it, _| {
            is_found |= it.kind == Kind::Floor
        });
        is_found
    };
    !samples().all(lies_on_floor) && climb(middle) == (true, true) && samples().all(|point| climb(point).0)
}

/// Walks straight on over steep faces, and widens `heights` to all that it meets. True if it comes to floor.
fn follow<'a>(
    scene: &Scene<'a>,
    face: &Face<'a>,
    mut point: DVec2,
    direction: DVec2,
    heights: &mut [f64; 2],
    rules: &Rules,
) -> bool {
    let mut face = *face;
    for _ in 0..LONGEST_RUN {
        point += direction * exit(&face, point, direction);
        let height = face.plane().at(point);
        *heights = range([heights[0], heights[1], height]);
        if heights[1] - heights[0] > rules.step {
            return false;
        }
        let ground_at = |point: DVec2| {
            let mut top: Option<(Face, f64)> = None;
            scene.over(pinned(point), [height - rules.step, height + rules.step], |face, height| {
                if face.kind != Kind::Other && top.is_none_or(|top| height > top.1) {
                    top = Some((*face, height));
                }
            });
            top.map(|(face, height)| (point, face, height))
        };
        let Some(next) = [TOUCH, rules.crack].into_iter().find_map(|gap| ground_at(point + direction * gap)) else {
            return false;
        };
        (point, face, *heights) = (next.0, next.1, range([heights[0], heights[1], next.2]));
        if face.kind == Kind::Floor {
            return true;
        }
    }
    heights[1] = f64::INFINITY;
    false
}

/// How far it is from a point of a face to its border.
fn exit(face: &Face, point: DVec2, direction: DVec2) -> f64 {
    let distances = ring_sides(face.plan()).filter_map(|[a, b]| {
        let approach = direction.perp_dot(b - a);
        (approach > 0.0).then(|| orient(a, b, point) / approach)
    });
    distances.reduce(f64::min).unwrap_or(0.0).max(0.0)
}

fn center(ring: &[DVec2]) -> DVec2 {
    ring.iter().sum::<DVec2>() / ring.len() as f64
}
