"""Standard error: messages and the progress bar."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ..text import plain

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from ..calls.workers import Progress

BAR_DELAY = 0.7
"""Seconds of work before a progress bar appears."""

_lock = threading.RLock()
_bar: "Bar | None" = None
_started: "dict[Progress, float]" = {}
"""Of stages that go on side by side, the earliest has the bar."""


def say(message: object) -> None:
    with bar_hidden(), suppress(OSError):
        if sys.stderr:
            print(plain(message), file=sys.stderr, flush=True)


def interrupted() -> None:
    """Say so without taking the lock, as the process is about to end."""
    with suppress(OSError):
        os.write(2, b"\x1b[?25h\ninterrupted\n" if _bar else b"interrupted\n")


@contextmanager
def bar_hidden() -> Iterator[None]:
    """Take the bar away until its next advance, to write where it was."""
    with _lock:
        if _bar and _bar.live.is_started:
            _bar.stop()
        yield


def show_progress(stage: "Progress") -> None:
    """Draw a stage's bar, if standard error is a terminal and the stage has gone on for a while."""
    global _bar
    if not (sys.stderr and sys.stderr.isatty()):
        return
    with _lock:
        started = _started.setdefault(stage, time.monotonic())
        has_bar = next(iter(_started)) is stage
        if stage.is_finished:
            with bar_hidden():
                _bar = None if has_bar else _bar
                del _started[stage]
        elif has_bar and stage.done and time.monotonic() - started > BAR_DELAY:
            _bar = _bar or _new_bar(stage.label, stage.total)
            _bar.update(_bar.task_ids[0], completed=stage.done)
            _bar.start()


def _new_bar(label: str, total: int | None) -> "Bar":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    bar = Progress(
        label,
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(label, total=total)
    return bar
