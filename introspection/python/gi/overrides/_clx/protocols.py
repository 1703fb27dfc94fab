"""`with`, `await`, `len` and iteration."""

from __future__ import annotations

import operator
from collections.abc import AsyncIterator, Iterator
from typing import Any, SupportsIndex, TypeVar

from . import Clx, adds

_Self = TypeVar("_Self")

_CLOSING = (Clx.Context, Clx.EventPool, Clx.ExecutionEngine, Clx.Pipeline, Clx.Stream,
            *([Clx.Preview] if hasattr(Clx, "Preview") else []))
_RELEASING = (Clx.Memory, Clx.Sampler, Clx.Event)


@adds(*_CLOSING, *_RELEASING, Clx.EventList)
def __enter__(self: _Self) -> _Self:
    return self


@adds(*_CLOSING, *_RELEASING, Clx.EventList)
def __exit__(self: Any, *exception: object) -> None:
    if isinstance(self, _RELEASING):
        self.release()
    else:
        self.close()


@adds(*_CLOSING)
async def __aenter__(self: _Self) -> _Self:
    return self


@adds(*_CLOSING)
async def __aexit__(self: Any, *exception: object) -> None:
    await self.close_async()


@adds(Clx.Event, Clx.EventList)
def __await__(self: Clx.Event | Clx.EventList) -> Any:
    return self.wait_async().__await__()


@adds(Clx.EventList)
def __len__(self: Clx.EventList) -> int:
    return int(self.get_size())


@adds(Clx.EventList)
def __getitem__(self: Clx.EventList, index: SupportsIndex) -> Clx.Event:
    return self.get(range(len(self))[operator.index(index)])


@adds(Clx.Stream)
def __iter__(self: Clx.Stream) -> Iterator[Clx.StreamItem]:
    while (item := self.pull()) is not None:
        yield item


@adds(Clx.Stream)
async def __aiter__(self: Clx.Stream) -> AsyncIterator[Clx.StreamItem]:
    while (item := await self.pull_async()) is not None:
        yield item
