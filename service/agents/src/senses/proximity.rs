//! Finds an agent's enemies and allies.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::DVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::agent::Body;
use crate::line_of_fire::{Hit, LineOfFire};
use crate::navigation::Navigation;
use crate::prefetch::{AHEAD, prefetch};
use crate::sides::Side;
use crate::spatial_hash::{Entry, Item, LEAST_FOR_A_THREAD, Sample, SpatialHash};

/// This many of the largest teams have a grid to themselves, so that a horde need not sift through itself to find a
/// few players. The others share one.
const OWN_GRIDS: usize = 3;
/// The side of a cell, in metres.
const CELL_SIZE: f64 = 4.0;
/// The same for a group of at most this many, among whom a wide look would mostly pass over empty cells.
const WIDE_CELL_SIZE: f64 = 32.0;
const FEW: usize = 192;
/// The most agents considered in a row of cells.
const MOST_IN_ROW: usize = 96;
/// The same along a line, which is more than can stand there without overlapping. It is cut into at most so many pieces.
const MOST_IN_ROW_OF_LINE: usize = 1024;
const MOST_PIECES: f64 = 256.0;

/// The agents by team. It holds until someone spawns, despawns or changes side or size.
#[derive(Clone, Default)]
pub(crate) struct Teams {
    groups: Vec<TeamGroup>,
    largest_radius: f64,
}

#[derive(Clone)]
struct TeamGroup {
    /// None for the mix of small teams.
    side: Option<Side>,
    members: Vec<u32>,
}

impl Teams {
    pub fn new(bodies: &[Body]) -> Self {
        let mut teams = FxHashMap::<u64, TeamGroup>::default();
        for (agent, body) in (0..).zip(bodies) {
            let empty = || TeamGroup { side: Some(body.side), members: Vec::new() };
            teams.entry(body.side.team).or_insert_with(empty).members.push(agent);
        }
        let mut groups: Vec<_> = teams.into_values().collect();
        groups.sort_unstable_by_key(|group| (Reverse(group.members.len()), group.side.map(|side| side.team)));
        if groups.len() > OWN_GRIDS {
            let members = groups.drain(OWN_GRIDS..).flat_map(|group| group.members).collect();
            groups.push(TeamGroup { side: None, members });
        }
        Self { groups, largest_radius: bodies.iter().map(|body| body.radius).fold(0.0, f64::max) }
    }
}

/// The living agents of one tick. A group's grid is built only if someone asks about that group.
pub(crate) struct Proximity<'a> {
    groups: &'a [TeamGroup],
    largest_radius: f64,
    bodies: &'a [Body],
    navigation: &'a Navigation,
    grids: [OnceLock<SpatialHash>; OWN_GRIDS + 1],
    is_sought: [AtomicBool; OWN_GRIDS + 1],
}

/// The grids of the large groups that were asked about in one tick. The next is likely to want the same, and builds them
/// beforehand with all its threads.
#[derive(Default)]
pub(crate) struct Sought([Option<SpatialHash>; OWN_GRIDS + 1]);

impl Sought {
    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.0.iter().flatten().map(|grid| 2 * size_of_val(grid.entries())).sum()
    }
}

impl<'a> Proximity<'a> {
    pub fn new(teams: &'a Teams, bodies: &'a [Body], navigation: &'a Navigation) -> Self {
        Self {
            groups: &teams.groups,
            largest_radius: teams.largest_radius,
            bodies,
            navigation,
            grids: Default::default(),
            is_sought: Default::default(),
        }
    }

    /// The same, with the grids built that the last tick wanted.
    pub fn expecting(mut self, Sought(grids): Sought) -> Self {
        for (group, grid) in grids.into_iter().enumerate().take(self.groups.len()) {
            let Some(mut grid) = grid else { continue };
            let chunks = self.groups[group].members.par_chunks(LEAST_FOR_A_THREAD / 2);
            let lists: Vec<_> = chunks.map(|members| self.living(members)).collect();
            grid.fill_in_parallel(self.cell_size(group), &lists.iter().map(Vec::as_slice).collect::<Vec<_>>());
            self.grids[group] = grid.into();
        }
        self
    }

    /// What the next tick should expect.
    pub fn into_sought(mut self) -> Sought {
        Sought(std::array::from_fn(|group| {
            let is_large = |grid: &SpatialHash| grid.entries().len() >= 2 * LEAST_FOR_A_THREAD;
            self.grids[group].take().filter(|grid| is_large(grid) && *self.is_sought[group].get_mut())
        }))
    }

    /// False where everyone is on one team.
    pub fn has_enemies(&self) -> bool {
        self.groups.len() > 1
    }

