"""Whether and when a request is sent again."""

import random
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx

from ._codec import decode
from ._errors import ApiError, NavdError, NetworkError, TimedOutError
from .types import Problem

TEMPORARY = {408, 429, 502, 503, 504}
# navd gives these before it changes anything.
UNAPPLIED = {"busy", "memory_full", "shutting_down", "slow_client"}
LONGEST_WAIT = 60.0


class Attempts:
    """The tries of one request. A repeatable one does no harm by arriving twice."""

    def __init__(self, retries: float, repeatable: bool):
        self.retries, self.repeatable = retries, repeatable
        self.failures = 0
        self.in_doubt = False

    def after_network(self, cause: httpx.RequestError) -> float:
        """Gives the seconds to wait before the next try, or raises."""
        kind = TimedOutError if isinstance(cause, httpx.TimeoutException) else NetworkError
        error = kind(f"no answer from {cause.request.url}: {str(cause) or type(cause).__name__}")
        error.__cause__ = cause
        self.in_doubt |= not isinstance(cause, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
        return self._next(error, not isinstance(cause, httpx.UnsupportedProtocol | httpx.LocalProtocolError), 0)

    def after_refusal(self, response: httpx.Response) -> float:
        """Gives the seconds to wait before the next try, or raises."""
        error = ApiError(_problem(response))
        self.in_doubt |= error.status >= 500 and error.code not in UNAPPLIED
        return self._next(error, error.status in TEMPORARY, _retry_after(response.headers.get("retry-after", "")))

    def _next(self, error: NavdError, temporary: bool, least: float) -> float:
        self.failures += 1
        safe = self.repeatable or not self.in_doubt
        if not (temporary and safe and self.failures <= self.retries and least <= LONGEST_WAIT):
            error.in_doubt = self.in_doubt
            raise error
        return least + backoff(self.failures)


def backoff(failures: int) -> float:
    """Doubles, and is spread so that the clients of a restarted server do not all return at once."""
    return 0.125 * 2.0 ** min(failures, 5) * random.uniform(0.5, 1)


def _problem(response: httpx.Response) -> Problem:
    with suppress(ValueError, TypeError, AttributeError):
        return decode(Problem, response.json())
    title = response.reason_phrase
    return Problem(status=response.status_code, title=title, code="http_error", detail=response.text[:200] or title)


def _retry_after(header: str) -> float:
    if header.isdecimal():
        return float(header)
    with suppress(ValueError):
        return max(parsedate_to_datetime(header).timestamp() - time.time(), 0)
    return 0
