//! The way of a group's centre, and the places along it where the group has room to form.

use glam::DVec2;
use navgen::Navigator;
use navgen::mesh::Place;

use crate::line_of_sight::walk_towards;
use crate::navigation::Spot;

/// Halts are the formation's depth and this many metres apart, or further on a way that would have more than the most.
const INTERVAL: f64 = 8.0;
const MOST_HALTS: f64 = 12.0;
/// Where it does not fit, it is tried again after this share of that.
const RETRY: f64 = 0.25;
/// It fits if no more than this share of it is behind walls.
const HIDDEN: f64 = 0.1;

/// The formation at one place on its way. Nobody stops there.
pub(super) struct Halt {
    pub heading: DVec2,
    pub spots: Vec<Spot>,
    /// The length of the way from there on.
    pub beyond: f64,
}

/// A route by length.
pub(super) struct Track {
    /// Each stop, and the length up to it.
    stops: Vec<(Spot, f64)>,
    length: f64,
    /// The search steps that it took.
    pub work: u64,
}

impl Track {
    /// The way for a group of some `width`, which keeps off the walls where it can.
    pub fn new(navigator: &Navigator, start: Place, goal: Place, width: f64) -> Option<Self> {
        let clearance = navigator.mesh().radius() + width / 2.0;
        let route = navigator.keep_clear(start, navigator.route(start, &[goal])?, clearance);
        let (mut length, mut last) = (0.0, start.point);
        let measured = route.stops.iter().map(|stop| {
            length += stop.point.distance(std::mem::replace(&mut last, stop.point));
            (Spot { point: stop.point, level: stop.level }, length)
        });
        Some(Self { stops: measured.collect(), length, work: route.work })
    }

    /// The direction in which a formation of some depth comes to the end.
    pub fn approach(&self, depth: f64, meter: f64) -> Option<DVec2> {
        let last_stretch = self.length - depth - INTERVAL * meter;
        // On a short way, where the leader happens to stand would decide it.
        (last_stretch > 0.0).then(|| (self.at(self.length).1 - self.at(last_stretch).1).try_normalize())?
    }

    /// Where a formation of some `size` fits. `turned` gives its offsets for a heading.
    pub fn halts<I: Iterator<Item = DVec2>>(
        &self,
        navigator: &Navigator,
        size: DVec2,
        meter: f64,
        turned: impl Fn(DVec2) -> I,
    ) -> Vec<Halt> {
        let (mesh, interval) = (navigator.mesh(), (size.x + INTERVAL * meter).max(self.length / MOST_HALTS));
        let formed_at = |along: f64| {
            let (stop, point) = self.at(along);
            let heading = (self.at(along + interval / 2.0).1 - self.at(along - interval / 2.0).1).try_normalize()?;
            let centre = walk_towards(mesh, mesh.locate(stop.point, stop.level)?, point);
            // It is short of the point on a link.
            (centre.point.distance(point) <= mesh.tolerance()).then_some(())?;
            let (mut spots, mut hidden) = (Vec::new(), 0.0);
            for offset in turned(heading) {
                let end = walk_towards(mesh, centre, point + offset);
                hidden += f64::from(end.point.distance(point + offset) > mesh.tolerance());
                spots.push(Spot::of(end, mesh));
            }
            (hidden <= HIDDEN * spots.len() as f64).then_some(Halt { heading, spots, beyond: self.length - along })
        };
        let (mut halts, mut along) = (Vec::new(), interval.max(size.y));
        while along < self.length - interval / 2.0 {
            // After a choke it needs a stretch in which to fan out.
            let halt = formed_at(along - interval / 2.0).and_then(|_| formed_at(along));
            along += if halt.is_some() { interval } else { RETRY * interval };
            halts.extend(halt);
        }
        halts
    }

    /// The point at a length, and the stop before it.
    fn at(&self, along: f64) -> (Spot, DVec2) {
        let next = self.stops.partition_point(|&(_, length)| length < along).min(self.stops.len() - 1);
        let (from, before) = self.stops[next.saturating_sub(1)];
        (from, from.point.move_towards(self.stops[next].0.point, (along - before).max(0.0)))
    }
}
