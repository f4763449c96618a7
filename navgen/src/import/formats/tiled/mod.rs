//! Tiled maps, as XML or JSON.
//!
//! The `tiled` crate reads no JSON and unpacks layers without a bound, so both forms are read here into one model.

mod classes;
mod lattice;
mod levels;
mod library;
mod markers;
mod model;
mod objects;
mod outline;
mod templates;
mod tiles;
mod tilesets;
mod world;
mod xml;

use std::collections::BTreeMap;

use glam::{DMat2, DVec2, IVec2, UVec2};
use serde::de::DeserializeOwned;

use self::lattice::Lattice;
use self::levels::{Claims, Levels};
use self::library::Library;
use self::model::{Layer, Map, Orientation};
use self::tilesets::Sheets;
pub(super) use self::world::is_world;
use super::kit::{self, Amount, Figure, Item, Job, Labels, Mark, Role};
use crate::{Error, Result, json, text};

/// Reads one map.
struct Reader<'a, 'b> {
    job: &'a mut Job<'b>,
    library: &'a mut Library,
    /// The map's file, from the main file's folder.
    path: &'a str,
    /// Where the map lies in its world.
    origin: DVec2,
    lattice: Lattice,
    sheets: Sheets,
    shape_labels: Labels,
    claims: Claims,
    /// For each level, the layer that gives it a height.
    storeys: BTreeMap<i32, Labels>,
    /// The least and the greatest cell that has a tile.
    painted: Option<(IVec2, IVec2)>,
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let mut library = Library::new(job);
    job.draft.map.y_down = true;
    let mut levels = Levels::default();
    if is_world(bytes) {
        add_world(bytes, &mut library, &mut levels, job)?;
    } else {
        add_map(parse(bytes)?, "", None, &mut library, &mut levels, job)?;
    }
    library.classes.report(job);
    levels.report(&mut job.draft);
    Ok(())
}

fn add_world(bytes: &[u8], library: &mut Library, levels: &mut Levels, job: &mut Job) -> Result<()> {
    let maps = world::maps(bytes, job)?;
    let mut projection = None;
    for (path, corner) in &maps {
        let bytes = job.files.read("map", path)?;
        let mut add = || {
            let map: Map = parse(&bytes)?;
            let own = Lattice::new(&map)?.unproject();
            if *projection.get_or_insert(own) != own {
                return Err(Error::invalid("", "it is not seen from the same angle as the world's first map"));
            }
            add_map(map, path, Some(*corner), library, levels, job)
        };
        add().map_err(|error| kit::in_file(path, error))?;
    }
    let maps = Amount(maps.len(), "map");
    let units = if projection == Some(DMat2::IDENTITY) { ", in the world's pixels" } else { "" };
    job.draft.warn("world", format!("took {maps} as one{units}: paths cross where their floors touch"));
    Ok(())
}

/// Adds a map, alone or at `corner` of a world.
fn add_map(
    mut map: Map,
    path: &str,
    corner: Option<DVec2>,
    library: &mut Library,
    levels: &mut Levels,
    job: &mut Job,
) -> Result<()> {
    let lattice = Lattice::new(&map)?;
    let origin = corner.map_or(DVec2::ZERO, |corner| lattice.origin_in_world(corner, map.height));
    library.classes.fill(&map.class, &mut map.properties, job)?;
    let own = Labels::new([], &map.properties);
    let is_first = job.draft.map.grid.is_none();
    if is_first && map.orientation == Orientation::Isometric {
        let detail = format!(
            "the map is isometric, so points run along its two axes, as Tiled's objects do: a step of [x, y] is \
             [(x - y) * {}, (x + y) / 2] pixels on the screen",
            lattice.tile.x / lattice.tile.y / 2.0
        );
        job.draft.warn("isometric", detail);
    }
    let document = &mut job.draft.map;
    if is_first {
        document.grid = Some(lattice.grid(origin));
        document.units_per_meter = kit::quantity(&[&own], "units per meter")?.or(Some(lattice.meter()));
    }
    if corner.is_none() {
        document.name = own.get("name").map(str::to_owned);
        document.properties = (!map.properties.is_empty()).then(|| map.properties.into());
    }

    let start = job.draft.mark();
    let sheets = library.sheets(map.tilesets, path, job)?;
    let (shape_labels, claims, storeys) = (tilesets::shape_labels(), Claims::new(), BTreeMap::new());
    let mut reader =
        Reader { job, library, path, origin, lattice, sheets, shape_labels, claims, storeys, painted: None };
    for layer in map.layers {
        reader.add_layer(layer, &[], origin)?;
    }
    levels.settle(&reader.claims, start, &mut reader.job.draft);
    reader.add_ground(UVec2::new(map.width, map.height), map.infinite, start)
}

