//! True shortest paths with no index.
//!
//! This is A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017). A cone spreads from its root, the
//! last point where the path bent. Where it brushes a corner, that corner becomes the root of new cones.

mod many_to_one;
mod targets;

use std::cell::RefCell;

use glam::DVec2;

pub(crate) use self::many_to_one::{is_two_way, routes_to};
use self::targets::{Targets, among};
use crate::Cancel;
use crate::bake::NONE;
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};
use crate::search::open_list::OpenList;
use crate::search::{Route, Stop};
use crate::visibility::sweep::{self, Hand, Turn, Visitor, Window};

/// The most polygons that a cone crosses without a turn in the queue. A thin one may run on across the whole map.
const LONGEST_RUN: usize = 12;

/// A thread keeps its buffers between searches, unless one has needed more roots than this.
const KEPT_ROOTS: usize = 1 << 20;

/// A point where a path starts, bends, or enters or leaves a link.
#[derive(Clone, Copy)]
struct Root {
    point: DVec2,
    cost: f64,
    parent: u32,
    surface: i32,
    /// The link that is entered here.
    link: u32,
    /// Where the least cost of this corner or link is kept.
    record: u32,
}

#[derive(Clone, Copy)]
enum Step {
    Window(Window),
    Turn(Turn),
    /// Look round from the far end of this link.
    Land(u32),
}

/// Buffers that a thread keeps between searches.
#[derive(Default)]
struct Scratch {
    open: OpenList<(u32, Step)>,
    roots: Vec<Root>,
    /// The least cost so far of the start, of each corner by its edge's slot, and of each link. Infinite between searches.
    records: Vec<f64>,
    /// The cones that the current step has made.
    cones: Vec<(Window, [DVec2; 2])>,
    /// For each goal, its least cost so far and the root that sees it.
    arrivals: Vec<(f64, u32)>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// The shortest way to the nearest of the goals.
pub(crate) fn find(mesh: &Mesh, from: Place, goals: &[Place], cancel: &Cancel) -> Option<Route> {
    search(mesh, from, goals, false, cancel, |search| {
        let arrivals = search.scratch.arrivals.iter().enumerate().filter(|(_, arrival)| arrival.1 != NONE);
        let (goal, &(_, root)) = arrivals.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        Some(Route { goal, work: search.work, ..search.route(root, from, goals[goal]) })
    })
}

/// The least cost to each of the goals.
pub(crate) fn costs(mesh: &Mesh, from: Place, goals: &[Place], cancel: &Cancel) -> Vec<Option<f64>> {
    search(mesh, from, goals, true, cancel, |search| {
        let cost =
            |(&(_, root), &goal): (&(f64, u32), &Place)| (root != NONE).then(|| search.route(root, from, goal).cost);
        search.scratch.arrivals.iter().zip(goals).map(cost).collect()
    })
}

/// A search that is cancelled finds nothing.
fn search<T>(
    mesh: &Mesh,
    from: Place,
    goals: &[Place],
    wants_all: bool,
    cancel: &Cancel,
    read: impl FnOnce(&Search) -> T,
) -> T {
    // Taken rather than borrowed, so that a panic cannot leave stale records behind.
    let mut scratch = SCRATCH.take();
    let records = 1 + mesh.edge_slots() + mesh.links().len();
    scratch.records.resize(records.max(scratch.records.len()), f64::INFINITY);
    scratch.arrivals.resize(goals.len(), (f64::INFINITY, NONE));

    let (start, targets) = (mesh.pin(from), Targets::new(mesh, from, goals));
    let reachable = goals.iter().filter(|goal| mesh.reaches(from.polygon, goal.polygon)).count();
    let surface = mesh.surface(from.polygon);
    let root = Root { point: start.point, cost: 0.0, parent: NONE, surface, link: NONE, record: 0 };
    let unseen = if wants_all { reachable } else { 1 };
    let mut search =
        Search { mesh, targets, scratch, root, current: 0, unseen, wants_all, bound: f64::INFINITY, work: 1 };
    if reachable > 0 {
        search.run(start, cancel);
    }
    let result = read(&search);

    let mut scratch = search.scratch;
    scratch.roots.drain(..).for_each(|root| scratch.records[root.record as usize] = f64::INFINITY);
    scratch.open.clear();
    scratch.arrivals.clear();
    if scratch.roots.capacity() <= KEPT_ROOTS {
        SCRATCH.set(scratch);
    }
    result
}

struct Search<'a> {
    mesh: &'a Mesh,
    targets: Targets<'a>,
    scratch: Scratch,
    /// The root of the current step, and its index.
    root: Root,
    current: u32,
    /// How many more goals must be seen before there is a bound.
    unseen: usize,
    wants_all: bool,
    /// No step that costs this much can improve the answer.
    bound: f64,
    work: u64,
}

