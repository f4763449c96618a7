//! Random scenes of the kinds in which crowds jam.

use glam::DVec2;
use navgen::{Profile, World};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

pub const KINDS: [&str; 5] = ["funnel", "clutter", "sizes", "streams", "stairs"];

/// A session in which everyone has an order.
pub struct Scene {
    pub map: Value,
    pub request: Value,
    pub orders: Value,
    /// The time in which all must be done.
    pub seconds: f64,
}

/// A box on a level, in which trips start and end.
type Hall = ([f64; 4], i32);

/// A map, and who walks between its two halls.
struct Layout {
    map: Value,
    halls: [Hall; 2],
    count: usize,
    radii: &'static [f64],
    /// The share that walks from the second hall to the first.
    opposed: f64,
}

pub fn scene(kind: &str, seed: u64) -> Scene {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let layout = match kind {
        "funnel" => funnel(random),
        "clutter" => clutter(random),
        "sizes" => sizes(random),
        "streams" => streams(random),
        _ => stairs(random),
    };
    let world = World::new(serde_json::from_value(layout.map.clone()).unwrap()).unwrap();
    let (speed, tick_rate) = (*[4.0, 4.0, 1.4, 7.0].choose(random).unwrap(), *[15, 20, 30, 60].choose(random).unwrap());
    let (mut agents, mut orders, mut taken) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for number in 0..layout.count {
        let (id, radius) = (format!("{seed}-{number}"), *layout.radii.choose(random).unwrap());
        let (navigator, first) =
            (world.navigator(&Profile { radius, ..Profile::default() }).unwrap(), random.random_bool(layout.opposed));
        let [(from, level), (to, to_level)] = [0, 1].map(|end| {
            let ([x0, y0, x1, y1], level) = layout.halls[end ^ usize::from(first)];
            let taken: &mut Vec<(DVec2, f64)> = &mut taken[end];
            let is_free = |point: &DVec2| {
                navigator.mesh().locate(*point, level).is_some()
                    && taken.iter().all(|(other, size)| other.distance(*point) > radius + size)
            };
            let anywhere = || DVec2::new(random.random_range(x0..x1), random.random_range(y0..y1));
            let point = std::iter::repeat_with(anywhere).take(10_000).find(is_free).expect("the halls have room");
            taken.push((point, radius));
            (point, level)
        });
        let max_speed = speed * random.random_range(0.85..1.15);
        agents.push(json!({"id": id, "position": from, "level": level, "radius": radius, "max_speed": max_speed}));
        orders.push(json!({"type": "move_to", "agent": id, "to": to, "to_level": to_level}));
    }
    let seconds = (60.0 + 4.0 * layout.count as f64) * f64::max(4.0 / speed, 1.0);
    Scene {
        map: layout.map,
        request: json!({"agents": agents, "tick_rate": tick_rate}),
        orders: orders.into(),
        seconds,
    }
}

fn rect([x0, y0, x1, y1]: [f64; 4], level: i32) -> Value {
    json!({"rect": {"min": [x0, y0], "max": [x1, y1]}, "level": level})
}

/// A gap that narrows to little more than one body.
fn funnel(random: &mut Pcg64Mcg) -> Layout {
    let (gap, right, left) =
        (random.random_range(0.84..1.5), random.random_range(12.0..22.0), random.random_range(-6.0..11.0));
    let map = json!({"walkable": [rect([0.0, 0.0, 24.0, 12.0], 0)], "obstacles": [{"polygon": [[12, gap], [right, 12], [left, 12]]}]});
    let (count, opposed) = (random.random_range(4..20), *[0.0, 0.25, 0.5].choose(random).unwrap());
    Layout { map, halls: [([0.0, 0.0, 9.0, 12.0], 0), ([15.0, 0.0, 24.0, 12.0], 0)], count, radii: &[0.4], opposed }
}

