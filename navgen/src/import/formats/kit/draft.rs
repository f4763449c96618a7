//! The map that an import builds.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use navd_api::{GridSettings, Link, MapDocument, Shape, Warning, Waypoint};
use serde_json::Value;

use super::figure::point;
use super::role::{quantity, switch};
use super::surface::Surface;
use super::words::{is_door, is_generic};
use super::{Figure, Labels, Properties, Role, list};
use crate::import::Imported;
use crate::{Error, Result};

/// An obstacle with an id is baked so that it can be switched, which costs more. Past this many, only doors keep one.
const NAMED_OBSTACLES: usize = 1_000;

/// What a single object of a file carries into the map.
#[derive(Clone, Copy, Default)]
pub struct Item<'a> {
    pub name: &'a str,
    pub properties: Option<&'a Properties>,
}

impl Item<'_> {
    /// About the bytes that giving it to `count` things adds to what the file held.
    pub fn bytes_in_copies(self, count: usize) -> usize {
        match count {
            0 | 1 => 0,
            _ => count * (self.name.len() + self.properties().map_or(0, |properties| properties.to_string().len())),
        }
    }

    pub(super) fn id(self) -> Option<String> {
        Some(self.name.trim().to_owned()).filter(|name| !name.is_empty())
    }

    pub(super) fn properties(self) -> Option<Value> {
        self.properties.filter(|properties| !properties.is_empty()).cloned().map(Value::Object)
    }
}

/// The vertices that may still be added.
#[derive(Clone, Copy)]
pub struct Room {
    left: usize,
    limit: usize,
}

impl Room {
    pub fn take(&mut self, vertices: usize) -> Result<()> {
        crate::budget::check()?;
        let past = || Error::limit("", "the number of vertices in the file's outlines", "vertices", self.limit);
        self.left = self.left.checked_sub(vertices).ok_or_else(past)?;
        Ok(())
    }
}

/// How long the map's lists were at some moment.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub walkable: usize,
    pub obstacles: usize,
    pub areas: usize,
    pub links: usize,
    pub joins: usize,
    pub waypoints: usize,
}

pub struct Draft {
    pub map: MapDocument,
    warnings: Vec<Warning>,
    pub(super) room: Room,
    pub(super) surface: Surface,
}

impl Draft {
    pub fn new(vertex_limit: usize) -> Self {
        Self {
            map: MapDocument::default(),
            warnings: Vec::new(),
            surface: Surface::default(),
            room: Room { left: vertex_limit, limit: vertex_limit },
        }
    }

    pub fn room(&self) -> Room {
        self.room
    }

