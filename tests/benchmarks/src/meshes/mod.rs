//! 3D levels: bakes against Recast, paths against Detour, edits against bakes, and how a bake grows.

mod fidelity;
mod level;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use navd_api::{IndexState, MapDocument, MapEdit, MapItems, PathStatus, TriangleMesh};
use navgen::World;

use self::fidelity::Samples;
use self::level::Level;
use crate::heap;
use crate::options::Options;
use crate::peers::Detour;
use crate::report::{Ratios, Table, bytes, duration, times};
use crate::timing::{best_of, cpu_time, race};

/// The levels of the corpus.
pub const LEVELS: [&str; 8] = ["bridge", "dive", "nav_test", "undulating", "dungeon", "tower", "fps_tdm", "zdm2"];
/// The parts of this benchmark.
pub const SECTIONS: [&str; 5] = ["bake", "fine", "paths", "edits", "scale"];
const LARGE_LEVELS: [&str; 2] = ["fps_tdm", "zdm2"];
/// The cells in a radius that Recast advises, and as many as it takes to be true to a doorway within 5 cm.
const USUAL: i32 = 2;
const FINE: i32 = 8;
const CRATES: usize = 20;

/// Runs the sections that the options choose.
pub fn run(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let load = |names: &[&'static str]| -> Result<Vec<_>> {
        names.iter().filter(|name| options.uses(name)).map(|&name| Ok((name, Level::load(name)?))).collect()
    };
    for (section, ratio, cells) in [("bake", "level_vs_recast", USUAL), ("fine", "level_vs_recast_fine", FINE)] {
        if options.runs(section) {
            ratios.add_mean(ratio, bakes(&load(&LEVELS)?, cells, options.rounds())?);
        }
    }
    if options.runs("paths") {
        paths(&load(&LEVELS)?, options.rounds(), ratios)?;
    }
    if options.runs("edits") {
        ratios.add_mean("mesh_edit_vs_rebake", edits(&load(&LARGE_LEVELS)?, options.rounds())?);
    }
    if options.runs("scale") {
        growth(&load(&LARGE_LEVELS)?, ratios)?;
    }
    Ok(())
}

/// From triangles in memory to the first answer at the level's radius.
fn bake(level: &Level, document: &MapDocument) -> (Result<World>, f64) {
    let document = document.clone();
    cpu_time(|| {
        let world = World::new(document)?;
        world.path(&level.query(level.trips[0]))?;
        Ok(world)
    })
}

/// The same for Recast, with one tile and with tiles of each size. A level may be too large for some.
fn recast_bakes(level: &Level, cells: i32) -> impl Iterator<Item = (Option<i32>, Detour, f64)> {
    [None, Some(32 * cells), Some(64 * cells)].into_iter().filter_map(move |tile| {
        let (detour, time) = recast_bake(level, cells, tile);
        Some((tile, detour.ok()?, time))
    })
}

fn recast_bake(level: &Level, cells: i32, tile: Option<i32>) -> (Result<Detour>, f64) {
    cpu_time(|| {
        let mut detour = level.recast(cells, tile).bake()?;
        detour.path_in_space(level.trips[0]);
        Ok(detour)
    })
}

fn bakes(levels: &[(&str, Level)], cells: i32, rounds: usize) -> Result<Vec<f64>> {
    let headings = ["level", "triangles", "navd", "Recast", "its tiles", "navd vs Recast"];
    let mut speed = Table::new(format!("A bake, against cells of 1/{cells} radius"), &headings);
    let headings = ["level", "routes", "lost", "mean error in height", "area inside solids"];
    let (mut truth, mut ratios) = (Table::new("What those bakes give: navd / Recast", &headings), Vec::new());
    for (name, level) in levels {
        let quickest = recast_bakes(level, cells).min_by(|a, b| a.2.total_cmp(&b.2));
        let (tile, mut detour, mut theirs) = quickest.with_context(|| format!("Recast cannot bake {name}"))?;
        (1..rounds).for_each(|_| theirs = theirs.min(recast_bake(level, cells, tile).1));
        let (world, ours) = best_of(rounds, || bake(level, &level.document));
        let (world, tile) = (world?, tile.map_or("one".into(), |side| format!("{side} cells")));
        let count = level.corners().len().to_string();
        speed.row([name.to_string(), count, duration(ours), duration(theirs), tile, times(theirs / ours)]);
        ratios.push(theirs / ours);

        let lost = level.trips.iter().filter(|&&trip| !reaches(&world, level, trip)).count();
        let their_lost = level.trips.iter().filter(|&&trip| detour.path_in_space(trip).is_none()).count();
        let (error, inside) = Samples::of_navd(&world, level.walker.radius)?.judge(level);
        let (their_error, their_inside) = Samples::of_detour(&detour).judge(level);
        let meter = world.units_per_meter();
        truth.row([
            name.to_string(),
            level.trips.len().to_string(),
            format!("{lost} / {their_lost}"),
            format!("{:.2} / {:.1} cm", 100.0 * error / meter, 100.0 * their_error / meter),
            format!("{:.0} / {:.0} m²", inside / meter / meter, their_inside / meter / meter),
        ]);
    }
    speed.print();
    truth.print();
    Ok(ratios)
}

fn reaches(world: &World, level: &Level, trip: [DVec3; 2]) -> bool {
    world.path(&level.query(trip)).is_ok_and(|path| path.status == PathStatus::Complete && !path.heights.is_empty())
}

