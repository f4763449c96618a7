//! The guesses that depend on the file as a whole.

use geo::{BoundingRect, Contains};

use super::frame::to_geo;
use super::kit::words::{find, words};
use super::kit::{Guess, Job, REST};
use super::{Part, Thing, tags};

/// What registers of buildings call their kinds.
const BUILDINGS: &[&str] = &[
    "yes",
    "house",
    "detached",
    "terrace",
    "apartment",
    "dormitory",
    "residential",
    "commercial",
    "industrial",
    "retail",
    "office",
    "warehouse",
    "garage",
    "shed",
    "hut",
    "barn",
    "school",
    "university",
    "college",
    "kindergarten",
    "church",
    "chapel",
    "cathedral",
    "mosque",
    "temple",
    "hospital",
    "hotel",
    "museum",
    "library",
    "station",
    "civic",
];
const OPEN_SPACE: &[&str] = &[
    "park",
    "garden",
    "lawn",
    "grass",
    "field",
    "forest",
    "plaza",
    "square",
    "yard",
    "courtyard",
    "street",
    "sidewalk",
    "path",
    "parking",
    "lot",
    "parcel",
    "zone",
    "area",
    "region",
    "boundary",
    "bound",
    "spawn",
    "trigger",
];
/// How many of the named buildings are tried, to see whether a polygon is the ground that they stand on.
const SAMPLED: usize = 64;

/// `title` is the collection's own name.
pub(super) fn add(things: &mut [Thing], title: &str, job: &mut Job) {
    let count = |wanted: fn(&Thing) -> bool| things.iter().filter(|thing| wanted(thing)).count();
    let rooms = count(|thing| tags::is_indoor_floor(&thing.labels));
    let buildings = count(|thing| tags::is_building(&thing.labels));
    let is_indoors = rooms > 0 && rooms >= buildings;
    if is_indoors && job.options.walkable.is_empty() {
        job.draft.warn("open_rooms", "rooms that touch are joined, except where a wall is mapped between them");
    }
    things.iter_mut().for_each(|thing| tags::guess(thing, is_indoors));

    let has = |things: &[Thing], guess| things.iter().any(|thing| thing.labels.guess == Some(guess));
    let is_told = [Guess::Floor, Guess::Wall, Guess::Marked].into_iter().any(|guess| has(things, guess));
    let has_floor = has(things, Guess::Floor) || !job.options.walkable.is_empty();
    if !is_indoors && !has_floor && buildings == 0 && add_footprints(things, title) {
        return;
    }
    // Polygons with nothing to tell them apart can only be the floor, even if they are a lake.
    let mut polygons: Vec<_> = things.iter_mut().filter(|thing| thing.has_polygon()).collect();
    let are_alike = polygons.windows(2).all(|pair| pair[0].properties == pair[1].properties);
    if !is_told && are_alike && job.options.obstacles.is_empty() {
        for thing in &mut polygons {
            (thing.labels.guess, thing.labels.title) = (Some(Guess::Floor), REST.into());
        }
    }
    things.iter_mut().for_each(tags::guess_water);
}

/// In a register of buildings few are called so. Makes walls of the others, and gives whether the file is one.
fn add_footprints(things: &mut [Thing], title: &str) -> bool {
    let is_named = |thing: &&Thing| thing.has_polygon() && thing.labels.guess == Some(Guess::Wall);
    let named: Vec<_> = things.iter().filter(is_named).collect();
    let inside =
        |thing: &&Thing| thing.polygons().next().and_then(|rings| geo::InteriorPoint::interior_point(&to_geo(rings)));
    let samples: Vec<_> = named.iter().take(SAMPLED).filter_map(inside).collect();
    let is_ground = |thing: &Thing| {
        thing.polygons().map(to_geo).any(|polygon| {
            let bounds = polygon.bounding_rect();
            samples
                .iter()
                .any(|sample| bounds.is_some_and(|bounds| bounds.contains(sample)) && polygon.contains(sample))
        })
    };
    let class = |thing: &Thing| tags::classes(&thing.properties).flat_map(words).collect::<Vec<_>>();
    let could_be = |thing: &Thing| {
        let is_untold = thing.labels.guess.is_none() && thing.labels.terrain.is_none() && thing.labels.link.is_none();
        let is_other = tags::is_land_or_water(thing) || find(&class(thing), OPEN_SPACE).is_some();
        thing.parts.iter().any(|part| matches!(part, Part::Polygon(_))) && is_untold && !is_other && !is_ground(thing)
    };
    let rest: Vec<usize> = (0..things.len()).filter(|&index| could_be(&things[index])).collect();
    let kinds = rest.iter().filter(|&&index| find(&class(&things[index]), BUILDINGS).is_some()).count();
    let classless = rest.iter().filter(|&&index| class(&things[index]).is_empty()).count();

    let has_building = named.iter().any(|thing| thing.labels.is_building) || (!named.is_empty() && kinds > 0);
    let is_mostly_buildings = 2 * (kinds + classless) > rest.len() && (kinds > 0 || rest.len() >= named.len());
    let is_titled = words(title).iter().any(|word| ["buildings", "footprint", "footprints"].contains(&word.as_str()));
    let is_register = !rest.is_empty() && (is_titled || (has_building && is_mostly_buildings));
    for index in rest.into_iter().filter(|_| is_register) {
        let labels = &mut things[index].labels;
        (labels.guess, labels.is_building) = (Some(Guess::Wall), true);
    }
    is_register
}
