//! Worlds: maps that lie side by side.

use glam::DVec2;
use regex_lite::Regex;
use serde::Deserialize;

use super::kit::{self, Job};
use crate::{Error, Result, json};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Places each map beside the world by the two numbers in its name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// What compiling a pattern, and trying it on a name, count as in bytes.
const PATTERN_BYTES: usize = 1 << 20;
const TRIAL_BYTES: usize = 256;

pub fn is_world(bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    let text = kit::any_text(bytes);
    // Worlds are often written by hand, and Tiled does not ask for their `type`.
    serde_json::from_str::<Typed>(&text).is_ok_and(|typed| typed.r#type == "world")
        || serde_json::from_str::<World>(&text).is_ok_and(|world| world.maps.len() + world.patterns.len() > 0)
}

/// The path of each map, and the pixel on the screen where its top left corner is.
pub(super) fn maps(bytes: &[u8], job: &mut Job) -> Result<Vec<(String, DVec2)>> {
    let world: World = json::parse(bytes)?;
    let mut maps: Vec<_> = world.maps.into_iter().map(|map| (map.file_name, DVec2::new(map.x, map.y))).collect();
    let mut names = job.files.list("");
    names.retain(|name| [".tmx", ".tmj", ".json", ".xml"].iter().any(|end| name.to_lowercase().ends_with(end)));
    for (index, pattern) in world.patterns.iter().enumerate() {
        job.files.spend(PATTERN_BYTES + TRIAL_BYTES * names.len())?;
        let fault = |detail: String| Error::invalid(format!("/patterns/{index}/regexp"), detail);
        let regex = regex_lite::RegexBuilder::new(&pattern.regexp).size_limit(PATTERN_BYTES / 16).build();
        let regex = regex.map_err(|error| fault(format!("the pattern cannot be read: {error}")))?;
        if regex.captures_len() != 3 {
            return Err(fault("a pattern captures two numbers, x and y".into()));
        }
        maps.extend(names.iter().filter_map(|name| Some((name.clone(), pattern.place(&regex, name)?))));
    }
    if maps.is_empty() {
        return Err(Error::invalid("", "found no map of this Tiled world: send it in a zip, beside its maps"));
    }
    Ok(maps)
}

impl Pattern {
    fn place(&self, regex: &Regex, name: &str) -> Option<DVec2> {
        let captures = regex.captures(name)?;
        let [x, y] = [1, 2].map(|group| kit::number(captures.get(group)?.as_str()));
        let multiplier = DVec2::new(self.multiplier_x.unwrap_or(1.0), self.multiplier_y.unwrap_or(1.0));
        Some(DVec2::new(x?, y?) * multiplier + DVec2::new(self.offset_x, self.offset_y))
    }
}
