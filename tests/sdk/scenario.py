"""The scenario that every SDK plays through the proxy, and what it must then report.

The same requests are made here with no SDK and no proxy, so each SDK's answers and hashes are compared with the
same ones.
"""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import pytest
from harness import ROOT, Client
from proxy import MISSED_EVENTS, NOVEL, Proxy

FILE = Path(__file__).with_name("scenario.json")
SCENARIO = json.loads(FILE.read_text("utf-8"))
KEY = "sesame"
LAST_TICKS = 30
# The SDKs make these with a PUT under an id of their own, which is safe to repeat.
REPLACED = {"create_map", "create_session"}


def expected_report(navd: Client) -> dict[str, Any]:
    """Leaves a map and a session behind, so that lists have a second page."""
    navd.ok("PUT", "/v1/maps/a", SCENARIO["map"] | {"radii": [0.4, 0.5]})
    report = {"map": answers(navd, "/v1/maps/a")}
    for _ in ("answered", "lost"):
        navd.ok("PATCH", "/v1/maps/a", SCENARIO["edit"])
    navd.ok("PUT", "/v1/sessions/a", SCENARIO["session"] | {"map": "a"})
    steps = []
    for round_ in SCENARIO["rounds"]:
        navd.ok("POST", "/v1/sessions/a/commands", {"commands": round_["send"]})
        frame = navd.ok("POST", "/v1/sessions/a/step", {"commands": round_["commands"], "ticks": round_["ticks"]})
        steps.append({"hash": frame["hash"], "events": [event["seq"] for event in frame["events"]]})
    assert steps[0]["events"], "the step whose answer is lost must have events to recover"
    positions = {agent["id"]: [*agent["position"], agent["height"]] for agent in frame["agents"]}
    assert positions["climber"][2] > 0, "a height must be told from none"
    report["session"] = answers(navd, "/v1/sessions/a")
    last = navd.ok("POST", "/v1/sessions/a/step", {"ticks": LAST_TICKS})["hash"]
    return report | {
        "metrics": True,
        "picture": True,
        "invalid": {"status": 422, "code": "invalid", "pointer": "/radius", "in_doubt": False},
        "missing": {"status": 404, "code": "map_not_found", "in_doubt": False},
        "timed_out": True,
        "lost_edit": {"in_doubt": True},
        "revisions": [2, 3],
        "maps": ["a", SCENARIO["session"]["map"]],
        "steps": steps,
        "streamed": list(range(1, frame["seq"] + 1)),
        "positions": {id: pytest.approx(position, abs=1e-4) for id, position in positions.items()},
        "missed": MISSED_EVENTS,
        "history": [2, 3],
        "sight_range": 20,
        "ticket": True,
        "sessions": ["a", "match"],
        "restored": last,
        "hash": last,
        "stale": {"status": 409, "code": "wrong_tick", "pointer": "/expect_tick", "in_doubt": False},
    }


def answers(navd: Client, world: str) -> dict[str, Any]:
    def ask(name: str, question: dict) -> Any:
        if name in ("source", "navmesh", "grid", "waypoints"):
            return navd.ok("GET", f"{world}/{name}?{urlencode(question)}")
        return navd.ok("POST", f"{world}/{name}", question)

    return {name: known(ask(name, question)) for name, question in SCENARIO["questions"].items()}


def known(value: Any) -> Any:
    """Leaves out nulls, which SDKs need not keep, and the proxy's additions."""
    if isinstance(value, list):
        return [known(item) for item in value]
    if isinstance(value, dict):
        return {name: known(member) for name, member in value.items() if member is not None and name != NOVEL}
    return value


def check(report: str | bytes, expected: dict[str, Any], proxy: Proxy, navd: Client) -> None:
    got = known(json.loads(report))
    for name in expected.keys() | got.keys():
        assert got.get(name) == expected.get(name), f"{name}: {got.get(name)}\nis not {expected.get(name)}"

    refused, repeated = proxy.times("POST", "/path")[:2]
    assert repeated - refused >= 1, "Retry-After was not honoured"
    assert len(proxy.times("GET", "/slow")) == 2, "one retry was allowed"
    assert all(proxy.turns[kind] > 1 for kind in ("PUT", "DELETE", "step", "commands")) and proxy.turns["stream"] > 2
    for collection in ("maps", "sessions"):
        assert [item["id"] for item in navd.ok("GET", f"/v1/{collection}")["items"]] == ["a"]
    assert (unused := unused_operations(proxy)) == REPLACED, f"the scenario never calls {unused - REPLACED}"


def unused_operations(proxy: Proxy) -> set[str]:
    document = json.loads((ROOT / "openapi/openapi.json").read_text("utf-8"))
    return {
        operation["operationId"]
        for template, item in document["paths"].items()
        for method, operation in item.items()
        if not any(
            seen.method == method.upper() and re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), seen.path)
            for seen in proxy.seen
        )
    }
