"""The way in."""

import gzip
import os
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import uuid4

from .._codec import encode
from .._points import HEIGHT_INDEX, Up
from ..types import (
    Frame,
    FrameOptions,
    ImportOptions,
    MapDocument,
    MapList,
    MapSummary,
    SessionList,
    SessionRequest,
    SessionSummary,
)
from .map import MAPS, AsyncMap, if_match
from .session import SESSIONS, AsyncSession
from .transport import AsyncTransport, segment

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

# navd takes more bytes gzipped than plain, which the snapshot of a large session needs.
LARGE_SNAPSHOT = 1 << 20


class AsyncClient:
    """A connection to navd.

    `timeout` is the seconds that each attempt may wait. `retries` is how often a temporary failure is tried again,
    where that cannot apply a change twice. `up` is the axis of a 3D point that is its height. Other keywords go to
    httpx, such as `verify` or `proxy`.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:7878",
        *,
        key: str | None = None,
        timeout: float | None = 60,
        retries: int = 5,
        up: Up = "y",
        **settings: Any,
    ):
        if up not in HEIGHT_INDEX:
            raise ValueError(f'`up` is "y" or "z", not {up!r}')
        self._transport = AsyncTransport(dict(base_url=url, timeout=timeout, **settings), key, retries, up)

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        """Closes its connections."""
        await self._transport.aclose()

    async def upload(
        self,
        source: str | os.PathLike[str] | bytes | MapDocument | Mapping[str, Any],
        id: str | None = None,
        options: ImportOptions | None = None,
        *,
        if_revision: int | None = None,
        if_absent: bool = False,
    ) -> AsyncMap:
        """Stores a map from a file's path, its bytes or a document. With an `id` it replaces any map of that id.

        `if_revision` replaces only that revision, and `if_absent` nothing at all.
        """
        body = Path(source).read_bytes() if isinstance(source, str | os.PathLike) else source
        headers = if_match(if_revision) | ({"If-None-Match": "*"} if if_absent else {})
        summary = await self._create(MapSummary, MAPS, id, body, kind=MapDocument, query=options, headers=headers)
        return AsyncMap(self._transport, summary)

    async def map(self, id: str) -> AsyncMap:
        """Opens a stored map."""
        return AsyncMap(self._transport, await self._transport.call(MapSummary, "GET", f"{MAPS}/{segment(id)}"))

    def maps(self) -> AsyncIterator[MapSummary]:
        """Lists every map."""
        return self._list(MapList, MAPS)

    async def start(
        self, request: SessionRequest, id: str | None = None, view: FrameOptions | None = None
    ) -> AsyncSession:
        """Starts a session from a map, or forks one."""
        frame = await self._create(Frame, SESSIONS, id, request, kind=SessionRequest, query=view)
        return AsyncSession(self._transport, frame)

    async def restore(
        self,
        snapshot: bytes,
        id: str | None = None,
        settings: SessionRequest | None = None,
        view: FrameOptions | None = None,
    ) -> AsyncSession:
        """Starts a session that carries on from a snapshot."""
        rest = encode(settings or {})[1:]
        body = b'{"snapshot":' + snapshot + (rest if rest == b"}" else b"," + rest)
        if len(body) > LARGE_SNAPSHOT:
            body = gzip.compress(body, compresslevel=1)
        return AsyncSession(self._transport, await self._create(Frame, SESSIONS, id, body, query=view))

    async def session(self, id: str, view: FrameOptions | None = None) -> AsyncSession:
        """Opens a running session."""
        frame = await self._transport.call(Frame, "GET", f"{SESSIONS}/{segment(id)}", query=view)
        return AsyncSession(self._transport, frame)

    def sessions(self) -> AsyncIterator[SessionSummary]:
        """Lists every session."""
        return self._list(SessionList, SESSIONS)

    async def check_health(self) -> None:
        """Raises unless the server is alive."""
        await self._transport.send("GET", "/healthz")

    async def check_ready(self) -> None:
        """Raises unless the server takes requests."""
        await self._transport.send("GET", "/readyz")

    async def metrics(self) -> str:
        """Gives the server's metrics as OpenMetrics text."""
        return (await self._transport.send("GET", "/metrics")).text

    async def _create(self, reply: type[T], collection: str, id: str | None, body: Any, **options: Any) -> T:
        """Choosing the id here makes a retry safe."""
        route = f"{collection}/{segment(uuid4().hex if id is None else id)}"
        return await self._transport.call(reply, "PUT", route, body, **options)

    async def _list(self, reply: type[Any], collection: str) -> AsyncIterator[Any]:
        cursor = None
        while True:
            page = await self._transport.call(reply, "GET", collection, query={"cursor": cursor})
            for item in page.items:
                yield item
            if not (cursor := page.next):
                return
