"""The README's and the manual's examples work as written, and their links lead somewhere."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ROOT, require

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def requests(page: Path) -> list[str]:
    """The blocks of curl commands that need none of the reader's own files."""
    scripts = [block for block in blocks(page, "sh") if block.startswith("curl")]
    return [script for script in scripts if all((ROOT / file).exists() for file in re.findall(r" @(\S+)", script))]


@pytest.fixture
def run(navd):
    """Runs a script against a server of its own, and gives the replies."""
    require(shutil.which("curl"), "curl is missing. To install it: apt install curl")

    def run_script(script: str) -> list[str]:
        strict = 'set -e; curl() { command curl -sS --noproxy "*" --fail-with-body "$@"; echo; }\n'
        script = strict + script.replace("localhost:7878", f"127.0.0.1:{navd.port}")
        done = subprocess.run(["bash", "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr
        return done.stdout.splitlines()

    return run_script


def test_the_readme_leads_to_a_path_and_a_bite(run):
    script, _ = requests(ROOT / "README.md")
    _, path, _, frame = map(json.loads, run(script))
    assert path["status"] == "complete"
    assert "attacked" in [event["type"] for event in frame["events"]]
    assert next(agent for agent in frame["agents"] if agent["id"] == "you")["health"] < 100


def test_the_readme_leads_to_the_roof(run):
    _, path = map(json.loads, run(requests(ROOT / "README.md")[1]))
    assert path["status"] == "complete" and path["heights"][-1] == pytest.approx(3.3)


@pytest.mark.parametrize("page", [page for page in PAGES[1:] if requests(page)], ids=lambda page: page.name)
def test_a_pages_requests_succeed(navd, run, page):
    navd.ok("PUT", "/v1/maps/village", (ROOT / "examples/village.json").read_bytes())
    navd.ok("PUT", "/v1/maps/yard", {"walkable": [{"rect": {"min": [0, 0], "max": [40, 30]}}]})
    assert run("".join(requests(page)))


def test_the_manuals_map_and_edit_shut_the_depots_door(navd):
    document, trigger, edit = map(json.loads, blocks(ROOT / "docs/maps.md", "json"))
    ends = {"from": [2, 2], "from_level": 1, "to": [28, 2]}
    assert navd.ok("PUT", "/v1/maps/depot", document)["warnings"] == []
    assert navd.ok("POST", "/v1/maps/depot/path", ends)["status"] == "complete"
    navd.ok("PATCH", "/v1/maps/depot", trigger)
    navd.ok("PATCH", "/v1/maps/depot", edit)
    assert navd.ok("POST", "/v1/maps/depot/path", ends)["status"] == "partial"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
