//! The time from a map to its first answer, beside Recast and polyanya.

use anyhow::{Context, Result, ensure};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Partition, PolyanyaBake, Recast, Walls};
use navd_benchmarks::report::{Ratios, Table, duration};
use navd_benchmarks::scene::Scene;
use navd_benchmarks::timing::{best_of, cpu_time, one_thread};
use navgen::{Profile, World};

use crate::INDEX_BUDGET;

pub fn run(scenes: &[Scene], options: &Options, ratios: &mut Ratios) -> Result<()> {
    let mut table = Table::new(
        "From a map to its first answer, on one thread",
        &["map", "navd", "navd, with its index", "Recast, tiled", "tiled and monotone", "one tile", "polyanya"],
    );
    let mut gains = Vec::new();
    for scene in scenes {
        eprintln!("baking {}", scene.name);
        let (world, ours) = first_answer(scene, options)?;
        let walls = Walls::of(world.navigator(&Profile::default())?.mesh());
        let (tiled, whole) = (Recast::tiled(&walls)?, Recast::whole(&walls)?);
        let (built, index) = one_thread(|| cpu_time(|| world.build_index(INDEX_BUDGET)));
        built?;

        let trip = scene.longest_trip();
        let theirs = |recast: &Recast, partition| {
            let (answer, seconds) = best_of(options.rounds(), || {
                cpu_time(|| recast.bake(partition)?.path(trip.from, trip.to).context("Recast's mesh has no path"))
            });
            answer.map(|_| seconds).with_context(|| format!("{}, {partition:?}", scene.name))
        };
        let (watershed, monotone) = (theirs(&tiled, Partition::Watershed)?, theirs(&tiled, Partition::Monotone)?);
        let outlines = PolyanyaBake::new(&scene.document)?;
        let (answer, polyanya) = best_of(options.rounds(), || cpu_time(|| outlines.first_answer(trip.from, trip.to)));
        let (answer, shortest) = answer.zip(length(&world, &trip.query(0.0))).context("polyanya has no path")?;
        ensure!((answer / shortest - 1.0).abs() < 1e-4, "polyanya found {answer}, but the shortest is {shortest}");

        let figures = [ours, ours + index, watershed, monotone, theirs(&whole, Partition::Watershed)?, polyanya];
        table.row([scene.name.clone()].into_iter().chain(figures.map(duration)));
        let best = watershed.min(monotone);
        gains.push([best / ours, watershed / ours, best / (ours + index), polyanya / ours]);
    }
    table.print();
    let names = ["bake_vs_recast", "bake_vs_recast_watershed", "indexed_bake_vs_recast", "bake_vs_polyanya"];
    for (column, name) in names.iter().enumerate() {
        ratios.add_mean(name, gains.iter().map(|gain| gain[column]));
    }
    Ok(())
}

/// Bakes a scene and finds its longest trip, which leaves nothing to be baked later. Gives the time for both.
pub fn first_answer(scene: &Scene, options: &Options) -> Result<(World, f64)> {
    let trip = scene.longest_trip();
    let (baked, seconds) = one_thread(|| {
        best_of(options.rounds(), || {
            let document = scene.document.clone();
            cpu_time(|| World::new(document).map(|world| (length(&world, &trip.query(0.0)), world)))
        })
    });
    let (answer, world) = baked?;
    ensure!(answer.is_some(), "navd found no path on {}", scene.name);
    if let Some(shortest) = trip.shortest {
        check_exact(answer, shortest)?;
    }
    Ok((world, seconds))
}
