//! Agents on a map that is large enough to have a roadmap.

use navd_agents::Simulation;
use navd_api::EventType::Arrived;
use navgen::Options;
use rand::Rng;
use serde_json::{Value, json};

use crate::session::{Session, random, rect, room, with};

const WALKERS: usize = 40;

/// Twelve long walls with gaps in turn at their ends, among crates. A door stands open in the middle of each.
fn maze() -> Session {
    let random = &mut random(0);
    let mut obstacles = Vec::new();
    for wall in 0..12 {
        let (x, low) = (8.0 * f64::from(wall + 1), 3.0 * f64::from(wall % 2));
        obstacles.extend([rect(x, low, x + 0.5, 19), rect(x, 21, x + 0.5, low + 37.0)]);
        obstacles.push(with(rect(x, 19, x + 0.5, 21), json!({"id": format!("door{wall}"), "enabled": false})));
        for row in 0..12 {
            let (x, y) = (x + random.random_range(2.5..5.0), 2.0 + 3.0 * f64::from(row));
            obstacles.push(rect(x, y, x + 0.7, y + 0.7));
        }
    }
    let place = |number: usize| [1.0 + (number % 4) as f64, 1.0 + 3.5 * (number / 4) as f64];
    let agents: Value = (0..WALKERS).map(|it| json!({"id": it.to_string(), "position": place(it)})).collect();
    Session::new(room(112, 40, &obstacles), agents)
}

fn send_across(session: &mut Session) -> u64 {
    let order = |it: usize| json!({"type": "move_to", "agent": it.to_string(), "to": [106 + it % 4, 1 + 3 * (it / 4)]});
    session.send((0..WALKERS).map(order).collect()).tick().simulation.planning_work()
}

fn twin(session: &Session) -> Session {
    Session::of(Simulation::restore(&session.simulation.snapshot(), Options::default()).unwrap())
}

fn edit(fields: Value) -> Value {
    json!([with(json!({"type": "edit_map"}), fields)])
}

#[test]
fn a_restored_session_keeps_in_step_as_doors_shut() {
    let mut session = maze();
    send_across(&mut session);
    for door in [3, 4, 9] {
        let (mut twin, shut) = (twin(&session), edit(json!({"enable": [format!("door{door}")]})));
        let hashes = [&mut session, &mut twin].map(|it| it.send(shut.clone()).run(3.0).simulation.hash());
        assert_eq!(hashes[0], hashes[1], "door {door}");
    }
    session.run_until(120.0, |session| session.count(Arrived) == WALKERS);
}

#[test]
fn after_an_edit_of_the_walls_agents_search_until_that_has_paid_for_a_new_roadmap() {
    let mut session = maze();
    let mapped = send_across(&mut session);
    session.send(edit(json!({"put": {"obstacles": [rect(110, 38, 111, 39)]}})));
    let searched = send_across(&mut session);
    assert!(searched > 2 * mapped, "{searched} steps, against {mapped}");

    let mut twin = twin(&session);
    let has_paid = (0..1000).any(|_| {
        let work = send_across(&mut session);
        assert_eq!((work, session.simulation.hash()), (send_across(&mut twin), twin.simulation.hash()));
        2 * work < searched
    });
    assert!(has_paid && session.simulation.ticks() > 10);
}
