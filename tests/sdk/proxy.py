"""Stands between an SDK and navd, as a bad network and a later release would.

It loses answers, cuts streams, says "busy", pages every list by ones, and adds fields and values that no SDK knows.
"""

import http.client
import json
import select
import socket
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

NOVEL = "novel"
# The keys of these are the user's, so a later release adds none.
OPEN_OBJECTS = {"costs", "properties", "blackboard"}
MISSED_EVENTS = 7


class Seen(NamedTuple):
    method: str
    path: str
    time: float


class Proxy(ThreadingHTTPServer):
    def __init__(self, upstream: int):
        super().__init__(("127.0.0.1", 0), Handler)
        self.upstream, self.url = upstream, f"http://127.0.0.1:{self.server_port}"
        self.seen: list[Seen] = []
        self.turns: Counter[str] = Counter()
        self.site: Path | None = None
        """Served under /site, so that a browser has the API on its own origin."""
        self.reported: bytes | None = None
        """What a page has posted to /report."""
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def turn(self, kind: str) -> int:
        """Counts the requests of a kind, from 1."""
        self.turns[kind] += 1
        return self.turns[kind]

    def times(self, method: str, ending: str) -> list[float]:
        return [seen.time for seen in self.seen if seen.method == method and seen.path.endswith(ending)]


class Handler(BaseHTTPRequestHandler):
    server: Proxy
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        self.server.seen.append(Seen(self.command, path, time.monotonic()))
        with suppress(ConnectionError):
            if path.startswith("/site/") and self.server.site:
                kind = "text/html" if path.endswith(".html") else "text/javascript"
                self.reply(200, (self.server.site / path.removeprefix("/site/")).read_bytes(), kind)
            elif path == "/report":
                self.server.reported = body
                self.reply(200, b"", "text/plain")
            elif path.endswith("/slow"):
                self.close_connection = True
                select.select([self.connection], [], [], 30)
            elif path.endswith("/path") and self.server.turn("path") == 1:
                problem = {"status": 503, "title": "Service Unavailable", "code": "busy", "detail": "try again"}
                self.reply(503, json.dumps(problem).encode(), "application/problem+json", retry_after=1)
            elif "Upgrade" in self.headers:
                self.tunnel()
            else:
                self.forward(path, body)

    do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = serve

    def forward(self, path: str, body: bytes) -> None:
        target = self.path
        if path in ("/v1/maps", "/v1/sessions"):
            target += "&limit=1" if "?" in target else "?limit=1"
        headers = {name: value for name, value in self.headers.items() if name.lower() != "accept-encoding"}
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.upstream, timeout=60)) as upstream:
            upstream.request(self.command, target, body or None, headers)
            answer = upstream.getresponse()
            kind = answer.headers.get("Content-Type", "")
            if kind == "text/event-stream":
                return self.relay_events(answer)
            data = answer.read()
        if "json" in kind and not path.endswith("/snapshot"):
            data = json.dumps(from_the_future(json.loads(data))).encode()
        if not self.loses_answer(path):
            self.reply(answer.status, data, kind)
        elif self.command == "DELETE":
            self.reply(502, b"<h1>Bad Gateway</h1>", "text/html")
        else:
            self.reply(answer.status, data, kind, cut=True)

    def loses_answer(self, path: str) -> bool:
        """That of the first change of each kind, and of an edit with no precondition."""
        if self.command == "PATCH":
            return path.startswith("/v1/maps") and "If-Match" not in self.headers
        changes = {"PUT": "/v1/sessions/" in path, "DELETE": True, "POST": path.endswith(("/step", "/commands"))}
        kind = path.rpartition("/")[2] if self.command == "POST" else self.command
        return changes.get(self.command, False) and self.server.turn(kind) == 1

    def reply(self, status: int, data: bytes, kind: str, cut: bool = False, retry_after: int | None = None) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(data), "Retry-After": retry_after}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data[: len(data) // 2] if cut else data)
        self.close_connection |= cut

    def relay_events(self, answer: http.client.HTTPResponse) -> None:
        """The first connection breaks within its second message, and the second is told to move after its first."""
        turn, self.close_connection = self.server.turn("stream"), True
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.chunk(b":\n\n" + event({"type": NOVEL}))
        if turn == 2:
            self.chunk(event({"type": "gap", "after": 0, "missed": MISSED_EVENTS}))
        messages = (json.loads(line[5:]) for line in answer if line.startswith(b"data:"))
        for number, message in zip(count(1), messages):
            data = event(from_the_future(message))
            self.chunk(data[: len(data) // 2])
            if (turn, number) == (1, 2):
                return
            self.chunk(data[len(data) // 2 :])
            if turn == 2:
                self.chunk(event({"type": "end", "reason": NOVEL}))
                break
        self.chunk(b"")

    def chunk(self, data: bytes) -> None:
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    def tunnel(self) -> None:
        """The first WebSocket breaks as its first acknowledgement comes."""
        turn, self.close_connection = self.server.turn("socket"), True
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            head = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "", ""]
            upstream.sendall("\r\n".join(head).encode())
            other = {upstream: self.connection, self.connection: upstream}
            while ready := select.select(list(other), [], [], 30)[0]:
                data = ready[0].recv(1 << 16)
                if not data or (turn == 1 and b'"ack"' in data):
                    return
                other[ready[0]].sendall(data)

    def log_message(self, *_: Any) -> None:
        """Keeps the tests' output for failures."""


def event(message: Any) -> bytes:
    return f"data: {json.dumps(message)}\n\n".encode()


def from_the_future(value: Any, key: str = "") -> Any:
    if isinstance(value, list):
        return [from_the_future(item) for item in value]
    if isinstance(value, dict) and key not in OPEN_OBJECTS:
        return {NOVEL: {"a": [1]}} | {name: from_the_future(member, name) for name, member in value.items()}
    is_enum = key in ("clock", "index", "sense") and isinstance(value, str)
    return NOVEL if is_enum or (key, value) == ("type", "perceived") else value
