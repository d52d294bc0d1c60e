"""line-fill and what-if, against SAT and brute force."""

import re
from collections import Counter
from functools import cache
from itertools import chain, combinations

import plain_beyond as plain
import pytest
import samples
from hypothesis import given
from hypothesis import strategies as st
from oracle import Oracle
from samples import NEEDS_LINE_FILL, NEEDS_MORE, NEEDS_WHAT_IF, made

from tatami_logic import Board, Gate, Level, check, check_many, explain, generate, hint, verify
from tatami_logic.model.terms import allowed_bits
from tatami_logic.proofs.budget import Budget
from tatami_logic.proofs.line_fills import LineFiller
from tatami_logic.proofs.next_round import NextRound
from tatami_logic.proofs.verifier_beyond import fills
from tatami_logic.proofs.what_ifs import Supposing, shortest_what_if

SWITCHED_OFF = [
    (),
    ("run-spacing",),
    ("mat-supply",),
    ("mat-place", "line-needs"),
    tuple(samples.OPTIONAL),
]


@cache
def stuck(shape, count, without=()):
    checks = check_many(made(shape, count, unique_only=True), without=without)
    return [check.board for check in checks if check.verdict == "stuck"]


def some_stuck():
    return [
        *stuck((6, 6, 3), 60),
        *stuck((8, 8, 4), 30),
        *stuck((9, 9, 3), 5),
        *stuck((10, 10, 5), 5),
    ]


def beyond_steps(proof):
    """Each with the candidates that the steps before it leave."""
    can = plain.starting_candidates(proof.board)
    for step in proof.steps:
        if step.is_beyond:
            yield step, {square: set(numbers) for square, numbers in can.items()}
        for row, column, n in step.remove:
            can[row, column].remove(n)
        can.update({(row, column): {n} for row, column, n in step.place})


@pytest.mark.parametrize("without", SWITCHED_OFF)
def test_check_and_explain_agree_with_brute_force(without):
    boards, answers = stuck((6, 6, 3), 25 if without else 100, without), Counter()
    for result in check_many(boards, without=without, beyond=True):
        proof = explain(result.board, without=without, beyond=True)
        assert result.beyond == proof.beyond == plain.needed(result.board, without)
        assert (result.verdict, result.tier, proof.verdict) == ("stuck", None, "stuck")
        assert verify(proof, allow="what-if").ok == (result.beyond != "deeper")
        assert verify(proof, allow="line-fill").ok == (result.beyond == "line-fill")
        assert not verify(proof).ok
        answers[result.beyond] += 1
    assert answers["what-if"] and (without or answers["line-fill"])


@pytest.mark.parametrize("all_steps", [False, True])
def test_no_step_removes_a_number_that_the_solution_uses(all_steps):
    for board in some_stuck():
        proof, oracle = explain(board, beyond=True, all_steps=all_steps), Oracle(board)
        assert proof.beyond_steps and verify(proof, allow="what-if").ok
        for step in proof.steps:
            assert not any(oracle.allows(mark) for mark in step.remove)
            assert all(oracle.forces(mark) for mark in step.place)


@given(st.data())
def test_copies_of_a_board_need_the_same(data):
    board = data.draw(st.sampled_from([*some_stuck(), NEEDS_MORE]))
    without, copy = data.draw(samples.switched_off), data.draw(samples.copies(board))
    one, other = check_many([board, copy], without=without, beyond=True)
    assert one.beyond == other.beyond or "unknown" in (one.verdict, other.verdict)


@given(samples.boards(), samples.switched_off)
def test_nothing_changes_for_a_board_that_is_not_stuck(board, without):
    result = check(board, without=without, beyond=True)
    assert (result.beyond is None) == (result.verdict != "stuck")
    if not result.beyond:
        assert result == check(board, without=without)
        assert explain(board, without=without, beyond=True) == explain(board, without=without)
        assert Gate(allow="what-if", without=without).judge(result) == Gate(without=without).judge(
            result
        )


@given(st.data())
def test_both_searches_find_the_ways_that_brute_force_finds(data):
    room = made(data.draw(st.sampled_from([(6, 9, 3), (8, 8, 4), (2, 4, 2), (10, 10, 5)])))[0].room
    line, numbers = data.draw(st.sampled_from(room.lines)), range(1, room.mat_length + 1)
    subsets = st.sets(st.sampled_from(numbers), min_size=1, max_size=2)
    can = {
        square: data.draw(subsets) | {sum(square) % room.mat_length + 1} for square in line.squares
    }
    can[line.squares[0]] = data.draw(subsets)
    ways = plain.ways_to_fill(room, line, can)
    assert list(fills(room, line.squares, can, Budget(10**6))) == ways
    masks = tuple(sum(1 << n - 1 for n in can[square]) for square in line.squares)
    used, listed = LineFiller(room, Budget(10**6))._search(line, masks)
    assert used == tuple(sum({1 << way[index] - 1 for way in ways}) for index in range(len(masks)))
    assert listed == (tuple("".join(map(str, way)) for way in ways) if len(ways) <= 6 else None)


