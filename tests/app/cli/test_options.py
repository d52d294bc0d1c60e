"""No option, setting or key of the user's is dropped without a word."""

import csv
import io
import tomllib

import pytest
from reading import BOARD
from samples import AMBIGUOUS, DEAL, record


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [("in/b.jsonl", "", 2), ("in/b.yaml", "x", 0), ("in/b.txt", "Notes", 2)],
)
def test_strict_fails_on_a_skipped_or_empty_file(noguess, save, no_charts, name, content, status):
    save([record(BOARD)], "in/a.jsonl")
    assert noguess("tatami check in --strict").status == 0
    save(content, name)
    assert [noguess(f"tatami check in {flag}").status for flag in ("", "--strict")] == [status, 2]
    assert noguess("report in --strict --out r").status == 2


def test_each_config_changes_those_before(noguess, save):
    first = save(
        "tatami.without = ['mat-place']\ntatami.levels.3.clock = 9\npairs.rules.adds = 3", "a.toml"
    )
    second = save("tatami.levels.2-3.tier = 1\npairs.rules.adds = 4", "b.toml")
    merged = tomllib.loads(noguess("config --config", first, "--config", second).out)
    level = merged["tatami"]["levels"]["3"]
    assert (merged["tatami"]["without"], level["clock"], level["tier"]) == (["mat-place"], 9, 1)
    assert merged["pairs"]["rules"]["adds"] == 4


def test_each_vary_is_done(noguess, save):
    ran = noguess(
        "pairs compare --plays 5 --format jsonl --vary adds=1,2 --vary starting_hints=0,1",
        save([{"rows": DEAL}]),
    )
    assert [
        (result["setting"], result["baseline"])
        for result in ran.results
        if result["player"] == "expert"
    ] == [
        (setting, baseline) for setting in ("adds", "starting_hints") for baseline in (True, False)
    ]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (
            "pairs solve --config c.toml",
            "own adds_left counts, so adds = 8 in the config does nothing",
        ),
        ("pairs levels --plays 2", "hints are carried over, so a record's hints_left does nothing"),
        ("pairs solve --seed 1 --seed=2", "--seed is given as both 1 and 2"),
        ("convert --columns level=stage", "no record has 'stage'"),
    ],
)
def test_what_does_nothing_is_said(noguess, save, command, said):
    save("pairs.rules.adds = 8", "c.toml")
    deals = save(
        [{"rows": ["55"], "level": level, "adds_left": 5, "hints_left": 3} for level in (1, 2)]
    )
    ran = noguess(f"{command} --strict", deals)
    assert ran.status == 2
    assert said in ran.err


@pytest.mark.parametrize("command", ["convert", "tatami repair"])
def test_the_users_own_keys_are_kept(noguess, save, command):
    user_keys = {"seed": 7, "made": {"by": "me"}, "=a.b": "x"}
    name = save([record(BOARD), record(AMBIGUOUS, "b", **user_keys)])
    once = noguess(command, name)
    assert list(once.results[1].items())[-3:] == list(user_keys.items())
    assert list(noguess(command, save(once.out, "again.jsonl")).results[1]) == list(once.results[1])
    rows = list(csv.DictReader(io.StringIO(noguess(f"{command} --format csv", name).out)))
    assert [(row["seed"], row["'=a.b"]) for row in rows] == [("", ""), ("7", "x")]


@pytest.mark.parametrize("form", ["jsonl", "csv", "table"])
@pytest.mark.parametrize("width", [1, 2, 7, 30])
def test_a_deal_of_another_width_reads_back(noguess, save, width, form):
    command = f"pairs generate --count 3 --columns {width} --budget 20000"
    made = noguess(command).results
    again = noguess("convert --strict", save(noguess(f"{command} --format {form}").out, "deals"))
    assert (again.status, again.results) == (0, made)
    assert {deal["columns"] for deal in made} == {width}
    solved = noguess("pairs solve deals --format jsonl").out
    replayed = noguess("pairs replay --format jsonl", save(solved))
    assert {result["status"] for result in replayed.results} == {"cleared"}


@pytest.mark.parametrize("words", ["", "tatami", "tatami explain"])
def test_help_shows_no_value_for_a_flag(noguess, words):
    shown = noguess(f"{words} --help").out
    assert "--help" in shown
    assert "bool" not in shown.lower()


@pytest.mark.parametrize(
    "command",
    [
        "tatami calibrate --format csv",
        "pairs hint --plays 50",
        "pairs solve --plays 50",
        "pairs compare --budget 5",
        "report --format csv",
        "convert --without mat-place",
        "config --format csv",
    ],
)
def test_an_option_that_a_command_has_no_use_for_is_refused(noguess, command):
    ran = noguess(command)
    assert ran.status == 2
    assert "No such option" in ran.err


def test_a_file_whose_name_promises_another_format_is_pointed_out(noguess, save):
    file = save([record(BOARD)])
    ran = noguess("tatami check --strict --format table --out x.csv", file)
    assert (ran.status, "written as --format table" in ran.err) == (0, True)
    assert "written as" not in noguess("tatami check --format csv --out x.csv", file).err


def test_diffs_help_names_its_two_sides(noguess):
    assert "[OPTIONS] OLD NEW" in noguess("diff --help").out.replace("[OLD NEW]", "OLD NEW")
