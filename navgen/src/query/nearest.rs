//! The nearest point of free space.

use navd_api::{NearestQuery, NearestReply};

use super::{check, height_of};
use crate::Result;
use crate::navdata::{NavData, Profile};
use crate::source::validate;

pub(crate) fn nearest(data: &NavData, query: &NearestQuery) -> Result<NearestReply> {
    check::optional_size(query.snap, "snap")?;
    let point = data.to_plane(query.point, "/point")?;
    let navigator =
        data.navigator(&Profile { radius: query.radius, avoid: query.avoid.clone(), ..Profile::default() })?;
    let mesh = navigator.mesh();
    let within = query.snap.unwrap_or(f64::INFINITY);
    validate::height(query.height, "/height", data.limits())?;
    let site = navigator.site_of(point, query.level, query.height, Some(within));
    let Some(place) = site.and_then(|(point, level)| mesh.nearest(point, level, within)) else {
        return Ok(NearestReply::default());
    };
    Ok(NearestReply {
        point: Some(if place.point == point { query.point } else { data.to_point(place.point) }),
        level: data.level_to_report(mesh.level(place.polygon)),
        height: height_of(data, mesh, place),
        distance: Some(place.point.distance(point)),
        area_type: mesh.area_type(place.polygon).map(str::to_owned),
        ..NearestReply::default()
    })
}
