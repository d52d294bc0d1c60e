"""Wrong types and ranges are refused by name, and other spellings of a right value still work."""

from functools import partial
from math import inf, nan

import numpy as np
import pytest
from samples import AMBIGUOUS, CLASHING, MATS

import tatami_logic as tatami
from noguess_core.arguments import require
from tatami_logic import Board, BoardError, Level, check, check_many, explain, generate, hint

SMALL = Level(6, 6, 3)
TINY = Board(["AB", "AB"], ["1.", ".."])
level = partial(Level, height=6, width=6, mat_length=3)
TAKE_A_BOARD = [check, explain, hint, tatami.grade, tatami.repair, tatami.fingerprint]
TAKE_A_BOARD += [tatami.draw, tatami.svg]
TAKE_A_BUDGET = [partial(call, CLASHING) for call in (check, explain, hint, tatami.repair)]
TAKE_A_BUDGET += [partial(check_many, []), partial(tatami.grade_many, []), partial(generate, SMALL)]

REFUSED = [
    (level, "height", BoardError, [6.0, "6", None, True]),
    (level, "width", BoardError, [6.0]),
    (level, "mat_length", BoardError, [3.0]),
    (level, "clock", TypeError, ["5", True]),
    (level, "clock", ValueError, [-1, nan]),
    (level, "extra_givens", TypeError, [True, 1.5, "1", None]),
    (level, "extra_givens", ValueError, [-1]),
    (level, "tier", TypeError, [True, "2"]),
    (level, "tier", ValueError, [0, 4]),
    (level, "difficulty", TypeError, [300, "12", (1, 2, 3), ("1", "2"), (1, None)]),
    (level, "difficulty", ValueError, [(500, 100), (nan, 100), (100, nan)]),
    (generate, "level", TypeError, [5, (6, 6, 3)]),
    (partial(generate, SMALL), "count", TypeError, [True, 1.5, "2", None, nan]),
    (partial(generate, SMALL), "count", ValueError, [-1]),
    (partial(generate, SMALL), "unique_only", TypeError, ["false", 2]),
    (partial(generate, SMALL), "seen", TypeError, [[]]),
    (partial(generate, SMALL), "mapper", TypeError, [None]),
    (partial(check_many, []), "jobs", TypeError, [True, "2", 1.5]),
    (partial(check_many, []), "jobs", ValueError, [0, -1]),
    (check_many, "boards", TypeError, [TINY, None]),
    (check_many, "boards", BoardError, [[TINY, None], MATS]),
    (partial(check_many, jobs=2), "boards", BoardError, [[{"mats": MATS}]]),
    (tatami.grade_many, "boards", BoardError, [[TINY.room]]),
    (partial(explain, CLASHING), "max_numbers", TypeError, [True, "1", 0.5]),
    (partial(explain, CLASHING), "max_numbers", ValueError, [-1]),
    (partial(explain, CLASHING), "all_steps", TypeError, ["false", [], 2]),
    (partial(hint, TINY), "entries", TypeError, [None]),
    (partial(hint, TINY), "entries", BoardError, [[(1, 2, 1.5)], [(1, 2, True)], ["122"]]),
    (partial(hint, TINY), "entries", BoardError, [[(1, 2)], (1, 2, 2)]),
    (TINY.with_numbers, "marks", BoardError, [[(1.0, 2, 2)]]),
    (partial(Board.from_cells, TINY.room), "cells", BoardError, ["1000", [-1, 0, 0, 0], 4]),
    (partial(Board.from_cells, cells=bytes(4)), "room", BoardError, [TINY]),
    (partial(tatami.repair, TINY), "prefer", BoardError, [["12"], 5, "1221"]),
    (partial(tatami.draw, TINY), "shown", TypeError, [{(1, 2): 2}, "12"]),
    (partial(tatami.svg, TINY), "marked", TypeError, [None]),
    *((call, "board", BoardError, [MATS, None]) for call in TAKE_A_BOARD),
    *((call, "budget", TypeError, [True, "5", None]) for call in TAKE_A_BUDGET),
    *((call, "budget", ValueError, [-1, nan]) for call in TAKE_A_BUDGET),
    *((call, "without", TypeError, [None]) for call in TAKE_A_BUDGET),
]


@pytest.mark.parametrize(("call", "name", "error", "values"), REFUSED)
def test_a_wrong_argument_is_refused_by_name(call, name, error, values):
    for value in values:
        with pytest.raises(error, match=rf"\b{name}\b(:| must be)"):
            call(**{name: value})


def test_a_count_includes_both_its_bounds():
    assert [require.count("n", value, 2, 4) for value in (2, np.uint8(3), 4.0)] == [2, 3, 4]
    for outside in (1, 5):
        with pytest.raises(
            ValueError, match=f"^n must be a whole number from 2 to 4, not {outside}$"
        ):
            require.count("n", outside, 2, 4)


@pytest.mark.parametrize("budget", [1e6, 1000.5, inf, 10**400, np.int32(1000), np.float32(1e6)])
def test_a_budget_is_any_number(budget):
    assert check(AMBIGUOUS, budget=budget).verdict == "ambiguous"
    assert tatami.repair(AMBIGUOUS, budget=budget) == tatami.repair(AMBIGUOUS)


def test_other_spellings_give_the_same_boards():
    plain = list(generate(Level(6, 6, 3, extra_givens=1, difficulty=(0, 1 << 62)), 2))
    spelt = Level(*np.array([6, 6, 3]), np.float32(5), np.int8(1), difficulty=[0, inf])
    assert list(generate(spelt, np.int64(2), unique_only=0, budget=1e6)) == plain
    assert next(generate(spelt, inf, unique_only=np.False_)) == plain[0]
    assert list(generate(spelt, 0)) == []


def test_other_spellings_give_the_same_answers():
    assert explain(TINY, all_steps=1, max_numbers=inf) == explain(TINY, all_steps=True)
    for entries in ([[1, 2, 1]], np.array([[1, 2, 1]])):
        assert hint(TINY, entries).wrong == ((1, 2, 1),)
    for jobs in (None, np.int64(2)):
        assert check_many(iter([TINY]), jobs=jobs)[0].solution == ["12", "21"]
    for cells in ([1, 0, 0, 0], bytearray([1, 0, 0, 0]), np.array([1, 0, 0, 0], np.int64)):
        assert Board.from_cells(TINY.room, cells) == TINY
