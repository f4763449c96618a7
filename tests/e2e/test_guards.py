import json

import pytest
from harness import Client, wait_for
from scenes import ACROSS, HIT, MATCH, YARD, hits, start_match

WRITE, READ = "write-key-of-the-tests", "read-key-of-the-tests"
PAGE = "https://game.example"


@pytest.fixture
def keyed(launch):
    server = launch("--api-key", f"older,{WRITE}", "--read-key", READ, "--log", "debug", "--log-format", "json")
    start_match(server.with_key(WRITE))
    return server


def test_every_operation_asks_for_the_right_key(keyed):
    changes = set()
    for path, item in keyed.ok("GET", "/openapi.json")["paths"].items():
        for method, operation in item.items():
            route = path.format(id="absent", agent="a")
            anonymous, wrong, reader = (
                client.send(method.upper(), route).status
                for client in (keyed, keyed.with_key(WRITE[:-1]), keyed.with_key(READ))
            )
            assert anonymous == wrong == (200 if path in ("/healthz", "/readyz") else 401), route
            if reader == 403:
                changes.add(operation["operationId"])
    assert changes == {
        *("create_map", "put_map", "edit_map", "delete_map"),
        *("create_session", "put_session", "patch_session", "delete_session", "step_session", "send_commands"),
    }


def test_a_ticket_opens_its_stream_alone_with_its_keys_rights(keyed):
    start_match(keyed.with_key(WRITE), "/v1/sessions/other")
    read, write = (keyed.with_key(key).ok("POST", MATCH + "/tickets")["ticket"] for key in (READ, WRITE))
    for route in (MATCH, "/v1/sessions/other/stream", "/v1/maps"):
        assert keyed.refusal("GET", f"{route}?ticket={write}")["status"] == 401
    with keyed.websocket(f"{MATCH}/stream?ticket={read}") as socket:
        socket.send(type="commands", commands=[HIT])
        assert socket.until("error")["problem"]["code"] == "read_only"
    with keyed.websocket(f"{MATCH}/stream?ticket={write}") as socket:
        socket.send(type="commands", commands=[HIT])
        socket.until("ack")
    with keyed.events(f"{MATCH}/stream?ticket={read}") as stream:
        assert hits(stream.next()) == 1
    assert not any(secret in keyed.log.read_text() for secret in (READ, WRITE, read, write))


def test_requests_are_logged_under_their_ids(keyed):
    assert keyed.send("GET", "/v1/maps", None, {"X-Request-Id": "mine"}).headers["x-request-id"] == "mine"
    made = keyed.with_key(READ).send("POST", "/v1/maps/yard/path", ACROSS).headers["x-request-id"]
    lines = {line.get("request_id"): line for line in map(json.loads, keyed.log.read_text().splitlines())}
    assert (lines["mine"]["status"], lines["mine"]["code"]) == (401, "unauthorized")
    assert (lines[made]["path"], lines[made]["status"]) == ("/v1/maps/yard/path", 200)


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Origin": "https://elsewhere.example"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
        ({"Origin": "http://localhost:1", "Host": "localhost:2"}, "foreign_origin"),
        ({"Origin": "http://elsewhere.example", "Host": "elsewhere.example"}, "foreign_host"),
        ({"Host": "localhost.elsewhere.example"}, "foreign_host"),
        ({"Origin": "http://localhost:2", "Host": "localhost:2"}, None),
        ({"Host": "[::1]:2"}, None),
        ({"Host": "Navd.Internal:2"}, None),
        ({"Origin": PAGE}, None),
    ],
)
def test_with_no_key_foreign_pages_are_refused(launch, headers, code):
    server = launch("--cors-origin", PAGE + "/", "--allow-host", "navd.internal")
    assert server.send("PUT", "/v1/maps/yard", YARD, headers).body.get("code") == code
    assert server.send("GET", "/healthz", None, headers).status == 200


def test_cors_is_for_the_listed_origins_alone(launch):
    server = launch("--api-key", WRITE, "--cors-origin", PAGE)
    asking = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Headers": "authorization"}
    allowed, other = (
        server.send("OPTIONS", "/v1/maps/yard", None, {"Origin": origin, **asking}).headers
        for origin in (PAGE, "https://elsewhere.example")
    )
    assert (allowed["access-control-allow-origin"], allowed["access-control-allow-headers"]) == (PAGE, "authorization")
    assert "access-control-allow-origin" not in other
    assert Client(server.port, {"Origin": PAGE}).send("GET", "/v1/maps").headers["access-control-allow-origin"] == PAGE


def test_metrics_count_what_happens(navd):
    start_match(navd, clock="realtime")
    navd.ok("POST", "/v1/maps/yard/path", ACROSS)
    wait_for(lambda: navd.metric("tick_seconds_count") > 0, "a tick")
    assert navd.metric('request_seconds_count{method="POST",route="/v1/maps/{id}/path",status="200"}') == 1
    assert navd.metric("sessions") == navd.metric("maps_loaded") == navd.metric("bake_seconds_count") == 1
    assert all(navd.metric(f'memory_bytes{{kind="{kind}"}}') > 0 for kind in ("bakes", "sessions", "resident"))
