"""tatami calibrate, on logs as games write them."""

import json
import tomllib
from functools import partial

import pytest
from samples import AMBIGUOUS, record
from simulated import runs

from noguess.reading.logs.rows import BadRows, read_log
from noguess.reading.logs.tatami import FORM, logged_play
from noguess.reading.model import Reading
from noguess.reading.names import Names
from noguess.reading.records import RecordMaker

pytestmark = pytest.mark.usefixtures("no_charts")


@pytest.fixture
def read(save, tmp_path):
    def call(text, *columns):
        warnings = []
        maker = RecordMaker(Names(Reading()), lambda _raw, text: warnings.append(text))
        one = partial(logged_play, (), maker)
        path = tmp_path / save(text, "log")
        bad_rows, causes = BadRows(), []
        plays = list(read_log(path, FORM.renamed(columns), None, one, bad_rows))
        bad_rows.settle(True, causes.append)
        return plays, warnings + causes[:-1]

    return call


@pytest.mark.parametrize(
    ("column", "typed", "seconds"),
    [
        ("seconds", "95.5", 95.5),
        ("Time (s)", "95,5 s", 95.5),
        ("time", "1:35.5", 95.5),
        ("duration", "2:00", 120),
        ("elapsed", "1:02:03", 3723),
        ("durationMs", "95500", 95.5),
        ("time (ms)", "95500", 95.5),
    ],
)
def test_a_time_is_read_in_seconds(read, column, typed, seconds):
    (play,), warnings = read(f"id;{column}\na;{typed}")
    assert (play.board, play.seconds, warnings) == ("a", seconds, [])


@pytest.mark.parametrize(
    ("said", "outcomes"),
    [
        ({}, "finished timeout"),
        ({"result": "Solved"}, "finished"),
        ({"status": "time_out"}, "timeout"),
        ({"outcome": "gave up"}, "quit"),
        ({"outcome": 1}, "finished"),
        ({"won": True}, "finished"),
        ({"solved": "no"}, "quit timeout"),
        ({"timedOut": True}, "timeout"),
        ({"timedOut": False}, "finished"),
        ({"finished": False, "timeout": False}, "quit"),
        ({"quit": 0}, "finished timeout"),
    ],
)
def test_an_outcome_under_the_usual_names(read, said, outcomes):
    (play,), _ = read([{"id": 7, "seconds": 5, **said}])
    assert play.outcomes == tuple(outcomes.split())


def test_a_bad_row_is_named_and_skipped(read):
    plays, warnings = read(
        "Export\nid,seconds,outcome\na,5,won\nb,-4,won\nc,5,quit,,y\n,5,won\nd,5,\ne,5,won,x\nf,,timeout"
    )
    assert [(play.board, play.seconds) for play in plays] == [("a", 5), ("f", None)]
    assert [warning.split("log:")[1][:10] for warning in warnings] == [
        "4: seconds",
        "5: the row",
        "6: the boa",
        "7: outcome",
        "8: the row",
    ]
    lines = ['{"id":1,"seconds":2}', '{"id":1,"sec', "3", '{"id":1}', '{"mats":["AB"],"seconds":1}']
    plays, warnings = read("\n".join(lines))
    assert (len(plays), len(warnings)) == (1, 4)


def test_a_board_may_stand_in_the_log(read):
    puzzle = {"mats": AMBIGUOUS.mats, "givens": AMBIGUOUS.givens}
    rows = [puzzle | {"id": "play-1", "level": 3}, {"id": 2, "board": puzzle | {"level": 3}}]
    plays, warnings = read(json.dumps([row | {"seconds": 9, "user": 5} for row in rows], indent=1))
    found = [(p.board.board, p.seconds, p.player, p.level or p.board.level) for p in plays]
    assert found == [(AMBIGUOUS, 9, "5", 3)] * 2
    assert not warnings


