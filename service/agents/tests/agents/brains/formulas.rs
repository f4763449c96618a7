use navd_api::EventType;
use serde_json::json;

use super::{check, emit, group, node, once, player, start, start_on};
use crate::session::{Session, rect, room};

/// One tick of a brain whose agent has a target 5 away, an ally 2 away and a pending noise.
fn one_tick(root: serde_json::Value) -> Session {
    let brain = json!({"root": root, "blackboard": {"größe": 2.5, "mode": "hold", "armed": true}});
    let mut session =
        start_on(room(40, 20, &[]), brain, &[player(9, 13), json!({"id": "ally", "team": "us", "position": [3, 10]})]);
    session.send(json!({"type": "noise", "position": [5, 3], "range": 10})).tick();
    session
}

#[test]
fn formulas_give_their_values() {
    let cases = [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("8 - 2 - 1", 5.0),
        ("-(1 + 2) * -2e-1", 0.6),
        ("min(health, 7) + max(1, abs(-board.größe))", 9.5),
        ("0 / 0", 0.0),
        ("1 / 0", 1e40),
        ("target_distance", 5.0),
        ("target_angle", 0.75_f64.atan().to_degrees()),
        ("target_health + alarm_distance + home_distance", 107.0),
        ("allies(1) + 10 * allies(3) + 100 * enemies(6) + 1000 * enemies(4)", 110.0),
        ("zombie.run_speed * meter", 4.0),
    ];
    for (formula, expected) in cases {
        let session = one_tick(node("emit", json!({"name": "value", "amount": formula})));
        let found = session.seen(EventType::Custom, "a")[0].amount.unwrap();
        assert!((found - expected).abs() < 1e-6, "{formula} gave {found}");
    }
}

#[test]
fn conditions_hold_or_do_not() {
    let holding = [
        "true or false and false",
        "not health < 50",
        "has_target and sees_target and has_last_known and noise and alarm",
        "board.mode == 'hold' and target_id != \"ally\" and board.armed == true",
        "can_reach(5.1) and can_shoot(5.1) and chance(1)",
    ];
    let failing = [
        "(true or false) and false",
        "hit or hears_target or arrived or stuck or has_order",
        "target_in_reach or can_shoot(4.9) or chance(0)",
    ];
    for (conditions, outcome) in [(&holding[..], "success"), (&failing[..], "failure")] {
        for condition in conditions {
            assert_eq!(one_tick(once(check(condition))).emitted(), [outcome], "{condition}");
        }
    }
}

#[test]
fn a_chance_per_second_is_the_same_at_any_tick_rate() {
    for tick_rate in [5, 100] {
        let root = group(
            "sequence",
            &[check("chance_per_second(0.3)"), node("branch", json!({"name": "lucky", "run": {"type": "wait"}}))],
        );
        let agent = |number: u32| json!({"id": number.to_string(), "brain": "b", "position": [1 + number % 30, 1 + number / 30]});
        let request = json!({"tick_rate": tick_rate, "brains": {"b": {"root": root}}, "agents": (0..900).map(agent).collect::<Vec<_>>()});
        let lucky = Session::start(room(32, 32, &[]), request).run(1.0).count(EventType::StateChanged);
        assert!((220..320).contains(&lucky), "{lucky} of 900 at {tick_rate} Hz");
    }
}

#[test]
fn an_agent_knows_when_it_has_arrived_and_when_it_is_stuck() {
    let watch = |word| {
        group("selector", &[group("sequence", &[check(word), emit(word)]), node("go_to", json!({"to": [12, 10]}))])
    };
    assert_eq!(start(watch("arrived"), &[]).outcome(3.0).0, "arrived");
    let corridor = json!({"walkable": [rect(0, 9.5, 20, 10.5)]});
    assert_eq!(start_on(corridor, json!({"root": watch("stuck")}), &[player(8, 10)]).outcome(4.0).0, "stuck");
}
