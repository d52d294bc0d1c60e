import subprocess
import sys
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Oracle
from samples import AMBIGUOUS, boards, logic_board, made, marks_of, stuck_board, switched_off

import tatami_logic as tatami
from tatami_logic import Board, Technique, explain, verify
from tatami_logic.model.terms import allowed_bits
from tatami_logic.proofs.next_round import NextRound


@given(boards(), switched_off, st.booleans())
def test_every_step_verifies_and_only_logic_boards_finish(board, without, all_steps):
    proof = explain(board, without=without, all_steps=all_steps)
    result = verify(proof)
    assert result.step is None
    assert result.ok == (proof.verdict == "logic")


@given(boards(), switched_off)
def test_no_number_is_written_by_a_higher_tier_while_a_lower_could_write_one(board, without):
    for step in explain(board, without=without).steps:
        if step.place:
            lower = (
                NextRound(board, allowed_bits(without, step.tier - 1)) if step.tier > 1 else None
            )
            assert lower is None or not list(lower.openings())
            openings = NextRound(board, allowed_bits(without, step.tier)).openings()
            assert set(step.place) <= {
                (*square, use.number) for use in openings for square in use.squares
            }
            board = board.with_numbers(step.place)


@pytest.mark.parametrize("board", range(3))
def test_a_step_stands_on_what_it_rests_on_and_no_removal_is_idle(board):
    saved = explain(made(tier=3)[board]).to_dict()
    steps, needed = saved["steps"], []
    for step in steps:
        needed.append(set(step["rests_on"]).union(*(needed[index] for index in step["rests_on"])))
        alone = [steps[index] | {"rests_on": []} for index in sorted(needed[-1])] + [
            step | {"rests_on": []}
        ]
        assert verify(saved | {"steps": alone}).step is None
    assert {index for index, step in enumerate(steps) if step["remove"]} <= set().union(*needed)
    everything = explain(made(tier=3)[board], all_steps=True).steps
    assert sum(len(step.remove) for step in everything) > sum(len(step["remove"]) for step in steps)


@given(st.data(), boards())
def test_a_forged_step_that_is_not_true_is_refused_by_name(data, board):
    saved = explain(board, all_steps=True).to_dict()
    oracle = Oracle(board)
    index = data.draw(st.integers(0, len(saved["steps"])))
    mark = data.draw(st.sampled_from(sorted(oracle.var)))
    change = "remove" if oracle.allows(mark) else "place"
    if oracle.allows():
        for technique in Technique:
            steps = [*saved["steps"][:index], {"technique": technique.value, change: [list(mark)]}]
            result = verify(saved | {"steps": steps})
            assert (result.ok, result.step) == (False, index)
            assert f"step {index + 1}" in result.reason


@pytest.mark.parametrize("technique", list(Technique))
def test_a_lucky_guess_is_refused(technique):
    board = stuck_board()
    saved, result = explain(board, all_steps=True).to_dict(), tatami.check(board)
    for r, c, n in marks_of(result.solution):
        if (r, c) in result.marked:
            guess = {"technique": technique.value, "place": [[r, c, n]]}
            assert verify(saved | {"steps": [*saved["steps"], guess]}).step == len(saved["steps"])


@given(st.data())
def test_a_proof_with_a_step_dropped_is_refused(data):
    saved = explain(logic_board(3)).to_dict()
    steps = [step | {"rests_on": []} for step in saved["steps"]]
    del steps[
        data.draw(st.sampled_from([index for index, step in enumerate(steps) if step["place"]]))
    ]
    assert not verify(saved | {"steps": steps})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda proof: proof["steps"].pop(), "stops short"),
        (lambda proof: proof.update(without=["run-spacing"]), "run-spacing is switched off"),
        (lambda proof: proof.update(verdict="stuck"), "verdict"),
        (lambda proof: proof["steps"].insert(1, proof["steps"][0]), "step 2"),
        (lambda proof: proof["steps"][0].update(technique="guess"), "none of the eight"),
        (lambda proof: proof["steps"][0].update(rests_on=[0]), "earlier steps"),
        (lambda proof: proof["steps"][0].update(remove=[[0, 1, 1]]), "not on the board"),
        (lambda proof: proof["steps"][0].update(remove=[[True, 1, 1]]), "must be a list"),
        (lambda proof: proof["steps"][0].update(remove=[], place=[]), "changes nothing"),
    ],
)
def test_tampering_is_refused(change, said):
    saved = deepcopy(explain(logic_board(3)).to_dict())
    change(saved)
    result = verify(saved)
    assert not result.ok
    assert said in result.reason


def test_a_full_board_that_breaks_a_rule_has_no_proof():
    saved = {"format_version": 1, "mats": ["AA", "BB"], "givens": ["12", "12"], "steps": []}
    assert "rule 2" in verify(saved).reason


def test_a_later_format_is_not_guessed_at():
    with pytest.raises(tatami.ProofError, match="format_version"):
        verify(explain(logic_board()).to_dict() | {"format_version": 3})


def test_verify_loads_no_compiled_code():
    saved = explain(logic_board()).to_dict()
    code = f"import sys, tatami_logic as t; assert t.verify({saved!r}); print(sorted(sys.modules))"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "numba" not in loaded.stdout
    assert "tatami_logic.compiled" not in loaded.stdout


def test_following_the_hints_solves_the_board():
    board, entries = logic_board(3), []
    while (hint := tatami.hint(board, entries)).next:
        entries.append(hint.next)
    assert hint.finished
    assert board.with_numbers(entries).givens == tatami.check(board).solution


def test_a_hint_names_just_the_wrong_entries():
    board = logic_board()
    right, (r, c, n), *_ = sorted(
        set(marks_of(tatami.check(board).solution)) - set(marks_of(board.givens))
    )
    hint = tatami.hint(board, [right, (r, c, n % 4 + 1)])
    assert (hint.next, hint.wrong) == (None, ((r, c, n % 4 + 1),))


def test_with_several_solutions_entries_are_wrong_only_if_none_has_them():
    assert tatami.hint(AMBIGUOUS, [(1, 2, 3)]).wrong == ()
    assert tatami.hint(AMBIGUOUS, [(1, 2, 1), (3, 6, 2)]).wrong == ((1, 2, 1),)
    assert tatami.hint(AMBIGUOUS, [(1, 2, 3), (1, 3, 3)]).wrong == ((1, 2, 3), (1, 3, 3))


def test_things_draw_in_a_notebook():
    from xml.etree.ElementTree import fromstring

    board = Board(["AB", "AB"], ["1.", ".."])
    texts = [
        [node.text for node in fromstring(shown._repr_svg_()).iter() if node.text]
        for shown in (board, tatami.check(board), explain(board))
    ]
    assert list(map(sorted, texts)) == [sorted("1212" + given) for given in ("1", "1122", "1122")]


def test_a_proofs_drawing_marks_its_step():
    proof = explain(Board(["AA", "BB"], ["1.", ".."]), max_numbers=1)
    assert proof.steps[-1].place == ((1, 2, 2),)
    assert 'class="marked" d="M40 0h40v40h-40z"' in proof._repr_svg_()
    assert 'class="faint" d="M0 0h40v40h-40z' in proof.svg(0)
