//! `navd render`, and the flags that describe a picture.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use navd_api::{ExportFormat, ExportOptions, GraphKind, GridShape};
use navgen::export::{self, Track};
use serde_json::json;

use super::map_file::MapFile;
use super::output::Output;
use super::path::{self, GraphFlags, RouteFlags};
use super::{Exit, files};

#[derive(Args)]
pub struct Render {
    /// The picture to write, .png or .svg
    #[arg(short = 'o', long = "output", value_name = "FILE", value_parser = Target::picture, value_hint = ValueHint::FilePath)]
    target: Target,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    route: RouteFlags,
    #[command(flatten)]
    map: MapFile,
}

#[derive(Args)]
pub struct View {
    /// Show one level alone [default: all]
    #[arg(long, allow_negative_numbers = true)]
    pub level: Option<i32>,
    /// The longer side of a picture [default: 1200]
    #[arg(long, value_name = "PIXELS")]
    pub size: Option<u32>,
}

impl View {
    pub fn options(
        &self,
        &GraphFlags { graph, radius, cell_size }: &GraphFlags,
        format: ExportFormat,
    ) -> ExportOptions {
        // As for a path, `grid` means squares even on a map of hexes.
        let shape = (graph == GraphKind::Grid).then_some(GridShape::Square);
        ExportOptions { graph, format, radius, shape, cell_size, level: self.level, size: self.size }
    }
}

/// A file to write, in the format that its name ends in.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    pub format: ExportFormat,
}

impl Target {
    pub fn any(name: &str) -> Result<Self> {
        let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
        let format = serde_json::from_value(json!(ending)).ok();
        Ok(Self {
            path: name.into(),
            format: format.context("the name must end in .json, .geojson, .obj, .glb, .svg or .png")?,
        })
    }

    pub fn picture(name: &str) -> Result<Self> {
        let is_picture = |target: &Self| matches!(target.format, ExportFormat::Png | ExportFormat::Svg);
        Self::any(name).ok().filter(is_picture).context("the name must end in .png or .svg")
    }
}

impl Render {
    pub(super) fn run(self, output: &Output) -> Result<Exit> {
        self.map.protect([&self.target.path])?;
        let world = self.map.load(output)?.world;
        let path = self.route.find(&world, &self.graph, output)?;
        let progress = output.progress("drawing", None);
        let tracks: Vec<_> = path.iter().map(Track::from).collect();
        let picture = export::draw(&world, &self.view.options(&self.graph, self.target.format), &tracks)?;
        files::write(&self.target.path, &picture.bytes)?;
        progress.finish_and_clear();

        let file = self.target.path.display().to_string();
        let headline = path.as_ref().map_or(String::new(), |path| path::headline(path) + "\n");
        output.result(&json!({"file": file, "path": path}), || format!("{headline}wrote {file}"))?;
        Ok(path.as_ref().map_or(Exit::Done, path::exit))
    }
}
