import contextlib
import json
import os
import random
import resource
import sqlite3
import sys
import time

import pytest
from harness import Navd, failed_start, wait_for
from load import Load
from scenes import ACROSS, HIT, MATCH, YARD, hits, rect, start_match

KEYED_HIT = ("POST", MATCH + "/commands", {"commands": [HIT]}, {"Idempotency-Key": "first"})


def count(database, table):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_kills_at_random_moments_lose_nothing_acknowledged(stored, crash):
    dice = random.Random(1)
    with Load(stored, [stored, stored]) as load:
        for _ in range(int(os.environ.get("NAVD_KILL_ROUNDS", "5"))):
            # One kill in three may come while the server is still recovering from the last.
            if dice.random() < 2 / 3:
                load.wait_for_progress()
            time.sleep(dice.uniform(0, 0.3))
            crash(stored)
        load.wait_for_progress()
    crash(stored)
    load.check(stored)


@pytest.mark.parametrize("how", ["kill", "drain"])
def test_events_keys_and_edits_come_back(stored, crash, how):
    start_match(stored)
    start_match(stored, "/v1/sessions/fleeting", durable=False)
    answer = stored.ok(*KEYED_HIT)
    stored.ok("POST", MATCH + "/step", {"ticks": 90, "commands": [{"type": "edit_map", "enable": ["gate"]}]})
    views = (MATCH, MATCH + "/events", MATCH + "/source", MATCH + "/snapshot")
    before = [stored.ok("GET", view) for view in views]
    if how == "kill":
        crash(stored)
    else:
        stored.stop()
        stored.start()
    assert stored.ok(*KEYED_HIT) == answer
    assert [stored.ok("GET", view) for view in views] == before
    assert stored.refusal("GET", "/v1/sessions/fleeting")["status"] == 404


@pytest.mark.parametrize("clock", ["manual", "realtime"])
def test_a_siege_and_a_shot_at_an_earlier_frame_come_back(stored, crash, clock):
    boards = [rect(10 + 4 * at, 0, 10.2 + 4 * at, 4) | {"id": f"boards{at}", "health": 10 + 990 * at} for at in (0, 1)]
    stored.ok("PUT", "/v1/maps/lane", {"walkable": [rect(0, 0, 20, 4)], "obstacles": boards})
    quick = {"brain": "zombie", "senses": {"hearing_range": 30}, "traits": {"attack_interval": 0.1}}
    cast = [{"id": "z", "position": [9, 2], **quick}, {"id": "p", "brain": "external", "position": [18, 2]}]
    stored.ok("PUT", MATCH, {"map": "lane", "agents": cast, "clock": clock})
    if clock == "manual":
        stored.ok("POST", MATCH + "/step", {"ticks": 20})
    wait_for(lambda: stored.ok("GET", MATCH)["revision"] == 2, "the first boards to break")
    seen = stored.ok("PATCH", MATCH, {"clock": "manual"})
    stored.ok("POST", MATCH + "/step", {"ticks": 20})
    before = [stored.ok("GET", MATCH + view) for view in ("/source", "/snapshot")]
    crash(stored)
    assert [stored.ok("GET", MATCH + view) for view in ("/source", "/snapshot")] == before
    assert stored.ok("GET", MATCH)["revision"] == 2
    assert stored.ok("POST", MATCH + "/path", {"from": [1, 2], "to": [12, 2]})["status"] == "complete"
    x = seen["agents"][0]["position"][0]
    shot = {"type": "shoot", "from": [x, 0.1], "to": [x, 3.9], "at_tick": seen["tick"]}
    assert stored.ok("POST", MATCH + "/commands", {"commands": [shot]})["events"][0]["target"] == "z"


def test_a_killed_realtime_session_rewinds_a_second_at_most_and_runs_on_unasked(stored, crash):
    start_match(stored, clock="realtime", tick_rate=20)
    with stored.events(MATCH + "/stream") as stream:
        while (seen := stream.next())["tick"] < 35:
            pass
        crash(stored)
    wait_for(lambda: stored.metric("tick_seconds_count") > 0, "the session to run again")
    with stored.events(MATCH + "/stream", {"Last-Event-ID": f"0:{seen['seq']}"}) as stream:
        resumed = stream.next()
    assert resumed["epoch"] == 1 and resumed["tick"] >= seen["tick"] - 20


def test_a_stream_from_before_a_rewind_is_set_right_after_a_further_handover(navd):
    start_match(navd, clock="realtime")
    navd.ok(*KEYED_HIT)
    navd.kill()
    navd.start()
    marker = navd.ok("POST", MATCH + "/commands", {"commands": [HIT]})["events"][0]
    last = navd.ok("PATCH", MATCH, {"clock": "manual"})["seq"]
    for _ in range(2):
        navd.stop()
        navd.start()
        with navd.events(f"{MATCH}/stream?after={last}&epoch=0") as stream:
            frame = stream.next()
        assert frame["epoch"] == 1 and marker in frame["events"] and frame["events"][0]["seq"] > 1
        navd.ok("POST", MATCH + "/step")


