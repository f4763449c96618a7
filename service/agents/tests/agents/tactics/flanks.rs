//! Packs that split.

use navd_api::EventType::Stuck;
use serde_json::{Value, json};

use super::{block, horde, player};
use crate::session::{Session, rect, room};

/// How many of a pack pass north of a block between them and a player, whom all must reach. They are spawned in waves.
fn north_of(obstacle: Value, waves: &[&[Value]]) -> usize {
    let top = obstacle["rect"]["max"][1].as_f64().unwrap();
    let mut session = Session::new(room(60, 80, &[obstacle]), json!([player("p", [45.0, 19.0])]));
    let mut north = std::collections::BTreeSet::new();
    for second in 0..25 {
        waves.get(second).inspect(|wave| _ = session.send(json!({"type": "spawn", "agents": wave})));
        // A player who moves has them plan again on the way.
        session.send(json!({"type": "place", "agent": "p", "position": [45, 19 + 3 * (second.min(8) % 2)]}));
        let mut twin = session.twin();
        for _ in 0..30 {
            north.extend(session.tick().positions().iter().enumerate().filter(|it| it.1.y > top).map(|it| it.0));
        }
        assert_eq!(twin.run(1.0).simulation.hash(), session.simulation.hash());
        assert!(second > 8 || session.count(Stuck) == 0);
    }
    assert!(session.positions().iter().all(|point| point.distance([45.0, 19.0].into()) < 5.0));
    north.len()
}

#[test]
fn a_pack_splits_between_the_ways_that_are_not_much_longer() {
    let pack = |flank: bool| horde(block([5.0, 16.0], 4, 6), json!({"flank": flank}));
    assert!((9..=13).contains(&north_of(rect(25, 12, 35, 30), &[&pack(true)])));
    assert_eq!(north_of(rect(25, 12, 35, 30), &[&pack(false)[..6]]), 0);
    assert_eq!(north_of(rect(25, 12, 35, 60), &[&pack(true)]), 0);
}

#[test]
fn those_who_set_out_one_by_one_take_turns() {
    let pack = horde(block([5.0, 16.0], 1, 4), json!({"flank": true}));
    assert_eq!(north_of(rect(25, 12, 35, 28), &pack.chunks(1).collect::<Vec<_>>()), 2);
}
