"""The OpenAPI document keeps what the release's had, and the check notices when it does not."""

import pytest
from http_surface import document, http_surface
from surface import breaks, load

GONE = object()
TEXT = {"type": "string"}
SPEC = "components schemas AgentSpec"
MOVE = "components schemas MoveToCommand"
PROBLEM = "components schemas Problem"
STREAM = "paths /v1/sessions/{id}/stream get"


def test_the_document_keeps_the_release():
    assert breaks(load("http"), http_surface(document())) == []


def breaks_after(place, value):
    """Sets, removes or maps the value at a place in today's document."""
    changed = parent = document()
    *way, key = place.split()
    for step in way:
        parent = parent[step]
    if value is GONE:
        del parent[key]
    else:
        parent[key] = value(parent[key]) if callable(value) else value
    assert changed != document()
    return breaks(http_surface(document()), http_surface(changed))


def plus(item):
    return lambda items: [*items, item]


def parameter(**more):
    return {"in": "query", "name": "novel", "schema": TEXT, **more}


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        ("paths /healthz", GONE, "GET /healthz: is gone"),
        ("paths /v1/maps/{id} delete", GONE, "DELETE /v1/maps/{id}: is gone"),
        ("paths /healthz get security", GONE, "now needs a key"),
        ("paths /v1/maps/{id} put responses 201", GONE, "lost `answers 201`"),
        ("paths /v1/maps/{id} put responses 200 headers ETag", GONE, "header ETag: is gone"),
        ("paths /v1/maps/{id} put requestBody content application/octet-stream", GONE, "octet-stream: is gone"),
        (f"{STREAM} parameters", lambda old: [each for each in old if each["name"] != "rate"], "query rate: is gone"),
        (f"{STREAM} parameters", plus(parameter(required=True)), "now needs query novel"),
        (f"{SPEC} properties team", GONE, "request AgentSpec.team: is gone"),
        (f"{SPEC} properties team", TEXT, "lost `may be null`"),
        (f"{SPEC} properties id type", "integer", "lost `may be string`"),
        (f"{SPEC} properties id enum", ["a"], "now needs a listed value"),
        (f"{SPEC} properties avoid items type", "number", "AgentSpec.avoid[]: lost"),
        (f"{SPEC} properties radius minimum", 1, "now needs minimum 1"),
        (f"{SPEC} properties radius maximum", 9, "now needs maximum 9"),
        (f"{SPEC} required", plus("team"), "now needs field team"),
        (f"{PROBLEM} properties pointer", GONE, "reply Problem.pointer: is gone"),
        (f"{PROBLEM} properties code type", ["string", "null"], "now needs reading as null"),
        (f"{PROBLEM} required", ["status"], "lost `always has code`"),
        ("components schemas Point maxItems", 3, "reply Point: lost `has maxItems 2`"),
        ("components schemas PathStatus enum", ["complete"], "lost `value partial`"),
        ("components schemas Command oneOf", lambda old: old[1:], "request Command: lost"),
        ("components schemas ClientMessage oneOf", lambda old: old[1:], "request ClientMessage: lost"),
    ],
)
def test_a_break_is_found(place, value, complaint):
    assert complaint in "\n".join(breaks_after(place, value))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /novel", {"get": {"operationId": "novel", "responses": {"204": {}}}}),
        (f"{STREAM} parameters", plus(parameter())),
        (f"{STREAM} responses 422", GONE),
        (f"{SPEC} description", "Other words."),
        (f"{SPEC} properties novel", TEXT),
        (f"{MOVE} properties agent type", ["string", "null"]),
        (f"{SPEC} properties radius minimum", -1),
        (f"{MOVE} required", ["type"]),
        (f"{PROBLEM} properties novel", TEXT),
        (f"{PROBLEM} required", plus("pointer")),
        ("components schemas PathStatus enum", plus("novel")),
        ("components schemas ServerMessage oneOf", plus({"$ref": "#/components/schemas/Problem"})),
    ],
)
def test_growth_is_allowed(place, value):
    assert breaks_after(place, value) == []


def test_a_keyword_that_is_not_compared_is_refused():
    with pytest.raises(ValueError, match="multipleOf"):
        breaks_after(f"{SPEC} properties radius multipleOf", 2)
