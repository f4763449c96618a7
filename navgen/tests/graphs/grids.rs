//! Square and hex grids.

use std::collections::BTreeMap;

use glam::DVec2;
use navgen::World;
use navgen::api::{
    Algorithm, Cell, FlowFieldQuery, GraphKind, Grid, GridQuery, GridSettings, GridShape, HexOrientation, MapDocument,
    MapEdit, PathQuery, PathReason, PathStatus, Point, ReachQuery, Shape,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::oracle::{dijkstra, query};
use crate::scene::{EVERYTHING, HAIR, LINKED, PLAIN, SIZE, Scene, Spot, WEIGHTED, parse, point, vector, world};

/// A map of unit tiles, with thin walls between some: full of ties, touching corners and points in line.
pub struct Tiles {
    side: u32,
    obstacles: Vec<Shape>,
}

impl Tiles {
    pub fn random(seed: u64, side: u32) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let (solid, thin) = (random.random_range(0.0..0.3), if seed.is_multiple_of(2) { 0.0 } else { 0.1 });
        let mut obstacles = Vec::new();
        for [x, y] in (0..side * side).map(|tile| [tile % side, tile / side].map(f64::from)) {
            if random.random_bool(solid) {
                obstacles.push(Shape::rect([x, y], [x + 1.0, y + 1.0]));
            } else if random.random_bool(thin) {
                let end = [[x + 1.0, y], [x, y + 1.0], [x + 0.7, y], [x + 0.2, y + 0.1]][random.random_range(0..4)];
                obstacles.push(Shape::line([[x, y], end], 0.0));
            }
        }
        Self { side, obstacles }
    }

    pub fn document(self) -> MapDocument {
        let walkable = vec![Shape::rect([0.0; 2], [f64::from(self.side); 2])];
        MapDocument { walkable, obstacles: self.obstacles, ..MapDocument::default() }
    }
}

/// A scene under a random layout of cells, and its grid.
fn gridded(scene: &mut Scene, seed: u64) -> (World, Grid) {
    let random = &mut scene.random;
    let settings = GridSettings {
        shape: if seed.is_multiple_of(3) { GridShape::Hex } else { GridShape::Square },
        cell_size: Some(random.random_range(0.9..2.0)),
        origin: Some(Point::new(random.random_range(-9.0..9.0), random.random_range(-9.0..9.0))),
        orientation: random.random_bool(0.5).then_some(HexOrientation::Flat),
        stretch: random.random_bool(0.5).then(|| random.random_range(0.6..1.5)),
    };
    let world = World::new(MapDocument { grid: Some(settings), ..scene.document() }).unwrap();
    let grid = world.grid(&GridQuery::default()).unwrap();
    (world, grid)
}

fn add(a: Cell, b: Cell) -> Cell {
    Cell([a.0[0] + b.0[0], a.0[1] + b.0[1]])
}

#[test]
fn cells_and_moves_follow_the_real_geometry() {
    for (seed, mut scene) in Scene::many(30, &[PLAIN, EVERYTHING]) {
        let (_, grid) = gridded(&mut scene, seed);
        let layout = &grid.layout;
        let center =
            |Cell([x, y])| vector(layout.center) + vector(layout.x_step) * x as f64 + vector(layout.y_step) * y as f64;
        let moves: BTreeMap<_, _> = grid.cells.iter().map(|cell| ((cell.level, cell.cell.0), cell.moves)).collect();
        assert!(grid.cells.iter().all(|cell| vector(cell.position).distance(center(cell.cell)) < 1e-9));
        let span = (-60..150).flat_map(|x| (-60..150).map(move |y| Cell([x, y])));
        for (cell, level) in span.flat_map(|cell| (0..scene.levels).map(move |level| (cell, level))) {
            let is_node = |cell: Cell| moves.contains_key(&(level, cell.0));
            // What comes within a hair of a wall may fall either way.
            let agrees = |found, to| {
                [HAIR, -HAIR].iter().any(|&depth| found == scene.is_clear(center(cell), center(to), level, depth))
            };
            assert!(agrees(is_node(cell), cell), "{seed}: {cell:?}");
            for (bit, &step) in grid.directions.iter().enumerate().filter(|_| is_node(cell)) {
                let sides = [Cell([step.0[0], 0]), Cell([0, step.0[1]])]
                    .into_iter()
                    .filter(|_| layout.shape == GridShape::Square);
                let has_cells = sides.chain([step]).all(|step| is_node(add(cell, step)));
                let found = moves[&(level, cell.0)] >> bit & 1 == 1;
                assert!(
                    if has_cells { agrees(found, add(cell, step)) } else { !found },
                    "{seed}: {cell:?} by {step:?}"
                );
            }
        }
    }
}

