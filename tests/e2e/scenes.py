"""Small maps and casts."""

MATCH = "/v1/sessions/match"


def rect(left, low, right, high, **more):
    return {"rect": {"min": [left, low], "max": [right, high]}, **more}


def room(width, height, *obstacles, **more):
    return {"walkable": [rect(0, 0, width, height)], "obstacles": list(obstacles), **more}


# With the gate open, the way across is straight and 36 long.
YARD = room(40, 30, rect(19, 0, 21, 12), rect(19, 18, 21, 26), rect(19, 12, 21, 18, id="gate", enabled=False))
ACROSS = {"from": [2, 15], "to": [38, 15]}


def pillars(side, **more):
    """A map that takes a while to bake."""
    circles = [{"circle": {"center": [4 * x + 2, 4 * y + 2], "radius": 1}} for x in range(side) for y in range(side)]
    return room(4 * side, 4 * side, *circles, **more)


FULL_HEALTH = 1e6
# It is on the zombies' team and far from them, so its health counts the hits that tests deal it.
DUMMY = {"id": "dummy", "brain": "external", "team": "zombies", "position": [39, 29], "health": FULL_HEALTH}
HIT = {"type": "damage", "agent": "dummy", "amount": 1, "from": [39, 1]}
PLAYER = {"id": "player", "brain": "external", "position": [14, 14], "health": FULL_HEALTH}


def zombies(count):
    return [{"id": f"z{i}", "brain": "zombie", "position": [1 + i % 17, 1 + i // 17]} for i in range(count)]


CAST = [*zombies(12), PLAYER, DUMMY]


def start_match(client, route=MATCH, **settings):
    if client.send("GET", "/v1/maps/yard").status == 404:
        client.ok("PUT", "/v1/maps/yard", YARD)
    return client.ok("PUT", route, {"map": "yard", "agents": CAST, "seed": 7, **settings})


def agent(frame, name):
    return next(agent for agent in frame["agents"] if agent["id"] == name)


def hits(frame):
    return FULL_HEALTH - agent(frame, "dummy")["health"]
