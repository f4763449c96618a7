//! The heights of a tile's floors.

use glam::{DVec2, IVec2};

use super::Plot;
use super::contacts::{Contacts, Facet};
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

/// A segment that passes a crease's end within this many lattice steps crosses it, as one that runs along a wall must.
const GRAZE: f64 = 4.0;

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

    /// The share of the way from `a` to `b` at which that crosses it.
    #[inline]
    pub fn crossing(&self, a: DVec2, b: DVec2) -> Option<f64> {
        let [from, to] = self.plan();
        let (before, after) = (orient(from, to, a), orient(from, to, b));
        let (one, other, margin) = (orient(a, b, from), orient(a, b, to), GRAZE * (b - a).abs().max_element());
        let is_astride = (one.min(other) <= margin) & (one.max(other) >= -margin);
        (is_astride & (before * after < 0.0)).then(|| before / (before - after))
    }

    #[inline]
    pub(in crate::floors) fn bend<'a>(
        &self,
        a: DVec2,
        b: DVec2,
        share: f64,
        plane: impl Fn(u32) -> Option<&'a Plane>,
    ) -> Bend {
        let ([from, to], point) = (self.plan(), a.lerp(b, share));
        let before = usize::from(orient(from, to, a) < 0.0);
        let height = |side: usize| Some(plane(self.plots[side])?.at(point));
        Bend { share: share as f32, heights: [height(before), height(1 - before)] }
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
        let crease_tree =
            BoxTree::new(creases.iter().map(|it| Cuboid::of(it.ends.map(|end| end.as_dvec2().extend(0.0)))));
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
            if let Some(share) = crease.crossing(a, b).filter(|_| is_wanted(self.plots[crease.plots[0] as usize].1)) {
                add(crease.bend(a, b, share, |plot| Some(&self.plots.get(plot as usize)?.0)));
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
