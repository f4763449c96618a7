"""What HTTP's own rules lead a client to expect: refusals that arrive, preconditions, probes and pings."""

import contextlib
import gzip
import http.client
import json
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import Client, wait_for
from scenes import ACROSS, HIT, MATCH, YARD, room, start_match

MAP = "/v1/maps/yard"
BULK = json.dumps(YARD).encode() + b" " * 12_000_000


@pytest.mark.parametrize(
    ("method", "route", "status"),
    [
        ("PUT", MAP + "?nonesuch=1", 422),
        ("PUT", "/v1/maps/%ff", 400),
        ("POST", MATCH + "/step?agents=nonesuch", 422),
        ("POST", "/v1/sessions/absent/step", 404),
        ("POST", "/nowhere", 404),
        ("POST", "/healthz", 405),
        ("GET", "/healthz", 200),
    ],
)
def test_an_early_reply_reaches_a_client_that_is_still_sending(navd, method, route, status):
    start_match(navd)
    with contextlib.closing(navd.open(method, route, BULK)) as connection:
        reply = connection.getresponse()
        assert (reply.status, bool(reply.read())) == (status, True)
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200, "the connection can be used again"


def test_a_refused_body_is_read_only_while_it_keeps_coming(launch):
    navd = launch("--client-timeout", "1")

    def trickle():
        for _ in range(8):
            yield b" " * 50_000
            time.sleep(0.2)

    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", navd.port)) as connection:
        connection.request("PUT", MAP + "?nonesuch=1", trickle(), {"Connection": "close"})
        assert connection.getresponse().status == 422
    with socket.create_connection(("127.0.0.1", navd.port), timeout=20) as stalled:
        stalled.sendall(b"PUT /v1/maps/m?nonesuch=1 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n{")
        assert stalled.makefile("rb").read().startswith(b"HTTP/1.1 422")


def test_a_client_that_asks_before_sending_is_refused_at_once(navd):
    with socket.create_connection(("127.0.0.1", navd.port), timeout=20) as asking:
        head = "PUT /v1/maps/m?nonesuch=1 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\nExpect: 100-continue"
        asking.sendall(f"{head}\r\n\r\n".encode())
        assert asking.makefile("rb").read().startswith(b"HTTP/1.1 422")


@pytest.mark.parametrize(
    ("method", "body", "headers", "status"),
    [
        ("POST", ACROSS, {"Origin": "https://game.example", "X-Request-Id": "mine"}, 200),
        ("POST", {**ACROSS, "graph": "grid", "smooth": False, "trace": True}, {"Accept-Encoding": "gzip"}, 200),
        ("POST", gzip.compress(json.dumps(ACROSS).encode()), {"Content-Encoding": "gzip"}, 200),
        ("POST", ACROSS, {"Origin": "https://elsewhere.example"}, 403),
        ("POST", ACROSS, {"Navd-Min-Revision": "soon"}, 400),
        ("POST", {"from": [2, 15]}, {}, 422),
        ("PUT", ACROSS, {}, 405),
    ],
)
def test_a_path_is_answered_alike_however_its_maps_id_is_spelt(launch, method, body, headers, status):
    """The plain spelling goes past the router."""
    navd = launch("--cors-origin", "https://game.example")
    navd.ok("PUT", MAP, YARD)
    plain, escaped = (navd.send(method, f"/v1/maps/{name}/path", body, headers) for name in ("yard", "y%61rd"))
    assert plain.status == escaped.status == status
    assert sorted(plain.headers) == sorted(escaped.headers)
    assert method != "POST" or plain.body == escaped.body
    assert ("Accept-Encoding" in headers) == ("content-encoding" in plain.headers)
    assert (
        navd.metric(f'request_seconds_count{{method="{method}",route="/v1/maps/{{id}}/path",status="{status}"}}') == 2
    )


def test_if_none_match_lets_one_of_many_create_a_map(stored):
    def create(side):
        return stored.send("PUT", MAP, room(side, side), {"If-None-Match": "*"})

    with ThreadPoolExecutor(6) as pool:
        winner, *losers = sorted(pool.map(create, range(3, 9)), key=lambda reply: reply.status)
    assert [reply.status for reply in [winner, *losers]] == [201] + [412] * 5
    assert "If-None-Match" in losers[0].body["detail"]
    kept = stored.ok("GET", MAP)
    assert (kept["revision"], kept["stats"]) == (1, winner.body["stats"])


