"""Large requests that are inside every limit, for each route. A new route or a new way to grow needs one here.

Each takes a seeded random source, and picks a size from "fits a small budget" to "many times it".
"""

import base64
import gzip
import json
import math
import struct
import zlib

from scenes import rect, room

MAP, SESSION = "/v1/maps/hall", "/v1/sessions/crowd"
HALL = room(100, 100, rect(95, 0, 96, 98), areas=[rect(0, 0, 5, 5, type="mud" * 3000)])
BRAINS = {
    "noisy": {"root": {"type": "parallel", "children": [{"type": "emit", "name": "e"}] * 50}},
    "hoarder": {"blackboard": {f"k{i}": [] for i in range(64)}, "root": {"type": "wait"}},
}


def between(random, low, high):
    return low * (high / low) ** random.random()


def count(random, low, high):
    return int(between(random, low, high))


def points(random, number):
    return [[round(random.uniform(1, 94), 3), round(random.uniform(1, 99), 3)] for _ in range(number)]


def crowd(number, brain, prefix="a"):
    return [{"id": f"{prefix}{i}", "brain": brain, "position": [1 + i % 90, 1 + i // 90 % 98]} for i in range(number)]


CROWD = {"map": "hall", "brains": BRAINS, "agents": crowd(20, "noisy", "n") + crowd(1000, "hoarder")}


def bulky(random, body):
    """With a few bytes of text for each of many objects in place of the word BULK."""
    objects = b'{"a":0},' * count(random, 20_000, 2_000_000)
    return json.dumps(body).encode().replace(b'"BULK"', b"[" + objects + b"0]")


def circles(random, number, **more):
    centers = [[random.uniform(40, 60), random.uniform(40, 60)] for _ in range(number)]
    return [{"id": f"c{i}", "circle": {"center": center, "radius": 20}, **more} for i, center in enumerate(centers)]


def pillars(random):
    side = count(random, 30, 200)
    posts = [{"circle": {"center": [4 * x + 2, 4 * y + 2], "radius": 1}} for x in range(side) for y in range(side)]
    return room(4 * side, 4 * side, *posts, radii=[0.2, 0.4])


def hills(random):
    side = count(random, 30, 400)
    squares = ([[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]] for x in range(side) for y in range(side))
    return {"walkable": [{"polygon": it, "heights": [(x * y) % 3 for x, y in it]} for it in squares]}


def tower(random):
    """Flights that go to and fro over each other, with posts that pass through them all."""
    levels = range(count(random, 20, 1000))
    return {
        "walkable": [rect(0, i % 2 * 50, 100, i % 2 * 50 + 50, level=i, height=i) for i in levels],
        "joins": [
            {"points": [[i % 3 * 30, 50], [i % 3 * 30 + 20, 50]], "from_level": i, "to_level": i + 1}
            for i in levels[:-1]
        ],
        "obstacles": [{"circle": {"center": it, "radius": 0.5}, "span": [0, 1000]} for it in points(random, 60)],
        "radii": [0.3],
    }


def png(side, bits, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, bits, 0, 0, 0, 0))
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def blank_png(random):
    side = count(random, 1000, 4096)
    return png(side, 8, [b"\xff" * side] * side)


def heightmap(random):
    side = count(random, 100, 1500)
    ridges = [
        struct.pack(f">{side}H", *(int(30_000 + 9_000 * math.sin(x / 9 + z)) for x in range(side))) for z in (0, 1)
    ]
    return png(side, 16, (ridges[z // 7 % 2] for z in range(side)))


def terrain(random, **more):
    side = count(random, 60, 600)
    vertices = [[x / 5, round(math.sin(x / 9) + math.cos(z / 7), 3), z / 5] for x in range(side) for z in range(side)]
    firsts = [x * side + z for x in range(side - 1) for z in range(side - 1)]
    triangles = [t for i in firsts for t in ([i, i + 1, i + side], [i + 1, i + side + 1, i + side])]
    return {"vertices": vertices, "triangles": triangles, **more}


def instances(random):
    """A few kilobytes of glTF whose nodes each hold the next twice, down to a ragged strip of 2,000 triangles."""
    strip = b"".join(struct.pack("<3f", i // 2 / 50, random.random(), i % 2) for i in range(2002))
    depth = count(random, 3, 12)
    nodes = [{"mesh": 0}]
    for step in range(depth):
        shift = [0, 0, 0]
        shift[2 * (step % 2)] = (2 if step % 2 else 21) * 2 ** (step // 2)
        nodes += [{"children": [2 * step], "translation": shift}, {"children": [2 * step, 2 * step + 1]}]
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [2 * depth]}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "count": 2002, "type": "VEC3", "componentType": 5126}],
        "bufferViews": [{"buffer": 0, "byteLength": len(strip)}],
        "buffers": [{"byteLength": len(strip), "uri": "data:;base64," + base64.b64encode(strip).decode()}],
    }


def godot(random):
    mesh = terrain(random)
    numbers = ", ".join(str(number) for vertex in mesh["vertices"] for number in vertex)
    polygons = ", ".join(f"PackedInt32Array({a}, {b}, {c})" for a, b, c in mesh["triangles"])
    head = '[gd_resource type="NavigationMesh" format=3]\n[resource]\n'
    return f"{head}vertices = PackedVector3Array({numbers})\npolygons = [{polygons}]\n".encode()


def tiled(random):
    side = count(random, 500, 4000)
    cells = base64.b64encode(zlib.compress(b"\1\0\0\0" * side * side)).decode()
    size = f'width="{side}" height="{side}"'
    layer = f'<layer name="floor" {size}><data encoding="base64" compression="zlib">{cells}</data></layer>'
    things = '<object x="1" y="1" width="1" height="1"/>' * count(random, 1000, 300_000)
    head = f'<map orientation="orthogonal" {size} tilewidth="1" tileheight="1">'
    return f'{head}{layer}<objectgroup name="walls">{things}</objectgroup></map>'.encode()


def obj(random):
    side = count(random, 50, 500)
    corners = "".join(f"v {x} 0 {z}\n" for x in range(side + 1) for z in range(side + 1))
    firsts = (1 + x * (side + 1) + z for x in range(side) for z in range(side))
    return (corners + "".join(f"f {i} {i + 1} {i + side + 2} {i + side + 1}\n" for i in firsts)).encode()


def geojson(random):
    square = {"type": "Polygon", "coordinates": [[[0, 0], [900, 0], [900, 900], [0, 900], [0, 0]]]}
    return bulky(random, {"type": "Feature", "geometry": square, "properties": {"notes": "BULK"}})


def hoard(random):
    values = {f"k{i}": points(random, 256) for i in range(count(random, 1, 64))}
    return {"type": "set_blackboard", "brain": "hoarder", "values": values}


def spawn(random):
    return {"type": "spawn", "agents": crowd(count(random, 2000, 40_000), "external", f"{random.random()}/")}


def on_grid(random):
    return {"graph": "grid", "cell_size": between(random, 0.025, 0.3)}


def traced(random):
    return {"from": [1, 1], "to": [99, 1], "trace": True, **on_grid(random)}


def far_off(random):
    return {"radius": between(random, 0.1, 1), "snap": 1e6}


def export(random):
    return f"?format={random.choice(['json', 'geojson', 'svg', 'png'])}&size={count(random, 1000, 4096)}"


# The same under a map and under a session: the last part of the route, and a query string or a body.
QUESTIONS = {
    "path": traced,
    "paths": lambda r: {"queries": [traced(r) | {"cell_size": 0.3}] * count(r, 3, 1000)},
    "nearest": lambda r: {"point": [1e5, 1e5], **far_off(r)},
    "raycast": lambda r: {"from": [-1e5, 1], "to": [1e8, 1], **far_off(r)},
    "raycasts": lambda r: {"queries": [{"from": p, "to": [99, 1]} for p in points(r, 20_000)]},
    "matrix": lambda r: {"sources": points(r, 1), "targets": points(r, count(r, 10_000, 300_000))},
    "sample": lambda r: {"count": count(r, 100_000, 1_000_000), "min_spacing": 1e-4},
    "visibility": lambda r: {"from": [1, 1], "radius": between(r, 0.1, 1)},
    "reach": lambda r: {"from": [1, 1], "max_cost": 1e6, **on_grid(r)},
    "flow_field": lambda r: {"goals": [[1, 1]], "cell_size": between(r, 0.025, 0.3)},
    "tactical": lambda r: {"from": [1, 1], "threats": points(r, 20_000), "limit": 1_000_000},
    "source": lambda r: "",
    "navmesh": export,
    "grid": lambda r: f"{export(r)}&cell_size={between(r, 0.025, 0.3)}",
    "waypoints": export,
}

UPLOADS = {
    "properties": lambda r: bulky(r, room(9, 9, properties="BULK")),
    "name": lambda r: room(9, 9, name="n" * count(r, 1_000_000, 30_000_000)),
    "padding": lambda r: gzip.compress(json.dumps(room(9, 9)).encode().ljust(count(r, 10**7, 25 * 10**7)), 1),
    "pillars": pillars,
    "doors": lambda r: room(100, 100, *circles(r, count(r, 100, 900))),
    "open doors": lambda r: room(100, 100, rect(1, 1, 2, 2), *circles(r, count(r, 100, 250), enabled=False)),
    "areas": lambda r: room(100, 100, areas=circles(r, count(r, 100, 900), type="mud")),
    "hills": hills,
    "tower": tower,
    "png": blank_png,
    "tiled": tiled,
    "obj": obj,
    "geojson": geojson,
    "meshes": lambda r: {"meshes": [terrain(r)]},
    "gltf": instances,
    "godot": godot,
}

COMMANDS = {
    "spawn": lambda r: {"commands": [spawn(r)]},
    "blackboard": lambda r: {"commands": [hoard(r)]},
    "properties": lambda r: bulky(r, {"commands": [{"type": "configure", "agent": "a0", "properties": "BULK"}]}),
    "doors": lambda r: {"commands": [{"type": "edit_map", "put": {"obstacles": circles(r, count(r, 100, 900))}}]},
    "meshes": lambda r: {"commands": [{"type": "edit_map", "put": {"meshes": [terrain(r, id="hills")]}}]},
}

# By operation id and a name: the method, the route, and a query string or a body.
REQUESTS = {
    **{("put_map", name): ("PUT", "/v1/maps/upload", make) for name, make in UPLOADS.items()},
    ("put_map", "heightmap"): ("PUT", "/v1/maps/upload?geometry=heightmap&height_scale=4", heightmap),
    ("edit_map", "meshes"): ("PATCH", MAP, lambda r: {"put": {"meshes": [terrain(r, id="hills")]}}),
    ("create_map", "properties"): ("POST", "/v1/maps", UPLOADS["properties"]),
    ("edit_map", "doors"): ("PATCH", MAP, lambda r: {"put": {"obstacles": circles(r, count(r, 100, 900))}}),
    ("edit_map", "tags"): (
        "PATCH",
        MAP,
        lambda r: {"put": {"waypoints": [{"position": [1, 1], "tags": ["t"] * count(r, 10**5, 10**7)}]}},
    ),
    ("put_session", "crowd"): ("PUT", "/v1/sessions/new", lambda r: {"map": "hall", "agents": spawn(r)["agents"]}),
    ("create_session", "fork"): ("POST", "/v1/sessions", lambda r: {"from_session": "crowd"}),
    ("step_session", "events"): ("POST", SESSION + "/step", lambda r: {"ticks": count(r, 20, 20_000)}),
    **{("step_session", name): ("POST", SESSION + "/step", make) for name, make in COMMANDS.items()},
    **{("send_commands", name): ("POST", SESSION + "/commands", make) for name, make in COMMANDS.items()},
}
for scope, route in (("map", MAP), ("session", SESSION)):
    for name, make in QUESTIONS.items():
        method = "GET" if name in ("source", "navmesh", "grid", "waypoints") else "POST"
        REQUESTS[f"{scope}_{name}", ""] = (method, f"{route}/{name}", make)

# These are as large as what the requests above have left behind.
READS = {
    "list_maps": "/v1/maps?limit=1000",
    "get_map": "/v1/maps/hall",
    "map_navmesh": "/v1/maps/hall/navmesh?format=glb",
    "list_sessions": "/v1/sessions?limit=1000",
    "get_session": SESSION,
    "get_agent": SESSION + "/agents/a0",
    "get_snapshot": SESSION + "/snapshot",
    "list_events": SESSION + "/events?limit=10000",
}
