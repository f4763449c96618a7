//! Tilesets: what a tile number stands for, and how its picture is laid on the screen.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2, Vec2Swizzles};

use super::classes::Classes;
use super::kit::{self, Figure, Job, Labels, Properties};
use super::lattice::{self, Lattice};
use super::model::{Object, Orientation, Tile, Tileset};
use super::templates::Templates;
use super::{outline, parse};
use crate::{Error, Result};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map, a turn of 60°.
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
pub(super) const NUMBER: u32 = TURN_120 - 1;

/// A tileset, ready for use.
#[derive(Default)]
pub(super) struct Sheet {
    tileset: Tileset,
    pub labels: Labels,
    /// The tiles that have anything of their own, and one for all the rest.
    pictures: BTreeMap<u32, Picture>,
    plain: Picture,
}

#[derive(Default)]
pub(super) struct Picture {
    pub labels: Labels,
    pub size: DVec2,
    /// Collision shapes, in pixels from the top left.
    shapes: Vec<Figure>,
    /// Why a shape could not be read. It matters only once the tile is in the way.
    fault: Option<Error>,
}

impl Picture {
    pub fn has_shapes(&self) -> bool {
        !self.shapes.is_empty() || self.fault.is_some()
    }

    pub fn shapes(&self) -> Result<&[Figure]> {
        self.fault.clone().map_or(Ok(&self.shapes), Err)
    }
}

/// Tilesets by their first tile number.
#[derive(Default)]
pub(super) struct Sheets(BTreeMap<u32, Rc<Sheet>>);

impl Sheets {
    /// Loads the tilesets that the file at `origin` lists.
    pub fn load(
        listed: Vec<Tileset>,
        origin: &str,
        classes: &mut Classes,
        templates: &mut Templates,
        job: &mut Job,
    ) -> Result<Self> {
        let mut sheets = BTreeMap::new();
        for mut tileset in listed {
            let (first, mut path) = (tileset.firstgid, origin.to_owned());
            // Sources that begin with a colon are built into Tiled, and hold no collisions.
            if let Some(source) = tileset.source.take().filter(|source| !source.starts_with(':')) {
                path = kit::join(origin, &source);
                tileset = parse(&job.files.read("tileset", &path)?).map_err(|error| kit::in_file(&path, error))?;
            }
            let sheet = Sheet::new(tileset, &path, classes, templates, job)?;
            sheet.pictures.values().map(|tile| &tile.labels).chain([&sheet.labels]).for_each(|l| job.selector.offer(l));
            sheets.insert(first, Rc::new(sheet));
        }
        Ok(Self(sheets))
    }

    /// The tileset of a tile number, and the tile's id in it.
    pub fn find(&self, gid: u32) -> (Rc<Sheet>, u32) {
        let found = self.0.range(..=gid & NUMBER).next_back();
        found.map_or_else(Default::default, |(first, sheet)| (sheet.clone(), (gid & NUMBER) - first))
    }
}

