//! Takes from a patch the shadow of all that is in the way above it.
//!
//! Other floor hides it from its own height up, and so does an obstacle. Anything else counts from a step up, or
//! ordinary stairs would shut themselves.

use glam::DVec2;

use super::cracks::{Apron, Aprons};
use super::light::{Convex, Light};
use super::patches::{Patch, Patches};
use super::{Work, walls};
use crate::floors::banks::Bank;
use crate::floors::boxes::Cuboid;
use crate::floors::part::{Role, pinned};
use crate::floors::rules::{Rules, SKIN, TOUCH};
use crate::floors::scene::{Face, Scene, range};
use crate::geometry::{Bounds, Ring, orient, signed_area};
use crate::lattice::boolean::{self, Cutter};
use crate::lattice::clip::clip;
use crate::lattice::{Segment, offset};

/// Cuts a tile's patches.
pub(super) struct Exposure<'a> {
    scene: &'a Scene<'a>,
    patches: &'a Patches<'a>,
    square: Bounds,
    rules: &'a Rules,
    light: Light,
    /// The faces over a patch, each after its size in plan.
    candidates: Vec<u64>,
    cutter: Cutter,
}

/// The shadows that fall on a patch.
pub(super) struct Shadows {
    /// Where they may come from.
    window: Cuboid,
    areas: Vec<Convex>,
    walls: Vec<Segment>,
    /// Those of obstacles on a map with an inset, which grow by it.
    inset: Vec<Ring>,
}

impl<'a> Exposure<'a> {
    pub fn new(scene: &'a Scene<'a>, patches: &'a Patches<'a>, square: Bounds, rules: &'a Rules) -> Self {
        let (light, candidates, cutter) = Default::default();
        Self { scene, patches, square, rules, light, candidates, cutter }
    }

