//! The routes that agents get, beside Detour's, and how evenly a horde's planning is spread over ticks.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use navd_api::{AgentSpec, Command};
use navd_benchmarks::answers::check_exact;
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Detour, Walls};
use navd_benchmarks::report::{Ratios, Table, duration, times};
use navd_benchmarks::scene::{HEADLINE_MAPS, Scene, Trip};
use navd_benchmarks::timing::{cpu_time, race};
use navgen::{Navigator, Route};
use serde_json::{from_value, json};

use crate::{Ground, TICK_RATE};

const CHASERS: usize = 2_000;
const CHASE_SECONDS: usize = 10;

fn route(navigator: &Navigator, trip: &Trip) -> Option<Route> {
    navigator.route(navigator.mesh().locate(trip.from, 0)?, &[navigator.mesh().locate(trip.to, 0)?])
}

pub fn routes(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let headings = ["map", "navd", "with no roadmap", "Detour", "roadmap's build", "hash"];
    let (mut table, mut gains) = (Table::new("The route that an agent gets, on one thread", &headings), Vec::new());
    for map in HEADLINE_MAPS.into_iter().filter(|map| options.uses(map)) {
        let scene = Scene::load(map)?;
        let plain = Ground::new(&scene)?.navigator;
        let (planner, build_time) = cpu_time(|| plain.clone().with_roadmap());
        let (planner, mut detour) = (planner?, Detour::new(&Walls::of(plain.mesh()))?);
        let trips = options.sample(scene.trips.iter().filter(|trip| route(&planner, trip).is_some()));
        let cost = |navigator, trip: usize| Some(route(navigator, trips[trip])?.cost);
        let lanes: [&mut dyn FnMut(usize) -> _; 3] =
            [&mut |trip| cost(&planner, trip), &mut |trip| cost(&plain, trip), &mut |trip| {
                detour.path(trips[trip].from, trips[trip].to)
            }];
        let [ours, searched, theirs] = race(options.rounds(), trips.len(), lanes);
        for (&found, shortest) in ours.answers.iter().zip(&searched.answers) {
            check_exact(found, shortest.context("the search found no way")?)?;
        }
        let hash = |navigator: &Navigator| {
            let mut hasher = DefaultHasher::new();
            trips.iter().for_each(|trip| format!("{:?}", route(navigator, trip)).hash(&mut hasher));
            hasher.finish()
        };
        ensure!(
            hash(&planner) == hash(&Ground::new(&scene)?.navigator.with_roadmap()?),
            "two builds gave other routes"
        );
        let figures = [ours.mean, searched.mean, theirs.mean, build_time].map(duration);
        table.row([map.to_owned()].into_iter().chain(figures).chain([format!("{:016x}", hash(&planner))]));
        gains.push(theirs.mean / ours.mean);
    }
    table.print();
    ratios.add_mean("plan_vs_detour", gains);
    Ok(())
}

/// Zombies all over a map with terrain, who all hear a player at once.
pub fn chase(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let title = format!("{CHASERS} zombies begin a chase over 200 patches of mud and road, for {CHASE_SECONDS} s");
    let headings = ["map", "mean tick", "worst", "worst over mean", "all have a path after"];
    let (mut table, mut evenness) = (Table::new(title, &headings), Vec::new());
    for map in HEADLINE_MAPS.into_iter().filter(|map| options.uses(map)) {
        let scene = Scene::load(map)?;
        let ground = Ground::new(&Scene { document: scene.with_terrain(), ..scene })?;
        let (mesh, trips) = (ground.navigator.mesh(), ground.trips(4 * CHASERS));
        let island = |trip: &Trip| mesh.locate(trip.from, 0).map(|place| mesh.island(place.polygon));
        let most_crowded =
            trips.iter().take(16).max_by_key(|one| trips.iter().filter(|it| island(it) == island(one)).count());
        let quarry = most_crowded.context("there are no trips")?;
        let horde =
            trips.iter().filter(|trip| island(trip) == island(quarry) && trip.from != quarry.from).take(CHASERS);
        let zombie = |(number, trip): (usize, &Trip)| {
            let senses = json!({"hearing_range": 1e4});
            json!({"id": number.to_string(), "position": trip.from.to_array(), "brain": "zombie", "senses": senses})
        };
        let zombies: Vec<AgentSpec> = from_value(horde.enumerate().map(zombie).collect())?;
        let player = json!({"id": "player", "position": quarry.from.to_array(), "health": 1e9});
        let arrival: Vec<Command> = from_value(json!([
            {"type": "spawn", "agents": [player]},
            {"type": "move_to", "agent": "player", "to": quarry.to.to_array()},
        ]))?;
        let mut before = ground.simulation(zombies)?;
        (0..TICK_RATE).for_each(|_| drop(before.tick()));
        before.apply(&arrival)?;

        // Every round has the same ticks, so the least time of each leaves out the machine's own stalls.
        let (mut ticks, mut served) = (vec![f64::INFINITY; CHASE_SECONDS * TICK_RATE], None);
        for _ in 0..options.rounds() {
            let (mut simulation, mut has_path) = (before.clone(), vec![false; CHASERS + 1]);
            for (number, least) in ticks.iter_mut().enumerate() {
                *least = least.min(cpu_time(|| drop(simulation.tick())).1);
                for (has_path, agent) in has_path.iter_mut().zip(simulation.agents()) {
                    *has_path |= agent.state() == "attack" || (agent.state() == "chase" && !agent.is_planning());
                }
                served = served.or((!has_path[..CHASERS].contains(&false)).then_some(number + 1));
            }
        }
        let (mean, worst) = (ticks.iter().sum::<f64>() / ticks.len() as f64, ticks.iter().copied().fold(0.0, f64::max));
        let served = served.map_or("never".to_owned(), |ticks| duration(ticks as f64 / TICK_RATE as f64));
        table.row([map.to_owned(), duration(mean), duration(worst), times(worst / mean), served]);
        evenness.push(mean / worst);
    }
    table.print();
    ratios.add_mean("worst_tick_vs_mean", evenness);
    Ok(())
}
