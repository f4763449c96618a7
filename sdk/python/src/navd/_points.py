"""Points in plan and in space. The plan is (x, z) where y is up, and (x, y) where z is."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol


class ArrayLike(Protocol):
    """A NumPy array, or anything else that turns itself into lists."""

    def tolist(self) -> Any: ...


Point = tuple[float, float]
Point3 = tuple[float, float, float]
Cell = tuple[int, int]
PointLike = Sequence[float] | ArrayLike
"""Two numbers in plan, or three in space."""
Up = Literal["y", "z"]

HEIGHT_INDEX: dict[Up, int] = {"y": 1, "z": 2}


def split(point: Sequence[float], up: Up) -> tuple[Point, float]:
    """A 3D point's place in plan, and its height."""
    x, y, z = point
    return ((x, z), y) if up == "y" else ((x, y), z)


class Spatial:
    """A reply that has points. It remembers which axis was up for the client that got it."""

    # Not a dataclass field, so that it is neither sent, shown nor compared.
    __slots__ = ("_client_up",)
    _client_up: Up

    @property
    def _up(self) -> Up:
        return getattr(self, "_client_up", "y")

    def _lift(self, point: Sequence[float], height: float | None) -> Point3:
        # Some replies are requests too, which the caller may have built from 3D points.
        (a, b), height = split(point, self._up) if len(point) == 3 else (point, height or 0.0)
        return (a, height, b) if self._up == "y" else (a, b, height)

    def _lift_each(self, points: list[Point], heights: list[float] | None, common: float | None = None) -> list[Point3]:
        if heights is None:
            return [self._lift(point, common) for point in points]
        return [self._lift(point, height) for point, height in zip(points, heights, strict=True)]