    /// The convex rings of a patch and its aprons.
    fn rings<'b>(&self, number: u32, aprons: &'b [Apron]) -> impl Iterator<Item = &'b [DVec2]> + use<'a, 'b>
    where
        'a: 'b,
    {
        let (scene, faces) = (self.scene, self.patches.faces_of(&self.patches.all[number as usize]));
        faces.iter().map(move |&face| scene.faces[face as usize].plan()).chain(aprons.iter().map(|it| &it.ring[..]))
    }

    /// The shadows of the faces on a patch. It adds to `banks` those of the patch's open sides that they leave some of.
    pub fn survey(&mut self, number: u32, banks: &mut Vec<Bank>, work: &mut Work) -> Option<Shadows> {
        let shadows = self.cast(number, &[], Vec::new(), work)?;
        let open = self.patches.open_sides(&self.patches.all[number as usize]).iter();
        banks.extend(open.filter(|bank| self.light.meets(&bank.plan(), TOUCH)));
        Some(shadows)
    }

    /// The shadows on a patch and its aprons: those of the faces, and what other aprons have `hidden`. `None` where
    /// they leave nothing of it in or beside the tile.
    fn cast(&mut self, number: u32, aprons: &[Apron], hidden: Vec<Convex>, work: &mut Work) -> Option<Shadows> {
        let (rules, patch) = (self.rules, &self.patches.all[number as usize]);
        let near = self.square.grown(2.0 * rules.crack.ceil());
        self.light.clear();
        for ring in self.rings(number, aprons) {
            let is_inside = ring.iter().all(|&point| near.contains(point));
            let ring = if is_inside { Convex::from_slice(ring) } else { clip(ring.to_vec(), near).into() };
            if ring.len() > 2 {
                self.light.add(ring);
            }
        }
        let bounds = Some(self.light.bounds()).filter(|bounds| !bounds.is_empty())?;
        let (reach, window) = (self.reach(), self.room_over(patch, bounds));
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        self.scene.tree.near(window, |index| {
            if self.patches.of_face[index] != number {
                let size = (self.scene.faces[index].normal.z.abs() as f32).to_bits();
                candidates.push(u64::from(!size) << 32 | index as u64);
            }
        });
        work.spend(candidates.len() / 2);
        // The largest shadows go first, and leave the least for the others.
        candidates.sort_unstable();
        let mut shadows = Shadows { window, areas: Vec::new(), walls: Vec::new(), inset: Vec::new() };
        hidden.into_iter().for_each(|shadow| self.add_area(&mut shadows, shadow));
        for index in candidates.iter().map(|&key| key as u32 as usize) {
            if self.light.is_out() || !work.spend(1 + self.light.fragment_count() / 64) {
                break;
            }
            let face = &self.scene.faces[index];
            let other = self.patches.all.get(self.patches.of_face[index] as usize);
            if !self.light.may_meet(face.bounds().grown(if other.is_some() { -0.5 } else { reach })) {
                continue;
            }
            match other {
                Some(other) => self.add_area(&mut shadows, self.hidden(patch, other, face.plan())),
                None => self.add_face(&mut shadows, patch, face),
            }
        }
        self.candidates = candidates;
        (!self.light.is_out()).then_some(shadows)
    }

    /// How far from itself a face can cast a shadow.
    fn reach(&self) -> f64 {
        2.0 * SKIN + 1.1 * self.rules.inset
    }

    /// Where the shadows on a part of a patch may come from.
    fn room_over(&self, patch: &Patch, bounds: Bounds) -> Cuboid {
        let ([low, high], rules) = (range(bounds.corners().map(|corner| patch.plane.at(corner))), self.rules);
        Cuboid::over(bounds.grown(self.reach()), [low - rules.noise, high + rules.height + rules.noise])
    }

    /// What a ring of another patch hides of a patch.
    fn hidden(&self, patch: &Patch, other: &Patch, ring: &[DVec2]) -> Convex {
        let rise = |point: DVec2| other.plane.at(point) - patch.plane.at(point) + (other.lift - patch.lift);
        let most = if patch.seed.part.role == Role::Navmesh { self.rules.step } else { self.rules.height };
        within(ring, |at| rise(ring[at]), [0.0, most])
    }

    fn add_area(&mut self, shadows: &mut Shadows, shadow: Convex) {
        if shadow.len() > 2 && self.light.shade(&shadow) {
            shadows.areas.push(shadow);
        }
    }

    /// Adds a face that is no floor.
    fn add_face(&mut self, shadows: &mut Shadows, patch: &Patch, face: &Face) {
        let least = match face.part.role {
            Role::Obstacle => self.rules.noise,
            Role::Level if patch.seed.part.role != Role::Navmesh => self.rules.step,
            _ => return,
        };
        let rise = |at: usize| face.heights[at] - patch.plane.at(face.points[at]);
        let shadow = within(face.plan(), rise, [least, self.rules.height]);
        if shadow.is_empty() {
            return;
        }
        let is_inset = face.part.role == Role::Obstacle && self.rules.inset > 0.0;
        match as_wall(&shadow) {
            Some([a, b]) if a == b => {}
            Some(wall) if is_inset => walls::thicken(&mut vec![wall], |ring| shadows.inset.push(ring.to_vec())),
            Some(wall) if self.light.meets(&wall, 2.0 * SKIN) => shadows.walls.push(wall),
            Some(_) => {}
            None if is_inset => shadows.inset.extend((shadow.len() > 2).then(|| shadow.to_vec())),
            None => self.add_area(shadows, shadow),
        }
    }

    /// What is left of a patch inside the tile, as outlines that are each followed by their holes.
    pub fn cut(&mut self, number: u32, shadows: Shadows, aprons: &Aprons, work: &mut Work) -> Vec<Vec<Ring>> {
        let (patch, own) = (&self.patches.all[number as usize], aprons.of(number));
        let rings = self.rings(number, own).map(|ring| clip(ring.to_vec(), self.square));
        let mut rings: Vec<Ring> = rings.filter(|ring| ring.len() > 2).collect();
        let mut hidden = Vec::new();
        let window = own.iter().fold(shadows.window, |window, apron| {
            window.union(self.room_over(patch, Bounds::of(apron.ring.iter().copied())))
        });
        aprons.tree.near(window, |index| {
            let Apron { ring, patch: other } = &aprons.all[index];
            if *other != number && work.spend(1) {
                let shadow = self.hidden(patch, &self.patches.all[*other as usize], ring);
                hidden.extend((shadow.len() > 2).then_some(shadow));
            }
        });
        let shadows = match (rings.is_empty(), own.is_empty() && hidden.is_empty()) {
            (true, _) => None,
            (false, true) => Some(shadows),
            (false, false) => self.cast(number, own, hidden, work),
        };
        let Some(Shadows { mut areas, mut walls, inset, .. }) = shadows else { return Vec::new() };
        walls::thicken(&mut walls, |ring| areas.push(ring.into()));
        let all = rings.iter().chain(&inset).map(|ring| &ring[..]).chain(areas.iter().map(|ring| &ring[..]));
        if !work.afford_cut(all) {
            return Vec::new();
        }
        if !inset.is_empty() {
            areas.extend(offset::grow(boolean::union(&inset), self.rules.inset).into_iter().map(Convex::from));
        }
        if let ([ring], []) = (&mut rings[..], &areas[..]) {
            ring.dedup();
            return if signed_area(ring) > 0.0 { vec![rings] } else { Vec::new() };
        }
        let mut plots = self.cutter.shapes(&rings, &areas);
        // Rounding leaves hairs between shadows.
        plots.retain(|rings| signed_area(&rings[0]) > Bounds::of(rings[0].iter().copied()).size().max_element());
        plots
    }
}

