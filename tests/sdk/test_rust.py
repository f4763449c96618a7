"""The Rust SDK, as a dependency of empty projects."""

import shutil
import tarfile
from pathlib import Path

from harness import ROOT
from tools import SDK, TARGET, run

# The profile is the project's, so that dependencies which it has built need not be built again.
MANIFEST = """
[package]
name = "{name}"
edition = "2024"

[dependencies]
navd-client = {{ {source}, default-features = false }}
serde_json = "1"
tokio = {{ version = "1", features = ["macros", "rt"] }}

[profile.dev]
debug = false
debug-assertions = false
overflow-checks = true
"""


def build(example: str, folder: Path, source: str, more: str = "") -> Path:
    (folder / "src").mkdir()
    (folder / "Cargo.toml").write_text(MANIFEST.format(name=example, source=source) + more)
    shutil.copy(SDK / f"rust/examples/{example}.rs", folder / "src/main.rs")
    # Keeps others' new releases from deciding the outcome.
    shutil.copy(ROOT / "Cargo.lock", folder)
    run("cargo", "build", cwd=folder, CARGO_TARGET_DIR=TARGET)
    return TARGET / "debug" / example


def test_the_scenario_with_packaged_crates(check_scenario, tmp_path):
    crates = ["--package", "navd-api", "--package", "navd-client"]
    run("cargo", "package", "--no-verify", "--allow-dirty", *crates, cwd=ROOT, CARGO_TARGET_DIR=tmp_path)
    for crate in tmp_path.glob("package/*.crate"):
        with tarfile.open(crate) as archive:
            archive.extractall(tmp_path)
    api, client = sorted(tmp_path.glob("navd-*/"))
    patch = f'[patch.crates-io]\nnavd-api = {{ path = "{api}" }}\n'
    check_scenario(build("scenario", tmp_path, f'path = "{client}"', patch))


def test_the_example_runs_from_a_git_dependency(git_url, check_example, tmp_path):
    check_example(build("quickstart", tmp_path, f'git = "{git_url}"'))
    tree = run("cargo", "tree", "--prefix", "none", cwd=tmp_path)
    assert "navd-api" in tree and "navgen" not in tree
