//! Groups that move in formation.

use glam::DVec2;
use navd_api::EventType::{Arrived, Unreachable};
use navgen::Bounds;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::block;
use crate::floors::tower;
use crate::session::{Session, assert_near, draws, random, rect, room, with};
use crate::traffic::{most, named};

fn squad(map: Value, points: Vec<DVec2>) -> Session {
    Session::new(map, named("a", points, &json!({})).into())
}

impl Session {
    fn send_group(&mut self, order: Value) -> &mut Self {
        let ids: Vec<_> = self.simulation.agents().map(|agent| agent.id().to_owned()).collect();
        self.send(with(json!({"type": "move_group", "agents": ids}), order))
    }

    /// Runs until each has arrived, once, and all are at rest.
    #[track_caller]
    fn await_group(&mut self, seconds: f64) -> f64 {
        let count = self.simulation.agents().len();
        let taken = self.run_until(seconds, |session| session.count(Arrived) + session.count(Unreachable) >= count);
        assert!(most(self.run(3.0).walked(1.0)) < 0.05 && self.count(Arrived) == count);
        taken
    }

    fn extent(&self) -> Bounds {
        Bounds::of(self.positions())
    }
}

#[test]
fn in_the_open_a_group_keeps_its_places_at_the_pace_of_the_slowest() {
    let points = block([3.0, 3.0], 3, 4);
    let mut session = squad(room(90, 40, &[]), points.clone());
    session.send(json!({"type": "configure", "agent": "a5", "max_speed": 2}));
    session.send_group(json!({"to": [74.2, 24.8], "facing": [0, 1]})).run_with_twins(10);
    assert_near(session.extent().size(), [2.4, 3.6], 0.3);
    assert!((25.0..29.0).contains(&session.await_group(40.0)));
    for (number, point) in points.into_iter().enumerate() {
        assert_near(session.position(&format!("a{number}")), point + DVec2::new(70.0, 20.0), 0.1);
        assert!(session.agent(&format!("a{number}")).facing().y > 0.99);
    }
    assert_eq!(session.simulation.inspect("a0").unwrap().order.as_deref(), Some("hold"));
}

#[test]
fn each_formation_has_its_shape_and_no_two_ways_cross() {
    for (formation, size) in [
        ("line", [0.0, 30.0]),
        ("column", [30.0, 0.0]),
        ("box", [6.0, 6.0]),
        ("wedge", [10.0, 8.0]),
        ("keep", [6.0, 6.0]),
    ] {
        let mut session = squad(room(60, 40, &[]), block([22.0, 18.0], 4, 4));
        let starts = session.positions();
        session
            .send_group(json!({"to": [36, 20], "facing": [1, 0], "formation": formation, "spacing": 2}))
            .await_group(25.0);
        assert_near(session.extent().size(), size, 0.3);
        assert_near(session.positions().iter().sum::<DVec2>() / 16.0, [36.0, 20.0], 0.1);
        let ways: Vec<_> = starts.into_iter().zip(session.positions()).collect();
        let parts = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
            let sides = [c, d].map(|point| (b - a).normalize().perp_dot(point - a));
            sides[0].min(sides[1]) < -0.4 && sides[0].max(sides[1]) > 0.4
        };
        assert!(
            !ways.iter().any(|&one| ways.iter().any(|&other| parts(one, other) && parts(other, one))),
            "{formation}"
        );
    }
}

#[test]
fn it_forms_again_after_a_choke_long_before_its_goal() {
    let mut session = squad(room(160, 30, &[rect(30, 0, 31, 14), rect(30, 16, 31, 30)]), block([5.0, 12.0], 6, 6));
    session.send_group(json!({"to": [150, 15], "formation": "box"})).run_with_twins(14);
    session.run_until(30.0, |session| session.extent().min.x > 100.0);
    assert_near(session.extent().size(), [6.0, 6.0], 1.2);
    session.await_group(30.0);
    assert_near(session.extent().size(), [6.0, 6.0], 0.3);
}

#[test]
fn slots_in_and_behind_walls_move_to_free_ground_on_the_near_side() {
    let mut session = squad(room(40, 40, &[rect(30, 0, 30.3, 38), rect(26, 9, 28, 11)]), block([3.0, 6.0], 7, 7));
    session.send_group(json!({"to": [28.8, 10]})).await_group(40.0);
    assert!(session.extent().max.x < 30.0 && session.deepest_overlap() <= 0.0);
}

#[test]
fn a_group_too_large_for_its_room_packs_in_and_one_that_is_cut_off_says_so() {
    let map = json!({"walkable": [rect(0, 0, 8, 8), rect(20, 0, 30, 8)]});
    let mut session = squad(map, block([1.0, 1.0], 6, 6));
    session.send_group(json!({"to": [4, 4], "formation": "line", "spacing": 3})).await_group(40.0);
    session.send_group(json!({"to": [25, 4]})).run_until(60.0, |session| session.count(Unreachable) == 36);
    assert_eq!(session.count(Arrived), 36);
}

#[test]
fn a_group_climbs_to_a_gallery_and_a_dead_member_is_rejected_alone() {
    let mut session = squad(tower(), block([1.0, 10.0], 3, 4));
    session.send(json!([{"type": "damage", "agent": "a0", "amount": 100}]));
    session.send_group(json!({"to": [23, 18], "to_height": 3, "formation": "wedge"})).run_with_twins(8);
    session.run_until(30.0, |session| session.count(Arrived) == 11);
    assert_eq!(session.rejections(), ["dead"]);
    assert!(session.simulation.agents().skip(1).all(|agent| agent.height() == Some(3.0)));
}

#[test]
fn random_groups_all_arrive() {
    for seed in 0..draws(12) {
        let random = &mut random(seed);
        let (door, side) = (random.random_range(1.6..6.0), random.random_range(2.0..32.0));
        let mut obstacles = vec![rect(30, 0, 31, side), rect(30, side + door, 31, 40)];
        obstacles.extend(
            (0..6)
                .map(|_| (random.random_range(36.0..66.0), random.random_range(0.0..38.0)))
                .map(|(x, y)| rect(x, y, x + 2.0, y + 2.0)),
        );
        let mut session =
            squad(room(70, 40, &obstacles), block([3.0, 10.0], random.random_range(1..10), random.random_range(1..10)));
        let formation = ["keep", "line", "column", "wedge", "box"].choose(random).unwrap();
        let (to, facing) = (
            [random.random_range(40.0..68.0), random.random_range(2.0..38.0)],
            DVec2::from_angle(random.random_range(0.0..6.3)),
        );
        let order = json!({"to": to, "facing": facing, "formation": formation});
        let count = session.send_group(order.clone()).simulation.agents().len();
        while session.run(1.0).count(Arrived) < count {
            assert!(
                session.simulation.time() < 150.0,
                "seed {seed}: {} of {count} with {order}",
                session.count(Arrived)
            );
        }
        assert!(session.run(2.0).deepest_overlap() <= 0.0, "seed {seed}");
    }
}
