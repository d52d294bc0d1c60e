"""A first report does part of its compiling in a second process, which saves a fifth of its time.

Numba compiles on one thread, whatever the cores. The two processes share nothing but the cache.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

import pairs_logic as pairs
import tatami_logic as tatami
from noguess_core.compiling.watching import on_first_compile

from ..reading.model import GameName


@contextmanager
def ahead(games: Collection[GameName]) -> Iterator[None]:
    """The second process starts only if this one has to compile, and ends with the block."""
    with ExitStack() as stack:

        def start(has_cache: bool) -> None:
            if games and has_cache:
                with suppress(OSError):  # this process then compiles it all
                    stack.enter_context(second_process(games))

        with on_first_compile(start):
            yield


def second_process(games: Collection[GameName]) -> subprocess.Popen[bytes]:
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


def compile_ahead(games: Collection[str]) -> None:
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
    compile_ahead(sys.argv[1:])
    os._exit(0)
