//! What joins cost: the corpus maps cut into strips, each on a level of its own, against the same maps whole.
//! The other sections are on 3D levels, and are in [`meshes`].

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use navd_agents::Simulation;
use navd_api::{
    AgentSpec, Command, IndexState, Join, MapDocument, MoveToCommand, PathQuery, Point, SessionRequest, Shape,
};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::meshes;
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Ratios, Table, duration, times};
use navd_benchmarks::scene::{HEADLINE_MAPS, Scene, Trip};
use navd_benchmarks::timing::{best_of, cpu_time, one_thread, race};
use navgen::{Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const STRIPS: usize = 10;
const AGENTS: usize = 2_000;
const RADIUS: f64 = 0.4;
const TICK_RATE: usize = 30;

/// A map, and the values of x at which its level goes up by one.
struct Strips {
    document: MapDocument,
    cuts: Vec<f64>,
}

impl Strips {
    fn cut(whole: &MapDocument) -> Result<Self> {
        let bounds = World::new(whole.clone())?.summary().bounds;
        // The offset keeps the cuts off the whole numbers, where a grid map's walls are.
        let cut = |number: usize| {
            (bounds.min.x + (bounds.max.x - bounds.min.x) * number as f64 / STRIPS as f64).floor() + 0.25
        };
        let cuts: Vec<f64> = (1..STRIPS).map(cut).collect();
        let borders = [&[f64::NEG_INFINITY], &cuts[..], &[f64::INFINITY]].concat();
        let mut document = MapDocument { walkable: Vec::new(), obstacles: Vec::new(), ..whole.clone() };
        for (level, strip) in (0..).zip(borders.windows(2)) {
            let within =
                |ring: &Vec<Point>| Some(keep(&keep(ring, strip[0], 1.0), strip[1], -1.0)).filter(|it| it.len() > 2);
            let part = |shape: &Shape| {
                let holes = shape.holes.iter().filter_map(within).collect();
                Some(Shape { level, holes, ..Shape::polygon(within(shape.polygon.as_ref()?)?) })
            };
            document.walkable.extend(whole.walkable.iter().filter_map(part));
            document.obstacles.extend(whole.obstacles.iter().filter_map(part));
        }
        let join = |(level, &x): (i32, &f64)| Join::new([[x, bounds.min.y], [x, bounds.max.y]], level, level + 1);
        document.joins = (0..).zip(&cuts).map(join).collect();
        Ok(Self { document, cuts })
    }

    fn level(&self, point: DVec2) -> i32 {
        self.cuts.partition_point(|&x| x < point.x) as i32
    }

    fn query(&self, trip: &Trip) -> PathQuery {
        PathQuery { from_level: self.level(trip.from), to_level: self.level(trip.to), ..trip.query(0.0) }
    }

    /// A simulation whose agents are under way on the trips.
    fn crowd(&self, world: &World, trips: &[Trip]) -> Result<Simulation> {
        let agent = |(number, trip): (usize, &Trip)| AgentSpec {
            radius: Some(RADIUS),
            level: self.level(trip.from),
            ..AgentSpec::new(number.to_string(), trip.from.to_array())
        };
        let order = |(number, trip): (usize, &Trip)| {
            let (to, to_level) = (Some(trip.to.to_array().into()), Some(self.level(trip.to)));
            Command::MoveTo(MoveToCommand { agent: number.to_string(), to, to_level, ..MoveToCommand::default() })
        };
        let agents = trips.iter().enumerate().map(agent).collect();
        let request = SessionRequest { agents, tick_rate: Some(TICK_RATE as f64), ..SessionRequest::default() };
        let mut simulation = Simulation::new(world.clone(), &request)?;
        simulation.apply(&trips.iter().enumerate().map(order).collect::<Vec<_>>())?;
        (0..TICK_RATE).for_each(|_| drop(simulation.tick()));
        Ok(simulation)
    }
}

/// The part of a ring on one side of a value of x.
fn keep(ring: &[Point], x: f64, side: f64) -> Vec<Point> {
    let (is_kept, mut kept) = (|point: &Point| (point.x - x) * side >= 0.0, Vec::new());
    for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        kept.extend(is_kept(a).then_some(*a));
        kept.extend((is_kept(a) != is_kept(b)).then(|| Point::new(x, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))));
    }
    kept
}

