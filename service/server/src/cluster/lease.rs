//! This node's lease, under which it owns all of its sessions.
//!
//! The database times the lease and tests it on every write. The node also keeps a shorter count of its own, and
//! serves no session once that has run out, so that it has stopped before another node can start.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use crate::operations::{Code, Result};
use crate::store::{Store, fresh_id};

const LEASE: Duration = Duration::from_secs(6);
const MARGIN: Duration = Duration::from_millis(500);
const HEARTBEAT: Duration = Duration::from_millis(500);
/// After an outage every lease has lapsed. A node evicts nobody until the others have had this long to renew.
const GRACE: Duration = Duration::from_secs(4);

/// One unbroken stretch of membership. An evicted node starts another, under a new name.
#[derive(Clone)]
pub struct Term {
    pub node: String,
    pub ended: CancellationToken,
}

pub struct Lease {
    store: Store,
    address: String,
    held: Mutex<Held>,
    nodes: watch::Sender<Vec<String>>,
    given_up: CancellationToken,
}

struct Held {
    term: Term,
    /// When the last renewal that succeeded was sent.
    renewed: Instant,
}

impl Lease {
    pub async fn take(store: Store, address: String) -> Result<Arc<Self>> {
        if !store.is_shared() {
            // The lock on the file proves that whoever came before is gone.
            for node in store.nodes().await? {
                store.evict(&node).await?;
            }
        }
        let held = Mutex::new(join(&store, &address).await?);
        let lease =
            Arc::new(Self { store, address, held, nodes: watch::Sender::default(), given_up: Default::default() });
        if lease.store.is_shared() {
            tokio::spawn(lease.given_up.clone().run_until_cancelled_owned(Arc::clone(&lease).keep()));
        }
        Ok(lease)
    }

    /// The current term, while this node may serve its sessions.
    pub fn term(&self) -> Result<Term> {
        let held = self.held.lock();
        if held.term.ended.is_cancelled() || (self.store.is_shared() && held.renewed.elapsed() > LEASE - MARGIN) {
            return Err(Code::DatabaseUnavailable.because("this node cannot renew its lease, so its sessions wait"));
        }
        Ok(held.term.clone())
    }

    pub fn knows(&self, node: &str) -> bool {
        self.nodes.borrow().iter().any(|known| known == node)
    }

    /// Returns once `node` has left or been evicted.
    pub async fn departure_of(&self, node: &str) {
        let mut nodes = self.nodes.subscribe();
        // The list that is being read just now may predate a newcomer.
        let _ = nodes.changed().await;
        while nodes.changed().await.is_ok() && self.knows(node) {}
    }

    pub async fn give_up(&self) {
        self.given_up.cancel();
        let node = self.held.lock().term.node.clone();
        if self.store.evict(&node).await.is_err() {
            warn!("the lease could not be given up, and will run out by itself");
        }
    }

    async fn keep(self: Arc<Self>) {
        let mut in_touch_since = Instant::now();
        let mut eviction = tokio::spawn(async {});
        loop {
            let last_renewed = self.held.lock().renewed;
            let renewal = self.renew().await;
            self.store.set_away(renewal.is_err());
            if renewal.is_err() || last_renewed.elapsed() > LEASE / 2 {
                in_touch_since = Instant::now();
            } else if in_touch_since.elapsed() > GRACE && eviction.is_finished() {
                // It may have to wait for a frozen node's locks, and the heartbeat must not wait with it.
                eviction = tokio::spawn(evict_lapsed(self.store.clone()));
            }
            tokio::time::sleep(HEARTBEAT).await;
        }
    }

    async fn renew(&self) -> Result<()> {
        let (term, sent) = (self.held.lock().term.clone(), Instant::now());
        if self.store.renew(&term.node, LEASE).await? {
            self.held.lock().renewed = sent;
        } else {
            warn!(node = term.node, "this node was evicted: it drops its sessions and joins again");
            term.ended.cancel();
            let held = join(&self.store, &self.address).await?;
            *self.held.lock() = held;
        }
        self.nodes.send_replace(self.store.nodes().await?);
        Ok(())
    }
}

async fn join(store: &Store, address: &str) -> Result<Held> {
    let (node, renewed) = (fresh_id(), Instant::now());
    store.join(&node, address, if store.is_shared() { LEASE } else { Duration::MAX }).await?;
    if store.is_shared() {
        info!(node, address, "joined the cluster");
    }
    Ok(Held { term: Term { node, ended: CancellationToken::new() }, renewed })
}

async fn evict_lapsed(store: Store) {
    for node in store.evict_lapsed().await.unwrap_or_default() {
        warn!(node, "evicted a node whose lease ran out");
    }
}
