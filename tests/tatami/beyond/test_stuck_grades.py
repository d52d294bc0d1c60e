"""The grade of a stuck board, against the definition followed on plain sets."""

from functools import cache
from itertools import groupby

import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from plain_beyond import line_fill_removals, starting_candidates, what_if_removals
from samples import boards, copies, made

import tatami_logic as tatami
from tatami_logic import PLAYERS, Level, TimeModel, grade


@cache
def stuck(needs, shape=(6, 6, 3), count=6):
    return list(tatami.generate(Level(*shape, needs=needs), count, seed="grades"))


def groups(room, tier):
    """Sets of squares that hold each number equally often."""
    yield from room.mats
    for line in room.lines if tier > 1 else ():
        yield line.squares
        yield [
            square for square in line.squares if not set(room.mat_of[square]) <= set(line.squares)
        ]


def candidates(board, tier):
    room, written, can = board.room, board.numbers, starting_candidates(board)
    for square, number in written.items():
        for other in room.neighbours(square):
            can[other] -= {number}
        for group in groups(room, tier):
            held = [written.get(other) for other in group].count(number)
            for other in set(group) - set(written) if held == len(group) // room.mat_length else ():
                can[other] -= {number}
    return can


def openings(board, can, tier):
    room, found = board.room, {(*square, *can[square]) for square in can if len(can[square]) == 1}
    for number in range(1, room.mat_length + 1):
        for group in groups(room, tier):
            places = [square for square in group if number in can[square]]
            found |= {
                (*square, number)
                for square in places
                if len(places) * room.mat_length == len(group)
            }
        for line in room.lines if tier > 2 else ():
            holds = {square: number in can[square] for square in line.squares}
            runs = [list(run) for has, run in groupby(line.squares, holds.get) if has]
            if sum(len(run[::2]) for run in runs) == line.quota:
                found |= {(*square, number) for run in runs if len(run) % 2 for square in run[::2]}
    return {mark for mark in found if mark[:2] not in board.numbers}


def weights_of_rounds(board):
    while board.blanks:
        for tier in (1, 2, 3):
            can = candidates(board, tier)
            if found := openings(board, can, tier):
                yield 3 ** (tier - 1), board.blanks
                break
        while not found:
            by_line = line_fill_removals(board.room, can)
            yield 27 if by_line else 81, board.blanks
            for row, column, number in by_line or list(what_if_removals(board.room, can, ())):
                can[row, column].discard(number)
            found = openings(board, can, 3)
        board = board.with_numbers(found)


@pytest.mark.parametrize("needs", ["line-fill", "what-if"])
def test_a_stuck_boards_grade_follows_the_definition(needs):
    for board in stuck(needs):
        rounds, found = list(weights_of_rounds(board)), grade(board, allow="what-if")
        assert found.difficulty == sum(weight * empty for weight, empty in rounds)
        weights = [weight for weight, _ in rounds]
        assert (found.rounds, found.passes) == (len(rounds), (weights.count(27), weights.count(81)))
        assert (grade(board), grade(board, allow="line-fill")) == (
            None,
            found if needs == "line-fill" else None,
        )


@examples(40)
@given(
    st.data(),
    st.sampled_from(["line-fill", "what-if"]),
    st.sampled_from([(6, 6, 3), (8, 8, 4), (6, 9, 3)]),
)
def test_a_stuck_boards_copy_has_the_same_grade(data, needs, shape):
    board = data.draw(st.sampled_from(stuck(needs, shape)))
    one, other = (grade(copy, allow=needs) for copy in (board, data.draw(copies(board))))
    for figure in ("difficulty", "rounds", "passes", "techniques", "difficulty_as_written"):
        assert getattr(one, figure) == getattr(other, figure), figure


@given(boards())
def test_allowing_more_changes_no_logic_boards_grade(board):
    if plain := grade(board):
        assert grade(board, allow="what-if") == plain
        unaided = grade(board, without=["mat-place", "mat-supply"])
        assert plain.difficulty_as_written == (unaided and unaided.difficulty)


def test_a_large_rooms_grade_is_scaled_to_64_squares():
    found = grade(made((12, 12, 4), 1)[0])
    assert found.scaled_difficulty == round(found.difficulty * 16 / 81)
    assert found.band == "fiendish" != found.scaled_band


def test_passes_cost_three_and_nine_rounds_of_tier_3_unless_they_are_set():
    found = grade(stuck("what-if")[0], allow="what-if")
    taps = 0.4 * found.taps + 1.8 * found.blanks + 5
    assert PLAYERS["regular"].estimate(found).seconds == pytest.approx(
        taps + 0.07 * found.difficulty
    )
    model = TimeModel(0, (0, 0, 0), 0, fitted_to=99, line_fill=1, what_if=10)
    assert model.estimate(found).seconds == found.swept_beyond[0] + 10 * found.swept_beyond[1]
    assert (model.basis_for(found), TimeModel(0, (1, 3, 9), 0, fitted_to=99).basis_for(found)) == (
        "fitted",
        "assumed",
    )


def test_calibration_measures_the_cost_of_passes_that_the_log_has():
    found = [
        grade(board, allow="line-fill")
        for board in stuck("line-fill", count=20) + made((6, 6, 3), 40)
    ]
    fit = tatami.calibrate(
        [
            tatami.Play(one, 20 + one.difficulty / 10 + 4 * one.swept_beyond[0] + 0.4 * one.taps)
            for one in found
        ]
    )
    assert (fit.model.line_fill, fit.model.what_if) == (pytest.approx(6.7, rel=0.02), None)


@pytest.mark.parametrize("needs", ["line-fill", "what-if"])
def test_each_square_of_a_hint_order_follows_from_those_before(needs):
    board = stuck(needs)[0]
    assert tatami.hint_orders([board]) == [None]
    solution, written_together = tatami.check(board).solution, set()
    for row, column in tatami.hint_orders([board], allow=needs)[0]:
        mark, can = (row, column, int(solution[row - 1][column - 1])), candidates(board, 3)
        while not openings(board, can, 3) and board.blanks:
            lost = line_fill_removals(board.room, can) or list(
                what_if_removals(board.room, can, ())
            )
            for *square, number in lost:
                can[tuple(square)].discard(number)
        if mark not in openings(board, can, 3):  # the rest of a use that wrote several squares
            assert mark in written_together
        else:
            written_together = openings(board, can, 3)
        board = board.with_numbers([mark])
    assert not board.blanks
