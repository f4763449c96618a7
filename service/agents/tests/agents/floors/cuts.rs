//! A flat map that is cut into levels at random and joined again, against the whole.
//!
//! Bodies that jostle are chaotic, and a cut changes the order in which they meet. So crowds are compared by their
//! outcome, and only those who walk alone step by step.

use glam::DVec2;
use navd_api::EventType;
use navgen::Profile;
use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use super::join;
use crate::session::{Session, draws, random, rect, room, with, world};

const SIZE: f64 = 30.0;
const STRIPS: usize = 7;

/// One map in both forms.
struct Maps {
    whole: Value,
    cut: Value,
    /// Where each border between strips meets the map's lower edge and its upper.
    borders: Vec<[f64; 2]>,
    levels: Vec<i32>,
    random: Pcg64Mcg,
}

impl Maps {
    /// The cuts slant, one strip is thinner than a body, and the levels' numbers are in no order.
    fn new(seed: u64) -> Self {
        let mut random = random(seed);
        let block = |_| {
            let [x, y] = [(); 2].map(|()| f64::from(random.random_range(3..24)));
            rect(x, y, x + f64::from(random.random_range(1..4)), y + f64::from(random.random_range(1..4)))
        };
        let obstacles: Vec<_> = (0..6).map(block).collect();
        let mut borders = vec![[0.0; 2]];
        for strip in 1..STRIPS - 1 {
            let upright = 5.0 * strip as f64;
            borders.push([(); 2].map(|()| upright + if strip == 4 { 0.0 } else { random.random_range(-2.0..2.0) }));
        }
        borders.insert(3, borders[2].map(|x| x + 0.2));
        borders.push([SIZE; 2]);
        let mut levels: Vec<_> = (0..STRIPS as i32).map(|strip| 3 * strip).collect();
        levels.shuffle(&mut random);

        let strip = |(sides, level): (&[[f64; 2]], &i32)| {
            let polygon = [[sides[0][0], 0.0], [sides[1][0], 0.0], [sides[1][1], SIZE], [sides[0][1], SIZE]];
            json!({"polygon": polygon, "level": level})
        };
        let copies =
            levels.iter().flat_map(|level| obstacles.iter().map(move |it| with(it.clone(), json!({"level": level}))));
        let joins = borders[1..].iter().zip(levels.windows(2));
        let cut = json!({
            "walkable": borders.windows(2).zip(&levels).map(strip).collect::<Value>(),
            "obstacles": copies.collect::<Value>(),
            "joins": joins.map(|(&[low, high], pair)| join([low, 0.0], [high, SIZE], [pair[0], pair[1]])).collect::<Value>(),
        });
        Self { whole: room(SIZE, SIZE, &obstacles), cut, borders, levels, random }
    }

    fn level(&self, point: DVec2) -> i32 {
        let is_past = |[low, high]: &[f64; 2]| point.x > low + (high - low) * point.y / SIZE;
        self.levels[self.borders[1..STRIPS].partition_point(is_past)]
    }

    /// Points where a body fits, at least 1 apart.
    fn points(&mut self, count: usize) -> Vec<DVec2> {
        let navigator = world(self.whole.clone()).navigator(&Profile { radius: 0.5, ..Profile::default() }).unwrap();
        let (mesh, mut points) = (navigator.mesh(), Vec::<DVec2>::new());
        let corner = mesh.locate(DVec2::ONE, 0).unwrap();
        while points.len() < count {
            let point = DVec2::new(self.random.random(), self.random.random()) * SIZE;
            let is_free = mesh.locate(point, 0).is_some_and(|place| mesh.reaches(corner.polygon, place.polygon));
            if is_free && points.iter().all(|other| other.distance(point) >= 1.0) {
                points.push(point);
            }
        }
        points
    }

    /// A session on the whole map and one on the cut, once each has had the commands.
    fn start(&self, agents: Value, commands: Value) -> [Session; 2] {
        let (mut whole, mut cut) = (
            Session::new(self.whole.clone(), agents.clone()),
            Session::new(self.cut.clone(), self.with_levels(agents)),
        );
        whole.send(commands.clone());
        cut.send(self.with_levels(commands));
        [whole, cut]
    }

    /// Gives a level to each agent's position and each command's goal.
    fn with_levels(&self, mut list: Value) -> Value {
        for item in list.as_array_mut().unwrap() {
            for (point, level) in [("position", "level"), ("to", "to_level")] {
                if let Ok(point) = serde_json::from_value::<[f64; 2]>(item[point].clone()) {
                    item[level] = self.level(point.into()).into();
                }
            }
        }
        list
    }

    #[track_caller]
    fn assert_levels_follow(&self, cut: &Session) {
        for (agent, point) in cut.simulation.agents().zip(cut.positions()) {
            let levels = [-1e-3, 1e-3].map(|aside| self.level(point + DVec2::X * aside));
            assert!(levels.contains(&agent.level()), "{:?}", agent.to_state());
        }
    }
}

