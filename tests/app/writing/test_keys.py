"""JSON and CSV both follow from a result's struct."""

import csv
import io
import json
from collections.abc import Mapping
from typing import Annotated

import msgspec
import pytest
from samples import DEAL, logic_board, record

from noguess.writing.figures import chance_text, mean_text, percent
from noguess.writing.formats import csv_text
from noguess.writing.keys import Inline, Result, csv_columns, encodable, keyed, rounded
from noguess.writing.results import Chance
from pairs_logic import Estimate


class Part(Result, frozen=True):
    wins: Chance
    name: str


class Whole(Result, frozen=True):
    name: str
    part: Inline[Part | None]
    players: Mapping[str, Part]
    small: Annotated[float, rounded(".1f")]
    reason: str | msgspec.UnsetType = msgspec.UNSET


def test_a_field_is_a_key_and_a_column_in_its_order():
    part = Part(Estimate(1 / 3, 0.000012345, 1), "inner")
    results = [Whole("a", part, {"p": part}, -0.04, "why"), Whole("b", None, {}, 2.25)]
    wins = '"wins":0.3333,"wins_interval":[0.00001234,1.0]'
    assert msgspec.json.Encoder().encode_lines(encodable(results)).decode().splitlines() == [
        f'{{"name":"a",{wins},"players":{{"p":{{{wins},"name":"inner"}}}},"small":0.0,"reason":"why"}}',
        '{"name":"b","wins":null,"wins_interval":null,"players":{},"small":2.2}',
    ]
    assert csv_text(csv_columns(Whole, players=["p"]), map(keyed, results)).splitlines() == [
        "name,wins,wins_interval,players.p.wins,players.p.wins_interval,players.p.name,"
        "small,reason,id,verdict",
        'a,0.3333,"[0.00001234,1.0]",0.3333,"[0.00001234,1.0]",inner,0.0,why,,',
        "b,,,,,,2.2,,,",
    ]


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"tatami {command}"
            for command in ("check", "explain", "explain --next", "grade", "levels")
        ),
        *(f"pairs {command}" for command in ("replay", "hint", "solve", "score", "levels")),
        "tatami repair",
        "pairs compare --vary adds=1,2",
        "convert",
    ],
)
def test_csv_has_a_column_for_every_key(noguess, save, command):
    board = record(logic_board(), level=5, entries=logic_board().givens)
    name = save([{"rows": DEAL, "moves": ["add"]} if "pairs" in command else board])
    keys = json.loads(noguess(f"{command} --format jsonl", name).out.splitlines()[0])
    header = next(csv.reader(io.StringIO(noguess(f"{command} --format csv", name).out)))
    assert set(keys) <= {column.partition(".")[0] for column in header}


def test_figures_in_words():
    assert [percent(chance) for chance in (0, 0.004, 0.006, 0.994, 0.996, 1)] == (
        ["0%", "<1%", "1%", "99%", ">99%", "100%"]
    )
    assert [percent(chance, 1) for chance in (0.0004, 0.004, 0.9996)] == ["<0.1%", "0.4%", ">99.9%"]
    assert chance_text(Estimate(0, 0, 0.1611), 1) == "0.0% (0.0–16.1%)"
    assert mean_text(Estimate(0.1, 0, 0.5), "+.1f") == "+0.1 (+0.0 to +0.5)"
    assert [mean_text(Estimate(1, 0.8, high), ".1f") for high in (1, 1.2)] == [
        "1.0 (0.8–1.0)",
        "1.0 ±0.2",
    ]