    /// Visits the agents of other sides, on any level, whose distance in space lies in `ring`.
    pub fn enemies(&self, body: &Body, ring: Range<f64>, mut visit: impl FnMut(usize, &Body, f64)) {
        let here = LazyCell::new(|| self.navigation.in_space(body.spot()));
        for group in
            (0..self.groups.len()).filter(|&group| self.groups[group].side.is_none_or(|it| !it.is_with(body.side)))
        {
            self.scan(group, body.position, body.key, ring.end, |index, other| {
                if !other.side.is_with(body.side) {
                    let distance = self.navigation.in_space(other.spot()).distance(*here);
                    if ring.contains(&distance) {
                        visit(index, other, distance);
                    }
                }
            });
        }
    }

    /// Visits the rest of its side on its floor, within `range` in plan and the cone whose half angle has this cosine.
    pub fn allies(&self, body: &Body, range: f64, cosine: f64, mut visit: impl FnMut(usize, &Body)) {
        for group in
            (0..self.groups.len()).filter(|&group| self.groups[group].side.is_none_or(|it| it.is_with(body.side)))
        {
            self.scan(group, body.position, body.key, range, |index, other| {
                let is_ally = other.side.is_with(body.side)
                    && other.key != body.key
                    && self.navigation.share_floor(body.spot(), other.spot());
                if is_ally && body.faces(other.position - body.position, cosine) {
                    visit(index, other);
                }
            });
        }
    }

    /// The same all round it, where `range` is a distance in space. It gives each one's squared distance too.
    pub fn allies_in_space(&self, body: &Body, range: f64, mut visit: impl FnMut(usize, &Body, f64)) {
        let here = self.navigation.in_space(body.spot());
        self.allies(body, range, -1.0, |index, other| {
            let squared = self.navigation.in_space(other.spot()).distance_squared(here);
            if squared <= range * range {
                visit(index, other, squared);
            }
        });
    }

    /// Visits all who are within `range` of a point in plan. `key` picks the sample of a heap.
    pub fn everyone(&self, center: DVec2, key: u64, range: f64, mut visit: impl FnMut(usize, &Body)) {
        (0..self.groups.len()).for_each(|group| self.scan(group, center, key, range, &mut visit));
    }

    /// Those that a line meets if they are wider by `margin`, in no order.
    pub fn on_line(&self, line: &LineOfFire, margin: f64) -> Vec<Hit> {
        let ([from, to], mut hits) = (line.in_plan(), Vec::new());
        let (direction, length) = (to - from).normalize_and_length();
        let pieces = (length / (2.0 * CELL_SIZE * self.navigation.meter)).ceil().clamp(1.0, MOST_PIECES);
        let (piece, sample) = (length / pieces, Sample { most: MOST_IN_ROW_OF_LINE, phase: 0 });
        for (group, number) in (0..self.groups.len()).flat_map(|group| (0..pieces as u32).map(move |it| (group, it))) {
            let centre = from + direction * (piece * (f64::from(number) + 0.5));
            self.grid(group).near(centre, 0, piece / 2.0 + self.largest_radius + margin, sample, |entry| {
                // Each belongs to the piece that it is beside.
                if ((direction.dot(entry.point - from) / piece) as u32).min(pieces as u32 - 1) == number {
                    let (agent, body) = (entry.agent as usize, &self.bodies[entry.agent as usize]);
                    let share = line.meets(self.navigation, body, body.spot(), margin);
                    hits.extend(share.map(|share| Hit { share, agent, level: body.level }));
                }
            });
        }
        hits
    }

    fn scan(&self, group: usize, center: DVec2, key: u64, range: f64, mut visit: impl FnMut(usize, &Body)) {
        let sample = Sample { most: if self.is_small(group) { FEW } else { MOST_IN_ROW }, phase: key };
        let visit = |entry: &Entry| visit(entry.agent as usize, &self.bodies[entry.agent as usize]);
        self.grid(group).near(center, 0, range, sample, visit);
    }

    fn is_small(&self, group: usize) -> bool {
        self.groups[group].members.len() <= FEW
    }

    fn cell_size(&self, group: usize) -> f64 {
        self.navigation.meter * if self.is_small(group) { WIDE_CELL_SIZE } else { CELL_SIZE }
    }

    fn living(&self, members: &[u32]) -> Vec<Item> {
        let mut items = Vec::with_capacity(members.len());
        for (place, &agent) in members.iter().enumerate() {
            members.get(place + 2 * AHEAD).inspect(|&&later| prefetch(&self.bodies[later as usize]));
            let body = &self.bodies[agent as usize];
            items.extend(body.is_alive().then_some((Entry { point: body.position, key: body.key as u32, agent }, 0)));
        }
        items
    }

    fn grid(&self, group: usize) -> &SpatialHash {
        // Threads would fight over a flag that each kept writing.
        if !self.is_sought[group].load(Relaxed) {
            self.is_sought[group].store(true, Relaxed);
        }
        // It cannot use other threads here, as they may be waiting for it.
        self.grids[group].get_or_init(|| {
            let mut grid = SpatialHash::default();
            grid.fill(self.cell_size(group), &self.living(&self.groups[group].members));
            grid
        })
    }
}
