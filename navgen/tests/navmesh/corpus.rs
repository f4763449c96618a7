//! Real game maps with published answers, where `NAVD_CORPUS` says they are.

use std::io::Write;

use navgen::World;
use navgen::api::{IndexState, PathQuery};

use crate::scenes::answered_by;

#[test]
fn real_maps_give_the_published_lengths() {
    let Some(corpus) = std::env::var_os("NAVD_CORPUS").map(std::path::PathBuf::from) else {
        // Written past the harness, which would hide it.
        return writeln!(std::io::stderr(), "skipped: real maps, as NAVD_CORPUS is not set").unwrap();
    };
    for name in
        ["arena", "ht_mansion_n", "den520d", "AR0011SR", "brc202d", "BigGameHunters", "scene_mp_2p_01", "Aurora"]
    {
        let read = |ending| std::fs::read_to_string(corpus.join(format!("maps/{name}.{ending}"))).unwrap();
        let (world, table) = (World::new(serde_json::from_str(&read("json")).unwrap()).unwrap(), read("tsv"));
        for stage in 0..3 {
            match stage {
                1 => world.build_roadmaps().unwrap(),
                2 => assert_eq!(world.build_index(64 << 20).unwrap(), IndexState::Ready, "{name}"),
                _ => {}
            }
            for line in table.lines().skip(1) {
                let row: Vec<f64> = line.split('\t').map(|cell| cell.parse().unwrap()).collect();
                let path = world.path(&PathQuery::new([row[0], row[1]], [row[2], row[3]])).unwrap();
                assert!(
                    (path.length - row[4]).abs() <= f64::max(1e-4, 1e-6 * row[4]),
                    "{name}: {line}: {}",
                    path.length
                );
            }
        }
        let queries = table.lines().count() as u64 - 1;
        let expected = if name == "arena" { [2 * queries, 0, queries] } else { [queries; 3] };
        assert_eq!(["polyanya", "roadmap", "index"].map(|search| answered_by(&world, search)), expected, "{name}");
    }
}
