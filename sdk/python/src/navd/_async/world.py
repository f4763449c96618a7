"""What maps and sessions have in common."""

from typing import Any, Literal, TypeVar

from .._codec import given, query_string
from ..types import GraphOptions
from .transport import AsyncTransport, segment

T = TypeVar("T")


class AsyncWorld:
    def __init__(self, transport: AsyncTransport, collection: str, id: str):
        self.id = id
        self._transport = transport
        self._route = f"{collection}/{segment(id)}"

    async def export(
        self,
        graph: Literal["navmesh", "grid", "waypoints"],
        format: Literal["json", "geojson", "svg", "png", "obj", "glb"],
        options: GraphOptions | None = None,
    ) -> bytes:
        """Gives a graph as a file or a picture."""
        query = {**query_string(options), "format": format}
        return (await self._transport.send("GET", f"{self._route}/{graph}", query=query, headers=self._fresh())).content

    async def _get(self, name: str, query: dict[str, Any], reply: type[T]) -> T:
        return await self._transport.call(reply, "GET", f"{self._route}/{name}", query=query, headers=self._fresh())

    async def _post(self, name: str, body: dict[str, Any], kind: type, reply: type[T]) -> T:
        route = f"{self._route}/{name}"
        return await self._transport.call(reply, "POST", route, given(body), kind=kind, headers=self._fresh())

    def _fresh(self) -> dict[str, str]:
        """Headers that keep an answer from being older than what this handle has seen."""
        return {}
