//! Joins and heights: what makes a file's levels one surface.

use glam::DVec2;
use navd_api::{Join, MapDocument, Point, Shape};

use super::figure::point;
use super::role::switch;
use super::words::fold;
use super::{Amount, Draft, Item, Labels, Mark, number, numbers, to_level};
use crate::{Error, Result};

/// Games and street maps have their own use for `height`, so heights count only in a file that shows that it means
/// them: one that marks a join, or gives `heights` for a floor's corners.
#[derive(Default)]
pub(super) struct Surface {
    is_meant: bool,
    /// The first height that made no sense.
    fault: Option<Error>,
    /// The things that are called joins, and do not say to where.
    loose: usize,
    /// The floors whose `heights` are too many or too few.
    miscounted: usize,
}

/// Whether a part is called a join, or what holds it is.
pub fn is_join(chain: &[&Labels]) -> bool {
    chain.iter().flat_map(|labels| labels.names()).any(|name| matches!(fold(name).as_str(), "join" | "joins"))
}

impl Draft {
    /// The level that a part joins its own to, if it is called a join. `listed` stands in for its `to_level`.
    pub fn joined_level(&mut self, chain: &[&Labels], listed: Option<i32>) -> Result<Option<i32>> {
        if !is_join(chain) {
            return Ok(None);
        }
        let level = to_level(chain)?.or(listed);
        self.surface.is_meant |= level.is_some();
        self.surface.loose += usize::from(level.is_none());
        Ok(level)
    }

    pub fn add_join(&mut self, points: &[DVec2], [from, to]: [i32; 2], chain: &[&Labels], item: Item) -> Result<()> {
        self.room.take(points.len().max(1))?;
        let enabled = switch(chain, "enabled")? != Some(false);
        let join = Join::new(points.iter().copied().map(point), from, to);
        self.map.joins.push(Join { id: item.id(), enabled, properties: item.properties(), ..join });
        Ok(())
    }

    /// Gives the `height` or the `span` in `chain` to the shapes added since `mark` that have none.
    pub fn raise(&mut self, mark: Mark, chain: &[&Labels]) {
        let Self { map, surface, .. } = self;
        for floor in map.walkable[mark.walkable..].iter_mut().filter(|it| it.height.is_none() && it.heights.is_empty())
        {
            floor.height = surface.read(chain, "height", "a number", first_point(floor), number);
        }
        let others = map.obstacles[mark.obstacles..].iter_mut().chain(&mut map.areas[mark.areas..]);
        for shape in others.filter(|shape| shape.span.is_none()) {
            let two = |text: &str| numbers(text)?.try_into().ok();
            shape.span = surface.read(chain, "span", "two numbers", first_point(shape), two);
        }
    }

    /// Gives the `heights` in `labels` to the floor added since `mark`, whose corners are `outline`.
    pub fn raise_corners(&mut self, mark: Mark, outline: &[DVec2], labels: &Labels) {
        let corners = outline.len() - usize::from(outline.len() > 1 && outline.first() == outline.last());
        let given =
            labels.heights.as_ref().filter(|given| !given.is_empty() && self.map.walkable.len() > mark.walkable);
        let fitting = given.filter(|given| given.len() == corners || given.len() == outline.len());
        self.surface.miscounted += usize::from(given.is_some() && fitting.is_none());
        let wanted = format!("{corners} numbers, one for each corner of a floor");
        let at = point(outline.first().copied().unwrap_or_default());
        if let Some(heights) = self.surface.read(&[labels], "heights", &wanted, at, |_| fitting) {
            self.surface.is_meant = true;
            self.set_heights(mark, outline, heights);
        }
    }

    /// Keeps the heights that the reader gives to floors itself.
    pub fn keep_heights(&mut self) {
        self.surface.is_meant = true;
    }

    /// A closed outline's last corner may lack a height.
    pub fn set_heights(&mut self, mark: Mark, outline: &[DVec2], heights: &[f64]) {
        for floor in &mut self.map.walkable[mark.walkable..] {
            (floor.rect, floor.polygon) = (None, Some(outline.iter().copied().map(point).collect()));
            (floor.height, floor.heights) = (None, heights.iter().copied().cycle().take(outline.len()).collect());
        }
    }

    pub(super) fn settle_surface(&mut self) -> Result<()> {
        let Surface { is_meant, fault, loose, miscounted } = std::mem::take(&mut self.surface);
        if miscounted > 0 && !is_meant {
            let floors = Amount(miscounted, "floor");
            self.warn("ignored_heights", format!("left {floors} flat, whose `heights` are not one for each corner"));
        }
        if loose > 0 {
            self.warn(
                "loose_joins",
                format!("made no join of {} called one, for want of `to_level`", Amount(loose, "thing")),
            );
        }
        let MapDocument { walkable, obstacles, areas, .. } = &mut self.map;
        for shape in walkable.iter_mut().chain(obstacles).chain(areas) {
            if !is_meant {
                (shape.height, shape.span) = (None, None);
                shape.heights.clear();
            } else if shape.span.is_some() {
                shape.level = 0;
            }
        }
        fault.filter(|_| is_meant).map_or(Ok(()), Err)
    }
}

impl Surface {
    /// The nearest property called `key` of the shape `at` a point. One that `parse` refuses is noted as a fault.
    fn read<T>(
        &mut self,
        chain: &[&Labels],
        key: &str,
        wanted: &str,
        at: Point,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = chain.iter().find_map(|labels| labels.get(key))?;
        let value = parse(text);
        if value.is_none() && self.fault.is_none() {
            let property = format!("the property `{key}` of the shape at [{}, {}]", at.x, at.y);
            self.fault = Some(Error::invalid("", format!("{property} must be {wanted}, not `{text:.80}`")));
        }
        value
    }
}

/// A point by which a shape can be found in its editor.
fn first_point(shape: &Shape) -> Point {
    let points = shape.polygon.iter().chain(shape.line.iter().map(|line| &line.points)).flatten().copied();
    let mut points = points.chain(shape.rect.map(|rect| rect.min)).chain(shape.circle.map(|circle| circle.center));
    points.next().unwrap_or_default()
}
