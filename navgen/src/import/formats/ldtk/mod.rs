//! LDtk projects: levels are floor, IntGrid values are walls or terrain, and entities are waypoints.

mod model;

use std::collections::BTreeMap;

use glam::{DVec2, UVec2};

use self::model::{Definitions, Field, Layer, Level, Project};
use super::kit::{self, Amount, Fate, Figure, Form, Guess, Item, Job, Labels, Mark, Properties, Role};
use crate::{Error, Result, json};

/// The labels of each IntGrid value, by its layer's uid and its number.
type Values = BTreeMap<(i64, u32), Labels>;

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let mut project: Project = json::parse(bytes)?;
    let Some(definitions) = project.defs.take() else {
        return Err(Error::invalid("", "this is one level of an LDtk project: send the .ldtk file with its levels"));
    };
    let values = label_values(&definitions);
    values.values().for_each(|value| job.selector.offer(value));
    let worlds = if project.worlds.is_empty() { vec![project] } else { project.worlds };
    if worlds.len() > 1 {
        let names = kit::list(worlds.iter().map(|world| &world.identifier));
        job.draft.warn("several_worlds", format!("the worlds {names} lie on levels 0, 100 and so on"));
    }

    let (mut floors, mut finest) = (Vec::new(), (true, f64::INFINITY));
    let mut parted = 0;
    for (base, world) in (0..).step_by(100).zip(worlds) {
        // Linear layouts store no positions, so their levels are laid end to end.
        let along = match world.world_layout.as_deref() {
            Some("LinearHorizontal") => Some(DVec2::X),
            Some("LinearVertical") => Some(DVec2::Y),
            _ => None,
        };
        let mut end = DVec2::ZERO;
        parted += if along.is_some() && world.levels.len() > 1 { world.levels.len() } else { 0 };
        for level in world.levels {
            let size = DVec2::new(level.px_wid, level.px_hei);
            let corner = along.map_or(DVec2::new(level.world_x, level.world_y), |_| end);
            end += size * along.unwrap_or_default();
            let depth = level.world_depth.saturating_add(base);
            // Its neighbour in the list is another scene, and no way out.
            if let Some(along) = along.filter(|_| corner != DVec2::ZERO) {
                let side = Figure::Line { points: vec![corner, corner + size * (1.0 - along)], width: 0.0 };
                job.draft.add(side, &Role { obstacle: true, level: depth, ..Role::default() }, Item::default())?;
            }
            let (own, start) = (Labels::new([], &properties(&level.field_instances)), job.draft.mark());
            // The file lists the top layer first, and later areas win.
            for layer in layers(level, job)?.iter().rev() {
                let corner = corner + DVec2::new(layer.offset_x, layer.offset_y);
                add_cells(layer, [corner, size], depth, &values, &mut finest, job)?;
                add_entities(layer, corner, [depth, base], job)?;
            }
            job.draft.raise(start, &[&own]);
            floors.push(([corner, corner + size], depth, own));
        }
    }
    if parted > 0 {
        let detail =
            format!("{parted} levels have no positions, so they lie end to end from [0, 0], with walls between");
        job.draft.warn("linear_layout", detail);
    }
    if !job.selector.chooses_floor(&job.draft, Mark::default()) {
        for (corners, depth, own) in floors {
            add_box(corners, &Role::floor(depth), &own, Item::default(), job)?;
        }
    }
    job.draft.map.y_down = true;
    Ok(())
}

/// Adds a level's floor or an entity, with the heights that its fields give.
fn add_box([min, max]: [DVec2; 2], role: &Role, labels: &Labels, item: Item, job: &mut Job) -> Result<()> {
    let start = job.draft.mark();
    job.draft.add(Figure::rect(min, max), role, item)?;
    job.draft.raise_corners(start, &Figure::corners(min, max), labels);
    job.draft.raise(start, &[labels]);
    Ok(())
}

fn properties(fields: &[Field]) -> Properties {
    let given = fields.iter().filter(|field| !field.value.is_null());
    given.map(|field| (field.name.clone(), field.value.clone())).collect()
}

fn label_values(definitions: &Definitions) -> Values {
    let mut values = Values::new();
    for layer in &definitions.layers {
        let groups: BTreeMap<_, _> = layer.int_grid_values_groups.iter().map(|g| (g.value, &g.identifier)).collect();
        for (position, named) in (1..).zip(&layer.int_grid_values) {
            let number = named.value.unwrap_or(position);
            let group = groups.get(&Some(named.group_uid)).and_then(|name| name.as_deref());
            let names = named.identifier.as_deref().into_iter().chain(group);
            let mut labels = Labels::new(names, &Properties::new()).alias(number.to_string());
            if labels.title.is_empty() {
                labels.title = number.to_string();
            }
            let own = Labels::new(named.identifier.as_deref(), &Properties::new());
            if own.guess.is_none() && (own.is_underfoot() || (labels.guess.is_none() && labels.is_underfoot())) {
                labels.guess = Some(Guess::Open);
            }
            values.insert((layer.uid, number), labels);
        }
    }
    values
}

