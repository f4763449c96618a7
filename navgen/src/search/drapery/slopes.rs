//! The ground under each polygon, as a tree of lines that divides it into flat pieces (a binary space partition).

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::floors::{Floors, Slope};
use crate::geometry::{Bounds, ring_sides, signed_area};
use crate::{Result, budget};

/// Marks a branch as the number of a slope, and not of a fork.
const LEAF: u32 = 1 << 31;
/// Of this many borders, the one that divides the rest best is taken.
const TRIALS: usize = 7;
/// Ground that needs a deeper tree is left unknown.
const MOST_DEPTH: usize = 96;
/// A piece that is on average fewer than this many tolerances wide is a sliver.
const SLIVER: f64 = 8.0;
/// Whatever is measured on it comes to NaN.
const UNKNOWN: Slope = Slope { gradient: DVec2::NAN, offset: f64::NAN };

type Segment = [DVec2; 2];

#[derive(Clone, Copy)]
struct Line {
    normal: DVec2,
    offset: f64,
}

impl Line {
    fn through([from, to]: Segment) -> Self {
        let normal = (to - from).perp().normalize();
        Self { normal, offset: normal.dot(from) }
    }

    /// How far a point is to its left.
    #[inline]
    fn side(&self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// What is left of a segment on the side of `sign`, unless that keeps within `margin` of the line.
    fn part(&self, [a, b]: Segment, sign: f64, margin: f64) -> Option<Segment> {
        let (first, second) = (sign * self.side(a), sign * self.side(b));
        let cut = |end: DVec2, side: f64| if side < 0.0 { a.lerp(b, first / (first - second)) } else { end };
        (first.max(second) > margin).then(|| [cut(a, first), cut(b, second)])
    }

    /// The same for a convex ring.
    fn half(&self, ring: &[DVec2], sign: f64) -> Vec<DVec2> {
        let mut half: Vec<DVec2> = ring_sides(ring).filter_map(|side| self.part(side, sign, 0.0)).flatten().collect();
        half.dedup();
        half
    }
}

struct Fork {
    line: Line,
    /// What is on its left and on its right.
    branches: [u32; 2],
}

/// The trees of some polygons, each known by its root.
#[derive(Default)]
pub(super) struct Slopes {
    forks: Vec<Fork>,
    /// Each with its level, and while trees are added, their numbers by their bits.
    slopes: Vec<(Slope, i32)>,
    numbers: FxHashMap<([u64; 3], i32), u32>,
    /// The least and the greatest height in the latest tree.
    range: [f64; 2],
}

/// A level's floor, and how finely it is told apart.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub floors: &'a Floors,
    pub level: i32,
    /// Lines and heights that are this near are one.
    pub tolerance: f64,
}

/// A border within a polygon, and whether the floor seems to change there.
type Border = (Segment, bool);

impl Site<'_> {
    fn slope_at(&self, point: DVec2) -> Slope {
        self.floors.slope_at(point, self.level).unwrap_or(UNKNOWN)
    }

    /// The slope of a convex piece that no border crosses, but for those that were too short to keep.
    fn slope_of(&self, piece: &[DVec2]) -> Option<Slope> {
        let middle = Some(piece.iter().sum::<DVec2>() / piece.len() as f64).filter(|middle| middle.is_finite())?;
        let (slope, length) = (self.slope_at(middle), Bounds::of(piece.iter().copied()).size().length());
        let holds_near = |corner: &DVec2| {
            let point = corner.lerp(middle, 0.01);
            (self.slope_at(point).at(point) - slope.at(point)).abs() <= 4.0 * self.tolerance
        };
        // A long sliver may run over several slopes.
        (signed_area(piece) > SLIVER * self.tolerance * length || piece.iter().all(holds_near)).then_some(slope)
    }

    fn are_alike(&self, one: Slope, other: Slope, over: &[DVec2]) -> bool {
        over.iter().all(|&point| (one.at(point) - other.at(point)).abs() <= self.tolerance / 16.0)
    }
}

impl Slopes {
    /// Adds the tree of a convex outline, given the borders that may cross it, and gives its root and its range
    /// of heights.
    pub fn add(&mut self, site: Site, outline: &[DVec2], borders: &[Segment]) -> Result<(u32, [f64; 2])> {
        let sides: Vec<Line> = ring_sides(outline).map(Line::through).collect();
        let inside = |&border: &Segment| {
            let [a, b] = sides.iter().try_fold(border, |rest, side| side.part(rest, 1.0, site.tolerance))?;
            let across = (b - a).try_normalize()?.perp() * site.tolerance;
            let [left, right] = [across, -across].map(|offset| site.slope_at(a.midpoint(b) + offset));
            Some(([a, b], !site.are_alike(left, right, outline)))
        };
        self.range = [f64::INFINITY, f64::NEG_INFINITY];
        Ok((self.divide(site, outline, borders.iter().filter_map(inside).collect(), 0)?, self.range))
    }

