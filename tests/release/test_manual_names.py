"""The names that the manual of the last release (3bc4045) shows still work.

This checks that they are there, through public calls and commands only. Other tests check values.
"""

import json
import re
from pathlib import Path

import pytest

import pairs_logic as pairs
import tatami_logic as tatami

HERE = Path(__file__).parent
BOARD = tatami.Board(mats=["AAABCD", "EEEBCD", "FFFBCD"], givens=["1...2.", "......", ".3...1"])
STUCK = tatami.Board(["ABCDEF"] * 3, [".....1", "1.....", "2..3.."])
MODEL = tatami.PLAYERS["regular"]
SCHEDULE = {level: tatami.SCHEDULE[level] for level in (1, 2)}
POSITION = pairs.Position.of(rows=["19.2.8..3", "7...5"], adds_left=2, hints_left=1)
PLAYER = pairs.PLAYERS["regular"]


def assert_has(value, kind, attributes=""):
    assert isinstance(value, kind)
    assert [name for name in attributes.split() if not hasattr(value, name)] == []


def test_tatami_checks():
    checked = tatami.check(board=BOARD, without=["run-spacing"], budget=1000)
    assert_has(checked, tatami.Check, "verdict tier solution solutions candidates needs reason")
    (one,) = tatami.check_many(boards=[BOARD], jobs=1, without=[], budget=1000)
    assert one.tier == 2
    stuck = tatami.check(STUCK, beyond=True)
    assert stuck.beyond == "line-fill"
    assert_has(stuck.stalled, tatami.Board)
    gate = tatami.Gate(schedule=tatami.SCHEDULE, max_tier=3, allow="line-fill", without=[])
    for board in (BOARD, tatami.check(BOARD)):
        ruling = gate.judge(board=board, level=None, solution=checked.solution)
        assert_has(ruling, tatami.Ruling, "reason")
        assert ruling.ok
    with pytest.raises(tatami.BoardError):
        tatami.Board(["AA", "AB"], ["..", ".."])


def test_tatami_proofs():
    proof = tatami.explain(board=BOARD, all_steps=True, without=[], budget=1000)
    assert_has(proof, tatami.Proof, "steps")
    assert "<svg" in proof.svg(step=0)
    step = tatami.explain(BOARD, max_numbers=1).steps[-1]
    assert step.place and step.sentence and step.label
    assert_has(step.reasoning, tatami.Reasoning, "sentence technique squares")
    longer = tatami.explain(STUCK, beyond=True)
    assert_has(longer, tatami.Proof, "beyond beyond_steps longest_chain")
    for either in (longer, longer.to_dict()):
        verified = tatami.verify(proof=either, allow="line-fill", without=[])
        assert_has(verified, tatami.Verification, "reason step")
        assert verified.ok


def test_tatami_hints_and_reviews():
    hint = tatami.hint(board=BOARD, entries=[(1, 6, 3)], without=[], budget=1000)
    assert_has(hint, tatami.Hint, "next sentence openings wrong why_wrong text")
    deep = tatami.hint(tatami.check(STUCK).stalled, beyond=True)
    assert deep.deduction and tatami.draw(STUCK, deep.shown, marked=deep.marked)
    entries = [tatami.Entry(1, 6, 2, remove=True), tatami.Entry(1, 6, 3, rule="mine"), (1, 2, 2)]
    review = tatami.review(board=BOARD, entries=entries, without=[], budget=1000)
    assert_has(review, tatami.Review, "kinds ok fault rule reason hinted")
    (order,) = tatami.hint_orders(boards=[STUCK], allow="line-fill", without=[])
    assert len(order) == 14


def test_tatami_grades_and_times():
    grade = tatami.grade(board=STUCK, allow="line-fill", without=[])
    assert_has(grade, tatami.Grade, "difficulty band scaled_difficulty scaled_band rounds passes")
    assert_has(grade, tatami.Grade, "difficulty_as_written techniques bottlenecks")
    assert tatami.grade(STUCK) is None
    estimate = MODEL.estimate(grade=grade)
    assert_has(estimate, tatami.Estimate, "seconds interval")
    assert 0 < estimate.finish_chance(clock=60) < 1
    ((checked, graded),) = tatami.grade_many(boards=[BOARD], allow="line-fill", without=[])
    curve = tatami.Curve(schedule=SCHEDULE, model=MODEL, whole_set=True)
    curve.add("a", 1, checked, graded)
    assert_has(next(iter(curve.levels())), tatami.LevelSummary)


