//! `navd path`, and the flags that describe a path.

use anyhow::{Context, Result};
use clap::Args;
use navd_api::{Algorithm, GraphKind, Path, PathQuery, PathStatus, Point};
use navgen::World;
use serde_json::json;

use super::map_file::MapFile;
use super::output::{self, Output, printable, rounded};
use super::{Exit, one_of};
use crate::operations::Question;

#[derive(Args)]
#[command(mut_arg("from", |from| from.required(true)))]
pub struct Find {
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    map: MapFile,
}

#[derive(Args)]
pub struct GraphFlags {
    /// The graph
    #[arg(long, default_value = "navmesh", value_parser = one_of::<GraphKind>())]
    pub graph: GraphKind,
    /// The agent's radius
    #[arg(long, default_value_t = 0.0)]
    pub radius: f64,
    /// Grids: the side of a square or the distance between hex centres [default: the map's]
    #[arg(long, value_name = "SIZE")]
    pub cell_size: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "The path")]
pub struct RouteFlags {
    /// The start
    #[arg(long, value_name = "X,Y", requires = "to", allow_hyphen_values = true, value_parser = point)]
    from: Option<Point>,
    /// The goal
    #[arg(long, value_name = "X,Y", requires = "from", allow_hyphen_values = true, value_parser = point)]
    to: Option<Point>,
    /// The level of the start
    #[arg(long, value_name = "LEVEL", default_value_t = 0, allow_negative_numbers = true)]
    from_level: i32,
    /// The level of the goal
    #[arg(long, value_name = "LEVEL", default_value_t = 0, allow_negative_numbers = true)]
    to_level: i32,
    /// The height of the start, in place of its level
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    from_height: Option<f64>,
    /// The height of the goal, in place of its level
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    to_height: Option<f64>,
    /// Add points, so that the line keeps to the ground
    #[arg(long)]
    follow_ground: bool,
    /// Keep this far from walls where there is room
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0)]
    clearance: f64,
    /// How to search
    #[arg(long, default_value = "best", value_parser = one_of::<Algorithm>())]
    algorithm: Algorithm,
    /// Multipliers by area type, laid over the map's
    #[arg(long, value_name = "TYPE=COST", value_delimiter = ',', value_parser = cost)]
    costs: Vec<(String, f64)>,
    /// Area and link types never to use
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    avoid: Vec<String>,
    /// How far an end may be moved to reach free space [default: about two radii]
    #[arg(long, value_name = "DISTANCE")]
    snap: Option<f64>,
    /// Give the graph's raw nodes
    #[arg(long)]
    no_smooth: bool,
    /// Square grids: move only four ways
    #[arg(long)]
    no_diagonal: bool,
    /// Give no path where the goal cannot be reached
    #[arg(long)]
    no_partial: bool,
}

impl Find {
    pub(super) fn run(self, output: &Output) -> Result<Exit> {
        let world = self.map.load(output)?.world;
        let path = self.route.find(&world, &self.graph, output)?.context("give --from and --to")?;
        output.result(&path, || [headline(&path)].into_iter().chain(steps(&path)).collect::<Vec<_>>().join("\n"))?;
        Ok(exit(&path))
    }
}

impl RouteFlags {
    /// The path, if the flags ask for one.
    pub fn find(self, world: &World, graph: &GraphFlags, output: &Output) -> Result<Option<Path>> {
        let (Some(from), Some(to)) = (self.from, self.to) else { return Ok(None) };
        let _progress = output.progress("searching", None);
        let query = PathQuery {
            from_level: self.from_level,
            to_level: self.to_level,
            from_height: self.from_height,
            to_height: self.to_height,
            follow_ground: self.follow_ground,
            radius: graph.radius,
            clearance: self.clearance,
            graph: graph.graph,
            cell_size: graph.cell_size,
            algorithm: self.algorithm,
            costs: self.costs.into_iter().collect(),
            avoid: self.avoid,
            snap: self.snap,
            smooth: !self.no_smooth,
            diagonal: !self.no_diagonal,
            partial: !self.no_partial,
            ..PathQuery::new(from, to)
        };
        Ok(Some(query.answer(world, 0)?))
    }
}

pub(super) fn exit(path: &Path) -> Exit {
    if path.status == PathStatus::Complete { Exit::Done } else { Exit::NoPath }
}

pub fn headline(path: &Path) -> String {
    let reason = json!(path.reason).as_str().map_or(String::new(), |reason| format!(" ({reason})"));
    match path.status {
        PathStatus::None => format!("no path{reason}"),
        status => {
            let status = if status == PathStatus::Complete { "complete" } else { "partial" };
            format!("{status}{reason}: length {}, cost {}", rounded(path.length), rounded(path.cost))
        }
    }
}

/// A line for each point, with its level where any is not 0, its height, and the link that leaves it.
fn steps(path: &Path) -> impl Iterator<Item = String> {
    let shows_levels = path.levels.iter().any(|level| *level != 0);
    path.points.iter().zip(&path.levels).enumerate().map(move |(index, (point, level))| {
        let mut line = output::point(*point);
        if shows_levels {
            line += &format!("  level {level}");
        }
        if let Some(&height) = path.heights.get(index) {
            line += &format!("  height {}", rounded(height));
        }
        if let Some(link) = path.links.iter().find(|link| link.index == index) {
            line +=
                &format!("  then by {}", printable(link.id.as_deref().or(link.link_type.as_deref()).unwrap_or("link")));
        }
        line
    })
}

/// `x,y`, also as `[x, y]` or `x y`.
fn point(text: &str) -> Result<Point> {
    let numbers = text.split([',', ' ', '[', ']', '(', ')']).filter(|number| !number.is_empty());
    let numbers: Option<Vec<f64>> = numbers.map(|number| number.parse().ok().filter(|n: &f64| n.is_finite())).collect();
    let pair = numbers.and_then(|numbers| <[f64; 2]>::try_from(numbers).ok());
    Ok(pair.context("a point is two numbers, such as 12.5,3")?.into())
}

fn cost(text: &str) -> Result<(String, f64)> {
    let pair = text.rsplit_once('=').and_then(|(name, cost)| Some((name.trim().to_owned(), cost.trim().parse().ok()?)));
    pair.context("a cost is written like mud=3")
}
