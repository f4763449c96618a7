//! What a siege and a group cost, each beside as many plain walkers who take the same gaps.

use anyhow::{Result, ensure};
use navd_agents::Simulation;
use navd_api::{Command, Event, EventType};
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Ratios, Table, duration, times};
use navd_benchmarks::timing::cpu_time;
use navgen::World;
use serde_json::{Value, from_value, json};

use crate::TICK_RATE;

const BESIEGERS: usize = 300;
const BARRICADES: usize = 10;
/// The health of boards that hold throughout, and of those that break about halfway.
const HOLDING: f64 = 6_000.0;
const BREAKING: f64 = 600.0;
const GROUP: usize = 1000;

pub fn run(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let mut table = Table::new(
        format!("Tactics beside plain walkers, at {TICK_RATE} Hz, one thread, commands included"),
        &["scene", "seconds", "tick", "the walkers' tick", "times theirs"],
    );
    let scenes = [
        (
            "siege",
            (|is_tactical| siege(is_tactical, HOLDING)) as fn(bool) -> Result<Match>,
            30,
            EventType::ObstacleDamaged,
        ),
        ("storm", |is_tactical| siege(is_tactical, BREAKING), 30, EventType::Attacked),
        ("group", group, 45, EventType::Arrived),
    ];
    for (name, scene, length, awaited) in scenes {
        let (mut spent, mut seen) = ([0.0; 2], 0);
        for _ in 0..options.rounds() {
            let mut matches = [scene(true)?, scene(false)?];
            // A second each in turn, so that a busy spell slows them alike.
            for side in (0..length).flat_map(|_| 0..2) {
                let (events, seconds) = cpu_time(|| matches[side].play_a_second());
                spent[side] += seconds;
                seen += events?.iter().filter(|event| side == 0 && event.kind == awaited).count();
            }
        }
        ensure!(seen > 0, "the {name} came to nothing");
        let [ours, plain] = spent.map(|seconds| seconds / (options.rounds() * length * TICK_RATE) as f64);
        table.row([name.to_owned(), length.to_string(), duration(ours), duration(plain), times(ours / plain)]);
        ratios.add(&format!("{name}_vs_walkers"), plain / ours);
    }
    table.print();
    Ok(())
}

/// A simulation, and the commands that it has yet to be sent.
struct Match(Simulation, Vec<Command>);

impl Match {
    fn new(obstacles: Vec<Value>, agents: Vec<Value>, commands: Vec<Value>) -> Result<Self> {
        let world =
            World::new(from_value(json!({"walkable": [rect(-100.0, 0.0, 300.0, 120.0)], "obstacles": obstacles}))?)?;
        let request = from_value(json!({"agents": agents, "tick_rate": TICK_RATE}))?;
        Ok(Self(Simulation::new(world, &request)?, from_value(commands.into())?))
    }

    fn play_a_second(&mut self) -> Result<Vec<Event>> {
        let mut events = self.0.apply(&std::mem::take(&mut self.1))?;
        (0..TICK_RATE).for_each(|_| events.extend(self.0.tick()));
        Ok(events)
    }
}

fn rect(x0: f64, y0: f64, x1: f64, y1: f64) -> Value {
    json!({"rect": {"min": [x0, y0], "max": [x1, y1]}})
}

/// Agents in ranks of `width`, whose front is at `x`.
fn ranks(count: usize, width: usize, x: f64) -> impl Iterator<Item = (String, [f64; 2])> {
    let place =
        move |it: usize| [x - 1.2 * (it / width) as f64, 60.0 + 1.2 * ((it % width) as f64 - width as f64 / 2.0)];
    (0..count).map(move |it| (it.to_string(), place(it)))
}

/// Zombies who hear a player behind a wall whose windows are boarded. The walkers find the windows open, and walk on
/// throughout.
fn siege(is_tactical: bool, health: f64) -> Result<Match> {
    let sill = |window: usize| 32.0 + 6.0 * window as f64;
    let (starts, ends) = ((0..BARRICADES).map(|it| sill(it) + 1.5), (0..BARRICADES).map(sill));
    let walls = [0.0].into_iter().chain(starts).zip(ends.chain([120.0])).map(|(from, to)| rect(40.0, from, 40.3, to));
    let boards = |it: usize| json!({"id": format!("boards{it}"), "health": health, "rect": rect(40.0, sill(it), 40.3, sill(it) + 1.5)["rect"]});
    let obstacles = walls.chain((0..BARRICADES).filter(|_| is_tactical).map(boards)).collect();
    let horde = || ranks(BESIEGERS, 30, 20.0);
    if is_tactical {
        let zombie = |(id, position)| json!({"id": id, "position": position, "brain": "zombie", "senses": {"hearing_range": 100}});
        let player = json!({"id": "player", "brain": "external", "position": [60, 60], "health": 1e9});
        return Match::new(obstacles, horde().map(zombie).chain([player]).collect(), Vec::new());
    }
    let order = |(id, [x, y]): (String, [f64; 2])| json!({"type": "move_to", "agent": id, "to": [x + 200.0, y]});
    Match::new(obstacles, horde().map(walker).collect(), horde().map(order).collect())
}

/// A box that passes a gap narrower than itself, and forms at its goal. The walkers go through it to goals far beyond.
fn group(is_tactical: bool) -> Result<Match> {
    let (obstacles, members) =
        (vec![rect(30.0, 0.0, 31.0, 48.0), rect(30.0, 72.0, 31.0, 120.0)], || ranks(GROUP, 32, 20.0));
    let ids: Vec<_> = members().map(|(id, _)| id).collect();
    let together = json!({"type": "move_group", "agents": ids, "to": [70, 60], "formation": "box"});
    let alone = |(id, [x, y]): (String, [f64; 2])| json!({"type": "move_to", "agent": id, "to": [x + 200.0, y]});
    let commands = if is_tactical { vec![together] } else { members().map(alone).collect() };
    Match::new(obstacles, members().map(walker).collect(), commands)
}

fn walker((id, position): (String, [f64; 2])) -> Value {
    json!({"id": id, "position": position})
}
