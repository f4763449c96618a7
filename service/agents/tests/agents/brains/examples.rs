use std::collections::BTreeSet;

use navd_api::EventType;
use rand::Rng;
use serde_json::{Value, json};

use super::{example, player, start_on};
use crate::session::{Session, assert_near, random, rect, room, with};

fn point(random: &mut impl Rng) -> [f64; 2] {
    [random.random_range(1.0..29.0), random.random_range(1.0..29.0)]
}

fn random_command(random: &mut impl Rng) -> Value {
    let zombie = format!("z{}", random.random_range(0..14));
    match random.random_range(0..11) {
        0 | 1 => json!({"type": "damage", "agent": zombie, "amount": 40, "from": point(random)}),
        2 => json!({"type": "noise", "position": point(random), "range": 12}),
        3 => json!({"type": "place", "agent": "player", "position": point(random)}),
        4 => json!({"type": "move_to", "agent": zombie, "to": point(random)}),
        5 => json!({"type": "patrol", "agent": zombie, "points": [point(random), point(random)]}),
        6 => json!({"type": "stop", "agent": zombie}),
        7 => json!({"type": "stun", "agent": zombie, "duration": 0.5}),
        8 => json!({"type": "configure", "agent": zombie, "health": ([0, 100][random.random_range(0..2)])}),
        9 => json!({"type": "move_to", "agent": "runner", "to": point(random)}),
        _ => json!({"type": "edit_map", (["enable", "disable"][random.random_range(0..2)]): ["door"]}),
    }
}

#[test]
fn the_data_zombie_does_just_what_the_built_in_one_does() {
    let mut covered = BTreeSet::new();
    for seed in 0..24 {
        let random = &mut random(seed);
        let mut walls = vec![with(rect(14, 0, 14.5, 30), json!({"id": "door", "enabled": seed % 2 == 0}))];
        walls.extend((0..8).map(|_| point(random)).map(|[x, y]| rect(x, y, x + 0.5, y + 4.0)));
        let zombies: Vec<_> = (0..14)
            .map(|number| {
                let senses =
                    json!({"memory": number % 3, "sight_range": random.random_range(2..12), "hearing_range": 2});
                let rules = json!({"run_speed": random.random_range(2..6), "stuck_time": 0.1 * f64::from(number + 1)});
                json!({"id": format!("z{number}"), "position": point(random), "senses": senses, "zombie": rules})
            })
            .collect();
        let runner = json!({"id": "runner", "position": point(random), "health": 60});
        let mut sessions = ["zombie", "data"].map(|brain| {
            let mut agents: Vec<_> = zombies.iter().map(|it| with(it.clone(), json!({"brain": brain}))).collect();
            agents.extend([with(player(20, 20), json!({"health": 1e6})), runner.clone()]);
            let (brains, tick_rate) = (json!({"data": example("zombie")}), [30, 10, 60][seed as usize % 3]);
            let request = json!({"seed": seed, "tick_rate": tick_rate, "brains": brains, "agents": agents});
            Session::start(room(30, 30, &walls), request)
        });
        for _ in 0..60 {
            let command = random_command(random);
            let [built_in, data] = sessions.each_mut().map(|session| session.send(command.clone()).run(0.4));
            assert_eq!(data.events, built_in.events, "seed {seed}");
            assert_eq!(data.simulation.frame().agents, built_in.simulation.frame().agents, "seed {seed}");
            let events = data.events.drain(..);
            covered.extend(events.map(|it| it.from.zip(it.to).map_or(format!("{:?}", it.kind), |(a, b)| a + ">" + &b)));
            built_in.events.clear();
        }
    }
    let transitions =
        "wander>chase wander>seek seek>chase seek>wander chase>wander chase>attack attack>wander attack>chase";
    for expected in transitions.split(' ').chain(["dead>wander", "Stuck", "Unreachable", "Arrived", "Despawned"]) {
        assert!(covered.contains(expected), "no scene had {expected}");
    }
}

/// `a` walks the west room, and `b` stands in the east one. A door joins them at the top.
fn guards() -> Session {
    let agents = json!([
        {"id": "a", "brain": "guard", "position": [3, 3], "blackboard": {"route": [[9, 3], [3, 3]]}},
        {"id": "b", "brain": "guard", "position": [24, 3]},
        {"id": "far", "brain": "guard", "position": [75, 3]},
    ]);
    Session::start(
        room(80, 20, &[rect(19, 0, 20, 16)]),
        json!({"brains": {"guard": example("guard")}, "agents": agents}),
    )
}

