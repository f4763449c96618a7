"""Clients that keep changing a map and some sessions through any outage, and then check that nothing was lost.

They retry as the docs say to. Whatever was acknowledged must be there exactly once, and every session must end on the
hash of a twin that is given the same commands undisturbed.
"""

import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from harness import Client, wait_for
from scenes import HIT, YARD, hits, rect, start_match

TICK_RATE = 30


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

    def check(self, _twins: Client) -> None:
        source = self.client.persist("GET", self.route + "/source", None, {"Navd-Min-Revision": str(self.done + 1)})
        assert source.body["obstacles"][-1]["properties"] == self.done + 1


class Player:
    clock: str

    def __init__(self, client: Client, name: str, home: Client):
        self.client, self.route, self.done = client, f"/v1/sessions/{name}", 0
        self.dice, self.tick = random.Random(name), 0
        self.script: list[tuple[int, list[dict]]] = []
        start_match(home, self.route, clock=self.clock, tick_rate=TICK_RATE)

    def check(self, twins: Client) -> None:
        frame = self.client.persist("PATCH", self.route, {"clock": "manual"}).body
        assert hits(frame) == len(self.script)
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

    def work(self) -> None:
        commands = some_commands(self.dice)
        key = {"Idempotency-Key": str(self.done)}
        reply = self.client.persist("POST", self.route + "/commands", {"commands": commands}, key)
        assert reply.status == 200 and reply.body["tick"] >= self.tick, reply.body
        self.tick = reply.body["tick"]
        self.script.append((self.tick, commands))


class Load:
    def __init__(self, client: Client, homes: list[Client]):
        """Requests go to `client`. Each of `homes` starts a session on either clock."""
        self.workers: list[Editor | Player] = [Editor(client)]
        for (index, home), kind in itertools.product(enumerate(homes), (Stepper, Commander)):
            self.workers.append(kind(client, f"{kind.clock}-{index}", home))
        self.stopping, self.pool = threading.Event(), ThreadPoolExecutor(len(self.workers))

    def __enter__(self) -> "Load":
        self.futures = [self.pool.submit(self.run, worker) for worker in self.workers]
        return self

    def __exit__(self, *_) -> None:
        self.stopping.set()
        self.pool.shutdown()
        for future in self.futures:
            future.result()

    def run(self, worker: Editor | Player) -> None:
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

    def check(self, twins: Client) -> None:
        for worker in self.workers:
            worker.check(twins)
        print(f"{sum(worker.done for worker in self.workers)} acknowledged changes, none lost or repeated")