impl Sheet {
    fn new(
        mut tileset: Tileset,
        path: &str,
        classes: &mut Classes,
        templates: &mut Templates,
        job: &mut Job,
    ) -> Result<Self> {
        let mut tiles = std::mem::take(&mut tileset.tiles);
        for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
            tiles.entry(id).or_default().properties.extend(properties);
        }
        classes.fill(&tileset.class, &mut tileset.properties, job)?;
        // A sheet called `walls` holds floors too, so its name selects but is not guessed from.
        let labels = Labels::new([tileset.class.as_str()], &tileset.properties).alias(&tileset.name);
        let mut pictures = BTreeMap::new();
        for (id, mut tile) in tiles {
            let class = tile.class().to_owned();
            classes.fill(&class, &mut tile.properties, job)?;
            let (mut objects, mut fault) = (Vec::new(), None);
            for object in tile.objectgroup.take().into_iter().flat_map(|group| group.objects) {
                match templates.instance(object, path, job) {
                    Ok(mut object) => {
                        let class = object.class().to_owned();
                        classes.fill(&class, &mut object.properties, job)?;
                        objects.push(object);
                    }
                    Err(error) => fault = Some(error),
                }
            }
            pictures.insert(id, Picture { fault, ..picture(&tile, &objects, &tileset) });
        }
        Ok(Self { plain: picture(&Tile::default(), &[], &tileset), tileset, labels, pictures })
    }

    pub fn picture(&self, id: u32) -> &Picture {
        self.pictures.get(&id).unwrap_or(&self.plain)
    }

    /// Takes a tile's pixels to the screen, measured from the bottom left of its cell.
    pub fn in_cell(&self, picture: &Picture, gid: u32, lattice: &Lattice) -> DAffine2 {
        let size = if self.tileset.tilerendersize == "grid" { lattice.tile } else { picture.size };
        let (turn, turned_size) = match lattice.orientation {
            Orientation::Hexagonal => {
                let degrees =
                    [(FLIP_DIAGONAL, 60.0), (TURN_120, 120.0)].map(|(bit, d)| if gid & bit == 0 { 0.0 } else { d });
                (outline::turn(degrees[0] + degrees[1]) * flips(gid), size)
            }
            _ if gid & FLIP_DIAGONAL != 0 => (flips(gid) * DMat2::from_cols(DVec2::Y, DVec2::X), size.yx()),
            _ => (flips(gid), size),
        };
        self.draw(picture, size, turn, turned_size * DVec2::new(0.5, -0.5))
    }

    /// Takes a tile's pixels to the screen, measured from the position of an object that shows it.
    pub fn in_object(&self, picture: &Picture, gid: u32, size: DVec2, lattice: &Lattice) -> DAffine2 {
        let alignment = match self.tileset.objectalignment.as_str() {
            "" | "unspecified" if lattice.orientation == Orientation::Isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            alignment => alignment,
        };
        let towards = |more, less| f64::from(alignment.contains(more)) - f64::from(alignment.contains(less));
        let size = DVec2::select(size.cmpeq(DVec2::ZERO), picture.size, size);
        self.draw(
            picture,
            size,
            flips(gid),
            size / 2.0 * DVec2::new(towards("left", "right"), towards("top", "bottom")),
        )
    }

    fn draw(&self, picture: &Picture, size: DVec2, turn: DMat2, center: DVec2) -> DAffine2 {
        let mut scale = size / picture.size;
        if self.tileset.fillmode == "preserve-aspect-fit" {
            scale = DVec2::splat(scale.min_element());
        }
        let center = center + DVec2::from(&self.tileset.tileoffset) * scale;
        DAffine2::from_mat2_translation(turn * DMat2::from_diagonal(scale), center)
            * DAffine2::from_translation(picture.size / -2.0)
    }
}

fn flips(gid: u32) -> DMat2 {
    DMat2::from_diagonal([FLIP_X, FLIP_Y].map(|bit| if gid & bit == 0 { 1.0 } else { -1.0 }).into())
}

fn picture(tile: &Tile, objects: &[Object], tileset: &Tileset) -> Picture {
    let width = tile.width.or(tile.imagewidth).unwrap_or(tileset.tilewidth);
    let size = DVec2::new(width, tile.height.or(tile.imageheight).unwrap_or(tileset.tileheight)).max(DVec2::ONE);
    // In an isometric tileset, shapes are drawn on a diamond at the foot of the picture.
    let diamond = tileset.grid.as_ref().filter(|grid| grid.orientation == Orientation::Isometric && grid.height > 0.0);
    let to_picture = diamond.map_or(DAffine2::IDENTITY, |grid| {
        let top = DVec2::new(grid.width / 2.0, size.y - grid.height);
        DAffine2::from_mat2_translation(lattice::isometric(DVec2::new(grid.width, grid.height)), top)
    });
    let shape = |object: &Object| {
        let at = to_picture.transform_point2(DVec2::new(object.x, object.y));
        let turn = outline::turn(object.rotation.unwrap_or(0.0)) * to_picture.matrix2;
        // An object that shows a tile stands on its position, and any other hangs from it.
        let rise = if object.gid.is_some_and(|gid| gid != 0) { object.size().y } else { 0.0 };
        let place = DAffine2::from_mat2_translation(turn, at) * DAffine2::from_translation(DVec2::NEG_Y * rise);
        Some(outline::transform(&outline::of(object)?, place))
    };
    // Engines also keep a tile's walkable part, its shadow and its sensors among these shapes.
    let blocks = |object: &&Object| {
        let guess = Labels::new([object.class()], &object.properties).guess;
        !matches!(guess, Some(kit::Guess::Floor | kit::Guess::Open)) && !object.class().eq_ignore_ascii_case("occluder")
    };
    let shapes = objects.iter().filter(blocks).filter_map(shape).collect();
    Picture { labels: Labels::new([tile.class()], &tile.properties), size, shapes, fault: None }
}

/// The labels that make a tile with collision shapes an obstacle, where nothing else says what it is.
pub(super) fn shape_labels() -> Labels {
    let mut labels = Labels::new(["collision shapes"], &Properties::new());
    labels.guess = Some(kit::Guess::Marked);
    labels
}
