//! Running sessions.
//!
//! One task owns each. It makes every change on a copy of the simulation, stores the change, and only then publishes
//! the copy as the new [`Scene`]. So readers never wait for a tick, and a change that fails leaves nothing behind.

mod copier;
mod draft;
mod history;
mod locate;
mod log;
mod pace;
mod receipts;
mod restore;
mod session;
mod start;
mod subscriber;
mod task;
mod upkeep;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use navd_api::SessionSummary;
use parking_lot::{Mutex, RwLock};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use locate::Location;
pub use session::{SMALL_FRAME, Scene, SessionHandle};
pub use start::{Origin, check_request};
pub use subscriber::{Outgoing, Subscriber};

use self::session::Session;
use crate::cluster::Lease;
use crate::config::NodeLimits;
use crate::keyed_lock::KeyedLock;
use crate::maps::Maps;
use crate::operations::Result;
use crate::store::{Journal, Peer, Store};
use crate::work::Work;

pub struct Sessions {
    store: Store,
    journal: Journal,
    work: Arc<Work>,
    maps: Arc<Maps>,
    lease: Arc<Lease>,
    limits: NodeLimits,
    running: RwLock<HashMap<String, Arc<Session>>>,
    /// Where other nodes' sessions were lately found, and when.
    routes: Mutex<HashMap<String, (Peer, Instant)>>,
    /// Held to bring a session into `running`.
    opening: KeyedLock,
    tasks: TaskTracker,
    /// Tasks hand their sessions over once the requests under way are answered.
    stopping: CancellationToken,
    /// They wait no longer.
    overdue: CancellationToken,
}

impl Sessions {
    pub fn start(store: Store, work: Arc<Work>, maps: Arc<Maps>, lease: Arc<Lease>, limits: NodeLimits) -> Arc<Self> {
        let sessions = Arc::new(Self {
            journal: Journal::start(store.clone()),
            store,
            work,
            maps,
            lease,
            limits,
            running: RwLock::default(),
            routes: Mutex::default(),
            opening: KeyedLock::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            overdue: CancellationToken::new(),
        });
        sessions.start_upkeep();
        sessions
    }

    pub async fn list(&self, after: &str, count: usize) -> Result<Vec<SessionSummary>> {
        self.store.list_sessions(after, count).await
    }

    pub fn count_in_memory(&self) -> usize {
        self.running.read().len()
    }
}
