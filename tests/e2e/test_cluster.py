"""Three nodes on one PostgreSQL, behind HAProxy with the configuration that docker-compose.yml uses."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from balancer import balancer
from battle import FLAT, GROUP, LED, LEVEL, ORDERS, PACK, Battle
from harness import Client, Navd, wait_for
from load import Load
from scenes import ACROSS, HIT, MATCH, YARD, agent, hits, rect, room, start_match

MAP = "/v1/maps/yard"
KEY = "key-of-the-cluster"
# The documented bounds, in seconds.
STALENESS, TAKEOVER = 0.5, 15


@pytest.fixture
def nodes(launch, postgres):
    """They start together on an empty database."""
    database = postgres.new_database()
    nodes = [launch("--api-key", KEY, database=database, wait=False) for _ in range(3)]
    for node in nodes:
        node.headers = node.with_key(KEY).headers
        node.wait_until_ready()
    return nodes


@pytest.fixture
def proxy(nodes):
    with balancer(nodes) as client:
        yield client.with_key(KEY)


def test_any_node_answers_for_any_map(nodes):
    first, second, third = nodes
    first.ok("PUT", MAP, YARD)
    assert [node.ok("POST", MAP + "/path", ACROSS)["revision"] for node in nodes] == [1, 1, 1]
    second.ok("PATCH", MAP, {"enable": ["gate"]})
    assert third.ok("POST", MAP + "/path", ACROSS, {"Navd-Min-Revision": "2"})["length"] > 40
    time.sleep(STALENESS)
    assert first.ok("POST", MAP + "/path", ACROSS)["revision"] == 2
    assert first.metric("bake_seconds_count") == 1

    second.ok("DELETE", MAP)
    second.ok("PUT", MAP, room(3, 3))
    second.ok("PATCH", MAP, {})
    time.sleep(STALENESS)
    assert (first.ok("GET", MAP)["revision"], first.ok("GET", MAP)["stats"]["area"]) == (4, pytest.approx(9))


def test_edits_on_all_nodes_at_once_all_count(nodes):
    nodes[0].ok("PUT", MAP, YARD)

    def add(index):
        return nodes[index % 3].persist("PATCH", MAP, {"put": {"areas": [rect(1, 1, 2, 2, id=str(index), type="mud")]}})

    with ThreadPoolExecutor(6) as pool:
        assert sorted(reply.body["revision"] for reply in pool.map(add, range(45))) == list(range(2, 47))
    assert len(nodes[0].ok("GET", MAP + "/source", None, {"Navd-Min-Revision": "46"})["areas"]) == 45


def test_any_node_takes_a_sessions_requests_and_streams(nodes, proxy):
    owner, other, third = nodes
    start_match(owner)
    assert start_match(other)["tick"] == 0
    ticket = other.ok("POST", MATCH + "/tickets")["ticket"]
    with (
        Client(third.port).events(f"{MATCH}/stream?ticket={ticket}") as events,
        other.websocket(MATCH + "/stream") as socket,
        proxy.websocket(MATCH + "/stream") as proxied,
    ):
        socket.send(type="step", commands=[HIT])
        socket.until("ack")
        for stream in (events, proxied):
            while stream.until("frame")["tick"] == 0:
                pass
        fork = third.ok("POST", "/v1/sessions", {"from_session": "match"})
        assert (fork["hash"], hits(fork)) == (other.ok("GET", MATCH)["hash"], 1)
        assert [node.metric("sessions") for node in nodes] == [1, 0, 1]
        assert other.refusal("POST", MATCH + "/step", {"tick": 1})["pointer"] == "/tick"
        third.ok("DELETE", MATCH)
        assert {stream.until("end")["reason"] for stream in (events, socket, proxied)} == {"deleted"}
    assert {node.refusal("GET", MATCH)["status"] for node in nodes} == {404}


def test_a_stopping_owner_hands_over_without_a_rewind(nodes):
    owner, other, third = nodes
    start_match(owner, clock="realtime")
    with other.websocket(MATCH + "/stream") as socket:
        seen = socket.next()
        owner.stop()
        assert socket.until("end")["reason"] == "moved"
    wait_for(lambda: other.metric("sessions") + third.metric("sessions") == 1, "a node to take over unasked")
    resumed = other.ok("GET", MATCH)
    assert resumed["epoch"] == 0 and resumed["tick"] >= seen["tick"]
    assert "evicted" not in other.log.read_text() + third.log.read_text()


def test_an_owner_that_wakes_commits_nothing_of_its_own(nodes):
    owner, other, _ = nodes
    start_match(owner)
    with other.events(MATCH + "/stream") as stream:
        stream.next()
        owner.freeze()
        # This one waits in the frozen node's socket, and would apply to the session as that node remembers it.
        stale = owner.open("POST", MATCH + "/step", {"commands": [HIT], "expect_tick": 0})
        with pytest.raises(EOFError):
            stream.next()
    assert other.persist("POST", MATCH + "/step", {"ticks": 9, "expect_tick": 0}).body["tick"] == 9
    owner.wake()
    assert stale.getresponse().status in (409, 503)
    frame = owner.persist("GET", MATCH).body
    assert (frame["tick"], hits(frame), owner.metric("sessions")) == (9, 0, 0)


@pytest.mark.parametrize(("document", "clock"), [(FLAT, "manual"), (FLAT, "realtime"), (LEVEL, "manual")])
def test_tactics_carry_on_through_a_kill_and_a_handover(nodes, navd, document, clock):
    first, second, third = nodes
    battle = Battle(first, document, clock)
    assert "warnings" not in battle.send(first, *ORDERS)
    wait_for(lambda: len(battle.run_on(first).get("obstacles", [])) == 2, "the second boards to be struck")

    def hits_the_mark(node, shot):
        return any(event.get("target") == "mark" for event in battle.send(node, shot)["events"])

    def fail_over(fail, owner, heir):
        # On the real-time clock a stall can make a shot too late.
        wait_for(lambda: hits_the_mark(owner, battle.dodge(owner)), "a hit")
        shot = battle.dodge(owner)
        fail(owner)
        battle.run_on(heir)
        assert hits_the_mark(heir, shot) or clock == "realtime"

    # A kill leaves a log to replay, and a stop a checkpoint.
    third.stop()
    fail_over(Navd.kill, first, second)
    third.start()
    fail_over(Navd.stop, second, third)

    midway = third.ok("PATCH", MATCH, {"clock": "manual"})
    assert (midway["epoch"], midway["revision"]) == (int(clock == "realtime"), 2)
    assert {third.ok("GET", f"{MATCH}/agents/{name}")["order"] for name in GROUP + LED} == {"move_group"}
    assert '"via"' in json.dumps(third.ok("GET", MATCH + "/snapshot")), "nobody is flanking"
    end = third.ok("POST", MATCH + "/step", {"ticks": 2400})
    did = {(event["type"], event.get("agent")) for event in end["events"]}
    assert did >= {("arrived", name) for name in GROUP + LED} | {("attacked", name) for name in [*PACK, "breaker"]}
    assert (end["revision"], agent(end, "ally")["health"]) == (3, 1e6)

    battle.replay(navd, end["tick"])
    for view in ("/snapshot", "/source", "/events?limit=10000"):
        assert third.ok("GET", MATCH + view) == navd.ok("GET", MATCH + view), view


def test_while_the_database_is_away_loaded_maps_answer(nodes, postgres):
    first, second, _ = nodes
    start_match(first)
    start_match(first, "/v1/sessions/fleeting", durable=False)
    second.ok("GET", MAP)
    postgres.stop()
    try:
        for node in (first, second):
            assert node.ok("POST", MAP + "/path", ACROSS)["status"] == "complete"
            assert node.refusal("PATCH", MAP, {"enable": ["gate"]})["status"] == 503
            assert node.refusal("POST", MATCH + "/step")["status"] == 503
        wait_for(lambda: first.metric("lease_held") == 0, "the lease to lapse")
        assert first.refusal("GET", MATCH)["status"] == 503
        time.sleep(1)
        assert first.ok("POST", MAP + "/path", ACROSS)["status"] == "complete"
    finally:
        postgres.start()
    assert second.persist("POST", MATCH + "/step").body["tick"] == 1
    assert second.persist("PATCH", MAP, {"enable": ["gate"]}).body["revision"] == 2
    assert second.persist("GET", "/v1/sessions/fleeting").status == 200


def test_sessions_under_load_end_as_their_undisturbed_twins_do(nodes, proxy, postgres, navd):
    with Load(proxy, nodes) as load:
        load.wait_for_progress()
        nodes[0].kill()
        load.wait_for_progress(TAKEOVER)
        nodes[0].start()

        nodes[1].freeze()
        load.wait_for_progress()
        nodes[1].wake()
        load.wait_for_progress()

        postgres.stop()
        postgres.start()
        load.wait_for_progress()

        for node in nodes:
            node.stop()
            node.start()
            load.wait_for_progress()
    load.check(navd)
