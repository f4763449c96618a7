"""A wave-survival match. The server runs the siege; this client only moves the players, shoots and starts waves.

pip install ./sdk/python && python examples/survival.py http://127.0.0.1:7878
"""

import math
import sys
from collections import Counter
from typing import Any

import navd
from navd.types import (
    AgentSpec,
    AgentState,
    BlastCommand,
    Command,
    Frame,
    PlaceCommand,
    Senses,
    SessionRequest,
    ShootCommand,
    SpawnCommand,
)

WAVES = [8, 16, 28]
TICKS_A_TURN = 6
TURNS_A_SHOT = 3
CENTRE = (30.0, 20.0)
GUN_RANGE = 9.0


def box(x0: float, y0: float, x1: float, y1: float, **more: Any) -> dict[str, Any]:
    return {"rect": {"min": [x0, y0], "max": [x1, y1]}, **more}


def farmhouse() -> dict[str, Any]:
    """A house with a boarded window in each wall."""
    walls = [box(x, y, x + 7.2, y + 0.3) for x in (22, 30.8) for y in (12, 27.7)]
    walls += [box(x, y, x + 0.3, y + 7.2) for x in (22, 37.7) for y in (12, 20.8)]
    windows = {
        "south": (29.2, 12, 30.8, 12.3),
        "north": (29.2, 27.7, 30.8, 28),
        "west": (22, 19.2, 22.3, 20.8),
        "east": (37.7, 19.2, 38, 20.8),
    }
    boards = [box(*corners, id=name, health=120, blocks_sight=False) for name, corners in windows.items()]
    return {"walkable": [box(0, 0, 60, 40)], "obstacles": walls + boards}


def start_wave(session: navd.Session, number: int, size: int) -> None:
    """Spawns zombies where no player can see them."""
    spots = session.sample(size, hidden_from_team="players", radius=0.4, min_spacing=1.5, seed=number)
    senses = Senses(hearing_range=60, memory=10)
    horde = [
        AgentSpec(f"zombie-{number}-{index}", point, brain="zombie", senses=senses, flank=True)
        for index, point in enumerate(spots.points)
    ]
    session.send([SpawnCommand(horde)])


def living(frame: Frame, team: str) -> list[AgentState]:
    return [agent for agent in frame.agents if agent.team == team and agent.health > 0]


def play_turn(frame: Frame) -> list[Command]:
    """Stands in for the people at the controls: each circles the room and fires at the nearest zombie."""
    players, zombies = living(frame, "players"), living(frame, "zombies")
    commands: list[Command] = []
    for seat, player in enumerate(players):
        angle = 0.3 * frame.time + math.tau * seat / len(players)
        position = (CENTRE[0] + 3 * math.cos(angle), CENTRE[1] + 3 * math.sin(angle))
        commands.append(PlaceCommand(player.id, position=position))
        near = [zombie for zombie in zombies if math.dist(zombie.position, position) < GUN_RANGE]
        if not near or (frame.tick // TICKS_A_TURN + seat) % TURNS_A_SHOT:
            continue
        aim = min(near, key=lambda zombie: math.dist(zombie.position, position)).position
        is_pack = sum(math.dist(zombie.position, aim) < 2 for zombie in near) >= 4
        if is_pack and all(math.dist(other.position, aim) > 3.5 for other in players):
            commands.append(BlastCommand(aim, 3, damage=90, push=8, by=player.id))
        else:
            # The shot meets bodies where this frame showed them, however late it gets to the server.
            commands.append(ShootCommand(aim, by=player.id, damage=35, at_tick=frame.tick))
    return commands


def play(client: navd.Client) -> None:
    world = client.upload(farmhouse())
    players = [AgentSpec(name, CENTRE, brain="external", health=400) for name in ("red", "green", "blue")]
    session = client.start(SessionRequest(map=world.id, agents=players, durable=False))
    for number, size in enumerate(WAVES, 1):
        start_wave(session, number, size)
        frame, happened = session.refresh(), Counter[str]()
        while living(frame, "zombies") and living(frame, "players"):
            frame = session.step(TICKS_A_TURN, play_turn(frame))
            happened.update(event.type for event in frame.events)
        broken = [obstacle.id for obstacle in frame.obstacles or [] if obstacle.health == 0]
        print(f"wave {number}: {happened['shot']} shots, {happened['attacked']} bites, broken: {broken}")
        if not living(frame, "players"):
            print("The house has fallen.")
            break
    else:
        print(f"{len(living(frame, 'players'))} survived, after {frame.time:.0f} s.")
    session.delete()
    world.delete()


if __name__ == "__main__":
    with navd.Client(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:7878") as navd_client:
        play(navd_client)
