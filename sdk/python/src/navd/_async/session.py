"""A running world."""

from collections.abc import AsyncGenerator, Callable, Sequence
from uuid import uuid4

import httpx
from anyio import sleep

from .._codec import decode
from .._errors import ApiError
from .._retry import backoff
from .._stream import Cursor, EventParser
from ..types import (
    AgentInsight,
    Clock,
    Command,
    CommandsReply,
    CommandsRequest,
    Event,
    EventList,
    Frame,
    FrameOptions,
    GapMessage,
    StepRequest,
    StreamOptions,
    Ticket,
)
from .questions import AsyncQuestions
from .transport import AsyncTransport, segment

SESSIONS = "/v1/sessions"


class AsyncSession(AsyncQuestions):
    """A running world. Step it from one place at a time."""

    def __init__(self, transport: AsyncTransport, frame: Frame):
        super().__init__(transport, SESSIONS, frame.id)
        self.frame = frame
        """The last frame that a call gave. Streams leave it alone."""
        self._seq = frame.seq

    async def refresh(self, view: FrameOptions | None = None) -> Frame:
        """Fetches the current frame, which has no events."""
        return self._keep(await self._transport.call(Frame, "GET", self._route, query=view))

    async def set_clock(self, clock: Clock, view: FrameOptions | None = None) -> Frame:
        """Lets the server run the session, or takes it back for stepping."""
        return self._keep(await self._transport.call(Frame, "PATCH", self._route, {"clock": clock}, query=view))

    async def step(self, ticks: int = 1, commands: Sequence[Command] = (), view: FrameOptions | None = None) -> Frame:
        """Applies the commands and runs the ticks, exactly once even where an answer is lost.

        It is refused as `wrong_tick` where something else has stepped the session: `refresh` catches up.
        """
        tick, seq, route = self.frame.tick, self._seq, f"{self._route}/step"
        request = StepRequest(commands=commands, ticks=ticks, expect_tick=tick)
        try:
            # With no ticks, `expect_tick` would let the commands through a second time.
            frame = await self._transport.call(
                Frame, "POST", route, request, kind=StepRequest, query=view, repeatable=ticks > 0
            )
        except ApiError as error:
            if error.code != "wrong_tick" or not error.in_doubt:
                raise
            frame = await self._transport.call(Frame, "GET", self._route, query=view)
            if frame.tick != tick + ticks:
                raise
            frame.events = await self._events_after(seq)
        return self._keep(frame)

    async def send(self, commands: Sequence[Command], *, idempotency_key: str | None = None) -> CommandsReply:
        """Applies the commands before the next tick, exactly once, on either clock."""
        headers = {"Idempotency-Key": idempotency_key or uuid4().hex}
        route, request = f"{self._route}/commands", CommandsRequest(commands=commands)
        reply = await self._transport.call(CommandsReply, "POST", route, request, kind=CommandsRequest, headers=headers)
        self._seq = max([self._seq, *(event.seq for event in reply.events)])
        return reply

    async def frames(
        self, options: StreamOptions | None = None, on_gap: Callable[[GapMessage], object] | None = None
    ) -> AsyncGenerator[Frame, None]:
        """Gives the current frame and those that follow, until the session is deleted.

        A broken connection is opened again for as long as it takes, and no event is lost or repeated. `on_gap` hears
        of events that the server no longer keeps.
        """
        cursor, route, reconnecting = Cursor(options or StreamOptions()), f"{self._route}/stream", False
        while True:
            try:
                response = await self._transport.open_stream(route, cursor.options, for_ever=reconnecting)
            except ApiError as error:
                if reconnecting and error.code == "session_not_found":
                    return
                raise
            parser, first, reconnecting = EventParser(), True, True
            try:
                async for chunk in response.aiter_bytes():
                    for message in parser.feed(chunk):
                        if message["type"] == "frame":
                            yield cursor.advance(decode(Frame, message, self._transport.up), first)
                            first = False
                        elif message["type"] == "gap" and on_gap:
                            on_gap(decode(GapMessage, message))
                        elif message["type"] == "end" and message["reason"] == "deleted":
                            return
            except httpx.RequestError:
                pass
            finally:
                await response.aclose()
            await sleep(backoff(1))

    async def events(self, after: int = 0, limit: int | None = None) -> EventList:
        """Gives a page of past events."""
        query = {"after": after, "limit": limit}
        return await self._transport.call(EventList, "GET", f"{self._route}/events", query=query)

    async def agent(self, id: str) -> AgentInsight:
        """Tells what an agent knows and intends."""
        return await self._transport.call(AgentInsight, "GET", f"{self._route}/agents/{segment(id)}")

    async def snapshot(self) -> bytes:
        """Gives the whole session for `restore`, unparsed so that nothing in it can change."""
        return (await self._transport.send("GET", f"{self._route}/snapshot")).content

    async def ticket(self) -> Ticket:
        """Gives a short-lived pass with which a browser opens this session's stream."""
        return await self._transport.call(Ticket, "POST", f"{self._route}/tickets")

    async def delete(self) -> None:
        """Ends the session and its streams."""
        await self._transport.delete(self._route)

    async def _events_after(self, seq: int) -> list[Event]:
        page = await self.events(seq)
        events = page.items
        while page.next:
            page = await self.events(int(page.next))
            events += page.items
        return events

    def _keep(self, frame: Frame) -> Frame:
        self.frame, self._seq = frame, frame.seq
        return frame