def test_tatami_calibration():
    grades = map(tatami.grade, tatami.generate(tatami.SCHEDULE[1], 35))
    plays = [
        tatami.Play(grade, 40 + index, tatami.Outcome("finished"), player="me", level=1)
        for index, grade in enumerate(grades)
    ]
    fitted = tatami.calibrate(plays)
    assert_has(fitted, tatami.Calibration)
    assert fitted.model.estimate(plays[0].grade).seconds > 0


@pytest.mark.parametrize("tune", [tatami.tune_boards, tatami.tune_clocks])
def test_tatami_tuning(tune):
    levels = {level: tatami.Level(6, 6, 3, clock=150) for level in range(1, 4)}
    tuning = tune(half_reach=3, model=MODEL, schedule=levels, keep=[1], max_tier=3)
    assert_has(tuning, tatami.Tuning, "schedule finish_chances reach_chances harder out_of_order")


def test_tatami_goal_out_of_reach():
    levels = {level: tatami.Level(6, 6, 3, clock=5) for level in range(1, 4)}
    with pytest.raises(tatami.UnreachableGoal) as raised:
        tatami.tune_boards(3, MODEL, levels)
    assert_has(raised.value, tatami.UnreachableGoal, "nearest")


def test_tatami_making():
    level = tatami.SCHEDULE[1]
    (board,) = tatami.generate(
        level=level, count=1, seed=1, max_tier=3, teach="mat-place", symmetry="half-turn"
    )
    assert next(tatami.generate(level, rooms=[board.room], without=[])).mats == board.mats
    assert_has(next(tatami.generate(level, unique_only=True)), tatami.Board)
    expert = next(tatami.generate(tatami.Level(6, 6, 3, needs="line-fill")))
    assert tatami.check(expert).verdict == "stuck"
    with pytest.raises(tatami.UnreachableTarget):
        next(tatami.generate(tatami.Level(2, 2, 2, tier=3)))
    mended = tatami.repair(board=STUCK, max_tier=3, allow=None, without=[], budget=100_000)
    assert_has(mended, tatami.Repair, "board added removed proven")
    assert tatami.fingerprint(board=BOARD) != tatami.fingerprint(STUCK)
    assert "+---+" in tatami.draw(board=BOARD) and "<svg" in tatami.svg(board=BOARD)


def test_values_print_and_draw_in_a_notebook():
    for value in (BOARD, tatami.check(BOARD), tatami.explain(BOARD), tatami.hint(BOARD), POSITION):
        assert " object at " not in str(value)
        drawings = [name for name in ("_repr_html_", "_repr_svg_") if hasattr(value, name)]
        assert any("<svg" in getattr(value, name)() for name in drawings)


def test_pairs_games():
    rules = pairs.Rules(copies_start="new-row")
    game = pairs.Game(position=pairs.Position.of(["19.2.8..3", "7...5"], rules=rules))
    assert_has(game, pairs.Game, "status score rows adds_left")
    assert game.pairs()[0].connection == "adjacent" and game.hint() in game.pairs()
    game.play(move="r1c1-r1c2")
    with pytest.raises(pairs.IllegalMove):
        game.play("r1c1-r1c2")
    with pytest.raises(pairs.DealError):
        pairs.Position.of(["12?"])
    game, reason = pairs.replay(position=POSITION, moves=["r1c1-r1c4"])
    assert game.status == "open" and reason
    assert_has(pairs.deal(seed=1), pairs.Position)
    assert pairs.look(position=POSITION)
    assert pairs.connection_graph(position=POSITION).number_of_edges() == 3
    assert (
        "opening pair"
        in pairs.hardships(position=pairs.Position.of(["123412342", "341234131", "212341242"]))[-1]
    )
    found = pairs.find_rules(games=[pairs.LoggedGame(POSITION, ["r1c1-r1c2"])])
    assert_has(found, pairs.FoundRules, "fitting unexplained")


