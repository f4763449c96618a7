//! Straight lines, one or many.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use navd_api::{Point, RayMode, RaycastBatch, RaycastQuery, RaycastReply, RaycastResults};
use rayon::prelude::*;

use super::visibility::eye;
use super::{QueryContext, check};
use crate::navdata::NavData;
use crate::sight::{EYE_HEIGHT, Solids};
use crate::source::validate;
use crate::{Error, Result};

pub(crate) fn raycast(data: &NavData, query: &RaycastQuery) -> Result<RaycastReply> {
    if query.agents {
        return Err(Error::invalid("/agents", "a map has no agents: ask a session"));
    }
    let reply = cast(data, query)?;
    Ok(RaycastReply { warnings: data.source().unmatched_names(&Default::default(), &query.avoid), ..reply })
}

fn cast(data: &NavData, query: &RaycastQuery) -> Result<RaycastReply> {
    let (from, to) = (data.to_plane(query.from, "/from")?, data.to_plane(query.to, "/to")?);
    let for_sight = query.mode == RayMode::Sight;
    let (radius, avoid) = if for_sight { (0.0, &[][..]) } else { (query.radius, &query.avoid[..]) };
    let context = QueryContext::new(data, radius, &Default::default(), avoid, query.snap)?;
    let site = context.site(query.from, (query.from_level, query.from_height), ["/from", "/from_height"])?;
    validate::height(query.to_height, "/to_height", data.limits())?;
    if for_sight && let Some(solids) = data.solids()? {
        return Ok(look(data, solids, ends_in_space(data, query, [from, to], site), query.to));
    }
    let (mesh, start) =
        if for_sight { eye(data, site, query.snap)? } else { (context.navigator.mesh().clone(), context.snap(site)) };
    // What a body touches may be across a join from it.
    let obstacle_at = |(point, level): (DVec2, i32), touched: DVec2, within: f64| {
        let mut levels = mesh.levels_along(point, level, touched).into_iter().rev();
        levels
            .find_map(|level| data.obstacle_at(touched, level, within + mesh.tolerance(), for_sight))
            .map(str::to_owned)
    };
    let at = |(point, level): (DVec2, i32)| RaycastReply {
        level: data.level_to_report(level),
        height: data.source().height_at(point, level),
        ..RaycastReply::default()
    };
    let Some(start) = start else {
        let obstacle = site.and_then(|site| obstacle_at(site, from, mesh.radius()));
        return Ok(RaycastReply { hit: true, point: query.from, obstacle, ..site.map(at).unwrap_or_default() });
    };
    let ray = mesh.raycast(start, to);
    let (end, distance) = ((ray.end.point, mesh.level(ray.end.polygon)), start.point.distance(ray.end.point));
    let Some(normal) = ray.normal else { return Ok(RaycastReply { point: query.to, distance, ..at(end) }) };
    Ok(RaycastReply {
        hit: true,
        point: data.to_point(end.0),
        // Adding zero turns -0 into 0.
        normal: Some(Point::new(normal.x + 0.0, normal.y + 0.0)),
        distance,
        // The body touches the wall one radius on, or a little more where a corner is rounded.
        obstacle: obstacle_at(end, end.0 - normal * mesh.radius(), mesh.radius() / 2.0),
        ..at(end)
    })
}

/// An end with no height is at the other's, or else as far above the floor as eyes are.
fn ends_in_space(
    data: &NavData,
    query: &RaycastQuery,
    [from, to]: [DVec2; 2],
    site: Option<(DVec2, i32)>,
) -> [DVec3; 2] {
    let (ground, eye) = (data.source().ground(), EYE_HEIGHT * data.settings().units_per_meter);
    if let Some(height) = query.from_height {
        return [from.extend(height), to.extend(query.to_height.unwrap_or(height))];
    }
    let floor = ground.height_at(from, site.map_or(query.from_level, |(_, level)| level));
    let far_floor = || ground.nearest_level(to, floor).map_or(floor, |level| ground.height_at(to, level));
    [from.extend(floor + eye), to.extend(query.to_height.unwrap_or_else(|| far_floor() + eye))]
}

fn look(data: &NavData, solids: &Solids, [from, to]: [DVec3; 2], given_end: Point) -> RaycastReply {
    let hit = solids.cast(from, to);
    let end = hit.map_or(to, |hit| hit.point);
    // What leans less than this is level, but for rounding.
    let normal = hit.map(|hit| hit.normal.truncate()).filter(|normal| normal.length() > 1e-6).map(DVec2::normalize);
    // The middle of the span that a body at this height may stand on.
    let [low, high] = data.source().ground().underfoot(end.z);
    RaycastReply {
        hit: hit.is_some(),
        point: if hit.is_some() { data.to_point(end.truncate()) } else { given_end },
        level: data.source().ground().nearest_level(end.truncate(), low.midpoint(high)),
        height: Some(end.z),
        normal: normal.map(|normal| Point::new(normal.x + 0.0, normal.y + 0.0)),
        distance: from.truncate().distance(end.truncate()),
        obstacle: hit.and_then(|hit| hit.id).map(str::to_owned),
        ..RaycastReply::default()
    }
}

pub(crate) fn raycasts(data: &NavData, batch: &RaycastBatch) -> Result<RaycastResults> {
    check::count(data, batch.queries.len(), "/queries", "rays")?;
    let at = |index: usize| move |error: Error| error.under(format_args!("/queries/{index}"));
    let mut radii = BTreeSet::new();
    for (index, query) in batch.queries.iter().enumerate().filter(|(_, query)| query.mode == RayMode::Walk) {
        radii.insert(data.baked_radius(query.radius).map_err(at(index))?.to_bits());
    }
    if radii.len() > data.limits().radii {
        return Err(Error::limit(
            "/queries",
            format_args!("{} distinct radii", radii.len()),
            "radii",
            data.limits().radii,
        ));
    }
    if batch.queries.iter().any(|query| query.mode == RayMode::Sight) {
        // Otherwise each thread would build its own.
        data.solids()?;
    }
    let cast = |(index, query)| data.check_cancelled().and_then(|()| raycast(data, query).map_err(at(index)));
    // Gathered in order, so that it is always the first fault that is reported.
    let results: Vec<_> = batch.queries.par_iter().enumerate().with_min_len(256).map(cast).collect();
    Ok(RaycastResults { results: results.into_iter().collect::<Result<_>>()? })
}
