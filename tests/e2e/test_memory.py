"""`--memory` is a promise about the process, whatever legal requests it gets."""

import json
import os
import re
import resource
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pytest
from harness import ROOT, wait_for
from large import BRAINS, CROWD, HALL, MAP, READS, REQUESTS, SESSION, circles, crowd, hoard, points
from scenes import room
from websockets import ConnectionClosed

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

BUDGET = 64
# As docs/production.md states it, in megabytes.
PROMISE = 1.5 * BUDGET + 128
SEEDS = range(int(os.environ.get("NAVD_DRAWS", "1")))
# Nothing about these can be large.
SMALL = {"health", "readiness", "metrics", "delete_map", "delete_session", "create_ticket"}
TESTED_APART = {"stream_session", "patch_session"}


def peak(navd):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{navd.process.pid}/status").read_text())[1]) >> 10


@pytest.fixture
def capped(launch):
    """Starts a server that the system would stop long before it hurt the machine."""

    def start(megabytes=BUDGET):
        navd = launch("--memory", f"{megabytes}MB", "--threads", "2")
        resource.prlimit(navd.process.pid, resource.RLIMIT_AS, (6 << 30, 6 << 30))
        navd.ok("PUT", MAP, HALL)
        return navd

    return start


def status_of(navd, method, route, body=None):
    """Expects an answer, or a refusal that names a limit."""
    if isinstance(body, str):
        route, body = route + body, None
    connection = navd.open(method, route, body)
    reply = connection.getresponse()
    text = reply.read()
    connection.close()
    if reply.status >= 300:
        assert json.loads(text)["code"] in ("limit", "memory_full"), f"{method} {route}: {text}"
    return reply.status


def state(navd):
    frame = navd.ok("GET", SESSION + "?agents=none")
    return frame["hash"], frame["revision"], navd.ok("GET", MAP)["revision"]


def assert_promise_kept(navd):
    assert navd.ok("POST", MAP + "/path", {"from": [1, 1], "to": [2, 2]})["status"] == "complete"
    assert peak(navd) <= PROMISE


def test_every_route_has_a_large_request():
    paths = json.loads((ROOT / "openapi/openapi.json").read_text())["paths"]
    operations = {operation["operationId"] for path in paths.values() for operation in path.values()}
    assert operations - SMALL == {operation for operation, _ in REQUESTS} | set(READS) | TESTED_APART


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("case", REQUESTS, ids=lambda case: " ".join(case).strip())
def test_a_large_request_is_served_or_changes_nothing(capped, case, seed):
    navd = capped()
    navd.ok("PUT", SESSION + "?agents=none", CROWD)
    before = state(navd)
    method, route, make = REQUESTS[case]
    if status_of(navd, method, route, make(Random(f"{case} {seed}"))) >= 300:
        assert state(navd) == before
        assert navd.send("GET", "/v1/maps/upload").status == navd.send("GET", "/v1/sessions/new").status == 404
    elif not case[0].startswith(("map_", "session_")):
        for read in READS.values():
            status_of(navd, "GET", read)
    assert_promise_kept(navd)


@pytest.mark.parametrize("seed", SEEDS)
def test_large_requests_at_once_share_the_budget(capped, seed):
    navd, random = capped(), Random(seed)
    navd.ok("PUT", SESSION + "?agents=none", CROWD)
    requests = [(method, route, make(random)) for method, route, make in random.sample(list(REQUESTS.values()), 24)]
    with ThreadPoolExecutor(8) as pool:
        assert min(pool.map(lambda request: status_of(navd, *request), requests)) < 300
    assert_promise_kept(navd)


def test_what_fits_alone_is_served_in_company(capped):
    navd, field = capped(), {"goals": [[1, 1]], "cell_size": 0.2}
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: status_of(navd, "POST", MAP + "/flow_field", field), range(6))) == {200}
    assert_promise_kept(navd)


