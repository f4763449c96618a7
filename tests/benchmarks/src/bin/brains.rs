//! The cost of a brain that is data, against the same brain in Rust.

use anyhow::{Result, ensure};
use glam::DVec2;
use navd_agents::Simulation;
use navd_api::{AgentSpec, Command, Event, EventType, NoiseCommand, PatrolCommand, Point, SessionRequest};
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Ratios, Table, bytes, duration};
use navd_benchmarks::scene::Scene;
use navd_benchmarks::timing::{cpu_time, one_thread};
use navgen::{Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const AGENTS: usize = 10_000;
const PLAYERS: usize = 50;
const TICK_RATE: usize = 30;
const EXAMPLES: [(&str, &str); 3] = [
    ("zombie.json", include_str!("../../../../examples/brains/zombie.json")),
    ("guard.json", include_str!("../../../../examples/brains/guard.json")),
    ("survivor.json", include_str!("../../../../examples/brains/survivor.json")),
];

fn main() -> Result<()> {
    let options = Options::parse(&[], &[])?;
    one_thread(|| compare(if options.rounds() == 1 { 5 } else { 20 }))
}

fn compare(seconds: usize) -> Result<()> {
    let scene = Scene::load("AR0011SR")?;
    let world = World::new(scene.document.clone())?;
    let places = scatter(&world, AGENTS + PLAYERS)?;
    let brains = ["zombie"].into_iter().chain(EXAMPLES.map(|(name, _)| name));
    let mut runs = brains.map(|brain| Run::new(&world, brain, &places)).collect::<Result<Vec<_>>>()?;
    // They take turns, so that a busy spell slows them alike.
    for &place in &places[..seconds] {
        let noise = Command::Noise(NoiseCommand { position: place, range: 20.0, ..NoiseCommand::default() });
        let events = runs.iter_mut().map(|run| run.run_a_second(&noise)).collect::<Result<Vec<_>>>()?;
        ensure!(events[0] == events[1], "the data zombie's events differ from the built-in one's");
    }
    ensure!(runs.iter().all(|run| run.blows > 0), "some brain never met a player");

    let mut table = Table::new(
        format!("{AGENTS} agents and {PLAYERS} running players on {}, for {seconds} s, one thread", scene.name),
        &["brain", "whole tick", "memory each", "blows"],
    );
    for run in &runs {
        let (tick, memory) = (run.cpu / (seconds * TICK_RATE) as f64, run.simulation.memory() / AGENTS);
        table.row([run.brain.to_owned(), duration(tick), bytes(memory), run.blows.to_string()]);
    }
    table.print();
    let mut ratios = Ratios::default();
    ratios.add("data_vs_builtin", runs[0].cpu / runs[1].cpu);
    ratios.print();
    Ok(())
}

/// Random points where an agent can stand.
fn scatter(world: &World, count: usize) -> Result<Vec<Point>> {
    let navigator = world.navigator(&Profile { radius: 0.4, ..Profile::default() })?;
    let (mesh, mut random) = (navigator.mesh(), Pcg64::seed_from_u64(1));
    let anywhere = || mesh.bounds().min + mesh.bounds().size() * DVec2::new(random.random(), random.random());
    let free = std::iter::repeat_with(anywhere).filter(|&point| mesh.locate(point, 0).is_some());
    Ok(free.take(count).map(|point| world.to_point(point)).collect())
}

/// A crowd with one brain.
struct Run {
    brain: &'static str,
    simulation: Simulation,
    cpu: f64,
    blows: usize,
}

impl Run {
    fn new(world: &World, brain: &'static str, places: &[Point]) -> Result<Self> {
        let mut request = SessionRequest::default();
        for (name, text) in EXAMPLES {
            request.brains.insert(name.to_owned(), navgen::json::parse(text.as_bytes())?);
        }
        let mut orders = Vec::new();
        for (number, &place) in places.iter().enumerate() {
            let agent = AgentSpec::new(number.to_string(), place);
            if number < AGENTS {
                request.agents.push(agent.with_brain(brain));
            } else {
                let points = vec![places[number - AGENTS], place];
                orders.push(Command::Patrol(PatrolCommand { agent: agent.id.clone(), points, ..Default::default() }));
                request.agents.push(AgentSpec { health: Some(1e9), team: Some("runners".into()), ..agent });
            }
        }
        let mut simulation = Simulation::new(world.clone(), &request)?;
        simulation.apply(&orders)?;
        Ok(Self { brain, simulation, cpu: 0.0, blows: 0 })
    }

    fn run_a_second(&mut self, command: &Command) -> Result<Vec<Event>> {
        self.simulation.apply(std::slice::from_ref(command))?;
        let (events, cpu) = cpu_time(|| (0..TICK_RATE).flat_map(|_| self.simulation.tick()).collect::<Vec<_>>());
        self.cpu += cpu;
        self.blows += events.iter().filter(|event| event.kind == EventType::Attacked).count();
        Ok(events)
    }
}
