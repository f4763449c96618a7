//! Finds where a ledge can be left through the air: by a drop, or by a jump.

use glam::DVec2;

use super::boxes::Cuboid;
use super::neighborhood::Neighborhood;
use super::quadtree::Leaf;
use super::rules::{Rules, TOUCH};
use super::scene::{Plane, Scene};
use crate::geometry::{Bounds, orient, ring_sides};

/// In metres: the distance between leaps along a ledge, and the length of a side that is sure of one.
const SPACING: f64 = 2.0;
const LONG_SIDE: f64 = 0.6;
/// How much floor a landing needs, and how wide the way through the air must be.
const ROOM: f64 = 0.4;
/// How far out a drop reaches at most, which clears a bank that is too steep to walk.
const DROP_REACH: f64 = 1.0;
/// The most landings that are tried from one point.
const TRIES: usize = 4;

pub(super) struct SheetLeap {
    pub ends: [DVec2; 2],
    pub sheets: [u32; 2],
    pub is_drop: bool,
}

/// A floor under a line that leaves a ledge.
struct Span<'a> {
    /// Distances from the ledge.
    from: f64,
    to: f64,
    plane: &'a Plane,
    sheet: u32,
}

/// How far from a ledge anything can matter.
pub(super) fn reach(rules: &Rules) -> f64 {
    if rules.drop > 0.0 || rules.jump > 0.0 { widest_drop(rules) + 2.0 * ROOM * rules.meter } else { 0.0 }
}

fn widest_drop(rules: &Rules) -> f64 {
    rules.jump.max(rules.drop.min(DROP_REACH * rules.meter))
}

/// The leaps from a tile, whose first sheet is `first` in its neighbourhood.
pub(super) fn from(own: &Leaf, first: u32, near: &Neighborhood, rules: &Rules) -> Vec<SheetLeap> {
    if reach(rules) == 0.0 || own.tile().sheets.is_empty() {
        return Vec::new();
    }
    let window = own.square.grown(reach(rules));
    let faces = near.leaves().flat_map(|(leaf, _)| leaf.faces()).filter(|face| face.bounds().overlaps(window));
    let (finder, mut leaps) = (Finder { scene: Scene::new(faces.collect()), near, rules }, Vec::new());
    // However wide the map is in metres, a ledge has no more leaps than this allows.
    let spacing = (SPACING * rules.meter).max(own.square.size().x / 2048.0);
    for (number, sheet) in (0..).zip(&own.tile().sheets) {
        let mut passed = 0.0;
        for [a, b] in sheet.rings.iter().flat_map(|ring| ring_sides(ring)) {
            let (direction, length) = (b - a).normalize_and_length();
            passed += length;
            if length < LONG_SIDE * rules.meter && passed < spacing / 2.0 {
                continue;
            }
            let count = (length / spacing).ceil();
            for point in (0..count as u32).map(|index| a.lerp(b, (f64::from(index) + 0.5) / count)) {
                let height = own.tile().relief.height_near(point, rules.crack, number);
                height
                    .into_iter()
                    .for_each(|height| finder.leave(point, height, -direction.perp(), first + number, &mut leaps));
            }
            passed = 0.0;
        }
    }
    leaps
}

struct Finder<'a> {
    scene: Scene<'a>,
    near: &'a Neighborhood,
    rules: &'a Rules,
}

impl Finder<'_> {
    /// Adds the nearest jump and the nearest drop from a point of a ledge.
    fn leave(&self, point: DVec2, height: f64, out: DVec2, sheet: u32, leaps: &mut Vec<SheetLeap>) {
        let (rules, room) = (self.rules, ROOM * self.rules.meter);
        let spans = self.spans(point, out, [height - rules.drop.max(rules.step) - rules.noise, height + rules.step]);
        let rise = |span: &Span, distance: f64| span.plane.at(point + out * distance) - height;
        if spans.iter().any(|span| span.from <= 2.0 * TOUCH && rise(span, span.from).abs() <= rules.stride()) {
            return;
        }
        // Where the floor that starts with a span goes on for long enough.
        let landing = |span: &Span| {
            let (distance, first) = (span.from + room, rise(span, span.from));
            let goes_on = |it: &&Span| {
                (it.from..=it.to).contains(&distance)
                    && (rise(it, distance) - first).abs() <= rules.step + room * rules.gradient
            };
            spans.iter().find(goes_on).map(|it| (distance, rise(it, distance), it.sheet))
        };
        for (is_drop, widest, rises) in [
            (false, rules.jump, -rules.step..=rules.step),
            (true, widest_drop(rules), -rules.drop - rules.noise..=-rules.step),
        ] {
            let within =
                spans.iter().filter(|span| span.from <= widest + rules.noise && rises.contains(&rise(span, span.from)));
            let is_clear = |&(distance, rise, _): &(f64, f64, u32)| self.is_clear(point, height, out, distance, rise);
            if let Some((distance, _, other)) = within.filter_map(landing).take(TRIES).find(is_clear) {
                let ends = [point - out * 2.0 * TOUCH, point + out * distance];
                leaps.push(SheetLeap { ends, sheets: [sheet, other], is_drop });
            }
        }
    }

    /// The floors under a line between two heights, the nearest first.
    fn spans(&self, point: DVec2, out: DVec2, heights: [f64; 2]) -> Vec<Span<'_>> {
        let (length, mut spans) = (reach(self.rules), Vec::new());
        let window = Bounds::of([point, point + out * length]);
        for (leaf, first) in self.near.leaves().filter(|(leaf, _)| leaf.square.overlaps(window)) {
            leaf.tile().relief.near(Cuboid::over(window, heights), |sheet, tread| {
                let (mut from, mut to) = (0.0f64, length);
                for [a, b] in ring_sides(&tread.plan) {
                    let (inside, approach) = (orient(a, b, point), (b - a).perp_dot(out));
                    match approach.partial_cmp(&0.0) {
                        Some(std::cmp::Ordering::Greater) => from = from.max(-inside / approach),
                        Some(std::cmp::Ordering::Less) => to = to.min(-inside / approach),
                        _ if inside < 0.0 => return,
                        _ => {}
                    }
                }
                if from < to && to > 2.0 * TOUCH {
                    spans.push(Span { from, to, plane: tread.plane, sheet: first + sheet });
                }
            });
        }
        spans.sort_by(|a, b| a.from.total_cmp(&b.from));
        spans
    }

    /// Whether a body can go straight out from a ledge, and then straight down.
    fn is_clear(&self, point: DVec2, height: f64, out: DVec2, distance: f64, rise: f64) -> bool {
        let (rules, room, mut is_clear) = (self.rules, ROOM * self.rules.meter, true);
        let (end, top) = (point + out * distance, height + rules.height);
        for aside in [0.0, -0.5, 0.5].map(|share| out.perp() * room * share) {
            let over = ([point - out * 2.0 * TOUCH, end], height + rise.max(0.0));
            for (ends, floor) in [over, ([end - out * room / 4.0, end], height + rise)] {
                self.scene.across(ends.map(|end| end + aside), [floor + rules.step, top], |_| is_clear = false);
            }
        }
        is_clear
    }
}
