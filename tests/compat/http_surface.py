"""The surface of an OpenAPI document. A schema is listed once as part of requests, and once as part of replies."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any, Literal

from surface import Surface

Json = dict[str, Any]
Side = Literal["request", "reply"]

DOCUMENT = Path(__file__).parents[2] / "openapi/openapi.json"
BOUNDS = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "minItems",
    "maxItems",
    "minLength",
    "maxLength",
]
READ = {"$ref", "type", "format", "enum", "oneOf", "discriminator", "items", "properties", "required", *BOUNDS}
READ |= {"additionalProperties", "propertyNames", "pattern", "default"}
PROSE = {"description", "title", "example", "examples", "deprecated"}


def document() -> Json:
    parsed: Json = json.loads(DOCUMENT.read_text())
    return parsed


def http_surface(openapi: Json) -> Surface:
    reader = Reader(openapi["components"]["schemas"])
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            reader.operation(f"{method.upper()} {path}", operation)
    # OpenAPI cannot say what a WebSocket takes, so no route refers to this.
    reader.component("request", "ClientMessage")
    return dict(reader.surface)


class Reader:
    def __init__(self, schemas: Json) -> None:
        self.schemas = schemas
        self.surface: Surface = defaultdict(set)

    def operation(self, route: str, operation: Json) -> None:
        facts = self.surface[route]
        facts.add(f"named {operation['operationId']}")
        if operation.get("security") != []:
            facts.add("needs a key")
        for parameter in operation.get("parameters", []):
            name = f"{parameter['in']} {parameter['name']}"
            if parameter.get("required"):
                facts.add(f"needs {name}")
            if parameter.get("explode") is False:
                self.surface[f"{route} {name}"].add("split at commas")
            self.schema("request", f"{route} {name}", parameter["schema"])
        body = operation.get("requestBody", {})
        if body.get("required"):
            facts.add("needs a body")
        for media, content in body.get("content", {}).items():
            self.schema("request", f"{route} body {media}", content.get("schema", {}))
        for status, reply in operation["responses"].items():
            # A route may stop failing in some way, so its failures are held only to their shape.
            name = f"{route} {status}" if int(status) < 400 else "failure"
            facts.add(f"answers {status}" if int(status) < 400 else "can fail")
            for media, content in reply.get("content", {}).items():
                self.schema("reply", f"{name} {media}", content.get("schema", {}))
            for header, content in reply.get("headers", {}).items():
                self.schema("reply", f"{name} header {header}", content["schema"])

    def component(self, side: Side, name: str) -> None:
        if f"{side} {name}" not in self.surface:
            self.schema(side, f"{side} {name}", self.schemas[name])

    def schema(self, side: Side, name: str, schema: Json, tagged: bool = False) -> None:
        if unread := schema.keys() - READ - PROSE:
            raise ValueError(f"{name} uses {sorted(unread)}, which {Path(__file__).name} does not compare yet")
        facts = self.surface[name]
        for choice in schema.get("oneOf", []):
            self.schema(side, name, choice, tagged="discriminator" in schema)
        for kind in kinds(schema):
            if kind != "null" or side == "request":
                facts.add(f"may be {kind}")
            # Clients skip a message whose tag they do not know, but must be able to read all else.
            if side == "reply" and not tagged:
                facts.add(f"needs reading as {kind}")
        if "$ref" in schema:
            self.component(side, kinds(schema)[0])
        if "discriminator" in schema:
            facts.add(f"tagged by {schema['discriminator']['propertyName']}")
        if "default" in schema:
            facts.add(f"defaults to {json.dumps(schema['default'])}")
        facts.update(f"value {value}" for value in schema.get("enum", []))
        if side == "request":
            facts.update(f"needs {key} {schema[key]}" for key in [*BOUNDS, "pattern"] if key in schema)
            facts.update(f"needs field {field}" for field in schema.get("required", []))
            if "enum" in schema:
                facts.add("needs a listed value")
            if schema.get("additionalProperties") is False:
                facts.add("needs known fields")
        else:
            facts.update(f"has {key} {schema[key]}" for key in ["minItems", "maxItems"] if key in schema)
            facts.update(f"always has {field}" for field in schema.get("required", []))
        for field, inner in schema.get("properties", {}).items():
            self.schema(side, f"{name}.{field}", inner)
        for key, suffix in [("items", "[]"), ("additionalProperties", "{}")]:
            if isinstance(schema.get(key), dict):
                self.schema(side, name + suffix, schema[key])


def kinds(schema: Json) -> list[str]:
    if "$ref" in schema:
        return [schema["$ref"].rpartition("/")[2]]
    types = schema.get("type", [] if "oneOf" in schema else "anything")
    precision = f" ({schema['format']})" if "format" in schema else ""
    return [kind if kind == "null" else kind + precision for kind in ([types] if isinstance(types, str) else types)]
