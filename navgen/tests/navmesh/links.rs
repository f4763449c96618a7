//! Levels and links.

use glam::DVec2;
use navgen::api::{IndexState, Link, MapDocument, MapEdit, Path, PathQuery, PathReason, Shape};
use navgen::{Profile, World};
use rand::Rng;
use serde_json::json;

use crate::scenes::{Scene, answered_by, assert_close, points, query, world};

#[test]
fn paths_through_links_cost_what_brute_force_finds() {
    for seed in 0..60 {
        let mut scene = if seed % 2 == 0 { Scene::clutter(seed, 14) } else { Scene::blocks(seed, 14) };
        let count = 1 + seed as usize % 12;
        let ends: Vec<DVec2> = (0..2 * count + 2).map(|_| scene.free_point(0.0)).collect();
        let walk = |a: DVec2| ends.iter().map(|&b| scene.shortest(a, b).unwrap_or(f64::INFINITY)).collect();
        let mut costs: Vec<Vec<f64>> = ends.iter().copied().map(walk).collect();
        let mut document = scene.document();
        for (a, b) in (1..=count).map(|link| (2 * link, 2 * link + 1)) {
            let (cost, one_way) = (scene.rng.random_range(0.0..8.0), scene.rng.random());
            let [from, to] = [a, b].map(|end| ends[end].to_array().into());
            document.links.push(Link { from, to, cost: Some(cost), one_way, ..Link::default() });
            costs[a][b] = costs[a][b].min(cost);
            costs[b][a] = costs[b][a].min(if one_way { f64::INFINITY } else { cost });
        }
        for (via, a, b) in
            (0..ends.len().pow(3)).map(|n| (n / ends.len().pow(2), n / ends.len() % ends.len(), n % ends.len()))
        {
            costs[a][b] = costs[a][b].min(costs[a][via] + costs[via][b]);
        }

        let world = World::new(document).unwrap();
        for _ in 0..2 {
            for (a, b) in [(0, 1), (1, 0), (2, 1), (0, 3)] {
                let path = world.path(&query(ends[a], ends[b], 0.0)).unwrap();
                let expected = Some(costs[a][b]).filter(|cost| cost.is_finite());
                assert_close((!path.points.is_empty()).then_some(path.cost), expected, (seed, a, b));
            }
            world.build_index(usize::MAX).unwrap();
        }
    }
}

/// Its ends may be in obstacles, on their corners, or shared with the link before.
fn any_link(scene: &mut Scene, before: Option<&Link>) -> Link {
    let [from, to] = [(); 2].map(|()| match (scene.rng.random_range(0..8), before) {
        (0, Some(before)) => before.to,
        (1, _) => scene.obstacles[scene.rng.random_range(0..scene.obstacles.len())][0].to_array().into(),
        _ => scene.free_point(0.0).to_array().into(),
    });
    let cost = [None, Some(0.0), Some(scene.rng.random_range(0.0..scene.size))][scene.rng.random_range(0..3)];
    Link { from, to, cost, one_way: scene.rng.random(), ..Link::default() }
}

