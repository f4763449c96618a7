//! Sessions of random commands on random maps.

use std::collections::BTreeMap;

use glam::DVec2;
use navd_api::EventType;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::brains::example;
use crate::floors::{FLOORS, SLOPE, tower};
use crate::session::{Session, draws, random, rect, vector, with};

/// Makes up a session's map and commands. Most numbers are ordinary, and some are zero, tiny or vast.
pub struct Script {
    random: Pcg64Mcg,
    is_in_tower: bool,
}

impl Script {
    /// On two flat floors with links between them.
    pub fn new(seed: u64) -> Self {
        Self { random: random(seed), is_in_tower: false }
    }

    /// In [`tower`], with heights, spans, edits of joins, and brains that flee and hide.
    pub fn in_tower(seed: u64) -> Self {
        Self { is_in_tower: true, ..Self::new(seed) }
    }

    pub fn start(&mut self) -> Session {
        let mut map = json!({
            "walkable": [rect(0, 0, 30, 30), with(rect(5, 5, 25, 25), json!({"level": 1}))],
            "obstacles": (0..8).map(|n| self.obstacle(n)).collect::<Value>(),
            "areas": [with(rect(8, 2, 15, 20), json!({"type": "mud"}))],
            "links": (0..3).map(|n| self.link(n)).collect::<Value>(),
            "speeds": {"mud": self.pick(&[1.0, 1.0, 0.3, 2.0])},
            "triggers": [with(rect(4, 4, 18, 18), json!({"id": "zone"})), {"id": "line", "line": {"points": [[20, 0], [20, 30]]}}],
        });
        let mut brains = json!({});
        if self.is_in_tower {
            let tower = tower();
            map["obstacles"].as_array_mut().unwrap().splice(3.., [tower["obstacles"][0].clone()]);
            map = with(map, json!({"walkable": tower["walkable"], "joins": tower["joins"]}));
            brains = json!({"guard": example("guard"), "survivor": example("survivor")});
        }
        let tick_rate = self.pick(&[1.0, 7.5, 30.0, 30.0, 240.0]);
        let mut session =
            Session::start(map, json!({"seed": self.random.random::<u64>(), "tick_rate": tick_rate, "brains": brains}));
        session.send(json!({"type": "spawn", "agents": (0..40).map(|_| self.agent()).collect::<Value>()}));
        session
    }

    pub fn commands(&mut self) -> Value {
        (0..self.random.random_range(0..6)).map(|_| self.command()).collect()
    }

    fn command(&mut self) -> Value {
        let (agent, other, point) = (self.id(), self.id(), self.point());
        let level = self.level(point);
        let (item, name) = (self.random.random_range(0..8), format!("obstacle{}", self.random.random_range(0..8)));
        let order = match self.random.random_range(0..if self.is_in_tower { 23 } else { 18 }) {
            0 => return json!({"type": "spawn", "agents": [self.agent(), self.agent()]}),
            1 => return json!({"type": "noise", "position": point, "range": self.number(9.0)}),
            2 => return json!({"type": "edit_map", "put": {"obstacles": [self.obstacle(item)]}}),
            3 => return json!({"type": "edit_map", self.pick(&["enable", "disable", "remove"]): [name]}),
            4 => {
                return json!({"type": "edit_map", "put": {"links": [self.link(item % 3)]}, "costs": {"mud": self.pick(&[0.5, 1.0, 4.0])}});
            }
            5 => json!({"type": "despawn"}),
            6 => json!({"type": "place", "position": point, "level": level, "velocity": self.vector()}),
            7 => {
                json!({"type": "configure", "health": self.number(50.0), "max_speed": self.number(5.0), "max_force": self.number(20.0)})
            }
            8 => {
                json!({"type": "configure", "radius": self.radius(), "brain": self.pick(&["none", "zombie"]), "team": self.pick(&["a", "b", "c", "d", "e"])})
            }
            9 => json!({"type": "move_to", "to": point, "to_level": level}),
            10 => {
                json!({"type": "move_to", "goals": [point, self.point()], "within": self.number(1.0), "on_arrival": "despawn"})
            }
            11 => json!({"type": "move_to", "target_agent": other, "speed": self.number(3.0)}),
            12 => {
                json!({"type": "patrol", "points": [point, self.point()], "levels": [level, 0], "wait": self.number(0.3)})
            }
            13 | 14 => json!({"type": "steer", "behaviors": [self.behavior(), self.behavior()]}),
            15 => json!({"type": "damage", "amount": self.number(60.0), "from": point, "from_level": level}),
            16 => json!({"type": "push", "velocity": self.vector(), "duration": self.number(0.4)}),
            17 if item < 4 => json!({"type": "hold", "yields": item < 2}),
            17 => json!({"type": "stun", "duration": self.number(0.4)}),
            18 => {
                let join = self.pick(&["foot", "head", "flight"]);
                return json!({"type": "edit_map", self.pick(&["enable", "enable", "disable"]): [join]});
            }
            19 => {
                return json!({"type": "noise", "position": point, "height": self.height(), "range": self.number(9.0)});
            }
            20 => {
                json!({"type": "place", "position": point, "height": self.random.random_bool(0.5).then(|| self.height())})
            }
            _ => json!({"type": "move_to", "to": point, "to_height": self.height()}),
        };
        with(order, json!({"agent": agent}))
    }

