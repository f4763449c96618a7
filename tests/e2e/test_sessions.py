import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import wait_for
from scenes import ACROSS, CAST, DUMMY, HIT, MATCH, PLAYER, hits, rect, room, start_match


def test_a_sessions_life(stored):
    start_match(stored)
    assert hits(stored.ok("POST", MATCH + "/step", {"ticks": 3, "commands": [HIT]})) == 1
    assert stored.ok("POST", MATCH + "/step")["tick"] == 4
    listed = stored.ok("GET", "/v1/sessions")["items"]
    assert [(item["id"], item["map"], item["clock"], item["durable"]) for item in listed] == [
        ("match", "yard", "manual", True)
    ]
    assert stored.ok("GET", MATCH + "/agents/z0")["agent"]["id"] == "z0"
    assert stored.refusal("GET", MATCH + "/agents/nobody")["code"] == "agent_not_found"
    assert stored.send("DELETE", MATCH).status == 204
    assert stored.refusal("GET", MATCH)["code"] == "session_not_found"
    assert start_match(stored)["tick"] == 0


def test_a_repeated_put_resets_nothing(stored):
    start_match(stored)
    stored.ok("POST", MATCH + "/step", {"ticks": 5})
    assert start_match(stored)["tick"] == 5
    assert stored.refusal("PUT", MATCH, {"map": "yard"})["code"] == "session_exists"


@pytest.mark.parametrize(
    ("request_body", "status", "pointer"),
    [
        ({}, 422, ""),
        ({"map": "yard", "from_session": "match"}, 422, ""),
        ({"map": "absent"}, 404, "/map"),
        ({"from_session": "absent"}, 404, "/from_session"),
        ({"from_session": "match", "agents": CAST}, 422, "/agents"),
        ({"map": "yard", "idle_timeout": -1}, 422, "/idle_timeout"),
        ({"map": "yard", "tick_rate": 0}, 422, "/tick_rate"),
    ],
)
def test_a_bad_start_is_refused(navd, request_body, status, pointer):
    start_match(navd)
    problem = navd.refusal("POST", "/v1/sessions", request_body)
    assert (problem["status"], problem["pointer"]) == (status, pointer)


def test_forks_and_snapshots_carry_on_alike_unless_reseeded(navd):
    start_match(navd)
    navd.ok("POST", MATCH + "/step", {"ticks": 40, "commands": [{"type": "edit_map", "enable": ["gate"]}]})
    snapshot = navd.ok("GET", MATCH + "/snapshot")
    starts = [{"from_session": "match"}, {"snapshot": snapshot}, {"from_session": "match", "seed": 8}]
    ids = ["match"] + [navd.ok("POST", "/v1/sessions", start)["id"] for start in starts]
    first, fork, restored, reseeded = (navd.ok("POST", f"/v1/sessions/{i}/step", {"ticks": 200})["hash"] for i in ids)
    assert first == fork == restored != reseeded


def test_questions_see_the_sessions_own_edits(navd):
    assert start_match(navd)["revision"] == 1
    navd.ok("POST", MATCH + "/commands", {"commands": [{"type": "edit_map", "enable": ["gate"]}]})
    own, shared = (navd.ok("POST", route + "/path", ACROSS) for route in (MATCH, "/v1/maps/yard"))
    assert own["length"] > 40 > shared["length"] and own["revision"] == navd.ok("GET", MATCH)["revision"] == 2
    assert "enabled" not in navd.ok("GET", MATCH + "/source")["obstacles"][2]


@pytest.mark.parametrize("clock", ["manual", "realtime"])
def test_a_key_applies_once_however_its_retries_arrive(navd, clock):
    start_match(navd, clock=clock)
    send = lambda _: navd.ok("POST", MATCH + "/commands", {"commands": [HIT]}, {"Idempotency-Key": "a"})  # noqa: E731
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(send, range(8)))
    assert answers == answers[:1] * 8 and hits(navd.ok("GET", MATCH)) == 1
    other = navd.refusal("POST", MATCH + "/commands", {"commands": [HIT, HIT]}, {"Idempotency-Key": "a"})
    assert other["code"] == "key_reused"
    assert "expect_tick" in navd.refusal("POST", MATCH + "/step", {}, {"Idempotency-Key": "b"})["detail"]


