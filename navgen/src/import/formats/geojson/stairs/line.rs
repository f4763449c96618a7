//! Stairs that are drawn as a line.

use glam::DVec2;

use super::flight::{Flight, GAP, Half, PASSAGE};
use super::site::Site;

/// The width of stairs that give none, and what is tried where they do not fit, in metres.
pub(super) const WIDTH: f64 = 1.5;
const NARROW: f64 = 1.0;
/// How far past its end a line may find its floor.
const LANDINGS: [f64; 4] = [0.1, 0.5, 1.0, 2.0];
/// The least length of a half.
const SHORTEST: f64 = 0.25;
/// How many flights may lie over one another. Each has its join a little lower down than the one below it.
const STACKED: u8 = 64;

/// Whether a line begins at the floor of the first of two `levels`, and ends at that of the second.
pub(super) fn rises(points: &[DVec2], levels: &[i32], site: &Site) -> bool {
    approach(points.iter().rev().copied().collect(), levels[0], site).is_some()
        && approach(points.to_vec(), levels[1], site).is_some()
}

/// A flight along `points`, from the first of two `levels` to the second.
pub(super) fn flight(points: &[DVec2], width: f64, levels: &[i32], site: &Site) -> Option<Flight> {
    let length = |index: &usize| points[*index].distance(points[index + 1]);
    let longest = (0..points.len().checked_sub(1)?).min_by(|a, b| length(b).total_cmp(&length(a)))?;
    let (foot, head) = (points[longest], points[longest + 1]);
    let up = (head - foot).try_normalize()?;
    let below = approach(points[..=longest + 1].iter().rev().copied().collect(), levels[0], site)?;
    let above = approach(points[longest..].to_vec(), levels[1], site)?;

    let middles = (0..STACKED).map(|step| foot.midpoint(head) - up * (1.5 * GAP * f64::from(step)));
    let middles = middles.take_while(|middle| (middle - foot).dot(up) >= SHORTEST && !site.is_spent());
    let flight = |middle: DVec2, width: f64| Flight {
        edge: [-0.5, 0.5].map(|side| middle + up.perp() * (side * width)),
        halves: [(foot, &below), (head, &above)].map(|(end, (rest, is_roomy))| Half {
            reach: end - middle,
            approach: rest.clone(),
            // Stairs that end at a wall are left by their sides.
            has_rails: *is_roomy,
            void: None,
        }),
        is_built: true,
    };
    let parts_no_floor = |flight: &Flight| {
        let is_harmless = |(half, level): (&Half, &i32)| {
            !flight.backs_onto_floor(half, *level, site) || flight.is_passed(half, *level, site)
        };
        flight.halves.iter().zip(levels).all(is_harmless)
    };
    [width, width.min(NARROW)].into_iter().find_map(|width| {
        site.spend(points.len() * usize::from(STACKED));
        middles
            .clone()
            .map(|middle| flight(middle, width))
            .find(|flight| flight.fits(levels, site))
            .filter(parts_no_floor)
    })
}

/// What follows the first step of `points`, drawn out until it is on the floor of `level`, and whether
/// there is room to walk on from there.
fn approach(mut points: Vec<DVec2>, level: i32, site: &Site) -> Option<(Vec<DVec2>, bool)> {
    let [.., before, end] = points[..] else { return None };
    let ahead = (end - before).try_normalize()?;
    let on_floor = LANDINGS.into_iter().map(|depth| end + ahead * depth).find(|at| site.is_floor(*at, level))?;
    // A little more, so that the whole width meets a slanting edge.
    let further = on_floor + ahead * PASSAGE;
    let is_roomy = site.leads_to_floor([on_floor, further], level);
    points.push(if is_roomy { further } else { on_floor });
    Some((points.split_off(2), is_roomy))
}
