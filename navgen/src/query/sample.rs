//! Random points of free space.

use glam::{DVec2, I64Vec2};
use navd_api::{SampleQuery, SampleReply, Warning};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::region::Patch;
use super::rings::keep_left;
use super::watchers::Watchers;
use super::{QueryContext, check};
use crate::geometry::{Bounds, Ring, orient, ring_sides, winding};
use crate::mesh::{Mesh, Place};
use crate::navdata::NavData;
use crate::source::validate;
use crate::{Error, Result};

/// The search for points ends after this many tries in a row that fall outside the region asked for,
const MOST_MISSES: u32 = 100_000;
/// or this many that are too close to a point already found.
const MOST_CROWDED: u32 = 300;
/// An eye that is up to this many metres inside a wall looks from its face.
const EYE_SNAP: f64 = 0.5;

pub(crate) fn sample(data: &NavData, query: &SampleQuery) -> Result<SampleReply> {
    check::cells(data, query.count, "/count", "points")?;
    check::size(query.min_spacing, "min_spacing")?;
    check::optional_size(query.max_cost, "max_cost")?;
    let context = QueryContext::new(data, query.radius, &query.costs, &query.avoid, query.snap)?;
    let mesh = context.navigator.mesh();
    let within = query.within.as_ref().map(|shape| data.outline(shape, "/within")).transpose()?;
    let window = within.as_ref().map_or(mesh.bounds(), |rings| Bounds::of(rings.iter().flatten().copied()));
    let (span, source) = (span(data, query)?, data.source());
    let level = query.level.or(query.within.as_ref().map(|shape| shape.level));
    let watchers = watchers(&context, query)?;
    let mut patches = patches(&context, query)?;
    patches.retain(|patch| match (span, mesh.level(patch.polygon)) {
        (Some([low, high]), own) => source.ground().range(own)[0] <= high && source.ground().range(own)[1] >= low,
        (None, own) => level.is_none_or(|level| own == level),
    });

    let (mut reply, triangles) = (SampleReply::default(), Triangles::covering(mesh, &patches, window));
    let blind = query.hidden_from.len() - watchers.as_ref().map_or(0, Watchers::count);
    reply.warnings.extend((blind > 0).then(|| Warning {
        code: "eye_adrift".into(),
        detail: format!("{blind} of those to hide from are on no floor or deep in a wall, and see nothing"),
        pointer: "/hidden_from".into(),
    }));
    let mut spacing = Spacing { least: query.min_spacing, buckets: FxHashMap::default() };
    let mut random = Pcg64::seed_from_u64(query.seed);
    let (mut misses, mut crowded) = (0, 0);
    while reply.points.len() < query.count && misses < MOST_MISSES && crowded < MOST_CROWDED {
        data.check_cancelled()?;
        let Some((patch, point)) = triangles.pick(&mut random) else { break };
        let level = mesh.level(patch.polygon);
        let height = source.height_at(point, level);
        if !patch.contains(point)
            || span.is_some_and(|[low, high]| !(low..=high).contains(&height.unwrap_or(0.0)))
            || within.as_ref().is_some_and(|rings| rings.iter().map(|ring| winding(ring, point)).sum::<i32>() == 0)
            || watchers.as_ref().is_some_and(|watchers| watchers.see(point, level))
        {
            misses += 1;
        } else if spacing.admit(mesh, Place { point, polygon: patch.polygon }) {
            reply.points.push(data.to_point(point));
            reply.levels.push(level);
            reply.heights.extend(height);
            (misses, crowded) = (0, 0);
        } else {
            crowded += 1;
        }
    }
    Ok(reply)
}

/// Those that the points must be hidden from, if any.
fn watchers<'a>(context: &QueryContext<'a>, query: &SampleQuery) -> Result<Option<Watchers<'a>>> {
    if query.hidden_from_team.is_some() {
        return Err(Error::invalid("/hidden_from_team", "a map has no teams: ask a session, or give `hidden_from`"));
    }
    let (data, points) = (context.data, &query.hidden_from);
    check::count(data, points.len(), "/hidden_from", "points")?;
    let sites = context.sites(points, &query.hidden_from_levels, &query.hidden_from_heights, ["hidden_from"; 2])?;
    let snap = query.snap.unwrap_or(EYE_SNAP * data.settings().units_per_meter);
    (!sites.is_empty()).then(|| Watchers::new(data, &sites, Some(snap))).transpose()
}

