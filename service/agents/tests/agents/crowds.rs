//! Kinds of scene in which crowds jam, each drawn many times with other sizes, speeds, angles and tick rates.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use navd_api::EventType::{Arrived, Stuck};
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::session::{Session, assert_near, random, rect, room, vector, with};

/// Bodies may be pressed together by no more than this share of their summed radii.
pub const MOST_OVERLAP: f64 = 0.05;

/// A scene in units where an agent's radius is 0.4, before it is turned and scaled.
struct Scene {
    size: [f64; 2],
    walls: Vec<[f64; 4]>,
    /// A start, and a goal unless the agent stands idle.
    trips: Vec<(DVec2, Option<DVec2>)>,
    /// The time allowed at a speed of 4.
    seconds: f64,
}

/// Runs drawings of a scene, in each of which everyone must arrive in time without overlapping.
fn check(draws: u64, draw: impl Fn(&mut Pcg64Mcg) -> Scene) {
    let mut shares = Vec::new();
    for seed in 0..crate::session::draws(draws) {
        let random = &mut random(seed);
        let scene = draw(random);
        // The first is left square to the axes, where ties are exact.
        let turn = DVec2::from_angle(if seed == 0 { 0.0 } else { random.random_range(0.0..TAU) });
        let (scale, speed) = ([1.0, 0.5, 20.0][seed as usize % 3], [4.0, 1.4, 4.0, 7.0][seed as usize % 4]);
        let place = |point: DVec2| turn.rotate(point) * scale;
        let outline = |&[x0, y0, x1, y1]: &[f64; 4]| json!({"polygon": ([[x0, y0], [x1, y0], [x1, y1], [x0, y1]].map(|corner| place(corner.into())))});
        let walls: Vec<_> = scene.walls.iter().map(outline).collect();
        let map = json!({"walkable": [outline(&[0.0, 0.0, scene.size[0], scene.size[1]])], "obstacles": walls});
        let agent = |(n, trip): (usize, &(DVec2, _))| json!({"id": format!("{seed}-{n}"), "position": place(trip.0), "radius": 0.4 * scale, "max_speed": speed * scale});
        let agents: Vec<_> = scene.trips.iter().enumerate().map(agent).collect();
        let goals = agents.iter().zip(&scene.trips).filter_map(|(agent, trip)| Some((&agent["id"], place(trip.1?))));
        let orders: Vec<_> = goals.map(|(id, goal)| json!({"type": "move_to", "agent": id, "to": goal})).collect();
        let tick_rate = [30, 20, 60, 30, 10][seed as usize % 5];
        let mut session = Session::start(map, json!({"agents": agents, "tick_rate": tick_rate}));
        session.send(json!(orders));

        let allowed = scene.seconds * (4.0 / speed).max(1.0);
        while session.count(Arrived) < orders.len() && session.simulation.time() < 3.0 * allowed {
            let overlap = session.run(0.1).deepest_overlap();
            assert!(overlap <= MOST_OVERLAP, "draw {seed}: an overlap of {overlap}");
        }
        shares.push((session.simulation.time() / allowed * 100.0) as u32);
        session.assert_all_free();
        for event in session.events.iter().filter(|event| event.kind == Arrived) {
            let goal = &orders.iter().find(|order| order["agent"] == event.agent.as_deref().unwrap()).unwrap()["to"];
            let sharers = orders.iter().filter(|order| order["to"] == *goal).count() as f64;
            let distance = vector(event.position.unwrap()).distance(crate::session::parse(goal.clone())) / scale;
            let now =
                session.position(event.agent.as_deref().unwrap()).distance(crate::session::parse(goal.clone())) / scale;
            assert!(sharers < 2.0 || now <= 0.8 * sharers.sqrt(), "draw {seed}: pushed out to {now}");
            assert!(distance <= (0.8 * sharers.sqrt()).max(1.7), "draw {seed}: arrived {distance} from its goal");
        }
    }
    println!("percent of the time allowed: {shares:?}");
    assert!(shares.iter().all(|&share| share < 100));
}

pub fn block(corner: [f64; 2], columns: u32, rows: u32, spacing: f64) -> impl Iterator<Item = DVec2> {
    (0..columns * rows).map(move |n| DVec2::from(corner) + DVec2::new((n / rows).into(), (n % rows).into()) * spacing)
}

fn shifted(starts: impl Iterator<Item = DVec2>, by: [f64; 2]) -> impl Iterator<Item = (DVec2, Option<DVec2>)> {
    starts.map(move |start| (start, Some(start + DVec2::from(by))))
}

#[test]
fn two_swap_places_in_a_corridor_wherever_there_is_room() {
    check(12, |random| {
        let width = random.random_range(1.7..4.0);
        let lane = [width / 2.0, 0.4, width - 0.4][random.random_range(0..3)];
        let (west, east) = (DVec2::new(2.0, lane), DVec2::new(22.0, lane));
        Scene { size: [24.0, width], walls: vec![], trips: vec![(west, Some(east)), (east, Some(west))], seconds: 9.0 }
    });
}

