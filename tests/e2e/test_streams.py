import base64
import struct

import pytest
from harness import ROOT, wait_for
from scenes import CAST, DUMMY, HIT, MATCH, PLAYER, hits, start_match, zombies

STREAM = MATCH + "/stream"


@pytest.fixture(params=["events", "websocket"])
def follow(request):
    """Opens a stream of each kind."""
    return lambda client, query="": getattr(client, request.param)(STREAM + query)


def ids(frame):
    return [agent["id"] for agent in frame["agents"]]


def place(name, position):
    return {"type": "place", "agent": name, "position": position}


def test_frames_flow_with_every_event_once_until_the_end(navd, follow):
    start_match(navd, clock="realtime", tick_rate=50)
    with follow(navd, "?after=0") as stream:
        frames = [stream.next()]
        for _ in range(5):
            navd.ok("POST", MATCH + "/commands", {"commands": [HIT]})
        while hits(frames[-1]) < 5:
            frames.append(stream.next())
        navd.ok("DELETE", MATCH)
        assert stream.until("end")["reason"] == "deleted"
    assert [frame["tick"] for frame in frames] == sorted(frame["tick"] for frame in frames)
    assert [event["seq"] for frame in frames for event in frame["events"]] == list(range(1, frames[-1]["seq"] + 1))


def test_a_reader_resumes_and_is_told_of_a_gap(launch, follow):
    navd = launch("--limit", "events=100")
    start_match(navd)
    navd.ok("POST", MATCH + "/commands", {"commands": [HIT] * 130})
    with follow(navd, "?after=127") as stream:
        assert [event["seq"] for event in stream.next()["events"]] == [128, 129, 130]
    with follow(navd, "?after=5") as stream:
        assert stream.next() == {"type": "gap", "after": 5, "missed": 25}
        assert stream.next()["events"][0]["seq"] == 31
    with follow(navd) as stream:
        assert stream.next()["events"] == []


def test_a_browser_resumes_by_the_last_event_id(navd):
    start_match(navd)
    with navd.events(STREAM) as stream:
        stream.next()
    navd.ok("POST", MATCH + "/commands", {"commands": [HIT]})
    with navd.events(STREAM, {"Last-Event-ID": stream.last_id}) as stream:
        assert [event["type"] for event in stream.next()["events"]] == ["damaged"]


def test_frames_of_what_changed_in_a_region(navd, follow):
    start_match(navd, agents=[PLAYER, DUMMY, {**PLAYER, "id": "still"}])
    with follow(navd, "?agents=changed&region=0,0,20,20") as stream:
        assert ids(stream.next()) == ["player", "still"]
        navd.ok("POST", MATCH + "/step", {"commands": [place("player", [30, 5]), place("dummy", [5, 5])]})
        frame = stream.next()
        assert (ids(frame), frame["removed"]) == (["dummy"], ["player"])


def test_replies_are_narrowed_too(navd):
    start_match(navd, agents=[PLAYER, DUMMY])
    assert ids(navd.ok("POST", MATCH + "/step?agents=changed", {"commands": [HIT]})) == ["dummy"]
    assert [ids(navd.ok("GET", f"{MATCH}?{query}")) for query in ("agents=none", "level=1", "region=0,0,20,20")] == [
        [],
        [],
        ["player"],
    ]
    for query in ("region=1,2,3", "agent=none", "rate=0", "after=-1"):
        assert navd.refusal("GET", f"{STREAM}?{query}")["status"] == 422


def test_a_packed_frame_says_what_a_plain_one_does(navd, follow):
    start_match(navd)
    with follow(navd, "?packed=true") as stream:
        names = stream.next()["packed"]["ids"]
        plain = navd.ok("POST", MATCH + "/step", {"ticks": 60})
        packed = stream.next()["packed"]
    assert names == ids(plain) and "ids" not in packed and packed["count"] == len(CAST)
    rows = struct.iter_unpack(f"<{len(packed['fields'])}f", base64.b64decode(packed["data"]))
    for agent, numbers in zip(plain["agents"], rows, strict=True):
        row = dict(zip(packed["fields"], numbers, strict=True))
        position = [row["x"] + packed["origin"][0], row["y"] + packed["origin"][1]]
        assert [*position, row["velocity_x"]] == pytest.approx([*agent["position"], agent["velocity"][0]], abs=1e-4)
        assert (packed["states"][int(row["state"])], packed["teams"][int(row["team"])]) == (
            agent["state"],
            agent["team"],
        )
    assert "height" not in packed["fields"]


def test_a_packed_frame_has_heights_where_the_map_has_them(navd):
    navd.ok("PUT", "/v1/maps/house", (ROOT / "examples/house.json").read_bytes())
    agents = [{"id": "a", "position": [13, 1], "height": 2}]
    packed = navd.ok("PUT", MATCH + "?packed=true", {"map": "house", "agents": agents})["packed"]
    assert packed["fields"][11:] == ["height", "stunned"]
    assert struct.unpack("<13f", base64.b64decode(packed["data"]))[11] == pytest.approx(1.5)


def test_a_socket_answers_every_message_in_order(navd):
    start_match(navd)
    with navd.websocket(STREAM) as socket:
        socket.send(type="commands", request_id=1, commands=[HIT], idempotency_key="once")
        socket.send(type="commands", request_id=2, commands=[HIT], idempotency_key="once")
        socket.send(type="commands", request_id="three", commands=[{"type": "dance"}])
        socket.send(type="step", request_id=4, ticks=5)
        socket.socket.send("{")
        answers = []
        while len(answers) < 5:
            answers += [message for message in [socket.next()] if message["type"] != "frame"]
        assert [(answer["type"], answer.get("request_id")) for answer in answers] == [
            ("ack", 1),
            ("ack", 2),
            ("error", "three"),
            ("ack", 4),
            ("error", None),
        ]
        assert answers[2]["problem"]["pointer"].startswith("/commands/0") and answers[3]["tick"] == 5
        socket.send(type="view", region={"min": [38, 28], "max": [40, 30]})
        while ids(frame := socket.until("frame")) != ["dummy"]:
            pass
        assert hits(frame) == 1


def test_a_rate_thins_the_frames(navd):
    start_match(navd, clock="realtime", tick_rate=200)
    with navd.events(STREAM + "?rate=5") as stream:
        ticks = [stream.next()["tick"] for _ in range(4)]
    assert ticks[-1] - ticks[0] > 12


def test_a_reader_that_stalls_holds_up_nothing_and_is_dropped(launch):
    navd = launch("--client-timeout", "1")
    heavy = [{**zombie, "properties": "x" * 20_000} for zombie in zombies(50)]
    start_match(navd, agents=heavy, clock="realtime", durable=False)
    with navd.events(STREAM) as stream:
        stream.next()
        wait_for(lambda: navd.metric("streams") == 0, "the reader to be dropped")
        tick = navd.ok("GET", MATCH + "?agents=none")["tick"]
        received = b""
        while chunk := stream.reply.fp.read1():
            received += chunk
    assert tick > received.count(b"data: ") + 5
