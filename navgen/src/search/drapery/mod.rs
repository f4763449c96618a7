//! A mesh that is laid on its baked floors beforehand, so that a route is [draped](super::drape) with little work.
//!
//! [`parcels`] find the [`slopes`] under an end. The [`legs`] from corner to corner are all draped already, and the
//! [`guide`] strings them together. Only the first and the last of a route are left to [`walk`] over the [`creases`] of
//! their [`lots`]. Any leg that leaves a doubt is draped the plain way.

mod clearings;
mod course;
mod creases;
mod guide;
mod legs;
mod lots;
mod parcels;
mod slopes;
mod walk;

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};

pub(crate) use self::course::Course;
use self::course::Writer;
use self::creases::Creases;
use self::guide::Guide;
use self::legs::{Joins, Leg, Legs};
use self::lots::Lots;
use self::parcels::{Parcel, Parcels};
use self::slopes::{Site, Slopes};
use self::walk::{Target, WALK};
use super::Route;
use super::Stop;
use super::drape::Draped;
use super::hub_labels::Index;
use crate::geometry::{Bounds, Ring};
use crate::mesh::{Mesh, Passage, Place};
use crate::source::Source;
use crate::{Cancel, Result};

/// A guide grows with the corners that each polygon sees. It may take this many bytes.
const MOST_FOR_GUIDE: usize = 64 << 20;
/// About the most that a border of the floors comes to, in forks, slopes and creases.
const BYTES_PER_BORDER: usize = 256;

/// A place, with its level and the ground's height there.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub place: Place,
    /// Its lattice point, and the number of its lot.
    eye: IVec2,
    lot: u32,
    level: i32,
    height: f64,
    gradient: Vec2,
    district: Option<u32>,
}

impl Footing {
    #[inline]
    fn stop(&self) -> Stop {
        Stop { point: self.place.point, level: self.level, link: None }
    }
}

pub(crate) struct Drapery {
    mesh: Arc<Mesh>,
    parcels: Parcels,
    /// The lot of each.
    districts: Vec<u32>,
    lots: Lots,
    slopes: Slopes,
    creases: Creases,
    legs: Legs,
    guide: Option<Guide>,
    /// A floor that is within these of a body's height is the one that it stands on, whatever others there are.
    underfoot: [f64; 2],
    /// Parallel floors that are this near in height have no step between them.
    noise: f64,
}

