//! The levels that features are on.

use std::collections::BTreeSet;

use navd_api::ImportOptions;

use super::kit::{self, Labels, REST};
use super::{Judged, tags};

/// The most levels that one feature may be on.
const LEVELS: usize = 200;

/// The levels that a feature is tagged with, lowest first, from lists and ranges such as `-1;0` and `1-3`.
pub(super) fn tagged(labels: &Labels) -> Vec<i32> {
    let whole = |text: &str| text.trim().parse::<f64>().ok().filter(|level| level.fract() == 0.0).map(|l| l as i32);
    let own = labels.get("level").or(labels.get("from level")).unwrap_or("0");
    let mut levels = Vec::new();
    for item in [own].into_iter().chain(labels.get("repeat on")).flat_map(|text| text.split([';', ',', '[', ']'])) {
        let item = item.trim();
        match item.char_indices().skip(1).find(|(_, c)| *c == '-') {
            Some((dash, _)) => {
                let Some((low, high)) = whole(&item[..dash]).zip(whole(&item[dash + 1..])) else { return Vec::new() };
                levels.extend((low..=high).take(LEVELS));
            }
            None => levels.extend(whole(item)),
        }
        levels.truncate(LEVELS);
    }
    levels.sort_unstable();
    levels.dedup();
    levels
}

/// Keeps the `level` tags of a street map from raising floors that the file does not draw. A building stands on the
/// ground, and anything else is left out where there is no floor. Gives the number of buildings that were moved.
pub(super) fn ground(features: &mut [Judged], options: &ImportOptions) -> usize {
    let takes_rest = options.obstacles.iter().any(|term| term == REST);
    let is_building = |feature: &Judged| {
        let labels = &feature.thing.labels;
        let is_footprint = takes_rest && labels.guess.is_none() && feature.thing.has_polygon();
        feature.verdict.role.obstacle && (labels.is_building || tags::is_building(labels) || is_footprint)
    };
    let is_street_map = features.iter().any(is_building) && !features.iter().any(|feature| feature.verdict.role.floor);
    let mut floors = BTreeSet::new();
    for Judged { thing, verdict, levels } in features.iter().filter(|feature| !is_building(feature)) {
        let to_level = kit::to_level(&[&thing.labels]).ok().flatten();
        // A plan in navd's own words has a floor wherever it puts a wall or a link.
        let is_planned = !tags::is_mapped(&thing.labels)
            && (thing.labels.link.is_some() || kit::is_join(&[&thing.labels]) || !verdict.role.is_nothing());
        if verdict.role.floor || to_level.is_some() || is_planned {
            floors.extend(levels.iter().copied().chain(to_level));
        }
    }
    if is_street_map {
        floors.insert(0);
    }
    let mut moved = 0;
    for feature in features {
        let labels = &feature.thing.labels;
        if is_building(feature) && floors.contains(&0) {
            let is_buried = labels.get("location") == Some("underground") && !feature.levels.contains(&0);
            feature.levels.retain(|level| floors.contains(level));
            if feature.levels.is_empty() && !is_buried {
                feature.levels.push(0);
                moved += 1;
            }
        } else if is_street_map && (tags::is_stairs_or_lift(labels) || !feature.verdict.role.is_nothing()) {
            feature.levels.retain(|level| floors.contains(level));
        }
    }
    moved
}
