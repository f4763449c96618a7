//! A map as the user wrote it, checked and made ready for baking.

mod bare;
mod bounded_mesh;
mod catalog;
mod census;
mod changes;
mod edit;
mod frame;
mod ground;
mod joins;
mod layout;
mod mesh_warnings;
mod meshes;
pub(crate) mod outline;
mod piece;
mod projection;
mod tiling;
pub(crate) mod validate;
mod validate_meshes;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};
use navd_api::{Limits, Link, MapDocument, MapItems, Point, Shape, UpAxis, Waypoint};

pub(crate) use self::catalog::Role;
use self::catalog::{Catalog, Item, Key, List, Thing};
use self::census::{Census, vertices_of};
pub use self::changes::{Changes, Region};
pub(crate) use self::frame::Frame;
pub(crate) use self::ground::{Ground, simplified};
pub(crate) use self::joins::{JoinLine, Joins};
use self::layout::Basis;
pub(crate) use self::layout::{Layout, Placed};
use self::meshes::Baked;
pub(crate) use self::piece::{HAIRLINE, Piece};
use self::projection::Projection;
use self::tiling::Detail;
pub(crate) use self::tiling::Tiling;
use crate::floors::Body;
use crate::lattice::crossings::Tally;
use crate::{Cancel, Error, Result, budget};

const BYTES_PER_COST: usize = 80;
/// While the ground is being built.
const GROUND_BYTES_PER_VERTEX: usize = 400;

/// How much further than the weld a floor may end from a join, in lattice steps: what rounding can add.
const JOIN_SLACK: f64 = 8.0;

/// What no edit changes.
pub(crate) struct Settings {
    /// The document without its lists, costs and speeds.
    pub header: MapDocument,
    pub projection: Projection,
    pub units_per_meter: f64,
    pub limits: Limits,
    /// What the header's name and properties hold.
    label_bytes: usize,
}

impl Settings {
    /// The axis of the meshes that points up.
    pub fn up(&self) -> UpAxis {
        self.header.bake.up.unwrap_or(UpAxis::Y)
    }

    /// The size of the body that floors are baked for.
    pub fn body(&self) -> Body {
        Body::new(&self.header.bake, self.units_per_meter)
    }
}

/// A valid map. Clones are cheap, and an edit shares all that it leaves alone.
#[derive(Clone)]
pub(crate) struct Source {
    pub settings: Arc<Settings>,
    pub costs: Arc<BTreeMap<String, f64>>,
    pub speeds: Arc<BTreeMap<String, f64>>,
    pub census: Arc<Census>,
    pub layout: Arc<Layout>,
    catalog: Catalog,
    /// On a map with meshes, all its floors and joins.
    baked: Option<Arc<Baked>>,
    /// A map with no heights and no spans builds it on first use.
    ground: Arc<OnceLock<Ground>>,
}

impl Source {
    pub fn new(mut header: MapDocument, limits: Limits, cancel: &Cancel) -> Result<Self> {
        validate::header(&header, &limits)?;
        validate_meshes::bake(&header.bake, &limits).map_err(|error| error.under("/bake"))?;
        let (costs, speeds) = (Arc::new(take(&mut header.costs)), Arc::new(take(&mut header.speeds)));
        let items = MapItems {
            walkable: take(&mut header.walkable),
            obstacles: take(&mut header.obstacles),
            areas: take(&mut header.areas),
            links: take(&mut header.links),
            joins: take(&mut header.joins),
            waypoints: take(&mut header.waypoints),
            meshes: take(&mut header.meshes),
            triggers: take(&mut header.triggers),
        };
        let (projection, units_per_meter) = (Projection::new(header.geo_origin), header.units_per_meter.unwrap_or(1.0));
        let label_bytes =
            header.name.as_ref().map_or(0, String::len) + header.properties.as_ref().map_or(0, budget::bytes_of);
        let settings = Arc::new(Settings { header, projection, units_per_meter, limits, label_bytes });

        let (mut catalog, mut census) = (Catalog::default(), Census::default());
        for (index, item) in Item::all_of(items) {
            let place = |error: Error| error.under(format_args!("/{}/{index}", item.list().name()));
            cancel.check()?;
            item.validate(&settings.limits).map_err(place)?;
            if item.id().is_some_and(|id| catalog.key_of(id).is_some()) {
                return Err(place(item.duplicate()));
            }
            census.count(&item, 1, &settings);
            Tally::new(0, settings.limits.vertices).add(census.vertices).map_err(place)?;
            validate_meshes::triangle_count(census.triangles, &settings.limits).map_err(place)?;
            catalog.insert(item, None);
        }
        census.measure_floor(&catalog, &settings);
        let (layout, census) = (empty_layout(&census, census.basis(&settings.header)?), Arc::new(census));
        let mut source = Self { settings, costs, speeds, census, layout, catalog, baked: None, ground: Arc::default() };
        source.bake_meshes(&[], cancel)?;
        source.place_all(cancel)?;
        Ok(source)
    }

