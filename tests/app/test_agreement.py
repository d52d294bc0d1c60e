"""Every command gives one answer on which records fail, whatever the gate and the targets."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from samples import boards, record

import pairs_logic as pairs
import tatami_logic as tatami

pytestmark = pytest.mark.usefixtures("no_charts")
LEVELS = [1, 1, 2, 2, 3, 9, None]


def config(game, settings, targets):
    lines = [f"{level} = {{ {target} }}" for level, target in enumerate(targets, 1) if target]
    return "\n".join([f"[{game}]", *settings, f"[{game}.levels]", *lines])


board_configs = st.builds(
    config,
    st.just("tatami"),
    st.tuples(
        st.just("last_level = 3"),
        st.sampled_from(["", "max_tier = 2", 'allow = "line-fill"', 'allow = "what-if"']),
        st.sampled_from(["", 'without = ["mat-supply"]']),
    ),
    st.lists(
        st.sampled_from(
            ["", "tier = 2", "tier = 3", 'difficulty = "0-300"', 'needs = "what-if"', "size = 9"]
        ),
        max_size=3,
    ),
)
deal_configs = st.builds(
    config,
    st.just("pairs"),
    st.tuples(st.just("plays = 4"), st.sampled_from(["", "rules.adds = 0", "rules.adds = 2"])),
    st.lists(
        st.sampled_from(
            ["", "squares = 12", "adds = 1", 'opening_pairs = "1-3"', 'win_rate = "0.8-1"']
        ),
        max_size=3,
    ),
)


@st.composite
def board_records(draw):
    board = draw(boards([(6, 6, 3), (6, 6, 3), (4, 8, 4)]))
    solution = tatami.check(board).solution
    stated = draw(st.sampled_from([None, None, solution, solution and solution[::-1]]))
    return record(board, level=draw(st.sampled_from(LEVELS)), solution=stated)


@st.composite
def deal_records(draw):
    deal = pairs.deal(draw(st.integers(0, 999)), squares=draw(st.sampled_from([12, 14])))
    adds = draw(st.sampled_from([None, None, 0, 1, 6]))
    return {"rows": deal.rows, "level": draw(st.sampled_from(LEVELS)), "adds_left": adds}


def assert_all_agree(noguess, save, game, grading, records, settings):
    records = [record | {"id": f"n{index}"} for index, record in enumerate(records)]
    given = f"{save(records)} --config {save(settings, 'game.toml')}"

    def faults(results):
        assert all(result["ok"] == (not result["faults"]) for result in results)
        return {result["id"]: result["faults"] for result in results if result["faults"]}

    checked = noguess(f"{game} check {given} --format jsonl")
    failing = faults(checked.results)
    assert checked.status == bool(failing), checked.err
    by_level = Counter(record["level"] for record in records if record["id"] in failing)

    graded = noguess(f"{game} {grading} {given} --format jsonl")
    assert (graded.status, faults(graded.results)) == (checked.status, failing)

    levels = noguess(f"{game} levels {given} --format jsonl").results
    assert sum(level["left_out"] for level in levels) == len(failing)
    named = {record["level"] for record in records} - {None}
    for level in levels:
        assert level["level"] not in named or level["left_out"] == by_level[level["level"]]

    present = ",".join({str(record["level"] or "none") for record in records})
    packed = noguess(f"{game} pack {given} --format json --level {present}")
    assert packed.status == checked.status, packed.err
    assert set(re.findall(r"^(n\d+)\b", packed.err, re.M)) == set(failing)

    changes = noguess(f"diff input.jsonl {given} --format jsonl").results
    counted = Counter({row["level"]: row["failures_new"] for row in changes[:-1]})
    assert counted == by_level

    assert noguess(f"report {given} --out r").status == 0
    assert faults(json.loads(Path("r/results.json").read_text("utf-8"))[game]) == failing


@examples(15)
@given(records=st.lists(board_records(), min_size=1, max_size=8), settings=board_configs)
def test_on_boards(noguess, save, records, settings):
    assert_all_agree(noguess, save, "tatami", "grade", records, settings)


@examples(10)
@given(records=st.lists(deal_records(), min_size=1, max_size=6), settings=deal_configs)
def test_on_deals(noguess, save, records, settings):
    assert_all_agree(noguess, save, "pairs", "score", records, settings)
