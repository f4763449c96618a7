//! Roadmaps against the searches that need nothing built, on maps that are large enough to have one.

use glam::DVec2;
use navgen::api::{Link, MapDocument, MapEdit, MatrixQuery, PathQuery, Shape};
use navgen::{Navigator, Profile, World};
use rand::Rng;
use serde_json::{from_value, json};

use crate::joins::cuts::Cut;
use crate::scenes::{Scene, answered_by, assert_close, points, query, shape};

const RADIUS: f64 = 0.2;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("NAVD_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// Every twelfth obstacle is a door, of which half stand open. Every other map has links.
fn town(seed: u64) -> (Scene, MapDocument) {
    let mut scene = if seed.is_multiple_of(2) { Scene::clutter(seed, 320) } else { Scene::blocks(seed, 420) };
    let mut document = MapDocument { radii: vec![RADIUS], ..scene.document() };
    for (index, door) in document.obstacles.iter_mut().step_by(12).enumerate() {
        (door.id, door.enabled) = (Some(format!("door{index}")), index % 2 == 0);
    }
    for index in (0..12).filter(|_| seed % 4 >= 2) {
        let [from, to] = [(); 2].map(|()| scene.free_point(0.0).to_array().into());
        let (id, cost) = (Some(format!("link{index}")), Some(scene.rng.random_range(0.0..40.0)));
        document.links.push(Link {
            id,
            from,
            to,
            cost,
            one_way: index % 2 == 0,
            enabled: index != 3,
            ..Link::default()
        });
    }
    (scene, document)
}

/// Switches some doors and links, and drops a crate, which may land on a link's end.
fn any_edit(scene: &mut Scene, world: &World, round: usize) -> MapEdit {
    let (document, mut edit) = (world.document(), MapEdit::default());
    let doors = document.obstacles.iter().filter_map(|it| it.id.clone());
    for id in doors.chain(document.links.iter().filter_map(|it| it.id.clone())) {
        match scene.rng.random_range(0..6) {
            0 => edit.enable.push(id),
            1 => edit.disable.push(id),
            _ => {}
        }
    }
    let on_link = document.links.get(round).map(|link| Shape::circle([link.from.x + 0.3, link.from.y], 0.2));
    edit.put.obstacles.push(on_link.unwrap_or_else(|| shape(&scene.obstacle())).named(format!("crate{round}")));
    edit
}

/// Its ends may be inside obstacles, and are then moved onto their walls.
fn any_query(scene: &mut Scene, radius: f64) -> PathQuery {
    let [from, to] = [(); 2].map(|()| match scene.rng.random_bool(0.5) {
        true => scene.free_point(0.0),
        false => DVec2::new(scene.rng.random(), scene.rng.random()) * scene.size,
    });
    PathQuery { snap: Some(2.0), ..query(from, to, radius) }
}

fn cost(world: &World, query: &PathQuery) -> Option<f64> {
    Some(world.path(query).unwrap()).filter(|path| !path.points.is_empty()).map(|path| path.cost)
}

fn planner(world: &World) -> Navigator {
    world.navigator(&Profile { radius: RADIUS, ..Profile::default() }).unwrap().with_roadmap().unwrap()
}

#[track_caller]
fn assert_mostly_by_roadmap(world: &World, seed: u64) {
    let [by_roadmap, searched] = ["roadmap", "polyanya"].map(|search| answered_by(world, search));
    assert!(by_roadmap > 4 * searched, "seed {seed}: {by_roadmap} by the roadmap, {searched} searched");
}

#[test]
fn paths_are_the_shortest_whichever_doors_links_and_crates_there_are() {
    for seed in seeds(8) {
        let (mut scene, document) = town(seed);
        let (mut mapped, mut plain) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        mapped.build_roadmaps().unwrap();
        for round in 0..3 {
            for radius in [0.0, RADIUS].repeat(40) {
                let query = any_query(&mut scene, radius);
                assert_close(cost(&mapped, &query), cost(&plain, &query), (seed, round, &query));
            }
            let edit = any_edit(&mut scene, &plain, round);
            (mapped, plain) = (mapped.edit(&edit).unwrap(), plain.edit(&edit).unwrap());
        }
        assert_mostly_by_roadmap(&mapped, seed);
    }
}

#[test]
fn so_they_are_where_an_index_finds_them_shut_and_leads_the_roadmap() {
    for seed in seeds(4).map(|seed| seed / 2 * 4 + seed % 2) {
        let (mut scene, document) = town(seed);
        let (indexed, plain) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        indexed.build_index(usize::MAX).unwrap();
        let mut edit = MapEdit { enable: (1..8).map(|index| format!("door{index}")).collect(), ..MapEdit::default() };
        edit.put.obstacles.extend((0..20).map(|index| shape(&scene.obstacle()).named(format!("crate{index}"))));
        let (indexed, plain) = (indexed.edit(&edit).unwrap(), plain.edit(&edit).unwrap());
        for radius in [0.0, RADIUS].repeat(1500) {
            let query = any_query(&mut scene, radius);
            assert_close(cost(&indexed, &query), cost(&plain, &query), (seed, &query));
        }
        // It leads only once it has found enough of them shut.
        assert!(answered_by(&indexed, "roadmap") > 700 && answered_by(&indexed, "index") > 100, "seed {seed}");
    }
}

#[test]
fn so_they_are_once_long_detours_have_paid_for_a_survey() {
    for seed in seeds(4) {
        let (mut scene, document) = town(seed);
        let (mapped, plain) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        mapped.build_index(usize::MAX).unwrap();
        let (mut edit, DVec2 { x, y }) = (any_edit(&mut scene, &plain, 0), DVec2::ONE * scene.size);
        let walls = [(0.33, -0.1), (0.66, 0.2)]
            .map(|(at, from)| Shape::rect([at * x, from * y], [at * x + 0.5, (from + 0.9) * y]).named(format!("{at}")));
        edit.put.obstacles.extend(walls);
        let (mapped, plain) = (mapped.edit(&edit).unwrap(), plain.edit(&edit).unwrap());
        for _ in 0..2500 {
            let query = any_query(&mut scene, [0.0, RADIUS][seed as usize / 2 % 2]);
            assert_close(cost(&mapped, &query), cost(&plain, &query), (seed, &query));
        }
        assert_mostly_by_roadmap(&mapped, seed);
    }
}

#[test]
fn so_they_are_across_joins() {
    for seed in seeds(4).map(|seed| 10 * seed + 9).filter(|seed| !seed.is_multiple_of(3)) {
        let mut cut = Cut::new(seed);
        cut.joined.build_roadmaps().unwrap();
        let plain = World::new(cut.joined.document()).unwrap();
        for _ in 0..80 {
            let [_, query] = cut.queries(0.3);
            assert_close(cost(&cut.joined, &query), cost(&plain, &query), (seed, &query));
        }
        assert_mostly_by_roadmap(&cut.joined, seed);
    }
}

fn with_terrain(scene: &mut Scene, mut document: MapDocument) -> MapDocument {
    for area_type in ["mud", "road"].repeat(20) {
        let ring = scene.obstacle();
        let grown: Vec<_> = ring.iter().map(|&corner| ring[0] + 3.0 * (corner - ring[0])).collect();
        document.areas.push(Shape { area_type: Some(area_type.into()), ..shape(&grown) });
    }
    MapDocument { costs: [("mud".into(), 3.0), ("road".into(), 0.6)].into(), ..document }
}

#[test]
fn paths_over_terrain_are_clear_cost_what_they_say_and_are_within_two_percent() {
    for seed in seeds(4) {
        let (mut scene, document) = town(seed);
        let document = with_terrain(&mut scene, document);
        let (mapped, plain) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        mapped.build_roadmaps().unwrap();
        let navigator = plain.navigator(&Profile::default()).unwrap();
        let (mesh, brief) = (navigator.mesh(), 20.0 * navigator.mesh().tolerance());
        for _ in 0..30 {
            let query = any_query(&mut scene, 0.0);
            let (path, least) = (mapped.path(&query).unwrap(), cost(&plain, &query));
            assert_eq!(path.points.is_empty(), least.is_none(), "seed {seed}: {query:?}");
            assert!(path.cost <= 1.02 * least.unwrap_or(0.0), "seed {seed}: {} for {least:?}: {query:?}", path.cost);

            // A leg along a border pays the cheaper side.
            let rate = |point: DVec2, aside: DVec2| {
                let sides = [point + aside, point - aside].into_iter().filter_map(|it| mesh.locate(it, 0));
                sides.map(|place| navigator.multiplier(place.polygon)).reduce(f64::min).expect("the leg is clear")
            };
            let price = |leg: &[DVec2]| {
                let (length, aside) = (leg[0].distance(leg[1]), (leg[1] - leg[0]).normalize().perp() * brief);
                (0..400)
                    .map(|step| rate(leg[0].lerp(leg[1], (f64::from(step) + 0.5) / 400.0), aside) * length / 400.0)
                    .sum::<f64>()
            };
            let priced: f64 = points(&path).windows(2).take_while(|_| path.links.is_empty()).map(price).sum();
            assert!(
                !path.links.is_empty() || (priced - path.cost).abs() <= 0.005 * path.cost,
                "seed {seed}: {query:?}"
            );
        }
        assert!(answered_by(&mapped, "roadmap") > answered_by(&mapped, "weighted"), "seed {seed}");
    }
}

#[test]
fn a_navigators_routes_and_work_depend_on_the_map_alone() {
    for seed in seeds(4) {
        let (mut scene, document) = town(seed);
        let mut world = World::new(if seed % 3 == 0 { with_terrain(&mut scene, document) } else { document }).unwrap();
        let ends: Vec<_> = (0..60).map(|_| [(); 2].map(|()| scene.free_point(0.3))).collect();
        let route = |navigator: &Navigator, ends: &[DVec2; 2]| {
            let [from, to] = ends.map(|end| navigator.mesh().locate(end, 0));
            navigator.route(from?, &[to?])
        };
        for round in 0..2 {
            ends.iter().for_each(|ends| drop(route(&planner(&world), ends)));
            world = world.edit(&any_edit(&mut scene, &world, round)).unwrap();
        }
        let lone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let (edited, fresh) = (planner(&world), lone.install(|| planner(&World::new(world.document()).unwrap())));
        assert!(edited.has_roadmap() && fresh.has_roadmap(), "seed {seed}");
        // The order of the questions changes what each finds remembered.
        let backwards: Vec<_> = ends.iter().rev().map(|ends| route(&fresh, ends)).collect();
        assert!(ends.iter().map(|ends| route(&edited, ends)).eq(backwards.into_iter().rev()), "seed {seed}");
    }
}

#[test]
fn only_edits_that_could_shorten_a_way_need_new_roadmaps() {
    let (world, square) = (World::new(town(2).1).unwrap(), json!({"min": [1, 1], "max": [2, 2]}));
    for (edit, is_shared) in [
        (json!({"enable": ["door1", "link3"], "disable": ["link0"], "remove": ["door0"]}), true),
        (
            json!({"put": {"obstacles": [{"id": "new", "rect": square}], "triggers": [{"id": "zone", "rect": square}]}}),
            true,
        ),
        (json!({"put": {"obstacles": [{"rect": square}]}}), false),
        (json!({"put": {"areas": [{"id": "new", "type": "mud", "rect": square}]}}), false),
        (json!({"put": {"walkable": [{"rect": square}]}}), false),
        (json!({"remove": ["link0"]}), false),
        (json!({"costs": {"mud": 2}}), false),
    ] {
        let edited = world.edit(&from_value(edit.clone()).unwrap()).unwrap();
        assert_eq!(edited.shares_roadmaps_with(&world), is_shared, "{edit}");
    }
}

#[test]
fn a_profile_with_costs_of_its_own_has_none() {
    let (mut scene, document) = town(0);
    let world = World::new(with_terrain(&mut scene, document)).unwrap();
    let profiles = [
        Profile { costs: [("mud".into(), 1.5)].into(), ..Profile::default() },
        Profile { avoid: vec!["mud".into()], ..Profile::default() },
    ];
    assert!(profiles.iter().all(|it| !world.navigator(it).unwrap().with_roadmap().unwrap().has_roadmap()));
}

#[test]
fn a_matrix_from_the_index_is_the_one_that_searches_give() {
    for (seed, mut scene) in Scene::assorted(0..8) {
        let (plain, indexed) = (World::new(scene.document()).unwrap(), World::new(scene.document()).unwrap());
        indexed.build_index(usize::MAX).unwrap();
        let (sources, targets) = (0..20).map(|_| any_query(&mut scene, 0.0)).map(|it| (it.from, it.to)).unzip();
        let query = MatrixQuery { sources, targets, snap: Some(2.0), ..MatrixQuery::default() };
        let [found, expected] = [&indexed, &plain].map(|world| world.matrix(&query).unwrap().costs.concat());
        found.into_iter().zip(expected).for_each(|(found, expected)| assert_close(found, expected, seed));
    }
}
