"""Every command gives just what its call gives."""

import inspect
import json
from functools import reduce
from pathlib import Path

import pytest
from samples import DEAL, logic_board, made, record, stuck_board

import noguess as library
from noguess.cli.commands import commands_of

MOVES = ["add"]
CASES = {
    "tatami check": {"source": "boards.jsonl", "beyond": True, "max_tier": 2},
    "tatami explain": {"source": "boards.jsonl", "id": "b0", "next": True},
    "tatami verify": {"source": "proofs.jsonl"},
    "tatami review": {"source": "boards.jsonl"},
    "tatami grade": {"source": "boards.jsonl", "player": "expert", "min_finish_chance": 0.5},
    "tatami levels": {"source": "boards.jsonl", "whole_set": True},
    "tatami generate": {"level": "1-2", "count": 2, "seed": 3},
    "tatami repair": {"source": "boards.jsonl"},
    "tatami calibrate": {"source": "boards.jsonl", "log": "times.jsonl"},
    "tatami tune": {"half_reach": 2, "adjust": "clock", "config": "short.toml"},
    "tatami pack": {"source": "boards.jsonl", "level": "1", "format": "json"},
    "pairs check": {"source": "deals.jsonl", "expect_count": 3},
    "pairs replay": {"source": "deals.jsonl"},
    "pairs hint": {"source": "deals.jsonl", "budget": 1000},
    "pairs solve": {"source": "deals.jsonl", "for_": "score", "budget": 1000},
    "pairs review": {"source": "deals.jsonl"},
    "pairs score": {"source": "deals.jsonl", "plays": 20},
    "pairs explain": {"source": "deals.jsonl", "plays": 20},
    "pairs levels": {"source": "deals.jsonl", "plays": 20, "player": "novice"},
    "pairs compare": {"source": "deals.jsonl", "plays": 20, "vary": "adds=5,4"},
    "pairs calibrate": {"source": "many.jsonl", "log": "wins.jsonl", "plays": 20},
    "pairs generate": {"level": "1", "squares": 20},
    "pairs pack": {"source": "deals.jsonl", "format": "json"},
    "report": {"source": "boards.jsonl", "out": "report"},
    "diff": {"old": "boards.jsonl", "new": "boards.jsonl", "tolerance": "5%"},
    "convert": {"source": "deals.jsonl", "columns": "level="},
    "config": {"max_tier": 2},
}


@pytest.fixture
def files(save, noguess, no_charts):
    small = made((6, 6, 3), 40)
    boards = [record(board, f"b{n}", level=1, entries=[]) for n, board in enumerate(small)]
    save([*boards, record(stuck_board(), "stuck", level=5)], "boards.jsonl")
    save(
        noguess("tatami explain --format jsonl", save([record(logic_board())])).out, "proofs.jsonl"
    )
    times = [{"id": f"b{n % 40}", "seconds": 40 + 7 * n % 50, "player": n % 5} for n in range(120)]
    save(times, "times.jsonl")
    deals = [{"id": n, "level": n, "rows": DEAL, "moves": MOVES} for n in (1, 2)]
    save(deals, "deals.jsonl")
    save(
        [{"id": n, "rows": [f"{n + 10}{n + 10}".replace("0", "5")]} for n in range(40)],
        "many.jsonl",
    )
    save([{"id": n % 40, "won": n % 3 > 0} for n in range(400)], "wins.jsonl")
    save("[tatami]\nlast_level = 2", "short.toml")


def call_of(command):
    return reduce(getattr, command.split(), library)


def as_words(arguments):
    for name, value in arguments.items():
        if name not in ("source", "old", "new"):
            yield f"--{name.strip('_').replace('_', '-')}"
        if value is not True:
            yield value


def test_every_command_has_a_case_and_is_the_call_of_its_name():
    commands = {
        f"{game} {command.name}".removeprefix("both_games "): command.call
        for game in ("tatami", "pairs", "both_games")
        for command in commands_of(game)
    }
    assert commands == {command: call_of(command) for command in CASES}


@pytest.mark.parametrize("command", CASES)
def test_a_command_gives_what_its_call_gives(noguess, files, capsys, command):
    arguments, call = CASES[command], call_of(command)
    outcome = call(**arguments)
    assert capsys.readouterr() == ("", "")
    is_listed = "keep_results" in inspect.signature(call).parameters
    ran = noguess(command, *as_words(arguments), *["--format", "jsonl"] * is_listed)
    assert (ran.status, outcome.ok) == (outcome.status, ran.status == 0)
    for line in (
        *outcome.problems,
        *outcome.warnings,
        *outcome.notes,
        *outcome.summary.split("\n"),
    ):
        assert line in ran.err
    if is_listed:
        assert outcome.to_dicts() == ran.results != []
    elif "pack" in command:
        assert outcome.to_dicts() == list(json.loads(ran.out).values())[1] != []
    elif command == "report":
        assert outcome.to_dicts() == json.loads(Path("report/results.json").read_text())["tatami"]
    else:
        assert outcome.text == ran.out


@pytest.mark.parametrize("command", CASES)
def test_a_call_says_what_it_returns_and_raises(command):
    text = inspect.getdoc(call_of(command))
    assert "eturn" in text or "Give" in text
    assert "Raises a UserError" in text
