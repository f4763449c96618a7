//! Walking, sensing and fighting on ramps, and over and under each other.

use navd_api::{Command, EventType, Sense};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::{FLOORS, SLOPE, join, spiral, tower};
use crate::session::{Session, assert_near, draws, parse, random, rect, room, with};

fn agent(id: &str, position: [f64; 2], height: f64) -> Value {
    json!({"id": id, "position": position, "height": height})
}

fn player(position: [f64; 2], height: f64) -> Value {
    with(agent("player", position, height), json!({"brain": "external"}))
}

fn zombie(position: [f64; 2], height: f64, senses: Value) -> Value {
    with(agent("z", position, height), json!({"brain": "zombie", "senses": senses, "zombie": {"wander_speed": 0}}))
}

fn move_to(id: &str, to: [f64; 2], height: f64) -> Value {
    json!({"type": "move_to", "agent": id, "to": to, "to_height": height})
}

/// The agent `a` with this brain, and some others.
fn with_brain(root: Value, position: [f64; 2], height: f64, others: &[Value]) -> Session {
    let own = with(agent("a", position, height), json!({"brain": "b", "team": "us"}));
    let brain = json!({"root": root, "senses": {"sight_angle": 360}});
    Session::start(tower(), json!({"brains": {"b": brain}, "agents": ([&[own], others].concat())}))
}

impl Session {
    #[track_caller]
    fn assert_on(&self, id: &str, level: i32, height: f64) {
        let agent = self.agent(id).to_state();
        assert!(agent.level == level && (agent.height.unwrap() - height).abs() < 0.02, "{agent:?}");
    }

    fn sense(&self, id: &str) -> Option<Sense> {
        self.simulation.inspect(id).unwrap().perceived.map(|target| target.sense)
    }

    /// Sends `a` on a trip, which must take little longer than its path at full speed.
    #[track_caller]
    fn assert_walks(&mut self, to: [f64; 2], level: i32) {
        let agent = self.agent("a").to_state();
        let trip = json!({"from": agent.position, "from_level": agent.level, "to": to, "to_level": level, "radius": agent.radius});
        let path = self.simulation.world().path(&parse(trip.clone())).unwrap();
        self.send(json!({"type": "move_to", "agent": "a", "to": to, "to_level": level}));
        let seconds = 1.1 * path.length / 4.0 + 0.25 * path.levels.len().min(8) as f64 + 0.5;
        self.await_event(seconds, EventType::Arrived, "a");
        assert_eq!((self.agent("a").level(), self.count(EventType::Stuck)), (level, 0), "{trip}");
        assert_near(self.position("a"), to, 0.15);
    }
}

#[test]
fn a_body_of_any_size_walks_from_any_floor_to_any_other() {
    for seed in 0..draws(40) {
        let (random, radius) = (&mut random(seed), [0.0, 0.02, 0.09, 0.4, 1.1][seed as usize % 5]);
        let mut session = Session::new(tower(), json!([{"id": "a", "position": [2, 2], "radius": radius}]));
        for _ in 0..6 {
            let (level, [x0, y0, x1, y1], _) = *FLOORS.choose(random).unwrap();
            let to = [[x0, x1], [y0, y1]].map(|[low, high]| random.random_range(low + 1.2..high - 1.2));
            let is_by_foot = level == 0 && (6.5..10.5).contains(&to[0]) && (2.5..9.5).contains(&to[1]);
            if !is_by_foot {
                session.assert_walks(to, level);
            }
        }
    }
}

#[test]
fn a_body_of_any_size_climbs_a_spiral_over_its_own_start() {
    for radius in [0.0, 0.02, 0.09, 0.4] {
        let mut session = Session::new(spiral(7), json!([{"id": "a", "position": [2, 0], "radius": radius}]));
        for (to, level) in [([2.0, 0.0], 2), ([2.0, 1.0], 6), ([-3.0, -1.0], 3), ([2.0, 0.0], 0)] {
            session.assert_walks(to, level);
        }
        assert_eq!(session.agent("a").height(), None);
    }
}

