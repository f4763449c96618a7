"""From the first release to this build and back, as docs/production.md and docs/cluster.md say to."""

import os
import time

import pytest
from balancer import balancer
from battle import LEVEL
from harness import BINARY, Navd
from load import Load
from scenes import CAST, HIT, MATCH, YARD, hits, start_match

OLD = os.environ.get("NAVD_OLD_BIN")
pytestmark = pytest.mark.skipif(not OLD, reason="upgrades are not tested: set NAVD_OLD_BIN to a build of c322f73")

KEYED_HIT = ("POST", MATCH + "/commands", {"commands": [HIT]}, {"Idempotency-Key": "first"})
WALKER = {"id": "walker", "position": [2, 20]}


def run_for_a_while(load):
    load.wait_for_progress()
    time.sleep(1)


def replace(node, end, binary):
    end(node)
    node.binary = binary
    node.start()


@pytest.mark.parametrize("end", [Navd.stop, Navd.kill])
def test_one_node_is_upgraded_and_rolled_back_under_load(launch, end):
    navd = launch(binary=OLD)
    with Load(navd, [navd, navd]) as load:
        run_for_a_while(load)
        for how, binary in [(end, BINARY), (Navd.stop, OLD), (end, BINARY)]:
            replace(navd, how, binary)
            run_for_a_while(load)
    load.check()
    assert end == Navd.kill or {navd.ok("GET", player.route)["epoch"] for player in load.players} == {0}


@pytest.mark.parametrize("end", [Navd.stop, Navd.kill])
def test_three_nodes_are_upgraded_and_rolled_back_one_at_a_time_under_load(launch, postgres, end):
    database = postgres.new_database()
    nodes = [launch(database=database, binary=OLD) for _ in range(3)]
    with balancer(nodes) as proxy:
        with Load(proxy, nodes) as load:
            run_for_a_while(load)
            for how, binary in [(end, BINARY), (Navd.stop, OLD), (Navd.stop, BINARY)]:
                for node in nodes:
                    replace(node, how, binary)
                    run_for_a_while(load)
        load.check()
        assert end == Navd.kill or {proxy.ok("GET", player.route)["epoch"] for player in load.players} == {0}


def test_a_stopped_session_is_the_same_on_either_side(launch, database):
    navd = launch(database=database, binary=OLD)
    start_match(navd, agents=[*CAST, WALKER])

    def state():
        frame = navd.ok("GET", MATCH)
        bodies = [[agent[field] for field in ("id", "position", "health", "state")] for agent in frame["agents"]]
        counts = [frame.get(field) for field in ("tick", "seq", "epoch", "revision", "replayed_from")]
        return counts, bodies, navd.ok("GET", MATCH + "/source"), navd.ok(*KEYED_HIT)

    navd.ok(*KEYED_HIT)
    orders = [{"type": "move_to", "agent": "walker", "to": [38, 2]}, {"type": "edit_map", "enable": ["gate"]}]
    for binary in (BINARY, OLD, BINARY):
        navd.ok("POST", MATCH + "/step", {"ticks": 40, "commands": orders})
        before = state()
        replace(navd, Navd.stop, binary)
        assert state() == before
        assert start_match(navd, agents=[*CAST, WALKER])["tick"] > 0, "a repeat of the start is known as one"
    events = navd.ok("POST", MATCH + "/step", {"ticks": 1500})["events"]
    assert ("arrived", "walker") in [(event["type"], event.get("agent")) for event in events]


def test_the_old_releases_log_is_replayed_in_a_new_epoch(launch, database, crash):
    navd = launch(database=database, binary=OLD)
    start_match(navd)
    navd.ok("POST", MATCH + "/step", {"ticks": 30})
    navd.ok(*KEYED_HIT)
    navd.binary = BINARY
    crash(navd)
    assert navd.ok(*KEYED_HIT)["tick"] == 30
    frame = navd.ok("GET", MATCH)
    assert (frame["tick"], hits(frame), frame["epoch"], frame["replayed_from"]) == (30, 1, 1, 1)


NOVELTIES = {
    "log": (YARD, HIT),
    "alliance": (YARD, {"type": "set_teams", "teams": {"zombies": {"allies": ["players"]}}}),
    "target": (YARD, {"type": "set_target", "agent": "z0", "target_agent": "player"}),
    "hold": (YARD, {"type": "hold", "agent": "z0"}),
    "group": (YARD, {"type": "move_group", "agents": ["z0", "z1"], "to": [30, 15]}),
    "traits": (YARD, {"type": "configure", "agent": "z0", "flank": True}),
    "level": (LEVEL, HIT),
}


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_the_old_release_leaves_whole_what_it_cannot_run(launch, database, crash, novelty):
    navd, (document, command) = launch(database=database), NOVELTIES[novelty]
    navd.ok("PUT", "/v1/maps/yard", document)
    start_match(navd)
    assert "warnings" not in navd.ok("POST", MATCH + "/step", {"ticks": 30, "commands": [command]})
    views = (MATCH, MATCH + "/snapshot", "/v1/maps/yard/source")
    before = [navd.ok("GET", view) for view in views]
    if novelty == "log":
        navd.binary = OLD
        crash(navd)
    else:
        replace(navd, Navd.stop, OLD)
    assert navd.refusal("POST", MATCH + "/step")["status"] == 500
    if document is LEVEL:
        assert "newer navd" in navd.refusal("PATCH", "/v1/maps/yard", {})["detail"]
    replace(navd, Navd.stop, BINARY)
    assert [navd.ok("GET", view) for view in views] == before


def test_a_new_nodes_match_waits_out_its_crash_among_old_nodes(launch, postgres):
    database = postgres.new_database()
    old, new = launch(database=database, binary=OLD), launch(database=database)
    start_match(new, clock="realtime")
    tick = old.ok(*KEYED_HIT)["tick"]
    new.kill()
    assert "newer navd" in old.persist("GET", MATCH).body["detail"]
    new.start()
    assert new.persist(*KEYED_HIT).body["tick"] == tick
    frame = old.ok("GET", MATCH)
    assert (hits(frame), frame["epoch"], frame.get("replayed_from")) == (1, 1, None)
