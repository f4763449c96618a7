//! A bounding volume hierarchy: which of many things in space a segment may meet.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

const LEAF_SIZE: usize = 6;

/// A box along the axes.
#[derive(Clone, Copy)]
pub(super) struct Volume {
    pub min: DVec3,
    pub max: DVec3,
}

impl Volume {
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |Self { min, max }, point| Self { min: min.min(point), max: max.max(point) })
    }

    pub fn corners(self) -> [DVec3; 8] {
        let is_high = |corner: usize| glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        std::array::from_fn(|corner| DVec3::select(is_high(corner), self.max, self.min))
    }

    /// With room for rounding, so that a line along one of its faces is inside it.
    fn padded(self) -> Self {
        let pad = 1e-12 * self.min.abs().max(self.max.abs()).max_element() + 1e-9 * self.min.distance(self.max);
        Self { min: self.min - pad, max: self.max + pad }
    }

    /// The share of a segment at which it comes in, if that is no more than `most`.
    #[inline]
    fn entry(&self, from: DVec3, inverse: DVec3, most: f64) -> Option<f64> {
        let (first, second) = ((self.min - from) * inverse, (self.max - from) * inverse);
        let entry = first.min(second).max_element().max(0.0);
        (entry <= first.max(second).min_element().min(most)).then_some(entry)
    }
}

struct Node {
    volume: Volume,
    /// In a leaf, its first item. Otherwise its second child; the first comes right after it.
    first: u32,
    /// 0 unless it is a leaf.
    count: u32,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    items: Vec<u32>,
}

impl Tree {
    /// What building one takes for each item, at its peak.
    pub const BYTES_PER_ITEM: usize = 80;

    /// Over the items `0..count`.
    pub fn new(count: usize, volume: impl Fn(u32) -> Volume) -> Self {
        let middle = |item: u32| (volume(item).min.midpoint(volume(item).max), item);
        let mut middles: Vec<_> = (0..count as u32).map(middle).collect();
        let mut tree = Self { nodes: Vec::new(), items: Vec::with_capacity(count) };
        if count > 0 {
            tree.grow(&mut middles, &volume);
        }
        tree.nodes.shrink_to_fit();
        tree
    }

    /// Halves the items across the axis along which they are most spread.
    fn grow(&mut self, middles: &mut [(DVec3, u32)], volume_of: &impl Fn(u32) -> Volume) -> Volume {
        let around = |volumes: &mut dyn Iterator<Item = Volume>| Volume::of(volumes.flat_map(|it| [it.min, it.max]));
        if middles.len() <= LEAF_SIZE {
            let volume = around(&mut middles.iter().map(|&(_, item)| volume_of(item))).padded();
            self.nodes.push(Node { volume, first: self.items.len() as u32, count: middles.len() as u32 });
            self.items.extend(middles.iter().map(|&(_, item)| item));
            return volume;
        }
        let spread = Volume::of(middles.iter().map(|&(middle, _)| middle));
        let (axis, half, index) = ((spread.max - spread.min).max_position(), middles.len() / 2, self.nodes.len());
        middles.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
        self.nodes.push(Node { volume: spread, first: 0, count: 0 });
        let lower = self.grow(&mut middles[..half], volume_of);
        let first = self.nodes.len() as u32;
        let upper = self.grow(&mut middles[half..], volume_of);
        self.nodes[index] = Node { volume: around(&mut [lower, upper].into_iter()), first, count: 0 };
        self.nodes[index].volume
    }

    /// Around all the items.
    pub fn volume(&self) -> Option<Volume> {
        self.nodes.first().map(|root| root.volume)
    }

    /// Visits the items near a segment, roughly in order, up to the share `most` of it. `visit` may lower that.
    pub fn along(&self, from: DVec3, way: DVec3, most: &mut f64, mut visit: impl FnMut(u32, &mut f64)) {
        // A finite stand-in for infinity gives no NaN where the segment starts in a box's plane.
        let inverse = way.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        let enter = |index: usize, most: f64| Some((self.nodes.get(index)?.volume.entry(from, inverse, most)?, index));
        let mut pending: SmallVec<[_; 40]> = smallvec![];
        pending.extend(enter(0, *most));
        while let Some((entry, index)) = pending.pop() {
            let Node { first, count, .. } = self.nodes[index];
            if entry > *most {
                continue;
            }
            if count > 0 {
                self.items[first as usize..][..count as usize].iter().for_each(|&item| visit(item, most));
                continue;
            }
            match [index + 1, first as usize].map(|child| enter(child, *most)) {
                [Some(a), Some(b)] => pending.extend(if a.0 <= b.0 { [b, a] } else { [a, b] }),
                [a, b] => pending.extend(a.or(b)),
            }
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.items[..])
    }
}
