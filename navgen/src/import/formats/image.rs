//! Pictures of free space: light is floor and dark is wall.

use std::io::Cursor;

use glam::{DVec2, UVec2};
use image::{ColorType, DynamicImage, ImageDecoder, ImageReader, ImageResult, RgbaImage};

use super::kit::{Amount, Guess, Job};
use crate::{Error, ErrorKind, Result};

/// The grey in which ROS saves what it has not explored.
const UNEXPLORED: [u8; 4] = [205, 205, 205, 255];

/// What a pixel shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occupancy {
    Free,
    Unknown,
    Occupied,
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let picture = decode_whole(bytes, job)?;
    let is_like_heights = picture.color() == ColorType::L16;
    let picture = picture.into_rgba8();
    let (threshold, negate) = (job.options.threshold.unwrap_or(0.5), job.options.negate.unwrap_or(false));
    let drawn = |pixel: [u8; 4]| match darkness(pixel, negate) {
        _ if pixel[3] < 128 => Occupancy::Unknown,
        darkness if darkness < threshold => Occupancy::Free,
        _ => Occupancy::Occupied,
    };
    // A clear background is whichever of floor and wall was not drawn on it.
    let has_floor = picture.pixels().any(|pixel| drawn(pixel.0) == Occupancy::Free);
    let clear = if has_floor { Occupancy::Unknown } else { Occupancy::Free };

    job.draft.set_square_grid(1.0, DVec2::ZERO);
    job.draft.map.y_down = true;
    let occupancy = |pixel| Some(drawn(pixel)).filter(|drawn| *drawn != Occupancy::Unknown).unwrap_or(clear);
    let [free, unknown, occupied] = add(&picture, occupancy, |corner| corner, job)?;

    let mut detail = format!(
        "took {} {} than {threshold} as floor, and {} as walls; the options `threshold` and `negate` override",
        Amount(free, "pixel"),
        if negate { "darker" } else { "lighter" },
        unknown + occupied,
    );
    if picture.pixels().any(|pixel| drawn(pixel.0) == Occupancy::Unknown) {
        detail += if has_floor { ". Clear pixels are blocked" } else { ". Clear pixels are floor" };
    }
    if bytes.starts_with(b"P") {
        detail += ". If this is a ROS map, send it with its YAML file";
    }
    if is_like_heights {
        detail += ". If this is a heightmap, set `geometry=heightmap` and `height_scale`";
    }
    job.draft.warn("guessed_obstacles", detail);
    if bytes.starts_with(b"P") {
        warn_of_free_grey(&picture, occupancy, "they are light", job);
    }
    Ok(())
}

/// Warns where what a robot has not explored counts as free, unless the options chose so.
pub(super) fn warn_of_free_grey(
    picture: &RgbaImage,
    occupancy: impl Fn([u8; 4]) -> Occupancy,
    cause: &str,
    job: &mut Job,
) {
    if job.options.threshold.is_some() || occupancy(UNEXPLORED) != Occupancy::Free {
        return;
    }
    let grey = Amount(picture.pixels().filter(|pixel| pixel.0 == UNEXPLORED).count(), "pixel");
    if grey.0 > 0 {
        let detail = format!("took {grey} of grey 205, which ROS saves for unexplored space, as free, since {cause}");
        job.draft.warn("unexplored_free", format!("{detail}; the option `threshold=0.196` blocks them"));
    }
}

pub(super) fn decode(bytes: &[u8], job: &Job) -> Result<RgbaImage> {
    decode_whole(bytes, job).map(DynamicImage::into_rgba8)
}

/// The picture with all its bits.
pub(super) fn decode_whole(bytes: &[u8], job: &Job) -> Result<DynamicImage> {
    let unreadable = |error| Error::new(ErrorKind::Unreadable, "", format!("the image cannot be read: {error}"));
    let open = || ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder();
    let opened: ImageResult<_> = open();
    let mut decoder = opened.map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let pixels = job.count_cells(width.into(), height.into())?;
    crate::budget::reserve(decoder.total_bytes() as usize + 4 * pixels)?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// From 0 for white to 1 for black, by the mean of the colours, or the reverse.
pub(super) fn darkness([red, green, blue, _]: [u8; 4], negate: bool) -> f64 {
    let light = f64::from(red) + f64::from(green) + f64::from(blue);
    (if negate { light } else { 765.0 - light }) / 765.0
}

/// Adds the free pixels as floor, and counts the pixels of each [`Occupancy`]. `place` takes a pixel's corner to the map.
pub(super) fn add(
    picture: &RgbaImage,
    occupancy: impl Fn([u8; 4]) -> Occupancy,
    place: impl Fn(DVec2) -> DVec2,
    job: &mut Job,
) -> Result<[usize; 3]> {
    let cells: Vec<u8> = picture.as_raw().as_chunks().0.iter().map(|pixel| occupancy(*pixel) as u8).collect();
    let kinds = [(&["free"][..], Guess::Floor), (&["unknown"], Guess::Open), (&["occupied"], Guess::Open)];
    let counts = job.add_fixed_cells(UVec2::from(picture.dimensions()), &cells, kinds, place)?;
    if job.draft.map.walkable.is_empty() {
        return Err(Error::invalid("", "no pixel of the image is free: see the options `threshold` and `negate`"));
    }
    Ok(counts)
}
