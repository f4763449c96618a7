//! Agents on joined levels, and on floors that lie over each other.

mod cuts;
pub mod meshes;
mod stairs;

use serde_json::{Value, json};

use crate::session::{rect, with};

/// The steepest slope of [`tower`].
pub const SLOPE: f64 = 0.25;

/// The floors of [`tower`]: each one's level, its corners, and the heights at the two ends of its length.
pub const FLOORS: [(i32, [f64; 4], [f64; 2]); 6] = [
    (0, [0.0, 0.0, 30.0, 30.0], [0.0, 0.0]),
    (1, [8.0, 4.0, 20.0, 8.0], [0.0, 3.0]),
    (2, [20.0, 4.0, 26.0, 26.0], [3.0, 3.0]),
    (2, [4.0, 20.0, 20.0, 26.0], [3.0, 3.0]),
    (3, [4.0, 8.0, 8.0, 20.0], [6.0, 3.0]),
    (3, [4.0, 2.0, 16.0, 8.0], [6.0, 6.0]),
];

/// A ramp that rises from the middle of a hall to a gallery, and another from there to a deck over the first. The
/// join at the top of the first is drawn on, far past where it holds. A pinned scenario plays in it.
pub fn tower() -> Value {
    let floor = |(level, [x0, y0, x1, y1], [first, last]): (i32, [f64; 4], [f64; 2])| {
        let heights = if x1 - x0 > y1 - y0 { [first, last, last, first] } else { [first, first, last, last] };
        json!({"polygon": [[x0, y0], [x1, y0], [x1, y1], [x0, y1]], "heights": heights, "level": level})
    };
    json!({
        "walkable": FLOORS.map(floor),
        "obstacles": [rect(8, 4, 9, 8)],
        "joins": [
            with(join([8, 4], [8, 8], [0, 1]), json!({"id": "foot"})),
            with(join([20, 0], [20, 30], [1, 2]), json!({"id": "head"})),
            with(join([4, 20], [8, 20], [2, 3]), json!({"id": "flight"})),
        ],
    })
}

/// Half turns round a post of no width, each on a level of its own, with no heights.
fn spiral(levels: i32) -> Value {
    let side = |level: i32| 4 - level % 2 * 8;
    let half = |level: i32| with(rect(side(level).min(0), -4, side(level).max(0), 4), json!({"level": level}));
    let joins: Value = (1..levels).map(|level| join([0, 0], [0, -side(level)], [level - 1, level])).collect();
    json!({"walkable": (0..levels).map(half).collect::<Value>(), "joins": joins})
}

fn join(from: impl Into<Value>, to: impl Into<Value>, levels: [i32; 2]) -> Value {
    json!({"points": [from.into(), to.into()], "from_level": levels[0], "to_level": levels[1]})
}
