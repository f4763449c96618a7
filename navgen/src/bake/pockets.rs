//! Finds pockets: groups of polygons with one way in. A shortest path enters one only to end there.

use super::NONE;

/// A numbering of polygons in which each pocket is a run that starts with its mouth.
pub(super) struct Pockets {
    /// The new number of each polygon.
    pub numbers: Vec<u32>,
    /// For the mouth of a pocket, the polygon outside it; else [`NONE`].
    pub outside: Vec<u32>,
    /// The size of the pocket that each polygon is the mouth of.
    pub sizes: Vec<u32>,
}

/// `neighbors` gives the polygons beside each. Those `on_seam` may lead to another tile or level, so are in no pocket.
pub(super) fn find<I: Iterator<Item = usize>>(on_seam: &[bool], neighbors: impl Fn(usize) -> I) -> Pockets {
    let count = on_seam.len();
    let mut exits: Vec<usize> = (0..count).map(|polygon| neighbors(polygon).count()).collect();
    let (mut outside, mut sizes) = (vec![NONE; count], vec![1; count]);

    // Peel off polygons with one exit until none is left.
    let mut queue: Vec<usize> = (0..count).collect();
    let (mut peeled, mut at) = (Vec::new(), 0);
    while let Some(&polygon) = queue.get(at) {
        at += 1;
        if exits[polygon] != 1 || on_seam[polygon] {
            continue;
        }
        let Some(parent) = neighbors(polygon).find(|&neighbor| outside[neighbor] == NONE) else { continue };
        outside[polygon] = parent as u32;
        sizes[parent] += sizes[polygon];
        exits[polygon] = 0;
        exits[parent] -= 1;
        peeled.push(polygon);
        queue.push(parent);
    }

    let (mut numbers, mut next_inside, mut next_root) = (vec![0; count], vec![0; count], 0);
    let roots = (0..count).filter(|&polygon| outside[polygon] == NONE);
    for polygon in roots.chain(peeled.into_iter().rev()) {
        let next = next_inside.get_mut(outside[polygon] as usize).unwrap_or(&mut next_root);
        numbers[polygon] = *next;
        *next += sizes[polygon];
        next_inside[polygon] = numbers[polygon] + 1;
    }
    Pockets { numbers, outside, sizes }
}