impl Search<'_> {
    fn run(&mut self, start: Place, cancel: &Cancel) {
        self.scratch.roots.push(self.root);
        sweep::look_around(self.mesh, start, self);
        self.follow_cones();
        while let Some((_, (root, step))) = self.scratch.open.pop().filter(|(cost, _)| *cost < self.bound) {
            (self.current, self.root) = (root, self.scratch.roots[root as usize]);
            if self.root.cost > self.scratch.records[self.root.record as usize] {
                continue;
            }
            if cancel.is_cancelled() || (self.work % 4096 == 4095 && crate::budget::check().is_err()) {
                return self.scratch.arrivals.fill((f64::INFINITY, NONE));
            }
            self.work += 1;
            match step {
                Step::Window(cone) => self.scratch.cones.push((cone, [DVec2::ZERO; 2])),
                Step::Turn(turn) => {
                    let direction = turn.point - self.scratch.roots[self.root.parent as usize].point;
                    sweep::look_behind(self.mesh, turn, direction, self);
                }
                Step::Land(link) => {
                    let landing = self.mesh.pin(self.mesh.links()[link as usize].to);
                    sweep::look_around(self.mesh, landing, self);
                }
            }
            self.follow_cones();
        }
    }

    /// Carries a cone on for as long as it does not split, which saves the queue most of its work.
    #[inline(always)]
    fn follow_cones(&mut self) {
        for _ in 0..LONGEST_RUN {
            let [(cone, _)] = self.scratch.cones[..] else { break };
            self.scratch.cones.clear();
            self.work += 1;
            sweep::advance(self.mesh, self.root.point, cone, self);
        }
        for (cone, ends) in self.scratch.cones.drain(..) {
            let cost = self.root.cost + self.targets.heuristic.through(self.root.point, self.root.surface, &cone, ends);
            if cost < self.bound {
                self.scratch.open.push(cost, (self.current, Step::Window(cone)));
            }
        }
    }

    /// Queues a step from a new root, unless its corner or link has been reached as cheaply.
    #[inline(always)]
    fn branch(&mut self, root: Root, step: Step) {
        let record = &mut self.scratch.records[root.record as usize];
        if root.cost < *record {
            *record = root.cost;
            let cost = root.cost + self.targets.heuristic.on(root.point, root.surface);
            self.scratch.open.push(cost, (self.scratch.roots.len() as u32, step));
            self.scratch.roots.push(root);
        }
    }

    #[inline(never)]
    fn visit_targets(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool {
        let (goals, entrances) =
            (among(&self.targets.by_polygon, polygon.0, 1), among(self.targets.entrances, polygon.0, 1));
        let is_sought = !goals.is_empty() || !entrances.is_empty();
        for &(_, goal) in goals {
            let (point, arrival) = (self.targets.goals[goal as usize], &mut self.scratch.arrivals[goal as usize]);
            let cost = self.root.cost + self.root.point.distance(point);
            if cost < arrival.0 && sees(point) {
                let is_first_sight = std::mem::replace(arrival, (cost, self.current)).1 == NONE;
                if !self.wants_all {
                    self.bound = self.bound.min(cost);
                } else if is_first_sight {
                    self.unseen -= 1;
                    if self.unseen == 0 {
                        let seen = self.scratch.arrivals.iter().filter(|arrival| arrival.1 != NONE);
                        self.bound = seen.fold(0.0, |most, arrival| arrival.0.max(most));
                    }
                }
            }
        }
        for &(_, link) in entrances {
            if sees(self.mesh.pin(self.mesh.links()[link as usize].from).point) {
                self.enter(link);
            }
        }
        is_sought
    }

    fn enter(&mut self, index: u32) {
        let (link, record) = (&self.mesh.links()[index as usize], 1 + self.mesh.edge_slots() as u32 + index);
        let cost = self.root.cost + self.root.point.distance(link.from.point);
        if cost + link.cost < self.scratch.records[record as usize] {
            let parent = self.scratch.roots.len() as u32;
            self.scratch.roots.push(Root {
                point: link.from.point,
                cost,
                parent: self.current,
                link: index,
                ..self.root
            });
            let (point, surface) = (self.mesh.pin(link.to).point, self.mesh.surface(link.to.polygon));
            self.branch(Root { point, cost: cost + link.cost, parent, surface, link: NONE, record }, Step::Land(index));
        }
    }

    /// The way through `last` and its parents, with the true ends in place of the pinned ones.
    fn route(&self, last: u32, from: Place, to: Place) -> Route {
        let roots = std::iter::successors(self.scratch.roots.get(last as usize), |root| {
            self.scratch.roots.get(root.parent as usize)
        });
        let mut stops = vec![Stop::at(self.mesh, to)];
        for root in roots {
            let link = (root.link != NONE).then_some(root.link);
            if let Some((link, landing)) = link.zip(stops.last_mut()) {
                *landing = Stop { link: landing.link, ..Stop::at(self.mesh, self.mesh.links()[link as usize].to) };
            }
            stops.push(match (root.parent, link) {
                (NONE, _) => Stop::at(self.mesh, from),
                (_, Some(index)) => Stop { link, ..Stop::at(self.mesh, self.mesh.links()[index as usize].from) },
                _ => Stop { point: self.mesh.frame().tidy(root.point), level: self.level_of_corner(root), link },
            });
        }
        stops.reverse();
        Route::on_plain_ground(self.mesh, stops)
    }

    fn level_of_corner(&self, root: &Root) -> i32 {
        if self.mesh.has_joins() { self.mesh.level_of_edge_slot(root.record as usize - 1) } else { root.surface }
    }
}

impl Visitor for Search<'_> {
    #[inline(always)]
    fn wants_pocket(&self, first: u32, size: u32) -> bool {
        self.targets.any_among(first, size)
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool {
        self.targets.may_be_in(polygon) && self.visit_targets(polygon, sees)
    }

    #[inline(always)]
    fn window(&mut self, cone: Window, ends: [DVec2; 2]) {
        self.scratch.cones.push((cone, ends));
    }

    #[inline(always)]
    fn turn(&mut self, turn: Turn) {
        let cost = self.root.cost + self.root.point.distance(turn.point);
        // Round a newel one line of sight casts a shadow on both hands, so each needs a record.
        let is_second = turn.hand == Hand::Left && self.mesh.is_newel(EdgeId(turn.corner));
        let edge = if is_second { self.mesh.fan_counter_clockwise(turn.corner).nth(1) } else { None };
        let record = 1 + self.mesh.edge_slot(EdgeId(edge.unwrap_or(turn.corner))) as u32;
        let root =
            Root { point: turn.point, cost, parent: self.current, surface: self.root.surface, link: NONE, record };
        self.branch(root, Step::Turn(turn));
    }
}
