//! `navd bake`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use navd_api::{ExportFormat, IndexState, MapSummary};

use super::map_file::{Loaded, MapFile};
use super::output::{self, Output, printable, rounded};
use super::path::GraphFlags;
use super::render::{Target, View};
use super::{Exit, files};

#[derive(Args)]
pub struct Bake {
    /// Write the graph as .json, .geojson, .obj, .glb, .svg or .png; may be repeated
    #[arg(short = 'o', long = "output", value_name = "FILE", value_parser = Target::any, value_hint = ValueHint::FilePath)]
    outputs: Vec<Target>,
    /// Write the map as a navd document
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    source: Option<PathBuf>,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    map: MapFile,
}

impl Bake {
    pub(super) fn run(self, output: &Output) -> Result<Exit> {
        self.map.protect(self.outputs.iter().map(|target| &target.path).chain(&self.source))?;
        let Loaded { world, warnings } = self.map.load(output)?;
        let progress = output.progress("writing", None);
        // Nothing is written unless all can be made.
        let export = |format: ExportFormat| navgen::export::export(&world, &self.view.options(&self.graph, format));
        let exports: Vec<_> = self.outputs.iter().map(|target| export(target.format)).collect::<Result<_, _>>()?;
        for (target, file) in self.outputs.iter().zip(exports) {
            files::write(&target.path, &file.bytes)?;
        }
        if let Some(path) = &self.source {
            files::write(path, (serde_json::to_string(&world.document())? + "\n").as_bytes())?;
        }
        progress.finish_and_clear();
        let summary = MapSummary { warnings, index: IndexState::Skipped, ..world.summary() };
        output.result(&summary, || describe(&summary))?;
        Ok(Exit::Done)
    }
}

fn describe(MapSummary { name, bounds, stats, levels, heights, .. }: &MapSummary) -> String {
    let name = name.as_ref().map_or(String::new(), |name| format!("name      {}\n", printable(name)));
    let levels: Vec<_> = levels.iter().map(i32::to_string).collect();
    let range = [f64::min, f64::max].map(|pick| heights.iter().flatten().copied().reduce(pick).map(rounded));
    let heights =
        if let [Some(low), Some(high)] = range { format!("\nheights   {low} to {high}") } else { String::new() };
    format!(
        "{name}bounds    {} to {}\narea      {}\nislands   {}\npolygons  {}\nvertices  {}\nlevels    {}{heights}",
        output::point(bounds.min),
        output::point(bounds.max),
        rounded(stats.area),
        stats.islands,
        stats.polygons,
        stats.vertices,
        levels.join(" "),
    )
}
