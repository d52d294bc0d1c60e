"""The reader accounts for everything: no board passes unread."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import BOARD, BOARD_FORMS, lines, nested, numbered, read, records
from samples import DEAL, made, record

import tatami_logic as tatami
from noguess.reading.model import GameName
from pairs_logic import Position
from tatami_logic import Board

GOOD = [BOARD, *made((6, 6, 3), 2), *made((8, 8, 4), 2)]
OPEN = Board(BOARD.mats)
LINE = "".join(DEAL)


def failing_like(board):
    """The same room, with one given or with none."""
    first = next(iter(board.numbers.items()))
    return st.sampled_from([Board(board.room), Board(board.room).with_numbers([(*first[0], 1)])])


def packed(board, between=" "):
    return f"{'/'.join(board.mats)}{between}{'/'.join(board.givens)}"


def as_record(board):
    return json.dumps(record(board))


def passes(text):
    found = records(text, game=GameName.TATAMI)
    return bool(found) and all(
        not each.problem and tatami.Gate().judge(each.board, solution=each.solution)
        for each in found
    )


@settings(max_examples=1500)
@given(st.data(), st.sampled_from(sorted(BOARD_FORMS)), st.sampled_from(GOOD))
def test_a_failing_board_on_any_line_of_a_good_file_never_passes(data, form, good):
    text = BOARD_FORMS[form](good) * data.draw(st.integers(1, 2))
    assert passes(text)
    bad = data.draw(st.sampled_from(GOOD).flatmap(failing_like))
    other = data.draw(st.sampled_from([form, *sorted(BOARD_FORMS)]))
    ends = [at for at, mark in enumerate(text) if mark == "\n"]
    at = data.draw(st.sampled_from([-1, *ends]))
    if at < 0 or data.draw(st.booleans()):
        spoilt = text[: at + 1] + BOARD_FORMS[other](bad) + text[at + 1 :]
    else:
        inline = data.draw(st.sampled_from([packed(bad), packed(bad, ","), as_record(bad)]))
        spoilt = text[:at] + data.draw(st.sampled_from(" ,;\t")) + inline + text[at:]
        if text[text.rfind("\n", 0, at) + 1 :].startswith(("#", "id:")):
            return  # a comment switches it off, and an id may be anything
    assert not passes(spoilt), spoilt


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)


@settings(max_examples=800)
@given(st.data(), st.sampled_from(GOOD))
def test_a_failing_board_in_any_object_or_array_never_passes(data, good):
    one = record(good, seed=4, tags=["new"], meta={"by": "me"})
    wrappers = [
        one,
        [one],
        {"boards": [one], "meta": {}},
        {"data": {"x": one}},
        {"levels": [[one]]},
    ]
    document = json.loads(json.dumps(data.draw(st.sampled_from(wrappers))))
    assert passes(json.dumps(document))
    bad = data.draw(failing_like(good))
    forms = [
        record(bad),
        [record(bad)],
        as_record(bad),
        packed(bad),
        [bad.mats, bad.givens],
        str(bad),
    ]
    forms += [{"plan": numbered(bad), "start": nested(bad.givens, 0)}, BOARD_FORMS["sized"](bad)]
    inside, form = (
        data.draw(st.sampled_from(each)) for each in (list(containers(document)), forms)
    )
    if isinstance(inside, list):
        inside.insert(data.draw(st.integers(0, len(inside))), form)
        text = json.dumps(document)
    else:
        keys = ["extra", "meta", "data", "boards", "size", "moves", "hints", "steps", "x", "seed"]
        first, members = data.draw(st.booleans()), dict(inside)
        inside.clear()
        inside.update({"@": form} | members if first else members | {"@": form})
        text = json.dumps(document).replace('"@"', f'"{data.draw(st.sampled_from(keys))}"')
    assert not passes(text), text


G, B = as_record(BOARD), as_record(OPEN)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"[{B[:-1]},\n{G[1:]}]", "file:1: the key 'givens' comes twice"),
        (G.replace('"givens"', f'"Givens" : {json.dumps(OPEN.givens)}, "givens"'), "givens twice"),
        (G.replace('"givens"', f'"clues": {json.dumps(OPEN.givens)}, "givens"'), "givens twice"),
        (G.replace('"id"', f'"rows": {json.dumps(DEAL)}, "id"'), "both a board and"),
        (f'{{"7": {G}, "8": "no luck"}}', '"8" stands among records'),
        (f'{{"easy": {G}, "hard": null}}', '"hard" stands among records'),
        (f'{{"easy": {G}, "hard": {{"error": 3}}}}', '"hard" stands among records'),
        (f'{{"deals": [{{"rows": ["55"]}}], "bonus": "{LINE}"}}', '"bonus" stands among records'),
        (f"[{G}, []]", "expected a JSON object"),
        (f"{G}\n/* {G}", "never closed"),
        (f'{{"Width": 8, "boards": [{G}]}}', "stated width is 8, but the grid is 3 by 6"),
        *(
            (json.dumps(record(BOARD, **{key: 8})), "stated")
            for key in ("size", "rows", "cols", "mat")
        ),
        (json.dumps(record(BOARD, size=6)), "stated size is 6"),
        (json.dumps({"rows": DEAL, "height": 4}), "stated height is 4"),
        (f"Puzzle 4 (8x8)\n{BOARD_FORMS['labelled'](BOARD)}", 'stated size is "8x8"'),
        (f"size: 8\n{BOARD}", "stated size"),
        (f"6 6\n{BOARD}", "size line says 6 by 6"),
        (f"3 6 2\n{lines(BOARD.givens)}{lines(BOARD.mats)}", "stated mat length"),
        (BOARD_FORMS["keywords"](BOARD).replace("depth 3", "depth 2"), "stated mat length"),
        (f"id: lost\n\nid: kept\n{BOARD}", "file:3: this line repeats the id"),
        (f"{packed(OPEN, ',')}\nmats,givens\n{packed(BOARD, ',')}", "file:1: this row above"),
        (f"id,mats,givens,spare\na,{packed(BOARD, ',')},{packed(OPEN)}", "another board"),
        (f'id,rows,note\na,{LINE},"6 inch\nb,{LINE},x\nc,{LINE},y"', "is a quote astray"),
        (f"{BOARD}\n{packed(OPEN)} is next", "file:8: this title could hold"),
        (f"Deal one 123456789\n{lines(DEAL[1:], '')}", "file:1: this title could hold"),
        (f"{lines(DEAL, '').strip()} ({LINE})", "file:5: this note could hold"),
        (f"<a>\n{BOARD}\n</a>" + "".join(f"<row>{row}</row>" for row in OPEN.mats), "this markup"),
    ],
)
def test_what_is_left_over_or_contradicts_itself_is_invalid(text, said):
    assert any(said in each for each in read(text) if isinstance(each, str)), read(text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f"{BOARD}\nAnother: {packed(OPEN)}", [BOARD, OPEN]),
        (f'{G[:-1]}, "variants": [{B}, {B}]}}', [BOARD, OPEN, OPEN]),
        (f'{{"a": {B}, "a": {G}}}', [OPEN, BOARD]),
        (
            f"{LINE}\nDeal 2 {LINE[::-1]}",
            [Position.of(DEAL), Position.of([row[::-1] for row in DEAL[::-1]])],
        ),
    ],
)
def test_a_puzzle_in_an_odd_place_is_read(text, wanted):
    assert read(text) == wanted


def test_a_wrapper_speaks_for_its_records_in_any_spelling():
    text = json.dumps(
        {"LEVEL": 5, "addsLeft": 1, "size": 1, "deals": [{"rows": "123456"}], "config": {"cols": 3}}
    )
    (got,) = records(text)
    assert (got.level, got.position.rows, got.position.adds_left) == (5, ["123", "456"], 1)


@pytest.mark.parametrize(
    "title",
    [
        "Seed 123456789",
        "Exported 2024-01-05 12:30:22 by version 1.2.3",
        "------------ Puzzle 1 ------------",
        "Easy ........................ page 12",
        "From https://example.org/puzzles/001/002.htm",
        "Scores: 100, 200, 300, 400, 500, 600",
        "1. Each mat holds 1, 2 and 3, and no 2 equal numbers touch.",
        "Build 550e8400-e29b-41d4-a716-446655440000",
    ],
)
def test_what_is_plainly_no_puzzle_is_ignored_in_silence(title):
    warnings = []
    own = record(
        BOARD, note=title, seed="18446744073709551615", depth=7, size="large", tags=[title]
    )
    texts = [f"{title}\n\n{BOARD}", json.dumps(own), json.dumps({"note": title, "board": own})]
    assert [read(text, warnings) for text in texts] == [[BOARD]] * 3
    assert warnings == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{G}\n// {B}", "file:2: a comment holds"),
        (f"# {packed(OPEN)}\n{BOARD}", "file:1: a comment holds"),
        (json.dumps(record(BOARD, answer=["123123", "312312", "231231"])), "'answer' holds a grid"),
    ],
)
def test_a_board_in_a_comment_and_a_grid_of_the_users_get_a_warning(text, said):
    warnings = []
    assert read(text, warnings) == [BOARD]
    assert said in warnings[0]
