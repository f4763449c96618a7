//! The heights of a tile's floors.

use glam::{DVec2, IVec2};

use super::Plot;
use super::contacts::{Contacts, Facet};
use crate::floors::BRIEF;
use crate::floors::boxes::{BoxTree, Cuboid};
use crate::floors::rules::Rules;
use crate::floors::scene::Plane;
use crate::geometry::{Bounds, nearest_on_segment, orient};

/// What is beyond a crease on the tile's border.
const OUTSIDE: u32 = u32::MAX;

/// A line at which the floor changes its plane. A straight walk changes its slope nowhere else.
pub(crate) struct Crease {
    ends: [IVec2; 2],
    /// On its left and on its right.
    plots: [u32; 2],
}

/// A segment that passes so many lattice steps beyond a crease's end still crosses it, as one along a wall must.
pub(in crate::floors) const GRAZE: f64 = 4.0;
/// Floors that differ by more at such a point have a step between them, and the segment only passes its corner.
const LEAST_STEP: f64 = 8.0 * GRAZE;

/// Where a segment crosses a crease.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    /// Of the way. The two tiles at a seam find the same but for the last bits of an `f64`.
    pub share: f32,
    /// Before and after it. One is missing on a tile's border.
    pub heights: [Option<f64>; 2],
}

impl Crease {
    #[inline]
    pub fn plan(&self) -> [DVec2; 2] {
        self.ends.map(|end| end.as_dvec2())
    }

    /// The share of the way from `a` to `b` at which that crosses it, and the bend there.
    #[inline]
    pub(in crate::floors) fn bend<'a>(
        &self,
        a: DVec2,
        b: DVec2,
        plane: impl Fn(u32) -> Option<&'a Plane>,
    ) -> Option<(f64, Bend)> {
        let [from, to] = self.plan();
        let (before, after, one, other) =
            (orient(from, to, a), orient(from, to, b), orient(a, b, from), orient(a, b, to));
        let is_astride = (one > 0.0) != (other > 0.0);
        let grazes = one.abs().min(other.abs()) * (to - from).abs().element_sum() <= GRAZE * (one - other).abs();
        if !((is_astride | grazes) & (before * after < 0.0)) {
            return None;
        }
        let (share, first) = (before / (before - after), usize::from(before < 0.0));
        let heights = [first, 1 - first].map(|side| Some(plane(self.plots[side])?.at(a.lerp(b, share))));
        let is_flush = || heights[0].zip(heights[1]).is_some_and(|(one, other)| (one - other).abs() <= LEAST_STEP);
        // A segment may end on the corner of a step.
        let is_at_end = || share.min(1.0 - share) * a.distance(b) < BRIEF;
        (is_astride || is_flush() || is_at_end()).then_some((share, Bend { share: share as f32, heights }))
    }
}

#[derive(Default)]
pub(crate) struct Relief {
    /// The plane and the sheet of each plot.
    plots: Vec<(Plane, u32)>,
    facets: Vec<Facet>,
    facet_tree: BoxTree,
    creases: Vec<Crease>,
    crease_tree: BoxTree,
}

/// A triangle of floor.
#[derive(Clone, Copy)]
pub(crate) struct Tread<'a> {
    pub plan: [DVec2; 3],
    pub(in crate::floors) plane: &'a Plane,
}

impl Tread<'_> {
    #[inline]
    pub fn holds(&self, point: DVec2) -> bool {
        !self.is_beyond(point, 0.0)
    }

    /// Whether one of its sides shows that it is further than `reach` from a point.
    #[inline]
    pub fn is_beyond(&self, point: DVec2, reach: f64) -> bool {
        let [a, b, c] = self.plan;
        let is_outside = |from: DVec2, to: DVec2| orient(from, to, point) < -reach * (to - from).abs().element_sum();
        is_outside(a, b) | is_outside(b, c) | is_outside(c, a)
    }

    /// Its point that is nearest in plan to `point`.
    #[inline]
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let [a, b, c] = self.plan;
        let outside = [[a, b], [b, c], [c, a]].into_iter().filter(|&[from, to]| orient(from, to, point) < 0.0);
        let feet = outside.map(|[from, to]| nearest_on_segment(point, from, to));
        feet.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }
}

