//! The lines at which the ground changes, in a tree of boxes for each polygon. All is in lattice steps, four at a time.
//!
//! Each crease that a leg crosses changes the slope of all the rest of it, so they can be added up in any order.

use std::array::from_fn;

use glam::{DVec2, IVec2, UVec4, Vec2, Vec4};

use super::slopes::Slopes;
use crate::bake::NONE;
use crate::floors::{BRIEF, Slope};
use crate::geometry::{Bounds, Ring};
use crate::mesh::{Mesh, PolygonId};
use crate::search::divider::Segment;
use crate::source::{Frame, HAIRLINE};
use crate::{Cancel, Result, budget};

const LANES: usize = 4;
/// Gradients that differ by less are one.
const PARALLEL: f64 = 2e-6;
/// Boxes are this much wider, for the rounding of an `f32`.
const MARGIN: f64 = 64.0;

/// For each mask of lanes, the numbers of those that are set, and their count.
static SET_LANES: [(UVec4, usize); 1 << LANES] = {
    let (mut all, mut mask) = ([(UVec4::ZERO, 0); 1 << LANES], 0);
    while mask < all.len() {
        let (mut lanes, mut count, mut lane) = ([0; LANES], 0, 0);
        while lane < LANES {
            lanes[count] = lane as u32;
            (count, lane) = (count + (mask >> lane & 1), lane + 1);
        }
        all[mask] = (UVec4::from_array(lanes), count);
        mask += 1;
    }
    all
};

/// The x and the y of four points or vectors.
type Points = [Vec4; 2];

#[derive(Clone, Copy)]
struct Crease {
    ends: Segment,
    /// The ground's on its left and on its right.
    gradients: [DVec2; 2],
    /// How much higher its left is than its right, at each end.
    steps: DVec2,
}

/// Up to four creases.
struct Leaf {
    ends: [Points; 2],
    gradients: [Points; 2],
    steps: [Vec4; 2],
}

/// The boxes round up to four leaves or further nodes.
struct Node {
    middles: Points,
    halves: Points,
    first: Branch,
}

/// The number of a node or a leaf, above a bit that is set for a leaf; or [`NONE`].
pub(super) type Branch = u32;

#[derive(Default)]
pub(super) struct Creases {
    /// Points are measured from here.
    origin: IVec2,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

/// Buffers that a thread keeps between legs.
#[derive(Default)]
pub(super) struct Tally {
    /// The nodes that a leg may meet, and the leaves.
    branches: [Vec<u32>; 2],
    /// The distance to each step, and its rise.
    steps: Vec<(f32, f32)>,
}

/// What the ground makes of a leg.
pub(super) struct Climb {
    /// How much longer it is than in plan, and how much higher it ends than it starts.
    pub excess: f64,
    pub rise: f64,
}

impl Tally {
    #[inline]
    pub fn clear(&mut self) {
        self.branches.iter_mut().for_each(Vec::clear);
    }

    /// Takes in the top of a polygon's tree.
    #[inline(always)]
    pub fn add(&mut self, top: Branch) {
        let list = &mut self.branches[top as usize & 1];
        list.push(top >> 1);
        list.truncate(list.len() - usize::from(top == NONE));
    }
}

impl Creases {
    /// Gives the top of each polygon's tree too. That and `roots`, which are those of its slopes, are by its slot.
    /// Parallel floors within `noise` of each other have no crease.
    pub fn new(
        mesh: &Mesh,
        slopes: &Slopes,
        roots: &[u32],
        noise: f64,
        cancel: &Cancel,
    ) -> Result<(Self, Vec<Branch>)> {
        let origin = (mesh.frame().window().max / 2.0).as_ivec2();
        let (mut all, mut tops) = (Self { origin, ..Self::default() }, vec![NONE; roots.len()]);
        let root = |polygon: PolygonId| roots[mesh.polygon_slot(polygon)];
        for polygon in mesh.polygons() {
            let mut creases = Vec::new();
            let mut found = |ends, sides| creases.extend(Crease::new(ends, sides, noise, mesh.frame(), origin));
            let outline: Ring = mesh.edges(polygon).map(|edge| edge.from).collect();
            slopes.borders_within(root(polygon), &outline, &mut found);
            for edge in mesh.edges(polygon) {
                if let Some(beyond) = edge.twin.map(|twin| mesh.polygon_of(twin)).filter(|&beyond| beyond > polygon) {
                    slopes.borders_between([root(polygon), root(beyond)], [edge.from, edge.to], &mut found);
                }
            }
            if !creases.is_empty() {
                budget::grow(&mut all.leaves, creases.len().div_ceil(LANES))?;
                budget::grow(&mut all.nodes, creases.len().div_ceil(LANES))?;
                let whole = creases.len().max(LANES);
                tops[mesh.polygon_slot(polygon)] = all.add(&mut creases, LANES.pow((whole - 1).ilog(LANES) + 1));
            }
            cancel.check()?;
        }
        all.nodes.shrink_to_fit();
        all.leaves.shrink_to_fit();
        Ok((all, tops))
    }

