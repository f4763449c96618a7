//! Tells a `level` that means a floor from a game's own, such as a monster's or a lock's.

use std::collections::{BTreeMap, BTreeSet};

use super::kit::{Amount, Draft, Mark};

/// What each layer of a map added, and the level that the layer itself is on.
pub(super) type Claims = Vec<(Mark, Mark, i32)>;

/// What the property `level` has done so far.
#[derive(Default)]
pub(super) struct Levels {
    /// The things on which it was passed over.
    ignored: usize,
    /// How many things are on each level but 0.
    obeyed: BTreeMap<i32, usize>,
}

impl Levels {
    /// A level of the map that began at `start` is a floor if a layer is on it, a floor is drawn on it or a link or a
    /// join leads to it. What claims any other goes back to its layer's.
    pub fn settle(&mut self, claims: &Claims, start: Mark, draft: &mut Draft) {
        let drawn = draft.map.walkable[start.walkable..].iter().map(|shape| shape.level);
        let mut used: Vec<i32> = drawn.chain(draft.levels_reached_since(start)).collect();
        let map = &mut draft.map;
        let floors: BTreeSet<i32> = claims.iter().map(|(.., level)| level).chain(&used).copied().collect();
        for (from, to, own) in claims {
            let shapes =
                map.obstacles[from.obstacles..to.obstacles].iter_mut().chain(&mut map.areas[from.areas..to.areas]);
            let waypoints = map.waypoints[from.waypoints..to.waypoints].iter_mut().map(|waypoint| &mut waypoint.level);
            for level in shapes.map(|shape| &mut shape.level).chain(waypoints) {
                if !floors.contains(level) {
                    *level = *own;
                    self.ignored += 1;
                }
                used.push(*level);
            }
        }
        used.into_iter().filter(|level| *level != 0).for_each(|level| *self.obeyed.entry(level).or_default() += 1);
    }

    pub fn report(&self, draft: &mut Draft) {
        if self.ignored > 0 {
            let detail = format!(
                "took the property `level` of {} as the game's own, since no layer, floor or link is on that level; \
                 to make it a floor, set it on a layer",
                Amount(self.ignored, "thing")
            );
            draft.warn("ignored_levels", detail);
        }
        if let (Some(low), Some(high)) = (self.obeyed.keys().next(), self.obeyed.keys().next_back()) {
            let levels = if low == high { format!("level {low}") } else { format!("levels {low} to {high}") };
            let detail = format!(
                "took the properties `level` and `to_level` as floors, which puts {} on {levels}; if they are the \
                 game's own, rename them",
                Amount(self.obeyed.values().sum(), "thing")
            );
            draft.warn("guessed_levels", detail);
        }
    }
}
