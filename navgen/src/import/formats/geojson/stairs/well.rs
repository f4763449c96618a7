//! Stairs that are drawn as an area, which is floor on each of their levels.

use geo::algorithm::buffer::{BufferStyle, LineJoin};
use geo::{BooleanOps, Buffer, Contains, Distance, Euclidean, InteriorPoint, MinimumRotatedRect};
use glam::DVec2;

use super::flight::{Flight, GAP, Half, PASSAGE};
use super::site::{Segment, Site};

/// The narrowest flight that is left beside a passage of the same width, in metres.
const NARROWEST: f64 = 0.8;
/// The outline is searched for ways in at this spacing, or in this many places.
const SPACING: f64 = 0.4;
const PROBES: f64 = 400.0;
/// How far from the outline a way in is looked for.
const THRESHOLD: f64 = 0.1;
/// About how many times more work it is to cut along a side than to look at it.
const CUTTING: usize = 200;

/// A flight across `well`, from the first of two `levels` to the second.
///
/// It takes the whole width where that parts no floor from another. Otherwise it takes one half, as in a stairwell
/// that turns back, and each floor goes on past it. `is_stacked` is true where other flights share the well.
pub(super) fn flight(well: &geo::Polygon, levels: &[i32], is_stacked: bool, site: &Site) -> Option<Flight> {
    let center = DVec2::from(well.interior_point()?.x_y());
    let frame: Vec<_> = sides(&well.minimum_rotated_rect()?).map(|[from, to]| to - from).collect();
    // Pointing one way however the outline is wound, so that flights over one another take the same half.
    let mut axes = [*frame.first()?, *frame.get(1)?].map(|axis| axis * axis.dot(DVec2::new(1.0, 0.01)).signum());
    axes.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let doors = [0, 1].map(|half| ways_in(well, levels[half], site));

    // Stairs run along their length, from the ways in below to those above.
    let lean = |doors: &[DVec2], up: DVec2| {
        doors.iter().map(|door| (door - center).dot(up).signum()).sum::<f64>() / doors.len().max(1) as f64
    };
    let mut runs: Vec<_> = [(axes[0], 1.0), (axes[1], 0.0)]
        .into_iter()
        .flat_map(|(axis, bias)| [axis, -axis].map(|up| (axis, up, bias + lean(&doors[1], up) - lean(&doors[0], up))))
        .collect();
    // They run across only where the doors say so, or the well is nearly square.
    runs.retain(|(axis, _, score)| *score > 1.5 || axis.length() > 0.7 * axes[0].length());
    runs.sort_by(|a, b| b.2.total_cmp(&a.2));

    let flight = |(axis, up): (DVec2, DVec2), along: f64, is_whole: bool| {
        site.spend(CUTTING * geo::CoordsIter::coords_count(well));
        let [left, right] = chord(well, center + axis * along, axis.perp().try_normalize()?)?;
        let edge = [left, if is_whole { right } else { left.midpoint(right) }];
        let half = |index: usize| {
            let reach = up.normalize() * [-PASSAGE, PASSAGE][index];
            let is_cut_off =
                |part: &geo::Polygon| doors[index].iter().all(|door| Euclidean.distance(&point(*door), part) > GAP);
            let void = (is_whole && !is_stacked).then(|| part_behind(well, edge, reach)).flatten().filter(is_cut_off);
            Half { reach, approach: Vec::new(), has_rails: false, void }
        };
        let flight = Flight { edge, halves: [half(0), half(1)], is_built: false };
        let is_sound = |(half, level): (&Half, &i32)| {
            let parts_nothing = if is_whole {
                half.void.is_some() || flight.is_passed(half, *level, site)
            } else {
                edge[0].distance(edge[1]) >= NARROWEST
            };
            parts_nothing && well.contains(&point(edge[0].midpoint(edge[1]) + half.reach))
        };
        (flight.halves.iter().zip(levels).all(is_sound) && flight.fits(levels, site)).then_some(flight)
    };
    let places = if is_stacked { [-0.15, 0.15, 0.0] } else { [0.0, -0.25, 0.25] };
    runs.iter().find_map(|&(axis, up, _)| {
        [true, false]
            .into_iter()
            .find_map(|is_whole| places.into_iter().find_map(|at| flight((axis, up), at, is_whole)))
    })
}

fn point(at: DVec2) -> geo::Point {
    at.to_array().into()
}

/// The part of a well that `edge` cuts off from the side that `reach` points to, grown a little to leave no slivers.
fn part_behind(well: &geo::Polygon, [left, right]: Segment, reach: DVec2) -> Option<geo::Polygon> {
    let (over, back) = ((right - left).normalize() * GAP, reach.normalize() * -GAP);
    let gap = [left - over, right + over, right + over + back, left - over + back];
    let parts = well.difference(&geo::Polygon::new(gap.iter().map(DVec2::to_array).collect(), Vec::new()));
    let [behind, before] = [-reach, reach].map(|offset| point(left.midpoint(right) + offset));
    let part = parts.into_iter().find(|part| part.contains(&behind) && !part.contains(&before))?;
    part.buffer_with_style(BufferStyle::new(GAP / 5.0).line_join(LineJoin::Bevel)).into_iter().next()
}

fn sides(polygon: &geo::Polygon) -> impl Iterator<Item = Segment> {
    geo::LinesIter::lines_iter(polygon).map(|side| [side.start, side.end].map(|end| DVec2::from(end.x_y())))
}

/// The points of a well's outline where it opens onto the floor of `level`.
fn ways_in(well: &geo::Polygon, level: i32, site: &Site) -> Vec<DVec2> {
    let spacing = (sides(well).map(|[from, to]| from.distance(to)).sum::<f64>() / PROBES).max(SPACING);
    let mut doors = Vec::new();
    for [from, to] in sides(well).take_while(|_| !site.is_spent()) {
        let Some(normal) = (to - from).perp().try_normalize() else { continue };
        let count = (from.distance(to) / spacing).ceil() as u32;
        let points = (0..count).map(|index| from.lerp(to, (f64::from(index) + 0.5) / f64::from(count)));
        // The well is floor itself, so floor on both sides is a way in.
        doors.extend(points.filter(|at| {
            let step = [at - normal * THRESHOLD, at + normal * THRESHOLD];
            site.is_floor(step[0], level) && site.leads_to_floor(step, level)
        }));
    }
    doors
}

/// The stretch of the line through `at` along `across` that is inside `polygon`.
fn chord(polygon: &geo::Polygon, at: DVec2, across: DVec2) -> Option<Segment> {
    let crossing = |[from, to]: Segment| {
        let [a, b] = [from, to].map(|end| across.perp_dot(end - at));
        ((a > 0.0) != (b > 0.0)).then(|| (from.lerp(to, a / (a - b)) - at).dot(across))
    };
    let (ahead, behind): (Vec<f64>, Vec<f64>) = sides(polygon).filter_map(crossing).partition(|offset| *offset > 0.0);
    let is_inside = ahead.len() % 2 == 1;
    let offsets = [behind.into_iter().reduce(f64::max)?, ahead.into_iter().reduce(f64::min)?];
    is_inside.then(|| offsets.map(|offset| at + across * offset))
}
