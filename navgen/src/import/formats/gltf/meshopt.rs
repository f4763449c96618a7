//! Buffer views that meshoptimizer compressed.

use gltf::json::buffer::View;
use serde::Deserialize;

use super::super::kit::Job;
use super::schema::extension;
use crate::{Error, ErrorKind, Result, budget};

pub(super) const NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Compression {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl Compression {
    pub fn of(view: &View) -> Result<Option<Self>> {
        let all = view.extensions.as_ref().map(|it| &it.others);
        Ok(extension(all, NAMES[0])?.or(extension(all, NAMES[1])?))
    }

    pub fn decode(&self, bytes: &[u8], job: &mut Job) -> Result<Vec<u8>> {
        let Self { byte_stride: stride, count, .. } = *self;
        job.files.spend(count.saturating_mul(stride.max(1)))?;
        // The bytes are copied once or twice on their way.
        budget::reserve(3 * count * stride.max(4))?;
        let narrow =
            |indices: Vec<u32>| indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(stride)).collect();
        let decoded = match (self.mode.as_str(), stride) {
            ("TRIANGLES", 2 | 4) if count % 3 == 0 => meshopt::decode_index_buffer(bytes, count).ok().map(narrow),
            ("INDICES", 2 | 4) => meshopt::decode_index_sequence(bytes, count).ok().map(narrow),
            ("ATTRIBUTES", _) => attributes(bytes, count, stride).and_then(|bytes| self.unfilter(bytes)),
            _ => None,
        };
        let damaged = || format!("the glTF's meshopt data, of {count} items of {stride} bytes, cannot be decoded");
        decoded.ok_or_else(|| Error::new(ErrorKind::Unreadable, "", damaged()))
    }

    /// The other filters are for normals and colours.
    fn unfilter(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        match self.filter.as_deref() {
            None | Some("NONE") => Some(bytes),
            Some("EXPONENTIAL") => {
                let mut words: Vec<_> = bytes.as_chunks().0.iter().map(|word| [u32::from_le_bytes(*word)]).collect();
                meshopt::decode_filter_exp(&mut words);
                Some(words.iter().flat_map(|[word]| word.to_le_bytes()).collect())
            }
            Some("QUATERNION") if self.byte_stride == 8 => {
                let mut parts: Vec<_> = bytes.as_chunks().0.iter().map(|part| i16::from_le_bytes(*part)).collect();
                meshopt::decode_filter_quat(parts.as_chunks_mut().0);
                Some(parts.iter().flat_map(|part| part.to_le_bytes()).collect())
            }
            Some(_) => None,
        }
    }
}

/// The library takes the stride from a type.
fn attributes(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    macro_rules! in_words {
        ($($words:literal)*) => {
            match (stride / 4, stride % 4) {
                $(($words, 0) => meshopt::decode_vertex_buffer::<[[u8; 4]; $words]>(bytes, count).ok()?.into_flattened(),)*
                _ => return None,
            }
        };
    }
    let words = in_words!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
    Some(words.into_flattened())
}
