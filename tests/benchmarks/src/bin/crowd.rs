//! The cost of a tick for large crowds, beside DetourCrowd, and how well each keeps bodies apart.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use navd_agents::Simulation;
use navd_api::{AgentSpec, Command, MoveToCommand, SessionRequest};
use navd_benchmarks::heap;
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Detour, DetourCrowd, Walls};
use navd_benchmarks::report::{Ratios, Table, bytes, duration, times};
use navd_benchmarks::scene::{Scene, Trip};
use navd_benchmarks::timing::{cpu_time, one_thread, percentile, wall_time};
use navgen::{Navigator, Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const RADIUS: f64 = 0.4;
const SPEED: f64 = 3.5;
const TICK_RATE: usize = 30;
/// No goal is nearer than this in a straight line, so everyone is still walking when the timing ends.
const LEAST_TRIP: f64 = 100.0;
/// An agent this near to its goal has arrived.
const AT_GOAL: f64 = 1.0;
const ZOMBIES: usize = 100_000;
const PLAYERS: usize = 100;

fn main() -> Result<()> {
    let options = Options::parse(&["speed", "quality", "scaling", "zombies"], &[])?;
    let mut ratios = Ratios::default();
    let town = Ground::new(&Scene::load("AR0011SR")?)?;
    if options.runs("speed") {
        one_thread(|| speed(&town, &options, &mut ratios))?;
    }
    if options.runs("quality") {
        one_thread(|| quality(&town, &options))?;
    }
    if options.runs("scaling") {
        one_thread(|| scaling(&town, &options, &mut ratios))?;
    }
    if options.runs("zombies") {
        zombies(&Ground::new(&Scene::load("Aurora")?)?, &options)?;
    }
    ratios.print();
    Ok(())
}

/// A map, baked for the agents' radius.
struct Ground {
    scene: Scene,
    world: World,
    navigator: Navigator,
}

impl Ground {
    fn new(scene: &Scene) -> Result<Self> {
        let mut options = navgen::Options::default();
        options.limits.agents = ZOMBIES + PLAYERS;
        let world = World::with_options(scene.document.clone(), options)?;
        let navigator = world.navigator(&Profile { radius: RADIUS, ..Profile::default() })?;
        Ok(Self { scene: scene.clone(), world, navigator })
    }

    /// Trips between random points that are joined and far apart, whose starts do not overlap.
    fn trips(&self, count: usize) -> Vec<Trip> {
        let (mesh, mut random) = (self.navigator.mesh(), Pcg64::seed_from_u64(1));
        let bounds = mesh.bounds();
        let mut anywhere =
            || mesh.locate(bounds.min + (bounds.max - bounds.min) * DVec2::new(random.random(), random.random()), 0);
        let (mut trips, mut starts) = (Vec::new(), Bodies::default());
        while trips.len() < count {
            let (Some(from), Some(to)) = (anywhere(), anywhere()) else { continue };
            let is_far = from.point.distance(to.point) >= LEAST_TRIP;
            if is_far && mesh.reaches(from.polygon, to.polygon) && starts.overlap(from.point) <= 0.0 {
                starts.add(from.point);
                trips.push(Trip::new(from.point, to.point));
            }
        }
        trips
    }

    /// A simulation whose agents have been sent on the trips, but have no paths yet.
    fn navd(&self, trips: &[Trip]) -> Result<Simulation> {
        let agent = |(number, trip): (usize, &Trip)| AgentSpec {
            radius: Some(RADIUS),
            max_speed: Some(SPEED),
            ..AgentSpec::new(number.to_string(), trip.from.to_array())
        };
        let order = |(number, trip): (usize, &Trip)| {
            let to = Some(trip.to.to_array().into());
            Command::MoveTo(MoveToCommand { agent: number.to_string(), to, ..MoveToCommand::default() })
        };
        let mut simulation = self.simulation(trips.iter().enumerate().map(agent).collect())?;
        simulation.apply(&trips.iter().enumerate().map(order).collect::<Vec<_>>())?;
        Ok(simulation)
    }

    fn simulation(&self, agents: Vec<AgentSpec>) -> Result<Simulation> {
        let request = SessionRequest { agents, tick_rate: Some(TICK_RATE as f64), ..SessionRequest::default() };
        Ok(Simulation::new(self.world.clone(), &request)?)
    }

    fn detour(&self, trips: &[Trip]) -> Result<DetourCrowd> {
        let mut crowd = DetourCrowd::new(Detour::new(&Walls::of(self.navigator.mesh()))?, trips.len(), RADIUS, SPEED)?;
        trips.iter().try_for_each(|trip| crowd.add(trip.from, trip.to))?;
        Ok(crowd)
    }
}

trait Engine {
    fn advance(&mut self);
    fn places(&self) -> Vec<DVec2>;
}

impl Engine for Simulation {
    fn advance(&mut self) {
        self.tick();
    }

    fn places(&self) -> Vec<DVec2> {
        self.agents().map(|agent| DVec2::from_array(agent.position().into())).collect()
    }
}

impl Engine for DetourCrowd {
    fn advance(&mut self) {
        self.tick(1.0 / TICK_RATE as f64);
    }

    fn places(&self) -> Vec<DVec2> {
        self.positions()
    }
}

/// Bodies filed by cell, to judge overlaps with none of either engine's code.
#[derive(Default)]
struct Bodies(HashMap<[i64; 2], Vec<DVec2>>);

impl Bodies {
    fn cell(point: DVec2) -> [i64; 2] {
        (point / (2.0 * RADIUS)).floor().to_array().map(|coordinate| coordinate as i64)
    }

    fn add(&mut self, point: DVec2) {
        self.0.entry(Self::cell(point)).or_default().push(point);
    }

    /// How deep a body at this point lies in another, as a share of their summed radii.
    fn overlap(&self, point: DVec2) -> f64 {
        let [x, y] = Self::cell(point);
        let near = (0..9).filter_map(|cell| self.0.get(&[x + cell % 3 - 1, y + cell / 3 - 1])).flatten();
        near.map(|other| 1.0 - other.distance(point) / (2.0 * RADIUS)).fold(0.0, f64::max)
    }
}

/// What an engine has done so far. Bodies are looked at once in a simulated second.
struct Record {
    seconds: usize,
    cpu: f64,
    deepest_overlap: f64,
    walked: f64,
    places: Vec<DVec2>,
    arrived: Vec<bool>,
}

impl Record {
    fn new(engine: &impl Engine) -> Self {
        let places = engine.places();
        Self { seconds: 0, cpu: 0.0, deepest_overlap: 0.0, walked: 0.0, arrived: vec![false; places.len()], places }
    }

    fn run_a_second(&mut self, engine: &mut impl Engine, trips: &[Trip]) {
        self.cpu += cpu_time(|| (0..TICK_RATE).for_each(|_| engine.advance())).1;
        self.seconds += 1;
        let mut bodies = Bodies::default();
        for (agent, place) in engine.places().into_iter().enumerate() {
            self.deepest_overlap = self.deepest_overlap.max(bodies.overlap(place));
            bodies.add(place);
            self.walked += place.distance(std::mem::replace(&mut self.places[agent], place));
            self.arrived[agent] |= place.distance(trips[agent].to) <= AT_GOAL;
        }
    }

    fn tick(&self) -> f64 {
        self.cpu / (self.seconds * TICK_RATE) as f64
    }

    fn row(&self, engine: &str) -> [String; 5] {
        let agents = self.places.len() as f64;
        let arrived = self.arrived.iter().filter(|&&arrived| arrived).count() as f64 / agents;
        let speed = format!("{:.2}", self.walked / agents / self.seconds as f64);
        [engine.to_owned(), duration(self.tick()), speed, percent(self.deepest_overlap), percent(arrived)]
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Ticks until every agent has its path, and gives how many that took.
fn plan(simulation: &mut Simulation) -> Result<usize> {
    let is_planned = |_: &usize| {
        simulation.tick();
        !simulation.agents().any(|agent| agent.is_planning())
    };
    (1..100 * TICK_RATE).find(is_planned).context("some agents never got a path")
}

/// Runs both engines on the same trips, a second each in turn, so that a busy spell slows them alike.
fn compare(town: &Ground, agents: usize, seconds: usize) -> Result<[Record; 2]> {
    let trips = town.trips(agents);
    let (mut ours, mut theirs) = (town.navd(&trips)?, town.detour(&trips)?);
    let (ticks, planning) = cpu_time(|| plan(&mut ours));
    let ticks = ticks?;
    (0..ticks).for_each(|_| theirs.advance());
    let mut records = [Record::new(&ours), Record::new(&theirs)];
    for _ in 0..seconds {
        records[0].run_a_second(&mut ours, &trips);
        records[1].run_a_second(&mut theirs, &trips);
    }
    let mut table = Table::new(
        format!("{agents} agents with far goals on {}, for {seconds} s at {TICK_RATE} Hz, one thread", town.scene.name),
        &["engine", "tick", "mean speed", "deepest overlap", "arrived"],
    );
    table.row(records[0].row("navd"));
    table.row(records[1].row("DetourCrowd"));
    table.print();
    println!(
        "navd planned every path in {ticks} ticks, which took {}. DetourCrowd was given its paths.",
        duration(planning)
    );
    Ok(records)
}

fn speed(town: &Ground, options: &Options, ratios: &mut Ratios) -> Result<()> {
    let [ours, theirs] = compare(town, 10_000, timed_seconds(options))?;
    ensure!(!ours.arrived.contains(&true), "some agents stopped walking");
    ratios.add("crowd_vs_detourcrowd", theirs.tick() / ours.tick());
    Ok(())
}

fn timed_seconds(options: &Options) -> usize {
    if options.rounds() == 1 { 5 } else { 20 }
}

/// The same scene for long enough that all could have arrived.
fn quality(town: &Ground, options: &Options) -> Result<()> {
    compare(town, if options.rounds() == 1 { 500 } else { 2_000 }, 240).map(drop)
}

/// Ten times the agents on ten copies of the map, each with the trips of the first.
fn scaling(town: &Ground, options: &Options, ratios: &mut Ratios) -> Result<()> {
    let (city, trips) = (Ground::new(&town.scene.repeated(5, 2))?, town.trips(10_000));
    let size = |ground: &Ground| ground.navigator.mesh().bounds().size();
    let pitch = ((size(&city) - size(town)) / DVec2::new(4.0, 1.0)).round();
    let offsets = (0..10).map(|copy| DVec2::new(f64::from(copy % 5), f64::from(copy / 5)) * pitch);
    let copies: Vec<_> =
        offsets.flat_map(|by| trips.iter().map(move |trip| Trip::new(trip.from + by, trip.to + by))).collect();
    let start = |ground: &Ground, trips: &[Trip]| {
        let (simulation, usage) = heap::measure(|| -> Result<_> {
            let mut simulation = ground.navd(trips)?;
            plan(&mut simulation).map(|_| simulation)
        });
        simulation.map(|simulation| (Record::new(&simulation), simulation, usage.kept))
    };
    let mut runs = [start(town, &trips)?, start(&city, &copies)?];
    for _ in 0..timed_seconds(options) / 2 {
        for ((record, simulation, _), trips) in runs.iter_mut().zip([&trips, &copies]) {
            record.run_a_second(simulation, trips);
        }
    }
    let each = |record: &Record| record.tick() / record.places.len() as f64;
    let mut table =
        Table::new("Walking agents at equal density, one thread", &["agents", "tick", "time each", "memory each"]);
    for (record, _, memory) in &runs {
        let agents = record.places.len();
        table.row([agents.to_string(), duration(record.tick()), duration(each(record)), bytes(memory / agents)]);
    }
    table.print();
    ratios.add("crowd_scaling", each(&runs[0].0) / each(&runs[1].0));
    Ok(())
}

/// Zombies all over a large map, and players who run across it.
fn zombies(ground: &Ground, options: &Options) -> Result<()> {
    let trips = ground.trips(ZOMBIES + PLAYERS);
    let agent = |(number, trip): (usize, &Trip)| {
        let agent = AgentSpec::new(number.to_string(), trip.from.to_array());
        if number < ZOMBIES { agent.with_brain("zombie") } else { AgentSpec { health: Some(1e9), ..agent } }
    };
    let mut simulation = ground.simulation(trips.iter().enumerate().map(agent).collect())?;
    let run = |(number, trip): (usize, &Trip)| {
        let to = Some(trip.to.to_array().into());
        Command::MoveTo(MoveToCommand { agent: number.to_string(), to, ..MoveToCommand::default() })
    };
    simulation.apply(&trips.iter().enumerate().skip(ZOMBIES).map(run).collect::<Vec<_>>())?;
    (0..2 * TICK_RATE).for_each(|_| simulation.advance());
    let ticks: Vec<_> =
        (0..timed_seconds(options) * TICK_RATE / 2).map(|_| wall_time(|| simulation.advance()).1).collect();
    let mean = ticks.iter().sum::<f64>() / ticks.len() as f64;
    let count = |is: &dyn Fn(&navd_agents::AgentView) -> bool| simulation.agents().filter(is).count().to_string();
    let mut table = Table::new(
        format!(
            "{ZOMBIES} zombies and {PLAYERS} players on {}, {} threads",
            ground.scene.name,
            rayon::current_num_threads()
        ),
        &["tick", "p99", "times real time at 30 Hz", "hunting", "waiting for a path"],
    );
    table.row([
        duration(mean),
        duration(percentile(&ticks, 0.99)),
        times(1.0 / (TICK_RATE as f64 * mean)),
        count(&|agent| matches!(agent.state(), "chase" | "attack")),
        count(&|agent| agent.is_planning()),
    ]);
    table.print();
    Ok(())
}
