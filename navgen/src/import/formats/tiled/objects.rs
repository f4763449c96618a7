//! Objects: shapes, placed tiles, waypoints, links and joins.

use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::kit::{self, Amount, Fate, Figure, Form, Item, Labels, Role};
use super::model::Object;
use super::tilesets::Sheet;
use super::{Reader, markers, outline};
use crate::Result;

const ONE: Amount = Amount(1, "object");

/// An object with all that it inherits filled in.
struct Placed {
    object: Object,
    /// The tileset of the tile that it shows, and the tile's id there.
    tile: Option<(Rc<Sheet>, u32)>,
}

impl Reader<'_, '_> {
    pub(super) fn add_objects(&mut self, objects: Vec<Object>, layers: &[&Labels], offset: DVec2) -> Result<()> {
        let placed = objects.into_iter().map(|object| self.fill(object)).collect::<Result<Vec<_>>>()?;
        let markers = markers::among(&placed.iter().map(|placed| &placed.object).collect::<Vec<_>>(), layers);
        let mut shown = placed.iter().zip(markers).filter(|(placed, _)| placed.object.text.is_none());
        shown.try_for_each(|(placed, seems_marker)| self.add_object(placed, seems_marker, layers, offset))
    }

    fn fill(&mut self, object: Object) -> Result<Placed> {
        let (mut object, own_sheets) = self.library.placed(object, self.path, self.job)?;
        let tile =
            object.gid.filter(|gid| *gid != 0).map(|gid| own_sheets.as_deref().unwrap_or(&self.sheets).find(gid));
        let given: Vec<String> = object.properties.keys().cloned().collect();
        let class = object.class().to_owned();
        self.library.classes.fill(&class, &mut object.properties, self.job)?;
        // A tile's properties come before the defaults of the object's class.
        if let Some((sheet, id)) = tile.as_ref().filter(|_| object.properties.len() > given.len()) {
            let given: std::collections::BTreeSet<_> = given.into_iter().collect();
            let of_tile = &sheet.picture(*id).labels;
            object.properties.retain(|key, _| given.contains(key) || of_tile.get(&kit::words::fold(key)).is_none());
        }
        Ok(Placed { object, tile })
    }

    fn add_object(&mut self, placed: &Placed, seems_marker: bool, layers: &[&Labels], offset: DVec2) -> Result<()> {
        let object = &placed.object;
        let tile = placed.tile.as_ref().map(|(sheet, id)| (sheet, sheet.picture(*id)));
        let own = Labels::new([object.class()], &object.properties).alias(object.name());
        let mut chain = vec![&own];
        chain.extend(tile.map(|(_, picture)| &picture.labels));
        let is_solid_tile = tile.is_some_and(|(_, picture)| picture.has_shapes() || picture.labels.guess.is_some());
        let is_marker = seems_marker && !is_solid_tile && !self.job.selector.is_named(&chain);
        chain.extend(layers);
        chain.extend(tile.map(|(sheet, _)| &sheet.labels));
        chain.extend(tile.filter(|(_, picture)| picture.has_shapes()).map(|_| &self.shape_labels));

        // Objects turn on the screen, about their position.
        let at = DVec2::new(object.x, object.y) + offset;
        let turn = self.lattice.unproject() * outline::turn(object.rotation.unwrap_or(0.0));
        let from_screen = DAffine2::from_mat2_translation(turn, at);
        let (place, size) = match tile.zip(object.gid) {
            Some(((sheet, picture), gid)) => {
                (from_screen * sheet.in_object(picture, gid, object.size(), &self.lattice), picture.size)
            }
            None => (from_screen * DAffine2::from_mat2(self.lattice.unproject().inverse()), object.size()),
        };
        let middle = place.transform_point2(size / 2.0);
        let item = Item { name: object.name(), properties: Some(&object.properties) };
        let to_level = if tile.is_none() { kit::to_level(&chain)? } else { None };

        if is_marker && to_level.is_none() {
            self.job.selector.count_as(Fate::Marker, Some(&own), ONE);
            let class = if object.class().is_empty() { object.name() } else { object.class() };
            return self.job.draft.add_waypoint(middle, class, &chain, &Role::plain(&chain)?, item);
        }
        if let Some((_, picture)) = tile {
            let role = self.job.selector.role(&chain, Form::Surface, ONE)?;
            let whole = [Figure::rect(DVec2::ZERO, picture.size)];
            let shapes = if role.obstacle && picture.has_shapes() { picture.shapes()? } else { &whole };
            self.job.files.spend(item.bytes_in_copies(shapes.len()))?;
            let start = self.job.draft.mark();
            shapes.iter().try_for_each(|shape| self.job.draft.add(outline::transform(shape, place), &role, item))?;
            self.job.draft.raise(start, &[&own]);
            return Ok(());
        }

        let figure = outline::of(object).map(|figure| outline::transform(&figure, place));
        if let Some(points) = figure.as_ref().and_then(Figure::trace)
            && let Some(other) = self.job.draft.joined_level(&chain, None)?
        {
            self.job.selector.count_as(Fate::Join, None, ONE);
            return self.job.draft.add_join(&points, [Role::level_of(&chain), other], &chain, item);
        }
        let is_link = to_level.is_some() || chain.iter().any(|labels| labels.link.is_some());
        let ends = match &figure {
            Some(Figure::Line { points, .. }) if is_link => points.first().copied().zip(points.last().copied()),
            _ => to_level.map(|_| (middle, middle)),
        };
        match (ends, figure) {
            (Some((from, to)), _) => {
                let level = Role::plain(&chain)?.level;
                self.job.selector.count_as(Fate::Link, None, ONE);
                self.job.draft.add_link([(from, level), (to, to_level.unwrap_or(level))], &chain, item)
            }
            (None, None) => self.job.draft.add_waypoint(at, object.class(), &chain, &Role::plain(&chain)?, item),
            (None, Some(figure)) => {
                let (start, outline) = (self.job.draft.mark(), figure.trace().filter(|_| own.get("heights").is_some()));
                let is_polygon = matches!(figure, Figure::Polygon(_));
                add_shape(figure, &chain, item, self.job)?;
                if let Some([corners @ .., _]) = outline.as_deref().filter(|_| is_polygon) {
                    self.job.draft.raise_corners(start, corners, &own);
                }
                self.job.draft.raise(start, &[&own]);
                Ok(())
            }
        }
    }
}

fn add_shape(mut figure: Figure, chain: &[&Labels], item: Item, job: &mut kit::Job) -> Result<()> {
    let Figure::Line { points, width } = &mut figure else {
        let role = job.selector.role(chain, Form::Surface, ONE)?;
        return job.draft.add(figure, &role, item);
    };
    *width = kit::quantity(chain, "width")?.unwrap_or(0.0);
    let is_closed = points.len() > 3 && points.first() == points.last();
    let mut role =
        job.selector.role(chain, if *width != 0.0 || is_closed { Form::Surface } else { Form::Line }, ONE)?;
    // A floor drawn as a line that returns to its start is what it encloses.
    if *width == 0.0 && is_closed && !role.obstacle {
        figure = Figure::Polygon(vec![std::mem::take(points)]);
    } else if *width == 0.0 {
        (role.floor, role.area) = (false, None);
    }
    job.draft.add(figure, &role, item)
}