impl Drapery {
    /// `None` on a map without meshes, and where it would take more than `budget` bytes, of which its legs may have
    /// `for_legs`.
    pub fn build(
        mesh: Arc<Mesh>,
        index: Option<&Index>,
        source: &Source,
        budget: usize,
        for_legs: usize,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let Some(floors) = (source.has_meshes() && budget > 0).then(|| source.ground().floors()).flatten() else {
            return Ok(None);
        };
        let (borders, tolerance) = (floors.borders()?, mesh.tolerance());
        if mesh.polygons().next().is_none() || borders.len() * BYTES_PER_BORDER > budget {
            return Ok(None);
        }
        let mut borders_in = vec![Vec::new(); mesh.polygon_slots()];
        for (ends, level) in borders {
            mesh.polygons_in(level, Bounds::of(ends)).for_each(|it| borders_in[mesh.polygon_slot(it)].push(ends));
            cancel.check()?;
        }
        let (mut slopes, mut roots) = (Slopes::default(), vec![0; mesh.polygon_slots()]);
        for polygon in mesh.polygons() {
            let (site, slot) = (Site { floors, level: mesh.level(polygon), tolerance }, mesh.polygon_slot(polygon));
            let outline: Ring = mesh.edges(polygon).map(|edge| edge.from).collect();
            roots[slot] = slopes.add(site, &outline, &std::mem::take(&mut borders_in[slot]))?;
            cancel.check()?;
        }
        slopes.finish();
        let (reach, [below, above]) = (floors.least_headroom() / 2.0, source.ground().underfoot(0.0));
        let underfoot = [below.max(-reach) + tolerance, above.min(reach) - tolerance];
        let (parcels, outlines) = Parcels::new(&mesh, &slopes, &roots, cancel)?;
        let (districts, noise) = (outlines.iter().map(|it| mesh.polygon_slot(it.0) as u32).collect(), floors.noise());
        let (creases, tops) = Creases::new(&mesh, &slopes, &roots, noise, cancel)?;
        let (lots, legs) = (Lots::new(&mesh, &roots, &tops)?, Legs::default());
        let mut drapery = Self { mesh, parcels, districts, lots, slopes, creases, legs, guide: None, underfoot, noise };
        let Some(left) = budget.checked_sub(drapery.memory()) else { return Ok(None) };
        let index = index.filter(|index| index.is_all_of(&drapery.mesh));
        let of_index = index.map(Index::legs).unwrap_or_default();
        drapery.legs = Legs::new(&drapery.mesh, &of_index, source, left.min(for_legs), cancel)?;
        if let Some(index) = index.filter(|_| of_index.is_empty() || !drapery.legs.is_empty()) {
            let for_guide = MOST_FOR_GUIDE.min(budget - drapery.memory());
            drapery.guide = Guide::new(&drapery, index, &outlines, source, for_guide, cancel)?;
        }
        Ok(Some(drapery))
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Where a body at this point and height stands, if that is beyond doubt.
    #[inline]
    pub fn stand(&self, point: DVec2, height: f64) -> Option<Footing> {
        self.stand_on(self.parcels.near(point), point, height)
    }

    /// The same for two, whose parcels are fetched together.
    #[inline(always)]
    pub fn stand_both(&self, points: [DVec2; 2], heights: [f64; 2]) -> Option<[Footing; 2]> {
        let near = [self.parcels.near(points[0]), self.parcels.near(points[1])];
        Some([self.stand_on(near[0], points[0], heights[0])?, self.stand_on(near[1], points[1], heights[1])?])
    }

    #[inline(always)]
    fn stand_on(&self, near: &[Parcel], point: DVec2, height: f64) -> Option<Footing> {
        let (low, high) = (height + self.underfoot[0], height + self.underfoot[1]);
        for parcel in self.parcels.at(near, point, [low, high]) {
            let lot = self.districts[parcel.district as usize];
            let footing = self.footing_on(point, lot, parcel.root, Some(parcel.district));
            if footing.is_some_and(|it| (low..=high).contains(&it.height)) {
                return footing;
            }
        }
        None
    }

    /// That of a place which is clear of walls and steps. A leg from any other may run along one, and is not walked.
    pub fn footing(&self, Place { point, polygon }: Place) -> Option<Footing> {
        let (is_clear, lot) =
            (self.mesh.holds_well(polygon, point, 2.0 * self.mesh.tolerance()), self.mesh.polygon_slot(polygon) as u32);
        is_clear.then(|| self.footing_on(point, lot, self.lots.get(lot).root, None))?
    }

    #[inline(always)]
    fn footing_on(&self, point: DVec2, lot: u32, root: u32, district: Option<u32>) -> Option<Footing> {
        let (slope, level) = self.slopes.get(self.slopes.number_at(root, point, 2.0 * self.mesh.tolerance())?);
        let (place, eye) =
            (Place { point, polygon: self.lots.get(lot).polygon }, self.mesh.frame().lattice_point(point));
        // Adding zero turns -0 into 0.
        let (height, gradient) = (slope.at(point) + 0.0, slope.gradient.as_vec2());
        height.is_finite().then_some(Footing { place, eye, lot, level, height, gradient, district })
    }

    /// The shortest way between two footings on a mesh with no links, if it is straight or the guide knows it.
    #[inline(always)]
    pub fn look_up(&self, ends: &[Footing; 2], source: &Source) -> Option<Course> {
        let (mesh, [from, to], mut joins) = (&*self.mesh, ends, Joins::new());
        let (length, stays) = (from.place.point.distance(to.place.point), from.lot == to.lot);
        if !mesh.links().is_empty() || length <= 2.0 * mesh.tolerance() {
            return None;
        }
        if let Some(guide) = self.guide.as_ref().filter(|_| !stays) {
            ends.iter().for_each(|end| guide.prefetch(end));
        }
        let straight = WALK.with_borrow_mut(|walk| {
            let passage = walk.follow(self, from, to.eye, stays);
            let sees = match passage {
                Passage::Arrives(polygon) => polygon == to.place.polygon,
                Passage::Blocked => false,
                Passage::Unsure => mesh.sees(mesh.pin(from.place), mesh.pin(to.place)),
            };
            sees.then(|| walk.leg(self, passage, from, &to.into(), source, &mut joins))
        });
        let Some(leg) = straight else { return self.guide.as_ref()?.way_round(self, ends, source) };
        let mut writer = Writer::new(mesh, from.place.point, 2);
        writer.add(to.place.point, length, leg, &joins);
        Some(writer.finish(to.level, to.height))
    }

    /// Gives a route its stops at joins, and drapes it. `length` is its own, and `ends` are where it was asked between.
    #[inline]
    pub fn drape(&self, route: &mut Route, length: f64, ends: [Option<&Footing>; 2], source: &Source) -> Draped {
        let (stops, mut walked) = (&mut route.stops, Joins::new());
        let mut draped = Draped { heights: Vec::with_capacity(stops.len() + 8), surface_length: length };
        let footing =
            |end: usize, stop: Stop| ends[end].filter(|it| (it.place.point, it.level) == (stop.point, stop.level));
        let (mut at, mut arrival) = (0, None);
        while let Some(&stop) = stops.get(at) {
            let (leg, joins) = match stops.get(at + 1).filter(|_| stop.link.is_none()) {
                Some(&next) => {
                    let start = (at == 0).then(|| footing(0, stop)).flatten();
                    let goal = (at + 2 == stops.len()).then(|| footing(1, next)).flatten();
                    self.leg([stop, next], [start, goal], source, &mut walked)
                }
                None => {
                    let plain = || source.ground().height_at(stop.point, stop.level);
                    let height = footing(1, stop).map_or_else(plain, |goal| goal.height);
                    (Leg { level: stop.level, heights: [height; 2], excess: 0.0 }, &[][..])
                }
            };
            // A join may be a step too.
            draped.surface_length += leg.excess + arrival.map_or(0.0, |height: f64| (height - leg.heights[0]).abs());
            arrival = stop.link.is_none().then_some(leg.heights[1]);
            stops[at].level = leg.level;
            draped.heights.push(leg.heights[0]);
            at += 1;
            for join in joins {
                stops.insert(at, Stop { point: join.point, level: join.level, link: None });
                draped.heights.push(join.height);
                at += 1;
            }
        }
        draped
    }

    /// A leg and its joins, the quickest way that there is. `footings` are those of its stops, where they are known.
    #[inline(always)]
    fn leg<'a>(
        &'a self,
        stops: [Stop; 2],
        footings: [Option<&Footing>; 2],
        source: &Source,
        joins: &'a mut Joins,
    ) -> (Leg, &'a [legs::Join]) {
        let corner = |end: usize| {
            let (stop, mesh) = (stops[end], &*self.mesh);
            Target {
                stop,
                aim: mesh.frame().lattice_point(stop.point),
                height: self.legs.height_at(mesh, stop),
                is_start: end == 0,
            }
        };
        let leg = match footings {
            [Some(start), goal] => self.end_leg(start, &goal.map_or_else(|| corner(1), Target::from), source, joins),
            [None, Some(goal)] => self.end_leg(goal, &corner(0), source, joins),
            [None, None] => match self.legs.number(&self.mesh, stops).and_then(|number| self.legs.get(number)) {
                Some(known) => return (known.leg, self.legs.joins_of(known)),
                None => Leg::plain(&self.mesh, source, stops, joins),
            },
        };
        (leg, joins)
    }

    pub fn memory(&self) -> usize {
        let lists = size_of_val(&self.districts[..]) + self.lots.memory();
        let guide = self.guide.as_ref().map_or(0, Guide::memory);
        lists + self.parcels.memory() + self.slopes.memory() + self.creases.memory() + self.legs.memory() + guide
    }
}