def test_pairs_searches():
    for line in (pairs.solve(position=POSITION), *pairs.solve_many(positions=[POSITION])):
        assert_has(line, pairs.Solution, "moves score min_adds proven reason")
    checked = pairs.check(position=POSITION, target=pairs.Target(win_rate=(0.5, 1)), deals=2)
    assert_has(checked, pairs.Check, "ok reason line misses figures")
    assert_has(pairs.losing_pairs(position=POSITION), pairs.LosingPairs, "losing undecided")
    review = pairs.review(position=POSITION, moves=["r1c1-r1c2"])
    assert_has(review, pairs.Review, "winnable fatal_move lost_between instead proven")
    best = pairs.best_score(position=pairs.Position.of(["55"], 0))
    assert_has(best, pairs.BestScore, "moves score bound proven")
    (made,) = pairs.generate(
        count=1, squares=18, opening_pairs=(1, 20), win_rate=(0, 1), difficulty=(0, 100)
    )
    assert_has(made, pairs.Position)
    with pytest.raises(pairs.UnreachableTarget):
        next(pairs.generate(squares=4, opening_pairs=(50, 60)))


def test_pairs_simulations():
    score = pairs.score(position=POSITION)
    assert_has(pairs.pool(scores=[score, score]), pairs.Score, "difficulty band players")
    assert_has(score.players["random"].win_rate, pairs.Estimate, "value low high")
    assert pairs.simulate(position=POSITION, player=PLAYER).dtype.names
    stages = list(pairs.play_series(levels=[[POSITION]] * 2, player=PLAYER))
    assert_has(stages[1], pairs.Stage)
    assert pairs.hint_economy(stages=stages) is not None
    set_ups = [[(POSITION, PLAYER), (POSITION, pairs.PLAYERS["novice"])]]
    for trials in (map(pairs.trial, set_ups), pairs.series_trials(levels=[set_ups])):
        _, other = pairs.compare(trials)
        assert_has(other, pairs.Comparison)


def test_pairs_audience():
    scores = {seed: pairs.score(pairs.deal(seed), plays=10) for seed in range(20)}
    assert "novice" in pairs.agreement(scores=list(scores.values()))
    plays = [pairs.LoggedPlay(seed, won) for seed in scores for won in [True, False] * 5]
    fitted = pairs.calibrate(plays=plays, scores=scores)
    assert_has(fitted, pairs.Calibration)
    assert fitted.audience.predict(scores[0])
    player = pairs.FittedPlayer(fitted.audience, pairs.PLAYERS)
    assert pairs.check(POSITION, pairs.Target(win_rate=(0, 1), player=player)).ok


READING = "--columns --marks --game --input-format --encoding --strict --config --out"
TATAMI = f"{READING} --skip-other-game --without --max-tier --allow --jobs"
PAIRS = f"{READING} --skip-other-game --trailing-blanks --jobs"
FLAGS = {
    "convert": f"{READING} --trailing-blanks --drawn --format",
    "config": "--config --without",
    "diff": f"{READING} --tolerance --whole-set --without --max-tier --allow --format",
    "report": f"{READING} --baseline --expect-count --whole-set --without --max-tier --allow",
    "tatami check": f"{TATAMI} --format --expect-count --beyond --budget",
    "tatami explain": f"{TATAMI} --format --id --next --all-steps --beyond --budget",
    "tatami verify": f"{TATAMI} --format",
    "tatami review": f"{TATAMI} --format --budget",
    "tatami grade": f"{TATAMI} --format --player --min-finish-chance",
    "tatami levels": f"{TATAMI} --format --player --whole-set",
    "tatami generate": "--level --count --seed --tier --difficulty --needs --teach --symmetry "
    "--mats-from --unique-only --without --max-tier --allow --config --out",
    "tatami repair": f"{TATAMI} --format --budget",
    "tatami calibrate": f"{TATAMI} --log --log-columns",
    "tatami tune": f"{TATAMI} --half-reach --adjust --keep --player",
    "tatami pack": f"{TATAMI} --explain-hints",
    "pairs replay": f"{PAIRS} --format --find-rules",
    "pairs check": f"{PAIRS} --format",
    "pairs hint": f"{PAIRS} --format",
    "pairs solve": f"{PAIRS} --format --for --budget",
    "pairs review": f"{PAIRS} --format",
    "pairs score": f"{PAIRS} --format --player --plays",
    "pairs levels": f"{PAIRS} --format --player",
    "pairs compare": f"{PAIRS} --format --vary --player",
    "pairs generate": "--level --count --squares --opening-pairs --win-rate --difficulty --player "
    "--config --out",
    "pairs calibrate": f"{PAIRS} --log --log-columns",
    "pairs pack": PAIRS,
}


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_its_flags(noguess, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "200")  # a narrow terminal cuts long flags short
    ran = noguess(command, "--help")
    assert ran.status == 0
    assert set(FLAGS[command].split()) <= set(re.findall(r"--[a-z-]+", ran.out))


