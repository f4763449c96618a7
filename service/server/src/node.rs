//! One running server: its parts, and the order in which they start and stop.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tracing::warn;

use crate::cluster::{Lease, Relay};
use crate::config::{Config, NodeLimits};
use crate::maps::Maps;
use crate::memory::{Budget, Ledger};
use crate::sessions::Sessions;
use crate::store::Store;
use crate::work::Work;

pub struct Node {
    pub config: Config,
    pub limits: NodeLimits,
    pub work: Arc<Work>,
    pub maps: Arc<Maps>,
    pub sessions: Arc<Sessions>,
    pub lease: Arc<Lease>,
    pub relay: Relay,
    /// Request bodies in memory.
    pub bodies: Ledger,
    /// Cancelled once the node asks to be sent no more work.
    pub leaving: CancellationToken,
    /// Cancelled once the node takes no new work.
    pub draining: CancellationToken,
    store: Store,
}

impl Node {
    pub async fn start(config: Config, address: SocketAddr) -> anyhow::Result<Arc<Self>> {
        let limits = config.limits()?;
        let work = Arc::new(Work::new(config.threads(), limits.queue, Arc::new(Budget::new(config.memory))));
        let store = Store::open(&config.database).await?;
        let advertised = config.advertise.as_ref().and_then(|url| url.authority()).map(ToString::to_string);
        if store.is_shared() && advertised.is_none() && address.ip().is_unspecified() {
            warn!("nodes on other machines cannot reach this one at {address}: give --advertise");
        }
        let lease = Lease::take(store.clone(), advertised.unwrap_or_else(|| address.to_string())).await?;
        let draining = CancellationToken::new();
        let maps = Maps::start(store.clone(), Arc::clone(&work), limits.input.clone(), config.memory);
        let (cached, queues) = (Arc::downgrade(&maps), Arc::downgrade(&work));
        work.budget.reclaim_with(move |is_enough| {
            cached.upgrade().inspect(|maps| maps.reclaim(is_enough));
            queues.upgrade().filter(|_| !is_enough()).inspect(|work| work.close_idle_lanes());
        });
        let sessions =
            Sessions::start(store.clone(), Arc::clone(&work), Arc::clone(&maps), Arc::clone(&lease), limits.clone());
        let relay = Relay::new(Arc::clone(&lease), draining.clone());
        Ok(Arc::new(Self {
            config,
            limits,
            work,
            maps,
            sessions,
            lease,
            relay,
            bodies: Ledger::default(),
            leaving: draining.child_token(),
            draining,
            store,
        }))
    }

    /// Hands over the sessions at once, lets the requests under way finish, and leaves.
    pub async fn drain(&self, connections_closed: impl Future) {
        self.draining.cancel();
        self.sessions.hand_over().await;
        connections_closed.await;
        self.lease.give_up().await;
        self.store.close().await;
    }
}
