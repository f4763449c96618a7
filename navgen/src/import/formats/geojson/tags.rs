//! What the properties of a feature say, in plain words or in OpenStreetMap's tags.

use super::kit::words::{find, flag, words};
use super::kit::{self, Guess, Labels, Properties, REST};
use super::{Part, Thing};

/// The properties whose value names what a feature is.
const NAMING: [&str; 7] = ["type", "class", "kind", "role", "category", "layer", "natural"];
/// The tags that say most about a feature that nothing is guessed about.
const SUBJECTS: [&str; 12] = [
    "building", "indoor", "barrier", "highway", "railway", "waterway", "natural", "landuse", "leisure", "amenity",
    "man made", "shop",
];

type Tags = &'static [(&'static str, &'static [&'static str])];

const WALLS: Tags = &[
    ("indoor", &["wall", "column"]),
    ("barrier", &["wall", "fence", "hedge", "retaining_wall", "city_wall", "handrail"]),
];
const PLATFORMS: Tags = &[
    ("railway", &["platform"]),
    ("public transport", &["platform"]),
    ("highway", &["platform"]),
    ("indoor", &["platform"]),
];
const WALKWAYS: Tags =
    &[("highway", &["pedestrian", "footway", "corridor"]), ("area:highway", &["pedestrian", "footway"])];
const STAIRWELLS: Tags = &[("highway", &["steps"]), ("room", &["stairs"]), ("stairs", &["yes"])];
const WATER: Tags = &[
    ("natural", &["water"]),
    ("water", &["lake", "pond", "reservoir", "river", "canal", "basin", "lagoon", "moat"]),
    ("waterway", &["riverbank", "dock"]),
    ("landuse", &["reservoir", "basin"]),
    ("leisure", &["swimming_pool"]),
];

/// What a feature's properties say that it is.
pub(super) fn classes(properties: &Properties) -> impl Iterator<Item = &str> + Clone {
    let naming = properties.iter().filter(|(key, _)| NAMING.iter().any(|naming| key.eq_ignore_ascii_case(naming)));
    naming.filter_map(|(_, value)| value.as_str()).filter(|name| kit::number(name).is_none())
}

pub(super) fn labels(properties: &Properties) -> Labels {
    let names = classes(properties);
    let labels = Labels::new(names.clone(), properties);
    let mut labels = match labels.get("name").map(str::to_owned) {
        Some(name) => labels.alias(name),
        None => labels,
    };
    let is_floor = |name: &str| ["floor", "ground", "room", "corridor"].iter().any(|w| name.eq_ignore_ascii_case(w));
    if labels.guess.is_none() && names.into_iter().any(is_floor) {
        labels.guess = Some(Guess::Floor);
    }
    labels.link = link_type(&labels).map(str::to_owned).or(labels.link);
    labels
}

pub(super) fn is_building(labels: &Labels) -> bool {
    labels.get("building").is_some_and(|kind| flag(kind) != Some(false) && kind != "roof")
}

/// Whether a polygon's `barrier` runs round it, as a school's fence does, and does not fill it.
pub(super) fn is_enclosure(labels: &Labels) -> bool {
    let is_barrier = labels.guess == Some(Guess::Wall) && labels.title.starts_with("barrier=");
    is_barrier && labels.get("area") != Some("yes") && !is_building(labels)
}

pub(super) fn is_indoor_floor(labels: &Labels) -> bool {
    matches!(labels.get("indoor"), Some("room" | "corridor" | "area"))
}

pub(super) fn is_stairs_or_lift(labels: &Labels) -> bool {
    link_type(labels).is_some()
}

pub(super) fn is_stairs(labels: &Labels) -> bool {
    link_type(labels) == Some("stairs")
}

fn link_type(labels: &Labels) -> Option<&'static str> {
    match (labels.get("highway").or(labels.get("room")), labels.get("stairs")) {
        (Some("steps" | "stairs"), _) | (_, Some("yes")) => Some("stairs"),
        (Some("elevator"), _) => Some("elevator"),
        _ => None,
    }
}

