"""With no flag, nothing that could ship a bad puzzle or mislead with a figure ends in status 0."""

import csv
import io
import json
import shutil
import subprocess
from math import log
from pathlib import Path
from statistics import NormalDist

import pytest
from samples import DEAL, NEEDS_WHAT_IF, made, record

import tatami_logic as tatami

pytestmark = pytest.mark.usefixtures("no_charts")
RELEASES = Path(__file__).parents[1] / "release"


def small(index=0, **more):
    """A board of tier 2 that suits levels 1 to 4."""
    return record(made((6, 6, 3), tier=2)[index], f"b{index}", **more)


def at_levels(*levels):
    return [small(index, level=level) for index, level in enumerate(levels)]


def deals_at(*levels):
    return [{"id": f"d{level}", "rows": DEAL, "level": level} for level in levels]


@pytest.mark.parametrize("command", ["check", "grade", "repair"])
@pytest.mark.parametrize(
    ("target", "level", "fault"),
    [
        ("tier = 3", 1, "off-tier"),
        ('difficulty = "fiendish"', 1, "off-difficulty"),
        ('needs = "line-fill"', 1, "off-needs"),
        ("tier = 2", None, "no-level"),
        ("tier = 2", 9, "wrong-size"),
    ],
)
def test_a_board_that_does_not_suit_its_level_fails(noguess, save, command, target, level, fault):
    config = save(f"[tatami.levels]\n1 = {{ {target} }}", "c.toml")
    ran = noguess(f"tatami {command} --format jsonl --config", config, save([small(level=level)]))
    assert (ran.status, ran.results[0]["faults"]) == (1, [fault])


def test_a_level_may_ask_for_less_than_the_gate_allows(noguess, save):
    levels = '1-2 = { size = "3x6" }\n2 = { tier = 1 }'
    config = save(f'[tatami]\nallow = "what-if"\n[tatami.levels]\n{levels}', "c.toml")
    file = save([record(NEEDS_WHAT_IF, level, level=level) for level in (1, 2)])
    ran = noguess("tatami check --format jsonl --config", config, file)
    assert [result["faults"] for result in ran.results] == [[], ["off-tier"]]
    mended = noguess("tatami repair --config", config, file)
    assert (mended.status, [bool(board["added"]) for board in mended.results]) == (0, [False, True])
    assert noguess("tatami check --config", config, save(mended.out)).status == 0


def test_what_generate_makes_for_a_level_passes_there(noguess, save):
    targets = '1 = { tier = 3 }\n2 = { tier = 2, difficulty = "easy" }\n3 = { needs = "line-fill" }'
    config = save(f"[tatami.levels]\n{targets}", "c.toml")
    refused = noguess("tatami generate --level 1-3 --config", config)
    assert (refused.status, 'allow = "line-fill"' in refused.err) == (2, True)
    flags = f"--allow line-fill --config {config}"
    file = save(noguess(f"tatami generate --level 1-3 --count 10 {flags}").out)
    assert noguess(f"tatami check --strict --expect-count 30 {flags}", file).status == 0


def test_a_records_own_clock_counts(noguess, save):
    clocks = [60, 120]
    file = save([small(0, level=1, clock=60), small(1, level=1, clock="2:00")])
    grades = noguess("tatami grade --format jsonl", file).results
    spread = tatami.PLAYERS["regular"].whole_spread
    chances = [
        NormalDist().cdf(log(clock / grade["seconds"]) / spread)
        for clock, grade in zip(clocks, grades, strict=True)
    ]
    assert [grade["clock"] for grade in grades] == clocks
    assert [grade["finish_chance"] for grade in grades] == pytest.approx(chances, abs=0.001)
    (level,) = noguess("tatami levels --format jsonl", file).results
    assert level["finish_chance"] == pytest.approx(sum(chances) / 2, abs=0.003)
    assert noguess("tatami grade --min-finish-chance 0.5", file).status == 1
    packed = json.loads(noguess("tatami pack --level 1 --format json", file).out)
    assert [board["clock"] for board in packed["boards"]] == clocks


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_a_module_has_each_boards_own_clock(noguess, save):
    noguess(
        "tatami pack --level 1 --out p.mjs", save([small(0, level=1, clock=7), small(1, level=1)])
    )
    script = (
        'import { boardAt } from "./p.mjs"; console.log(boardAt(1, 0).clock, boardAt(1, 1).clock)'
    )
    assert subprocess.check_output(["node", save(script, "use.mjs")]).split() == [b"7", b"200"]


