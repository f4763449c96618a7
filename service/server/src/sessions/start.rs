//! Starting a session from a map, a snapshot or another session.

use std::mem::take;
use std::sync::Arc;

use navd_agents::Simulation;
use navd_api::{SessionRequest, SessionSummary, Snapshot};

use super::checkpoint::CheckpointInput;
use super::history::History;
use super::log::{Backlog, Log};
use super::receipts::Receipts;
use super::task::Launch;
use super::{Scene, SessionHandle, Sessions};
use crate::maps::{Bake, LoadedMap};
use crate::operations::{Code, Fault, Result};
use crate::store::check_nesting;
use crate::work::finish;

/// About thirty years.
const LONGEST_IDLE_TIMEOUT: f64 = 1e9;

pub enum Origin {
    Map(Arc<LoadedMap>),
    Snapshot(Box<Snapshot>),
    Fork(Scene),
}

/// Refuses fields that do not go together.
pub fn check_request(request: &SessionRequest) -> Result<()> {
    let origins = [request.map.is_some(), request.snapshot.is_some(), request.from_session.is_some()];
    if origins.iter().filter(|&&given| given).count() != 1 {
        return Err(Code::Invalid.because("give exactly one of `map`, `snapshot` and `from_session`").at(""));
    }
    let for_maps = [
        ("agents", !request.agents.is_empty()),
        ("brains", !request.brains.is_empty()),
        ("teams", !request.teams.is_empty()),
        ("tick_rate", request.tick_rate.is_some()),
    ];
    if let Some((field, _)) = for_maps.iter().find(|(_, given)| *given && request.map.is_none()) {
        let detail = format!("`{field}` goes with `map` only: a restored or forked session brings its own");
        return Err(Code::Invalid.because(detail).at(format!("/{field}")));
    }
    if request.idle_timeout.is_some_and(|seconds| !(seconds > 0.0 && seconds <= LONGEST_IDLE_TIMEOUT)) {
        let detail =
            format!("`idle_timeout` is above 0 and at most {LONGEST_IDLE_TIMEOUT} seconds; leave it out for none");
        return Err(Code::Invalid.because(detail).at("/idle_timeout"));
    }
    check_nesting(&request.agents).map_err(|fault| fault.at("/agents"))
}

impl Sessions {
    /// None where the id is taken.
    pub async fn create(
        self: &Arc<Self>,
        id: String,
        request: SessionRequest,
        request_digest: String,
        origin: Origin,
    ) -> Result<Option<SessionHandle>> {
        let mut summary = SessionSummary {
            id,
            map: request.map.clone(),
            clock: request.clock,
            durable: request.durable.unwrap_or(true),
            idle_timeout: request.idle_timeout,
            ..SessionSummary::default()
        };
        self.make_room_for_agents(request.agents.len())?;
        let revision = match &origin {
            Origin::Map(map) => map.version.revision,
            Origin::Snapshot(_) | Origin::Fork(_) => 1,
        };
        let (simulation, bake) = self.simulate(request, origin).await?;
        let bytes = simulation.memory();
        self.maps.make_room(2 * bytes)?;
        summary.tick_rate = simulation.tick_rate();
        let (simulation, clock) = (Arc::new(simulation), summary.clock);
        let scene =
            Scene { simulation, bake, revision, clock, behind: None, replayed_from: None, set_aside: None, bytes };

        let input =
            CheckpointInput { scene: scene.clone(), events: Vec::new(), receipts: Receipts::default(), rewind: None };
        let checkpoint = if summary.durable { Some(input.pack_on(&self.work.steps, 0).await?.0) } else { None };
        let guard = self.opening.lock(&summary.id).await;
        let sessions = Arc::clone(self);
        finish(self.tasks.track_future(async move {
            let _guard = guard;
            if sessions.stopping.is_cancelled() {
                return Err(Fault::shutting_down());
            }
            let term = sessions.lease.term()?;
            let created = sessions.store.create_session(&term.node, summary, request_digest, checkpoint.as_ref());
            Ok(created.await?.map(|claim| {
                let log =
                    checkpoint.map(|_| Log::new(claim.fence.clone(), 0, scene.simulation.ticks(), Backlog::default()));
                let first_seq = scene.simulation.last_seq();
                let history = History::new(Vec::new(), first_seq);
                sessions.launch(Launch { term, claim, first_seq, scene, history, receipts: Receipts::default(), log })
            }))
        }))
        .await
    }

    async fn simulate(&self, request: SessionRequest, origin: Origin) -> Result<(Simulation, Arc<Bake>)> {
        let queue = if matches!(origin, Origin::Snapshot(_)) { &self.work.bakes } else { &self.work.steps };
        let bakes = Arc::clone(&self.maps.bakes);
        let starting = queue.run(move |cancel| {
            let (mut simulation, bake) = match origin {
                Origin::Map(map) => {
                    return Ok((Simulation::new(map.bake.world.clone(), &request)?, Arc::clone(&map.bake)));
                }
                Origin::Fork(scene) => (scene.copy_simulation()?, scene.bake),
                Origin::Snapshot(mut snapshot) => {
                    let bake = bakes.bake_incrementally(take(&mut snapshot.map), cancel);
                    let bake = bake.map_err(|fault| fault.under("/snapshot/map"))?;
                    let simulation = Simulation::restore_in(bake.world.clone(), &snapshot);
                    (simulation.map_err(|error| error.under("/snapshot"))?, bake)
                }
            };
            if let Some(seed) = request.seed {
                simulation.reseed(seed);
            }
            Ok((simulation, bake))
        });
        starting.await
    }
}
