//! A k-d tree of sites, so that an open field of them is not searched pair by pair.

use glam::DVec2;

use super::Site;
use crate::geometry::Bounds;
use crate::visibility::Cone;

const LEAF: usize = 8;

/// The nearest site so far, and the nearest that is free to pass, each with its distance.
pub(super) type Nearest = [(f64, Option<u32>); 2];

/// Some sites that have been [`arrange`]d.
#[derive(Clone, Copy)]
pub(super) struct SiteTree<'a> {
    /// Each node's sites are together: the first half of its parent's, or the second.
    members: &'a [u32],
    /// Node `n` has the children `2n + 1` and `2n + 2`. Empty where one leaf holds all.
    nodes: &'a [Node],
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    bounds: Bounds,
    has_free: bool,
}

/// A look for the nearest sites in a cone.
pub(super) struct Look<'a, F> {
    pub sites: &'a [Site],
    pub origin: DVec2,
    pub cone: Cone,
    /// Asked of each site that would be an improvement, with its distance.
    pub accepts: F,
}

/// Puts sites in the order of a tree, and gives its nodes. A few need none.
pub(super) fn arrange(members: &mut [u32], sites: &[Site]) -> Option<Box<[Node]>> {
    (members.len() > LEAF).then(|| {
        let leaves = members.len().div_ceil(LEAF).next_power_of_two();
        let mut nodes = vec![Node { bounds: Bounds::EMPTY, has_free: false }; 2 * leaves - 1];
        split(&mut nodes, 0, members, sites);
        nodes.into()
    })
}

impl<'a> SiteTree<'a> {
    /// `nodes` is asked only if the members have any.
    #[inline]
    pub fn new(members: &'a [u32], nodes: impl FnOnce() -> &'a [Node]) -> Self {
        Self { members, nodes: if members.len() > LEAF { nodes() } else { &[] } }
    }

    /// Replaces those of `nearest` that a site here is nearer than. Of equally near sites the first wins.
    pub fn improve(&self, look: &mut Look<impl FnMut(u32, f64) -> bool>, nearest: &mut Nearest) {
        // No site sorts before `None`, so what was found earlier wins a tie.
        let mut here = nearest.map(|(distance, _)| (distance, None));
        self.search(0, self.members, look, &mut here);
        for (best, found) in nearest.iter_mut().zip(here).filter(|(_, found)| found.1.is_some()) {
            *best = found;
        }
    }

    fn search(&self, node: usize, members: &[u32], look: &mut Look<impl FnMut(u32, f64) -> bool>, best: &mut Nearest) {
        if members.len() <= LEAF {
            for &index in members {
                let site = &look.sites[index as usize];
                let found = (site.pinned.distance(look.origin), Some(index));
                let kinds = if site.toll > 0.0 { &mut best[..1] } else { &mut best[..] };
                let improves = kinds.iter().any(|best| found < *best);
                if improves && look.cone.contains(site.pinned - look.origin) && (look.accepts)(index, found.0) {
                    kinds.iter_mut().filter(|best| found < **best).for_each(|best| *best = found);
                }
            }
            return;
        }
        let (first, second) = members.split_at(members.len() / 2);
        let mut children = [(2 * node + 1, first), (2 * node + 2, second)].map(|(child, members)| {
            let Bounds { min, max } = self.nodes[child].bounds;
            (look.origin.clamp(min, max).distance(look.origin), child, members)
        });
        children.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, child, members) in children {
            let Node { bounds, has_free } = self.nodes[child];
            let corners = bounds.corners().map(|corner| corner - look.origin);
            let meets_cone = corners.iter().any(|&corner| look.cone.right.perp_dot(corner) >= 0.0)
                && corners.iter().any(|&corner| corner.perp_dot(look.cone.left) >= 0.0);
            if meets_cone && distance <= best[usize::from(has_free)].0 {
                self.search(child, members, look, best);
            }
        }
    }
}

fn split(nodes: &mut [Node], node: usize, members: &mut [u32], sites: &[Site]) {
    let site = |index: &u32| &sites[*index as usize];
    let bounds = Bounds::of(members.iter().map(|index| site(index).pinned));
    nodes[node] = Node { bounds, has_free: members.iter().any(|index| site(index).toll <= 0.0) };
    if members.len() > LEAF {
        let (axis, middle) = (bounds.size().max_position(), members.len() / 2);
        members.select_nth_unstable_by(middle, |a, b| site(a).pinned[axis].total_cmp(&site(b).pinned[axis]));
        let (first, second) = members.split_at_mut(middle);
        split(nodes, 2 * node + 1, first, sites);
        split(nodes, 2 * node + 2, second, sites);
    }
}
