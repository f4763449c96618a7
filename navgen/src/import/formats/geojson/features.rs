//! Adds each feature to the map, as shapes, waypoints, links or joins.

use geo::InteriorPoint;
use glam::DVec2;

use super::kit::{self, Amount, Fate, Figure, Item, Job, Labels, Mark, Role};
use super::model::is_closed;
use super::stairs::Flights;
use super::water::Decks;
use super::{Judged, Part, Thing, frame, tags};
use crate::Result;

const ONE: Amount = Amount(1, "feature");

pub(super) fn add(feature: &Judged, flights: &Flights, decks: &Decks, job: &mut Job) -> Result<()> {
    let Judged { thing, verdict, levels } = feature;
    let item = thing.item();
    job.files.spend(item.bytes_in_copies(thing.parts.len() * levels.len()))?;
    if thing.parts.iter().all(|part| !matches!(part, Part::Point(_)))
        && let Some(other) = job.draft.joined_level(&[&thing.labels], levels.get(1).copied())?
    {
        job.selector.count_as(Fate::Join, None, ONE);
        let mut lines = thing.parts.iter().map(Part::points);
        return lines.try_for_each(|points| job.draft.add_join(points, [levels[0], other], &[&thing.labels], item));
    }
    let (mut is_link, mut is_join, mut is_shape) = (false, false, false);
    for (index, part) in thing.parts.iter().enumerate() {
        let is_walked = |level: i32| flights.contains(&(thing.index, index, level));
        let is_linked = add_links(part, &thing.labels, levels, is_walked, item, job)?;
        let is_joined = levels.iter().copied().any(is_walked);
        (is_link, is_join) = (is_link || is_linked, is_join || is_joined);
        if (is_linked || is_joined) && !matches!(part, Part::Polygon(_)) {
            continue;
        }
        is_shape |= !(is_linked && verdict.role.is_nothing());
        let start = job.draft.mark();
        for (copy, &level) in levels.iter().enumerate() {
            let name =
                if copy == 0 || item.name.is_empty() { item.name.into() } else { format!("{}@{level}", item.name) };
            add_part(part, thing, Role { level, ..verdict.role.clone() }, Item { name: &name, ..item }, decks, job)?;
        }
        raise(start, feature, index, job);
    }
    for (fate, _) in [(Fate::Link, is_link), (Fate::Join, is_join)].into_iter().filter(|(_, is_one)| *is_one) {
        job.selector.count_as(fate, None, ONE);
    }
    if is_shape {
        job.selector.count(verdict, &[&thing.labels], ONE);
    }
    Ok(())
}

/// Gives heights to what one part has added since `start`: from the properties, or else from its third coordinates.
fn raise(start: Mark, Judged { thing, verdict, .. }: &Judged, index: usize, job: &mut Job) {
    // In OpenStreetMap `height` is how tall a thing is.
    if tags::is_mapped(&thing.labels) {
        return;
    }
    if let (Part::Polygon(rings), false) = (&thing.parts[index], thing.is_water && verdict.role.obstacle) {
        let is_given = ["height", "heights"].iter().any(|key| thing.labels.get(key).is_some());
        match thing.altitudes.get(&index).filter(|_| !is_given) {
            Some(altitudes) => job.draft.set_heights(start, &rings[0], altitudes),
            None => job.draft.raise_corners(start, &rings[0], &thing.labels),
        }
    }
    job.draft.raise(start, &[&thing.labels]);
}

fn add_part(part: &Part, thing: &Thing, mut role: Role, item: Item, decks: &Decks, job: &mut Job) -> Result<()> {
    let labels = &thing.labels;
    let rings = match (part, thing.size("radius"), thing.size("width")) {
        (Part::Polygon(rings), _, width) if role.obstacle && tags::is_enclosure(labels) => {
            for ring in rings {
                let points = ring.iter().chain(ring.first().filter(|_| !is_closed(ring))).copied().collect();
                let fence = Figure::Line { points, width: width.unwrap_or(0.0) };
                job.draft.add(fence, &Role { floor: false, area: None, ..role.clone() }, item)?;
            }
            return Ok(());
        }
        (Part::Polygon(rings), ..) => rings.clone(),
        (Part::Point(center), Some(radius), _) if !role.is_nothing() => {
            return job.draft.add(Figure::Circle { center: *center, radius }, &role, item);
        }
        (Part::Point(at), ..) => {
            let class = labels.get("type").or(labels.get("class")).unwrap_or_default();
            return job.draft.add_waypoint(*at, class, &[labels], &role, item);
        }
        // Exporters write a closed way as a line where they do not know its tags.
        (Part::Line(ring), _, None)
            if is_closed(ring) && (role.floor || thing.is_water || tags::is_building(labels)) =>
        {
            vec![ring.clone()]
        }
        (Part::Line(points), _, width) => {
            if width.is_none() {
                (role.floor, role.area) = (false, None);
            }
            return job.draft.add(Figure::Line { points: points.clone(), width: width.unwrap_or(0.0) }, &role, item);
        }
    };
    let pieces = if thing.is_water && role.obstacle { decks.cut(rings, job)? } else { vec![rings] };
    job.files.spend(item.bytes_in_copies(pieces.len()))?;
    pieces.into_iter().try_for_each(|rings| job.draft.add(Figure::Polygon(rings), &role, item))
}

/// Links the levels of stairs or a lift that are not walked, or the ends of a line that is a link.
/// Gives whether it was one.
fn add_links(
    part: &Part,
    labels: &Labels,
    levels: &[i32],
    is_walked: impl Fn(i32) -> bool,
    item: Item,
    job: &mut Job,
) -> Result<bool> {
    let (mut from, mut to) = match part {
        Part::Polygon(rings) if labels.link.is_some() => {
            let Some(inside) = frame::to_geo(rings).interior_point() else { return Ok(false) };
            (DVec2::from(inside.x_y()), DVec2::from(inside.x_y()))
        }
        _ => (part.points()[0], part.points()[part.points().len() - 1]),
    };
    let to_level = kit::to_level(&[labels])?;
    let stops: Vec<[i32; 2]> = match (levels, to_level) {
        (_, Some(to_level)) if !matches!(part, Part::Polygon(_)) => vec![[levels[0], to_level]],
        _ if labels.link.is_none() => Vec::new(),
        (&[only], _) => (from != to && labels.get("highway").is_none()).then_some([only, only]).into_iter().collect(),
        _ => levels.windows(2).filter(|pair| !is_walked(pair[0])).map(|pair| [pair[0], pair[1]]).collect(),
    };
    if to_level.is_none() && labels.get("incline") == Some("down") {
        (from, to) = (to, from);
    }
    for [from_level, to_level] in &stops {
        let item = if stops.len() == 1 && !matches!(part, Part::Polygon(_)) { item } else { Item { name: "", ..item } };
        job.draft.add_link([(from, *from_level), (to, *to_level)], &[labels], item)?;
    }
    Ok(!stops.is_empty())
}
