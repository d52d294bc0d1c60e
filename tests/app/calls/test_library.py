"""The calls, as a Python program uses them."""

import json
import subprocess
import sys
import threading
from dataclasses import asdict
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest
from reading import BOARD, nested, numbered
from samples import DEAL, made, record, stuck_board

import noguess
import pairs_logic as pairs
import tatami_logic as tatami
from noguess import UserError

OPEN = tatami.Board(BOARD.mats)


def test_importing_loads_nothing_heavy_and_a_call_no_command_line():
    code = """
import signal, sys, noguess
assert not {"numpy", "typer", "rich"} & set(sys.modules)
before = signal.getsignal(signal.SIGINT)
assert noguess.pairs.check({"rows": ["55"]}).ok
assert not {"typer", "rich"} & set(sys.modules) and signal.getsignal(signal.SIGINT) is before
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_source_may_mix_paths_records_dicts_and_boards(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps(record(BOARD, "file")))
    arrays = {"mats": np.array(numbered(BOARD)), "givens": np.array(nested(BOARD.givens, 0))}
    (read,) = noguess.read(record(OPEN, "read"))
    checked = noguess.tatami.check([path, BOARD, arrays, read, {"mats": ["AA"]}, pairs.deal()])
    assert [(result.id, result.verdict) for result in checked] == [
        ("file", "logic"),
        ("item:2", "logic"),
        ("item:3", "logic"),
        ("read", "ambiguous"),
        ("item:5", "invalid"),
        ("item:6", "invalid"),
    ]
    assert (checked.ok, checked.status, len(checked.failing)) == (False, 2, 3)


def test_a_record_that_could_not_be_read_never_passes():
    records = noguess.read([BOARD, {"mats": "AB"}, "no-such-file"])
    checked = noguess.tatami.check(list(records))
    assert ([result.ok for result in checked], records.ok) == ([True, False, False], False)


def test_records_are_judged_under_the_config_of_the_call(tmp_path):
    (tmp_path / "game.toml").write_text("[pairs.rules]\nadds = 0")
    deals = list(noguess.read({"rows": ["5"]}))
    assert noguess.pairs.check(deals).ok
    assert not noguess.pairs.check(deals, config=noguess.load_config(tmp_path / "game.toml")).ok
    with pytest.raises(UserError, match="its rules aren't the config's"):
        noguess.pairs.check(pairs.deal(0, pairs.Rules(diagonals=False)))


def test_results_feed_the_next_call():
    mended = noguess.tatami.repair([stuck_board()])
    assert (len(mended[0].added), noguess.tatami.check(mended).ok) == (1, True)
    assert noguess.tatami.verify(noguess.tatami.explain(mended)).ok
    boards = noguess.tatami.generate(level=range(1, 3), count=2, difficulty=(60, 300))
    assert [result.level for result in noguess.tatami.grade(boards)] == [1, 1, 2, 2]


def test_each_call_has_its_own_warnings():
    twice = [record(BOARD, "a")] * 2
    assert noguess.tatami.check(twice).warnings == ["item:2: the id 'a' is repeated"]
    assert noguess.tatami.check(BOARD, strict=True).ok
    assert not noguess.tatami.check(twice, strict=True).ok


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"max_tier": 4}, "--max-tier"),
        ({"player": "wizard"}, "--player.*one of novice, regular, expert"),
        ({"without": "guessing"}, "--without"),
        ({"config": "no-such.toml"}, "no-such.toml"),
        ({"out": "no/such/folder.csv"}, "can't write"),
        ({"source": []}, "there are no records"),
        ({"source": [object()]}, "item 1 of the source"),
    ],
)
def test_a_bad_argument_raises_our_own_error(arguments, said):
    with pytest.raises(UserError, match=said):
        noguess.tatami.grade(**{"source": BOARD} | arguments)


def test_an_option_that_would_do_nothing_is_no_argument():
    with pytest.raises(TypeError, match=r"check\(\) got an unexpected keyword argument 'plays'"):
        noguess.tatami.check(BOARD, plays=10)


def test_progress_is_told_and_can_stop_a_call():
    boards, seen, threads = [BOARD] * 3000, [], threading.active_count()
    noguess.tatami.grade(boards, progress=lambda stage: seen.append((stage.done, stage.total)))
    assert (seen[0], seen[1], seen[-1]) == ((0, 3000), (1024, 3000), (3000, 3000))

    def interrupt(stage):
        seen.append(stage.done)
        if stage.done and not stage.is_finished:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        noguess.tatami.grade(boards, progress=interrupt, jobs=1)
    assert seen[-1] == 1024
    assert threading.active_count() <= threads + 2


def test_results_that_are_not_kept_are_written(tmp_path):
    checked = noguess.tatami.check([BOARD, OPEN], out=tmp_path / "r.jsonl", keep_results=False)
    written = list(map(json.loads, (tmp_path / "r.jsonl").read_text().splitlines()))
    assert (checked.ok, written) == (False, noguess.tatami.check([BOARD, OPEN]).to_dicts())
    with pytest.raises(UserError, match="keep_results"):
        checked.to_dicts()


def test_a_notebook_shows_a_table_in_which_text_stays_text():
    page = noguess.tatami.check(record(OPEN, "<b>"))._repr_html_()
    assert "<td>&lt;b&gt;</td><td></td><td>FAIL</td><td>ambiguous</td>" in page


def test_a_pack_that_fails_cannot_be_written(tmp_path):
    pack = noguess.tatami.pack([record(made()[0], level=5), record(OPEN, "b", level=5)], level=5)
    with pytest.raises(UserError, match=r"no pack is written: b \(level 5\)"):
        pack.write(tmp_path / "pack.mjs")
    assert list(tmp_path.iterdir()) == []


def test_a_json_pack_has_no_null(tmp_path):
    (tmp_path / "game.toml").write_text("[pairs.rules]\nunlimited_adds = true\nmax_rows = 30")
    deals = noguess.pairs.pack({"rows": DEAL}, level="none", config=tmp_path / "game.toml")
    for pack in (noguess.tatami.pack(BOARD, level="none"), deals):
        pack.write(tmp_path / "pack.json")
        assert "null" not in (tmp_path / "pack.json").read_text()
    assert deals.to_dicts()[0]["unlimited_adds"] is True


def test_the_engines_take_what_python_users_have():
    mats, givens = numbered(BOARD), nested(BOARD.givens, 0)
    assert tatami.Board(mats, nested(BOARD.givens, None)) == BOARD
    assert tatami.Board(np.array(mats), np.array(givens, np.int8)) == BOARD
    with pytest.raises(tatami.BoardError, match="expected numbers from 0 to 9"):
        tatami.Board(mats, np.array(givens) / 2)
    assert tatami.Gate(allow="none") == tatami.Gate()
    assert asdict(tatami.grade(BOARD))["difficulty"] == tatami.grade(BOARD).difficulty


def test_writing_never_replaces_an_input(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text(text := json.dumps(record(BOARD)))
    for source, said in ((path, "overwrite an input"), ("no-such-file", "left as it was")):
        with pytest.raises(UserError, match=said):
            noguess.tatami.check(source).write(path)
    assert path.read_text() == text


def test_a_grid_is_one_deal_and_lists_may_be_nested():
    grid = np.array(nested(DEAL, 0))
    assert [deal.rows for deal in noguess.convert([grid, [grid.tolist()]], game="pairs")] == [
        DEAL
    ] * 2
    assert len(noguess.pairs.check(grid)) == 1


class Frame(NamedTuple):
    """As much of a DataFrame as is used, with the level as its index."""

    columns: dict
    index: object = SimpleNamespace(names=["level"])

    def reset_index(self):
        return Frame(self.columns | {"level": 30})

    def to_dict(self, _orient):
        return [self.columns]


def test_a_frames_index_counts_and_its_other_values_may_be_anything():
    (result,) = noguess.tatami.check(Frame(record(BOARD, made=object())))
    assert (result.level, result.faults) == (30, ("wrong-size",))
