"""A stored map."""

from ..types import MapEdit, MapSummary
from .questions import AsyncQuestions
from .transport import AsyncTransport

MAPS = "/v1/maps"


def if_match(revision: int | None) -> dict[str, str]:
    return {} if revision is None else {"If-Match": f'"{revision}"'}


class AsyncMap(AsyncQuestions):
    """A stored map. Its answers include the edits made through it, whichever node gives them."""

    def __init__(self, transport: AsyncTransport, summary: MapSummary):
        super().__init__(transport, MAPS, summary.id)
        self.summary = summary
        """As last seen."""

    async def refresh(self) -> MapSummary:
        """Fetches the summary again."""
        self.summary = await self._transport.call(MapSummary, "GET", self._route)
        return self.summary

    async def edit(self, edit: MapEdit, *, force: bool = False) -> MapSummary:
        """Applies all of the edit or none, unless the map has changed since this handle last saw it.

        `force` applies it to any revision, and an unanswered edit is then not sent again.
        """
        headers = if_match(None if force else self.summary.revision)
        self.summary = await self._transport.call(
            MapSummary, "PATCH", self._route, edit, kind=MapEdit, headers=headers, repeatable=not force
        )
        return self.summary

    async def delete(self, *, if_revision: int | None = None) -> None:
        """Deletes the map. Its sessions run on."""
        await self._transport.delete(self._route, if_match(if_revision))

    def _fresh(self) -> dict[str, str]:
        return {"Navd-Min-Revision": str(self.summary.revision)}