/// Crates and pillars, with gaps of every width between them.
fn clutter(random: &mut Pcg64Mcg) -> Layout {
    let obstacles: Value = (0..random.random_range(10..45))
        .map(|_| {
            let center = DVec2::new(random.random_range(0.0..26.0), random.random_range(0.0..16.0));
            let (turn, half) = (
                DVec2::from_angle(random.random_range(0.0..3.2)),
                [2.0, 0.7].map(|most| random.random_range(0.1..most)),
            );
            let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
                .map(|sign| center + turn.rotate(DVec2::from(sign) * DVec2::from(half)));
            if random.random_bool(0.3) {
                json!({"circle": {"center": center, "radius": half[1]}})
            } else {
                json!({"polygon": corners})
            }
        })
        .collect();
    let hall = ([0.0, 0.0, 26.0, 16.0], 0);
    let map = json!({"walkable": [rect(hall.0, 0)], "obstacles": obstacles});
    Layout { map, halls: [hall; 2], count: random.random_range(10..40), radii: &[0.4], opposed: 0.0 }
}

/// Large and small at a wall with doors that not all of them fit.
fn sizes(random: &mut Pcg64Mcg) -> Layout {
    let (depth, doors) = (random.random_range(0.2..2.0), random.random_range(1..4));
    let halls = [([0.0, 0.0, 14.0, 18.0], 0), ([14.0 + depth, 0.0, 28.0 + depth, 18.0], 0)];
    let door = |number: i32| {
        let side = 6.0 * f64::from(number) + random.random_range(0.0..2.5);
        rect([13.0, side, 17.0, side + random.random_range(0.9..3.0)], 0)
    };
    let walkable: Value = (0..doors).map(door).chain(halls.map(|hall| rect(hall.0, 0))).collect();
    let (count, opposed) = (random.random_range(6..30), *[0.0, 0.5].choose(random).unwrap());
    Layout { map: json!({"walkable": walkable}), halls, count, radii: &[0.2, 0.2, 0.4, 0.4, 0.6, 1.0], opposed }
}

/// Two crowds that change halls by one passage, which may be too narrow to pass in.
fn streams(random: &mut Pcg64Mcg) -> Layout {
    let (length, width, side) =
        (random.random_range(1.0..10.0), random.random_range(0.9..4.0), random.random_range(0.0..8.0));
    let halls = [([0.0, 0.0, 10.0, 12.0], 0), ([10.0 + length, 0.0, 20.0 + length, 12.0], 0)];
    let walkable = [halls[0].0, halls[1].0, [9.0, side, 11.0 + length, side + width]].map(|floor| rect(floor, 0));
    Layout { map: json!({"walkable": walkable}), halls, count: random.random_range(4..40), radii: &[0.4], opposed: 0.5 }
}

/// Two flights and a landing, which lead to a hall that lies over the first.
fn stairs(random: &mut Pcg64Mcg) -> Layout {
    let (width, turn) = (random.random_range(1.0..3.0), random.random_range(13.0..17.0));
    let (hall, top) = ([0.0, 0.0, 10.0, 10.0], 2.0 * width + 0.2);
    let flights = [[10.0, 0.0, turn, width], [turn, 0.0, turn + width, top], [10.0, width + 0.2, turn, top]];
    let walkable: Value =
        flights.into_iter().map(|floor| rect(floor, 1)).chain([rect(hall, 0), rect(hall, 2)]).collect();
    let joins = json!([
        {"points": [[10, 0], [10, width]], "from_level": 0, "to_level": 1},
        {"points": [[10, width + 0.2], [10, top]], "from_level": 1, "to_level": 2},
    ]);
    let (count, opposed) = (random.random_range(4..26), *[0.0, 0.25, 0.5].choose(random).unwrap());
    Layout {
        map: json!({"walkable": walkable, "joins": joins}),
        halls: [(hall, 0), (hall, 2)],
        count,
        radii: &[0.4],
        opposed,
    }
}
