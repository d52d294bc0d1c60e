"""Work spread over threads, with results in input order and a bounded read-ahead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from threading import Event, Semaphore
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


class TrackedMap(Protocol):
    """Like `map`, perhaps on threads, and with progress under this label."""

    def __call__(
        self, label: str, work: Callable[[Item], Output], items: Sequence[Item]
    ) -> list[Output]: ...


@dataclass(eq=False)
class Progress:
    """How far one stage of a call has got."""

    label: str
    _count_all: Callable[[], int | None]
    done: int = 0
    is_finished: bool = False

    @cached_property
    def total(self) -> int | None:
        """How many there are to do, if that is known."""
        return self._count_all()


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


class Workers:
    """One call's threads. `on_progress` may be called on any of them."""

    def __init__(self, jobs: int, on_progress: Callable[[Progress], object] | None = None) -> None:
        self.jobs, self._on_progress = jobs, on_progress or (lambda _progress: None)
        self._places = Semaphore(jobs)  # shared by maps that go on side by side
        self._stopped = Event()

    def stop(self) -> None:
        """Have any work that is still going on end after its chunk."""
        self._stopped.set()

    def map(self, work: Callable[[Item], Output], items: Iterable[Item]) -> Iterator[Output]:
        if self.jobs == 1:
            yield from map(work, items)
            return
        pool = ThreadPoolExecutor(self.jobs)
        pending: deque[Future[Output]] = deque()
        try:
            for item in items:
                if self._stopped.is_set():
                    raise CancelledError
                pending.append(pool.submit(work, item))
                if len(pending) > self.jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def tracked_map(
        self, label: str, work: Callable[[Item], Output], items: Sequence[Item]
    ) -> list[Output]:
        """Return the result for each item, and tell of the progress."""

        def in_turn(item: Item) -> Output:
            with self._places:
                return work(item)

        return list(self.tracked(label, self.map(in_turn, items), lambda: len(items)))

    def tracked(
        self, label: str, items: Iterable[Item], total: Callable[[], int | None]
    ) -> Iterator[Item]:
        """Pass the items on, and tell of the progress."""
        with self.stage(label, total) as advance:
            for item in items:
                yield item
                advance(1)

    @contextmanager
    def stage(self, label: str, total: Callable[[], int | None]) -> Iterator[Callable[[int], None]]:
        """Yield a function that takes how many more are done. `total` is asked only if needed."""
        progress = Progress(label, total)

        def advance(count: int) -> None:
            progress.done += count
            self._on_progress(progress)

        try:
            advance(0)
            yield advance
        finally:
            progress.is_finished = True
            self._on_progress(progress)
