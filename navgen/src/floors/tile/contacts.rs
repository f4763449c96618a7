//! How the plots of a tile stand to each other: which can be walked between, which only touch, and which overlap.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::light::{Convex, are_apart, split};
use super::{Plot, Work};
use crate::floors::banks::{Bank, Meeting, Stretch, pairs};
use crate::floors::boxes::{BoxTree, Cuboid};
use crate::floors::rules::{CLEAR, Rules, TOUCH};
use crate::floors::scene::range;
use crate::geometry::{Bounds, orient, ring_sides};
use crate::lattice::{Segment, key};

/// A segment along which two plots are one surface.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub ends: Segment,
    /// The plots on its left and on its right.
    pub plots: [u32; 2],
}

#[derive(Default)]
pub(super) struct Contacts {
    pub walks: Vec<Contact>,
    pub cliffs: Vec<[u32; 2]>,
    /// The sides that lie on the tile's border.
    pub rim: Vec<Bank>,
}

impl Contacts {
    pub fn new(plots: &[Plot], square: Bounds, rules: &Rules, work: &mut Work) -> Self {
        let (mut contacts, mut banks, mut unpaired) = (Self::default(), Vec::new(), FxHashMap::default());
        let mut steps = Vec::new();
        for (number, plot) in (0..).zip(plots) {
            for ends in plot.rings.iter().flat_map(|ring| ring_sides(ring)).filter(|[a, b]| a != b) {
                let bank = Bank::new(ends, &plot.plane, number);
                // Most sides have their very twin, and need no search.
                let is_level =
                    |twin: &Bank| (0..2).all(|at| (twin.ends[1 - at].z - bank.ends[at].z).abs() <= rules.noise);
                let twin = unpaired.get(&[key(ends[1]), key(ends[0])]).map(|&index| &mut banks[index]);
                if let Some(twin) = twin.and_then(|twin: &mut Option<Bank>| twin.take_if(|twin| is_level(twin))) {
                    contacts.walks.push(Contact { ends, plots: [number, twin.owner] });
                } else {
                    unpaired.insert(ends.map(key), banks.len());
                    banks.push(Some(bank));
                }
            }
        }
        let banks: Vec<Bank> = banks.into_iter().flatten().collect();
        pairs(&banks, CLEAR, f64::INFINITY, |first, second| {
            let plots = [banks[first].owner, banks[second].owner];
            if plots[0] != plots[1] && work.spend(1) {
                banks[first].meet(&banks[second], rules, |meeting, stretch| match meeting {
                    Meeting::Walk(ends) => {
                        steps.extend(Step::new(stretch, contacts.walks.len(), rules));
                        contacts.walks.push(Contact { ends, plots });
                    }
                    Meeting::Cliff => contacts.cliffs.push(plots),
                });
            }
        });
        contacts.refuse_ladders(&steps, rules);
        let is_on_border = |bank: &Bank| {
            let [a, b] = bank.plan();
            (a.max(b).cmpeq(square.min) | a.min(b).cmpeq(square.max)).any()
        };
        contacts.rim = banks.into_iter().filter(is_on_border).collect();
        contacts
    }

    /// Steps are one where a foot finds no hold between them. Where that one is too
    /// high, the upper step is a cliff.
    fn refuse_ladders(&mut self, steps: &[Step], rules: &Rules) {
        let (feet, mut refused): (Vec<Bank>, _) = (steps.iter().map(|step| step.foot).collect(), Vec::new());
        pairs(&feet, rules.foothold(), rules.stride(), |first, second| {
            for (lower, upper) in [(&steps[first], &steps[second]), (&steps[second], &steps[first])] {
                let limit = rules.stride() + rules.foothold() * rules.gradient;
                let too_high = lower
                    .foot
                    .facing(&upper.brink, [0.0, rules.foothold()])
                    .and_then(|it| it.rising([limit, f64::INFINITY]));
                if too_high.is_some_and(|stretch| 2.0 * stretch.length() > upper.brink.along().length()) {
                    refused.push(upper.foot.owner as usize);
                }
            }
        });
        refused.sort_unstable();
        refused.dedup();
        for &walk in refused.iter().rev() {
            self.cliffs.push(self.walks.swap_remove(walk).plots);
        }
    }
}

/// A contact at which the floor rises. The owner of its banks is the contact.
struct Step {
    foot: Bank,
    brink: Bank,
}

impl Step {
    fn new(stretch: Stretch, contact: usize, rules: &Rules) -> Option<Self> {
        let (Stretch([[a, b], [c, d]]), rise) = (stretch, stretch.rises().iter().sum::<f64>() / 2.0);
        let [first, second] = [[a, c], [d, b]].map(|ends| Bank { ends, owner: contact as u32 });
        let (foot, brink) = if rise > 0.0 { (first, second) } else { (second, first) };
        (rise.abs() > rules.step / 16.0).then_some(Self { foot, brink })
    }
}

/// A triangle of a plot, counter-clockwise.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    pub corners: [glam::IVec2; 3],
    pub plot: u32,
}

impl Facet {
    #[inline]
    pub fn plan(&self) -> [DVec2; 3] {
        self.corners.map(|corner| corner.as_dvec2())
    }

    pub fn area(&self) -> f64 {
        let [a, b, c] = self.plan();
        orient(a, b, c) / 2.0
    }
}

/// The pairs of plots of which the first lies under the second. `tree` has the facets.
pub(super) fn stacked(
    plots: &[Plot],
    facets: &[Facet],
    tree: &BoxTree,
    rules: &Rules,
    work: &mut Work,
) -> Vec<[u32; 2]> {
    let (mut stacked, mut known) = (Vec::new(), FxHashSet::default());
    let top = range(plots.iter().map(|plot| plot.heights[1]))[1];
    for facet in facets {
        let (plan, plane) = (facet.plan(), &plots[facet.plot as usize].plane);
        let least = range(plan.map(|corner| plane.at(corner)))[0] + rules.step / 2.0;
        if least > top {
            continue;
        }
        tree.near(Cuboid::over(Bounds::of(plan).grown(-TOUCH / 2.0), [least, top]), |other| {
            let (other, pair) = (facets[other].plan(), [facet.plot, facets[other].plot]);
            let is_beside = || are_apart(&plan, &other, -TOUCH);
            if pair[0] != pair[1] && work.spend(1) && !is_beside() && !known.contains(&pair) {
                let point = common_point(plan, other);
                if plots[pair[1] as usize].plane.at(point) - plane.at(point) > rules.step / 2.0 {
                    known.insert(pair);
                    stacked.push(pair);
                }
            }
        });
    }
    stacked
}

/// A point in both of two triangles that overlap.
fn common_point(first: [DVec2; 3], second: [DVec2; 3]) -> DVec2 {
    let inside = |ring: Convex, side| {
        let [inside, _] = split(&ring, side);
        inside
    };
    let ring = ring_sides(&second).fold(Convex::from_slice(&first), inside);
    ring.iter().sum::<DVec2>() / ring.len() as f64
}
