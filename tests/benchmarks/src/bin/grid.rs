//! Grid paths beside the `pathfinding` and `grid_pathfinding` crates, a large matrix, and the other questions.

use std::fs;

use anyhow::{Context, Result, ensure};
use navd_api::{Algorithm, GraphKind, MatrixQuery, PathQuery, Point};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::GridPathfinding;
use navd_benchmarks::report::{Ratios, Table, duration, times};
use navd_benchmarks::scene::{Scene, Trip, corpus_file};
use navd_benchmarks::timing::{best_of, cpu_time, one_thread, race};
use navgen::World;
use serde_json::{from_value, json};

/// The headline maps that are grids.
const MAPS: [&str; 3] = ["brc202d", "AR0011SR", "Aurora"];
/// The peer takes so long that each map's trips are thinned evenly to about this many.
const TRIPS: usize = 250;
const MATRIX_SIDE: usize = 1000;
const INDEX_BUDGET: usize = 256 << 20;

fn main() -> Result<()> {
    let options = Options::parse(&["paths", "jumps", "matrix", "questions"], &MAPS)?;
    let mut ratios = Ratios::default();
    one_thread(|| -> Result<()> {
        if options.runs("paths") {
            paths(&options, &mut ratios)?;
        }
        if options.runs("jumps") {
            jumps(&options, &mut ratios)?;
        }
        if options.runs("matrix") {
            matrix(&options, &mut ratios)?;
        }
        if options.runs("questions") {
            MAPS.iter().filter(|map| options.uses(map)).try_for_each(|map| questions(&Scene::load(map)?, &options))?;
        }
        Ok(())
    })?;
    ratios.print();
    Ok(())
}

/// The rows of a Moving AI map.
struct Tiles(Vec<Vec<u8>>);

impl Tiles {
    fn load(name: &str) -> Result<Self> {
        let text = fs::read_to_string(corpus_file(&format!("{name}.map"))?)?;
        Ok(Self(text.lines().skip(4).map(Vec::from).collect()))
    }

    fn size(&self) -> [i32; 2] {
        [self.0.first().map_or(0, Vec::len) as i32, self.0.len() as i32]
    }

    fn is_free(&self, x: i32, y: i32) -> bool {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|tile| b".GS".contains(tile))
    }
}

/// A Moving AI map for the `pathfinding` crate: cells are small integers, and their moves are worked out ahead.
struct PeerGrid {
    width: i32,
    moves: Vec<u8>,
}

impl PeerGrid {
    const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    /// The crate needs costs that are totally ordered.
    const STRAIGHT: u64 = 1_000_000_000;
    const DIAGONAL: u64 = 1_414_213_562;

    fn new(tiles: &Tiles, cuts_corners: bool) -> Self {
        let [width, height] = tiles.size();
        let moves = |cell: i32| {
            let is_free = |dx, dy| tiles.is_free(cell % width + dx, cell / width + dy);
            let is_open =
                Self::STEPS.map(|(dx, dy)| is_free(dx, dy) && (cuts_corners || is_free(dx, 0) && is_free(0, dy)));
            is_open.iter().rev().fold(0, |bits, &is_open| bits << 1 | u8::from(is_open))
        };
        Self { width, moves: (0..width * height).map(moves).collect() }
    }

    fn length(&self, trip: &Trip) -> Option<f64> {
        let [from, to] = [trip.from, trip.to].map(|end| end.y as i32 * self.width + end.x as i32);
        let neighbors = |&cell: &i32| {
            let open = Self::STEPS.iter().enumerate().filter(move |(way, _)| self.moves[cell as usize] >> way & 1 == 1);
            open.map(move |(way, (dx, dy))| {
                (cell + dy * self.width + dx, if way < 4 { Self::STRAIGHT } else { Self::DIAGONAL })
            })
        };
        let octile = |&cell: &i32| {
            let [dx, dy] =
                [(cell % self.width).abs_diff(trip.to.x as i32), (cell / self.width).abs_diff(trip.to.y as i32)]
                    .map(u64::from);
            dx.min(dy) * Self::DIAGONAL + dx.abs_diff(dy) * Self::STRAIGHT
        };
        let (_, cost) = pathfinding::prelude::astar(&from, neighbors, octile, |&cell| cell == to)?;
        Some(cost as f64 / Self::STRAIGHT as f64)
    }
}

