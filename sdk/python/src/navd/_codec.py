"""Dataclasses to JSON and back, led by their type hints."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Protocol, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
Decoder = Callable[[Any], Any]


class ArrayLike(Protocol):
    """A NumPy array, or anything else that turns itself into lists."""

    def tolist(self) -> Any: ...


Point = tuple[float, float]
Cell = tuple[int, int]
PointLike = Sequence[float] | ArrayLike


def encode(value: Any) -> bytes:
    return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":")).encode()


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out what is None, so that navd's defaults apply."""
    return {name: value for name, value in values.items() if value is not None}


def query_string(options: Any) -> dict[str, str]:
    def text(value: Any) -> str:
        if isinstance(value, list):
            return ",".join(map(text, value))
        return value if isinstance(value, str) else json.dumps(value)

    return {name: text(value) for name, value in given(json.loads(encode(options or {}))).items()}


def decode(kind: type[T], value: Any) -> T:
    """Ignores fields that it does not know, and keeps enum values and union variants that it does not as they are."""
    return cast(T, _decoder(cast(Any, kind))(value))


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        members = {field.name.removesuffix("_"): getattr(value, field.name) for field in fields(value)}
        return given({"type": getattr(value, "type", None), **members})
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"{type(value).__name__} cannot be sent as JSON")


def _as_is(value: Any) -> Any:
    return value


@cache
def _decoder(hint: Any) -> Decoder:
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint):
        return lambda value: hint(
            **{name: read(found) for key, name, read in _members(hint) if (found := value.get(key)) is not None}
        )
    if origin is tuple:
        return tuple
    if origin is list:
        item = _decoder(arguments[0])
        return lambda values: list(map(item, values))
    if origin is dict:
        item = _decoder(arguments[1])
        return lambda values: {key: item(value) for key, value in values.items()}
    if origin in (Union, UnionType):
        present = _union_decoder([option for option in arguments if option is not NoneType])
        return lambda value: None if value is None else present(value)
    return _as_is


def _union_decoder(options: list[Any]) -> Decoder:
    if len(options) == 1:
        return _decoder(options[0])
    variants = {option.type: _decoder(option) for option in options if hasattr(option, "type")}
    return (lambda value: variants.get(value["type"], _as_is)(value)) if variants else _as_is


@cache
def _members(kind: Any) -> list[tuple[str, str, Decoder]]:
    """Worked out on first use, as a type may hold itself."""
    hints = get_type_hints(kind)
    return [(field.name.removesuffix("_"), field.name, _decoder(hints[field.name])) for field in fields(kind)]
