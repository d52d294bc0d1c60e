from collections import Counter
from dataclasses import replace
from itertools import combinations
from zlib import crc32

import pytest
from effort import EFFORT, examples
from hypothesis import given
from oracle import Oracle
from samples import CLASHING, MATS, boards, logic_board, made, marks_of, stuck_board, switched_off

import tatami_logic as tatami
from tatami_logic import SCHEDULE, Board, Level, check, check_many, generate, repair


def without_each_given(board):
    return [board.with_numbers([(r, c, 0)]) for r, c, _ in marks_of(board.givens)]


@pytest.mark.parametrize(("shape", "tilings"), [((6, 6, 3), 64), ((8, 8, 4), 100)])
def test_a_thousand_boards_are_unique_proved_varied_and_never_repeat(shape, tilings):
    thousand = made(shape, 1000)
    for board in thousand[:: max(5 // EFFORT, 1)]:
        assert len(Oracle(board).solutions()) == 1
    assert all(tatami.verify(tatami.explain(board)) for board in thousand[:: max(25 // EFFORT, 1)])
    rooms = Counter(board.room for board in thousand)
    assert len(rooms) == tilings
    assert max(rooms.values()) < 2.5 * 1000 / tilings
    assert len({tuple(checked.solution) for checked in check_many(thousand)}) > 400
    assert len(set(map(tatami.fingerprint, thousand))) == 1000


@pytest.mark.parametrize("shape", [(6, 9, 3), (8, 8, 4), (18, 18, 3), (18, 18, 9), (16, 16, 8)])
def test_no_given_can_go(shape):
    for board in made(shape, 2):
        assert check(board).tier
        assert not any(checked.tier for checked in check_many(without_each_given(board), budget=0))


@pytest.mark.parametrize(
    ("shape", "count", "checksum"),
    [((6, 6, 3), 20, 1708524345), ((8, 8, 4), 20, 354014329), ((18, 18, 9), 2, 1594841786)],
)
def test_a_seed_gives_the_boards_that_the_first_release_gave(shape, count, checksum):
    boards = made(shape, count)
    assert crc32(b"".join(board.room.layout + board.cells for board in boards)) == checksum


def test_extra_givens_come_after_the_digging():
    plain, eased = (next(generate(replace(SCHEDULE[1], extra_givens=extra))) for extra in (0, 4))
    assert set(marks_of(plain.givens)) < set(marks_of(eased.givens))
    assert plain.blanks - eased.blanks == 4


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_a_tier_is_hit(tier):
    assert {checked.tier for checked in check_many(made(tier=tier))} == {tier}


@pytest.mark.parametrize("band", [(1200, 1400), (60, 250)])
def test_a_difficulty_is_hit(band):
    for board in generate(replace(SCHEDULE[5], difficulty=band), 3):
        assert band[0] <= tatami.grade(board).difficulty <= band[1]


def test_techniques_that_are_off_are_not_relied_on():
    off = ["mat-place", "mat-supply"]
    assert all(
        checked.tier for checked in check_many(generate(SCHEDULE[5], 20, without=off), without=off)
    )


def test_unique_only_stops_at_uniqueness():
    for board in made((6, 6, 3), 5, unique_only=True):
        assert len(Oracle(board).solutions()) == 1
        assert all(len(Oracle(fewer).solutions()) == 2 for fewer in without_each_given(board))


@pytest.mark.parametrize(
    ("level", "said"),
    [
        (Level(6, 6, 3, difficulty=(9000, 9999)), r"made 0 of 5.*had difficulty \d+ to"),
        (Level(2, 2, 2), "made 1 of 5.*repeats"),
    ],
)
def test_an_unreachable_target_says_what_was_reached(level, said):
    with pytest.raises(tatami.UnreachableTarget, match=said):
        list(generate(level, 5))


def test_different_boards_have_different_fingerprints():
    one, other = (Board(MATS, [top, "......", "......"]) for top in ("1...1.", "1...2."))
    assert tatami.fingerprint(one) != tatami.fingerprint(other)


@examples(30)
@given(boards([(3, 6, 3), (6, 6, 3)]), switched_off)
def test_no_smaller_repair_exists(board, without):
    result = repair(board, without=without)
    assert check(result.board, without=without).tier
    assert set(marks_of(result.board.givens)) == set(marks_of(board.givens)) - set(
        result.removed
    ) | set(result.added)

    def less(size):
        return [
            board.with_numbers((r, c, 0) for r, c, _ in removed)
            for removed in combinations(marks_of(board.givens), size)
        ]

    if result.removed:
        assert not any(Oracle(fewer).allows() for fewer in less(len(result.removed) - 1))
    if result.added:
        for start in less(len(result.removed)):
            empty = [
                (*square, n)
                for square in start.room.squares
                if square not in start.numbers
                for n in (1, 2, 3)
            ]
            fewer = map(start.with_numbers, combinations(empty, min(len(result.added) - 1, 2)))
            assert not any(checked.tier for checked in check_many(fewer, without=without, budget=0))


def test_a_logic_board_is_left_alone():
    assert repair(logic_board()) == tatami.Repair(logic_board(), tatami.Verdict.LOGIC)


def test_short_repairs_ignore_the_budget_and_long_ones_admit_it():
    assert repair(stuck_board(), budget=0).added
    empty = repair(Board(logic_board().room), budget=2000)
    assert check(empty.board).tier
    assert not empty.proven


def test_clashing_givens_lose_just_one():
    assert len(repair(CLASHING).removed) == 1


def test_a_full_board_of_clashes_gets_its_proved_minimum():
    mats = [f"{a * 3}{b * 3}" for a, b in ("AB", "CD") * 3]
    result = repair(Board(mats, ["132132", "321321"] * 3))
    assert (len(result.removed), result.added, result.proven) == (12, (), True)
