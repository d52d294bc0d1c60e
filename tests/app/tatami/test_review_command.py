"""tatami review, explain --next and a pack's hints."""

import json
import re
import shutil
import subprocess
from collections import Counter

import pytest
from plain_solver import PlainSolver
from samples import AMBIGUOUS, CLASHING, NEEDS_WHAT_IF, logic_board, made, record
from sentences import assert_is_true

import tatami_logic as tatami
from tatami_logic import Board

BOARD = Board(["AAABCD", "EEEBCD", "FFFBCD"], ["1...2.", "......", ".3...1"])
SOLVE = [
    [1, 6, 3],
    {"row": 2, "column": 6, "number": 1, "rule": "it's; odd", "remove": True},
    [1, 2, 2],
]


def solves(flaw, logs_removals=False):
    return [
        record(board, index, entries=PlainSolver(board, flaw, logs_removals).entries)
        for index, board in enumerate(made(count=600)[:120])
    ]


@pytest.mark.parametrize(
    ("flaw", "rule", "logs_removals"),
    [
        ("ends of a run of four", "spacing", False),
        ("counts only empty places", "needs", False),
        ("corners touch", "neighbours", True),
    ],
)
def test_a_planted_flaw_gets_its_rule_blamed(noguess, save, flaw, rule, logs_removals):
    records = solves(flaw, logs_removals)
    ran = noguess("tatami review --format jsonl", save(records))
    faulty = [result for result in ran.results if not result["ok"]]
    assert (ran.status, {result["rule"] for result in faulty}) == (1, {rule})
    assert re.search(rf'first faults:\n +{len(faulty)}  rule "{rule}"', ran.err)
    smallest = min(faulty, key=lambda result: result["left"])
    assert f"the smallest case is {smallest['id']}, with {smallest['left']} empty" in ran.err
    assert smallest["reason"] in ran.err
    assert ("no entry is a removal" in ran.err) != logs_removals
    before = records[smallest["id"]]["entries"][: smallest["fault"] - 1]
    blanks = "".join(records[smallest["id"]]["givens"]).count(".")
    assert smallest["left"] == blanks - sum("remove" not in entry for entry in before)


def test_numbers_alone_find_the_same_faults(noguess, save):
    named = solves("ends of a run of four")
    bare = [
        item | {"entries": [list(entry.values())[:3] for entry in item["entries"]]}
        for item in named
    ]
    one, other = (noguess("tatami review --format jsonl", save(items)) for items in (named, bare))
    assert [result | {"rule": None} for result in one.results] == other.results
    assert "wrong, with no rule named: the smallest case is" in other.err


def test_a_sound_solver_has_no_fault_and_the_summary_adds_up(noguess, save):
    ran = noguess("tatami review --strict --format jsonl", save(solves(None, True)))
    kinds = Counter(kind for result in ran.results for kind in result["kinds"])
    assert (ran.status, set(kinds)) == (0, {"tier-1", "tier-2", "tier-3"})
    for kind, count in kinds.items():
        assert re.search(rf"{kind} +{count:,} +{count / kinds.total():.1%}", ran.err)
    hinted, numbers = (sum(result[key] for result in ran.results) for key in ("hinted", "numbers"))
    assert f"next {hinted:,} of {numbers:,} times" in ran.err
    short = sum(result["left"] > 0 for result in ran.results)
    assert f"so no proof of the board: {short} solves" in ran.err


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({}, "it has no entries"),
        ({"entries": [".2....", "......", "......"]}, "a grid, which has no order"),
        ({"entries": [[0, 5, 3]]}, "entry 1: [0,5,3] doesn't fit the board"),
        ({"entries": [[1, 6, 3], [1, 2]]}, "entry 2: expected [row, column, number]"),
        ({"entries": [{"row": 1, "column": 2}]}, "entry 1: expected"),
        ({"entries": [{"row": 1, "column": 2, "number": 1, "remove": "no"}]}, "true or false"),
        ({"entries": ["r1c6=3"]}, "entries: there are 1 rows"),
        ({"entries": [[1, 6, 0]]}, "if 0 is an erasure"),
        ({"entries": [[1, 6, 3]], "entries_in_order": [[1, 2, 2]]}, "don't agree"),
    ],
)
def test_what_is_no_solve_never_passes(noguess, save, more, said):
    ran = noguess("tatami review", save([record(BOARD, **more)]))
    assert ran.status == 2 and said in ran.out


def test_a_faultless_solve_of_an_unsolvable_board_is_not_passed_in_silence(noguess, save):
    ran = noguess("tatami review --strict", save([record(CLASHING, entries=[])]))
    assert ran.status == 2 and "the board has no solution in 1 solve" in ran.err


def test_no_rule_is_blamed_for_a_board_with_no_solution(noguess, save):
    entry = {"row": 2, "column": 4, "number": 1, "rule": "mine"}
    ran = noguess("tatami review", save([record(CLASHING, entries=[entry])]))
    assert 'rule "mine"' not in ran.err and tatami.check(CLASHING).reason in ran.err


