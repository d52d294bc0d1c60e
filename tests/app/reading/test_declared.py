"""What is declared is read, a doubt is refused with its flag, and nothing vanishes."""

import json

import pytest
from reading import BOARD, as_json, lines, read, records
from samples import DEAL, record

from tatami_logic import Board

NUMBERS = [4, 6, 3, 7, 2, 8, 5, 5, 1, 9, 9]
GONE = [True, True, False, False, True, True, False, False, False, False, False]
LEFT = ["..37..551", "99"]


def squares(key, if_gone, if_live):
    return [
        {"value": number, key: if_gone if is_gone else if_live}
        for number, is_gone in zip(NUMBERS, GONE, strict=True)
    ]


@pytest.mark.parametrize(
    ("deal", "named", "flag"),
    [
        ({"numbers": NUMBERS, "solved": GONE}, "'solved'", "--columns removed=solved"),
        ({"numbers": NUMBERS, "on": [not gone for gone in GONE]}, "'on'", "--columns present=on"),
        ({"cells": squares("visible", False, True)}, "visible", "--columns present=visible"),
        ({"cells": squares("matched", True, False)}, "matched", "--columns removed=matched"),
        ({"cells": squares("cleared", 1, 0)}, "cleared", "--columns removed=cleared"),
        ({"numbers": NUMBERS, "out": list(map(int, GONE))}, "'out'", "--columns removed=out"),
        ({"cells": squares("status", "gone", "open")}, "gone", "--marks cleared=gone"),
        ({"cells": squares("state", "gone", "open")}, "gone", "--marks cleared=gone"),
    ],
)
def test_cleared_squares_are_refused_until_they_are_declared(noguess, save, deal, named, flag):
    refused = noguess("convert", save([deal]))
    assert refused.status == 2
    assert named in refused.results[0]["reason"]
    assert flag.partition("=")[0].split()[1] in refused.results[0]["reason"]
    settled = noguess(f"convert input.jsonl --strict {flag}")
    assert (settled.status, settled.results[0]["rows"]) == (0, LEFT)


@pytest.mark.parametrize(
    "deal",
    [
        {"numbers": NUMBERS, "removed": GONE},
        {"cells": squares("removed", True, False)},
        {"cells": squares("state", "removed", "active")},
    ],
)
def test_the_manuals_word_needs_no_flag(deal):
    assert read(json.dumps(deal))[0].rows == LEFT


def test_flags_that_mean_something_else_can_be_disowned(noguess, save):
    path = save([{"cells": squares("golden", True, False)}])
    assert noguess("convert --columns removed=", path).results[0]["rows"] == ["463728551", "99"]


def test_squares_that_leave_out_the_cleared_ones_are_refused():
    cells = [{"row": 0, "col": 0, "value": 5}, {"row": 0, "col": 2, "value": 5}]
    assert "square 2 has the col 2" in read(json.dumps({"cells": cells}))[0]


@pytest.mark.parametrize(
    ("puzzle", "slip", "key"),
    [
        (record(BOARD), {"levle": 7}, "level"),
        (record(BOARD), {"solutoin": ["123123"] * 3}, "solution"),
        ({"rows": DEAL}, {"ads_left": 0}, "adds_left"),
        ({"rows": DEAL}, {"hint_left": 0}, "hints_left"),
    ],
)
def test_a_slip_in_a_key_is_refused_until_the_key_is_disowned(noguess, save, puzzle, slip, key):
    refused = noguess("convert", save([puzzle | slip]))
    assert refused.status == 2
    assert f"--columns {key}=" in refused.results[0]["reason"]
    settled = noguess(f"convert input.jsonl --strict --columns {key}=")
    assert (settled.status, settled.results[0] | slip) == (0, settled.results[0])


@pytest.mark.parametrize(
    "own",
    [
        {"checksum": "918273645546372819123456789"},
        {"levle": 7, "level": 1},
        {"levels": "easy"},
        {"bevel": "round", "tries_left": 3},
        {"answer": ["123123"] * 3, "history": [[1, 2, 3], [4, 5, 6]]},
    ],
)
def test_own_keys_are_kept_and_change_nothing(noguess, save, own):
    ran = noguess("convert --strict", save([record(BOARD, **own), {"rows": DEAL} | own]))
    assert ran.status == 0
    assert [result | own for result in ran.results] == ran.results
    assert ran.err.count("note:") == 1


