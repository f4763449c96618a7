//! Hashes and snapshots that are fixed for each `ENGINE_VERSION`, so that no change moves an agent unnoticed.
//!
//! A change that is meant to move agents raises `ENGINE_VERSION` and adds its own rows and snapshots. Those of a
//! released version are never edited.

mod brains;
mod scenarios;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use navd_agents::{ENGINE_VERSION, Handover, Simulation};
use navd_api::Snapshot;
use navgen::Options;
use serde_json::Value;

use crate::session::Session;

/// The engine, the scenario, and its hashes midway and at the end.
const PINS: &[(u32, &str, [&str; 2])] = &[
    (1, "horde", ["439ca3156cbb0bc6", "ba804be2d316d7be"]),
    (1, "doorway", ["6979cd9941653d46", "7f08e820b63e9793"]),
    (1, "corridor", ["0d34bfa421ba8b31", "d8322a8f21368837"]),
    (1, "steering", ["14364c60f70f0954", "2cbfcadde629f05a"]),
    (1, "orders", ["e6f2f183baf8d943", "b3a1a41932e75b78"]),
    (1, "levels", ["393d4edd5045e050", "eee0ecc2e77c0c53"]),
    (1, "terrain", ["6548d3cc3b1ecb87", "82c93dfcb00c016a"]),
    (1, "doors", ["34a31917466a29b9", "c85b61b9c0b20991"]),
    (1, "brawl", ["8c379cd38260853e", "3f979fd4077968fa"]),
    (1, "errands", ["b1575a6e6fdbb69e", "830862f988e35885"]),
    (2, "horde", ["439ca3156cbb0bc6", "ba804be2d316d7be"]),
    (2, "doorway", ["6979cd9941653d46", "7f08e820b63e9793"]),
    (2, "corridor", ["0d34bfa421ba8b31", "d8322a8f21368837"]),
    (2, "steering", ["14364c60f70f0954", "2cbfcadde629f05a"]),
    (2, "orders", ["e6f2f183baf8d943", "b3a1a41932e75b78"]),
    (2, "levels", ["393d4edd5045e050", "eee0ecc2e77c0c53"]),
    (2, "terrain", ["6548d3cc3b1ecb87", "82c93dfcb00c016a"]),
    (2, "doors", ["34a31917466a29b9", "c85b61b9c0b20991"]),
    (2, "brawl", ["8c379cd38260853e", "3f979fd4077968fa"]),
    (2, "errands", ["b1575a6e6fdbb69e", "830862f988e35885"]),
    (2, "stairs", ["64f338566031d182", "896502bddc6b2ba6"]),
    (3, "horde", ["29a6e9545f18e0f9", "0478c18c2c6b63d3"]),
    (3, "doorway", ["2e15fa7e58017500", "4f59ef0c4bfc5e57"]),
    (3, "corridor", ["7ac8a3945a4e053f", "3246bac7cfece417"]),
    (3, "steering", ["0dbcad4305d6344a", "ab8d428bd345595a"]),
    (3, "orders", ["f96b2a092e60e5dc", "9f8507c5d47399ad"]),
    (3, "levels", ["c05cd01cdc4aa17f", "6de559911237814f"]),
    (3, "terrain", ["f36debe4b1e167b6", "03a5fee67fd4dee4"]),
    (3, "doors", ["23439db167eb2e7d", "d40ec40ed11ff7d1"]),
    (3, "brawl", ["9d5a9fbf2b9cb2e1", "6100b0e982c7c0f7"]),
    (3, "errands", ["364b33287d280070", "fbf811cf49ffd2f0"]),
    (3, "stairs", ["df968029c8398b40", "c35012643f44f315"]),
    (3, "traffic", ["219ec0dae3f23c38", "4a2448527d15a126"]),
    (3, "siege", ["7fb48e88f2c080c7", "777d07491d2fff65"]),
    (4, "horde", ["45237dfe23b27655", "d7c0ab4ff851528c"]),
    (4, "doorway", ["fb5fc934188ee747", "9e671036ef1912c1"]),
    (4, "corridor", ["08a4155bdba01c95", "e7a6775d60e360a9"]),
    (4, "steering", ["bc129982f35a9c83", "2ac66ca41cc3e3fc"]),
    (4, "orders", ["efda500d929d9253", "b195647f55ecec11"]),
    (4, "levels", ["0b861959dafe80de", "ef0311305cd10468"]),
    (4, "terrain", ["9c2bc3c4e172abfa", "c6258b43a84ffd71"]),
    (4, "doors", ["771e41fb0cd37b52", "497e5bbd7f2f240d"]),
    (4, "brawl", ["8f3ba439e89600c9", "98475437312a22da"]),
    (4, "errands", ["98b0c140f38b80ce", "88a05d5708410ee9"]),
    (4, "stairs", ["441a3490c2d24717", "95f784075f83a169"]),
    (4, "traffic", ["30ffa59b251e1c4f", "f5a7e3926236ed65"]),
    (4, "siege", ["0f0781ccb8622def", "a33c9ab6341f44dd"]),
    (5, "horde", ["4e4cc3ed82cb46f4", "a36bedaa404b3318"]),
    (5, "doorway", ["3c67b43094cd7ddc", "cf1b846cd623f20a"]),
    (5, "corridor", ["377ed7c9209acb02", "fdc1ca7ed08c875c"]),
    (5, "steering", ["042a2d6bc2cd89ba", "7181be6c7e3a2ca7"]),
    (5, "orders", ["a48cbeb824054778", "dde829d2d7e9da94"]),
    (5, "levels", ["01e4ad340ddba029", "046543e259718043"]),
    (5, "terrain", ["7138abe185711dd1", "4220d5d00008830a"]),
    (5, "doors", ["d9abbb811a826cb5", "897c9f4686acf8da"]),
    (5, "brawl", ["412ad75c4cf8aae2", "b85e2856454d3eb8"]),
    (5, "errands", ["3ccea7acb9bfc4e2", "897b0fc1cbdcce7c"]),
    (5, "stairs", ["e1bf60aae28a0cff", "a872a8585ef767fe"]),
    (5, "traffic", ["2855256dae9eb554", "ce39aeb67693731d"]),
    (5, "siege", ["e79a258e1b9d6d60", "cf40bc8ea286f546"]),
];

