//! navd's three searches, Detour and polyanya, on the same trips through the same free space.

use anyhow::{Context, Result, ensure};
use navd_api::{Algorithm, IndexState, MapDocument, PathQuery};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Detour, Polyanya, Walls};
use navd_benchmarks::report::{Table, bytes, duration, times};
use navd_benchmarks::scene::{Scene, Trip};
use navd_benchmarks::timing::{Laps, one_thread, race, wall_time};
use navgen::{Profile, World};

use crate::INDEX_BUDGET;

/// The peers work in 32-bit floats, so lengths this close, as a share or in map units, count as equal.
const PEER_TOLERANCE: f64 = 1e-3;

/// Each answer is the length of a complete path.
type Search = Laps<Option<f64>>;

/// The results on one map at one radius.
pub struct Searches {
    name: String,
    index: Index,
    indexed: Search,
    online: Search,
    astar: Search,
    detour: Search,
    polyanya: Search,
    polygons: usize,
    detour_polygons: usize,
}

struct Index {
    state: IndexState,
    bytes: usize,
    seconds: f64,
}

impl Searches {
    pub fn race(scene: &Scene, radius: f64, options: &Options) -> Result<Self> {
        let name = if radius > 0.0 { format!("{}, radius {radius}", scene.name) } else { scene.name.clone() };
        eprintln!("searching {name}");
        let document =
            MapDocument { radii: Vec::from_iter((radius > 0.0).then_some(radius)), ..scene.document.clone() };
        // Baked twice, as clones would share the index.
        let (plain, indexed) = (World::new(document.clone())?, World::new(document)?);
        let (state, seconds) = wall_time(|| indexed.build_index(INDEX_BUDGET));
        let index = Index { state: state?, bytes: indexed.memory().saturating_sub(plain.memory()), seconds };

        let navigator = plain.navigator(&Profile { radius, ..Profile::default() })?;
        let mesh = navigator.mesh();
        // A body does not fit everywhere that a point does.
        let fits = |trip: &&Trip| match (mesh.locate(trip.from, 0), mesh.locate(trip.to, 0)) {
            (Some(from), Some(to)) => mesh.reaches(from.polygon, to.polygon),
            _ => false,
        };
        let trips = options.sample(scene.trips.iter().filter(|trip| radius == 0.0 || fits(trip)));
        let best: Vec<_> = trips.iter().map(|trip| trip.query(radius)).collect();
        let classic: Vec<_> =
            best.iter().map(|query| PathQuery { algorithm: Algorithm::Astar, ..query.clone() }).collect();
        let walls = Walls::of(mesh);

        let searches = one_thread(|| -> Result<_> {
            let (mut detour, polyanya) = (Detour::new(&walls)?, Polyanya::new(&walls)?);
            let detour_polygons = detour.polygons();
            let [indexed, online, astar, detour, polyanya] = race(
                options.rounds(),
                trips.len(),
                [
                    &mut |trip| length(&indexed, &best[trip]),
                    &mut |trip| length(&plain, &best[trip]),
                    &mut |trip| length(&plain, &classic[trip]),
                    &mut |trip| detour.path(trips[trip].from, trips[trip].to),
                    &mut |trip| polyanya.path(trips[trip].from, trips[trip].to),
                ],
            );
            let polygons = mesh.polygons().count();
            Ok(Self { name, index, indexed, online, astar, detour, polyanya, polygons, detour_polygons })
        })?;
        for (number, trip) in trips.iter().enumerate() {
            searches
                .check(number, trip.shortest.filter(|_| radius == 0.0))
                .with_context(|| format!("{}, from {} to {}", searches.name, trip.from, trip.to))?;
        }
        Ok(searches)
    }

    /// Both exact searches give the published length, or else agree, and nobody finds a shorter way.
    fn check(&self, trip: usize, published: Option<f64>) -> Result<()> {
        let shortest = published.or(self.online.answers[trip]).context("navd found no path")?;
        check_exact(self.online.answers[trip], shortest).context("with no index")?;
        check_exact(self.indexed.answers[trip], shortest).context("with the index")?;
        ensure!(self.astar.answers[trip].is_some(), "A* found no path");
        for (name, search) in self.rivals() {
            if let Some(length) = search.answers[trip] {
                ensure!(length >= shortest - slack(shortest), "{name} found {length}, below the shortest, {shortest}");
            }
        }
        Ok(())
    }

    fn rivals(&self) -> [(&str, &Search); 3] {
        [("A*", &self.astar), ("Detour", &self.detour), ("polyanya", &self.polyanya)]
    }

    /// The share of a search's paths that are the shortest, how long the worst is, and how many it did not find.
    fn quality(&self, search: &Search) -> String {
        let found: Vec<_> = search.answers.iter().zip(&self.online.answers).filter_map(|(a, b)| a.zip(*b)).collect();
        let exact = found.iter().filter(|&&(length, shortest)| length <= shortest + slack(shortest)).count();
        let worst = found.iter().map(|(length, shortest)| length / shortest).fold(1.0, f64::max);
        let summary = format!("{:.1}%, {}", 100.0 * exact as f64 / search.answers.len() as f64, times(worst));
        match search.answers.len() - found.len() {
            0 => summary,
            missed => format!("{summary}, {missed} not found"),
        }
    }

    pub fn path_vs_detour(&self) -> f64 {
        self.detour.mean / self.indexed.mean
    }

    pub fn path_vs_online(&self) -> f64 {
        self.online.mean / self.indexed.mean
    }

    pub fn online_vs_polyanya(&self) -> f64 {
        self.polyanya.mean / self.online.mean
    }

    pub fn astar_vs_detour(&self) -> f64 {
        self.detour.mean / self.astar.mean
    }
}

fn slack(length: f64) -> f64 {
    PEER_TOLERANCE * length.max(1.0)
}

pub fn print(rows: &[Searches]) {
    let mut speed = Table::new(
        "Time for a path on one thread: mean (p99)",
        &["map", "trips", "navd", "navd, no index", "navd, A*", "Detour", "polyanya"],
    );
    let mut gains = Table::new("Times as fast", &["map", "navd vs Detour", "no index vs polyanya", "A* vs Detour"]);
    let mut quality = Table::new(
        "Paths that are the shortest, and the worst over the shortest (navd's default: all, checked)",
        &["map", "navd, A*", "Detour", "polyanya"],
    );
    let mut sizes = Table::new(
        format!(
            "Meshes, and the index built on {} threads (with a radius, also that for 0)",
            rayon::current_num_threads()
        ),
        &["map", "polygons", "Detour's", "index", "size", "build time"],
    );
    for row in rows {
        let name = || [row.name.clone()].into_iter();
        let laps = [&row.indexed, &row.online, &row.astar, &row.detour, &row.polyanya]
            .map(|search| format!("{} ({})", duration(search.mean), duration(search.p99)));
        speed.row(name().chain([row.online.answers.len().to_string()]).chain(laps));
        gains.row(name().chain([row.path_vs_detour(), row.online_vs_polyanya(), row.astar_vs_detour()].map(times)));
        quality.row(name().chain(row.rivals().map(|(_, search)| row.quality(search))));
        sizes.row(name().chain([
            row.polygons.to_string(),
            row.detour_polygons.to_string(),
            format!("{:?}", row.index.state),
            bytes(row.index.bytes),
            duration(row.index.seconds),
        ]));
    }
    [speed, gains, quality, sizes].iter().for_each(Table::print);
}
