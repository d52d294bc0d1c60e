"""The viewer, in the report and on a page of its own, in Chromium."""

import json

import pytest
from browsers import axe_faults, playwright_chromium
from playwright.sync_api import expect
from samples import DEAL, made, record, stuck_board

import noguess
import pairs_logic as pairs
import tatami_logic as tatami

BOARD = made()[0]
NASTY = "</script><img src=x onerror=alert(1)> &n=2#é"
CONFIG = '[pairs.levels]\n1 = { squares = 45 }\n2 = { win_rate = "0.01-0.05" }'
VERDICTS = {
    "good board": "It passes.",
    NASTY: "Fails: it has one solution, but the techniques stall",
    "good deal": "It passes.",
    "bad deal": "where its level asks for 1% to 5%",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("viewer")
    right = tatami.check(BOARD).solution
    records = [
        record(BOARD, "good board", level=5),
        record(stuck_board(), NASTY, level=5),
        record(BOARD, "misstated", level=6, solution=[right[1], right[0], *right[2:]]),
        {"id": "good deal", "rows": DEAL, "level": 1},
        {"id": "bad deal", "rows": pairs.deal(3).rows, "level": 2},
    ]
    (folder / "in.json").write_text(json.dumps(records))
    (folder / "c.toml").write_text(CONFIG)
    noguess.report(folder / "in.json", config=folder / "c.toml", plays=100, out=folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    with playwright_chromium() as started:
        yield started


@pytest.fixture
def page(browser, folder):
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.goto(f"{(folder / 'index.html').as_uri()}#all-records")
    yield page
    page.close()
    assert trouble == []


def link(page, name):
    return page.locator("#record-table").get_by_role("link", name=name)


def view(page, name):
    page.locator(".views").get_by_role("button", name=name).click()


def facts(page):
    expect(page.locator("#viewer dl")).to_be_visible()
    names, values = (page.locator(f"#viewer {part}").all_inner_texts() for part in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (360, "dark")])
def test_each_record_opens_by_mouse_and_by_keyboard(page, width, theme):
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=theme)
    viewer = page.locator("#viewer")
    for name, verdict in VERDICTS.items():
        link(page, name).click()
        expect(viewer.locator("h2 bdi")).to_have_text(name)
        expect(viewer.locator(".verdict")).to_contain_text(verdict)
        assert viewer.evaluate("(node) => node.scrollWidth - node.clientWidth") == 0
        assert axe_faults(page) == []
        viewer.get_by_role("button", name="Close").click()
        page.wait_for_url(lambda url: "#" not in url)
        link(page, name).focus()
        page.keyboard.press("Enter")
        expect(viewer.locator(".drawing svg")).to_be_visible()
        page.keyboard.press("Escape")
        expect(viewer).to_be_hidden()
        expect(link(page, name)).to_be_focused()
        page.wait_for_url(lambda url: "#" not in url)


def test_the_address_opens_the_same_record_elsewhere_and_back_closes_it(page, browser):
    link(page, NASTY).click()
    other = browser.new_page()
    other.goto(page.url)
    expect(other.locator("#viewer h2 bdi")).to_have_text(NASTY)
    other.goto(page.url.partition("#")[0] + "#record=nobody")
    expect(other.locator("#viewer")).to_contain_text("no such record")
    other.close()
    page.go_back()
    expect(page.locator("#viewer")).to_be_hidden()


