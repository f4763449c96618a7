//! A map's source with all that is baked and built from it: what every graph and question reads.

mod cache;
pub(crate) mod check;
mod graphs;
mod indexes;
mod meshes;
mod navigator;
mod roadmaps;
mod shapes;
mod solids;

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use glam::DVec2;
use navd_api::{Limits, MapDocument, MapEdit, MapSummary, Point, Rect, Warning};

use self::cache::Cache;
pub(crate) use self::cache::Footprint;
pub(crate) use self::graphs::OnMesh;
pub(crate) use self::indexes::IndexEntry;
use self::indexes::Indexes;
pub use self::navigator::{Navigator, Profile};
use self::roadmaps::Roadmaps;
use self::solids::LazySolids;
use crate::bake::BakeConfig;
use crate::mesh::Mesh;
use crate::search::Counters;
use crate::source::{Settings, Source, validate};
use crate::{Cancel, Result};

/// About what a vertex takes in the document and in its prepared rings.
const SOURCE_BYTES_PER_VERTEX: usize = 96;
/// A summary lists no more warnings than this.
const MOST_WARNINGS: usize = 100;

/// Settings of a world that are not part of its map.
#[derive(Clone, Debug)]
pub struct Options {
    /// The sizes past which maps, edits and questions are refused.
    pub limits: Limits,
    /// The bytes kept of meshes, grids and graphs that are built on demand. Default 512 MB.
    pub cache_bytes: usize,
    /// Stops the first bake.
    pub cancel: Cancel,
}

impl Default for Options {
    fn default() -> Self {
        Self { limits: Limits::default(), cache_bytes: 512 << 20, cancel: Cancel::default() }
    }
}

/// The inside of a [`World`](crate::World). Clones are cheap.
#[derive(Clone)]
pub(crate) struct NavData {
    state: Arc<State>,
    cancel: Cancel,
}

struct State {
    source: Source,
    /// The mesh of radius 0.
    base: Arc<Mesh>,
    /// Other meshes, and whatever else is derived from this world. A graph may be from before the last edits.
    cache: Cache,
    /// Meshes from before the last edits, to be patched when they are wanted.
    inherited: Vec<Arc<Mesh>>,
    baking: Mutex<()>,
    indexes: Indexes,
    roadmaps: Arc<Roadmaps>,
    solids: LazySolids,
    family: Arc<Family>,
}

/// What a world has in common with all that are edited from it.
struct Family {
    cache_bytes: usize,
    /// A mesh of each config that any of them has baked, so that the others only patch it.
    meshes: Cache,
    /// The latest grids and waypoint graphs of any of them, for those that have none to start from.
    graphs: Cache,
    /// The latest that any of them has built, for those that were edited before there was one.
    indexes: Indexes,
    searches: Counters,
}

impl NavData {
    /// Checks a map, and bakes it for radius 0 and for its `radii`.
    pub fn new(document: MapDocument, options: Options) -> Result<Self> {
        let Options { limits, cache_bytes, cancel } = options;
        check::radii(document.radii.iter().copied(), "/radii", &limits)?;
        let source = Source::new(document, limits, &cancel)?;
        let base = meshes::bake(&source, BakeConfig::BASE, None, None, &cancel)?;
        let family = Arc::new(Family {
            cache_bytes,
            meshes: Cache::new(cache_bytes),
            graphs: Cache::new(cache_bytes),
            indexes: Indexes::default(),
            searches: Counters::default(),
        });
        let (meshes, indexes, solids) = Default::default();
        let inherited = (meshes, Cache::new(cache_bytes));
        let data = Self::from_parts(source, base, inherited, indexes, Roadmaps::new(cache_bytes), solids, family);
        let baker = data.cancellable(cancel);
        for &radius in &data.state.source.settings.header.radii {
            baker.mesh(radius, &[])?;
        }
        Ok(data)
    }

    fn from_parts(
        source: Source,
        base: Arc<Mesh>,
        (inherited, cache): (Vec<Arc<Mesh>>, Cache),
        indexes: Indexes,
        roadmaps: Arc<Roadmaps>,
        solids: LazySolids,
        family: Arc<Family>,
    ) -> Self {
        let baking = Mutex::default();
        Self {
            state: Arc::new(State { source, base, cache, inherited, baking, indexes, roadmaps, solids, family }),
            cancel: Cancel::default(),
        }
    }

    /// The world after an edit. It costs in proportion to what the edit touches.
    pub fn edit(&self, edit: &MapEdit) -> Result<Self> {
        let source = self.state.source.edit(edit, &self.cancel)?;
        let base = meshes::bake(&source, BakeConfig::BASE, Some(&self.state.base), None, &self.cancel)?;
        let State { indexes, roadmaps, solids, family, .. } = &*self.state;
        let roadmaps =
            if self.source().keeps_bare(edit) { roadmaps.clone() } else { Roadmaps::new(family.cache_bytes) };
        Ok(Self::from_parts(
            source,
            base,
            (self.inherit(), self.state.cache.handed_on()),
            indexes.inherit(),
            roadmaps,
            solids.inherit(),
            family.clone(),
        ))
    }

    /// The same for one question, which can still be cancelled.
    pub fn supposing(&self, edit: &MapEdit) -> Result<Self> {
        Ok(self.edit(edit)?.cancellable(self.cancel.clone()))
    }

