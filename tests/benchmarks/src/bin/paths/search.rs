//! navd's four searches, Detour and polyanya, on the same trips through the same free space.

use anyhow::{Context, Result, ensure};
use navd_api::{Algorithm, IndexState, MapDocument, PathQuery};
use navd_benchmarks::answers::{check_exact, length};
use navd_benchmarks::options::Options;
use navd_benchmarks::peers::{Detour, Polyanya, Recast, Walls};
use navd_benchmarks::scene::{Scene, Trip};
use navd_benchmarks::timing::{Laps, one_thread, race, wall_time};
use navgen::{Profile, World};

use crate::INDEX_BUDGET;
use crate::own_mesh::OwnMesh;

/// The peers work in 32-bit floats, so lengths this close, as a share or in map units, count as equal.
const PEER_TOLERANCE: f64 = 1e-3;

/// Each answer is the length of a complete path.
pub type Search = Laps<Option<f64>>;

/// The results on one map at one radius.
pub struct Searches {
    pub name: String,
    pub index: Index,
    pub indexed: Search,
    pub roadmap: Search,
    /// With nothing built.
    pub online: Search,
    pub astar: Search,
    pub detour: Search,
    /// Only at radius 0, which is what Recast bakes here.
    pub detour_own: Option<OwnSearch>,
    pub polyanya: Search,
    pub polygons: usize,
    pub detour_polygons: usize,
}

pub struct Index {
    pub state: IndexState,
    pub bytes: usize,
    pub seconds: f64,
    /// The part of both that the roadmaps take.
    pub roadmaps: (usize, f64),
}

/// Detour on whichever of Recast's meshes it searches faster.
pub struct OwnSearch {
    pub search: Search,
    pub layout: &'static str,
    pub polygons: usize,
}

impl Searches {
    pub fn race(scene: &Scene, radius: f64, options: &Options) -> Result<Self> {
        let name = if radius > 0.0 { format!("{}, radius {radius}", scene.name) } else { scene.name.clone() };
        eprintln!("searching {name}");
        let document =
            MapDocument { radii: Vec::from_iter((radius > 0.0).then_some(radius)), ..scene.document.clone() };
        // Baked apart, as clones would share the index.
        let (plain, mapped, indexed) =
            (World::new(document.clone())?, World::new(document.clone())?, World::new(document)?);
        let (built, seconds) = wall_time(|| mapped.build_roadmaps());
        let roadmaps = built.map(|()| (mapped.memory().saturating_sub(plain.memory()), seconds))?;
        let (state, seconds) = wall_time(|| indexed.build_index(INDEX_BUDGET));
        let index = Index { state: state?, bytes: indexed.memory().saturating_sub(plain.memory()), seconds, roadmaps };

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
            let own = |recast: fn(&Walls) -> Result<Recast>| {
                (radius == 0.0).then(|| OwnMesh::new(&recast(&walls)?, &trips)).transpose()
            };
            let (mut tiled, mut whole) = (own(Recast::tiled)?, own(Recast::whole)?);
            let [indexed, roadmap, online, astar, detour, polyanya, on_tiled, on_whole] = race(
                options.rounds(),
                trips.len(),
                [
                    &mut |trip| length(&indexed, &best[trip]),
                    &mut |trip| length(&mapped, &best[trip]),
                    &mut |trip| length(&plain, &best[trip]),
                    &mut |trip| length(&plain, &classic[trip]),
                    &mut |trip| detour.path(trips[trip].from, trips[trip].to),
                    &mut |trip| polyanya.path(trips[trip].from, trips[trip].to),
                    &mut |trip| tiled.as_mut()?.path(trip),
                    &mut |trip| whole.as_mut()?.path(trip),
                ],
            );
            let detour_own = [(tiled, on_tiled, "tiled"), (whole, on_whole, "one tile")]
                .into_iter()
                .filter_map(|(mesh, search, layout)| {
                    let mesh = mesh?;
                    let search = Laps { mean: search.mean / mesh.share_found(), ..search };
                    Some(OwnSearch { search, layout, polygons: mesh.detour.polygons() })
                })
                .min_by(|a, b| a.search.mean.total_cmp(&b.search.mean));
            let polygons = mesh.polygons().count();
            Ok(Self {
                name,
                index,
                indexed,
                roadmap,
                online,
                astar,
                detour,
                detour_own,
                polyanya,
                polygons,
                detour_polygons,
            })
        })?;
        for (number, trip) in trips.iter().enumerate() {
            searches
                .check(number, trip.shortest.filter(|_| radius == 0.0))
                .with_context(|| format!("{}, from {} to {}", searches.name, trip.from, trip.to))?;
        }
        Ok(searches)
    }

    /// The exact searches give the published length, or else agree, and nobody finds a shorter way.
    fn check(&self, trip: usize, published: Option<f64>) -> Result<()> {
        let shortest = published.or(self.online.answers[trip]).context("navd found no path")?;
        check_exact(self.online.answers[trip], shortest).context("with no index")?;
        check_exact(self.roadmap.answers[trip], shortest).context("with a roadmap")?;
        check_exact(self.indexed.answers[trip], shortest).context("with the index")?;
        ensure!(self.astar.answers[trip].is_some(), "A* found no path");
        for (name, search) in self.rivals() {
            if let Some(length) = search.answers[trip] {
                ensure!(length >= shortest - slack(shortest), "{name} found {length}, below the shortest, {shortest}");
            }
        }
        Ok(())
    }

    pub fn rivals(&self) -> [(&str, &Search); 3] {
        [("A*", &self.astar), ("Detour", &self.detour), ("polyanya", &self.polyanya)]
    }

    pub fn path_vs_detour(&self) -> f64 {
        self.detour.mean / self.indexed.mean
    }

    pub fn path_vs_detour_own(&self) -> Option<f64> {
        Some(self.detour_own.as_ref()?.search.mean / self.indexed.mean)
    }

    pub fn online_vs_detour(&self) -> f64 {
        self.detour.mean / self.roadmap.mean
    }

    pub fn search_vs_detour(&self) -> f64 {
        self.detour.mean / self.online.mean
    }

    pub fn online_vs_detour_own(&self) -> Option<f64> {
        Some(self.detour_own.as_ref()?.search.mean / self.roadmap.mean)
    }

    pub fn path_vs_search(&self) -> f64 {
        self.online.mean / self.indexed.mean
    }

    pub fn search_vs_polyanya(&self) -> f64 {
        self.polyanya.mean / self.online.mean
    }

    pub fn astar_vs_detour(&self) -> f64 {
        self.detour.mean / self.astar.mean
    }
}

pub fn slack(length: f64) -> f64 {
    PEER_TOLERANCE * length.max(1.0)
}
