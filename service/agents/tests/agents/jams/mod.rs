//! No jam lasts, in seeded random scenes. `NAVD_DRAWS=250` runs ten thousand.

mod scenes;
mod wedges;

use navd_api::EventType::{Arrived, Unreachable};

use crate::crowds::MOST_OVERLAP;
use crate::session::{Session, draws};

#[test]
fn everyone_finishes_in_random_scenes() {
    let (mut unfinished, mut squeezed) = (Vec::new(), Vec::new());
    for (kind, seed) in scenes::KINDS.into_iter().flat_map(|kind| (0..draws(8)).map(move |seed| (kind, seed))) {
        let scene = scenes::scene(kind, seed);
        let mut session = Session::start(scene.map, scene.request);
        let count = session.send(scene.orders).simulation.agents().len();
        while session.count(Arrived) + session.count(Unreachable) < count {
            let overlap = session.run(0.5).deepest_overlap();
            squeezed.extend((overlap > MOST_OVERLAP).then_some((kind, seed, overlap)));
            if session.simulation.time() > scene.seconds {
                unfinished.push((kind, seed));
                break;
            }
        }
    }
    assert!(
        unfinished.is_empty() && squeezed.is_empty(),
        "{} did not finish: {unfinished:?}. Bodies overlapped too far in {squeezed:?}",
        unfinished.len()
    );
}
