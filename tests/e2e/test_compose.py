"""docker-compose.yml, as far as it can be checked with no Docker engine."""

import json
import os
import shutil
import subprocess

from harness import BINARY, ROOT, require

SECRETS = {"NAVD_API_KEY": "key-from-the-user", "POSTGRES_PASSWORD": "password-from-the-user"}


def works(program):
    return shutil.which(program[0]) and subprocess.run([*program, "version"], capture_output=True).returncode == 0


def services(*flags, **variables):
    environment = {"PATH": os.environ["PATH"], "HOME": os.environ.get("HOME", "/"), **variables}
    program = next(filter(works, [["docker-compose"], ["docker", "compose"]]), None)
    require(program, "Docker Compose is missing. To install it: https://docs.docker.com/compose/install/")
    command = [*program, "--env-file", os.devnull, *flags, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))["services"]


def test_by_default_one_navd_runs_on_a_volume_and_on_loopback():
    found = services()
    assert list(found) == ["navd"]
    assert [port["host_ip"] for port in found["navd"]["ports"]] == ["127.0.0.1"]
    assert [volume["target"] for volume in found["navd"]["volumes"]] == ["/data"]


def test_the_clusters_secrets_come_from_the_user_alone():
    bare, given = services("--profile", "cluster"), services("--profile", "cluster", **SECRETS)
    for name in ("postgres", "node-1", "node-2", "node-3"):
        secrets = {key for key, value in given[name]["environment"].items() if value in SECRETS.values()}
        assert secrets and {bare[name]["environment"][key] for key in secrets} == {""}
        assert "NAVD_ALLOW_KEYLESS" not in bare[name]["environment"]


def test_the_nodes_settings_exist_and_match_the_proxys():
    found = services("--profile", "cluster", **SECRETS)
    manual = subprocess.check_output([BINARY, "serve", "--help"], text=True)
    for service in found.values():
        assert all(f"[env: {name}" in manual for name in service["environment"] if name.startswith("NAVD_"))
    for number in (1, 2, 3):
        address = found["proxy"]["environment"][f"NODE_{number}"]
        assert found[f"node-{number}"]["environment"]["NAVD_ADVERTISE"] == f"http://{address}"
