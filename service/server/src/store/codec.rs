//! How values become columns.

use std::fmt::Display;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use navd_api::MapDocument;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::operations::{Code, Fault, Result};

/// A map document as it is stored, named by its content.
pub struct Document {
    pub digest: String,
    pub packed: Vec<u8>,
}

impl Document {
    pub fn of(document: &MapDocument) -> Self {
        let json = encode(document);
        Self { digest: digest(&json), packed: compress(&json) }
    }
}

pub fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have string keys and serialise without fail")
}

pub fn decode<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(unreadable)
}

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    compress(&encode(value))
}

pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T> {
    let mut json = String::new();
    GzDecoder::new(packed).read_to_string(&mut json).map_err(unreadable)?;
    decode(&json)
}

/// 128 bits of SHA-256, in hex.
pub fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..16])
}

fn compress(json: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

fn unreadable(error: impl Display) -> Fault {
    Code::Internal.because(format!("stored data is damaged, or comes from a newer navd: {error}"))
}