/// Trips between random points that a way joins.
fn walks(world: &World, count: usize) -> Result<Vec<Trip>> {
    let navigator = world.navigator(&Profile { radius: RADIUS, ..Profile::default() })?;
    let (mesh, bounds, mut random) = (navigator.mesh(), navigator.mesh().bounds(), Pcg64::seed_from_u64(1));
    let mut anywhere = || mesh.locate(bounds.min + bounds.size() * DVec2::new(random.random(), random.random()), 0);
    let pairs = std::iter::repeat_with(|| anywhere().zip(anywhere())).flatten();
    let joined = pairs.filter(|(from, to)| mesh.reaches(from.polygon, to.polygon));
    Ok(joined.map(|(from, to)| Trip::new(from.point, to.point)).take(count).collect())
}

/// The mean time of a path on the whole map and on the cut one.
fn paths(maps: &[Strips; 2], worlds: &[World; 2], trips: &[Trip], rounds: usize) -> Result<[f64; 2]> {
    let queries = maps.each_ref().map(|map| trips.iter().map(|trip| map.query(trip)).collect::<Vec<_>>());
    let [mut whole, mut cut] = [0, 1].map(|side| {
        let (world, queries) = (&worlds[side], &queries[side]);
        move |job: usize| length(world, &queries[job])
    });
    let laps = race(rounds, trips.len(), [&mut whole, &mut cut]);
    for (&found, trip) in laps.iter().flat_map(|laps| laps.answers.iter().zip(trips)) {
        check_exact(found, trip.shortest.context("the corpus gives every length")?)?;
    }
    Ok(laps.map(|laps| laps.mean))
}

/// The mean time of a tick on each, taking turns a second at a time.
fn ticks(maps: &[Strips; 2], worlds: &[World; 2], seconds: usize) -> Result<[f64; 2]> {
    let trips = walks(&worlds[0], AGENTS)?;
    let (mut crowds, mut totals) = ([maps[0].crowd(&worlds[0], &trips)?, maps[1].crowd(&worlds[1], &trips)?], [0.0; 2]);
    for _ in 0..seconds {
        for (crowd, total) in crowds.iter_mut().zip(&mut totals) {
            *total += cpu_time(|| (0..TICK_RATE).for_each(|_| drop(crowd.tick()))).1;
        }
    }
    let walked = crowds.each_ref().map(|crowd| {
        let ends = crowd.agents().map(|agent| agent.position()).zip(&trips);
        ends.map(|(now, trip)| trip.from.distance(DVec2::new(now.x, now.y))).sum::<f64>()
    });
    ensure!((walked[1] / walked[0] - 1.0).abs() < 0.03, "the crowds walked unlike distances: {walked:?}");
    Ok(totals.map(|total| total / (seconds * TICK_RATE) as f64))
}

fn joins(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let headings = ["map", "work", "whole", "joined", "joined vs whole"];
    let (mut table, mut speeds) =
        (Table::new(format!("Maps cut into {STRIPS} joined levels, one thread"), &headings), Vec::new());
    for name in HEADLINE_MAPS.into_iter().filter(|name| options.uses(name)) {
        let scene = Scene::load(name)?;
        let maps = [Strips { document: scene.document.clone(), cuts: Vec::new() }, Strips::cut(&scene.document)?];
        let mut row = |work: &str, [whole, cut]: [f64; 2]| {
            table.row([name.into(), work.into(), duration(whole), duration(cut), times(whole / cut)]);
            whole / cut
        };
        let bake = |map: &Strips, radii: &[f64]| {
            let document = MapDocument { radii: radii.to_vec(), ..map.document.clone() };
            best_of(options.rounds(), || cpu_time(|| World::new(document.clone())))
        };
        row("a bake, with radius 0.4", maps.each_ref().map(|map| bake(map, &[RADIUS]).1));
        let (worlds, trips) = ([bake(&maps[0], &[]).0?, bake(&maps[1], &[]).0?], options.sample(scene.trips));
        speeds.push(row("a path, no index", paths(&maps, &worlds, &trips, options.rounds())?));
        for world in &worlds {
            ensure!(world.build_index(usize::MAX)? == IndexState::Ready, "{name} has no index");
        }
        speeds.push(row("a path, indexed", paths(&maps, &worlds, &trips, 10 * options.rounds())?));
        speeds.push(row("a tick of 2,000 walkers", ticks(&maps, &worlds, 3 * options.rounds())?));
    }
    table.print();
    ratios.add_worst("joined_vs_flat", speeds);
    Ok(())
}

fn main() -> Result<()> {
    let sections = [&["joins"][..], &meshes::SECTIONS].concat();
    let options = Options::parse(&sections, &[&HEADLINE_MAPS[..], &meshes::LEVELS].concat())?;
    let mut ratios = Ratios::default();
    one_thread(|| {
        if options.runs("joins") {
            joins(&options, &mut ratios)?;
        }
        meshes::run(&options, &mut ratios)
    })?;
    ratios.print();
    Ok(())
}
