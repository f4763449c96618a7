//! The things on a map, in the document's order and by id. Copies share what they have in common.

use std::sync::Arc;

use navd_api::{Join, Limits, Link, MapItems, Shape, TriangleMesh, Waypoint};
use rpds::{HashTrieMapSync, RedBlackTreeMapSync};

use super::bounded_mesh::BoundedMesh;
use super::piece::Prepared;
use super::{validate, validate_meshes};
use crate::{Error, Result};

/// What a shape, or a piece of a join, is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Floor,
    Obstacle,
    Area,
    Join,
}

/// One of the document's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum List {
    Shapes(Role),
    Links,
    Waypoints,
    Joins,
    Meshes,
    Triggers,
}

impl List {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shapes(Role::Floor) => "walkable",
            Self::Shapes(Role::Obstacle) => "obstacles",
            Self::Shapes(Role::Area) => "areas",
            Self::Shapes(Role::Join) | Self::Joins => "joins",
            Self::Links => "links",
            Self::Meshes => "meshes",
            Self::Waypoints => "waypoints",
            Self::Triggers => "triggers",
        }
    }
}

/// A thing's list, and a number that rises along the list.
pub(crate) type Key = (List, u64);

/// The numbers below this are for what is baked from meshes, which so comes first in each list.
pub(super) const FIRST_NUMBER: u64 = 1 << 62;

/// A thing as the user gave it.
#[derive(Clone)]
pub(crate) enum Thing {
    Shape(Role, Arc<Shape>),
    Link(Arc<Link>),
    Waypoint(Arc<Waypoint>),
    Join(Arc<Join>),
    Mesh(Arc<BoundedMesh>),
    Trigger(Arc<Shape>),
}

/// A thing on a map.
#[derive(Clone)]
pub(crate) struct Item {
    pub thing: Thing,
    /// Overrides the thing's own field, so that a toggle copies no geometry.
    pub enabled: bool,
    /// Shapes and joins only, once the map's lattice is known.
    pub prepared: Option<Arc<Prepared>>,
}

impl Item {
    /// Each of the things with its index in its list.
    pub fn all_of(items: MapItems) -> impl Iterator<Item = (usize, Self)> {
        let new = |enabled, thing| Self { thing, enabled, prepared: None };
        let shapes = move |role, list: Vec<Shape>| {
            list.into_iter().map(move |shape| new(shape.enabled, Thing::Shape(role, shape.into()))).enumerate()
        };
        shapes(Role::Floor, items.walkable)
            .chain(shapes(Role::Obstacle, items.obstacles))
            .chain(shapes(Role::Area, items.areas))
            .chain(items.links.into_iter().map(move |it| new(it.enabled, Thing::Link(it.into()))).enumerate())
            .chain(items.waypoints.into_iter().map(move |it| new(it.enabled, Thing::Waypoint(it.into()))).enumerate())
            .chain(items.joins.into_iter().map(move |it| new(it.enabled, Thing::Join(it.into()))).enumerate())
            .chain(
                items
                    .meshes
                    .into_iter()
                    .map(move |it| new(it.enabled, Thing::Mesh(BoundedMesh::new(it).into())))
                    .enumerate(),
            )
            .chain(items.triggers.into_iter().map(move |it| new(it.enabled, Thing::Trigger(it.into()))).enumerate())
    }

    pub fn list(&self) -> List {
        match self.thing {
            Thing::Shape(role, _) => List::Shapes(role),
            Thing::Link(_) => List::Links,
            Thing::Waypoint(_) => List::Waypoints,
            Thing::Join(_) => List::Joins,
            Thing::Mesh(_) => List::Meshes,
            Thing::Trigger(_) => List::Triggers,
        }
    }

    pub fn id(&self) -> Option<&str> {
        match &self.thing {
            Thing::Shape(_, shape) | Thing::Trigger(shape) => shape.id.as_deref(),
            Thing::Link(link) => link.id.as_deref(),
            Thing::Waypoint(waypoint) => waypoint.id.as_deref(),
            Thing::Join(join) => join.id.as_deref(),
            Thing::Mesh(bounded) => bounded.mesh.id.as_deref(),
        }
    }

    pub fn validate(&self, limits: &Limits) -> Result<()> {
        match &self.thing {
            Thing::Shape(role, shape) => validate::shape(shape, *role, limits),
            Thing::Link(link) => validate::link(link, limits),
            Thing::Waypoint(waypoint) => validate::waypoint(waypoint, limits),
            Thing::Join(join) => validate::join(join, limits),
            Thing::Mesh(bounded) => validate_meshes::mesh(&bounded.mesh, limits),
            Thing::Trigger(shape) => validate::trigger(shape, limits),
        }
    }

    /// The error for an id that is taken.
    pub fn duplicate(&self) -> Error {
        Error::invalid("/id", format!("the id {:?} is used twice", self.id().unwrap_or_default()))
    }
}

/// All the things on a map.
#[derive(Clone, Default)]
pub(crate) struct Catalog {
    items: RedBlackTreeMapSync<Key, Item>,
    keys: HashTrieMapSync<String, Key>,
    next_number: u64,
}

impl Catalog {
    pub fn key_of(&self, id: &str) -> Option<Key> {
        self.keys.get(id).copied()
    }

    pub fn get(&self, key: Key) -> Option<&Item> {
        self.items.get(&key)
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut Item> {
        self.items.get_mut(&key)
    }

    /// Adds the item at the end of its list, or at the place of `key`.
    pub fn insert(&mut self, item: Item, key: Option<Key>) -> Key {
        self.next_number += 1;
        let key = key.filter(|key| key.0 == item.list()).unwrap_or((item.list(), FIRST_NUMBER + self.next_number));
        if let Some(id) = item.id() {
            self.keys.insert_mut(id.to_owned(), key);
        }
        self.items.insert_mut(key, item);
        key
    }

    pub fn remove(&mut self, id: &str) -> Option<Key> {
        let key = self.key_of(id)?;
        self.keys.remove_mut(id);
        self.items.remove_mut(&key);
        Some(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &Item)> {
        self.items.iter().map(|(&key, item)| (key, item))
    }

    /// The things that have an id, in no order.
    pub fn named(&self) -> impl Iterator<Item = (&str, &Item)> {
        self.keys.iter().filter_map(|(id, key)| Some((id.as_str(), self.items.get(key)?)))
    }

    pub fn list(&self, list: List) -> impl Iterator<Item = &Item> {
        self.items.range((list, 0)..=(list, u64::MAX)).map(|(_, item)| item)
    }

    /// The things as the document lists them.
    pub fn to_items(&self) -> MapItems {
        let mut lists = MapItems::default();
        for (_, &Item { ref thing, enabled, .. }) in self.iter() {
            match thing {
                Thing::Shape(role, shape) => match role {
                    Role::Floor => &mut lists.walkable,
                    Role::Obstacle => &mut lists.obstacles,
                    Role::Area | Role::Join => &mut lists.areas,
                }
                .push(Shape { enabled, ..Shape::clone(shape) }),
                Thing::Link(link) => lists.links.push(Link { enabled, ..Link::clone(link) }),
                Thing::Waypoint(it) => lists.waypoints.push(Waypoint { enabled, ..Waypoint::clone(it) }),
                Thing::Join(join) => lists.joins.push(Join { enabled, ..Join::clone(join) }),
                Thing::Mesh(bounded) => lists.meshes.push(TriangleMesh { enabled, ..bounded.mesh.clone() }),
                Thing::Trigger(shape) => lists.triggers.push(Shape { enabled, ..Shape::clone(shape) }),
            }
        }
        lists
    }
}
