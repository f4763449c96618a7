//! Who takes which slot.

use glam::DVec2;
use navgen::Bounds;

/// In a group of up to this many, every two ways are tested for crossing, in at most so many rounds.
const MOST_UNTANGLED: usize = 400;
const MOST_ROUNDS: usize = 32;

/// The slot for each position, among as many that look along `heading`.
pub(super) fn deal(positions: &[DVec2], slots: &[DVec2], heading: DVec2) -> Vec<usize> {
    let upright = |points: &[DVec2]| -> Vec<(DVec2, usize)> {
        points.iter().map(|&point| DVec2::new(heading.x, -heading.y).rotate(point)).zip(0..).collect()
    };
    let (mut takers, mut taken, mut dealt) = (upright(positions), upright(slots), vec![0; positions.len()]);
    halve(&mut takers, &mut taken);
    takers.iter().zip(&taken).for_each(|(&(_, taker), &(_, slot))| dealt[taker] = slot);
    if positions.len() <= MOST_UNTANGLED {
        untangle(positions, slots, &mut dealt);
    }
    dealt
}

/// Orders both alike: the left half of the one takes the left half of the other, and so on.
fn halve(takers: &mut [(DVec2, usize)], slots: &mut [(DVec2, usize)]) {
    if slots.len() < 2 {
        return;
    }
    let (size, half) = (Bounds::of(slots.iter().map(|slot| slot.0)).size(), slots.len() / 2);
    // The slant parts those of one rank by their files, which rounding alone would shuffle.
    let axis = if size.x > size.y { DVec2::new(1.0, 1e-3) } else { DVec2::new(1e-3, 1.0) };
    for points in [&mut *takers, &mut *slots] {
        points.select_nth_unstable_by(half, |a, b| a.0.dot(axis).total_cmp(&b.0.dot(axis)).then(a.1.cmp(&b.1)));
    }
    let (takers, slots) = (takers.split_at_mut(half), slots.split_at_mut(half));
    halve(takers.0, slots.0);
    halve(takers.1, slots.1);
}

/// Two whose ways cross swap their slots. That shortens the sum of all ways, so it comes to an end.
fn untangle(positions: &[DVec2], slots: &[DVec2], dealt: &mut [usize]) {
    let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    for _ in 0..MOST_ROUNDS {
        let mut is_tangled = false;
        for (one, other) in (0..dealt.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let [first, second] = [one, other].map(|member| [positions[member], slots[dealt[member]]]);
            if parts(first, second) && parts(second, first) {
                dealt.swap(one, other);
                is_tangled = true;
            }
        }
        if !is_tangled {
            return;
        }
    }
}
