//! Runs an engine a second at a time, and judges it from where its agents are.

use std::collections::HashMap;

use glam::DVec2;
use navd_agents::Simulation;
use navd_benchmarks::peers::{DetourCrowd, Landmass};
use navd_benchmarks::report::duration;
use navd_benchmarks::scene::Trip;
use navd_benchmarks::timing::cpu_time;

use crate::{RADIUS, TICK_RATE};

/// An agent this near to its goal has arrived.
const AT_GOAL: f64 = 1.0;
/// Bodies that overlap by more than this share of their summed radii are plainly inside each other.
const PLAIN_OVERLAP: f64 = 0.25;

pub trait Engine {
    /// Gives the CPU time that it took.
    fn run_a_second(&mut self) -> f64;
    fn places(&self) -> Vec<DVec2>;
}

impl Engine for Simulation {
    fn run_a_second(&mut self) -> f64 {
        cpu_time(|| (0..TICK_RATE).for_each(|_| drop(self.tick()))).1
    }

    fn places(&self) -> Vec<DVec2> {
        self.agents().map(|agent| DVec2::from_array(agent.position().into())).collect()
    }
}

/// DetourCrowd, and how many times a second it is updated.
pub struct Rival {
    pub crowd: DetourCrowd,
    pub rate: usize,
}

impl Engine for Rival {
    fn run_a_second(&mut self) -> f64 {
        cpu_time(|| (0..self.rate).for_each(|_| self.crowd.tick(1.0 / self.rate as f64))).1
    }

    fn places(&self) -> Vec<DVec2> {
        self.crowd.positions()
    }
}

impl Engine for Landmass {
    fn run_a_second(&mut self) -> f64 {
        self.run(TICK_RATE, 1.0 / TICK_RATE as f64).expect("landmass answers")
    }

    fn places(&self) -> Vec<DVec2> {
        self.positions.clone()
    }
}

/// Bodies filed by cell, to judge overlaps with none of either engine's code.
#[derive(Default)]
pub struct Bodies(HashMap<[i64; 2], Vec<DVec2>>);

impl Bodies {
    fn cell(point: DVec2) -> [i64; 2] {
        (point / (2.0 * RADIUS)).floor().to_array().map(|coordinate| coordinate as i64)
    }

    pub fn add(&mut self, point: DVec2) {
        self.0.entry(Self::cell(point)).or_default().push(point);
    }

    /// How deep a body at this point lies in each one near it, as a share of their summed radii.
    pub fn overlaps(&self, point: DVec2) -> impl Iterator<Item = f64> {
        let [x, y] = Self::cell(point);
        let near = (0..9).filter_map(move |cell| self.0.get(&[x + cell % 3 - 1, y + cell / 3 - 1])).flatten();
        near.map(move |other| 1.0 - other.distance(point) / (2.0 * RADIUS))
    }
}

/// What an engine has done so far. Bodies are looked at once in a simulated second.
pub struct Record {
    seconds: usize,
    cpu: f64,
    deepest_overlap: f64,
    /// Summed over the seconds.
    overlapping: usize,
    walked: f64,
    pub places: Vec<DVec2>,
    pub arrived: Vec<bool>,
}

impl Record {
    pub const HEADINGS: [&str; 6] =
        ["engine", "tick", "mean speed", "overlapping by 25%", "deepest overlap", "arrived"];

    pub fn new(engine: &impl Engine) -> Self {
        let places = engine.places();
        Self {
            seconds: 0,
            cpu: 0.0,
            deepest_overlap: 0.0,
            overlapping: 0,
            walked: 0.0,
            arrived: vec![false; places.len()],
            places,
        }
    }

    pub fn run_a_second(&mut self, engine: &mut impl Engine, trips: &[Trip]) {
        self.cpu += engine.run_a_second();
        self.seconds += 1;
        let mut bodies = Bodies::default();
        for (agent, place) in engine.places().into_iter().enumerate() {
            self.deepest_overlap = bodies.overlaps(place).fold(self.deepest_overlap, f64::max);
            bodies.add(place);
            self.walked += place.distance(std::mem::replace(&mut self.places[agent], place));
            self.arrived[agent] |= place.distance(trips[agent].to) <= AT_GOAL;
        }
        // Each body is found in itself too.
        let is_in_another =
            |place: &&DVec2| bodies.overlaps(**place).filter(|&depth| depth > PLAIN_OVERLAP).count() > 1;
        self.overlapping += self.places.iter().filter(is_in_another).count();
    }

    /// The CPU time for as much simulated time as one of navd's ticks.
    pub fn tick(&self) -> f64 {
        self.cpu / (self.seconds * TICK_RATE) as f64
    }

    pub fn row(&self, engine: &str) -> [String; 6] {
        let agents = self.places.len() as f64;
        let arrived = self.arrived.iter().filter(|&&arrived| arrived).count() as f64 / agents;
        let speed = format!("{:.2}", self.walked / agents / self.seconds as f64);
        let overlapping = format!("{:.3}%", 100.0 * self.overlapping as f64 / agents / self.seconds as f64);
        [engine.to_owned(), duration(self.tick()), speed, overlapping, percent(self.deepest_overlap), percent(arrived)]
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
