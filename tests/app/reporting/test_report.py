import csv
import json
import re
from pathlib import Path

import pytest
import samples
from pages import accounts_in
from samples import AMBIGUOUS, DEAL, logic_board, made, record

import tatami_logic as tatami
from noguess.reporting.page import data_files, files
from noguess.reporting.page.charts import frame

NAMES = sorted(files.SIGNATURES)
BOARD = {"id": "b", "mats": ["AA", "BB"], "givens": ["1.", ".."]}
NASTY = ["<script>", "</script>", "=1+1", "$x$", "a|b"]


def only_account(folder):
    [account] = accounts_in((folder / "r/index.html").read_text("utf-8")).values()
    return {view["name"]: view["frames"] for view in account["views"]}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("records", "status", "headline", "counts"),
    [
        ([BOARD], 0, "The 1 board passes.", (1, 0)),
        ([record(AMBIGUOUS, level=1)], 0, "1 of 1 board fails.", (1, 0)),
        ([{"rows": ["1212"], "adds_left": 0}], 0, "1 of 1 deal fails.", (0, 1)),
        ([{"mats": 3}, {"rows": ["x?"]}, {}], 2, "2 of 2 boards fail. 1 of 1 deal fails.", (2, 1)),
    ],
)
def test_any_mix_gives_a_report(noguess, save, tmp_path, records, status, headline, counts):
    assert noguess("report --plays 10 --out r", save(records)).status == status
    report = contents(tmp_path / "r")
    assert sorted(report) == NAMES
    assert f">{headline}</h1>" in re.sub("</?span.*?>", "", report["index.html"].decode())
    assert headline in re.sub("[❌✅] ", "", report["summary.md"].decode())
    assert json.loads(report["results.json"])["format_version"] == 1
    assert tuple(len(rows(tmp_path / "r" / name)) for name in ("tatami.csv", "pairs.csv")) == counts


def test_same_bytes_and_text_stays_text(noguess, save, tmp_path):
    records = [
        *(record(AMBIGUOUS, name) for name in NASTY),
        record(logic_board(), level=5),
        {"id": "+d", "rows": DEAL},
    ]
    for folder, jobs in (("one", 1), ("other", 3)):
        noguess(f"report --plays 10 --jobs {jobs} --out {folder}", save(records))
    report = contents(tmp_path / "one")
    assert report == contents(tmp_path / "other")
    assert [row["id"] for row in rows(tmp_path / "one" / "tatami.csv")][:5] == [
        name.replace("=", "'=") for name in NASTY
    ]
    assert b"`<script>`, `</script>`, `=1+1`, `$x$`, `a|b`" in report["summary.md"]
    assert rb"| `a\|b` |" in report["summary.md"]
    ids = re.findall(rb' id="([^"]+)"', report["index.html"])
    assert len(ids) == len(set(ids))


@pytest.mark.usefixtures("no_charts")
def test_a_sample_says_what_it_is(noguess, save, tmp_path):
    assert (
        noguess("report --plays 4 --out r --config", save("tatami.last_level = 5", "c.toml")).status
        == 0
    )
    report = contents(tmp_path / "r")
    assert all(b"not your game" in report[name] for name in ("index.html", "summary.md"))
    data = json.loads(report["results.json"])
    assert (data["sample"], len(data["tatami_levels"]), len(data["pairs_tips"])) == (True, 5, 6)


@pytest.mark.usefixtures("no_charts")
def test_a_page_says_what_it_left_out_and_the_csv_has_every_row(
    noguess, save, tmp_path, monkeypatch
):
    monkeypatch.setattr("noguess.reporting.listing.MOST_LISTED", 50)
    monkeypatch.setattr("noguess.reporting.page.accounts.ACCOUNT_BYTES", 70_000)
    noguess(
        "report --out r",
        save(
            [
                record(board, index, level=5 + index % 9)
                for index, board in enumerate(made(count=600))
            ]
        ),
    )
    text = (tmp_path / "r" / "index.html").read_text("utf-8")
    assert "shows 50 of 600 records" in text
    drawn = sum("views" in account for account in accounts_in(text).values())
    assert 0 < drawn < 50 and f"The drawings of {600 - drawn} records are left out" in text
    assert len(rows(tmp_path / "r" / "tatami.csv")) == 600


