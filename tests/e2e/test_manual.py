"""The README's and the manual's examples work as written, and their links lead somewhere.

A page's `sh` blocks run in order, against an empty server. A `json reply` block is an excerpt of the last line that the
block before it printed. Every other block is in one of the lists below. tests/sdk runs those of the SDKs' own pages.
"""

import contextlib
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
from decimal import Decimal

import pytest
from harness import BINARY, ROOT, environment, require
from pages import anchors, blocks, leads_somewhere, links, shows
from scenes import MATCH, start_match

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = {page.name: page for page in [ROOT / "README.md", *MANUAL] if not page.name.startswith("sdk-")}

# By page and kind: the test that takes every such block.
TESTED_APART = {
    ("brains.md", "json"): "test_the_brains_run_and_a_slip_is_refused_as_shown",
    ("cli.md", "json"): "test_the_scenario_runs",
    ("paths.md", "rust"): "navgen's doctests",
    ("production.md", "sql"): "test_the_query_lists_the_sessions_that_have_a_log",
    ("sessions.md", "python"): "test_the_python_unpacks_a_frame",
}

# By page and first words: why the block cannot run here.
NOT_RUN = {
    ("README.md", "cargo run --release"): "It builds navd and runs these very tests.",
    ("sdks.md", "cargo run --release -- openapi"): "It rewrites the checkout. Other tests hold its output current.",
    ("production.md", "navd serve --listen 0.0.0.0"): "It listens beyond loopback. Its flags are checked.",
    ("cluster.md", "export NAVD_DATABASE="): "It needs the reader's own hosts. Its flags are checked.",
    ("cluster.md", "pool_mode = session"): "It is part of a file. test_postgres.py runs PgBouncer with such settings.",
    ("cluster.md", "export NAVD_API_KEY="): "It needs a Docker engine. test_compose.py checks the file.",
}

SHELL = f"""set -e
curl() {{ command curl -sS --noproxy "*" --fail-with-body "$@" && echo; }}
navd() {{ {shlex.quote(os.path.abspath(BINARY))} "$@"; }}
"""


def texts(name, kind):
    return [block.text for block in blocks(PAGES[name]) if block.kind == kind]


def is_excused(name, block):
    return any(name == page and block.text.startswith(start) for page, start in NOT_RUN)


@pytest.fixture
def run(navd, tmp_path):
    """Runs a script in a folder that holds the examples, and gives the last line that it printed."""
    require(shutil.which("curl"), "curl is missing. To install it: apt install curl")
    folder = tmp_path / "reader"
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("node_modules"))

    def run_script(script):
        command = ["bash", "-c", SHELL + script.replace("localhost:7878", f"127.0.0.1:{navd.port}")]
        done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, script + done.stdout[-2000:] + done.stderr
        # These come with the status 200.
        assert not re.search(r'"(command_rejected|unknown_type|unknown_team|\w+_adrift)"', done.stdout), done.stdout
        return done.stdout.strip().rpartition("\n")[2]

    return run_script


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if blocks(page)])
def test_a_pages_commands_run_and_reply_as_shown(run, name):
    printed = ""
    for block in blocks(PAGES[name]):
        if is_excused(name, block):
            for line in re.findall(r"^navd [^#\n]+", block.text, re.M):
                run(f"KEY=secret; {line} --help")
        elif block.kind == "sh":
            printed = run(block.text)
        elif block.kind == "json reply":
            reply = json.loads(printed.removeprefix("data: "))
            assert shows(json.loads(block.text, parse_float=Decimal), reply), f"{block.text}is not in\n{printed}"
        else:
            assert (name, block.kind) in TESTED_APART, f"nothing tests this block:\n{block.text}"


def test_each_exception_is_for_a_block_that_exists():
    for name, start in NOT_RUN:
        assert sum(block.text.startswith(start) for block in blocks(PAGES[name])) == 1, (name, start)
    for name, kind in TESTED_APART:
        assert texts(name, kind), (name, kind)


