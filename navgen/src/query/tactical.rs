//! Hiding places.

use navd_api::{Spot, TacticalQuery, TacticalReply, Want};

use super::watchers::Watchers;
use super::{QueryContext, check, height_of};
use crate::Result;
use crate::graph::waypoints::{Site, Sites};
use crate::mesh::Place;
use crate::navdata::NavData;

const DEFAULT_LIMIT: usize = 10;

pub(crate) fn tactical(data: &NavData, query: &TacticalQuery) -> Result<TacticalReply> {
    check::optional_size(query.max_cost, "max_cost")?;
    check::count(data, query.threats.len(), "/threats", "threats")?;
    let context = QueryContext::new(data, query.radius, &query.costs, &query.avoid, query.snap)?;
    let (navigator, mesh) = (&context.navigator, context.navigator.mesh());
    let threats = context.sites(&query.threats, &query.threat_levels, &query.threat_heights, ["threats", "threat"])?;
    let Some(from) = context.start(query.from, (query.from_level, query.from_height), "/from")? else {
        return Ok(TacticalReply::default());
    };

    let (sites, watchers) = (Sites::of(data, navigator)?.all, Watchers::new(data, &threats, query.snap)?);
    let is_seen = |place: Place| watchers.see(place.point, mesh.level(place.polygon));
    let sites = sites.into_iter().take_while(|_| data.check_cancelled().is_ok());
    let sites: Vec<_> = navigator.cover(from, sites, |site| site.place, is_seen).collect();
    data.check_cancelled()?;

    let places: Vec<Place> = sites.iter().map(|site| site.place).collect();
    let mut threat_costs: Vec<Option<f64>> = vec![None; places.len()];
    for threat in threats.iter().filter(|_| query.want == Want::Ambush).filter_map(|&site| context.snap(site)) {
        data.check_cancelled()?;
        for (least, cost) in threat_costs.iter_mut().zip(navigator.costs_from(threat, &places)) {
            *least = least.iter().copied().chain(cost).reduce(f64::min);
        }
    }
    let costs = navigator.costs_from(from, &places);
    data.check_cancelled()?;
    let mut ranked: Vec<_> = (sites.iter().zip(costs).zip(threat_costs))
        .filter_map(|((site, cost), threat_cost)| Some((site, cost? + site.toll, threat_cost)))
        .filter(|&(_, cost, _)| query.max_cost.is_none_or(|most| cost <= most))
        .collect();
    // Costs are never negative, so their bits sort as they do.
    ranked.sort_by_cached_key(|&(site, cost, threat_cost)| {
        (class(site, query.want), threat_cost.unwrap_or(f64::INFINITY).to_bits(), cost.to_bits())
    });
    let spots = ranked.into_iter().take(query.limit.unwrap_or(DEFAULT_LIMIT)).map(|(site, cost, threat_cost)| Spot {
        position: site.position(data),
        level: mesh.level(site.place.polygon),
        height: height_of(data, mesh, site.place),
        id: site.id(),
        tags: site.tags().to_vec(),
        cost,
        threat_cost,
    });
    Ok(TacticalReply { spots: spots.collect(), ..TacticalReply::default() })
}

/// Waypoints tagged for the purpose come first, then those with other tags, the map's untagged ones, and the rest.
fn class(site: &Site, want: Want) -> [bool; 3] {
    let wanted = match want {
        Want::Ambush => "ambush",
        _ => "cover",
    };
    [!site.tags().iter().any(|tag| tag == wanted), site.tags().is_empty(), site.waypoint.is_none()]
}
