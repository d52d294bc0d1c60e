"""Logs and saved reports are read as records are, and limits hold for them all."""

import gzip
import json

import pytest
from reading import BOARD, read
from samples import DEAL, record

from noguess import limits
from noguess.errors import UserError
from noguess.reading.logs.pairs import FORM, deal_in, logged_play
from noguess.reading.logs.rows import BadRows, read_log
from noguess.reading.saved_report import saved_report
from pairs_logic import Position

NAMES = ["3", "4.0", "5.0", "5"]
DEALS = {name: Position.of(DEAL, hints_left=index) for index, name in enumerate(NAMES)}
PLAYS = [{"id": 3.0, "won": True}, {"id": 4, "won": False}, {"id": "5.0", "won": True}]
WANTED = [(DEALS["3"], True), (DEALS["4.0"], False), (DEALS["5.0"], True)]


def logged(row):
    return logged_play(row, deal_in(row, DEALS, maker=None))


@pytest.fixture
def plays(tmp_path):
    def call(content, encoding=None):
        path, warnings = tmp_path / "log", []
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        bad_rows = BadRows()
        found = list(read_log(path, FORM, encoding, logged, bad_rows))
        bad_rows.settle(True, warnings.append)
        return found, [text.replace(f"{tmp_path}/", "") for text in warnings[:-1]]

    return call


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"plays": PLAYS}, indent=2),
        json.dumps({"name": "export", "data": {"plays": PLAYS}}),
        json.dumps(PLAYS, indent=1).encode("utf-16"),
        "\n".join(json.dumps(play, indent=1) for play in PLAYS),
        f"// from the server\nexport const plays = {json.dumps(PLAYS)};",
        "\n\n".join(map(json.dumps, PLAYS)),
        "id,won\n3.0,true\n4,false\n5.0,true",
    ],
)
def test_a_log_in_any_form_finds_its_deals(plays, content):
    found, warnings = plays(content)
    assert ([(play.deal, play.won) for play in found], warnings) == (WANTED, [])


def test_an_object_around_plays_names_their_player(plays):
    users = [
        {"user": "a", "plays": PLAYS[:2]},
        {"user": "b", "plays": [PLAYS[2] | {"player": "c"}]},
    ]
    assert [play.player for play in plays(json.dumps(users))[0]] == ["a", "a", "c"]


def test_a_log_in_a_named_encoding(plays):
    assert plays("id,won,player\n3,1,Ян".encode("cp1251"), "cp1251")[0][0].player == "Ян"


def test_a_bad_line_of_a_log_costs_only_itself(plays):
    lines = ['{"id": 3, "won": tr', '{"id": 3, "won": true, "won": false}'] * 2
    found, warnings = plays("\n".join([*map(json.dumps, PLAYS), *lines]))
    assert len(found) == 3
    assert warnings[0].startswith("log:4: not valid JSON: it ends too soon")
    assert warnings[1:] == [
        "log:5: the key 'won' comes twice; have two records run together? (and 1 more: log:7)"
    ]


def test_a_broken_document_of_plays_is_refused_with_its_place(plays):
    with pytest.raises(UserError, match="log:3: not valid JSON at column 9"):
        plays('{"plays": [\n  {"id": 3, "won": true},\n  {"id" 3}\n]}')


@pytest.mark.parametrize("start", ["", "id,won\n", '{"id": 3, "won": true}\n'])
def test_endless_blank_lines_are_refused(plays, start):
    packed = gzip.compress(start.encode()) + gzip.compress(b"\n" * 4 * limits.MB) * 5
    with pytest.raises(
        UserError, match=r"over 16 MB, the limit for blank lines|over 10,000,000 lines, the limit"
    ):
        plays(packed)
    assert "the limit for blank lines" in read(packed)[-1]


def test_rows_are_limited(plays, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 2)
    with pytest.raises(UserError, match="over 2 rows, the limit for a log"):
        plays("\n".join(map(json.dumps, PLAYS)))
    assert read("[{}, {}, {}]") == ["file:1: over 2 values, the limit for an array"]
    assert read("id,rows\na,55\nb,55\n") == ["file: over 2 rows, the limit for a table"]


def test_a_document_of_too_many_parts_is_refused_before_it_is_parsed():
    assert "the limit for a JSON document" in read("[\n" + "{}," * 4_000_001 + "]")[0]


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    (problem,) = read(f'<!DOCTYPE a [<!ENTITY e0 "{"x" * 1000}">{entities}]><a>&e9;</a>')
    assert "limit" in problem


REPORT = {"report": "noguess", "format_version": 1, "tatami": [], "pairs": []}
REPORT["invalid"] = [{"level": 7, "id": "é"}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_report_survives_being_saved_again(tmp_path, encoding):
    text = json.dumps(REPORT, indent=4, sort_keys=True, ensure_ascii=False)
    (tmp_path / "results.json").write_text(text, encoding)
    assert saved_report(str(tmp_path / "results.json")).invalid[0].level == 7


def test_a_saved_report_has_a_limit_and_records_are_no_report(tmp_path, monkeypatch):
    path = tmp_path / "results.json.gz"
    path.write_bytes(gzip.compress(json.dumps(REPORT | {"x": "y" * limits.MB}).encode()))
    monkeypatch.setattr(limits, "SAVED_REPORT", limits.MB)
    with pytest.raises(UserError, match="over 1 MB, the limit for a report's results"):
        saved_report(str(path))
    path.write_text(json.dumps(record(BOARD, note=json.dumps(REPORT))))
    assert saved_report(str(path)) is None
