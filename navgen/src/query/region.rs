//! The part of the mesh that can be reached within a budget.

use std::collections::BTreeMap;

use glam::DVec2;

use super::rings::{keep_left, unit_circle};
use crate::geometry::{Bounds, Ring, ring_sides};
use crate::lattice::{self, boolean::union_by_halves};
use crate::mesh::{Mesh, Place, PolygonId};
use crate::navdata::Navigator;
use crate::search::weighted::{self, Wave};

/// How far one wave gets before the budget is spent.
#[derive(Clone, Copy)]
struct Disc {
    wave: Wave,
    radius: f64,
}

impl Disc {
    fn contains(&self, point: DVec2) -> bool {
        self.wave.source.distance(point) <= self.radius && self.wave.covers(point)
    }

    /// The part of a convex ring that is in the wave's cone, or at most `slack` outside it.
    fn in_cone(&self, ring: Ring, slack: f64) -> Ring {
        let sides = self.wave.cone.into_iter().flat_map(|cone| [cone.right, -cone.left]);
        sides.fold(ring, |ring, side| keep_left(ring, self.wave.source, side, slack))
    }

    /// Whether it holds all that `other` does.
    fn swallows(&self, other: &Self) -> bool {
        let same_cone = || self.wave.source == other.wave.source && self.wave.cone == other.wave.cone;
        (self.wave.cone.is_none() || same_cone())
            && self.wave.source.distance(other.wave.source) + other.radius <= self.radius
    }
}

/// The part of one polygon that is within reach.
pub(super) struct Patch {
    pub polygon: PolygonId,
    /// Empty if all of it is.
    discs: Vec<Disc>,
}

impl Patch {
    /// All of a polygon.
    pub fn whole(polygon: PolygonId) -> Self {
        Self { polygon, discs: Vec::new() }
    }

    /// The patches within `budget` of `from`.
    pub fn all_within(navigator: &Navigator, from: Place, budget: f64) -> Vec<Self> {
        let mesh = navigator.mesh();
        let mut by_polygon = BTreeMap::<_, Vec<Disc>>::new();
        for wave in weighted::spread(navigator.terrain(), from, budget) {
            let radius = (budget - wave.cost) / navigator.multiplier(wave.polygon);
            by_polygon.entry(mesh.polygon_slot(wave.polygon)).or_default().push(Disc { wave, radius });
        }
        by_polygon.into_values().map(|discs| Self::of(mesh, discs)).collect()
    }

    fn of(mesh: &Mesh, mut discs: Vec<Disc>) -> Self {
        let mut patch = Self::whole(discs[0].wave.polygon);
        if !discs.iter().any(|disc| mesh.edges(patch.polygon).all(|edge| disc.contains(edge.from))) {
            discs.sort_by(|a, b| b.radius.total_cmp(&a.radius));
            for disc in discs {
                if !patch.discs.iter().any(|larger| larger.swallows(&disc)) {
                    patch.discs.push(disc);
                }
            }
        }
        patch
    }

    /// Whether a point of the polygon is within reach.
    pub fn contains(&self, point: DVec2) -> bool {
        self.discs.is_empty() || self.discs.iter().any(|disc| disc.contains(point))
    }

    /// A box around the patch, unless it is the whole polygon.
    pub fn bounds(&self) -> Option<Bounds> {
        self.discs.iter().map(|disc| Bounds::around(disc.wave.source, disc.radius)).reduce(Bounds::union)
    }

    /// The patch's outline on the mesh's lattice. It overlaps its neighbours by a hair, so that rounding opens no crack.
    pub fn outline(&self, mesh: &Mesh) -> Vec<Ring> {
        let on_lattice =
            |ring: Ring| ring.into_iter().map(|point| lattice::round(mesh.frame().to_lattice(point))).collect();
        let polygon: Ring = mesh.edges(self.polygon).map(|edge| edge.from).collect();
        if self.discs.is_empty() {
            return vec![on_lattice(polygon)];
        }
        let (hair, circle) = (mesh.tolerance() / 4.0, unit_circle());
        let grown = mesh.edges(self.polygon).fold(Bounds::of(polygon).grown(hair).corners().to_vec(), |ring, edge| {
            keep_left(ring, edge.from, edge.to - edge.from, if edge.twin.is_some() { hair } else { 0.0 })
        });
        let (mut drawn, mut pieces) = (Vec::new(), Vec::new());
        for disc in &self.discs {
            let mut ring = disc.in_cone(grown.clone(), hair);
            for [a, b] in ring_sides(&circle) {
                ring = keep_left(ring, disc.wave.source + a * disc.radius, b - a, 0.0);
            }
            if !is_covered(&ring, &drawn, hair) {
                drawn.push(*disc);
                pieces.push(on_lattice(ring));
            }
        }
        union_by_halves(&pieces, 1)
    }
}

/// Whether some discs are sure to cover a convex ring: one holds what is in its cone, and the others the rest.
fn is_covered(ring: &Ring, discs: &[Disc], hair: f64) -> bool {
    let holds_part = |disc: &Disc| {
        let part = disc.in_cone(ring.clone(), 0.0);
        part.len() >= 3 && part.iter().all(|point| point.distance(disc.wave.source) <= disc.radius)
    };
    if ring.len() < 3 {
        return true;
    }
    let Some(index) = discs.iter().position(holds_part) else { return false };
    let Wave { source, cone, .. } = discs[index].wave;
    let mut sides = cone.into_iter().flat_map(|cone| [-cone.right, cone.left]);
    sides.all(|side| is_covered(&keep_left(ring.clone(), source, side, -hair), &discs[index + 1..], hair))
}