/// Each is given heights, and gives a height for each corner. Detour has the mesh that it searches fastest, among those
/// that lose the fewest routes, and only the routes that both find count.
fn paths(levels: &[(&str, Level)], rounds: usize, ratios: &mut Ratios) -> Result<()> {
    let headings = ["level", "routes", "navd", "with no index", "Detour", "navd vs Detour", "Detour's length"];
    let (mut table, mut speeds) = (Table::new("A path with its heights", &headings), Vec::new());
    let mut indexes = Table::new("Its index", &["level", "build time", "the level's memory", "with the index"]);
    for (name, level) in levels {
        let document = MapDocument { radii: vec![level.walker.radius], ..level.document.clone() };
        let (indexed, plain) = (World::new(document.clone())?, World::new(document)?);
        let (state, took) = cpu_time(|| indexed.build_index(usize::MAX));
        ensure!(state? == IndexState::Ready, "{name} has no index");
        indexes.row([name.to_string(), duration(took), bytes(plain.memory()), bytes(indexed.memory())]);
        let mut races = Vec::new();
        for (_, mut detour, _) in recast_bakes(level, USUAL) {
            let is_shared = |trip: &[DVec3; 2]| detour.path_in_space(*trip).is_some() && reaches(&plain, level, *trip);
            let trips: Vec<_> = level.trips.iter().copied().filter(is_shared).collect();
            let queries: Vec<_> = trips.iter().map(|&trip| level.query(trip)).collect();
            let [mut first, mut second] =
                [&indexed, &plain].map(|world| |job| crate::answers::length(world, &queries[job]));
            let mut third = |job| detour.path_in_space(trips[job]);
            races.extend(
                (!trips.is_empty()).then(|| race(10 * rounds, trips.len(), [&mut first, &mut second, &mut third])),
            );
        }
        let most = races.iter().map(|laps| laps[2].answers.len()).max().unwrap_or(0);
        let fullest = races.iter().filter(|laps| laps[2].answers.len() == most);
        let laps =
            fullest.min_by(|a, b| a[2].mean.total_cmp(&b[2].mean)).with_context(|| format!("no route on {name}"))?;
        let [length, plain_length, their_length] = laps.each_ref().map(|it| it.answers.iter().flatten().sum::<f64>());
        ensure!((length / plain_length - 1.0).abs() < 1e-6, "the index changes the paths of {name}");
        let [ours, online, theirs] = laps.each_ref().map(|laps| laps.mean);
        let cells =
            [duration(ours), duration(online), duration(theirs), times(theirs / ours), times(their_length / length)];
        table.row([name.to_string(), most.to_string()].into_iter().chain(cells));
        speeds.push([theirs / ours, theirs / online]);
    }
    table.print();
    indexes.print();
    ratios.add_mean("level_path_vs_detour", speeds.iter().map(|speed| speed[0]));
    ratios.add_mean("level_online_vs_detour", speeds.iter().map(|speed| speed[1]));
    Ok(())
}

/// A crate of a metre is put on the starts of trips, one at a time. Each edit is timed up to its first answer.
fn edits(levels: &[(&str, Level)], rounds: usize) -> Result<Vec<f64>> {
    let headings = ["level", "an edit", "a bake", "edit vs bake"];
    let (mut table, mut ratios) = (Table::new("Putting a crate on the floor", &headings), Vec::new());
    for (name, level) in levels {
        let (world, whole) = best_of(rounds, || bake(level, &level.document));
        let (world, mut total) = (world?, 0.0);
        for &trip in &level.trips[1..=CRATES] {
            let meshes = vec![cube(trip[0], world.units_per_meter()).named("new crate")];
            let edit = MapEdit { put: MapItems { meshes, ..MapItems::default() }, ..MapEdit::default() };
            let answer = |edited: World| edited.path(&level.query(level.trips[0])).map(|_| edited);
            let (edited, time) = best_of(rounds, || cpu_time(|| world.edit(&edit).and_then(answer)));
            ensure!(edited?.summary().stats != world.summary().stats, "a crate changes nothing on {name}");
            total += time;
        }
        let mean = total / CRATES as f64;
        table.row([name.to_string(), duration(mean), duration(whole), times(whole / mean)]);
        ratios.push(whole / mean);
    }
    table.print();
    Ok(ratios)
}

fn cube(foot: DVec3, side: f64) -> TriangleMesh {
    let corner = |bits: u8| DVec3::from([1, 2, 4].map(|bit| f64::from(u8::from(bits & bit != 0))));
    let vertices: Vec<_> =
        (0..8).map(|bits| (foot + (corner(bits) - DVec3::new(0.5, 0.0, 0.5)) * side).into()).collect();
    let faces = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
    TriangleMesh::new(vertices, faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect::<Vec<_>>())
}

/// Sixteen copies against one. A ratio of 1 is linear.
fn growth(levels: &[(&str, Level)], ratios: &mut Ratios) -> Result<()> {
    let headings = ["level", "triangles", "a bake", "most memory", "memory kept"];
    let (mut table, mut scalings) = (Table::new("A level tiled out", &headings), Vec::new());
    for (name, level) in levels {
        let mut measure = |side: u32, rounds: usize| -> Result<[f64; 2]> {
            let (document, copies) = (level.tiled_out(side), (side * side) as usize);
            let time = best_of(rounds, || bake(level, &document)).1;
            let (world, usage) = heap::measure(|| bake(level, &document).0);
            let count = (copies * level.corners().len()).to_string();
            table.row([name.to_string(), count, duration(time), bytes(usage.peak), bytes(usage.kept)]);
            world.map(|_| [time, usage.peak as f64].map(|cost| cost / copies as f64))
        };
        let (one, many) = (measure(1, 3)?, measure(4, 1)?);
        scalings.push([one[0] / many[0], one[1] / many[1]]);
    }
    table.print();
    ratios.add_mean("level_bake_scaling", scalings.iter().map(|scaling| scaling[0]));
    ratios.add_mean("level_memory_scaling", scalings.iter().map(|scaling| scaling[1]));
    Ok(())
}
