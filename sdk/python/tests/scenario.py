"""Plays the shared scenario and prints a report for tests/sdk/scenario.py: scenario.py SCENARIO_FILE URL"""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import navd
from navd import arrays, types
from navd._codec import decode, encode

KEY = "sesame"
scenario, url = json.loads(Path(sys.argv[1]).read_text("utf-8")), sys.argv[2]
report: dict[str, Any] = {}


@contextmanager
def failure(name: str) -> Iterator[None]:
    try:
        yield
    except navd.ApiError as error:
        report[name] = {
            "status": error.status,
            "code": error.code,
            "pointer": error.pointer,
            "in_doubt": error.in_doubt,
        }
    except navd.TimedOutError:
        report[name] = True
    except navd.NetworkError as error:
        report[name] = {"in_doubt": error.in_doubt}


async def answers(world: navd.AsyncMap | navd.AsyncSession) -> dict[str, Any]:
    replies = {}
    for name, question in scenario["questions"].items():
        arguments = {"from_" if field == "from" else field: value for field, value in question.items()}
        replies[name] = await getattr(world, name)(**arguments)
    return replies


async def use_map(client: navd.AsyncClient) -> navd.AsyncMap:
    await client.upload(encode(scenario["map"]), scenario["session"]["map"], types.ImportOptions(radii=[0.4, 0.5]))
    yard = await client.map(scenario["session"]["map"])
    report["map"] = await answers(yard)
    report["picture"] = (await yard.export("grid", "png", types.GraphOptions(size=64))).startswith(b"\x89PNG")
    with failure("invalid"):
        await yard.path((2, 2), (3, 3), radius=-1)
    with failure("missing"):
        await client.map("nowhere")
    async with navd.AsyncClient(url, timeout=0.5, retries=1) as hasty:
        with failure("timed_out"):
            await hasty.map("slow")
    edit = decode(types.MapEdit, scenario["edit"])
    edited = await yard.edit(edit)
    with failure("lost_edit"):
        await yard.edit(edit, force=True)
    report["revisions"] = [edited.revision, (await yard.refresh()).revision]
    report["maps"] = [summary.id async for summary in client.maps()]
    return yard


async def use_session(client: navd.AsyncClient) -> None:
    session = await client.start(decode(types.SessionRequest, scenario["session"]), "match")
    report.update(steps=[], streamed=[], positions={})
    options = types.StreamOptions(after=0, agents="changed", packed=True)
    frames = session.frames(options, on_gap=lambda gap: report.update(missed=gap.missed))

    async def catch_up() -> None:
        async for frame in frames:
            report["streamed"] += [event.seq for event in frame.events]
            agents = arrays.agents(frame)
            assert agents.heights is not None
            for id, position, height in zip(agents.ids, agents.positions, agents.heights, strict=True):
                report["positions"][id] = [*position, height]
            for id in frame.removed or []:
                del report["positions"][id]
            if frame.tick == session.frame.tick:
                return

    await catch_up()
    for round_ in scenario["rounds"]:
        await session.send(round_["send"])
        frame = await session.step(round_["ticks"], round_["commands"])
        report["steps"].append({"hash": frame.hash, "events": [event.seq for event in frame.events]})
        await catch_up()

    report["session"] = await answers(session)
    report["history"] = [event.seq for event in (await session.events(1, limit=2)).items]
    senses = (await session.agent("zombie #1")).settings.senses
    report["sight_range"] = senses and senses.sight_range
    report["ticket"] = bool((await session.ticket()).ticket)
    report["sessions"] = [summary.id async for summary in client.sessions()]

    restored = await client.restore(await session.snapshot(), settings=types.SessionRequest(durable=False))
    report["restored"] = (await restored.step(30)).hash
    await restored.delete()
    reopened = await client.session("match")
    await reopened.set_clock("manual")
    report["hash"] = (await reopened.step(30)).hash
    with failure("stale"):
        await session.step()
    await session.delete()
    async for _ in frames:
        pass


async def main() -> None:
    async with navd.AsyncClient(url, key=KEY) as client:
        await client.check_health()
        await client.check_ready()
        report["metrics"] = "navd_" in await client.metrics()
        yard = await use_map(client)
        await use_session(client)
        await yard.delete(if_revision=3)
    print(encode(report).decode())


asyncio.run(main())
