"""What the compiled code takes for granted: its records, its random stream, its techniques."""

import importlib.util
from enum import StrEnum
from functools import reduce
from operator import and_
from typing import Annotated

import numpy as np
import pytest
from numba import njit

from noguess_core.compiling.random_stream import random_below
from tatami_logic import Level, Technique, check_many, generate, grade_many
from tatami_logic.compiled.jit import dtype_of, new_records
from tatami_logic.compiled.search import Search
from tatami_logic.compiled.techniques import TechniqueBits, run_spacing
from tatami_logic.model import terms


def test_a_record_is_laid_out_as_in_c():
    class Sample:
        flag: Annotated[bool, np.bool_]
        total: Annotated[int, np.int64]
        table: Annotated[np.ndarray, np.int16, (2, 3)]

    layout = dtype_of(Sample)
    assert {name: offset for name, (_, offset) in layout.fields.items()} == {
        "flag": 0,
        "total": 8,
        "table": 16,
    }
    assert (layout.itemsize, new_records(Sample)[0].table.shape) == (32, (2, 3))


def test_the_random_stream_is_a_64_bit_congruence():
    draw = njit(lambda searches, limit: random_below(searches[0], limit))
    searches = new_records(Search)
    searches["random_state"] = state = 2**64 - 5
    for limit in range(1, 1000, 7):
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        assert draw(searches, limit) == state // 2**33 * limit // 2**31


def test_one_more_technique_would_fit_in_the_records():
    assert 2 * max(technique.bit for technique in Technique) <= np.iinfo(TechniqueBits).max


@pytest.mark.parametrize("module", ["solver", "rounds"])
def test_a_technique_that_is_not_handled_stops_the_import(module, monkeypatch):
    class Ninth(StrEnum):
        PAIRS = "pairs"

        @property
        def bit(self):
            return 1 << len(Technique)

    spec = importlib.util.find_spec(f"tatami_logic.compiled.{module}")
    monkeypatch.setattr(terms, "Technique", [*Technique, *Ninth])
    with pytest.raises(NotImplementedError, match=r"doesn't handle pairs$"):
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


@pytest.mark.parametrize("technique", terms.OPTIONAL)
def test_the_solver_and_the_rounds_both_use_it(technique):
    """Naming a technique as handled isn't enough: some board must fall to it and not without."""
    others = [optional for optional in terms.OPTIONAL if optional is not technique]
    boards = list(generate(Level(6, 6, 3), 50, without=others))
    without = check_many(boards, without=terms.OPTIONAL, budget=0)
    stalled = [check.board for check in without if not check.tier]
    grades = [grade for _, grade in grade_many(stalled, without=others, budget=0) if grade]
    assert grades
    assert all(grade.techniques[technique] for grade in grades)


@pytest.mark.parametrize("shift", [0, 1, 20])
def test_run_spacing_takes_what_every_way_to_fit_the_quota_uses(shift):
    spacing = njit(lambda can, quota: run_spacing(can, 0, quota))
    apart = [mask for mask in range(1 << 10) if not mask & mask >> 1]
    for can in range(1 << 10):
        ways = [mask for mask in apart if not mask & ~can]
        most = max(map(int.bit_count, ways))
        always = reduce(and_, (mask for mask in ways if mask.bit_count() == most))
        taken = [spacing(can << shift, most + more) for more in (-1, 0, 1)]
        assert taken == [0, always << shift, 0]
