//! Random numbers that depend on the seed, the agent and the tick alone, and so need no saving.

use glam::DVec2;

/// A SplitMix64 stream. Its start is worked out at each draw, as every turn makes one and few draw from it.
#[derive(Debug)]
pub(crate) struct Rng {
    key: u64,
    tick: u64,
    draws: u64,
}

impl Rng {
    pub fn new(seed: u64, agent_key: u64, tick: u64) -> Self {
        Self { key: seed ^ agent_key, tick, draws: 0 }
    }

    /// Uniform from 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        self.draws += 1;
        let start = mix(mix(self.key).wrapping_add(self.tick));
        (mix(start.wrapping_add(self.draws.wrapping_mul(0x9e37_79b9_7f4a_7c15))) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform from -1 up to 1.
    pub fn signed(&mut self) -> f64 {
        2.0 * self.unit() - 1.0
    }

    /// Uniform over the square from `[-1, -1]` to `[1, 1]`.
    pub fn square(&mut self) -> DVec2 {
        DVec2::new(self.signed(), self.signed())
    }
}

/// Scatters the bits of a number, one to one.
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
