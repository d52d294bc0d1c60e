"""A first run: say that it compiles, and for a report, do part of that in a second process.

Numba compiles on one thread, whatever the cores. The two processes share nothing but the cache.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

import numpy as np

import pairs_logic as pairs
import tatami_logic as tatami
from noguess_core.compiling.watching import on_first_compile

from .output import terminal
from .reading.model import GameName


def announced() -> AbstractContextManager[None]:
    message = "compiling for this machine; where a cache can be kept, later runs skip this"
    return on_first_compile(lambda _has_cache: terminal.say(message))


@contextmanager
def ahead(games: Collection[GameName]) -> Iterator[None]:
    """The second process starts only if this one has to compile, and ends with the block."""
    with ExitStack() as stack:

        def start(has_cache: bool) -> None:
            if games and has_cache:
                with suppress(OSError):  # this process then compiles it all
                    stack.enter_context(_helper(games))

        with on_first_compile(start):
            yield


def _helper(games: Collection[GameName]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *games],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def _end_with_parent() -> None:
    """The pipe closes however the parent ends."""
    os.read(0, 1)
    os._exit(0)


def _compile(games: Collection[str]) -> None:
    """What shares the least with the report's first steps, in the order in which it is needed."""
    from tatami_logic.beyond.compiled.what_if import follow
    from tatami_logic.compiled import grid, rounds, sweeps

    if len(games) > 1:
        pairs.solve(pairs.deal())
    if GameName.TATAMI in games:
        board = tatami.Board(["AA", "BB"])
        arrays = grid.as_array(board.room.packed), grid.as_array(board.cells)
        sweeps.sweep([], [], 0)
        rounds.survey_board(*arrays, 0, rounds.round_workspace())
    if GameName.PAIRS in games:
        pairs.simulate(pairs.deal(), pairs.Player(), 1)
    if GameName.TATAMI in games:
        follow(*arrays, np.zeros(len(board.cells), np.int64), 0, rounds.round_workspace())


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _compile(sys.argv[1:])
    os._exit(0)
