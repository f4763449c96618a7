"""Draws docs/images/paths.svg from the first table of times in docs/performance.md."""

import math
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
COLOURS = ["#0f766e", "#2f9e90", "#5eb8ad", "#b7ddd8", "#c2571a", "#e8a87c", "#8b8f98"]
LEFT, DECADE, BAR, TOP = 130, 160, 13, 48


def microseconds(time: str) -> float:
    value, unit = time.split()
    return float(value) * {"µs": 1, "ms": 1e3}[unit]


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def chart(engines: list[str], rows: list[list[str]]) -> str:
    pitch = BAR * (len(engines) + 1)
    bottom = TOP + pitch * len(rows)
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for decade, label in enumerate(["1 µs", "10 µs", "100 µs", "1 ms"]):
        x = LEFT + DECADE * decade
        parts += [f'<path d="M{x} {TOP - 6}V{bottom}" stroke="#ddd"/>', text(x, bottom + 14, label, "middle")]
    x = LEFT
    for engine, colour in zip(engines, COLOURS, strict=True):
        parts += [f'<rect x="{x}" y="14" width="11" height="11" fill="{colour}"/>', text(x + 15, 24, engine)]
        x += 36 + 7 * len(engine)
    for number, (name, *cells) in enumerate(rows):
        parts.append(text(LEFT - 8, TOP + pitch * (number + 0.5), name, "end"))
        for place, (cell, colour) in enumerate(zip(cells, COLOURS, strict=True)):
            mean = cell.split(" (")[0]
            y, width = TOP + pitch * number + BAR * place, DECADE * math.log10(microseconds(mean))
            parts.append(f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR - 2}" fill="{colour}"/>')
            parts.append(text(LEFT + width + 4, y + BAR - 3, mean))
    parts.append(text(LEFT + 1.75 * DECADE, bottom + 34, "mean time for a path, on a logarithmic scale", "middle"))
    size = f'width="900" height="{bottom + 44}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" fill="#222">'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    table = re.findall(r"^\| map \| navd \| navd, roadmap.*?\n\n", (DOCS / "performance.md").read_text(), re.M | re.S)
    head, _, *rows = [line.strip("| ").split(" | ") for line in table[0].strip().splitlines()]
    (DOCS / "images/paths.svg").write_text(chart(head[1:], [row for row in rows if "radius" not in row[0]]))


if __name__ == "__main__":
    main()