/// A session, and the commands that it is sent before certain ticks.
struct Scenario {
    name: &'static str,
    map: Value,
    request: Value,
    script: Vec<(u64, Value)>,
    /// The tick at which it is saved, once that tick's commands are in.
    midway: u64,
    end: u64,
}

impl Scenario {
    fn run_to_midway(&self) -> Session {
        let mut session = Session::start(self.map.clone(), self.request.clone());
        self.send_due(&mut session);
        self.run_to(self.midway, &mut session);
        session
    }

    /// The hashes of a session that stands midway: now, and at the end.
    fn finish(&self, session: &mut Session) -> [String; 2] {
        let midway = session.simulation.hash();
        self.run_to(self.end, session);
        [midway, session.simulation.hash()]
    }

    fn run_to(&self, tick: u64, session: &mut Session) {
        while session.simulation.ticks() < tick {
            self.send_due(session.tick());
        }
    }

    fn send_due(&self, session: &mut Session) {
        let now = session.simulation.ticks();
        self.script
            .iter()
            .filter(|(tick, _)| *tick == now)
            .for_each(|(_, commands)| _ = session.send(commands.clone()));
    }

    fn pins(&self) -> Option<[String; 2]> {
        let row = PINS.iter().find(|&&(engine, name, _)| (engine, name) == (ENGINE_VERSION, self.name));
        row.map(|(.., hashes)| hashes.map(str::to_owned))
    }
}

fn snapshot_path(engine: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/engine-{engine}/{name}.json"))
}

fn read_snapshot(engine: u32, name: &str) -> Snapshot {
    serde_json::from_slice(&std::fs::read(snapshot_path(engine, name)).unwrap()).unwrap()
}

#[test]
fn every_scenario_gives_its_pinned_hashes() {
    let mut wrong = String::new();
    for scenario in scenarios::all() {
        let hashes = scenario.finish(&mut scenario.run_to_midway());
        if scenario.pins().as_ref() != Some(&hashes) {
            wrong += &format!("    ({ENGINE_VERSION}, {:?}, {hashes:?}),\n", scenario.name);
        }
    }
    assert!(wrong.is_empty(), "agents move otherwise than is pinned for this ENGINE_VERSION. They now give:\n{wrong}");
}

