//! Finding a session: running here, running on another node, or lying in the database for anyone to claim.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tracing::info;

use super::{SessionHandle, Sessions};
use crate::operations::{Fault, Result};
use crate::store::{Owner, Peer, is_valid_id};
use crate::work::finish;

/// For how long a route is remembered. A wrong one costs a wasted hop, never a wrong answer.
const ROUTE_LIFE: Duration = Duration::from_secs(30);

pub enum Location {
    Local(SessionHandle),
    Remote(Peer),
}

impl Sessions {
    pub async fn locate(self: &Arc<Self>, id: &str) -> Result<Location> {
        if let Some(known) = self.known_location(id)? {
            return Ok(known);
        }
        let guard = self.opening.lock(id).await;
        if let Some(known) = self.known_location(id)? {
            return Ok(known);
        }
        let (sessions, id) = (Arc::clone(self), id.to_owned());
        finish(self.tasks.track_future(async move {
            let _guard = guard;
            sessions.open(&id).await
        }))
        .await
    }

    /// Deletes a session that cannot be brought into memory.
    pub async fn delete_unrestored(&self, id: &str) -> Result<()> {
        let _guard = self.opening.lock(id).await;
        let term = self.lease.term()?;
        let is_running = self.running.read().contains_key(id);
        let claim = if is_running { None } else { self.store.claim_session(id, &term.node).await? };
        match claim {
            Some(claim) if self.store.delete_session(&claim.fence).await? => Ok(()),
            _ => Err(Fault::moving(id)),
        }
    }

    pub fn forget_route(&self, id: &str) {
        self.routes.lock().remove(id);
    }

    pub(super) fn forget_old_routes(&self) {
        self.routes.lock().retain(|_, (_, found)| found.elapsed() < ROUTE_LIFE);
    }

    fn known_location(&self, id: &str) -> Result<Option<Location>> {
        if self.stopping.is_cancelled() {
            return Err(Fault::shutting_down());
        }
        if !is_valid_id(id) {
            return Err(Fault::no_session(id));
        }
        let term = self.lease.term()?;
        if let Some(session) = self.running.read().get(id).filter(|session| session.claim.fence.node == term.node) {
            return Ok(Some(Location::Local(SessionHandle::new(session))));
        }
        let peer = self.routes.lock().get(id).map(|(peer, _)| peer.clone());
        Ok(peer.filter(|peer| self.lease.knows(&peer.node)).map(Location::Remote))
    }

    async fn open(self: &Arc<Self>, id: &str) -> Result<Location> {
        let term = self.lease.term()?;
        let claim = loop {
            match self.store.session_owner(id).await?.ok_or_else(|| Fault::no_session(id))? {
                Owner::Node(peer) if peer.node != term.node => {
                    self.routes.lock().insert(id.to_owned(), (peer.clone(), Instant::now()));
                    return Ok(Location::Remote(peer));
                }
                _ => {
                    if let Some(claim) = self.store.claim_session(id, &term.node).await? {
                        break claim;
                    }
                }
            }
        };
        let fence = claim.fence.clone();
        if !claim.summary.durable {
            self.store.delete_session(&fence).await?;
            return Err(Fault::no_session(id));
        }
        match self.restore(term, claim).await {
            Ok(launch) => {
                info!(
                    session = id,
                    epoch = launch.claim.epoch,
                    tick = launch.scene.simulation.ticks(),
                    "restored a session"
                );
                Ok(Location::Local(self.launch(launch)))
            }
            Err(fault) => {
                // Another node may have the room, or be new enough. The claim has raised the epoch already.
                drop(self.store.release_session(&fence, Duration::ZERO).await);
                Err(fault)
            }
        }
    }
}
