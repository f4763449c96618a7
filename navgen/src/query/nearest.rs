//! The nearest point of free space.

use navd_api::{NearestQuery, NearestReply};

use super::check;
use crate::Result;
use crate::navdata::{NavData, Profile};

pub(crate) fn nearest(data: &NavData, query: &NearestQuery) -> Result<NearestReply> {
    check::optional_size(query.snap, "snap")?;
    let point = data.to_plane(query.point, "/point")?;
    let navigator =
        data.navigator(&Profile { radius: query.radius, avoid: query.avoid.clone(), ..Profile::default() })?;
    let mesh = navigator.mesh();
    let within = query.snap.unwrap_or(f64::INFINITY);
    let Some(place) = mesh.nearest(point, query.level, within) else {
        return Ok(NearestReply::default());
    };
    Ok(NearestReply {
        point: Some(if place.point == point { query.point } else { data.to_point(place.point) }),
        distance: Some(place.point.distance(point)),
        area_type: mesh.area_type(place.polygon).map(str::to_owned),
    })
}
