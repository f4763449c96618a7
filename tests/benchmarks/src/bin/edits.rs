//! The cost of changing a map, against baking it again.

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use navd_api::{GraphKind, MapDocument, MapEdit, MapItems, PathQuery, Shape};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::heap;
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Ratios, Table, bytes, duration, times};
use navd_benchmarks::scene::{Scene, Trip};
use navd_benchmarks::timing::{Laps, best_of, cpu_time, one_thread, race};
use navgen::{Profile, World};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

const RADIUS: f64 = 0.4;
/// The free ground about a site, enough for an obstacle and a trip round it.
const CLEARING: f64 = 4.0;

fn main() -> Result<()> {
    let options = Options::parse(&["speed", "graphs", "index", "memory"], &[])?;
    let mut ratios = Ratios::default();
    if options.runs("speed") {
        let town = Town::new("Aurora", 100)?;
        one_thread(|| speed(&town, &options, &mut ratios))?;
    }
    if options.runs("graphs") {
        one_thread(|| graphs(&options, &mut ratios))?;
    }
    if options.runs("index") {
        indexed_paths(&Town::new("Aurora", 100)?, &options, &mut ratios)?;
    }
    if options.runs("memory") {
        memory(&Town::new("brc202d", 24)?)?;
    }
    ratios.print();
    Ok(())
}

/// A map with an open door at each of some sites.
struct Town {
    scene: Scene,
    sites: Vec<Site>,
}

/// A clearing, with a short trip across it.
struct Site {
    id: String,
    center: DVec2,
}

impl Town {
    fn new(map: &str, count: usize) -> Result<Self> {
        let mut scene = Scene::load(map)?;
        let navigator = World::new(scene.document.clone())?.navigator(&Profile::default())?;
        let mut sites: Vec<Site> = Vec::new();
        for center in scene.trips.iter().map(|trip| trip.from) {
            let mut clear = sites.iter().all(|site| site.center.distance(center) > 2.0 * CLEARING);
            let place = navigator.mesh().locate(center, 0).context("a trip starts outside the map")?;
            navigator.mesh().walls_near(place, CLEARING, |_| clear = false);
            if clear && sites.len() < count {
                sites.push(Site { id: format!("door {}", sites.len()), center });
            }
        }
        ensure!(sites.len() == count, "{map} has only {} clearings", sites.len());
        scene.document.radii = vec![RADIUS];
        scene.document.obstacles = sites.iter().map(|site| Shape { enabled: false, ..site.door() }).collect();
        Ok(Self { scene, sites })
    }
}

impl Site {
    fn door(&self) -> Shape {
        self.block(DVec2::ZERO, DVec2::new(0.1, 1.5)).named(&self.id)
    }

    /// A crate beside the door, in the way of the trip.
    fn obstacle(&self) -> Shape {
        self.block(DVec2::new(1.5, 0.1), DVec2::splat(0.5))
    }

    fn block(&self, offset: DVec2, half_size: DVec2) -> Shape {
        Shape::rect((self.center + offset - half_size).to_array(), (self.center + offset + half_size).to_array())
    }

    fn trip(&self) -> Trip {
        Trip::new(self.center - 3.0 * DVec2::X, self.center + 3.0 * DVec2::X)
    }
}

fn shutting<'a>(sites: impl IntoIterator<Item = &'a Site>) -> MapEdit {
    MapEdit { enable: sites.into_iter().map(|site| site.id.clone()).collect(), ..MapEdit::default() }
}

fn blocking<'a>(sites: impl IntoIterator<Item = &'a Site>) -> MapEdit {
    let obstacles = sites.into_iter().map(Site::obstacle).collect();
    MapEdit { put: MapItems { obstacles, ..MapItems::default() }, ..MapEdit::default() }
}

