use navd_api::FuzzyInsight;
use rand::Rng;
use serde_json::{Value, json};

use super::start_on;
use crate::session::{random, room};

fn set(shape: &str, points: &[f64]) -> Value {
    json!({"shape": shape, "points": points})
}

fn infer(system: Value) -> FuzzyInsight {
    start_on(room(40, 20, &[]), json!({"fuzzy": system, "root": {"type": "wait"}}), &[]).tick().why("a").fuzzy.unwrap()
}

#[test]
fn a_worked_example_comes_out_as_on_paper() {
    let found = infer(json!({
        "inputs": {
            "range": {"value": 8, "sets": {"near": set("left_shoulder", &[2.0, 10.0]), "far": set("right_shoulder", &[4.0, 12.0])}},
            "ammo": {"value": "2 + 4", "sets": {"some": set("triangle", &[0.0, 8.0, 16.0]), "few": set("trapezoid", &[0.0, 1.0, 2.0, 7.0])}},
        },
        "outputs": {
            "desire": {"sets": {"low": set("left_shoulder", &[0.0, 40.0]), "high": set("triangle", &[20.0, 60.0, 100.0])}},
            "unused": {"sets": {"any": set("triangle", &[0.0, 1.0, 2.0])}, "fallback": 7},
        },
        "rules": [
            {"when": "range is near or ammo is few", "then": {"desire": "low"}},
            {"when": "range is far and ammo is some", "then": {"desire": "high"}},
            {"when": "not (range is far or ammo is not some)", "then": {"desire": "high"}, "weight": 0.25},
        ],
    }));
    // near = 2/8, far = 4/8, some = 6/8, few = 1/5.
    assert_eq!(found.inputs["ammo"].sets["few"], 0.2);
    assert_eq!(found.rules, [0.25, 0.5, 0.125]);
    // The union is 1/4 high up to 30, rises to 1/2 at 40, stays there up to 80, and falls to 0 at 100. As rectangles
    // and triangles, each with its area and the place of its centre:
    let parts =
        [(40.0 / 4.0, 20.0), (10.0 / 8.0, 30.0 + 20.0 / 3.0), (40.0 / 2.0, 60.0), (20.0 / 4.0, 80.0 + 20.0 / 3.0)];
    let expected =
        parts.iter().map(|(area, at)| area * at).sum::<f64>() / parts.iter().map(|(area, _)| area).sum::<f64>();
    assert!((found.outputs["desire"].value - expected).abs() < 1e-12, "{found:?}, not {expected}");
    assert_eq!(found.outputs["unused"].value, 7.0);
}

#[test]
fn each_of_many_outputs_heeds_only_the_rules_that_name_it() {
    let sets = json!({"s": set("triangle", &[0.0, 1.0, 2.0])});
    let names = |step: usize| (0..2000).step_by(step).map(|number| format!("o{number}"));
    let rule = |step: usize, weight: f64| json!({"when": "i is s", "then": names(step).map(|name| (name, "s")).collect::<Value>(), "weight": weight});
    let found = infer(json!({
        "inputs": {"i": {"value": 1, "sets": sets}},
        "outputs": names(1).map(|name| (name, json!({"sets": sets}))).collect::<Value>(),
        "rules": [rule(2, 0.5), rule(3, 0.25)],
    }));
    let heights: Vec<_> = names(1).map(|name| found.outputs[&name].sets["s"]).collect();
    assert!(heights.chunks_exact(6).all(|six| six == [0.5, 0.0, 0.5, 0.25, 0.5, 0.0]));
}

/// The degree of a number that is none of the points, by interpolation between the heights at them.
fn degree(heights: &[f64], points: &[f64], number: f64) -> f64 {
    match points.iter().position(|&point| point > number) {
        Some(0) => heights[0],
        Some(next) => {
            let share = (number - points[next - 1]) / (points[next] - points[next - 1]);
            heights[next - 1] + share * (heights[next] - heights[next - 1])
        }
        None => heights[heights.len() - 1],
    }
}

#[test]
fn centroids_agree_with_numerical_integration() {
    const SHAPES: [(&str, &[f64]); 4] = [
        ("triangle", &[0.0, 1.0, 0.0]),
        ("trapezoid", &[0.0, 1.0, 1.0, 0.0]),
        ("left_shoulder", &[1.0, 0.0]),
        ("right_shoulder", &[0.0, 1.0]),
    ];
    let mut random = random(8);
    for _ in 0..200 {
        let (mut sets, mut rules, mut cut) = (json!({}), Vec::new(), Vec::new());
        for number in 0..random.random_range(1..7) {
            let (shape, heights) = SHAPES[random.random_range(0..4)];
            // Whole numbers make shared corners and upright sides common.
            let mut points: Vec<f64> = heights.iter().map(|_| random.random_range(-5..5).into()).collect();
            points.sort_by(f64::total_cmp);
            points[heights.len() - 1] = points[heights.len() - 1].max(points[0] + 1.0);
            let weight = f64::from(random.random_range(1..=5)) / 5.0;
            sets[format!("s{number}")] = set(shape, &points);
            rules.push(json!({"when": "x is all", "then": {"y": format!("s{number}")}, "weight": weight}));
            cut.push((heights, points, weight));
        }
        let all = || cut.iter().flat_map(|(_, points, _)| points.iter().map(|&point| point as i32 * 1000));
        let (mut area, mut moment) = (0.0, 0.0);
        for x in (all().min().unwrap()..all().max().unwrap()).map(|step| (f64::from(step) + 0.5) / 1000.0) {
            let height =
                cut.iter().map(|(heights, points, top)| degree(heights, points, x).min(*top)).fold(0.0, f64::max);
            (area, moment) = (area + height, moment + height * x);
        }
        let inputs = json!({"x": {"value": 1, "sets": {"all": set("right_shoulder", &[0.0, 1.0])}}});
        let found =
            infer(json!({"inputs": inputs, "outputs": {"y": {"sets": sets}}, "rules": rules})).outputs["y"].value;
        assert!((found - moment / area).abs() < 1e-5, "{cut:?}: {found}, not {}", moment / area);
    }
}
