"""Each limit, lowered by its setting, is tried at its value and just past it."""

import gzip
import io
import json
import re
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import wait_for
from scenes import ACROSS, MATCH, YARD, pillars, room, start_match, zombies

MAP = "/v1/maps/yard"


def padded(size):
    return json.dumps(room(5, 5)).encode().ljust(size)


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("map.json", json.dumps(room(5, 5)))
        for index in range(files - 1):
            archive.writestr(f"{index}.txt", "note")
    return buffer.getvalue()


def fan(vertices):
    return {"walkable": [{"polygon": [[x, x * x] for x in range(vertices)]}]}


def strip(cells):
    """A picture that is one pixel high."""
    return b"P5 %d 1 255 " % cells + b"\xff" * cells


def radii(count):
    return [(index + 1) / 10 for index in range(count)]


def bodies(count):
    return [{"id": str(radius), "position": [9, 9], "radius": radius} for radius in radii(count)]


# The limit's name, its value, and a request of a given size.
CASES = {
    "body": ("body_bytes", 5000, lambda n: ("/v1/maps", padded(n))),
    "gzip": ("unpacked_bytes", 5000, lambda n: ("/v1/maps", gzip.compress(padded(n)))),
    "zip": ("zip_files", 4, lambda n: ("/v1/maps", zip_of(n))),
    "vertices": ("vertices", 60, lambda n: ("/v1/maps", fan(n))),
    "map coordinate": ("coordinate", 100, lambda n: ("/v1/maps", room(n, 5))),
    "query coordinate": ("coordinate", 100, lambda n: (MAP + "/path", {**ACROSS, "to": [n, 5]})),
    "image cells": ("cells", 50, lambda n: ("/v1/maps", strip(n))),
    "paths": ("batch_queries", 5, lambda n: (MAP + "/paths", {"queries": [ACROSS] * n})),
    "rays": ("batch_queries", 5, lambda n: (MAP + "/raycasts", {"queries": [ACROSS] * n})),
    "matrix": ("matrix_cells", 6, lambda n: (MAP + "/matrix", {"sources": [[1, 1]], "targets": [[2, 2]] * n})),
    "map radii": ("radii", 3, lambda n: ("/v1/maps", room(9, 9, radii=radii(n)))),
    "batch radii": ("radii", 3, lambda n: (MAP + "/paths", {"queries": [{**ACROSS, "radius": r} for r in radii(n)]})),
    "session radii": ("radii", 3, lambda n: ("/v1/sessions", {"map": "yard", "agents": bodies(n)})),
    "agents": ("agents", 20, lambda n: ("/v1/sessions", {"map": "yard", "agents": zombies(n)})),
    "agent ticks": ("agent_ticks", 30, lambda n: (MATCH + "/step", {"ticks": n})),
    "ticks": ("ticks", 30, lambda n: (MATCH + "/step", {"ticks": n})),
}


@pytest.mark.parametrize("case", CASES)
def test_a_limit_holds_at_its_value(launch, case):
    name, value, request = CASES[case]
    navd = launch("--limit", f"{name}={value}")
    start_match(navd, agents=zombies(1))
    navd.ok("POST", *request(value))
    problem = navd.refusal("POST", *request(value + 1))
    assert problem["status"] == (413 if name.endswith("bytes") else 422)
    assert float(re.search(rf"`{name}` of ([0-9.e]+)", problem["detail"])[1]) == value


def test_grid_cells_are_limited(launch):
    navd = launch("--limit", "cells=1200")
    for width in (40, 41):
        navd.ok("PUT", f"/v1/maps/{width}", room(width, 30))
    for question, body in (("path", {**ACROSS, "graph": "grid"}), ("flow_field", {"goals": [[1, 1]]})):
        navd.ok("POST", f"/v1/maps/40/{question}", {**body, "cell_size": 1})
        assert "`cells` of 1200" in navd.refusal("POST", f"/v1/maps/41/{question}", {**body, "cell_size": 1})["detail"]


