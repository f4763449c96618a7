"""TypeScript: interfaces that match the wire, where their points are, and the question methods."""

import json
from collections.abc import Iterator
from pathlib import Path

from .contract import NOTICE, Contract, Field, Question, Type, pascal_case, wrap
from .points import FLOOR, FLOORS_FIELD, SHAPE, requests_with_points

SCALARS = {"int32": "number", "int64": "number", "json": "unknown", "formula": "number | string"}

TYPES_HEAD = f"""// {NOTICE}

/** A point or a vector, `[x, y]`, in the map's own units. */
export type Point = readonly [x: number, y: number];

/** A grid cell's integer coordinates. */
export type Cell = readonly [x: number, y: number];"""

QUESTIONS_HEAD = f"""// {NOTICE}

import type {{ With3D }} from "../points.js";
import type {{ CallOptions }} from "../transport.js";
import {{ World }} from "../world.js";
import type * as types from "./types.js";

/** The questions that maps and sessions both answer. */
export abstract class Questions extends World {{"""

LAYOUTS_HEAD = f"""// {NOTICE}

/** Where a type's points are. */
export interface Layout {{
  /** Its fields of points, each with the field that takes their heights, if there is one. */
  points?: Record<string, string | null>;
  /** Its fields that hold another type, or a list of them. */
  parts?: Record<string, TypeName>;
  /** Its fields that hold another type under names of the user's choice. */
  records?: Record<string, TypeName>;
  /** For a union: the variant of each `type`. */
  variants?: Record<string, TypeName>;
}}
"""

Layout = dict[str, dict[str, str | None]]


def files(contract: Contract, root: Path) -> dict[Path, str]:
    methods = (line for question in contract.questions for line in method(question))
    return {
        root / "src/generated/types.ts": "\n".join([TYPES_HEAD, *definitions(contract), ""]),
        root / "src/generated/layouts.ts": "\n".join([LAYOUTS_HEAD, *layout_tables(contract), ""]),
        root / "src/generated/questions.ts": "\n".join([QUESTIONS_HEAD, *methods, "}", ""]),
    }


def definitions(contract: Contract) -> Iterator[str]:
    for enum in contract.enums:
        # `string & {}` admits the values of later releases, and keeps the known ones in an editor's suggestions.
        values = [f'"{value}"' for value in enum.values] + ["(string & {})"] * (enum.name in contract.in_replies)
        yield from ("", *comment(enum.doc, ""), f"export type {enum.name} = {' | '.join(values)};")
    for union in contract.unions:
        yield from ("", *comment(union.doc, ""), f"export type {union.name} = {' | '.join(union.variants.values())};")
    for struct in contract.structs.values():
        yield from ("", *comment(struct.doc, ""), f"export interface {struct.name} {{")
        if struct.tag:
            yield f'  type: "{struct.tag}";'
        for field in struct.fields:
            yield from comment(field.doc, "  ")
            yield f"  {field.name}{'' if field.required else '?'}: {annotation(field.type)};"
        yield "}"


def layout_tables(contract: Contract) -> Iterator[str]:
    layouts = request_layouts(contract)
    yield "export type TypeName ="
    yield "\n".join(f'  | "{name}"' for name in layouts) + ";"
    yield from ("", "/** The types of requests that have points in them. */")
    yield "export const LAYOUTS: Record<TypeName, Layout> = {"
    yield from (f"  {name}: {json.dumps(layout)}," for name, layout in layouts.items())
    yield from ("};", "", "/** In replies, the field that has the heights of each field of points. */")
    yield f"export const HEIGHTS: Record<string, string> = {json.dumps(reply_heights(contract), indent=2)};"


def request_layouts(contract: Contract) -> dict[str, Layout]:
    kept = requests_with_points(contract)
    layouts = {name: struct_layout(s.fields, kept) for name, s in contract.structs.items() if name in kept}
    for union in contract.unions:
        if union.name in kept:
            layouts[union.name] = {"variants": {tag: name for tag, name in union.variants.items() if name in kept}}
    layouts[FLOOR] = layouts[SHAPE]
    layouts[SHAPE] = layouts[FLOOR] | {"points": dict.fromkeys(layouts[FLOOR]["points"])}
    return dict(sorted(layouts.items()))


def struct_layout(fields: list[Field], with_points: set[str]) -> Layout:
    layout: Layout = {}
    for field in fields:
        name = next(field.type.names(), None)
        if name == "Point":
            layout.setdefault("points", {})[field.name] = field.height
        elif name in with_points:
            kind = "records" if field.type.kind == "map" else "parts"
            layout.setdefault(kind, {})[field.name] = FLOOR if field.name == FLOORS_FIELD else name
    return layout


def reply_heights(contract: Contract) -> dict[str, str]:
    """A reply does not say what type it is, so a field's name alone must lead to its heights."""
    replies = [struct for name, struct in contract.structs.items() if name in contract.in_replies]
    pairs = sorted({(field.name, field.height) for struct in replies for field in struct.fields if field.height})
    if len(dict(pairs)) < len(pairs):
        raise ValueError(f"points of one name have their heights in different fields: {pairs}")
    return dict(pairs)


def method(question: Question) -> Iterator[str]:
    name, request = question.name[0] + pascal_case(question.name)[1:], question.request
    if not request:
        parameter, call = "", f'get("{question.name}", {{}}, call)'
    elif question.method == "GET":
        parameter, call = f"request: types.{request.name} = {{}}, ", f'get("{question.name}", request, call)'
    else:
        parameter = f"request: With3D<types.{request.name}>, "
        call = f'post("{question.name}", "{request.name}", request, call)'
    yield from ("", *comment(question.doc, "  "))
    yield f"  {name}({parameter}call: CallOptions = {{}}): Promise<types.{question.reply}> {{"
    yield f"    return this.{call};"
    yield "  }"


def annotation(type_: Type) -> str:
    if type_.item:
        item = annotation(type_.item)
        array = f"({item})[]" if "|" in item else f"{item}[]"
        hint = f"Record<string, {item}>" if type_.kind == "map" else array
    else:
        hint = type_.name or SCALARS.get(type_.kind, type_.kind)
    return hint + (" | null" if type_.nullable else "")


def comment(text: str, indent: str) -> list[str]:
    lines = wrap(text.replace("*/", "* /"), f"{indent} * ")
    if len(lines) > 1:
        return [f"{indent}/**", *lines, f"{indent} */"]
    return [line.replace(" * ", "/** ", 1) + " */" for line in lines]
