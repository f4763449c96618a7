//! Moves a path off the walls.
//!
//! Points along it are retracted towards the medial axis until they have the room that is asked for, or reach the axis.
//! The line through them is then pulled taut, as far as that loses none of the room.

use glam::DVec2;

use super::polyline::{Polyline, price};
use crate::geometry::nearest_on_segment;
use crate::mesh::Place;
use crate::search::{Route, WeightedMesh};

/// Points near a wall are this share of the margin apart, unless a route would then have more than the most.
const SPACING: f64 = 1.0 / 3.0;
const MOST_POINTS: f64 = 2_048.0;
/// The directions in which the point at a corner is retracted are at most this many radians apart.
const FAN_STEP: f64 = 0.35;
/// The room that is gained for each unit of length from an end, which stays where it is.
const RAMP: f64 = 0.7;
/// The share of the room that a point must really have, and that a straightened leg must keep.
const RETRACTED_SHARE: f64 = 0.99;
const KEPT_SHARE: f64 = 0.96;
/// A chord with less than this share of the room of its ends is halved, at most this many times over.
const BOWED_SHARE: f64 = 0.98;
const BOWS: usize = 4;
const BISECTIONS: usize = 8;

/// A point of the line, and its distance from the walls.
#[derive(Clone, Copy)]
struct Station {
    place: Place,
    room: f64,
}

struct Retraction<'a> {
    terrain: &'a WeightedMesh,
    margin: f64,
    spacing: f64,
    work: u64,
}

/// A route from `from` that keeps `margin` from the edge of the mesh where it can.
pub(crate) fn keep_clear(terrain: &WeightedMesh, from: Place, route: Route, margin: f64) -> Route {
    let mesh = terrain.mesh();
    if margin <= 16.0 * mesh.tolerance() || route.stops.len() < 2 {
        return route;
    }
    let length = route.length();
    let margin = margin.min(length);
    let spacing = (SPACING * margin.min(length / 16.0)).max(length / MOST_POINTS).max(mesh.tolerance());
    let mut retraction = Retraction { terrain, margin, spacing, work: route.work };
    let mut line = Polyline::new(from);
    for walk in route.stops.split_inclusive(|stop| stop.link.is_some()) {
        let mut corners = vec![line.end()];
        for stop in &walk[1..] {
            let last = corners.len() - 1;
            corners[last] =
                mesh.locate(stop.point, stop.level).map_or(corners[last], |to| mesh.facing(corners[last], to));
            corners.push(Place { point: stop.point, ..mesh.raycast(corners[last], stop.point).end });
        }
        let stations = retraction.stations(&corners);
        let mut at = 0;
        while at + 1 < stations.len() {
            at += retraction.longest_leg(&stations[at..]);
            line.go_straight(terrain, stations[at].place);
        }
        walk[walk.len() - 1].link.inspect(|&link| line.cross(mesh, link));
    }
    Route { goal: route.goal, work: retraction.work, ..line.into_route(mesh, true) }
}

