"""schemathesis, seeded, finds no 500 and no reply that the OpenAPI document does not promise."""

import os

import fuzz_hooks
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
