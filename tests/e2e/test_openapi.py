"""The served document is the committed one, and its examples work as it says.

With NAVD_RECORD=1 the examples' replies are written anew from what the server answers.
"""

import json
import os
import re

import jsonschema
from harness import ROOT

EXAMPLES = ROOT / "service/server/src/http/openapi/examples.json"
DOCUMENT = json.loads((ROOT / "openapi/openapi.json").read_text())
OPERATIONS = {
    operation["operationId"]: (method.upper(), path, operation)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
}


def validate(value, schema):
    jsonschema.Draft202012Validator({**schema, "components": DOCUMENT["components"]}).validate(value)


def try_example(navd, name, example):
    method, path, operation = OPERATIONS[name]
    values = {parameter["name"]: parameter.get("example") for parameter in operation.get("parameters", [])}
    route = f"{path.format_map(values)}?{example.get('query', '')}"
    if name == "stream_session":
        with navd.events(route) as stream:
            status, media_type, body = 200, "text/event-stream", stream.next()
    else:
        status, headers, body = navd.send(method, route, example.get("request"))
        media_type = headers.get("content-type", "").split(";")[0]
    assert status < 300, f"{name}: {body}"
    documented = operation["responses"][str(status)]
    if status == 204:
        return None
    validate(body.decode() if isinstance(body, bytes) else body, documented["content"][media_type]["schema"])
    return None if isinstance(body, bytes) else body


def test_the_examples_work_in_their_order(navd):
    examples, tried = json.loads(EXAMPLES.read_text()), set()
    for name, example in examples.items():
        for each in {name, re.sub("^map_", "session_", name)} - {name}:
            try_example(navd, each, example)
            tried.add(each)
        if (reply := try_example(navd, name, example)) is not None:
            example["reply"] = reply
    assert tried | set(examples) == set(OPERATIONS)
    if os.environ.get("NAVD_RECORD") == "1":
        fields = lambda example: ",".join(f'\n    "{k}": {json.dumps(v)}' for k, v in example.items())  # noqa: E731
        entries = (f'  "{name}": {{{fields(example)}\n  }}' for name, example in examples.items())
        EXAMPLES.write_text("{\n" + ",\n".join(entries) + "\n}\n")


def test_every_operation_has_a_summary_examples_and_errors():
    for name, (_, path, operation) in OPERATIONS.items():
        assert operation["summary"], name
        assert not path.startswith("/v1") or {"401", "503"} <= set(operation["responses"]), name
        successes = [reply for status, reply in operation["responses"].items() if status.startswith("2")]
        for body in [operation.get("requestBody", {}), *successes]:
            for media_type, content in body.get("content", {}).items():
                if "schema" in content and media_type != "application/octet-stream":
                    assert content["example"] is not None, name
                    validate(content["example"], content["schema"])


def test_every_reference_resolves():
    names = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(DOCUMENT)))
    assert names <= set(DOCUMENT["components"]["schemas"])


def test_the_docs_are_served_whole(navd):
    assert navd.ok("GET", "/openapi.json") == DOCUMENT
    page = navd.ok("GET", "/docs/").decode()
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) > 3 and all(navd.ok("GET", "/docs/" + asset.removeprefix("./")) for asset in assets)
    assert '"validatorUrl": "none"' in navd.ok("GET", "/docs/swagger-initializer.js").decode()
