//! Sorts floors into layers that never lie over themselves, by flooding from the lowest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::Lists;

const UNSET: u32 = u32::MAX;

/// How floors stand to each other, as pairs of their numbers. Pairs may repeat.
#[derive(Clone, Default)]
pub(super) struct Relations {
    /// One can be walked onto from the other, and they had best share a layer.
    pub joined: Vec<[u32; 2]>,
    /// The first lies under the second.
    pub stacked: Vec<[u32; 2]>,
    /// They touch in plan, and must not run together.
    pub apart: Vec<[u32; 2]>,
}

fn both_ways(pairs: &[[u32; 2]]) -> impl Iterator<Item = [u32; 2]> + Clone {
    pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]])
}

/// Floors in connected layers.
pub(super) struct Layers {
    /// The layer of each floor.
    pub of_floor: Vec<u32>,
    /// For each layer, the least level that is above all that it lies over, and is not that of one that it touches.
    pub levels: Vec<u32>,
}

/// `heights` has the lowest point of each floor.
pub(super) fn layers(heights: &[f64], relations: &Relations) -> Layers {
    let count = heights.len();
    let joined = Lists::new(count, both_ways(&relations.joined));
    let rivals = Lists::new(count, both_ways(&relations.apart).chain(both_ways(&relations.stacked)));
    let above = Lists::new(count, relations.stacked.iter().copied());
    let mut by_height: Vec<u32> = (0..count as u32).collect();
    by_height.sort_by(|&a, &b| heights[a as usize].total_cmp(&heights[b as usize]));
    let (mut ranks, mut waits) = (vec![0; count], vec![0u32; count]);
    by_height.iter().enumerate().for_each(|(rank, &floor)| ranks[floor as usize] = rank);
    relations.stacked.iter().for_each(|&[_, upper]| waits[upper as usize] += 1);

    // A floor waits until all that is under it has a level.
    let mut ready: BinaryHeap<_> = (0..count).filter(|&it| waits[it] == 0).map(|it| Reverse(ranks[it])).collect();
    let (mut layers, mut least_levels) = (Layers { of_floor: vec![UNSET; count], levels: Vec::new() }, vec![0; count]);
    let (mut members, mut taken, mut rest) = (Vec::new(), Vec::new(), 0..count);
    // Slopes can lie over each other in a ring. Then none is ready, and the lowest goes first.
    while let Some(rank) = ready.pop().map(|rank| rank.0).or_else(|| rest.next()) {
        let (layer, seed, of_floor) = (layers.levels.len() as u32, by_height[rank], &mut layers.of_floor);
        if of_floor[seed as usize] != UNSET {
            continue;
        }
        of_floor[seed as usize] = layer;
        members.clear();
        members.push(seed);
        let mut at = 0;
        while let Some(&floor) = members.get(at) {
            at += 1;
            for &next in joined.of(floor) {
                let is_free = of_floor[next as usize] == UNSET && waits[next as usize] == 0;
                if is_free && rivals.of(next).iter().all(|&rival| of_floor[rival as usize] != layer) {
                    of_floor[next as usize] = layer;
                    members.push(next);
                }
            }
        }
        let earlier = members.iter().flat_map(|&floor| rivals.of(floor)).map(|&rival| of_floor[rival as usize]);
        taken.clear();
        taken.extend(earlier.filter(|&other| other < layer).map(|other| layers.levels[other as usize]));
        taken.sort_unstable();
        let least = members.iter().map(|&floor| least_levels[floor as usize]).max().unwrap_or(0);
        let level = taken.iter().fold(least, |level, &taken| level + u32::from(taken == level));
        layers.levels.push(level);
        for upper in members.iter().flat_map(|&floor| above.of(floor)).map(|&upper| upper as usize) {
            least_levels[upper] = least_levels[upper].max(level + 1);
            waits[upper] -= 1;
            ready.extend((waits[upper] == 0).then_some(Reverse(ranks[upper])));
        }
    }
    layers
}
