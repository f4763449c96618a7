"""Uploads a map, finds a path and watches an agent walk it: quickstart.py MAP_FILE URL"""

import sys

import navd
from navd.types import AgentSpec, MoveToCommand, SessionRequest, StreamOptions

with navd.Client(sys.argv[2]) as client:
    village = client.upload(sys.argv[1], "village")
    path = village.path((10, 25), (18, 24), radius=0.4)
    print(f"{path.status} path of length {path.length:.1f}")

    scout = AgentSpec("scout", (10, 25), max_speed=8)
    session = client.start(SessionRequest(map=village.id, clock="realtime", agents=[scout]))
    session.send([MoveToCommand("scout", to=(18, 24))])
    for frame in session.frames(StreamOptions(after=0, rate=10)):
        print(frame.tick, frame.agents[0].position)
        if any(event.type == "arrived" for event in frame.events):
            break
    session.delete()
    print("arrived")
