import json
from contextlib import suppress

import pytest
from effort import examples
from hypothesis import assume, given
from hypothesis import strategies as st
from reading import BOARD, BOARD_FORMS, DEAL_FORMS, as_json, lines, nested, read, records
from samples import DEAL, boards, positions, record

from noguess import limits
from noguess.reading.model import GameName
from pairs_logic import Position, Rules
from tatami_logic import Board, ProofError, verify

POSITION = Position.of(["12.456789", "9.7654321", "55.3"])


@pytest.mark.parametrize("form", BOARD_FORMS)
@examples(10)
@given(st.lists(boards(), min_size=1, max_size=3))
def test_boards_survive_every_form(form, written):
    # Mats with no given beside them could be a deal.
    game = None if all(board.numbers for board in written) else GameName.TATAMI
    assert read("".join(map(BOARD_FORMS[form], written)), game=game) == written


@pytest.mark.parametrize("form", DEAL_FORMS)
@examples(10)
@given(positions().filter(lambda position: position.rules.columns > 3 and len(position.rows) > 1))
def test_positions_survive_every_form(form, position):
    # In a sheet, an empty row parts two positions, and empty cells at the end are a doubt.
    is_plain = all(row.strip(".") for row in position.rows) and position.cells[-1]
    assume(form != "sheet" or is_plain)
    got = read(DEAL_FORMS[form](position), rules=position.rules)
    # A narrow bare grid can also be a spoilt board. It may be refused, but never misread.
    is_ambiguous = form in ("grid", "spaced") and position.rules.columns < 9
    assume(not (is_ambiguous and got and all(isinstance(result, str) for result in got)))
    assert [result.rows for result in got] == [position.rows]


def test_a_last_row_with_a_cross_is_no_size():
    assert read("123456789\n12x3\n") == [Position.of(["123456789", "12.3"])]


@examples(200)
@given(
    st.data(),
    st.sampled_from(
        [
            *(form(BOARD) for form in BOARD_FORMS.values()),
            *(form(POSITION) for form in DEAL_FORMS.values()),
        ]
    ),
)
def test_a_spoilt_file_gives_records_or_problems_but_never_a_crash(data, text):
    for _ in range(data.draw(st.integers(1, 3))):
        cut = data.draw(st.integers(0, len(text)))
        text = (
            text[:cut]
            + data.draw(st.text('\n\t ,;"[]{}|+-.#019Aé', max_size=3))
            + text[cut + data.draw(st.integers(0, 9)) :]
        )
    got = read(text)
    assert all(isinstance(result, Board | Position) or result.startswith("file") for result in got)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_ends(noguess, save, encoding, ending):
    text = f"id: café\n{BOARD}\n".replace("\n", ending)
    (got,) = noguess("convert", save(text.encode(encoding), "b.txt")).results
    assert got == record(BOARD, "café", level=None) | {"mats": got["mats"]}
    assert Board(got["mats"], got["givens"]) == BOARD


@pytest.mark.parametrize("form", ["csv", "table"])
def test_what_convert_writes_reads_back(noguess, save, form):
    board = record(
        BOARD, "=1+1", level=2, solution=["123123"] * 3, entries=[".2....", "......", "......"]
    )
    deal = {
        "id": "-d",
        "level": 3,
        "rows": DEAL,
        "adds_left": 2,
        "hints_left": 0,
        "moves": ["add", "r1c1-r2c1"],
    }
    written = noguess(f"convert --format {form}", save([board, deal])).out
    again = noguess("convert", save(written, "again.txt")).results
    assert Board(again[0].pop("mats"), BOARD.givens) == BOARD
    assert again == [{key: board[key] for key in board if key != "mats"}, deal]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("123456789\n12345678\n123456789", "row 2 has 8 squares"),
        ("1234a6789\n987654321", "r1c5 holds 'a'"),
        ("987654321\n1 2 3 4 5 6 7 oo\n546372819", "r2c8 holds 'oo'"),
        ("9 8 7 6 5 4 3 2 1\n# 2 3 4 5 6 7 8 9", "r2c1 holds '#'"),
        (str(BOARD).replace("| 1         |", "|   1       |"), "between columns 1 and 2"),
        ("#23456789\n987654321", "r1c1 holds '#'"),
        ("#REF!,2,3,4,5,6,7,8,9\n9,8,7,6,5,4,3,2,1", "r1c1"),
        ("1 2 3 4 10 6 7 8 9\n1 2", "r1c5"),
        (as_json(BOARD.mats, ["1a....", "......", "......"]), "r1c2 holds 'a'"),
        (as_json(BOARD.mats, nested(["012...", "......", "......"], None)), "count from 0"),
        (as_json("".join(BOARD.mats), "".join(BOARD.givens)), "add a width"),
        (as_json(BOARD.mats, BOARD.givens, level="high"), "level"),
        (str(BOARD).replace("+---+---+---+   +", "+---+---+   +   +", 1), "bent"),
        (f"3 6\n{lines(BOARD.givens)}{lines(BOARD.mats[:2])}", "r3c1 holds 'A'"),
        ('{"rows": ["55"], "own": ' + "[" * 300 + "]" * 300 + "}", "nested more than 200"),
        (as_json(BOARD.mats, BOARD.givens, id="x" * 1001), "id: over 1,000"),
    ],
)
def test_a_fault_is_named(text, said):
    (problem,) = read(text)
    assert problem.startswith("file:")
    assert said in problem


