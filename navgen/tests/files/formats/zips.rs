use navgen::ErrorKind;

use super::*;

const ROOM: &[u8] = b"type octile\nheight 1\nwidth 2\nmap\n..\n";
const HALL: &[u8] = b"type octile\nheight 1\nwidth 3\nmap\n...\n";

#[test]
fn one_of_several_maps_must_be_named() {
    let zip = zipped(&[("a/room.map", ROOM), ("a/cafe\u{301}.map", HALL), ("package.json", b"{}")]);
    assert_refused(&zip, "", &["`entry`", "a/room.map"]);
    load(&zip, "entry=a/room.map").assert_area(2.0);
    load(&zip, "entry=Caf\u{e9}.map").assert_area(3.0);
    assert_refused(&zip, "entry=attic.map", &["attic.map", "a/room.map"]);
    load(zipped(&[("room.map", ROOM), ("backups/room.map", HALL)]), "").assert_area(2.0);
}

#[test]
fn a_reference_never_leaves_the_zip() {
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for path in [on_disk, "Cargo.toml", "../navgen/Cargo.toml"] {
        let yaml = format!("image: {path}\nresolution: 1\norigin: [0, 0, 0]");
        assert_refused(zipped(&[("map.yaml", yaml.as_bytes())]), "", &["Cargo.toml", "missing"]);
    }
}

#[test]
fn limits_hold_for_what_is_unpacked() {
    let mut limits = Limits::default();
    (limits.zip_files, limits.unpacked_bytes, limits.vertices) = (2, 1_000, 10);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&[b' '; 1_001]).unwrap();
    for (bytes, name) in [
        (zipped(&[("a", b""), ("b", b""), ("c", b"")]), "`zip_files`"),
        (zipped(&[("a", &[0; 600]), ("b", &[0; 600])]), "`unpacked_bytes`"),
        (gzip.finish().unwrap(), "`unpacked_bytes`"),
        (b"height 1\nwidth 5\nmap\n.@.@.".to_vec(), "`vertices`"),
    ] {
        let error = import(&bytes, &ImportOptions::default(), &limits).unwrap_err();
        assert!(error.kind == ErrorKind::Limit && error.detail.contains(name), "{error}");
    }
}