fn layers(level: Level, job: &mut Job) -> Result<Vec<Layer>> {
    let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(level.layer_instances.unwrap_or_default());
    };
    let level: Level = json::parse(&job.files.read("level", path)?).map_err(|error| kit::in_file(path, error))?;
    Ok(level.layer_instances.unwrap_or_default())
}

/// `finest` ranks the layer that the map's grid follows: whether it is unused, and its cell size.
fn add_cells(
    layer: &Layer,
    [corner, extent]: [DVec2; 2],
    level: i32,
    values: &Values,
    finest: &mut (bool, f64),
    job: &mut Job,
) -> Result<()> {
    let fault = |detail: &str| Error::invalid("", format!("the layer `{}` {detail}", layer.name));
    let size = UVec2::new(layer.width, layer.height);
    let count = job.count_cells(size.x.into(), size.y.into())?;
    let own = Labels::new([layer.name.as_str()], &Properties::new());
    let (mut cells, mut roles) = (Vec::new(), vec![Role::default()]);
    match layer.int_grid_csv.as_deref() {
        None if !layer.int_grid.is_empty() => return Err(fault("is from before LDtk 0.8: save it in a newer one")),
        None | Some([]) if layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty() => return Ok(()),
        None | Some([]) => {
            // Automatic layers only dress an IntGrid, so nothing is guessed about them.
            let own = if layer.grid_tiles.is_empty() { own.without_guesses() } else { own };
            let tiles = Amount(layer.grid_tiles.len() + layer.auto_layer_tiles.len(), "tile");
            roles.push(Role { level, ..job.selector.role(&[&own], Form::Surface, tiles)? });
            if !roles[1].is_nothing() {
                job.files.spend(count * size_of::<usize>())?;
                cells = tile_cells(layer, size);
            }
        }
        Some(csv) if csv.len() != count => return Err(fault(&format!("has {} values for {count} cells", csv.len()))),
        Some(csv) => {
            job.selector.offer(&own);
            let mut counts = BTreeMap::<u32, usize>::new();
            csv.iter().for_each(|&number| *counts.entry(number).or_default() += 1);
            let mut kinds = BTreeMap::from([(0, 0)]);
            for &number in csv {
                let kind = *kinds.entry(number).or_insert(roles.len());
                if kind == roles.len() {
                    let unnamed = Labels::default().alias(number.to_string());
                    let value = values.get(&(layer.layer_def_uid, number)).unwrap_or(&unnamed);
                    let amount = Amount(counts[&number], "cell");
                    roles.push(Role { level, ..job.selector.role(&[value, &own], Form::Surface, amount)? });
                }
                cells.push(kind);
            }
        }
    }
    if layer.cell_size <= 0.0 {
        return Err(fault("has no `__gridSize`"));
    }
    // The grid follows the finest layer that shapes the map.
    let rank = (roles.iter().all(Role::is_nothing), layer.cell_size);
    if rank < *finest {
        *finest = rank;
        job.draft.set_square_grid(layer.cell_size, corner.rem_euclid(DVec2::splat(layer.cell_size)));
        job.draft.map.units_per_meter = Some(layer.cell_size);
    }
    // The last row and column may stick out of the level, and into its neighbour.
    let extent = extent.max((size.as_dvec2() - 1.0) * layer.cell_size);
    job.add_cells(size, cells.iter().copied(), &roles, |at| corner + (at * layer.cell_size).min(extent))
}

/// 1 for each cell that has a tile, row by row.
fn tile_cells(layer: &Layer, size: UVec2) -> Vec<usize> {
    let mut cells = vec![0; size.x as usize * size.y as usize];
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        let cell = (tile.px / layer.cell_size).round().as_uvec2();
        if cell.cmplt(size).all() {
            cells[cell.y as usize * size.x as usize + cell.x as usize] = 1;
        }
    }
    cells
}

/// An entity is a waypoint, unless it is a join or an option selects it. `base` is the level of its world's depth 0.
fn add_entities(layer: &Layer, corner: DVec2, [level, base]: [i32; 2], job: &mut Job) -> Result<()> {
    for entity in &layer.entity_instances {
        let properties = properties(&entity.field_instances);
        let names = [&entity.class].into_iter().chain(&entity.tags).map(String::as_str);
        let labels = Labels::new(names, &properties).alias(&layer.name).without_guesses();
        let name = labels.get("id").or(labels.get("name")).unwrap_or(&entity.iid);
        let item = Item { name, properties: Some(&properties) };
        let size = DVec2::new(entity.width, entity.height);
        let min = corner + entity.px - entity.pivot * size;
        if let Some(depth) = job.draft.joined_level(&[&labels], None)? {
            job.selector.count_as(Fate::Join, None, Amount(1, "entity"));
            let [a, b, c, d] = Figure::corners(min, min + size);
            job.draft.add_join(&[a, b, c, d, a], [level, depth.saturating_add(base)], &[&labels], item)?;
            continue;
        }
        let role = Role { level, ..job.selector.role(&[&labels], Form::Surface, Amount(1, "entity"))? };
        if role.is_nothing() {
            job.draft.add_waypoint(min + size / 2.0, &entity.class, &[], &role, item)?;
        } else {
            add_box([min, min + size], &role, &labels, item, job)?;
        }
    }
    Ok(())
}