#[test]
fn a_height_picks_the_floor_in_every_command() {
    let mut session = Session::new(tower(), json!([agent("a", [14.0, 6.0], 1.9), player([14.0, 6.0], 6.9)]));
    session.assert_on("a", 1, 1.5);
    session.assert_on("player", 3, 6.0);
    session.send(json!({"type": "place", "agent": "a", "height": 0})).assert_on("a", 0, 0.0);

    session.send(move_to("a", [23.0, 15.0], 3.0)).run(0.5);
    let insight = session.simulation.inspect("a").unwrap();
    assert_eq!((insight.heights.len(), insight.heights.last()), (insight.path.len(), Some(&3.0)));
    assert_eq!(session.await_event(12.0, EventType::Arrived, "a").height, Some(3.0));

    session.send(json!({"type": "move_to", "agent": "a", "goals": [[23, 15], [23, 24]], "goal_heights": [0, 3]}));
    assert_eq!(session.await_event(4.0, EventType::Arrived, "a").index, Some(1));
    session.send(json!({"type": "patrol", "agent": "a", "points": [[6, 4], [6, 23]], "heights": [6, 0]}));
    let heights = [(); 2].map(|()| session.await_event(40.0, EventType::Arrived, "a").height);
    assert_eq!(heights, [Some(6.0), Some(0.0)]);
}

#[test]
fn a_height_with_no_floor_is_blocked() {
    let mut session = Session::new(tower(), json!([agent("a", [2.0, 12.0], 0.0)]));
    session.send(json!([
        {"type": "spawn", "agents": [agent("b", [14.0, 14.0], 3.0)]},
        {"type": "place", "agent": "a", "height": -2},
    ]));
    assert_eq!(session.events.iter().map(|event| event.code.as_deref()).collect::<Vec<_>>(), [Some("blocked"); 2]);
    session.send(move_to("a", [14.0, 14.0], 3.0)).await_event(6.0, EventType::Unreachable, "a");
}

#[test]
fn malformed_heights_are_refused_with_a_pointer() {
    let mut session = Session::new(tower(), json!([agent("a", [2.0, 12.0], 0.0)]));
    for (command, field) in [
        (json!({"type": "place", "height": 1e300}), "/height"),
        (json!({"type": "move_to", "to": [1, 1], "to_height": -1e300}), "/to_height"),
        (json!({"type": "move_to", "goals": [[1, 1]], "goal_heights": [0, 0]}), "/goal_heights"),
        (json!({"type": "patrol", "points": [[1, 1]], "heights": [1e300]}), "/heights/0"),
        (json!({"type": "damage", "amount": 1, "from": [1, 1], "from_height": 1e300}), "/from_height"),
    ] {
        let command: Command = parse(with(command, json!({"agent": "a"})));
        assert_eq!(session.simulation.apply(&[command]).unwrap_err().pointer, format!("/commands/0{field}"));
    }
}

#[test]
fn a_player_who_is_placed_with_no_floor_follows_the_ramps() {
    let mut session = Session::new(tower(), json!([player([6.0, 6.0], 0.0)]));
    // It cuts a corner, leans over the gallery's edge, jumps off, and walks in under it.
    let ways_up = [([10.0, 6.0], 1, 0.5), ([19.0, 6.0], 1, 2.75), ([21.0, 12.0], 2, 3.0)];
    let ways_down = [([26.5, 12.0], 2, 3.0), ([28.0, 12.0], 0, 0.0), ([23.0, 12.0], 0, 0.0)];
    for (position, level, height) in [ways_up, ways_down].concat() {
        session.send(json!({"type": "place", "agent": "player", "position": position}));
        session.assert_on("player", level, height);
    }
}

#[test]
fn a_zombie_takes_the_ramp_and_bites_nobody_through_it() {
    let ears = json!({"hearing_range": 30});
    let mut session = Session::new(tower(), json!([zombie([11.5, 6.0], 0.0, ears), player([11.5, 6.0], 0.9)]));
    session.assert_on("z", 0, 0.0);
    session.await_event(6.0, EventType::AttackStarted, "z");
    assert_eq!(session.agent("z").level(), 1);
    session.send(json!({"type": "damage", "agent": "z", "amount": 100}));
    let height = SLOPE * (session.position("z").x - 8.0);
    assert!((session.seen(EventType::Died, "z")[0].height.unwrap() - height).abs() < 1e-4);
}

