"""TypeScript: interfaces that match the wire, and the question methods."""

from collections.abc import Iterator
from pathlib import Path

from .contract import NOTICE, Contract, Question, Type, pascal_case, wrap

SCALARS = {"int32": "number", "int64": "number", "json": "unknown", "formula": "number | string"}

TYPES_HEAD = f"""// {NOTICE}

/** A point or a vector, `[x, y]`, in the map's own units. */
export type Point = readonly [x: number, y: number];

/** A grid cell's integer coordinates. */
export type Cell = readonly [x: number, y: number];"""

QUESTIONS_HEAD = f"""// {NOTICE}

import type {{ CallOptions }} from "../transport.js";
import {{ World }} from "../world.js";
import type * as types from "./types.js";

/** The questions that maps and sessions both answer. */
export abstract class Questions extends World {{"""


def files(contract: Contract, root: Path) -> dict[Path, str]:
    methods = (line for question in contract.questions for line in method(question))
    return {
        root / "src/generated/types.ts": "\n".join([TYPES_HEAD, *definitions(contract), ""]),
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


def method(question: Question) -> Iterator[str]:
    name = question.name[0] + pascal_case(question.name)[1:]
    parameter, argument = "", "{}"
    if question.request:
        default = "" if any(field.required for field in question.request.fields) else " = {}"
        parameter, argument = f"request: types.{question.request.name}{default}, ", "request"
    yield from ("", *comment(question.doc, "  "))
    yield f"  {name}({parameter}call: CallOptions = {{}}): Promise<types.{question.reply}> {{"
    yield f'    return this.ask("{question.method}", "{question.name}", {argument}, call);'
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
