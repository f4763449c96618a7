//! The floors and walls that stairs must fit among, in metres.

use geo::{Contains, Intersects};
use glam::DVec2;
use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, RTree};

use super::super::frame::{Plane, bounds};
use super::super::{Judged, Part};

/// The sides that may be looked at in all. Past that, the stairs that are left stay links.
const WORK: usize = 200_000_000;

pub(super) type Segment = [DVec2; 2];
/// Segments, each with the levels that it is on.
type Segments<'a> = RTree<GeomWithData<Line<[f64; 2]>, &'a [i32]>>;
/// A floor's box, its outline and its levels.
type Floor<'a> = GeomWithData<Rectangle<[f64; 2]>, (geo::Polygon, &'a [i32])>;

pub(super) struct Site<'a> {
    floors: RTree<Floor<'a>>,
    walls: Segments<'a>,
    /// The middles of the flights built so far, which later ones must keep clear.
    ways: Segments<'a>,
    work: std::cell::Cell<usize>,
}

impl<'a> Site<'a> {
    pub fn new(features: &'a [Judged], plane: Plane) -> Self {
        let (mut floors, mut walls) = (Vec::new(), Vec::new());
        for Judged { thing, verdict, levels } in features.iter().filter(|feature| !feature.verdict.role.disabled) {
            for part in &thing.parts {
                let rings = match part {
                    Part::Polygon(rings) => &rings[..],
                    Part::Line(points) => std::slice::from_ref(points),
                    Part::Point(_) => continue,
                };
                if !plane.holds(rings.iter().flatten()) {
                    continue;
                }
                if verdict.role.obstacle {
                    let sides = rings.iter().flat_map(|ring| ring.windows(2));
                    walls.extend(sides.map(|ends| entry([ends[0], ends[1]].map(|end| plane.in_meters(end)), levels)));
                } else if verdict.role.floor && (matches!(part, Part::Polygon(_)) || part.is_ring()) {
                    let polygon = plane.polygon(rings);
                    floors.extend(
                        bounds(&polygon).map(|bounds| GeomWithData::new(bounds.into(), (polygon, &levels[..]))),
                    );
                }
            }
        }
        Self { floors: RTree::bulk_load(floors), walls: RTree::bulk_load(walls), ways: RTree::new(), work: 0.into() }
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() > WORK
    }

    pub fn spend(&self, sides: usize) {
        self.work.set(self.work.get().saturating_add(sides));
    }

    pub fn is_floor(&self, at: DVec2, level: i32) -> bool {
        let near = self.floors.locate_in_envelope_intersecting(AABB::from_point(at.to_array()));
        near.map(|floor| &floor.data).any(|(polygon, levels)| {
            self.spend(geo::CoordsIter::coords_count(polygon));
            levels.contains(&level) && polygon.contains(&geo::Coord::from(at.to_array()))
        })
    }

    /// Whether one can step from one point onto the floor at another.
    pub fn leads_to_floor(&self, step: Segment, level: i32) -> bool {
        self.is_floor(step[1], level) && !self.meets(&self.walls, step, level)
    }

    /// Whether a way up and the walls that it brings leave, and are left by, all else on `level` clear.
    pub fn has_room(&self, way: &[Segment], walls: &[Segment], level: i32) -> bool {
        !way.iter().any(|step| self.meets(&self.walls, *step, level))
            && !walls.iter().any(|wall| self.meets(&self.ways, *wall, level))
    }

    pub fn claim(&mut self, way: &[Segment], walls: &[Segment], level: &'a i32) {
        way.iter().for_each(|step| self.ways.insert(entry(*step, std::slice::from_ref(level))));
        walls.iter().for_each(|wall| self.walls.insert(entry(*wall, std::slice::from_ref(level))));
    }

    fn meets(&self, others: &Segments, [from, to]: Segment, level: i32) -> bool {
        let own = geo::Line::new(from.to_array(), to.to_array());
        others.locate_in_envelope_intersecting(AABB::from_corners(from.to_array(), to.to_array())).any(|other| {
            self.spend(other.data.len());
            other.data.contains(&level) && own.intersects(&geo::Line::new(other.geom().from, other.geom().to))
        })
    }
}

fn entry([from, to]: Segment, levels: &[i32]) -> GeomWithData<Line<[f64; 2]>, &[i32]> {
    GeomWithData::new(Line::new(from.to_array(), to.to_array()), levels)
}
