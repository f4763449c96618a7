"""A slow match in which every kind of tactics is under way at once, and the record that plays it again."""

from harness import wait_for
from scenes import MATCH, agent, rect

WALLS = [
    # A lane with weak boards and strong ones.
    rect(0, 4, 24, 4.5),
    rect(23.5, 0, 24, 4),
    rect(10, 0, 10.2, 4, id="weak", health=1),
    rect(12, 0, 12.2, 4, id="strong", health=160),
    # What the pack splits round.
    rect(35, 42, 45, 58),
]
FLAT = {"walkable": [rect(0, 0, 70, 70)], "obstacles": WALLS}
GROUND = {"vertices": [[0, 0, 0], [0, 0, 70], [70, 0, 70], [70, 0, 0]], "triangles": [[0, 1, 2], [0, 2, 3]]}
LEVEL = {"meshes": [GROUND], "obstacles": [wall | {"span": [-1, 2]} for wall in WALLS]}

GROUP, LED, PACK = ([f"{name}{number}" for number in range(4)] for name in ("group", "led", "pack"))
DEAF = {"sight_range": 0, "hearing_range": 0}
LEAD = {"type": "move_group", "to": [40, 25], "formation": "wedge", "range": 5, "speed": 0.6}
BRAINS = {"captain": {"root": {"type": "sequence", "children": [LEAD, {"type": "wait"}]}}}


def standing(name, x, y, team="players"):
    return {"id": name, "brain": "external", "team": team, "position": [x, y], "health": 1e6}


def file_of(names, y, **more):
    return [{"id": name, "position": [3, y + 1.2 * index], **more} for index, name in enumerate(names)]


CAST = [
    {
        "id": "breaker",
        "brain": "zombie",
        "position": [9, 2],
        "senses": {"hearing_range": 12, "sight_range": 0},
        "traits": {"attack_damage": 1, "attack_interval": 0.25},
    },
    standing("besieged", 15, 2),
    # Without its alliance it would be the breaker's nearest target.
    standing("ally", 8, 1, "turncoats"),
    standing("quarry", 55, 50),
    standing("mark", 60, 10),
    *file_of(GROUP, 32, team="blue"),
    *file_of(LED[:1], 22, team="red", brain="captain"),
    *file_of(LED[1:], 23.2, team="red"),
    *file_of(PACK, 48, brain="zombie", flank=True, senses=DEAF, traits={"run_speed": 0.7}),
]
START = {"agents": CAST, "brains": BRAINS, "teams": {"turncoats": {"allies": ["zombies"]}}, "tick_rate": 20}
ORDERS = [
    {"type": "set_teams", "teams": {"zombies": {"allies": ["turncoats", "blue"]}}},
    {"type": "move_group", "agents": GROUP, "to": [40, 33], "formation": "line", "speed": 0.6},
    *({"type": "set_target", "agent": name, "target_agent": "quarry"} for name in PACK),
]


class Battle:
    """Starts the match, and notes the tick at which each command applied."""

    def __init__(self, client, document, clock):
        client.ok("PUT", "/v1/maps/field", document)
        assert "warnings" not in client.ok("PUT", MATCH, {"map": "field", "clock": clock, **START})
        self.document, self.clock, self.record = document, clock, []

    def send(self, client, *commands):
        key = {"Idempotency-Key": str(len(self.record))}
        reply = client.persist("POST", MATCH + "/commands", {"commands": commands}, key).body
        self.record.append((reply["tick"], commands))
        return reply

    def run_on(self, client):
        """Gives the frame of a later tick."""
        if self.clock == "manual":
            return client.persist("POST", MATCH + "/step", {"ticks": 5}).body
        tick = client.persist("GET", MATCH).body["tick"]
        return wait_for(lambda: (now := client.persist("GET", MATCH).body)["tick"] > tick and now, "a tick")

    def dodge(self, client):
        """Moves the mark aside, and gives a shot at where the last frame showed it."""
        x, aside = agent(self.run_on(client), "mark")["position"][0], 61 + len(self.record) % 7
        tick = self.send(client, {"type": "place", "agent": "mark", "position": [aside, 10]})["tick"]
        self.run_on(client)
        return {"type": "shoot", "from": [x, 5], "to": [x, 15], "at_tick": tick}

    def replay(self, client, until):
        """Plays it undisturbed on another server."""
        Battle(client, self.document, "manual")
        now = 0
        for tick, commands in [*self.record, (until, [])]:
            client.ok("POST", MATCH + "/step", {"ticks": tick - now})
            client.ok("POST", MATCH + "/commands", {"commands": commands})
            now = tick
