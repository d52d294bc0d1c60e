"""tatami tune, generate to its targets, and pack."""

import json
import shutil
import subprocess
import tomllib
from collections import Counter
from itertools import pairwise
from statistics import mean, median

import pytest
from samples import AMBIGUOUS, NEEDS_LINE_FILL, logic_board, made, record

import tatami_logic as tatami
from tatami_logic.difficulty import tuning
from tatami_logic.model.terms import allowed_bits
from tatami_logic.proofs.next_round import NextRound
from tatami_logic.verdicts.gate import rarer_than_one_in

sample_grades, samples = tuning.sample_grades, {}
UNEQUAL = "[tatami]\nlast_level = 14\n[tatami.players.regular]\nspread = 0.3\nskill_spread = 0.35"


@pytest.fixture(autouse=True)
def each_sample_made_once(monkeypatch):
    """Every run of tune makes the same boards, which is most of its time."""

    def sample(squares, gate, seed, _mapper, level):
        key = squares, gate.without, gate.max_tier, seed, level
        if key not in samples:
            samples[key] = sample_grades(squares, gate, seed, map, level)
        return samples[key]

    monkeypatch.setattr(tuning, "sample_grades", sample)


@pytest.mark.parametrize("adjust", ["boards", "clock"])
def test_tune_then_generate_then_levels_meets_the_goal(noguess, save, adjust):
    before = save(UNEQUAL, "players.toml")
    tuned = noguess(f"tatami tune --half-reach 12 --adjust {adjust} --config", before)
    config = save(tuned.out, "tuned.toml")
    made = noguess("tatami generate --level 1-14 --count 30 --seed 9 --config", config)
    levels = noguess("tatami levels --format jsonl --config", config, save(made.out)).results
    assert (tuned.status, made.status) == (0, 0)
    assert 0.42 <= levels[11]["reach_chance"] <= 0.58
    falls = [one["finish_chance"] - other["finish_chance"] for one, other in pairwise(levels)]
    assert min(falls) > -0.02 and max(falls) < 0.04 and sum(falls) > 0.08
    settings = list(tomllib.loads(tuned.out)["tatami"]["levels"].values())
    kept_clocks = [setting["clock"] for setting in settings] == list(range(200, 130, -5))
    assert (
        kept_clocks == all("difficulty" in setting for setting in settings) == (adjust == "boards")
    )
    givens = ["".join(result["givens"]) for result in made.results]
    assert all(3 * given.count(".") >= len(given) for given in givens)


def test_a_goal_out_of_reach_names_the_nearest_one(noguess, save, tmp_path):
    small = save("[tatami.levels]\n1-40 = { size = 6, mat = 3 }", "small.toml")
    ran = noguess("tatami tune --half-reach 40 --adjust boards --out t.toml --config", small)
    assert (ran.status, (tmp_path / "t.toml").exists()) == (1, False)
    assert "even with two thirds of the squares given" in ran.err
    nearest = int(ran.err.split()[-1])
    tune = "tatami tune --adjust boards --config small.toml --half-reach"
    assert [noguess(tune, nearest + more).status for more in (0, 1)] == [0, 1]
    for goal, advice in ((1, "every run gets to level 1"), (41, "within reach is level 40")):
        ran = noguess("tatami tune --adjust clock --half-reach", goal)
        assert (ran.status, ran.out, advice in ran.err) == (1, "", True)


def test_clocks_can_be_set_for_a_makers_own_boards(noguess, save):
    """One board a level, and levels 1 and 2 are to be finished with chances 2^(-1/3), 2^(-2/3)."""
    alike = "[tatami]\nlast_level = 3\nplayers.regular = { spread = 0.5, skill_spread = 0 }"
    board, short = made((6, 6, 3))[0], save(alike, "short.toml")
    unnamed = save([record(board, level, level=level) for level in (1, 2, 3)])
    ran = noguess("tatami tune --half-reach 3 --adjust clock --strict --config", short, unnamed)
    seconds = tatami.PLAYERS["regular"].estimate(tatami.grade(board)).seconds
    clocks = [level["clock"] for level in tomllib.loads(ran.out)["tatami"]["levels"].values()]
    assert clocks == pytest.approx([seconds * factor for factor in (1.5064, 1.1804, 1)], abs=0.7)


def test_other_targets_give_other_boards_and_ids(noguess):
    targets = ("", "--difficulty gentle", "--difficulty medium", "--tier 2")
    made = [noguess(f"tatami generate --count 3 {target}").results for target in targets]
    boards = [
        tatami.Board(result["mats"], result["givens"]) for results in made for result in results
    ]
    assert len({result["id"] for results in made for result in results}) == 12
    assert len({tuple(check.solution) for check in tatami.check_many(boards)}) == 12