# As in the manual, a key marked * has a twin that ends in _interval.
PROOF = "id level format_version mats givens without verdict steps reason"
CHECK = "id level ok verdict tier solution solutions candidates needs needs_assumed reason"
REPLAY = "id level status score rows adds_left reason"
PERFORMANCE = "win_rate* adds_used* hints_used* score* out_of_hints*"
TARGETS = "difficulty_target win_rate_target target_player"
KEYS = {
    "tatami check boards.jsonl": CHECK,
    "tatami check stuck.jsonl --beyond": f"{CHECK} beyond",
    "tatami check stuck.jsonl --allow line-fill": f"{CHECK} beyond",
    "tatami check invalid.jsonl": "id level ok verdict reason",
    "tatami explain boards.jsonl": PROOF,
    "tatami explain boards.jsonl --next": f"{PROOF} next wrong openings sentence why_wrong",
    "tatami explain stuck.jsonl --beyond": f"{PROOF} beyond beyond_steps longest_chain",
    "tatami verify proofs.jsonl": "id level ok step reason",
    "tatami review solves.jsonl": "id level ok kinds fault rule reason counterexample verdict "
    "left numbers hinted",
    "tatami grade boards.jsonl": "id level ok verdict tier difficulty band rounds techniques "
    "bottlenecks seconds* clock finish_chance player time_model reason scaled_difficulty "
    "scaled_band shape leans_on_assumed difficulty_as_written",
    "tatami grade stuck.jsonl --allow line-fill": "beyond passes",
    "tatami levels boards.jsonl": "level boards verdicts tiers difficulty change clock seconds* "
    "tapping_seconds finish_chance reach_chance end_chance player time_model flags repeats "
    "left_out band scaled_difficulty scaled_band shapes",
    "tatami generate --level 1": "id level mats givens",
    "tatami repair stuck.jsonl": "id level mats givens was added removed proven reason",
    "convert solves.jsonl": "id level mats givens solution entries entries_in_order",
    "convert narrow.jsonl": "id level rows columns adds_left hints_left moves",
    "pairs generate --level 1": "id level rows adds_left hints_left",
    "pairs replay narrow.jsonl": f"{REPLAY} columns",
    "pairs check deals.jsonl --config targets.toml": "id level ok reason min_adds proven "
    f"difficulty* win_rate* squares opening_pairs adds {TARGETS} plays simulated",
    "pairs hint deals.jsonl": f"{REPLAY} pairs connections at_once alone best min_adds proven "
    "losing undecided",
    "pairs hint deals.jsonl --config targets.toml": "shown",
    "pairs solve deals.jsonl": "id level rows adds_left moves score min_adds proven reason",
    "pairs solve deals.jsonl --for score": "id level rows adds_left moves score score_bound "
    "clears proven reason",
    "pairs review narrow.jsonl": "id level status winnable fatal_move lost_between instead "
    "proven reason rows adds_left",
    "pairs score deals.jsonl": "id level difficulty* band min_adds proven reason hardships plays "
    "simulated players",
    "pairs levels deals.jsonl --config targets.toml": "level deals difficulty* band simulated "
    f"reach_chance* hints_in_hand* players {TARGETS}",
    "pairs compare deals.jsonl --vary add_when=any-time,no-pair --player regular": "setting value "
    "player baseline deals simulated win_rate* adds_used* hints_used* score* win_rate_difference* "
    "adds_used_difference* hints_used_difference* score_difference* plays best_score score_bound",
    "diff boards.jsonl boards.jsonl": "game level scope ok reason records_old records_new "
    "failures_old failures_new difficulty_old difficulty_new chance_old chance_new "
    "failure_rate_change* difficulty_change* difficulty_moved chance_change* answer doubt "
    "records_needed failures_moved chance_moved",
}
TARGETS_CONFIG = """
[pairs.rules]
hint_shows = "first"

[pairs.levels]
1 = { win_rate = "0-1", difficulty = "0-100", squares = 14, opening_pairs = "1-8", adds = 2 }
"""