def test_other_words_for_an_entrys_keys(noguess, save):
    entry = {"row": 2, "col": 6, "value": 2, "technique": "mine", "removed": True}
    (result,) = noguess(
        "tatami review --format jsonl", save([record(BOARD, entries=[entry])])
    ).results
    assert (result["rule"], result["kinds"]) == ("mine", ["wrong"])
    assert result["reason"].startswith("it removes 2")
    assert tatami.hint(BOARD, [tatami.Entry(2, 6, 2, remove=True)]) == tatami.hint(BOARD)
    ran = noguess("tatami explain --next", save([record(BOARD, moves=[[1, 6, 3]])]))
    assert "change no result: moves" in ran.err


@pytest.mark.parametrize("form", ["jsonl", "csv", "table"])
def test_convert_keeps_a_solves_order_rules_and_removals(noguess, save, form):
    converted = noguess("convert --format", form, save([record(BOARD, entries=SOLVE)])).out
    (again,) = noguess("convert --strict", save(converted, "converted")).results
    assert (again["entries_in_order"], again["entries"]) == (SOLVE, [".2...3", "......", "......"])


def test_next_lists_the_openings_and_sums_up_in_words(noguess, save):
    records = [
        record(BOARD, "fine", entries=[[1, 6, 3]]),
        record(BOARD, "slip", entries=[[1, 2, 1]]),
        record(AMBIGUOUS, "open"),
        record(CLASHING, "none"),
    ]
    ran = noguess("tatami explain --next --format jsonl", save(records))
    fine, slip, *_ = ran.results
    assert (fine["next"], fine["sentence"]) == ([2, 6, 2], "r2c6 is 2: its mat has the other two.")
    assert fine["next"][:2] in fine["openings"] and slip["openings"] == []
    assert slip["why_wrong"] == ["r1c2 can't be 1: the mat already has its 1, in r1c1."]
    assert ran.err.endswith(
        "4 boards: 1 on course, 1 with no next number, 1 with a wrong entry, 1 with no solution\n"
    )


@pytest.mark.parametrize("command", ["check", "explain"])
def test_a_failing_boards_drawing_stars_just_its_givens(noguess, save, command):
    out = noguess("tatami", command, save([record(NEEDS_WHAT_IF)])).out
    assert re.findall(r"(\d)\*", out) == list("1233") and "* marks a given" in out


def assert_hints_hold(packed, is_logic=True):
    position = Board(packed["mats"], packed["givens"])
    assert [[hint["row"], hint["column"]] for hint in packed["hints"]] == packed["hint_order"]
    for hint in packed["hints"]:
        mark = hint["row"], hint["column"], hint["number"]
        grounds = [(square["row"], square["column"]) for square in hint["rests_on"]]
        bare = Board(position.room).with_numbers(
            (*square, position.numbers[square]) for square in grounds
        )
        if is_logic:
            assert_is_true(hint["sentence"], position, mark)
            tier = tatami.Technique(hint["technique"]).tier
            assert tatami.review(bare, [mark], budget=0).kinds == (f"tier-{tier}",)
        else:
            assert tatami.review(bare, [mark], allow="what-if").ok
        position = position.with_numbers([mark])
    assert position.givens == packed["solution"]


def test_a_json_pack_has_its_hints_as_objects(noguess, save):
    file = save([record(logic_board(3))])
    plain, explained = (
        noguess(f"tatami pack --format json {flag}", file).out for flag in ("", "--explain-hints")
    )
    (bare,), (full,) = (json.loads(text)["boards"] for text in (plain, explained))
    assert bare["hints"] == [dict(list(hint.items())[:3]) for hint in full["hints"]]
    assert_hints_hold(full)
    for text in (plain, explained):
        assert (
            noguess("tatami check --strict --expect-count 1", save(text, "pack.json")).status == 0
        )


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_a_modules_hints_turn_with_the_board(noguess, save):
    boards = [
        logic_board(3),
        *(made(shape, 1)[0] for shape in [(6, 9, 3), (8, 8, 8)]),
        NEEDS_WHAT_IF,
    ]
    file = save([record(board, index) for index, board in enumerate(boards)])
    assert noguess("tatami pack --explain-hints --allow what-if --out pack.mjs", file).status == 0
    script = """import { boardAt } from "./pack.mjs";
        let state = 7;
        const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
        for (let draw = 0; draw < 40; draw++)
            console.log(JSON.stringify(boardAt(null, draw, random)));"""
    drawn = subprocess.check_output(["node", save(script, "draw.mjs")], text=True)
    assert " an 8" in drawn and " a 8" not in drawn
    spans = [list(map(int, span)) for span in re.findall(r"r(\d)c(\d)–r(\d)c(\d)", drawn)]
    assert spans and all(span[:2] < span[2:] for span in spans)
    for packed in map(json.loads, drawn.splitlines()):
        assert_hints_hold(packed, is_logic=packed["index"] < 3)
