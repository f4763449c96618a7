//! What one tick leaves for the next, only to save time.

use crate::crowd::Crowd;
use crate::senses::Sought;

/// It changes no result, so a clone has none.
#[derive(Default)]
pub(crate) struct Scratch {
    pub sought: Sought,
    pub crowd: Crowd,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.sought.memory() + self.crowd.memory()
    }
}