@pytest.mark.usefixtures("no_charts")
def test_a_failed_run_leaves_the_earlier_report_and_other_files(
    noguess, save, tmp_path, monkeypatch
):
    save([BOARD], "r/boards.jsonl")
    assert [noguess("report r --out r").status for _ in range(2)] == [0, 0]
    earlier = contents(tmp_path / "r")
    assert sorted(earlier) == ["boards.jsonl", *NAMES]

    def full_disk(*_):
        yield "pairs.csv", b"half"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(data_files, "data_parts", full_disk)
    assert noguess("report --out r", save([record(AMBIGUOUS)])).status == 2
    assert contents(tmp_path / "r") == earlier


def test_somebody_elses_file_of_the_same_name_is_not_replaced(noguess, save, tmp_path):
    save("my home page", "site/index.html")
    assert "not from a noguess report" in noguess("report --out site", save([BOARD])).err
    assert contents(tmp_path / "site") == {"index.html": b"my home page"}


@pytest.mark.usefixtures("no_charts")
def test_users_text_cannot_leave_its_code_span(noguess, save, tmp_path):
    noguess(
        "report --out r", save([record(AMBIGUOUS, "`` #12 by @name `"), {"id": "@x", "mats": "@y"}])
    )
    summary = (tmp_path / "r" / "summary.md").read_text("utf-8")
    assert "``` `` #12 by @name ` ```" in summary
    assert "@" not in re.sub(r"(`+)[^`].*?(?<!`)\1(?!`)", "", summary)


def test_charts_keep_their_labels_whole_and_leave_gaps():
    drawn = frame.chart("t", "proved", lambda axes: axes.set_yticks([0.025, 0.075]))
    assert ">0.025<" in drawn.svg and not re.search(r'="[^"]*\.\d{3}', drawn.svg)
    assert frame.places_of([1, 2, 7, None]) == [1, 2, 7, 9]
    assert frame.places_of([5, 6, 100_000]) == [5, 6, 9]


@pytest.mark.usefixtures("no_charts")
def test_a_repair_is_drawn_with_its_solution_and_says_if_that_is_another(noguess, save, tmp_path):
    stuck = samples.NEEDS_WHAT_IF
    noguess("report --out r", save([record(stuck, solution=["111111"] * 3)]))
    [repair] = only_account(tmp_path)["Repair"]
    assert "its solution is now another than the one on record" in repair["text"]
    assert len("".join(repair["rows"]).replace(".", "")) + len(repair["shown"]) == 18


@pytest.mark.usefixtures("no_charts")
def test_an_unsolvable_boards_heading_and_steps_name_one_contradiction(noguess, save, tmp_path):
    corpus = Path(__file__).parents[3] / "corpus/tatami/failing.jsonl"
    noguess("report --out r", save("".join(re.findall(".*unsolvable31.*\n", corpus.read_text()))))
    page = (tmp_path / "r" / "index.html").read_text("utf-8")
    accounts = accounts_in(page).values()
    assert len(accounts) == 2
    for account in accounts:
        [fault], end = account["views"][0]["frames"], account["views"][-1]["frames"][-1]
        met = end["text"].removeprefix("The steps end here: ")
        assert (account["faults"], fault["marked"]) == (
            [f"the techniques reach {met}"],
            end["marked"],
        )


@pytest.mark.usefixtures("no_charts")
def test_a_missing_file_is_told_from_an_invalid_record(noguess, save):
    ran = noguess("report --out r nosuch.jsonl", save([BOARD, {"id": "x", "mats": 3}]))
    assert "2 of 3 boards fail." in ran.err
    assert "1 file could not be opened, and counts as one failure: nosuch.jsonl." in ran.err
    assert "1 record could not be read: x." in ran.err