    fn behavior(&mut self) -> Value {
        let behavior = match self.random.random_range(0..8) {
            0 => json!({"type": self.pick(&["seek", "flee"]), "target": self.point()}),
            1 => json!({"type": "arrive", "target": self.point(), "slowing_radius": self.number(2.0)}),
            2 => json!({"type": self.pick(&["pursue", "evade", "arrive"]), "target_agent": self.id()}),
            3 => json!({"type": "wander", "circle_radius": self.number(1.0), "jitter": self.number(1.0)}),
            4 => {
                json!({"type": "follow_path", "points": [self.point(), self.point()], "loop": true, "waypoint_radius": self.number(1.0)})
            }
            5 => json!({"type": "velocity", "velocity": self.vector()}),
            6 => json!({"type": "avoid_obstacles", "look_ahead": self.number(3.0)}),
            _ => json!({"type": self.pick(&["separation", "alignment", "cohesion"]), "range": self.number(5.0)}),
        };
        with(behavior, json!({"weight": self.number(1.0)}))
    }

    fn agent(&mut self) -> Value {
        let (id, position) = (self.id(), self.point());
        let brains = &["none", "zombie", "none", "guard", "survivor"][..if self.is_in_tower { 5 } else { 2 }];
        let brain = if id.starts_with("player") { "external" } else { self.pick(brains) };
        let zombie = json!({
            "run_speed": self.number(4.0), "wander_speed": self.number(1.0), "wander_scope": self.number(9.0),
            "seek_distance": self.number(9.0), "attack_interval": self.number(1.0), "stuck_time": self.number(1.0),
        });
        json!({
            "id": id, "brain": brain, "position": position, "level": self.level(position), "radius": self.radius(),
            "avoidance": self.random.random_bool(0.9), "priority": self.pick(&[0, 0, 1]), "zombie": zombie,
            "time_gap": self.random.random_bool(0.2).then(|| self.number(0.5)),
            "clearance": self.random.random_bool(0.2).then(|| self.number(1.0)),
            "senses": {"hearing_range": self.number(9.0), "interval": self.number(0.2), "memory": self.number(1.0)},
        })
    }

    fn obstacle(&mut self, number: u32) -> Value {
        let point = self.point();
        let shape = match self.random.random_range(0..3) {
            0 => json!({"circle": {"center": point, "radius": self.random.random_range(0.2..5.0)}}),
            _ => json!({"line": {"points": [point, self.point()], "width": self.pick(&[0.0, 0.1, 2.0])}}),
        };
        let floor = if self.is_in_tower && self.random.random_bool(0.4) {
            let low = self.height();
            json!({"span": [low, low + 1.0]})
        } else {
            json!({"level": self.level(point)})
        };
        with(
            with(shape, floor),
            json!({"id": format!("obstacle{number}"), "blocks_sight": self.random.random_bool(0.7)}),
        )
    }

    fn link(&mut self, number: u32) -> Value {
        let to = self.point();
        json!({"id": format!("link{number}"), "from": self.point(), "to": to, "to_level": self.level(to), "one_way": self.random.random_bool(0.2), "capacity": self.pick(&[None, Some(1)])})
    }

    fn id(&mut self) -> String {
        let number = self.random.random_range(0..40);
        format!("{}{number}", if number < 3 { "player" } else { "agent" })
    }

