//! Answers path questions: snaps the ends, picks the search, and writes the reply.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec2;
use navd_api::{
    Algorithm, GraphKind, Path, PathBatch, PathLink, PathQuery, PathReason, PathResults, PathStatus, Trace,
};
use rayon::prelude::*;

use super::assumptions::{assume_alike, assumed, has_assumptions};
use crate::graph::{self, Found};
use crate::mesh::{Mesh, Place};
use crate::navdata::{IndexEntry, NavData, Navigator, check};
use crate::search::drape::drape;
use crate::search::drapery::{Course, Drapery, Footing};
use crate::search::{Method, Route, SearchCounts};
use crate::source::validate;
use crate::{Error, Result};

/// The queries of a batch that one thread takes at a time.
const BATCH_CHUNK: usize = 32;

/// What a run of like queries shares. Looking it up for each would have threads fight over reference counts.
#[derive(Clone)]
struct Finder {
    /// The map with what the queries assume, if they do.
    assumed: Option<NavData>,
    navigator: Navigator,
    index: Option<Arc<IndexEntry>>,
}

pub(crate) fn path(data: &NavData, query: &PathQuery) -> Result<Path> {
    let (radius, mut counts) = (checked_radius(data, query)?, SearchCounts::default());
    data.check_cancelled()?;
    let standing = Standing::new(data, radius, query);
    if let Some(standing) = &standing
        && let Some(course) = standing.look_up(data, query)
    {
        data.searches().record_one(standing.method());
        return Ok(draped_reply(data, radius, course, query));
    }
    let path = answer(data, standing.as_ref(), || finder(data, query).map(Cow::Owned), query, &mut counts);
    data.searches().record(counts);
    path
}

pub(crate) fn paths(data: &NavData, batch: &PathBatch) -> Result<PathResults> {
    let (queries, limit) = (&batch.queries, data.limits().batch_queries);
    if queries.len() > limit {
        return Err(Error::limit("/queries", format_args!("{} queries", queries.len()), "batch_queries", limit));
    }
    let place = |index: usize| move |error: Error| error.under(format_args!("/queries/{index}"));
    let radii = queries.iter().enumerate().map(|(index, query)| checked_radius(data, query).map_err(place(index)));
    check::radii(radii.collect::<Result<Vec<_>>>()?.into_iter(), "/queries", data.limits())?;

    let answer_chunk = |(number, chunk): (usize, &[PathQuery])| {
        let (mut paths, mut counts) = (Vec::with_capacity(chunk.len()), SearchCounts::default());
        let are_alike = |a: &PathQuery, b: &PathQuery| {
            (a.radius, &a.costs, &a.avoid) == (b.radius, &b.costs, &b.avoid) && assume_alike(a, b)
        };
        data.check_cancelled()?;
        for alike in chunk.chunk_by(are_alike) {
            let finder = finder(data, &alike[0]).map_err(place(number * BATCH_CHUNK + paths.len()))?;
            for query in alike {
                let (radius, finder) = (finder.navigator.mesh().radius(), || Ok(Cow::Borrowed(&finder)));
                let standing = Standing::new(data, radius, query);
                let path = match standing.as_ref().and_then(|it| Some((it.look_up(data, query)?, it.method()))) {
                    Some((course, method)) => {
                        counts.add(method);
                        Ok(draped_reply(data, radius, course, query))
                    }
                    None => answer(data, standing.as_ref(), finder, query, &mut counts),
                };
                paths.push(path.map_err(place(number * BATCH_CHUNK + paths.len()))?);
            }
        }
        data.searches().record(counts);
        Ok(paths)
    };
    let chunks: Vec<Result<Vec<Path>>> = queries.par_chunks(BATCH_CHUNK).enumerate().map(answer_chunk).collect();
    let mut results = Vec::with_capacity(queries.len());
    for chunk in chunks {
        results.extend(chunk?);
    }
    Ok(PathResults { results })
}

/// Checks what every graph needs of a query, and gives its baked radius.
#[inline(always)]
fn checked_radius(data: &NavData, query: &PathQuery) -> Result<f64> {
    validate::point(query.from, "/from", data.limits())?;
    validate::point(query.to, "/to", data.limits())?;
    validate::height(query.from_height, "/from_height", data.limits())?;
    validate::height(query.to_height, "/to_height", data.limits())?;
    validate::amount(query.snap.unwrap_or(0.0), "/snap", data.limits())?;
    validate::amount(query.clearance, "/clearance", data.limits())?;
    if query.clearance > 0.0 && !query.smooth {
        return Err(Error::invalid("/clearance", "raw nodes cannot keep a `clearance`: leave out `smooth: false`"));
    }
    validate::costs(&query.costs)?;
    data.baked_radius(query.radius)
}