@pytest.fixture
def files(save):
    board = {"id": "a", "mats": BOARD.mats, "givens": BOARD.givens}
    solve = {"solution": ["123123", "312312", "231231"], "entries": [[1, 6, 3]]}
    packed = json.loads((HERE / "3bc4045/stored/pack.json").read_text("utf-8"))["boards"]
    keys = ("id", "level", "mats", "givens")
    save([{key: record[key] for key in keys} for record in packed], "boards.jsonl")
    save([board | solve], "solves.jsonl")
    save([{"mats": STUCK.mats, "givens": STUCK.givens}], "stuck.jsonl")
    save([{"mats": ["AA", "AB"], "givens": ["..", ".."]}], "invalid.jsonl")
    save([tatami.explain(BOARD).to_dict()], "proofs.jsonl")
    save([{"level": 1, "rows": ["19.2.8..3", "7...5"], "adds_left": 2}], "deals.jsonl")
    narrow = {"rows": ["12345", "54321"], "columns": 5, "adds_left": 5, "hints_left": 1}
    save([narrow | {"moves": ["r1c3-r2c3"]}], "narrow.jsonl")
    save(TARGETS_CONFIG, "targets.toml")


def missing(keys, result):
    names = [key.removesuffix("*") for key in keys.split()]
    names += [key.replace("*", "_interval") for key in keys.split() if key.endswith("*")]
    return [name for name in names if name not in result]


@pytest.mark.parametrize("command", KEYS)
def test_a_result_has_its_keys(noguess, files, command):
    ran = noguess(command, "--format", "jsonl")
    assert ran.results, ran.err
    assert missing(KEYS[command], ran.results[0]) == []


@pytest.mark.parametrize(
    ("command", "keys"),
    [("score", PERFORMANCE), ("levels", f"{PERFORMANCE} reach_chance* hints_in_hand* tries*")],
)
def test_a_players_result_has_its_keys(noguess, files, command, keys):
    (result,) = noguess(f"pairs {command} deals.jsonl --format jsonl").results
    assert missing(keys, result["players"]["regular"]) == []


def test_a_step_of_a_proof_has_its_keys(noguess, files):
    proof = noguess("tatami explain boards.jsonl --format jsonl").results[0]
    assert missing("technique text place remove rests_on tier", proof["steps"][0]) == []


def test_a_report_has_its_files_and_keys(noguess, files, no_charts):
    assert noguess("report boards.jsonl deals.jsonl --plays 10 --out report").status == 0
    written = {path.name for path in Path("report").iterdir()}
    assert missing("index.html summary.md results.json tatami.csv pairs.csv", written) == []
    results = json.loads(Path("report/results.json").read_text("utf-8"))
    keys = (
        "format_version tatami pairs invalid tatami_levels pairs_series pairs_levels pairs_tips "
        "pairs_early_adds pairs_farming changes findings assumptions config gate"
    )
    assert missing(keys, results) == []
    assert "commands" in results["findings"][0]


def test_json_packs_have_their_keys(noguess, files, save):
    config = save("[tatami]\nlast_level = 2\n", "game.toml")
    noguess("tatami pack boards.jsonl --explain-hints --out boards.json --config", config)
    noguess("pairs pack deals.jsonl --out deals.json")
    boards, deals = (
        json.loads(Path(name).read_text("utf-8")) for name in ("boards.json", "deals.json")
    )
    assert boards["format_version"] == deals["format_version"] == 1
    board = boards["boards"][0]
    assert missing("id level mats givens solution clock difficulty hint_order hints", board) == []
    assert missing("row column number technique rests_on sentence", board["hints"][0]) == []
    assert missing("level rows moves", deals["deals"][0]) == []
