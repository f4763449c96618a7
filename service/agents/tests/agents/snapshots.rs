//! Determinism, snapshots and forks.

use navd_agents::Simulation;
use navd_api::Snapshot;
use navgen::Options;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::random::Script;
use crate::session::{Session, draws, random, rect, room};

fn restore(snapshot: &Value) -> navgen::Result<Simulation> {
    Simulation::restore(&navgen::json::parse::<Snapshot>(snapshot.to_string().as_bytes())?, Options::default())
}

/// The snapshot as JavaScript would hand it back: with no -0, and no point after a whole number.
fn save(simulation: &Simulation) -> Value {
    let mut snapshot = serde_json::to_value(simulation.snapshot()).unwrap();
    for pointer in leaves(&snapshot, String::new()) {
        let leaf = snapshot.pointer_mut(&pointer).unwrap();
        if let Some(whole) = leaf.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15) {
            *leaf = json!(whole as i64);
        }
    }
    snapshot
}

/// Pointers to all the values that hold no others.
fn leaves(value: &Value, pointer: String) -> Vec<String> {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(n, item)| leaves(item, format!("{pointer}/{n}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| leaves(item, format!("{pointer}/{key}"))).collect()
        }
        _ => vec![pointer],
    }
}

#[test]
fn a_restored_session_carries_on_bit_for_bit() {
    for seed in 0..draws(24) {
        let mut script = if seed % 3 == 2 { Script::in_tower(1000 + seed) } else { Script::new(1000 + seed) };
        let mut original = script.start();
        for _ in 0..4 {
            let mut copy = Session::of(restore(&save(&original.simulation)).unwrap());
            original.events.clear();
            for _ in 0..15 {
                let commands = script.commands();
                for session in [&mut original, &mut copy] {
                    session.send(commands.clone()).tick().tick().tick();
                }
                assert_eq!(original.simulation.frame(), copy.simulation.frame(), "seed {seed}");
            }
            assert_eq!(original.events, copy.events);
        }
    }
}

#[test]
fn the_hash_changes_with_every_number_and_flag_that_is_kept_of_an_agent() {
    let mut tried = std::collections::BTreeSet::new();
    for seed in 0..draws(12) {
        let mut script = Script::new(3000 + seed);
        let mut session = script.start();
        (0..40).for_each(|_| _ = session.send(script.commands()).tick());
        let (sound, world) = (save(&session.simulation), session.simulation.world());
        for pointer in leaves(&sound["state"]["agents"], "/state/agents".into()) {
            let field: String = pointer.splitn(5, '/').last().unwrap().into();
            if ["label", "footing", "settings"].iter().any(|it| field.starts_with(it)) || tried.contains(&field) {
                continue;
            }
            let mut changed = sound.clone();
            let leaf = changed.pointer_mut(&pointer).unwrap();
            *leaf = match &*leaf {
                Value::Bool(flag) => json!(!flag),
                Value::Number(number) if number.is_i64() => json!(number.as_i64().unwrap() ^ 1),
                Value::Number(number) => json!(number.as_f64().unwrap() * 1.0001),
                _ => continue,
            };
            let snapshot = serde_json::from_str(&changed.to_string()).unwrap();
            // A body that is put off its floor may be set back on it.
            if let Ok(other) = Simulation::restore_in(world.clone(), &snapshot)
                && save(&other) != sound
            {
                assert_ne!(other.hash(), session.simulation.hash(), "{pointer}");
                tried.insert(field);
            }
        }
    }
    assert!(tried.len() > 80, "only {tried:?}");
}

fn horde(seed: u64, order: impl Iterator<Item = i32>) -> Session {
    let zombie = |n: i32| json!({"id": n.to_string(), "brain": "zombie", "position": [1 + n % 45, 1 + n / 45], "senses": {"hearing_range": 25}});
    let player = json!({"id": "player", "brain": "external", "position": [52, 20], "health": 1e9});
    let agents: Vec<_> = order.map(zombie).chain([player]).collect();
    Session::start(room(60, 50, &[rect(47, 10, 48, 30)]), json!({"agents": agents, "seed": seed}))
}

