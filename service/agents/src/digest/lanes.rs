//! Hashes several values side by side. Each step of one digest waits for the last, which leaves most of a core idle.

use std::mem::take;
use std::ops::Range;

use super::feed::{Feed, Mixer};
use super::{ROTATION, step};
use crate::rng::mix;

const LANES: usize = 4;
/// The words that a lane holds back at most.
const ROOM: usize = 256;

/// A digest whose latest words are yet to be mixed in.
pub(crate) struct Lane {
    state: u64,
    /// The marks since the last word.
    marks: u64,
    count: usize,
    words: [u64; ROOM],
}

/// The wrapping sum of the hashes that a [`Digest`](super::Digest) would give for some items.
#[inline]
pub(crate) fn sum_of_hashes(items: Range<usize>, write: impl Fn(usize, &mut Feed<Lane>)) -> u64 {
    let mut lanes = [(); LANES].map(|()| Feed(Lane { state: 0, marks: 0, count: 0, words: [0; ROOM] }));
    let mut sum = 0_u64;
    for first in items.clone().step_by(LANES) {
        let used = LANES.min(items.end - first);
        for (item, lane) in (first..).zip(&mut lanes[..used]) {
            write(item, lane);
        }
        let shared = lanes.iter().fold(ROOM, |least, lane| least.min(lane.0.count));
        let mut states = lanes.each_ref().map(|lane| lane.0.state);
        for word in 0..shared {
            for (state, lane) in states.iter_mut().zip(&lanes) {
                *state = step(*state, lane.0.words[word]);
            }
        }
        for (state, Feed(lane)) in states.into_iter().zip(&mut lanes[..used]) {
            sum = sum.wrapping_add(mix(steps(state, &lane.words[shared..lane.count]) ^ lane.marks));
            (lane.state, lane.marks, lane.count) = (0, 0, 0);
        }
    }
    sum
}

fn steps(state: u64, words: &[u64]) -> u64 {
    words.iter().copied().fold(state, step)
}

impl Lane {
    #[cold]
    #[inline(never)]
    fn catch_up(&mut self) {
        self.state = steps(self.state, &self.words);
    }
}

impl Mixer for Lane {
    #[inline(always)]
    fn add(&mut self, word: u64) {
        // A mark on the state comes to the same as one on the next word, rotated as the state would be.
        let (word, mut count) = (word ^ take(&mut self.marks).rotate_left(ROTATION), self.count);
        if count >= ROOM {
            self.catch_up();
            count = 0;
        }
        (self.words[count], self.count) = (word, count + 1);
    }

    #[inline(always)]
    fn mark(&mut self, field: u64) {
        self.marks ^= field;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digest::Digest;

    #[test]
    fn lanes_give_the_hashes_of_plain_digests_at_any_length() {
        // An empty array has no word, so that its mark is the last thing.
        let (values, nothing): (Vec<Vec<usize>>, [u8; 0]) = ((0..11).map(|it| (0..it * 85).collect()).collect(), []);
        for end in 1..=values.len() {
            let plain = |value| Digest::of(value).field("half", &0.5).field("end", &nothing).hash();
            let sum = sum_of_hashes(1..end, |item, lane| {
                lane.value(&values[item]);
                lane.field("half", &0.5);
                lane.field("end", &nothing);
            });
            assert_eq!(sum, values[1..end].iter().map(plain).fold(0, u64::wrapping_add));
        }
    }
}
