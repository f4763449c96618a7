//! Where two states of a map differ.

use std::sync::Arc;

use super::{Layout, Role, Source};
use crate::geometry::{Bounds, signed_area};

/// A box on one level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The level.
    pub level: i32,
    /// The box, in the plane. It is that of the shapes: grow it by the radius that matters. It is given for every level
    /// that is joined to theirs too.
    pub bounds: Bounds,
}

/// What edits did to a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// Where free space may have been lost.
    pub closed: Vec<Region>,
    /// Where free space may have been gained.
    pub opened: Vec<Region>,
    /// Whether links, areas, costs or speeds changed.
    pub routes: bool,
}

impl Changes {
    /// The changes of shapes alone.
    pub(crate) fn between(older: &Layout, newer: &Layout) -> Self {
        let mut changes = Self::default();
        let Some(differences) = newer.differences(older) else {
            for layout in [older, newer] {
                let bounds = layout.frame.bounds_to_plane(layout.frame.window());
                changes.closed.extend(layout.levels.iter().map(|&level| Region { level, bounds }));
            }
            return Self { opened: changes.closed.clone(), routes: true, ..changes };
        };
        for difference in differences {
            let (piece, was_on, is_on) =
                (difference.piece, difference.before == Some(true), difference.after == Some(true));
            let bounds = newer.frame.bounds_to_plane(difference.bounds.grown(newer.weld));
            // With a radius, what stands on one level takes room from those that are joined to it.
            let mut levels: Vec<i32> = [older, newer].iter().flat_map(|it| it.joins.joined_to(piece.level)).collect();
            levels.sort_unstable();
            levels.dedup();
            let regions = [piece.level].into_iter().chain(levels).map(|level| Region { level, bounds });
            let is_on_join = |Layout { joins, weld, .. }: &Layout| {
                piece.role != Role::Join
                    && joins.within(piece.level, piece.bounds.grown(joins.reach + weld)).next().is_some()
            };
            let is_hole = difference.is_baked_floor() && signed_area(&piece.ring) < 0.0;
            match if is_hole { Role::Obstacle } else { piece.role } {
                _ if was_on == is_on => {}
                Role::Area => changes.routes = true,
                // A join holds where both floors end on it, so more floor there may shut it, and less may open it.
                _ if !piece.is_door() && [older, newer].into_iter().any(is_on_join) => {
                    changes.closed.extend(regions.clone());
                    changes.opened.extend(regions);
                }
                role if is_on == (role == Role::Obstacle) => changes.closed.extend(regions),
                _ => changes.opened.extend(regions),
            }
        }
        changes
    }
}

impl Source {
    /// What differs from a map that this one was edited from.
    pub fn changes_since(&self, older: &Self) -> Changes {
        let (old, new) = (older, self);
        let mut changes = Changes::between(&old.layout, &new.layout);
        changes.routes |= old.costs != new.costs
            || old.speeds != new.speeds
            || !old.links().map(|(_, link)| Arc::as_ptr(link)).eq(new.links().map(|(_, link)| Arc::as_ptr(link)))
            || old.leaps() != new.leaps();
        changes
    }
}
