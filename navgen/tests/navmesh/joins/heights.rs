//! Heights in maps, questions and replies.

use navgen::World;
use navgen::api::{MapDocument, MapEdit, PathQuery, PathReason, Shape};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::scenes::{assert_close, world};

/// A ground floor, a ramp of 6 that rises by 3, and an upper floor that comes back over the first.
fn house(more: Value) -> Value {
    let mut house = json!({
        "walkable": [
            {"rect": {"min": [0, 0], "max": [10, 8]}},
            {"polygon": [[10, 0], [16, 0], [16, 2], [10, 2]], "heights": [0, 3, 3, 0]},
            {"id": "loft", "polygon": [[16, 0], [20, 0], [20, 8], [0, 8], [0, 4], [16, 4]], "level": 1, "height": 3},
        ],
        "joins": [{"points": [[16, 0], [16, 2]], "to_level": 1}],
    });
    house.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    house
}

fn ask<Q: DeserializeOwned, R: Serialize>(
    world: &World,
    question: fn(&World, &Q) -> navgen::Result<R>,
    query: Value,
) -> Value {
    serde_json::to_value(question(world, &serde_json::from_value(query).unwrap()).unwrap()).unwrap()
}

#[test]
fn a_path_gives_the_heights_of_the_ground() {
    let house = world(house(json!({})));
    let query = PathQuery { from_height: Some(0.9), to_height: Some(3.0), ..PathQuery::new([2.0, 1.0], [19.0, 1.0]) };
    let path = house.path(&query).unwrap();
    assert_eq!((path.length, path.levels, path.heights), (17.0, vec![0, 1, 1], vec![0.0, 3.0, 3.0]));
    assert_close(path.surface_length, Some(11.0 + 6f64.hypot(3.0)), "");
    let draped = house.path(&PathQuery { follow_ground: true, ..query }).unwrap();
    assert_eq!((draped.levels, draped.heights), (vec![0, 0, 1, 1], vec![0.0, 0.0, 3.0, 3.0]));
    assert_close(Some(draped.points[1].x), Some(10.0), "");
}

#[test]
fn a_path_that_follows_stairs_keeps_to_each_tread() {
    let tread = |step: i32| Shape {
        height: Some(0.2 * f64::from(step)),
        ..Shape::rect([step.into(), 0.0], [(step + 1).into(), 2.0])
    };
    let stairs = World::new(MapDocument { walkable: (0..5).map(tread).collect(), ..MapDocument::default() }).unwrap();
    let path = stairs.path(&PathQuery { follow_ground: true, ..PathQuery::new([0.5, 1.0], [4.5, 1.0]) }).unwrap();
    assert_close(path.surface_length, Some(4.8), "");
    for (leg, heights) in
        path.points.windows(2).zip(path.heights.windows(2)).filter(|(leg, _)| leg[1].x > leg[0].x + 1e-3)
    {
        let ground = 0.2 * leg[0].x.midpoint(leg[1].x).floor();
        assert!(heights.iter().all(|height| (height - ground).abs() < 0.05), "{path:?}");
    }
}

#[test]
fn a_height_picks_the_floor_that_a_body_there_stands_on() {
    let house = world(house(json!({})));
    let level = |point: [f64; 2], height: f64| {
        let path = house
            .path(&PathQuery { from_height: Some(height), radius: 0.4, ..PathQuery::new(point, [1.0, 1.0]) })
            .unwrap();
        path.levels.first().copied().ok_or(path.reason)
    };
    assert_eq!([-0.3, 0.0, 1.7, 2.7, 3.0, 4.7].map(|height| level([5.0, 6.0], height)), [0, 0, 0, 1, 1, 1].map(Ok));
    assert_eq!([-1.0, 2.2, 5.0].map(|height| level([5.0, 6.0], height)), [Err(Some(PathReason::FromBlocked)); 3]);
    assert_eq!([4.1, 3.8, 2.0].map(|y| level([5.0, y], 3.0)), [Ok(1), Ok(1), Err(Some(PathReason::FromBlocked))]);
}