/// Reads a map, a tileset or a template in either form.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let lenient = kit::any_text(bytes);
    let lenient = lenient.trim_start();
    if !lenient.starts_with('<') {
        return json::parse(bytes);
    }
    let declaration = lenient.split('>').next().unwrap_or_default().to_lowercase();
    if !["iso-8859-1", "latin", "1252"].iter().any(|encoding| declaration.contains(encoding)) {
        text::decode(bytes)?;
    }
    serde_path_to_error::deserialize(xml::to_json(lenient)?)
        .map_err(|error| Error::invalid("", format!("{}: {}", error.path(), json::explain(&error.inner().to_string()))))
}

impl Reader<'_, '_> {
    fn add_layer(&mut self, mut layer: Layer, groups: &[&Labels], offset: DVec2) -> Result<()> {
        self.library.classes.fill(&layer.class, &mut layer.properties, self.job)?;
        let labels = Labels::new([layer.name.as_str(), &layer.class], &layer.properties);
        self.job.selector.offer(&labels);
        let chain = [&[&labels], groups].concat();
        let offset = offset + self.lattice.unproject() * DVec2::new(layer.offsetx, layer.offsety);
        let (objects, children) = (std::mem::take(&mut layer.objects), std::mem::take(&mut layer.layers));
        let in_layer = |error| kit::in_file(&format!("layer `{:.80}`", layer.name), error);
        let start = self.job.draft.mark();
        self.add_tiles(&layer, &chain, offset).map_err(in_layer)?;
        self.add_objects(objects, &chain, offset).map_err(in_layer)?;
        self.job.draft.raise(start, &chain);
        if labels.number("level").is_some() && labels.get("height").is_some() {
            self.storeys.insert(Role::level_of(&chain), labels.clone());
        }
        self.claims.push((start, self.job.draft.mark(), Role::level_of(&chain)));
        children.into_iter().try_for_each(|child| self.add_layer(child, &chain, offset))
    }

    /// Where no layer is the floor, all of the map is, on each level.
    fn add_ground(&mut self, size: UVec2, is_infinite: bool, start: Mark) -> Result<()> {
        if self.job.selector.chooses_floor(&self.job.draft, start) {
            return Ok(());
        }
        let (min, max) = match self.painted.filter(|_| is_infinite) {
            Some(painted) => {
                self.job.draft.warn("guessed_bounds", "the map is infinite, so the floor is the box round its tiles");
                painted
            }
            None if size.min_element() == 0 => return Err(Error::invalid("", "the map has no `width` or `height`")),
            None => {
                if is_infinite {
                    let detail = "the map is infinite and has no tiles, so the floor is its `width` by its `height`";
                    self.job.draft.warn("guessed_bounds", detail);
                }
                self.job.count_cells(size.x.into(), size.y.into())?;
                (IVec2::ZERO, size.as_ivec2() - 1)
            }
        };
        let mut cells = self.lattice.cells(min, max, self.job)?;
        for y in min.y..=max.y {
            (min.x..=max.x).for_each(|x| self.lattice.fill(&mut cells, IVec2::new(x, y)));
        }
        let ground = self.lattice.outlines(&cells, self.origin, self.job)?;
        for level in self.job.draft.levels_since(start) {
            let start = self.job.draft.mark();
            for polygon in &ground {
                self.job.draft.add(Figure::Polygon(polygon.clone()), &Role::floor(level), Item::default())?;
            }
            self.job.draft.raise(start, self.storeys.get(&level).as_slice());
        }
        Ok(())
    }
}
