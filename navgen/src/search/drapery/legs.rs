//! The legs from corner to corner, draped beforehand.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::lattice::low_bits;
use crate::mesh::{EdgeId, Mesh};
use crate::prefetch::prefetch_lines;
use crate::search::drape::drape;
use crate::search::{Route, Stop};
use crate::source::Source;
use crate::visibility::sweep::Hand;
use crate::visibility::visible_corners::{Everything, VisibleCorners};
use crate::{Cancel, Result, budget, parallel};

/// A hash table may have this many slots for each entry.
const SLOTS_PER_ENTRY: usize = 3;

/// A straight leg on the ground.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// The level that it starts on.
    pub level: i32,
    /// At its two ends, each on the level that it has there.
    pub heights: [f64; 2],
    /// How much longer it is over the ground than in plan.
    pub excess: f64,
}

/// Where a leg enters a new level.
#[derive(Clone, Copy)]
pub(super) struct Join {
    pub point: DVec2,
    pub level: i32,
    pub height: f64,
}

pub(super) type Joins = SmallVec<[Join; 4]>;

impl Leg {
    /// One of this length in plan that keeps to one slope.
    #[inline]
    pub fn on_plane(level: i32, heights: [f64; 2], length: f64) -> Self {
        Self { level, heights, excess: DVec2::new(length, heights[1] - heights[0]).length() - length }
    }

    /// Drapes one on the floors themselves, and puts its joins in `joins`.
    #[cold]
    pub fn plain(mesh: &Mesh, source: &Source, ends: [Stop; 2], joins: &mut Joins) -> Self {
        let mut route = Route { stops: ends.into(), cost: 0.0, goal: 0, work: 0 };
        route.stop_at_joins(mesh);
        let last = route.stops.len() - 1;
        route.stops[last].level = route.stops[last - 1].level;
        let draped = drape(&mut route, source, false);
        let between = route.stops.iter().zip(&draped.heights).take(last).skip(1);
        *joins = between.map(|(stop, &height)| Join { point: stop.point, level: stop.level, height }).collect();
        let excess = (draped.surface_length - ends[0].point.distance(ends[1].point)).max(0.0);
        Self { level: route.stops[0].level, heights: [draped.heights[0], draped.heights[last]], excess }
    }
}

/// A stop's level and its lattice point.
type Key = u64;

/// The bits that a coordinate has in a key. The level has the rest.
const COORDINATE_BITS: u32 = 26;
const MOST_LEVELS: i32 = 1 << (Key::BITS - 2 * COORDINATE_BITS);

#[inline]
fn key(mesh: &Mesh, stop: Stop) -> Key {
    let point = mesh.frame().to_lattice(stop.point);
    let (x, y) = (Key::from(low_bits(point.x)), Key::from(low_bits(point.y)));
    ((stop.level as Key) << COORDINATE_BITS | x) << COORDINATE_BITS | y
}

/// A leg from corner to corner. It fills one line of a processor's cache.
#[repr(align(64))]
pub(super) struct Known {
    pub leg: Leg,
    pub to: DVec2,
    pub length: f64,
    /// Where its joins start and end.
    joins: [u32; 2],
}

/// The keys of a leg's ends, and its number.
type Entry = ((Key, Key), u32);

#[derive(Default)]
pub(super) struct Legs {
    /// The ground's height at each corner.
    heights: FxHashMap<Key, f64>,
    numbers: FxHashMap<(Key, Key), u32>,
    legs: Vec<Known>,
    joins: Vec<Join>,
}

