#!/usr/bin/env python3
"""Records today's surfaces as the release's. It refuses if they break the last release."""

import sys

from http_surface import document, http_surface
from rust_surface import rust_surface
from rustdoc import describe_libraries, manifests
from surface import breaks, load, save


def main() -> None:
    surfaces = {"http": http_surface(document()), "rust": rust_surface(describe_libraries(), manifests())}
    if broken := [line for name, surface in surfaces.items() for line in breaks(load(name), surface)]:
        sys.exit("\n".join(["These changes break the last release:", *broken]))
    for name, surface in surfaces.items():
        save(name, surface)


if __name__ == "__main__":
    main()
