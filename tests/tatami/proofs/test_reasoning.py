"""A proof as a person gives it, and the order of its numbers."""

from statistics import median

import pytest
from hypothesis import given
from samples import NEEDS_LINE_FILL, NEEDS_WHAT_IF, boards, logic_board, made, switched_off
from sentences import assert_is_true

import tatami_logic as tatami
from tatami_logic import Board, explain, hint


def writing_steps(board, **options):
    """Each with the position before it."""
    for step in explain(board, **options).steps:
        if step.place:
            yield step, board
            board = board.with_numbers(step.place)


@given(boards(), switched_off)
def test_each_sentence_is_true_and_its_squares_alone_are_enough(board, without):
    for step, position in writing_steps(board, without=without):
        assert_is_true(step.sentence, position, step.place[0])
        grounds = [(*square, position.numbers[square]) for square in step.reasoning.squares]
        bare = Board(board.room).with_numbers(grounds)
        kind = tatami.review(bare, step.place, without=without, budget=0).kinds[0]
        assert kind <= f"tier-{step.tier}" and kind.startswith("tier")


@pytest.mark.parametrize(
    ("mats", "givens", "said"),
    [
        (
            "AAABCD EEEBCD FFFBCD",
            "12.... ...... ......",
            "r1c3 is 3: its mat has the other two. [last-number, tier 1]",
        ),
        (
            "ABCCCD ABEEED ABFFFD",
            "...... ..2... .....2",
            "r3c4 is 2: its mat has no other place for a 2, as r3c3 and r3c5 each touch a 2. "
            "[mat-place, tier 1]",
        ),
        (
            "ABCDDD ABCEEE ABCFFF",
            "..1... ...... ....1.",
            "r1c6 is 1: its mat has no other place for a 1, as r1c4 touches a 1, and column 5 has "
            "its 1. [line-full, tier 2]",
        ),
        (
            "ABCCCD ABEEED ABFFFD",
            "...... ...... 31....",
            "r3c6 is 2: row 3 needs a 2 outside the mat along it and has no other place for it. "
            "[mat-supply, tier 2]",
        ),
        (
            "ABCDEF ABCDEF ABCDEF",
            "...... 1..... ....23",
            "r3c2 is 1: row 3 needs two 1s, which only just fit in r3c2–r3c4 without touching, as "
            "r3c1 shares a mat with a 1. [run-spacing, tier 3]",
        ),
    ],
)
def test_the_first_line_of_a_walkthrough(mats, givens, said):
    proof = explain(Board(mats.split(), givens.split()), max_numbers=1)
    assert str(proof).splitlines()[0] == f"  1. {said}"


def test_a_mats_last_square_cites_only_its_mat():
    cases = [
        step
        for board in made()
        for step, position in writing_steps(board)
        if sum(square in position.numbers for square in board.room.mat_of[step.place[0][:2]]) == 3
    ]
    assert len(cases) > 80
    assert {(step.sentence.partition(": ")[2], step.label) for step in cases} == {
        ("its mat has the other three.", "last-number, tier 1")
    }


def test_an_assumed_technique_is_cited_only_where_no_stated_one_of_that_tier_will_do():
    assumed = ("mat-place", "mat-supply")
    cases = [
        case
        for board in made()
        for case in writing_steps(board)
        if case[0].reasoning.technique in assumed
    ]
    assert len(cases) > 20
    for step, position in cases:
        assert tatami.review(position, step.place, without=assumed).kinds[0] != f"tier-{step.tier}"


def test_the_short_form_has_a_line_for_each_number_and_under_half_the_words():
    shares = []
    for board in made():
        short, long = (str(explain(board, all_steps=is_long)) for is_long in (False, True))
        assert len(short.splitlines()) == board.blanks
        shares.append(len(short.split()) / len(long.split()))
    assert median(shares) < 0.45


@given(boards(), switched_off)
def test_hints_the_walkthrough_and_a_packs_order_agree(board, without):
    walked = [step.place[0] for step, _ in writing_steps(board, without=without)]
    if tatami.check(board, without=without).tier:
        assert tatami.hint_orders([board], without=without) == [tuple(mark[:2] for mark in walked)]
        for count in range(0, len(walked), 5):
            assert hint(board, walked[:count], without=without).next == walked[count]
        assert tatami.review(board, walked, without=without).hinted == len(walked)


@pytest.mark.parametrize(
    ("board", "needs"), [(NEEDS_LINE_FILL, "line-fill"), (NEEDS_WHAT_IF, "what-if")]
)
def test_past_a_stall_the_order_is_the_walkthroughs_and_the_tag_says_so(board, needs):
    steps = [step for step, _ in writing_steps(board, beyond=True)]
    assert tatami.hint_orders([board], allow=needs) == [tuple(step.place[0][:2] for step in steps)]
    first = next(step for step in steps if step.label == needs)
    assert f"{needs} " in first.sentence and "rules out" in first.sentence


def test_a_hint_is_where_the_player_wrote_last():
    board = Board(["AAABBB", "CCCDDD", "EEEFFF"], ["1.....", "......", ".....2"])
    top, bottom = (1, 2, 2), (3, 5, 1)
    assert hint(board, [top, bottom]).next == (3, 4, 3)
    assert hint(board, [bottom, top]).next == (1, 3, 3)
    assert hint(board, [(1, 2, 3), bottom, top]).next == (1, 3, 3)


def test_the_openings_are_the_squares_that_one_step_can_write():
    board = logic_board(3)
    solution = Board(board.room, tatami.check(board).solution).numbers
    kinds = {
        square: tatami.review(board, [(*square, solution[square])]).kinds[0]
        for square in solution.keys() - board.numbers.keys()
    }
    wanted = {square: int(kind[-1]) for square, kind in kinds.items() if kind != "ahead"}
    assert hint(board).openings == wanted and 0 < len(wanted) < len(kinds)


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ((1, 2, 1), "r1c2 can't be 1: the mat already has its 1, in r1c1."),
        ((2, 1, 1), "r2c1 can't be 1: it touches the 1 in r1c1."),
        ((1, 1, 2), "r1c1 can't be 2: it already holds 1."),
        ((1, 3, 2), "r1c3 can't be 2: with it, the techniques reach a contradiction: "),
    ],
)
def test_a_hint_says_why_an_entry_is_wrong(entry, said):
    board = Board(["AAABCD", "EEEBCD", "FFFBCD"], ["1...2.", "......", ".3...1"])
    (why,) = hint(board, [entry]).why_wrong
    assert why.startswith(said)


def test_a_notebook_shows_the_same_sentences():
    proof, found = explain(logic_board()), hint(logic_board())
    assert str(proof) in proof._repr_html_() and "<svg" in proof._repr_html_()
    assert found.sentence == next(step for step in proof.steps if step.place).sentence
    assert found.sentence in found._repr_html_()
