//! The files that a map refers to, and the count of all that it unpacks to.

use std::io::Read;

use navd_api::Limits;

use crate::import::{Companions, Listing};
use crate::{Error, ErrorKind, Result};

/// Finding a file is work too, so a tiny one counts as this much.
const LEAST_FILE_BYTES: usize = 4096;

pub struct Files<'a> {
    companions: Option<Companions<'a>>,
    listing: Option<Listing<'a>>,
    limit: usize,
    spent: usize,
}

impl<'a> Files<'a> {
    pub fn new(companions: Option<Companions<'a>>, listing: Option<Listing<'a>>, limits: &Limits) -> Self {
        Self { companions, listing, limit: limits.unpacked_bytes, spent: 0 }
    }

    pub fn among<'b>(self, companions: Companions<'b>, listing: Listing<'b>) -> Files<'b> {
        Files { companions: Some(companions), listing: Some(listing), limit: self.limit, spent: self.spent }
    }

    /// The paths of the files in `folder`, in order. It is empty for the main file's own, and else ends in a slash.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.listing.map(|listing| listing(folder)).unwrap_or_default();
        names.sort_unstable();
        names.into_iter().map(|name| format!("{folder}{name}")).collect()
    }

    /// The bytes at `path` from the main file's folder. `kind` is what a message calls the file.
    pub fn read(&mut self, kind: &str, path: &str) -> Result<Vec<u8>> {
        let Some(companions) = self.companions else {
            return Err(Error::invalid("", format!("the map needs the {kind} `{path}`: send both in a zip")));
        };
        let missing = || Error::invalid("", format!("the map needs the {kind} `{path}`, which is missing"));
        let bytes = companions(&path.replace('\\', "/")).ok_or_else(missing)?;
        self.spend(bytes.len().max(LEAST_FILE_BYTES))?;
        Ok(bytes)
    }

    /// Reads a decompressor to its end, or to the limit.
    pub fn unpack(&mut self, packed: impl Read, what: &str) -> Result<Vec<u8>> {
        let mut bytes = crate::budget::Buffer::default();
        let read = std::io::copy(&mut packed.take((self.room() as u64).saturating_add(1)), &mut bytes);
        read.map_err(|error| Error::new(ErrorKind::Unreadable, "", format!("{what} cannot be unpacked: {error}")))?;
        self.spend(bytes.0.len())?;
        Ok(bytes.0)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.check_room(bytes)?;
        self.spent += bytes;
        Ok(())
    }

    /// The bytes that may still be unpacked.
    pub fn room(&self) -> usize {
        self.limit - self.spent
    }

    pub fn check_room(&self, bytes: usize) -> Result<()> {
        if bytes > self.room() {
            return Err(Error::limit("", "what the file unpacks to", "unpacked_bytes", self.limit));
        }
        crate::budget::reserve(bytes)
    }
}

/// The path that `reference` means when it is written in the file at `origin`.
pub fn join(origin: &str, reference: &str) -> String {
    match origin.rfind(['/', '\\']) {
        Some(end) if !reference.starts_with('/') => format!("{}/{reference}", &origin[..end]),
        _ => reference.to_owned(),
    }
}
