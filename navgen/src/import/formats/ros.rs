//! ROS occupancy maps: a YAML file that places an image in the world.

use std::collections::BTreeMap;

use glam::DVec2;
use yaml_rust2::parser::{Event, Parser};

use super::image::{self, Occupancy};
use super::kit::{self, Job};
use crate::{Error, ErrorKind, Result};

/// A ROS map's YAML is a few lines. Nothing longer than this is parsed only to see whether it is one.
const LONGEST_TRIED: usize = 16 << 10;

/// Whether text is a ROS map, in any of YAML's styles.
pub(super) fn is_one(text: &str) -> bool {
    let has_keys = |fields: Fields| ["image", "resolution"].iter().all(|key| fields.text(key).is_some());
    text.len() <= LONGEST_TRIED && Fields::parse(text).is_ok_and(has_keys)
}

pub(super) fn read(text: &str, job: &mut Job) -> Result<()> {
    let mut fields = Fields::parse(text)?;
    let resolution = fields.number("resolution")?.filter(|size| *size > 0.0);
    let resolution = resolution.ok_or_else(|| Error::invalid("", "a ROS map needs a `resolution` above 0"))?;
    // map_saver writes this yaw for a map that was given no orientation.
    if let Some([_, _, yaw]) = fields.0.get_mut("origin").map(Vec::as_mut_slice)
        && yaw.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan")
    {
        *yaw = "0".into();
        job.draft.warn("guessed_yaw", "the yaw in `origin` is not a number, so it is taken as 0");
    }
    let (origin, yaw) = match fields.numbers("origin")?[..] {
        [x, y] => (DVec2::new(x, y), 0.0),
        [x, y, yaw] => (DVec2::new(x, y), yaw),
        _ => return Err(Error::invalid("", "a ROS map needs an `origin` of [x, y, yaw]")),
    };
    let free = job.options.threshold.or(fields.fraction("free_thresh")?).unwrap_or(0.196);
    let occupied = fields.fraction("occupied_thresh")?.unwrap_or(0.65);
    let negate = fields.word("negate", &["0", "false", "1", "true"])?.is_some_and(|word| word == "1" || word == "true");
    let negate = job.options.negate.unwrap_or(negate);
    let is_raw = fields.word("mode", &["trinary", "scale", "raw"])? == Some("raw");

    let path = fields.text("image").ok_or_else(|| Error::invalid("", "a ROS map needs an `image`"))?;
    let bytes = job.files.read("image", path)?;
    let picture = image::decode(&bytes, job).map_err(|error| kit::in_file(path, error))?;

    let occupancy = |pixel: [u8; 4]| {
        // A raw pixel is a percentage, and unknown past 100.
        let chance = if is_raw { f64::from(pixel[0]) / 100.0 } else { image::darkness(pixel, negate) };
        match chance {
            _ if pixel[3] < 255 || chance > 1.0 => Occupancy::Unknown,
            _ if chance > occupied && job.options.threshold.is_none() => Occupancy::Occupied,
            _ if chance < free => Occupancy::Free,
            _ if chance > occupied => Occupancy::Occupied,
            _ => Occupancy::Unknown,
        }
    };
    // Row 0 is the top, and the origin is the bottom left corner.
    let (turn, height) = (DVec2::from_angle(yaw), f64::from(picture.height()));
    let place = |corner: DVec2| {
        let at = origin + turn.rotate(DVec2::new(corner.x, height - corner.y) * resolution);
        // 0.15 and not 0.15000000000000002.
        (at * 1e9).round() / 1e9
    };
    job.draft.set_square_grid(resolution, origin);
    image::add(&picture, occupancy, place, job)?;
    let cause = format!("`free_thresh` is {free}");
    image::warn_of_free_grey(&picture, occupancy, &cause, job);
    Ok(())
}

/// The scalars under each top-level key. Aliases are not followed, so a small file cannot expand.
struct Fields(BTreeMap<String, Vec<String>>);

impl Fields {
    fn parse(text: &str) -> Result<Self> {
        let unreadable = |error| Error::new(ErrorKind::Unreadable, "", format!("not valid YAML: {error}"));
        let mut parser = Parser::new_from_str(text);
        let (mut fields, mut entry, mut depth) = (BTreeMap::new(), None::<(String, Vec<String>)>, 0);
        loop {
            match (parser.next_token().map_err(unreadable)?.0, &mut entry) {
                (Event::DocumentEnd | Event::StreamEnd, _) => return Ok(Self(fields)),
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
                (Event::MappingEnd | Event::SequenceEnd, _) => depth -= 1,
                (Event::Scalar(key, ..), None) => {
                    entry = Some((key.to_lowercase(), Vec::new()));
                    continue;
                }
                (Event::Scalar(value, ..), Some((_, values))) => values.push(value),
                _ => {}
            }
            if depth == 1 {
                fields.extend(entry.take());
            }
        }
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.first().map(String::as_str).filter(|text| !text.is_empty())
    }

    fn word(&self, key: &str, words: &[&'static str]) -> Result<Option<&'static str>> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let word = words.iter().copied().find(|word| word.eq_ignore_ascii_case(text));
        word.map(Some).ok_or_else(|| Error::invalid("", format!("`{key}` must be one of {}", kit::list(words))))
    }

    fn numbers(&self, key: &str) -> Result<Vec<f64>> {
        let wrong = |text| Error::invalid("", format!("`{key}` holds `{text:.80}`, which is not a number"));
        self.0.get(key).into_iter().flatten().map(|text| kit::number(text).ok_or_else(|| wrong(text))).collect()
    }

    fn number(&self, key: &str) -> Result<Option<f64>> {
        Ok(self.numbers(key)?.first().copied())
    }

    fn fraction(&self, key: &str) -> Result<Option<f64>> {
        match self.number(key)? {
            Some(value) if !(0.0..=1.0).contains(&value) => {
                Err(Error::invalid("", format!("`{key}` must be from 0 to 1, not {value}")))
            }
            value => Ok(value),
        }
    }
}
