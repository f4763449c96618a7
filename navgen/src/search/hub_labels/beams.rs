//! For the roomier polygons, the corners that can be seen from them, so that a query need not look round.
//!
//! A beam is the part of a corner's shadow that falls on a polygon. A point of the polygon that is inside the beam sees
//! the corner, at an angle that lets a path bend there.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{DVec2, IVec2};

use super::graph::CornerGraph;
use super::labels::{Label, Labels, Seen};
use crate::bake::NONE;
use crate::geometry::signed_area;
use crate::mesh::{EdgeId, Mesh, PolygonId};
use crate::search::tangency::Heading;
use crate::visibility::sweep::Hand;
use crate::visibility::visible_corners::{Everything, VisibleCorners};
use crate::{Cancel, Result, parallel};

/// The group of the beams that matter wherever the path is going.
const GENERAL: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// On the lattice.
    pub corner: IVec2,
    /// The heading of its right edge, and how far to the left the other is.
    right: Heading,
    pub width: u32,
    pub label: Label,
}

impl Beam {
    fn new(corner: IVec2, edges: [DVec2; 2], label: Label) -> Self {
        let [right, left] = edges.map(Heading::near);
        Self { corner, right, width: left.0.wrapping_sub(right.0), label }
    }

    /// The heading that is `turn` to the left of its right edge.
    pub fn heading(&self, turn: u32) -> Heading {
        Heading(self.right.0.wrapping_add(turn))
    }

    #[inline]
    pub fn holds(&self, heading: Heading) -> bool {
        heading.0.wrapping_sub(self.right.0) <= self.width
    }

    /// Takes in a beam of the same label that starts within it, if the two make at most half a turn.
    fn absorb(&mut self, other: &Self) -> bool {
        let width = other.right.0.wrapping_sub(self.right.0).saturating_add(other.width).max(self.width);
        let is_one = self.label == other.label && self.holds(other.right) && width <= 1 << 31;
        self.width = if is_one { width } else { self.width };
        is_one
    }
}

/// The beams on each polygon, in groups: one that always matters, and one for each pocket that the rest lead into.
pub(super) struct Beams {
    /// For each polygon's slot, the group of the outermost pocket that it is in, or [`GENERAL`].
    pockets: Vec<u32>,
    /// For each polygon's slot, where its groups start. It has none where its beams are not kept.
    first_groups: Vec<u32>,
    /// Each group's name, and where its beams start.
    groups: Vec<(u32, u32)>,
    beams: Vec<Beam>,
}

impl Beams {
    /// Keeps about `budget` bytes of beams, for the polygons that have the most area for each.
    pub fn new(mesh: &Mesh, graph: &CornerGraph, labels: &Labels, budget: usize, cancel: &Cancel) -> Result<Self> {
        let caster = Caster { mesh, labels, pockets: outermost_pockets(mesh) };
        let mut finders = parallel::states(VisibleCorners::stoppable);
        let counts: Vec<AtomicU32> = (0..mesh.polygon_slots()).map(|_| AtomicU32::new(0)).collect();
        parallel::map_with(&graph.ids, &mut finders, |visible, &corner| {
            caster.cast(corner, visible, |slot, _, _| _ = counts[slot].fetch_add(1, Ordering::Relaxed));
            cancel.check()
        })?;
        let is_kept = roomiest(mesh, |slot| counts[slot].load(Ordering::Relaxed) as usize, budget);
        let found = parallel::map_with(&graph.ids, &mut finders, |visible, &corner| {
            let mut found = Vec::new();
            caster
                .cast(corner, visible, |slot, group, beam| found.extend(is_kept[slot].then_some((slot, group, beam))));
            cancel.check().map(|()| found)
        })?;

        let mut by_slot = vec![Vec::new(); is_kept.len()];
        found.into_iter().flatten().for_each(|(slot, group, beam)| by_slot[slot].push((group, beam)));
        let (first_groups, groups, beams) = Default::default();
        let mut all = Self { pockets: caster.pockets, first_groups, groups, beams };
        for (beams, is_kept) in by_slot.into_iter().zip(is_kept) {
            all.first_groups.push(all.groups.len() as u32);
            if is_kept {
                all.append(beams);
            }
        }
        all.first_groups.push(all.groups.len() as u32);
        all.groups.push((NONE, all.beams.len() as u32));
        all.beams.shrink_to_fit();
        all.groups.shrink_to_fit();
        Ok(all)
    }

