//! The shortest walks from every corner to the ends of links.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use crate::bake::NONE;
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};
use crate::search::Stop;
use crate::search::hub_labels::Index;
use crate::search::hub_labels::graph::CornerGraph;
use crate::search::hub_labels::labels::Seen;
use crate::search::hub_labels::query::Lookout;
use crate::search::hub_labels::tree::Grower;
use crate::visibility::Cone;
use crate::visibility::sweep::Hand;
use crate::visibility::visible_corners::{Everything, Interest, VisibleCorners};
use crate::{Cancel, Result, parallel};

/// One for each end.
pub(super) type Costs = SmallVec<[f32; 128]>;

/// The part of a polygon that an end sees: all of it, where there is no cone.
struct View {
    slot: u32,
    end: u32,
    cone: Option<Cone>,
}

pub(super) struct Walks {
    /// Pinned on the index's mesh.
    pub ends: Vec<Place>,
    /// A row for each hub, with its distance to each end.
    lengths: Vec<f32>,
    /// For each end, each corner's next on the way there; [`NONE`] for the last.
    onward: Vec<Vec<u32>>,
    /// Sorted by slot, with where those of each slot start.
    views: Vec<View>,
    first_views: Vec<u32>,
    /// For each slot, how many ends the polygons before it hold.
    held_before: Vec<u32>,
    /// For each group of beams, whether its pocket holds an end.
    pockets: Vec<bool>,
}

impl Walks {
    pub fn least_memory(index: &Index, ends: usize) -> usize {
        index.labels.hub_count() * ends * (size_of::<f32>() + size_of::<u32>())
    }

    pub fn new(index: &Index, ends: Vec<Place>, cancel: &Cancel) -> Result<Option<Self>> {
        let mesh = &*index.mesh;
        let Some(graph) = CornerGraph::new(mesh, usize::MAX, cancel)? else { return Ok(None) };
        let mut states = parallel::states(|| (Grower::new(&graph), VisibleCorners::stoppable()));
        let numbered: Vec<(u32, Place)> = (0..).zip(ends.iter().copied()).collect();
        let floods = parallel::map_with(&numbered, &mut states, |(grower, visible), &(end, eye)| {
            visible.look_around(mesh, eye, &mut Everything);
            let around = mesh.touching(eye).into_iter().map(|polygon| (polygon, None));
            let cones = visible.cones.iter();
            let beyond =
                cones.map(|it| (mesh.polygon_of(EdgeId(it.entry)), Some(Cone { right: it.right, left: it.left })));
            let view = |(polygon, cone)| View { slot: mesh.polygon_slot(polygon) as u32, end, cone };
            let views: Vec<View> = around.chain(beyond).map(view).collect();
            let firsts = visible.turns.iter().map(|turn| graph.tangent_to(mesh, eye.point, turn));
            cancel.check().map(|()| (grower.flood(firsts), views))
        })?;

        let ranks: Vec<usize> =
            graph.ids.iter().map(|&id| index.labels.rank(index.labels.of(mesh, id, Hand::Right))).collect();
        let (mut lengths, mut onward, mut views) = (vec![0.0; ranks.len() * ends.len()], Vec::new(), Vec::new());
        for (end, ((distances, parents), seen)) in floods.into_iter().enumerate() {
            ranks.iter().zip(distances).for_each(|(rank, distance)| lengths[rank * ends.len() + end] = distance);
            onward.push(parents);
            views.extend(seen);
            cancel.check()?;
        }
        views.sort_by_key(|view| view.slot);
        views.shrink_to_fit();
        let held: Vec<u32> = views.iter().filter(|view| view.cone.is_none()).map(|view| view.slot).collect();
        let slots = 0..=mesh.polygon_slots() as u32;
        let first_views = slots.clone().map(|slot| views.partition_point(|view| view.slot < slot) as u32).collect();
        let held_before = slots.map(|slot| held.partition_point(|&own| own < slot) as u32).collect();
        let pockets = index.beams.groups_of(held.iter().map(|&slot| slot as usize));
        Ok(Some(Self { ends, lengths, onward, views, first_views, held_before, pockets }))
    }

