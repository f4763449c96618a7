"""Writes the generated parts of the SDKs, or checks that they are up to date."""

import argparse
import json
import sys
from pathlib import Path

from . import csharp, python, typescript
from .contract import Contract

SDK = Path(__file__).resolve().parents[1]


def main() -> int:
    parser = argparse.ArgumentParser(prog="sdk/generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is out of date")
    check = parser.parse_args().check

    contract = Contract.read(json.loads((SDK.parent / "openapi/openapi.json").read_text("utf-8")))
    files = {
        **python.files(contract, SDK / "python"),
        **typescript.files(contract, SDK / "typescript"),
        **csharp.files(contract, SDK / "csharp"),
    }
    stale = [path for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
    for path in stale:
        if check:
            print(f"{path.relative_to(SDK.parent)} is out of date: run sdk/generate", file=sys.stderr)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(files[path], "utf-8", newline="\n")
    return 1 if check and stale else 0


sys.exit(main())
