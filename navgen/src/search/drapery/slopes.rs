//! The ground under each polygon, as a tree of lines that divides it into flat pieces (a binary space partition).

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::floors::{Floors, Slope};
use crate::geometry::{Bounds, ring_sides, segment_distance, signed_area};
use crate::search::divider::{Divider, Segment};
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

struct Fork {
    line: Divider,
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
}

fn are_alike(one: Slope, other: Slope, over: &[DVec2], tolerance: f64) -> bool {
    over.iter().all(|&point| (one.at(point) - other.at(point)).abs() <= tolerance / 16.0)
}

impl Slopes {
    /// Adds the tree of a convex outline, given the borders that may cross it, and gives its root.
    pub fn add(&mut self, site: Site, outline: &[DVec2], borders: &[Segment]) -> Result<u32> {
        let sides: Vec<Divider> = ring_sides(outline).map(Divider::through).collect();
        let inside = |&border: &Segment| {
            let [a, b] = sides.iter().try_fold(border, |rest, side| side.part(rest, 1.0, site.tolerance))?;
            let across = (b - a).try_normalize()?.perp() * site.tolerance;
            let [left, right] = [across, -across].map(|offset| site.slope_at(a.midpoint(b) + offset));
            Some(([a, b], !are_alike(left, right, outline, site.tolerance)))
        };
        self.divide(site, outline, borders.iter().filter_map(inside).collect(), 0)
    }

    fn divide(&mut self, site: Site, piece: &[DVec2], mut borders: Vec<Border>, depth: usize) -> Result<u32> {
        budget::grow(&mut self.slopes, 1)?;
        budget::grow(&mut self.forks, 1)?;
        borders.retain(|&([a, b], _)| a.distance(b) > site.tolerance);
        let Some(line) = best_line(&borders, site.tolerance).filter(|_| depth < MOST_DEPTH) else {
            let slope = borders.is_empty().then(|| site.slope_of(piece)).flatten().unwrap_or(UNKNOWN);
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
            && are_alike(left.0, right.0, piece, site.tolerance)
        {
            return Ok(self.forks.swap_remove(fork).branches[0]);
        }
        Ok(fork as u32)
    }

    /// The number of the slope at a point of a polygon, unless that is within `margin` of where it may change.
    #[inline]
    pub fn number_at(&self, root: u32, point: DVec2, margin: f64) -> Option<u32> {
        let mut branch = root;
        while let Some(fork) = self.forks.get(branch as usize) {
            let side = fork.line.side(point);
            if side.abs() <= margin {
                return None;
            }
            branch = fork.branches[usize::from(side < 0.0)];
        }
        Some(branch ^ LEAF)
    }

    /// Whether a tree has but the slope of this number.
    #[inline]
    pub fn is_only(&self, root: u32, number: u32) -> bool {
        root == LEAF | number
    }

    /// The least branch that holds a convex part of a polygon with `margin` to spare, and that part's range of heights.
    pub fn branch_of(&self, mut branch: u32, part: &[DVec2], margin: f64) -> (u32, [f64; 2]) {
        while let Some(Fork { line, branches }) = self.forks.get(branch as usize) {
            let holds = |sign: f64| part.iter().all(|&corner| sign * line.side(corner) > margin);
            let Some(side) = [1.0, -1.0].into_iter().position(holds) else { break };
            branch = branches[side];
        }
        let mut range = [f64::INFINITY, f64::NEG_INFINITY];
        self.descend(branch, part, DVec2::ZERO, &mut |number, piece| {
            let heights = number.into_iter().flat_map(|it| piece.iter().map(move |&corner| self.get(it).0.at(corner)));
            range = heights.fold(range, |[low, high], height| [low.min(height), high.max(height)]);
            true
        });
        (branch, range)
    }

    /// Lowers `least` to the distance from `eye` to any ground in a convex part of a polygon that is not like the slope of
    /// a number, to within a tolerance. The eye is not inside the part, or hardly.
    pub fn find_nearest_unlike(&self, root: u32, part: &[DVec2], like: (u32, f64), eye: DVec2, least: &mut f64) {
        let ((own, level), tolerance) = (self.get(like.0), like.1);
        self.descend(root, part, eye, &mut |number, piece| {
            let distance = ring_sides(piece).map(|[a, b]| segment_distance(eye, a, b)).fold(*least, f64::min);
            let is_alike = |(slope, its_level)| its_level == level && are_alike(slope, own, piece, tolerance);
            if number.is_some_and(|number| !is_alike(self.get(number))) {
                *least = distance;
            }
            distance < *least
        });
    }

    /// Tells `visit` of a convex part, with its slope's number if it has only one. Otherwise it is halved if that says so,
    /// and the half towards `first` comes first.
    fn descend(
        &self,
        branch: u32,
        part: &[DVec2],
        first: DVec2,
        visit: &mut impl FnMut(Option<u32>, &[DVec2]) -> bool,
    ) {
        let fork = self.forks.get(branch as usize);
        if !part.is_empty()
            && visit(fork.is_none().then_some(branch ^ LEAF), part)
            && let Some(Fork { line, branches }) = fork
        {
            let near = usize::from(line.side(first) < 0.0);
            for side in [near, 1 - near] {
                self.descend(branches[side], &line.half(part, [1.0, -1.0][side]), first, visit);
            }
        }
    }

    /// A slope by its number, with its level.
    #[inline]
    pub fn get(&self, number: u32) -> (Slope, i32) {
        self.slopes[number as usize]
    }

    /// Tells `found` of each stretch of a line at which the slope may change within a convex part of a polygon, and of the
    /// slopes on its left and its right.
    pub fn borders_within(&self, branch: u32, part: &[DVec2], found: &mut impl FnMut(Segment, [Slope; 2])) {
        let Some(&Fork { line, branches }) = self.forks.get(branch as usize) else { return };
        if let Some(chord) = line.chord(part) {
            self.borders_between(branches, chord, found);
        }
        for (branch, sign) in branches.into_iter().zip([1.0, -1.0]) {
            self.borders_within(branch, &line.half(part, sign), found);
        }
    }

    /// The same for a segment that has one branch on its left and another on its right.
    pub fn borders_between(&self, branches: [u32; 2], ends: Segment, found: &mut impl FnMut(Segment, [Slope; 2])) {
        let fork = |side: usize| Some((side, self.forks.get(branches[side] as usize)?));
        let Some((side, fork)) = fork(0).or_else(|| fork(1)) else {
            return found(ends, branches.map(|leaf| self.get(leaf ^ LEAF).0));
        };
        for (branch, sign) in fork.branches.into_iter().zip([1.0, -1.0]) {
            if let Some(part) = fork.line.part(ends, sign, 0.0) {
                let mut branches = branches;
                branches[side] = branch;
                self.borders_between(branches, part, found);
            }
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
fn best_line(borders: &[Border], margin: f64) -> Option<Divider> {
    let has_creases = borders.iter().any(|border| border.1);
    let rivals: Vec<Segment> = borders.iter().filter(|it| it.1 == has_creases).map(|border| border.0).collect();
    let trials = rivals.iter().step_by(rivals.len().div_ceil(TRIALS).max(1)).map(|&ends| Divider::through(ends));
    trials.min_by_key(|line| {
        let count =
            |sign: f64| rivals.iter().filter(|ends| ends.iter().any(|&it| sign * line.side(it) > margin)).count();
        let (left, right) = (count(1.0), count(-1.0));
        // The sum grows with each border that the line cuts, and falls with each that lies on it.
        2 * (left + right) + left.max(right)
    })
}
