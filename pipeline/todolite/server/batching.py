"""Join the to-dos of concurrent requests, which are far cheaper to encode together."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

TURN, BATCH = 256, 512  # the most items of one request in a batch, and the most in all


class Batcher(Generic[Item, Answer]):
    """A batch is whatever came while the last one ran, so a lone request waits for nothing.

    `work` answers each item, in order, and always runs on the same thread.
    """

    def __init__(self, work: Callable[[list[Item]], list[Answer]]) -> None:
        self._work, self._thread = work, ThreadPoolExecutor(1, "encoder")
        self._waiting: deque[tuple[Sequence[Item], asyncio.Future[list[Answer]]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def ask(self, items: Sequence[Item]) -> list[Answer]:
        answers: list[Answer] = []
        for start in range(0, len(items), TURN):  # so that a large request holds up no small one
            turn = asyncio.get_running_loop().create_future()
            self._waiting.append((items[start : start + TURN], turn))
            if not self._draining or self._draining.done():
                self._draining = asyncio.create_task(self._drain())
            answers += await turn
        return answers

    async def _drain(self) -> None:
        while self._waiting:
            batch, size = [], 0
            while self._waiting and (size := size + len(self._waiting[0][0])) <= BATCH:
                batch.append(self._waiting.popleft())
            if batch := [(items, turn) for items, turn in batch if not turn.cancelled()]:
                await self._answer(batch)

    async def _answer(self, batch: list[tuple[Sequence[Item], asyncio.Future[list[Answer]]]]) -> None:
        joined = [item for items, _ in batch for item in items]
        try:
            answers = iter(await asyncio.wrap_future(self._thread.submit(self._work, joined)))
        except Exception as error:
            if len(batch) > 1:  # only the request that is to blame fails
                for request in batch:
                    await self._answer([request])
            elif not batch[0][1].cancelled():
                batch[0][1].set_exception(error)
            return
        for items, turn in batch:
            own = [next(answers) for _ in items]
            if not turn.cancelled():
                turn.set_result(own)
