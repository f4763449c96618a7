"""What programs can rely on, as facts about named things, and the changes to it that would break them.

A fact is a promise, which may not go, unless it starts with "needs". Then it is a demand on the program, such as a
field to send or a variant to match, and a thing that has been released may gain no new one.
"""

import json
import re
from pathlib import Path

Surface = dict[str, set[str]]

RELEASE = Path(__file__).parent / "release"
BOUND = re.compile(r"needs (min|max|exclusiveMin|exclusiveMax)(\w+) (\S+)")


def breaks(released: Surface, current: Surface) -> list[str]:
    found = []
    for name, before in sorted(released.items()):
        if name not in current:
            found.append(f"{name}: is gone")
            continue
        gained = sorted(current[name] - before)
        promises = "; ".join(fact for fact in gained if not is_demand(fact))
        instead = f" (now: {promises})" if promises else ""
        found += [f"{name}: lost `{fact}`{instead}" for fact in sorted(before - current[name]) if not is_demand(fact)]
        found += [
            f"{name}: now {fact}"
            for fact in gained
            if is_demand(fact) and not any(relaxes(fact, old) for old in before)
        ]
    return found


def is_demand(fact: str) -> bool:
    return fact.startswith("needs ")


def relaxes(new: str, old: str) -> bool:
    """Whether both are bounds of one kind, and the new one lets more through."""
    after, before = BOUND.fullmatch(new), BOUND.fullmatch(old)
    if not after or not before or after.group(1, 2) != before.group(1, 2):
        return False
    return (float(after[3]) < float(before[3])) == after[1].lower().endswith("min")


def load(name: str) -> Surface:
    return {thing: set(facts) for thing, facts in json.loads((RELEASE / f"{name}.json").read_text()).items()}


def save(name: str, surface: Surface) -> None:
    lines = (f"{json.dumps(thing)}: {json.dumps(sorted(facts))}" for thing, facts in sorted(surface.items()))
    (RELEASE / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
