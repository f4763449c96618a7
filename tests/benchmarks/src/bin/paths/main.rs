//! Finding paths and baking meshes, beside Detour, polyanya and Recast.

mod bake;
mod fittings;
mod furnished;
mod growth;
mod own_mesh;
mod search;
mod tables;

use anyhow::Result;
use navd_benchmarks::options::Options;
use navd_benchmarks::report::Ratios;
use navd_benchmarks::scene::{HEADLINE_MAPS, Scene};

use crate::search::Searches;

/// The memory that an index may take.
const INDEX_BUDGET: usize = 256 << 20;
const AGENT_RADIUS: f64 = 0.4;

fn main() -> Result<()> {
    let options = Options::parse(
        &["search", "radius", "pillars", "links", "doors", "terrain", "bake", "batch", "scale"],
        &HEADLINE_MAPS,
    )?;
    let maps =
        || HEADLINE_MAPS.into_iter().filter(|map| options.uses(map)).map(Scene::load).collect::<Result<Vec<_>>>();
    let race = |scenes: &[Scene], radius| -> Result<Vec<_>> {
        scenes.iter().map(|scene| Searches::race(scene, radius, &options)).collect()
    };
    let mut ratios = Ratios::default();

    let points = if options.runs("search") { race(&maps()?, 0.0)? } else { Vec::new() };
    ratios.add_mean("path_vs_detour", points.iter().map(Searches::path_vs_detour));
    ratios.add_worst("path_vs_detour_worst", points.iter().map(Searches::path_vs_detour));
    ratios.add_mean("path_vs_detour_own", points.iter().filter_map(Searches::path_vs_detour_own));
    ratios.add_worst("path_vs_detour_own_worst", points.iter().filter_map(Searches::path_vs_detour_own));
    ratios.add_mean("online_vs_detour", points.iter().map(Searches::online_vs_detour));
    ratios.add_mean("online_vs_detour_own", points.iter().filter_map(Searches::online_vs_detour_own));
    ratios.add_mean("search_vs_detour", points.iter().map(Searches::search_vs_detour));
    ratios.add_mean("search_vs_polyanya", points.iter().map(Searches::search_vs_polyanya));
    ratios.add_mean("astar_vs_detour", points.iter().map(Searches::astar_vs_detour));

    let bodies = if options.runs("radius") { race(&maps()?, AGENT_RADIUS)? } else { Vec::new() };
    ratios.add_mean("radius_vs_detour", bodies.iter().map(Searches::path_vs_detour));
    ratios.add_worst("radius_vs_detour_worst", bodies.iter().map(Searches::path_vs_detour));

    let field = if options.runs("pillars") { race(&[Scene::pillars()], 0.0)? } else { Vec::new() };
    ratios.add_mean("pillars_vs_detour", field.iter().map(Searches::path_vs_detour));
    ratios.add_mean("pillars_vs_detour_own", field.iter().filter_map(Searches::path_vs_detour_own));

    let all: Vec<_> = [points, bodies, field].into_iter().flatten().collect();
    ratios.add_worst("path_vs_search_worst", all.iter().map(Searches::path_vs_search));
    tables::print(&all);

    furnished::run(&maps()?, &options, &mut ratios)?;
    if options.runs("bake") {
        bake::run(&maps()?, &options, &mut ratios)?;
    }
    if options.runs("batch") {
        growth::with_cores(&maps()?, &options, &mut ratios)?;
    }
    if options.runs("scale") {
        growth::with_size(&Scene::load("Aurora")?, &options, &mut ratios)?;
    }
    ratios.print();
    Ok(())
}