#[test]
fn a_ring_swaps_sides() {
    check(4, |random| {
        let count = random.random_range(8..140);
        let spokes = (0..count).map(|n| DVec2::from_angle(TAU * f64::from(n) / f64::from(count)) * 22.0);
        let trips = spokes.map(|spoke| (25.0 + spoke, Some(25.0 - spoke))).collect();
        Scene { size: [50.0, 50.0], walls: vec![], trips, seconds: 40.0 }
    });
}

fn doorway(width: f64, depth: f64) -> Vec<[f64; 4]> {
    vec![[22.0, 0.0, 22.0 + depth, 9.0], [22.0, 9.0 + width, 22.0 + depth, 20.0]]
}

#[test]
fn a_crowd_drains_through_a_doorway() {
    check(6, |random| {
        let (width, columns) = (random.random_range(0.9..2.6), random.random_range(4..11));
        let trips = shifted(block([3.0, 5.0], columns, 9, random.random_range(0.9..1.3)), [30.0, 0.0]).collect();
        let seconds = 15.0 + f64::from(9 * columns) / width;
        Scene { size: [50.0, 20.0], walls: doorway(width, random.random_range(0.1..4.0)), trips, seconds }
    });
}

#[test]
fn two_groups_take_turns_at_a_doorway() {
    check(6, |random| {
        let (width, columns) = (random.random_range(1.0..3.0), random.random_range(1..6));
        let eastward = shifted(block([5.0, 7.0], columns, 5, 1.2), [34.0, 0.0]);
        let trips = eastward.chain(shifted(block([33.0, 7.0], columns, 5, 1.2), [-31.0, 0.0])).collect();
        let seconds = 30.0 + f64::from(25 * columns) / width;
        Scene { size: [50.0, 20.0], walls: doorway(width, random.random_range(0.1..2.0)), trips, seconds }
    });
}

#[test]
fn opposing_streams_pass() {
    check(6, |random| {
        let (columns, rows, spacing) =
            (random.random_range(5..13), random.random_range(2..7), random.random_range(1.0..1.3));
        let width = f64::from(rows - 1) * spacing + random.random_range(1.2..2.4);
        let eastward = shifted(block([1.0, 0.6], columns, rows, spacing), [42.0, 0.0]);
        let trips = eastward.chain(shifted(block([43.0, 0.6], columns, rows, spacing), [-42.0, 0.0])).collect();
        Scene { size: [60.0, width], walls: vec![], trips, seconds: 60.0 }
    });
}

#[test]
fn streams_cross_and_meet_at_a_corner() {
    check(4, |random| {
        let (side, wall) = (random.random_range(3..5), random.random_range(17.0..18.5));
        let [west, east, south, north] =
            [[1.0, 19.0], [36.0, 19.0], [19.0, 1.0], [19.0, 36.0]].map(|corner| block(corner, side, 3, 0.95));
        let (east, north) = (east.collect::<Vec<_>>(), north.collect::<Vec<_>>());
        let (west, south) = (west.collect::<Vec<_>>(), south.collect::<Vec<_>>());
        let pairs = [(&west, &north), (&north, &west), (&south, &east), (&east, &south)];
        let trips =
            pairs.iter().flat_map(|(from, to)| from.iter().zip(*to).map(|(&from, &to)| (from, Some(to)))).collect();
        let walls = [(0.0, wall), (22.5, 40.0)];
        let walls = walls.iter().flat_map(|x| walls.iter().map(move |y| [x.0, y.0, x.1, y.1])).collect();
        Scene { size: [40.0, 40.0], walls, trips, seconds: 35.0 }
    });
}

#[test]
fn those_who_stand_in_the_way_step_aside() {
    check(10, |random| {
        let (ranks, files, spacing) =
            (random.random_range(1..5), random.random_range(2..10), random.random_range(0.81..1.0));
        let width = f64::from(files - 1) * spacing + 0.9;
        let lane = random.random_range(0.4..width - 0.4);
        let idle = block([14.0, 0.45], ranks, files, spacing).map(|point| (point, None));
        let trips = idle.chain([(DVec2::new(2.0, lane), Some(DVec2::new(28.0, lane)))]).collect();
        Scene { size: [30.0, width], walls: vec![], trips, seconds: 16.0 }
    });
}

#[test]
fn a_group_packs_round_one_point() {
    check(8, |random| {
        let starts = block([2.0, 2.0], random.random_range(1..14), random.random_range(2..14), 1.2);
        let trips = starts.map(|start| (start, Some(DVec2::new(36.0, 33.0)))).collect();
        Scene { size: [50.0, 50.0], walls: vec![], trips, seconds: 25.0 }
    });
}

pub fn agents(starts: impl Iterator<Item = DVec2>, more: Value) -> Value {
    starts.enumerate().map(|(n, start)| with(json!({"id": n.to_string(), "position": start}), more.clone())).collect()
}

pub fn send_all(session: &mut Session, order: Value) {
    let orders =
        session.simulation.agents().map(|agent| with(json!({"type": "move_to", "agent": agent.id()}), order.clone()));
    session.send(orders.collect());
}

