"""A real navd for each test, and the checks that every SDK goes through."""

import shutil

import pytest
import scenario
from harness import ROOT, Navd
from proxy import Proxy
from tools import run


@pytest.fixture
def launch(tmp_path):
    servers = []

    def start(*flags):
        servers.append(Navd(str(tmp_path / "navd.db"), tmp_path / "navd.log", *flags))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        assert "panicked" not in server.log.read_text()


@pytest.fixture
def navd(launch):
    return launch()


@pytest.fixture
def url(navd):
    return f"http://127.0.0.1:{navd.port}"


@pytest.fixture
def play(launch):
    """Checks the report that a function gets by playing the scenario through the proxy that it is given."""
    navd = launch("--api-key", scenario.KEY).with_key(scenario.KEY)
    expected = scenario.expected_report(navd)
    with Proxy(navd.port) as proxy:
        yield lambda driver, **extras: scenario.check(driver(proxy), expected | extras, proxy, navd)
        proxy.shutdown()


@pytest.fixture
def check_scenario(play):
    """Checks a program that plays the scenario."""
    return lambda *command, **extras: play(lambda proxy: run(*command, scenario.FILE, proxy.url), **extras)


@pytest.fixture
def check_example(url):
    """Checks a quickstart program."""

    def check(*command):
        lines = run(*command, ROOT / "examples/village.json", url).lower().splitlines()
        assert lines[0].startswith("complete path of length 8.") and len(lines) > 2 and lines[-1] == "arrived"

    return check


@pytest.fixture(scope="session")
def git_url(tmp_path_factory):
    """A repository of the project as it is now, committed or not."""
    copy = tmp_path_factory.mktemp("repository")
    unwanted = shutil.ignore_patterns(".git", "target", "node_modules")
    shutil.copytree(ROOT, copy, ignore=unwanted, dirs_exist_ok=True)
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "--all"], [*identity, "commit", "--message", "All"]):
        run("git", *arguments, cwd=copy)
    return f"file://localhost{copy}"