impl Legs {
    /// Those that a taut path can take, or none where they would take more than `budget` bytes. An index may have `more`,
    /// which are taut only to within rounding.
    pub fn new(mesh: &Mesh, more: &[[EdgeId; 2]], source: &Source, budget: usize, cancel: &Cancel) -> Result<Self> {
        let stop = |corner: EdgeId| Stop::at_corner(mesh, corner);
        let (corners, bytes): (Vec<EdgeId>, _) = (mesh.corner_edges().collect(), AtomicUsize::new(0));
        if corners.iter().any(|&corner| stop(corner).level >= MOST_LEVELS) {
            return Ok(Self::default());
        }
        let fans =
            parallel::map_with(&corners, &mut parallel::states(VisibleCorners::stoppable), |visible, &corner| {
                let mut fan = Vec::new();
                if bytes.load(Ordering::Relaxed) <= budget {
                    for other in next_corners(mesh, corner, more, visible) {
                        let (ends, mut joins) = ([stop(corner), stop(other)], Joins::new());
                        let leg = Leg::plain(mesh, source, ends, &mut joins);
                        let size = SLOTS_PER_ENTRY * size_of::<Entry>() + size_of::<Known>() + size_of_val(&joins[..]);
                        bytes.fetch_add(size, Ordering::Relaxed);
                        fan.push((ends, leg, joins.into_vec()));
                        cancel.check()?;
                    }
                }
                Ok(fan)
            })?;
        let (mut all, bytes) = (Self::default(), bytes.into_inner());
        if bytes > budget {
            return Ok(all);
        }
        budget::reserve(bytes)?;
        let count = fans.iter().map(Vec::len).sum();
        all.numbers.reserve(count);
        all.legs.reserve_exact(count);
        for ([from, to], leg, joins) in fans.into_iter().flatten() {
            let (first, length) = (all.joins.len() as u32, from.point.distance(to.point));
            all.joins.extend(joins);
            all.numbers.insert((key(mesh, from), key(mesh, to)), all.legs.len() as u32);
            all.legs.push(Known { leg, to: to.point, length, joins: [first, all.joins.len() as u32] });
        }
        all.joins.shrink_to_fit();
        let height = |stop: Stop| (key(mesh, stop), source.ground().height_at(stop.point, stop.level));
        all.heights.extend(corners.into_iter().map(stop).map(height));
        Ok(if all.memory() <= budget { all } else { Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.legs.is_empty()
    }

    #[inline]
    pub fn number(&self, mesh: &Mesh, [from, to]: [Stop; 2]) -> Option<u32> {
        self.numbers.get(&(key(mesh, from), key(mesh, to))).copied()
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&Known> {
        self.legs.get(number as usize)
    }

    #[inline(always)]
    pub fn prefetch(&self, number: u32) {
        prefetch_lines(self.legs.as_ptr().wrapping_add(number as usize), 1);
    }

    #[inline]
    pub fn joins_of(&self, known: &Known) -> &[Join] {
        &self.joins[known.joins[0] as usize..known.joins[1] as usize]
    }

    #[inline]
    pub fn height_at(&self, mesh: &Mesh, corner: Stop) -> Option<f64> {
        self.heights.get(&key(mesh, corner)).copied()
    }

    pub fn memory(&self) -> usize {
        // A table is at most seven eighths full.
        let slots = self.heights.capacity() * size_of::<(Key, f64)>() + self.numbers.capacity() * size_of::<Entry>();
        slots * 8 / 7 + size_of_val(&self.legs[..]) + size_of_val(&self.joins[..])
    }
}

/// The corners at which a path that bends at one can bend next.
fn next_corners(mesh: &Mesh, corner: EdgeId, more: &[[EdgeId; 2]], visible: &mut VisibleCorners) -> Vec<EdgeId> {
    let later = &more[more.partition_point(|leg| leg[0] < corner)..];
    let mut others: Vec<EdgeId> = later.iter().take_while(|leg| leg[0] == corner).map(|leg| leg[1]).collect();
    let mut note = |visible: &VisibleCorners| others.extend(visible.turns.iter().map(|turn| EdgeId(turn.corner)));
    if mesh.is_newel(corner) {
        visible.look_around(mesh, mesh.corner(corner).place, &mut Everything);
        note(visible);
    } else {
        for hand in [Hand::Right, Hand::Left] {
            visible.look_behind(mesh, corner, hand);
            note(visible);
        }
    }
    others.sort_unstable();
    others.dedup();
    others.retain(|&other| other != corner);
    others
}