#[test]
fn hearing_and_noises_go_by_distance_in_space() {
    for (range, is_heard) in [(5.9, false), (6.1, true)] {
        let listener = zombie([6.0, 3.0], 0.0, json!({"hearing_range": range}));
        let mut session = Session::new(tower(), json!([listener, player([6.0, 3.0], 6.0)]));
        assert_eq!(session.tick().sense("z"), is_heard.then_some(Sense::Hearing));
        session.send(json!({"type": "noise", "position": [6, 3], "height": 6, "range": range}));
        assert_eq!(session.simulation.inspect("z").unwrap().noise_at.is_some(), is_heard);
    }
}

#[test]
fn an_attack_reaches_as_far_in_space_as_its_range() {
    // They are 4 apart in plan, and 4.12 in space.
    for (range, state) in [(4.1, "chase"), (4.15, "attack")] {
        let rooted = json!({"max_speed": 0, "zombie": {"attack_range": range}});
        let attacker = with(zombie([12.0, 6.0], 1.0, json!({})), rooted);
        let mut session = Session::new(tower(), json!([attacker, player([16.0, 6.0], 2.0)]));
        assert_eq!(session.run(0.5).agent("z").state(), state);
    }
}

#[test]
fn sight_runs_up_a_ramp_and_not_through_it() {
    for (height, sense) in [(3.0, Some(Sense::Sight)), (0.0, None)] {
        let watcher = zombie([6.0, 6.0], 0.0, json!({"hearing_range": 0, "sight_range": 30}));
        assert_eq!(Session::new(tower(), json!([watcher, player([23.0, 6.0], height)])).tick().sense("z"), sense);
    }
}

#[test]
fn a_push_carries_a_body_up_a_ramp_and_shoves_only_those_on_it() {
    let agents = [agent("a", [6.0, 6.0], 0.0), agent("on", [12.0, 6.3], 1.0), agent("under", [12.0, 6.3], 0.0)];
    let mut session = Session::new(tower(), json!(agents));
    session.send(json!({"type": "push", "agent": "a", "velocity": [8, 0], "duration": 1})).run(1.5);
    session.assert_on("a", 1, SLOPE * (session.position("a").x - 8.0));
    assert!(session.position("a").x > 12.0 && session.position("on").distance([12.0, 6.3].into()) > 0.3);
    assert_near(session.position("under"), [12.0, 6.3], 0.0);
}

#[test]
fn a_flock_reaches_across_a_join_and_not_past_where_it_holds() {
    for (height, is_drawn) in [(3.0, true), (0.0, false)] {
        let mut session = Session::new(tower(), json!([agent("a", [18.0, 6.0], 2.5), agent("b", [21.0, 6.0], height)]));
        session.send(json!({"type": "steer", "agent": "a", "behaviors": [{"type": "cohesion", "range": 20}]})).run(0.2);
        assert_eq!(session.velocity("a").length() > 0.0, is_drawn);
    }

    let loft = json!({"rect": {"min": [0, 0], "max": [20, 8]}, "level": 1});
    let adrift = json!({"walkable": [rect(0, 0, 20, 8), loft], "joins": [join([10, 0], [10, 8], [0, 1])]});
    let agents = json!([{"id": "a", "position": [9, 4]}, {"id": "b", "position": [11, 4], "level": 1}]);
    let mut session = Session::new(adrift, agents);
    session.send(json!({"type": "steer", "agent": "a", "behaviors": [{"type": "cohesion"}]})).run(0.2);
    assert_near(session.position("a"), [9.0, 4.0], 0.0);
}

