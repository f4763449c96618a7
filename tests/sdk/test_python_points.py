"""The Python SDK takes and gives 3D points, with either axis up."""

import copy
import json
import pickle
from dataclasses import asdict
from itertools import product

import navd as sdk
import numpy as np
import pytest
from generator.contract import Contract
from harness import ROOT
from navd import arrays, types
from navd._codec import encode
from navd._flatten import flatten

CONTRACT = Contract.read(json.loads((ROOT / "openapi/openapi.json").read_text("utf-8")))
UNIONS = {union.name: union.variants for union in CONTRACT.unions}
REQUESTS = ["MapDocument", "MapEdit", "SessionRequest", "StepRequest", "CommandsRequest"]
REQUESTS += [question.request.name for question in CONTRACT.questions if question.method == "POST"]


def sent(request, kind=None, up="y"):
    return json.loads(encode(flatten(request, kind or type(request).__name__, up)))


@pytest.fixture(params=["y", "z"])
def up(request):
    return request.param


@pytest.fixture
def at(up):
    """Makes a point of the scene from its place in plan and its height."""
    return lambda a, b, height: (a, height, b) if up == "y" else (a, b, height)


@pytest.fixture
def client(url, up):
    with sdk.Client(url, up=up) as client:
        yield client


@pytest.fixture
def house(client, up, at):
    """A floor, and a ramp from it to a deck that lies over it at a height of 3."""
    quads = [
        [at(0, 0, 0), at(10, 0, 0), at(10, 8, 0), at(0, 8, 0)],
        [at(10, 0, 0), at(16, 0, 3), at(16, 2, 3), at(10, 2, 0)],
        [at(16, 0, 3), at(20, 0, 3), at(20, 4, 3), at(16, 4, 3)],
        [at(0, 4, 3), at(20, 4, 3), at(20, 8, 3), at(0, 8, 3)],
    ]
    triangles = np.array([[0, 1, 2], [0, 2, 3]] if up == "z" else [[0, 2, 1], [0, 3, 2]])
    meshes = [types.TriangleMesh(np.array(quad), triangles) for quad in quads]
    return client.upload(types.MapDocument(meshes=meshes, bake=types.BakeSettings(up=up)))


def test_questions_find_the_floor_where_the_mesh_has_it(house, at):
    below, above = at(2, 6, 0), at(2, 6, 3)
    path = house.path(below, np.array(above))
    assert path == house.path((2, 6), (2, 6), from_height=0, to_height=3) and path.length > 20
    assert path.points[-1] == (2, 6)
    np.testing.assert_allclose(arrays.points_3d(path)[[0, -1]], [below, above], atol=1e-6)
    assert house.nearest(at(2, 6, 3.5)).point_3d() == pytest.approx(above)

    ray = house.raycast(above, at(2, 12, 3))
    assert ray.point_3d() == pytest.approx(at(2, 8, 3), abs=1e-3) and ray.normal_3d() == pytest.approx(at(0, -1, 0))
    assert house.raycast(above, at(3, 6, 3)).normal_3d() is None
    costs = arrays.costs(house.matrix(np.array([below, above]), [above]))
    np.testing.assert_allclose(costs, [[path.length], [0]], atol=1e-6)
    lengths = arrays.lengths(house.paths(arrays.queries(np.array([below, above]), (2, 6))))
    np.testing.assert_allclose(lengths, [0, path.length], atol=1e-6)

    near = arrays.points_3d(house.sample(20, reachable_from=above, max_cost=1))
    assert near.shape == (20, 3) and np.linalg.norm(near - above, axis=1).max() < 1.1
    assert any(vertex == pytest.approx(at(20, 8, 3), abs=1e-3) for vertex in house.navmesh().vertices_3d())
    seen = house.visibility(above)
    assert seen.polygon and seen.polygon_3d(height=3) == [at(a, b, 3) for a, b in seen.polygon]
    assert arrays.points_3d(house.path(at(2, 6, 50), above)).shape == (0, 3)


def test_agents_events_streams_and_packed_frames_are_in_3d(client, house, at):
    guard = types.AgentSpec("guard", at(2, 6, 3), facing=at(0, 1, 5))
    session = client.start(types.SessionRequest(map=house.id, agents=[guard]))
    assert session.frame.agents[0].facing_3d() == at(0, 1, 0)
    session.send([types.SpawnCommand([types.AgentSpec("cook", np.array(at(2, 6, 0)))])])

    frame = session.step(15, [{"type": "move_to", "agent": "guard", "to": at(12, 6, 3)}])
    walker = next(agent for agent in frame.agents if agent.id == "guard")
    assert walker.velocity_3d() == pytest.approx(at(4, 0, 0), abs=0.01)
    assert session.agent("guard").path_3d()[-1] == pytest.approx(at(12, 6, 3))
    packed = next(session.frames(types.StreamOptions(packed=True)))
    for table in (arrays.agents(frame), arrays.agents(packed)):
        np.testing.assert_allclose(table.positions_3d(), [agent.position_3d() for agent in frame.agents], atol=1e-5)
        np.testing.assert_allclose(table.velocities_3d(), [agent.velocity_3d() for agent in frame.agents], atol=1e-5)
        np.testing.assert_allclose(table.facings_3d(), [agent.facing_3d() for agent in frame.agents], atol=1e-5)
    nobody = session.refresh(types.FrameOptions(agents="none"))
    assert arrays.agents(nobody).positions_3d().shape == (0, 3)

    (arrival,) = [event for event in session.step(150).events if event.type == "arrived"]
    assert arrival.position_3d() == pytest.approx(at(12, 6, 3), abs=0.5)
    for duplicate in (copy.deepcopy(arrival), pickle.loads(pickle.dumps(arrival))):
        assert duplicate.position_3d() == arrival.position_3d()