@pytest.mark.parametrize("restart", [Navd.kill, Navd.stop])
def test_properties_are_refused_or_come_back_however_deep_they_are(navd, restart):
    navd.ok("PUT", "/v1/maps/yard", YARD)
    accepted = {}
    for depth in (114, 121, 122, 123, 124):
        deep = json.loads("[" * depth + "]" * depth)
        box = {"id": "box", "position": [1, 1]}
        ways = {
            "start": ({"map": "yard", "agents": [box | {"properties": deep}]}, []),
            "spawn": ({"map": "yard"}, [{"type": "spawn", "agents": [box | {"properties": deep}]}]),
            "change": ({"map": "yard", "agents": [box]}, [{"type": "configure", "agent": "box", "properties": deep}]),
        }
        for way, (start, commands) in ways.items():
            route = f"/v1/sessions/{way}-{depth}"
            navd.send("PUT", route, start)
            if navd.send("POST", route + "/step", {"commands": commands}).status == 200:
                accepted[route] = navd.ok("GET", route)
    assert {f"/v1/sessions/{way}-114" for way in ways} <= accepted.keys()
    restart(navd)
    navd.start()
    assert [route for route, frame in accepted.items() if navd.send("GET", route).body != frame] == []


def test_a_drain_ends_streams_and_rewinds_nothing(stored):
    start_match(stored, clock="realtime")
    with stored.events(MATCH + "/stream") as events, stored.websocket(MATCH + "/stream") as socket:
        while (seen := events.next())["tick"] < 10:
            pass
        stored.stop()
        assert events.until("end")["reason"] == socket.until("end")["reason"] == "moved"
    stored.start()
    resumed = stored.ok("GET", MATCH)
    assert resumed["epoch"] == 0 and resumed["tick"] >= seen["tick"]


def test_a_long_sessions_log_is_pruned(navd):
    start_match(navd)
    with navd.websocket(MATCH + "/stream?rate=0.01") as socket:
        for _ in range(2500):
            socket.send(type="step")
        assert [socket.until("ack")["tick"] for _ in range(2500)] == list(range(1, 2501))
    wait_for(lambda: count(navd.database, "session_log") <= 1000, "a checkpoint")
    navd.kill()
    navd.start()
    assert navd.ok("GET", MATCH)["tick"] == 2500
    navd.ok("DELETE", MATCH)
    assert count(navd.database, "session_log") == count(navd.database, "checkpoints") == 0


def test_restored_sessions_with_their_own_doors_share_one_bake(navd):
    routes = [f"/v1/sessions/{index}" for index in range(6)]
    for index, route in enumerate(routes):
        start_match(navd, route)
        edit = {"put": {"obstacles": [rect(30, index, 31, index + 1, id="crate")]}, "enable": ["gate"][: index % 2]}
        navd.ok("POST", route + "/step", {"commands": [{"type": "edit_map", **edit}]})
    before = [navd.ok("GET", route + "/source") for route in routes]
    navd.stop()
    navd.start()
    assert [navd.ok("GET", route + "/source") for route in routes] == before
    assert navd.metric("bake_seconds_count") == 1


@contextlib.contextmanager
def locked_database(server):
    with contextlib.closing(sqlite3.connect(server.database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def full_disk(server):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit the file size of a running process")
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("trouble", [locked_database, full_disk])
def test_a_database_that_cannot_be_written_refuses_changes_whole(navd, trouble):
    before = start_match(navd)
    with trouble(navd):
        for request in (
            ("POST", MATCH + "/step", {"commands": [HIT]}),
            KEYED_HIT,
            ("PATCH", "/v1/maps/yard", {"enable": ["gate"]}),
            ("PUT", "/v1/maps/new", YARD),
        ):
            assert navd.refusal(*request)["code"] == "database_unavailable"
        assert navd.ok("GET", MATCH) == before
        assert navd.ok("POST", "/v1/maps/yard/path", ACROSS)["length"] == pytest.approx(36)
    navd.ok(*KEYED_HIT)
    navd.kill()
    navd.start()
    after = navd.ok("GET", MATCH)
    assert (after["tick"], hits(after)) == (0, 1)
    assert [(item["id"], item["revision"]) for item in navd.ok("GET", "/v1/maps")["items"]] == [("yard", 1)]


def test_a_realtime_session_waits_for_its_log(navd):
    start_match(navd, clock="realtime", tick_rate=20)
    with full_disk(navd):
        wait_for(lambda: navd.metric("database_errors_total") > 2 and navd.ok("GET", MATCH).get("behind"), "a stall")
        stalled = navd.ok("GET", MATCH)["tick"]
        time.sleep(0.6)
        assert navd.ok("GET", MATCH)["tick"] == stalled
    wait_for(lambda: navd.ok("GET", MATCH)["tick"] > stalled + 20, "the session to run on")


def test_a_sqlite_file_refuses_a_second_process(navd):
    assert "another navd is using it" in failed_start("--listen", "127.0.0.1:0", "--database", navd.database)
