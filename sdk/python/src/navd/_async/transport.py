"""Sends requests, and sends them again where that is safe."""

import math
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from anyio import sleep

from .._codec import decode, encode, query_string
from .._errors import ApiError, NetworkError
from .._flatten import flatten
from .._points import Up
from .._retry import Attempts

T = TypeVar("T")

# navd writes to an idle stream every 15 seconds.
STREAM_SILENCE = 45.0
STREAM_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=0)


def segment(name: str) -> str:
    """An id as one part of a path. Dots are escaped so that `..` does not climb."""
    return quote(name, safe="").replace(".", "%2E")


class AsyncTransport:
    def __init__(self, settings: dict[str, Any], key: str | None, retries: int, up: Up):
        self.retries, self.up = retries, up
        self._calls = httpx.AsyncClient(**settings)
        # A stream holds its connection for good, so streams must not count against the limit that calls queue for.
        self._streams = httpx.AsyncClient(**{**settings, "limits": STREAM_LIMITS})
        if key:
            self._calls.headers["Authorization"] = f"Bearer {key}"

    async def aclose(self) -> None:
        await self._calls.aclose()
        await self._streams.aclose()

    async def send(
        self,
        method: str,
        route: str,
        body: Any = None,
        *,
        kind: type | None = None,
        query: Any = None,
        headers: Mapping[str, str] | None = None,
        repeatable: bool = True,
    ) -> httpx.Response:
        """`kind` is the type that a body with points has, or that a dict stands for."""
        if kind:
            body = flatten(body, kind.__name__, self.up)
        content = body if body is None or isinstance(body, bytes) else encode(body)
        request = self._calls.build_request(method, route, content=content, params=query_string(query), headers=headers)
        return await self._persist(request, Attempts(self.retries, repeatable), stream=False)

    async def call(self, reply: type[T], method: str, route: str, body: Any = None, **options: Any) -> T:
        response = await self.send(method, route, body, **options)
        try:
            return decode(reply, response.json(), self.up)
        except (ValueError, TypeError, AttributeError) as cause:
            error = NetworkError(f"the answer from {response.url} is not a {reply.__name__}")
            error.in_doubt = True
            raise error from cause

    async def delete(self, route: str, headers: Mapping[str, str] | None = None) -> None:
        try:
            await self.send("DELETE", route, headers=headers)
        except ApiError as error:
            if not (error.status == 404 and error.in_doubt):
                raise

    async def open_stream(self, route: str, query: Any, *, for_ever: bool) -> httpx.Response:
        timeout = httpx.Timeout(self._calls.timeout.connect, read=STREAM_SILENCE)
        request = self._calls.build_request("GET", route, params=query_string(query), timeout=timeout)
        return await self._persist(request, Attempts(math.inf if for_ever else self.retries, True), stream=True)

    async def _persist(self, request: httpx.Request, attempts: Attempts, *, stream: bool) -> httpx.Response:
        http = self._streams if stream else self._calls
        while True:
            try:
                response = await http.send(request, stream=stream)
                if response.is_success:
                    return response
                await response.aread()
            except httpx.RequestError as error:
                await sleep(attempts.after_network(error))
            else:
                await sleep(attempts.after_refusal(response))
