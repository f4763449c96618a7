//! Questions that make no sense, are too large, or have nothing to work on.

use navgen::api::GraphQuery;
use navgen::{Cancel, ErrorKind, Result, World};
use serde_json::{Value, json};

use crate::scene::{parse, world};

fn room() -> World {
    world(json!({"walkable": [{"rect": {"min": [0, 0], "max": [1000, 1000]}}]}))
}

fn ask(world: &World, question: &str, body: Value) -> Result<Value> {
    Ok(match question {
        "path" => json!(world.path(&parse(body))?),
        "grid" => json!(world.grid(&parse(body))?),
        "nearest" => json!(world.nearest(&parse(body))?),
        "raycasts" => json!(world.raycasts(&parse(body))?),
        "matrix" => json!(world.matrix(&parse(body))?),
        "sample" => json!(world.sample(&parse(body))?),
        "visibility" => json!(world.visibility(&parse(body))?),
        "reach" => json!(world.reach(&parse(body))?),
        "flow_field" => json!(world.flow_field(&parse(body))?),
        _ => json!(world.tactical(&parse(body))?),
    })
}

#[test]
fn a_fault_is_named_where_it_is() {
    use ErrorKind::{Invalid, Limit};
    let (world, at, many) = (room(), [1, 1], vec![[1, 1]; 1001]);
    let radii: Vec<_> = (1..30).map(|radius| json!({"from": at, "to": at, "radius": radius})).collect();
    let cases = [
        ("path", json!({"from": at, "to": at, "graph": "grid", "cell_size": 0.001}), Limit, "/cell_size"),
        ("path", json!({"from": at, "to": at, "graph": "hex", "cell_size": 1e-300}), Limit, "/cell_size"),
        ("path", json!({"from": at, "to": at, "graph": "grid", "blocked": [at, [1e99, 0]]}), Limit, "/blocked/1"),
        ("grid", json!({"cell_size": 0}), Invalid, "/cell_size"),
        ("nearest", json!({"point": at, "snap": -1}), Invalid, "/snap"),
        (
            "raycasts",
            json!({"queries": [{"from": at, "to": at}, {"from": at, "to": at, "radius": -1}]}),
            Invalid,
            "/queries/1/radius",
        ),
        ("raycasts", json!({"queries": radii}), Limit, "/queries"),
        ("matrix", json!({"sources": many, "targets": many}), Limit, ""),
        (
            "matrix",
            json!({"sources": [at], "targets": [at, at, at], "target_levels": [0, 0]}),
            Invalid,
            "/target_levels",
        ),
        ("matrix", json!({"sources": [at], "targets": [at], "costs": {"mud": 0}}), Invalid, "/costs/mud"),
        ("sample", json!({"count": 2_000_000}), Limit, "/count"),
        ("sample", json!({"count": 1, "max_cost": 5}), Invalid, "/max_cost"),
        ("sample", json!({"count": 1, "within": {}}), Invalid, "/within"),
        ("visibility", json!({"from": at, "angle": 361}), Invalid, "/angle"),
        ("visibility", json!({"from": at, "facing": [0, 0]}), Invalid, "/facing"),
        ("reach", json!({"from": at, "max_cost": -1}), Invalid, "/max_cost"),
        ("flow_field", json!({"goals": []}), Invalid, "/goals"),
        ("flow_field", json!({"goals": [at], "cell_size": 0.01}), Limit, "/cell_size"),
        ("tactical", json!({"from": at, "threats": [[1e99, 0]]}), Limit, "/threats/0"),
    ];
    for (question, body, kind, pointer) in cases {
        let error = ask(&world, question, body).unwrap_err();
        assert_eq!((error.kind, error.pointer.as_str()), (kind, pointer), "{question}: {error}");
    }
}

#[test]
fn extreme_questions_get_empty_or_whole_answers() {
    let (world, at) = (room(), [1, 1]);
    let cases = [
        ("path", json!({"from": at, "to": at, "graph": "grid", "cell_size": 1e9}), "/reason", json!("from_blocked")),
        ("path", json!({"from": at, "to": at, "graph": "hex"}), "/points", json!([[1.0, 1.0]])),
        ("grid", json!({"radius": 600}), "/cells", json!([])),
        ("nearest", json!({"point": at, "radius": 600}), "/point", json!(null)),
        ("matrix", json!({"sources": [at], "targets": []}), "/costs", json!([[]])),
        ("sample", json!({"count": 5, "radius": 600}), "/points", json!([])),
        ("sample", json!({"count": 5, "within": {"line": {"points": [at, [9, 9]]}}}), "/points", json!([])),
        ("visibility", json!({"from": [-50, -50]}), "/polygon", json!([])),
        ("visibility", json!({"from": at, "range": 0}), "/polygon", json!([])),
        ("visibility", json!({"from": at, "range": 1e300}), "/area", json!(1e6)),
        ("reach", json!({"from": at, "max_cost": 0}), "/polygons", json!([])),
        ("reach", json!({"from": at, "max_cost": 1e308}), "/polygons/0/holes", json!([])),
        ("flow_field", json!({"goals": [at], "level": 3}), "/costs", json!([])),
        ("tactical", json!({"from": at, "threats": []}), "/spots", json!([])),
    ];
    for (question, body, pointer, expected) in cases {
        assert_eq!(
            ask(&world, question, body.clone()).unwrap().pointer(pointer),
            Some(&expected),
            "{question}: {body}"
        );
    }
    assert!(world.waypoint_graph(&GraphQuery { radius: 600.0 }).unwrap().nodes.is_empty());
}

#[test]
fn long_work_can_be_cancelled() {
    let cancel = Cancel::default();
    let world = room().cancellable(cancel.clone());
    cancel.cancel();
    for (question, body) in [
        ("flow_field", json!({"goals": [[1, 1]]})),
        ("sample", json!({"count": 9})),
        ("matrix", json!({"sources": [[1, 1]], "targets": []})),
    ] {
        assert_eq!(ask(&world, question, body).unwrap_err().kind, ErrorKind::Cancelled);
    }
}