    /// Adds a branch for `each` so many of some creases, which is a power of four, and gives the first.
    fn add(&mut self, creases: &mut [Crease], each: usize) -> Branch {
        if each == LANES {
            let first = self.leaves.len() as u32;
            self.leaves.extend(creases.chunks(LANES).map(Leaf::new));
            return first << 1 | 1;
        }
        let node = |creases: &mut [Crease]| {
            sort_lengthwise(creases);
            creases.chunks_mut(each / 2).for_each(sort_lengthwise);
            let bounds = |part: &[Crease]| Bounds::of(part.iter().flat_map(|crease| crease.ends)).grown(MARGIN);
            let boxes: Vec<Bounds> = creases.chunks(each / LANES).map(bounds).collect();
            let (middles, halves) = (lanes(&boxes, |it| it.min.midpoint(it.max)), lanes(&boxes, |it| it.size() / 2.0));
            Node { middles, halves, first: self.add(creases, each / LANES) }
        };
        let nodes: Vec<Node> = creases.chunks_mut(each).map(node).collect();
        let first = self.nodes.len() as u32;
        self.nodes.extend(nodes);
        first << 1
    }

    /// That of a leg over the polygons in `tally`, which starts on ground of this gradient. Rounding may make it miss a
    /// crease whose end it grazes, and then the rise is wrong.
    #[inline(always)]
    pub fn climb(&self, [from, to]: [IVec2; 2], gradient: Vec2, tally: &mut Tally) -> Climb {
        let (start, (direction, length)) =
            ((from - self.origin).as_vec2(), (to - from).as_vec2().normalize_and_length());
        self.find_leaves(start, direction, length, &mut tally.branches);
        let (x, y, end) = (Vec4::splat(direction.x), Vec4::splat(direction.y), Vec4::splat(length - BRIEF as f32));
        let (mut excess, mut rise, steps) = (Vec4::ZERO, Vec4::ZERO, &mut tally.steps);
        steps.clear();
        for &number in &tally.branches[1] {
            let Leaf { ends: [a, b], gradients: [left, right], steps: [near, far] } = self.leaves[number as usize];
            let ((ax, ay), (bx, by)) = ((a[0] - start.x, a[1] - start.y), (b[0] - start.x, b[1] - start.y));
            let (aside, other, ahead) = (x * ay - y * ax, x * by - y * bx, x * ax + y * ay);
            let share = aside / (aside - other);
            let distance = ahead + share * (x * bx + y * by - ahead);
            // One that starts on the leg's left is crossed from its right.
            let is_left = aside.cmpgt(Vec4::ZERO);
            let is_crossed = (is_left ^ other.cmpgt(Vec4::ZERO)) & distance.cmpgt(Vec4::ZERO) & distance.cmplt(end);
            let sign = Vec4::select(is_left, Vec4::ONE, Vec4::NEG_ONE);
            let signed = |amount: Vec4| Vec4::select(is_crossed, amount * sign, Vec4::ZERO);
            let (rest, left, right) = (length - distance, x * left[0] + y * left[1], x * right[0] + y * right[1]);
            let up = signed(near + share * (far - near));
            excess += signed(rest * (stretch(left) - stretch(right)));
            rise += signed(rest * (left - right)) + up;
            let are_steps = up.abs().cmpgt(Vec4::splat(HAIRLINE as f32)).bitmask();
            if are_steps != 0 {
                let (lanes, count) = SET_LANES[are_steps as usize];
                let (distances, ups) = (distance.to_array(), up.to_array());
                steps.extend(
                    lanes.to_array().map(|lane| (distances[lane as usize % LANES], ups[lane as usize % LANES])),
                );
                steps.truncate(steps.len() - LANES + count);
            }
        }
        let first = gradient.dot(direction);
        let climbed = if steps.is_empty() { 0.0 } else { climbed(steps) };
        let excess = length * ((1.0 + first * first).sqrt() - 1.0) + excess.element_sum() + climbed;
        Climb { excess: excess.into(), rise: (length * first + rise.element_sum()).into() }
    }

