"""The OpenAPI document is true to what navd sends, and a stock generator makes a working client from it."""

import os
import sys

import fuzz_hooks
import pytest
from harness import ROOT
from scenario import SCENARIO
from tools import run

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
]
# Any refusal will do for a bad request. By default a 412, for a made-up `If-Match`, would count as acceptance.
CONFIG = '[checks.negative_data_rejection]\nexpected-statuses = ["4xx"]\n'
DOCUMENT = ROOT / "openapi/openapi.json"
OPENMETRICS = "application/openmetrics-text; version=1.0.0; charset=utf-8"
USE_GENERATED = """
import sys
from generated import Client
from generated.api.map_questions import map_path
from generated.api.server import metrics
from generated.models import PathQuery

client = Client(sys.argv[1], raise_on_unexpected_status=True)
print(map_path.sync("yard", client=client, body=PathQuery([2, 2], [5, 2])).length)
print(metrics.sync(client=client))
"""


def test_navd_keeps_to_its_document(navd, url, tmp_path):
    navd.ok("PUT", f"/v1/maps/{fuzz_hooks.MAP}", SCENARIO["map"])
    for session in (fuzz_hooks.SESSION, fuzz_hooks.SPARE_SESSION):
        navd.ok("PUT", f"/v1/sessions/{session}", SCENARIO["session"] | {"map": fuzz_hooks.MAP})
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    options = {
        "seed": os.environ.get("NAVD_FUZZ_SEED", "1"),
        "max-examples": os.environ.get("NAVD_FUZZ_EXAMPLES", "10"),
        "phases": os.environ.get("NAVD_FUZZ_PHASES", "examples,fuzzing"),
        "checks": ",".join(CHECKS),
        # Its answer never ends.
        "exclude-operation-id": "stream_session",
        "generation-database": "none",
        "suppress-health-check": "all",
        "request-timeout": "60",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = ["schemathesis", "run", f"{url}/openapi.json", "--no-shrink", *flags]
    print(run(*command, cwd=tmp_path, SCHEMATHESIS_HOOKS=fuzz_hooks.__file__))


def test_openapi_python_client_makes_a_working_client_with_no_warning(navd, url, tmp_path):
    flags = ["--meta=none", "--fail-on-warning", f"--path={DOCUMENT}", "--output-path=generated"]
    run("openapi-python-client", "generate", *flags, cwd=tmp_path)
    navd.ok("PUT", "/v1/maps/yard", SCENARIO["map"])
    length, *metrics = run(sys.executable, "-c", USE_GENERATED, url, cwd=tmp_path).splitlines()
    assert float(length) == 3 and "navd_maps_loaded 1" in metrics


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        (None, OPENMETRICS),
        ("*/*", OPENMETRICS),
        ("application/openmetrics-text;version=1.0.0;q=0.5,text/plain;version=0.0.4;q=0.3,*/*;q=0.2", OPENMETRICS),
        ("text/plain;version=0.0.4", OPENMETRICS),
        ("text/plain", "text/plain; charset=utf-8"),
    ],
)
def test_metrics_are_plain_text_only_for_those_who_ask_for_just_that(navd, accept, media_type):
    reply = navd.send("GET", "/metrics", headers={"Accept": accept} if accept else {})
    assert reply.headers["content-type"] == media_type and reply.body.endswith(b"# EOF\n")
    assert "accept" in reply.headers.get_all("vary")
    documented = navd.ok("GET", "/openapi.json")["paths"]["/metrics"]["get"]["responses"]["200"]["content"]
    assert media_type.partition(";")[0] in documented