    /// Lays everything out afresh.
    fn place_all(&mut self, cancel: &Cancel) -> Result<()> {
        self.layout = empty_layout(&self.census, self.census.basis(&self.settings.header)?);
        self.ground = Arc::default();
        self.place_baked();
        let keys: Vec<Key> = self.catalog.iter().map(|(key, _)| key).collect();
        for &key in &keys {
            self.catalog.get_mut(key).into_iter().for_each(|item| item.prepared = None);
        }
        self.place(&keys, cancel)?;
        self.retile(cancel)?;
        self.check_floor()
    }

    /// Files everything again if the tiles no longer suit the content.
    fn retile(&mut self, cancel: &Cancel) -> Result<()> {
        let (census, layout) = (&self.census, &self.layout);
        // The counts by tile are enough to show that nothing need change.
        if census.tiling(&layout.frame, layout.weld, &layout.detail()) == *layout.tiling {
            return Ok(());
        }
        let pieces = self.catalog.iter().filter_map(|(_, item)| item.prepared.as_ref()).flat_map(|it| &it.pieces);
        let pieces = pieces.chain(self.baked.iter().flat_map(|baked| baked.pieces()).flat_map(|(_, pieces)| pieces));
        let detail =
            pieces.flat_map(|piece| piece.ring.iter().map(|&point| Detail { level: piece.level, point, vertices: 1 }));
        let tiling = census.tiling(&layout.frame, layout.weld, &detail.collect::<Vec<_>>());
        self.layout = Arc::new(Layout::new(layout.basis(), tiling));
        self.place_baked();
        self.place(&self.catalog.iter().map(|(key, _)| key).collect::<Vec<_>>(), cancel)
    }

    /// Files all that is baked in an empty layout.
    fn place_baked(&mut self) {
        if let Some(baked) = self.baked.clone() {
            self.file_baked(baked.pieces());
        }
    }

