//! The stairs of indoor maps in OpenStreetMap's tags.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use super::geojson::{block, collection, feature};
use super::*;

fn room(corners: [f64; 4], level: &str) -> Value {
    block(corners, json!({"indoor": "room", "level": level}))
}

fn steps(points: Value, level: &str) -> Value {
    feature("LineString", points, json!({"highway": "steps", "level": level}))
}

fn well(corners: [f64; 4], level: &str) -> Value {
    block(corners, json!({"indoor": "room", "stairs": "yes", "level": level}))
}

/// The same features turned, in degrees at 60° north.
fn on_earth(value: &Value) -> Value {
    match value {
        Value::Array(items) if items.first().is_some_and(Value::is_number) => {
            let [x, y] = [0, 1].map(|axis| items[axis].as_f64().unwrap());
            json!([10.0 + (0.8 * x - 0.6 * y) / 55_800.0, 60.0 + (0.6 * x + 0.8 * y) / 111_400.0])
        }
        Value::Array(items) => items.iter().map(on_earth).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), on_earth(member))).collect(),
        other => other.clone(),
    }
}

fn is_room(feature: &Value) -> bool {
    feature["properties"]["indoor"] == "room" && feature["properties"]["stairs"].is_null()
}

/// A point in a room, a tenth of the way from its first corner to its third.
fn near_corner(room: &Value) -> [f64; 2] {
    let corners = &room["geometry"]["coordinates"][0];
    [0, 1].map(|axis| 0.9 * corners[0][axis].as_f64().unwrap() + 0.1 * corners[2][axis].as_f64().unwrap())
}

/// Checks that there are so many joins and no links, that no floor was cut in two, and that one walks from the first
/// room to the last.
#[track_caller]
fn assert_walked(features: &[Value], joins: usize) -> Map {
    let [_, flat] = [features.iter().map(on_earth).collect(), features.to_vec()].map(|features: Vec<_>| {
        let map = load(collection(&features), "");
        assert_eq!((map.document.joins.len(), map.document.links.len()), (joins, 0), "{}", map.warnings);
        map.assert_joins_hold();
        let apart = World::new(MapDocument { joins: Vec::new(), ..map.document.clone() }).unwrap().summary();
        assert_eq!(apart.stats.islands, apart.levels.len());
        for radius in [0.0, 0.3] {
            let [from, to] =
                [features.first(), features.iter().rfind(|it| is_room(it))].map(|it| near_corner(it.unwrap()));
            let from_level = i32::from(features[0]["properties"]["level"] == "1");
            let query =
                PathQuery { from_level, to_level: joins as i32 - from_level, radius, ..PathQuery::new(from, to) };
            assert_eq!(map.world.path(&query).unwrap().status, PathStatus::Complete, "{query:?}");
            let on_wheels = PathQuery { avoid: vec!["stairs".into()], ..query };
            assert_ne!(map.world.path(&on_wheels).unwrap().status, PathStatus::Complete);
        }
        map
    });
    flat
}

#[test]
fn a_line_of_steps_is_a_flight_wherever_it_is_drawn() {
    let halls = [room([0., 0., 20., 10.], "0"), room([0., 0., 20., 10.], "1")];
    let apart = [room([0., 0., 5., 10.], "0"), room([12., 0., 20., 10.], "1")];
    for (floors, points) in [
        (&halls, json!([[5, 5], [12, 5]])),
        (&halls, json!([[5, 2], [12, 2], [12, 4], [6, 4]])),
        (&halls, json!([[12, 5], [19.7, 5]])),
        (&apart, json!([[5, 5], [12, 5]])),
        (&apart, json!([[12, 5], [5, 5]])),
        (&apart, json!([[5, 2], [12, 8]])),
        (&apart, json!([[5.7, 2], [8, 2], [8, 8], [11.3, 8]])),
    ] {
        assert_walked(&[&floors[..], &[steps(points, "0;1")]].concat(), 1);
    }
    let map = assert_walked(&[&apart[..], &[steps(json!([[5, 5], [12, 5]]), "0;1")]].concat(), 1);
    assert_eq!(map.document.joins[0].points, [[8.5, 4.25].into(), [8.5, 5.75].into()]);
    assert_eq!(map.document.areas[0].area_type.as_deref(), Some("stairs"));
    map.assert_warns("took 1 feature as joins");
}

#[test]
fn incline_says_which_end_is_the_top() {
    for (incline, foot, head) in [("up", 8.48, 8.52), ("down", 8.52, 8.48)] {
        let mut line = steps(json!([[5, 5], [12, 5]]), "0;1");
        line["properties"]["incline"] = incline.into();
        let map = assert_walked(&[room([0., 0., 20., 10.], "0;1"), line], 1);
        assert!(map.is_free_on([foot, 5.], 0) && map.is_free_on([head, 5.], 1), "{incline}");
    }
}

