//! What the properties of a feature say, in plain words or in OpenStreetMap's tags.

use super::kit::{self, Guess, Labels, Properties};

/// The properties whose value names what a feature is.
const NAMING: [&str; 7] = ["type", "class", "kind", "role", "category", "layer", "natural"];
/// The most levels that one feature may be on.
const LEVELS: usize = 200;

pub(super) fn labels(properties: &Properties) -> Labels {
    let naming = properties.iter().filter(|(key, _)| NAMING.iter().any(|naming| key.eq_ignore_ascii_case(naming)));
    let names = naming.filter_map(|(_, value)| value.as_str()).filter(|name| kit::number(name).is_none());
    let labels = Labels::new(names.clone(), properties);
    let mut labels = match labels.get("name").map(str::to_owned) {
        Some(name) => labels.alias(name),
        None => labels,
    };
    let is_floor = |name: &str| ["floor", "ground", "room", "corridor"].iter().any(|w| name.eq_ignore_ascii_case(w));
    if labels.guess.is_none() && names.into_iter().any(is_floor) {
        labels.guess = Some(Guess::Floor);
    }
    match (labels.get("highway").or(labels.get("room")), labels.get("stairs")) {
        (Some("steps" | "stairs"), _) | (_, Some("yes")) => labels.link = Some("stairs".into()),
        (Some("elevator"), _) => labels.link = Some("elevator".into()),
        _ => {}
    }
    labels
}

pub(super) fn is_building(labels: &Labels) -> bool {
    labels.get("building").is_some_and(|kind| !["no", "false", "0", "roof"].contains(&kind))
}

/// Whether a polygon's `barrier` runs round it, as a school's fence does, and does not fill it.
pub(super) fn is_enclosure(labels: &Labels) -> bool {
    labels.title.starts_with("barrier=") && labels.get("area") != Some("yes") && !is_building(labels)
}

pub(super) fn is_indoor_floor(labels: &Labels) -> bool {
    matches!(labels.get("indoor"), Some("room" | "corridor" | "area"))
}

/// Guesses from OpenStreetMap's tags. On an indoor map a building is what holds the floors, and not an obstacle.
pub(super) fn guess(labels: &mut Labels, is_indoors: bool) {
    let is_parking_deck = labels.get("amenity") == Some("parking") && labels.get("level").is_some();
    let (guess, key) = match (labels.get("indoor"), labels.get("barrier")) {
        _ if labels.guess.is_some() => return,
        _ if is_indoors && is_indoor_floor(labels) => (Guess::Floor, "indoor"),
        _ if is_indoors && is_parking_deck => (Guess::Floor, "amenity"),
        (Some("wall" | "column"), _) => (Guess::Wall, "indoor"),
        (_, Some("wall" | "fence" | "hedge" | "retaining_wall" | "city_wall" | "handrail")) => (Guess::Wall, "barrier"),
        _ if is_building(labels) && !is_indoors => (Guess::Wall, "building"),
        _ => {
            if labels.title.is_empty() {
                labels.title = "other features".into();
            }
            return;
        }
    };
    labels.is_fence |= matches!(labels.get("barrier"), Some("fence" | "handrail"));
    labels.title = format!("{key}={}", labels.get(key).unwrap_or_default());
    labels.guess = Some(guess);
}

/// The levels that a feature is on, lowest first, from lists and ranges such as `-1;0` and `1-3`.
pub(super) fn levels(labels: &Labels) -> Option<Vec<i32>> {
    let whole = |text: &str| text.trim().parse::<f64>().ok().filter(|level| level.fract() == 0.0).map(|l| l as i32);
    let own = labels.get("level").or(labels.get("from level")).unwrap_or("0");
    let mut levels = Vec::new();
    for item in [own].into_iter().chain(labels.get("repeat on")).flat_map(|text| text.split([';', ',', '[', ']'])) {
        let item = item.trim();
        match item.char_indices().skip(1).find(|(_, c)| *c == '-') {
            Some((dash, _)) => levels.extend((whole(&item[..dash])?..=whole(&item[dash + 1..])?).take(LEVELS)),
            None => levels.extend(whole(item)),
        }
        levels.truncate(LEVELS);
    }
    levels.sort_unstable();
    levels.dedup();
    (!levels.is_empty()).then_some(levels)
}