/// From an edit to the first exact answer beside it.
fn speed(town: &Town, options: &Options, ratios: &mut Ratios) -> Result<()> {
    let queries: Vec<_> = town.sites.iter().map(|site| site.trip().query(RADIUS)).collect();
    let (baked, rebake) = best_of(options.rounds(), || {
        let document = town.scene.document.clone();
        cpu_time(|| World::new(document).map(|world| (length(&world, &queries[0]), world)))
    });
    let (_, world) = baked?;

    let mut table = Table::new(
        format!("From an edit to the first answer beside it: {}, radius {RADIUS}, one thread", town.scene.name),
        &["change", "mean", "p99", "times as fast as a bake"],
    );
    table.row(["a full bake".to_owned(), duration(rebake), String::new(), String::new()]);
    let doors: Vec<_> = town.sites.iter().map(|site| shutting([site])).collect();
    let crates: Vec<_> = town.sites.iter().map(|site| blocking([site])).collect();
    for (change, ratio, edits, all_at_once) in [
        ("a door shuts", "toggle_vs_rebake", doors, shutting(&town.sites)),
        ("a new crate", "edit_vs_rebake", crates, blocking(&town.sites)),
    ] {
        // One round only: a second would find each edit's work already cached.
        let [laps] = race(1, edits.len(), [&mut |site| length(&world.edit(&edits[site]).ok()?, &queries[site])]);
        check_detours(&laps, &queries, world.edit(&all_at_once)?.document()).context(change)?;
        table.row([change.to_owned(), duration(laps.mean), duration(laps.p99), times(rebake / laps.mean)]);
        ratios.add(ratio, rebake / laps.mean);
    }
    table.print();
    Ok(())
}

/// Each trip went round its new obstacle, just as on a fresh bake of the changed map.
fn check_detours(laps: &Laps<Option<f64>>, queries: &[PathQuery], changed: MapDocument) -> Result<()> {
    let fresh = World::new(changed)?;
    for (&answer, query) in laps.answers.iter().zip(queries) {
        let shortest = length(&fresh, query).context("a fresh bake has no path")?;
        ensure!(shortest > query.to.x - query.from.x + 0.1, "the change is not in the way");
        check_exact(answer, shortest)?;
    }
    Ok(())
}

/// From an edit to the first answer on a grid or among waypoints, where the graph follows it and where it is built anew.
fn graphs(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let towns = ["brc202d", "AR0011SR", "scene_mp_2p_01", "Aurora"].map(|map| Town::new(map, 10));
    let towns = towns.into_iter().collect::<Result<Vec<_>>>()?;
    let mut table = Table::new(
        "From an edit to the first path beside it on a graph, one thread",
        &["graph", "change", "map", "followed", "built anew", "times as fast"],
    );
    let [toggle, put]: [fn(&Site) -> MapEdit; 2] = [|site| shutting([site]), |site| blocking([site])];
    for (graph, name) in [(GraphKind::Grid, "grid"), (GraphKind::Waypoints, "waypoints")] {
        for (change, kind, edit) in [("a door shuts", "toggle", toggle), ("a new crate", "edit", put)] {
            let mut gains = Vec::new();
            for town in &towns {
                let [followed, anew] = first_paths(town, graph, edit, options)?;
                let figures = [duration(followed), duration(anew), times(anew / followed)];
                table.row([name, change, &town.scene.name].map(str::to_owned).into_iter().chain(figures));
                gains.push(anew / followed);
            }
            ratios.add_mean(&format!("{name}_{kind}_vs_rebuild"), gains);
        }
    }
    table.print();
    Ok(())
}

