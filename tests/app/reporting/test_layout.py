"""That a reader can find and see things, in Chromium and in Firefox."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from browsers import Chromium, Firefox, program
from samples import AMBIGUOUS, DEAL, made, record, stuck_board

import pairs_logic as pairs
import tatami_logic as tatami
from noguess.cli.main import execute

LONG_NAME = "someoneWithAVeryLongNameIndeed"
CONFIG = f"""
[tatami.levels]
23 = {{ clock = 9 }}
[pairs.players.{LONG_NAME}]
like = "novice"
[pairs.rules]
diagonals = false
[pairs.levels]
1-2 = {{ win_rate = "0.01-0.99", difficulty = "1-200" }}
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder, boards = tmp_path_factory.mktemp("layout"), made(count=600)
    ranked = sorted(boards[:120], key=lambda board: tatami.grade(board).difficulty)
    passing = [record(board, n, level=5 + n // 2) for n, board in enumerate(ranked[:36])]
    passing += [record(board, n, level=5 + n // 2) for n, board in enumerate(ranked[-24:], 36)]
    failing = [record(stuck_board(), "same", level=level) for level in (7, 8)]
    failing += [record(AMBIGUOUS, f"a{n}") for n in range(7)]
    failing += [record(boards[200], "late", level=41)]
    corpus = Path(__file__).parents[3] / "corpus/tatami/failing.jsonl"
    failing += map(json.loads, re.findall(".*unknown-1.*", corpus.read_text()))
    deals = [{"id": f"deal{n}", "rows": DEAL, "level": n} for n in (1, 2)]
    old = [record(board, n, level=5 + n // 2) for n, board in enumerate(boards[300:360])]
    for name, records in (("new.json", [*passing, *failing, *deals]), ("old.json", old)):
        (folder / name).write_text(json.dumps(records))
    (folder / "c.toml").write_text(CONFIG)
    words = f"report {folder}/new.json --baseline {folder}/old.json --config {folder}/c.toml"
    assert execute([*words.split(), "--whole-set", "--plays", "10", "--out", str(folder)]) == 0
    return folder / "index.html"


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def browser(request, tmp_path_factory):
    with request.param.started(tmp_path_factory.mktemp("browser")) as started:
        yield started


def of_all(browser, selector, expression):
    return browser.value(f"[...document.querySelectorAll('{selector}')].map(node => {expression})")


def texts(browser, selector):
    return of_all(browser, selector, "node.textContent.trim()")


def boxes(browser, selector):
    return of_all(browser, selector, "node.getBoundingClientRect().toJSON()")


def test_the_first_screen_colours_each_game_and_links_to_the_rest(browser, report):
    browser.open(report)
    assert texts(browser, "h1 span") == ["11 of 71 boards fail.", "All 2 deals pass."]
    failing, passing = of_all(browser, "h1 span", "getComputedStyle(node).color.match(/\\d+/g)")
    assert int(failing[0]) > int(failing[1]) and int(passing[0]) < int(passing[1])
    assert "one solution, reached with no guessing" in texts(browser, ".meaning")[0]
    assert texts(browser, "header .tone")[0] == "Changed"
    assert "and 2 more" in texts(browser, "header a")
    first_screen = texts(browser, "header")[0]
    assert "a level outside the schedule" in first_screen and "wrong size" not in first_screen


def test_a_repeated_id_links_to_its_own_board(browser, report):
    browser.open(report)
    names, places = texts(browser, "header a"), of_all(browser, "header a", "node.hash")
    for level in (7, 8):
        browser.click(f'header a[href="{places[names.index(f"same (level {level})")]}"]')
        assert texts(browser, ":target h4") == [f"same level {level}"]


def test_a_search_for_an_id_finds_that_record_alone(browser, report):
    browser.open(report)
    browser.type(".filters input", "5")
    assert texts(browser, "#record-table tbody tr:not([hidden]) td:first-child") == ["5"]


@pytest.mark.parametrize("width", [1280, 1920])
def test_no_column_is_cut_off_on_a_desktop(browser, report, width):
    browser.open(report, width)
    hidden = of_all(browser, ".by-level", "node.scrollWidth - node.clientWidth")
    assert len(hidden) == 9 and not any(hidden)


def test_on_a_phone_labels_stay_and_a_long_name_wraps(browser, report):
    browser.open(report, 390)
    assert LONG_NAME in texts(browser, "td.name")
    assert browser.value("document.documentElement.scrollWidth") <= 390
    shown = ":is(section, [open]) > .by-level"
    assert all(
        moved > 200 for moved in of_all(browser, shown, "(node.scrollLeft = 999, node.scrollLeft)")
    )
    labels = boxes(browser, f"{shown} tbody tr:first-child td:first-child")
    assert len(labels) == 3 and all(0 < box["left"] < 30 for box in labels)


def test_a_repair_is_just_below_its_verdict(browser, report):
    browser.open(report)
    (verdict,), (repair,) = (
        boxes(browser, f"#tatami-failing-1 {part}") for part in ("h4 + p", ".repair")
    )
    assert 0 <= repair["top"] - verdict["bottom"] < 20


@pytest.mark.parametrize("width", [390, 1280])
def test_a_large_board_and_a_flagged_level_can_be_read(browser, report, width):
    browser.open(report, width)
    (board,) = boxes(browser, ".wide .board svg")
    assert board["width"] / 27 >= (36 if width > 1000 else 24)
    assert "23" in texts(browser, "#tatami .chart.measured text")


def test_the_arrow_keys_step_the_hardest_board_after_its_link(browser, report):
    browser.open(report)
    browser.click('a[href="#tatami-hardest"]')
    browser.press_right()
    assert texts(browser, "#tatami-hardest .said b")[0].startswith("Step 1 of")


def test_plain_words_on_deals(browser, report):
    browser.open(report)
    assert re.search(r"It can be cleared with \d adds?, and", texts(browser, "#pairs .exhibit")[0])
    assert "numbers don't connect along diagonals" in texts(browser, "#method")[0]


def test_print_has_the_clearing_line_and_keeps_the_tips_with_their_heading(browser, report):
    browser.open(report)
    text = subprocess.check_output(
        [program("pdftotext"), "-raw", "-", "-"], input=browser.pdf()
    ).decode()
    moves = pairs.solve(pairs.Position.of(DEAL, rules=pairs.Rules(diagonals=False))).moves
    assert f"clearit:{','.join(moves)}" in "".join(text.split())
    (sheet,) = [sheet for sheet in text.split("\f") if "four tips, and planning" in sheet]
    assert "takes the pair that leaves a row emptiest" in sheet and "leaves the most pairs" in sheet
