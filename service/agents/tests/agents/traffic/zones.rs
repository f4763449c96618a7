//! Speeds, triggers, clearance and edits.

use navd_api::EventType::{Arrived, Crossed, Displaced, Entered, Left};
use navd_api::{EventType, MapDocument};
use navgen::World;
use serde_json::{Value, json};

use super::named;
use crate::session::{Session, assert_near, parse, rect, room, vector, with};

fn alone(map: Value, settings: Value) -> Session {
    Session::new(map, named("a", [[2.0, 2.0]], &settings).into())
}

fn told(session: &mut Session) -> Vec<(EventType, String)> {
    session.events.drain(..).filter_map(|event| Some((event.kind, event.trigger?))).collect()
}

#[test]
fn slow_ground_is_crossed_slowly_or_gone_round() {
    let mud = json!({"areas": [with(rect(10, 0, 20, 4), json!({"type": "mud"}))], "speeds": {"mud": 0.25}});
    let seconds = |height: f64, edit: Value| {
        let mut session = alone(with(room(30, height, &[]), mud.clone()), json!({}));
        session.send(with(edit, json!({"type": "edit_map"}))).travel("a", json!({"to": [28, 2]}), 20.0)
    };
    assert!((13.8..14.8).contains(&seconds(4.0, json!({}))));
    assert!(seconds(8.0, json!({})) < 8.0);
    assert!(seconds(4.0, json!({"speeds": {"mud": 2}})) < 6.0);
}

#[test]
fn triggers_tell_of_steps_commands_and_edits() {
    let triggers = json!([
        {"id": "pool", "polygon": [[5, 0], [15, 0], [15, 4], [5, 4]], "holes": [[[8, 1], [12, 1], [12, 3], [8, 3]]]},
        {"id": "finish", "line": {"points": [[20, 0], [20, 4]]}},
        with(rect(22, 0, 22.01, 4), json!({"id": "thin"})),
        with(rect(0, 0, 30, 4), json!({"id": "upstairs", "level": 1})),
    ]);
    let mut session = alone(with(room(30, 4, &[]), json!({"triggers": triggers})), json!({}));
    let expect = |session: &mut Session, events: &[(EventType, &str)]| {
        assert_eq!(told(session), events.iter().map(|&(kind, id)| (kind, id.to_owned())).collect::<Vec<_>>());
    };
    session.travel("a", json!({"to": [28, 2]}), 10.0);
    let pool = [(Entered, "pool"), (Left, "pool")];
    expect(&mut session, &[&pool[..], &pool, &[(Crossed, "finish"), (Entered, "thin"), (Left, "thin")]].concat());
    session.send(json!({"type": "edit_map", "put": {"triggers": [with(rect(27, 0, 30, 4), json!({"id": "new"}))]}}));
    expect(session.tick(), &[(Entered, "new")]);
    expect(session.send(json!({"type": "edit_map", "disable": ["new", "thin"]})).tick(), &[(Left, "new")]);
    session.send(json!({"type": "place", "agent": "a0", "position": [14, 2]}));
    expect(session.tick(), &[(Entered, "pool"), (Crossed, "finish")]);
    expect(session.send(json!({"type": "despawn", "agent": "a0"})), &[(Left, "pool")]);
}

#[test]
fn among_thousands_of_overlapping_triggers_only_those_that_change_are_told_of() {
    let band = |number: i32| with(rect(number - 5000, 0, number + 1, 4), json!({"id": number.to_string()}));
    let triggers: Vec<_> = (0..6000).map(band).collect();
    let map = with(room(30, 4, &[]), json!({"triggers": triggers}));
    let mut session = Session::new(map, json!([{"id": "a", "position": [2.5, 2]}]));
    assert_eq!(told(session.run(1.0)).len(), 5001);
    session.send(json!({"type": "place", "agent": "a", "position": [3.5, 2]}));
    assert_eq!(told(session.tick()), [(Left, "2".to_owned()), (Entered, "5003".to_owned())]);
}

#[test]
fn bad_speeds_triggers_and_capacities_are_refused_with_a_pointer() {
    let faults = [
        (json!({"speeds": {"mud": 0}}), "/speeds/mud"),
        (json!({"triggers": [rect(0, 0, 1, 1)]}), "/triggers/0"),
        (json!({"triggers": [{"id": "a", "line": {"points": [[1, 1]]}}]}), "/triggers/0/line/points"),
        (json!({"links": [{"from": [1, 1], "to": [2, 2], "capacity": 0}]}), "/links/0/capacity"),
    ];
    for (fault, pointer) in faults {
        let document: MapDocument = parse(with(room(9, 9, &[]), fault));
        assert_eq!(World::new(document).err().unwrap().pointer, pointer);
    }
}

#[test]
fn an_agent_keeps_its_clearance_and_still_takes_a_narrow_door() {
    let walls = [rect(7, 0, 9, 12), rect(20, 0, 21, 9), rect(20, 10, 21, 20)];
    let mut session = alone(room(30, 20, &walls), json!({"clearance": 1.5}));
    session.send(json!({"type": "move_to", "agent": "a0", "to": [27, 3]})).run_until(15.0, |session| {
        let point = session.position("a0");
        assert!(point.distance(point.clamp([7.0, 0.0].into(), [9.0, 12.0].into())) > 1.2, "{point}");
        session.count(Arrived) == 1
    });
}

#[test]
fn only_one_that_an_edit_moves_is_displaced() {
    let mut session = Session::new(room(20, 9, &[]), named("a", [[5.2, 5.0], [15.0, 5.0]], &json!({})).into());
    session.send(json!({"type": "edit_map", "put": {"obstacles": [rect(5, 3, 8, 7)]}}));
    assert_eq!(session.count(Displaced), 1);
    assert_near(vector(session.seen(Displaced, "a0")[0].position.unwrap()), [4.6, 5.0], 1e-3);
}

#[test]
fn arriving_by_a_wall_while_avoiding_it_comes_to_rest() {
    for target in [[18.0, 5.0], [19.5, 9.5]] {
        let mut session = alone(room(20, 10, &[]), json!({}));
        session.tell(
            "a",
            &json!({"type": "steer", "behaviors": [{"type": "arrive", "target": target}, {"type": "avoid_obstacles"}]}),
        );
        assert!(session.run(12.0).walked(3.0)[0] < 0.01);
        assert_near(session.position("a0"), target, 0.01);
    }
}