    /// Goes breadth first and with no branch, as each would be a coin toss.
    #[inline(always)]
    fn find_leaves(&self, start: Vec2, direction: Vec2, length: f32, branches: &mut [Vec<u32>; 2]) {
        let (middle, reach, mut next) = (start + direction * (length / 2.0), direction.abs(), 0);
        while let Some(&number) = branches[0].get(next) {
            let Node { middles: [x, y], halves: [wide, high], first } = self.nodes[number as usize];
            let (x, y) = (x - middle.x, y - middle.y);
            let meets = (y * direction.x - x * direction.y).abs().cmple(high * reach.x + wide * reach.y)
                & (x * direction.x + y * direction.y).abs().cmple(wide * reach.x + high * reach.y + length / 2.0);
            let ((lanes, count), list) = (SET_LANES[meets.bitmask() as usize], &mut branches[first as usize & 1]);
            list.extend_from_slice(&lanes.wrapping_add(UVec4::splat(first >> 1)).to_array());
            list.truncate(list.len() - LANES + count);
            next += 1;
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..])
    }
}

impl Crease {
    fn new(ends: Segment, [left, right]: [Slope; 2], noise: f64, frame: &Frame, origin: IVec2) -> Option<Self> {
        let steps = DVec2::from(ends.map(|end| left.at(end) - right.at(end)));
        let is_flush = steps.abs_diff_eq(DVec2::ZERO, noise) && left.gradient.abs_diff_eq(right.gradient, PARALLEL);
        let ends = ends.map(|end| frame.to_lattice(end) - origin.as_dvec2());
        (!is_flush).then_some(Self { ends, gradients: [left.gradient, right.gradient], steps: steps / frame.step })
    }
}

impl Leaf {
    fn new(creases: &[Crease]) -> Self {
        Self {
            ends: from_fn(|end| lanes(creases, |crease| crease.ends[end])),
            gradients: from_fn(|side| lanes(creases, |crease| crease.gradients[side])),
            steps: lanes(creases, |crease| crease.steps),
        }
    }
}

/// Lanes that are left over hold NaN, which meets nothing.
fn lanes<T>(items: &[T], of: impl Fn(&T) -> DVec2) -> Points {
    let points: [Vec2; LANES] = from_fn(|lane| items.get(lane).map_or(Vec2::NAN, |item| of(item).as_vec2()));
    from_fn(|axis| Vec4::from_array(points.map(|point| point[axis])))
}

fn sort_lengthwise(creases: &mut [Crease]) {
    let middle = |crease: &Crease| crease.ends[0] + crease.ends[1];
    let axis = Bounds::of(creases.iter().map(middle)).size().max_position();
    creases.sort_unstable_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
}

/// The length of a unit in plan, on ground that rises at these rates.
#[inline(always)]
fn stretch(rates: Vec4) -> Vec4 {
    (rates * rates + 1.0).map(f32::sqrt)
}

/// Rounding leaves slivers at a step, and each would count as a step down and up.
#[inline(never)]
fn climbed(steps: &mut [(f32, f32)]) -> f32 {
    // No distance is negative, so their bits sort as they do.
    steps.sort_unstable_by_key(|step| step.0.to_bits());
    let together = steps.chunk_by(|a, b| b.0 - a.0 <= BRIEF as f32);
    together.map(|steps| steps.iter().map(|step| step.1).sum::<f32>().abs()).sum()
}