def test_the_clock_can_be_started_and_stopped(stored):
    start_match(stored, tick_rate=100)
    stored.ok("PATCH", MATCH, {"clock": "realtime"})
    wait_for(lambda: stored.ok("GET", MATCH)["tick"] > 10, "ticks")
    assert stored.refusal("POST", MATCH + "/step")["code"] == "wrong_clock"
    paused = stored.ok("PATCH", MATCH, {"clock": "manual"})
    assert stored.ok("POST", MATCH + "/step", {"expect_tick": paused["tick"]})["tick"] == paused["tick"] + 1


def test_an_overloaded_session_says_so_and_still_takes_orders(navd):
    crowd = [{"id": f"z{i}", "brain": "zombie", "position": [1 + i % 60 * 0.3, 1 + i // 60 * 0.3]} for i in range(5000)]
    start_match(navd, agents=crowd, clock="realtime", tick_rate=1000, durable=False)
    wait_for(lambda: navd.metric("ticks_dropped_total") > 0, "the session to give up ticks")
    assert navd.ok("GET", MATCH + "?agents=none")["behind"] > 0
    assert "behind" not in navd.ok("PATCH", MATCH + "?agents=none", {"clock": "manual"})


def test_events_come_in_pages_and_old_ones_are_counted(launch):
    navd = launch("--limit", "events=100")
    start_match(navd)
    navd.ok("POST", MATCH + "/commands", {"commands": [HIT] * 130})
    first = navd.ok("GET", MATCH + "/events?after=10&limit=60")
    second = navd.ok("GET", MATCH + f"/events?after={first['next']}")
    assert (first["missed"], second["missed"], second["next"]) == (20, 0, None)
    assert [event["seq"] for event in first["items"] + second["items"]] == list(range(31, 131))


def test_an_idle_session_expires_unless_it_is_watched(stored):
    start_match(stored, idle_timeout=2)
    listed = lambda: [item["id"] for item in stored.ok("GET", "/v1/sessions")["items"]]  # noqa: E731
    with stored.events(MATCH + "/stream"):
        start_match(stored, "/v1/sessions/unwatched", idle_timeout=2, clock="realtime")
        wait_for(lambda: listed() == ["match"], "the unwatched session to expire")
        time.sleep(0.3)
        assert listed() == ["match"]
    wait_for(lambda: listed() == [], "the session to expire")


def test_a_session_expires_while_no_server_runs_it(stored):
    start_match(stored, idle_timeout=1)
    stored.stop()
    time.sleep(1)
    stored.start()
    assert stored.refusal("GET", MATCH)["status"] == 404
    assert stored.persist("PUT", MATCH, {"map": "yard"}).status == 201


def test_an_abandoned_step_stops_and_changes_nothing(navd):
    crowd = [{"id": f"z{i}", "brain": "zombie", "position": [1 + i % 17, 1 + i // 17]} for i in range(480)]
    start_match(navd, agents=crowd)
    connection = navd.open("POST", MATCH + "/step", {"ticks": 100_000})
    wait_for(lambda: navd.metric('queue_jobs{queue="steps"}') > 0, "the step to start")
    assert navd.ok("GET", MATCH)["tick"] == 0
    connection.close()
    assert navd.ok("POST", MATCH + "/step")["tick"] == 1


def test_an_agents_name_that_matches_nothing_is_warned_of_in_each_kind_of_reply(navd):
    navd.ok("PUT", "/v1/maps/bare", {"walkable": [{"rect": {"min": [0, 0], "max": [9, 9]}}]})
    agents = [{"id": name, "position": [2, 2], "avoid": ["lava"]} for name in "ab"]
    change = {"commands": [{"type": "configure", "agent": "a", "costs": {"mud": 2}}]}
    replies = [
        navd.ok("PUT", "/v1/sessions/bare", {"map": "bare", "agents": agents}),
        navd.ok("POST", "/v1/sessions/bare/step", change),
        navd.ok("POST", "/v1/sessions/bare/commands", change),
    ]
    pointers = [[warning["pointer"] for warning in reply["warnings"]] for reply in replies]
    assert pointers == [["/agents/0/avoid/0"], ["/commands/0/costs/mud"], ["/commands/0/costs/mud"]]


def test_teams_and_obstacles_that_match_nothing_are_warned_of(navd):
    navd.ok("PUT", "/v1/maps/bare", room(9, 9, rect(4, 0, 5, 9, id="gate", health=9)))
    blows = [{"type": "damage_obstacle", "obstacle": name} for name in ("gate", "gat")]
    start = {
        "map": "bare",
        "agents": [{"id": "a", "position": [2, 2], "team": "blue"}],
        "brains": {"ram": {"team": "rams", "root": {"type": "sequence", "children": blows}}},
        "teams": {"blue": {"allies": ["rams", "zombies", "tael"]}, "tael": {}},
    }
    teams = {"type": "set_teams", "teams": {"bleu": {"allies": ["teal"]}}}
    spawn = {"type": "spawn", "agents": [{"id": "b", "position": [2, 4], "team": "teal"}]}
    replies = [navd.ok("PUT", MATCH, start), navd.ok("POST", MATCH + "/commands", {"commands": [teams, spawn]})]
    assert [(warning["code"], warning["pointer"]) for reply in replies for warning in reply["warnings"]] == [
        ("unknown_team", "/teams/blue/allies/2"),
        ("unknown_obstacle", "/brains/ram/root/children/1/obstacle"),
        ("unknown_team", "/commands/0/teams/bleu"),
    ]


def test_a_session_that_is_asked_many_paths_gets_an_index_for_its_own_doors(navd):
    start_match(navd)
    wait_for(lambda: navd.ok("GET", "/v1/maps/yard")["index"] == "ready", "the map's index")
    navd.ok("POST", MATCH + "/commands", {"commands": [{"type": "edit_map", "enable": ["gate"]}]})
    searched = navd.ok("POST", MATCH + "/path", ACROSS)
    by_index = lambda: navd.metric('paths_total{search="index"}')  # noqa: E731
    assert by_index() == 0
    wait_for(lambda: navd.ok("POST", MATCH + "/paths", {"queries": [ACROSS] * 200}) and by_index() > 0, "an index")
    assert navd.ok("POST", MATCH + "/path", ACROSS)["length"] == pytest.approx(searched["length"])
    assert navd.ok("POST", "/v1/maps/yard/path", ACROSS)["length"] == pytest.approx(36)
    navd.ok("POST", MATCH + "/commands", {"commands": [{"type": "edit_map", "disable": ["gate"]}]})
    before = by_index()
    assert navd.ok("POST", MATCH + "/path", ACROSS)["length"] == pytest.approx(36)
    assert by_index() == before + 1, "the map's own index serves again"


def test_a_large_session_comes_out_alike_whatever_falls_between_its_steps(navd):
    crowd = [{"id": f"z{i}", "brain": "zombie", "position": [1 + i % 20 * 0.9, 1 + i // 20 * 0.9]} for i in range(600)]
    twin = "/v1/sessions/twin"
    for route in (MATCH, twin):
        start_match(navd, route, agents=[*crowd, PLAYER, DUMMY])
    for turn in range(12):
        frame = navd.ok("POST", f"{MATCH}/step?agents={('none', 'none', 'changed', 'all')[turn % 4]}")
        assert frame["hash"] == navd.ok("GET", MATCH + "?agents=none")["hash"]
        if turn % 4 == 2:
            assert 0 < len(frame["agents"]) <= len(crowd), "only those that changed are listed"
        if turn == 4:
            refused = navd.refusal("POST", MATCH + "/step", {"commands": [HIT, {**HIT, "amount": -1}]})
            assert refused["pointer"].startswith("/commands/1")
        if turn == 8:
            navd.ok("POST", MATCH + "/commands", {"commands": [HIT]})
    navd.ok("POST", twin + "/step", {"ticks": 9})
    assert navd.ok("POST", twin + "/step", {"ticks": 3, "commands": [HIT]})["hash"] == frame["hash"]
    navd.kill()
    navd.start()
    assert navd.ok("GET", MATCH)["hash"] == frame["hash"]