#[test]
fn joins_and_spans_are_edited_under_a_walker() {
    let edit = |fields: Value| with(json!({"type": "edit_map"}), fields);
    let crates = with(rect(14, 0, 15, 12), json!({"id": "crates", "span": [1, 2]}));
    for (shut, open) in [
        (json!({"disable": ["head"]}), json!({"enable": ["head"]})),
        (json!({"remove": ["head"]}), json!({"put": {"joins": [tower()["joins"][1]]}})),
        (json!({"put": {"obstacles": [crates]}}), json!({"remove": ["crates"]})),
    ] {
        let agents = json!([agent("a", [4.0, 6.0], 0.0), agent("under", [12.0, 6.0], 0.0)]);
        let mut session = Session::new(tower(), agents);
        session.send(move_to("a", [23.0, 15.0], 3.0)).run(1.5).send(edit(shut));
        session.send(move_to("under", [17.0, 6.0], 0.0)).await_event(2.0, EventType::Arrived, "under");
        session.run_until(8.0, |session| session.count(EventType::Unreachable) == 1);
        session.send(edit(open)).send(move_to("a", [23.0, 15.0], 3.0)).await_event(15.0, EventType::Arrived, "a");
        session.assert_on("a", 2, 3.0);
    }
}

#[test]
fn a_body_whose_floor_is_taken_away_steps_onto_the_one_that_was_joined_to_it() {
    let bridge = with(rect(10, 0, 12, 8), json!({"id": "bridge", "level": 1}));
    let map = json!({"walkable": [rect(0, 0, 10, 8), bridge], "joins": [join([10, 0], [10, 8], [0, 1])]});
    let mut session = Session::new(map, json!([{"id": "a", "position": [11, 4], "level": 1}]));
    session.send(json!({"type": "edit_map", "remove": ["bridge"]})).assert_all_free();
    assert_near(session.position("a"), [9.6, 4.0], 0.01);
}

#[test]
fn on_a_link_the_height_runs_from_one_end_to_the_other() {
    let lift = json!({"from": [23, 15], "to": [23, 15], "to_height": 3, "duration": 1});
    let mut session = Session::new(with(tower(), json!({"links": [lift]})), json!([agent("a", [23.0, 14.0], 0.0)]));
    session.send(move_to("a", [23.0, 18.0], 3.0)).await_event(1.0, EventType::LinkEntered, "a");
    session.run(0.5).assert_on("a", 0, 1.5);
    session.run(0.6).assert_on("a", 2, 3.0);
}

#[test]
fn brains_take_heights_and_read_them() {
    let sequence = json!({"type": "sequence", "children": [
        {"type": "go_to", "to": [23, 12], "height": "home_height + 3"},
        {"type": "check", "when": "height == 3 and level == 2"},
        {"type": "patrol", "points": [[14, 6], [14, 6]], "heights": [1.5, 6], "loop": false, "speed": 4},
        {"type": "wait"},
    ]});
    let mut session = with_brain(sequence, [23.0, 12.0], 0.0, &[]);
    let levels = [(); 3].map(|()| {
        session.await_event(25.0, EventType::Arrived, "a");
        session.agent("a").level()
    });
    assert_eq!(levels, [2, 1, 3]);
}

#[test]
fn a_brain_flees_up_the_ramp_and_ignores_what_is_under_its_floor() {
    let flee = json!({"type": "flee", "distance": 12});
    let mut session = with_brain(flee.clone(), [14.0, 6.0], 1.5, &[player([11.0, 6.0], 0.75)]);
    session.run(4.0).assert_on("a", 2, 3.0);
    let mut session = with_brain(flee, [23.0, 22.0], 3.0, &[player([23.0, 22.0], 0.0)]);
    assert_eq!(session.run(1.0).sense("a"), Some(Sense::Hearing));
    assert_near(session.position("a"), [23.0, 22.0], 0.0);
}

#[test]
fn a_map_with_no_heights_reports_none() {
    let mut session = Session::new(room(10, 10, &[]), json!([agent("a", [2.0, 2.0], 0.9)]));
    let arrival = session.send(move_to("a", [4.0, 2.0], 0.0)).await_event(2.0, EventType::Arrived, "a");
    assert_eq!((arrival.height, session.agent("a").height()), (None, None));
}
