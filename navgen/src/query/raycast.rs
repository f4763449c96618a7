//! Straight lines, one or many.

use std::collections::BTreeSet;

use glam::DVec2;
use navd_api::{Point, RayMode, RaycastBatch, RaycastQuery, RaycastReply, RaycastResults};
use rayon::prelude::*;

use super::visibility::eye;
use super::{QueryContext, check};
use crate::navdata::NavData;
use crate::{Error, Result};

pub(crate) fn raycast(data: &NavData, query: &RaycastQuery) -> Result<RaycastReply> {
    let (from, to) = (data.to_plane(query.from, "/from")?, data.to_plane(query.to, "/to")?);
    let for_sight = query.mode == RayMode::Sight;
    let (radius, avoid) = if for_sight { (0.0, &[][..]) } else { (query.radius, &query.avoid[..]) };
    let context = QueryContext::new(data, radius, &Default::default(), avoid, query.snap)?;
    let site = context.site(query.from, (query.from_level, query.from_height), ["/from", "/from_height"])?;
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
    let cast = |(index, query)| data.check_cancelled().and_then(|()| raycast(data, query).map_err(at(index)));
    // Gathered in order, so that it is always the first fault that is reported.
    let results: Vec<_> = batch.queries.par_iter().enumerate().with_min_len(256).map(cast).collect();
    Ok(RaycastResults { results: results.into_iter().collect::<Result<_>>()? })
}
