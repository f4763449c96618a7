//! Where a search that goes from polygon to polygon crosses between two.

use glam::DVec2;
use navgen::mesh::Edge;

/// The share of an edge at which the shortest way from `from` to `aim` touches it.
pub(super) fn crossing(edge: &Edge, from: DVec2, aim: DVec2) -> f64 {
    let (along, from, aim) = (edge.to - edge.from, from - edge.from, aim - edge.from);
    // Unsigned heights mirror an aim on the near side to the far one, and the least number keeps them from being 0.
    let [before, after] = [from, aim].map(|point| along.perp_dot(point).abs() + 1e-100);
    ((along.dot(from) * after + along.dot(aim) * before) / ((before + after) * along.length_squared())).clamp(0.0, 1.0)
}
