//! A session's latest events.

use std::collections::VecDeque;
use std::sync::Arc;

use navd_api::Event;
use serde_json::value::{RawValue, to_raw_value};

use crate::operations::Result;
use crate::store::decode;

/// An event as JSON, which is a third of its size as a struct.
pub type StoredEvent = Arc<RawValue>;

pub struct History {
    /// Without gaps, up to `last_seq`.
    events: VecDeque<StoredEvent>,
    last_seq: u64,
    /// Of their text.
    bytes: usize,
}

pub struct Page {
    /// How many of the events asked for came before the oldest that is kept.
    pub missed: u64,
    events: Vec<StoredEvent>,
}

impl History {
    pub fn new(events: Vec<StoredEvent>, last_seq: u64) -> Self {
        Self { bytes: events.iter().map(|event| event.get().len()).sum(), events: events.into(), last_seq }
    }

    pub fn extend(&mut self, events: &[Event], keep: usize) {
        let Some(last) = events.last() else { return };
        self.last_seq = last.seq;
        let kept = &events[events.len().saturating_sub(keep)..];
        let forgotten = self.events.drain(..(self.events.len() + kept.len()).saturating_sub(keep));
        self.bytes -= forgotten.map(|event| event.get().len()).sum::<usize>();
        for event in kept {
            let text = to_raw_value(event).expect("an event serialises");
            self.bytes += text.get().len();
            self.events.push_back(text.into());
        }
    }

    /// The first `limit` events of those above `after` and up to `until`.
    pub fn between(&self, after: u64, until: u64, limit: usize) -> Page {
        let forgotten = self.last_seq.saturating_sub(self.events.len() as u64);
        let from = after.max(forgotten);
        let count = (until.min(self.last_seq).saturating_sub(from) as usize).min(limit);
        let events = self.events.iter().skip((from - forgotten) as usize).take(count).cloned().collect();
        Page { missed: forgotten.min(until).saturating_sub(after), events }
    }

    pub fn latest(&self, count: usize) -> Vec<StoredEvent> {
        self.events.range(self.events.len().saturating_sub(count)..).cloned().collect()
    }

    /// A rough size in bytes.
    pub fn memory(&self) -> usize {
        self.bytes + self.events.len() * 48
    }
}

impl Page {
    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn events(&self) -> Result<Vec<Event>> {
        self.events.iter().map(|event| decode(event.get())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seqs(history: &History, after: u64, until: u64, limit: usize) -> (u64, Vec<u64>) {
        let page = history.between(after, until, limit);
        (page.missed, page.events().unwrap().iter().map(|event| event.seq).collect())
    }

    #[test]
    fn it_keeps_the_latest_and_counts_what_a_reader_missed() {
        let events: Vec<_> = (1..=10).map(|seq| Event { seq, ..Event::default() }).collect();
        let mut history = History::new(Vec::new(), 0);
        history.extend(&events[..7], 4);
        history.extend(&events[7..], 4);
        assert_eq!(seqs(&history, 0, 10, 99), (6, vec![7, 8, 9, 10]));
        assert_eq!(seqs(&history, 7, 9, 99), (0, vec![8, 9]));
        assert_eq!(seqs(&history, 5, 10, 1), (1, vec![7]));
        assert_eq!(seqs(&history, 1, 3, 99), (2, vec![]));
        assert_eq!(seqs(&history, u64::MAX, 10, 99), (0, vec![]));
    }
}