impl Relief {
    pub(super) fn new(
        plots: &[Plot],
        sheet_of: &[u32],
        mut facets: Vec<Facet>,
        facet_tree: BoxTree,
        contacts: &Contacts,
        rules: &Rules,
    ) -> Self {
        let plots: Vec<(Plane, u32)> = plots.iter().zip(sheet_of).map(|(plot, &sheet)| (plot.plane, sheet)).collect();
        let inner = contacts.walks.iter().filter(|walk| {
            let [(left, own), (right, other)] = walk.plots.map(|plot| plots[plot as usize]);
            let is_flush = (left.at(walk.ends[0]) - right.at(walk.ends[0])).abs() <= rules.noise;
            own == other && !(is_flush && left.gradient.abs_diff_eq(right.gradient, 1e-6))
        });
        let creases = inner.map(|walk| (walk.ends, walk.plots));
        let creases = creases.chain(contacts.rim.iter().map(|bank| (bank.plan(), [bank.owner, OUTSIDE])));
        let creases: Vec<Crease> =
            creases.map(|(ends, plots)| Crease { ends: ends.map(|it| it.as_ivec2()), plots }).collect();
        let around = |crease: &Crease| Cuboid::over(Bounds::of(crease.plan()).grown(2.0 * GRAZE), [0.0; 2]);
        let crease_tree = BoxTree::new(creases.iter().map(around));
        facets.shrink_to_fit();
        Self { plots, facets, facet_tree, creases, crease_tree }
    }

    /// Visits the triangles that may meet a box, with their sheets.
    #[inline]
    pub(in crate::floors) fn near<'a>(&'a self, window: Cuboid, mut visit: impl FnMut(u32, Tread<'a>)) {
        self.facet_tree.near(window, |index| {
            let (plane, sheet) = &self.plots[self.facets[index].plot as usize];
            visit(*sheet, Tread { plan: self.facets[index].plan(), plane });
        });
    }

    /// The height of a sheet at its nearest to a point, if that is `within` about this distance.
    pub fn height_near(&self, point: DVec2, within: f64, sheet: u32) -> Option<f64> {
        let mut best: Option<(f64, f64)> = None;
        self.near(Cuboid::column(Bounds::around(point, within)), |own, tread| {
            let foot = tread.nearest(point);
            if own == sheet && best.is_none_or(|best| foot.distance_squared(point) < best.0) {
                best = Some((foot.distance_squared(point), tread.plane.at(foot)));
            }
        });
        best.map(|(_, height)| height)
    }

    /// Tells `add` where a segment crosses the creases of some sheets.
    #[inline]
    pub fn bends(&self, a: DVec2, b: DVec2, is_wanted: impl Fn(u32) -> bool, mut add: impl FnMut(Bend)) {
        self.crease_tree.along(a, b, |index| {
            let crease = &self.creases[index];
            if is_wanted(self.plots[crease.plots[0] as usize].1)
                && let Some((_, bend)) = crease.bend(a, b, |plot| Some(&self.plots.get(plot as usize)?.0))
            {
                add(bend);
            }
        });
    }

    /// Adds those of some sheets to lists in which a plot is known by the place of its plane.
    pub(in crate::floors) fn copy_sheets(
        &self,
        is_wanted: impl Fn(u32) -> bool,
        planes: &mut Vec<Plane>,
        facets: &mut Vec<Facet>,
        creases: &mut Vec<Crease>,
    ) {
        let add = |&(plane, sheet): &(Plane, u32)| {
            is_wanted(sheet).then(|| {
                planes.push(plane);
                planes.len() as u32 - 1
            })
        };
        let places: Vec<Option<u32>> = self.plots.iter().map(add).collect();
        let place = |plot: u32| *places.get(plot as usize)?;
        facets.extend(self.facets.iter().filter_map(|facet| Some(Facet { plot: place(facet.plot)?, ..*facet })));
        creases.extend(self.creases.iter().filter_map(|&Crease { ends, plots: [left, right] }| {
            Some(Crease { ends, plots: [place(left)?, place(right).unwrap_or(OUTSIDE)] })
        }));
    }

    /// The number of its triangles and creases.
    pub fn size(&self) -> usize {
        self.facets.len() + self.creases.len()
    }

    pub fn memory(&self) -> usize {
        let lists = size_of_val(&self.plots[..]) + size_of_val(&self.facets[..]) + size_of_val(&self.creases[..]);
        lists + self.facet_tree.memory() + self.crease_tree.memory()
    }
}
