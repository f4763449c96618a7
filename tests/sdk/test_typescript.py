"""The TypeScript SDK, as installed into empty projects, in Node and in a browser."""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest
import scenario
from harness import ROOT, free_port, require, wait_for
from proxy import Proxy
from tools import SDK, run

PACKAGE = SDK / "typescript"
MANUAL = (ROOT / "docs/sdk-typescript.md").read_text() + (PACKAGE / "README.md").read_text()
INSTALL, SERVE_THE_SIEGE = re.findall(r"```sh\n(.*?)\n```", MANUAL, re.DOTALL)
NODE = ("node", "--experimental-websocket")
# Only this SDK has a WebSocket.
CHANNEL = {"acknowledged": ["spawned"], "streamed": ["spawned"], "viewed": ["zombie #1"], "refused": "invalid"}

IMPORTS = """<!doctype html>
<script type="importmap">{"imports": {"navd-client": "./node_modules/navd-client/dist/index.js"}}</script>
"""

# Follows the manual's snippets.
EPILOGUE = """
while (bodies.get("player")?.position.x !== 30) {
  await new Promise((resolve) => setTimeout(resolve, 10));
  moveBodies();
}
await session.delete();
await channel.closed;
console.log(JSON.stringify([stroll.status, corners[0], corners.at(-1), bodies.get("player")?.position]));
"""


def compile_in(folder: Path, **extras: bool) -> None:
    """Also checks types against those of the installed package."""
    options = {"strict": True, "module": "NodeNext", "typeRoots": [str(PACKAGE / "node_modules/@types")]}
    options |= {"skipDefaultLibCheck": True, "types": ["node"], **extras}
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "include": ["examples", "tests"]}))
    run(PACKAGE / "node_modules/.bin/tsc", cwd=folder)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "pack", "--pack-destination", folder, cwd=PACKAGE)
    run("npm", "install", "--no-audit", "--no-fund", next(folder.glob("*.tgz")), cwd=folder)
    (folder / "node_modules/@types").mkdir()
    for name in ("three", "@types/three"):
        (folder / "node_modules" / name).symlink_to(PACKAGE / "node_modules" / name)
    for name in ("examples", "tests"):
        shutil.copytree(PACKAGE / name, folder / name)
    (folder / "tests/manual.ts").write_text("".join(re.findall(r"```ts\n(.*?)```", MANUAL, re.DOTALL)) + EPILOGUE)
    compile_in(folder, skipLibCheck=True)
    return folder


@pytest.fixture
def browse(project, tmp_path):
    """Opens a page of the project through a proxy, and gives the JSON of what an expression there comes to."""
    chromium = os.environ.get("NAVD_CHROMIUM") or shutil.which("chromium")
    require(chromium, "To run it: apt install chromium")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--enable-unsafe-swiftshader", "--window-size=480,400", *["--no-sandbox"] * (os.geteuid() == 0)]

    def report_of(proxy: Proxy, page: str, expression: str, query: str = "") -> bytes:
        script = f"""<script type="module">
          const report = await (async () => {expression})().catch((error) => error.stack);
          await fetch("/report", {{ method: "POST", body: JSON.stringify(report) }});
        </script>"""
        (project / "index.html").write_text(page + script)
        proxy.site = project
        address = f"{proxy.url}/site/index.html{query}"
        with subprocess.Popen([chromium, *flags, address], stderr=subprocess.DEVNULL) as browser:
            try:
                return wait_for(lambda: proxy.reported, "the page's report", 180)
            finally:
                browser.terminate()

    return report_of


@pytest.fixture
def proxy(navd):
    with Proxy(navd.port) as proxy:
        yield proxy
        proxy.shutdown()


def test_the_scenario_in_node(project, check_scenario):
    check_scenario(*NODE, project / "tests/node.js", channel=CHANNEL)


def test_the_scenario_in_a_browser(project, play, browse):
    shutil.copy(scenario.FILE, project)
    playing = '(await import("./tests/scenario.js")).play(await (await fetch("scenario.json")).json(), "/")'
    play(lambda proxy: browse(proxy, IMPORTS, playing), channel=CHANNEL)


@pytest.mark.parametrize(
    "name", [file.name.removesuffix(".test.ts") for file in sorted(PACKAGE.glob("tests/*.test.ts"))]
)
def test_in_node(project, url, name):
    assert re.search(
        r"# pass [1-9]", run(*NODE, "--test-reporter=tap", project / f"tests/{name}.test.js", NAVD_URL=url)
    )


def test_the_manuals_snippets(project, url):
    program = project / "tests/manual.js"
    program.write_text(program.read_text().replace("http://127.0.0.1:7878", url))
    status, *points = json.loads(run(*NODE, program, cwd=ROOT).splitlines()[-1])
    assert status == "complete"
    for point, expected in zip(points, [(28, 0, 12), (28, 3.3, 12), (30, 3.3, 10)], strict=True):
        assert (point["x"], point["y"], point["z"]) == pytest.approx(expected, abs=0.001)


def test_a_page_on_another_origin_is_told_what_the_server_needs(proxy, url, browse):
    asking = f'new (await import("navd-client")).Client("{url}", {{ retries: 0 }}).map("any")'
    assert f"give it --cors-origin {proxy.url}" in json.loads(browse(proxy, IMPORTS, asking))


def served_siege() -> tuple[str, str]:
    """The page and its script. The server ends when its input is closed."""
    address = f"127.0.0.1:{free_port()}"

    def get(path: str) -> str | None:
        with suppress(OSError), urlopen(f"http://{address}/{path}") as reply:
            return reply.read().decode()

    with subprocess.Popen(f"{SERVE_THE_SIEGE} -- --serve={address}", shell=True, cwd=PACKAGE, stdin=subprocess.PIPE):
        return wait_for(lambda: get(""), "the siege's page"), wait_for(lambda: get("siege.js"), "the siege's script")


def test_the_siege(project, proxy, browse):
    page, script = served_siege()
    assert 'src="siege.js"' in page and "var FrameBuffer" in script
    # The same sources, bundled with the test so that it can look into their scene.
    bundle = [PACKAGE / "node_modules/.bin/esbuild", "tests/siege.js", "--bundle", "--format=esm", "--outfile=siege.js"]
    run(*bundle, cwd=project)
    report = json.loads(browse(proxy, page, '(await import("./siege.js")).play()', "?navd=/"))
    assert report == {
        "floors": [0, 3, 6],
        "broken": ["lower", "upper"],
        "mostOffGround": pytest.approx(0, abs=0.01),
        "bitten": True,
        "green": True,
        "left": 23,
        "bodies": 24,
    }


def test_the_example_runs_once_installed_as_the_manual_says(git_url, check_example, tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    quietly = {"npm_config_audit": "false", "npm_config_fund": "false", "npm_config_prefer_offline": "true"}
    run("bash", "-ec", INSTALL.replace("REPOSITORY", git_url), cwd=tmp_path, **quietly)
    assert [package.name for package in (tmp_path / "node_modules").glob("[!.]*")] == ["navd-client"]
    (tmp_path / "examples").mkdir()
    shutil.copy(PACKAGE / "examples/quickstart.ts", tmp_path / "examples")
    compile_in(tmp_path)
    check_example("node", tmp_path / "examples/quickstart.js")
