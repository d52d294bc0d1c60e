import csv
import json
import re
from pathlib import Path

import pytest
import samples
from samples import AMBIGUOUS, DEAL, logic_board, made, record

from noguess.report.page import data_files, files
from noguess.report.page.charts import frame
from noguess.report.page.sections import records as records_section
from noguess.report.page.sections import tatami as tatami_section

NAMES = sorted(files.SIGNATURES)
BOARD = {"id": "b", "mats": ["AA", "BB"], "givens": ["1.", ".."]}
NASTY = ["<script>", "</script>", "=1+1", "$x$", "a|b"]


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
    assert f">{headline}</h1>".encode() in report["index.html"]
    assert headline.encode() in report["summary.md"]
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
    monkeypatch.setattr(records_section, "MOST_ROWS", 50)
    monkeypatch.setattr(tatami_section, "EXHIBIT_BYTES", 60_000)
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
    assert "of 9 levels are drawn" in text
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
        yield b"half"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(data_files, "results_csv", full_disk)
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
    repair = (tmp_path / "r" / "index.html").read_text("utf-8").partition('aside repair">')[2]
    assert "its solution is now another than the one on record" in repair
    assert repair.partition("</svg>")[0].partition('class="faint"')[2].count("<text") == 18


@pytest.mark.usefixtures("no_charts")
def test_an_unsolvable_boards_heading_and_steps_name_one_contradiction(noguess, save, tmp_path):
    corpus = Path(__file__).parents[3] / "corpus/tatami/failing.jsonl"
    noguess("report --out r", save("".join(re.findall(".*unsolvable31.*\n", corpus.read_text()))))
    page = (tmp_path / "r" / "index.html").read_text("utf-8")
    headings = re.findall(r"unsolvable</b>: the techniques reach (.*?)</p>", page)
    assert len(headings) == 2 and headings == re.findall(r'The steps end here: (.*?)"', page)


@pytest.mark.usefixtures("no_charts")
def test_a_missing_file_is_told_from_an_invalid_record(noguess, save):
    ran = noguess("report --out r nosuch.jsonl", save([BOARD, {"id": "x", "mats": 3}]))
    assert "2 of 3 boards fail." in ran.err
    assert "1 file could not be opened, and counts as one failure: nosuch.jsonl." in ran.err
    assert "1 record could not be read: x." in ran.err
