"""Every build opens the database and the snapshot of every earlier version.

Each folder in formats/ was written by a build of its time and is never changed. When a format changes, run this file
with the name of a new folder.
"""

import contextlib
import gzip
import json
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import pytest
from harness import Navd, failed_start
from scenes import ACROSS, CAST, HIT, MATCH, YARD, agent, hits, start_match

FORMATS = Path(__file__).parent / "formats"
VERSIONS = sorted(folder.name for folder in FORMATS.glob("v*"))
KEYED_HIT = ("POST", MATCH + "/commands", {"commands": [HIT]}, {"Idempotency-Key": "logged"})


def record(folder: Path) -> None:
    """Leaves a map with an edit, and a session at tick 60 whose last hit is in its log and not its checkpoint."""
    with tempfile.TemporaryDirectory() as scratch:
        navd = Navd(f"{scratch}/navd.db", Path(scratch, "log"))
        start_match(navd, agents=[*CAST, {"id": "walker", "position": [2, 20]}])
        navd.ok("PATCH", "/v1/maps/yard", {"enable": ["gate"]})
        walk = {"type": "move_to", "agent": "walker", "to": [38, 2]}
        navd.ok("POST", MATCH + "/step", {"ticks": 50, "commands": [HIT, walk]})
        navd.stop()
        navd.start()
        navd.ok(*KEYED_HIT)
        navd.ok("POST", MATCH + "/step", {"ticks": 10})
        folder.mkdir(parents=True)
        (folder / "snapshot.json").write_bytes(navd.open("GET", MATCH + "/snapshot").getresponse().read())
        navd.kill()
        with contextlib.closing(sqlite3.connect(navd.database)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "navd.sqlite")])


def assert_carries_on(navd, route):
    frame = navd.ok("GET", route)
    assert (frame["tick"], hits(frame), len(frame["agents"])) == (60, 2, len(CAST) + 1)
    later = navd.ok("POST", route + "/step", {"ticks": 600})
    assert agent(later, "walker")["position"] != agent(frame, "walker")["position"]
    assert any(event["type"] == "attacked" for event in later["events"])


@pytest.mark.parametrize("version", VERSIONS)
def test_an_old_database_opens(launch, sqlite, version):
    shutil.copy(FORMATS / version / "navd.sqlite", sqlite)
    navd = launch()
    path = navd.ok("POST", "/v1/maps/yard/path", ACROSS)
    assert path["revision"] == 2 and path["length"] > 40
    assert navd.ok(*KEYED_HIT)["tick"] == 50
    assert navd.ok("GET", MATCH + "/events")["items"][0]["seq"] == 1
    assert_carries_on(navd, MATCH)
    navd.ok("DELETE", "/v1/maps/yard")
    assert navd.ok("PUT", "/v1/maps/yard", YARD)["revision"] == 3


@pytest.mark.parametrize("version", VERSIONS)
def test_an_old_snapshot_opens(navd, version):
    navd.ok("PUT", MATCH, {"snapshot": json.loads((FORMATS / version / "snapshot.json").read_text())})
    assert_carries_on(navd, MATCH)


def test_the_current_versions_have_a_folder(navd):
    def migrations(path):
        with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
            return database.execute("SELECT version, checksum FROM _sqlx_migrations").fetchall()

    start_match(navd)
    newest = FORMATS / VERSIONS[-1]
    assert migrations(navd.database) == migrations(newest / "navd.sqlite")
    assert (
        navd.ok("GET", MATCH + "/snapshot")["version"] == json.loads((newest / "snapshot.json").read_text())["version"]
    )


@pytest.mark.parametrize("novelty", [{}, {"portals": []}])
def test_a_newer_snapshot_is_refused_as_such(navd, novelty):
    start_match(navd)
    snapshot = navd.ok("GET", MATCH + "/snapshot")
    snapshot = {**snapshot, "version": snapshot["version"] + 1, "map": snapshot["map"] | novelty}
    problem = navd.refusal("POST", "/v1/sessions", {"snapshot": snapshot})
    assert problem["pointer"] == "/snapshot/version" and "newer" in problem["detail"]


def test_a_log_replayed_under_other_rules_says_so_and_raises_the_epoch(navd):
    start_match(navd)
    navd.ok("POST", MATCH + "/step", {"commands": [HIT]})
    navd.kill()
    navd.start()
    before = navd.ok("GET", MATCH)
    assert before["epoch"] == 0 and "replayed_from" not in before and "engine version" not in navd.log.read_text()

    navd.kill()
    with contextlib.closing(sqlite3.connect(navd.database)) as database, database:
        assert database.execute("UPDATE session_log SET record = json_set(record, '$.engine_version', 0)").rowcount
    navd.start()
    with navd.events(f"{MATCH}/stream?after={before['seq']}&epoch=0") as stream:
        frame = stream.next()
    assert (frame["epoch"], frame["replayed_from"], hits(frame)) == (1, 0, 1)
    assert "damaged" in [event["type"] for event in frame["events"]], "the replayed events are sent again"

    navd.kill()
    navd.start()
    frame = navd.ok("GET", MATCH)
    assert (frame["epoch"], frame["replayed_from"]) == (1, 0)
    assert navd.log.read_text().count("replayed under another engine version") == 1


def test_what_the_first_release_would_misread_is_stored_so_that_it_refuses(navd):
    """It needs a record's `until`, and takes no map with an `inset`. test_upgrade.py shows that with its binary."""
    commands = {
        "plain": HIT,
        "allied": {"type": "set_teams", "teams": {"zombies": {"allies": ["players"]}}},
        "aimed": {"type": "set_target", "agent": "z0", "target_agent": "player"},
    }

    def rows(statement):
        with contextlib.closing(sqlite3.connect(navd.database)) as database:
            return dict(database.execute(statement))

    for name, command in commands.items():
        start_match(navd, f"/v1/sessions/{name}")
        navd.ok("POST", f"/v1/sessions/{name}/step", {"commands": [command]})
    assert rows("SELECT session_id, json_extract(record, '$.until') FROM session_log") == dict.fromkeys(commands)
    navd.stop()
    states = rows("SELECT session_id, state FROM checkpoints")
    maps = {name: json.loads(gzip.decompress(state))["snapshot"]["map"] for name, state in states.items()}
    assert maps.pop("plain") == {"walkable": []}
    assert {name for name, stand_in in maps.items() if "inset" in stand_in} == {"allied", "aimed"}


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 100)
    assert "not a database" in failed_start("--listen", "127.0.0.1:0", "--database", str(notes))
    assert notes.read_text() == "Not a database. " * 100


if __name__ == "__main__":
    record(FORMATS / sys.argv[1])
