//! A stored map.

use std::ops::Deref;

use navd_api::{MapEdit, MapSummary};
use reqwest::Method;

use crate::transport::Route;
use crate::{Result, World};

/// A stored map. Its answers include the edits made through it, whichever node gives them.
#[derive(Clone, Debug)]
pub struct Map {
    world: World,
    summary: MapSummary,
}

impl Map {
    pub(crate) fn new(maps: &Route, summary: MapSummary) -> Self {
        Self { world: World { route: maps.join(&summary.id), least_revision: Some(summary.revision) }, summary }
    }

    /// The map's id.
    pub fn id(&self) -> &str {
        &self.summary.id
    }

    /// The summary as last seen.
    pub fn summary(&self) -> &MapSummary {
        &self.summary
    }

    /// Fetches the summary again.
    pub async fn refresh(&mut self) -> Result<&MapSummary> {
        let summary = self.route.get().reply().await?;
        Ok(self.keep(summary))
    }

    /// Applies all of the edit or none, unless the map has changed since this handle last saw it.
    pub async fn edit(&mut self, edit: &MapEdit) -> Result<&MapSummary> {
        let request = self.route.request(Method::PATCH).if_revision(Some(self.summary.revision));
        Ok(self.keep(request.json(edit).reply().await?))
    }

    /// Applies an edit to any revision. An unanswered one is not sent again.
    pub async fn force_edit(&mut self, edit: &MapEdit) -> Result<&MapSummary> {
        let request = self.route.request(Method::PATCH).repeatable(false);
        Ok(self.keep(request.json(edit).reply().await?))
    }

    /// Deletes the map. Its sessions run on.
    pub async fn delete(&self, if_revision: Option<u64>) -> Result<()> {
        self.route.request(Method::DELETE).if_revision(if_revision).until_gone().await
    }

    fn keep(&mut self, summary: MapSummary) -> &MapSummary {
        self.world.least_revision = Some(summary.revision);
        self.summary = summary;
        &self.summary
    }
}

impl Deref for Map {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
