//! A mesh that is laid on its baked floors beforehand, so that a route is [draped](super::drape) with little work.
//!
//! The [`legs`] from corner to corner are all draped already. Only the first and the last of a route are left to
//! [`walk`] over the [`slopes`] of their polygons. Any leg that leaves a doubt is draped the plain way.

mod legs;
mod slopes;
mod walk;

use std::cmp::Reverse;
use std::sync::Arc;

use glam::DVec2;

use self::legs::{Joins, Leg, Legs};
use self::slopes::{Site, Slopes};
use super::drape::Draped;
use super::{Route, Stop};
use crate::bake::Locator;
use crate::geometry::{Bounds, Ring, signed_area};
use crate::mesh::{Mesh, Place, PolygonId};
use crate::source::Source;
use crate::{Cancel, Result, budget};

/// About the most that a border of the floors comes to, in forks and slopes.
const BYTES_PER_BORDER: usize = 128;
/// The grid holds all levels at once, so it is finer than a tile's.
const CELLS_PER_POLYGON: f64 = 12.0;

/// A place, with its level and the ground's height there.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub place: Place,
    pub pinned: Place,
    level: i32,
    height: f64,
}

/// The ground under a polygon.
#[derive(Clone, Copy)]
struct Patch {
    polygon: PolygonId,
    root: u32,
    /// The least and the greatest.
    heights: [f64; 2],
}

pub(crate) struct Drapery {
    mesh: Arc<Mesh>,
    /// Finds the patches of all levels by their plan.
    locator: Locator,
    patches: Vec<Patch>,
    /// By the slot of a polygon.
    roots: Vec<u32>,
    slopes: Slopes,
    legs: Legs,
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
        let outline = |polygon| (polygon, mesh.edges(polygon).map(|edge| edge.from).collect());
        let mut outlines: Vec<(PolygonId, Ring)> = budget::collect(mesh.polygons().map(outline))?;
        // The largest is the likeliest to hold a point, and so is tried first.
        outlines.sort_by_cached_key(|(_, outline)| Reverse(signed_area(outline).to_bits()));
        let (polygons, outlines): (Vec<_>, Vec<_>) = outlines.into_iter().unzip();
        let (mut slopes, mut patches, mut roots) = (Slopes::default(), Vec::new(), vec![0; mesh.polygon_slots()]);
        for (polygon, outline) in polygons.into_iter().zip(&outlines) {
            let (site, slot) = (Site { floors, level: mesh.level(polygon), tolerance }, mesh.polygon_slot(polygon));
            let (root, heights) = slopes.add(site, outline, &std::mem::take(&mut borders_in[slot]))?;
            roots[slot] = root;
            patches.push(Patch { polygon, root, heights });
            cancel.check()?;
        }
        slopes.finish();
        let (reach, [below, above]) = (floors.least_headroom() / 2.0, source.ground().underfoot(0.0));
        let underfoot = [below.max(-reach) + tolerance, above.min(reach) - tolerance];
        let outlines: Vec<_> = outlines.iter().map(Vec::as_slice).collect();
        let (locator, noise) = (Locator::with_cells(mesh.bounds(), &outlines, CELLS_PER_POLYGON), floors.noise());
        let drapery = Self { mesh, locator, patches, roots, slopes, legs: Legs::default(), underfoot, noise };
        let Some(left) = budget.checked_sub(drapery.memory()) else { return Ok(None) };
        Ok(Some(Self { legs: Legs::new(&drapery.mesh, source, left.min(for_legs), cancel)?, ..drapery }))
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Where a body at this point and height stands, if that is beyond doubt.
    #[inline]
    pub fn stand(&self, point: DVec2, height: f64) -> Option<Footing> {
        let (low, high) = (height + self.underfoot[0], height + self.underfoot[1]);
        for &patch in self.locator.at(point) {
            let Patch { polygon, root, heights } = self.patches[patch as usize];
            if (heights[0] <= high) & (heights[1] >= low)
                && let Some(footing) = self.footing_inside(Place { point, polygon }, root)
                && (low..=high).contains(&footing.height)
            {
                return Some(footing);
            }
        }
        None
    }

    /// That of a place which is clear of walls and steps. A leg from any other may run along one, and is not walked.
    pub fn footing(&self, place: Place) -> Option<Footing> {
        self.footing_inside(place, self.roots[self.mesh.polygon_slot(place.polygon)])
    }

    #[inline(always)]
    fn footing_inside(&self, place: Place, root: u32) -> Option<Footing> {
        let (mesh, margin) = (&*self.mesh, 2.0 * self.mesh.tolerance());
        if !mesh.holds_well(place.polygon, place.point, margin) {
            return None;
        }
        let height = self.slopes.height_at(root, place.point, margin).filter(|height| height.is_finite())?;
        let pinned = Place { point: mesh.rounded(place.point), ..place };
        // Adding zero turns -0 into 0.
        Some(Footing { place, pinned, level: mesh.level(place.polygon), height: height + 0.0 })
    }

    /// The straight way between two footings, if it is clear and no link can beat it.
    #[inline]
    pub fn straight(&self, [from, to]: &[Footing; 2]) -> Option<Route> {
        let mesh = &*self.mesh;
        (mesh.links().is_empty() && mesh.sees_pinned(from.pinned, to.pinned))
            .then(|| Route::on_plain_ground(mesh, vec![Stop::at(mesh, from.place), Stop::at(mesh, to.place)]))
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
        let leg = match footings {
            [Some(start), goal] => self.walk(start, stops[1], goal, false, source, joins),
            [None, Some(goal)] => self.walk(goal, stops[0], None, true, source, joins),
            [None, None] => match self.legs.between(&self.mesh, stops) {
                Some(known) => return known,
                None => None,
            },
        };
        (leg.unwrap_or_else(|| Leg::plain(&self.mesh, source, stops, joins)), joins)
    }

    pub fn memory(&self) -> usize {
        let lists = size_of_val(&self.patches[..]) + size_of_val(&self.roots[..]);
        lists + self.locator.memory() + self.slopes.memory() + self.legs.memory()
    }
}
