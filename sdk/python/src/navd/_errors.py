"""How a call fails."""

from .types import Problem


class NavdError(Exception):
    """A call failed, after any retries."""

    in_doubt = False
    """True where an attempt went unanswered, so that a change may have been applied all the same."""


class ApiError(NavdError):
    """navd, or a proxy in front of it, refused the request."""

    def __init__(self, problem: Problem):
        super().__init__(problem)
        self.status = problem.status
        self.code = problem.code
        """A stable name for the kind of fault, such as `invalid` or `map_not_found`."""
        self.detail = problem.detail
        self.pointer = problem.pointer
        """For a bad body: a JSON Pointer to the fault."""

    def __str__(self) -> str:
        return f"{self.code}{f' at {self.pointer}' if self.pointer else ''}: {self.detail}"


class NetworkError(NavdError):
    """No whole answer came."""


class TimedOutError(NetworkError):
    """No answer came within the client's timeout."""