def test_columns_can_be_named(read):
    (play,), _ = read("id,board,took,who\n1,b,5,me", "id=board,seconds=took", "player=who")
    assert (play.board, play.seconds, play.player) == ("b", 5, "me")


@pytest.fixture(scope="module")
def plays():
    return list(runs(120, 3))


def test_three_forms_of_one_log_give_one_fit(noguess, save, plays):
    names = {play.board: f"b{index}" for index, play in enumerate(plays)}
    boards = save([record(board, name) for board, name in names.items()])
    rows = [
        (names[play.board], play.seconds, play.player, play.level, play.outcome) for play in plays
    ]
    header = ("id", "seconds", "player", "level", "outcome")
    told, untold = (
        save("\n".join(",".join(map(str, row[:end])) for row in (header, *rows)), f"{end}.csv")
        for end in (5, 4)
    )
    inline = [
        record(play.board) | dict(zip(header, row, strict=True))
        for play, row in zip(plays, rows, strict=True)
    ]
    inline = save(inline, "log.jsonl")
    ran = noguess("tatami calibrate --strict --log", told, boards)
    guessed = noguess("tatami calibrate --log", untold, boards)
    assert ran.status == 0
    assert ran.out == guessed.out
    for more in ([], [inline]):
        again = noguess("tatami calibrate --strict --log", inline, *more)
        assert tomllib.loads(again.out) == tomllib.loads(ran.out)
    assert "(and 119 more: 4.csv:" in guessed.err and "taken for a timeout" in guessed.err
    assert "predicted  observed" in ran.err and "difficulty: 0." in ran.err
    assert tomllib.loads(ran.out)["tatami"]["players"]["regular"]["fitted_to"] == len(plays)

    config, few = save(ran.out, "fit.toml"), save([record(plays[0].board, level=1)], "few.jsonl")
    for command in ("grade", "levels"):
        fitted = noguess(f"tatami {command} --format jsonl --config", config, few)
        assert fitted.results[0]["time_model"] == "fitted"
        assert f"fitted to {len(plays):,} plays" in fitted.err and "nobody" not in fitted.err
        assert "nobody" in noguess(f"tatami {command} --player expert --config", config, few).out
    edited = save("[tatami.players.regular]\ntap = 1", "edit.toml")
    assert "nobody" in noguess("tatami grade --config", config, "--config", edited, few).out


def test_a_report_on_a_fitted_model_does_not_say_that_nobody_was_timed(
    noguess, save, plays, tmp_path
):
    config = save("[tatami.players.regular]\nfitted_to = 1234", "fit.toml")
    noguess("report --out r --config", config, save([record(plays[0].board, level=1)]))
    for name in ("index.html", "summary.md", "results.json"):
        text = (tmp_path / "r" / name).read_text("utf-8")
        assert "fitted to 1,234 plays" in text
        assert not any(
            words in text for words in ("nobody has timed", "assumed model", "measured on people")
        )


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda index, play: play | {"seconds": play["seconds"] * 1000}, "--log-columns ms=NAME"),
        (
            lambda index, play: play | {"seconds": 0.01} if index == 2 else play,
            "nobody can tap so fast",
        ),
        (lambda index, play: play | {"level": play["level"] - 1}, "isn't in the schedule"),
        (lambda index, play: play if play["outcome"] == "finished" else None, "has no timeout"),
    ],
)
def test_a_doubtful_log_fails_a_strict_run(noguess, save, plays, spoil, said):
    keys = ("seconds", "outcome", "player", "level")
    log = [record(play.board) | {key: getattr(play, key) for key in keys} for play in plays]
    ran = noguess(
        "tatami calibrate --strict --log", save(list(filter(None, map(spoil, range(9999), log))))
    )
    assert (ran.status, said in ran.err) == (1 if said == "has no timeout" else 2, True)


def test_null_is_nobody(read):
    assert read("id,seconds,player\na,5,null")[0][0].player is None
