import pytest
from samples import AMBIGUOUS, NEEDS_LINE_FILL, NEEDS_MORE, NEEDS_WHAT_IF, logic_board, record

from tatami_logic import Board, check

STATED = Board(["AA", "BB"], ["1.", ".."])


@pytest.fixture
def mixed(save):
    boards = [STATED, NEEDS_LINE_FILL, NEEDS_LINE_FILL, NEEDS_WHAT_IF, NEEDS_MORE, AMBIGUOUS]
    return save([record(board, f"b{index}") for index, board in enumerate(boards)])


def test_check_says_what_each_stuck_board_needs(noguess, mixed):
    ran = noguess("tatami check --beyond --format jsonl", mixed)
    needs = [None, "line-fill", "line-fill", "what-if", "deeper", None]
    assert ([result["beyond"] for result in ran.results], ran.status) == (needs, 1)
    assert [" ".join(line.split()) for line in ran.err.splitlines()[-8:]] == [
        "solved with boards in all",
        "the help page as written 1 1",
        "what it implies 0 1",
        "line-fill 2 3",
        "what-if 1 4",
        "teach line-fill, and 2 more boards need no guessing",
        "teach what-if too, and 1 more board needs no guessing",
        "1 board needs more than line-fill and what-if (deeper)",
    ]
    assert (
        noguess("tatami check --beyond --format csv", mixed).out.split("\n")[0].endswith(",beyond")
    )
    assert "beyond" not in noguess("tatami check --format jsonl", mixed).out


@pytest.mark.parametrize(("allow", "passing"), [("line-fill", 3), ("what-if", 4)])
def test_allow_passes_a_board_that_stays_stuck(noguess, mixed, allow, passing):
    results = noguess("tatami check --format jsonl --allow", allow, mixed).results
    assert [result["ok"] for result in results] == [index < passing for index in range(6)]
    assert [results[1][key] for key in ("verdict", "tier", "reason")] == ["stuck", None, None]


def test_allow_honours_the_other_options(noguess, save):
    file = save([record(NEEDS_LINE_FILL)])
    assert noguess("tatami check --allow line-fill", file).status == 0
    low = noguess("tatami check --allow line-fill --max-tier 2", file)
    assert (low.status, "--allow does nothing" in low.err) == (1, True)
    budget = check(NEEDS_LINE_FILL).nodes
    short = noguess("tatami check --allow what-if --format jsonl --budget", budget, file)
    assert (short.status, short.results[0]["beyond"]) == (1, "unknown")
    spaced = save([record(logic_board(3))])
    ran = noguess("tatami check --beyond --without run-spacing --format jsonl", spaced)
    assert (ran.results[0]["verdict"], ran.results[0]["beyond"]) == ("stuck", "line-fill")


def test_a_failing_board_is_drawn_with_its_deduction(noguess, save):
    out = noguess("tatami check --beyond", save([record(NEEDS_LINE_FILL)])).out
    assert [line.count("[") for line in out.splitlines() if line.startswith("|")] == [6, 0, 0]
    assert "Row 1 can be filled in only 2 ways: 321231 or 323121." in out
    wrong = save([record(NEEDS_LINE_FILL, solution=["111111"] * 3)])
    assert (
        "where the record's solution differs" in noguess("tatami check --allow what-if", wrong).out
    )


def test_saved_proofs_need_allow_and_read_back_as_boards(noguess, save):
    file = save([record(STATED, "a"), record(NEEDS_LINE_FILL, "b"), record(NEEDS_WHAT_IF, "c")])
    ran = noguess("tatami explain --beyond --format jsonl", file)
    keys = ("format_version", "beyond", "beyond_steps", "longest_chain")
    assert [[result[key] for key in keys] for result in ran.results] == [
        [1, None, 0, 0],
        [2, "line-fill", 1, 0],
        [2, "what-if", 1, 2],
    ]
    proofs = save(ran.out, "proofs.jsonl")
    for flags, accepted in (("", 1), ("--allow line-fill", 2), ("--allow what-if", 3)):
        results = noguess(f"tatami verify --format jsonl {flags}", proofs).results
        assert [result["ok"] for result in results] == [index < accepted for index in range(3)]
    assert noguess("tatami check --strict --allow what-if", proofs).status == 0


def test_a_stuck_player_gets_the_one_deduction(noguess, save):
    file = save([record(NEEDS_WHAT_IF, entries=check(NEEDS_WHAT_IF).stalled.givens)])
    assert noguess("tatami explain --next", file).status == 1
    ran = noguess("tatami explain --next --beyond", file)
    assert ran.status == 0
    assert "Next: 3 in r1c2 (what-if, then last-number)." in ran.out
    assert ran.out.count("[") == ran.out.count("[23]") == 1
