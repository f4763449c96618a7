//! Floor faces in patches: those that share sides and lie in one plane.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::floors::banks::Bank;
use crate::floors::part::{Form, Kind, cell};
use crate::floors::rules::Rules;
use crate::floors::scene::{Face, Plane, Scene};
use crate::geometry::Bounds;

const NONE: u32 = u32::MAX;

pub(super) struct Patch<'a> {
    pub plane: Plane,
    /// Settles which of two patches in one plane hides the other. It is well below the noise.
    pub lift: f64,
    /// The face that it started from. The others have its role and its type.
    pub seed: Face<'a>,
    faces: Range<usize>,
    open: Range<usize>,
}

pub(super) struct Patches<'a> {
    pub all: Vec<Patch<'a>>,
    /// The patch of each face of the scene, or [`NONE`].
    pub of_face: Vec<u32>,
    open: Vec<Bank>,
    faces: Vec<u32>,
}

impl<'a> Patches<'a> {
    /// Takes the floor faces that meet `window`.
    pub fn new(scene: &Scene<'a>, window: Bounds, rules: &Rules) -> Self {
        let is_wanted = |&(_, face): &(u32, &Face)| face.kind == Kind::Floor && face.bounds().overlaps(window);
        let floors: Vec<(u32, &Face)> = (0..).zip(&scene.faces).filter(is_wanted).collect();
        let name = |face: &Face, ends: [usize; 2]| ends.map(|end| cell(face.corner(end)));
        let mut owners = FxHashMap::with_capacity_and_hasher(4 * floors.len(), Default::default());
        for &(index, face) in &floors {
            owners.extend(face.sides().map(|side| (name(face, side), index)));
        }
        let (all, open, faces) = Default::default();
        let mut patches = Self { all, of_face: vec![NONE; scene.faces.len()], open, faces };
        for &(index, seed) in &floors {
            if patches.of_face[index as usize] != NONE {
                continue;
            }
            let (number, plane, first) = (patches.all.len() as u32, seed.plane(), patches.faces.len());
            let belongs = |face: &Face| {
                let is_level = |at: usize| (face.heights[at] - plane.at(face.points[at])).abs() <= rules.noise / 4.0;
                (0..face.count).all(is_level)
                    && (face.part.role, &face.part.area_type) == (seed.part.role, &seed.part.area_type)
                    && is_in_hollow(face) == is_in_hollow(seed)
            };
            patches.of_face[index as usize] = number;
            patches.faces.push(index);
            let (mut at, first_open) = (first, patches.open.len());
            while let Some(face) = patches.faces.get(at).map(|&face| &scene.faces[face as usize]) {
                at += 1;
                for [from, to] in face.sides() {
                    match owners.get(&name(face, [to, from])) {
                        None => patches.open.push(Bank::new([face.points[from], face.points[to]], &plane, number)),
                        Some(&next)
                            if patches.of_face[next as usize] == NONE && belongs(&scene.faces[next as usize]) =>
                        {
                            patches.of_face[next as usize] = number;
                            patches.faces.push(next);
                        }
                        Some(_) => {}
                    }
                }
            }
            // A type shows through plain floor, and so does the ground under a box that is wound inside out.
            let rank = f64::from(seed.part.area_type.is_some()) - f64::from(is_in_hollow(seed));
            let lift = rules.noise / 8.0 * (2.0 * rank + f64::from(number) / floors.len() as f64);
            patches.all.push(Patch {
                plane,
                lift,
                seed: *seed,
                faces: first..at,
                open: first_open..patches.open.len(),
            });
        }
        patches
    }

    /// The sides of a patch that no other floor face has.
    pub fn open_sides(&self, patch: &Patch) -> &[Bank] {
        &self.open[patch.open.clone()]
    }

    /// The indices of a patch's faces in the scene.
    pub fn faces_of(&self, patch: &Patch) -> &[u32] {
        &self.faces[patch.faces.clone()]
    }
}

/// Whether it is the floor of a closed shell that looks inwards, as against its roof.
fn is_in_hollow(face: &Face) -> bool {
    face.shell.form == Form::Hollow && face.normal.z > 0.0
}