GRID = lines(DEAL, "")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f"Deal,1,,,,,,,\n{lines(DEAL, ',')}", [Position.of(DEAL)]),
        (f"No. 1\n{GRID}---------\nNo. 2\n{GRID}", [Position.of(DEAL)] * 2),
        (f"{GRID}adds: 0\n\n{GRID}", [Position.of(DEAL, 0), Position.of(DEAL)]),
        (f"Level 1, adds left: 2\n{GRID}", [Position.of(DEAL, 2)]),
        (f"Deal 1: {''.join(DEAL)}\nDeal 2: {''.join(DEAL)}", [Position.of(DEAL)] * 2),
        (f"export const boards = [{json.dumps(record(BOARD))}];", [BOARD]),
        (
            f"{lines(BOARD.mats, ',')}\n1,,,,2,\n",
            [Board(BOARD.mats, ["1...2.", "......", "......"])],
        ),
        (lines(BOARD.givens, ",", "0") + lines(BOARD.mats, ","), [BOARD]),
        ("".join(f"{a}  {b}\n" for a, b in zip(BOARD.mats, BOARD.givens, strict=True)), [BOARD]),
        (
            as_json(
                [[[r - 1, c - 1] for r, c in mat] for mat in BOARD.room.mats],
                [[0, 0, 1], [0, 4, 2], [2, 1, 3], [2, 5, 1]],
            ),
            [BOARD],
        ),
    ],
)
def test_files_as_people_have_them(text, wanted):
    assert read(text) == wanted


def test_an_open_quote_does_not_swallow_rows_silently(noguess, save):
    ran = noguess("convert", save('id,rows,note\na,55,"hard\nb,55,easy\n', "t.csv"))
    assert ran.status == 2
    assert "line 2 is not valid CSV" in ran.out


@pytest.mark.parametrize(
    "text", ["{{oops\n{0}\n{0}\n", '{{"mats": [\n{0}\n{0}', "{0}\n{{\n{0}", "[{0}, null, {0}]"]
)
def test_a_broken_line_or_a_stray_value_spares_the_other_records(text):
    got = read(text.format(json.dumps(record(BOARD))))
    assert (got.count(BOARD), len(got)) == (2, 3)


@pytest.mark.parametrize("line", [0, 1, 3])
def test_a_line_cut_anywhere_is_told_by_its_number_and_costs_no_other(line):
    rows = [as_json(BOARD.mats, BOARD.givens, id=name).strip() for name in "abcd"]
    for end in range(1, len(rows[line])):
        got = records("\n".join([*rows[:line], rows[line][:end], *rows[line + 1 :]]))
        assert [record.puzzle == BOARD for record in got] == [index != line for index in range(4)]
        assert got[line].problem.startswith(f"file:{line + 1}: not valid JSON"), end


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[\n{0},\n  {{oops}},\n{0}\n]", "file:3: not valid JSON at column 4: expected"),
        ('/* a\nb */ {{"boards": [\n{{"mats" 1}}]}}', "file:3: not valid JSON at column 9"),
        ("[{0},\n{0},\n\n", "file:2: not valid JSON: it ends too soon"),
        ('[\n{{"rows": [1, 2,]}}]', "file:2: not valid JSON at column 1"),
        ("<a>\n  <b></a>", "file:2: not valid XML at column 8: mismatched tag"),
        ("<a><b></a>", "file:1: not valid XML at column 9: mismatched tag"),
    ],
)
def test_a_broken_document_is_refused_with_its_line_and_column(text, said):
    (problem,) = read(text.format(json.dumps(record(BOARD))))
    assert problem.startswith(said)