def test_adds_beside_moves_must_be_declared(noguess, save):
    path = save([{"rows": ["5546"], "moves": ["r1c1-r1c2"], "adds": 0}])
    assert "--columns adds_left=" in noguess("convert", path).results[0]["reason"]
    assert noguess("convert --columns adds_left=adds", path).results[0]["adds_left"] == 0
    assert "adds_left" not in noguess("convert --columns adds_left=", path).results[0]


def test_blank_cells_at_the_end_of_a_deal_must_be_declared(noguess, save):
    sheet = save("1,2,3,4,5,6,7,8,9\n1,2,,,,,,,\n", "deal.csv")
    assert "--trailing-blanks" in noguess("convert", sheet).results[0]["reason"]
    for word, last_row in (("cleared", "12......."), ("absent", "12")):
        assert noguess(f"convert --trailing-blanks {word}", sheet).results[0]["rows"][1] == last_row


def test_a_title_with_two_levels_is_refused():
    title, _ = read(f"Level 1, harder than level 5\n{BOARD}")
    assert title.startswith("file:1: this title names more than one level")


def test_a_greeting_under_a_board_is_no_puzzle():
    text = f"Try this one!\n\n{lines(BOARD.givens)}\n{lines(BOARD.mats)}\nSee you,\nme\n"
    assert read(text) == [BOARD]


def test_an_empty_line_or_export_is_an_error(noguess, save):
    assert noguess("tatami check", save([record(BOARD), []])).status == 2
    save([record(BOARD)], "in/a.jsonl")
    save("", "in/b.jsonl")
    ran = noguess("tatami check in")
    assert ran.status == 2
    assert "b.jsonl: it has no board or deal" in ran.out


def test_what_systems_leave_in_a_folder_is_passed_over(noguess, save):
    save([record(BOARD)], "in/a.jsonl")
    for name in (".DS_Store", "._a.jsonl", "Thumbs.db", "desktop.ini", "~$a.xlsx", "a.jsonl.meta"):
        save(b"\0\5\26\7", f"in/{name}")
    ran = noguess("tatami check --strict in")
    assert (ran.status, "warning" in ran.err) == (0, False)


def test_three_entries_in_a_room_three_wide_are_no_grid():
    entries = [[1, 2, 2], [1, 3, 3], [2, 1, 3]]
    board = Board(["AAA", "BBB", "CCC"], ["1..", "...", "..."])
    (got,) = records(json.dumps(record(board, entries=entries)))
    assert list(map(list, got.entries)) == entries


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (json.dumps({"rows": ["5" * 101], "width": 101}), "100"),
        (as_json(["AAABBB", "CCCDDD"] * 18, ["......"] * 36), "30"),
    ],
)
def test_a_refusal_for_size_names_the_limit(text, limit):
    assert f"is {limit}" in read(text)[0]


def test_a_list_of_removed_indexes_is_refused():
    (problem,) = read(json.dumps({"numbers": NUMBERS, "removed": [0, 4]}))
    assert "removed: expected a true or false for each of 11 squares" in problem


def test_a_squares_other_keys_are_named_and_one_can_be_its_state(noguess, save):
    path = save([{"cells": squares("phase", "removed", "active")}])
    assert "your own, and change no result: phase" in noguess("convert", path).err
    assert noguess("convert --columns state=phase", path).results[0]["rows"] == LEFT


def test_a_wrappers_solution_is_that_of_its_board():
    wrong = ["111111"] * 3
    assert records(json.dumps({"puzzle": record(BOARD), "solution": wrong}))[0].solution == wrong


def test_a_slip_in_a_setting_is_refused():
    assert "'Levle' may be a slip for level" in read(f"Levle: 3\n{lines(DEAL, '')}")[0]


@pytest.mark.parametrize(
    "text",
    [
        '<deal id="a"><row>463728551</row><row>99</row></deal>',
        "<D><Id>a</Id><Rows><string>463728551</string><string>99</string></Rows></D>",
    ],
)
def test_a_deal_with_an_element_for_each_row(text):
    (got,) = records(text)
    assert (got.id, got.position.rows) == ("a", ["463728551", "99"])


def test_a_header_with_none_of_our_grids_is_named():
    (problem,) = read("id,row1,row2\na,463728551,289173645\n")
    assert "the first row has id, row1, row2" in problem
