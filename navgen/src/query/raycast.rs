//! Straight lines, one or many.

use std::collections::BTreeSet;

use navd_api::{Point, RayMode, RaycastBatch, RaycastQuery, RaycastReply, RaycastResults};
use rayon::prelude::*;

use super::visibility::eye;
use super::{QueryContext, check};
use crate::navdata::NavData;
use crate::{Error, Result};

pub(crate) fn raycast(data: &NavData, query: &RaycastQuery) -> Result<RaycastReply> {
    let (from, to) = (data.to_plane(query.from, "/from")?, data.to_plane(query.to, "/to")?);
    let level = query.from_level;
    let (mesh, start) = match query.mode {
        RayMode::Sight => eye(data, from, level, query.snap)?,
        _ => {
            let context = QueryContext::new(data, query.radius, &Default::default(), &query.avoid, query.snap)?;
            (context.navigator.mesh().clone(), context.navigator.snap(from, level, query.snap))
        }
    };
    let for_sight = query.mode == RayMode::Sight;
    let obstacle_at =
        |point, within| data.obstacle_at(point, level, within + mesh.tolerance(), for_sight).map(str::to_owned);
    let Some(start) = start else {
        let obstacle = obstacle_at(from, mesh.radius());
        return Ok(RaycastReply { hit: true, point: query.from, normal: None, distance: 0.0, obstacle });
    };
    let ray = mesh.raycast(start, to);
    let Some(normal) = ray.normal else {
        return Ok(RaycastReply {
            hit: false,
            point: query.to,
            distance: start.point.distance(to),
            ..Default::default()
        });
    };
    let end = ray.end.point;
    Ok(RaycastReply {
        hit: true,
        point: data.to_point(end),
        // Adding zero turns -0 into 0.
        normal: Some(Point::new(normal.x + 0.0, normal.y + 0.0)),
        distance: start.point.distance(end),
        // The body touches the wall one radius on, or a little more where a corner is rounded.
        obstacle: obstacle_at(end - normal * mesh.radius(), mesh.radius() / 2.0),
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