    fn append(&mut self, mut beams: Vec<(u32, Beam)>) {
        beams.sort_by_key(|beam| beam.0);
        self.groups.push((GENERAL, self.beams.len() as u32));
        let mut current = GENERAL;
        for (group, beam) in beams {
            if std::mem::replace(&mut current, group) != group {
                self.groups.push((group, self.beams.len() as u32));
            }
            self.beams.push(beam);
        }
    }

    /// Whether a polygon's beams are kept.
    #[inline]
    pub fn cover(&self, slot: usize) -> bool {
        self.first_groups[slot] < self.first_groups[slot + 1]
    }

    /// All the beams on a polygon, with those that adjoin made one.
    pub fn on(&self, slot: usize) -> Vec<Beam> {
        let start = |slot: usize| self.groups[self.first_groups[slot] as usize].1 as usize;
        let mut beams = self.beams[start(slot)..start(slot + 1)].to_vec();
        beams.sort_by_key(|beam| (beam.label, beam.right.0));
        beams.dedup_by(|later, earlier| earlier.absorb(later));
        beams
    }

    /// For each group, whether it is that of a pocket which holds one of some polygons.
    pub fn groups_of(&self, slots: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut is_held = vec![false; self.pockets.len() + 1];
        slots.for_each(|slot| is_held[self.pockets[slot] as usize] = true);
        is_held
    }

    /// Finds the corners that `eye`, a lattice point of a covered polygon, can bend at on its way to the polygon `goal`,
    /// or into the pockets of `others`. That is empty, or else from [`groups_of`](Self::groups_of).
    #[inline]
    pub fn corners_seen(&self, slot: usize, eye: IVec2, goal: usize, others: &[bool], seen: &mut Vec<Seen>) {
        let (first, end) = (self.first_groups[slot] as usize, self.first_groups[slot + 1] as usize);
        let (groups, pocket) = (&self.groups[first..end], self.pockets[goal]);
        let for_goal = (pocket != GENERAL).then(|| groups.binary_search_by_key(&pocket, |it| it.0).ok()).flatten();
        self.test(first, eye, seen);
        if let Some(at) = for_goal {
            self.test(first + at, eye, seen);
        }
        if !others.is_empty() {
            let wanted = (1..groups.len()).filter(|&at| others[groups[at].0 as usize] && groups[at].0 != pocket);
            wanted.for_each(|at| self.test(first + at, eye, seen));
        }
    }

    /// Adds the corners of a group's beams that hold `eye`.
    fn test(&self, group: usize, eye: IVec2, seen: &mut Vec<Seen>) {
        let beams = &self.beams[self.groups[group].1 as usize..self.groups[group + 1].1 as usize];
        // Every beam is written and only hits are kept, as a branch here would be a coin toss.
        let mut kept = seen.len();
        seen.resize(kept + beams.len(), Seen::default());
        let slots = &mut seen[..];
        for beam in beams {
            let corner = Seen::new(beam.label, eye - beam.corner);
            slots[kept] = corner;
            kept += usize::from(beam.holds(corner.heading));
        }
        seen.truncate(kept);
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.pockets[..])
            + size_of_val(&self.first_groups[..])
            + size_of_val(&self.groups[..])
            + size_of_val(&self.beams[..])
    }
}

struct Caster<'a> {
    mesh: &'a Mesh,
    labels: &'a Labels,
    pockets: Vec<u32>,
}

