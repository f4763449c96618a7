"""Three hundred people leave a building of five floors by its one stairwell.

pip install "./sdk/python[numpy]" && python examples/evacuation.py http://127.0.0.1:7878
"""

import sys
from collections import defaultdict
from itertools import product

import navd
from navd import arrays
from navd.types import (
    AgentSpec,
    FrameOptions,
    MapDocument,
    MoveToCommand,
    Point3,
    Rect,
    SessionRequest,
    Shape,
    TriangleMesh,
)

FLOORS, FLOOR_HEIGHT, PEOPLE_A_FLOOR = 5, 3.0, 75
TREADS, TREAD_DEPTH = 8, 0.3
STREET = (-5, 0, 6)
TICKS_A_STEP, TIME_LIMIT = 15, 600

# A box's faces by the numbers of their corners, counter-clockwise from outside.
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
Trail = list[tuple[float, Point3]]


def slab(x: tuple[float, float], top: float, z: tuple[float, float], thickness: float = 0.2) -> TriangleMesh:
    corners = list(product(x, (top - thickness, top), z))
    return TriangleMesh(corners, [triangle for a, b, c, d in FACES for triangle in ((a, b, c), (a, c, d))])


def building() -> MapDocument:
    """Y is up. Each floor opens onto a landing, from which two flights of 1.5 m lead to the next."""
    meshes = [slab((-8, 0), 0, (0, 12))]
    for y in (floor * FLOOR_HEIGHT for floor in range(FLOORS)):
        meshes += [slab((0, 20), y, (0, 12)), slab((20, 21.6), y, (0, 3.2))]
    for y in (floor * FLOOR_HEIGHT for floor in range(FLOORS - 1)):
        halfway = y + FLOOR_HEIGHT / 2
        meshes.append(slab((24, 25.6), halfway, (0, 3.2)))
        for tread in range(TREADS):
            run, rise = tread * TREAD_DEPTH, (tread + 1) * FLOOR_HEIGHT / 2 / (TREADS + 1)
            meshes.append(slab((21.6 + run, 21.6 + run + TREAD_DEPTH), y + rise, (0, 1.5)))
            meshes.append(slab((24 - run - TREAD_DEPTH, 24 - run), halfway + rise, (1.7, 3.2)))
    return MapDocument(meshes=meshes, radii=[0.2])


def people(world: navd.Map) -> list[AgentSpec]:
    """Scatters them over the rooms above the ground floor."""
    crowd = []
    for floor in range(1, FLOORS):
        y = floor * FLOOR_HEIGHT
        room = Shape(rect=Rect((0, 0), (19, 12)), span=[y - 1, y + 1])
        spots = world.sample(PEOPLE_A_FLOOR, within=room, radius=0.2, min_spacing=0.6, seed=floor)
        crowd += [AgentSpec(f"{floor}-{n}", spot, preset="pedestrian") for n, spot in enumerate(spots.points_3d())]
    return crowd


def evacuate(client: navd.Client) -> tuple[dict[str, float], dict[str, Trail]]:
    """Gives the second at which each person got out, and where each was when."""
    world = client.upload(building())
    crowd = people(world)
    session = client.start(SessionRequest(map=world.id, agents=crowd, durable=False))
    session.send([MoveToCommand(person.id, to=STREET, within=2, on_arrival="despawn") for person in crowd])

    out: dict[str, float] = {}
    trails: dict[str, Trail] = defaultdict(list)
    while len(out) < len(crowd) and session.frame.time < TIME_LIMIT:
        frame = session.step(TICKS_A_STEP, view=FrameOptions(packed=True))
        out |= {event.agent: frame.time for event in frame.events if event.type == "arrived" and event.agent}
        inside = arrays.agents(frame)
        for id, (x, y, z) in zip(inside.ids, inside.positions_3d().tolist(), strict=True):
            trails[id].append((frame.time, (x, y, z)))
    session.delete()
    world.delete()
    return out, trails


def report(out: dict[str, float]) -> None:
    for floor in range(1, FLOORS):
        times = [time for id, time in out.items() if id.startswith(f"{floor}-")]
        print(f"floor {floor}: {len(times)} of {PEOPLE_A_FLOOR} are out, the last after {max(times, default=0):.0f} s")


if __name__ == "__main__":
    with navd.Client(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:7878") as navd_client:
        report(evacuate(navd_client)[0])