/// The grid's document as a plain weighted graph, less the `taken` cells.
fn edges(scene: &Scene, grid: &Grid, diagonal: bool, taken: &[usize]) -> Vec<Vec<(usize, f64)>> {
    let numbers: BTreeMap<_, _> = grid.cells.iter().map(|cell| (cell.level, cell.cell.0)).zip(0..).collect();
    let leg =
        |cell: usize, to: Point| scene.leg_cost(vector(grid.cells[cell].position), vector(to), grid.cells[cell].level);
    let mut edges = vec![Vec::new(); grid.cells.len()];
    for (from, cell) in grid.cells.iter().enumerate() {
        for (bit, &step) in grid.directions.iter().enumerate().filter(|(bit, _)| cell.moves >> bit & 1 == 1) {
            let number = |step| numbers[&(cell.level, add(cell.cell, step).0)];
            let is_diagonal = grid.layout.shape == GridShape::Square && bit % 2 == 1;
            let is_squeezed =
                || [Cell([step.0[0], 0]), Cell([0, step.0[1]])].iter().any(|&side| taken.contains(&number(side)));
            if !(is_diagonal && (!diagonal || is_squeezed())) {
                edges[from].push((number(step), leg(from, grid.cells[number(step)].position)));
            }
        }
    }
    for link in &grid.links {
        edges[link.from_node]
            .push((link.to_node, leg(link.from_node, link.from) + link.cost + leg(link.to_node, link.to)));
    }
    edges.iter_mut().for_each(|edges| edges.retain(|(to, _)| !taken.contains(to)));
    edges
}

fn costs_from(starts: &[usize], edges: &[Vec<(usize, f64)>]) -> Vec<f64> {
    dijkstra((0..edges.len()).map(|node| if starts.contains(&node) { 0.0 } else { f64::INFINITY }).collect(), edges)
}

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-3 * a.min(b)
}

