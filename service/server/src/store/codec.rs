//! How values become columns.

use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use navd_api::MapDocument;
use navgen::budget;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::operations::{Code, Fault, Result};

const DIGEST_BYTES: usize = 16;
/// Deflate packs no tighter.
const MOST_RATIO: usize = 1032;
const IN_MEMORY: &str = "writing to memory cannot fail";

/// A map document as it is stored, named by its content.
pub struct Document {
    pub digest: String,
    pub packed: Vec<u8>,
}

impl Document {
    pub fn of(document: &MapDocument) -> Self {
        let mut both = Digesting(Sha256::new(), compressor());
        write(document, &mut both);
        Self { digest: hex::encode(&both.0.finalize()[..DIGEST_BYTES]), packed: both.1.finish().expect(IN_MEMORY) }
    }
}

/// Digests what it passes on.
struct Digesting<W>(Sha256, W);

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes).inspect(|&written| self.0.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

pub fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have string keys and serialise without fail")
}

/// As [`encode`], for a value that may be too large for the memory budget.
pub fn encode_large(value: &impl Serialize) -> Result<String> {
    large_text(0, |text| serde_json::to_writer(text, value))
}

/// The JSON that something writes, within the memory budget.
pub fn large_text(
    capacity: usize,
    write: impl FnOnce(&mut budget::Buffer) -> serde_json::Result<()>,
) -> Result<String> {
    let mut text = budget::Buffer(Vec::with_capacity(capacity));
    write(&mut text).map_err(|error| Code::MemoryFull.because(error.to_string()))?;
    Ok(String::from_utf8(text.0).expect("JSON is UTF-8"))
}

pub fn decode<T: DeserializeOwned>(json: &str) -> Result<T> {
    navgen::json::parse(json.as_bytes()).map_err(unreadable)
}

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut packed = compressor();
    write(value, &mut packed);
    packed.finish().expect(IN_MEMORY)
}

pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T> {
    // Gzip ends with the size of its content.
    let size = packed.last_chunk().map_or(0, |size| u32::from_le_bytes(*size) as usize).min(packed.len() * MOST_RATIO);
    budget::reserve(size)?;
    let mut json = String::with_capacity(size);
    GzDecoder::new(packed).read_to_string(&mut json).map_err(unreadable)?;
    decode(&json)
}

/// 128 bits of SHA-256, in hex.
pub fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..DIGEST_BYTES])
}

fn compressor() -> GzEncoder<Vec<u8>> {
    GzEncoder::new(Vec::new(), Compression::fast())
}

/// The text is never held whole.
fn write(value: &impl Serialize, sink: &mut impl Write) {
    let mut buffered = BufWriter::with_capacity(64 << 10, sink);
    serde_json::to_writer(&mut buffered, value).expect(IN_MEMORY);
    buffered.into_inner().map_err(drop).expect(IN_MEMORY);
}

fn unreadable(error: impl Display) -> Fault {
    Code::Internal.because(format!("stored data is damaged, or comes from a newer navd: {error}"))
}
