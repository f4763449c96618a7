//! The cost of a tick for large crowds, beside DetourCrowd and landmass, and how well each keeps bodies apart.

mod planning;
mod record;
mod tactics;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use navd_agents::Simulation;
use navd_api::{AgentSpec, Command, MoveToCommand, SessionRequest};
use navd_benchmarks::heap;
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{CrowdSetting, Detour, DetourCrowd, Landmass, Walls};
use navd_benchmarks::report::{Ratios, Table, bytes, duration, times};
use navd_benchmarks::scene::{HEADLINE_MAPS, Scene, Trip};
use navd_benchmarks::timing::{cpu_time, one_thread, percentile, wall_time};
use navgen::{Navigator, Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::record::{Bodies, Record, Rival};

const RADIUS: f64 = 0.4;
const SPEED: f64 = 3.5;
const TICK_RATE: usize = 30;
/// No goal is nearer than this in a straight line, so everyone is still walking when the timing ends.
const LEAST_TRIP: f64 = 100.0;
/// DetourCrowd's settings, each with its updates a second and its ratio. navd looks ahead ten times a second.
const RIVALS: [(CrowdSetting, usize, &str); 3] = [
    (CrowdSetting::Lean, TICK_RATE, "crowd_vs_detourcrowd"),
    (CrowdSetting::Lean, 10, "crowd_vs_detourcrowd_10hz"),
    (CrowdSetting::Demo, TICK_RATE, "crowd_vs_detourcrowd_demo"),
];
const ZOMBIES: usize = 100_000;
const PLAYERS: usize = 100;

fn main() -> Result<()> {
    let options =
        Options::parse(&["speed", "quality", "scaling", "zombies", "tactics", "plan", "chase"], &HEADLINE_MAPS)?;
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
        zombies(&Ground::new(&Scene::load("Aurora")?)?, &options, &mut ratios)?;
    }
    if options.runs("tactics") {
        one_thread(|| tactics::run(&options, &mut ratios))?;
    }
    if options.runs("plan") {
        one_thread(|| planning::routes(&options, &mut ratios))?;
    }
    if options.runs("chase") {
        one_thread(|| planning::chase(&options, &mut ratios))?;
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
            if is_far && mesh.reaches(from.polygon, to.polygon) && starts.overlaps(from.point).all(|depth| depth <= 0.0)
            {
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

    fn detour(&self, trips: &[Trip], setting: CrowdSetting) -> Result<DetourCrowd> {
        let mesh = Detour::new(&Walls::of(self.navigator.mesh()))?;
        let mut crowd = DetourCrowd::new(mesh, trips.len(), RADIUS, SPEED, setting)?;
        trips.iter().try_for_each(|trip| crowd.add(trip.from, trip.to))?;
        Ok(crowd)
    }
}

/// Ticks until every agent has had a path, and gives how many that took. In a large crowd some always ask for another.
fn plan(simulation: &mut Simulation) -> Result<usize> {
    let mut waits = vec![true; simulation.agents().len()];
    let is_planned = |_: &usize| {
        simulation.tick();
        waits.iter_mut().zip(simulation.agents()).for_each(|(waits, agent)| *waits &= agent.is_planning());
        !waits.contains(&true)
    };
    (1..100 * TICK_RATE).find(is_planned).context("some agents never got a path")
}

/// Runs navd and then the rivals on the same trips, a second each in turn, so that a busy spell slows them alike.
/// landmass is the last of them.
fn compare(town: &Ground, agents: usize, seconds: usize, options: &Options) -> Result<(Record, Vec<Record>)> {
    let trips = town.trips(agents);
    let mut simulation = town.navd(&trips)?;
    let (ticks, planning) = cpu_time(|| plan(&mut simulation));
    let ticks = ticks?;
    let mut ours = Record::new(&simulation);
    let mut rivals = Vec::new();
    for (setting, rate, _) in options.sample(RIVALS) {
        let mut rival = Rival { crowd: town.detour(&trips, setting)?, rate };
        (0..ticks).for_each(|_| rival.crowd.tick(1.0 / TICK_RATE as f64));
        rivals.push((Record::new(&rival), rival, format!("DetourCrowd, {setting:?}, {rate} Hz")));
    }
    let ends = trips.iter().map(|trip| [trip.from, trip.to]);
    let mut landmass = Landmass::new(&Walls::of(town.navigator.mesh()), ends, RADIUS, SPEED)?;
    landmass.run(ticks, 1.0 / TICK_RATE as f64)?;
    let mut last = Record::new(&landmass);
    for _ in 0..seconds {
        ours.run_a_second(&mut simulation, &trips);
        rivals.iter_mut().for_each(|(record, rival, _)| record.run_a_second(rival, &trips));
        last.run_a_second(&mut landmass, &trips);
    }
    let mut table = Table::new(
        format!("{agents} agents with far goals on {}, for {seconds} s at {TICK_RATE} Hz, one thread", town.scene.name),
        &Record::HEADINGS,
    );
    table.row(ours.row("navd"));
    rivals.iter().for_each(|(record, _, name)| table.row(record.row(name)));
    table.row(last.row("landmass"));
    table.print();
    println!(
        "navd planned every path in {ticks} ticks, which took {}. DetourCrowd was given its paths.",
        duration(planning)
    );
    println!("landmass planned before it was timed, and {} of its agents have left its mesh.", landmass.lost);
    Ok((ours, rivals.into_iter().map(|(record, ..)| record).chain([last]).collect()))
}

fn speed(town: &Ground, options: &Options, ratios: &mut Ratios) -> Result<()> {
    let (ours, rivals) = compare(town, 10_000, timed_seconds(options), options)?;
    ensure!(!ours.arrived.contains(&true), "some agents stopped walking");
    let names = options.sample(RIVALS).into_iter().map(|(.., name)| name).chain(["crowd_vs_landmass"]);
    for (theirs, name) in rivals.iter().zip(names) {
        ratios.add(name, theirs.tick() / ours.tick());
    }
    Ok(())
}

fn timed_seconds(options: &Options) -> usize {
    if options.rounds() == 1 { 5 } else { 20 }
}

/// The same scene for long enough that all could have arrived.
fn quality(town: &Ground, options: &Options) -> Result<()> {
    compare(town, if options.rounds() == 1 { 500 } else { 2_000 }, 240, options).map(drop)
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
fn zombies(ground: &Ground, options: &Options, ratios: &mut Ratios) -> Result<()> {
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
    (0..2 * TICK_RATE).for_each(|_| drop(simulation.tick()));
    let (mut twin, lone) = (simulation.clone(), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
    let (mut ticks, mut alone) = (Vec::new(), 0.0);
    // A second each in turn, so that a busy spell slows them alike.
    for _ in 0..timed_seconds(options) / 2 {
        ticks.extend((0..TICK_RATE).map(|_| wall_time(|| drop(simulation.tick())).1));
        alone += lone.install(|| wall_time(|| (0..TICK_RATE).for_each(|_| drop(twin.tick()))).1);
    }
    ensure!(twin.hash() == simulation.hash(), "the number of threads changed the result");
    ratios.add("crowd_threads", alone / ticks.iter().sum::<f64>());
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