#[test]
fn flights_may_lie_over_one_another() {
    let tower = room([0., 0., 20., 10.], "0-4");
    assert_walked(&[tower, steps(json!([[5, 2], [12, 2], [12, 4], [6, 4]]), "0-4")], 4);
    assert_walked(&[room([0., 0., 30., 10.], "0-2"), steps(json!([[16.94, 7.19], [19.62, 2.47]]), "0-2")], 2);
    let landings = room([0., 0., 5., 10.], "0-4");
    assert_walked(&[landings.clone(), well([5., 0., 11., 3.], "0-4")], 4);
    assert_walked(&[landings, well([5., 0., 11., 3.], "0;1"), well([5., 0., 11., 3.], "1;2")], 2);
}

#[test]
fn any_flight_in_a_hall_is_walked() {
    for seed in 0..std::env::var("NAVD_SEEDS").map_or(40, |count| count.parse().unwrap()) {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut at = [random.random_range(14.0..26.0), random.random_range(14.0..26.0)];
        let (mut points, mut heading) = (vec![at], random.random_range(0.0..6.3f64));
        for _ in 0..1 + seed % 2 {
            let length = random.random_range(2.0..6.0);
            at = [at[0] + length * heading.cos(), at[1] + length * heading.sin()];
            points.push(at);
            heading += random.random_range(-1.6..1.6);
        }
        let (joins, levels) = [(1, "0;1"), (2, "0-2"), (3, "0-3")][seed as usize % 3];
        println!("seed {seed}: {points:?}");
        assert_walked(&[room([0., 0., 40., 40.], levels), steps(json!(points), levels)], joins);
    }
}

#[test]
fn a_stairwell_is_crossed_from_the_door_below_to_the_door_above() {
    let width = |map: Map| (map.document.joins[0].points[0].y - map.document.joins[0].points[1].y).abs();
    let (west, east) = ([0., 0., 5., 10.], [11., 0., 20., 10.]);
    let stairs =
        [well([5., 0., 11., 3.], "0;1"), block([5., 0., 11., 3.], json!({"highway": "steps", "level": "0;1"}))];
    for stairs in stairs {
        assert_eq!(width(assert_walked(&[room(west, "0"), room(east, "1"), stairs.clone()], 1)), 3.0);
        assert_eq!(width(assert_walked(&[room(west, "1"), room(east, "0"), stairs.clone()], 1)), 3.0);
        assert_eq!(width(assert_walked(&[room([0., 0., 20., 10.], "0;1"), stairs.clone()], 1)), 3.0);
        // Both doors are at one end, so the flight leaves room to come back.
        assert_eq!(width(assert_walked(&[room(west, "0;1"), stairs.clone()], 1)), 1.5);
        assert_walked(&[room(west, "0"), room(east, "1"), stairs, steps(json!([[5, 1], [11, 1]]), "0;1")], 1);
    }
}

#[test]
fn a_stairwell_may_turn_back_round_a_wall() {
    let outline = json!([[[5, 0], [12, 0], [12, 4], [5, 4], [5, 2.5], [10, 2.5], [10, 1.5], [5, 1.5], [5, 0]]]);
    let stairs = feature("Polygon", outline, json!({"indoor": "room", "stairs": "yes", "level": "0;1"}));
    let map = assert_walked(&[room([0., -5., 5., 1.5], "0"), room([0., 2.5, 5., 9.], "1"), stairs], 1);
    assert!(map.is_free_on([5.5, 1.], 0) && !map.is_free_on([5.5, 3.], 0));
    assert!(map.is_free_on([5.5, 3.], 1) && !map.is_free_on([5.5, 1.], 1));
}

#[test]
fn absurd_sizes_are_refused_or_read() {
    for size in [0.0, 1e-300, 1e12, 1e308] {
        let mut wide = steps(json!([[5, 5], [12, 5]]), "0;1");
        (wide["properties"]["width"], wide["properties"]["bridge"]) = (size.into(), "yes".into());
        let features = [
            room([0., 0., 20., 10.], "0;1"),
            block([-size, 0., size, 9.], json!({"natural": "water"})),
            block([1., 1., 9., 9.], json!({"natural": "water"})),
            well([-size, -size, size, size], "0;1"),
            steps(json!([[-size, 5], [size, 5]]), "0;1"),
            wide,
        ];
        let imported = import(collection(&features).as_bytes(), &options(""), &Limits::default()).unwrap();
        assert_eq!(World::new(imported.document).is_ok(), size < 1.0, "{size}");
    }
}

#[test]
fn stairs_that_cannot_be_walked_stay_links() {
    let (hall, line) = (room([0., 0., 20., 10.], "0;1"), steps(json!([[5, 5], [12, 5]]), "0;1"));
    let wall = feature("LineString", json!([[6, 0], [6, 9]]), json!({"indoor": "wall", "level": "0"}));
    let mut escalator = line.clone();
    escalator["properties"]["conveying"] = "forward".into();
    let passage = room([0., 4.5, 20., 5.5], "0;1");
    for features in [vec![hall.clone(), wall, line.clone()], vec![hall, escalator], vec![passage, line]] {
        let map = load(collection(&features), "");
        assert_eq!((map.document.joins.len(), map.document.links.len()), (0, 1));
        let path = map.world.path(&PathQuery { to_level: 1, ..PathQuery::new([2., 5.], [18., 5.]) }).unwrap();
        assert_eq!((path.status, path.links[0].link_type.as_deref()), (PathStatus::Complete, Some("stairs")));
    }
}
