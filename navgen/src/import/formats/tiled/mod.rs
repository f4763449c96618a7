//! Tiled maps, as XML or JSON.
//!
//! The `tiled` crate reads no JSON and unpacks layers without a bound, so both forms are read here into one model.

mod lattice;
mod model;
mod objects;
mod outline;
mod tiles;
mod tilesets;
mod xml;

use glam::{DVec2, IVec2, UVec2};
use serde::de::DeserializeOwned;

use self::lattice::Lattice;
use self::model::{Layer, Map};
use self::tilesets::{Sheets, Templates};
use super::kit::{self, Figure, Item, Job, Labels, Role};
use crate::{Error, Result, json, text};

struct Reader<'a, 'b> {
    job: &'a mut Job<'b>,
    lattice: Lattice,
    sheets: Sheets,
    templates: Templates,
    shape_labels: Labels,
    /// The least and the greatest cell that has a tile.
    painted: Option<(IVec2, IVec2)>,
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let map: Map = parse(bytes)?;
    let lattice = Lattice::new(&map)?;
    let own = Labels::new([], &map.properties);
    job.draft.map.grid = Some(lattice.grid());
    job.draft.map.units_per_meter = kit::Selector::number(&[&own], "units per meter")?.or(Some(lattice.meter()));
    job.draft.map.y_down = true;
    job.draft.map.name = own.get("name").map(str::to_owned);
    job.draft.map.properties = (!map.properties.is_empty()).then(|| map.properties.into());

    let sheets = Sheets::load(map.tilesets, "", job)?;
    let shape_labels = tilesets::shape_labels();
    let mut reader = Reader { job, lattice, sheets, templates: Templates::default(), shape_labels, painted: None };
    for layer in map.layers {
        reader.add_layer(layer, &[], DVec2::ZERO)?;
    }
    reader.add_ground(UVec2::new(map.width, map.height), map.infinite)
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
        let labels = Labels::new([layer.name.as_str(), &layer.class], &layer.properties);
        self.job.selector.offer(&labels);
        let chain = [&[&labels], groups].concat();
        let offset = offset + self.lattice.unproject() * DVec2::new(layer.offsetx, layer.offsety);
        let (objects, children) = (std::mem::take(&mut layer.objects), std::mem::take(&mut layer.layers));
        let in_layer = |error| kit::in_file(&format!("layer `{:.80}`", layer.name), error);
        self.add_tiles(&layer, &chain, offset).map_err(in_layer)?;
        objects.into_iter().try_for_each(|object| self.add_object(object, &chain, offset)).map_err(in_layer)?;
        children.into_iter().try_for_each(|child| self.add_layer(child, &chain, offset))
    }

    /// Where no layer is the floor, all of the map is, on each level.
    fn add_ground(&mut self, size: UVec2, is_infinite: bool) -> Result<()> {
        if self.job.selector.chooses_floor(&self.job.draft) {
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
        let ground = self.lattice.outlines(&cells, DVec2::ZERO, self.job)?;
        for level in self.job.draft.levels() {
            for polygon in &ground {
                self.job.draft.add(Figure::Polygon(polygon.clone()), &Role::floor(level), Item::default())?;
            }
        }
        Ok(())
    }
}