/// The usual question about a 3D level, which needs no search: it asks for no more than the shortest way, and both its
/// ends stand in the open.
struct Standing<'a> {
    drapery: &'a Drapery,
    index: Option<&'a IndexEntry>,
    ends: [Footing; 2],
}

impl<'a> Standing<'a> {
    #[inline(always)]
    fn new(data: &'a NavData, radius: f64, query: &PathQuery) -> Option<Self> {
        let (drapery, index) = data.drapery(radius).filter(|_| query.costs.is_empty() && data.is_plain(query))?;
        let points = [query.from, query.to].map(|point| data.settings().projection.to_plane(point));
        Some(Self { drapery, index, ends: drapery.stand_both(points, [query.from_height?, query.to_height?])? })
    }

    fn method(&self) -> Method {
        if self.index.is_some() { Method::Index } else { Method::Polyanya }
    }

    #[inline(always)]
    fn look_up(&self, data: &NavData, query: &PathQuery) -> Option<Course> {
        if query.follow_ground { None } else { self.drapery.look_up(&self.ends, data.source()) }
    }

    /// For the ways that cannot be looked up, such as those on a map with links.
    fn ask_index(&self, data: &NavData, query: &PathQuery) -> Option<Path> {
        let (mesh, [from, to]) = (self.drapery.mesh(), &self.ends);
        let route = self.index?.shortest(mesh, from.place, to.place).ok()?;
        let (length, ends) = (route.length(), [from.place.point, to.place.point]);
        Some(reply(data, mesh, route, length, query, ends, Some((self.drapery, [Some(from), Some(to)]))))
    }
}

#[inline(always)]
fn draped_reply(data: &NavData, radius: f64, course: Course, query: &PathQuery) -> Path {
    let Course { points, levels, heights, length, surface_length } = course;
    let mut points: Vec<_> = points.into_iter().map(|point| data.to_point(point)).collect();
    if let [first, .., last] = &mut points[..] {
        (*first, *last) = (query.from, query.to);
    }
    let (status, surface_length) = (PathStatus::Complete, Some(surface_length));
    Path {
        status,
        optimal: true,
        points,
        levels,
        heights,
        length,
        cost: length,
        surface_length,
        radius,
        ..Path::default()
    }
}

fn finder(data: &NavData, query: &PathQuery) -> Result<Finder> {
    if has_assumptions(query) {
        let assumed = assumed(data, query)?;
        let navigator = assumed.navigator_for(query.radius, &query.costs, &query.avoid)?;
        // Adapting the index would cost more than it saves.
        return Ok(Finder { assumed: Some(assumed), navigator, index: None });
    }
    let navigator = data.navigator_for(query.radius, &query.costs, &query.avoid)?;
    Ok(Finder { assumed: None, index: data.index_for(navigator.mesh()), navigator })
}

#[inline(never)]
fn answer<'a>(
    data: &NavData,
    standing: Option<&Standing>,
    finder: impl FnOnce() -> Result<Cow<'a, Finder>>,
    query: &PathQuery,
    counts: &mut SearchCounts,
) -> Result<Path> {
    if let Some(path) = standing.and_then(|standing| standing.ask_index(data, query)) {
        counts.add(Method::Index);
        return Ok(path);
    }
    let finder = &*finder()?;
    let data = finder.assumed.as_ref().unwrap_or(data);
    let mut path = find(data, finder, query, counts)?;
    path.warnings = data.source().unmatched_names(&query.costs, &query.avoid);
    Ok(path)
}

