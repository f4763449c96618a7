"""The Python SDK, as installed into empty environments."""

import asyncio
import re
import runpy
import sys
import threading
from pathlib import Path

import httpx
import navd as sdk
import numpy as np
import pytest
from generator.python import blocking
from harness import ROOT, wait_for
from navd import arrays
from navd.types import AgentSpec, FrameOptions, MoveToCommand, SessionRequest, StreamOptions
from scenario import SCENARIO
from tools import SDK, TARGET, run

PACKAGE = SDK / "python"
MANUAL = (ROOT / "docs/sdk-python.md").read_text("utf-8")
FROM_CHECKOUT, FROM_GIT = re.findall(r'^pip install "(.*)"$', MANUAL, re.M)
# More than httpx's pool holds by default.
MANY_STREAMS = 120


def environment_with(requirement: str, folder: Path) -> Path:
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    python = folder / "bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", requirement, cwd=ROOT)
    return python


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Has the wheel, built from the source distribution."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--outdir", folder, PACKAGE)
    return environment_with(f"{next(folder.glob('*.whl'))}[numpy]", folder / "venv")


def test_the_scenario_with_the_async_client(python, check_scenario):
    check_scenario(python, PACKAGE / "tests/scenario.py")


def test_the_scenario_with_the_blocking_client(python, check_scenario, tmp_path):
    source = blocking("scenario.py", (PACKAGE / "tests/scenario.py").read_text()).replace("asyncio.run", "")
    (tmp_path / "scenario.py").write_text(source)
    check_scenario(python, tmp_path / "scenario.py")


def test_the_example_runs_from_a_git_install_without_numpy(git_url, check_example, tmp_path):
    python = environment_with(FROM_GIT.replace("REPOSITORY", git_url), tmp_path / "venv")
    check_example(python, PACKAGE / "examples/quickstart.py")


def test_the_manuals_snippets_check_and_print_what_they_say(url, tmp_path):
    pages = MANUAL + (PACKAGE / "README.md").read_text("utf-8")
    source = "\n".join(re.findall(r"^```python\n(.*?)^```", pages, re.M | re.S))
    program, addresses = re.subn(r'(?<=Client\(")http://127.0.0.1:7878', url, source)
    assert addresses == source.count("Client("), "every client must be pointed at the test's server"
    (tmp_path / "manual.py").write_text(program)
    printed = run(environment_with(FROM_CHECKOUT, tmp_path / "venv"), tmp_path / "manual.py", cwd=ROOT)
    assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", source) != []
    run("mypy", "--strict", "--cache-dir", TARGET / "mypy", tmp_path / "manual.py", cwd=ROOT, MYPYPATH="sdk/python/src")


def test_arrays_go_in_and_come_out(url):
    with sdk.Client(url) as client:
        yard = client.upload(SCENARIO["map"])
        starts = np.array([[2, 2], [12, 15]], np.float32)
        paths = yard.paths(arrays.queries(starts, np.array([5, 2]), radius=np.float32(0.5), snap=0))
        assert arrays.lengths(paths).tolist() == [3, np.inf]
        assert arrays.points(paths.results[0]).tolist() == [[2, 2], [5, 2]]
        assert arrays.points(paths.results[1]).shape == (0, 2)
        assert arrays.costs(yard.matrix(starts, [(5, 2)])).tolist() == [[3], [np.inf]]
        costs, directions = arrays.flow(yard.flow_field(starts[:1] + 1))
        assert costs.shape == (15, 20) and directions.shape == (15, 20, 2)
        assert costs[1, 1] == 0 and costs[7, 5] == np.inf and directions[1, 2].tolist() == [-1, 0]

        agents = [AgentSpec("a", starts[0]), AgentSpec("b", (26, 27), height=2, brain="zombie")]
        session = client.start(SessionRequest(map=yard.id, agents=agents))
        plain = arrays.agents(session.step(10, [MoveToCommand("a", to=np.array([8, 3]))]))
        packed = arrays.agents(session.refresh(FrameOptions(packed=True)))
        assert packed.ids == plain.ids == ["a", "b"]
        for column in ("states", "teams", "levels"):
            assert getattr(packed, column).tolist() == getattr(plain, column).tolist()
        for column in ("positions", "velocities", "facings", "health", "radii", "heights", "stunned"):
            np.testing.assert_allclose(getattr(packed, column), getattr(plain, column), atol=1e-5)
        assert arrays.agents(session.refresh(FrameOptions(agents="none", packed=True))).positions.shape == (0, 2)

        flat = client.upload({"walkable": SCENARIO["map"]["obstacles"][:1]})
        session = client.start(SessionRequest(map=flat.id, agents=[AgentSpec("a", (12, 15))]))
        for is_packed in (False, True):
            assert arrays.agents(session.refresh(FrameOptions(packed=is_packed))).heights is None


def test_the_survival_match_is_won_after_a_break_in(url, capsys):
    example = ROOT / "examples/survival.py"
    with sdk.Client(url) as client:
        runpy.run_path(str(example))["play"](client)
    *waves, end = capsys.readouterr().out.splitlines()
    assert len(waves) == 3 and "broken: []" not in waves[-1] and "survived" in end
    assert len(example.read_text().splitlines()) < 150


