"""Batches and frames as NumPy arrays. Needs the `numpy` extra."""

import base64
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._points import HEIGHT_INDEX, Up
from .types import FlowFieldReply, Frame, MatrixReply, PackedAgents, Path, PathQuery, PathResults, SampleReply

__all__ = ["Agents", "agents", "costs", "flow", "lengths", "points", "points_3d", "queries"]

Floats = NDArray[np.float64]


@dataclass(slots=True)
class Agents:
    """The agents of a frame, one to a row. Points have the shape (n, 2), and (n, 3) from the methods."""

    ids: list[str]
    positions: Floats
    velocities: Floats
    facings: Floats
    levels: NDArray[np.int32]
    health: Floats
    radii: Floats
    states: NDArray[np.str_]
    teams: NDArray[np.str_]
    heights: Floats | None = None
    """The ground's height under each. None on a map with no heights."""
    stunned: NDArray[np.bool_] | None = None
    """None in a packed frame from a server that does not say."""
    up: Up = "y"
    """The axis that the methods put heights on."""

    def positions_3d(self) -> Floats:
        """Where each stands."""
        return self._lift(self.positions, 0 if self.heights is None else self.heights)

    def velocities_3d(self) -> Floats:
        """They are horizontal, on stairs too."""
        return self._lift(self.velocities, 0)

    def facings_3d(self) -> Floats:
        """They are horizontal, and of length 1."""
        return self._lift(self.facings, 0)

    def _lift(self, pairs: Floats, heights: Floats | float) -> Floats:
        return np.insert(pairs, HEIGHT_INDEX[self.up], heights, axis=1)


def agents(frame: Frame) -> Agents:
    """The agents of a plain or a packed frame. Packed is far quicker for a crowd."""
    if frame.packed:
        return _unpack(frame.packed)
    rows = frame.agents
    heights = [agent.height for agent in rows if agent.height is not None]
    return Agents(
        ids=[agent.id for agent in rows],
        positions=_pairs([agent.position for agent in rows]),
        velocities=_pairs([agent.velocity for agent in rows]),
        facings=_pairs([agent.facing for agent in rows]),
        levels=np.array([agent.level for agent in rows], np.int32),
        health=np.array([agent.health for agent in rows], np.float64),
        radii=np.array([agent.radius for agent in rows], np.float64),
        states=np.array([agent.state for agent in rows], np.str_),
        teams=np.array([agent.team for agent in rows], np.str_),
        heights=np.array(heights, np.float64) if heights else None,
        stunned=np.array([bool(agent.stunned) for agent in rows], np.bool_),
        up=rows[0]._up if rows else "y",
    )


def queries(starts: ArrayLike, ends: ArrayLike, **settings: Any) -> list[PathQuery]:
    """A batch for `paths`. Each of `starts` and `ends` is one point, or has the shape (n, 2) or (n, 3)."""
    from_, to = np.atleast_2d(starts).tolist(), np.atleast_2d(ends).tolist()
    if len(from_) == 1:
        from_ *= len(to)
    elif len(to) == 1:
        to *= len(from_)
    elif len(from_) != len(to):
        raise ValueError(f"there are {len(from_)} starts and {len(to)} ends: give as many of each, or one of either")
    return [PathQuery(start, end, **settings) for start, end in zip(from_, to, strict=True)]


def points(path: Path | SampleReply) -> Floats:
    """The points of a path or a sample, of shape (n, 2)."""
    return _pairs(path.points)


def points_3d(path: Path | SampleReply) -> Floats:
    """The points of a path or a sample, of shape (n, 3)."""
    return np.array(path.points_3d(), np.float64).reshape(-1, 3)


def lengths(paths: PathResults) -> Floats:
    """The length of each path, which is infinite unless it is complete."""
    return np.array([path.length if path.status == "complete" else np.inf for path in paths.results], np.float64)


def costs(matrix: MatrixReply) -> Floats:
    """A row for each source, infinite where a target is out of reach."""
    return _infinite_for_none(matrix.costs)


def flow(field: FlowFieldReply) -> tuple[Floats, Floats]:
    """Costs of shape (height, width), infinite where there is no way, and directions of shape (height, width, 2)."""
    directions = _pairs([direction or (0, 0) for direction in field.directions])
    shape = (field.height, field.width)
    return _infinite_for_none(field.costs).reshape(shape), directions.reshape((*shape, 2))


def _unpack(packed: PackedAgents) -> Agents:
    table = np.frombuffer(base64.b64decode(packed.data), "<f4").reshape(packed.count, len(packed.fields))
    column = dict(zip(packed.fields, table.T.astype(np.float64), strict=True))
    return Agents(
        ids=packed.ids or [],
        positions=np.column_stack([column["x"], column["y"]]) + packed.origin,
        velocities=np.column_stack([column["velocity_x"], column["velocity_y"]]),
        facings=np.column_stack([column["facing_x"], column["facing_y"]]),
        levels=column["level"].astype(np.int32),
        health=column["health"],
        radii=column["radius"],
        states=np.array(packed.states, np.str_)[column["state"].astype(np.intp)],
        teams=np.array(packed.teams, np.str_)[column["team"].astype(np.intp)],
        heights=column.get("height"),
        stunned=column["stunned"] > 0 if "stunned" in column else None,
        up=packed._up,
    )


def _pairs(values: ArrayLike) -> Floats:
    return np.array(values, np.float64).reshape(-1, 2)


def _infinite_for_none(values: list[Any]) -> Floats:
    numbers = np.array(values, np.float64)
    return np.where(np.isnan(numbers), np.inf, numbers)
