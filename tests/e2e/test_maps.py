import gzip
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import wait_for
from scenes import ACROSS, YARD, rect, room

MAP = "/v1/maps/yard"


def length(client):
    return client.ok("POST", MAP + "/path", ACROSS)["length"]


def test_a_maps_life(stored):
    made = stored.send("PUT", MAP, YARD)
    assert (made.status, made.headers["location"], made.headers["etag"]) == (201, MAP, '"1"')
    assert length(stored) == pytest.approx(36)
    assert stored.ok("PATCH", MAP, {"enable": ["gate"]}, {"If-Match": '"1"'})["revision"] == 2
    assert length(stored) > 40 and stored.ok("POST", MAP + "/path", ACROSS)["revision"] == 2

    replaced = stored.send("PUT", MAP, room(50, 50))
    assert (replaced.status, replaced.body["revision"], length(stored)) == (200, 3, pytest.approx(36))
    assert stored.send("DELETE", MAP).status == 204
    assert {stored.refusal(method, MAP)["code"] for method in ("GET", "DELETE", "PATCH")} == {"map_not_found"}


def test_a_stale_or_bad_change_leaves_the_map_alone(stored):
    stored.ok("PUT", MAP, YARD)
    for method, body in (("PUT", room(5, 5)), ("PATCH", {"enable": ["gate"]}), ("DELETE", None)):
        assert stored.refusal(method, MAP, body, {"If-Match": '"7"'})["status"] == 412
    assert stored.refusal("PUT", "/v1/maps/absent", YARD, {"If-Match": "*"})["status"] == 412
    assert stored.refusal("PATCH", MAP, {"enable": ["gate", "portcullis"]})["pointer"] == "/enable/1"
    assert stored.refusal("POST", MAP + "/path", ACROSS, {"Navd-Min-Revision": "2"})["status"] == 412
    assert (stored.ok("GET", MAP)["revision"], length(stored)) == (1, pytest.approx(36))


def test_edits_at_once_all_count_and_survive_a_kill(stored):
    stored.ok("PUT", MAP, YARD)
    edits = [{"put": {"obstacles": [rect(i / 2, 27, i / 2 + 0.25, 28, id=f"crate{i}")]}} for i in range(70)]
    with ThreadPoolExecutor(4) as pool:
        revisions = [summary["revision"] for summary in pool.map(lambda edit: stored.ok("PATCH", MAP, edit), edits)]
    assert sorted(revisions) == list(range(2, 72))
    source = stored.ok("GET", MAP + "/source")
    stored.kill()
    stored.start()
    assert stored.ok("GET", MAP + "/source") == source and len(source["obstacles"]) == 73


def test_lists_come_in_pages(stored):
    ids = {stored.ok("POST", "/v1/maps", room(5, 5 + i))["id"] for i in range(5)}
    first = stored.ok("GET", "/v1/maps?limit=3")
    second = stored.ok("GET", f"/v1/maps?limit=2&cursor={first['next']}")
    assert (len(first["items"]), second["next"]) == (3, None)
    assert {item["id"] for item in first["items"] + second["items"]} == ids


def test_any_text_is_kept_as_it_is(stored):
    name = "nul\x00 '; DROP TABLE maps; -- 庭"
    made = stored.send("PUT", "/v1/maps/%E5%BA%AD%20'%3F", room(5, 5, name=name, properties={"a": [name]}))
    stored.kill()
    stored.start()
    assert stored.ok("GET", made.headers["location"] + "/source")["properties"] == {"a": [name]}
    assert [(item["id"], item["name"]) for item in stored.ok("GET", "/v1/maps")["items"]] == [("庭 '?", name)]
    for route in ("/v1/maps/%00", "/v1/sessions/%00"):
        assert (stored.refusal("GET", route)["status"], stored.refusal("PUT", route, YARD)["status"]) == (404, 422)
    assert stored.refusal("GET", "/v1/maps?cursor=%00")["status"] == 422


def test_gzip_goes_both_ways(navd):
    packed = gzip.compress(json.dumps(YARD).encode())
    for headers in ({"Content-Encoding": "gzip"}, {}):
        navd.ok("PUT", MAP, packed, headers)
    assert navd.refusal("PUT", MAP, packed[:-9])["status"] == 400
    assert navd.refusal("PUT", MAP, packed, {"Content-Encoding": "br"})["status"] == 415
    batch = {"queries": [ACROSS] * 50}
    reply = navd.ok("POST", MAP + "/paths", batch, {"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(reply)) == navd.ok("POST", MAP + "/paths", batch)


def test_every_refusal_is_a_problem_that_says_what_is_wrong(navd):
    navd.ok("PUT", MAP, YARD)
    assert navd.refusal("POST", MAP + "/path", {**ACROSS, "radiuss": 1})["pointer"] == "/radiuss"
    assert "did you mean `scale`" in navd.refusal("PUT", MAP + "?sacle=1", YARD)["detail"]
    assert "`scale`" in navd.refusal("PUT", MAP + "?scale=wide", YARD)["detail"]
    assert navd.refusal("GET", MAP + "/path")["code"] == "method_not_allowed"
    assert navd.refusal("GET", "/v2/maps")["code"] == "route_not_found"
    assert navd.refusal("GET", "/v1/maps/%FF")["code"] == "unreadable"
    assert navd.refusal("POST", "/v1/sessions/absent/step", b" " * 8_000_000)["code"] == "session_not_found"


def test_paths_are_counted_by_the_search_that_answers(navd):
    def searches(question, body):
        def counts():
            return Counter({name: navd.metric(f'paths_total{{search="{name}"}}') for name in names})

        names, route = ("index", "polyanya", "weighted", "astar"), f"/v1/maps/maze/{question}"
        before = counts()
        navd.ok("POST", route, body)
        return counts() - before

    def wait_for_index():
        wait_for(lambda: navd.ok("GET", "/v1/maps/maze")["index"] != "building", "the index")
        assert navd.ok("GET", "/v1/maps/maze")["index"] == "ready"

    walls = [rect(2 * n + 1, n % 2 * 2, 2 * n + 2, n % 2 * 2 + 18) for n in range(40)]
    navd.ok("PUT", "/v1/maps/maze", room(82, 20, *walls, rect(40, 9, 40.5, 10, id="door", enabled=False)))
    through = {"from": [0.5, 1], "to": [81.5, 1]}
    wait_for_index()
    assert searches("path", through) == {"index": 1}
    assert searches("paths", {"queries": [through] * 50}) == {"index": 50}
    assert searches("path", through | {"algorithm": "astar"}) == {"astar": 1}

    navd.ok("PATCH", "/v1/maps/maze", {"enable": ["door"]})
    assert searches("path", {"from": [0.5, 1], "to": [20.5, 1]}) == {"index": 1}, "the old index serves at once"
    wait_for_index()
    assert searches("path", through) == {"index": 1}