def test_the_evacuation_brings_everyone_down_the_stairs(url, capsys):
    example = runpy.run_path(str(ROOT / "examples/evacuation.py"))
    with sdk.Client(url) as client:
        out, trails = example["evacuate"](client)
    assert len(out) == 300 and out.keys() == trails.keys()
    for id, trail in trails.items():
        points = np.array([point for _, point in trail])
        x, y, z = points.T
        assert y[0] == pytest.approx(3 * int(id[0]), abs=0.2) and y[-1] == pytest.approx(0, abs=1e-3)
        assert np.linalg.norm(points[-1] - example["STREET"]) < 3
        assert np.abs(np.diff(y)).max() < 0.7, f"{id} fell"
        between_floors = np.abs(y - 3 * np.round(y / 3)) > 0.1
        assert (x[between_floors] > 21.5).all() and (z[between_floors] < 3.2).all(), f"{id} left the stairwell"
    # A level passage as wide as the stairs would let about 2.3 a second through.
    assert 300 / 2.3 < max(out.values()) < 400
    example["report"](out)
    assert capsys.readouterr().out.count("75 of 75 are out") == 4


def test_open_streams_leave_room_for_blocking_calls(url):
    with sdk.Client(url, timeout=10, retries=0) as client:
        session = client.start(SessionRequest(map=client.upload(SCENARIO["map"]).id))
        streams = [session.frames() for _ in range(MANY_STREAMS)]
        assert {next(stream).tick for stream in streams} == {0}
        assert session.step(3).tick == 3
        assert {next(stream).tick for stream in streams} == {3}


def test_open_streams_leave_room_for_async_calls_which_keep_their_limit(navd, url):
    async def watch():
        async with sdk.AsyncClient(url, timeout=10, retries=0, limits=httpx.Limits(max_connections=2)) as client:
            session = await client.start(SessionRequest(map=(await client.upload(SCENARIO["map"])).id))
            streams = [session.frames() for _ in range(MANY_STREAMS)]
            assert {frame.tick for frame in await asyncio.gather(*map(anext, streams))} == {0}
            await asyncio.gather(*(session.path((2, 2), (5, 2)) for _ in range(30)))
            assert navd.metric("connections") < MANY_STREAMS + 10
            assert (await session.step(3)).tick == 3
            assert {frame.tick for frame in await asyncio.gather(*map(anext, streams))} == {3}
        wait_for(lambda: navd.metric("streams") == 0, "closing the client to end its streams")

    asyncio.run(watch())


def test_a_snapshot_past_the_limit_on_bodies_is_restored(launch):
    limit = 1 << 20
    with sdk.Client(f"http://127.0.0.1:{launch('--limit', f'body_bytes={limit}').port}") as client:
        field = client.upload({"walkable": [{"rect": {"min": [0, 0], "max": [99, 99]}}]})
        crowd = [AgentSpec(str(index), point) for index, point in enumerate(field.sample(3000, radius=0.4).points)]
        session = client.start(SessionRequest(map=field.id, agents=crowd, durable=False))
        snapshot = session.snapshot()
        assert len(snapshot) > limit
        assert client.restore(snapshot).frame.hash == session.frame.hash


def test_every_call_that_gives_a_frame_takes_a_view(url):
    with sdk.Client(url) as client:
        view = FrameOptions(packed=True)
        request = SessionRequest(map=client.upload(SCENARIO["map"]).id, agents=[AgentSpec("a", (2, 2))])
        session = client.start(request, view=view)
        opened, restored = client.session(session.id, view), client.restore(session.snapshot(), view=view)
        for frame in (session.frame, opened.frame, restored.frame, session.set_clock("manual", view)):
            assert frame.packed.ids == ["a"]


def test_an_upload_if_absent_replaces_nothing(url):
    with sdk.Client(url) as client:
        yard = client.upload(SCENARIO["map"], "yard", if_absent=True)
        with pytest.raises(sdk.ApiError) as raised:
            client.upload(SCENARIO["map"], "yard", if_absent=True)
        assert raised.value.status == 412 and yard.refresh().revision == 1


def test_a_stream_and_a_step_outlast_a_restart(navd, url):
    with sdk.Client(url, retries=20) as client:
        session = client.start(SessionRequest(map=client.upload(SCENARIO["map"]).id, agents=[AgentSpec("a", (2, 2))]))
        frames = session.frames(StreamOptions(after=0))
        assert next(frames).tick == 0
        navd.kill()
        restart = threading.Timer(0.3, navd.start)
        restart.start()
        stepped = session.step(90, [MoveToCommand("a", to=(4, 2))])
        restart.join()
        assert stepped.events and next(frames).events == stepped.events
        session.delete()
        assert list(frames) == []


def test_a_server_that_is_not_there_leaves_no_doubt(navd, url):
    navd.kill()
    with sdk.Client(url, retries=1) as client, pytest.raises(sdk.NetworkError, match=url) as raised:
        client.upload(b"{}")
    assert not raised.value.in_doubt
