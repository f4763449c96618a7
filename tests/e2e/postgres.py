"""A PostgreSQL server on loopback, in a temporary folder.

As a program, `postgres.py COMMAND...` runs the command with NAVD_TEST_POSTGRES set to such a server's URL.
"""

import itertools
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import free_port

MISSING = "PostgreSQL's server is missing. To install it: apt install postgresql"


def programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, fsync: bool = False):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="navd-postgres-")), free_port()
        self.password, self.names = secrets.token_hex(12), itertools.count()
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        (self.folder / "password").write_text(self.password)
        if self.user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        self.run("initdb", "-D", "data", "-U", "navd", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N")
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\nunix_socket_directories = ''\n")
            settings.write(f"fsync = {'on' if fsync else 'off'}\n")
        self.start()

    def run(self, program: str, *arguments: str, check: bool = True) -> str:
        command = [programs() / program, *arguments]
        outcome = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, text=True)
        assert outcome.returncode == 0 or not check, outcome.stdout + outcome.stderr
        return outcome.stdout

    def start(self) -> None:
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-w")

    def stop(self, check: bool = True) -> None:
        """As a crash would."""
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate", "-w", check=check)

    def url(self, database: str = "postgres") -> str:
        return f"postgres://navd:{self.password}@127.0.0.1:{self.port}/{database}"

    def query(self, url: str, statement: str) -> str:
        return self.run("psql", "-XAtc", statement, url).strip()

    def new_database(self) -> str:
        name = f"test_{next(self.names)}"
        self.query(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def __enter__(self) -> "Postgres":
        return self

    def __exit__(self, *_) -> None:
        self.stop(check=False)
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    if not programs():
        print(MISSING, file=sys.stderr)
        sys.exit(77)
    with Postgres(fsync=True) as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"NAVD_TEST_POSTGRES": server.url()}))
