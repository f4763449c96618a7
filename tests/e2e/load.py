"""Clients that change and watch maps and sessions through any outage, and then check that nothing was lost.

They retry as the docs say to. Whatever was acknowledged must be there exactly once. Under one engine every session
must also end on the hash of a twin that is given the same commands undisturbed.
"""

import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from harness import NETWORK_ERRORS, Client, Socket, wait_for
from scenes import HIT, YARD, agent, hits, rect, start_match
from websockets.exceptions import ConnectionClosed, InvalidHandshake

TICK_RATE = 30
KEYS_KEPT = 1024


def some_commands(dice: random.Random) -> list[dict]:
    spot = [dice.uniform(1, 39), dice.uniform(1, 29)]
    others = [
        {"type": "place", "agent": "player", "position": spot},
        {"type": "noise", "position": spot, "range": 30},
        {"type": "edit_map", dice.choice(["enable", "disable"]): ["gate"]},
        {"type": "configure", "agent": "z1", "senses": {"hearing_range": dice.uniform(1, 9)}},
    ]
    return [HIT, dice.choice(others)]


class Editor:
    route = "/v1/maps/edited"

    def __init__(self, client: Client):
        self.client, self.done = client, 0
        client.ok("PUT", self.route, YARD)

    def work(self) -> None:
        revision = self.done + 1
        edit = {"put": {"obstacles": [rect(1, 1, 2, 2, id="crate", properties=revision + 1)]}}
        reply = self.client.persist("PATCH", self.route, edit, {"If-Match": f'"{revision}"'})
        if reply.status == 412:
            # An earlier try got through, though its answer did not.
            reply = self.client.persist("GET", self.route, None, {"Navd-Min-Revision": str(revision + 1)})
        assert (reply.status, reply.body.get("revision")) == (200, revision + 1), reply.body

    def check(self) -> None:
        source = self.client.persist("GET", self.route + "/source", None, {"Navd-Min-Revision": str(self.done + 1)})
        assert source.body["obstacles"][-1]["properties"] == self.done + 1


class Uploader:
    """Replaces a few maps in turn."""

    ROUTES = tuple(f"/v1/maps/uploaded-{index}" for index in range(5))

    def __init__(self, client: Client):
        self.client, self.done = client, 0
        self.latest: dict[str, tuple[int, str]] = {}

    def work(self) -> None:
        route, name = self.ROUTES[self.done % len(self.ROUTES)], f"upload {self.done}"
        reply = self.client.persist("PUT", route, YARD | {"name": name})
        assert reply.status in (200, 201) and reply.body["revision"] > self.latest.get(route, (0,))[0], reply.body
        self.latest[route] = reply.body["revision"], name
        time.sleep(0.05)

    def check(self) -> None:
        for route, (revision, name) in self.latest.items():
            summary = self.client.persist("GET", route, None, {"Navd-Min-Revision": str(revision)}).body
            assert (summary["revision"], summary["name"]) == (revision, name)


class Player:
    clock: str

    def __init__(self, client: Client, name: str, home: Client):
        self.client, self.route, self.done = client, f"/v1/sessions/{name}", 0
        self.dice, self.tick = random.Random(name), 0
        self.script: list[tuple[int, list[dict]]] = []
        start_match(home, self.route, clock=self.clock, tick_rate=TICK_RATE)

    def sent(self, kind: str) -> list[dict]:
        return [command for _, commands in self.script for command in commands if command["type"] == kind]

    def check(self) -> None:
        frame = self.client.persist("PATCH", self.route, {"clock": "manual"}).body
        assert (hits(frame), frame["revision"]) == (len(self.script), 1 + len(self.sent("edit_map")))
        assert frame["tick"] >= self.tick
        for place in self.sent("place")[-1:]:
            assert agent(frame, "player")["position"] == place["position"]
        for edit in self.sent("edit_map")[-1:]:
            gate = self.client.persist("GET", self.route + "/source").body["obstacles"][-1]
            assert gate.get("enabled", True) == ("enable" in edit)

    def check_twin(self, twins: Client) -> None:
        frame = self.client.persist("GET", self.route).body
        route, now, commands = self.route + "-twin", 0, []
        start_match(twins, route, durable=False, tick_rate=TICK_RATE)
        for tick, following in [*self.script, (frame["tick"], [])]:
            twin = twins.ok("POST", route + "/step?agents=none", {"commands": commands, "ticks": tick - now})
            now, commands = tick, following
        assert (frame["hash"], frame["seq"]) == (twin["hash"], twin["seq"])


