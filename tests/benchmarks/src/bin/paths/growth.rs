//! How navd's speed grows with cores, and its costs with the size of the map.

use anyhow::{Context, Result, ensure};
use navd_api::{Limits, PathBatch};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::heap;
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Ratios, Table, bytes, duration, times};
use navd_benchmarks::scene::Scene;
use navd_benchmarks::timing::{best_of, one_thread, race, wall_time};
use navgen::World;

use crate::INDEX_BUDGET;
use crate::bake::first_answer;

/// The largest batch that is allowed, on one thread and on all.
pub fn with_cores(scenes: &[Scene], options: &Options, ratios: &mut Ratios) -> Result<()> {
    let all_threads = format!("{} threads", rayon::current_num_threads());
    let mut table = Table::new("Paths a second in a batch", &["map", "1 thread", &all_threads, "gain"]);
    let mut gains = Vec::new();
    for scene in scenes {
        eprintln!("batching {}", scene.name);
        let world = World::new(scene.document.clone())?;
        world.build_index(INDEX_BUDGET)?;
        let trips = options.sample(scene.trips.iter().cycle().take(Limits::default().batch_queries));
        let batch = PathBatch { queries: trips.iter().map(|trip| trip.query(0.0)).collect() };
        let rate = || -> Result<f64> {
            let (answers, seconds) = best_of(options.rounds(), || wall_time(|| world.paths(&batch)));
            let paths = answers?.results;
            ensure!(paths.len() == trips.len(), "the batch lost answers");
            for (path, trip) in paths.iter().zip(&trips) {
                check_exact(Some(path.length), trip.shortest.context("the trip has no published length")?)?;
            }
            Ok(trips.len() as f64 / seconds)
        };
        let (alone, together) = (one_thread(rate)?, rate()?);
        table.row([scene.name.clone(), format!("{alone:.0}"), format!("{together:.0}"), times(together / alone)]);
        gains.push(together / alone);
    }
    table.print();
    ratios.add_mean("batch_scaling", gains);
    Ok(())
}

/// A map beside ten joined copies of it. A ratio of 1 is linear growth.
pub fn with_size(scene: &Scene, options: &Options, ratios: &mut Ratios) -> Result<()> {
    let mut table = Table::new(
        format!("Growth with the size of the map, with {} allowed for the index", bytes(INDEX_BUDGET)),
        &["map", "first answer", "memory", "at peak", "index", "size", "at peak", "build time", "path", "no index"],
    );
    let (small_time, small_memory) = measure(scene, options, &mut table)?;
    let (large_time, large_memory) = measure(&scene.repeated(5, 2), options, &mut table)?;
    table.print();
    ratios.add("bake_scaling", 10.0 * small_time / large_time);
    ratios.add("memory_scaling", 10.0 * small_memory as f64 / large_memory as f64);
    Ok(())
}

/// Runs work in a pool that ends with it. Threads keep their search buffers, which would count as part of an index.
fn on_passing_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut threads = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new().spawn_handler(|thread| {
        threads.push(std::thread::spawn(|| thread.run()));
        Ok(())
    });
    let result = pool.build().expect("threads can be started").install(work);
    threads.into_iter().for_each(|thread| thread.join().expect("a thread panicked"));
    result
}

/// Adds a scene's row, and gives the time and the memory of its bake.
fn measure(scene: &Scene, options: &Options, table: &mut Table) -> Result<(f64, usize)> {
    const TRIPS: usize = 100;
    eprintln!("measuring {}", scene.name);
    let (plain, bake_time) = first_answer(scene, options)?;
    let (world, bake) = heap::measure(|| World::new(scene.document.clone()));
    let world = world?;
    // They are outside the index's budget.
    on_passing_threads(|| world.build_roadmaps())?;
    let ((state, index_time), index) =
        heap::measure(|| on_passing_threads(|| wall_time(|| world.build_index(INDEX_BUDGET))));
    ensure!(index.kept <= INDEX_BUDGET, "the index of {} takes {}, past its budget", scene.name, bytes(index.kept));

    let trips = scene.trips.iter().step_by(scene.trips.len().div_ceil(TRIPS));
    let queries = options.sample(trips.map(|trip| trip.query(0.0)));
    let [indexed, online] = one_thread(|| {
        race(
            options.rounds(),
            queries.len(),
            [&mut |trip| length(&world, &queries[trip]), &mut |trip| length(&plain, &queries[trip])],
        )
    });
    for (&answer, shortest) in indexed.answers.iter().zip(&online.answers) {
        check_exact(answer, shortest.context("navd found no path")?)?;
    }
    table.row([
        scene.name.clone(),
        duration(bake_time),
        bytes(bake.kept),
        bytes(bake.peak),
        format!("{:?}", state?),
        bytes(index.kept),
        bytes(index.peak),
        duration(index_time),
        duration(indexed.mean),
        duration(online.mean),
    ]);
    Ok((bake_time, bake.kept))
}