fn on_grid(trip: &Trip) -> PathQuery {
    PathQuery { graph: GraphKind::Grid, cell_size: Some(1.0), smooth: false, ..trip.query(0.0) }
}

fn thinned(scene: &Scene, options: &Options) -> Vec<Trip> {
    options.sample(scene.trips.iter().copied().step_by(scene.trips.len().div_ceil(TRIPS)))
}

fn paths(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let headings = ["map", "first path", "best", "best p99", "astar", "pathfinding", "best is faster"];
    let (mut table, mut gains) = (Table::new("Eight-way grid paths, every cell included", &headings), Vec::new());
    for map in MAPS.iter().filter(|map| options.uses(map)) {
        let (scene, peer) = (Scene::load(map)?, PeerGrid::new(&Tiles::load(map)?, false));
        let (world, trips) = (World::new(scene.document.clone())?, thinned(&scene, options));
        let jumping: Vec<_> = trips.iter().map(on_grid).collect();
        let classic: Vec<_> =
            trips.iter().map(|trip| PathQuery { algorithm: Algorithm::Astar, ..on_grid(trip) }).collect();
        // The first path builds the grid.
        let (_, first) = cpu_time(|| length(&world, &jumping[0]));
        let [best, astar, peer] = race(
            options.rounds(),
            trips.len(),
            [&mut |trip| length(&world, &jumping[trip]), &mut |trip| length(&world, &classic[trip]), &mut |trip| {
                peer.length(&trips[trip])
            }],
        );
        for (trip, shortest) in peer.answers.iter().enumerate() {
            let shortest = shortest.context("the peer found no path")?;
            check_exact(best.answers[trip], shortest).and(check_exact(astar.answers[trip], shortest))?;
        }
        gains.push(peer.mean / best.mean);
        let figures = [first, best.mean, best.p99, astar.mean, peer.mean].map(duration);
        table.row([map.to_string()].into_iter().chain(figures).chain([times(peer.mean / best.mean)]));
    }
    table.print();
    ratios.add_mean("grid_vs_pathfinding", gains);
    Ok(())
}

/// With four ways both search one graph. With eight the peer cuts corners, so it is held to an A* that does too.
fn jumps(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let headings = ["map", "ways", "navd", "grid_pathfinding", "navd is faster", "its shortest paths", "its worst"];
    let mut table = Table::new("Jump point search, every cell included", &headings);
    for (diagonal, ways, ratio) in [(false, "4", "grid_vs_jump_points"), (true, "8", "grid_vs_jump_points_eight")] {
        let mut gains = Vec::new();
        for map in MAPS.iter().filter(|map| options.uses(map)) {
            let (scene, tiles) = (Scene::load(map)?, Tiles::load(map)?);
            let (world, trips) = (World::new(scene.document.clone())?, thinned(&scene, options));
            let peer = GridPathfinding::new(tiles.size(), |x, y| tiles.is_free(x, y), diagonal);
            let queries: Vec<_> = trips.iter().map(|trip| PathQuery { diagonal, ..on_grid(trip) }).collect();
            length(&world, &queries[0]);
            let [ours, theirs] = race(
                options.rounds(),
                trips.len(),
                [&mut |trip| length(&world, &queries[trip]), &mut |trip| peer.path(trips[trip].from, trips[trip].to)],
            );
            let (cutting, mut excesses) = (PeerGrid::new(&tiles, true), Vec::new());
            for ((trip, &ours), theirs) in trips.iter().zip(&ours.answers).zip(&theirs.answers) {
                let shortest = if diagonal { cutting.length(trip) } else { ours };
                let (theirs, shortest) = theirs.zip(ours.and(shortest)).context("a path was not found")?;
                ensure!(theirs > shortest - 1e-4, "the peer found {theirs}, which is less than {shortest}");
                excesses.push(theirs.max(1.0) / shortest.max(1.0));
            }
            // The peer takes 99 / 70 for the length of a diagonal.
            let exact = excesses.iter().filter(|&&excess| excess < 1.0001).count() as f64 / trips.len() as f64;
            let (gain, worst) = (theirs.mean / ours.mean, excesses.into_iter().fold(1.0, f64::max));
            let figures = [duration(ours.mean), duration(theirs.mean), times(gain), format!("{:.0}%", 100.0 * exact)];
            table.row([map.to_string(), ways.to_owned()].into_iter().chain(figures).chain([times(worst)]));
            gains.push(gain);
        }
        ratios.add_mean(ratio, gains);
    }
    table.print();
    Ok(())
}

