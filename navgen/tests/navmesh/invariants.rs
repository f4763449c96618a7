//! What is true of every mesh.

use geo::{Area, BooleanOps, LineString, MultiPolygon, Polygon, unary_union};
use glam::DVec2;
use navgen::mesh::Mesh;
use navgen::{Profile, World};

use crate::scenes::Scene;

pub fn mesh(world: &World, radius: f64) -> std::sync::Arc<Mesh> {
    world.navigator(&Profile { radius, ..Profile::default() }).unwrap().mesh().clone()
}

pub fn check(mesh: &Mesh) {
    for polygon in mesh.polygons() {
        let edges: Vec<_> = mesh.edges(polygon).collect();
        let center = edges.iter().map(|edge| edge.from).sum::<DVec2>() / edges.len() as f64;
        assert!(mesh.locate(center, mesh.level(polygon)).is_some());
        for edge in &edges {
            assert!(edges.iter().all(|other| (edge.to - edge.from).perp_dot(other.from - edge.from) >= 0.0), "convex");
            let Some(twin) = edge.twin.map(|twin| mesh.edge(twin)) else { continue };
            assert_eq!((twin.from, twin.to, twin.twin), (edge.to, edge.from, Some(edge.id)));
            assert_eq!(mesh.island(mesh.polygon_of(twin.id)), mesh.island(polygon));
        }
    }
}

#[test]
fn polygons_are_convex_and_joined_and_walls_are_where_they_should_be() {
    for (seed, scene) in Scene::assorted(0..64) {
        let world = World::new(if seed % 3 == 0 { scene.with_doors() } else { scene.document() }).unwrap();
        for radius in [0.0, 0.13, 0.6, 2.5] {
            let mesh = mesh(&world, radius);
            check(&mesh);
            for wall in mesh.polygons().flat_map(|polygon| mesh.edges(polygon)).filter(|edge| edge.twin.is_none()) {
                let clearance = scene.clearance(wall.from.midpoint(wall.to), wall.from.midpoint(wall.to));
                assert!(
                    (radius - 1e-4..1.09 * radius + 1e-4).contains(&clearance),
                    "{seed} {radius} {wall:?} {clearance}"
                );
            }
        }
    }
}

#[test]
fn the_mesh_has_the_area_of_the_free_space() {
    let polygon = |ring: &[DVec2]| Polygon::new(LineString::from_iter(ring.iter().map(|it| it.to_array())), Vec::new());
    for (seed, scene) in Scene::assorted(100..132) {
        let room = MultiPolygon(vec![geo::Rect::new([0.0; 2], [scene.size; 2]).to_polygon()]);
        let blocked = unary_union(&scene.obstacles.iter().map(|ring| polygon(ring)).collect::<Vec<_>>());
        let expected = room.difference(&blocked).unsigned_area();
        for document in [scene.document(), scene.with_doors()] {
            let area = World::new(document).unwrap().summary().stats.area;
            assert!((area - expected).abs() < 1e-5 * expected, "seed {seed}: {area} against {expected}");
        }
    }
}
