//! What blocks sight in space, built when it is first wanted.

use std::sync::{Arc, OnceLock};

use super::NavData;
use crate::Result;
use crate::sight::Solids;

#[derive(Default)]
pub(super) struct LazySolids {
    own: OnceLock<Option<Arc<Solids>>>,
    /// The latest from before the last edits, whose trees still serve.
    older: Option<Arc<Solids>>,
}

impl LazySolids {
    /// For a world that is edited from this one's.
    pub fn inherit(&self) -> Self {
        Self { own: OnceLock::new(), older: self.latest().cloned() }
    }

    fn latest(&self) -> Option<&Arc<Solids>> {
        self.own.get().map_or(self.older.as_ref(), Option::as_ref)
    }

    pub fn memory(&self) -> usize {
        let held = self.own.get().into_iter().flatten().chain(&self.older);
        held.map(|solids| solids.memory() / Arc::strong_count(solids)).sum()
    }
}

impl NavData {
    /// `None` where sight runs along the surface. Threads that ask at once may each build them.
    pub fn solids(&self) -> Result<Option<&Arc<Solids>>> {
        let LazySolids { own, older } = &self.state.solids;
        if let Some(solids) = own.get() {
            return Ok(solids.as_ref());
        }
        let solids =
            Solids::apply_to(self.source()).then(|| Solids::new(self.source(), older.as_deref())).transpose()?;
        Ok(own.get_or_init(|| solids.map(Arc::new)).as_ref())
    }
}
