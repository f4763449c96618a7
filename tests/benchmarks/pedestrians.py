"""Draws docs/images/pedestrians.svg from the tables in docs/crowds.md."""

import math
import re

from chart import COLOURS, DOCS, text

WIDTH, HEIGHT, TOP = 290, 200, 40
OURS, PUBLISHED = COLOURS[0], COLOURS[4]

Point = tuple[float, float]


class Plot:
    """Axes from 0, with a mark at each whole number across and each half upwards."""

    def __init__(self, left: float, most: Point) -> None:
        self.left, self.most = left, most

    def at(self, x: float, y: float) -> Point:
        return self.left + WIDTH * x / self.most[0], TOP + HEIGHT * (1 - y / self.most[1])

    def line(self, points: list[Point], style: str) -> str:
        return '<path d="M{}" {}/>'.format(" ".join("{:.0f} {:.0f}".format(*self.at(*at)) for at in points), style)

    def axes(self, across: str, upwards: str) -> list[str]:
        parts = [text(self.left, TOP - 12, upwards), text(self.left + WIDTH / 2, TOP + HEIGHT + 36, across, "middle")]
        for y in (half / 2 for half in range(int(2 * self.most[1]) + 1)):
            parts.append(self.line([(0, y), (self.most[0], y)], 'stroke="#ddd"'))
            parts.append(text(self.left - 6, self.at(0, y)[1] + 4, f"{y:g}", "end"))
        return parts + [
            text(self.at(x, 0)[0], TOP + HEIGHT + 16, str(x), "middle") for x in range(int(self.most[0]) + 1)
        ]

    def dots(self, points: list[Point]) -> list[str]:
        return ['<circle cx="{:.0f}" cy="{:.0f}" r="4" fill="{}"/>'.format(*self.at(*at), OURS) for at in points]


def table(heading: str) -> list[Point]:
    rows = re.findall(rf"^\| {heading} .*?\n\n", (DOCS / "crowds.md").read_text(), re.M | re.S)[0].strip()
    cells = (row.strip("| ").split(" | ") for row in rows.splitlines()[2:])
    return [(float(row[0]), float(row[1])) for row in cells]


def main() -> None:
    speed, flow = Plot(50, (5.4, 1.5)), Plot(420, (3, 2.5))
    weidmann = [(n / 10, 1.34 * (1 - math.exp(-1.913 * (10 / n - 1 / 5.4)))) for n in range(1, 55)]
    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        *speed.axes("density, people/m²", "speed, m/s: navd (dots) and Weidmann (line)"),
        speed.line(weidmann, f'fill="none" stroke="{PUBLISHED}" stroke-width="2"'),
        *speed.dots(table("people/m²")),
        *flow.axes("width of the bottleneck, m", "flow, people/s/m: navd (dots) and measured (band)"),
        flow.line([(0, 1.3), (3, 1.3), (3, 1.9), (0, 1.9)], f'fill="{PUBLISHED}" opacity="0.2"'),
        *flow.dots(table("width, m")),
    ]
    size = f'width="740" height="{TOP + HEIGHT + 48}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" fill="#222">'
    (DOCS / "images/pedestrians.svg").write_text("\n".join([head, *parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
