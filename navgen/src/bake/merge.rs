//! Merges triangles into convex polygons by dropping diagonals, the longest first (Hertel and Mehlhorn).

use smallvec::SmallVec;

use super::NONE;
use super::triangulate::Triangles;

/// Searches look at every side of each polygon that they enter, so larger ones stop paying.
const MAX_SIDES: usize = 12;

/// The polygons, each as its half-edges counter-clockwise.
pub(super) fn merge(triangles: &Triangles) -> Vec<SmallVec<[u32; MAX_SIDES]>> {
    let Triangles { origins, twins, face_of, .. } = triangles;
    let count = origins.len();
    let mut next: Vec<usize> = (0..count).map(|edge| edge - edge % 3 + (edge + 1) % 3).collect();
    let mut previous: Vec<usize> = (0..count).map(|edge| edge - edge % 3 + (edge + 2) % 3).collect();
    let along: Vec<_> = (0..count).map(|edge| origins[next[edge]] - origins[edge]).collect();
    let stays_convex = |arriving: usize, leaving: usize| {
        let turn = along[arriving].perp_dot(along[leaving]);
        turn > 0.0 || (turn == 0.0 && along[arriving].dot(along[leaving]) > 0.0)
    };

    let is_diagonal = |&edge: &usize| {
        twins[edge] != NONE && edge < twins[edge] as usize && face_of[edge / 3] == face_of[twins[edge] as usize / 3]
    };
    let longest_first = |edge: usize| u128::from(!(along[edge].length_squared() as u64)) << 32 | edge as u128;
    let mut diagonals: Vec<u128> = (0..count).filter(is_diagonal).map(longest_first).collect();
    diagonals.sort_unstable();

    let mut is_taken = vec![false; count];
    for edge in diagonals.into_iter().map(|key| key as u32 as usize) {
        let twin = twins[edge] as usize;
        let joins = [(previous[edge], next[twin]), (previous[twin], next[edge])];
        let sides = |first: usize| cycle(&next, first).count();
        if joins.iter().all(|&(a, b)| stays_convex(a, b)) && sides(edge) + sides(twin) - 2 <= MAX_SIDES {
            for (arriving, leaving) in joins {
                next[arriving] = leaving;
                previous[leaving] = arriving;
            }
            is_taken[edge] = true;
            is_taken[twin] = true;
        }
    }

    let mut polygons = Vec::new();
    for first in 0..count {
        if !is_taken[first] {
            let edges = cycle(&next, first).inspect(|&edge| is_taken[edge] = true);
            polygons.push(edges.map(|edge| edge as u32).collect());
        }
    }
    polygons
}

fn cycle(next: &[usize], first: usize) -> impl Iterator<Item = usize> + '_ {
    std::iter::successors(Some(first), move |&edge| Some(next[edge]).filter(|&edge| edge != first))
}
