"""Servers and databases for the tests."""

import postgres as postgres_server
import pytest
from harness import Navd, require


@pytest.fixture(scope="session")
def postgres():
    require(postgres_server.programs(), postgres_server.MISSING)
    with postgres_server.Postgres() as server:
        yield server


@pytest.fixture
def sqlite(tmp_path):
    return str(tmp_path / "navd.db")


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """Runs a test on each kind of store."""
    store = request.getfixturevalue(request.param)
    return store if request.param == "sqlite" else store.new_database()


@pytest.fixture
def launch(tmp_path, sqlite):
    """Starts servers, by default on one SQLite file. None may have panicked by the end of the test."""
    servers = []

    def start(*flags, database=sqlite, **options):
        servers.append(Navd(database, tmp_path / f"navd-{len(servers)}.log", *flags, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    for server in servers:
        log = server.log.read_text()
        print(log[-3000:])
        assert "panicked" not in log


@pytest.fixture
def navd(launch):
    return launch()


@pytest.fixture
def stored(launch, database):
    """A server on each kind of store."""
    return launch(database=database)


@pytest.fixture
def crash(request):
    """Kills a database's only server, and starts it again."""

    def restart(server):
        server.kill()
        if server.database.startswith("postgres"):
            # This spares the wait for the lease to run out, which the cluster's tests sit through.
            request.getfixturevalue("postgres").query(server.database, "DELETE FROM nodes")
        server.start()

    return restart
