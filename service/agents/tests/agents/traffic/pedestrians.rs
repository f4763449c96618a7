//! The pedestrian preset against measured people. With `--nocapture` it prints the rows of the manual's tables.

use glam::DVec2;
use navd_api::EventType::Arrived;
use rand::Rng;
use serde_json::{Value, json};

use super::named;
use crate::crowds::block;
use crate::session::{Session, random, rect, room, with};

/// People whose free speeds differ a little.
fn people(map: Value, points: impl Iterator<Item = DVec2>) -> Session {
    let mut random = random(1);
    let hurry = |agent| with(agent, json!({"max_speed": 1.34 + random.random_range(-0.25..0.25)}));
    Session::new(map, named("a", points, &json!({"preset": "pedestrian"})).into_iter().map(hurry).collect())
}

#[test]
fn speed_falls_with_density_as_weidmann_measured() {
    for density in [0.5_f64, 1.0, 1.5, 2.0, 3.0, 4.0] {
        let rows = (2.0 * density.sqrt()).round().max(2.0) as u32;
        let (gap, mut random) = (f64::from(rows) / 2.0 / density, random(2));
        let points = block([0.0, 0.0], (60.0 / gap) as u32, rows, 1.0).map(|DVec2 { x: column, y: row }| {
            let across = (row + 0.5) * 2.0 / f64::from(rows) + random.random_range(-0.03..0.03);
            DVec2::new(1.0 + gap * (column + row % 2.0 / 2.0), across)
        });
        let mut session = people(room(200, 2, &[]), points);
        let order = |(number, start): (usize, DVec2)| json!({"type": "move_to", "agent": format!("a{number}"), "to": [199.0, start.y]});
        session.send(session.positions().into_iter().enumerate().map(order).collect());
        let (before, after) = (session.run(6.0).positions(), session.run(6.0).positions());
        let middle = before.iter().zip(after).filter(|(start, _)| (15.0..35.0).contains(&start.x));
        let speeds: Vec<_> = middle.map(|(start, end)| (end.x - start.x) / 6.0).collect();
        let speed = speeds.iter().sum::<f64>() / speeds.len() as f64;
        let measured = 1.34 * (1.0 - (-1.913 * (1.0 / density - 1.0 / 5.4)).exp());
        println!("| {density} | {speed:.2} | {measured:.2} |");
        assert!((speed - measured).abs() < 0.16, "{speed} at a density of {density}, for {measured}");
    }
}

#[test]
fn a_bottleneck_passes_as_many_as_is_measured() {
    for width in [0.9, 1.2, 1.6, 2.0, 2.4] {
        let map = json!({"walkable": [rect(-8, -3.5, 0, 3.5), rect(0, -width / 2.0, 2, width / 2.0), rect(2, -3.5, 12, 3.5)]});
        let mut session = people(map, block([-7.5, -3.0], 13, 11, 0.55));
        session.travel("a", json!({"to": [8, 0], "within": 4, "on_arrival": "despawn"}), 200.0);
        let ticks: Vec<_> =
            session.events.iter().filter(|event| event.kind == Arrived).map(|event| event.tick).collect();
        let flow = 30.0 * 122.0 / (ticks[132] - ticks[10]) as f64 / width;
        println!("| {width} | {flow:.2} |");
        assert!((1.3..1.9).contains(&flow), "{flow} a second for each metre of {width}");
    }
}

#[test]
fn a_follower_keeps_its_time_gap() {
    let agents = json!([{"id": "a0", "position": [5, 0.5], "max_speed": 2}, {"id": "a1", "position": [1, 0.5], "time_gap": 1.5}]);
    let mut session = Session::new(room(90, 1, &[]), agents);
    session.tell("a", &json!({"type": "move_to", "to": [89, 0.5]}));
    let gap = session.run(20.0).position("a0").x - session.position("a1").x - 0.8;
    assert!((gap / 2.0 - 1.5).abs() < 0.15, "{gap}");
}
