import pytest
from effort import EFFORT
from hypothesis import given
from hypothesis import strategies as st
from oracle import Oracle
from samples import AMBIGUOUS, NEEDS_LINE_FILL, NEEDS_MORE, NEEDS_WHAT_IF, boards, made, marks_of

import tatami_logic as tatami
from tatami_logic import Board, Entry, review

SMALL = [(3, 6, 3), (6, 6, 3), (4, 8, 4), (8, 8, 4)]
LOGIC = Board(["AAABCD", "EEEBCD", "FFFBCD"], ["1...2.", "......", ".3...1"])


def truth(oracle, entry):
    """What all the solutions say of it."""
    has, lacks = oracle.allows(entry.mark), not oracle.forces(entry.mark)
    agrees, disagrees = (lacks, has) if entry.remove else (has, lacks)
    return "wrong" if not agrees else "guess" if disagrees else "true"


@given(st.randoms(use_true_random=False), boards(SMALL))
def test_kinds_agree_with_sat(random, board):
    oracle, entries = Oracle(board), []
    marks = sorted(oracle.var)
    for _ in range(40):
        entry = Entry(*random.choice(marks), remove=random.random() < 0.5)
        if truth(oracle, entry) == "true" or random.random() < 0.05:
            entries.append(entry)
    found = review(board, entries)
    if oracle.allows():
        truths = [truth(oracle, entry) for entry in entries]
        judged = next(
            (place for place, kind in enumerate(truths, 1) if kind != "true"), len(truths)
        )
        told = [kind if kind in ("guess", "wrong") else "true" for kind in found.kinds]
        assert told == truths[:judged]
    faults = [
        place for place, kind in enumerate(found.kinds, 1) if kind in ("beyond", "guess", "wrong")
    ]
    assert found.fault == min(faults, default=None)
    if found.counterexample:
        solution = marks_of(found.counterexample)
        assert oracle.allows(*solution)
        assert (found.faulty_entry.mark in solution) == found.faulty_entry.remove


@pytest.mark.parametrize("remove", [False, True])
def test_at_a_stall_each_candidate_is_beyond_a_guess_or_wrong_as_sat_says(remove):
    seen = set()
    dug = made((6, 6, 3), 12 * EFFORT, unique_only=True)
    for board in [*dug, *(board.with_numbers([(*min(board.numbers), 0)]) for board in dug[:6])]:
        checked, oracle = tatami.check(board), Oracle(board)
        for square in () if checked.tier else board.room.squares:
            candidates = checked.candidates[square[0] - 1][square[1] - 1]
            for number in candidates if len(candidates) > 1 else ():
                entry = Entry(*square, int(number), remove=remove)
                wanted = truth(oracle, entry).replace("true", "beyond")
                assert review(board, [entry]).kinds == (wanted,)
                seen.add((checked.verdict, wanted))
    assert len(seen) == 5


def test_an_opening_keeps_its_tier_while_a_lower_tier_has_others():
    board = Board(["ABCDEF"] * 3, ["......", "1.....", "....23"])
    assert review(board, [(3, 2, 1)]).kinds == ("tier-3",)
    with_an_easy_one = board.with_numbers([(1, 1, 2)])
    assert review(with_an_easy_one, [(3, 2, 1), (3, 1, 3), (3, 1, 3)]).kinds == (
        "tier-3",
        "tier-1",
        "tier-1",
    )


def test_a_removal_stays_removed_and_a_repeat_is_no_new_number():
    board = Board(["ABCDDD", "ABCEEE", "ABCFFF"], ["......", "...1..", "....1."])
    assert review(board, [(1, 6, 1)]).kinds == ("tier-2",)
    removals = [Entry(1, 4, 1, remove=True), Entry(1, 5, 1, remove=True)]
    found = review(board, [*removals, (1, 6, 1), (1, 6, 1)])
    assert found.kinds == ("tier-1", "tier-2", "tier-1", "tier-1")
    assert (found.ok, found.numbers, found.hinted) == (True, 1, 1)


@pytest.mark.parametrize(
    ("board", "entry", "options", "kind", "said"),
    [
        (LOGIC, (1, 2, 1), {}, "wrong", "the only solution has 2 there; r1c2 can't be 1: the mat"),
        (LOGIC, (1, 1, 2), {}, "wrong", "it already holds 1"),
        (
            LOGIC,
            Entry(1, 2, 2, remove=True),
            {},
            "wrong",
            "removes 2 from r1c2, but the only solution has 2",
        ),
        (LOGIC, (1, 2, 2), {"max_tier": 1}, "tier-2", "takes more than tier 1"),
        (AMBIGUOUS, (1, 2, 2), {}, "guess", "one of the board's solutions has 3 there"),
        (AMBIGUOUS, (1, 2, 2), {"budget": 0}, "unknown", "the budget ran out"),
        (NEEDS_LINE_FILL, (1, 2, 2), {}, "beyond", "takes line-fill"),
        (NEEDS_WHAT_IF, (1, 2, 3), {"allow": "line-fill"}, "beyond", "takes what-if"),
        (
            Board(["ABCDEF"] * 3, ["......", "1.....", "....23"]),
            (3, 2, 1),
            {"without": ["mat-place", "run-spacing"]},
            "beyond",
            "takes what is switched off: run-spacing",
        ),
    ],
)
def test_a_fault_says_why(board, entry, options, kind, said):
    found = review(board, [entry], **options)
    assert (found.kinds, found.fault) == ((kind,), 1)
    assert said in found.reason


@pytest.mark.parametrize(
    ("board", "allow", "is_ok"),
    [
        (NEEDS_LINE_FILL, "line-fill", True),
        (NEEDS_WHAT_IF, "what-if", True),
        (NEEDS_MORE, "what-if", False),
    ],
)
def test_what_the_gate_allows_is_no_fault(board, allow, is_ok):
    found = review(board, marks_of(tatami.check(board).solution), allow=allow)
    assert (found.ok, "beyond" in found.kinds) == (is_ok, True)


@pytest.mark.parametrize(
    "entry", [(0, 1, 1), (1, 7, 1), (1, 2, 4), (1, 2, 0), (1, 2), Entry(9, 9, 1)]
)
def test_an_entry_off_the_board_is_refused(entry):
    with pytest.raises(tatami.BoardError, match="entries"):
        review(LOGIC, [entry])