@pytest.mark.parametrize("more", ["", "--difficulty 150-400", "--symmetry mirror"])
@pytest.mark.parametrize("tier", [1, 2, 3])
def test_extra_givens_leave_a_board_of_its_tier(noguess, tier, more):
    more = "--difficulty 20-120" if tier == 1 and "difficulty" in more else more
    ran = noguess(f"tatami generate --level 1 --tier {tier} --count 20 {more}")
    made = [tatami.Board(result["mats"], result["givens"]) for result in ran.results]
    assert Counter(tatami.check(board).tier for board in made) == {tier: 20}
    assert min(len(board.numbers) for board in made) >= 2 + 4


def test_a_clean_sample_bounds_the_failures(noguess, save):
    assert [rarer_than_one_in(count) for count in (30, 1000, 100_000)] == [10, 330, 33_000]
    clean = [record(board, index) for index, board in enumerate(made(count=600)[:100])]
    said = "none of 100 failed; if they are a random sample, fewer than 1 in 33 do (95%)"
    assert said in noguess("tatami check", save(clean)).err
    for spoilt in (record(AMBIGUOUS), {"mats": 1}):
        assert "none of" not in noguess("tatami check", save([*clean, spoilt])).err


def test_levels_say_when_their_chances_leave_boards_out(noguess, save):
    file = save([record(logic_board(), "a", level=5), record(AMBIGUOUS, "b", level=5)])
    assert (
        "leave out 1 failing board (ambiguous, wrong-size)." in noguess("tatami levels", file).out
    )
    assert noguess("tatami levels --format jsonl", file).results[0]["left_out"] == 1


DRAW = """
import { board, levels } from "./pack.mjs";
let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
for (const level of levels)
  for (let draw = 0; draw < 60; draw++) console.log(JSON.stringify(board(level, random)));
console.log(JSON.stringify(board("5", () => 0)));
try { board(6); } catch (error) { console.error(error.message); }
"""


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_boards_drawn_by_node_pass_with_their_stated_difficulty(noguess, save, tmp_path):
    shapes = {1: (6, 6, 3), 2: (6, 9, 3), 5: (8, 8, 4), None: (16, 16, 2), 3: (9, 9, 9)}
    packed = {level: made(shape, 3) for level, shape in shapes.items()}
    file = save(
        [
            record(board, f"{n}/{index}", level=n)
            for n in packed
            for index, board in enumerate(packed[n])
        ]
    )
    config = save(
        '[tatami.levels]\n2 = { size = "6x9", clock = 99.5 }\n3 = { size = 9, mat = 9 }', "c.toml"
    )
    assert (
        noguess("tatami pack --level 1-3,5,none --out pack.mjs --config", config, file).status == 0
    )
    assert "export function board(" in (tmp_path / "pack.d.mts").read_text()
    node = subprocess.run(
        ["node", save(DRAW, "draw.mjs")], capture_output=True, text=True, check=True
    )
    assert node.stderr == "the pack has no board for level 6\n"
    drawn, file = list(map(json.loads, node.stdout.splitlines())), save(node.stdout, "drawn.jsonl")
    assert noguess("tatami check --strict --expect-count 301 --config", config, file).status == 0
    graded = noguess("tatami grade --format jsonl --config", config, file).results
    seen = set()
    for entry, grade in zip(drawn, graded, strict=True):
        assert (entry["difficulty"], entry["clock"]) == (grade["difficulty"], grade["clock"])
        board = tatami.Board(entry["mats"], entry["givens"])
        assert tatami.fingerprint(board) == tatami.fingerprint(
            packed[entry["level"]][entry["index"]]
        )
        if entry["level"] == 5:
            seen.add(board)
            assert_each_follows(board, entry["hint_order"], entry["solution"])
    assert len(seen) > 50


def assert_each_follows(board, order, solution):
    """As one of the numbers of the lowest tier at that point."""
    ahead = NextRound(board, allowed_bits(()))
    for row, column in order:
        assert any((row, column) in opening.squares for opening in ahead.openings())
        ahead.write([(row, column, int(solution[row - 1][column - 1]))])
    assert ahead.board.givens == solution and len(order) == board.blanks


def test_a_pack_is_small_and_its_json_reads_back(noguess, save):
    boards = made(count=600)[:250]
    file = save([record(board, index, level=5) for index, board in enumerate(boards)])
    sizes = [
        len(noguess("tatami pack --level 5", path).out)
        for path in (file, save([record(boards[0], level=5)], "1"))
    ]
    assert sizes[1] + 40 * (sizes[0] - sizes[1]) < 900_000
    noguess("tatami pack --level 5 --out pack.json", file)
    assert noguess("tatami check --strict --expect-count 250 pack.json").status == 0


@pytest.mark.parametrize(
    ("spoilt", "status"),
    [(record(NEEDS_LINE_FILL, "b"), 1), (record(logic_board(), "b", level=1), 1), ({"id": "b"}, 2)],
)
def test_no_pack_is_written_unless_every_board_is_ok(noguess, save, tmp_path, spoilt, status):
    save("earlier", "pack.mjs")
    ran = noguess("tatami pack --out pack.mjs", save([record(logic_board()), spoilt]))
    assert ran.status == status and ran.err.startswith("b" if status == 1 else "input.jsonl:2")
    assert (tmp_path / "pack.mjs").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["input.jsonl", "pack.mjs"]


