//! A map as the user wrote it, checked and made ready for baking.

mod catalog;
mod census;
mod changes;
mod edit;
mod frame;
mod layout;
pub(crate) mod outline;
mod piece;
mod projection;
pub(crate) mod validate;
mod warnings;

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use navd_api::{Limits, Link, MapDocument, MapItems, Waypoint};

pub(crate) use self::catalog::Role;
use self::catalog::{Catalog, Item, Key, List, Thing};
use self::census::{Census, vertices_of};
pub use self::changes::{Changes, Region};
pub(crate) use self::frame::{Frame, Tiling};
pub(crate) use self::layout::{Layout, Placed};
pub(crate) use self::piece::{HAIRLINE, Piece};
use self::projection::Projection;
use crate::lattice::crossings::Tally;
use crate::{Cancel, Error, Result};

/// What no edit changes.
pub(crate) struct Settings {
    /// The document without its lists and costs.
    pub header: MapDocument,
    pub projection: Projection,
    pub units_per_meter: f64,
    pub limits: Limits,
}

/// A valid map. Clones are cheap, and an edit shares all that it leaves alone.
#[derive(Clone)]
pub(crate) struct Source {
    pub settings: Arc<Settings>,
    pub costs: Arc<BTreeMap<String, f64>>,
    pub census: Arc<Census>,
    pub layout: Arc<Layout>,
    catalog: Catalog,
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
        let settings = Arc::new(Settings { header, projection, units_per_meter, limits });

        let (mut catalog, mut census) = (Catalog::default(), Census::default());
        for (index, item) in Item::all_of(items) {
            let place = |error: Error| error.under(format_args!("/{}/{index}", item.list().name()));
            item.validate(&settings.limits).map_err(place)?;
            if item.id().is_some_and(|id| catalog.key_of(id).is_some()) {
                return Err(place(item.duplicate()));
            }
            census.count(&item, 1, &settings);
            Tally::new(0, settings.limits.vertices).add(census.vertices).map_err(place)?;
            catalog.insert(item, None);
        }
        census.measure_floor(&catalog, &settings);
        let layout = Arc::new(census.layout(settings.header.weld)?);
        let mut source = Self { settings, costs, census: Arc::new(census), layout, catalog };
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
        self.check_floor()
    }

    /// Files the pieces of these things in the layout, preparing those that are new.
    fn place(&mut self, keys: &[Key], cancel: &Cancel) -> Result<()> {
        let (layout, settings) = (Arc::make_mut(&mut self.layout), &self.settings);
        for &key in keys {
            cancel.check()?;
            let Some(item) = self.catalog.get_mut(key) else { continue };
            layout.vertices += vertices_of(item, settings);
            let Thing::Shape(role, shape) = &item.thing else { continue };
            if item.prepared.is_none() {
                let tally = layout.tally(0, &settings.limits);
                item.prepared = Some(piece::prepare(shape, *role, settings, &layout.frame, &tally)?.into());
            }
            if let Some(prepared) = &item.prepared {
                layout.vertices += prepared.crossings;
                layout.insert(key, &prepared.pieces, item.enabled);
            }
        }
        layout.tally(0, &settings.limits).add(0)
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