#[test]
fn a_guard_patrols_investigates_and_goes_back() {
    let mut session = guards();
    let stops: Vec<_> = (0..3).map(|_| session.await_event(10.0, EventType::Arrived, "a").index.unwrap()).collect();
    assert_eq!(stops, [0, 1, 0]);
    session.send(json!({"type": "noise", "position": [5, 14], "range": 13})).tick();
    session.run_until(5.0, |session| session.position("a").distance([5.0, 14.0].into()) < 0.5);
    assert_eq!(session.await_event(15.0, EventType::Arrived, "a").index, Some(1));
    assert_eq!(session.states("a"), ["investigate", "patrol"]);
    assert!(session.states("b").is_empty() && session.seen(EventType::Arrived, "b").len() <= 1);
}

#[test]
fn a_guard_calls_for_help_fights_and_searches() {
    let mut session = guards();
    session.send(json!({"type": "spawn", "agents": [with(player(12, 5), json!({"health": 1e4}))]}));
    let shout = session.await_event(1.0, EventType::Custom, "a");
    assert_eq!(
        (shout.name.as_deref(), shout.amount, shout.target.as_deref()),
        (Some("shout"), Some(1.0), Some("player"))
    );
    assert_eq!(session.await_event(15.0, EventType::Attacked, "b").amount, Some(20.0));
    assert_eq!(session.states("b"), ["investigate", "fight"]);
    assert!(!session.seen(EventType::Attacked, "a").is_empty() && session.states("far").is_empty());

    let why = session.why("a");
    let active: Vec<_> = why.active.iter().map(|node| node.name.as_ref().unwrap_or(&node.kind)).collect();
    assert_eq!(active, ["machine", "fight", "parallel", "selector", "attack", "repeat", "repeat"]);
    assert_eq!(why.active[4].pointer, "/root/states/2/run/children/0/children/0");
    let transition = why.transition.unwrap();
    assert_eq!(
        [transition.pointer, transition.when, transition.to],
        ["/root/transitions/0", "sees_target or hears_target", "fight"]
    );

    session.send(json!({"type": "despawn", "agent": "player"})).run(40.0);
    assert_eq!(session.states("a")[..2], ["fight", "search"]);
    assert_eq!([session.agent("a").state(), session.agent("b").state()], ["patrol"; 2]);
    assert_near(session.position("b"), [24.0, 3.0], 0.6);
}

fn survivor(map: Value, zombies: u32, health: f64) -> Session {
    let zombie = |number| json!({"id": format!("z{number}"), "brain": "zombie", "position": [12, 10 + number], "facing": [-1, 0], "zombie": {"run_speed": 2}});
    let mut session = start_on(map, example("survivor"), &(0..zombies).map(zombie).collect::<Vec<_>>());
    session.send(json!({"type": "configure", "agent": "a", "health": health}));
    session
}

#[test]
fn a_healthy_survivor_shoots_a_lone_zombie() {
    let mut session = survivor(room(40, 60, &[]), 1, 100.0);
    session.await_event(4.0, EventType::Died, "z0");
    assert_eq!(session.states("a"), ["fight"]);
    assert_eq!(session.why("a").blackboard["ammo"], json!(8.0));
}

#[test]
fn a_survivor_flees_when_hurt_or_outnumbered() {
    for (zombies, health) in [(1, 20.0), (5, 100.0)] {
        let mut session = survivor(room(40, 60, &[]), zombies, health);
        let options = session.run(0.5).why("a").options;
        assert!(options[1].name == "flee" && options[1].score > 0.7 && options[0].score < 0.3, "{options:?}");
        session.run(7.0);
        assert_eq!((session.states("a")[0], session.agent("a").health()), ("flee", health));
        assert!(session.position("a").distance([5.0, 10.0].into()) > 8.0);
    }
}

#[test]
fn a_cornered_survivor_fights() {
    let mut session = survivor(json!({"walkable": [rect(3, 9.2, 30, 10.8)]}), 1, 20.0);
    session.await_event(5.0, EventType::Attacked, "a");
    assert_eq!(session.states("a"), ["flee", "fight"]);
}

#[test]
fn the_manual_shows_the_guard_as_it_is_shipped() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/brains.md")).unwrap();
    let blocks = manual.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    let blocks: Vec<Value> = blocks.map(|block| serde_json::from_str(block).unwrap()).collect();
    assert!(blocks.contains(&example("guard")));
    for brain in blocks.into_iter().filter(|block| block.get("root").is_some()) {
        start_on(room(40, 20, &[]), brain, &[player(9, 10)]).run(1.0);
    }
}
