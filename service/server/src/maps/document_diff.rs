//! Guesses the edit that turns one map document into a close relative. The caller checks the result.

use std::collections::HashMap;

use navd_api::{Join, Link, MapDocument, MapEdit, Shape, TriangleMesh, Waypoint};

/// What edits seldom change: how many shapes have no id, how many points they have, and the largest mesh.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint {
    shapes: usize,
    points: usize,
    triangles: usize,
}

impl Fingerprint {
    pub fn of(document: &MapDocument) -> Self {
        let shapes = [&document.walkable, &document.obstacles, &document.areas].into_iter().flatten();
        let nameless = shapes.filter(|shape| shape.id.is_none());
        let points = nameless.clone().filter_map(|shape| shape.polygon.as_ref()).map(Vec::len).sum();
        let triangles = document.meshes.iter().map(|mesh| mesh.triangles.len()).max().unwrap_or(0);
        Self { shapes: nameless.count(), points, triangles }
    }
}

pub fn edit_between(from: &MapDocument, to: &MapDocument) -> MapEdit {
    let mut edit = MapEdit { costs: to.costs.clone(), speeds: to.speeds.clone(), ..MapEdit::default() };
    edit.put.walkable = compare(&from.walkable, &to.walkable, &mut edit);
    edit.put.obstacles = compare(&from.obstacles, &to.obstacles, &mut edit);
    edit.put.areas = compare(&from.areas, &to.areas, &mut edit);
    edit.put.links = compare(&from.links, &to.links, &mut edit);
    edit.put.joins = compare(&from.joins, &to.joins, &mut edit);
    edit.put.waypoints = compare(&from.waypoints, &to.waypoints, &mut edit);
    edit.put.meshes = compare(&from.meshes, &to.meshes, &mut edit);
    edit.put.triggers = compare(&from.triggers, &to.triggers, &mut edit);
    edit
}

/// Notes removals and switches in `edit`, and gives the things to put.
fn compare<T: Item>(from: &[T], to: &[T], edit: &mut MapEdit) -> Vec<T> {
    let mut old: HashMap<&String, &T> = from.iter().filter_map(|item| Some((item.id()?, item))).collect();
    let mut put = Vec::new();
    for (id, item) in to.iter().filter_map(|item| Some((item.id()?, item))) {
        let Some(before) = old.remove(id) else {
            put.push(item.clone());
            continue;
        };
        let mut switched = before.clone();
        *switched.enabled() ^= true;
        if switched == *item {
            if *switched.enabled() { &mut edit.enable } else { &mut edit.disable }.push(id.clone());
        } else if before != item {
            put.push(item.clone());
        }
    }
    edit.remove.extend(old.into_keys().cloned());
    put
}

trait Item: Clone + PartialEq {
    fn id(&self) -> Option<&String>;
    fn enabled(&mut self) -> &mut bool;
}

macro_rules! items {
    ($($kind:ty),*) => {$(
        impl Item for $kind {
            fn id(&self) -> Option<&String> {
                self.id.as_ref()
            }

            fn enabled(&mut self) -> &mut bool {
                &mut self.enabled
            }
        }
    )*};
}

items!(Shape, Link, Join, Waypoint, TriangleMesh);

#[cfg(test)]
mod tests {
    use navgen::World;

    use super::*;

    #[test]
    fn doors_are_switched_and_barricades_are_put_and_removed() {
        let block = |id: &str, x: f64| Shape::rect([x, 1.0], [x + 1.0, 2.0]).named(id);
        let map = |obstacles| MapDocument {
            walkable: vec![Shape::rect([0.0, 0.0], [20.0, 9.0])],
            obstacles,
            ..MapDocument::default()
        };
        let from = map(vec![block("door", 1.0), block("moved", 3.0), block("gone", 5.0)]);
        let to = map(vec![Shape { enabled: false, ..block("door", 1.0) }, block("moved", 8.0), block("new", 11.0)]);
        let edit = edit_between(&from, &to);
        assert_eq!((edit.disable.as_slice(), edit.put.obstacles.len()), (["door".to_owned()].as_slice(), 2));
        assert_eq!(World::new(from).unwrap().edit(&edit).unwrap().document(), to);
    }

    #[test]
    fn joins_are_switched_too() {
        let join = Join { id: Some("stairs".into()), ..Join::new([[9.0, 0.0], [9.0, 9.0]], 0, 1) };
        let map = |enabled| MapDocument { joins: vec![Join { enabled, ..join.clone() }], ..MapDocument::default() };
        assert_eq!(edit_between(&map(true), &map(false)).disable, ["stairs"]);
    }
}
