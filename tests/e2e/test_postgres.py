"""PostgreSQL as others run it: with a stricter default isolation, behind PgBouncer, and with nodes that die."""

import contextlib
import os
import shutil
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import ROOT, failed_start, free_port, require, wait_for
from scenes import HIT, MATCH, hits, room, start_match

MAP = "/v1/maps/yard"
EVENT_SOURCE = {"Accept": "text/event-stream"}


@pytest.mark.parametrize("isolation", ["repeatable read", "serializable"])
def test_a_stricter_default_isolation_refuses_nothing(launch, postgres, isolation):
    database = postgres.new_database()
    name = database.rpartition("/")[2]
    postgres.query(database, f"ALTER DATABASE {name} SET default_transaction_isolation = '{isolation}'")
    nodes = [launch(database=database, wait=False) for _ in range(2)]
    for node in nodes:
        node.wait_until_ready()
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda number: nodes[number % 2].send("PUT", MAP, room(5, 5)), range(120)))
    assert sorted(reply.status for reply in replies) == [200] * 119 + [201]
    assert sorted(reply.body["revision"] for reply in replies) == list(range(1, 121))


def test_the_released_database_opens_whole_and_keeps_its_version(launch, postgres):
    """The tables are made by the released migration, and filled with the rows that the release wrote."""
    database, here = postgres.new_database(), Path(__file__).parent
    postgres.query(database, (ROOT / "service/server/src/store/migrations/0001_initial.sql").read_text())
    postgres.query(
        database,
        """CREATE TABLE _sqlx_migrations (version BIGINT PRIMARY KEY, description TEXT NOT NULL,
           installed_on TIMESTAMPTZ NOT NULL, success BOOLEAN NOT NULL, checksum BYTEA NOT NULL,
           execution_time BIGINT NOT NULL)""",
    )
    tables = ["_sqlx_migrations", "nodes", "maps", "map_edits", "sessions", "documents", "checkpoints", "session_log"]
    with contextlib.closing(sqlite3.connect(f"file:{here}/formats/v1/navd.sqlite?mode=ro", uri=True)) as released:
        for table in tables:
            for row in released.execute(f"SELECT * FROM {table}"):
                postgres.query(database, f"INSERT INTO {table} VALUES ({', '.join(map(literal, row))})")
    postgres.query(database, "DELETE FROM nodes")

    navd = launch(database=database)
    frame = navd.ok("GET", MATCH)
    assert (frame["tick"], hits(frame), navd.ok("GET", MAP)["revision"]) == (60, 2, 2)
    navd.ok("DELETE", MAP)
    assert navd.ok("PUT", MAP, room(5, 5))["revision"] == 3
    # The release refuses a database of any later version, and must be able to start during an upgrade.
    assert postgres.query(database, "SELECT max(version) FROM _sqlx_migrations") == "1"


def literal(value):
    if value is None:
        return "NULL"
    return "'" + (f"\\x{value.hex()}" if isinstance(value, bytes) else str(value).replace("'", "''")) + "'"


@contextlib.contextmanager
def pgbouncer(postgres, settings=""):
    """Gives the URL of a new database, by way of a pooler."""
    program = shutil.which("pgbouncer", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    require(program, "PgBouncer is missing. To install it: apt install pgbouncer")
    port = free_port()
    (postgres.folder / "users.txt").write_text(f'"navd" "{postgres.password}"\n')
    (postgres.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users.txt\n{settings}\n"
    )

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-q", "pgbouncer.ini"], cwd=postgres.folder, user=postgres.user) as process:
        try:
            wait_for(is_listening, "PgBouncer to start")
            yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


def test_two_nodes_hand_a_session_over_behind_pgbouncer(launch, postgres):
    with pgbouncer(postgres, "pool_mode = session\nignore_startup_parameters = extra_float_digits") as database:
        first, second = launch(database=database), launch(database=database)
        start_match(first)
        second.ok("POST", MATCH + "/step", {"commands": [HIT]})
        first.stop()
        assert hits(second.persist("GET", MATCH).body) == 1
        # It gets the server connections that it had before, which must hold none of its old statements.
        first.start()
        assert hits(first.ok("POST", MATCH + "/step", {"commands": [HIT]})) == 2
        assert first.ok("PATCH", MAP, {})["revision"] == 2


def test_pgbouncers_refusal_comes_with_its_cure(postgres):
    with pgbouncer(postgres) as database:
        reason = failed_start("--listen", "127.0.0.1:0", "--database", database)
    assert "ignore_startup_parameters = extra_float_digits" in reason


def test_an_event_source_is_invited_back_until_its_session_has_failed_over(launch, postgres):
    database = postgres.new_database()
    owner, other = launch(database=database), launch(database=database)
    start_match(owner)
    with other.events(MATCH + "/stream", EVENT_SOURCE) as stream:
        stream.next()
        resuming = EVENT_SOURCE | {"Last-Event-ID": stream.last_id}
    owner.ok("POST", MATCH + "/step", {"commands": [HIT]})
    owner.kill()

    with ThreadPoolExecutor() as pool:
        plain = pool.submit(other.refusal, "GET", MATCH + "/stream")
        invitation = other.send("GET", MATCH + "/stream", None, resuming)
    assert plain.result()["status"] == 503
    assert (invitation.status, invitation.body) == (200, b": session_moving\nretry: 1000\n\n")

    def reconnect():
        with other.events(MATCH + "/stream", resuming) as stream, contextlib.suppress(EOFError):
            return stream.next()

    assert "damaged" in [event["type"] for event in wait_for(reconnect, "the stream to resume")["events"]]
    assert other.refusal("GET", "/v1/sessions/absent/stream", None, EVENT_SOURCE)["status"] == 404
