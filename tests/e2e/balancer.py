"""HAProxy on loopback, with the configuration that docker-compose.yml uses."""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Iterator

from harness import ROOT, Client, Navd, free_port, require


@contextlib.contextmanager
def balancer(nodes: list[Navd]) -> Iterator[Client]:
    haproxy = shutil.which("haproxy", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    require(haproxy, "HAProxy is missing. To install it: apt install haproxy")
    client = Client(free_port())
    addresses = {f"NODE_{number}": f"127.0.0.1:{node.port}" for number, node in enumerate(nodes, 1)}
    command = [haproxy, "-f", ROOT / "deploy/haproxy.cfg"]
    with subprocess.Popen(command, env={"PROXY_BIND": f"127.0.0.1:{client.port}", **addresses}) as process:
        try:
            client.persist("GET", "/readyz")
            yield client
        finally:
            process.kill()