def test_work_that_can_never_fit_names_the_limit(capped):
    problem = capped().refusal("POST", MAP + "/flow_field", {"goals": [[1, 1]], "cell_size": 0.025})
    assert problem["code"] == "limit" and f"`memory` of {BUDGET << 20}" in problem["detail"]


def test_readers_that_stall_cannot_fill_the_memory(capped):
    navd = capped()
    agents = [agent | {"properties": "p" * 4000} for agent in crowd(2000, "external")]
    navd.ok("PUT", SESSION + "?agents=none", {"map": "hall", "agents": agents})
    stalled = [navd.open("GET", SESSION + route) for route in ("", "/stream") * 20]
    for connection in stalled:
        connection.sock.recv(1)
    assert_promise_kept(navd)
    for connection in stalled:
        connection.close()
    with navd.events(SESSION + "/stream") as stream:
        assert len(stream.next()["agents"]) == len(agents)


def test_the_replies_to_changes_wait_for_room_and_are_never_refused(capped):
    navd = capped()
    agents = [agent | {"properties": "p" * 8000} for agent in crowd(2000, "external")]
    navd.ok("PUT", SESSION + "?agents=none", {"map": "hall", "agents": agents})
    unread = [navd.open("PATCH", SESSION, {"clock": "manual"}) for _ in range(20)]
    # They are all let in before the first replies, which nobody reads, fill the heap.
    wait_for(lambda: navd.send("GET", MAP).status == 503, "the heap to fill")
    time.sleep(1)
    with ThreadPoolExecutor(len(unread)) as pool:
        frames = list(pool.map(lambda connection: json.load(connection.getresponse()), unread))
    assert [len(frame["agents"]) for frame in frames] == [len(agents)] * len(unread)
    assert_promise_kept(navd)


def test_large_messages_on_many_sockets_cannot_fill_the_memory(capped):
    navd = capped()
    navd.ok("PUT", SESSION, {"map": "hall"})

    def outcome(socket, request_id):
        try:
            socket.socket.send(json.dumps({"type": "view", "request_id": request_id}).ljust(7 << 20))
            while (message := socket.next())["type"] == "frame":
                pass
            return message["problem"]["code"] if message["type"] == "error" else message["type"]
        except ConnectionClosed:
            return "closed"

    with ExitStack() as stack:
        sockets = [stack.enter_context(navd.websocket(SESSION + "/stream")) for _ in range(40)]
        assert outcome(sockets[0], [{"a": 0}] * 600_000) == "limit"
        assert {"ack"} <= {outcome(socket, 1) for socket in sockets} <= {"ack", "closed", "memory_full"}
        assert_promise_kept(navd)


def test_the_gauges_count_properties(capped):
    navd = capped()
    navd.ok("PUT", "/v1/maps/notes", room(9, 9, properties=[{"a": 0}] * 20_000))
    kept, heap = (navd.metric(f'memory_bytes{{kind="{kind}"}}') for kind in ("bakes", "heap"))
    assert 12e6 < kept < heap < navd.metric('memory_bytes{kind="resident"}')


def test_hundreds_of_overlapping_doors_fit_a_modest_budget(capped):
    navd = capped(256)
    navd.ok("PUT", "/v1/maps/heap", room(100, 100, *circles(Random(1), 400)))
    assert navd.ok("POST", "/v1/maps/heap/path", {"from": [1, 50], "to": [99, 50]})["length"] > 110


@pytest.mark.parametrize(("waypoints", "areas"), [(10_000, 0), (0, 100)])
def test_large_waypoint_graphs_fit_a_modest_budget(capped, waypoints, areas):
    navd, random = capped(256), Random(1)
    sites = [{"position": point} for point in points(random, waypoints)]
    navd.ok("PUT", MAP, room(100, 100, waypoints=sites, areas=circles(random, areas, type="mud")))
    path = navd.ok("POST", MAP + "/path", {"from": [1, 50], "to": [99, 50], "graph": "waypoints"})
    assert path["status"] == "complete" and path["length"] < 110