/// Whether it is described in OpenStreetMap's tags.
pub(super) fn is_mapped(labels: &Labels) -> bool {
    SUBJECTS.iter().any(|key| labels.get(key).is_some()) || is_stairs_or_lift(labels)
}

pub(super) fn is_deck(labels: &Labels) -> bool {
    labels.get("bridge").is_some_and(|kind| flag(kind) != Some(false))
        || matches!(labels.get("man made"), Some("bridge" | "pier"))
}

/// Whether its tags make it a kind of ground or water, and so no building.
pub(super) fn is_land_or_water(thing: &Thing) -> bool {
    water(thing).is_some() || ["landuse", "natural", "highway"].iter().any(|key| thing.labels.get(key).is_some())
}

/// The first of `tags` that a feature has, as a term.
fn tagged(labels: &Labels, tags: &[(&str, &[&str])]) -> Option<String> {
    let term =
        |(key, values): &(&str, &[&str])| Some(kit::property(key, labels.get(key).filter(|v| values.contains(v))?));
    tags.iter().find_map(term)
}

/// Guesses from OpenStreetMap's tags. On an indoor map a building is what holds the floors, and not an obstacle.
pub(super) fn guess(thing: &mut Thing, is_indoors: bool) {
    let is_wide = thing.has_polygon() || thing.labels.get("area") == Some("yes");
    let is_platform = is_wide || thing.parts.iter().any(Part::is_ring) || thing.size("width").is_some();
    let labels = &mut thing.labels;
    if labels.guess.is_some() {
        return;
    }
    let is_parking_deck = labels.get("amenity") == Some("parking") && labels.get("level").is_some();
    let own = |key| labels.get(key).map(|value| kit::property(key, value));
    let room = || own("indoor").filter(|_| is_indoor_floor(labels)).or(own("amenity").filter(|_| is_parking_deck));
    let walkway = || tagged(labels, WALKWAYS).or_else(|| tagged(labels, STAIRWELLS));
    let paved = || tagged(labels, PLATFORMS).filter(|_| is_platform).or(walkway().filter(|_| is_wide));
    let building = || own("building").filter(|_| is_building(labels));
    let (floor, wall) = match (is_indoors, tagged(labels, WALLS)) {
        (true, None) => (room().or_else(paved), None),
        (true, wall) => (room(), wall),
        (false, wall) => (None, wall.or_else(building)),
    };
    let guess = floor.as_ref().map(|_| Guess::Floor).or(wall.as_ref().map(|_| Guess::Wall));
    let class = || Some(labels.title.clone()).filter(|_| classes(&thing.properties).any(|class| class == labels.title));
    let title = floor.or(wall).or_else(|| SUBJECTS.into_iter().find_map(own)).or_else(class);
    labels.is_see_through |= guess.is_some() && matches!(labels.get("barrier"), Some("fence" | "handrail"));
    (labels.guess, labels.title) = (guess, title.unwrap_or(REST.into()));
}

/// The term by which a feature is a body of water.
fn water(thing: &Thing) -> Option<String> {
    let is_lake = |class: &&str| find(&words(class), &["lake", "pond", "reservoir", "river"]).is_some();
    let lake = || classes(&thing.properties).filter(|class| words(class).len() == 1).find(is_lake).map(str::to_owned);
    tagged(&thing.labels, WATER).or_else(lake)
}

/// Makes a body of water an obstacle that is seen across. One with a `cost` is meant to be waded through.
pub(super) fn guess_water(thing: &mut Thing) {
    let is_surface = thing.has_polygon() || thing.parts.iter().any(Part::is_ring);
    let is_open = thing.labels.guess.is_none() && ["cost", "tunnel"].iter().all(|key| thing.labels.get(key).is_none());
    if let Some(term) = water(thing).filter(|_| is_surface && is_open) {
        (thing.labels.guess, thing.labels.title) = (Some(Guess::Wall), term);
        (thing.labels.is_see_through, thing.is_water) = (true, true);
    }
}