#[test]
fn the_index_gives_the_cheapest_way_by_links_before_and_after_they_are_switched() {
    for (seed, mut scene) in Scene::assorted(0..16) {
        let mut document = MapDocument { radii: vec![0.2], ..scene.with_doors() };
        for number in 0..2 + seed {
            let link = any_link(&mut scene, document.links.last());
            document.links.push(Link { id: Some(number.to_string()), ..link });
        }
        let (mut indexed, mut plain) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        // The second round has an index from before the edit.
        for round in 0..3 {
            let is_ready = round != 1 && indexed.build_index(usize::MAX).unwrap() == IndexState::Ready;
            let (before, mut found) = (answered_by(&indexed, "index"), 0);
            for radius in [0.0, 0.2].repeat(30) {
                let query = query(scene.free_point(0.0), scene.free_point(0.0), radius);
                let [path, least] = [&indexed, &plain].map(|world| world.path(&query).unwrap());
                let cost = |path: &Path| (!path.points.is_empty()).then_some(path.cost);
                assert_close(cost(&path), cost(&least), (seed, round, &query));
                for (index, leg) in points(&path).windows(2).enumerate() {
                    let is_link = path.links.iter().any(|link| link.index == index);
                    assert!(is_link || radius == 0.0 || scene.clearance(leg[0], leg[1]) > 0.199, "{seed}: {path:?}");
                }
                found += u64::from(radius == 0.0 && !path.points.is_empty());
            }
            assert!(!is_ready || answered_by(&indexed, "index") - before >= found, "seed {seed}");
            if round == 0 {
                let edit = MapEdit { disable: vec!["0".into()], ..MapEdit::default() };
                (indexed, plain) = (indexed.edit(&edit).unwrap(), plain.edit(&edit).unwrap());
            }
        }
    }
}

#[test]
fn stairs_lead_up_and_a_drop_leads_only_down() {
    let floor = |level| json!({"rect": {"min": [0, 0], "max": [20, 10]}, "level": level});
    let world = world(json!({
        "walkable": [floor(0), floor(1), floor(5)],
        "links": [
            {"id": "stairs", "from": [18, 5], "to": [18, 5], "to_level": 1, "cost": 3},
            {"type": "jump", "from": [4, 5], "from_level": 1, "to": [4, 5], "cost": 1, "one_way": true},
            {"from": [4, 5], "to": [40, 5]},
        ],
    }));
    let ask = |from_level, to_level, avoid: &[&str]| {
        let avoid = avoid.iter().map(|name| name.to_string()).collect();
        world.path(&PathQuery { from_level, to_level, avoid, ..PathQuery::new([2.0, 5.0], [2.0, 5.0]) }).unwrap()
    };
    let up = ask(0, 1, &[]);
    assert_eq!((up.cost, up.length, &up.levels[..]), (35.0, 32.0, &[0, 0, 1, 1][..]));
    assert_eq!((up.links[0].id.as_deref(), up.links[0].index), (Some("stairs"), 1));
    assert_eq!((ask(1, 0, &[]).cost, ask(1, 0, &["jump"]).cost), (5.0, 35.0));
    assert_eq!(ask(0, 5, &[]).reason, Some(PathReason::Disconnected));
    assert_eq!(world.summary().warnings[0].pointer, "/links/2");
}

#[test]
fn shared_routes_are_the_ones_found_singly() {
    for one_way in [false, true] {
        let pillars = (0..20).map(|n| Shape::circle([f64::from(4 + n * 7 % 33), f64::from(3 + n * 11 % 35)], 1.3));
        let hatch = Link { from: [1.0, 1.0].into(), to: [39.0, 38.0].into(), cost: Some(2.0), ..Link::default() };
        let document = MapDocument {
            walkable: vec![Shape::rect([0.0, 0.0], [40.0, 40.0]), Shape::rect([50.0, 0.0], [60.0, 40.0])],
            obstacles: pillars.collect(),
            links: vec![Link { one_way, ..hatch }],
            ..MapDocument::default()
        };
        let navigator = World::new(document).unwrap().navigator(&Profile::default()).unwrap();
        let points = (0..90).map(|n| DVec2::new(f64::from(n * 13 % 59) + 0.3, f64::from(n * 17 % 39) + 0.6));
        let starts: Vec<_> = points.filter_map(|point| navigator.mesh().locate(point, 0)).collect();
        let goal = navigator.mesh().locate(DVec2::new(37.0, 39.0), 0).unwrap();
        for (&start, shared) in starts.iter().zip(navigator.routes_to(&starts, goal)) {
            assert_eq!(shared.map(|route| route.stops), navigator.route(start, &[goal]).map(|route| route.stops));
        }
    }
}
