"""Hints past a stall: their sentences are enough to follow, and a pack keeps to its budget."""

import json
import shutil
import subprocess
from functools import cache

import pytest
from plain_hints import can_be_followed, named_deductions
from samples import NEEDS_LINE_FILL, NEEDS_MORE, NEEDS_WHAT_IF, logic_board, record

import tatami_logic as tatami
from noguess.tatami.pack_hints import explained_hints
from tatami_logic import Board, Level
from tatami_logic.model.terms import DEFAULT_BUDGET, allowed_bits
from tatami_logic.proofs import past_stall
from tatami_logic.proofs.budget import Budget
from tatami_logic.proofs.next_round import NextRound
from tatami_logic.proofs.orders import orders_of
from tatami_logic.proofs.what_ifs import Supposing


@cache
def stuck(needs, without=()):
    levels = [Level(6, 6, 3, needs=needs), Level(8, 8, 4, needs=needs)]
    made = (tatami.generate(level, 10, seed="hints", without=without) for level in levels)
    return [board for boards in made for board in boards]


def assert_can_be_followed(board, hints, without=()):
    """Each is a number, its technique, its squares and its sentence. Returns the chains' count."""
    written, chains = board.numbers, 0
    for mark, technique, squares, sentence in hints:
        if lines := [line for line, _ in named_deductions(sentence, mark)]:
            grounds = {square: written[square] for square in squares}
            assert can_be_followed(sentence, board.room, grounds, mark, without), sentence
            assert technique == ("line-fill" if all(lines) else "what-if")
            chains += ", then " in sentence
        else:
            assert technique in list(tatami.Technique)
        written[mark[:2]] = mark[2]
    assert written == Board(board.room, tatami.check(board).solution).numbers
    return chains


def hints_of(packed):
    for hint in packed["hints"]:
        squares = [(square["row"], square["column"]) for square in hint["rests_on"]]
        mark = hint["row"], hint["column"], hint["number"]
        yield mark, hint["technique"], squares, hint["sentence"]


@pytest.mark.parametrize(
    ("budget", "without"),
    [(DEFAULT_BUDGET, ()), (150, ()), (0, ()), (DEFAULT_BUDGET, ("mat-supply",))],
)
def test_the_squares_and_the_sentence_of_a_hint_are_enough(budget, without):
    boards, chains = [*stuck("line-fill", without), *stuck("what-if", without)], 0
    checks = tatami.check_many(boards, without=without, beyond=True)
    for check, order in zip(checks, orders_of(checks, without, budget), strict=True):
        hints = explained_hints(check.board, without, budget)
        assert tuple((hint.row, hint.column) for hint in hints) == order
        assert check.beyond == "what-if" or all(hint.technique != "what-if" for hint in hints)
        said = [
            (
                (hint.row, hint.column, hint.number),
                hint.technique,
                [(square.row, square.column) for square in hint.rests_on],
                hint.sentence,
            )
            for hint in hints
        ]
        chains += assert_can_be_followed(check.board, said, without)
    assert chains


def test_the_next_hint_names_each_deduction_and_cannot_do_without_the_earlier_ones():
    needed = 0
    for board in [*stuck("line-fill"), *stuck("what-if")]:
        stalled = tatami.check(board).stalled
        found, position = tatami.hint(stalled, beyond=True), (board.room, stalled.numbers)
        assert can_be_followed(found.sentence, *position, found.next)
        last = found.sentence.rpartition(", then ")[2]
        needed += not can_be_followed(last, *position, found.next)
    assert needed


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_a_chain_of_deductions_turns_with_the_board(noguess, save):
    boards = [*stuck("line-fill"), *stuck("what-if")]
    file = save([record(board, index) for index, board in enumerate(boards)])
    assert noguess("tatami pack --explain-hints --allow what-if --out pack.mjs", file).status == 0
    script = """import { boardAt, count } from "./pack.mjs";
        let state = 7;
        const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
        for (let draw = 0; draw < count(null); draw++)
            console.log(JSON.stringify(boardAt(null, draw, random)));"""
    drawn = subprocess.check_output(["node", save(script, "draw.mjs")], text=True)
    assert sum(
        assert_can_be_followed(Board(packed["mats"], packed["givens"]), hints_of(packed))
        for packed in map(json.loads, drawn.splitlines())
    )


@pytest.mark.parametrize("needs", ["line-fill", "what-if"])
def test_the_least_budget_that_passes_a_board_packs_it(noguess, save, needs):
    board = stuck(needs)[-1]
    least = next(
        budget
        for budget in range(DEFAULT_BUDGET)
        if tatami.check(board, budget=budget, beyond=True).beyond == needs
    )
    assert tatami.explain(board, budget=least, beyond=True).beyond == "unknown"
    assert tatami.hint_orders([board], allow=needs, budget=least - 1) == [None]
    command = f"tatami pack --format json --explain-hints --allow {needs} --budget {least}"
    (packed,) = json.loads(noguess(command, save([record(board)])).out)["boards"]
    assert [list(mark[:2]) for mark, *_ in hints_of(packed)] == packed["hint_order"]
    assert_can_be_followed(board, hints_of(packed))


def test_what_ifs_are_compared_only_while_the_budget_lasts(monkeypatch):
    compared, shortest_what_if = [], past_stall.shortest_what_if

    def counting(*arguments):
        compared.append(shortest_what_if(*arguments))
        return compared[-1]

    monkeypatch.setattr(past_stall, "shortest_what_if", counting)
    checks = tatami.check_many(stuck("what-if"), beyond=True)
    orders_of(checks, (), 0)
    assert not compared
    orders_of(checks, (), DEFAULT_BUDGET)
    assert len(compared) >= len(checks)


def test_with_budget_to_spare_the_orders_are_the_walkthroughs():
    boards = [NEEDS_LINE_FILL, logic_board(), NEEDS_WHAT_IF, logic_board(3), *stuck("what-if")]
    walked = [
        tuple(mark[:2] for step in tatami.explain(board, beyond=True).steps for mark in step.place)
        for board in boards
    ]
    assert orders_of(tatami.check_many(boards, beyond=True), (), DEFAULT_BUDGET) == walked
    assert tatami.hint_orders([NEEDS_MORE, *boards], allow="what-if") == [None, *walked]


def test_a_board_that_cannot_be_finished_gets_no_part_of_an_order():
    with pytest.raises(ValueError, match="don't finish this board"):
        orders_of([tatami.check(NEEDS_MORE)], (), 0)


@pytest.mark.parametrize("without", [(), ("mat-supply",)])
def test_screening_finds_just_the_candidates_that_following_contradicts(without):
    for board in stuck("what-if", without):
        stall = NextRound(tatami.check(board, without=without).stalled, allowed_bits(without))
        trial = Supposing(stall, Budget(DEFAULT_BUDGET))
        followed = [mark for mark in trial.marks if trial.contradicted(mark, trial.marks)]
        assert followed and list(trial.doomed()) == followed
