//! Paths on maps with links, doors or terrain, beside Detour with the same.

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use navd_api::{MapDocument, MatrixQuery, PathQuery, PathStatus};
use navd_benchmarks::answers::check_exact;
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Detour, Walls};
use navd_benchmarks::report::{Ratios, Table, duration, times};
use navd_benchmarks::scene::{Scene, TERRAINS, Trip};
use navd_benchmarks::timing::{cpu_time, race, wall_time};
use navgen::{Navigator, Profile, World};

use crate::search::slack;
use crate::{INDEX_BUDGET, fittings};

/// The reference on terrain takes so long that each map's trips are thinned evenly to about this many.
const TERRAIN_TRIPS: usize = 300;
/// The most that a path over terrain may cost, as a multiple of the reference.
const MOST_ON_TERRAIN: f64 = 1.02;
/// Detour's paths over terrain are priced at points this far apart.
const PRICING_STEP: f64 = 0.05;

/// One map, as both have it.
struct Course {
    /// With all that navd builds ahead, and with nothing.
    ready: World,
    plain: World,
    build_time: f64,
    detour: Detour,
}

pub fn run(scenes: &[Scene], options: &Options, ratios: &mut Ratios) -> Result<()> {
    let courses = [
        ("links", "links", "50 links, half of them one-way", with_links as fn(&Scene) -> Result<Course>),
        ("doors", "doors", "10 of 50 doors shut since the index was built", with_doors),
        ("doors", "reindexed_doors", "those doors shut, and the index built again", with_lasting_doors),
        ("terrain", "terrain", "200 patches of mud and road", with_terrain),
    ];
    for (section, ratio, title, lay_out) in courses.into_iter().filter(|course| options.runs(course.0)) {
        let headings = [
            "map",
            "trips",
            "navd",
            "its first round",
            "nothing built",
            "Detour",
            "by the index",
            "built in",
            "navd's worst",
            "Detour's worst",
        ];
        let (mut table, mut gains) = (Table::new(format!("Paths with {title}: mean (p99)"), &headings), Vec::new());
        for scene in scenes {
            let mut course = lay_out(scene)?;
            let row = course.race(scene, options).with_context(|| format!("{section} on {}", scene.name))?;
            table.row([scene.name.clone()].into_iter().chain(row.1));
            gains.push(row.0);
        }
        table.print();
        ratios.add_mean(&format!("{ratio}_vs_detour"), gains.iter().map(|gain| gain[0]));
        if ratio == "doors" {
            ratios.add_mean("fresh_doors_vs_detour", gains.iter().map(|gain| gain[1]));
        }
    }
    Ok(())
}

fn navigator(world: &World) -> Result<Navigator> {
    Ok(world.navigator(&Profile::default())?)
}

fn with_links(scene: &Scene) -> Result<Course> {
    let bare = navigator(&World::new(scene.document.clone())?)?;
    let links = fittings::links(scene, &bare);
    let detour = Detour::with_links(&Walls::of(bare.mesh()), &links)?;
    Course::new(MapDocument { links, ..scene.document.clone() }, |_| Ok(detour))
}

fn with_doors(scene: &Scene) -> Result<Course> {
    let (document, shut) = fittings::doors(scene, &navigator(&World::new(scene.document.clone())?)?)?;
    let mut course = Course::new(document, |world| {
        let mesh = navigator(world)?.mesh().clone();
        // Where two doors overlap, one that will be shut counts.
        let door = |polygon| mesh.obstacles_over(polygon).max_by_key(|id| shut.enable.iter().any(|it| it == id));
        Detour::with_areas(&mesh, |polygon| door(polygon).map_or(0, |id| id.parse().expect("doors are numbered")))
    })?;
    for door in &shut.enable {
        course.detour.shut(door.parse()?);
    }
    Ok(Course { ready: course.ready.edit(&shut)?, plain: course.plain.edit(&shut)?, ..course })
}

/// What the server does in the background after an edit of a map, or of a session that is asked many paths.
fn with_lasting_doors(scene: &Scene) -> Result<Course> {
    let course = with_doors(scene)?;
    let (built, build_time) = wall_time(|| course.ready.build_index(INDEX_BUDGET));
    built?;
    Ok(Course { build_time, ..course })
}

fn with_terrain(scene: &Scene) -> Result<Course> {
    Course::new(scene.with_terrain(), |world| {
        let mesh = navigator(world)?.mesh().clone();
        let kind = |polygon| TERRAINS.iter().position(|terrain| Some(terrain.0) == mesh.area_type(polygon));
        let mut detour = Detour::with_areas(&mesh, |polygon| kind(polygon).map_or(0, |kind| kind as u8 + 1))?;
        detour.set_costs(&[1.0, TERRAINS[0].1, TERRAINS[1].1]);
        Ok(detour)
    })
}

