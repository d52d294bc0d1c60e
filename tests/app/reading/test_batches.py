"""A record comes out the same, whatever is read or judged with it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import records
from samples import made, record, stuck_board

from tatami_logic import Board, check

BOARDS = made((6, 6, 3), 4)
MATS, GIVENS = BOARDS[0].mats, BOARDS[0].givens
SHIFTED = [GIVENS[0] + ".", GIVENS[1][1:], *GIVENS[2:]]
SLIPS = {
    "id": [None, "", "0", 7, True, 2.5, [], "x" * 1001, "a: b", "/".join(BOARDS[1].givens + MATS)],
    "level": [None, "3", 3.0, True, -1, 10**7],
    "mats": [None, [], "/".join(MATS), dict.fromkeys(MATS, 1), MATS[1:], made()[0].mats],
    "givens": [
        *(None, [], "".join(GIVENS), SHIFTED, GIVENS[1:], made()[0].givens),
        *([mark + GIVENS[0][1:], *GIVENS[1:]] for mark in '40 ,"/é'),
    ],
    "solution": [None, GIVENS, ["1"]],
    "seed": [1, {"mats": MATS, "givens": GIVENS}, GIVENS],
    "size": [6, 7],
    "rows": [6, ["123"]],
    "levl": [1],
    "moves": [["add"]],
    "": [1],
    'a"b': [1],
}
slips = st.sampled_from([(key, value) for key, values in SLIPS.items() for value in values])


def outcome(found):
    return [(one.level, one.puzzle, one.solution, one.own, one.cause) for one in found]


def assert_as_if_alone(rows):
    lines = list(map(json.dumps, rows))
    alone = [one for line in lines for one in records(line)]
    assert outcome(records("\n".join(lines))) == outcome(alone)
    assert outcome(records(f"[{','.join(lines)}]")) == outcome(alone)


def lines_of(count=8):
    return [record(BOARDS[index % 4], str(index), level=1) for index in range(count)]


@pytest.mark.parametrize("key", SLIPS)
def test_one_odd_value_among_many_alike(key):
    for value in SLIPS[key]:
        for odd in (0, 5):
            rows = [{key: SLIPS[key][0]} | row for row in lines_of()]
            rows[odd][key] = value
            assert_as_if_alone(rows)


@given(st.lists(slips, max_size=2), st.dictionaries(st.integers(0, 7), slips, max_size=3))
def test_any_mix(shared, odd):
    rows = [row | dict(shared) for row in lines_of()]
    for odd_index, (key, value) in odd.items():
        rows[odd_index][key] = value
    assert_as_if_alone(rows)


def test_clean_records_and_others_keep_their_order_and_their_lines():
    rows = [
        {"mats": MATS, "givens": GIVENS} | ({} if index % 3000 else {"seed": index})
        for index in range(20_000)
    ]
    read = records("\n".join(map(json.dumps, rows)))
    wanted = [
        (f"file:{index + 1}", None if index % 3000 else {"seed": index}) for index in range(20_000)
    ]
    assert [(record.id, record.own) for record in read] == wanted


@pytest.mark.parametrize("shapes", [[(8, 8, 4)], [(8, 8, 4), (6, 6, 3)]])
def test_no_failure_hides_among_boards_that_pass(noguess, save, shapes):
    """Level 5 calls for 8×8, and level 1 for 6×6."""
    kinds = [
        made(shape, 3, tier=tier) for shape in shapes for tier in (2, 3) if shape[0] > 2 * tier
    ]
    boards = [*(board for kind in kinds for board in kind), stuck_board(), Board(made()[0].mats)]
    rows, wanted = [], []
    for board in boards:
        checked = check(board)
        for level in (None, 1, 5, 99):
            for stated in (
                None,
                checked.solution,
                [row[::-1] for row in checked.solution or board.givens],
            ):
                rows.append(record(board, str(len(rows)), level=level, solution=stated))
                fits = level in (None, 5 if board.room.height == 8 else 1)
                is_ok = checked.tier == 2 and fits and stated in (None, checked.solution)
                wanted.append((is_ok, checked.verdict, checked.tier, checked.solution))
    results = noguess("tatami check --max-tier 2 --format jsonl", save(rows)).results
    assert [
        tuple(map(result.get, ("ok", "verdict", "tier", "solution"))) for result in results
    ] == wanted
    assert {is_ok for is_ok, *_ in wanted} == {True, False}
