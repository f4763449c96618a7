//! Who may step onto a link that has a capacity, and where those at the end of any link step off.

use glam::DVec2;
use navd_api::EventType;
use navgen::mesh::Place;
use rustc_hash::FxHashMap;

use super::crossing::link_key;
use super::link_turn::LinkTurn;
use super::motor::Intent;
use super::movers::Movers;
use crate::agent::Directory;
use crate::crowd::{COMPASS, Crowd};
use crate::line_of_sight::walk_straight;
use crate::navigation::Spot;
use crate::outbox::Outbox;

/// Where a link's end is taken, an agent lands on one of some rings round it, a radius apart. It tries this many at
/// once, this many more for each second that it waits, and at most this many.
const FIRST_RINGS: f64 = 3.0;
const RINGS_A_SECOND: f64 = 2.0;
const MOST_RINGS: f64 = 12.0;

/// An agent whose next corner is the start of a link with a capacity.
struct Boarder {
    agent: usize,
    link: u32,
    capacity: usize,
    distance: f64,
}

impl Movers<'_> {
    /// Gives each link's free places to those who are nearest to either of its ends.
    pub fn take_turns_at_links(&mut self) {
        if !self.navigation.has_limited_links {
            return;
        }
        let (mut aboard, mut limits, mut boarders) =
            (FxHashMap::<u32, usize>::default(), FxHashMap::default(), Vec::new());
        for (agent, (body, motor)) in self.bodies.iter().zip(&*self.motors).enumerate() {
            if let Some(crossing) = &motor.crossing {
                *aboard.entry(crossing.link).or_default() += 1;
            } else if let (Intent::Walk | Intent::Return, Some(walk), Some(profile)) =
                (motor.intent, &motor.walk, body.nav_profile)
                && let Some(path) =
                    walk.path.as_ref().filter(|path| path.corner.starts_link && !walk.outlook.is_shut_out)
            {
                let ends = [Some(path.corner), path.after]
                    .map(|end| end.map(|end| (end.point.to_array().map(f64::to_bits), end.level)));
                let limit = limits.entry((profile, ends)).or_insert_with(|| {
                    let link = &path.link_ahead(self.navigation.navigator(profile).mesh())?.link;
                    Some((link_key(link), link.capacity? as usize))
                });
                let distance = body.position.distance(path.corner.point);
                boarders.extend(limit.map(|(link, capacity)| Boarder { agent, link, capacity, distance }));
            }
        }
        // Distances are never negative, so their bits sort as they do.
        boarders.sort_by_key(|it| (it.link, it.distance.to_bits(), self.bodies[it.agent].key));
        for queue in boarders.chunk_by(|a, b| a.link == b.link) {
            for (ahead, boarder) in (aboard.get(&queue[0].link).copied().unwrap_or(0)..).zip(queue) {
                self.motors[boarder.agent].turn = match ahead.cmp(&boarder.capacity) {
                    std::cmp::Ordering::Less => LinkTurn::Now,
                    std::cmp::Ordering::Equal => LinkTurn::Next,
                    std::cmp::Ordering::Greater => LinkTurn::Later,
                };
            }
        }
    }

    /// Sets down those who have come to the end of a link, where there is room. The others wait on it.
    pub fn land(&mut self, landing: &[usize], crowd: &Crowd, directory: &Directory, out: &mut Outbox) {
        let mut landed = FxHashMap::<_, Vec<usize>>::default();
        for &agent in landing {
            let Some(crossing) = self.motors[agent].crossing.take() else { continue };
            let mut body = self.bodies[agent].clone();
            body.set_down(crossing.to, self.navigation);
            let beside = landed.entry((crossing.link, crossing.to.level)).or_default();
            if let Some((end, profile)) = body.place().zip(body.nav_profile).filter(|_| self.settings[agent].avoidance)
            {
                let mesh = self.navigation.navigator(profile).mesh();
                let is_free = |place: &Place| {
                    let overlaps = |&other: &usize| {
                        let other = &self.bodies[other];
                        other.position.distance(place.point) < other.radius + body.radius
                    };
                    !beside.iter().any(overlaps)
                        && !crowd
                            .agents_near(self.navigation, Spot::of(*place, mesh), 2.0 * body.radius)
                            .iter()
                            .any(overlaps)
                };
                let rings =
                    (FIRST_RINGS + RINGS_A_SECOND * (crossing.elapsed - crossing.duration).max(0.0)).min(MOST_RINGS);
                let next = self.motors[agent].walk.as_ref().and_then(|walk| walk.corners_ahead().next());
                let onwards = next.and_then(|next| (next.point - end.point).try_normalize()).unwrap_or(body.facing);
                let around = (1..=rings as u32).flat_map(|ring| {
                    let ways = [0, 11, 1, 10, 2, 9, 3, 8, 4, 7, 5, 6].map(|way| COMPASS[way].rotate(onwards));
                    ways.map(|way| end.point + way * (f64::from(ring) * body.radius))
                });
                let mut places = [end].into_iter().chain(around.filter_map(|point| walk_straight(mesh, end, point)));
                let Some(place) = places.find(is_free) else {
                    self.motors[agent].crossing = Some(crossing);
                    continue;
                };
                body.stand_at(place, mesh);
            }
            beside.push(agent);
            body.velocity = DVec2::ZERO;
            self.bodies[agent] = body;
            out.emit(EventType::LinkLeft, directory.id(agent)).link = crossing.id;
        }
    }
}
