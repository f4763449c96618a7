//! Applies an edit to a map's source.

use std::collections::BTreeSet;
use std::sync::Arc;

use navd_api::{MapEdit, Shape};

use super::catalog::{Item, Key, List, Role, Thing};
use super::census::vertices_of;
use super::{Source, validate, validate_meshes};
use crate::geometry::Bounds;
use crate::lattice::crossings::Tally;
use crate::{Cancel, Error, ErrorKind, Result};

/// How far from a shape's outline floor can be and still shape its pieces, in lattice steps.
const SPAN_SLACK: f64 = 64.0;

impl Source {
    /// The map after the edit.
    pub fn edit(&self, edit: &MapEdit, cancel: &Cancel) -> Result<Self> {
        validate::costs(&edit.costs)?;
        validate::speeds(&edit.speeds)?;
        let mut next = self.clone();
        if !edit.costs.is_empty() {
            Arc::make_mut(&mut next.costs).extend(edit.costs.clone());
        }
        if !edit.speeds.is_empty() {
            Arc::make_mut(&mut next.speeds).extend(edit.speeds.clone());
        }
        let mut touched = Vec::new();
        for (index, id) in edit.remove.iter().enumerate() {
            touched.push(self.catalog.key_of(id).ok_or_else(|| unknown_id("remove", index, id))?);
            next.catalog.remove(id);
        }
        next.put(edit, &mut touched)?;
        let is_recounted = !touched.is_empty();
        let has_new_floor = touched.iter().any(|key| matches!(key.0, List::Shapes(Role::Floor) | List::Meshes));
        next.switch(edit, &mut touched)?;
        touched.sort_unstable();
        touched.dedup();

        if is_recounted {
            next.recount(self, &touched, has_new_floor)?;
        }
        if next.census.meshes > 0 {
            validate_meshes::floors_among(&edit.put.walkable).map_err(|error| error.under("/put"))?;
        }
        next.bake_meshes(&touched, cancel)?;
        let is_recounted = !Arc::ptr_eq(&next.census, &self.census);
        if is_recounted
            && (next.has_meshes() != self.has_meshes()
                || next.census.basis(&self.settings.header)? != self.layout.basis())
        {
            next.place_all(cancel)?;
            return Ok(next);
        }
        let mut changed = next.refile_baked(self);
        if !next.has_meshes() && touched.first().is_some_and(|key| key.0 == List::Shapes(Role::Floor)) {
            changed.push(self.layout.frame.window());
        }
        if (next.census.spans > 0 || next.has_meshes()) && !changed.is_empty() {
            next.unsettle_spans(&changed, &mut touched);
        }
        next.take_out(self, &touched);
        next.place(&touched, cancel)?;
        if is_recounted || next.census.spans > 0 {
            next.retile(cancel)?;
        }
        next.check_floor()?;
        Ok(next)
    }

    fn put(&mut self, edit: &MapEdit, touched: &mut Vec<Key>) -> Result<()> {
        let mut seen = BTreeSet::new();
        for (index, item) in Item::all_of(edit.put.clone()) {
            let place = |error: Error| error.under(format_args!("/put/{}/{index}", item.list().name()));
            item.validate(&self.settings.limits).map_err(place)?;
            if item.id().is_some_and(|id| !seen.insert(id.to_owned())) {
                return Err(place(item.duplicate()));
            }
            let replaced = item.id().and_then(|id| self.catalog.remove(id));
            let is_shape = |list| matches!(list, List::Shapes(_));
            if let Some((list, _)) =
                replaced.filter(|old| old.0 != item.list() && !(is_shape(old.0) && is_shape(item.list())))
            {
                let detail =
                    format!("one of the `{}` has this id: to replace it, name it in `remove` too", list.name());
                return Err(place(Error::invalid("/id", detail)));
            }
            touched.extend(replaced);
            touched.push(self.catalog.insert(item, replaced));
        }
        Ok(())
    }

