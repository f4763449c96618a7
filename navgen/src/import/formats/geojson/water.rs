//! Keeps bridges and piers open where they cross water.

use geo::orient::Direction;
use geo::{BooleanOps, Orient};
use glam::DVec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::frame::{Plane, bounds};
use super::kit::{self, Job, Polygon};
use super::{Part, Thing, tags};
use crate::Result;

/// The width of a bridge that gives none, in metres.
const BRIDGE_WIDTH: f64 = 4.0;
const CENTIMETER: f64 = 0.01;

pub(super) struct Decks {
    plane: Plane,
    outlines: RTree<GeomWithData<Rectangle<[f64; 2]>, geo::Polygon>>,
}

impl Decks {
    pub fn new(things: &[Thing], plane: Plane, job: &Job) -> Result<Self> {
        let has_water = things.iter().any(|thing| thing.is_water);
        let (mut outlines, mut room) = (Vec::new(), job.draft.room());
        for thing in things.iter().filter(|thing| has_water && tags::is_deck(&thing.labels)) {
            let width = plane.width(thing.size("width"), BRIDGE_WIDTH);
            for part in &thing.parts {
                room.take(part.points().len())?;
                match part {
                    Part::Polygon(rings) if plane.holds(rings.iter().flatten()) => outlines.push(plane.polygon(rings)),
                    Part::Line(points) if plane.holds(points) => {
                        let stretches =
                            points.windows(2).map(|ends| [ends[0], ends[1]].map(|end| plane.in_meters(end)));
                        outlines.extend(stretches.filter_map(|ends| stretch(ends, width)));
                    }
                    _ => {}
                }
            }
        }
        let entry = |outline: geo::Polygon| {
            // A union needs them all wound alike.
            Some(GeomWithData::new(Rectangle::from(bounds(&outline)?), outline.orient(Direction::Default)))
        };
        Ok(Self { plane, outlines: RTree::bulk_load(outlines.into_iter().filter_map(entry).collect()) })
    }

    /// What is left of a body of water beside the decks that cross it.
    pub fn cut(&self, rings: Polygon, job: &mut Job) -> Result<Vec<Polygon>> {
        let water = self.plane.polygon(&rings);
        let bounds = bounds(&water).filter(|_| self.plane.holds(rings.iter().flatten()));
        let near = bounds.into_iter().flat_map(|bounds| self.outlines.locate_in_envelope_intersecting(bounds));
        let decks: Vec<_> = near.map(|deck| &deck.data).collect();
        if decks.is_empty() {
            return Ok(vec![rings]);
        }
        job.files.spend(decks.iter().map(|deck| geo::CoordsIter::coords_count(*deck) * size_of::<DVec2>()).sum())?;
        kit::limit_crossings(decks.iter().copied().chain([&water]), CENTIMETER, job.limits)?;
        Ok(water.difference(&geo::unary_union(decks)).iter().map(|piece| self.plane.rings(piece)).collect())
    }
}

/// A straight stretch of a bridge. It overshoots its ends, so that bends and banks leave no water on the way.
fn stretch([from, to]: [DVec2; 2], width: f64) -> Option<geo::Polygon> {
    let ahead = (to - from).try_normalize()? * (width / 2.0);
    let corners = [
        from - ahead - ahead.perp(),
        to + ahead - ahead.perp(),
        to + ahead + ahead.perp(),
        from - ahead + ahead.perp(),
    ];
    Some(geo::Polygon::new(corners.iter().map(DVec2::to_array).collect(), Vec::new()))
}
