//! What a map's flat shapes are in space: its floors are sheets, and its obstacles walls as tall as an agent.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::solid::Solid;
use crate::Result;
use crate::geometry::ring_sides;
use crate::source::{Piece, Role, Source};

/// One for each enabled floor, and for each enabled obstacle that blocks sight, with its id.
pub(super) fn solids(source: &Source) -> impl Iterator<Item = Result<(Solid, Option<Arc<str>>)>> {
    let floors =
        source.shapes(Role::Floor).map(|(shape, _)| (shape, source.floor_triangles(shape, &source.layout.frame)));
    let obstacles = source.shapes(Role::Obstacle).filter(|(shape, _)| shape.blocks_sight);
    let obstacles =
        obstacles.map(|(shape, pieces)| (shape, Ok(pieces.iter().flat_map(|it| walls(source, it)).collect())));
    floors.chain(obstacles).map(|(shape, triangles)| Ok((Solid::of(&triangles?), shape.id.as_deref().map(Arc::from))))
}

/// They reach from the lowest floor under the outline to above the highest.
fn walls(source: &Source, piece: &Piece) -> Vec<[DVec3; 3]> {
    let ring: Vec<DVec2> = piece.ring.iter().map(|&corner| source.layout.frame.to_plane(corner)).collect();
    let floors: Vec<f64> = ring.iter().map(|&corner| source.ground().height_at(corner, piece.level)).collect();
    let [low, high] = [f64::min, f64::max].map(|pick| floors.iter().copied().reduce(pick).unwrap_or(0.0));
    let top = high + source.settings.body().height;
    let wall = |[a, b]: [DVec2; 2]| {
        [[a.extend(low), b.extend(low), b.extend(top)], [a.extend(low), b.extend(top), a.extend(top)]]
    };
    ring_sides(&ring).flat_map(wall).collect()
}