def test_a_new_technique_comes_only_at_a_stall_and_line_fill_first():
    for board in stuck((6, 6, 3), 60):
        for step, can in beyond_steps(explain(board, beyond=True, all_steps=True)):
            assert plain.deduced(board.room, can, ()) == can
            assert bool(plain.line_fill_removals(board.room, can)) == (
                step.technique == "line-fill"
            )


def test_the_ways_that_a_step_lists_are_all_that_its_proof_leaves():
    seen = Counter()
    for board in [*stuck((6, 6, 3), 60), *stuck((8, 8, 4), 30)]:
        for step, can in beyond_steps(explain(board, beyond=True)):
            if step.technique == "line-fill":
                line = next(line for line in board.room.lines if line.squares == step.focus)
                ways = ["".join(map(str, way)) for way in plain.ways_to_fill(board.room, line, can)]
                assert line.name in step.text.lower()
                assert re.findall(r"\d{6,}", step.text) == (ways if len(ways) <= 6 else [])
                seen[len(ways) <= 6] += 1
    assert seen[True] and seen[False]


def test_every_removal_and_every_step_of_a_chain_is_needed():
    for board in stuck((6, 6, 3), 60):
        proof = explain(board, beyond=True)
        cited = set(chain.from_iterable(step.rests_on for step in proof.steps))
        assert {index for index, step in enumerate(proof.steps) if step.remove} <= cited
        saved = proof.to_dict()
        for step_index, step in enumerate(saved["steps"]):
            links = [link | {"rests_on": []} for link in step.get("chain", ())]
            for spare in (index for index, link in enumerate(links) if link["place"]):
                cut = step | {"chain": links[:spare] + links[spare + 1 :]}
                steps = [*saved["steps"][:step_index], cut, *saved["steps"][step_index + 1 :]]
                assert verify(saved | {"steps": steps}, allow="what-if").step == step_index


def test_a_line_fill_in_words():
    found = hint(check(NEEDS_LINE_FILL).stalled, beyond=True)
    assert str(found).splitlines()[1:] == [
        "  Row 1 can be filled in only 2 ways: 321231 or 323121. So r1c2 can't be 1.",
        "  r1c2 is 2: it touches a 3, and line-fill on row 1 rules out 1.",
    ]
    long_form = hint(check(NEEDS_LINE_FILL).stalled, beyond=True, all_steps=True)
    assert str(long_form).splitlines() == [
        "Next: 2 in r1c2 (line-fill, then last-number).",
        "  r1c4 can't be 3: the mat already has its 3, in r3c4.",
        "  Row 1 can be filled in only 2 ways: 321231 or 323121. So r1c2 can't be 1.",
        "  r1c2 can't be 3: it touches the 3 in r1c1.",
        "  Only 2 is left for r1c2, so it goes there.",
    ]
    assert found.marked == tuple((1, column) for column in range(1, 7))
    assert (found.next, found.shown[1, 2]) == ((1, 2, 2), "12")
    assert hint(check(NEEDS_LINE_FILL).stalled).next is None


def test_a_what_if_is_counted_and_saved():
    proof = explain(NEEDS_WHAT_IF, beyond=True)
    (step,) = (step for step in proof.steps if step.is_beyond)
    assert (proof.beyond_steps, proof.longest_chain, step.remove) == (1, 2, ((1, 2, 2),))
    assert [link.place for link in step.chain if link.place] == [((2, 3, 2), (2, 5, 2))]
    assert step.to_dict()["contradiction"] == "the mat r1c4–r3c4 has no place left for its 2"
    assert str(proof).endswith("longest what-if chain: 2. Both depend on the path taken.")
    assert (proof.to_dict()["format_version"], proof.trouble) == (2, None)
    assert explain(NEEDS_WHAT_IF).to_dict()["format_version"] == 1


