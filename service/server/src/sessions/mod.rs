//! Running sessions.
//!
//! One task owns each. It makes every change on a copy of the simulation, stores the change, and only then publishes
//! the copy as the new [`Scene`]. So readers never wait for a tick, and a change that fails leaves nothing behind.

mod checkpoint;
mod copier;
mod draft;
mod history;
mod locate;
mod log;
mod pace;
mod receipts;
mod record;
mod restore;
mod scene;
mod session;
mod start;
mod subscriber;
mod task;
mod upkeep;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use navd_agents::Simulation;
use navd_api::SessionList;
use parking_lot::{Mutex, RwLock};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use locate::Location;
pub use scene::{SMALL_FRAME, Scene};
pub use session::SessionHandle;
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

/// A generous guess, for deciding whether agents fit before they exist.
const BYTES_PER_AGENT: usize = 2048;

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

    pub async fn list(&self, after: &str, count: usize) -> Result<SessionList> {
        // One more than fits tells whether there is another page.
        let mut items = self.store.list_sessions(after, count + 1).await?;
        let has_more = items.len() > count;
        items.truncate(count);
        let next = items.last().filter(|_| has_more).map(|last| last.id.clone());
        Ok(SessionList { items, next })
    }

    pub fn count_in_memory(&self) -> usize {
        self.running.read().len()
    }

    fn make_room_for_agents(&self, count: usize) -> Result<()> {
        self.maps.make_room(count.min(self.limits.input.agents) * BYTES_PER_AGENT)
    }

    /// A crowd keeps more, so that one busy tick does not outrun a prompt reader.
    fn events_kept(&self, simulation: &Simulation) -> usize {
        self.limits.events.max(4 * simulation.agents().len())
    }
}
