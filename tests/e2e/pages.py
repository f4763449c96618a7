"""Reads the manual's Markdown: its fenced blocks, its links, and the replies that it shows."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

FENCED = re.compile(r"^[ >]*(`{3,}|~{3,})([^\n]*)\n(.*?)^[ >]*\1$", re.M | re.S)
LEFT_OUT = "..."


class Block(NamedTuple):
    kind: str
    """What follows the opening fence, such as `sh` or `json reply`."""
    text: str


def blocks(page: Path) -> list[Block]:
    return [Block(kind.strip(), text) for _, kind, text in FENCED.findall(page.read_text())]


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{repeats}" if (repeats := names[:at].count(name)) else name for at, name in enumerate(names)}


def links(page: Path) -> list[str]:
    """The targets of its links and pictures, but for those on the web."""
    return re.findall(r"\]\((?!https?:)([^)\s]+)", prose(page))


def leads_somewhere(page: Path, link: str) -> bool:
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


def shows(excerpt: Any, reply: Any) -> bool:
    """An excerpt may leave out fields, round its Decimals, and put "..." for any run of a list's items."""
    match excerpt, reply:
        case dict(), dict():
            return all(name in reply and shows(value, reply[name]) for name, value in excerpt.items())
        case [first, *rest], list() if first == LEFT_OUT:
            return any(shows(rest, reply[skipped:]) for skipped in range(len(reply) + 1))
        case [first, *rest], [item, *others]:
            return shows(first, item) and shows(rest, others)
        case Decimal(), int() | float():
            return Decimal(reply).quantize(excerpt) == excerpt
        case int(), float():
            return round(reply, 2) == excerpt
    return excerpt == reply
