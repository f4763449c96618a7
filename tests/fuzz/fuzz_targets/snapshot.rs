//! A snapshot that was tampered with is refused, or runs on without a panic.

#![no_main]

use arbitrary::{Result, Unstructured};
use navd_agents::Simulation;
use navd_fuzz::{options, sessions, several};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});

fn run(input: &mut Unstructured) -> Result<()> {
    let changes: [(u16, u8); 3] = input.arbitrary()?;
    let Some(mut simulation) = sessions::start(input)? else { return Ok(()) };
    play(&mut simulation, input)?;
    let mut snapshot = serde_json::to_value(simulation.snapshot()).unwrap();
    for (place, change) in changes {
        let mut pointers = Vec::new();
        list_pointers(&snapshot, String::new(), &mut pointers);
        tamper(snapshot.pointer_mut(&pointers[usize::from(place) % pointers.len()]).unwrap(), change);
    }
    let restored =
        navgen::json::parse(snapshot.to_string().as_bytes()).and_then(|s| Simulation::restore(&s, options()));
    let Ok(mut restored) = restored else { return Ok(()) };
    (0..8).for_each(|_| drop(restored.tick()));
    play(&mut restored, input)?;
    drop((restored.frame(), restored.snapshot()));
    Ok(())
}

fn play(simulation: &mut Simulation, input: &mut Unstructured) -> Result<()> {
    for (commands, ticks) in several(input, 3, sessions::step)? {
        let _ = simulation.apply(&commands);
        (0..ticks).for_each(|_| drop(simulation.tick()));
    }
    Ok(())
}

fn list_pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_pointers(item, format!("{pointer}/{index}"), all);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        list_pointers(item, format!("{pointer}/{}", navgen::pointer_segment(key)), all);
    }
    all.push(pointer);
}

/// Changes a value, mostly to another of its own type.
fn tamper(value: &mut Value, change: u8) {
    let numbers = [json!(0), json!(1), json!(-1), json!(7), json!(0.5), json!(1e300), json!(u32::MAX), json!(u64::MAX)];
    let texts = ["", "p", "zombie", "external", "0", "18446744073709551615"];
    match (value, usize::from(change)) {
        (_, 0..32) => {}
        (value, 32..48) => *value = Value::Null,
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::String(text), pick) => *text = texts[pick % texts.len()].into(),
        (Value::Array(items), pick) if pick % 3 == 0 => items.clear(),
        (Value::Array(items), pick) if pick % 3 == 1 => drop(items.pop()),
        (Value::Array(items), _) => items.extend(items.first().cloned()),
        (Value::Object(_), _) => {}
        (value, pick) => *value = numbers[pick % numbers.len()].clone(),
    }
}
