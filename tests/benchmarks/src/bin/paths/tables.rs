//! The results of the searches, as tables.

use navd_benchmarks::report::{Table, bytes, duration, times};

use crate::search::{Search, Searches, slack};

pub fn print(rows: &[Searches]) {
    let mut speed = Table::new(
        "Time for a path on one thread: mean (p99)",
        &[
            "map",
            "trips",
            "navd",
            "navd, roadmap",
            "navd, nothing built",
            "navd, A*",
            "Detour",
            "Detour, own mesh",
            "polyanya",
        ],
    );
    let mut quality = Table::new(
        "Paths that are the shortest, and the worst over the shortest (navd's default: all, checked)",
        &["map", "navd, A*", "Detour", "polyanya", "Detour, own mesh"],
    );
    let mut sizes = Table::new(
        format!(
            "Meshes, and the index built on {} threads (with a radius, also that for 0)",
            rayon::current_num_threads()
        ),
        &["map", "polygons", "Detour's", "Recast's", "index", "size", "build time", "its roadmaps", "their time"],
    );
    for row in rows {
        let name = || [row.name.clone()].into_iter();
        let own = row.detour_own.as_ref();
        let own_search = own.map(|own| &own.search);
        let laps = [&row.indexed, &row.roadmap, &row.online, &row.astar, &row.detour].map(Some).into_iter();
        let laps = laps.chain([own_search, Some(&row.polyanya)]).map(|search| {
            search.map_or_else(String::new, |search| format!("{} ({})", duration(search.mean), duration(search.p99)))
        });
        speed.row(name().chain([row.online.answers.len().to_string()]).chain(laps));
        let judged = row.rivals().map(|(_, search)| Some(search)).into_iter().chain([own_search]);
        quality.row(name().chain(judged.map(|search| search.map_or_else(String::new, |s| judge(s, &row.online)))));
        sizes.row(name().chain([
            row.polygons.to_string(),
            row.detour_polygons.to_string(),
            own.map_or_else(String::new, |own| format!("{}, {}", own.polygons, own.layout)),
            format!("{:?}", row.index.state),
            bytes(row.index.bytes),
            duration(row.index.seconds),
            bytes(row.index.roadmaps.0),
            duration(row.index.roadmaps.1),
        ]));
    }
    [speed, quality, sizes].iter().for_each(Table::print);
}

/// The share of a search's paths that are the shortest, how long the worst is, and those that are too short or missing.
fn judge(search: &Search, exact: &Search) -> String {
    let found: Vec<_> = search.answers.iter().zip(&exact.answers).filter_map(|(a, b)| a.zip(*b)).collect();
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / search.answers.len() as f64);
    let equal = found.iter().filter(|&&(length, shortest)| (length - shortest).abs() <= slack(shortest)).count();
    let shaved = found.iter().filter(|&&(length, shortest)| length < shortest - slack(shortest)).count();
    let worst = found.iter().map(|(length, shortest)| length / shortest).fold(1.0, f64::max);
    let missed = search.answers.len() - found.len();
    let mut parts = vec![share(equal), times(worst)];
    parts.extend((shaved > 0).then(|| format!("{} too short", share(shaved))));
    parts.extend((missed > 0).then(|| format!("{missed} not found")));
    parts.join(", ")
}
