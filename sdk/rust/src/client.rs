//! The way in.

use std::time::Duration;

use navd_api::{
    ImportOptions, ListOptions, MapDocument, MapList, MapSummary, SessionList, SessionRequest, SessionSummary, UpAxis,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::transport::Route;
use crate::{Error, Map, Result, Session};

/// How a client behaves. It may gain fields, so build it with `..Options::default()`.
#[derive(Clone)]
pub struct Options {
    /// An API key or a read key.
    pub key: Option<String>,
    /// How long each attempt may take. Default 60 seconds.
    pub timeout: Duration,
    /// How often a temporary failure is tried again, where that cannot apply a change twice. Default 5.
    pub retries: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { key: None, timeout: Duration::from_secs(60), retries: 5 }
    }
}

/// A connection to navd. Clones share it.
///
/// Where an `id` is `None` a new one is made up.
#[derive(Clone, Debug)]
pub struct Client {
    root: Route,
    maps: Route,
    sessions: Route,
    up: UpAxis,
}

impl Client {
    /// A client of the server at this URL, with no key.
    pub fn new(url: &str) -> Result<Self> {
        Self::with_options(url, &Options::default())
    }

    /// A client of the server at this URL.
    pub fn with_options(url: &str, options: &Options) -> Result<Self> {
        let root = Route::root(url, options)?;
        Ok(Self { maps: root.join("v1").join("maps"), sessions: root.join("v1").join("sessions"), root, up: UpAxis::Y })
    }

    /// The same client, for a game in which this axis points up. By default y does.
    pub fn with_up(self, up: UpAxis) -> Self {
        Self { up, ..self }
    }

    /// The axis that points up in the game. Every method whose name ends in `_3d` takes it.
    pub fn up(&self) -> UpAxis {
        self.up
    }

    /// Stores a file in any format that navd reads, in place of any map of that id.
    pub async fn upload(&self, id: Option<&str>, file: impl Into<Vec<u8>>, options: &ImportOptions) -> Result<Map> {
        Ok(Map::new(&self.maps, self.maps.create(id).query(options).body(file.into()).reply().await?))
    }

    /// Stores a map document, in place of any map of that id.
    pub async fn upload_document(&self, id: Option<&str>, document: &MapDocument) -> Result<Map> {
        Ok(Map::new(&self.maps, self.maps.create(id).json(document).reply().await?))
    }

    /// Replaces a map with a file, unless it has changed since the given revision.
    pub async fn replace(
        &self,
        id: &str,
        if_revision: u64,
        file: impl Into<Vec<u8>>,
        options: &ImportOptions,
    ) -> Result<Map> {
        let request = self.maps.create(Some(id)).if_revision(Some(if_revision));
        Ok(Map::new(&self.maps, request.query(options).body(file.into()).reply().await?))
    }

    /// Opens a stored map.
    pub async fn map(&self, id: &str) -> Result<Map> {
        Ok(Map::new(&self.maps, self.maps.join(id).get().reply().await?))
    }

    /// Lists every map.
    pub async fn maps(&self) -> Result<Vec<MapSummary>> {
        list(&self.maps, |page: MapList| (page.items, page.next)).await
    }

    /// Starts a session from a map, or forks one.
    pub async fn start(&self, id: Option<&str>, request: &SessionRequest) -> Result<Session> {
        self.start_with(id, request).await
    }

    /// Starts a session that carries on from a [snapshot](Session::snapshot).
    pub async fn restore(&self, id: Option<&str>, snapshot: &str, settings: &SessionRequest) -> Result<Session> {
        #[derive(Serialize)]
        struct Restore<'a> {
            snapshot: &'a RawValue,
            #[serde(flatten)]
            settings: &'a SessionRequest,
        }
        let snapshot = serde_json::from_str(snapshot).map_err(Error::unsendable)?;
        self.start_with(id, &Restore { snapshot, settings }).await
    }

    /// Opens a running session.
    pub async fn session(&self, id: &str) -> Result<Session> {
        Ok(Session::new(&self.sessions, self.sessions.join(id).get().reply().await?))
    }

    /// Lists every session.
    pub async fn sessions(&self) -> Result<Vec<SessionSummary>> {
        list(&self.sessions, |page: SessionList| (page.items, page.next)).await
    }

    /// Fails unless the server is alive.
    pub async fn check_health(&self) -> Result<()> {
        self.root.join("healthz").get().bytes().await.map(drop)
    }

    /// Fails unless the server takes requests.
    pub async fn check_ready(&self) -> Result<()> {
        self.root.join("readyz").get().bytes().await.map(drop)
    }

    /// Gives the server's metrics as OpenMetrics text.
    pub async fn metrics(&self) -> Result<String> {
        self.root.join("metrics").get().text().await
    }

    async fn start_with(&self, id: Option<&str>, request: &impl Serialize) -> Result<Session> {
        Ok(Session::new(&self.sessions, self.sessions.create(id).json(request).reply().await?))
    }
}

async fn list<Page: DeserializeOwned, T>(route: &Route, split: fn(Page) -> (Vec<T>, Option<String>)) -> Result<Vec<T>> {
    let (mut all, mut options) = (Vec::new(), ListOptions::default());
    loop {
        let items;
        (items, options.cursor) = split(route.get().query(&options).reply().await?);
        all.extend(items);
        if options.cursor.is_none() {
            return Ok(all);
        }
    }
}
