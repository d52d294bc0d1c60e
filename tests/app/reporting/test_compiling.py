"""A first run: who compiles what, and when."""

import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from numba import njit

from noguess.calls.workers import Workers
from noguess.cli import terminal
from noguess_core.compiling.bits import wide
from noguess_core.compiling.decorators import Entries, inner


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
        workers = Workers(1, terminal.show_progress)
        earlier = workers.stage("earlier", lambda: 5)
        advance_earlier = earlier.__enter__()
        with workers.stage("later", lambda: 9) as advance_later:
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
from noguess.cli.main import execute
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
