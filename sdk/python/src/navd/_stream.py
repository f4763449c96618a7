"""The parts of following a stream that do no I/O."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .types import Frame, StreamOptions


class EventParser:
    """Splits the bytes of Server-Sent Events into their JSON messages."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._data = bytearray()

    def feed(self, chunk: bytes) -> Iterator[dict[str, Any]]:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            line, self._line = (self._line + end).rstrip(b"\r"), bytearray()
            if line.startswith(b"data:"):
                self._data += line[5:]
            elif not line and self._data:
                data, self._data = self._data, bytearray()
                yield json.loads(data)
        self._line += rest


class Cursor:
    """Where a reader is in a stream, so that a new connection carries on as if the old one had not broken."""

    def __init__(self, options: StreamOptions):
        self.options = replace(options)
        self._packed_ids: list[str] = []
        self._shown: set[str] = set()

    def advance(self, frame: Frame, first_of_connection: bool) -> Frame:
        self.options.epoch, self.options.after = frame.epoch, frame.seq
        if frame.packed:
            if frame.packed.ids is not None:
                self._packed_ids = frame.packed.ids
            frame.packed.ids = self._packed_ids
        if self.options.agents == "changed":
            ids = self._packed_ids if frame.packed else [agent.id for agent in frame.agents]
            # A connection starts with every agent, and cannot tell who left before it.
            if first_of_connection:
                frame.removed = sorted(self._shown.difference(ids)) or None
            self._shown.difference_update(frame.removed or ())
            self._shown.update(ids)
        return frame
