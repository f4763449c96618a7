"""Runs the languages' tools."""

import os
import subprocess
from pathlib import Path

from harness import ROOT

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
SDK = ROOT / "sdk"


def run(*command: str | Path, cwd: Path | None = None, **variables: str | Path) -> str:
    """Gives what a command printed, and fails with all of its output unless it succeeds."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}\n{done.stderr}"
    return done.stdout
