"""3D levels on a server."""

import sqlite3
from contextlib import closing

from harness import ROOT

KEEP = (ROOT / "examples/keep.obj").read_bytes()
WAY_UP = {"from": [28, 12], "from_height": 0, "to": [28, 12], "to_height": 3.3, "radius": 0.4}
CRATE = {
    "id": "crate",
    "vertices": [[1, 0, 1], [1, 0, 2], [2, 0, 1], [1, 2, 1]],
    "triangles": [[0, 1, 3], [1, 2, 3], [2, 0, 3]],
}


def test_a_damaged_or_oversized_model_leaves_nothing(launch):
    navd, model = launch("--limit", "triangles=200"), (ROOT / "navgen/tests/files/models/keep.draco.glb").read_bytes()
    assert "`triangles` of 200" in navd.refusal("PUT", "/v1/maps/keep", model)["detail"]
    assert "its header says" in navd.refusal("PUT", "/v1/maps/keep", model[:-9])["detail"]
    assert navd.send("GET", "/v1/maps/keep").status == 404


def test_the_navmesh_comes_out_as_a_model_that_can_be_sent_back(navd):
    area = navd.ok("PUT", "/v1/maps/keep", KEEP)["stats"]["area"]
    reply = navd.send("GET", "/v1/maps/keep/navmesh?format=glb")
    assert reply.headers["content-type"] == "model/gltf-binary"
    assert abs(navd.ok("PUT", "/v1/maps/again", reply.body)["stats"]["area"] - area) < 0.1


def test_sessions_that_edit_a_level_store_it_once(navd):
    navd.ok("PUT", "/v1/maps/keep", KEEP)
    door = next(mesh for mesh in navd.ok("GET", "/v1/maps/keep/source")["meshes"] if mesh["id"] == "door")
    edits = {
        "untouched": [],
        "fallen": [{"disable": ["bridge"]}],
        "cluttered": [{"put": {"meshes": [CRATE]}, "remove": ["fence"]}],
        "reordered": [{"remove": ["door"]}, {"put": {"meshes": [door]}}],
    }

    def state(name):
        route = f"/v1/sessions/{name}"
        return (
            navd.ok("GET", route)["hash"],
            navd.ok("GET", route + "/source"),
            navd.ok("POST", route + "/path", WAY_UP),
        )

    for name, own in edits.items():
        agents = [{"id": "z", "brain": "zombie", "position": [28, 12], "height": 3.3}]
        navd.ok("PUT", f"/v1/sessions/{name}", {"map": "keep", "agents": agents})
        navd.ok("POST", f"/v1/sessions/{name}/step", {"commands": [{"type": "edit_map", **e} for e in own], "ticks": 9})
    before = {name: state(name) for name in edits}
    assert [name for name in edits if before[name][2]["status"] != "complete"] == ["fallen"]

    for _ in range(2):
        navd.stop()
        with closing(sqlite3.connect(navd.database)) as stored:
            assert stored.execute("SELECT count(*), (SELECT count(*) FROM session_log) FROM documents").fetchone() == (
                1,
                0,
            )
        navd.start()
        assert {name: state(name) for name in edits} == before
        for name in edits:
            navd.ok("POST", f"/v1/sessions/{name}/step", {"ticks": 9})
        before = {name: state(name) for name in edits}