    fn divide(&mut self, site: Site, piece: &[DVec2], mut borders: Vec<Border>, depth: usize) -> Result<u32> {
        budget::grow(&mut self.slopes, 1)?;
        budget::grow(&mut self.forks, 1)?;
        borders.retain(|&([a, b], _)| a.distance(b) > site.tolerance);
        let Some(line) = best_line(&borders, site.tolerance).filter(|_| depth < MOST_DEPTH) else {
            let slope = borders.is_empty().then(|| site.slope_of(piece)).flatten().unwrap_or(UNKNOWN);
            let heights = piece.iter().map(|&corner| slope.at(corner));
            self.range = heights.fold(self.range, |[low, high], height| [low.min(height), high.max(height)]);
            let bits = [slope.gradient.x, slope.gradient.y, slope.offset].map(f64::to_bits);
            let number = self.numbers.entry((bits, site.level)).or_insert_with(|| {
                self.slopes.push((slope, site.level));
                self.slopes.len() as u32 - 1
            });
            return Ok(LEAF | *number);
        };
        let fork = self.forks.len();
        self.forks.push(Fork { line, branches: [0; 2] });
        for (branch, sign) in [1.0, -1.0].into_iter().enumerate() {
            let part = |&(ends, is_crease): &Border| Some((line.part(ends, sign, site.tolerance)?, is_crease));
            let parts = borders.iter().filter_map(part).collect();
            self.forks[fork].branches[branch] = self.divide(site, &line.half(piece, sign), parts, depth + 1)?;
        }
        let leaves = self.forks[fork].branches.map(|branch| self.slopes.get((branch ^ LEAF) as usize));
        if let [Some(left), Some(right)] = leaves
            && site.are_alike(left.0, right.0, piece)
        {
            return Ok(self.forks.swap_remove(fork).branches[0]);
        }
        Ok(fork as u32)
    }

    /// The height at a point of a polygon, unless that is within `margin` of where it may change.
    #[inline]
    pub fn height_at(&self, root: u32, point: DVec2, margin: f64) -> Option<f64> {
        let mut branch = root;
        while let Some(fork) = self.forks.get(branch as usize) {
            let side = fork.line.side(point);
            if side.abs() <= margin {
                return None;
            }
            branch = fork.branches[usize::from(side < 0.0)];
        }
        Some(self.slopes[(branch ^ LEAF) as usize].0.at(point))
    }

    /// A slope by its number, with its level.
    #[inline]
    pub fn get(&self, number: u32) -> (Slope, i32) {
        self.slopes[number as usize]
    }

    /// Tells `visit` in order the number of each slope under the line `from + share * along` between two shares, with
    /// its own two.
    #[inline(always)]
    pub fn along(&self, root: u32, [from, along]: Segment, shares: [f64; 2], mut visit: impl FnMut(u32, [f64; 2])) {
        let ([mut first, mut last], mut branch) = (shares, root);
        let mut later = SmallVec::<[(u32, f64); 16]>::new();
        loop {
            while let Some(fork) = self.forks.get(branch as usize) {
                let (start, rate) = (fork.line.side(from), fork.line.normal.dot(along));
                let (near, far) = (start + first * rate < 0.0, start + last * rate < 0.0);
                if near != far {
                    later.push((fork.branches[usize::from(far)], std::mem::replace(&mut last, -start / rate)));
                }
                branch = fork.branches[usize::from(near)];
            }
            visit(branch ^ LEAF, [first, last]);
            let Some(next) = later.pop() else { return };
            (first, (branch, last)) = (last, next);
        }
    }

    /// Frees what only adding needs.
    pub fn finish(&mut self) {
        self.numbers = FxHashMap::default();
        self.forks.shrink_to_fit();
        self.slopes.shrink_to_fit();
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.forks[..]) + size_of_val(&self.slopes[..])
    }
}

/// Borders at which nothing seems to change come last, so that the pieces on their two sides can be made one again.
fn best_line(borders: &[Border], margin: f64) -> Option<Line> {
    let has_creases = borders.iter().any(|border| border.1);
    let rivals: Vec<Segment> = borders.iter().filter(|it| it.1 == has_creases).map(|border| border.0).collect();
    let trials = rivals.iter().step_by(rivals.len().div_ceil(TRIALS).max(1)).map(|&ends| Line::through(ends));
    trials.min_by_key(|line| {
        let count =
            |sign: f64| rivals.iter().filter(|ends| ends.iter().any(|&it| sign * line.side(it) > margin)).count();
        let (left, right) = (count(1.0), count(-1.0));
        // The sum grows with each border that the line cuts, and falls with each that lies on it.
        2 * (left + right) + left.max(right)
    })
}