def test_pack_refuses_boards_that_miss_the_configs_difficulty(noguess, save):
    config = save(
        '[tatami]\nlast_level = 1\nlevels.1 = { size = 8, mat = 4, difficulty = "1-2" }', "c"
    )
    ran = noguess("tatami pack --config", config, save([record(logic_board(), level=1)]))
    assert (ran.status, ran.out) == (1, "")
    assert "but level 1 asks for 1 to 2" in ran.err


def tuned_levels(ran):
    return list(tomllib.loads(ran.out)["tatami"]["levels"].values())


def test_tuned_boards_never_get_easier_and_kept_levels_stay(noguess, save):
    tune = f"tatami tune --half-reach 12 --adjust boards --config {save(UNEQUAL, 'players.toml')}"
    free, kept = noguess(tune), noguess(f"{tune} --keep 1-4")
    assert [level["extra_givens"] for level in tuned_levels(kept)[:4]] == [4, 3, 2, 1]
    assert ["difficulty" in level for level in tuned_levels(kept)] == [False] * 4 + [True] * 10
    for levels in (tuned_levels(free)[:4], tuned_levels(free)[4:], tuned_levels(kept)[4:]):
        order = [
            (int(level["difficulty"].split("-")[0]), -level["extra_givens"]) for level in levels
        ]
        assert all(list(figures) == sorted(figures) for figures in zip(*order, strict=True))
    assert "get easier" not in free.err + kept.err


def test_tune_says_which_levels_it_made_harder(noguess, save):
    config = save("[tatami]\nlast_level = 4\n[tatami.levels]\n1-4 = { clock = 45 }", "short.toml")
    ran = noguess("tatami tune --half-reach 4 --adjust boards --player expert --config", config)
    ratios = []
    for number, level in enumerate(tuned_levels(ran), 1):
        before = tatami.grade_many(tatami.generate(tatami.SCHEDULE[number], 200))
        after = mean(map(int, level["difficulty"].split("-")))
        ratios.append(after / median(grade.difficulty for _, grade in before))
    assert [ratio > 1.15 for ratio in ratios] == [False, False, True, True]
    assert "Harder than they were: levels 3–4. Level 3's median difficulty goes from" in ran.err


def test_tune_honours_the_gates_tier(noguess, save):
    config = save("[tatami]\nlast_level = 4\n[tatami.levels]\n1-4 = { clock = 110 }", "short.toml")
    tuned = save(
        noguess("tatami tune --half-reach 4 --adjust boards --max-tier 1 --config", config).out,
        "t.toml",
    )
    made = noguess("tatami generate --level 1-4 --count 40 --config", tuned)
    checked = noguess("tatami check --format jsonl", save(made.out)).results
    assert [result["tier"] for result in checked] == [1] * 160
    reach = noguess("tatami levels --format jsonl input.jsonl --config", tuned).results[3][
        "reach_chance"
    ]
    assert 0.42 <= reach <= 0.58


def test_clocks_grow_only_if_the_goal_needs_it_and_then_it_is_said(noguess, save):
    easy, hard = (
        next(tatami.generate(tatami.Level(6, 6, 3, difficulty=band)))
        for band in ((20, 40), (400, 600))
    )
    file = save(
        [record(board, level, level=level) for level, board in enumerate((easy, hard, hard), 1)]
    )
    tune = f"tatami tune {file} --half-reach 3 --adjust clock --config short.toml"
    save("[tatami]\nlast_level = 3\n[tatami.levels]\n1 = { clock = 75 }", "short.toml")
    free, kept = noguess(tune), noguess(f"{tune} --keep 1")
    clocks = [level["clock"] for level in tuned_levels(free)]
    assert clocks == sorted(clocks, reverse=True) and "about 50%" in free.err
    first, second, _ = (level["clock"] for level in tuned_levels(kept))
    assert first == 75 < second and "The clock grows at level 2, as the goal or" in kept.err


def test_a_board_of_the_wrong_size_sets_no_clock(noguess, save):
    config, boards = (
        save("[tatami]\nlast_level = 6", "short.toml"),
        [record(made()[0], "a", level=5)],
    )
    tune = f"tatami tune --half-reach 6 --adjust clock --config {config} input.jsonl"
    save(boards)
    without = noguess(tune)
    save([*boards, record(made((6, 6, 3))[0], "b", level=6)])
    assert noguess(tune).out == without.out


def test_levels_between_kept_ones_stay_as_hard_as_they(noguess, save):
    config = save("[tatami]\nlast_level = 10", "short.toml")
    ran = noguess("tatami tune --half-reach 6 --adjust boards --keep 6,9 --config", config)
    assert ran.status == 0 and "get easier" not in ran.err


def test_tune_refuses_levels_whose_boards_would_fail_its_gate(noguess, save):
    config = save('[tatami.levels]\n8-9 = { needs = "line-fill" }', "stuck.toml")
    ran = noguess("tatami tune --half-reach 8 --adjust clock --config", config)
    assert (ran.status, "stuck boards at levels 8–9, which fail" in ran.err) == (2, True)