@pytest.mark.parametrize(
    ("records", "words"),
    [
        ([record(AMBIGUOUS, level=1), BOARD], r"pairs|deals?\b|simulated|\bhints"),
        ([{"rows": DEAL}], r"tatami|\btier|techniques|\bclock|estimated|\bboards"),
    ],
)
def test_a_report_on_one_game_says_nothing_of_the_other(noguess, save, tmp_path, records, words):
    noguess("report --plays 10 --out r --baseline input.jsonl", save(records))
    page, summary = (
        (tmp_path / "r" / name).read_text("utf-8") for name in ("index.html", "summary.md")
    )
    text = re.sub(r"<(style|script).*?</\1>|<.*?>", " ", page, flags=re.S)
    assert re.findall(words, text + summary, re.I) == []
    assert "](" not in summary


@pytest.mark.usefixtures("no_charts")
def test_every_kind_of_failure_is_on_the_first_screen(noguess, save):
    passing = made()[0]
    records = [record(samples.CLASHING, "none"), record(samples.stuck_board(), "stuck")]
    records += [record(AMBIGUOUS, f"a{index}") for index in range(7)]
    records += [record(logic_board(3), "hard"), record(logic_board(), "late", level=41)]
    records += [record(logic_board(), "size", level=1), {"id": "junk", "mats": 3}]
    records += [record(logic_board(), "other", solution=tatami.check(passing).solution)]
    records += [{"id": "lost", "rows": ["12"], "adds_left": 0}]
    lines = noguess("report --max-tier 2 --plays 4 --out r", save(records)).err.splitlines()
    assert [line for line in lines if line.startswith(("proved", "invalid"))] == [
        "invalid: 1 record could not be read: junk.",
        "proved: 1 board has no solution: none.",
        "proved: 7 boards have more than one solution: a0, a1, a2, a3, a4 and 2 more.",
        "proved: 1 board has one solution that takes more than the game teaches: stuck.",
        "proved: 1 board has a step above tier 2, the highest allowed: hard.",
        "proved: 1 board has a level outside the schedule, which runs from 1 to 40: late.",
        "proved: 1 board has the wrong size for the level: size.",
        "proved: 1 board has another solution than the record states: other.",
        "proved: 1 deal can't be cleared: lost.",
    ]


@pytest.mark.usefixtures("no_charts")
def test_a_board_above_the_highest_tier_has_that_step_marked_and_a_repair(noguess, save, tmp_path):
    board = logic_board(3)
    noguess("report --max-tier 2 --out r", save([record(board)]))
    views = only_account(tmp_path)
    step = next(step for step in tatami.explain(board).steps if step.place and step.tier == 3)
    [shown] = views["Too hard"]
    assert (shown["text"], shown["place"]) == (step.sentence, list(map(list, step.place)))
    added = re.findall(r"(\d) in r(\d)c(\d)", views["Repair"][0]["text"])
    rows = [list(row) for row in board.givens]
    for number, row, column in added:
        rows[int(row) - 1][int(column) - 1] = number
    assert (
        added and tatami.check(tatami.Board(board.room.labels, list(map("".join, rows)))).tier <= 2
    )


def test_charts_number_a_flagged_level_and_mark_assumed_players(noguess, save, tmp_path):
    (easy,) = tatami.generate(tatami.Level(8, 8, 4, difficulty=(200, 300)), 1)
    hard = max(made(), key=lambda board: tatami.grade(board).difficulty)
    records = [record(hard if level >= 23 else easy, level, level=level) for level in range(5, 41)]
    config = save("tatami.players.regular.fitted_to = 900", "fit.toml")
    noguess("report --whole-set --out r --config", config, save(records))
    charts = (tmp_path / "r/index.html").read_text("utf-8").split("<figure")
    assert ">23</text>" in charts[1] and ">23</text>" not in charts[2]
    assert re.findall(r">(\w+ \(\w+\))</text>", charts[4]) == [
        "novice (assumed)",
        "regular (fitted)",
        "expert (assumed)",
    ]


def test_the_assumptions_say_when_diagonals_are_off(noguess, save, tmp_path, no_charts):
    config = save("pairs.rules.diagonals = false", "c.toml")
    noguess("report --plays 4 --out r --config", config, save([{"rows": DEAL}]))
    said = json.loads((tmp_path / "r/results.json").read_text("utf-8"))["assumptions"]
    assert "numbers don't connect along diagonals" in " ".join(said)