impl Course {
    fn new(document: MapDocument, detour: impl FnOnce(&World) -> Result<Detour>) -> Result<Self> {
        let (ready, plain) = (World::new(document.clone())?, World::new(document)?);
        let (built, build_time) = wall_time(|| ready.build_index(INDEX_BUDGET));
        built?;
        Ok(Self { detour: detour(&plain)?, ready, plain, build_time })
    }

    /// How many times as fast navd is, in its best round and in its first, and a row of the table.
    fn race(&mut self, scene: &Scene, options: &Options) -> Result<([f64; 2], Vec<String>)> {
        let Self { ready, plain, build_time, detour } = self;
        let navigator = navigator(plain)?;
        let stride = if navigator.is_uniform() { 1 } else { scene.trips.len().div_ceil(TERRAIN_TRIPS) };
        // A search that fails floods Detour's mesh, which would count against it.
        let is_joined = |trip: &&Trip| fittings::joins(navigator.mesh(), trip.from, trip.to);
        let mut trips = options.sample(scene.trips.iter().step_by(stride).filter(is_joined));
        let count = trips.len();
        trips.retain(|trip| detour.path(trip.from, trip.to).is_some());
        ensure!(trips.len() * 100 >= count * 99, "Detour finds only {} of {count} paths", trips.len());

        let queries: Vec<_> = trips.iter().map(|trip| trip.query(0.0)).collect();
        let lanes: [&mut dyn FnMut(usize) -> _; 2] =
            [&mut |trip| cost(ready, &queries[trip]), &mut |trip| detour.path(trips[trip].from, trips[trip].to)];
        let [ours, theirs] = race(options.rounds(), trips.len(), lanes);
        let (searched, search_time) = cpu_time(|| queries.iter().map(|query| cost(plain, query)).collect::<Vec<_>>());
        let mut worst = [1.0_f64; 2];
        for (number, query) in queries.iter().enumerate() {
            let context = || format!("from {:?} to {:?}", query.from, query.to);
            let (found, mut least) = ours.answers[number].zip(searched[number]).with_context(context)?;
            let mut rival = theirs.answers[number].with_context(context)?;
            if navigator.is_uniform() {
                check_exact(Some(found), least).with_context(context)?;
                ensure!(
                    rival >= least - slack(least),
                    "Detour found {rival}, below the shortest, {least}, {}",
                    context()
                );
            } else {
                least = least.min(found).min(finely_searched(plain, query)?);
                ensure!(found <= MOST_ON_TERRAIN * least, "navd found {found}, where {least} will do, {}", context());
                rival = detour_price(detour, trips[number], &navigator).with_context(context)?;
            }
            worst = [worst[0].max(found / least), worst[1].max(rival / least)];
        }
        let counts: Vec<_> = ready.searches().iter().collect();
        let by_index = 100.0 * counts[0].1 as f64 / counts.iter().map(|count| count.1).sum::<u64>() as f64;
        let [own, rival] = [&ours, &theirs].map(|laps| format!("{} ({})", duration(laps.mean), duration(laps.p99)));
        let mut row =
            vec![trips.len().to_string(), own, duration(ours.first), duration(search_time / trips.len() as f64), rival];
        row.extend([format!("{by_index:.0}%"), duration(*build_time), format!("{:.3}×", worst[0]), times(worst[1])]);
        Ok(([ours.mean, ours.first].map(|ours| theirs.mean / ours), row))
    }
}

fn cost(world: &World, query: &PathQuery) -> Option<f64> {
    let path = world.path(query).expect("a benchmark asks valid questions");
    (path.status == PathStatus::Complete).then_some(path.cost)
}

/// A matrix searches terrain twice as finely as a path does.
fn finely_searched(world: &World, query: &PathQuery) -> Result<f64> {
    let matrix = MatrixQuery { sources: vec![query.from], targets: vec![query.to], ..MatrixQuery::default() };
    world.matrix(&matrix)?.costs[0][0].context("the matrix has no way")
}

fn detour_price(detour: &mut Detour, trip: &Trip, navigator: &Navigator) -> Option<f64> {
    let corners = detour.corners([trip.from, trip.to].map(|end| DVec3::new(end.x, 0.0, end.y)))?;
    let rate = |point| navigator.mesh().nearest(point, 0, 1.0).map_or(1.0, |place| navigator.multiplier(place.polygon));
    let leg_price = |leg: &[[f32; 3]]| {
        let [from, to] = [leg[0], leg[1]].map(|[x, _, y]| DVec2::new(x.into(), y.into()));
        let steps = (from.distance(to) / PRICING_STEP).ceil().max(1.0);
        (0..steps as u32).map(|step| rate(from.lerp(to, (f64::from(step) + 0.5) / steps))).sum::<f64>()
            * from.distance(to)
            / steps
    };
    Some(corners.windows(2).map(leg_price).sum())
}
