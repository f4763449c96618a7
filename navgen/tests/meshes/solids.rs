//! Meshes to test on, with y up.

use glam::{DMat4, DVec2};
use navgen::World;
use navgen::api::{MapDocument, Path, PathQuery, PathStatus, TriangleMesh};
use serde_json::{Value, json};

/// As many seeds as this, or as `NAVD_SEEDS` says.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("NAVD_SEEDS").map_or(count, |count| count.parse().unwrap())
}

/// A closed solid over a convex ring that is counter-clockwise in plan. Each corner has its own top.
pub fn prism(ring: &[[f64; 2]], low: f64, highs: &[f64]) -> TriangleMesh {
    let top = ring.iter().zip(highs.iter().cycle()).map(|(&[x, z], &y)| [x, y, z]);
    let (vertices, n): (Vec<_>, _) = (top.chain(ring.iter().map(|&[x, z]| [x, low, z])).collect(), ring.len() as u32);
    let caps = (1..n - 1).map(|i| [0, i + 1, i]).chain((1..n - 1).map(|i| [n, n + i, n + i + 1]));
    let sides = (0..n).flat_map(|i| [[i, (i + 1) % n, n + i], [(i + 1) % n, n + (i + 1) % n, n + i]]);
    TriangleMesh::new(vertices, caps.chain(sides).collect::<Vec<_>>())
}

pub fn ramp([x0, z0, x1, z1]: [f64; 4], low: f64, [from, to]: [f64; 2]) -> TriangleMesh {
    prism(&[[x0, z0], [x1, z0], [x1, z1], [x0, z1]], low, &[from, to, to, from])
}

pub fn block(plan: [f64; 4], low: f64, high: f64) -> TriangleMesh {
    ramp(plan, low, [high; 2])
}

/// 20 by 10, with its top at 0.
pub fn slab() -> TriangleMesh {
    block([0.0, 0.0, 20.0, 10.0], -1.0, 0.0)
}

/// A surface with no thickness that looks up, from z = 0 to 10, through points of (x, y).
pub fn strip(profile: &[[f64; 2]]) -> TriangleMesh {
    let vertices: Vec<_> = profile.iter().flat_map(|&[x, y]| [[x, y, 0.0], [x, y, 10.0]]).collect();
    let triangles =
        (0..profile.len() as u32 - 1).map(|i| 2 * i).flat_map(|i| [[i, i + 1, i + 2], [i + 1, i + 3, i + 2]]);
    TriangleMesh::new(vertices, triangles.collect::<Vec<_>>())
}

pub fn reversed(mesh: &TriangleMesh) -> TriangleMesh {
    TriangleMesh { triangles: mesh.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect(), ..mesh.clone() }
}

/// The same mesh, written mirrored and placed by a transform that mirrors it back.
pub fn mirrored(mesh: &TriangleMesh) -> TriangleMesh {
    let vertices = mesh.vertices.iter().map(|&[x, y, z]| [-x, y, z]).collect();
    let transform = mesh.transform.map_or(DMat4::IDENTITY, |it| DMat4::from_cols_array(&it));
    let transform = Some((transform * DMat4::from_scale([-1.0, 1.0, 1.0].into())).to_cols_array());
    TriangleMesh { vertices, transform, ..reversed(mesh) }
}

/// One mesh of several that have one transform, with three vertices of its own for each triangle.
pub fn soup(meshes: &[TriangleMesh]) -> TriangleMesh {
    let corners =
        meshes.iter().flat_map(|mesh| mesh.triangles.as_flattened().iter().map(|&it| mesh.vertices[it as usize]));
    let vertices: Vec<_> = corners.collect();
    let triangles: Vec<_> = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    TriangleMesh { transform: meshes[0].transform, ..TriangleMesh::new(vertices, triangles) }
}

/// `more` has the document's other fields.
pub fn document(meshes: &[TriangleMesh], more: Value) -> MapDocument {
    MapDocument { meshes: meshes.to_vec(), ..serde_json::from_value(more).unwrap() }
}

pub fn bake_with(meshes: &[TriangleMesh], more: Value) -> World {
    World::new(document(meshes, more)).unwrap()
}

pub fn bake(meshes: &[TriangleMesh]) -> World {
    bake_with(meshes, json!({}))
}

pub fn edited(world: &World, edit: Value) -> World {
    world.edit(&serde_json::from_value(edit).unwrap()).unwrap()
}

pub fn query([x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3], radius: f64) -> PathQuery {
    PathQuery {
        from_height: Some(y0),
        to_height: Some(y1),
        radius,
        partial: false,
        ..PathQuery::new([x0, z0], [x1, z1])
    }
}

pub fn way(world: &World, from: [f64; 3], to: [f64; 3]) -> Path {
    world.path(&query(from, to, 0.4)).unwrap()
}

pub fn is_joined(world: &World, from: [f64; 3], to: [f64; 3]) -> bool {
    way(world, from, to).status == PathStatus::Complete
}

/// Whether the way from x = 2 to x = 18 is straight, at every radius. It ends at this height.
pub fn is_crossed(world: &World, height: f64) -> bool {
    let lengths =
        [0.0, 0.4].map(|radius| world.path(&query([2.0, 0.0, 5.0], [18.0, height, 5.0], radius)).unwrap().length);
    assert!(lengths.iter().all(|&it| it == 0.0) || lengths.iter().all(|it| (it - 16.0).abs() < 1e-6), "{lengths:?}");
    lengths[0] > 0.0
}

pub fn area(world: &World) -> f64 {
    world.summary().stats.area
}

pub fn warnings(world: &World) -> Vec<String> {
    world.summary().warnings.into_iter().map(|warning| warning.code).collect()
}

pub fn plan(path: &Path) -> Vec<DVec2> {
    path.points.iter().map(|point| DVec2::new(point.x, point.y)).collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