@pytest.mark.parametrize("clock", [10, "soon", 0])
@pytest.mark.parametrize(
    "command",
    [
        "tatami grade",
        "tatami levels",
        "tatami pack --level 1",
        "tatami tune --half-reach 2 --adjust clock",
        "diff input.jsonl",
        "report --out r",
    ],
)
def test_a_clock_in_doubt_is_refused_by_what_uses_it(noguess, save, command, clock):
    config = save("[tatami]\nlast_level = 2\nlevels.1 = { clock = 200 }", "c.toml")
    given = f"{save([small(level=1, clock=clock)])} --config {config}"
    ran = noguess(f"{command} {given}")
    assert (ran.status, "--columns clock=" in ran.err) == (2, True)
    assert noguess(f"{command} {given} --columns clock=").status == 0
    assert noguess(f"tatami check {given} --strict").status == 0


@pytest.mark.parametrize(
    ("game", "records"), [("tatami", at_levels(1, 3)), ("pairs", deals_at(1, 3))]
)
def test_no_pack_lacks_a_level_that_the_game_would_ask_for(noguess, save, game, records):
    pack = f"{game} pack {save(records)} --config {save('tatami.last_level = 3', 'c.toml')}"
    ran = noguess(f"{pack} --out p.mjs")
    assert (ran.status, "level 2" in ran.err, "--level 1,3" in ran.err) == (1, True, True)
    assert [noguess(f"{pack} --level {levels} --out p.mjs").status for levels in ("1-3", 2)] == [
        1,
        1,
    ]
    assert noguess(f"{pack} --level 1,3 --expect-count 3 --out p.mjs").status == 1
    assert not list(Path().glob("p.*"))
    some = noguess(f"{pack} --level 3 --strict --format json")
    assert (some.status, some.out.count('"level":3'), some.out.count('"level":1')) == (0, 1, 0)


@pytest.mark.parametrize(("game", "make"), [("tatami", at_levels), ("pairs", deals_at)])
def test_a_record_with_no_level_is_packed_among_levels_only_on_request(noguess, save, game, make):
    config = save("tatami.last_level = 1", "c.toml")
    mixed = f"{game} pack {save(make(1, None))} --config {config}"
    assert [noguess(f"{mixed} {flag}").status for flag in ("", "--level 1,none --strict")] == [1, 0]
    pool = f"{game} pack {save(make(None))}"
    flags = ("", "--strict", "--strict --level none")
    assert [noguess(f"{pool} {flag}").status for flag in flags] == [0, 2, 0]


def test_a_pack_overwrites_only_types_that_noguess_wrote(noguess, save):
    pack = f"tatami pack {save(at_levels(1))} --level 1 --out game.js"
    save("export const mine: number;\n", "game.d.ts")
    assert (noguess(pack).status, Path("game.js").exists()) == (2, False)
    assert Path("game.d.ts").read_text() == "export const mine: number;\n"
    stored = list(RELEASES.glob("*/stored/*.d.mts"))
    assert len(stored) == 3
    for earlier in stored:
        save(earlier.read_bytes().replace(b"\n", b"\r\n"), "game.d.ts")
        assert [noguess(pack).status, noguess(pack).status] == [0, 0]


@pytest.mark.parametrize("command", ["pairs check", "pairs pack", "report --plays 2 --out r"])
def test_an_unexpected_count_fails(noguess, save, command):
    file = save(deals_at(1, 2))
    assert [noguess(f"{command} --expect-count {n}", file).status for n in (2, 3)] == [0, 1]


def test_a_deal_needs_a_level_if_there_are_targets(noguess, save):
    config = save("[pairs.levels]\n1 = { squares = 45 }", "c.toml")
    ran = noguess("pairs check --format jsonl --config", config, save(deals_at(1, None)))
    assert (ran.status, [deal["faults"] for deal in ran.results]) == (1, [[], ["no-level"]])


@pytest.mark.parametrize(
    ("settings", "adds_left", "faults"),
    [
        ("", 6, ["too-many-adds"]),
        ("rules.adds = 2", 5, ["too-many-adds"]),
        ("rules.adds = 2", 1, []),
        ("levels.1.adds = 7", 7, []),
        ("levels.1.adds = 3", 2, ["off-adds"]),
        ("levels.1.adds = 3", None, []),
        ("levels.1.adds = 0", None, ["unclearable"]),
    ],
)
def test_a_deal_has_the_adds_that_its_level_gives(noguess, save, settings, adds_left, faults):
    file = save([{"rows": DEAL, "level": 1, "adds_left": adds_left}])
    ran = noguess("pairs check --format jsonl --config", save(f"[pairs]\n{settings}", "c"), file)
    assert (ran.status, ran.results[0]["faults"]) == (bool(faults), faults)