def test_the_guides_replay_has_the_same_hash(navd, run):
    scripts = texts("guide.md", "sh")
    replay = next(at for at, script in enumerate(scripts) if "/sessions/replay/step" in script)
    run("".join(scripts[: replay + 1]))
    original, replayed = (navd.ok("GET", f"/v1/sessions/{name}") for name in ["siege", "replay"])
    assert replayed["hash"] == original["hash"]


def test_the_brains_run_and_a_slip_is_refused_as_shown(navd):
    sergeant, set_blackboard, coward, guard, sentry, problem = map(json.loads, texts("brains.md", "json"))
    navd.ok("PUT", "/v1/maps/room", {"walkable": [{"rect": {"min": [0, 0], "max": [60, 30]}}]})
    agents = [
        sentry,
        {"id": "sergeant", "brain": "sergeant", "position": [30, 28]},
        {"id": "coward", "brain": "coward", "position": [50, 5]},
        {"id": "wolf", "brain": "external", "team": "wolves", "position": [47, 5]},
    ]
    start = {"map": "room", "brains": {"sergeant": sergeant, "coward": coward, "guard": guard}, "agents": agents}
    navd.ok("PUT", "/v1/sessions/all", start)
    frame = navd.ok("POST", "/v1/sessions/all/step", {"ticks": 180, "commands": [set_blackboard]})
    guarding, leading, fleeing, _ = frame["agents"]
    assert guarding["state"] == "patrol" and guarding["position"][0] > 5
    assert leading["position"] == pytest.approx([30, 15], abs=0.5)
    assert fleeing["position"][0] > 52
    assert navd.ok("GET", f"/v1/sessions/all/agents/{sentry['id']}")["brain"]["blackboard"]["shout_range"] == 40

    guard["root"]["transitions"][0]["to"] = "figth"
    assert shows(problem, navd.refusal("POST", "/v1/sessions", start))


def test_the_scenario_runs(run):
    (scenario,) = texts("cli.md", "json")
    frame = json.loads(
        run(f"echo {shlex.quote(scenario)} > examples/s.json; navd simulate examples/s.json --every 600")
    )
    assert frame["tick"] == 600 and "unreachable" in [event["type"] for event in frame["events"]]


def test_the_query_lists_the_sessions_that_have_a_log(navd):
    (query,) = texts("production.md", "sql")
    start_match(navd)
    navd.ok("POST", MATCH + "/step")
    for end, listed in [(navd.kill, [("match",)]), (navd.stop, [])]:
        end()
        with contextlib.closing(sqlite3.connect(navd.database)) as database:
            assert database.execute(query).fetchall() == listed
        navd.start()
        navd.ok("GET", MATCH)


def test_the_python_unpacks_a_frame(navd, run):
    (code,) = texts("sessions.md", "python")
    run("".join(texts("sessions.md", "sh")))
    exec(code, defined := {})
    unpacked = defined["positions"](navd.ok("GET", "/v1/sessions/match?packed=true")["packed"])
    agents = navd.ok("GET", "/v1/sessions/match")["agents"]
    assert unpacked == [pytest.approx(agent["position"], abs=1e-4) for agent in agents]


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", ROOT / "tests/README.md", *MANUAL, *sorted(ROOT.glob("sdk/*/README.md"))],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_links_lead_to_files_and_headings(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links(ROOT / "README.md"))


def test_a_wrong_excerpt_or_link_is_noticed(tmp_path):
    reply = {"length": 4.246, "cells": [1, 2, 3]}
    assert shows({"length": Decimal("4.25"), "cells": [1, "..."]}, reply)
    for wrong in [{"length": Decimal("4.24")}, {"length": 4}, {"cost": None}, {"cells": [1]}, {"cells": ["...", 2]}]:
        assert not shows(wrong, reply)

    page = tmp_path / "page.md"
    page.write_text("# How `move_to` ends\n## Twice\n## Twice\n```sh\n# A comment\n```\n")
    assert anchors(page) == {"how-move_to-ends", "twice", "twice-1"}
    assert not leads_somewhere(page, "#a-comment") and not leads_somewhere(page, "other.md")