def test_only_a_floors_polygon_takes_heights(client, at):
    ramp = [at(0, 0, 0), at(10, 0, 2), at(10, 10, 2), at(0, 10, 0)]
    crate = [at(4, 4, 1), at(6, 4, 1), at(5, 6, 1)]
    yard = client.upload({"walkable": [{"polygon": ramp}], "obstacles": [{"polygon": crate}]})
    yard.edit(types.MapEdit(put=types.MapItems(areas=[types.Shape(polygon=crate, type="mud")])))
    source = yard.source()
    assert source.walkable[0].polygon_3d() == ramp
    assert source.obstacles[0].polygon == source.areas[0].polygon == [(4, 4), (6, 4), (5, 6)]


def test_a_map_with_no_heights_is_at_height_0(client, at):
    room = client.upload({"walkable": [{"rect": {"min": at(0, 0, 0), "max": at(9, 9, 0)}}]})
    assert room.path(at(1, 2, 1), at(3, 4, 0)).points_3d() == [at(1, 2, 0), at(3, 4, 0)]
    session = client.start(types.SessionRequest(map=room.id, agents=[types.AgentSpec("a", at(1, 2, 0))]))
    assert arrays.agents(session.frame).positions_3d().tolist() == [list(at(1, 2, 0))]


def filled(type_, point, within=()):
    """Values of a type, one for each variant of a union, with every point that they can hold."""
    if type_.item:
        items = filled(type_.item, point, within)
        return items and [items if type_.kind == "list" else {str(n): item for n, item in enumerate(items)}]
    if type_.name == "Point":
        return [point]
    return filled_named(type_.name, point, within)


def filled_named(name, point, within=()):
    if name in UNIONS and within.count(name) < 2:
        variants = ((tag, filled_named(kind, point, (*within, name))) for tag, kind in UNIONS[name].items())
        return [value | {"type": tag} for tag, values in variants for value in values]
    if name not in CONTRACT.structs:
        return []
    fields = ((field.name, filled(field.type, point, within)) for field in CONTRACT.structs[name].fields)
    value = {key: values[0] for key, values in fields if values}
    return [value] if value else []


def test_no_request_has_a_point_that_stays_in_3d():
    points = 0
    for kind in REQUESTS:
        (request,) = filled_named(kind, (1, 2, 3))
        before = json.dumps(request)
        after = json.dumps(sent(request, kind))
        assert after.count("[1, 3]") == before.count("[1, 2, 3]") > 0, kind
        assert json.dumps(request) == before, "the caller's request was changed"
        points += after.count("[1, 3]")
    assert points > 200


def test_every_point_of_a_reply_has_a_3d_method():
    for name in CONTRACT.in_replies & CONTRACT.structs.keys():
        for field in CONTRACT.structs[name].fields:
            assert hasattr(getattr(types, name), f"{field.name}_3d") == ("Point" in field.type.names())


def test_a_height_that_the_caller_gave_is_kept():
    query = types.PathQuery((1, 2, 3), (4, 5, 6), to_height=0)
    assert sent(query) == {"from": [1, 3], "from_height": 2, "to": [4, 6], "to_height": 0}
    route = [(1, 2, 3), (4, 5, 6)]
    assert sent(types.PatrolCommand("a", route))["heights"] == [2, 5]
    assert sent(types.PatrolCommand("a", route, heights=[7, 8]))["heights"] == [7, 8]
    assert "heights" not in sent(types.PatrolCommand("a", route, height=7))


def test_vertices_properties_and_blackboards_are_left_alone():
    own = {"position": [1, 2, 3], "to": [4, 5, 6]}
    agent = types.AgentSpec("a", (1, 2, 3), properties=own, blackboard=own)
    assert sent(agent) == {"id": "a", "position": [1, 3], "height": 2, "properties": own, "blackboard": own}
    assert agent.position_3d() == (1, 2, 3) and "_client_up" not in asdict(agent)
    mesh = {"vertices": [list(corner) for corner in product((0, 1), repeat=3)], "triangles": [[0, 1, 2]]}
    assert sent({"meshes": [mesh]}, "MapDocument") == {"meshes": [mesh]}


def test_bad_points_are_refused_with_their_place(url):
    with pytest.raises(ValueError, match='"y" or "z"'):
        sdk.Client(url, up="x")
    with pytest.raises(ValueError, match="2 starts and 3 ends"):
        arrays.queries(np.zeros((2, 3)), np.zeros((3, 3)))
    with sdk.Client(url) as client:
        room = client.upload({"walkable": [{"rect": {"min": [0, 0], "max": [9, 9]}}]})
        session = client.start(types.SessionRequest(map=room.id))
        with pytest.raises(ValueError, match="/commands/1/goals mixes 2D and 3D points: point 2"):
            session.send([types.StopCommand("a"), types.MoveToCommand("a", goals=[(1, 1), (2, 2), (3, 0, 3)])])
        for point in ((1, 2, 3, 4), "abc", 7, {"x": 1, "y": 2, "z": 3}):
            with pytest.raises(sdk.ApiError) as raised:
                room.path((1, 1), point)
            assert raised.value.pointer == "/to"