/// The mean time for an edit and a path, from a world that has the graph and from one that has none.
fn first_paths(town: &Town, graph: GraphKind, edit: fn(&Site) -> MapEdit, options: &Options) -> Result<[f64; 2]> {
    let document = MapDocument { radii: Vec::new(), ..town.scene.document.clone() };
    let (built, bare, sites) = (World::new(document.clone())?, World::new(document)?, options.sample(&town.sites));
    let query = |site: &Site| PathQuery { graph, cell_size: Some(1.0), smooth: false, ..site.trip().query(0.0) };
    built.path(&query(sites[0]))?;
    let answer = |world: &World, site: &Site| world.edit(&edit(site))?.path(&query(site));
    let [followed, anew] = race(
        options.rounds(),
        sites.len(),
        [&mut |site| answer(&built, sites[site]), &mut |site| {
            bare.forget_graphs();
            answer(&bare, sites[site])
        }],
    );
    ensure!(followed.answers == anew.answers, "a graph that followed an edit gave another path than a new one");
    let mut paths = followed.answers.iter().zip(sites);
    let is_turned = paths.any(|(path, site)| path.is_ok() && *path != built.path(&query(site)));
    ensure!(is_turned, "no change is in the way");
    Ok([followed.mean, anew.mean])
}

/// The speed of paths all over an indexed map after some of its doors have shut.
fn indexed_paths(town: &Town, options: &Options, ratios: &mut Ratios) -> Result<()> {
    let open = World::new(MapDocument { radii: Vec::new(), ..town.scene.document.clone() })?;
    open.build_index(256 << 20)?;
    let (one, ten) = (open.edit(&shutting(&town.sites[..1]))?, open.edit(&shutting(&town.sites[..10]))?);
    let fresh = World::new(ten.document())?;
    let queries = options.sample(town.scene.trips.iter().map(|trip| trip.query(0.0)));
    let [open, one, ten, fresh] = one_thread(|| {
        let queries = &queries;
        let mut searches = [&open, &one, &ten, &fresh].map(|world| move |trip: usize| length(world, &queries[trip]));
        race(options.rounds(), queries.len(), searches.each_mut().map(|search| search as &mut dyn FnMut(_) -> _))
    });
    for (&answer, shortest) in ten.answers.iter().zip(&fresh.answers) {
        match shortest {
            Some(shortest) => check_exact(answer, *shortest)?,
            None => ensure!(answer.is_none(), "navd found a path that a fresh bake does not have"),
        }
    }

    let mut table = Table::new(format!("Paths on {} with its index kept", town.scene.name), &["doors", "mean", "p99"]);
    for (doors, laps) in [("all open", &open), ("1 shut", &one), ("10 shut", &ten), ("10 shut, no index", &fresh)] {
        table.row([doors.to_owned(), duration(laps.mean), duration(laps.p99)]);
    }
    table.print();
    ratios.add("toggled_vs_untouched", open.mean / one.mean);
    Ok(())
}

/// The worlds of many sessions, each with half of the doors shut and five barricades of its own.
fn memory(town: &Town) -> Result<()> {
    const SESSIONS: usize = 200;
    let (base, shared) = heap::measure(|| World::new(town.scene.document.clone()));
    let base = base?;
    let mut random = Pcg64::seed_from_u64(1);
    let mut session = |number: usize| -> Result<World> {
        let doors = shutting(town.sites.choose_multiple(&mut random, town.sites.len() / 2));
        let barricaded: Vec<_> = town.sites.choose_multiple(&mut random, 5).collect();
        // No two sessions have the same barricade, so none can share its bake.
        let offset = DVec2::new(1.5, number as f64 / SESSIONS as f64);
        let obstacles = barricaded.iter().map(|site| site.block(offset, DVec2::splat(0.5))).collect();
        let world = base.edit(&MapEdit { put: MapItems { obstacles, ..MapItems::default() }, ..doors })?;
        for site in barricaded {
            length(&world, &site.trip().query(RADIUS)).context("a barricade left no way round")?;
        }
        Ok(world)
    };
    let (worlds, all) = heap::measure(|| (0..SESSIONS).map(&mut session).collect::<Result<Vec<_>>>());
    let mut table = Table::new(
        format!(
            "Memory for the worlds of {} sessions on {}, with their own doors and barricades",
            worlds?.len(),
            town.scene.name
        ),
        &["the shared map", "all sessions", "each", "if each baked its own"],
    );
    table.row([shared.kept, all.kept, all.kept / SESSIONS, shared.kept * SESSIONS].map(bytes));
    table.print();
    Ok(())
}
