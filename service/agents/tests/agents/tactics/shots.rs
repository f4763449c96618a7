//! Shots, blasts, and questions about bodies.

use navd_api::EventType::{LinkEntered, ObstacleBroken, Shot};
use navd_api::{Command, RaycastQuery};
use navgen::Cancel;
use serde_json::{Value, json};

use super::{boards, player};
use crate::floors::meshes::{block, storey};
use crate::floors::tower;
use crate::session::{Session, assert_near, parse, rect, room, vector, with};
use crate::traffic::named;

fn walkers(points: &[[f64; 2]]) -> Value {
    named("a", points.iter().copied(), &json!({})).into()
}

fn shot(from: [f64; 2], to: [f64; 2], more: Value) -> Value {
    with(json!({"type": "shoot", "from": from, "to": to, "damage": 10}), more)
}

#[test]
fn a_shot_passes_the_dead_and_a_fence_and_damages_what_stops_it() {
    let fence = with(rect(5, 0, 5.2, 10), json!({"blocks_sight": false}));
    let map = room(30, 10, &[fence, boards("door", rect(20, 0, 21, 10), 20.0)]);
    let mut session = Session::new(map, walkers(&[[2.0, 5.0], [8.0, 5.0], [12.0, 5.3], [15.0, 5.5], [25.0, 5.0]]));
    let fire = |pierce: u32| json!({"type": "shoot", "by": "a0", "to": [29, 5], "pierce": pierce});
    session.send(json!([{"type": "damage", "agent": "a1", "amount": 100}, fire(0)]));
    assert_eq!(session.healths(), [100.0, 0.0, 90.0, 100.0, 100.0]);
    let event = session.all(Shot).last().unwrap();
    assert_eq!((event.agent.as_deref(), event.target.as_deref()), (Some("a0"), Some("a2")));
    assert_near(vector(event.position.unwrap()), [12.0 - 0.07_f64.sqrt(), 5.0], 1e-9);
    // The second breaks the door, so the third goes on.
    session.send(json!([fire(1), fire(u32::MAX), fire(9)]));
    assert_eq!((session.healths(), session.count(ObstacleBroken)), (vec![100.0, 0.0, 60.0, 100.0, 90.0], 1));
}

#[test]
fn a_shot_at_an_earlier_frame_meets_bodies_where_they_stood_even_after_a_restore() {
    for tick_rate in [10, 30, 60] {
        let cast = json!([player("gone", [1.0, 1.0]), player("p", [10.0, 1.0])]);
        let mut session = Session::start(room(30, 200, &[]), json!({"agents": cast, "tick_rate": tick_rate}));
        for tick in 1..=100 {
            session.send(json!({"type": "place", "agent": "p", "position": [10, tick]})).tick();
        }
        session.send(
            json!([{"type": "despawn", "agent": "gone"}, {"type": "spawn", "agents": [player("late", [5.0, 95.0])]}]),
        );
        for mut session in [session.twin(), session] {
            let at = |y: u32, tick: u32| shot([1.0, y.into()], [20.0, y.into()], json!({"at_tick": tick}));
            let oldest = 100 - tick_rate;
            session.send(json!([
                at(95, 95),
                at(95, 96),
                at(100, 100),
                at(oldest, oldest),
                at(1, oldest - 1),
                at(1, 101)
            ]));
            assert_eq!((session.healths(), session.rejections()), (vec![1e6 - 30.0, 1e6], vec!["too_late", "invalid"]));
        }
    }
}

#[test]
fn a_shot_goes_up_the_stairs_and_not_under_them() {
    let cast = json!([player("under", [14.0, 6.0]), with(player("above", [23.0, 6.0]), json!({"level": 2}))]);
    let mut session = Session::new(tower(), cast);
    session.send(shot([12.0, 6.0], [25.0, 6.0], json!({"from_level": 1, "pierce": 5})));
    assert_eq!(session.healths(), [1e6, 1e6 - 10.0]);
    assert_eq!(session.all(Shot).next().unwrap().height, Some(3.0));
}