impl Caster<'_> {
    /// Tells `found` each of a corner's beams, with its polygon's slot and its group.
    fn cast(&self, id: EdgeId, visible: &mut VisibleCorners, mut found: impl FnMut(usize, u32, Beam)) {
        let mesh = self.mesh;
        let corner = mesh.frame().to_lattice(mesh.origin(id.0)).as_ivec2();
        if mesh.is_newel(id) {
            visible.look_around(mesh, mesh.corner(id).place, &mut Everything);
            let (label, point) = (self.labels.of(mesh, id, Hand::Right), mesh.origin(id.0));
            let beside = |side: u32| (side, [mesh.next(side), mesh.previous(side)].map(|it| mesh.origin(it) - point));
            let beyond = visible.cones.iter().map(|it| (it.entry, [it.right, it.left]));
            for (side, edges) in mesh.fan_counter_clockwise(id.0).map(beside).chain(beyond) {
                found(mesh.polygon_slot(mesh.polygon_of(EdgeId(side))), GENERAL, Beam::new(corner, edges, label));
            }
            return;
        }
        for inward in [Hand::Left, Hand::Right] {
            let (label, (pocket, mouth)) = (self.labels.of(mesh, id, inward), self.pocket_behind(id, inward));
            for (polygon, [right, left]) in visible.approaches(mesh, id, inward) {
                let slot = mesh.polygon_slot(polygon);
                let heads_in = |outward: DVec2| mouth.is_none_or(|it| it.perp_dot(-outward) * inward.sign() > 0.0);
                let is_for_pocket = self.pockets[slot] != pocket && heads_in(right) && heads_in(left);
                found(slot, if is_for_pocket { pocket } else { GENERAL }, Beam::new(corner, [right, left], label));
            }
        }
    }

    /// The pocket that lies against a corner's wall on one hand, and the direction of its mouth if that starts at the
    /// corner. A path that passes the corner heading into the pocket can only end there.
    fn pocket_behind(&self, id: EdgeId, hand: Hand) -> (u32, Option<DVec2>) {
        let mesh = self.mesh;
        let mut fan: Vec<u32> = mesh.fan_counter_clockwise(id.0).collect();
        if hand == Hand::Left {
            fan.reverse();
        }
        let pocket = |side: u32| self.pockets[mesh.polygon_slot(mesh.polygon_of(EdgeId(side)))];
        let mouth = fan.windows(2).find(|pair| pocket(pair[1]) != pocket(fan[0]));
        let mouth = mouth.map(|pair| mesh.edge(EdgeId(pair[usize::from(hand == Hand::Right)])));
        (pocket(fan[0]), mouth.map(|edge| edge.to - edge.from))
    }
}

fn outermost_pockets(mesh: &Mesh) -> Vec<u32> {
    let mut pockets = vec![GENERAL; mesh.polygon_slots()];
    // A pocket's polygons come before those of the pockets inside it.
    for edge in mesh.polygons().flat_map(|polygon| mesh.edges(polygon)) {
        let slots = mesh.pocket(edge.id);
        if !slots.is_empty() && pockets[slots.start] == GENERAL {
            pockets[slots.clone()].fill(slots.start as u32 + 1);
        }
    }
    pockets
}

/// For each slot, whether the polygon is among those that cover the most area within the budget.
fn roomiest(mesh: &Mesh, beams: impl Fn(usize) -> usize, mut budget: usize) -> Vec<bool> {
    let area = |polygon: PolygonId| signed_area(&mesh.edges(polygon).map(|edge| edge.from).collect::<Vec<_>>());
    // A group's header is shared by a few beams.
    let bytes = |slot: usize| (beams(slot) + 1) * (size_of::<Beam>() + 4);
    let worth = |polygon| (area(polygon) / bytes(mesh.polygon_slot(polygon)) as f64, mesh.polygon_slot(polygon));
    let mut ranked: Vec<(f64, usize)> = mesh.polygons().map(worth).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut is_kept = vec![false; mesh.polygon_slots()];
    for (_, slot) in ranked {
        if let Some(left) = budget.checked_sub(bytes(slot)) {
            (budget, is_kept[slot]) = (left, true);
        }
    }
    is_kept
}
