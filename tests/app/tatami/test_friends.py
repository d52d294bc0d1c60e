"""From a few friends' log to clocks that a game can code."""

import re

import numpy as np
import pytest
from samples import made, record

import noguess as library
from noguess.configuration import parse


@pytest.fixture
def fitted(noguess, save):
    random, boards = np.random.default_rng(0), made((8, 8, 4), 12)
    save([record(board, f"b{n}", level=5 + n) for n, board in enumerate(boards)], "boards.jsonl")
    plays = [
        {"id": f"b{n}", "player": name, "seconds": 70 * pace * random.lognormal(0, 0.3)}
        for name, pace in (("p1", 0.6), ("p2", 0.9), ("p3", 1.1), ("p4", 1.4))
        for n in range(12)
    ]
    ran = noguess("tatami calibrate boards.jsonl --out fit.toml --log", save(plays, "log.jsonl"))
    assert ran.status == 0
    return ran


def test_the_doubt_goes_from_the_fit_to_levels_tune_and_the_report(noguess, fitted, tmp_path):
    assert re.findall(r"^(p\d) +12 ", fitted.err, re.M) == ["p1", "p2", "p3", "p4"]
    levels = noguess("tatami levels boards.jsonl --config fit.toml --format jsonl").results
    low, high = levels[6]["reach_chance_interval"]
    assert low + 0.1 < levels[6]["reach_chance"] < high - 0.1
    assert library.tatami.levels("boards.jsonl")[6].reach_chance_interval is None
    tuned = noguess("tatami tune --half-reach 10 --adjust clock --config fit.toml --out t.toml")
    assert re.search(r"may be \d+% to \d+%.\nAbout \d+ more players", tuned.err)
    stored = (library.load_config(name).time_models["regular"] for name in ("fit.toml", "t.toml"))
    assert next(stored) == next(stored)
    noguess("report boards.jsonl --config fit.toml --out r")
    assert "95% interval</text>" in (tmp_path / "r" / "index.html").read_text()


def test_a_time_outside_the_logs_range_is_marked(noguess, fitted, save):
    path = save([record(made((6, 6, 3))[0], level=1), record(made((8, 8, 4), 12)[0], level=5)])
    for command in ("grade", "levels"):
        results = noguess(f"tatami {command} --config fit.toml --format jsonl", path).results
        assert [result["extrapolated"] for result in results] == [True, False]
        assert noguess(f"tatami {command} --config fit.toml", path).out.count(")*") == 1


def test_changing_a_cost_drops_the_evidence(fitted):
    changed = parse(
        {"tatami": {"players": {"regular": {"fixed": 1}}}}, library.load_config("fit.toml")
    )
    assert changed.time_models["regular"].evidence is None


def test_a_ramp_of_clocks():
    config = parse({"tatami": {"levels": {"20-24": {"clock": {"from": 300, "to": 200}}}}})
    assert [config.schedule[n].clock for n in range(19, 26)] == [110, 300, 275, 250, 225, 200, 80]
    with pytest.raises(ValueError, match=r"tatami.levels.1-2.clock.to: .* missing"):
        parse({"tatami": {"levels": {"1-2": {"clock": {"from": 300}}}}})


def test_a_linear_rule_is_said_as_it_is_written(noguess):
    ran = noguess("tatami tune --half-reach 10 --adjust clock --linear --keep 1-4 --out t.toml")
    start, step = map(
        int, re.search(r"rule: (\d+) s at level 5, and (\d+) s less", ran.err).groups()
    )
    clocks = [level.clock for level in library.load_config("t.toml").schedule.values()]
    assert clocks == [200, 195, 190, 185, *range(start, start - 36 * step, -step)]


def test_a_drop_that_the_clock_makes_is_flagged(noguess, save):
    boards = made((8, 8, 4), 4)
    path = save([record(board, str(n), level=5 + n) for n, board in enumerate(boards)])
    config = save("[tatami.levels]\n5-6 = { clock = 900 }\n7-8 = { clock = 150 }", "c.toml")
    results = noguess("tatami levels --format jsonl --config", config, path).results
    assert ["finish-drops" in level["flags"] for level in results] == [False, False, True, False]


def test_a_linear_rule_leaves_the_last_level_time_or_is_out_of_reach(noguess):
    command = "tatami tune --adjust clock --linear --keep 1-4 --out t.toml --half-reach"
    assert noguess(command, 12).status == 0
    assert library.load_config("t.toml").schedule[40].clock > 40
    assert noguess(command, 7, "--player", "novice").status == 1
