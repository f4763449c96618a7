"""Python's 3D points: the table of where requests have points, and the methods that give a reply's in 3D."""

from collections.abc import Iterator
from dataclasses import replace

from .contract import NOTICE, Contract, Field, Struct, Type
from .points import DIRECTIONS, FLOOR, FLOORS_FIELD, SHAPE, height_fields, is_points, requests_with_points

TABLE_HEAD = f'''# {NOTICE}
"""Where requests have points."""

from typing import Literal, NamedTuple


class Points(NamedTuple):
    """A field that is a point, or lists of them."""

    depth: int
    """How many lists the points lie in."""
    heights: tuple[str, ...]
    """The field that takes their heights, and any that stands in for it. Empty where heights are dropped."""


class Parts(NamedTuple):
    """A field whose objects have points."""

    kind: str
    held_in: Literal["list", "map"] | None

'''


def table(contract: Contract) -> str:
    kinds = requests_with_points(contract)
    structs = [struct for name, struct in contract.structs.items() if name in kinds and name != SHAPE]
    shape = contract.structs[SHAPE]
    structs += [replace(shape, fields=[replace(f, height=None) for f in shape.fields]), replace(shape, name=FLOOR)]

    lines = [TABLE_HEAD, "FIELDS: dict[str, dict[str, Points | Parts]] = {"]
    for struct in structs:
        lines += [f'    "{struct.name}": {{', *(f"        {entry}," for entry in entries(struct, kinds)), "    },"]
    lines += ["}", "", "VARIANTS: dict[str, dict[str, str]] = {"]
    for union in contract.unions:
        if union.name in kinds:
            variants = (f'        "{tag}": "{name}",' for tag, name in union.variants.items() if name in kinds)
            lines += [f'    "{union.name}": {{', *variants, "    },"]
    return "\n".join([*lines, "}", ""])


def entries(struct: Struct, kinds: set[str]) -> Iterator[str]:
    for field in struct.fields:
        if is_points(field):
            yield f'"{field.name}": Points({depth(field.type)}, {height_fields(struct, field)})'
        elif (kind := next(field.type.names(), None)) in kinds:
            held_in = field.type.kind if field.type.item else None
            yield f'"{field.name}": Parts({FLOOR if field.name == FLOORS_FIELD else kind!r}, {held_in!r})'


def depth(type_: Type) -> int:
    return 1 + depth(type_.item) if type_.item else 0


def method_3d(struct: Struct, field: Field, value: str) -> Iterator[str]:
    """`value` is the expression that reads the field."""
    if field.height:
        parameter, heights = "", ", ".join(f"self.{name}" for name in height_fields(struct, field))
        doc = ", at height 0 on a map with no heights."
    elif field.name in DIRECTIONS:
        parameter, heights, doc = "", "0.0", ". It is horizontal."
    else:
        parameter, heights, doc = (
            ", height: float = 0.0",
            "height",
            ", at the height that you give, as navd gives none.",
        )
    type_ = replace(field.type, nullable=field.type.nullable or not field.required)
    yield f"\n    def {field.name}_3d(self{parameter}) -> {hint_3d(type_)}:"
    yield f'        """`{field.name}` in 3D{doc}"""'
    yield f"        return {lifted(type_, value, heights, has_own_heights=bool(field.height))}"


def hint_3d(type_: Type) -> str:
    return (f"list[{hint_3d(type_.item)}]" if type_.item else "Point3") + (" | None" if type_.nullable else "")


def lifted(type_: Type, value: str, heights: str, has_own_heights: bool) -> str:
    if not type_.item:
        expression = f"self._lift({value}, {heights})"
    elif has_own_heights:
        expression = f"self._lift_each({value}, {heights})"
    else:
        item = "points" if type_.item.item else "point"
        expression = f"[{lifted(type_.item, item, heights, has_own_heights)} for {item} in {value}]"
    return f"None if {value} is None else {expression}" if type_.nullable else expression
