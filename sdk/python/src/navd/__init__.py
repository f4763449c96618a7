"""A client for navd, the pathfinding and navigation-mesh service.

`Client` blocks and `AsyncClient` is its async twin. Requests and replies are the dataclasses of `navd.types`, and
`navd.arrays` converts to and from NumPy.
"""

from . import types
from ._async.client import AsyncClient
from ._async.map import AsyncMap
from ._async.session import AsyncSession
from ._errors import ApiError, NavdError, NetworkError, TimedOutError
from ._sync.client import Client
from ._sync.map import Map
from ._sync.session import Session

__all__ = [
    "ApiError",
    "AsyncClient",
    "AsyncMap",
    "AsyncSession",
    "Client",
    "Map",
    "NavdError",
    "NetworkError",
    "Session",
    "TimedOutError",
    "types",
]