impl Retraction<'_> {
    /// The distance to the nearest wall, or `range` if that is less, and the direction away from that wall.
    fn room(&mut self, place: Place, range: f64) -> (f64, DVec2) {
        let (mesh, mut nearest) = (self.terrain.mesh(), (range, DVec2::ZERO));
        self.work += 1;
        mesh.walls_near(place, range, |wall| {
            self.work += 1;
            let (away, distance) =
                (place.point - nearest_on_segment(place.point, wall.from, wall.to)).normalize_and_length();
            if distance < nearest.0 - mesh.tolerance() {
                let is_on_wall = distance <= 4.0 * mesh.tolerance();
                nearest = (distance, if is_on_wall { (wall.to - wall.from).perp().normalize() } else { away });
            }
        });
        nearest
    }

    /// Retracted points along a walk, each in sight of the next, from its first corner to its last.
    fn stations(&mut self, corners: &[Place]) -> Vec<Station> {
        let (mesh, ends) = (self.terrain.mesh(), [corners[0], corners[corners.len() - 1]]);
        let length: f64 = corners.windows(2).map(|leg| leg[0].point.distance(leg[1].point)).sum();
        let [first, last] = ends.map(|place| Station { place, room: self.room(place, self.margin).0 });
        let (mut stations, mut passed, mut walked) = (vec![first], vec![ends[0]], 0.0);
        let mut add = |origin: Place, station: Station| {
            // The way back to the old line, along it and out again is always clear.
            if !mesh.sees(stations[stations.len() - 1].place, station.place) {
                stations.extend([passed[passed.len() - 1], origin].map(|place| Station { place, room: 0.0 }));
            }
            passed.push(origin);
            stations.push(station);
        };
        let margin = self.margin;
        let wanted = |along: f64| margin.min(first.room + RAMP * along).min(last.room + RAMP * (length - along));
        for (index, leg) in corners.windows(2).enumerate() {
            let (direction, leg_length) = (leg[1].point - leg[0].point).normalize_and_length();
            let (mut place, mut along) = (leg[0], self.spacing);
            while along < leg_length - 0.5 * self.spacing && !self.terrain.cancel().is_cancelled() {
                place = mesh.raycast(place, leg[0].point + direction * along).end;
                let (room, away) = self.room(place, 3.0 * margin);
                add(place, self.retract(Station { place, room }, away, wanted(walked + along)));
                along += self.spacing.max(room - margin);
            }
            walked += leg_length;
            let Some(next) = corners.get(index + 2) else { break };
            let (place, (room, away)) = (leg[1], self.room(leg[1], margin));
            let turn = direction.angle_to(next.point - place.point);
            let steps = if room > 4.0 * mesh.tolerance() { 0 } else { (turn.abs() / FAN_STEP).ceil() as u32 };
            for step in 0..=steps {
                let outwards = || {
                    DVec2::from_angle(turn * f64::from(step) / f64::from(steps)).rotate(direction.perp())
                        * -turn.signum()
                };
                add(
                    place,
                    self.retract(Station { place, room }, if steps == 0 { away } else { outwards() }, wanted(walked)),
                );
            }
        }
        add(last.place, last);
        let mut bowed = vec![first];
        stations[1..].iter().for_each(|&station| self.bow_out(&mut bowed, station, BOWS));
        bowed
    }

    /// Carries a line on to a station, by way of others where the chord would cut a corner.
    fn bow_out(&mut self, line: &mut Vec<Station>, to: Station, depth: usize) {
        let (mesh, from) = (self.terrain.mesh(), line[line.len() - 1]);
        let (wanted, place) =
            (from.room.min(to.room), mesh.raycast(from.place, from.place.point.midpoint(to.place.point)).end);
        let (room, away) = self.room(place, wanted);
        if depth > 0 && room < BOWED_SHARE * wanted {
            let middle = self.retract(Station { place, room }, away, wanted);
            if middle.room > room && mesh.sees(from.place, middle.place) && mesh.sees(middle.place, to.place) {
                self.bow_out(line, middle, depth - 1);
                return self.bow_out(line, to, depth - 1);
            }
        }
        line.push(to);
    }

    /// Moves a point `away` from its wall until it has the room that is `wanted`, another wall is as near, or the ground
    /// gets dearer.
    fn retract(&mut self, start: Station, away: DVec2, wanted: f64) -> Station {
        let (terrain, mut best) = (self.terrain, Station { room: start.room.min(wanted), ..start });
        let (mut room, mut too_much) = (wanted, wanted);
        for _ in 0..BISECTIONS {
            if best.room >= wanted {
                break;
            }
            let ray = terrain.mesh().raycast(start.place, start.place.point + away * (room - start.room));
            let is_open =
                ray.normal.is_none() && terrain.multiplier(ray.end.polygon) <= terrain.multiplier(start.place.polygon);
            if is_open && self.room(ray.end, room).0 >= RETRACTED_SHARE * room {
                best = Station { place: ray.end, room };
            } else {
                too_much = room;
            }
            room = best.room.midpoint(too_much);
        }
        best
    }

    /// How many stations on a straight leg from the first can go, found by halving.
    fn longest_leg(&mut self, stations: &[Station]) -> usize {
        // The line may swing in behind a corner and out again, so one leg that fails says nothing of longer ones.
        let lengths = (1..=stations.len().next_power_of_two().ilog2()).map(|bits| (1 << bits).min(stations.len() - 1));
        let mut good = lengths.rev().find(|&next| self.can_straighten(&stations[..=next])).unwrap_or(1);
        let mut bad = (2 * good).min(stations.len());
        while good + 1 < bad && !self.terrain.cancel().is_cancelled() {
            let next = good.midpoint(bad);
            if self.can_straighten(&stations[..=next]) { good = next } else { bad = next }
        }
        good
    }

    /// Whether the straight leg from the first station to the last is no dearer, and has their room all along.
    fn can_straighten(&mut self, stations: &[Station]) -> bool {
        let (terrain, from, to) = (self.terrain, stations[0].place, stations[stations.len() - 1].place);
        let around = || stations.windows(2).filter_map(|leg| price(terrain, leg[0].place, leg[1].place)).sum::<f64>();
        let is_cheap = |cost: f64| terrain.is_uniform() || cost <= around() + terrain.mesh().tolerance();
        if !price(terrain, from, to).is_some_and(is_cheap) {
            return false;
        }
        let (direction, length) = (to.point - from.point).normalize_and_length();
        let (mut place, mut along, mut next) = (from, self.spacing.min(length / 2.0), 1);
        while along < length {
            while next + 1 < stations.len() && direction.dot(stations[next].place.point - from.point) < along {
                next += 1;
            }
            place = terrain.mesh().raycast(place, from.point + direction * along).end;
            let (room, _) = self.room(place, 3.0 * self.margin);
            if room < KEPT_SHARE * stations[next - 1].room.min(stations[next].room) {
                return false;
            }
            along += self.spacing.max(room - self.margin);
        }
        true
    }
}