def test_a_record_in_a_document_is_named_by_its_own_line():
    text = '{"meta": {"a": "{["},\n"deals": [\n[[5, 5]],\n\n[[4, 6]]],\n"daily":\n{"rows": ["37"]}}'
    found = records(text, game=GameName.PAIRS)
    assert [record.id for record in found] == ["file:3", "file:5", "daily"]


def test_a_byte_that_does_not_fit_the_start_is_refused_with_its_line():
    start = b'{"id": "caf\xc3\xa9", "rows": ["55"]}' + b"\n" * 2 * limits.MB
    first, last = records(start + b'{"id": "caf\xe9", "rows": ["55"]}')
    assert first.id == "café"
    assert last.problem.startswith(f"file:{2 * limits.MB + 1}: a byte on this line isn't utf-8")
    assert "--encoding" in last.problem


@pytest.mark.parametrize("shift", range(4))
def test_a_character_across_the_end_of_the_start_does_not_change_the_encoding(shift):
    text = json.dumps({"id": "é", "rows": ["55"], "x" * shift: "盤" * 400_000}, ensure_ascii=False)
    assert records(text)[0].id == "é"


def test_a_message_that_many_records_share_is_given_once_with_a_count(noguess, save):
    save([{"rows": [".........", "55"]}] * 1200 + [{"rows": ["5a"]}] * 60, "d.jsonl")
    ran = noguess("pairs solve d.jsonl")
    assert ran.err.count("no number left (and 1,199 more: d.jsonl:2, d.jsonl:3,") == 1
    assert (ran.err.count("warning"), ran.out.count("holds 'a'")) == (1, 1)
    assert "the same reason as d.jsonl:1201 are 59 more: d.jsonl:1202," in ran.out
    assert noguess("pairs solve --format jsonl d.jsonl").out.count("holds 'a'") == 60


def test_columns_settles_a_width_or_headers(noguess, save):
    assert noguess("convert --columns 4", save("12345678", "d.txt")).results[0]["rows"] == [
        "1234",
        "5678",
    ]
    table = save("Plan,Start\nAA/BB,1./..\n", "t.csv")
    assert noguess("convert --columns mats=plan,givens=start", table).results[0]["givens"] == [
        "1.",
        "..",
    ]
    assert "Tatami board" in read(str(BOARD), game=GameName.PAIRS, rules=Rules())[0]


def test_a_cleared_row_is_dropped_with_a_warning():
    warnings = []
    assert read('{"rows": [".........", "12"]}', warnings) == [Position.of(["12"])]
    assert "dropped row 1" in warnings[0]


def test_a_folder_is_read_in_order_and_says_what_it_skipped(noguess, save):
    for name in ("b.txt", "a.txt", "levels.bin"):
        save("\n1234", f"in/{name}")
    save([{"id": 1, "rows": DEAL}] * 2, "in/c.jsonl")
    ran = noguess("convert in missing.txt")
    assert [result["id"] for result in ran.results] == [
        "in/a.txt:2",
        "in/b.txt:2",
        1,
        1,
        "missing.txt",
    ]
    assert "skipped in/levels.bin" in ran.err
    assert "in/c.jsonl:2: the id 1 is repeated" in ran.err
    assert ran.status == 2


def test_an_overlong_record_is_refused_and_the_next_one_read(noguess, save):
    ran = noguess(
        "convert", save([{"rows": DEAL, "note": "x" * 2 * limits.RECORD_LENGTH}, {"rows": DEAL}])
    )
    assert "over 8 MB" in ran.results[0]["reason"]
    assert ran.results[1]["id"] == "input.jsonl:2"


SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-1, 4)
    | st.sampled_from([1.5, 10**30, "", "A", "1.", "AA", "r1c1", "[", "2x2", "1 1"])
)
NAMES = st.sampled_from(
    ["row", "col", "x", "y", "value", "cells", "rows", "mats", "technique", "place"]
)
ANY_JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=12,
)
KEYS = (
    "id level mats givens solution entries rows adds_left moves size width height problem steps "
    "without format_version"
)


@examples(200)
@given(
    st.sampled_from(
        [
            {"mats": ["AA", "BB"], "givens": ["1.", ".."], "steps": [], "format_version": 1},
            {"mats": "AABB", "givens": "1..."},
            {"rows": ["55"]},
        ]
    ),
    st.dictionaries(st.sampled_from(KEYS.split()), ANY_JSON, min_size=1, max_size=2),
)
def test_any_json_under_a_known_key_is_read_or_refused(base, changes):
    for result in read(json.dumps(base | changes)):
        assert isinstance(result, Board | Position) or result.startswith("file:1: ")
    with suppress(ProofError):
        assert isinstance(verify(base | changes).ok, bool)
