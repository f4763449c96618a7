"""The commands that need no server."""

import json
import os
import pty
import re
import shlex
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from harness import BINARY, ROOT

ROOM = {
    "walkable": [{"rect": {"min": [-10, 0], "max": [10, 10]}}],
    "obstacles": [{"id": "wall", "rect": {"min": [-1, 0], "max": [1, 5]}}],
}


@pytest.fixture
def run(tmp_path):
    """Runs navd in a folder that holds room.json and the examples, and checks its exit code."""
    (tmp_path / "room.json").write_text(json.dumps(ROOM))
    (tmp_path / "examples").symlink_to(ROOT / "examples")

    def command(line, code=0, stdin=""):
        words = [os.path.abspath(BINARY), *shlex.split(line)]
        done = subprocess.run(words, cwd=tmp_path, input=stdin, capture_output=True, text=True, timeout=60)
        assert done.returncode == code, done.stderr
        return done

    return command


def test_the_documented_commands_run(run, tmp_path):
    page = (ROOT / "docs/cli.md").read_text()
    lines = re.findall(r"^navd ([^>\n]+)", page, re.MULTILINE)
    assert len(lines) >= 9
    for line in lines:
        assert run(line).stdout
    scenario = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    frames = run("simulate - --every 600", stdin=json.dumps({**scenario, "map": "examples/" + scenario["map"]})).stdout
    assert json.loads(frames)["tick"] == 600
    assert not (tmp_path / "navd.db").exists()


def test_bake_summarises_and_converts(run, tmp_path):
    assert "area      190\n" in run("bake -", stdin=json.dumps(ROOM)).stdout
    summary = json.loads(run("bake room.json --scale 2 --source big.json -o mesh.GeoJSON --json").stdout)
    assert summary["stats"]["area"] == pytest.approx(760)
    for name in ["big.json", "mesh.GeoJSON"]:
        assert json.loads(run(f"bake {name} --json").stdout)["stats"]["area"] == pytest.approx(760)


def test_companions_are_found_beside_the_file(run, tmp_path):
    folder = tmp_path / "cartes é"
    folder.mkdir()
    (folder / "lab.yaml").write_text("image: /elsewhere/lab.pgm\nresolution: 0.5\norigin: [0, 0, 0]\n")
    assert "lab.pgm" in run("bake 'cartes é/lab.yaml'", code=3).stderr
    (folder / "Lab.PGM").write_text("P2 2 2 255 255 255 255 0\n")
    assert "area      0.75\n" in run("bake 'cartes é/lab.yaml'").stdout


def test_guesses_are_reported_unless_quiet(run):
    assert "`Walls`" in run("bake examples/crypt.tmx").stderr
    assert run("bake examples/crypt.tmx --quiet").stderr == ""


def test_a_path_is_printed_and_its_status_is_the_exit_code(run):
    lines = run("path room.json --from -5,2 --to '[5, 2]'").stdout.splitlines()
    assert lines == ["complete: length 12, cost 12", "-5,2", "-1,5", "1,5", "5,2"]
    assert json.loads(run("path room.json --from -5,2 --to 50,2 --json", code=4).stdout)["status"] == "partial"
    assert "then by stairs" in run("path examples/crypt.tmx --from 200,120 --to 40,40 --to-level 1").stdout


@pytest.mark.parametrize("graph", ["navmesh", "grid", "hex", "waypoints"])
def test_every_graph_is_drawn_with_a_path(run, tmp_path, graph):
    for name in ["a.png", "a.svg"]:
        run(f"render room.json -o {name} --graph {graph} --from -5,2 --to 5,2 --size 400")
    assert struct.unpack(">I", (tmp_path / "a.png").read_bytes()[16:20]) == (400,)
    assert {"from", "to", "wall"} <= {element.text for element in ElementTree.parse(tmp_path / "a.svg").iter()}


@pytest.mark.parametrize(
    ("line", "code", "mention"),
    [
        ("bake absent.json", 1, "absent.json"),
        ("bake room.json -o absent/a.svg", 1, "absent/a.svg"),
        ("bake room.json -o ./room.json", 1, "over the input"),
        ("path room.json", 2, "--from"),
        ("path room.json --from 1,2,3 --to 1,1", 2, "two numbers"),
        ("render room.json -o a.gif", 2, ".png or .svg"),
        ("bake room.json --limit cell=1", 2, "cells"),
        ("bake room.json --limit vertices=3", 3, "`vertices`"),
        ("bake room.json -o a.svg -o a.obj --graph grid", 3, "navmesh"),
        ("simulate room.json", 3, "this is a map"),
    ],
)
def test_a_failure_has_its_code_and_writes_nothing(run, tmp_path, line, code, mention):
    assert mention in run(line, code).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["examples", "room.json"]
    assert json.loads((tmp_path / "room.json").read_text()) == ROOM


