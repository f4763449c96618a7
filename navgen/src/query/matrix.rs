//! Costs between many points.

use navd_api::{MatrixQuery, MatrixReply};
use rayon::prelude::*;

use super::{QueryContext, check};
use crate::Result;
use crate::mesh::Place;
use crate::navdata::{NavData, Navigator};
use crate::search::polyanya;

/// Past this many sources it pays to search from the targets, if those are fewer. On terrain that costs accuracy.
const MANY_SOURCES: usize = 16;
const MANY_SOURCES_ON_TERRAIN: usize = 128;
/// For fewer sources, looking round from every target costs more than a search from each.
const FEWEST_FOR_INDEX: usize = 8;

pub(crate) fn matrix(data: &NavData, query: &MatrixQuery) -> Result<MatrixReply> {
    let cells = query.sources.len().max(1).saturating_mul(query.targets.len().max(1));
    check::cells(data, cells, "", "matrix cells")?;
    let context = QueryContext::new(data, query.radius, &query.costs, &query.avoid, query.snap)?;
    let sources = context.places(&query.sources, &query.source_levels, &query.source_heights, "source")?;
    let targets = context.places(&query.targets, &query.target_levels, &query.target_heights, "target")?;
    let navigator = &context.navigator;
    let many = if navigator.is_uniform() { MANY_SOURCES } else { MANY_SOURCES_ON_TERRAIN };
    if sources.len() > many.max(targets.len()) && polyanya::is_two_way(navigator.mesh()) {
        let columns = rows(data, navigator, &targets, &sources)?;
        let row = |source: usize| columns.iter().map(|column| column[source]).collect();
        return Ok(MatrixReply { costs: (0..sources.len()).map(row).collect(), ..MatrixReply::default() });
    }
    Ok(MatrixReply { costs: rows(data, navigator, &sources, &targets)?, ..MatrixReply::default() })
}

fn rows(
    data: &NavData,
    navigator: &Navigator,
    starts: &[Option<Place>],
    ends: &[Option<Place>],
) -> Result<Vec<Vec<Option<f64>>>> {
    let free: Vec<Place> = ends.iter().flatten().copied().collect();
    let mesh = navigator.mesh();
    // A point where obstacles touch may be on two islands.
    let is_split = |place: &Place| {
        let sides = mesh.places_at(place.point, mesh.level(place.polygon));
        sides.iter().any(|side| mesh.island(side.polygon) != mesh.island(place.polygon))
    };
    let is_end_split: Vec<bool> = free.iter().map(is_split).collect();
    let index = (navigator.is_uniform() && starts.len() >= FEWEST_FOR_INDEX).then(|| data.index_for(mesh)).flatten();
    let table = index.as_ref().and_then(|index| index.table(mesh, &free));
    let costs_from = |start| {
        table.as_ref().and_then(|it| it.costs_from(start)).unwrap_or_else(|| navigator.costs_from(start, &free))
    };
    let row = |start: &Option<Place>| {
        let Some(start) = *start else { return Ok(vec![None; ends.len()]) };
        let (mut costs, is_start_split) = (costs_from(start), is_split(&start));
        for index in (0..free.len()).filter(|&index| is_start_split || is_end_split[index]) {
            let by_other_side =
                || mesh.connected([start, free[index]]).and_then(|[from, to]| navigator.route(from, &[to]));
            costs[index] = costs[index].or_else(|| Some(by_other_side()?.cost));
        }
        let mut costs = costs.into_iter();
        data.check_cancelled()?;
        Ok(ends.iter().map(|end| end.and_then(|_| costs.next().flatten())).collect())
    };
    starts.par_iter().map(row).collect()
}
