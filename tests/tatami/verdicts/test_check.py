import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Oracle
from samples import (
    AMBIGUOUS,
    CLASHING,
    MATS,
    boards,
    copies,
    made,
    marks_of,
    stuck_board,
    switched_off,
)

import tatami_logic as tatami
from tatami_logic import Board, BoardError, Room, Verdict, check


@given(boards(), switched_off)
def test_verdict_agrees_with_the_oracle(board, without):
    result, solutions = check(board, without=without), Oracle(board).solutions()
    expected = [{"unsolvable"}, {"logic", "stuck"}, {"ambiguous"}][len(solutions)]
    assert result.verdict in expected
    assert result.solution == (solutions[0] if len(solutions) == 1 else None)
    if result.solutions:
        assert result.solutions[0] != result.solutions[1]
        assert all(Oracle(board).allows(*marks_of(solution)) for solution in result.solutions)


@given(boards(), switched_off)
def test_no_step_removes_a_number_that_a_solution_uses(board, without):
    oracle = Oracle(board)
    for step in tatami.explain(board, without=without, all_steps=True).steps:
        assert not any(map(oracle.allows, step.remove))
        assert all(map(oracle.forces, step.place))


@given(boards(), switched_off)
def test_candidates_at_a_stall_are_where_the_walkthrough_ends(board, without):
    result = check(board, without=without)
    if result.candidates:
        everything = set("123456789"[: board.room.mat_length])
        left = {square: set(everything) for square in board.room.squares}
        steps = tatami.explain(board, without=without, all_steps=True).steps
        for r, c, n in (mark for step in steps for mark in step.remove):
            left[r, c].remove(str(n))
        for r, c, n in [*marks_of(board.givens), *(mark for step in steps for mark in step.place)]:
            left[r, c] = {str(n)}
        assert [set(numbers) for row in result.candidates for numbers in row] == list(left.values())


@given(st.data(), boards(), switched_off)
def test_mirroring_transposing_and_renaming_change_nothing(data, board, without):
    copy = data.draw(copies(board))
    one, other = check(board, without=without), check(copy, without=without)
    assert (one.verdict, one.tier, one.needs) == (other.verdict, other.tier, other.needs)
    assert tatami.fingerprint(board) == tatami.fingerprint(copy)


@given(boards())
def test_tier_and_needs_are_what_switching_techniques_off_shows(board):
    result = check(board)
    if result.tier:

        def falls(without):
            return check(board, without=without).verdict is Verdict.LOGIC

        by_tier = [
            falls([technique for technique in tatami.Technique if technique.tier > tier])
            for tier in (1, 2, 3)
        ]
        assert result.tier == by_tier.index(True) + 1
        assert list(result.needs) == [
            technique for technique in ("mat-place", "mat-supply") if not falls([technique])
        ]
        assert result.needs_assumed != falls(["mat-place", "mat-supply"])


def test_a_full_board_that_breaks_only_the_line_rule_is_never_logic():
    board = Board(["AAA", "BBB", "CCC"], ["123", "231", "123"])
    result = check(board, without=["line-full", "line-needs", "mat-supply", "run-spacing"])
    assert result.verdict is Verdict.UNSOLVABLE
    assert "rule 2" in result.reason


def test_evidence_names_the_squares():
    assert check(CLASHING).marked == ((1, 1), (1, 3))
    assert "rule 1" in check(CLASHING).reason
    reached = check(Board(MATS, ["1.2...", ".3....", "......"]))
    assert "contradiction" in reached.reason
    assert reached.shown[2, 2] == "3"
    assert not reached.solved_cells
    result = check(AMBIGUOUS)
    one, other = map(marks_of, result.solutions)
    assert set(result.marked) == {mark[:2] for mark in set(one) - set(other)}


def test_a_search_out_of_budget_claims_nothing():
    result = check(stuck_board(), budget=0)
    assert (result.verdict, result.solution) == (Verdict.UNKNOWN, None)
    assert result.candidates == check(stuck_board()).candidates


@pytest.mark.parametrize("length", range(2, 10))
def test_every_shape_of_empty_room_up_to_15_is_ambiguous(length):
    sides = range(length, 16, length)
    levels = [tatami.Level(height, width, length) for height in sides for width in sides]
    rooms = [next(tatami.generate(level, seed=seed)).room for level in levels for seed in range(3)]
    assert {checked.verdict for checked in tatami.check_many(map(Board, rooms))} == {
        Verdict.AMBIGUOUS
    }


def test_a_batch_of_mixed_sizes_on_threads_equals_single_checks():
    mixed = [*made(), CLASHING, *made((30, 30, 5), 1), AMBIGUOUS, stuck_board(), *made((6, 9, 3))]
    assert tatami.check_many(mixed * 300, jobs=2) == [check(board) for board in mixed] * 300


@pytest.mark.parametrize(
    ("mats", "givens", "cause"),
    [
        (["AAB", "ACB", "CCB"], None, "r1c1 is bent"),
        (["AAAB", "CCDD", "EEFF", "GGHH"], None, "r1c1 has length 3"),
        (["AABB", "CCD"], None, "row 2 has 3 squares"),
        (["AAA", "BBB"], None, "multiples"),
        (["AB" * 16] * 2, None, "2 to 30"),
        ([str(row) * 10 for row in range(10)], None, "2 to 9"),
        ([], None, "no rows"),
        (["AA", "BB"], ["3.", ".."], "r1c1 holds 3, above"),
        (["AA", "BB"], ["..", ".é"], "r2c2 holds 'é'"),
        (["AA", "BB"], ["...", "."], "row 1 has 3 squares"),
        (["AA", "BB"], ["../.."], "1 rows"),
    ],
)
def test_malformed_boards_name_the_place_and_cause(mats, givens, cause):
    with pytest.raises(BoardError, match=cause):
        Board(mats, givens)


def test_labels_are_case_sensitive_and_may_recur():
    assert Room.of(["AAaa", "aaAA"]) == Room.of([[1, 1, 2, 2], [3, 3, 4, 4]])


def test_a_room_built_by_hand_is_checked_before_compiled_code():
    with pytest.raises(BoardError):
        check(Board(Room(2, 2, 2, bytes([0, 9, 0, 1]))))


@pytest.mark.parametrize(("name", "said"), [("x-wing", "run-spacing"), ("touch", "can't be")])
def test_only_optional_techniques_can_be_switched_off(name, said):
    with pytest.raises(ValueError, match=said):
        check(AMBIGUOUS, without=[name])
