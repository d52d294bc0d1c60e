"""Learn that something has to be compiled, without loading numba to find out."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Watcher = Callable[[bool], None]
"""It is told whether there is a cache to keep the compiled code in."""

_waiting: list[Watcher] = []
_lock = threading.Lock()


@contextmanager
def on_first_compile(watcher: Watcher) -> Iterator[None]:
    _waiting.append(watcher)
    try:
        yield
    finally:
        with _lock:
            if watcher in _waiting:
                _waiting.remove(watcher)


def compile_started(has_cache: bool) -> None:
    with _lock:
        while _waiting:
            _waiting.pop(0)(has_cache)
