//! Tells the boxes that mark where things spawn from the walls that share their layer.

use glam::DVec2;

use super::kit::words::{self, find, words};
use super::kit::{Guess, Labels};
use super::model::Object;

const MARKER: &[&str] = &[
    "spawn",
    "spawner",
    "spawnpoint",
    "respawn",
    "start",
    "playerstart",
    "checkpoint",
    "waypoint",
    "marker",
    "trigger",
    "exit",
    "player",
    "hero",
    "npc",
    "enemy",
    "enemie",
    "mob",
    "monster",
    "zombie",
    "boss",
    "item",
    "pickup",
    "powerup",
    "collectible",
    "coin",
    "health",
    "ammo",
    "weapon",
];
/// What stands in the way, whoever it belongs to: `player house`, `boss statue`.
const SOLID: &[&str] = &[
    "house", "hut", "shop", "tower", "base", "tree", "bush", "rock", "stone", "boulder", "crate", "box", "boxe",
    "barrel", "chest", "table", "bed", "statue", "pillar", "column", "car", "platform", "ground", "bound", "boundary",
    "border", "water",
];

/// A flag for each object of a layer: whether it is a marker, where the layer would make it a wall.
pub(super) fn among(objects: &[&Object], layers: &[&Labels]) -> Vec<bool> {
    let is_walls = Labels::deciding(layers).filter(|labels| matches!(labels.guess, Some(Guess::Wall | Guess::Marked)));
    // In `NPC collisions` they are the walls.
    if is_walls.is_none_or(|labels| labels.names().any(|name| find(&words(name), MARKER).is_some())) {
        return vec![false; objects.len()];
    }
    let kinds: Vec<_> = objects.iter().map(|object| kind(object)).collect();
    // Where each wall is called one, the game goes by names, and what else is drawn like a marker is one too.
    let names_its_walls = kinds.contains(&Kind::Wall) && !kinds.contains(&Kind::Nameless);
    let bits = |size: DVec2| size.to_array().map(f64::to_bits);
    let markers = objects.iter().zip(&kinds).filter(|(_, kind)| **kind == Kind::Marker);
    let sizes: std::collections::BTreeSet<_> = markers.map(|(object, _)| bits(object.size())).collect();
    let is_marker = |(object, kind): (&&Object, &Kind)| match kind {
        Kind::Other => names_its_walls && sizes.contains(&bits(object.size())),
        kind => *kind == Kind::Marker,
    };
    objects.iter().zip(&kinds).map(is_marker).collect()
}

#[derive(PartialEq)]
enum Kind {
    Marker,
    /// Called a wall and nothing else.
    Wall,
    Nameless,
    /// Solid by its name, or not drawn as a box.
    Settled,
    Other,
}

fn kind(object: &Object) -> Kind {
    let names = [object.class(), object.name()];
    let all = names.map(words).concat();
    let is_box = object.polygon.is_none() && object.polyline.is_none() && object.size().abs().min_element() > 0.0;
    match () {
        () if names.into_iter().any(words::is_generic) => Kind::Wall,
        () if !is_box || object.text.is_some() => Kind::Settled,
        () if all.is_empty() => Kind::Nameless,
        () if Labels::new(names, &object.properties).guess.is_some() || find(&all, SOLID).is_some() => Kind::Settled,
        () if find(&all, MARKER).is_some() => Kind::Marker,
        () => Kind::Other,
    }
}
