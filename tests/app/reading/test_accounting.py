"""Whatever stands where a record should is read or refused: no board passes unread."""

import bz2
import json

import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from reading import BOARD, BOARD_FORMS, lines, nested, numbered, read, records
from samples import DEAL, made, record

import tatami_logic as tatami
from noguess.reading.model import GameName, Reading
from noguess.reading.reader import Reader
from noguess.reading.sources import Source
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
        not record.problem and tatami.Gate().judge(record.board, solution=record.solution)
        for record in found
    )


@examples(500)
@given(st.data(), st.sampled_from(sorted(BOARD_FORMS)), st.sampled_from(GOOD))
def test_a_failing_board_on_any_line_of_a_good_file_never_passes(data, form, good):
    text = BOARD_FORMS[form](good) * data.draw(st.integers(1, 2))
    assert passes(text)
    bad = data.draw(st.sampled_from(GOOD).flatmap(failing_like))
    other = data.draw(st.sampled_from([form, *sorted(BOARD_FORMS)]))
    ends = [index for index, mark in enumerate(text) if mark == "\n"]
    position = data.draw(st.sampled_from([-1, *ends]))
    if position < 0 or data.draw(st.booleans()):
        spoilt = text[: position + 1] + BOARD_FORMS[other](bad) + text[position + 1 :]
    else:
        inline = data.draw(st.sampled_from([packed(bad), packed(bad, ","), as_record(bad)]))
        spoilt = text[:position] + data.draw(st.sampled_from(" ,;\t")) + inline + text[position:]
        if text[text.rfind("\n", 0, position) + 1 :].startswith(("#", "author", "puzzle", "id:")):
            return  # a comment switches it off, and an own key's value isn't searched
    assert not passes(spoilt), spoilt


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


@examples(400)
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
    forms = [record(bad), [record(bad)], {"more": record(bad)}]
    inside, form = (
        data.draw(st.sampled_from(choices)) for choices in (list(containers(document)), forms)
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


@examples(100)
@given(st.data(), st.sampled_from(GOOD).flatmap(failing_like))
def test_whatever_stands_among_records_must_be_one(data, bad):
    other = data.draw(
        st.sampled_from(
            [
                *(as_record(bad), packed(bad), str(bad), [bad.mats, bad.givens]),
                {"plan": numbered(bad), "start": nested(bad.givens, 0)},
                *(None, [], {}, "", 0, False, {"error": "timed out"}),
            ]
        )
    )
    members = data.draw(st.permutations([record(BOARD), other]))
    named = dict(zip(("easy", "hard"), members, strict=True))
    for document in (members, {"boards": members}, named, {"boards": named}):
        assert not passes(json.dumps(document)), document
    assert not passes("\n".join(map(json.dumps, members)))


G, B = as_record(BOARD), as_record(OPEN)
TAG = BOARD_FORMS["attributes"](BOARD).strip()


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f"{BOARD}\nAnother: {packed(OPEN)}", [BOARD, OPEN]),
        (f'{G[:-1]}, "variants": [{B}, {B}]}}', [BOARD, OPEN, OPEN]),
        (
            f"{LINE}\nDeal 2 {LINE[::-1]}",
            [Position.of(DEAL), Position.of([row[::-1] for row in DEAL[::-1]])],
        ),
    ],
)
def test_a_puzzle_in_an_odd_place_is_read(text, wanted):
    assert read(text) == wanted


@pytest.mark.parametrize(
    "text",
    [
        f"Level 1\nBoard 1\n{lines(BOARD.givens)}\n{lines(BOARD.mats)}\n=====\n",
        f"https://example.org/1/2.htm\n{lines(BOARD.givens)}\n{lines(BOARD.mats)}",
        f"LEVEL = [\n{BOARD}\n]",
        f'{{"error": null, "premium": false, "board": {G}}}',
        f'{{"generator": {{"name": "mine"}}, "next": null, "boards": [{G}]}}',
        json.dumps(record(BOARD) | {"id": packed(BOARD)}),
        f"<pack><help>Fill each mat with the numbers.</help>{TAG}</pack>",
        bz2.compress(G[:9].encode()) + bz2.compress(G[9:].encode()),
    ],
)
def test_ordinary_trimmings_pass_without_a_warning(text):
    warnings = []
    assert (read(text, warnings), warnings) == ([BOARD], [])


def test_what_is_said_of_a_deal_is_taken_at_its_word():
    (titled,) = records(f"Level 2: {LINE} 3 adds")
    assert (titled.level, titled.position) == (2, Position.of(DEAL, adds_left=3))
    assert read(f"Deal 1: 2 adds used\n{LINE}") == [Position.of(DEAL)]
    assert records(f"Level: 3\nid,rows\na,{LINE}")[0].level == 3
    squares = [{"value": 3, "state": "removed"}, {"value": 4}, {"value": 5, "removed": True}]
    assert read(json.dumps({"cells": squares})) == [Position.of([".4."])]
    marked = read("7#35#13##\n#812", cleared_marks=frozenset("#"))
    assert marked == [Position.of(["7.35.13..", ".812"])]


def test_a_wrapper_speaks_for_its_records_in_any_spelling():
    text = json.dumps(
        {"LEVEL": 5, "addsLeft": 1, "deals": [{"rows": "123456"}], "config": {"cols": 3}}
    )
    (got,) = records(text)
    assert (got.level, got.position.rows, got.position.adds_left) == (5, ["123", "456"], 1)


@pytest.mark.parametrize(
    "title",
    [
        "Seed 1234",
        "Fill each 1x3 mat with 1, 2, 3.",
        "Exported 2024-01-05 12:30:22 by version 1.2.3",
        "------------ Puzzle 1 ------------",
        "From https://example.org/puzzles/001/002.htm",
        "Scores: 100, 200, 300, 400, 500, 600",
        "1. Each mat holds 1, 2 and 3, and no 2 equal numbers touch.",
    ],
)
def test_what_is_plainly_no_puzzle_is_ignored_in_silence(title):
    warnings = []
    with_notes = record(
        BOARD,
        note=title,
        seed="6364136223846793115",
        rating="4/5",
        depth=7,
        size="large",
        tags=[title],
    )
    texts = [
        f"{title}\n\n{BOARD}",
        json.dumps(with_notes),
        json.dumps({"note": title, "board": with_notes}),
    ]
    assert [read(text, warnings) for text in texts] == [[BOARD]] * 3
    assert warnings == []


@pytest.mark.parametrize("text", [f"{G}\n// {B}", f"# {packed(OPEN)}\n{BOARD}"])
def test_a_comment_switches_a_board_off(text):
    assert read(text) == [BOARD]


def test_what_follows_a_compressed_part_is_not_dropped(tmp_path):
    (tmp_path / "a.bz2").write_bytes(bz2.compress(f"{G}\n".encode()) + B.encode())
    *_, (last,) = Reader(Reading(), print, print).read(Source(str(tmp_path / "a.bz2")))
    assert "a part of it isn't bzip2" in last.problem
