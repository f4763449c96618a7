//! A bound on the work of one tile, which triangles that all overlap each other would make quadratic or worse.

use glam::DVec2;

use crate::floors::rules::Rules;
use crate::geometry::{Bounds, ring_sides};
use crate::lattice::Segment;
use crate::lattice::crossings::Tally;
use crate::{Cancel, Error, ErrorKind, Result};

/// In tests of a pair. The spare is about a second.
const SPARE: usize = 20_000_000;
const PER_FACE: usize = 500;
/// What a boolean operation spends on a side and on a crossing.
const PER_SIDE: usize = 4;
const PER_CROSSING: usize = 24;
/// Crossings are counted where there may be more than this.
const MANY_CROSSINGS: f64 = 50_000.0;

pub(super) struct Work<'a> {
    /// `None` once it is spent.
    left: Option<usize>,
    cancel: &'a Cancel,
}

impl<'a> Work<'a> {
    pub fn new(faces: usize, cancel: &'a Cancel) -> Self {
        Self { left: Some(SPARE + PER_FACE * faces), cancel }
    }

    /// False where the work is not to be done.
    #[inline]
    pub fn spend(&mut self, amount: usize) -> bool {
        self.left = self.left.and_then(|left| left.checked_sub(amount));
        self.left.is_some()
    }

    /// Spends what a boolean operation on these rings takes.
    pub fn afford_cut<'r>(&mut self, rings: impl Iterator<Item = &'r [DVec2]> + Clone) -> bool {
        let count: usize = rings.clone().map(<[_]>::len).sum();
        // Sides that are strewn at random cross about this often.
        let estimate = || {
            let length: f64 = rings.clone().flat_map(ring_sides).map(|[a, b]| (b - a).abs().max_element()).sum();
            let points = rings.clone().flatten().copied();
            length * length / Bounds::of(points).size().element_product().max(1.0)
        };
        let mut crossings = 0;
        if (count as f64).powi(2) > 8.0 * MANY_CROSSINGS && estimate() > 8.0 * MANY_CROSSINGS {
            let sides: Vec<Segment> = rings.flat_map(ring_sides).collect();
            let tally = Tally::new(0, self.left.unwrap_or(0) / PER_CROSSING);
            if tally.add_crossings(&sides, |_, _| crossings += 1).is_err() {
                self.left = None;
            }
        }
        self.spend(PER_SIDE * count + PER_CROSSING * crossings)
    }

    /// Fails if it is spent, or the bake is cancelled.
    pub fn check(&self, square: Bounds, rules: &Rules) -> Result<()> {
        self.cancel.check()?;
        self.left.map(drop).ok_or_else(|| {
            let [min, max] = [square.min, square.max].map(|corner| rules.to_plane(corner));
            let detail = format!(
                "too many triangles lie over each other between {min:.1} and {max:.1} in plan, which is past the limit \
                 `triangles` with their crossings counted; check `units_per_meter`, or use simpler meshes there"
            );
            Error::new(ErrorKind::Limit, "/meshes", detail)
        })
    }
}
