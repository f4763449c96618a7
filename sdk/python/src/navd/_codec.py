"""Dataclasses to JSON and back, led by their type hints."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from ._points import Spatial, Up

T = TypeVar("T")
Decoder = Callable[[Any], Any]


def encode(value: Any) -> bytes:
    return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":")).encode()


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out what is None, so that navd's defaults apply."""
    return {name: value for name, value in values.items() if value is not None}


def members(instance: Any) -> dict[str, Any]:
    """The fields that a dataclass was given, and its tag, under navd's names."""
    names = _names(instance.__class__)
    return {key: value for key, name in names.items() if (value := getattr(instance, name)) is not None}


def query_string(options: Any) -> dict[str, str]:
    def text(value: Any) -> str:
        if isinstance(value, list):
            return ",".join(map(text, value))
        return value if isinstance(value, str) else json.dumps(value)

    return {name: text(value) for name, value in given(json.loads(encode(options or {}))).items()}


def decode(kind: type[T], value: Any, up: Up = "y") -> T:
    """Ignores fields that it does not know, and keeps enum values and union variants that it does not as they are."""
    return cast(T, _decoder(cast(Any, kind), up)(value))


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return members(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"{type(value).__name__} cannot be sent as JSON")


def _key(name: str) -> str:
    return name.removesuffix("_")


@cache
def _names(kind: Any) -> dict[str, str]:
    tag = {"type": "type"} if hasattr(kind, "type") else {}
    return tag | {_key(field.name): field.name for field in fields(kind)}


def _as_is(value: Any) -> Any:
    return value


@cache
def _decoder(hint: Any, up: Up) -> Decoder:
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint):
        return _dataclass_decoder(hint, up)
    if origin is tuple:
        return tuple
    if origin is list:
        item = _decoder(arguments[0], up)
        return lambda values: list(map(item, values))
    if origin is dict:
        item = _decoder(arguments[1], up)
        return lambda values: {key: item(value) for key, value in values.items()}
    if origin in (Union, UnionType):
        present = _union_decoder([option for option in arguments if option is not NoneType], up)
        return lambda value: None if value is None else present(value)
    return _as_is


def _dataclass_decoder(kind: Any, up: Up) -> Decoder:
    def read_all(value: Any) -> Any:
        decoders = _field_decoders(kind, up)
        instance = kind(**{name: read(found) for key, name, read in decoders if (found := value.get(key)) is not None})
        if isinstance(instance, Spatial):
            instance._client_up = up
        return instance

    return read_all


def _union_decoder(options: list[Any], up: Up) -> Decoder:
    if len(options) == 1:
        return _decoder(options[0], up)
    variants = {option.type: _decoder(option, up) for option in options if hasattr(option, "type")}
    return (lambda value: variants.get(value["type"], _as_is)(value)) if variants else _as_is


@cache
def _field_decoders(kind: Any, up: Up) -> list[tuple[str, str, Decoder]]:
    """Worked out on first use, as a type may hold itself."""
    hints = get_type_hints(kind)
    return [(_key(field.name), field.name, _decoder(hints[field.name], up)) for field in fields(kind)]
