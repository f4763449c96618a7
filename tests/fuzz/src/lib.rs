//! Turns a fuzzer's bytes into maps, edits and commands that are mostly valid, so that they get past the checks.

pub mod levels;
pub mod maps;
pub mod sessions;

use arbitrary::{Result, Unstructured};
use navgen::Options;
use navgen::api::Limits;
use serde_json::{Value, json};

/// Limits small enough that nothing within them should be slow.
pub fn options() -> Options {
    let mut limits = Limits::default();
    (limits.unpacked_bytes, limits.cells, limits.vertices, limits.agents) = (1 << 20, 1 << 16, 5_000, 64);
    limits.triangles = 5_000;
    Options { limits, cache_bytes: 16 << 20, ..Options::default() }
}

/// Up to `most` things.
pub fn several<T>(
    input: &mut Unstructured,
    most: usize,
    mut one: impl FnMut(&mut Unstructured) -> Result<T>,
) -> Result<Vec<T>> {
    (0..input.int_in_range(0..=most)?).map(|_| one(input)).collect()
}

/// A number from 0 to 16 on a coarse lattice, so that shapes often touch, and now and then just off it.
pub fn number(input: &mut Unstructured) -> Result<f64> {
    let nudge = match input.int_in_range(0..=15)? {
        13 => 1e-9,
        14 => -2e-5,
        15 => f64::from(input.arbitrary::<u16>()?) / 65_536.0,
        _ => 0.0,
    };
    Ok(f64::from(input.int_in_range(0..=32u8)?) / 2.0 + nudge)
}

pub fn point(input: &mut Unstructured) -> Result<Value> {
    Ok(json!([number(input)?, number(input)?]))
}

/// Mostly 0, and sometimes 1.
pub fn level(input: &mut Unstructured) -> Result<i32> {
    Ok(i32::from(input.int_in_range(0..=7)? == 7))
}
