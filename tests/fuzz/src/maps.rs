//! Maps, edits and path questions, as JSON.

use arbitrary::{Result, Unstructured};
use serde_json::{Value, json};

use crate::{level, number, point, several};

const IDS: [&str; 4] = ["a", "b", "c", "d"];

pub fn map(input: &mut Unstructured) -> Result<Value> {
    let mut walkable = several(input, 3, shape)?;
    if walkable.is_empty() {
        walkable.push(json!({"rect": {"min": [0, 0], "max": [16, 16]}}));
    }
    let mut obstacles = several(input, 8, shape)?;
    for (obstacle, id) in obstacles.iter_mut().zip(&IDS[..input.int_in_range(0..=IDS.len())?]) {
        obstacle["id"] = json!(id);
    }
    Ok(json!({
        "walkable": walkable, "obstacles": obstacles, "areas": several(input, 2, area)?, "links": several(input, 2, link)?,
        "costs": {"mud": input.choose(&[1.0, 3.0, 0.5])?},
    }))
}

pub fn edit(input: &mut Unstructured) -> Result<Value> {
    let id = *input.choose(&IDS)?;
    let named = |mut item: Value| {
        item["id"] = json!(id);
        item
    };
    Ok(match input.int_in_range(0..=6)? {
        0 => json!({"put": {"obstacles": [named(shape(input)?)]}}),
        1 => json!({"put": {"walkable": [named(shape(input)?)]}}),
        2 => json!({"put": {"areas": [named(area(input)?)]}}),
        3 => json!({"put": {"links": [named(link(input)?)]}}),
        4 => json!({"remove": [id]}),
        5 => json!({"enable": [id]}),
        _ => json!({"disable": [id]}),
    })
}

pub fn path_query(input: &mut Unstructured) -> Result<Value> {
    Ok(json!({
        "from": point(input)?, "to": point(input)?, "from_level": level(input)?, "to_level": level(input)?,
        "radius": input.choose(&[0.0, 0.25, 0.4])?, "algorithm": input.choose(&["best", "astar"])?,
        "graph": input.choose(&["navmesh", "navmesh", "navmesh", "grid", "hex", "waypoints"])?,
        "cell_size": 0.5, "smooth": !input.ratio(1, 4)?,
    }))
}

fn shape(input: &mut Unstructured) -> Result<Value> {
    let mut shape = match input.int_in_range(0..=3)? {
        0 => {
            let (x, y) = (number(input)?, number(input)?);
            json!({"rect": {"min": [x, y], "max": [x + number(input)?, y + number(input)?]}})
        }
        1 => json!({"circle": {"center": point(input)?, "radius": number(input)? / 4.0}}),
        2 => json!({"line": {"points": ring(input)?, "width": input.choose(&[0.0, 0.5, 1.0])?}}),
        _ => json!({"polygon": ring(input)?, "holes": several(input, 1, ring)?}),
    };
    shape["level"] = json!(level(input)?);
    Ok(shape)
}

fn ring(input: &mut Unstructured) -> Result<Vec<Value>> {
    (0..input.int_in_range(3..=7)?).map(|_| point(input)).collect()
}

fn area(input: &mut Unstructured) -> Result<Value> {
    let mut area = shape(input)?;
    area["type"] = json!("mud");
    Ok(area)
}

fn link(input: &mut Unstructured) -> Result<Value> {
    Ok(json!({
        "from": point(input)?, "to": point(input)?, "to_level": level(input)?, "cost": number(input)?,
        "one_way": input.arbitrary::<bool>()?,
    }))
}
