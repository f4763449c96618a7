//! The work of a tick's planning, by count.

use serde_json::{Value, json};

use super::named;
use crate::crowds::block;
use crate::session::{Session, rect, room, with};

/// A thirtieth of the budget for brains, with room for the last searches to run over, and one survey's for detours.
const MOST_WORK: u64 = 250_000;

#[test]
fn a_chasing_horde_keeps_to_the_budget_whatever_stops_it_from_sharing_a_search() {
    let pillars: Vec<_> =
        block([50.0, 3.0], 12, 12, 4.0).map(|at| json!({"circle": {"center": at, "radius": 0.8}})).collect();
    let road = json!({"areas": [with(rect(46, 0, 48, 9), json!({"type": "road"}))], "costs": {"road": 0.5}});
    let drop = json!({"links": [{"from": [1, 49], "to": [3, 49], "one_way": true}]});
    for (more, settings) in [(road, json!({})), (drop, json!({})), (json!({}), json!({"clearance": 1}))] {
        let zombie = with(settings, json!({"brain": "zombie", "senses": {"hearing_range": 200}}));
        let player = json!({"id": "player", "brain": "external", "position": [99, 25]});
        let agents: Value = named("z", block([1.0, 1.0], 40, 45, 1.0), &zombie).into_iter().chain([player]).collect();
        let mut session = Session::new(with(room(100, 50, &pillars), more), agents);
        let work: Vec<_> = (0..8).map(|_| session.tick().simulation.planning_work()).collect();
        assert!(work.iter().all(|&work| work < MOST_WORK), "{work:?}");
        assert!(work.iter().sum::<u64>() > 2 * MOST_WORK, "the scene is too easy: {work:?}");
    }
}

#[test]
fn a_thousand_who_are_shut_out_keep_to_the_budget() {
    let wall = named("b", block([45.0, 0.4], 1, 59, 0.85), &json!({"team": "red"}));
    let mut session = Session::new(
        room(60, 50, &[]),
        named("a", block([20.0, 1.0], 22, 48, 1.0), &json!({})).into_iter().chain(wall).collect(),
    );
    session.tell("a", &json!({"type": "move_to", "to": [55, 25]}));
    let work: Vec<_> = (0..60).map(|_| session.tick().simulation.planning_work()).collect();
    assert!(work.iter().all(|&work| work < 40_000) && work.iter().sum::<u64>() > 60_000, "{work:?}");
}
