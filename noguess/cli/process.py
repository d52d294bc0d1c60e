"""The process: it ends cleanly whatever happens to its command."""

import gc
import io
import os
import shutil
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from ..errors import Status
from ..writing import staging
from . import terminal

_KILLED_BY = 128  # shells report a process that a signal ended as this plus the signal
SIGPIPE_STATUS = _KILLED_BY + 13


class Finished(Exception):
    """The only way to status 1, so that no library's own failure can look like a failing board."""

    def __init__(self, status: int) -> None:
        self.status = status


def supervise(execute: Callable[[Sequence[str]], int]) -> NoReturn:
    """Run the command on a thread of its own, so that Ctrl-C needn't wait for compiled code."""
    gc.set_threshold(200_000)  # batches make many small objects and no cycles
    sys.setswitchinterval(0.0005)  # threads wait less for Python's lock between compiled calls
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads slow the start
    os.environ.pop("MPLBACKEND", None)  # Jupyter's would stop matplotlib from loading
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file as cp1252, which lacks many users' letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    status, chart_settings = [int(Status.BAD_INPUT)], os.environ.get("MPLCONFIGDIR")

    def work() -> None:
        try:
            status[0] = execute(sys.argv[1:])
        except Exception:  # a fault of ours must never look like a pass, or like a failing board
            traceback.print_exc()

    def tidy_up() -> None:
        """With no writable home, matplotlib makes a folder, for an ordinary exit to remove."""
        if (made := os.environ.get("MPLCONFIGDIR")) and made != chart_settings:
            shutil.rmtree(made, ignore_errors=True)

    def stop(number: int, _frame: object) -> NoReturn:
        staging.discard_all()
        tidy_up()
        terminal.interrupted()
        if os.name == "posix":  # dying of the signal is what stops a calling script too
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        os._exit(_KILLED_BY + number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(0.2)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    tidy_up()
    # An ordinary exit would wait for threads whose work nobody wants any more, and then take
    # numba apart, which is a third of a short command's time.
    os._exit(status[0])