@pytest.mark.parametrize(
    ("game", "records"),
    [
        ("tatami", [*at_levels(2, 3, 4), small(3, level=5)]),
        ("pairs", [*deals_at(2, 3, 4), {"rows": ["12"], "level": 5, "adds_left": 0}]),
    ],
)
def test_reach_starts_at_the_first_level_and_ends_at_one_with_nothing(noguess, save, game, records):
    def reach(*chosen):
        results = noguess(f"{game} levels --format jsonl", save(list(chosen))).results
        return [level["reach_chance"] for level in results]

    second, third, fourth, failing = records
    whole = reach(second, third, fourth)
    assert whole[0] == 1 > whole[1] > whole[2]
    assert reach(second, fourth) == [1, None]
    spoilt = failing | {"level": 3, "id": "x", "solution": ["111111"] * 6}
    assert reach(second, spoilt, fourth) == [1, whole[1], None]
    assert reach(second, spoilt) == whole[:2]


def test_convert_writes_no_default(noguess, save):
    (bare, stated) = noguess("convert", save([{"rows": DEAL}, {"rows": DEAL, "adds": 5}])).results
    assert (set(bare), set(stated) - set(bare)) == ({"id", "level", "rows"}, {"adds_left"})


def test_own_keys_are_kept_whatever_their_names(noguess, save):
    own = {"hint_order": [[1, 1]], "hints": "start here", "was": "a draft", "own_was": 1, "ok": 7}
    file = save([small(**own)])
    assert noguess("convert", file).results[0].items() >= own.items()
    (once,) = noguess("tatami repair", file).results
    kept = {"hints": "start here", "own_own_was": "a draft", "own_was": 1, "own_ok": 7}
    assert once.items() >= (kept | {"was": "logic", "ok": True}).items()
    assert noguess("tatami repair", save([once])).results == [once]


def test_a_key_that_first_comes_late_gets_a_column(noguess, save):
    deals = [{"id": index, "rows": ["19"]} for index in range(3000)]
    deals[-1] |= {"theme": "harbour", "verdict": "invalid"}
    rows = list(csv.DictReader(io.StringIO(noguess("convert --format csv", save(deals)).out)))
    assert [row["theme"] for row in rows] == [""] * 2999 + ["harbour"]


@pytest.mark.parametrize(
    ("logged", "flags", "status"),
    [
        ({"score": 10, "status": "open"}, "", 0),
        ({"score": 9999}, "", 1),
        ({"status": "cleared"}, "", 1),
        ({"status": "paused"}, "", 2),
        ({"status": "paused"}, "--columns status=", 0),
        ({"score": "lots"}, "", 2),
        ({"score": "lots", "total": 20}, "--columns score=total", 1),
    ],
)
def test_replay_holds_a_game_to_its_log(noguess, save, logged, flags, status):
    file = save([{"rows": ["1923"], "moves": ["r1c1-r1c2"]} | logged])
    assert noguess(f"pairs replay {flags}", file).status == status


def test_a_log_with_an_unknown_outcome_is_refused_until_it_is_declared(noguess, save):
    boards = made((6, 6, 3), 40)
    file = save([record(board, index) for index, board in enumerate(boards)])
    rows = [f"{n % 40},{60 + n},{'too_slow' if n % 7 == 6 else 'finished'}" for n in range(120)]
    calibrate = f"tatami calibrate {file} --out fit.toml --log"
    log = save("\n".join(["id,seconds,outcome", *rows]), "log.csv")
    for flags in ("", "--skip-bad-rows"):
        ran = noguess(f"{calibrate} {log} {flags}")
        assert (ran.status, "too_slow" in ran.err, Path("fit.toml").exists()) == (2, True, False)
    ran = noguess(f"{calibrate} {log} --log-outcomes timeout=too_slow")
    assert (ran.status, "103 finished, 17 timeout" in ran.err) == (0, True)


def test_fewer_failures_do_not_hide_a_doubt(noguess, save):
    old = save([small(0, level=1), small(1, level=1, solution=["111111"] * 6)], "old.jsonl")
    ran = noguess("diff --format jsonl", old, save([small(2, level=1), small(3, level=1)]))
    answers = [(row["answer"], row["failures_trend"]) for row in ran.results]
    assert (ran.status, answers) == (0, [("can't tell", "fell")] * 2)
    assert "failures fell at level 1" in ran.err and "can't tell what else changed" in ran.err


@pytest.mark.parametrize(("typed", "status"), [("10", 2), ("1", 2), ("10%", 0), ("0.1", 0)])
def test_a_tolerance_is_a_share_or_has_a_percent_sign(noguess, save, typed, status):
    file = save(at_levels(1))
    assert noguess(f"diff {file} {file} --tolerance {typed}").status == status


@pytest.mark.parametrize(
    ("name", "start"),
    [("r.csv", "id,level,ok,"), ("r.JSONL", '{"id":"b0"'), ("r.txt", "id  level")],
)
def test_the_name_of_out_says_the_format(noguess, save, name, start):
    assert noguess("tatami check --out", name, save(at_levels(1))).status == 0
    assert Path(name).read_text().startswith(start)
    assert noguess("tatami check --out r.xlsx input.jsonl").status == 2
