//! A map as the user wrote it, checked and made ready for baking.

mod catalog;
mod census;
mod changes;
mod edit;
mod frame;
mod ground;
mod joins;
mod layout;
pub(crate) mod outline;
mod piece;
mod projection;
mod tiling;
pub(crate) mod validate;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::{Arc, OnceLock};

use glam::DVec2;
use navd_api::{Limits, Link, MapDocument, MapItems, Point, Shape, Waypoint};

pub(crate) use self::catalog::Role;
use self::catalog::{Catalog, Item, Key, List, Thing};
use self::census::{Census, vertices_of};
pub use self::changes::{Changes, Region};
pub(crate) use self::frame::Frame;
pub(crate) use self::ground::{Ground, simplified};
pub(crate) use self::joins::{JoinLine, Joins};
use self::layout::Basis;
pub(crate) use self::layout::{Layout, Placed};
pub(crate) use self::piece::{HAIRLINE, Piece};
use self::projection::Projection;
use self::tiling::Detail;
pub(crate) use self::tiling::Tiling;
use crate::lattice::crossings::Tally;
use crate::{Cancel, Error, Result, budget};

const BYTES_PER_COST: usize = 80;
/// While the ground is being built.
const GROUND_BYTES_PER_VERTEX: usize = 400;

/// How much further than the weld a floor may end from a join, in lattice steps: what rounding can add.
const JOIN_SLACK: f64 = 8.0;

/// What no edit changes.
pub(crate) struct Settings {
    /// The document without its lists and costs.
    pub header: MapDocument,
    pub projection: Projection,
    pub units_per_meter: f64,
    pub limits: Limits,
    /// What the header's name and properties hold.
    label_bytes: usize,
}

/// A valid map. Clones are cheap, and an edit shares all that it leaves alone.
#[derive(Clone)]
pub(crate) struct Source {
    pub settings: Arc<Settings>,
    pub costs: Arc<BTreeMap<String, f64>>,
    pub census: Arc<Census>,
    pub layout: Arc<Layout>,
    catalog: Catalog,
    /// A map with no heights and no spans builds it on first use.
    ground: Arc<OnceLock<Ground>>,
}

impl Source {
    pub fn new(mut header: MapDocument, limits: Limits, cancel: &Cancel) -> Result<Self> {
        validate::header(&header, &limits)?;
        let costs = Arc::new(take(&mut header.costs));
        let items = MapItems {
            walkable: take(&mut header.walkable),
            obstacles: take(&mut header.obstacles),
            areas: take(&mut header.areas),
            links: take(&mut header.links),
            joins: take(&mut header.joins),
            waypoints: take(&mut header.waypoints),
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
            catalog.insert(item, None);
        }
        census.measure_floor(&catalog, &settings);
        let layout = empty_layout(&census, census.basis(settings.header.weld)?);
        let mut source = Self { settings, costs, census: Arc::new(census), layout, catalog, ground: Arc::default() };
        source.place_all(cancel)?;
        Ok(source)
    }

    /// Fills an empty layout.
    fn place_all(&mut self, cancel: &Cancel) -> Result<()> {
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
        let detail =
            pieces.flat_map(|piece| piece.ring.iter().map(|&point| Detail { level: piece.level, point, vertices: 1 }));
        let tiling = census.tiling(&layout.frame, layout.weld, &detail.collect::<Vec<_>>());
        self.layout = Arc::new(Layout::new(layout.basis(), tiling));
        self.place(&self.catalog.iter().map(|(key, _)| key).collect::<Vec<_>>(), cancel)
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
        if others.last().is_some_and(|key| key.0 == List::Joins) {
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
                let prepared = piece::prepare(shape, *role, settings, frame, ground, &tally);
                Some(prepared?.into())
            }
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
        if floors.any(|floor| !floor.pieces.is_empty()) { Ok(()) } else { Err(census::no_floor()) }
    }

    pub fn document(&self) -> MapDocument {
        let MapItems { walkable, obstacles, areas, links, joins, waypoints } = self.catalog.to_items();
        let costs = BTreeMap::clone(&self.costs);
        MapDocument { walkable, obstacles, areas, links, joins, waypoints, costs, ..self.settings.header.clone() }
    }

    /// About what the names and properties hold, which no limit but memory bounds.
    pub fn label_bytes(&self) -> usize {
        self.settings.label_bytes + self.census.label_bytes + self.costs.len() * BYTES_PER_COST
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

    /// The pieces of each enabled join, with its index in the document.
    pub fn joins(&self) -> impl Iterator<Item = (usize, &[Arc<Piece>])> {
        let enabled = self.catalog.list(List::Joins).enumerate().filter(|(_, item)| item.enabled);
        enabled.filter_map(|(index, item)| Some((index, &item.prepared.as_ref()?.pieces[..])))
    }

    /// The levels that each obstacle is on, in the document's order.
    pub fn obstacle_levels(&self) -> impl Iterator<Item = BTreeSet<i32>> {
        let obstacles = self.catalog.list(List::Shapes(Role::Obstacle));
        obstacles.map(|item| item.prepared.iter().flat_map(|it| &it.pieces).map(|piece| piece.level).collect())
    }

    /// Whether any floor is given a height.
    #[inline]
    pub fn has_heights(&self) -> bool {
        self.census.raised > 0
    }

    #[inline]
    pub fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| {
            let floors = self.catalog.list(List::Shapes(Role::Floor)).filter_map(|item| match &item.thing {
                Thing::Shape(_, shape) if item.enabled => Some((&**shape, &**item.prepared.as_ref()?)),
                _ => None,
            });
            Ground::new(floors, &self.settings, self.layout.frame)
        })
    }

    /// The bytes that the ground holds, divided among its sharers.
    pub fn ground_memory(&self) -> usize {
        self.ground.get().map_or(0, Ground::memory) / Arc::strong_count(&self.ground)
    }

    /// The ground's height at a point of a level, on a map with heights.
    #[inline]
    pub fn height_at(&self, point: DVec2, level: i32) -> Option<f64> {
        self.has_heights().then(|| self.ground().height_at(point, level))
    }

    /// The level that a user means: the one given, unless a height is. `None` where no floor `within` is at that height.
    #[inline]
    pub fn level_of(&self, point: DVec2, level: i32, height: Option<f64>, within: f64) -> Option<i32> {
        height.map_or(Some(level), |height| self.ground().level_at(point, height, within))
    }

    /// The enabled waypoints.
    pub fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.catalog.list(List::Waypoints).filter_map(|item| match &item.thing {
            Thing::Waypoint(waypoint) if item.enabled => Some(&**waypoint),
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