def test_an_error_as_json_has_its_pointer(run):
    scenario = {"map": "room.json", "steps": [{}, {"commands": [{"type": "stop", "agnet": "a"}]}]}
    error = json.loads(run("simulate - --json", code=3, stdin=json.dumps(scenario)).stdout)["error"]
    assert error["pointer"] == "/steps/1/commands/0/agnet" and "`agent`" in error["detail"]


def test_a_scenario_runs_as_it_would_on_a_server(run, navd):
    frames = [json.loads(line) for line in run("simulate examples/raid.json --every 250").stdout.splitlines()]
    assert [frame["tick"] for frame in frames] == [250, 500, 720]
    assert [event["seq"] for frame in frames for event in frame["events"]] == list(range(1, frames[-1]["seq"] + 1))

    scenario = json.loads((ROOT / "examples/raid.json").read_text())
    steps = scenario.pop("steps")
    navd.ok("PUT", "/v1/maps/village", (ROOT / "examples/village.json").read_bytes())
    navd.ok("PUT", "/v1/sessions/raid", {**scenario, "map": "village"})
    assert [navd.ok("POST", "/v1/sessions/raid/step", step) for step in steps][-1]["hash"] == frames[-1]["hash"]


def test_a_scenario_is_warned_of_names_that_match_nothing(run, tmp_path):
    (tmp_path / "yard.json").write_text(json.dumps({"walkable": [{"rect": {"min": [0, 0], "max": [9, 9]}}]}))
    scenario = {
        "map": "yard.json",
        "agents": [{"id": "a", "position": [1, 1], "avoid": ["lava"]}],
        "steps": [{"commands": [{"type": "set_teams", "teams": {"players": {"allies": ["tael"]}}}]}],
    }
    (tmp_path / "walk.json").write_text(json.dumps(scenario))
    said = run("simulate walk.json").stderr
    assert "/agents/0/avoid/0" in said
    assert "/steps/0/commands/0/teams/players/allies/0" in said


@pytest.mark.parametrize("ticks", [0, 5, 730])
def test_a_run_ends_at_the_tick_asked_for(run, tmp_path, ticks):
    summary = json.loads(run(f"simulate examples/raid.json --ticks {ticks} -o a.jsonl --picture a.svg --json").stdout)
    written = [json.loads(line)["tick"] for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    assert (summary["tick"], written) == (ticks, list(range(1, ticks + 1)) or [0])


def test_a_reader_that_stops_early_is_no_failure():
    words = [BINARY, "simulate", ROOT / "examples/raid.json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_the_commands_take_a_3d_level(run, tmp_path):
    assert "heights   0 to 4.2" in run("bake examples/keep.obj -o floor.glb").stdout
    ends = "--from 28,12 --from-height 0 --to 28,12 --to-height 3.3 --radius 0.4"
    assert run(f"path floor.glb {ends}").stdout.endswith("height 3.3\n")
    run(f"path examples/keep.obj {ends} --max-step 0.25", code=4)
    scenario = {
        "map": "examples/keep.obj",
        "import": {"obstacles": "crates"},
        "agents": [{"id": "a", "position": [6.5, 20]}],
        "steps": [{"commands": [{"type": "move_to", "agent": "a", "to": [28, 12], "to_height": 3.3}], "ticks": 450}],
    }
    frame = json.loads(run("simulate - --every 450", stdin=json.dumps(scenario)).stdout)
    assert frame["agents"][0]["height"] == pytest.approx(3.3)


def test_progress_shows_on_a_terminal(tmp_path):
    screen, terminal = pty.openpty()
    words = [BINARY, "simulate", ROOT / "examples/raid.json", "--ticks", "100000000", "--picture", tmp_path / "a.svg"]
    with subprocess.Popen(words, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"/100000000" not in shown:
                shown += os.read(screen, 4096)
        finally:
            process.kill()
            os.close(screen)
    assert b"simulating" in shown


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completions_know_flags_and_their_values(run, shell):
    script = run(f"completions {shell}").stdout
    assert "min-height" in script and "waypoints" in script
