"""Run the model for many clients: short requests together, and long ones in a lane apart."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial
from threading import Event
from typing import TypeVar

from ciyi.corpus.items import Item, Selection, tag_items
from ciyi.model import Model
from ciyi.progress import abandoned
from ciyi.records import Word
from ciyi.server.guard import Refusal

_Result = TypeVar("_Result")
_Tags = list[list[Word]]

LONGEST_SHORT = 1000  # characters
_MOST_LONG_WAITING = 8
_SHORT_BATCHES_AT_ONCE = 2  # one is encoded while the next is prepared


class Lanes:
    """Used only from the event loop, so it needs no lock."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._short = ThreadPoolExecutor(_SHORT_BATCHES_AT_ONCE)
        self._long = ThreadPoolExecutor(1)
        self._long_waiting = 0
        self._waiting: dict[Selection, list[tuple[list[Item], asyncio.Future[_Tags]]]] = {}
        self._batchers: set[asyncio.Task[None]] = set()

    async def run(self, characters: int, work: Callable[[], _Result]) -> _Result:
        """If the caller is cancelled, the work is dropped, or ends at its next step."""
        is_long = characters > LONGEST_SHORT
        if is_long and self._long_waiting >= _MOST_LONG_WAITING:
            raise Refusal(503, "The server is busy with long texts. Try again in a moment.")
        context, unwanted = Context(), Event()
        context.run(abandoned.set, unwanted)
        self._long_waiting += is_long
        try:
            lane = self._long if is_long else self._short
            return await asyncio.wrap_future(lane.submit(context.run, work))
        finally:
            unwanted.set()
            self._long_waiting -= is_long

    async def tag(self, items: list[Item], selection: Selection) -> _Tags:
        """Short requests that arrive while others are running are tagged as one batch."""
        answer: asyncio.Future[_Tags] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(selection, []).append((items, answer))
        if len(self._batchers) < _SHORT_BATCHES_AT_ONCE:
            self._batchers.add(asyncio.create_task(self._tag_waiting()))
        return await answer

    async def _tag_waiting(self) -> None:
        try:
            while self._waiting:
                selection = next(iter(self._waiting))
                requests = [one for one in self._waiting.pop(selection) if not one[1].cancelled()]
                items = [item for own, _ in requests for item in own]
                try:
                    tags = iter(
                        await self.run(0, partial(tag_items, self._model, items, selection))
                    )
                except Exception as error:  # every waiting client must hear of it
                    for _, answer in requests:
                        if not answer.done():
                            answer.set_exception(error)
                    continue
                for own, answer in requests:
                    own_tags = [next(tags) for _ in own]
                    if not answer.done():
                        answer.set_result(own_tags)
        finally:
            self._batchers.discard(asyncio.current_task())