    fn switch(&mut self, edit: &MapEdit, touched: &mut Vec<Key>) -> Result<()> {
        for (field, ids, enabled) in [("enable", &edit.enable, true), ("disable", &edit.disable, false)] {
            for (index, id) in ids.iter().enumerate() {
                let key = self.catalog.key_of(id).ok_or_else(|| unknown_id(field, index, id))?;
                self.catalog.get_mut(key).into_iter().for_each(|item| item.enabled = enabled);
                touched.push(key);
            }
        }
        Ok(())
    }

    fn recount(&mut self, before: &Self, touched: &[Key], has_new_floor: bool) -> Result<()> {
        let census = Arc::make_mut(&mut self.census);
        for (catalog, sign) in [(&before.catalog, -1), (&self.catalog, 1)] {
            for item in touched.iter().filter_map(|&key| catalog.get(key)) {
                census.count(item, sign, &self.settings);
            }
        }
        Tally::new(0, self.settings.limits.vertices).add(census.vertices).map_err(|error| error.under("/put"))?;
        validate_meshes::triangle_count(census.triangles, &self.settings.limits)
            .map_err(|error| error.under("/put"))?;
        if has_new_floor {
            census.measure_floor(&self.catalog, &self.settings);
        }
        Ok(())
    }

    /// Files the baked pieces that differ from those `before`, and gives the squares that they are in.
    fn refile_baked(&mut self, before: &Self) -> Vec<Bounds> {
        let Some((new, old)) = self.baked.clone().zip(before.baked.as_ref()).filter(|it| !Arc::ptr_eq(&it.0, it.1))
        else {
            return Vec::new();
        };
        let (gone, come) = (old.pieces_not_in(&new), new.pieces_not_in(old));
        let mut keys: Vec<Key> = gone.iter().flat_map(|(_, pieces)| pieces.keys().copied()).collect();
        keys.sort_unstable();
        let (layout, pieces) = (Arc::make_mut(&mut self.layout), || gone.iter().flat_map(|it| it.1.values().flatten()));
        layout.vertices -= pieces().map(|piece| piece.ring.len()).sum::<usize>();
        layout.remove(&keys, pieces());
        self.file_baked(come.iter().flat_map(|it| it.1.iter()).map(|(&key, pieces)| (key, &pieces[..])));
        gone.iter().chain(&come).map(|&(square, _)| square).collect()
    }

    /// Marks the shapes whose pieces follow from the floors to be prepared again, where those have changed.
    fn unsettle_spans(&mut self, changed: &[Bounds], touched: &mut Vec<Key>) {
        let is_near = |shape: &Shape| {
            let bounds = self.bounds_of(shape);
            let bounds = self.layout.frame.bounds_to_lattice(bounds.grown(2.0 * self.layout.inset)).grown(SPAN_SLACK);
            changed.iter().any(|square| square.overlaps(bounds))
        };
        let follows_floor =
            |role, it: &Shape| it.span.is_some() || (self.has_meshes() && role != Role::Floor && it.level == 0);
        let is_unsettled =
            |item: &Item| matches!(&item.thing, Thing::Shape(role, it) if follows_floor(*role, it) && is_near(it));
        let keys: Vec<Key> = self.catalog.iter().filter(|(_, item)| is_unsettled(item)).map(|(key, _)| key).collect();
        for &key in &keys {
            self.catalog.get_mut(key).into_iter().for_each(|item| item.prepared = None);
        }
        touched.extend(keys);
        touched.sort_unstable();
        touched.dedup();
    }

    /// Takes what the touched things were out of the layout.
    fn take_out(&mut self, before: &Self, touched: &[Key]) {
        let layout = Arc::make_mut(&mut self.layout);
        let old = || touched.iter().filter_map(|&key| before.catalog.get(key));
        let prepared = || old().filter_map(|item| item.prepared.as_ref());
        layout.vertices -= old().map(|item| vertices_of(item, &self.settings)).sum::<usize>();
        layout.vertices -= prepared().map(|prepared| prepared.crossings).sum::<usize>();
        layout.remove(touched, prepared().flat_map(|prepared| &prepared.pieces));
    }
}

fn unknown_id(field: &str, index: usize, id: &str) -> Error {
    Error::new(ErrorKind::UnknownId, format!("/{field}/{index}"), format!("nothing on the map has the id {id:?}"))
}
