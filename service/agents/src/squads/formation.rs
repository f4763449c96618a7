//! The shapes in which a group stands, as offsets from their centre: forwards along x, and to the left along y.

use glam::DVec2;
use navd_api::Formation;
use rstar::RTree;

pub(super) fn middle(points: &[DVec2]) -> DVec2 {
    points.iter().sum::<DVec2>() / points.len() as f64
}

/// Ranks from the front, each centred.
pub(super) fn offsets(formation: Formation, count: usize, spacing: f64) -> Vec<DVec2> {
    let width = |rank: usize| match formation {
        Formation::Line => count,
        Formation::Column => 1,
        Formation::Wedge => rank + 1,
        _ => (count - 1).isqrt() + 1,
    };
    let (mut offsets, mut rank) = (Vec::with_capacity(count), 0);
    while offsets.len() < count {
        let width = width(rank).min(count - offsets.len());
        let place = |file: usize| DVec2::new(-(rank as f64), file as f64 - (width - 1) as f64 / 2.0) * spacing;
        offsets.extend((0..width).map(place));
        rank += 1;
    }
    centred(&offsets, 1.0)
}

/// As they stand, or scaled so that the middling distance to a nearest neighbour is `spacing`.
pub(super) fn kept(positions: &[DVec2], spacing: Option<f64>) -> Vec<DVec2> {
    let present = || {
        let tree = RTree::bulk_load(positions.iter().map(DVec2::to_array).collect());
        let nearest =
            |point: &DVec2| Some(point.distance((*tree.nearest_neighbor_iter(point.to_array()).nth(1)?).into()));
        let mut gaps: Vec<_> = positions.iter().filter_map(nearest).collect();
        gaps.sort_by(f64::total_cmp);
        gaps.get(gaps.len() / 2).copied()
    };
    // A heap has no spacing to scale.
    let scale = spacing.and_then(|spacing| Some(spacing / present().filter(|&gap| gap > 1e-3 * spacing)?));
    centred(positions, scale.unwrap_or(1.0))
}

fn centred(points: &[DVec2], scale: f64) -> Vec<DVec2> {
    let middle = middle(points);
    points.iter().map(|&point| (point - middle) * scale).collect()
}