    /// Half lie on whole numbers, where they meet walls and each other exactly.
    fn point(&mut self) -> [f64; 2] {
        let (_, [x0, y0, x1, y1], _) = if self.is_in_tower { self.pick(&FLOORS) } else { FLOORS[0] };
        let point = [[x0, x1], [y0, y1]].map(|[low, high]| self.random.random_range(low - 1.0..high + 1.0));
        if self.random.random_bool(0.5) { point.map(f64::round) } else { point }
    }

    fn vector(&mut self) -> [f64; 2] {
        [(); 2].map(|()| self.number(8.0) * self.pick(&[-1.0, 1.0]))
    }

    /// In the tower, that of a floor by the point.
    fn level(&mut self, [x, y]: [f64; 2]) -> i32 {
        let is_near =
            |[x0, y0, x1, y1]: [f64; 4]| (x0 - 1.0..=x1 + 1.0).contains(&x) && (y0 - 1.0..=y1 + 1.0).contains(&y);
        let near: Vec<_> = FLOORS.iter().filter(|floor| is_near(floor.1)).map(|floor| floor.0).collect();
        self.pick(if self.is_in_tower { &near } else { &[0, 0, 0, 1] })
    }

    fn height(&mut self) -> f64 {
        self.pick(&[0.0, 0.0, 1.0, 2.0, 3.0, 3.0, 4.5, 6.0]) + self.random.random_range(-0.3..0.3)
    }

    fn radius(&mut self) -> f64 {
        self.pick(&[0.4, 0.4, 0.4, 0.0, 1.1])
    }

    fn number(&mut self, usual: f64) -> f64 {
        if self.random.random_bool(0.8) {
            self.random.random_range(0.0..2.0 * usual)
        } else {
            self.pick(&[0.0, 1e-300, 1e-9, 900.0, 1e40])
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }
}

#[test]
fn no_run_of_commands_puts_an_agent_outside_free_space() {
    for seed in 0..draws(24) {
        let mut script = Script::new(seed);
        let mut session = script.start();
        for _ in 0..60 {
            session.send(script.commands()).assert_all_free();
            (0..3).for_each(|_| session.tick().assert_all_free());
        }
    }
}

/// Where each agent is that stands on a floor: in plan, on which level and how high.
fn footings(session: &Session) -> BTreeMap<String, (DVec2, i32, f64)> {
    let standing = session.simulation.agents().filter(|agent| agent.link().is_none());
    standing.map(|it| (it.id().to_owned(), (vector(it.position()), it.level(), it.height().unwrap()))).collect()
}

#[test]
fn no_run_of_commands_puts_an_agent_off_the_surface_or_makes_its_height_jump() {
    let mut joins_crossed = 0;
    for seed in 0..draws(40) {
        let mut script = Script::in_tower(seed);
        let mut session = script.start();
        for turn in 0..400 {
            let (mut before, command) = (footings(&session), (turn % 3 == 0).then(|| script.command()));
            session.events.clear();
            match &command {
                Some(command) => session.send(command.clone()),
                None => session.tick(),
            };
            session.assert_all_free();
            let placed = command.as_ref().filter(|it| it["type"] == "place").and_then(|it| it["agent"].as_str());
            let carried = session
                .events
                .iter()
                .filter(|event| matches!(event.kind, EventType::LinkEntered | EventType::LinkLeft));
            carried.filter_map(|event| event.agent.as_deref()).chain(placed).for_each(|id| _ = before.remove(id));
            for (id, now) in footings(&session) {
                let Some(was) = before.get(&id) else { continue };
                // A step that slides round a corner is longer than the line between its ends.
                let mut walked = 2.0 * was.0.distance(now.0);
                // A slow tick has several steps, which may lead anywhere.
                if command.is_none() && session.simulation.tick_rate() < 15.0 {
                    let speed = session.simulation.inspect(&id).unwrap().settings.max_speed.unwrap();
                    walked = walked.max(speed / session.simulation.tick_rate());
                }
                let is_smooth = (now.2 - was.2).abs() <= SLOPE * walked + 1e-3;
                assert!(is_smooth, "seed {seed}: {id} went from {was:?} to {now:?} at {command:?}");
                joins_crossed += usize::from(was.1 != now.1);
            }
        }
    }
    assert!(joins_crossed > 100, "{joins_crossed}");
}
