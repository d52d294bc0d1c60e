"""The process: run a command, and end cleanly whatever happens to it."""

import gc
import io
import os
import shutil
import signal
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from .errors import Exit, Finished, PipeClosed, UserError
from .output import drafts, terminal

_KILLED_BY = 128  # shells report a process that a signal ended as this plus the signal
_SIGPIPE = 13


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    from .cli import app_for

    try:
        app_for(arguments)(list(arguments), prog_name="noguess")
    except Finished as done:
        return done.status
    except SystemExit as done:
        return Exit.BAD_INPUT if done.code else Exit.OK
    except PipeClosed:
        return _KILLED_BY + _SIGPIPE
    except UserError as error:
        terminal.say(f"error: {error}")
    except OSError as error:
        terminal.say(f"error: {error.filename or 'the system says'}: {error.strerror or error}")
    except MemoryError:
        terminal.say("error: out of memory")
    return Exit.BAD_INPUT


def main() -> NoReturn:
    """The command runs on a thread of its own, so that Ctrl-C needn't wait for compiled code."""
    gc.set_threshold(200_000)  # batches make many small objects and no cycles
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads slow the start
    os.environ.pop("MPLBACKEND", None)  # Jupyter's would stop matplotlib from loading
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status, chart_settings = [int(Exit.BAD_INPUT)], os.environ.get("MPLCONFIGDIR")

    def work() -> None:
        try:
            status[0] = run(sys.argv[1:])
        except Exception:  # a fault of ours must never look like a pass, or like a failing board
            traceback.print_exc()

    def tidy_up() -> None:
        """With no writable home, matplotlib makes a folder, for an ordinary exit to remove."""
        if (made := os.environ.get("MPLCONFIGDIR")) and made != chart_settings:
            shutil.rmtree(made, ignore_errors=True)

    def stop(number: int, _frame: object) -> NoReturn:
        drafts.discard_all()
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
    os._exit(status[0])  # threads may still be deep in work that nobody wants any more
