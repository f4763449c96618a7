//! A map on disk, with the flags that say how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use navd_api::{Coordinates, Geometry, ImportFormat, ImportOptions, Limits, UpAxis, Warning};
use navgen::{Options, World};

use super::files::{in_any_case, protect, read};
use super::limit_flags::LimitFlags;
use super::one_of;
use super::output::Output;

#[derive(Args)]
pub struct MapFile {
    /// A map in any format that navd reads, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    flags: ImportFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the map")]
struct ImportFlags {
    /// The file's format [default: recognised by content]
    #[arg(long, value_parser = one_of::<ImportFormat>())]
    format: Option<ImportFormat>,
    /// The main file of a zip that holds several maps
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The layers, classes, values or key=value properties that are floor, or * for the rest
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    walkable: Vec<String>,
    /// Those that are obstacles, or none
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    obstacles: Vec<String>,
    /// Those that are terrain
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    areas: Vec<String>,
    /// Multiply the file's coordinates and lengths
    #[arg(long, value_name = "FACTOR")]
    scale: Option<f64>,
    /// Agent radii to bake ahead
    #[arg(long, value_delimiter = ',')]
    radii: Vec<f64>,
    /// Scale every default length and speed
    #[arg(long, value_name = "UNITS")]
    units_per_meter: Option<f64>,
    /// GeoJSON: what its coordinates are
    #[arg(long, value_name = "KIND", value_parser = one_of::<Coordinates>())]
    coordinates: Option<Coordinates>,
    /// 3D files: the axis that points up
    #[arg(long, value_name = "AXIS", value_parser = one_of::<UpAxis>())]
    up: Option<UpAxis>,
    /// 3D files: leave out what is lower
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    min_height: Option<f64>,
    /// 3D files: leave out what is higher
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    max_height: Option<f64>,
    /// Images: the darkness, from 0 to 1, below which a pixel is free
    #[arg(long, value_name = "DARKNESS")]
    threshold: Option<f64>,
    /// Images: dark is free and light is blocked
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    negate: Option<bool>,
    /// What an OBJ, a glTF or a picture holds [default: told from its faces]
    #[arg(long, value_name = "KIND", value_parser = one_of::<Geometry>())]
    geometry: Option<Geometry>,
    /// Heightmaps: the height of white, where a pixel is 1 wide
    #[arg(long, value_name = "HEIGHT")]
    height_scale: Option<f64>,
    /// How far the floor already keeps from the walls [default: a navmesh's own radius]
    #[arg(long, value_name = "DISTANCE")]
    inset: Option<f64>,
    /// Levels: the room that a floor needs above it [default: 1.8 m]
    #[arg(long, value_name = "HEIGHT")]
    agent_height: Option<f64>,
    /// Levels: the highest step [default: 0.4 m]
    #[arg(long, value_name = "HEIGHT")]
    max_step: Option<f64>,
    /// Levels: the steepest floor [default: 45]
    #[arg(long, value_name = "DEGREES")]
    max_slope: Option<f64>,
    /// Levels: link ledges up to this high to the floor below
    #[arg(long, value_name = "HEIGHT")]
    drop_height: Option<f64>,
    /// Levels: link the sides of gaps up to this wide
    #[arg(long, value_name = "DISTANCE")]
    jump_distance: Option<f64>,
}

/// A baked map, with the warnings of its import and then of its bake.
pub struct Loaded {
    pub world: World,
    pub warnings: Vec<Warning>,
}

impl MapFile {
    pub fn load(self, output: &Output) -> Result<Loaded> {
        let flags = self.flags;
        let options = ImportOptions {
            format: flags.format,
            entry: flags.entry,
            walkable: flags.walkable,
            obstacles: flags.obstacles,
            areas: flags.areas,
            scale: flags.scale,
            radii: flags.radii,
            units_per_meter: flags.units_per_meter,
            coordinates: flags.coordinates,
            up: flags.up,
            min_height: flags.min_height,
            max_height: flags.max_height,
            threshold: flags.threshold,
            negate: flags.negate,
            geometry: flags.geometry,
            height_scale: flags.height_scale,
            inset: flags.inset,
            agent_height: flags.agent_height,
            max_step: flags.max_step,
            max_slope: flags.max_slope,
            drop_height: flags.drop_height,
            jump_distance: flags.jump_distance,
        };
        load(&self.file, &options, self.limits.get()?, output)
    }

    /// Refuses to write over the map itself.
    pub fn protect<'a>(&self, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        protect(&self.file, outputs)
    }
}

pub fn load(file: &Path, options: &ImportOptions, limits: Limits, output: &Output) -> Result<Loaded> {
    let progress = output.progress("reading", None);
    let bytes = read(file, &limits)?;
    // A path from another machine, as in a ROS map, is tried by its last part too.
    let beside = |path: &str| {
        let places = [path, path.rsplit('/').next()?].map(|path| in_any_case(file.with_file_name("."), path));
        read(places.iter().find(|place| place.is_file())?, &limits).ok()
    };
    let listing = |folder: &str| {
        let entries = file.with_file_name(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    };
    let named = || file.display().to_string();
    let imported = navgen::import::import_among(&bytes, options, &limits, &beside, &listing).with_context(named)?;
    progress.finish_and_clear();
    let world = output.watch("baking", |cancel| {
        World::with_options(imported.document, Options { limits, cancel, ..Options::default() }).with_context(named)
    })?;
    let warnings = [imported.warnings, world.summary().warnings].concat();
    output.warn(&warnings);
    Ok(Loaded { world, warnings })
}
