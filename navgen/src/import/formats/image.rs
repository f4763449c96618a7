//! Pictures of free space: light is floor and dark is wall.

use std::io::Cursor;

use glam::{DVec2, UVec2};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, RgbaImage};

use super::kit::{Guess, Job, Labels, Role};
use crate::{Error, ErrorKind, Result};

/// What a pixel shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occupancy {
    Free,
    Unknown,
    Occupied,
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let picture = decode(bytes, job)?;
    let (threshold, negate) = (job.options.threshold.unwrap_or(0.5), job.options.negate.unwrap_or(false));
    let drawn = |pixel: [u8; 4]| match darkness(pixel, negate) {
        _ if pixel[3] < 128 => Occupancy::Unknown,
        darkness if darkness < threshold => Occupancy::Free,
        _ => Occupancy::Occupied,
    };
    // A clear background is whichever of floor and wall was not drawn on it.
    let has_floor = picture.pixels().any(|pixel| drawn(pixel.0) == Occupancy::Free);
    let clear = if has_floor { Occupancy::Unknown } else { Occupancy::Free };

    let (light, options) = (if negate { "darker" } else { "lighter" }, "the options `threshold` and `negate` override");
    let mut detail = format!("took pixels {light} than {threshold} as floor, and the rest as walls; {options}");
    if picture.pixels().any(|pixel| drawn(pixel.0) == Occupancy::Unknown) {
        detail += if has_floor { ". Clear pixels are blocked" } else { ". Clear pixels are floor" };
    }
    if bytes.starts_with(b"P") {
        detail += ". If this is a ROS map, send it with its YAML file";
    }
    job.draft.warn("guessed_obstacles", detail);
    job.draft.set_square_grid(1.0, DVec2::ZERO);
    job.draft.map.y_down = true;
    let occupancy = |pixel| Some(drawn(pixel)).filter(|drawn| *drawn != Occupancy::Unknown).unwrap_or(clear);
    add(&picture, occupancy, |corner| corner, job)
}

pub(super) fn decode(bytes: &[u8], job: &Job) -> Result<RgbaImage> {
    let unreadable = |error| Error::new(ErrorKind::Unreadable, "", format!("the image cannot be read: {error}"));
    let open = || ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder();
    let opened: ImageResult<_> = open();
    let mut decoder = opened.map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    job.count_cells(width.into(), height.into())?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// From 0 for white to 1 for black, by the mean of the colours, or the reverse.
pub(super) fn darkness([red, green, blue, _]: [u8; 4], negate: bool) -> f64 {
    let light = f64::from(red) + f64::from(green) + f64::from(blue);
    (if negate { light } else { 765.0 - light }) / 765.0
}

/// Adds the free pixels as floor. `place` takes a pixel's corner to the map.
pub(super) fn add(
    picture: &RgbaImage,
    occupancy: impl Fn([u8; 4]) -> Occupancy,
    place: impl Fn(DVec2) -> DVec2,
    job: &mut Job,
) -> Result<()> {
    job.selector.is_certain = true;
    let mut roles = Vec::new();
    for (name, guess) in [("free", Guess::Floor), ("unknown", Guess::Open), ("occupied", Guess::Open)] {
        let role = job.selector.role(&[&Labels::fixed(&[name], guess)])?;
        roles.push(if role.floor { role } else { Role::default() });
    }
    let cells = picture.as_raw().as_chunks().0.iter().map(|pixel| occupancy(*pixel) as usize);
    job.add_cells(UVec2::from(picture.dimensions()), cells, &roles, place)?;
    if job.draft.map.walkable.is_empty() {
        return Err(Error::invalid("", "no pixel of the image is free: see the options `threshold` and `negate`"));
    }
    Ok(())
}
