"""A first run: who compiles what, and when."""

import json
import os
import re
import subprocess
import sys
from contextlib import nullcontext, redirect_stderr
from io import StringIO
from pathlib import Path

import pytest
from numba import njit
from samples import stuck_board

import pairs_logic as pairs
import tatami_logic as tatami
from noguess.output import terminal
from noguess.reading.model import GameName
from noguess.report import compiling
from noguess_core.compiling.bits import wide
from noguess_core.compiling.decorators import Entries, inner
from pairs_logic.compiled.playing import play_many
from pairs_logic.compiled.searching import find_lines
from tatami_logic.beyond.compiled.what_if import follow
from tatami_logic.compiled.rounds import survey_board
from tatami_logic.compiled.sweeps import sweep_all


@pytest.fixture
def uncompiled(monkeypatch, tmp_path):
    """An entry with an empty cache of its own, which calls one function in two ways."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    twice = inner(lambda number: 2 * number)
    odd = inner(lambda number: twice(number) + 1)
    return Entries(__file__)(lambda number: odd(number) * twice(number))


def test_what_is_compiled_ahead_is_what_a_report_calls():
    compiling.compile_ahead(list(GameName))
    pairs.solve(pairs.deal(1))
    pairs.score(pairs.deal(1), plays=2)
    tatami.grade(tatami.repair(stuck_board()).board)
    for board in tatami.generate(tatami.SCHEDULE[5], 8, unique_only=True):
        tatami.explain(board, beyond=True)
    entries = find_lines, play_many, sweep_all, survey_board, follow
    assert [len(entry.signatures) for entry in entries] == [1] * 5


def test_the_second_process_starts_only_if_the_first_has_to_compile(uncompiled, monkeypatch):
    started = []
    monkeypatch.setattr(
        compiling, "second_process", lambda games: nullcontext(started.append(games))
    )
    for _ in range(2):
        with compiling.ahead([GameName.PAIRS]):
            uncompiled(1)
        assert started == [[GameName.PAIRS]]


def test_the_second_process_ends_when_its_pipe_closes(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with compiling.second_process(list(GameName)) as helper:
        assert helper.poll() is None
    assert (helper.returncode, list(tmp_path.rglob("*.crc"))) == (0, [])


class Terminal(StringIO):
    def isatty(self):
        return True

    def take(self):
        """The last bar that was drawn since the last call, as its label and its count."""
        bars = re.findall(r"(earlier|later) .*?(\d/\d)", self.getvalue())
        self.truncate(self.seek(0))
        return bars[-1:]


def test_of_two_tasks_the_earlier_has_the_bar_until_it_ends(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "BAR_DELAY", -1)
    with redirect_stderr(Terminal()) as screen:
        earlier = terminal.progress("earlier", lambda: 5)
        advance_earlier = earlier.__enter__()
        with terminal.progress("later", lambda: 9) as advance_later:
            advance_earlier(1)
            advance_later(2)
            assert screen.take() == [("earlier", "1/5")]
            earlier.__exit__(None, None, None)
            advance_later(1)
            assert screen.take() == [("later", "3/9")]
        assert "\x1b[?25h" in screen.getvalue()  # the cursor is back


def test_a_later_caller_never_gets_an_entrys_own_copy_of_a_function(monkeypatch, tmp_path):
    """That copy may have been rewritten for the one value that the entry passes."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    scaled = inner(lambda number, factor: number * factor)
    assert Entries(__file__)(lambda number: scaled(number, wide(3)))(5) == 15
    assert njit(lambda number, factor: scaled(number, factor))(5, 7) == 35


ON_A_LATER_NUMBA = """
import sys, numba
numba.version_info = numba.version_info._replace(short=(99, 0))
from noguess.main import execute
status = execute(sys.argv[1:])
assert "noguess_core.compiling.internals" not in sys.modules
sys.exit(status)
"""


def test_the_gate_is_the_same_on_a_numba_that_gets_only_public_names(noguess, tmp_path):
    boards = Path(__file__).parents[3] / "corpus" / "tatami"
    done = subprocess.run(
        [sys.executable, "-c", ON_A_LATER_NUMBA, "tatami", "check", boards, "--format", "jsonl"],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    usual = noguess("tatami check --format jsonl", boards)
    assert (done.returncode, done.stdout) == (1, usual.out)
    assert done.stderr.endswith(usual.err)
    verdicts = {json.loads(line)["verdict"] for line in done.stdout.splitlines()}
    assert verdicts == {"logic", "stuck", "ambiguous", "unsolvable", "unknown"}
    assert list(tmp_path.rglob("*.nbi"))