    /// Files some of what is baked, and takes in all its joins.
    fn file_baked<'a>(&mut self, pieces: impl Iterator<Item = (Key, &'a [Arc<Piece>])>) {
        let layout = Arc::make_mut(&mut self.layout);
        for (key, pieces) in pieces {
            layout.vertices += pieces.iter().map(|piece| piece.ring.len()).sum::<usize>();
            layout.insert(key, pieces, true);
        }
        let joins = self.baked.iter().flat_map(|baked| baked.pieces()).filter(|(key, _)| key.0 == List::Joins);
        let joins = joins.flat_map(|(_, pieces)| pieces).map(|piece| &**piece);
        layout.joins = Arc::new(Joins::new(&layout.levels, joins, layout.weld + JOIN_SLACK));
    }

    /// Files the pieces of these things in the layout, preparing those that are new. `keys` is sorted.
    fn place(&mut self, keys: &[Key], cancel: &Cancel) -> Result<()> {
        let (floors, others) = keys.split_at(keys.partition_point(|key| key.0 == List::Shapes(Role::Floor)));
        if !floors.is_empty() {
            floors.iter().try_for_each(|&key| cancel.check().and_then(|()| self.place_one(key)))?;
            self.ground = Arc::default();
            if self.census.raised > 0 || self.census.spans > 0 {
                budget::reserve(GROUND_BYTES_PER_VERTEX * self.layout.vertices)?;
                self.ground();
            }
        }
        others.iter().try_for_each(|&key| cancel.check().and_then(|()| self.place_one(key)))?;
        if self.baked.is_none() && others.iter().any(|key| key.0 == List::Joins) {
            let pieces = self.joins().flat_map(|(_, pieces)| pieces).map(|piece| &**piece);
            let joins = Joins::new(&self.layout.levels, pieces, self.layout.weld + JOIN_SLACK);
            Arc::make_mut(&mut self.layout).joins = Arc::new(joins);
        }
        self.layout.tally(0, &self.settings.limits).add(0)
    }

    fn place_one(&mut self, key: Key) -> Result<()> {
        let Some(item) = self.catalog.get(key) else { return Ok(()) };
        let (settings, frame, vertices) = (&self.settings, &self.layout.frame, vertices_of(item, &self.settings));
        let prepared = match (&item.prepared, &item.thing) {
            (Some(prepared), _) => Some(prepared.clone()),
            (None, Thing::Shape(role, shape)) => {
                let (ground, tally) =
                    (shape.span.map(|_| self.ground()), self.layout.tally(vertices, &settings.limits));
                let lowered = self.on_lowest_floor(shape);
                let prepared =
                    piece::prepare(lowered.as_ref().unwrap_or(shape), *role, settings, frame, ground, &tally);
                let mut prepared = prepared?;
                // Among meshes, floors and their joins are what the bake makes of them.
                prepared.pieces.retain(|_| *role != Role::Floor || self.baked.is_none());
                Some(prepared.into())
            }
            (None, Thing::Join(_)) if self.baked.is_some() => Some(Arc::default()),
            (None, Thing::Join(join)) => Some(piece::prepare_join(join, settings, frame).into()),
            _ => None,
        };
        let layout = Arc::make_mut(&mut self.layout);
        layout.vertices += vertices;
        if let Some((prepared, item)) = prepared.zip(self.catalog.get_mut(key)) {
            layout.vertices += prepared.crossings;
            layout.insert(key, &prepared.pieces, item.enabled);
            item.prepared = Some(prepared);
        }
        Ok(())
    }

    fn check_floor(&self) -> Result<()> {
        let mut floors = self.catalog.list(List::Shapes(Role::Floor)).filter_map(|item| item.prepared.as_ref());
        if self.baked.is_some() || floors.any(|floor| !floor.pieces.is_empty()) {
            Ok(())
        } else {
            Err(census::no_floor())
        }
    }

    pub fn document(&self) -> MapDocument {
        let MapItems { walkable, obstacles, areas, links, joins, waypoints, meshes, triggers } =
            self.catalog.to_items();
        let (costs, speeds) = (BTreeMap::clone(&self.costs), BTreeMap::clone(&self.speeds));
        let header = self.settings.header.clone();
        MapDocument { walkable, obstacles, areas, links, joins, waypoints, meshes, triggers, costs, speeds, ..header }
    }

    /// About what the names and properties hold, which no limit but memory bounds.
    pub fn label_bytes(&self) -> usize {
        self.settings.label_bytes + self.census.label_bytes + (self.costs.len() + self.speeds.len()) * BYTES_PER_COST
    }

    /// About what [`document`](Self::document) allocates.
    pub fn document_bytes(&self) -> usize {
        self.label_bytes() + self.census.things * size_of::<Shape>() + self.census.vertices * size_of::<Point>()
    }

    pub fn is_enabled(&self, id: &str) -> bool {
        self.catalog.key_of(id).and_then(|key| self.catalog.get(key)).is_some_and(|item| item.enabled)
    }

    /// The enabled links, each with its index in the document.
    pub fn links(&self) -> impl Iterator<Item = (usize, &Arc<Link>)> {
        self.catalog.list(List::Links).enumerate().filter_map(|(index, item)| match &item.thing {
            Thing::Link(link) if item.enabled => Some((index, link)),
            _ => None,
        })
    }

    /// The links that are baked along ledges. Their ends have levels and no heights.
    pub fn leaps(&self) -> &[Arc<Link>] {
        self.baked.as_ref().map_or(&[], |baked| &baked.links)
    }

    #[inline]
    pub fn has_meshes(&self) -> bool {
        self.baked.is_some()
    }

    /// The pieces of each enabled join, with its index in the document.
    pub fn joins(&self) -> impl Iterator<Item = (usize, &[Arc<Piece>])> {
        let enabled = self.catalog.list(List::Joins).enumerate().filter(|(_, item)| item.enabled);
        enabled.filter_map(|(index, item)| Some((index, &item.prepared.as_ref()?.pieces[..])))
    }

    /// The enabled shapes of a role, each with its pieces.
    pub fn shapes(&self, role: Role) -> impl Iterator<Item = (&Shape, &[Arc<Piece>])> {
        self.catalog.list(List::Shapes(role)).filter_map(|item| match &item.thing {
            Thing::Shape(_, shape) if item.enabled => Some((&**shape, &item.prepared.as_ref()?.pieces[..])),
            _ => None,
        })
    }

    /// The obstacles that have `health`, each with whether it is enabled.
    pub fn breakables(&self) -> impl Iterator<Item = (&Shape, bool)> {
        let all = self.catalog.list(List::Shapes(Role::Obstacle)).filter_map(|item| match &item.thing {
            Thing::Shape(_, shape) if shape.health.is_some() => Some((&**shape, item.enabled)),
            _ => None,
        });
        all.take(self.census.breakables)
    }

    /// A walkable shape as triangles in space.
    pub fn floor_triangles(&self, shape: &Shape, frame: &Frame) -> Result<Vec<[DVec3; 3]>> {
        let tally = self.layout.tally(0, &self.settings.limits);
        let prepared = piece::prepare(shape, Role::Floor, &self.settings, frame, None, &tally)?;
        Ok(ground::triangles(shape, &prepared, &self.settings, frame))
    }

    /// The levels that each obstacle is on, in the document's order.
    pub fn obstacle_levels(&self) -> impl Iterator<Item = BTreeSet<i32>> {
        let obstacles = self.catalog.list(List::Shapes(Role::Obstacle));
        obstacles.map(|item| item.prepared.iter().flat_map(|it| &it.pieces).map(|piece| piece.level).collect())
    }

    /// Whether any floor is given a height.
    #[inline]
    pub fn has_heights(&self) -> bool {
        self.census.raised > 0 || self.has_meshes()
    }

    #[inline]
    pub fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| {
            if let Some(baked) = &self.baked {
                return Ground::baked(baked.floors.clone(), &self.settings, self.layout.frame);
            }
            let floors = self.catalog.list(List::Shapes(Role::Floor)).filter_map(|item| match &item.thing {
                Thing::Shape(_, shape) if item.enabled => Some((&**shape, &**item.prepared.as_ref()?)),
                _ => None,
            });
            Ground::new(floors, &self.settings, self.layout.frame)
        })
    }

    /// The bytes that the ground and the meshes hold, divided among its sharers.
    pub fn ground_memory(&self) -> usize {
        self.ground.get().map_or(0, Ground::memory) / Arc::strong_count(&self.ground) + self.mesh_memory()
    }

    /// The ground's height at a point of a level, on a map with heights.
    #[inline]
    pub fn height_at(&self, point: DVec2, level: i32) -> Option<f64> {
        self.has_heights().then(|| self.ground().height_at(point, level))
    }

    /// The level that a user means, and the point to look for on it. That is the level given, unless a height is, or it
    /// is level 0 among meshes. `None` where no floor `within` is at that height.
    #[inline]
    pub fn site_of(&self, point: DVec2, level: i32, height: Option<f64>, within: f64) -> Option<(DVec2, i32)> {
        match (height, &self.baked) {
            (Some(height), _) => self.ground().footing(point, height, within),
            (None, Some(baked)) if level == 0 => Some((point, baked.floors.lowest_level(point, within).unwrap_or(0))),
            (None, _) => Some((point, level)),
        }
    }

    /// The level here of what was a point of `level` in an `older` state of the map.
    pub fn level_after(&self, older: &Self, point: DVec2, level: i32) -> i32 {
        let is_same = self.baked.as_ref().map(Arc::as_ptr) == older.baked.as_ref().map(Arc::as_ptr);
        if is_same || !older.layout.levels.contains(&level) {
            return level;
        }
        let (ground, height) = (self.ground(), older.height_at(point, level).unwrap_or(0.0));
        let below = || self.baked.as_ref()?.floors.level_after(point, height);
        below().or_else(|| ground.nearest_level(point, height)).unwrap_or(level)
    }

    /// The enabled waypoints.
    pub fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.catalog.list(List::Waypoints).filter_map(|item| match &item.thing {
            Thing::Waypoint(waypoint) if item.enabled => Some(&**waypoint),
            _ => None,
        })
    }

    /// The enabled triggers.
    pub fn triggers(&self) -> impl Iterator<Item = &Shape> {
        self.catalog.list(List::Triggers).filter_map(|item| match &item.thing {
            Thing::Trigger(shape) if item.enabled => Some(&**shape),
            _ => None,
        })
    }

    /// How far an end is moved to reach free space, unless the question says otherwise.
    pub fn default_snap(&self, radius: f64) -> f64 {
        2.0 * radius + (0.05 * self.settings.units_per_meter).min(1e-3 * self.layout.frame.span())
    }
}

fn empty_layout(census: &Census, basis: Basis) -> Arc<Layout> {
    let tiling = census.tiling(&basis.0, basis.2, &[]);
    Arc::new(Layout::new(basis, tiling))
}
