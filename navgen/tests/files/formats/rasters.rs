//! Moving AI maps, images and ROS maps.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SWAMP: &str = "type octile\nheight 3\nwidth 5\nmap\n.GS@W\n.T.OW\n....W\n";
/// Top row: free, unknown, occupied. Bottom row: all free.
const PGM: &[u8] = b"P2\n# CREATOR: map_saver\n3 2\n255\n254 205 0\n254 254 254\n";

fn ros(fields: &str, image: &[u8]) -> Vec<u8> {
    let yaml = format!("# saved\nimage: \"/home/robot/maps/lab.pgm\"\nresolution: 0.5\n{fields}\n");
    zipped(&[("lab.yaml", yaml.as_bytes()), ("lab.pgm", image)])
}

#[test]
fn every_terrain_letter_has_its_meaning() {
    assert_saving_changes_nothing(SWAMP);
    let map = load(SWAMP, "");
    map.assert_area(9.0);
    map.assert_free_and_blocked(&[[1.5, 0.5], [2.5, 0.5]], &[[3.5, 0.5], [4.5, 0.5], [1.5, 1.5], [3.5, 1.5]]);
    assert_eq!(map.document.areas[0].area_type.as_deref(), Some("swamp"));
    assert!(map.warnings.contains("water"));
    load(SWAMP, "walkable=ground,swamp,water").assert_area(12.0);
    load(SWAMP, "walkable=W").assert_area(3.0);
}

#[test]
fn a_damaged_grid_names_its_line() {
    assert_refused(SWAMP.replace(".T.OW", ".T.O"), "", &["line 6", "4 cells"]);
    assert_refused(SWAMP.replace(".T.OW", ".é.OW"), "", &["line 6", "'é'"]);
    assert_refused(SWAMP.replace("height 3", "height 4"), "", &["3 rows"]);
    assert_refused(SWAMP.replace("height 3", "height 4000000"), "", &["`cells`"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(100) })]

    #[test]
    fn outlines_cover_exactly_the_free_cells(mut cells in prop::collection::vec(prop::bool::weighted(0.65), 81)) {
        cells[0] = true;
        let rows = cells.chunks(9).map(|row| row.iter().map(|&free| if free { '.' } else { '@' }).collect::<String>());
        let map = load(format!("type octile\nheight 9\nwidth 9\nmap\n{}", rows.collect::<Vec<_>>().join("\n")), "");
        for (index, free) in cells.iter().enumerate() {
            prop_assert_eq!(map.is_free_on([(index % 9) as f64 + 0.5, (index / 9) as f64 + 0.5], 0), *free);
        }
        let summary = map.world.summary();
        prop_assert_eq!(summary.warnings, []);
        prop_assert_eq!(summary.stats.islands, map.document.walkable.len());
    }
}

#[test]
fn a_plain_image_is_in_pixels_from_the_top() {
    load(PGM, "").assert_free_and_blocked(&[[1.5, 0.5], [2.5, 1.5]], &[[2.5, 0.5]]);
    load(PGM, "threshold=0.1").assert_area(4.0);
    load(PGM, "negate=true").assert_area(1.0);
    assert_refused("P5\n9000 9000\n255\n", "", &["`cells`"]);
}

#[test]
fn a_clear_background_is_what_was_not_drawn() {
    for (ink, area) in [(0, 3.0), (255, 1.0)] {
        let mut picture = image::RgbaImage::new(2, 2);
        picture.put_pixel(0, 0, [ink, ink, ink, 255].into());
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        load(png.into_inner(), "").assert_area(area);
    }
}

#[test]
fn a_ros_map_is_in_metres_from_its_bottom_left() {
    let file = ros("origin: [10, 20, 0]\nfree_thresh: 0.196", PGM);
    load(&file, "").assert_free_and_blocked(&[[10.25, 20.75], [11.25, 20.25]], &[[10.75, 20.75], [11.25, 20.75]]);
    load(&file, "walkable=free,unknown").assert_area(1.25);
    load(ros("origin: [0, 0, 0]\nfree_thresh: 0.25", PGM), "").assert_area(1.25);
    load(ros("origin: [0, 0, 0]\nnegate: true", PGM), "").assert_area(0.25);
    load(ros("origin: [0, 0, 0]\nmode: raw", b"P2 3 1 255 0 100 255\n"), "").assert_area(0.25);

    let turned = load(ros("origin:\n  - 10\n  - 20\n  - 1.5707963", PGM), "");
    turned.assert_free_and_blocked(&[[9.25, 20.25], [9.75, 21.25]], &[[9.25, 21.25], [10.25, 20.25]]);
    assert!(load(ros("origin: [0, 0, -nan]", PGM), "").warnings.contains("guessed_yaw"));
    assert_refused(ros("", PGM), "", &["`origin`"]);
    assert_refused("image: lab.pgm\nresolution: 1\norigin: [0, 0, 0]", "", &["lab.pgm", "zip"]);
}

#[test]
fn unexplored_grey_that_counts_as_free_is_warned_of() {
    let file = ros("origin: [0, 0, 0]\nfree_thresh: 0.25", PGM);
    load(&file, "").assert_warns("took 1 pixel of grey 205");
    load(&file, "").assert_warns("`threshold=0.196`");
    let blocked = load(&file, "threshold=0.196");
    blocked.assert_area(1.0);
    assert_eq!(blocked.warnings, "");
    assert_eq!(load(ros("origin: [0, 0, 0]\nfree_thresh: 0.196", PGM), "").warnings, "");
    load(PGM, "").assert_warns("took 5 pixels lighter than 0.5 as floor, and 1 as walls");
    load(PGM, "").assert_warns("grey 205");
}

#[test]
fn yaml_is_read_in_every_style_and_never_passed_over() {
    let with_image = |yaml: &str| zipped(&[("lab.yaml", yaml.as_bytes()), ("lab.pgm", PGM)]);
    for yaml in [
        "{image: lab.pgm, resolution: 0.5, origin: [0, 0, 0]}",
        "%YAML 1.2\n# saved\n--- {image: lab.pgm,\n  resolution: 0.5, origin: [0, 0, 0]}\n...\n",
        r#"{"image": "lab.pgm", "resolution": 0.5, "origin": [0, 0, 0]}"#,
        "'image': lab.pgm\n'resolution': 5e-1\n'origin': [0, 0, 0]",
    ] {
        load(with_image(yaml), "").assert_area(1.0);
        assert_refused(yaml, "", &["lab.pgm", "zip"]);
    }
    assert_refused(with_image("{image: lab.pgm, resolution: 0.5, origin: [0, 0"), "", &["lab.yaml", "not valid YAML"]);
    assert_refused(with_image("{image: lab.pgm, origin: [0, 0, 0]}"), "", &["lab.yaml", "`resolution`"]);
}