fn agents(points: &[DVec2], fields: impl Fn(usize) -> Value) -> Value {
    let agent =
        |(n, point): (usize, &DVec2)| with(json!({"id": n.to_string(), "position": point.to_array()}), fields(n));
    points.iter().enumerate().map(agent).collect()
}

#[test]
fn those_who_meet_nobody_take_the_same_steps() {
    for seed in 0..draws(12) {
        let mut maps = Maps::new(seed);
        let (starts, goals) = (maps.points(16), maps.points(16));
        let order = |(n, goal): (usize, &DVec2)| {
            let order = match n % 8 {
                0..3 => json!({"type": "move_to", "to": goal.to_array()}),
                3 => json!({"type": "push", "velocity": (goal - starts[n]).to_array(), "duration": 1}),
                4 => json!({"type": "steer", "behaviors": [{"type": "arrive", "target": goal.to_array()}]}),
                5 => json!({"type": "steer", "behaviors": [{"type": "wander"}, {"type": "avoid_obstacles"}]}),
                6 => json!({"type": "damage", "amount": 1, "from": goal.to_array()}),
                _ => json!({"type": "stop"}),
            };
            with(order, json!({"agent": n.to_string()}))
        };
        let fields = |n: usize| {
            let (brain, radius) = (if n % 8 < 6 { "none" } else { "zombie" }, if n == 0 { 0.0 } else { 0.4 });
            json!({"avoidance": false, "team": "all", "brain": brain, "radius": radius})
        };
        let [mut whole, mut cut] = maps.start(agents(&starts, fields), goals.iter().enumerate().map(order).collect());
        for tick in 0..180 {
            let pairs = whole.tick().positions().into_iter().zip(cut.tick().positions());
            // Rounding decides which way a feeler turns from a corner, so in time two wanderers part.
            for (n, (expected, found)) in pairs.enumerate().filter(|(n, _)| n % 8 != 5 || tick < 30) {
                assert!(expected.distance(found) < 0.15, "seed {seed}, tick {tick}, agent {n}: {found} for {expected}");
            }
            maps.assert_levels_follow(&cut);
        }
    }
}

#[test]
fn the_same_enemies_are_seen_heard_and_struck() {
    let mut blows = 0;
    for seed in 0..draws(12) {
        let mut maps = Maps::new(100 + seed);
        let fields = |n: usize| match n % 4 {
            0 => json!({"brain": "external", "health": 1e6}),
            _ => json!({"brain": "zombie", "max_speed": 0, "zombie": {"attack_range": 4, "wander_speed": 0}}),
        };
        let cast = agents(&maps.points(60), fields);
        let [whole, cut] = maps.start(cast, json!([])).map(|mut session| {
            let simulation = &session.run(2.0).simulation;
            let perceived = |id| simulation.inspect(id).unwrap().perceived.map(|it| (it.agent, it.sense));
            let knowledge =
                simulation.agents().map(|agent| (perceived(agent.id()), agent.health())).collect::<Vec<_>>();
            blows += session.count(EventType::Attacked);
            knowledge
        });
        assert_eq!(whole, cut, "seed {seed}");
    }
    assert!(blows > 100);
}

#[test]
fn a_flock_feels_the_same_forces() {
    for seed in 0..draws(6) {
        let mut maps = Maps::new(200 + seed);
        let rules = json!([{"type": "separation"}, {"type": "alignment"}, {"type": "cohesion"}]);
        let commands = (0..60).map(|n| json!({"type": "steer", "agent": n.to_string(), "behaviors": rules})).collect();
        let cast = agents(&maps.points(60), |_| json!({"avoidance": false}));
        let [whole, cut] = maps.start(cast, commands).map(|mut session| session.run(0.3).positions());
        assert!(whole.iter().zip(cut).all(|(expected, found)| expected.distance(found) < 0.02), "seed {seed}");
    }
}

#[test]
fn a_crowd_keeps_apart_and_is_as_quick() {
    let mut mean_ticks = [0.0; 2];
    for seed in 0..draws(6) {
        let mut maps = Maps::new(300 + seed);
        let leave = |n: usize| {
            let to = [[1, 1], [29, 29]][n % 2];
            json!({"type": "move_to", "agent": n.to_string(), "to": to, "within": 2, "on_arrival": "despawn"})
        };
        let cast = agents(&maps.points(120), |_| json!({}));
        for (mut session, total) in maps.start(cast, (0..120).map(leave).collect()).into_iter().zip(&mut mean_ticks) {
            session.run_until(40.0, |session| {
                let points = session.positions();
                let is_apart = |(n, point): (usize, &DVec2)| points[..n].iter().all(|it| it.distance(*point) >= 0.72);
                assert!(points.iter().enumerate().all(is_apart), "seed {seed}");
                points.is_empty()
            });
            let arrivals = session.events.iter().filter(|event| event.kind == EventType::Arrived);
            *total += arrivals.map(|event| event.tick as f64 / 120.0).sum::<f64>();
        }
    }
    assert!((mean_ticks[1] / mean_ticks[0] - 1.0).abs() < 0.05, "{mean_ticks:?}");
}