def test_a_trace_is_cut_at_its_limit(launch, tmp_path):
    query = {**ACROSS, "graph": "grid", "cell_size": 2, "algorithm": "astar", "trace": True}

    def trace(limit):
        navd = launch("--limit", f"trace_entries={limit}", database=str(tmp_path / f"{limit}.db"))
        navd.ok("PUT", MAP, YARD)
        trace = navd.ok("POST", MAP + "/path", query)["trace"]
        return len(trace["closed"]) + len(trace["open"]), trace["truncated"]

    entries, _ = trace(100_000)
    assert (trace(entries), trace(entries - 1)) == ((entries, False), (entries - 1, True))


def test_a_body_of_no_stated_length_is_limited_too(launch):
    navd = launch("--limit", "body_bytes=1MB")
    with socket.create_connection(("127.0.0.1", navd.port)) as client:
        client.sendall(b"POST /v1/maps HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n")
        client.sendall((b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 17)
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    assert navd.refusal("POST", "/v1/maps", b" " * 30_000_000)["status"] == 413


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"GET /healthz HTTP/1.1\r\nHo", b""),
        (b"POST /v1/maps HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{", b"HTTP/1.1 408"),
    ],
)
def test_a_client_that_stalls_is_dropped(launch, sent, answer):
    navd = launch("--client-timeout", "0.5")
    with socket.create_connection(("127.0.0.1", navd.port), timeout=20) as client:
        client.sendall(sent)
        assert client.recv(12) == answer


def test_connections_past_the_limit_wait(launch):
    navd = launch("--limit", "connections=2")
    start_match(navd)
    with navd.websocket(MATCH + "/stream"):
        with navd.events(MATCH + "/stream"):
            waiting = navd.open("GET", "/healthz")
            waiting.sock.settimeout(0.5)
            with pytest.raises(TimeoutError):
                waiting.sock.recv(1, socket.MSG_PEEK)
        waiting.sock.settimeout(30)
        assert waiting.getresponse().status == 200


def test_a_full_queue_is_busy_and_holds_up_no_other_work(launch):
    navd = launch("--limit", "queue=1", "--threads", "1")
    start_match(navd)
    baking = navd.open("PUT", "/v1/maps/huge", pillars(200, radii=radii(9)))
    wait_for(lambda: navd.metric('queue_jobs{queue="bakes"}') == 1, "the bake to start")
    assert navd.refusal("PUT", "/v1/maps/small", room(5, 5))["code"] == "busy"
    navd.ok("POST", MAP + "/path", ACROSS)
    navd.ok("POST", MATCH + "/step")
    assert navd.metric('queue_jobs{queue="bakes"}') == 1

    baking.close()
    assert navd.persist("PUT", "/v1/maps/small", room(5, 5)).status == 201
    assert navd.refusal("GET", "/v1/maps/huge")["status"] == 404
    assert navd.metric("bake_seconds_count") == 2


def test_maps_leave_memory_for_others_and_come_back(launch, tmp_path):
    probe = launch(database=str(tmp_path / "probe.db"))
    probe.ok("PUT", MAP, pillars(10))
    budget = int(probe.metric('memory_bytes{kind="bakes"}') * 3.5)
    navd = launch("--memory", str(budget))
    routes = [f"/v1/maps/{index}" for index in range(8)]
    for route in routes:
        navd.ok("PUT", route, pillars(10, name=route))
    assert navd.metric("maps_loaded") <= 3
    with ThreadPoolExecutor(2) as pool:
        paths = list(pool.map(lambda route: navd.persist("POST", route + "/path", ACROSS).body, routes))
    assert {path["status"] for path in paths} == {"complete"}
    assert f"`memory` of {budget}" in navd.refusal("PUT", MAP, pillars(30))["detail"]


def test_sessions_fill_the_memory_and_free_it(launch):
    navd = launch("--memory", "4MB")
    navd.ok("PUT", MAP, YARD)
    request = {"map": "yard", "agents": zombies(300), "durable": False}
    statuses = [navd.send("PUT", f"/v1/sessions/{index}", request).status for index in range(40)]
    assert statuses[0] == 201 and navd.refusal("POST", "/v1/sessions", request)["code"] == "memory_full"
    for index in range(statuses.index(503)):
        navd.ok("DELETE", f"/v1/sessions/{index}")
    assert navd.persist("POST", "/v1/sessions", request).status == 201