    pub fn warn(&mut self, code: &str, detail: impl Into<String>) {
        let warning = Warning { code: code.into(), detail: detail.into(), pointer: String::new() };
        // Each map of a world may have the same to say.
        if self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn set_square_grid(&mut self, cell_size: f64, origin: DVec2) {
        let origin = (origin != DVec2::ZERO).then(|| point(origin));
        self.map.grid = Some(GridSettings { cell_size: Some(cell_size), origin, ..GridSettings::default() });
    }

    pub fn add(&mut self, figure: Figure, role: &Role, item: Item) -> Result<()> {
        // Of a thing that is both floor and obstacle, it is the obstacle that gets switched by name.
        let mut id = item.id();
        let mut parts: Vec<Role> = role.parts().collect();
        parts.sort_by_key(|part| !part.obstacle);
        for part in parts {
            self.room.take(figure.vertices().max(1))?;
            let list = match &part.area {
                Some(area) => {
                    self.map.costs.extend(part.cost.map(|cost| (area.clone(), cost)));
                    &mut self.map.areas
                }
                None if part.floor => &mut self.map.walkable,
                None => &mut self.map.obstacles,
            };
            list.push(Shape {
                id: id.take(),
                area_type: part.area,
                level: part.level,
                enabled: !part.disabled,
                blocks_sight: !part.see_through,
                properties: item.properties(),
                ..figure.shape()
            });
        }
        Ok(())
    }

    /// Adds a waypoint, tagged with its class and its `tags` property.
    pub fn add_waypoint(&mut self, at: DVec2, class: &str, chain: &[&Labels], role: &Role, item: Item) -> Result<()> {
        self.room.take(1)?;
        let listed = chain.iter().find_map(|labels| labels.tags()).unwrap_or_default();
        let tags = listed.into_iter().chain([class]).map(|tag| tag.trim().to_lowercase());
        self.map.waypoints.push(Waypoint {
            height: None,
            id: item.id(),
            position: point(at),
            level: role.level,
            tags: tags.filter(|tag| !tag.is_empty()).take(32).collect(),
            cost: chain.iter().find_map(|labels| labels.number("cost")).map_or(0.0, |cost| cost.max(0.0)),
            enabled: !role.disabled,
            properties: item.properties(),
        });
        Ok(())
    }

    /// Adds a link between two points, each with its level.
    pub fn add_link(&mut self, [from, to]: [(DVec2, i32); 2], chain: &[&Labels], item: Item) -> Result<()> {
        self.room.take(2)?;
        let capacity = self.capacity(chain);
        self.map.links.push(Link {
            id: item.id(),
            link_type: chain.iter().find_map(|labels| labels.link.clone()),
            from: point(from.0),
            to: point(to.0),
            from_level: from.1,
            to_level: to.1,
            from_height: None,
            to_height: None,
            cost: quantity(chain, "cost")?,
            duration: quantity(chain, "duration")?,
            capacity,
            one_way: switch(chain, "one way")? == Some(true),
            enabled: switch(chain, "enabled")? != Some(false),
            properties: item.properties(),
        });
        Ok(())
    }

    /// A link's `capacity`. OpenStreetMap and games have their own uses for the name, so a wrong one is no error.
    fn capacity(&mut self, chain: &[&Labels]) -> Option<u32> {
        let text = chain.iter().find_map(|labels| labels.get("capacity"))?;
        let count = super::number(text).filter(|count| *count >= 1.0 && count.fract() == 0.0);
        if count.is_none() {
            let detail = format!("a link's `capacity` of `{text:.80}` is no whole number above 0, so it has no limit");
            self.warn("link_capacity", detail);
        }
        count.map(|count| count as u32)
    }

    pub fn mark(&self) -> Mark {
        let MapDocument { walkable, obstacles, areas, links, joins, waypoints, .. } = &self.map;
        Mark {
            walkable: walkable.len(),
            obstacles: obstacles.len(),
            areas: areas.len(),
            links: links.len(),
            joins: joins.len(),
            waypoints: waypoints.len(),
        }
    }

    /// The levels at both ends of the links and joins added since `mark`.
    pub fn levels_reached_since(&self, mark: Mark) -> impl Iterator<Item = i32> {
        let links = self.map.links[mark.links..].iter().flat_map(|link| [link.from_level, link.to_level]);
        links.chain(self.map.joins[mark.joins..].iter().flat_map(|join| [join.from_level, join.to_level]))
    }

    /// The levels that the obstacles, areas, links and joins added since `mark` are on, or just level 0.
    pub fn levels_since(&self, mark: Mark) -> BTreeSet<i32> {
        let shapes = self.map.obstacles[mark.obstacles..].iter().chain(&self.map.areas[mark.areas..]);
        let shapes = shapes.map(|shape| shape.level);
        let links = self.levels_reached_since(mark);
        Some(shapes.chain(links).collect::<BTreeSet<_>>()).filter(|levels| !levels.is_empty()).unwrap_or([0].into())
    }

    pub(super) fn finish(mut self) -> Imported {
        self.drop_needless_ids();
        self.number_repeated_ids();
        Imported { document: self.map, warnings: self.warnings }
    }

    fn drop_needless_ids(&mut self) {
        let mut counts = BTreeMap::<String, usize>::new();
        for id in self.map.obstacles.iter().filter_map(|shape| shape.id.clone()) {
            *counts.entry(id).or_default() += 1;
        }
        counts.retain(|id, count| *count == 1 || !is_generic(id));
        let named: usize = counts.values().sum();
        for shape in self.map.obstacles.iter_mut().filter(|shape| shape.enabled) {
            shape.id.take_if(|id| !counts.contains_key(id) || (named > NAMED_OBSTACLES && !is_door(id)));
        }
        if named > NAMED_OBSTACLES {
            let detail = format!("of {named} named obstacles, only doors, gates and disabled ones keep an id");
            self.warn("dropped_ids", detail);
        }
    }

    fn number_repeated_ids(&mut self) {
        let map = &mut self.map;
        let shapes = map.obstacles.iter_mut().chain(&mut map.walkable).chain(&mut map.areas).map(|shape| &mut shape.id);
        let links = map.links.iter_mut().map(|link| &mut link.id).chain(map.joins.iter_mut().map(|join| &mut join.id));
        let others = map.waypoints.iter_mut().map(|it| &mut it.id).chain(map.meshes.iter_mut().map(|it| &mut it.id));
        let ids: Vec<_> = shapes.chain(links).chain(others).flatten().collect();
        let given: BTreeSet<String> = ids.iter().map(|id| (*id).clone()).collect();
        let mut uses = BTreeMap::<String, usize>::new();
        for id in ids {
            let count = uses.entry(id.clone()).or_default();
            *count += 1;
            if *count > 1 {
                while given.contains(&format!("{id}-{count}")) {
                    *count += 1;
                }
                *id = format!("{id}-{count}");
            }
        }
        uses.retain(|_, count| *count > 1);
        if !uses.is_empty() {
            self.warn("repeated_names", format!("ids are unique, so repeats of {} end in -2, -3…", list(uses.keys())));
        }
    }
}
