//! Finds agents by id and by serial number.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use serde_json::Value;

/// What an agent is known by.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub id: Arc<str>,
    /// Counts spawns. Unlike an id it is never used again, and unlike a place in the roster it never changes.
    pub serial: u64,
    pub properties: Option<Arc<Value>>,
}

/// The labels of a roster. Clones share them until one changes.
#[derive(Clone, Default)]
pub(crate) struct Directory {
    pub labels: Arc<Vec<Label>>,
    serials: Arc<HashMap<Arc<str>, u64>>,
    /// The places of despawned agents, until the next sweep.
    gone: Vec<usize>,
}

impl Directory {
    /// The number of agents that have not been struck.
    pub fn len(&self) -> usize {
        self.serials.len()
    }

    pub fn id(&self, agent: usize) -> &str {
        &self.labels[agent].id
    }

    pub fn by_id(&self, id: &str) -> Option<usize> {
        self.by_serial(*self.serials.get(id)?)
    }

    pub fn by_serial(&self, serial: u64) -> Option<usize> {
        // Right unless an agent in between has left.
        let guess = serial.checked_sub(self.labels.first()?.serial)? as usize;
        if self.labels.get(guess).is_some_and(|label| label.serial == serial) {
            return Some(guess);
        }
        self.labels.binary_search_by_key(&serial, |label| label.serial).ok()
    }

    /// Frees an agent's id. It keeps its place until the next sweep.
    pub fn strike(&mut self, agent: usize) {
        Arc::make_mut(&mut self.serials).remove(&self.labels[agent].id);
        self.gone.push(agent);
    }

    pub fn is_struck(&self, agent: usize) -> bool {
        let label = &self.labels[agent];
        self.serials.get(&label.id) != Some(&label.serial)
    }

    pub fn has_gaps(&self) -> bool {
        !self.gone.is_empty()
    }

    pub fn push(&mut self, label: Label) {
        Arc::make_mut(&mut self.serials).insert(label.id.clone(), label.serial);
        Arc::make_mut(&mut self.labels).push(label);
    }

    /// Drops the labels of struck agents, and gives the places that they had.
    pub fn sweep(&mut self) -> Vec<usize> {
        let mut gone = mem::take(&mut self.gone);
        gone.sort_unstable();
        remove_all(Arc::make_mut(&mut self.labels), &gone);
        gone
    }

    pub fn memory(&self) -> usize {
        let heap =
            |label: &Label| 32 + label.id.len() + label.properties.as_deref().map_or(0, navgen::budget::bytes_of);
        self.labels.capacity() * size_of::<Label>()
            + self.serials.capacity() * size_of::<(Arc<str>, u64)>()
            + self.labels.iter().map(heap).sum::<usize>()
    }
}

/// Removes the items at some ascending places.
pub(crate) fn remove_all<T>(items: &mut Vec<T>, places: &[usize]) {
    if !places.is_empty() {
        let (mut counter, mut places) = (0.., places.iter().copied().peekable());
        items.retain(|_| counter.next().is_some_and(|place| places.next_if_eq(&place).is_none()));
    }
}
