//! The obstacles that have health, and what is left of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use navd_api::MapEdit;
use navgen::{Bounds, Result, World};

use crate::vector::nearest_on;

/// An obstacle with `health`.
pub(crate) struct Breakable {
    pub full_health: f64,
    pub is_enabled: bool,
    pub bounds: Bounds,
    sides: Box<[[DVec2; 2]]>,
}

impl Breakable {
    /// The point of its outline that is nearest to another.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let on_sides = self.sides.iter().map(|&side| nearest_on(side, point));
        on_sides.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }
}

/// Those of a session's map.
#[derive(Clone, Default)]
pub(crate) struct Breakables {
    all: Arc<BTreeMap<Arc<str>, Breakable>>,
    /// What is left of those that have lost any health. A broken one has 0.
    pub damaged: BTreeMap<Arc<str>, f64>,
}

impl Breakables {
    pub fn new(world: &World) -> Result<Self> {
        let mut all = BTreeMap::new();
        for (shape, is_enabled) in world.breakables() {
            let rings = world.outline(shape, "")?;
            let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let breakable = Breakable {
                full_health: shape.health.unwrap_or_default(),
                is_enabled,
                bounds: Bounds::of(rings.iter().flatten().copied()),
                sides: sides.map(|(&from, &to)| [from, to]).collect(),
            };
            all.insert(shape.id.as_deref().unwrap_or_default().into(), breakable);
        }
        Ok(Self { all: all.into(), damaged: BTreeMap::new() })
    }

    pub fn get(&self, id: &str) -> Option<(&Arc<str>, &Breakable)> {
        self.all.get_key_value(id)
    }

    /// Those that are enabled.
    pub fn standing(&self) -> impl Iterator<Item = (&Arc<str>, &Breakable)> {
        self.all.iter().filter(|(_, breakable)| breakable.is_enabled)
    }

    /// What is left of one that stands.
    pub fn health(&self, id: &str) -> Option<f64> {
        let whole = self.all.get(id).filter(|breakable| breakable.is_enabled)?.full_health;
        Some(self.damaged.get(id).copied().unwrap_or(whole))
    }

    /// Makes whole those that an edit enables, replaces or removes.
    pub fn mend(&mut self, edit: &MapEdit) {
        let put = edit.put.obstacles.iter().filter_map(|shape| shape.id.as_ref());
        edit.enable.iter().chain(&edit.remove).chain(put).for_each(|id| _ = self.damaged.remove(id.as_str()));
        self.damaged.retain(|id, _| self.all.contains_key(id));
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        let each = |(id, it): (&Arc<str>, &Breakable)| 2 * size_of::<Breakable>() + id.len() + size_of_val(&*it.sides);
        self.all.iter().map(each).sum()
    }
}
