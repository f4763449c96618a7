//! A glTF's bytes: in the GLB, in a data URI or in a file beside it. Each is fetched when it is first needed.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::super::kit::Job;
use super::meshopt::Compression;
use super::schema::{Root, item};
use crate::{Error, Result, budget};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    general_purpose::PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Buffers<'a> {
    pub root: &'a Root,
    chunk: Option<&'a [u8]>,
    fetched: FxHashMap<usize, Cow<'a, [u8]>>,
    /// The views that were compressed.
    decoded: FxHashMap<usize, Vec<u8>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, chunk: Option<&'a [u8]>) -> Self {
        Self { root, chunk, fetched: FxHashMap::default(), decoded: FxHashMap::default() }
    }

    /// The bytes of a buffer view.
    pub fn view(&mut self, index: usize, job: &mut Job) -> Result<&[u8]> {
        let view = item(&self.root.buffer_views, "bufferViews", index)?;
        let here = |error: Error| Error { pointer: format!("/bufferViews/{index}"), ..error };
        let Some(packed) = Compression::of(view).map_err(here)? else {
            let range = [view.byte_offset.unwrap_or_default().0, view.byte_length.0];
            return self.slice(view.buffer.value(), range, job).map_err(here);
        };
        if !self.decoded.contains_key(&index) {
            let bytes = self.slice(packed.buffer, [packed.byte_offset, packed.byte_length], job).map_err(here)?;
            let bytes = packed.decode(bytes, job).map_err(here)?;
            self.decoded.insert(index, bytes);
        }
        Ok(&self.decoded[&index])
    }

    fn slice(&mut self, index: usize, [offset, length]: [u64; 2], job: &mut Job) -> Result<&[u8]> {
        let bytes = match self.fetched.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(match (&item(&self.root.buffers, "buffers", index)?.uri, self.chunk) {
                    (Some(uri), _) => fetch(uri, job)?.into(),
                    (None, Some(chunk)) if index == 0 => chunk.into(),
                    (None, _) => return Err(Error::invalid("", format!("the glTF's buffer {index} has no data"))),
                })
            }
        };
        let range = offset.checked_add(length).filter(|&end| end <= bytes.len() as u64);
        let short = || format!("the glTF wants {length} bytes from byte {offset} of a buffer of {}", bytes.len());
        range.map(|end| &bytes[offset as usize..end as usize]).ok_or_else(|| Error::invalid("", short()))
    }
}

fn fetch(uri: &str, job: &mut Job) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        budget::reserve(data.len())?;
        let bytes = data.split_once(";base64,").and_then(|(_, text)| BASE64.decode(text).ok());
        return bytes.ok_or_else(|| Error::invalid("", "a buffer of the glTF has a data URI that is not base64"));
    }
    if uri.contains("://") {
        let advice = "navd fetches nothing, so send a GLB, or a zip with the buffer under a relative name";
        return Err(Error::invalid("", format!("the glTF refers to `{uri:.200}`: {advice}")));
    }
    job.files.read("buffer", &percent_decode_str(uri).decode_utf8_lossy())
}
