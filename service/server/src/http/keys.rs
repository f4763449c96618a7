//! API keys, and the tickets that stand in for them on streams.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use hmac::{Hmac, KeyInit, Mac};
use navd_api::Ticket;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::operations::{Code, Result};
use crate::store::Fence;

const TICKET_LIFE: Duration = Duration::from_secs(60);

/// Only a request for a stream carries it on to its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Read,
    Write,
}

/// Keys are held and compared as digests, so that not even their lengths show in the time taken.
type Secret = [u8; 32];

pub struct Keys(Vec<(Secret, Access)>);

impl Keys {
    pub fn new(write: &[String], read: &[String]) -> Self {
        let keys = write.iter().map(|key| (key, Access::Write)).chain(read.iter().map(|key| (key, Access::Read)));
        Self(
            keys.filter(|(key, _)| !key.trim().is_empty())
                .map(|(key, access)| (secret(key.as_bytes()), access))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn access_by_key(&self, key: &[u8]) -> Option<Access> {
        let given = secret(key);
        self.best(|known| known.ct_eq(&given).into())
    }

    pub fn access_by_ticket(&self, ticket: &str, session: &str, now: SystemTime) -> Option<Access> {
        let (expiry, fence, signature) = read_ticket(ticket)?;
        if expiry < seconds(now) {
            return None;
        }
        self.best(|known| sign(known, session, fence, expiry).verify_slice(&signature).is_ok())
    }

    /// Tries every key, whichever matches.
    fn best(&self, matches: impl Fn(&Secret) -> bool) -> Option<Access> {
        self.0.iter().filter(|(known, _)| matches(known)).map(|&(_, access)| access).max()
    }
}

pub fn require_write(access: Access) -> Result<()> {
    if access == Access::Write { Ok(()) } else { Err(Code::ReadOnly.because("a read key can change nothing")) }
}

pub fn bearer(headers: &HeaderMap) -> Option<&[u8]> {
    let (scheme, key) = headers.get(AUTHORIZATION)?.as_bytes().split_at_checked("bearer ".len())?;
    scheme.eq_ignore_ascii_case(b"bearer ").then_some(key)
}

/// Signed with the asker's key, so any node can check it, and it dies with the key.
pub fn issue_ticket(key: &[u8], session: &str, fence: i64, now: SystemTime) -> Ticket {
    let expiry = seconds(now + TICKET_LIFE);
    let signature = hex::encode(sign(&secret(key), session, fence, expiry).finalize().into_bytes());
    Ticket { ticket: format!("{expiry}.{fence:x}.{signature}"), expires_in: TICKET_LIFE.as_secs() }
}

/// Only a session's own node knows its fence, so this is checked there, after the signature.
pub fn is_for_namesake(ticket: &str, fence: &Fence) -> bool {
    read_ticket(ticket).is_some_and(|(_, signed, _)| !fence.follows(signed))
}

fn read_ticket(ticket: &str) -> Option<(u64, i64, Vec<u8>)> {
    let (expiry, rest) = ticket.split_once('.')?;
    let (fence, signature) = rest.split_once('.')?;
    Some((expiry.parse().ok()?, i64::from_str_radix(fence, 16).ok()?, hex::decode(signature).ok()?))
}

fn secret(key: &[u8]) -> Secret {
    Sha256::digest(key.trim_ascii()).into()
}

fn sign(secret: &Secret, session: &str, fence: i64, expiry: u64) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes a key of any length");
    mac.chain_update(expiry.to_be_bytes()).chain_update(fence.to_be_bytes()).chain_update(session)
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_opens_one_session_for_a_minute_with_its_keys_rights() {
        let (keys, now) = (Keys::new(&["write".into()], &["read".into()]), SystemTime::now());
        let access = |key: &str, session, later| {
            let ticket = issue_ticket(key.as_bytes(), "match", 7, now).ticket;
            keys.access_by_ticket(&ticket, session, now + Duration::from_secs(later))
        };
        assert_eq!(access("write", "match", 60), Some(Access::Write));
        assert_eq!(access("read", "match", 0), Some(Access::Read));
        assert_eq!([access("write", "match", 61), access("write", "other", 0), access("", "match", 0)], [None; 3]);
    }
}
