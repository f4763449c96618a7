//! A zip, read into memory. References between its files never leave it.

use std::io::Cursor;

use navd_api::{ImportFormat, ImportOptions, Limits};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::kit::{self, Files};
use super::{detect, godot, tiled};
use crate::{Error, ErrorKind, Result};

pub(super) struct Archive {
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    /// The name's parts, as they compare on a disk that ignores case and how accents are composed.
    parts: Vec<String>,
    bytes: Vec<u8>,
}

impl Archive {
    pub fn is_one(bytes: &[u8]) -> bool {
        matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..])
    }

    pub fn open(bytes: &[u8], limits: &Limits, files: &mut Files) -> Result<Self> {
        let unreadable = |error| Error::new(ErrorKind::Unreadable, "", format!("the zip cannot be read: {error}"));
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        if zip.len() > limits.zip_files {
            return Err(Error::limit("", format!("a zip of {} files", zip.len()), "zip_files", limits.zip_files));
        }
        // The sizes that a zip declares may be false, so what it really unpacks to is counted as well.
        files.check_room(zip.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(usize::MAX)))?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index(index).map_err(unreadable)?;
            // macOS writes names in UTF-8 without saying so.
            let name = match std::str::from_utf8(file.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => file.name().map_err(unreadable)?.replace('\\', "/"),
            };
            let parts = parts(&name);
            let is_litter = parts.iter().any(|part| part == "__macosx" || part.starts_with("._"));
            if !is_litter && !name.ends_with('/') {
                let bytes = files.unpack(file, &format!("`{name}` in the zip"))?;
                entries.push(Entry { name, parts, bytes });
            }
        }
        Ok(Self { entries })
    }

    /// The name and bytes of the map: the one that `entry` names, or the only one.
    pub fn main_file(&self, options: &ImportOptions) -> Result<(&str, &[u8])> {
        let all = || kit::list(self.entries.iter().map(|entry| &entry.name));
        let entry = match &options.entry {
            Some(name) => self.find(name).ok_or_else(|| format!("the zip has no `{name}`. It holds {}", all())),
            None => match self.candidates(options.format)[..] {
                [only] => Ok(only),
                [] => Err(format!("found no map in the zip. It holds {}", all())),
                ref several => Err(format!(
                    "the zip holds several maps: set the option `entry` to one of {}",
                    kit::list(several.iter().map(|entry| &entry.name))
                )),
            },
        };
        entry.map(|entry| (entry.name.as_str(), entry.bytes.as_slice())).map_err(|detail| Error::invalid("", detail))
    }

    /// The file that `path` leads to from the file called `origin`.
    pub fn beside(&self, origin: &str, path: &str) -> Option<&[u8]> {
        self.find(&kit::join(origin, path)).map(|entry| entry.bytes.as_slice())
    }

    /// The names in the folder that `folder` leads to from `origin`. Above the zip's top, every file is taken to lie.
    pub fn list(&self, origin: &str, folder: &str) -> Vec<String> {
        if folder.matches("../").count() >= parts(origin).len() {
            return self.entries.iter().map(|entry| entry.name.clone()).collect();
        }
        let folder = parts(&kit::join(origin, folder));
        let is_inside = |entry: &&Entry| entry.parts.split_last().is_some_and(|(_, parent)| parent == folder);
        self.entries
            .iter()
            .filter(is_inside)
            .filter_map(|entry| entry.name.rsplit('/').next())
            .map(From::from)
            .collect()
    }

    /// The file at `path`, or else the one whose path ends most like it: people flatten folders as they zip.
    fn find(&self, path: &str) -> Option<&Entry> {
        let wanted = parts(path);
        let likeness = |entry: &Entry| {
            let shared = entry.parts.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a == b).count();
            (shared, entry.parts == wanted, entry.name == path)
        };
        let best = self.entries.iter().map(likeness).max().filter(|best| best.0 > 0)?;
        let mut alike = self.entries.iter().filter(|entry| likeness(entry) == best);
        alike.next().filter(|_| alike.next().is_none())
    }

    /// The files most likely to be the map. Levels, images and backups count only where there is nothing better.
    fn candidates(&self, wanted: Option<ImportFormat>) -> Vec<&Entry> {
        let rank = |entry: &Entry| {
            let name = entry.parts.last()?;
            let detected = detect::format(&entry.bytes).ok();
            if detected != Some(ImportFormat::Ros) && is_ros_by_name(name, &entry.bytes) {
                return wanted.is_none_or(|wanted| wanted == ImportFormat::Ros).then_some(2);
            }
            let format = detected.filter(|format| wanted.is_none_or(|wanted| wanted == *format))?;
            let is_backup = entry.parts.iter().any(|part| part.starts_with('.') || part == "backups")
                || [".bak", ".orig", "~", ".md"].iter().any(|end| name.ends_with(end));
            match format {
                ImportFormat::Navd if !detect::is_navd(&entry.bytes) => {
                    // A broken map is still the map, and its fault is worth more than a guess at another file.
                    [".tmj", ".ldtk", ".geojson", ".gltf"].iter().any(|end| name.ends_with(end)).then_some(1)
                }
                ImportFormat::Image => Some(3),
                // Somewhere in a glTF's buffer or a texture, a line begins with `v`.
                ImportFormat::Obj if !name.ends_with(".obj") && kit::any_text(&entry.bytes).contains('\0') => None,
                ImportFormat::Godot if !is_backup => godot::rank(&kit::any_text(&entry.bytes)),
                // A line such as `Image: CC0` makes any text look like one.
                ImportFormat::Ros if !is_yaml(name) => Some(2),
                _ if is_backup || name.ends_with(".ldtkl") => Some(2),
                _ => Some(0),
            }
        };
        let ranked: Vec<_> = self.entries.iter().filter_map(|entry| Some((rank(entry)?, entry))).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min();
        let best = ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, entry)| entry);
        // A Tiled world stands for its maps. A lone map is read in its own coordinates.
        let (worlds, maps): (Vec<_>, Vec<_>) = best.partition(|entry| tiled::is_world(&entry.bytes));
        match (worlds.len(), maps.len()) {
            (0, _) | (_, 1) => maps,
            (1, _) => worlds,
            _ => [worlds, maps].concat(),
        }
    }
}

fn is_yaml(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| ["yaml", "yml"].iter().any(|yaml| end.eq_ignore_ascii_case(yaml)))
}

/// Whether a file is meant as a ROS map, however broken. Its fault is worth more than its image read in pixels.
pub(super) fn is_ros_by_name(name: &str, bytes: &[u8]) -> bool {
    is_yaml(name)
        && ["resolution", "origin", "_thresh"].iter().any(|key| kit::any_text(bytes).contains(key))
        && kit::any_text(bytes).contains("image")
}

fn parts(path: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part.nfc().collect::<String>().to_lowercase()),
        }
    }
    parts
}
