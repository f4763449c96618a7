//! What was mended or skipped in a map, and what is valid but looks like a slip.

use std::collections::{BTreeMap, BTreeSet};

use navd_api::Warning;

use super::Source;
use super::catalog::{List, Role, Thing};
use crate::pointer_segment;

impl Source {
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.mesh_warnings()
            .into_iter()
            .chain(self.things_in_mid_air())
            .chain(self.misspelt_costs())
            .chain(self.mended_shapes())
    }

    fn mended_shapes(&self) -> impl Iterator<Item = Warning> {
        [Role::Floor, Role::Obstacle, Role::Area].map(List::Shapes).into_iter().flat_map(move |list| {
            self.catalog.list(list).enumerate().flat_map(move |(index, item)| {
                item.prepared.iter().flat_map(|prepared| &prepared.warnings).map(move |warning| Warning {
                    pointer: format!("/{}/{index}{}", list.name(), warning.pointer),
                    ..warning.clone()
                })
            })
        })
    }

    /// The first thing on each level that has no floor.
    fn things_in_mid_air(&self) -> impl Iterator<Item = Warning> {
        let lists =
            [List::Shapes(Role::Obstacle), List::Shapes(Role::Area), List::Waypoints, List::Triggers].into_iter();
        let things = lists.flat_map(|list| self.catalog.list(list).enumerate().map(move |it| (list, it)));
        let mut levels: BTreeSet<i32> = self.layout.levels.iter().copied().collect();
        // Among meshes it stands for the lowest floor.
        levels.extend(self.baked.as_ref().map(|_| 0));
        things.filter_map(move |(list, (index, item))| {
            let level = match &item.thing {
                Thing::Shape(_, shape) | Thing::Trigger(shape) if shape.span.is_none() => shape.level,
                Thing::Waypoint(waypoint) if waypoint.height.is_none() => waypoint.level,
                _ => return None,
            };
            levels.insert(level).then(|| Warning {
                code: "level_without_floor".into(),
                detail: format!("level {level} has no floor, so what is on it has no effect"),
                pointer: format!("/{}/{index}", list.name()),
            })
        })
    }

    /// Costs that miss an area type only by letter case or spaces.
    fn misspelt_costs(&self) -> impl Iterator<Item = Warning> {
        let fold = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let unpriced = self.census.area_types.keys().filter(|name| !self.costs.contains_key(*name));
        let unpriced: BTreeMap<_, _> = unpriced.map(|name| (fold(name), name)).collect();
        self.costs.keys().filter_map(move |name| {
            unpriced.get(&fold(name)).map(|area_type| Warning {
                code: "cost_not_applied".into(),
                detail: format!("the cost of {name:?} does not apply to the areas of type {area_type:?}"),
                pointer: format!("/costs/{}", pointer_segment(name)),
            })
        })
    }
}