fn find(data: &NavData, finder: &Finder, query: &PathQuery, counts: &mut SearchCounts) -> Result<Path> {
    let (navigator, mesh) = (&finder.navigator, finder.navigator.mesh());
    let (start, goal) = (data.to_plane(query.from, "/from")?, data.to_plane(query.to, "/to")?);
    let no_path = |reason| Path { reason: Some(reason), radius: mesh.radius(), ..Path::default() };
    let drapery = data.drapery(mesh.radius()).filter(|_| mesh.avoids().is_empty()).map(|(drapery, _)| drapery);
    // The level that an end means, and its place.
    let land = |point: DVec2, level: i32, height: Option<f64>| {
        if let Some(footing) = drapery.and_then(|drapery| drapery.stand(point, height?)) {
            return (Some(mesh.level(footing.place.polygon)), Some(footing.place));
        }
        let site = navigator.site_of(point, level, height, query.snap);
        (site.map(|(_, level)| level), site.and_then(|(point, level)| navigator.snap(point, level, query.snap)))
    };
    let (_, Some(from)) = land(start, query.from_level, query.from_height) else {
        return Ok(no_path(PathReason::FromBlocked));
    };
    let (to_level, to) = land(goal, query.to_level, query.to_height);
    let end = match to {
        Some(to) => mesh.connected([from, to]).ok_or(PathReason::Disconnected),
        None => Err(PathReason::ToBlocked),
    };
    let ends = match end {
        Ok(ends) => ends,
        Err(_) if query.partial => {
            let nearest = || data.source().ground().nearest_level(goal, query.to_height?);
            [from, navigator.nearest_reachable(from, goal, to_level.or_else(nearest).unwrap_or(0))]
        }
        Err(reason) => return Ok(no_path(reason)),
    };
    let mut trace = query.trace.then(Trace::default);
    let Found { route, method, optimal, shortfall, cells } = search(data, finder, query, ends, trace.as_mut())?;
    data.check_cancelled()?;
    counts.add(method);
    let Some(route) = route else {
        return Ok(Path { trace, ..no_path(shortfall.unwrap_or(PathReason::Disconnected)) });
    };
    let (cheapest, route) = (route.cost, navigator.keep_clear(ends[0], route, query.clearance));
    data.check_cancelled()?;
    let optimal = optimal && route.cost <= cheapest + mesh.tolerance();
    let reason = end.err().or(shortfall);
    let status = if reason.is_some() { PathStatus::Partial } else { PathStatus::Complete };
    let footings = ends.map(|end| drapery?.footing(end));
    let (length, drapery) = (route.length(), drapery.map(|it| (it, footings.each_ref().map(Option::as_ref))));
    let path = reply(data, mesh, route, length, query, [start, goal], drapery);
    Ok(Path { status, reason, optimal, cells, trace, ..path })
}

fn search(
    data: &NavData,
    Finder { navigator, index, .. }: &Finder,
    query: &PathQuery,
    ends: [Place; 2],
    trace: Option<&mut Trace>,
) -> Result<Found> {
    if (query.graph, query.algorithm, query.smooth) != (GraphKind::Navmesh, Algorithm::Best, true) {
        return graph::find(data, navigator, query, ends, trace);
    }
    // A trace is always that of A*, whichever search gives the path.
    if trace.is_some() {
        graph::find(data, navigator, query, ends, trace)?;
    }
    let [from, to] = ends;
    let (route, method) =
        navigator.cheapest(from, &[to], index.as_deref(), |lead| navigator.by_ready_roadmap(from, to, lead));
    let optimal = navigator.is_uniform() || matches!(method, Method::Index | Method::Polyanya);
    Ok(Found { route, method, optimal, ..Found::default() })
}

/// A route in the user's terms, as the complete and cheapest one. `ends` are the query's in the plane: where it kept
/// them, they come back exactly.
#[inline]
fn reply(
    data: &NavData,
    mesh: &Mesh,
    mut route: Route,
    length: f64,
    query: &PathQuery,
    ends: [DVec2; 2],
    drapery: Option<(&Drapery, [Option<&Footing>; 2])>,
) -> Path {
    let source = data.source();
    let draped = match drapery.filter(|_| !query.follow_ground) {
        Some((drapery, footings)) => Some(drapery.drape(&mut route, length, footings, source)),
        None => {
            route.stop_at_joins(mesh);
            source.has_heights().then(|| drape(&mut route, source, query.follow_ground))
        }
    };
    let mut points: Vec<_> = route.stops.iter().map(|stop| data.to_point(stop.point)).collect();
    for (index, end, given) in [(points.len() - 1, ends[1], query.to), (0, ends[0], query.from)] {
        if route.stops[index].point == end {
            points[index] = given;
        }
    }
    let links = route.stops.iter().enumerate().filter_map(|(index, stop)| {
        let link = &mesh.links()[stop.link? as usize].link;
        Some(PathLink { id: link.id.clone(), link_type: link.link_type.clone(), index })
    });
    Path {
        status: PathStatus::Complete,
        optimal: true,
        points,
        length,
        surface_length: draped.as_ref().map(|draped| draped.surface_length),
        heights: draped.map_or(Vec::new(), |draped| draped.heights),
        cost: route.cost,
        radius: mesh.radius(),
        links: if mesh.links().is_empty() { Vec::new() } else { links.collect() },
        levels: route.stops.iter().map(|stop| stop.level).collect(),
        ..Path::default()
    }
}
