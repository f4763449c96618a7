"""Turns the 3D points of a request into what navd takes: points in plan, with their heights beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from typing import Any

from ._codec import members
from ._point_fields import FIELDS, VARIANTS, Parts, Points
from ._points import Up, split


def flatten(request: Any, kind: str, up: Up, pointer: str = "") -> Any:
    """Takes a dataclass or a dict of the type that `kind` names, and leaves it unchanged.

    Whatever has the wrong form is passed on, for navd to refuse.
    """
    if is_dataclass(request):
        flat = members(request)
    elif isinstance(request, Mapping):
        flat = dict(request)
    else:
        return request
    if kind in VARIANTS:
        kind = VARIANTS[kind].get(str(flat.get("type")), "")
    for name, field in FIELDS.get(kind, {}).items():
        if (value := flat.get(name)) is None:
            continue
        if isinstance(field, Parts):
            flat[name] = _flatten_parts(value, field, up, f"{pointer}/{name}")
        else:
            flat[name], height = _split(value, field.depth, up, f"{pointer}/{name}")
            if height is not None and _wants_height(flat, field):
                flat[field.heights[0]] = height
    return flat


def _flatten_parts(value: Any, parts: Parts, up: Up, pointer: str) -> Any:
    if parts.held_in == "map" and isinstance(value, Mapping):
        return {key: flatten(part, parts.kind, up, f"{pointer}/{key}") for key, part in value.items()}
    if parts.held_in == "list" and (items := _items(value)):
        return [flatten(part, parts.kind, up, f"{pointer}/{index}") for index, part in enumerate(items)]
    return flatten(value, parts.kind, up, pointer)


def _wants_height(request: dict[str, Any], field: Points) -> bool:
    return bool(field.heights) and all(request.get(name) is None for name in field.heights)


def _split(value: Any, depth: int, up: Up, pointer: str) -> tuple[Any, Any]:
    """Gives the value in plan, and the height or heights that were taken from it, if any."""
    items = _items(value)
    if depth == 0:
        return split(items, up) if len(items) == 3 else (value, None)
    if depth > 1:
        lists = [_split(item, depth - 1, up, f"{pointer}/{index}")[0] for index, item in enumerate(items)]
        return lists or value, None
    in_3d = [len(_items(point)) == 3 for point in items]
    if not any(in_3d):
        return value, None
    if not all(in_3d):
        raise ValueError(f"{pointer} mixes 2D and 3D points: point {in_3d.index(not in_3d[0])} is unlike the first")
    plan, heights = zip(*(split(_items(point), up) for point in items), strict=True)
    return plan, heights


def _items(value: Any) -> Sequence[Any]:
    """Those of a sequence or an array. Anything else has none."""
    if isinstance(value, (list, tuple)):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    return value if isinstance(value, Sequence) and not isinstance(value, (str, bytes)) else ()
