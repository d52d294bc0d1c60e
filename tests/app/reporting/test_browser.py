"""The report's folds, filters and themes, in Chromium."""

import json
import re
import shutil
import subprocess

import pytest
from browsers import axe_faults, give_up, playwright_chromium
from playwright.sync_api import expect
from samples import CLASHING, DEAL, made, record, stuck_board

import tatami_logic as tatami
from noguess.cli.main import execute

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
    page.get_by_role("link", name="Records", exact=True).click()
    yield page
    page.close()
    assert trouble == []


def test_the_records_sort_and_filter(page):
    table = page.locator("#record-table")
    for descending in (False, True):
        table.get_by_role("button", name="difficulty").click()
        values = [
            float(text) for text in table.locator("td:nth-child(6)").all_inner_texts() if text
        ]
        assert len(values) == 128
        assert values == sorted(values, reverse=descending)
    page.get_by_label("Fault").select_option("stuck")
    expect(table.locator("tbody tr:visible td:first-child")).to_have_text([NASTY[0]])
    page.get_by_label("Fault").select_option("")
    page.get_by_label("Search the records").fill("onerror")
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
    expect(page.locator("#tatami-failing")).to_contain_text("the techniques stall")


def test_the_hardest_that_passes_is_named_and_every_link_leads_somewhere(page):
    hardest = max(range(10, 130), key=lambda index: tatami.grade(made(count=600)[index]).difficulty)
    finding = page.get_by_text("The hardest board that passes has")
    expect(finding).to_contain_text(f"c{hardest - 10}")
    targets = set(page.evaluate("[...document.links].map((link) => link.hash.slice(1))"))
    records = {target for target in targets if target.startswith("record=")}
    assert len(records) == 131
    assert all(page.locator(f'[id="{target}"]').count() == 1 for target in targets - records)


def test_each_evidence_link_opens_what_it_points_to(page):
    page.locator("#more-findings > summary").click()
    links = page.locator("a.evidence").all()
    assert len(links) > 3
    for link in links:
        target = page.locator(link.get_attribute("href"))
        target.evaluate("(fold) => fold.open = false")
        link.click()
        expect(target.locator("table:visible").first).to_be_visible()
        expect(target).to_be_in_viewport()


def test_failing_counts_are_those_of_the_headline(page):
    titles = page.locator("#records .fold > summary").all_inner_texts()
    assert titles[:2] == ["Failing boards (3)", "Failing deals (1)"]
    expect(page.locator("#pairs-failing tbody tr")).to_have_count(1)


def test_records_filter_by_game_level_and_fault(page):
    shown = page.locator("#record-table tbody tr:visible td:first-child")
    page.get_by_label("Game", exact=True).select_option("Pairs")
    expect(shown).to_have_text(["broken", "deal"])
    page.get_by_label("Game", exact=True).select_option("Tatami")
    page.get_by_label("Level", exact=True).select_option("5")
    expect(shown).to_have_text([NASTY[0], "b0", "b2", "b4"])
    page.get_by_label("Fault").select_option("stuck")
    expect(shown).to_have_text([NASTY[0]])


def test_failing_records_can_be_found_by_their_whole_id(page):
    shown = page.locator("#record-table tbody tr:visible")
    page.get_by_label("Fault").select_option("failing")
    expect(shown).to_have_count(4)
    page.get_by_label("Search the records").fill(LONG_ID)
    expect(shown.locator("td").nth(3)).to_have_text("logic, but fails")
    assert shown.locator("td").first.inner_text().endswith("level-one/deal-0001")


def test_after_back_the_menu_and_the_rows_agree(browser, address):
    page = browser.new_page()
    page.goto(f"{address}#all-records")
    page.get_by_label("Fault").select_option("stuck")
    page.goto(address.replace("index.html", "in.json"))
    page.go_back()
    rows = 1 if page.get_by_label("Fault").input_value() == "stuck" else 131
    expect(page.locator("#record-table tbody tr:visible")).to_have_count(rows)


def test_sorting_starts_at_the_top_and_a_whole_row_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    region = page.get_by_role("region", name="Table of records")
    region.evaluate("(each) => each.scrollTo(0, 900)")
    region.get_by_role("button", name="id").click()
    assert region.evaluate("(each) => [each.scrollTop, each.scrollWidth - each.clientWidth]") == [
        0,
        0,
    ]


def test_print_says_what_is_filtered_and_repeats_its_headings(page, tmp_path):
    page.get_by_label("Fault").select_option("passing")
    page.emulate_media(media="print")
    expect(page.locator("#filtered")).to_have_text("Filtered by “passing”: 127 of 131 shown.")
    expect(page.locator("#filtered")).to_be_visible()
    if not shutil.which("pdftotext"):
        give_up("no pdftotext, so the printed pages aren't read")
    page.pdf(path=tmp_path / "out.pdf")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "out.pdf", "-"], text=True)
    pages = [sheet for sheet in text.split("\f") if re.search(r"^ *c\d+ +Tatami", sheet, re.M)]
    assert len(pages) > 1 and all(re.search("game +level +result", page) for page in pages)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(page, theme):
    page.emulate_media(color_scheme=theme)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    assert axe_faults(page) == []
