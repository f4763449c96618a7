//! Work that a supervisor stops midway neither panics nor leaves anything half made in its world.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use navgen::api::{GraphQuery, MapEdit};
use navgen::budget::{self, Supervisor};
use navgen::{ErrorKind, Result, World};
use serde_json::{Value, json};

use crate::scene::{parse, world};

/// Refuses from its `allowed`th answer on.
struct Countdown {
    asked: AtomicUsize,
    allowed: usize,
}

impl Supervisor for Countdown {
    fn enter_thread(&self) {}

    fn admit(&self, _: usize) -> bool {
        self.asked.fetch_add(1, Relaxed) < self.allowed
    }
}

/// Also gives how often the work asked.
fn supervised<T: Send>(allowed: usize, work: impl FnOnce() -> T + Send) -> (T, usize) {
    let countdown = Arc::new(Countdown { asked: 0.into(), allowed });
    let run = || {
        budget::supervise_thread(countdown.clone());
        work()
    };
    let outcome = std::thread::scope(|scope| scope.spawn(run).join().unwrap());
    (outcome, countdown.asked.load(Relaxed))
}

fn hall(waypoints: usize) -> World {
    let pillar = |n: usize| json!({"circle": {"center": [5 + n % 4 * 10, 5 + n / 4 * 10], "radius": 1.5}});
    let waypoint = |n: usize| json!({"position": [0.5 + (n % 50) as f64 * 0.7, 0.5 + (n / 50) as f64 * 0.1]});
    world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [40, 40]}}],
        "obstacles": (0..16).map(pillar).collect::<Vec<_>>(),
        "areas": [{"type": "mud", "circle": {"center": [20, 20], "radius": 9}}],
        "waypoints": (0..waypoints).map(waypoint).collect::<Vec<_>>(),
    }))
}

fn across(world: &World, mut query: Value) -> Result<Value> {
    (query["from"], query["to"]) = (json!([1, 2]), json!([39, 37]));
    Ok(json!(world.path(&parse(query))?))
}

type Work = fn(&World) -> Result<Value>;

const WORK: &[(&str, Work)] = &[
    ("a new radius", |world| across(world, json!({"radius": 0.4}))),
    ("terrain", |world| across(world, json!({"radius": 0.4, "costs": {"mud": 3}}))),
    ("a grid path", |world| across(world, json!({"graph": "grid", "cell_size": 0.3}))),
    ("a waypoint path", |world| across(world, json!({"graph": "waypoints"}))),
    ("a flow field", |world| Ok(json!(world.flow_field(&parse(json!({"goals": [[1, 2]], "cell_size": 0.8})))?))),
    ("an index", |world| Ok(json!([json!(world.build_index(usize::MAX)?), across(world, json!({}))?]))),
    ("graphs that follow an edit", |world| {
        let on_both = |world: &World| -> Result<_> {
            Ok(json!([across(world, json!({"graph": "grid"}))?, across(world, json!({"graph": "waypoints"}))?]))
        };
        on_both(world)?;
        on_both(&world.edit(&parse(json!({"put": {"links": [{"from": [2, 2], "to": [30, 30], "cost": 1}]}})))?)
    }),
    ("an edit", |world| {
        let edit: MapEdit = parse(json!({"put": {"obstacles": [{"circle": {"center": [20, 20], "radius": 3}}]}}));
        across(&world.edit(&edit)?, json!({"radius": 0.4}))
    }),
];

#[test]
fn a_world_answers_as_ever_after_its_work_was_stopped() {
    for (name, work) in WORK {
        let untouched = hall(5);
        let (expected, asks) = supervised(usize::MAX, || work(&untouched).unwrap());
        assert!(asks > 0, "{name} cannot be stopped");
        for allowed in (0..asks).step_by(asks.div_ceil(12)).chain([asks - 1]) {
            let world = hall(5);
            drop(supervised(allowed, || work(&world)));
            assert_eq!(work(&world).unwrap(), expected, "{name}, stopped at {allowed} of {asks}");
        }
    }
}

#[test]
fn a_waypoint_graph_can_be_stopped_at_every_waypoint() {
    let build = |allowed| {
        let world = hall(1000);
        supervised(allowed, || world.waypoint_graph(&GraphQuery::default()))
    };
    let asks = build(usize::MAX).1;
    assert!(asks > 3000, "each is placed, listed and joined");
    for allowed in [500, 1500, 2500] {
        let (outcome, asks) = build(allowed);
        assert_eq!((outcome.unwrap_err().kind, asks), (ErrorKind::Cancelled, allowed + 1));
    }
}
