"""Standard error: messages and the progress bar. Users' text is shown, never obeyed."""

import os
import re
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

BAR_DELAY = 0.7
"""Seconds of work before a progress bar appears."""

_CONTROLS = "\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_IN_A_LINE = re.compile(f"[\n{_CONTROLS}]")
_IN_LINES = re.compile(f"[{_CONTROLS}]")

_lock = threading.RLock()
_bar: "Progress | None" = None
_under_way: list[object] = []
"""Of tasks that run side by side, the earliest has the bar."""
warnings = Counter[str]()
"""Those that this command has given, for --strict."""
notes = set[str]()


def plain(text: object) -> str:
    """One line, with control characters spelt out."""
    return _IN_A_LINE.sub(_spelt_out, str(text))


def short(text: object, length: int = 60) -> str:
    shown = plain(text)
    return shown if len(shown) <= length else f"{shown[: length - 1]}…"


def short_id(name: object, length: int = 60) -> str:
    """Long ids are paths, which differ at the end."""
    shown = plain(name)
    return (
        shown
        if len(shown) <= length
        else f"{shown[: length // 5]}…{shown[length // 5 + 1 - length :]}"
    )


def plain_lines(text: str) -> str:
    """As `plain`, keeping line ends. In JSON, what it spells out still means the same."""
    return _IN_LINES.sub(_spelt_out, text)


def _spelt_out(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def say(message: str) -> None:
    with bar_hidden(), suppress(OSError):
        if sys.stderr:
            print(plain(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    warnings[message] += 1
    say(f"warning: {message}")


def note(message: str) -> None:
    """Worth knowing, but no reason for --strict to fail."""
    notes.add(message)
    say(f"note: {message}")


def note_once(message: str) -> None:
    with _lock:
        if message not in notes:
            note(message)


def warn_once(message: str) -> None:
    with _lock:
        if message not in warnings:
            warn(message)


def interrupted() -> None:
    """Takes no lock, as the process is about to end."""
    with suppress(OSError):
        os.write(2, b"\x1b[?25h\ninterrupted\n" if _bar else b"interrupted\n")


@contextmanager
def bar_hidden() -> Iterator[None]:
    """Take the bar away until its next advance, to write where it was."""
    with _lock:
        if _bar and _bar.live.is_started:
            _bar.stop()
        yield


@contextmanager
def progress(label: str, total: Callable[[], int | None]) -> Iterator[Callable[[int], None]]:
    """Yield a function that takes how many more are done. `total` is asked only if a bar shows."""
    global _bar
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _count: None
        return
    started, done = time.monotonic(), 0

    def advance(count: int) -> None:
        global _bar
        nonlocal done
        done += count
        with _lock:
            if _under_way[0] is advance and time.monotonic() - started > BAR_DELAY:
                _bar = _bar or _new_bar(label, total())
                _bar.update(_bar.task_ids[0], completed=done)
                _bar.start()

    _under_way.append(advance)
    try:
        yield advance
    finally:
        with bar_hidden():
            _bar = None if _under_way[0] is advance else _bar
            _under_way.remove(advance)


def _new_bar(label: str, total: int | None) -> "Progress":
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