class Stepper(Player):
    clock = "manual"

    def work(self) -> None:
        step = {"commands": some_commands(self.dice), "ticks": self.dice.randint(1, 12), "expect_tick": self.tick}
        reply = self.client.persist("POST", self.route + "/step", step)
        if reply.status == 409:
            reply = self.client.persist("GET", self.route)
        self.script.append((self.tick, step["commands"]))
        self.tick += step["ticks"]
        assert (reply.status, reply.body.get("tick")) == (200, self.tick), reply.body


class Commander(Player):
    clock = "realtime"

    def send(self, key: int, commands: list[dict]) -> int:
        """Gives the tick at which they applied."""
        headers = {"Idempotency-Key": str(key)}
        reply = self.client.persist("POST", self.route + "/commands", {"commands": commands}, headers)
        assert reply.status == 200, reply.body
        return reply.body["tick"]

    def work(self) -> None:
        commands = some_commands(self.dice)
        tick = self.send(self.done, commands)
        assert tick >= self.tick
        self.tick = tick
        self.script.append((tick, commands))

    def check(self) -> None:
        for key, (tick, commands) in list(enumerate(self.script))[-KEYS_KEPT::10]:
            assert self.send(key, commands) == tick
        super().check()


class Watcher:
    """Follows a player's stream, and resumes it wherever it breaks."""

    def __init__(self, player: Player):
        self.player, self.done, self.epoch = player, 0, 0
        self.events: list[dict] = []
        self.socket: Socket | None = None

    def work(self) -> None:
        route = f"{self.player.route}/stream?rate=20&agents=none&after={len(self.events)}&epoch={self.epoch}"
        try:
            self.socket = self.socket or self.player.client.websocket(route)
            message = self.socket.next(0.5)
        except TimeoutError:
            return
        except (*NETWORK_ERRORS, ConnectionClosed, InvalidHandshake):
            return self.close()
        if message["type"] == "end":
            return self.close()
        assert message["type"] == "frame", message
        kept = message["seq"] - len(message["events"])
        # Events come again only in a new epoch, and then replace those of the old.
        assert kept == len(self.events) or (kept < len(self.events) and message["epoch"] > self.epoch)
        self.events[kept:], self.epoch = message["events"], message["epoch"]

    def close(self) -> None:
        if self.socket:
            self.socket.close()
        self.socket = None

    def check(self) -> None:
        client, route = self.player.client, self.player.route
        last = client.persist("GET", route).body["seq"]
        wait_for(lambda: self.work() or len(self.events) == last, "the stream to catch up")
        self.close()
        kept = client.persist("GET", f"{route}/events?limit=10000&after={max(0, last - 10000)}").body["items"]
        assert self.events[-len(kept) :] == kept
        hurt = [event.get("agent") for event in self.events if event["type"] == "damaged"]
        assert hurt.count("dummy") == len(self.player.script)


Worker = Editor | Uploader | Player | Watcher


class Load:
    def __init__(self, client: Client, homes: list[Client]):
        """Requests go to `client`. Each of `homes` starts a session on either clock."""
        places = itertools.product(enumerate(homes), (Stepper, Commander))
        self.players = [kind(client, f"{kind.clock}-{index}", home) for (index, home), kind in places]
        self.writers = [Editor(client), Uploader(client), *self.players]
        self.workers: list[Worker] = [*self.writers, *map(Watcher, self.players)]
        self.stopping, self.pool = threading.Event(), ThreadPoolExecutor(len(self.workers))

    def __enter__(self) -> "Load":
        self.futures = [self.pool.submit(self.run, worker) for worker in self.workers]
        return self

    def __exit__(self, *_) -> None:
        self.stopping.set()
        self.pool.shutdown()
        for future in self.futures:
            future.result()

    def run(self, worker: Worker) -> None:
        while not self.stopping.is_set():
            worker.work()
            worker.done += 1
            time.sleep(0.01)

    def wait_for_progress(self, seconds: float = 60) -> None:
        """Waits until every client has had a change both sent and acknowledged."""
        before = [worker.done for worker in self.workers]

        def progressed() -> bool:
            for future in filter(lambda future: future.done(), self.futures):
                future.result()
            return all(worker.done > done + 1 for worker, done in zip(self.workers, before, strict=True))

        wait_for(progressed, "every client to make progress", seconds)

    def check(self, twins: Client | None = None) -> None:
        for worker in self.workers:
            worker.check()
        for player in self.players if twins else []:
            player.check_twin(twins)
        print(f"{sum(writer.done for writer in self.writers)} acknowledged changes, none lost or repeated")
