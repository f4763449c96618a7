//! Reading request bodies within the limits. The bytes decide how they are read, not `Content-Type`.

use std::io::Read;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::CONTENT_ENCODING;
use flate2::read::MultiGzDecoder;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use tokio::time::timeout_at;

use super::patience::Patience;
use crate::memory::{Budget, Charge};
use crate::node::Node;
use crate::operations::{Code, Fault, Result};
use crate::work::Terms;

/// A body up to this size is parsed on the async thread.
const SMALL: usize = 64 << 10;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// A request's bytes, which count against the memory for bodies while they are held.
pub struct Payload {
    pub bytes: Bytes,
    charge: Charge,
}

impl AsRef<[u8]> for Payload {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Payload {
    /// Reads a body as it was sent.
    pub async fn read(body: Body, node: &Node) -> Result<Self> {
        let limit = node.limits.input.body_bytes;
        let too_large = || {
            Code::TooLarge.because(format!("the body is past the limit `body_bytes` of {limit}; it may fit if gzipped"))
        };
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let expected = body.size_hint().exact().map_or(limit, |size| size as usize);
        let (mut chunks, mut bytes, mut charge) = (body.into_data_stream(), Vec::new(), node.bodies.open());
        let patience = Patience::start(node.config.client_timeout);
        loop {
            let chunk = match timeout_at(patience.deadline(bytes.len()), chunks.next()).await {
                Ok(None) => return Ok(Self { bytes: bytes.into(), charge }),
                Ok(Some(Ok(chunk))) => chunk,
                Ok(Some(Err(error))) => return Err(Code::Unreadable.because(format!("the body broke off: {error}"))),
                Err(_) => return Err(Code::SlowClient.because("the body is arriving too slowly")),
            };
            let size = bytes.len() + chunk.len();
            if size > limit {
                return Err(too_large());
            }
            grow(&mut charge, size, allowance(node))?;
            make_room(&mut bytes, size, expected, &node.work.budget)?;
            bytes.extend_from_slice(&chunk);
        }
    }

    pub fn is_small(&self) -> bool {
        self.bytes.len() <= SMALL
    }

    /// An empty body reads as an empty object.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        parse(&self.bytes)
    }

    fn inflate(mut self, limit: usize, allowance: usize) -> Result<Self> {
        let (mut decoder, mut bytes) = (MultiGzDecoder::new(&self.bytes[..]), Vec::new());
        let unreadable = |error| Code::Unreadable.because(format!("the body is not valid gzip: {error}"));
        loop {
            navgen::budget::grow(&mut bytes, SMALL)?;
            if (&mut decoder).take(SMALL as u64).read_to_end(&mut bytes).map_err(unreadable)? == 0 {
                break;
            }
            if bytes.len() > limit {
                return Err(
                    Code::TooLarge.because(format!("the body unpacks past the limit `unpacked_bytes` of {limit}"))
                );
            }
            grow(&mut self.charge, bytes.len(), allowance)?;
        }
        Ok(Self { bytes: bytes.into(), charge: self.charge })
    }
}

impl FromRequest<Arc<Node>> for Payload {
    type Rejection = Fault;

    async fn from_request(request: Request, node: &Arc<Node>) -> Result<Self> {
        let (head, body) = request.into_parts();
        let payload = Self::read(body, node).await?;
        let encoding = head.headers.get(CONTENT_ENCODING).map(|name| name.as_bytes().to_ascii_lowercase());
        match encoding.as_deref() {
            None | Some(b"identity") if !payload.bytes.starts_with(GZIP_MAGIC) => Ok(payload),
            None | Some(b"identity" | b"gzip" | b"x-gzip") => {
                let (limit, allowance) = (node.limits.input.unpacked_bytes, allowance(node));
                Box::pin(node.work.batches.run(move |_| payload.inflate(limit, allowance))).await
            }
            Some(_) => Err(Code::UnknownEncoding.because("the only `Content-Encoding` that navd reads is gzip")),
        }
    }
}

/// A body of JSON. Its bytes stay charged while the handler holds what they became.
pub struct Parsed<T>(pub T, pub Charge);

impl<T: DeserializeOwned + Send + 'static> FromRequest<Arc<Node>> for Parsed<T> {
    type Rejection = Fault;

    async fn from_request(request: Request, node: &Arc<Node>) -> Result<Self> {
        let payload = Payload::from_request(request, node).await?;
        if payload.is_small() {
            return Ok(Self(payload.parse()?, payload.charge));
        }
        let bytes = payload.bytes.clone();
        // Boxed, or every request would carry the room for it about.
        let parsing = Box::pin(node.work.batches.run_repeatable(Terms::default(), move |_| parse(&bytes)));
        Ok(Self(parsing.await?, payload.charge))
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(navgen::json::parse(if bytes.is_empty() { b"{}" } else { bytes })?)
}

/// The bytes that all bodies may hold at once. There is always room for one of the largest.
fn allowance(node: &Node) -> usize {
    let limits = &node.limits.input;
    (node.config.memory / 4).max(limits.body_bytes).max(limits.unpacked_bytes)
}

/// Small bodies always pass, so that uploads cannot crowd out paths and commands.
fn grow(charge: &mut Charge, size: usize, allowance: usize) -> Result<()> {
    charge.set(size);
    if size > SMALL && charge.ledger_total() > allowance {
        return Err(Code::MemoryFull.because(format!("the bodies of requests under way fill their {allowance} bytes")));
    }
    Ok(())
}

/// Makes `bytes` able to hold `size`. Memory is taken as the bytes arrive, so that a mere header claims none.
fn make_room(bytes: &mut Vec<u8>, size: usize, expected: usize, budget: &Budget) -> Result<()> {
    if size > bytes.capacity() {
        let capacity = (2 * bytes.capacity()).min(expected).max(size);
        budget.make_room(capacity)?;
        bytes.reserve_exact(capacity - bytes.len());
    }
    Ok(())
}
