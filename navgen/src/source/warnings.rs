//! What was mended or skipped in a map, and what is valid but looks like a slip.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use navd_api::Warning;

use super::Source;
use super::catalog::{List, Role, Thing};
use crate::pointer_segment;

/// A batch repeats them for each of its questions.
const MOST_UNMATCHED: usize = 8;

impl Source {
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.mesh_warnings()
            .into_iter()
            .chain(self.things_in_mid_air())
            .chain(self.misspelt_costs())
            .chain(self.mended_shapes())
    }

    /// The first names in a question's `costs` and `avoid` that match nothing.
    #[inline]
    pub fn unmatched_names(&self, costs: &BTreeMap<String, f64>, avoid: &[String]) -> Vec<Warning> {
        if costs.is_empty() && avoid.is_empty() {
            return Vec::new();
        }
        let is_area = |name: &String| self.census.area_types.contains_key(name);
        let link_types = LazyCell::new(|| {
            let links = self.links().map(|(_, link)| link).chain(self.leaps());
            links.filter_map(|link| link.link_type.as_ref()).collect::<BTreeSet<_>>()
        });
        let warning = |things: &str, name: &String, pointer| Warning {
            code: "unknown_type".into(),
            detail: format!("no {things} on the map has the type {name:?}"),
            pointer,
        };
        let costs = costs.keys().filter(|name| !is_area(name));
        let avoid = avoid.iter().enumerate().filter(|(_, name)| !is_area(name) && !link_types.contains(name));
        costs
            .map(|name| warning("area", name, format!("/costs/{}", pointer_segment(name))))
            .chain(avoid.map(|(index, name)| warning("area or enabled link", name, format!("/avoid/{index}"))))
            .take(MOST_UNMATCHED)
            .collect()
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
