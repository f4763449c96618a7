//! The time from a map to its first answer, beside Recast.

use anyhow::{Context, Result, ensure};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Partition, Recast, Walls};
use navd_benchmarks::report::{Ratios, Table, duration, times};
use navd_benchmarks::scene::Scene;
use navd_benchmarks::timing::{best_of, cpu_time, one_thread};
use navgen::{Profile, World};

pub fn run(scenes: &[Scene], options: &Options, ratios: &mut Ratios) -> Result<()> {
    let mut table = Table::new(
        "From a map to its first answer, on one thread",
        &["map", "navd", "Recast", "times as fast", "Recast, monotone", "times as fast"],
    );
    let mut gains = Vec::new();
    for scene in scenes {
        eprintln!("baking {}", scene.name);
        let (world, ours) = first_answer(scene, options)?;
        let walls = Walls::of(world.navigator(&Profile::default())?.mesh());
        // A map of whole cells is exact at one voxel a cell. Any other gets the voxels that its queries were made on.
        let mut corners = scene.document.walkable.iter().flat_map(|shape| shape.polygon.iter().flatten());
        let on_grid = corners.all(|corner| corner.x.fract() == 0.0 && corner.y.fract() == 0.0);
        let recast = if on_grid { Recast::new(&walls, 1.0, 0.0)? } else { Recast::new(&walls, 0.125, 1.3)? };

        let trip = scene.longest_trip();
        let theirs = |partition| {
            let (answer, seconds) = best_of(options.rounds(), || {
                cpu_time(|| recast.bake(partition)?.path(trip.from, trip.to).context("Recast's mesh has no path"))
            });
            answer.map(|_| seconds).with_context(|| format!("{}, {partition:?}", scene.name))
        };
        let (watershed, monotone) = (theirs(Partition::Watershed)?, theirs(Partition::Monotone)?);
        table.row([
            scene.name.clone(),
            duration(ours),
            duration(watershed),
            times(watershed / ours),
            duration(monotone),
            times(monotone / ours),
        ]);
        gains.push((watershed / ours, monotone / ours));
    }
    table.print();
    ratios.add_mean("bake_vs_recast", gains.iter().map(|gain| gain.0));
    ratios.add_mean("bake_vs_recast_monotone", gains.iter().map(|gain| gain.1));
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