#[test]
fn among_meshes_a_shot_and_a_blast_go_through_space() {
    let wall = block("wall", [9.0, 0.0, 9.2, 10.0], [0.0, 1.0]);
    let map = json!({"meshes": [storey("ground", 0.0), storey("first", 3.0), wall]});
    let mut session = Session::new(
        map,
        json!([player("below", [12.0, 5.0]), with(player("above", [12.0, 5.0]), json!({"height": 3}))]),
    );
    let at = |height: f64| shot([2.0, 5.0], [19.0, 5.0], json!({"from_height": height}));
    session.send(json!([at(0.5), at(1.5), at(2.2), at(4.0), at(4.0), shot([2.0, 5.0], [19.0, 5.0], json!({}))]));
    assert_eq!(session.healths(), [1e6 - 20.0, 1e6 - 20.0]);
    assert_eq!(session.all(Shot).next().unwrap().obstacle.as_deref(), Some("wall"));
    session.send(json!({"type": "blast", "position": [14, 5], "height": 3, "range": 8, "damage": 100}));
    assert_eq!(session.healths(), [1e6 - 20.0, 1e6 - 95.0]);
}

#[test]
fn a_blast_falls_off_and_throws_the_dead_as_far_as_a_wall() {
    let obstacles = [
        rect(8, 5, 8.5, 15),
        rect(12, 9, 13, 11),
        boards("near", rect(9, 7, 11, 7.5), 50.0),
        boards("hidden", rect(6, 9, 7, 11), 1.0),
    ];
    let mut session =
        Session::new(room(30, 20, &obstacles), walkers(&[[11.0, 10.0], [10.0, 14.0], [7.6, 10.0], [20.0, 10.0]]));
    session.send(json!({"type": "blast", "position": [10, 10], "range": 5, "damage": 200, "push": 10}));
    assert_eq!(session.healths().iter().map(|it| it.round()).collect::<Vec<_>>(), [0.0, 60.0, 100.0, 100.0]);
    assert_eq!(session.all(ObstacleBroken).map(|it| it.obstacle.as_deref()).collect::<Vec<_>>(), [Some("near")]);
    session.tick().run_with_twins(1);
    assert_near(session.position("a0"), [11.6, 10.0], 0.01);
    assert_near(session.position("a1"), [10.0, 14.4], 0.05);
    assert_eq!(session.velocity("a0").length(), 0.0);
}

#[test]
fn a_ray_stops_at_a_body_that_it_does_not_start_in() {
    let session = Session::new(
        room(30, 10, &[rect(20, 0, 21, 10)]),
        walkers(&[[2.0, 5.0], [8.0, 5.6], [12.0, 5.0], [25.0, 8.0]]),
    );
    let ray = |y: f64, radius: f64| {
        parse::<RaycastQuery>(json!({"from": [2, y], "to": [29, y], "radius": radius, "agents": true}))
    };
    let queries = vec![ray(5.0, 0.0), ray(5.0, 0.3), ray(8.0, 0.0)];
    let replies = session.simulation.raycasts(&navd_api::RaycastBatch { queries }, Cancel::default()).unwrap().results;
    assert_eq!(replies.iter().map(|it| it.agent.as_deref()).collect::<Vec<_>>(), [Some("a2"), Some("a1"), None]);
    assert!((replies[0].distance - 9.6).abs() < 1e-9 && replies[2].hit);
    assert_eq!(session.simulation.raycast(&ray(5.0, 0.0)).unwrap(), replies[0]);
    assert_eq!(session.simulation.world().raycast(&ray(5.0, 0.0)).unwrap_err().pointer, "/agents");
}

#[test]
fn spawn_points_are_hidden_from_all_the_living_of_a_team() {
    let cast = json!([player("left", [2.0, 2.0]), player("right", [28.0, 2.0])]);
    let mut session = Session::new(room(30, 10, &[rect(10, 0, 11, 8), rect(19, 0, 20, 8)]), cast);
    let sample = |session: &Session, team| {
        session.simulation.sample(&parse(json!({"count": 100, "hidden_from_team": team})), Cancel::default()).unwrap()
    };
    let farthest = |session: &Session| sample(session, "players").points.iter().map(|it| it.x).fold(0.0, f64::max);
    assert!(farthest(&session) < 20.0);
    assert!(farthest(session.send(json!({"type": "damage", "agent": "right", "amount": 1e6}))) > 25.0);
    assert_eq!(sample(&session, "player").warnings[0].code, "unknown_team");
    let adrift = sample(session.send(json!({"type": "place", "agent": "left", "position": [-9, 2]})), "players");
    assert_eq!((&*adrift.warnings[0].code, &*adrift.warnings[0].pointer), ("eye_adrift", "/hidden_from_team"));
}

