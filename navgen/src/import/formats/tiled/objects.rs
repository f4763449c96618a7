//! Objects: shapes, placed tiles, waypoints and links.

use glam::{DAffine2, DVec2};

use super::kit::{Figure, Item, Labels, Selector};
use super::model::Object;
use super::{Reader, outline};
use crate::Result;

impl Reader<'_, '_> {
    pub(super) fn add_object(&mut self, object: Object, layers: &[&Labels], offset: DVec2) -> Result<()> {
        let (object, own_sheets) = self.templates.fill(object, self.job)?;
        let tile = object.gid.filter(|gid| *gid != 0).map(|gid| (gid, own_sheets.unwrap_or(&self.sheets).find(gid)));
        let tile = tile.as_ref().map(|(gid, (sheet, id))| (*gid, sheet, sheet.picture(*id)));
        if object.text.is_some() {
            return Ok(());
        }

        let own = Labels::new([object.class()], &object.properties).alias(object.name());
        let mut chain = vec![&own];
        chain.extend(tile.map(|(.., picture)| &picture.labels));
        chain.extend(layers);
        chain.extend(tile.map(|(_, sheet, _)| &sheet.labels));
        chain.extend(tile.filter(|(.., picture)| !picture.shapes.is_empty()).map(|_| &self.shape_labels));

        // Objects turn on the screen, about their position.
        let at = DVec2::new(object.x, object.y) + offset;
        let turn = self.lattice.unproject() * outline::turn(object.rotation.unwrap_or(0.0));
        let from_screen = DAffine2::from_mat2_translation(turn, at);
        let item = Item { name: object.name(), properties: Some(&object.properties) };

        if let Some((gid, sheet, picture)) = tile {
            let role = self.job.selector.role(&chain)?;
            let place = from_screen * sheet.in_object(picture, gid, object.size(), &self.lattice);
            let whole = [Figure::rect(DVec2::ZERO, picture.size)];
            let shapes = if role.obstacle && !picture.shapes.is_empty() { &picture.shapes[..] } else { &whole };
            self.job.files.spend(item.bytes_in_copies(shapes.len()))?;
            return shapes
                .iter()
                .try_for_each(|shape| self.job.draft.add(outline::transform(shape, place), &role, item));
        }

        let place = from_screen * DAffine2::from_mat2(self.lattice.unproject().inverse());
        let figure = outline::of(&object).map(|figure| outline::transform(&figure, place));
        let to_level = Selector::to_level(&chain)?;
        let is_link = to_level.is_some() || chain.iter().any(|labels| labels.link.is_some());
        let ends = match &figure {
            Some(Figure::Line { points, .. }) if is_link => points.first().copied().zip(points.last().copied()),
            _ => to_level.map(|_| place.transform_point2(object.size() / 2.0)).map(|middle| (middle, middle)),
        };
        match (ends, figure) {
            (Some((from, to)), _) => {
                let level = Selector::plain_role(&chain)?.level;
                self.job.draft.add_link([(from, level), (to, to_level.unwrap_or(level))], &chain, item)
            }
            (None, None) => {
                let role = Selector::plain_role(&chain)?;
                self.job.draft.add_waypoint(at, object.class(), &chain, &role, item)
            }
            (None, Some(mut figure)) => {
                let mut role = self.job.selector.role(&chain)?;
                if let Figure::Line { points, width } = &mut figure {
                    *width = Selector::number(&chain, "width")?.unwrap_or(0.0);
                    // A floor drawn as a line that returns to its start is what it encloses.
                    if *width == 0.0 && !role.obstacle && points.len() > 3 && points.first() == points.last() {
                        figure = Figure::Polygon(vec![std::mem::take(points)]);
                    } else if *width == 0.0 {
                        (role.floor, role.area) = (false, None);
                    }
                }
                self.job.draft.add(figure, &role, item)
            }
        }
    }
}
