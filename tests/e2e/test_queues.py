"""Small work never waits behind large work, and work stops when its client hangs up.

Nothing is timed: the large work here would outlast the test, and must still be running when the small work is done.
"""

from random import Random

import pytest
from harness import wait_for
from large import circles, crowd, points
from scenes import ACROSS, MATCH, pillars, room, start_match

BIG = "/v1/maps/big"
MATRIX = {"sources": points(Random(1), 1000), "targets": points(Random(2), 1000), "costs": {"mud": 3}}
MUDDY = pillars(25, areas=[{"circle": {"center": [50, 50], "radius": 30}, "type": "mud"}])


def jobs(navd, queue):
    return navd.metric(f'queue_jobs{{queue="{queue}"}}')


def hang_up(navd, queue, connections):
    for connection in connections:
        connection.close()
    wait_for(lambda: jobs(navd, queue) == 0, "the work to stop", 20)


def test_a_batch_of_one_passes_any_number_of_matrices(launch):
    navd = launch("--threads", "1")
    start_match(navd)
    navd.ok("PUT", BIG, MUDDY)
    matrices = [navd.open("POST", BIG + "/matrix", MATRIX) for _ in range(12)]
    wait_for(lambda: jobs(navd, "batches") == 12, "the matrices to start")
    navd.ok("POST", "/v1/maps/yard/paths", {"queries": [ACROSS]})
    assert jobs(navd, "batches") == 12
    hang_up(navd, "batches", matrices)


def test_a_small_map_passes_large_ones(launch):
    navd = launch("--threads", "1")
    radii = [step / 20 for step in range(1, 17)]
    uploads = [navd.open("PUT", f"{BIG}{n}", pillars(100, name=str(n), radii=radii)) for n in range(7)]
    wait_for(lambda: jobs(navd, "bakes") == 7, "the bakes to start")
    navd.ok("PUT", "/v1/maps/small", room(5, 5))
    assert jobs(navd, "bakes") == 7
    hang_up(navd, "bakes", uploads)
    assert [item["id"] for item in navd.ok("GET", "/v1/maps")["items"]] == ["small"]


def test_a_short_step_passes_long_ones(launch):
    navd = launch("--threads", "1")
    start_match(navd)
    navd.ok("PUT", BIG, room(100, 100))
    for n in range(8):
        navd.ok("PUT", f"/v1/sessions/{n}", {"map": "big", "agents": crowd(500, "zombie")})
    steps = [navd.open("POST", f"/v1/sessions/{n}/step", {"ticks": 100_000}) for n in range(8)]
    wait_for(lambda: jobs(navd, "steps") == 8, "the steps to start")
    navd.ok("POST", MATCH + "/step")
    assert jobs(navd, "steps") == 8
    hang_up(navd, "steps", steps)
    assert navd.ok("GET", "/v1/sessions/0")["tick"] == 0


@pytest.mark.parametrize(
    ("queue", "route", "body"),
    [
        ("bakes", BIG + "/visibility", {"from": [0.5, 0.5], "radius": 0.3}),
        ("steps", MATCH + "/step", {"commands": [{"type": "edit_map", "put": {"obstacles": circles(Random(1), 900)}}]}),
    ],
    ids=["visibility with a new radius", "an edit in a step"],
)
def test_a_bake_that_hides_in_a_request_is_off_the_short_queue_and_stops(navd, queue, route, body):
    navd.ok("PUT", BIG, pillars(100))
    start_match(navd, map="big", agents=[])
    connection = navd.open("POST", route, body)
    wait_for(lambda: jobs(navd, queue), "the bake")
    hang_up(navd, queue, [connection])
    assert navd.ok("GET", MATCH)["revision"] == 1
