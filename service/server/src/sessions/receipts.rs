//! The answers to a session's latest commands that carried an idempotency key.

use std::collections::VecDeque;
use std::sync::Arc;

use navd_api::{Command, CommandsReply};
use serde::{Deserialize, Serialize};

use crate::operations::{Code, Result};
use crate::store::{digest, encode};

const KEYS_KEPT: usize = 1024;
/// Old receipts go sooner where they hold this many events between them.
const EVENTS_KEPT: usize = 20_000;

/// An idempotency key, with a digest of the commands that it came with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Key {
    pub name: String,
    digest: String,
}

impl Key {
    pub fn new(name: String, commands: &[Command]) -> Result<Self> {
        if !(1..=255).contains(&name.len()) {
            return Err(Code::Invalid.because("an idempotency key is 1 to 255 bytes long"));
        }
        Ok(Self { name, digest: digest(&encode(&commands)) })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub key: Key,
    pub reply: CommandsReply,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Receipts(VecDeque<Arc<Receipt>>);

impl Receipts {
    /// The answer to give again, where the key has been seen.
    pub fn answer(&self, key: &Key) -> Option<Result<CommandsReply>> {
        let receipt = self.0.iter().find(|receipt| receipt.key.name == key.name)?;
        Some(if receipt.key.digest == key.digest {
            Ok(receipt.reply.clone())
        } else {
            Err(Code::KeyReused.because(format!("the idempotency key `{}` was used for other commands", key.name)))
        })
    }

    /// A rough size in bytes.
    pub fn memory(&self) -> usize {
        self.0.iter().map(|receipt| size_of::<Receipt>() + size_of_val(&*receipt.reply.events)).sum()
    }

    pub fn extend(&mut self, receipts: Vec<Receipt>) {
        if receipts.is_empty() {
            return;
        }
        let fresh = receipts.len();
        self.0.extend(receipts.into_iter().map(Arc::new));
        let mut events = 0;
        let within_bounds = self.0.iter().rev().take(KEYS_KEPT).take_while(|receipt| {
            events += receipt.reply.events.len();
            events <= EVENTS_KEPT
        });
        let kept = within_bounds.count().max(fresh);
        self.0.drain(..self.0.len() - kept);
    }
}
