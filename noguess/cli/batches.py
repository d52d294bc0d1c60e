"""Work spread over threads, with results in input order and a bounded read-ahead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


class TrackedMap(Protocol):
    """Like `map`, perhaps on threads and with a progress bar that has this label."""

    def __call__(
        self, label: str, work: Callable[[Item], Output], items: Sequence[Item]
    ) -> list[Output]: ...


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


def ordered_map(
    work: Callable[[Item], Output], items: Iterable[Item], jobs: int
) -> Iterator[Output]:
    if jobs == 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(jobs)
    pending: deque[Future[Output]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