#[test]
fn paths_reach_and_flow_fields_match_dijkstra() {
    for (seed, mut scene) in Scene::many(80, &[PLAIN, LINKED, WEIGHTED, EVERYTHING]) {
        let (world, grid) = gridded(&mut scene, seed);
        let graph = if grid.layout.shape == GridShape::Hex { GraphKind::Hex } else { GraphKind::Grid };
        let spot = |cell: usize| -> Spot { (vector(grid.cells[cell].position), grid.cells[cell].level) };
        let (start, diagonal) = (scene.random.random_range(0..grid.cells.len()), scene.random.random_bool(0.7));
        let (from, crowding) = (spot(start), if seed % 5 < 2 { 0.1 } else { 0.0 });
        let taken: Vec<_> = (0..grid.cells.len())
            .filter(|&cell| scene.random.random_bool(crowding) && cell != start && spot(cell).1 == from.1)
            .collect();
        let blocked: Vec<_> = taken.iter().chain([&start]).map(|&cell| grid.cells[cell].position).collect();
        let edges = edges(&scene, &grid, diagonal, &taken);
        let costs = costs_from(&[start], &edges);

        for goal in (0..grid.cells.len()).step_by(41) {
            let asked = PathQuery { graph, diagonal, blocked: blocked.clone(), ..query(from, spot(goal)) };
            for (algorithm, smooth) in [(Algorithm::Best, false), (Algorithm::Astar, false), (Algorithm::Best, true)] {
                let path = world.path(&PathQuery { algorithm, smooth, ..asked.clone() }).unwrap();
                scene.assert_walkable(&path, from, (seed, goal));
                assert_eq!(path.status == PathStatus::Complete, costs[goal].is_finite(), "{seed} {goal}");
                assert!(
                    smooth || costs[goal].is_infinite() || is_close(path.cost, costs[goal]),
                    "{seed} {goal} {algorithm:?}"
                );
                assert_eq!(path.cells.is_some(), !smooth);
            }
        }

        let max_cost = 15.0;
        let asked = ReachQuery {
            from: point(from.0),
            from_level: from.1,
            max_cost,
            graph,
            diagonal: Some(diagonal),
            blocked: blocked.clone(),
            ..Default::default()
        };
        let reached = world.reach(&asked).unwrap().cells;
        assert!(reached.is_sorted_by_key(|cell| cell.cost));
        for (cell, &cost) in grid.cells.iter().zip(&costs).filter(|(_, cost)| !is_close(**cost, max_cost)) {
            let found = reached
                .iter()
                .find(|other| (other.cell, other.level, other.position) == (cell.cell, cell.level, cell.position));
            assert!(
                found.map_or(cost > max_cost, |found| cost < max_cost && is_close(found.cost, cost)),
                "{seed}: {cell:?}"
            );
        }

        let mut reversed = vec![Vec::new(); edges.len()];
        for (from, edges) in edges.iter().enumerate().filter(|(from, _)| !taken.contains(from)) {
            edges.iter().for_each(|&(to, cost)| reversed[to].push((from, cost)));
        }
        let goals = [start, (start / 2..).find(|cell| !taken.contains(cell)).unwrap()];
        let asked = FlowFieldQuery {
            goals: goals.map(|goal| point(spot(goal).0)).into(),
            goal_levels: goals.map(|goal| spot(goal).1).into(),
            level: from.1,
            diagonal: Some(diagonal),
            blocked,
            ..Default::default()
        };
        let (field, costs) = (world.flow_field(&asked).unwrap(), costs_from(&goals, &reversed));
        for (number, cell) in grid.cells.iter().enumerate().filter(|(_, cell)| cell.level == from.1) {
            let entry = (cell.cell.0[1] - field.first.0[1]) as usize * field.width
                + (cell.cell.0[0] - field.first.0[0]) as usize;
            assert!(is_close(field.costs[entry].unwrap_or(f64::INFINITY), costs[number]), "{seed}: {cell:?}");
            let Some(direction) = field.directions[entry].map(vector) else { continue };
            let leads_on = |&(to, cost): &(usize, f64)| {
                (spot(to).0 - spot(number).0).normalize().distance(direction) < 1e-9
                    && is_close(costs[to] + cost, costs[number])
            };
            let stays = goals.contains(&number) || field.links.iter().any(|link| link.cell == cell.cell);
            assert!(
                if stays { direction == DVec2::ZERO } else { edges[number].iter().any(leads_on) },
                "{seed}: {cell:?}"
            );
        }
    }
}

#[test]
fn jump_point_search_is_as_short_as_astar_among_thin_walls() {
    for seed in 0..40 {
        let side = if seed < 4 { 150 } else { 24 };
        let (world, mut random) =
            (World::new(Tiles::random(seed, side).document()).unwrap(), Pcg64::seed_from_u64(seed));
        for round in 0..100 {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| f64::from(random.random_range(0..side)) + 0.5));
            let asked = PathQuery {
                graph: GraphKind::Grid,
                cell_size: Some(1.0),
                smooth: false,
                diagonal: round % 3 > 0,
                ..PathQuery::new(from, to)
            };
            let [jumped, plain] = [Algorithm::Best, Algorithm::Astar]
                .map(|algorithm| world.path(&PathQuery { algorithm, ..asked.clone() }).unwrap());
            assert!(
                jumped.status == plain.status && (jumped.cost - plain.cost).abs() < 1e-9,
                "{seed}: {jumped:?}, not {plain:?}"
            );
            assert_eq!(jumped.cells.map(|cells| cells.len()), plain.cells.map(|cells| cells.len()));
        }
    }
}