@pytest.mark.parametrize("fruitful", ["all", "in row 1"])
def test_no_what_if_is_shorter_than_the_one_chosen(fruitful):
    """Against trying every set of up to two numbers; one that leads nowhere counts double."""

    def leads(marks):
        return fruitful == "all" or marks[0][0] == 1

    met = 0
    for board in stuck((6, 6, 3), 60):
        stall = NextRound(check(board).stalled, allowed_bits(()))
        chosen, trial = (
            shortest_what_if(stall, Budget(10**6), leads),
            Supposing(stall, Budget(10**6)),
        )
        costs = [
            (1 + size) * (1 if leads([mark]) else 2)
            for mark in trial.marks
            if (found := trial.contradicted(mark, trial.marks))
            for size in range(3)
            if any(
                trial.contradicted(mark, list(subset)) for subset in combinations(found[1], size)
            )
        ]
        if costs:
            met += 1
            assert chosen.step(()).chain_length * (1 if leads(chosen.marks) else 2) <= min(costs)
    assert met >= 5


def test_a_board_that_needs_more_says_where_it_ends():
    assert check(NEEDS_MORE, beyond=True).beyond == "deeper"
    proof = explain(NEEDS_MORE, beyond=True)
    assert proof.beyond == "deeper" and "don't finish it" in proof.trouble.text
    assert len(proof.stall) == NEEDS_MORE.blanks - sum(len(step.place) for step in proof.steps)
    assert not Gate(allow="what-if").judge(NEEDS_MORE)


def test_a_budget_ends_in_unknown_and_never_in_another_answer():
    for board in (NEEDS_LINE_FILL, NEEDS_WHAT_IF, *stuck((8, 8, 4), 6)):
        right, searched = check(board, beyond=True).beyond, check(board).nodes
        budgets = [searched + more for more in (0, 1, 3, 10, 30, 100, 300, 1000, 30_000)]
        for call in (check, explain):
            answers = [call(board, budget=budget, beyond=True).beyond for budget in budgets]
            assert (answers[0], answers[-1], set(answers)) == ("unknown", right, {"unknown", right})
        assert not Gate(allow="what-if").judge(check(board, budget=searched, beyond=True))


def test_long_lines_of_many_numbers_end():
    for board in generate(Level(9, 27, 9), 2, unique_only=True):
        assert check(board, beyond=True, budget=20_000).verdict in ("stuck", "unknown")
        assert explain(board, beyond=True, budget=20_000).steps


def test_the_gate_allows_no_more_than_it_is_told():
    boards = [NEEDS_LINE_FILL, NEEDS_WHAT_IF, samples.AMBIGUOUS, samples.CLASHING]
    for allow, passing in ((None, 0), ("line-fill", 1), ("what-if", 2)):
        assert [Gate(allow=allow).judge(board).ok for board in boards] == [
            index < passing for index in range(4)
        ]
    gate = Gate(allow="what-if")
    assert not Gate(max_tier=2, allow="what-if").judge(NEEDS_LINE_FILL)
    assert "calls for 6×6" in gate.judge(NEEDS_LINE_FILL, level=1).reason
    assert "wrong-solution" in gate.judge(NEEDS_LINE_FILL, solution=["111111"] * 3).kinds
    with pytest.raises(ValueError, match="beyond=True"):
        gate.judge(check(NEEDS_LINE_FILL))
    with pytest.raises(ValueError, match="allow must be none, line-fill or what-if, not 'deeper'"):
        Gate(allow="deeper")


@given(st.data())
def test_a_forged_step_is_refused(data):
    """It removes a number of the solution, with any chain that the proof has to offer."""
    board = data.draw(st.sampled_from(stuck((6, 6, 3), 60)))
    saved, solution = explained(board), Board(board.room, check(board).solution).numbers
    index = data.draw(st.integers(0, len(saved["steps"]) - 1))
    square = data.draw(st.sampled_from(board.room.squares))
    links = data.draw(st.sampled_from([step.get("chain", []) for step in saved["steps"]]))
    forged = {
        "technique": data.draw(st.sampled_from(["line-fill", "what-if"])),
        "remove": [[*square, solution[square]]],
        "chain": links[: data.draw(st.integers(0, len(links)))],
    }
    assert (
        verify(saved | {"steps": [*saved["steps"][:index], forged]}, allow="what-if").step == index
    )


@cache
def explained(board):
    return explain(board, beyond=True).to_dict()


def test_a_hint_with_no_number_says_why():
    def why(board, **more):
        return hint(check(board).stalled, beyond=True, **more).text

    assert why(NEEDS_MORE).endswith("nor do line-fill and what-if lead to one.")
    assert why(samples.AMBIGUOUS).endswith("this one is ambiguous.")
    for budget in (0, check(check(NEEDS_WHAT_IF).stalled).nodes):
        assert why(NEEDS_WHAT_IF, budget=budget) == "The budget ran out before a number was found."
