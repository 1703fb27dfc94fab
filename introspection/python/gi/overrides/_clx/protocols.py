"""`with`, `await`, `len` and iteration."""

import operator

from . import Clx, adds

_CLOSING = (Clx.Context, Clx.EventPool, Clx.ExecutionEngine, Clx.Pipeline, Clx.Stream)
_RELEASING = (Clx.Memory, Clx.Sampler, Clx.Event)


@adds(*_CLOSING, *_RELEASING, Clx.EventList)
def __enter__(self):
    return self


@adds(*_CLOSING, *_RELEASING, Clx.EventList)
def __exit__(self, *exception):
    if isinstance(self, _RELEASING):
        self.release()
    else:
        self.close()


@adds(*_CLOSING)
async def __aenter__(self):
    return self


@adds(*_CLOSING)
async def __aexit__(self, *exception):
    await self.close_async()


@adds(Clx.Event, Clx.EventList)
def __await__(self):
    return self.wait_async().__await__()


@adds(Clx.EventList)
def __len__(self):
    return self.get_size()


@adds(Clx.EventList)
def __getitem__(self, index):
    return self.get(range(len(self))[operator.index(index)])


@adds(Clx.Stream)
def __iter__(self):
    while (item := self.pull()) is not None:
        yield item


@adds(Clx.Stream)
async def __aiter__(self):
    while (item := await self.pull_async()) is not None:
        yield item