#[test]
fn cells_whose_centres_lie_on_walls_do_not_leak() {
    for wall in [json!({"line": {"points": [[4.5, -1], [4.5, 11]]}}), json!({"line": {"points": [[-1, -1], [11, 11]]}})]
    {
        let world = world(json!({"walkable": [{"rect": {"min": [0, 0], "max": [10, 10]}}], "obstacles": [wall]}));
        for (from, side) in [([1.5, 8.5], -1.0), ([8.5, 1.5], 1.0)] {
            let cells = world
                .reach(&parse(json!({"from": from, "max_cost": 99, "graph": "grid", "cell_size": 1})))
                .unwrap()
                .cells;
            let beyond = |at: Point| side * (at.x - if wall["line"]["points"][0][0] == 4.5 { 4.5 } else { at.y }) < 0.0;
            assert!(cells.len() >= 40 && !cells.iter().any(|cell| beyond(cell.position)), "{wall}");
        }
    }
}

#[test]
fn a_cell_is_free_for_a_body_that_just_fits() {
    let world = world(
        json!({"walkable": [{"rect": {"min": [0.1, 0.1], "max": [10.1, 5.1]}}], "grid": {"cell_size": 1, "origin": [0.1, 0.1]}}),
    );
    let count = |radius| world.grid(&GridQuery { radius, ..GridQuery::default() }).unwrap().cells.len();
    assert_eq!([count(0.5), count(0.51)], [50, 24]);
}

#[test]
fn taken_cells_are_walked_round_and_approached() {
    let world = world(json!({"walkable": [{"rect": {"min": [0, 0], "max": [9, 3]}}], "grid": {"cell_size": 1}}));
    let ask = |blocked: &[[f64; 2]], partial| {
        world
            .path(&parse(
                json!({"from": [0.5, 0.5], "to": [8.5, 0.5], "graph": "grid", "blocked": blocked, "partial": partial}),
            ))
            .unwrap()
    };
    assert!(ask(&[[4.5, 0.5], [4.5, 1.5]], true).points.iter().any(|point| point.y > 2.0));
    let beside = ask(&[[8.5, 0.5]], true);
    assert_eq!(
        (beside.status, beside.reason, beside.points[1]),
        (PathStatus::Partial, Some(PathReason::ToBlocked), Point::new(7.5, 0.5))
    );
    let diagonal_wall = [[3.5, 0.5], [4.5, 1.5], [5.5, 2.5]];
    assert_eq!(ask(&diagonal_wall, true).points.last(), Some(&Point::new(4.5, 2.5)));
    let refused = ask(&diagonal_wall, false);
    assert_eq!((refused.status, refused.reason), (PathStatus::None, Some(PathReason::Disconnected)));
}

#[test]
fn every_graph_follows_edits_and_avoid() {
    let open = world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [SIZE, 10]}}],
        "obstacles": [{"id": "door", "line": {"points": [[20, 0], [20, 10]]}, "enabled": false}],
        "areas": [{"type": "water", "rect": {"min": [10, 0], "max": [12, 10]}}],
    }));
    let shut = open.edit(&MapEdit { enable: vec!["door".into()], ..MapEdit::default() }).unwrap();
    for graph in [GraphKind::Grid, GraphKind::Hex, GraphKind::Waypoints] {
        let asked = PathQuery { graph, radius: 0.3, ..PathQuery::new([2.0, 5.0], [38.0, 5.0]) };
        let dry = PathQuery { avoid: vec!["water".into()], ..asked.clone() };
        let ends = [(&open, &asked), (&shut, &asked), (&open, &dry), (&open, &asked)]
            .map(|(world, asked)| world.path(asked).unwrap().points.last().unwrap().x);
        assert!(
            ends.iter().zip([38.0, 19.7, 10.0, 38.0]).all(|(end, expected)| (end - expected).abs() < 0.31),
            "{graph:?}: {ends:?}"
        );
    }
}
