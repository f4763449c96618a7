"""Starts navd on loopback and talks to it as a client would."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from email.message import Message
from pathlib import Path
from typing import Any, NamedTuple

import pytest
import websockets.sync.client

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("NAVD_BIN", str(ROOT / "target/debug/navd"))
NETWORK_ERRORS = (OSError, http.client.HTTPException)


def require(found: Any, message: str) -> Any:
    """Skips a test whose tool is missing, or fails it where NAVD_NO_SKIPS is 1."""
    if not found:
        (pytest.fail if os.environ.get("NAVD_NO_SKIPS") == "1" else pytest.skip)(message)
    return found


def wait_for(condition: Callable[[], Any], what: str, seconds: float = 60) -> Any:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment() -> dict[str, str]:
    """The caller's own settings for navd must not reach the servers under test."""
    return {name: value for name, value in os.environ.items() if not name.startswith("NAVD_")}


class Reply(NamedTuple):
    status: int
    headers: Message
    body: Any


class Client:
    def __init__(self, port: int, headers: dict[str, str] | None = None):
        self.port, self.headers = port, headers or {}

    def with_key(self, key: str) -> "Client":
        return Client(self.port, {"Authorization": f"Bearer {key}"})

    def open(self, method: str, route: str, body: Any = None, headers: dict | None = None):
        """Sends a request and leaves the reply unread."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)
        connection.request(method, route, body, self.headers | (headers or {}))
        return connection

    def send(self, method: str, route: str, body: Any = None, headers: dict | None = None) -> Reply:
        connection = self.open(method, route, body, headers)
        try:
            reply = connection.getresponse()
            data = reply.read()
        finally:
            connection.close()
        is_json = "json" in reply.headers.get("content-type", "") and "content-encoding" not in reply.headers
        return Reply(reply.status, reply.headers, json.loads(data) if is_json else data)

    def ok(self, method: str, route: str, body: Any = None, headers: dict | None = None) -> Any:
        reply = self.send(method, route, body, headers)
        assert 200 <= reply.status < 300, f"{method} {route}: {reply.status} {reply.body}"
        return reply.body

    def refusal(self, method: str, route: str, body: Any = None, headers: dict | None = None) -> dict:
        """Expects a well-formed problem, and gives it."""
        reply = self.send(method, route, body, headers)
        assert reply.headers["content-type"] == "application/problem+json", f"{method} {route}: {reply.status}"
        assert reply.body["status"] == reply.status and reply.body["title"] and reply.body["detail"]
        assert reply.status != 503 or int(reply.headers["retry-after"]) > 0
        return reply.body

    def persist(self, method: str, route: str, body: Any = None, headers: dict | None = None) -> Reply:
        """Tries again until the server is there and not busy."""

        def attempt() -> Reply | None:
            try:
                reply = self.send(method, route, body, headers)
            except NETWORK_ERRORS:
                return None
            return reply if reply.status not in (502, 503, 504) else None

        return wait_for(attempt, f"an answer to {method} {route}")

    def metric(self, name: str) -> float:
        """The sum over all labels, or over those that `name` spells out."""
        lines = re.findall(rf"^navd_{re.escape(name)}(?:{{.*}})? (\S+)$", self.ok("GET", "/metrics").decode(), re.M)
        return sum(map(float, lines))

    def events(self, route: str, headers: dict | None = None) -> "EventStream":
        return EventStream(self.open("GET", route, None, headers))

    def websocket(self, route: str) -> "Socket":
        return Socket(f"ws://127.0.0.1:{self.port}{route}", self.headers)


class Stream:
    def next(self) -> dict:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def until(self, kind: str) -> dict:
        while (message := self.next())["type"] != kind:
            pass
        return message

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class EventStream(Stream):
    def __init__(self, connection: http.client.HTTPConnection):
        self.connection, self.reply, self.last_id = connection, connection.getresponse(), None
        assert self.reply.headers["content-type"] == "text/event-stream", self.reply.read()

    def next(self) -> dict:
        message = None
        while line := self.reply.readline().decode():
            field, _, value = line.rstrip("\n").partition(": ")
            if field == "data":
                message = json.loads(value)
            elif field == "id":
                self.last_id = value
            elif message:
                return message
        raise EOFError

    def close(self) -> None:
        self.reply.close()
        self.connection.close()


class Socket(Stream):
    def __init__(self, url: str, headers: dict[str, str]):
        connecting = websockets.sync.client.connect(
            url, additional_headers=headers, proxy=None, max_size=None, max_queue=None
        )
        self.socket = connecting.__enter__()

    def send(self, **message: Any) -> None:
        self.socket.send(json.dumps(message))

    def next(self, seconds: float = 60) -> dict:
        return json.loads(self.socket.recv(timeout=seconds))

    def close(self) -> None:
        self.socket.close()


class Navd(Client):
    """A server process. It keeps its port when it is started again, perhaps from another `binary`."""

    def __init__(self, database: str, log: Path, *flags: str, wait: bool = True, binary: str = BINARY):
        super().__init__(free_port())
        self.database, self.log, self.flags, self.binary = database, log, flags, binary
        self.start(wait)

    def start(self, wait: bool = True) -> None:
        command = [self.binary, "serve", "--listen", f"127.0.0.1:{self.port}", "--database", self.database, *self.flags]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stderr=log, env=environment() | {"NAVD_STOP_DELAY": "0"})
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self) -> None:
        def ready() -> bool:
            assert self.process.poll() is None, self.log.read_text()
            try:
                return self.send("GET", "/readyz").status == 200
            except NETWORK_ERRORS:
                return False

        wait_for(ready, "navd to start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        self.process.terminate()
        assert self.process.wait(30) == 0

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def wake(self) -> None:
        self.process.send_signal(signal.SIGCONT)


def failed_start(*flags: str) -> str:
    """Expects navd to refuse to start, and gives its reason."""
    command = [BINARY, "serve", *flags]
    outcome = subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment())
    assert outcome.returncode != 0
    return outcome.stderr
