"""The report in a real browser."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from samples import CLASHING, DEAL, made, record, stuck_board

import tatami_logic as tatami
from noguess.main import run

NASTY = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(1)>"]


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("NOGUESS_NEED_BROWSER") else pytest.skip
        give_up("no Chromium on PATH or in CHROMIUM, so the report isn't tested in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    records = [record(stuck_board(), NASTY[0], level=5), record(CLASHING, NASTY[1])]
    records += [record(board, f"b{at}", level=5 + at % 2) for at, board in enumerate(made())]
    records += [{"id": "deal", "rows": DEAL, "level": 1}, {"id": "broken", "rows": ["?"]}]
    (folder / "in.json").write_text(json.dumps(records))
    assert run(["report", str(folder / "in.json"), "--plays", "20", "--out", str(folder)]) == 2
    return (folder / "index.html").as_uri()


@pytest.fixture
def page(browser, address):
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url == address or trouble.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert trouble == []


def test_a_proof_steps_by_mouse_and_keyboard(page):
    page.get_by_text("Level 5", exact=True).last.click()
    exhibit = page.locator(".level[open] .exhibit").first
    board = made()[int(exhibit.locator("bdi").inner_text()[1:])]
    moves = list(tatami.explain(board).moves())
    exhibit.get_by_role("button", name="Next").click()
    expect(exhibit.locator(".said")).to_contain_text(moves[0].step.text)
    expect(exhibit.locator(".now")).to_have_count(len(moves[0].step.place))
    page.keyboard.press("ArrowRight")
    expect(exhibit.locator(".said")).to_contain_text(moves[1].step.text)
    page.keyboard.press("End")
    expect(exhibit.locator(".written")).to_have_count(board.blanks)
    page.keyboard.press("Home")
    expect(exhibit.locator(".written")).to_have_count(0)


def test_a_pairs_line_steps_to_the_end(page):
    exhibit = page.locator("#pairs .exhibit")
    exhibit.get_by_role("button", name="Next").click()
    expect(exhibit.locator("svg text")).to_have_count(45)
    page.keyboard.press("End")
    expect(exhibit.locator("svg text")).to_have_count(2)
    expect(exhibit.locator(".said")).to_contain_text("the board is cleared")


def test_the_records_sort_and_filter(page):
    table = page.locator("#record-table")
    for descending in (False, True):
        table.get_by_role("button", name="difficulty").click()
        values = [
            float(text) for text in table.locator("td:nth-child(6)").all_inner_texts() if text
        ]
        assert len(values) == 7
        assert values == sorted(values, reverse=descending)
    page.get_by_label("Result").select_option("stuck")
    expect(table.locator("tbody tr:visible td:first-child")).to_have_text([NASTY[0]])
    page.get_by_label("Result").select_option("")
    page.get_by_label("Filter the records").fill("onerror")
    expect(table.locator("tbody tr:visible td:first-child")).to_have_text([NASTY[1]])


def test_it_fits_a_phone_and_has_two_themes(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    backgrounds = set()
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_it_reads_without_javascript(browser, address):
    page = browser.new_page(java_script_enabled=False)
    page.goto(address)
    expect(page.locator("h1")).to_have_text("6 of 8 Tatami boards need no guessing.")
    expect(page.locator("#record-table tbody tr")).to_have_count(10)
    expect(page.locator(".repair")).to_have_count(2)