#[test]
fn results_depend_on_the_seed_and_not_on_threads_or_the_order_of_spawning() {
    let run = |threads, mut session: Session| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| _ = session.run(4.0));
        session
    };
    let (one, five) = (run(1, horde(1, 0..1800)), run(5, horde(1, 0..1800)));
    assert_eq!((one.simulation.frame(), &one.events), (five.simulation.frame(), &five.events));
    assert_ne!(one.positions(), run(2, horde(2, 0..1800)).positions());
    let mut backwards = run(2, horde(1, (0..1800).rev())).positions();
    backwards[..1800].reverse();
    assert!(one.positions() == backwards);
}

#[test]
fn a_team_that_is_filed_ahead_of_time_is_seen_as_in_a_fresh_clone() {
    let zombie = |n: i32| json!({"id": n.to_string(), "brain": "zombie", "position": [1 + n % 95, 1 + n / 95]});
    let rival = |n: i32| {
        let position = [1.5 + f64::from(n * 7 % 94), 1.5 + f64::from(n)];
        json!({"id": format!("rival{n}"), "brain": "zombie", "team": "rivals", "position": position})
    };
    let agents: Vec<_> = (0..9000).map(zombie).chain((0..90).map(rival)).collect();
    let mut warm = Session::start(room(100, 100, &[]), json!({"agents": agents})).simulation;
    for _ in 0..8 {
        let (fresh, events) = (&mut warm.clone(), warm.tick());
        assert_eq!((events, warm.hash()), (fresh.tick(), fresh.hash()));
    }
    assert!(warm.frame().agents[9000..].iter().all(|rival| rival.target.is_some()));
}

#[test]
fn a_fork_is_its_own_and_a_new_seed_changes_its_future() {
    let mut original = horde(1, 0..50);
    let [mut twin, mut reseeded] = [(); 2].map(|()| Session::of(original.simulation.clone()));
    reseeded.simulation.reseed(9);
    assert_eq!(original.run(2.0).simulation.hash(), twin.run(2.0).simulation.hash());
    assert_ne!(original.positions(), reseeded.run(2.0).positions());
}

#[test]
fn a_damaged_snapshot_is_refused_or_runs_soundly() {
    let oddities = json!([
        -1,
        0,
        1,
        255,
        4_294_967_295_u64,
        u64::MAX,
        1e-300,
        1e42,
        -1e42,
        1e308,
        "",
        "zombie",
        null,
        true,
        [],
        {}
    ]);
    let (mut refused, mut run) = (0, 0);
    for seed in 0..draws(4) {
        let (mut script, random) = (Script::new(2000 + seed), &mut random(seed));
        let mut session = script.start();
        (0..40).for_each(|_| _ = session.send(script.commands()).tick());
        let sound = save(&session.simulation);
        let pointers = leaves(&sound["state"], "/state".into());
        for _ in 0..250 {
            let mut damaged = sound.clone();
            let pointer = pointers.choose(random).unwrap();
            let pointer = if random.random_bool(0.2) { pointer.rsplit_once('/').unwrap().0 } else { pointer };
            *damaged.pointer_mut(pointer).unwrap() = oddities.as_array().unwrap().choose(random).unwrap().clone();
            let snapshot = serde_json::from_str(&damaged.to_string()).unwrap();
            match Simulation::restore_in(session.simulation.world().clone(), &snapshot) {
                Ok(mut simulation) => {
                    (0..8).for_each(|_| _ = simulation.tick());
                    let again = Simulation::restore_in(simulation.world().clone(), &simulation.snapshot());
                    assert!(again.is_ok(), "{pointer} = {:?}: {:?}", damaged.pointer(pointer), again.err());
                    run += 1;
                }
                Err(error) => {
                    assert!(error.pointer.starts_with("/state"), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100 && run > 100);
}

#[test]
fn a_snapshot_from_a_later_version_is_refused_by_name() {
    let mut snapshot = save(&horde(1, 0..2).simulation);
    snapshot["version"] = json!(99);
    let error = restore(&snapshot).err().unwrap();
    assert!(error.pointer == "/version" && error.detail.contains("99"));
}