fn matrix(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let scene = Scene::load("brc202d")?;
    let ends = (0..MATRIX_SIDE).map(|number| scene.trips[number * scene.trips.len() / MATRIX_SIDE].query(0.0));
    let (sources, targets): (Vec<Point>, Vec<Point>) = ends.map(|trip| (trip.from, trip.to)).unzip();
    let query = MatrixQuery { sources: options.sample(sources), targets, ..MatrixQuery::default() };
    let world = World::new(scene.document)?;
    let (plain, searched) = best_of(options.rounds(), || cpu_time(|| world.matrix(&query)));
    world.build_index(INDEX_BUDGET)?;
    let (indexed, looked_up) = best_of(options.rounds(), || cpu_time(|| world.matrix(&query)));
    let pairs = query.sources.iter().flat_map(|&from| query.targets.iter().map(move |&to| PathQuery::new(from, to)));
    let (lengths, one_by_one) = cpu_time(|| pairs.map(|pair| length(&world, &pair)).collect::<Vec<_>>());
    for reply in [plain?, indexed?] {
        for (&cost, &length) in reply.costs.iter().flatten().zip(&lengths) {
            ensure!(cost.is_some() == length.is_some(), "the matrix and a path disagree on whether there is a way");
            length.map_or(Ok(()), |length| check_exact(cost, length))?;
        }
    }
    let title = format!("{} by {MATRIX_SIDE} costs on brc202d", query.sources.len());
    let mut table = Table::new(title, &["matrix, no index", "matrix", "indexed paths, one by one"]);
    table.row([searched, looked_up, one_by_one].map(duration));
    table.print();
    ratios.add("matrix_vs_paths", one_by_one / looked_up);
    Ok(())
}

/// What has no peer, timed alone.
fn questions(scene: &Scene, options: &Options) -> Result<()> {
    let (plain, weighted) = (World::new(scene.document.clone())?, World::new(scene.with_terrain())?);
    let trips: Vec<_> = thinned(scene, options).iter().map(|trip| trip.query(0.0)).collect();
    let mut table = Table::new(format!("Questions on {}", scene.name), &["question", "plain", "with mud and roads"]);
    let mut row = |name: &str, count: usize, ask: &dyn Fn(&World, &PathQuery) -> Result<()>| -> Result<()> {
        let trips = || trips.iter().step_by(trips.len().div_ceil(count));
        let time = |world| best_of(options.rounds(), || cpu_time(|| trips().try_for_each(|trip| ask(world, trip))));
        let means = [&plain, &weighted]
            .map(time)
            .map(|(outcome, total)| outcome.map(|()| duration(total / trips().len() as f64)));
        table.row([Ok(name.to_owned())].into_iter().chain(means).collect::<Result<Vec<_>>>()?);
        Ok(())
    };
    let on_waypoints = |trip: &PathQuery| PathQuery { graph: GraphKind::Waypoints, ..trip.clone() };
    row("path, no index", TRIPS, &|world, trip| done(world.path(trip)))?;
    row("first waypoint path", 1, &|world, trip| {
        world.forget_graphs();
        done(world.path(&on_waypoints(trip)))
    })?;
    row("waypoint path", TRIPS, &|world, trip| done(world.path(&on_waypoints(trip))))?;
    row("raycast", TRIPS, &|world, trip| done(world.raycast(&from_value(json!({"from": trip.from, "to": trip.to}))?)))?;
    row("visibility", TRIPS, &|world, trip| done(world.visibility(&from_value(json!({"from": trip.from}))?)))?;
    row("reach of 100", 10, &|world, trip| {
        done(world.reach(&from_value(json!({"from": trip.from, "max_cost": 100}))?))
    })?;
    row("1,000 samples", 10, &|world, _| done(world.sample(&from_value(json!({"count": 1000}))?)))?;
    row("flow field", 2, &|world, trip| {
        done(world.flow_field(&from_value(json!({"goals": [trip.to], "cell_size": 1}))?))
    })?;
    row("cover", 10, &|world, trip| {
        done(world.tactical(&from_value(json!({"from": trip.from, "threats": [trip.to]}))?))
    })?;
    table.print();
    Ok(())
}

fn done<T>(reply: navgen::Result<T>) -> Result<()> {
    std::hint::black_box(reply?);
    Ok(())
}
