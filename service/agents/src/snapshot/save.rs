//! Writes a simulation's state as a snapshot.

use std::borrow::Cow;
use std::collections::HashMap;

use glam::DVec2;
use navd_api::{ConfigureCommand, Snapshot};
use navgen::budget;
use navgen::mesh::{Mesh, PolygonId};
use serde_json::value::RawValue;

use super::history::save_history;
use super::v1;
use crate::simulation::Simulation;
use crate::version::{ENGINE_VERSION, SNAPSHOT_VERSION};

impl Simulation {
    /// The whole session, with its map.
    pub fn snapshot(&self) -> Snapshot {
        let roster = &self.roster;
        let (mut settings, mut places) = (Vec::<Cow<ConfigureCommand>>::new(), HashMap::new());
        let agents = (0..roster.len()).map(|agent| {
            let (own, body) = (&roster.settings[agent], &roster.bodies[agent]);
            let mut place = *places.entry(own.digest).or_insert(settings.len());
            if settings.get(place).is_none_or(|known| **known != own.given) {
                place = settings.len();
                settings.push(Cow::Borrowed(&own.given));
            }
            let mesh = body.nav_profile.map(|profile| self.navigation.navigator(profile).mesh());
            v1::Agent {
                label: (&roster.directory.labels[agent]).into(),
                settings: place,
                body: body.into(),
                footing: mesh.zip(body.polygon).map(|(mesh, polygon)| vertex_mean(mesh, polygon)),
                motor: (&roster.motors[agent]).into(),
                mind: (&roster.minds[agent]).into(),
                presence: roster.presences[agent].as_deref().map(Into::into),
            }
        });
        let agents = agents.collect();
        let Self { tick_rate, ticks: tick, last_seq: seq, spawned, .. } = *self;
        let brains = Cow::Borrowed(&self.brains.definitions);
        let (teams, obstacles) =
            (Cow::Borrowed(&self.alliances.given), Cow::Borrowed(&self.navigation.breakables.damaged));
        let (seed, history) = (self.seed.to_string(), save_history(&self.history, &roster.directory.labels));
        let rent = self.navigation.rent;
        let state = v1::State {
            seed,
            tick_rate,
            tick,
            seq,
            spawned,
            brains,
            settings,
            agents,
            teams,
            obstacles,
            history,
            rent,
        };
        let mut text = budget::Buffer::default();
        // Only the memory budget can refuse, and then the host throws the snapshot away.
        if serde_json::to_writer(&mut text, &state).is_err() || budget::reserve(self.world().document_memory()).is_err()
        {
            let (map, state) = Default::default();
            return Snapshot { version: SNAPSHOT_VERSION, engine_version: ENGINE_VERSION, map, state };
        }
        let state = RawValue::from_string(String::from_utf8(text.0).expect("JSON is UTF-8")).expect("it is JSON");
        Snapshot { version: SNAPSHOT_VERSION, engine_version: ENGINE_VERSION, map: self.world().document(), state }
    }
}

/// The mean of a polygon's corners, which names it in any mesh of the same map, as its id does not.
pub(super) fn vertex_mean(mesh: &Mesh, polygon: PolygonId) -> DVec2 {
    let (sum, count) =
        mesh.edges(polygon).fold((DVec2::ZERO, 0.0), |(sum, count), edge| (sum + edge.from, count + 1.0));
    sum / count
}
