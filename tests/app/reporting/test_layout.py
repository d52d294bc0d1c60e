"""That a reader can find and see things, in Chromium and in Firefox."""

import json
import re
import subprocess
import time
from pathlib import Path

import pytest
from browsers import HEIGHT, Chromium, Firefox, program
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


def unfold(browser):
    of_all(browser, ".fold", "node.open = true")


def opened(browser, link):
    """Follow a link to a record, and return the viewer's title."""
    browser.click(link)
    for _ in range(200):
        if title := texts(browser, "dialog[open] #viewer-title"):
            return title[0]
        time.sleep(0.02)
    return None


def test_the_verdict_the_findings_and_both_curves_are_on_two_screens(browser, report):
    browser.open(report)
    assert texts(browser, "header figcaption") == [
        "Tatami: difficulty per level measured",
        "Pairs: difficulty per level simulated",
    ]
    assert max(box["bottom"] for box in boxes(browser, "header figure")) <= 2 * HEIGHT
    assert browser.value("document.documentElement.scrollHeight") <= 4 * HEIGHT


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
    for level in (7, 8):
        browser.open(report)
        names, places = texts(browser, "header a"), of_all(browser, "header a", "node.hash")
        link = f'header a[href="{places[names.index(f"same (level {level})")]}"]'
        assert opened(browser, link) == f"same Tatami, level {level}"


def test_a_search_for_an_id_finds_that_record_alone(browser, report):
    browser.open(report)
    unfold(browser)
    browser.type(".filters input", "5")
    assert texts(browser, "#record-table tbody tr:not([hidden]) td:first-child") == ["5"]


@pytest.mark.parametrize("width", [1280, 1920])
def test_no_column_is_cut_off_on_a_desktop(browser, report, width):
    browser.open(report, width)
    unfold(browser)
    hidden = of_all(browser, ".by-level", "node.scrollWidth - node.clientWidth")
    assert len(hidden) == 10 and not any(hidden)


def test_on_a_phone_labels_stay_and_a_long_name_wraps(browser, report):
    browser.open(report, 390)
    unfold(browser)
    assert LONG_NAME in texts(browser, "td.name")
    assert browser.value("document.documentElement.scrollWidth") <= 390
    shown = "[open] > .by-level"
    assert all(
        moved > 200 for moved in of_all(browser, shown, "(node.scrollLeft = 999, node.scrollLeft)")
    )
    labels = boxes(browser, f"{shown} tbody tr:first-child td:first-child")
    assert len(labels) == 4 and all(0 < box["left"] < 30 for box in labels)


@pytest.mark.parametrize("width", [390, 1280])
def test_a_large_board_and_a_flagged_level_can_be_read(browser, report, width):
    browser.open(report, width)
    assert "23" in texts(browser, "header .chart.measured text")
    opened(browser, 'header a[href="#record=unknown-1"]')
    (board,) = boxes(browser, ".drawing svg")
    assert board["width"] / 27 >= (36 if width > 1000 else 24)


def test_the_arrow_keys_step_the_hardest_board_after_its_link(browser, report):
    browser.open(report)
    unfold(browser)
    opened(browser, "#tatami-hardest td:nth-child(4) a")
    browser.press_right()
    assert texts(browser, ".said b")[0].startswith("Step 1 of")


def test_plain_words_on_deals(browser, report):
    browser.open(report)
    assert "numbers don't connect along diagonals" in texts(browser, "#method")[0]


def printed(browser):
    words = [program("pdftotext"), "-raw", "-", "-"]
    return subprocess.check_output(words, input=browser.pdf()).decode()


def test_an_open_deal_prints_alone_on_one_sheet_with_its_clearing_line(browser, report):
    browser.open(report)
    unfold(browser)
    opened(browser, '#record-table a[href="#record=deal1"]')
    text = printed(browser)
    moves = pairs.solve(pairs.Position.of(DEAL, rules=pairs.Rules(diagonals=False))).moves
    assert f"Themoves:{','.join(moves)}" in "".join(text.split())
    assert text.count("\f") == 1 and "boards fail" not in text


def test_print_unfolds_and_keeps_the_tips_with_their_heading(browser, report):
    browser.open(report)
    text = printed(browser)
    (sheet,) = [sheet for sheet in text.split("\f") if "four tips, and planning" in sheet]
    assert "takes the pair that leaves a row emptiest" in sheet and "leaves the most pairs" in sheet
