"""Files that people have: other collections, workbooks, and a game's own state."""

import bz2
import gzip
import json

import pytest
from reading import BOARD, BOARD_FORMS, lines, marked, nested, read, records
from samples import DEAL, record

from noguess import limits
from noguess.reading.model import GameName
from pairs_logic import Position, Rules
from tatami_logic import Board

SOLVED = Board(BOARD.mats, ["123123", "312312", "231231"])
LINE = "".join(DEAL)
PAIRS = {"game": GameName.PAIRS}


def test_keyword_blocks_in_a_page_bring_their_solution_and_credit():
    block = BOARD_FORMS["keywords"](BOARD).replace(
        "moves", f"solution\n{lines(SOLVED.givens)}moves"
    )
    warnings = []
    (got,) = records(f"<h1>Patchwork</h1>\n<script>\n{block}</script>", warnings)
    assert (got.board, got.solution, got.own["author"]) == (BOARD, SOLVED.givens, "A. Maker")
    assert warnings == []


@pytest.mark.parametrize(
    ("between", "last"), [("", "puzzle"), ("</puzzle><solution>\n", "solution")]
)
def test_a_second_drawing_in_a_level_is_its_solution(between, last):
    drawn, solved = (marked(board, "", "`") for board in (BOARD, SOLVED))
    text = f'<pack id="p"><level id="7"><puzzle>\n{drawn}{between}{solved}</{last}></level>'
    one, other = records(f'{text}<level id="8" level="2">\n{solved}</level></pack>')
    assert (one.id, one.level, one.board, one.solution) == ("7", None, BOARD, SOLVED.givens)
    assert (other.id, other.level, other.board, other.solution) == ("8", 2, SOLVED, None)


@pytest.mark.parametrize(("pack", "suffix"), [(gzip.compress, "gz"), (bz2.compress, "bz2")])
def test_compressed_files(noguess, save, monkeypatch, pack, suffix):
    data = pack(json.dumps([record(BOARD)], indent=1).encode())
    save(data, f"in/a.json.{suffix}")
    assert noguess("tatami check --strict in").status == 0
    assert noguess("tatami check", save(data[:-5], "cut")).status == 2
    monkeypatch.setattr(limits, "WHOLE_FILE", limits.MB)
    assert "over 1 MB" in noguess("convert", save(pack(b"[\n" + b" " * limits.MB), "big")).out


@pytest.mark.parametrize("first", [0, 1])
def test_mats_by_their_corner(first):
    mats = [
        {"row": r - 1 + first, "col": c - 1 + first, "horizontal": r == end[0], "length": 3}
        for (r, c), _, end in BOARD.room.mats
    ]
    assert read(json.dumps({"mats": mats, "givens": BOARD.givens})) == [BOARD]


@pytest.mark.parametrize(
    ("value", "options", "wanted"),
    [
        ([[4, 0, 2, 6, 0, 8, 0, 3, 0], [7]], PAIRS, [Position.of(["4.26.8.3.", "7"])]),
        ([4, None, 2], PAIRS, [Position.of(["4.2"])]),
        ([LINE, LINE], PAIRS, [Position.of(DEAL)] * 2),
        ({"deals": [nested(DEAL, 0), DEAL]}, PAIRS, [Position.of(DEAL)] * 2),
        ([{"value": 4, "removed": True}, {"value": 2}], PAIRS, [Position.of([".2"])]),
        ([[BOARD.givens, BOARD.mats]] * 2, {"game": GameName.TATAMI}, [BOARD] * 2),
        ({"rows": "1234", "columns": 2}, {}, [Position.of(["12", "34"], rules=Rules(columns=2))]),
    ],
)
def test_a_games_own_state(value, options, wanted):
    assert read(json.dumps(value), **options) == wanted


@pytest.mark.parametrize(
    "moves",
    [[[8, 9], "add"], [[10, 9], "add"]],
)
def test_moves_by_index_count_from_whichever_is_legal(moves):
    (got,) = records(json.dumps({"rows": ["123456781", "92"], "moves": moves}))
    assert got.moves == ("r1c9-r2c1", "add")


@pytest.mark.parametrize(
    ("title", "counts"),
    [
        ("Level 3: 2 adds 0 hints", (3, 2, 0)),
        ("Level 3 adds 2 hints 0", (3, 2, 0)),
        ("adds: 2", (None, 2, 1)),
        ("1 add left, no hints", (None, 1, 0)),
        ("Cleared with 2 adds last time", (None, 5, 1)),
        ("Level 3, cleared with 2 adds", (3, 5, 1)),
        ("Harder than level 3", (None, 5, 1)),
    ],
)
def test_counts_in_a_title(title, counts):
    (got,) = records(f"{title}\n{lines(DEAL, '')}")
    assert (got.level, got.position.adds_left, got.position.hints_left) == counts


def test_several_deals_one_a_line():
    short = [LINE[:27], LINE[9:44]]
    assert ["".join(position.rows) for position in read("\n".join(short))] == short
    alike = [LINE.replace("9", ".", count) for count in (1, 2, 3)]
    for text in (
        "\n".join(alike),
        "".join(f"Deal {index}: {line}\n" for index, line in enumerate(alike)),
    ):
        assert ["".join(position.rows) for position in read(text)] == alike


@pytest.mark.parametrize(
    ("content", "said", "flags", "rows"),
    [
        (
            {"rows": [7, 0, 3, -1, -1]},
            "--marks absent=-1",
            "--marks cleared=0,absent=-1",
            ["7.3"],
        ),
        (
            {"rows": [7, -1, 3, 0]},
            "--marks cleared=-1",
            "--marks cleared=-1 --marks cleared=0",
            ["7.3."],
        ),
        ({"rows": [7, 0, 3, None]}, "--trailing-blanks", "--marks cleared=0,absent=null", ["7.3"]),
        ({"rows": [7, 99, 3]}, "--marks cleared=99", "--marks cleared=99", ["7.3"]),
        (
            {"rows": LINE[:15] + "000"},
            "spreadsheet",
            "--marks cleared=0",
            [DEAL[0], DEAL[1][:6] + "..."],
        ),
        ({"rows": list("182")}, "--columns 1 or --columns 9", "--columns 1", list("182")),
        (
            {"state": {"field": "55"}, "n": 1},
            "keys are state.field, n. --columns",
            "--columns rows=state.field",
            ["55"],
        ),
        (
            {"rows": [{"value": 5, "out": True}, {"value": 3, "out": False}]},
            "removed=KEY",
            "--columns removed=out",
            [".3"],
        ),
        ({"rows": ["55"], "size": 40}, "--columns size=", "--columns size=", ["55"]),
        ([[5, 5], [5, 5]], "--game", "--game pairs --columns 2", ["55", "55"]),
    ],
)
def test_a_refusal_names_the_flag_that_settles_it(noguess, save, content, said, flags, rows):
    refused = noguess("convert", save(json.dumps(content)))
    assert refused.status == 2
    assert said in refused.results[0]["reason"]
    settled = noguess(f"convert input.jsonl --strict {flags}")
    assert (settled.status, settled.results[0]["rows"]) == (0, rows)


@pytest.mark.parametrize(
    "text",
    [
        "id,rows\na,1.2E+44",
        "id;rows\na;1,23457E+44",
        "1.23457E+44",
        '{"rows": 1.2e44}',
    ],
)
def test_digits_that_became_a_number_are_refused(text):
    (problem,) = read(text)
    assert "a spreadsheet has rounded" in problem