#[test]
fn a_push_on_a_link_is_rejected_and_frames_show_a_stun() {
    let map =
        with(room(30, 4, &[rect(10, 0, 11, 4)]), json!({"links": [{"from": [9, 2], "to": [12, 2], "duration": 2}]}));
    let mut session = Session::new(map, walkers(&[[8.0, 2.0]]));
    session.send(json!({"type": "move_to", "agent": "a0", "to": [20, 2]})).await_event(2.0, LinkEntered, "a0");
    session.send(
        json!([{"type": "push", "agent": "a0", "velocity": [0, 5]}, {"type": "stun", "agent": "a0", "duration": 1}]),
    );
    assert_eq!(session.rejections(), ["on_link"]);
    assert!(session.agent("a0").to_state().stunned && !session.run(1.1).agent("a0").to_state().stunned);
}

#[test]
fn malformed_commands_are_refused_with_a_pointer() {
    let mut session = Session::new(room(10, 10, &[]), walkers(&[[2.0, 2.0]]));
    let allies: Vec<_> = (0..64).map(|it| it.to_string()).collect();
    for (command, pointer) in [
        (json!({"type": "shoot", "to": [1, 1]}), ""),
        (shot([0.0, 0.0], [1.0, 1.0], json!({"damage": -1})), "/damage"),
        (json!({"type": "blast", "position": [1e300, 0], "range": 1}), "/position"),
        (json!({"type": "blast", "position": [1, 1], "range": 1}), "/damage"),
        (json!({"type": "damage_obstacle", "obstacle": "door", "amount": -1}), "/amount"),
        (json!({"type": "set_teams", "teams": {"a/b": {"allies": [""]}}}), "/teams/a~1b/allies/0"),
        (json!({"type": "set_teams", "teams": {"a": {"allies": allies}}}), "/teams/a/allies/63"),
        (json!({"type": "set_target", "agent": "a0", "target_agent": "a0"}), "/target_agent"),
        (json!({"type": "follow", "agent": "a0", "target_agent": "b", "distance": -1}), "/distance"),
        (json!({"type": "move_group", "agents": ["a0", "a0"], "to": [1, 1]}), "/agents/1"),
        (json!({"type": "move_group", "agents": ["a0"], "to": [1, 1], "facing": [0, 0]}), "/facing"),
        (json!({"type": "configure", "agent": "a0", "traits": {"run_speed": -1}}), "/traits/run_speed"),
        (
            json!({"type": "spawn", "agents": [{"id": "b", "position": [1, 1], "traits": {"run_speed": -1}}]}),
            "/agents/0/traits/run_speed",
        ),
    ] {
        let commands: Vec<Command> = parse(json!([{"type": "damage", "agent": "a0", "amount": 1}, command]));
        assert_eq!(session.simulation.apply(&commands).unwrap_err().pointer, format!("/commands/1{pointer}"));
    }
    assert_eq!(session.healths(), [100.0]);
}

#[test]
fn a_charge_inside_a_barricade_damages_it_in_full() {
    let mut session = Session::new(room(30, 10, &[boards("wall", rect(20, 0, 22, 10), 100.0)]), json!([]));
    session.send(json!({"type": "blast", "position": [21, 5], "range": 4, "damage": 100}));
    assert_eq!(session.count(ObstacleBroken), 1);
}

#[test]
fn a_shot_or_a_blast_on_a_level_that_is_not_there_is_rejected() {
    let mut session = Session::new(room(10, 10, &[]), walkers(&[[2.0, 2.0]]));
    let blast = json!({"type": "blast", "position": [2, 2], "level": 9, "range": 4, "damage": 10});
    session.send(json!([blast, shot([1.0, 2.0], [5.0, 2.0], json!({"from_level": 7}))]));
    assert_eq!(session.rejections(), ["blocked"; 2]);
}
