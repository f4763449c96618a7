//! Commands apply whole or not at all, agents stay at finite places, and a restored session keeps in step.

#![no_main]

use arbitrary::{Result, Unstructured};
use navd_agents::Simulation;
use navd_fuzz::{options, sessions, several};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});

fn run(input: &mut Unstructured) -> Result<()> {
    let Some(mut simulation) = sessions::start(input)? else { return Ok(()) };
    let fork_at = input.int_in_range(0..=5)?;
    let mut twin: Option<Simulation> = None;
    for (index, (commands, ticks)) in several(input, 8, sessions::step)?.into_iter().enumerate() {
        if index == fork_at {
            let stored = serde_json::to_vec(&simulation.snapshot()).unwrap();
            twin = Some(Simulation::restore(&navgen::json::parse(&stored).unwrap(), options()).unwrap());
        }
        let before = simulation.hash();
        let outcome = simulation.apply(&commands);
        assert!(outcome.is_ok() || simulation.hash() == before, "{commands:?}");
        let events: Vec<_> = (0..ticks).flat_map(|_| simulation.tick()).collect();
        for agent in simulation.frame().agents {
            let vectors = [agent.position, agent.velocity, agent.facing];
            assert!(vectors.iter().all(|vector| vector.x.is_finite() && vector.y.is_finite()), "{agent:?}");
        }
        if let Some(twin) = &mut twin {
            assert_eq!(twin.apply(&commands), outcome);
            assert_eq!((0..ticks).flat_map(|_| twin.tick()).collect::<Vec<_>>(), events);
            assert_eq!(twin.frame(), simulation.frame());
        }
    }
    Ok(())
}