    /// Finds the corners at which a way from a place to `other` or to any end may first bend.
    #[inline]
    pub fn look(
        &self,
        index: &Index,
        from: &Lookout,
        other: &Lookout,
        visible: &mut VisibleCorners,
        seen: &mut Vec<Seen>,
    ) {
        if !index.look_up_beams(from, other.eye.polygon, &self.pockets, seen) {
            visible.look_around(&index.mesh, from.eye, &mut Ends { walks: self, mesh: &index.mesh, other });
            seen.extend(visible.turns.iter().map(|turn| index.labels.seen(&index.mesh, from.eye.point, turn)));
        }
    }

    /// The length of the walk to each end, from a place that has `seen` those corners.
    #[inline]
    pub fn costs(&self, index: &Index, from: &Lookout, seen: &[Seen]) -> Costs {
        let mut costs: Costs = smallvec![f32::INFINITY; self.ends.len()];
        for &corner in seen {
            let (leg, row) = self.row(index, corner);
            for (cost, rest) in costs.as_mut_slice().iter_mut().zip(row) {
                *cost = if leg + rest < *cost { leg + rest } else { *cost };
            }
        }
        self.in_sight(&index.mesh, from).for_each(|(end, offset)| costs[end] = offset.length() as f32);
        costs
    }

    /// The corner at which that walk to one end first bends, or [`NONE`].
    pub fn first_bend(&self, index: &Index, from: &Lookout, seen: &[Seen], end: usize) -> u32 {
        if self.in_sight(&index.mesh, from).any(|(other, _)| other == end) {
            return NONE;
        }
        let length = |corner: &&Seen| {
            let (leg, row) = self.row(index, **corner);
            (leg + row[end]).to_bits()
        };
        seen.iter().min_by_key(length).map_or(NONE, |seen| index.labels.corner(seen.label))
    }

    /// The corners from `first` to an end.
    pub fn way(&self, index: &Index, first: u32, end: usize) -> impl Iterator<Item = Stop> {
        let known = |corner: u32| (corner != NONE).then_some(corner);
        let corners = std::iter::successors(known(first), move |&corner| known(self.onward[end][corner as usize]));
        corners.map(|corner| index.labels.stop(corner))
    }

    /// The distance to a corner, and those from there to the ends.
    #[inline]
    fn row(&self, index: &Index, Seen { label, offset, .. }: Seen) -> (f32, &[f32]) {
        let row = &self.lengths[index.labels.rank(label) * self.ends.len()..][..self.ends.len()];
        ((offset.as_dvec2().length() * index.mesh.frame().step) as f32, row)
    }

    /// The ends that a place sees, each with the line from there.
    #[inline]
    fn in_sight(&self, mesh: &Mesh, from: &Lookout) -> impl Iterator<Item = (usize, DVec2)> {
        let slots = from.touching.iter().map(|&polygon| mesh.polygon_slot(polygon));
        let views =
            slots.flat_map(|slot| &self.views[self.first_views[slot] as usize..self.first_views[slot + 1] as usize]);
        views.filter_map(|view| {
            let offset = from.eye.point - self.ends[view.end as usize].point;
            view.cone.is_none_or(|cone| cone.contains(offset)).then_some((view.end as usize, offset))
        })
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.lengths[..])
            + self.onward.iter().map(|corners| size_of_val(&corners[..])).sum::<usize>()
            + size_of_val(&self.views[..])
            + size_of_val(&self.first_views[..])
            + size_of_val(&self.held_before[..])
            + size_of_val(&self.pockets[..])
    }
}

/// What a sweep looks out for: the other end of the path, and those of links.
struct Ends<'a> {
    walks: &'a Walks,
    mesh: &'a Mesh,
    other: &'a Lookout,
}

impl Interest for Ends<'_> {
    #[inline(always)]
    fn is_among(&self, first: u32, size: u32) -> bool {
        let (slot, held) = (self.mesh.polygon_slot(PolygonId(first)), &self.walks.held_before);
        self.other.eye.polygon.0.wrapping_sub(first) < size || held[slot + size as usize] > held[slot]
    }

    #[inline(always)]
    fn notice(&mut self, polygon: PolygonId) -> bool {
        self.is_among(polygon.0, 1) || self.other.touching.contains(&polygon)
    }
}