/// The heights to keep between, where they are given in place of a level.
fn span(data: &NavData, query: &SampleQuery) -> Result<Option<[f64; 2]>> {
    validate::height(query.height, "/height", data.limits())?;
    let of_shape = query.within.as_ref().and_then(|shape| shape.span).filter(|_| query.level.is_none());
    of_shape.map_or(Ok(()), |span| validate::span(span, data.limits())).map_err(|error| error.under("/within/span"))?;
    let height = query.height.or(query.within.as_ref().and_then(|shape| shape.height));
    Ok(height.map(|height| data.source().ground().underfoot(height)).or(of_shape))
}

/// What `reachable_from` and `max_cost` leave of the mesh.
fn patches(context: &QueryContext, query: &SampleQuery) -> Result<Vec<Patch>> {
    let mesh = context.navigator.mesh();
    let Some(from) = query.reachable_from else {
        return match query.max_cost {
            Some(_) => Err(Error::invalid("/max_cost", "`max_cost` needs `reachable_from`")),
            None => Ok(mesh.polygons().map(Patch::whole).collect()),
        };
    };
    let Some(from) = context.start(from, (query.from_level, query.from_height), "/reachable_from")? else {
        return Ok(Vec::new());
    };
    Ok(match query.max_cost {
        Some(budget) => Patch::all_within(&context.navigator, from, budget),
        None => mesh.polygons().filter(|&polygon| mesh.reaches(from.polygon, polygon)).map(Patch::whole).collect(),
    })
}

/// Triangles to draw points from, each with its patch and twice the area of all up to and with it.
struct Triangles<'a>(Vec<([DVec2; 3], &'a Patch, f64)>);

impl<'a> Triangles<'a> {
    /// Polygons are cut to `window` and to their patch's box, so that a small region wastes few tries.
    fn covering(mesh: &Mesh, patches: &'a [Patch], window: Bounds) -> Self {
        let (mut triangles, mut total) = (Vec::new(), 0.0);
        for patch in patches {
            let window = patch.bounds().map_or(window, |bounds| bounds.intersection(window));
            if window.size().min_element() <= 0.0 {
                continue;
            }
            let outline: Ring = mesh.edges(patch.polygon).map(|edge| edge.from).collect();
            let ring = ring_sides(&window.corners()).fold(outline, |ring, [a, b]| keep_left(ring, a, b - a, 0.0));
            for pair in ring.windows(2).skip(1).filter(|pair| orient(ring[0], pair[0], pair[1]) > 0.0) {
                total += orient(ring[0], pair[0], pair[1]);
                triangles.push(([ring[0], pair[0], pair[1]], patch, total));
            }
        }
        Self(triangles)
    }

    fn pick(&self, random: &mut Pcg64) -> Option<(&'a Patch, DVec2)> {
        let share = self.0.last()?.2 * random.random::<f64>();
        let ([a, b, c], patch, _) = self.0[self.0.partition_point(|triangle| triangle.2 < share)];
        // A point of the parallelogram, folded into the triangle.
        let (u, v) = (random.random::<f64>(), random.random::<f64>());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        Some((patch, a + (b - a) * u + (c - a) * v))
    }
}

/// The points so far, in square buckets as wide as the least distance between them, by surface.
struct Spacing {
    least: f64,
    buckets: FxHashMap<(I64Vec2, i32), Bucket>,
}

/// Points with their levels.
type Bucket = SmallVec<[(DVec2, i32); 1]>;

impl Spacing {
    /// Adds a point unless another is too close.
    fn admit(&mut self, mesh: &Mesh, Place { point, polygon }: Place) -> bool {
        let (level, surface) = (mesh.level(polygon), mesh.surface(polygon));
        // Below the rounding of its coordinates, a spacing keeps nothing apart.
        if self.least <= f64::EPSILON * point.abs().max_element() {
            return true;
        }
        let bucket = (point / self.least).floor().as_i64vec2();
        let around = (0..9).filter_map(|n| self.buckets.get(&(bucket + I64Vec2::new(n % 3 - 1, n / 3 - 1), surface)));
        let has_room = around.flatten().all(|&(other, other_level)| {
            other.distance(point) >= self.least || !mesh.may_lead_to(point, level, other, other_level)
        });
        if has_room {
            self.buckets.entry((bucket, surface)).or_default().push((point, level));
        }
        has_room
    }
}