#[test]
fn every_question_takes_heights_and_gives_them() {
    let house = world(house(json!({
        "waypoints": [{"id": "attic", "position": [2, 6], "height": 3, "tags": ["cover"]}],
        "links": [{"from": [1, 5], "from_height": 3, "to": [1, 1], "to_height": 0, "one_way": true, "cost": 99}],
    })));
    let nearest = ask(&house, World::nearest, json!({"point": [13, 1], "height": 1.7}));
    assert_eq!((&nearest["level"], &nearest["height"]), (&json!(0), &json!(1.5)));
    let ray = ask(&house, World::raycast, json!({"from": [2, 1], "from_height": 0, "to": [30, 1]}));
    assert_eq!((&ray["distance"], &ray["level"], &ray["height"]), (&json!(18.0), &json!(1), &json!(3.0)));
    let query =
        json!({"sources": [[2, 6]], "source_heights": [3], "targets": [[4, 6], [4, 6]], "target_heights": [3, 9]});
    assert_eq!(ask(&house, World::matrix, query)["costs"], json!([[2.0, null]]));
    let view = ask(&house, World::visibility, json!({"from": [2, 6], "from_height": 3, "range": 1}));
    assert!((view["area"].as_f64().unwrap() - std::f64::consts::PI).abs() < 0.01);
    let cover = ask(&house, World::tactical, json!({"from": [5, 1], "threats": [[2, 6]], "threat_heights": [0]}));
    assert_eq!((&cover["spots"][0]["id"], &cover["spots"][0]["height"]), (&json!("attic"), &json!(3.0)));
    let samples = ask(&house, World::sample, json!({"count": 50, "height": 4.0}));
    assert!(samples["heights"].as_array().unwrap().iter().filter(|it| it.as_f64().unwrap() >= 2.2).count() == 50);
    let reach = |graph: &str| {
        ask(&house, World::reach, json!({"from": [2.5, 6.5], "from_height": 3, "max_cost": 1, "graph": graph}))
    };
    let heights = [
        &reach("navmesh")["polygons"][0]["heights"][0],
        &reach("grid")["cells"][0]["height"],
        &reach("waypoints")["waypoints"][0]["height"],
    ]
    .map(Value::clone);
    assert_eq!(heights, [3.0; 3].map(|height| json!(height)));
    let field =
        ask(&house, World::flow_field, json!({"goals": [[1, 1]], "goal_heights": [0], "height": 3.5, "cell_size": 1}));
    assert_eq!((&field["width"], &field["height"]), (&json!(20), &json!(8)));
    let navmesh = ask(&house, World::navmesh, json!({}));
    assert_eq!(navmesh["heights"].as_array().unwrap().len(), navmesh["vertices"].as_array().unwrap().len());
    assert_eq!((&navmesh["links"][0]["from_level"], &navmesh["links"][0]["from_height"]), (&json!(1), &json!(3.0)));
    assert_eq!(ask(&house, World::grid, json!({"cell_size": 1}))["crossings"].as_array().unwrap().len(), 8);
    assert_eq!(house.summary().heights, [[0.0, 3.0], [3.0, 3.0]]);
}

#[test]
fn a_span_covers_just_the_floor_between_its_heights_and_follows_edits() {
    let house = world(house(json!({"obstacles": [{"rect": {"min": [5, -1], "max": [15, 9]}, "span": [1, 4]}]})));
    let reached = |world: &World, from: [f64; 2], from_level: i32| {
        ask(world, World::raycast, json!({"from": from, "from_level": from_level, "to": [30.0, from[1]]}))["point"][0]
            .as_f64()
    };
    assert_close(reached(&house, [1.0, 1.0], 0), Some(12.0), "the ramp is 1 high at 12");
    assert_eq!((reached(&house, [1.0, 6.0], 0), reached(&house, [1.0, 6.0], 1)), (Some(10.0), Some(5.0)));
    let mut edit = MapEdit::default();
    edit.put.walkable.push(Shape { height: Some(5.0), ..house.document().walkable[2].clone() });
    assert_eq!(reached(&house.edit(&edit).unwrap(), [1.0, 6.0], 1), Some(20.0));
}

#[test]
fn a_span_covers_thousands_of_floors_of_which_the_last_counts() {
    let square = |x: u32, y: u32, side: u32, height: u32| json!({"rect": {"min": [x, y], "max": [x + side, y + side]}, "height": height});
    let squares = (0..100).flat_map(|x| (0..100).map(move |y| square(x, y, 1, x % 2 * (y % 2) * 5)));
    let floors: Vec<Value> = squares.chain([square(0, 0, 10, 0)]).collect();
    let flood = json!({"rect": {"min": [0, 0], "max": [100, 100]}, "span": [-1, 1]});
    let stats = world(json!({"walkable": floors, "obstacles": [flood]})).summary().stats;
    assert_eq!((stats.area.round(), stats.islands), (2_475.0, 2_475));
}

#[test]
fn faulty_heights_and_joins_are_refused_where_they_are() {
    let (square, bow) = (json!([[0, 0], [1, 0], [1, 1], [0, 1]]), json!([[0, 0], [1, 1], [1, 0], [0, 1]]));
    let cases = [
        (json!({"walkable": [{"polygon": square, "heights": [0, 1]}]}), "/walkable/0/heights"),
        (json!({"walkable": [{"polygon": square, "heights": [0, 1, 1e99, 0]}]}), "/walkable/0/heights/2"),
        (json!({"walkable": [{"polygon": square, "heights": [0, 1, 1, 0], "height": 1}]}), "/walkable/0/heights"),
        (json!({"walkable": [{"polygon": bow, "heights": [0, 1, 1, 0]}]}), "/walkable/0/polygon"),
        (json!({"walkable": [{"circle": {"center": [0, 0], "radius": 1}, "heights": [0]}]}), "/walkable/0/heights"),
        (json!({"walkable": [{"polygon": square, "span": [0, 1]}]}), "/walkable/0/span"),
        (json!({"obstacles": [{"polygon": square, "height": 1}]}), "/obstacles/0/height"),
        (json!({"obstacles": [{"polygon": square, "span": [2, 1]}]}), "/obstacles/0/span"),
        (json!({"obstacles": [{"polygon": square, "span": [0, 1], "level": 1}]}), "/obstacles/0/span"),
        (json!({"joins": [{"points": [[0, 0]], "to_level": 1}]}), "/joins/0/points"),
        (json!({"joins": [{"points": square}]}), "/joins/0/to_level"),
    ];
    for (fault, pointer) in cases {
        assert_eq!(World::new(serde_json::from_value(house(fault)).unwrap()).unwrap_err().pointer, pointer);
    }
}