    /// The map's size and warnings. `id` and `revision` are left for whoever stores it.
    pub fn summary(&self) -> MapSummary {
        let (base, source) = (&self.state.base, self.source());
        let bounds = Some(base.bounds()).filter(|it| !it.is_empty()).unwrap_or(self.state.source.census.floor);
        let [min, max] = [bounds.min, bounds.max].map(|corner| self.to_point(base.frame().tidy(corner)));
        MapSummary {
            name: self.state.source.settings.header.name.clone(),
            bounds: Rect { min, max },
            stats: base.stats(),
            levels: self.levels().to_vec(),
            heights: self
                .levels()
                .iter()
                .filter(|_| source.has_heights())
                .map(|&it| source.ground().range(it))
                .collect(),
            index: self.index_state(),
            warnings: self.warnings(),
            ..MapSummary::default()
        }
    }

    fn warnings(&self) -> Vec<Warning> {
        let warning = |code: &str, detail: &str, pointer| Warning { code: code.into(), detail: detail.into(), pointer };
        let base = &self.state.base;
        let covered =
            base.bounds().is_empty().then(|| warning("no_free_space", "nothing is left to walk on", "".into()));
        let adrift = base.links_adrift().iter().map(|index| {
            warning(
                "link_adrift",
                "an end of the link is not in free space, so it is not used",
                format!("/links/{index}"),
            )
        });
        let loose = self.source().joins().filter(|(_, pieces)| !pieces.iter().any(|piece| base.bake.holds(piece)));
        let loose = loose.map(|(index, _)| {
            let detail = match self.source().has_meshes() {
                true => "navd numbers and joins the levels of a map with `meshes`, so the join has no effect",
                false => {
                    "the floors of its two levels nowhere end on the join from opposite sides, so it joins nothing"
                }
            };
            warning("join_adrift", detail, format!("/joins/{index}"))
        });
        let mut all = covered.into_iter().chain(self.state.source.warnings()).chain(adrift).chain(loose);
        let mut warnings: Vec<Warning> = all.by_ref().take(MOST_WARNINGS).collect();
        if let more @ 1.. = all.count() {
            warnings.push(warning("more_warnings", &format!("{more} more warnings are not listed"), "".into()));
        }
        warnings
    }

    pub fn polygon_count(&self) -> usize {
        self.state.base.polygon_slots()
    }

    /// About how many bytes it holds. What it shares with other worlds is divided among them.
    pub fn memory(&self) -> usize {
        let state = &self.state;
        let source = SOURCE_BYTES_PER_VERTEX * state.source.layout.vertices + state.source.label_bytes();
        (source + state.family.graphs.bytes()) / Arc::strong_count(&state.family)
            + state.source.ground_memory()
            + state.solids.memory()
            + state.base.memory()
            + state.cache.bytes()
            + state.indexes.memory()
            + self.roadmap_memory()
    }

    /// The same world, through a handle whose long work stops when `cancel` says so.
    pub fn cancellable(&self, cancel: Cancel) -> Self {
        Self { state: self.state.clone(), cancel }
    }

    /// Fails if this handle's work has been cancelled.
    pub fn check_cancelled(&self) -> Result<()> {
        self.cancel.check()
    }

    pub fn source(&self) -> &Source {
        &self.state.source
    }

    pub fn settings(&self) -> &Settings {
        &self.state.source.settings
    }

    /// Those that get a roadmap and an index: 0 and the map's `radii`.
    fn prepared_radii(&self) -> impl Iterator<Item = f64> {
        [0.0].into_iter().chain(self.settings().header.radii.iter().copied())
    }

    /// Shared with every world of the family.
    pub fn searches(&self) -> &Counters {
        &self.state.family.searches
    }

    /// The sizes past which input is refused.
    pub fn limits(&self) -> &Limits {
        &self.state.source.settings.limits
    }

    /// The levels that have a floor, lowest first.
    pub fn levels(&self) -> &[i32] {
        &self.state.source.layout.levels
    }

    /// The level of a place as a reply gives it: only where a question's own level may not be the answer.
    pub fn level_to_report(&self, level: i32) -> Option<i32> {
        (self.state.base.has_joins() || self.source().has_heights()).then_some(level)
    }

    /// A user's point in the plane where lengths are measured: itself, but in metres on a geographic map.
    /// One past the limit on coordinates is refused at `pointer`.
    #[inline]
    pub fn to_plane(&self, point: Point, pointer: &str) -> Result<DVec2> {
        validate::point(point, pointer, self.limits())?;
        Ok(self.state.source.settings.projection.to_plane(point))
    }

    /// A point of the plane in the user's coordinates.
    #[inline]
    pub fn to_point(&self, point: DVec2) -> Point {
        self.state.source.settings.projection.to_point(point)
    }

    /// Something derived from this world, built on first use. Threads that ask at once may each build it.
    pub(crate) fn cached<T: Footprint>(&self, key: impl Hash, build: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if let Some(value) = self.state.cache.get(&key) {
            return Ok(value);
        }
        let value = Arc::new(build()?);
        self.check_cancelled()?;
        self.state.cache.insert(key, value.clone());
        Ok(value)
    }
}