#[test]
fn every_scenario_gives_them_too_when_it_is_handed_over_in_every_tick() {
    // The first spare of each is another scenario's.
    let mut spare = None;
    for scenario in scenarios::all() {
        let mut session = scenario.run_to_midway();
        while session.simulation.ticks() < scenario.end {
            let (hash, handover) = (session.simulation.hash(), Handover::new(session.simulation));
            let frozen = handover.simulation().clone();
            session = Session::of(handover.into_successor(spare));
            scenario.send_due(session.tick());
            assert_ne!(session.simulation.hash(), hash);
            spare = Arc::into_inner(frozen);
        }
        assert_eq!(session.simulation.hash(), scenario.pins().unwrap()[1], "{}", scenario.name);
    }
}

#[test]
fn every_scenario_is_saved_as_it_was() {
    let mut written = Vec::new();
    for scenario in scenarios::all() {
        let (snapshot, path) =
            (scenario.run_to_midway().simulation.snapshot(), snapshot_path(ENGINE_VERSION, scenario.name));
        if path.exists() {
            assert_eq!(snapshot.state.get(), read_snapshot(ENGINE_VERSION, scenario.name).state.get(), "{path:?}");
        } else {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, serde_json::to_string(&snapshot).unwrap() + "\n").unwrap();
            written.push(path);
        }
    }
    assert!(written.is_empty(), "these were missing, and are now written for you to commit: {written:?}");
}

#[test]
fn the_snapshots_of_every_engine_open_and_carry_on() {
    let scenarios = scenarios::all();
    for &(engine, name, _) in PINS {
        let scenario = scenarios.iter().find(|scenario| scenario.name == name).unwrap();
        let mut session = Session::of(Simulation::restore(&read_snapshot(engine, name), Options::default()).unwrap());
        let hashes = scenario.finish(&mut session);
        session.assert_all_free();
        // Another engine's agents stood elsewhere by then.
        if engine == ENGINE_VERSION {
            assert_eq!(Some(hashes), scenario.pins(), "{name}");
        }
    }
}

/// Adds `parent.field` for each field that is not at its zero, and `field=text` for each text.
fn note_fields(value: &Value, parent: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| note_fields(item, parent, found)),
        Value::String(text) => _ = found.insert(format!("{parent}={text}")),
        Value::Object(fields) => {
            for (name, field) in fields {
                let is_empty = field.as_array().is_some_and(Vec::is_empty);
                if !(is_empty || field.is_null() || field == false || field.as_f64() == Some(0.0)) {
                    found.insert(format!("{parent}.{name}"));
                    note_fields(field, name, found);
                }
            }
        }
        _ => {}
    }
}

#[test]
fn the_snapshots_of_engine_1_hold_every_kind_of_state() {
    let wanted = "label.properties agents.footing body.level dodge.way dodge.slowing dodge.waits jostle.give_way \
        give_way.hops jostle.scraped jostle.queued jostle.buried jostle.touching jostle.pack_radius jostle.taken_within \
        motor.settled_in motor.stunned_for motor.push crossing.id crossing.elapsed goal.spot cheapest.chosen goal.quarry \
        nearness.within nearness.about walk.waiting_since walk.falls_short walk.halted walk.sought_blocker \
        walk.named_blocker walk.stalled walk.said_stuck walk.has_queued path.after path.later path.taken path.links \
        mind.dead_for none.moving brain=external state=wander state=seek state=chase state=attack zombie.attack_timer \
        sense=sight sense=hearing sense=memory target.lost_for alarm.hit alarm.noise order.move_to order.follow \
        patrol.next patrol.resting steer.angle steer.waypoint data.shown data.shown_since data.mover data.steerings \
        data.takes_orders data.arrived data.transition data.last_known data.inference board.number board.flag \
        board.text board.point board.points";
    let mut found = BTreeSet::new();
    for (_, name, _) in PINS.iter().filter(|(engine, ..)| *engine == 1) {
        note_fields(&serde_json::from_str(read_snapshot(1, name).state.get()).unwrap(), "", &mut found);
    }
    let missing: Vec<_> = wanted.split_whitespace().filter(|&field| !found.contains(field)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
