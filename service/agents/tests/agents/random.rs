//! Sessions of random commands on random maps.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::session::{Session, random, rect, with};

/// Makes up a session's map and commands. Most numbers are ordinary, and some are zero, tiny or vast.
pub struct Script(Pcg64Mcg);

impl Script {
    pub fn new(seed: u64) -> Self {
        Self(random(seed))
    }

    pub fn start(&mut self) -> Session {
        let map = json!({
            "walkable": [rect(0, 0, 30, 30), with(rect(5, 5, 25, 25), json!({"level": 1}))],
            "obstacles": (0..8).map(|n| self.obstacle(n)).collect::<Value>(),
            "areas": [with(rect(8, 2, 15, 20), json!({"type": "mud"}))],
            "links": (0..3).map(|n| self.link(n)).collect::<Value>(),
        });
        let tick_rate = self.pick(&[1.0, 7.5, 30.0, 30.0, 240.0]);
        let mut session = Session::start(map, json!({"seed": self.0.random::<u64>(), "tick_rate": tick_rate}));
        session.send(json!({"type": "spawn", "agents": (0..40).map(|_| self.agent()).collect::<Value>()}));
        session
    }

    pub fn commands(&mut self) -> Value {
        (0..self.0.random_range(0..6)).map(|_| self.command()).collect()
    }

    fn command(&mut self) -> Value {
        let (agent, other, point, level) = (self.id(), self.id(), self.point(), self.level());
        let (item, name) = (self.0.random_range(0..8), format!("obstacle{}", self.0.random_range(0..8)));
        let order = match self.0.random_range(0..18) {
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
            _ => json!({"type": "stun", "duration": self.number(0.4)}),
        };
        with(order, json!({"agent": agent}))
    }

    fn behavior(&mut self) -> Value {
        let behavior = match self.0.random_range(0..8) {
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
        let id = self.id();
        let brain = if id.starts_with("player") { "external" } else { self.pick(&["none", "zombie"]) };
        let zombie = json!({
            "run_speed": self.number(4.0), "wander_speed": self.number(1.0), "wander_scope": self.number(9.0),
            "seek_distance": self.number(9.0), "attack_interval": self.number(1.0), "stuck_time": self.number(1.0),
        });
        json!({
            "id": id, "brain": brain, "position": self.point(), "level": self.level(), "radius": self.radius(),
            "avoidance": self.0.random_bool(0.9), "priority": self.pick(&[0, 0, 1]), "zombie": zombie,
            "senses": {"hearing_range": self.number(9.0), "interval": self.number(0.2), "memory": self.number(1.0)},
        })
    }

    fn obstacle(&mut self, number: u32) -> Value {
        let shape = match self.0.random_range(0..3) {
            0 => json!({"circle": {"center": self.point(), "radius": self.0.random_range(0.2..5.0)}}),
            _ => json!({"line": {"points": [self.point(), self.point()], "width": self.pick(&[0.0, 0.1, 2.0])}}),
        };
        with(
            shape,
            json!({"id": format!("obstacle{number}"), "level": self.level(), "blocks_sight": self.0.random_bool(0.7)}),
        )
    }

    fn link(&mut self, number: u32) -> Value {
        json!({"id": format!("link{number}"), "from": self.point(), "to": self.point(), "to_level": self.level(), "one_way": self.0.random_bool(0.2)})
    }

    fn id(&mut self) -> String {
        let number = self.0.random_range(0..40);
        format!("{}{number}", if number < 3 { "player" } else { "agent" })
    }

    /// Half lie on whole numbers, where they meet walls and each other exactly.
    fn point(&mut self) -> [f64; 2] {
        let point = [(); 2].map(|()| self.0.random_range(-1.0..31.0));
        if self.0.random_bool(0.5) { point.map(f64::round) } else { point }
    }

    fn vector(&mut self) -> [f64; 2] {
        [(); 2].map(|()| self.number(8.0) * self.pick(&[-1.0, 1.0]))
    }

    fn level(&mut self) -> i32 {
        self.pick(&[0, 0, 0, 1])
    }

    fn radius(&mut self) -> f64 {
        self.pick(&[0.4, 0.4, 0.4, 0.0, 1.1])
    }

    fn number(&mut self, usual: f64) -> f64 {
        if self.0.random_bool(0.8) {
            self.0.random_range(0.0..2.0 * usual)
        } else {
            self.pick(&[0.0, 1e-300, 1e-9, 900.0, 1e40])
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }
}

#[test]
fn no_run_of_commands_puts_an_agent_outside_free_space() {
    for seed in 0..crate::session::draws(24) {
        let mut script = Script::new(seed);
        let mut session = script.start();
        for _ in 0..60 {
            session.send(script.commands()).assert_all_free();
            (0..3).for_each(|_| session.tick().assert_all_free());
        }
    }
}
