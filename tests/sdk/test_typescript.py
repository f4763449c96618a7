"""The TypeScript SDK, as installed into empty projects, in Node and in a browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import scenario
from harness import require, wait_for
from tools import SDK, run

PACKAGE = SDK / "typescript"
# Only this SDK has a WebSocket.
CHANNEL = {"acknowledged": ["spawned"], "streamed": ["spawned"], "viewed": ["zombie #1"], "refused": "invalid"}

PAGE = """<!doctype html>
<script type="importmap">{"imports": {"navd-client": "./node_modules/navd-client/dist/index.js"}}</script>
<script type="module">
  import { play } from "./tests/scenario.js";
  const report = await play(await (await fetch("scenario.json")).json(), "/").catch((error) => error.stack);
  await fetch("/report", { method: "POST", body: JSON.stringify(report) });
</script>
"""


def project_with(package: Path, folder: Path) -> Path:
    """Also checks the example's and the scenario's types against those of the installed package."""
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "pack", "--pack-destination", folder, cwd=package)
    run("npm", "install", "--no-audit", "--no-fund", next(folder.glob("*.tgz")), cwd=folder)
    for name in ("examples", "tests"):
        shutil.copytree(PACKAGE / name, folder / name)
    options = {"strict": True, "module": "NodeNext", "typeRoots": [str(PACKAGE / "node_modules/@types")]}
    options["skipDefaultLibCheck"] = True
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(PACKAGE / "node_modules/.bin/tsc", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return project_with(PACKAGE, tmp_path_factory.mktemp("packed"))


def test_the_scenario_in_node(project, check_scenario):
    check_scenario("node", "--experimental-websocket", project / "tests/node.js", channel=CHANNEL)


def test_the_scenario_in_a_browser(project, play, tmp_path):
    chromium = os.environ.get("NAVD_CHROMIUM") or shutil.which("chromium")
    require(chromium, "To run it: apt install chromium")
    (project / "index.html").write_text(PAGE)
    shutil.copy(scenario.FILE, project)
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)

    def browse(proxy):
        proxy.site = project
        with subprocess.Popen([chromium, *flags, f"{proxy.url}/site/index.html"], stderr=subprocess.DEVNULL) as browser:
            try:
                return wait_for(lambda: proxy.reported, "the page's report")
            finally:
                browser.terminate()

    play(browse, channel=CHANNEL)


def test_the_example_runs_from_a_git_clone(git_url, check_example, tmp_path):
    """npm cannot install from a folder within a repository."""
    run("git", "clone", git_url, tmp_path / "clone")
    package = tmp_path / "clone/sdk/typescript"
    run("npm", "ci", "--no-audit", "--no-fund", "--prefer-offline", "--ignore-scripts", cwd=package)
    (tmp_path / "project").mkdir()
    check_example("node", project_with(package, tmp_path / "project") / "examples/quickstart.js")
