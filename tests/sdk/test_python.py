"""The Python SDK, as installed into empty environments."""

import runpy
import sys
import threading
from pathlib import Path

import navd as sdk
import numpy as np
import pytest
from generator.python import blocking
from navd import arrays
from navd.types import AgentSpec, FrameOptions, MoveToCommand, SessionRequest, StreamOptions
from scenario import SCENARIO
from tools import SDK, run

PACKAGE = SDK / "python"


def environment_with(requirement: str, folder: Path) -> Path:
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    python = folder / "bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", requirement)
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
    python = environment_with(f"navd-client @ git+{git_url}#subdirectory=sdk/python", tmp_path / "venv")
    check_example(python, PACKAGE / "examples/quickstart.py")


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
    example = SDK.parent / "examples/survival.py"
    with sdk.Client(url) as client:
        runpy.run_path(str(example))["play"](client)
    *waves, end = capsys.readouterr().out.splitlines()
    assert len(waves) == 3 and "broken: []" not in waves[-1] and "survived" in end
    assert len(example.read_text().splitlines()) < 150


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