@pytest.mark.parametrize(("method", "body"), [("PUT", room(5, 5)), ("PATCH", {}), ("DELETE", None)])
def test_preconditions_take_lists(stored, method, body):
    for headers, passes in [
        ({"If-Match": '"nonesuch", "0" ,W/"@"'}, True),
        ({"If-Match": '"0", "99"'}, False),
        ({"If-Match": '"0,@,0"'}, False),
        ({"If-Match": '"0"', "if-match": '"@"'}, True),
        ({"If-None-Match": '"0", "99"'}, True),
        ({"If-None-Match": '"0", W/"@"'}, False),
        ({"If-None-Match": "*"}, False),
        ({"If-Match": "*", "If-None-Match": '"@"'}, False),
    ]:
        revision = stored.ok("PUT", MAP, YARD)["revision"]
        reply = stored.send(
            method, MAP, body, {name: tags.replace("@", str(revision)) for name, tags in headers.items()}
        )
        assert reply.status in ((200, 204) if passes else (412,)), headers
        assert passes or stored.ok("GET", MAP)["revision"] == revision


def test_an_old_etag_never_matches_a_map_that_has_taken_the_id(stored):
    old = {"If-Match": stored.send("PUT", MAP, YARD).headers["etag"]}
    for revision in (2, 3):
        stored.ok("DELETE", MAP)
        stored.kill()
        stored.start()
        assert stored.refusal("PUT", MAP, YARD, old)["status"] == 412
        made = stored.send("PUT", MAP, room(5, 5), {"If-None-Match": "*"})
        assert (made.status, made.headers["location"], made.body["revision"]) == (201, MAP, revision)
        for method, body in (("PUT", YARD), ("PATCH", {}), ("DELETE", None)):
            assert stored.refusal(method, MAP, body, old)["status"] == 412
    assert stored.ok("PATCH", MAP, {}, {"If-Match": made.headers["etag"]})["revision"] == 4


def test_a_ticket_outlives_a_restart_but_not_its_session(launch):
    navd = launch("--api-key", "the-key-of-this-test")
    owner, browser = navd.with_key("the-key-of-this-test"), Client(navd.port)
    start_match(owner)
    old = owner.ok("POST", MATCH + "/tickets")["ticket"]
    navd.kill()
    navd.start()
    with browser.events(f"{MATCH}/stream?ticket={old}") as stream:
        assert stream.next()["type"] == "frame"

    owner.ok("DELETE", MATCH)
    start_match(owner)
    new = owner.ok("POST", MATCH + "/tickets")["ticket"]
    (expiry, _, signature), (_, fence, _) = old.split("."), new.split(".")
    for ticket in (old, f"{expiry}.{fence}.{signature}"):
        assert browser.refusal("GET", f"{MATCH}/stream?ticket={ticket}")["status"] == 401
    with browser.events(f"{MATCH}/stream?ticket={new}") as stream:
        assert stream.next()["type"] == "frame"


def test_a_stopping_node_says_so_while_it_still_serves(launch):
    navd = launch("--stop-delay", "3")
    start_match(navd)
    navd.process.terminate()
    wait_for(lambda: navd.send("GET", "/readyz").status != 200, "the probe to fail")
    assert navd.refusal("GET", "/readyz")["code"] == "shutting_down"
    navd.ok("GET", "/healthz")
    assert navd.ok("POST", MATCH + "/step", {"ticks": 3})["tick"] == 3
    assert navd.process.wait(30) == 0


def test_a_websocket_that_answers_no_ping_is_closed(launch):
    navd = launch("--client-timeout", "1")
    start_match(navd)
    with navd.websocket(MATCH + "/stream") as alive, socket.create_connection(("127.0.0.1", navd.port), 20) as mute:
        head = (
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22
        )
        mute.sendall(f"GET {MATCH}/stream HTTP/1.1\r\nHost: localhost\r\n{head}==\r\n\r\n".encode())
        heard = mute.makefile("rb").read()
        assert heard.startswith(b"HTTP/1.1 101") and heard.endswith((1008).to_bytes(2) + b"pings got no answer")
        time.sleep(1)
        alive.send(type="step", ticks=2)
        assert alive.until("ack")["tick"] == 2


def test_a_change_that_waits_behind_a_deletion_finds_no_session(navd):
    start_match(navd)
    with navd.websocket(MATCH + "/stream") as stream, contextlib.closing(sqlite3.connect(navd.database)) as database:
        # The lock holds the deletion in the session's queue.
        database.execute("BEGIN IMMEDIATE")
        deleting = navd.open("DELETE", MATCH)
        time.sleep(0.5)
        stream.send(type="commands", commands=[HIT])
        stepping = navd.open("POST", MATCH + "/step", {})
        time.sleep(0.5)
        database.rollback()
        assert (deleting.getresponse().status, stepping.getresponse().status) == (204, 404)
        assert stream.until("error")["problem"]["code"] == "session_not_found"