/// The plan of that part of a convex face of up to four corners that is between two heights.
#[inline]
pub(crate) fn within(plan: &[DVec2], height: impl Fn(usize) -> f64, limits: [f64; 2]) -> Convex {
    let mut heights = [0.0; 4];
    (0..plan.len()).for_each(|at| heights[at] = height(at));
    let [least, most] = range(heights[..plan.len()].iter().copied());
    if most <= limits[0] || least >= limits[1] {
        Convex::new()
    } else if least >= limits[0] && most <= limits[1] {
        Convex::from_slice(plan)
    } else {
        trimmed(plan, &heights, limits)
    }
}

fn trimmed(plan: &[DVec2], heights: &[f64], [low, high]: [f64; 2]) -> Convex {
    let (mut shadow, mut from) = (Convex::new(), plan.len() - 1);
    let mut add = |point: DVec2| {
        if shadow.last() != Some(&point) {
            shadow.push(point);
        }
    };
    for to in 0..plan.len() {
        // Measured from the same end in both faces that share the side.
        let (lower, upper, limits) =
            if heights[from] < heights[to] { (from, to, [low, high]) } else { (to, from, [high, low]) };
        for limit in limits.into_iter().filter(|&limit| heights[lower] < limit && limit < heights[upper]) {
            let share = (limit - heights[lower]) / (heights[upper] - heights[lower]);
            add(pinned(plan[lower] + (plan[upper] - plan[lower]) * share));
        }
        if (low..=high).contains(&heights[to]) {
            add(plan[to]);
        }
        from = to;
    }
    shadow
}

/// The two ends of a shadow that is too thin to part floors by itself.
fn as_wall(shadow: &[DVec2]) -> Option<Segment> {
    let axis = Bounds::of(shadow.iter().copied()).size().max_position();
    let order = |point: &&DVec2| (point[axis] as i32, point[1 - axis] as i32);
    let (&a, &b) = shadow.iter().min_by_key(order).zip(shadow.iter().max_by_key(order))?;
    let [right, left] = range(shadow.iter().map(|&point| orient(a, b, point)));
    ((left - right).powi(2) <= SKIN * SKIN * a.distance_squared(b)).then_some([a, b])
}
