"""The Rust SDK, as a dependency of empty projects."""

import json
import re
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from generator.contract import Contract
from harness import ROOT
from tools import SDK, TARGET, run

# The profile is the project's, so that dependencies which it has built need not be built again.
MANIFEST = """
[package]
name = "{name}"
edition = "2024"

[dependencies]
glam = {{ version = "0.34", default-features = false, features = ["std", "f64", "serde"] }}
serde_json = "1"
tokio = {{ version = "1", features = ["macros", "rt"] }}

[profile.dev]
debug = false
debug-assertions = false
overflow-checks = true
"""
PAGE = (ROOT / "docs/sdk-rust.md").read_text("utf-8")
MAIN = """
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {{
{}
Ok(())
}}
"""
PAIRINGS_START = """
use glam::DVec3;
use navd_client::{Client, api::*};
use serde_json::{Value, from_value, json};

let client = Client::new("http://127.0.0.1:7878")?;
let only = |all: Value, [point, height]: [&str; 2]| json!({point: all[point], height: all[height]});
let laid_over = |mut all: Value, some: Value| {
    all.as_object_mut().unwrap().extend(some.as_object().unwrap().clone());
    all
};
"""
# With each axis up, [1, 2, 3] is this point of the plan, at this height.
SPLITS = {"Y": ([1, 3], 2), "Z": ([1, 2], 3)}
# These have no default.
BLANKS = {"PathQuery": "PathQuery::new([0.0; 2], [0.0; 2])"}


def new_project(example: str, folder: Path, more: str = "") -> None:
    (folder / "src/bin").mkdir(parents=True)
    (folder / "Cargo.toml").write_text(MANIFEST.format(name=example) + more)
    shutil.copy(SDK / f"rust/examples/{example}.rs", folder / "src/main.rs")
    # Keeps others' new releases from deciding the outcome.
    shutil.copy(ROOT / "Cargo.lock", folder)


def build(program: str, folder: Path) -> Path:
    run("cargo", "build", "--bin", program, cwd=folder, CARGO_TARGET_DIR=TARGET)
    return TARGET / "debug" / program


def build_statements(statements: str, program: str, folder: Path) -> Path:
    (folder / f"src/bin/{program}.rs").write_text(MAIN.format(statements))
    return build(program, folder)


def snippets(language: str) -> str:
    found = re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)
    assert found
    return "".join(found)


@pytest.fixture(scope="module")
def project(git_url, tmp_path_factory):
    """One that has installed the SDK as the page says."""
    folder = tmp_path_factory.mktemp("project")
    new_project("quickstart", folder)
    run("bash", "-ec", snippets("sh").replace("REPOSITORY", git_url), cwd=folder)
    return folder


def test_the_scenario_with_packaged_crates(check_scenario, tmp_path):
    crates = ["--package", "navd-api", "--package", "navd-client"]
    run("cargo", "package", "--no-verify", "--allow-dirty", *crates, cwd=ROOT, CARGO_TARGET_DIR=tmp_path)
    for crate in tmp_path.glob("package/*.crate"):
        with tarfile.open(crate) as archive:
            archive.extractall(tmp_path)
    api, client = sorted(tmp_path.glob("navd-*/"))
    new_project("scenario", tmp_path, f'[patch.crates-io]\nnavd-api = {{ path = "{api}" }}\n')
    run("cargo", "add", "navd-client", "--path", client, "--no-default-features", cwd=tmp_path)
    check_scenario(build("scenario", tmp_path))


def test_the_example_runs_from_a_git_dependency(project, check_example):
    check_example(build("quickstart", project))
    tree = run("cargo", "tree", "--prefix", "none", cwd=project)
    assert "navd-api" in tree and "navgen" not in tree and "rustls" not in tree


def test_the_snippets_of_the_page_run(project, url):
    run(build_statements(snippets("rust").replace("http://127.0.0.1:7878", url), "page", project), cwd=ROOT)


def pairings() -> Iterator[tuple[str, object]]:
    """For each point of the contract that has a height: an expression in Rust, and the JSON that it must give."""
    contract = Contract.read(json.loads((ROOT / "openapi/openapi.json").read_text("utf-8")))
    for name, struct in contract.structs.items():
        blank = BLANKS.get(name, f"{name}::default()")
        for field in (field for field in struct.fields if field.height):
            shaped = (lambda one: [one]) if field.type.item else (lambda one: one)
            for axis, (plan, height) in SPLITS.items():
                pair = {field.name: shaped(plan), field.height: shaped(height)}
                up = f"client.clone().with_up(UpAxis::{axis}).up()"
                if name in contract.in_requests:
                    request = f"{blank}.with_{field.name}_3d({up}, {shaped([1.0, 2.0, 3.0])})"
                    yield f"only(json!({request}), {json.dumps(list(pair))})", pair
                if name in contract.in_replies:
                    reply = f"from_value::<{name}>(laid_over(json!({blank}), json!({json.dumps(pair)})))?"
                    yield f"{reply}.{field.name}_3d::<_, DVec3>({up})", shaped([1, 2, 3])


def test_every_point_that_has_a_height_is_taken_and_given_in_3d(project):
    expressions, expected = zip(*pairings(), strict=True)
    lines = "".join(f'println!("{{}}", json!({expression}));\n' for expression in expressions)
    printed = run(build_statements(PAIRINGS_START + lines, "pairings", project)).splitlines()
    assert len(printed) > 100
    for expression, got, wanted in zip(expressions, printed, expected, strict=True):
        assert json.loads(got) == wanted, expression
