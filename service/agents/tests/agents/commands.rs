//! Commands that are malformed, late or past a limit.

use navd_agents::Simulation;
use navd_api::{Command, EventType, Limits};
use navgen::{ErrorKind, Options, World};
use serde_json::{Value, json};

use crate::session::{Session, assert_near, parse, rect, room, with, world};

fn cast() -> Session {
    let agents = json!([
        {"id": "a", "position": [2, 5]},
        {"id": "player", "brain": "external", "position": [-40, 5]},
        {"id": "corpse", "position": [8, 5], "health": 0},
    ]);
    Session::new(room(20, 10, &[rect(12, 0, 20, 10)]), agents)
}

fn spawn(fields: Value) -> Value {
    json!({"type": "spawn", "agents": [with(json!({"id": "new", "position": [5, 5]}), fields)]})
}

#[test]
fn a_malformed_command_is_pointed_at_and_nothing_changes() {
    let cases = [
        (spawn(json!({"radius": -1})), "/agents/0/radius"),
        (spawn(json!({"brain": "ghoul"})), "/agents/0/brain"),
        (spawn(json!({"id": ""})), "/agents/0/id"),
        (spawn(json!({"facing": [0, 0]})), "/agents/0/facing"),
        (spawn(json!({"position": [1e300, 0]})), "/agents/0/position"),
        (spawn(json!({"costs": {"a/b": 0}})), "/agents/0/costs/a~1b"),
        (json!({"type": "configure", "agent": "a", "zombie": {"run_speed": 1e300}}), "/zombie/run_speed"),
        (json!({"type": "move_to", "agent": "a"}), ""),
        (json!({"type": "move_to", "agent": "a", "goals": []}), "/goals"),
        (json!({"type": "patrol", "agent": "a", "points": [[1, 1]], "levels": [0, 1]}), "/levels"),
        (json!({"type": "steer", "agent": "a", "behaviors": [{"type": "wander"}, {"type": "seek"}]}), "/behaviors/1"),
        (json!({"type": "damage", "agent": "a", "amount": -1}), "/amount"),
        (json!({"type": "edit_map", "put": {"obstacles": [{}]}}), "/put/obstacles/0"),
    ];
    let mut simulation = cast().simulation;
    let before = simulation.hash();
    for (command, pointer) in cases {
        let commands: Vec<Command> = parse(json!([{"type": "damage", "agent": "a", "amount": 1}, command]));
        let error = simulation.apply(&commands).unwrap_err();
        assert!(error.pointer.starts_with(&format!("/commands/1{pointer}")), "{error}");
        assert_eq!((simulation.check(&commands), simulation.hash()), (Err(error), before.clone()));
    }
}

#[test]
fn a_command_that_cannot_apply_is_rejected_alone() {
    let cases = [
        (json!({"type": "stop", "agent": "gone"}), "unknown_agent"),
        (json!({"type": "move_to", "agent": "a", "target_agent": "gone"}), "unknown_target"),
        (
            json!({"type": "steer", "agent": "a", "behaviors": [{"type": "evade", "target_agent": "gone"}]}),
            "unknown_target",
        ),
        (json!({"type": "move_to", "agent": "player", "to": [1, 1]}), "external"),
        (json!({"type": "move_to", "agent": "corpse", "to": [1, 1]}), "dead"),
        (json!({"type": "place", "agent": "a", "level": 3}), "blocked"),
        (json!({"type": "configure", "agent": "a", "radius": 30, "health": 1}), "blocked"),
        (spawn(json!({"position": [17, 5]})), "blocked"),
        (spawn(json!({"id": "a"})), "duplicate_id"),
    ];
    for (command, code) in cases {
        let mut session = cast();
        session.send(json!([command, {"type": "damage", "agent": "a", "amount": 1}]));
        let [rejection, damage] = &session.events[..] else { panic!("{:?}", session.events) };
        assert_eq!(
            (rejection.kind, rejection.index, rejection.code.as_deref()),
            (EventType::CommandRejected, Some(0), Some(code))
        );
        assert_eq!((damage.seq, damage.health), (2, Some(99.0)));
    }
}

#[test]
fn a_spawn_is_snapped_and_an_id_can_be_used_again_at_once() {
    let mut session = cast();
    session.send(json!([{"type": "despawn", "agent": "a"}, spawn(json!({"id": "a", "position": [12.1, 3], "properties": {"hat": 1}}))]));
    assert_near(session.position("a"), [11.6, 3.0], 1e-3);
    let frame = session.simulation.frame();
    assert_eq!(frame.agents.iter().map(|agent| &agent.id).collect::<Vec<_>>(), ["player", "corpse", "a"]);
    assert_eq!(frame.agents[2].properties, Some(json!({"hat": 1})));
}

#[test]
fn configure_merges_and_defaults_keep_following() {
    let mut session = cast();
    session.send(json!([
        {"type": "configure", "agent": "a", "brain": "zombie", "senses": {"memory": 2}},
        {"type": "configure", "agent": "a", "senses": {"sight_range": 3}, "zombie": {"run_speed": 7}},
    ]));
    let settings = session.simulation.inspect("a").unwrap().settings;
    let senses = settings.senses.unwrap();
    assert_eq!((senses.memory, senses.sight_range, senses.hearing_range), (Some(2.0), Some(3.0), Some(5.0)));
    assert_eq!(
        (settings.max_speed, settings.max_force, settings.team.as_deref()),
        (Some(7.0), Some(35.0), Some("zombies"))
    );
    assert_eq!(session.states("a"), ["wander"]);
}

#[test]
fn each_limit_holds_at_its_value_and_refuses_past_it() {
    let mut limits = Limits::default();
    (limits.agents, limits.radii, limits.ticks, limits.agent_ticks) = (3, 2, 10, 25);
    let options = Options { limits, ..Options::default() };
    let world = World::with_options(parse(room(20, 10, &[])), options).unwrap();
    let mut simulation = Simulation::new(world, &parse(json!({"agents": [{"id": "a", "position": [2, 2]}]}))).unwrap();
    let mut spawn = |id: &str, radius: f64| {
        simulation.apply(&[parse(spawn(json!({"id": id, "radius": radius})))]).map(drop).map_err(|error| error.kind)
    };
    assert_eq!([spawn("b", 0.5), spawn("c", 0.6)], [Ok(()), Err(ErrorKind::Limit)]);
    assert_eq!([spawn("c", 0.495), spawn("d", 0.5)], [Ok(()), Err(ErrorKind::Limit)]);
    assert!(simulation.check_ticks(8, &[]).is_ok() && simulation.check_ticks(9, &[]).is_err());
    simulation.apply(&[parse(json!({"type": "despawn", "agent": "a"}))]).unwrap();
    assert!(simulation.check_ticks(10, &[]).is_ok() && simulation.check_ticks(11, &[]).is_err());
}

#[test]
fn a_bad_first_agent_or_tick_rate_refuses_the_session() {
    let cases = [
        (json!({"tick_rate": 0}), "/tick_rate"),
        (json!({"agents": [{"id": "a", "position": [90, 90]}]}), "/agents/0/position"),
        (json!({"agents": [{"id": "a", "position": [1, 1]}, {"id": "a", "position": [3, 1]}]}), "/agents/1/id"),
    ];
    for (request, pointer) in cases {
        assert_eq!(Simulation::new(world(room(9, 9, &[])), &parse(request)).err().unwrap().pointer, pointer);
    }
}
