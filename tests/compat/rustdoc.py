#!/usr/bin/env python3
"""Describes the libraries in rustdoc's JSON.

`cargo doc` would first check every dependency again. For doc tests Cargo instead hands rustdoc the libraries that are
already built, so this file stands in for rustdoc there, and writes JSON in place of running them.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).parents[2]
LIBRARIES = ["navd_api", "navgen", "navd_agents", "navd_client"]


def write_json(arguments: list[str], folder: Path) -> None:
    # JSON output is unstable. Were Cargo to see this variable too, it would rebuild everything.
    environment = os.environ | {"RUSTC_BOOTSTRAP": "1"}
    options = ["-Zunstable-options", "--output-format=json", "--cap-lints=allow", f"--out-dir={folder}"]
    subprocess.run(["rustdoc", *options, *arguments], env=environment, check=True)


def describe_libraries() -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"RUSTDOC": __file__, "NAVD_RUSTDOC_JSON": folder}
        subprocess.run(
            ["cargo", "test", "--quiet", "--locked", "--workspace", "--doc"], cwd=ROOT, env=environment, check=True
        )
        return [json.loads(Path(folder, f"{name}.json").read_text()) for name in LIBRARIES]


def manifests() -> list[Json]:
    metadata = subprocess.check_output(["cargo", "metadata", "--format-version=1", "--no-deps"], cwd=ROOT)
    return [package for package in json.loads(metadata)["packages"] if package["name"].replace("-", "_") in LIBRARIES]


def stand_in() -> None:
    flags = ["--crate-name", "--edition", "--extern", "--cfg", "-L"]
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in flags:
        parser.add_argument(flag, dest=flag, action="append", default=[])
    given = vars(parser.parse_known_args()[0])
    if given["--crate-name"][0] in LIBRARIES:
        source = next(word for word in sys.argv if word.endswith(".rs"))
        kept = [word for flag in flags for value in given[flag] for word in (flag, value)]
        write_json([source, "--crate-type=lib", *kept], Path(os.environ["NAVD_RUSTDOC_JSON"]))


if __name__ == "__main__":
    stand_in()
