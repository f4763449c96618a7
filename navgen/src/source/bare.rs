//! The bare map: one without its named obstacles, and with all its links enabled. Doors, crates and lifts come and go
//! without changing it, and no way is ever shorter than on it.

use navd_api::MapEdit;

use super::Source;
use super::catalog::{List, Role};
use crate::geometry::Bounds;

const OBSTACLES: List = List::Shapes(Role::Obstacle);

impl Source {
    /// The edit that leaves the bare map, unless this is it.
    pub fn stripping(&self) -> Option<MapEdit> {
        let mut edit = MapEdit::default();
        for (id, item) in self.catalog.named() {
            match item.list() {
                OBSTACLES => edit.remove.push(id.to_owned()),
                List::Links if !item.enabled && !self.links_shape_floors() => edit.enable.push(id.to_owned()),
                _ => {}
            }
        }
        Some(edit).filter(|edit| edit.remove.len() + edit.enable.len() > 0)
    }

    /// With `keep`, floor comes and goes with the link that leads to it. The bare map then has its links as they are.
    fn links_shape_floors(&self) -> bool {
        !self.settings.header.bake.keep.is_empty()
    }

    /// Whether an edit is sure to leave the bare map as it is.
    pub fn keeps_bare(&self, edit: &MapEdit) -> bool {
        let (put, list) = (&edit.put, |id: &String| self.catalog.key_of(id).map(|key| key.0));
        let is_passing =
            |id: &String| list(id).is_none_or(|it| matches!(it, OBSTACLES | List::Waypoints | List::Triggers));
        let is_switch = |id: &String| is_passing(id) || (list(id) == Some(List::Links) && !self.links_shape_floors());
        let counts = [put.walkable.len(), put.areas.len(), put.links.len(), put.joins.len(), put.meshes.len()];
        counts == [0; 5]
            && edit.costs.is_empty()
            && edit.speeds.is_empty()
            && put.obstacles.iter().all(|shape| shape.id.as_ref().is_some_and(is_passing))
            && edit.remove.iter().all(is_passing)
            && edit.enable.iter().chain(&edit.disable).all(is_switch)
    }

    /// A box in the plane for each piece of a named obstacle, with whether that is enabled, in no order.
    pub fn named_obstacles(&self) -> impl Iterator<Item = (Bounds, bool)> {
        self.catalog.named().filter(|(_, item)| item.list() == OBSTACLES).flat_map(|(_, item)| {
            let pieces = item.prepared.iter().flat_map(|prepared| &prepared.pieces);
            pieces.map(|piece| (self.layout.frame.bounds_to_plane(piece.bounds), item.enabled))
        })
    }
}
