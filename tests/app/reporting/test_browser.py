"""The report's steppers, filters and themes, in Chromium."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from browsers import give_up, playwright_chromium
from playwright.sync_api import expect
from samples import CLASHING, DEAL, made, record, stuck_board

import tatami_logic as tatami
from noguess.cli.main import execute

AXE = Path(__file__).parents[3] / ".venv/tools/node_modules/axe-core/axe.min.js"
LONG_ID = "builds/nightly/2024/exports/generator-v2/candidates/shortlist/level-one/deal-0001"
NASTY = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(1)>"]


@pytest.fixture(scope="module")
def browser():
    with playwright_chromium() as started:
        yield started


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    records = [record(stuck_board(), NASTY[0], level=5), record(CLASHING, NASTY[1])]
    records += [
        record(board, f"b{index}", level=5 + index % 2) for index, board in enumerate(made())
    ]
    records += [record(made()[0], LONG_ID, level=1)]
    records += [record(board, f"c{index}") for index, board in enumerate(made(count=600)[10:130])]
    records += [{"id": "deal", "rows": DEAL, "level": 1}, {"id": "broken", "rows": ["?"]}]
    (folder / "in.json").write_text(json.dumps(records))
    assert execute(["report", str(folder / "in.json"), "--plays", "20", "--out", str(folder)]) == 2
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
    expect(exhibit.locator(".said")).to_contain_text(moves[0].step.sentence)
    expect(exhibit.locator(".now")).to_have_count(len(moves[0].step.place))
    page.keyboard.press("ArrowRight")
    expect(exhibit.locator(".said")).to_contain_text(moves[1].step.sentence)
    page.keyboard.press("End")
    expect(exhibit.locator(".written")).to_have_count(board.blanks)
    page.keyboard.press("Home")
    expect(exhibit.locator(".written")).to_have_count(0)


def test_a_pairs_line_steps_to_the_end(page):
    exhibit = page.locator("#pairs .exhibit")
    exhibit.get_by_role("button", name="Next").click()
    expect(exhibit.locator("svg text")).to_have_count(45)
    page.keyboard.press("End")
    expect(exhibit.locator("svg text")).to_have_count(0)
    expect(exhibit.locator(".said")).to_contain_text("The board is empty")


def test_the_records_sort_and_filter(page):
    table = page.locator("#record-table")
    for descending in (False, True):
        table.get_by_role("button", name="difficulty").click()
        values = [
            float(text) for text in table.locator("td:nth-child(6)").all_inner_texts() if text
        ]
        assert len(values) == 128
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
    expect(page.locator("h1")).to_have_text("3 of 129 boards fail. 1 of 2 deals fails.")
    expect(page.locator("#record-table tbody tr")).to_have_count(131)
    expect(page.locator(".repair")).to_have_count(2)


def test_a_failing_id_leads_to_its_board_and_the_hardest_is_named(page):
    page.locator("header").get_by_role("link", name=NASTY[0]).click()
    expect(page.locator(":target h4 bdi")).to_have_text(NASTY[0])
    expect(page.locator(":target")).to_be_in_viewport()
    hardest = max(range(10, 130), key=lambda index: tatami.grade(made(count=600)[index]).difficulty)
    expect(page.get_by_text("The hardest board has")).to_contain_text(f"c{hardest - 10}")
    targets = page.evaluate("[...document.links].map((link) => link.hash.slice(1))")
    assert all(page.locator(f'[id="{target}"]').count() == 1 for target in set(targets))


def test_failing_records_can_be_found_by_their_whole_id(page):
    shown = page.locator("#record-table tbody tr:visible")
    page.get_by_label("Result").select_option("failing")
    expect(shown).to_have_count(4)
    page.get_by_label("Filter the records").fill(LONG_ID)
    expect(shown.locator("td").nth(3)).to_have_text("logic, but fails")
    assert shown.locator("td").first.inner_text().endswith("level-one/deal-0001")


def test_after_back_the_menu_and_the_rows_agree(browser, address):
    page = browser.new_page()
    page.goto(address)
    page.get_by_label("Result").select_option("stuck")
    page.goto(address.replace("index.html", "in.json"))
    page.go_back()
    rows = 1 if page.get_by_label("Result").input_value() == "stuck" else 131
    expect(page.locator("#record-table tbody tr:visible")).to_have_count(rows)


def test_sorting_starts_at_the_top_and_the_id_stays_in_sight_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    region = page.get_by_role("region", name="Records")
    region.evaluate("(each) => each.scrollTo(0, 900)")
    region.get_by_role("button", name="id").click()
    assert region.evaluate("(each) => each.scrollTop") == 0
    region.evaluate("(each) => each.scrollTo(400, 0)")
    assert 0 <= region.locator("td").first.bounding_box()["x"] < 30


def test_a_step_shows_what_it_cites_and_what_went_before(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    exhibit, earlier = page.locator("#tatami-failing-1"), set()
    moves, written = list(tatami.explain(stuck_board()).moves()), set()
    assert exhibit.locator(".board .axes").text_content() == "12345678" * 2
    for move in moves:
        exhibit.get_by_role("button", name="Next").click()
        steps = (*move.reasons, move.step)
        written |= {mark[:2] for mark in move.step.place}
        lit = {*move.step.focus, *(square for step in steps for square in step.cited)}
        assert exhibit.locator(".lit").count() == len(lit)
        assert exhibit.locator(".earlier").count() == len(earlier - written)
        earlier |= {mark[:2] for step in steps for mark in step.remove}
    expect(exhibit.locator(".said p").last).to_be_in_viewport(ratio=1)
    exhibit.get_by_role("button", name="Next").click()
    expect(exhibit.locator(".candidates")).to_have_count(stuck_board().blanks - len(written))
    expect(exhibit.locator(".way-on")).to_contain_text("Past the stall")


def test_next_stays_put_and_an_add_shows_its_copies(page):
    exhibit = page.locator("#pairs .exhibit")
    button, places = exhibit.get_by_role("button", name="Next"), set()
    button.scroll_into_view_if_needed()
    while ": add," not in exhibit.locator(".said").inner_text():
        places.add(button.bounding_box()["y"])
        button.click()
    assert len(places) == 1
    assert 2 * exhibit.locator(".now").count() == exhibit.locator("svg text").count() > 0
    expect(page.locator("#pairs")).to_contain_text("takes the pair that leaves a row emptiest")


def test_print_says_what_is_filtered_or_half_stepped_and_repeats_its_headings(page, tmp_path):
    page.get_by_label("Result").select_option("logic")
    page.locator("#pairs .exhibit").get_by_role("button", name="Next").click()
    page.emulate_media(media="print")
    expect(page.locator("#filtered")).to_have_text("Filtered by “logic”: 127 of 131 shown.")
    expect(page.locator(".said:visible")).to_contain_text(["Step 1 of"])
    expect(page.locator("#filtered")).to_be_visible()
    if not shutil.which("pdftotext"):
        give_up("no pdftotext, so the printed pages aren't read")
    page.pdf(path=tmp_path / "out.pdf")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "out.pdf", "-"], text=True)
    pages = [sheet for sheet in text.split("\f") if re.search(r"^ *c\d+ +Tatami", sheet, re.M)]
    assert len(pages) > 1 and all(re.search("game +level +result", page) for page in pages)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, theme):
    if not AXE.exists():
        give_up("no axe-core; `make tools` installs it")
    page.emulate_media(color_scheme=theme)
    page.locator("#tatami-failing-1").get_by_role("button", name="Next").click()
    page.evaluate(AXE.read_text("utf-8"))
    rules = {"runOnly": ["color-contrast"]} if theme == "dark" else {}  # the rest are the same
    options = rules | {"resultTypes": ["violations"]}
    found = page.evaluate("options => axe.run(options)", options)["violations"]
    assert [
        (fault["id"], fault["nodes"][0]["html"][:150])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ] == []