def test_one_blackboard_for_many_counts_as_the_snapshot_that_it_makes(capped):
    navd = capped()
    navd.ok("PUT", SESSION + "?agents=none", CROWD)
    command = hoard(Random(2))
    assert len(command["values"]) > 32
    assert navd.refusal("POST", SESSION + "/commands", {"commands": [command]})["code"] == "limit"

    command["values"] = {"k0": command["values"]["k0"]}
    navd.ok("POST", SESSION + "/commands", {"commands": [command]})
    snapshot = navd.ok("GET", SESSION + "/snapshot")
    navd.stop()
    with closing(sqlite3.connect(navd.database)) as database:
        assert database.execute("SELECT count(*) FROM session_log").fetchone() == (0,), "it left a checkpoint"
    assert capped().ok("GET", SESSION + "/snapshot") == snapshot


def test_a_long_log_full_of_events_replays_in_little_memory(capped):
    navd = capped(4096)
    navd.ok("PUT", SESSION, {"map": "hall", "brains": BRAINS, "agents": crowd(20, "noisy")})
    # A checkpoint that cannot be written leaves the whole log.
    with closing(sqlite3.connect(navd.database)) as database:
        database.execute("CREATE TRIGGER refuse BEFORE UPDATE ON checkpoints BEGIN SELECT RAISE(FAIL, 'no'); END")
    for _ in range(10):
        status_of(navd, "POST", SESSION + "/step", {"ticks": 60})
    before = state(navd)[0]
    navd.kill()
    navd = capped()
    assert state(navd)[0] == before
    assert_promise_kept(navd)


def test_a_session_whose_tick_cannot_fit_is_set_aside(capped):
    navd = capped()
    navd.ok("PUT", SESSION + "?agents=none", {"map": "hall", "brains": BRAINS, "agents": crowd(8000, "noisy")})
    navd.ok("PATCH", SESSION + "?agents=none", {"clock": "realtime"})
    reason = wait_for(lambda: navd.ok("GET", SESSION + "?agents=none").get("set_aside"), "the session to stop")
    assert "`memory`" in reason
    assert_promise_kept(navd)

    navd.kill()
    navd = capped(1024)
    frame = navd.ok("GET", SESSION + "?agents=none")
    assert (frame["clock"], frame["tick"], frame["set_aside"]) == ("manual", 0, reason)
    assert navd.ok("GET", "/v1/sessions")["items"][0]["set_aside"] == reason
    assert "set_aside" not in navd.ok("PATCH", SESSION + "?agents=none", {"clock": "realtime"})
    wait_for(lambda: navd.ok("GET", SESSION + "?agents=none")["tick"], "a tick")


def test_a_session_too_large_to_restore_stays_whole_and_can_be_deleted(capped):
    navd = capped(1024)
    agent = {"id": "a", "position": [1, 1], "properties": [{"a": 0}] * 200_000}
    for name in ("kept", "deleted"):
        status_of(navd, "PUT", f"/v1/sessions/{name}", {"map": "hall", "agents": [agent], "clock": "realtime"})
    navd.stop()

    navd = capped()
    problem = navd.refusal("GET", "/v1/sessions/kept")
    assert problem["code"] == "memory_full" and "set aside" in problem["detail"]
    navd.ok("DELETE", "/v1/sessions/deleted")
    assert [session["id"] for session in navd.ok("GET", "/v1/sessions")["items"]] == ["kept"]
    assert_promise_kept(navd)
    navd.stop()

    assert capped(1024).ok("GET", "/v1/sessions/kept")["agents"][0]["properties"] == agent["properties"]


def test_a_page_of_maps_with_long_names_is_cut_short(capped):
    navd = capped(256)
    for name in "abc":
        status_of(navd, "PUT", f"/v1/maps/{name}", room(9, 9, name=name * (7 << 20)))
    first = navd.ok("GET", "/v1/maps")
    rest = navd.ok("GET", f"/v1/maps?cursor={first['next']}")
    assert [[item["id"] for item in page["items"]] for page in (first, rest)] == [["a", "b"], ["c", "hall"]]