def test_a_board_has_the_proof_of_explain_and_the_figures_of_grade(page, folder):
    link(page, "good board").click()
    [graded] = noguess.tatami.grade(folder / "in.json", id="good board")
    assert facts(page)["Difficulty"] == f"{graded.difficulty:,} ({graded.band})"
    assert facts(page)["Chance within 180 s"] == f"{graded.finish_chance:.0%}"
    cells = page.locator(".rounds .cost").all_inner_texts()
    costs = [int(cell.split(" = ")[1].split(",")[0]) for cell in cells]
    assert (len(costs), sum(costs)) == (graded.rounds, graded.difficulty)
    dear = [cost for cost, cell in zip(costs, cells, strict=True) if "sticking point" in cell]
    assert sorted(dear) == sorted(costs)[-3:]
    for count, move in enumerate(tatami.explain(BOARD).moves(), 1):
        page.keyboard.press("ArrowRight")
        assert page.locator(".said p").last.inner_text() == move.step.sentence
        assert page.locator(".written").count() == count
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".written")).to_have_count(BOARD.blanks - 1)
    page.get_by_role("button", name="Round 1", exact=True).click()
    expect(page.locator(".said")).to_contain_text(f"With {BOARD.blanks} empty")


def test_a_failing_board_has_its_fault_marked_and_its_repair(page):
    link(page, NASTY).click()
    expect(page.locator(".marked")).to_have_count(len(tatami.check(stuck_board()).marked))
    view(page, "Repair")
    (row, column, number), *_ = tatami.repair(stuck_board()).added
    expect(page.locator(".said")).to_contain_text(f"{number} in r{row}c{column}")
    page.keyboard.press("Escape")
    link(page, "misstated").click()
    right = tatami.check(BOARD).solution
    expect(page.locator(".marked")).to_have_count(16)  # no number equals the one below it
    expect(page.locator(".shown", has_text="→").first).to_have_text(f"{right[1][0]}→{right[0][0]}")


def test_a_deal_has_the_figures_of_score_and_plays_that_end_as_it_says(page, folder):
    link(page, "good deal").click()
    [scored] = noguess.pairs.score(folder / "in.json", id="good deal", plays=100)
    assert facts(page)["Simulated difficulty"].startswith(f"{scored.difficulty.value:.1f}")
    wins = scored.players["regular"].win_rate.value
    assert facts(page)["Simulated regular player wins"].startswith(f"{wins:.0%}")
    assert page.locator(".axis").all_text_contents() == [
        *(f"c{n}" for n in range(1, 10)),
        *(f"r{n}" for n in range(1, 6)),
    ]
    for name, ending in (("Clearing line", "cleared"), ("won", "cleared"), ("lost", "lost")):
        view(page, name)
        moves = page.locator(".moves").inner_text().removeprefix("The moves: ").split(", ")
        game, illegal = pairs.replay(pairs.Position.of(DEAL), moves)
        assert (game.status, illegal) == (ending, None)
        page.keyboard.press("End")
        expect(page.locator(".given")).to_have_count(game.position.live)
    view(page, "Stranded")
    expect(page.locator(".marked")).to_have_count(5)


def test_next_stays_put_and_an_add_shows_its_copies(page):
    link(page, "good deal").click()
    button, places = page.get_by_role("button", name="Next"), set()
    while ": add," not in page.locator(".said").inner_text():
        places.add(button.bounding_box()["y"])
        button.click()
    assert len(places) == 1
    assert 2 * page.locator(".marked").count() == page.locator(".given").count() > 0


@pytest.mark.parametrize(("game", "name"), [("tatami", "good board"), ("pairs", "bad deal")])
def test_explain_writes_the_same_viewer_alone_and_the_same_account_as_text(
    page, folder, tmp_path, game, name
):
    link(page, name).click()
    in_report = facts(page), page.locator(".why p").all_inner_texts()
    asked = {"id": name, "config": folder / "c.toml"} | ({"plays": 100} if game == "pairs" else {})
    told = getattr(noguess, game).explain(folder / "in.json", out=tmp_path / "one.html", **asked)
    page.goto((tmp_path / "one.html").as_uri())
    assert (facts(page), page.locator(".why p").all_inner_texts()) == in_report
    assert axe_faults(page) == []
    text = " ".join(str(told).split())
    assert all(f"{fact}: {value}" in text for fact, value in in_report[0].items())
    assert all(sentence in text for sentence in page.locator(".why p:not(.key)").all_inner_texts())
