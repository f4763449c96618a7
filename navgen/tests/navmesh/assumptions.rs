//! What a question may suppose or name: `assume`, `blocked`, `hidden_from`, and types that the map lacks.

use navgen::World;
use navgen::api::{
    GraphKind, MapDocument, MapEdit, MatrixQuery, PathBatch, PathQuery, PathReason, RayMode, RaycastQuery, SampleQuery,
    Shape,
};

use crate::scenes::room;

fn put(obstacle: Shape) -> Option<Box<MapEdit>> {
    let mut edit = MapEdit::default();
    edit.put.obstacles.push(obstacle);
    Some(edit.into())
}

#[test]
fn an_assumed_edit_answers_as_the_edit_would_and_only_for_its_own_question() {
    let world = World::new(room(30.0, 10.0, Vec::new())).unwrap();
    world.build_index(usize::MAX).unwrap();
    let plain = PathQuery::new([1.0, 2.0], [29.0, 2.0]);
    let assuming = |top: f64| PathQuery { assume: put(Shape::rect([10.0, 0.0], [12.0, top])), ..plain.clone() };
    let queries = vec![assuming(6.0), plain.clone(), assuming(10.0)];
    let paths = world.paths(&PathBatch { queries }).unwrap().results;
    assert_eq!(paths[0], world.edit(&assuming(6.0).assume.unwrap()).unwrap().path(&plain).unwrap());
    assert_eq!((paths[1].length, paths[2].reason), (28.0, Some(PathReason::Disconnected)));
    assert!(world.is_indexed(&plain) && !world.is_indexed(&assuming(6.0)));

    let unknown = PathQuery {
        assume: Some(MapEdit { disable: vec!["door".into()], ..MapEdit::default() }.into()),
        ..plain.clone()
    };
    let error = world.paths(&PathBatch { queries: vec![plain, unknown] }).unwrap_err();
    assert_eq!(error.pointer, "/queries/1/assume/disable/0");
}

#[test]
fn blocked_cells_are_obstacles_on_the_navmesh_and_among_waypoints() {
    let world = World::new(room(10.0, 3.0, Vec::new())).unwrap();
    for graph in [GraphKind::Navmesh, GraphKind::Waypoints] {
        let path = |blocked: &[[f64; 2]]| {
            let blocked = blocked.iter().map(|&point| point.into()).collect();
            world
                .path(&PathQuery { graph, blocked, cell_size: Some(1.0), ..PathQuery::new([0.5, 0.5], [9.5, 0.5]) })
                .unwrap()
        };
        let round = 1.0 + 3.5_f64.hypot(1.5) + 4.5_f64.hypot(1.5);
        assert!((path(&[[0.5, 0.5], [4.2, 0.7], [4.5, 1.5]]).length - round).abs() < 1e-4);
        assert_eq!(path(&[[4.5, 0.5], [5.5, 1.5], [4.5, 2.5]]).reason, Some(PathReason::Disconnected));
        assert_eq!(path(&[[9.5, 0.5]]).reason, Some(PathReason::ToBlocked));
    }
}

#[test]
fn a_name_that_matches_nothing_is_warned_of() {
    let mud = Shape { area_type: Some("mud".into()), ..Shape::rect([4.0, 0.0], [6.0, 5.0]) };
    let world = World::new(MapDocument { areas: vec![mud], ..room(10.0, 10.0, Vec::new()) }).unwrap();
    let (costs, avoid) = ([("mud".to_owned(), 2.0), ("a/b".to_owned(), 2.0)], vec!["mud".to_owned(), "Mud".to_owned()]);
    let query =
        PathQuery { costs: costs.clone().into(), avoid: avoid.clone(), ..PathQuery::new([1.0, 1.0], [9.0, 1.0]) };
    let warnings = world.path(&query).unwrap().warnings;
    assert_eq!(warnings.iter().map(|it| &it.pointer).collect::<Vec<_>>(), ["/costs/a~1b", "/avoid/1"]);
    let matrix = MatrixQuery { costs: costs.into(), avoid, ..MatrixQuery::default() };
    assert_eq!(world.matrix(&matrix).unwrap().warnings, warnings);
}

#[test]
fn hidden_samples_are_seen_by_no_eye_and_a_fence_hides_nothing() {
    let fence = Shape { blocks_sight: false, ..Shape::rect([0.0, 5.0], [8.0, 5.2]) };
    let world = World::new(room(30.0, 10.0, vec![Shape::rect([10.0, 2.0], [11.0, 8.0]), fence])).unwrap();
    let eyes = vec![[2.0, 4.0].into(), [4.0, 7.0].into()];
    let points =
        world.sample(&SampleQuery { count: 200, hidden_from: eyes.clone(), ..SampleQuery::default() }).unwrap().points;
    assert_eq!(points.len(), 200);
    for (&from, &to) in eyes.iter().flat_map(|eye| points.iter().map(move |point| (eye, point))) {
        assert!(
            world.raycast(&RaycastQuery { from, to, mode: RayMode::Sight, ..RaycastQuery::default() }).unwrap().hit
        );
    }
}

#[test]
fn only_an_obstacle_with_an_id_has_health() {
    let boards = Shape { health: Some(10.0), ..Shape::rect([1.0, 1.0], [2.0, 2.0]) };
    let floor = MapDocument { walkable: vec![boards.clone().named("floor")], ..MapDocument::default() };
    let spent = Shape { health: Some(0.0), ..boards.clone().named("spent") };
    let pointers = [floor, room(5.0, 5.0, vec![boards]), room(5.0, 5.0, vec![spent])]
        .map(|map| World::new(map).unwrap_err().pointer);
    assert_eq!(pointers, ["/walkable/0/health", "/obstacles/0/health", "/obstacles/0/health"]);
}

#[test]
fn an_eye_just_inside_a_wall_sees_and_one_that_is_deep_in_it_is_warned_of() {
    let world = World::new(crate::scenes::room(20.0, 10.0, vec![Shape::rect([0.0, 0.0], [4.0, 10.0])])).unwrap();
    let hidden_from = |x: f64| {
        let reply =
            world.sample(&SampleQuery { count: 5, hidden_from: vec![[x, 5.0].into()], ..SampleQuery::default() });
        reply.map(|it| (it.points.len(), it.warnings.into_iter().map(|it| it.code).collect::<Vec<_>>())).unwrap()
    };
    assert_eq!([hidden_from(3.7), hidden_from(2.0)], [(0, vec![]), (5, vec!["eye_adrift".to_owned()])]);
}

#[test]
fn a_reach_says_where_blocked_does_not_apply() {
    let world = World::new(crate::scenes::room(10.0, 10.0, Vec::new())).unwrap();
    let warnings = |graph: &str| {
        let query =
            serde_json::json!({"from": [1, 1], "max_cost": 3, "blocked": [[2, 2]], "graph": graph, "cell_size": 1});
        world.reach(&serde_json::from_value(query).unwrap()).unwrap().warnings.len()
    };
    assert_eq!(["navmesh", "grid"].map(warnings), [1, 0]);
}