#[test]
fn a_pack_in_a_corner_or_a_dead_end_arrives_and_is_still() {
    for (height, goal) in [(20.0, [29.9, 19.9]), (2.5, [29.0, 1.0])] {
        let mut session = Session::new(room(30, height, &[]), agents(block([1.0, 0.7], 20, 2, 1.0), json!({})));
        send_all(&mut session, json!({"to": goal}));
        session.run_until(40.0, |session| session.count(Arrived) == 40);
        let settled = session.run(4.0).positions();
        for (&before, after) in settled.iter().zip(session.run(2.0).positions()) {
            assert_near(after, before, 0.01);
        }
    }
}

#[test]
fn a_crowd_leaves_by_one_exit() {
    let mut session = Session::new(room(30, 20, &[]), agents(block([1.0, 1.0], 12, 10, 1.0), json!({})));
    send_all(&mut session, json!({"to": [29, 10], "on_arrival": "despawn"}));
    session.run_until(45.0, |session| session.simulation.agents().len() == 0);
    assert_eq!(session.count(Arrived), 120);
}

#[test]
fn a_queue_waits_its_turn() {
    for (door, radius, speed) in [(1.0, 0.25, 1.34), (2.0, 0.25, 1.34), (1.6, 0.4, 4.0), (1.0, 0.4, 1.4)] {
        let map = room(30, 20, &[rect(20, 0, 21, 10.0 - door / 2.0), rect(20, 10.0 + door / 2.0, 21, 20)]);
        let starts = || block([1.0, 1.0], 14, 15, 1.25);
        let mut session = Session::new(map, agents(starts(), json!({"radius": radius, "max_speed": speed})));
        send_all(&mut session, json!({"to": [27, 10], "within": 2, "on_arrival": "despawn"}));
        let mut walked = 0.0;
        let seconds = session.run_until(900.0, |session| {
            walked += session.simulation.agents().map(|agent| vector(agent.velocity()).length() / 30.0).sum::<f64>();
            session.simulation.agents().len() == 0
        });
        let routes: f64 = starts().map(|start| start.distance(DVec2::new(20.0, 10.0)) + 5.0).sum();
        let solid_stream = 210.0 * PI * radius * radius / (door * speed);
        assert!(seconds < 15.0 + 6.0 * solid_stream, "{seconds} s");
        assert!(walked < 2.0 * routes, "walked {walked} for routes of {routes}");
        assert!(session.count(Stuck) <= 5, "{} said stuck", session.count(Stuck));
    }
}

#[test]
fn with_no_room_to_pass_both_say_stuck() {
    let mut session =
        Session::new(room(20, 1.2, &[]), agents([[2.0, 0.6], [18.0, 0.6]].into_iter().map(DVec2::from), json!({})));
    session.send(
        json!([{"type": "move_to", "agent": "0", "to": [18, 0.6]}, {"type": "move_to", "agent": "1", "to": [2, 0.6]}]),
    );
    session.run_until(6.0, |session| !session.seen(Stuck, "0").is_empty() && !session.seen(Stuck, "1").is_empty());
    assert!(session.run(5.0).position("0").x < session.position("1").x);
}

#[test]
fn the_lower_priority_yields() {
    for (senior, junior) in [("0", "1"), ("1", "0")] {
        let mut session =
            Session::new(room(20, 10, &[]), agents([[2.0, 5.0], [18.0, 5.0]].into_iter().map(DVec2::from), json!({})));
        session.send(json!([
            {"type": "configure", "agent": senior, "priority": 1},
            {"type": "move_to", "agent": "0", "to": [18, 5]},
            {"type": "move_to", "agent": "1", "to": [2, 5]},
        ]));
        let mut swerves = [0.0; 2];
        session.run_until(6.0, |session| {
            swerves = [(0, senior), (1, junior)].map(|(n, id)| (session.position(id).y - 5.0).abs().max(swerves[n]));
            session.count(Arrived) == 2
        });
        assert!(swerves[0] < 0.15 && swerves[1] > 0.6, "{swerves:?}");
    }
}

#[test]
fn giants_and_midgets_keep_apart() {
    let mut session = Session::new(room(60, 24, &[]), agents(block([20.0, 6.0], 8, 8, 1.5), json!({"radius": 0.15})));
    session.send(json!({"type": "spawn", "agents": [{"id": "giant", "position": [55, 12], "radius": 3}, {"id": "a", "position": [3, 12]}]}));
    session.send(json!([{"type": "move_to", "agent": "giant", "to": [4, 12]}, {"type": "move_to", "agent": "a", "to": [55, 12]}]));
    session.run_until(30.0, |session| {
        assert!(session.deepest_overlap() <= MOST_OVERLAP);
        session.count(Arrived) == 2
    });
}

#[test]
fn a_thousand_on_one_point_spread_out() {
    let heap = std::iter::repeat_n(DVec2::new(30.0, 30.0), 1000);
    let mut session = Session::new(room(60, 60, &[rect(31, 20, 31.1, 33)]), agents(heap, json!({})));
    let seconds = (1..=30).find(|_| session.run(1.0).deepest_overlap() <= MOST_OVERLAP);
    println!("apart after {seconds:?} s");
    assert!(seconds.is_some());
    session.assert_all_free();
}
