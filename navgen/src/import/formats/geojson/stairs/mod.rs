//! Turns an indoor map's stairs into flights that are walked.
//!
//! A join needs both floors to end on it, and maps draw stairs over floors that go on. So each flight has its lower
//! half on the lower level and its upper half on the upper, and a narrow gap is cut in each floor just past the join.
//! Stairs that cannot be fitted without parting a floor or crossing a wall stay links.

mod flight;
mod line;
mod site;
mod well;

use std::collections::BTreeSet;

use geo::{Contains, Distance, Euclidean, InteriorPoint};
use glam::DVec2;

use self::site::Site;
use super::frame::Plane;
use super::kit::{Item, Job};
use super::{Judged, Part, tags};
use crate::Result;

/// A feature with any of these is meant as a link.
const OF_LINKS: [&str; 7] = ["to level", "cost", "duration", "one way", "enabled", "conveying", "oneway"];
/// How far a line may stick out of a stairwell, in metres, and still be the same stairs.
const SLACK: f64 = 0.5;
/// Stairs with more corners stay links, since cutting them can take time in the square of that number.
const MOST_CORNERS: usize = 300;

/// The flights that were built, each as the index of its feature, that of the part, and its lower level.
pub(super) type Flights = BTreeSet<(usize, usize, i32)>;

/// One storey's worth of one part of a feature.
struct Storey<'a> {
    feature: &'a Judged<'a>,
    part: usize,
    levels: &'a [i32],
}

impl Storey<'_> {
    fn key(&self) -> (usize, usize, i32) {
        (self.feature.thing.index, self.part, self.levels[0])
    }

    fn part(&self) -> &Part {
        &self.feature.thing.parts[self.part]
    }
}

pub(super) fn add(features: &[Judged], plane: Plane, job: &mut Job) -> Result<Flights> {
    let (mut storeys, mut room) = (Vec::new(), job.draft.room());
    for feature in features.iter().filter(|feature| is_walked(feature)) {
        for (levels, part) in
            feature.levels.windows(2).flat_map(|pair| (0..feature.thing.parts.len()).map(move |part| (pair, part)))
        {
            room.take(feature.thing.parts[part].points().len())?;
            storeys.push(Storey { feature, part, levels });
        }
    }
    let mut built = Flights::new();
    if storeys.is_empty() {
        return Ok(built);
    }
    storeys.sort_by_key(|storey| storey.levels[0]);
    let mut site = Site::new(features, plane);
    let well = |storey| match Storey::part(storey) {
        Part::Polygon(rings) if storey.feature.verdict.role.floor && is_modest(rings, plane) => {
            Some((storey, plane.polygon(rings)))
        }
        _ => None,
    };
    let wells: Vec<_> = storeys.iter().filter_map(well).collect();
    let corners: usize = wells.iter().map(|(_, outline)| outline.exterior().0.len()).sum();

    for (storey, outline) in &wells {
        site.spend(corners / 8);
        let Some(center) = outline.interior_point().filter(|_| !site.is_spent()) else { continue };
        let is_over = |(other, well): &(&Storey, geo::Polygon)| {
            (other.levels[0] == storey.levels[1] || other.levels[1] == storey.levels[0]) && well.contains(&center)
        };
        if let Some(flight) = well::flight(outline, storey.levels, wells.iter().any(is_over), &site) {
            flight.add(storey.levels, Item { name: "", ..storey.feature.thing.item() }, plane, &mut site, job)?;
            built.insert(storey.key());
        }
    }
    for storey in &storeys {
        site.spend(corners / 8);
        let (Part::Line(points), false) = (storey.part(), site.is_spent()) else { continue };
        if !is_modest(std::slice::from_ref(points), plane) {
            continue;
        }
        let mut points: Vec<_> = points.iter().map(|at| plane.in_meters(*at)).collect();
        points.dedup();
        let is_drawn_twice = wells.iter().any(|(other, well)| {
            let is_near = |at: &DVec2| Euclidean.distance(&geo::Point::from(at.to_array()), well) <= SLACK;
            other.levels == storey.levels && built.contains(&other.key()) && points.iter().all(is_near)
        });
        let thing = storey.feature.thing;
        if !is_drawn_twice {
            let width = plane.width(thing.size("width"), line::WIDTH);
            let is_reversed = match thing.labels.get("incline") {
                Some("up") => false,
                Some("down") => true,
                _ => !line::rises(&points, storey.levels, &site),
            };
            if is_reversed {
                points.reverse();
            }
            let Some(flight) = line::flight(&points, width, storey.levels, &site) else { continue };
            let name = if storey.feature.levels.len() == 2 { &thing.name } else { "" };
            flight.add(storey.levels, Item { name, ..thing.item() }, plane, &mut site, job)?;
        }
        built.insert(storey.key());
    }
    Ok(built)
}

fn is_modest(rings: &[Vec<DVec2>], plane: Plane) -> bool {
    rings.iter().map(Vec::len).sum::<usize>() <= MOST_CORNERS && plane.holds(rings.iter().flatten())
}

fn is_walked(feature: &Judged) -> bool {
    let labels = &feature.thing.labels;
    let is_link = OF_LINKS.iter().any(|key| labels.get(key).is_some_and(|value| value != "no"));
    tags::is_stairs(labels) && !is_link && !feature.verdict.role.obstacle
}
