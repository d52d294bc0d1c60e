"""From a curve to a pack."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from samples import DEAL, NEVER_AFTER_AN_ADD

import pairs_logic as pairs
from noguess.configuration import parse

EASY = '[pairs.levels]\n1-2 = { difficulty = "19-25" }'
RAMP = "[pairs.levels]\n1-2 = { win_rate = { from = 0.75, to = 0.6 } }"
AUDIENCE = """
[pairs.audience]
fitted_to = 900
win_rate = { base = -2.4, weights = { regular = 4 }, margin = 0.05 }
"""
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="no Node.js")


def targets(levels):
    return parse({"pairs": {"levels": levels}}).deal_targets


def test_a_ramp_is_a_straight_line_of_bands():
    wins = targets({"1-30": {"win_rate": {"from": 0.98, "to": 0.4}}})
    assert [wins[level].win_rate for level in (1, 11, 30)] == [
        (0.93, 1),
        (0.73, 0.83),
        (0.35, 0.45),
    ]
    ramp = {"from": 40, "to": 70}
    assert targets({"2,3,5": {"difficulty": ramp}})[3].difficulty == (47, 53)
    inside, beside = {"difficulty": ramp | {"within": 5}}, {"difficulty": ramp, "within": 5}
    assert {targets({"1-4": entry})[4].difficulty for entry in (inside, beside)} == {(65, 75)}
    shared = targets({"player": "expert", "1": {"adds": 3}, "2": {"player": "novice"}})
    assert [target.player for target in shared.values()] == ["expert", "novice"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (
            "1-3 = { win_rate = { from = 85, to = 50 } }",
            "win_rate.from: expected a number from 0 to 1",
        ),
        (
            "1-3 = { win_rate = { from = 0.8 } }",
            "win_rate.to: expected a number from 0 to 1, but it is",
        ),
        ("1-3 = { win_rate = { form = 0.8, to = 0.5 } }", "did you mean from?"),
        ("3 = { difficulty = { from = 40, to = 50 } }", "a ramp needs a range of levels"),
        ('1-3 = { win_rate = "0.5-0.6", within = 0.1 }', "put it in a ramp"),
        ('1 = { win_rate = "0.5-0.6", player = "kid" }', "'kid' isn't one of random"),
        ('1 = { win_rate = "0.5-0.6", player = "audience" }', "none is fitted"),
    ],
)
def test_a_target_that_cant_be_used_is_refused(noguess, save, entry, said):
    config = save(f"[pairs.levels]\n{entry}", "c.toml")
    ran = noguess("pairs check --config", config, save([{"rows": DEAL, "level": 1}]))
    assert (ran.status, said in ran.err) == (2, True), ran.err


def test_a_deal_off_its_target_fails_everywhere(noguess, save, no_charts):
    config, deals = save(EASY, "c.toml"), save([{"id": "hard", "rows": DEAL, "level": 1}])
    ran = noguess("pairs check --format jsonl --config", config, deals)
    (result,) = ran.results
    assert (ran.status, result["ok"], result["min_adds"]) == (1, False, 1)
    assert result["difficulty_target"] == [19, 25] and result["difficulty_interval"][0] > 30
    for command in ("check", "levels --plays 20"):
        ran = noguess(f"pairs {command} --strict --config", config, deals)
        assert (ran.status, "a target for level 2, but there is no deal" in ran.err) == (2, True)
    assert noguess("pairs pack --out p.mjs --config", config, deals).status == 1
    assert not Path("p.mjs").exists()
    assert "1 of 1 deal fails" in noguess("report --plays 20 --out r --config", config, deals).err
    old = save([{"rows": DEAL, "level": 3}], "old.jsonl")
    whole = noguess("diff --format jsonl --config", config, old, deals).results[-1]
    assert (whole["failures_old"], whole["failures_new"], whole["ok"]) == (0, 1, False)


def test_generate_aims_at_the_audience_and_check_agrees(noguess, save):
    config = save(f'{RAMP}\nplayer = "audience"\n{AUDIENCE}', "c.toml")
    deals = save(noguess("pairs generate --level 1-2 --config", config).out)
    scores = noguess("pairs score --format jsonl --player audience --config", config, deals).results
    first, second = (score["players"]["audience"]["win_rate"] for score in scores)
    assert 0.7 <= first <= 0.8 and 0.55 <= second <= 0.65
    assert noguess("pairs check --strict --seed 7 --config", config, deals).status == 0
    # To make this audience win 75%, regular must win about 87%.
    assert noguess("pairs check --config", save(RAMP, "regular.toml"), deals).status == 1


def test_levels_with_gaps_claim_no_reach(noguess, save):
    deals = save([{"rows": DEAL, "level": level} for level in (1, 30)])
    said = noguess("pairs levels --plays 50", deals).out
    assert "Level 2 has no deal that passes, so how many runs get past it is unknown." in said
    assert "The novice player starves from level 1" in said


@needs_node
@pytest.mark.parametrize(
    "rules",
    ["", "columns = 7\nrows = 4\ncopies_start = 'new-row'", "unlimited_adds = true\nmax_rows = 14"],
)
def test_deals_drawn_from_a_pack_replay_to_a_clear(noguess, save, rules):
    config = save(f"[pairs.rules]\n{rules}", "c.toml")
    made = noguess("pairs generate --level 1-2 --count 2 --config", config).results
    made.append({"rows": ["1.9"], "hints_left": 0})
    assert (
        noguess("pairs pack --level 1-2,none --out pack.mjs --config", config, save(made)).status
        == 0
    )
    assert "export function deal(" in Path("pack.d.mts").read_text()
    script = """
        import { deal, dealAt } from "./pack.mjs";
        let state = 1;
        const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
        const drawn = Array.from({ length: 6000 }, () => dealAt(1, 0, random).rows.join());
        const few = Array.from({ length: 30 }, (_, index) => deal(1 + (index % 2), random));
        console.log(JSON.stringify([new Set(drawn).size, [dealAt(2, 3), dealAt(null, 0), ...few]]));
    """
    printed = subprocess.check_output(["node", "--input-type=module", "-e", script])
    copies, drawn = json.loads(printed)
    assert copies == 384
    assert (drawn[0]["rows"], drawn[0]["adds_left"]) == (made[3]["rows"], made[3].get("adds_left"))
    assert (drawn[1]["rows"], drawn[1]["hints_left"]) == (["1.9"], 0)
    ran = noguess("pairs replay --strict --format jsonl --config", config, save(drawn))
    assert (ran.status, {result["status"] for result in ran.results}) == (0, {"cleared"})


def test_a_json_pack_reads_back(noguess, save):
    deals = save([{"id": "a", "rows": DEAL, "level": 1}])
    assert noguess("pairs pack --out pack.json", deals).status == 0
    assert noguess("pairs check --strict pack.json").status == 0
    (result,) = noguess("pairs replay --format jsonl pack.json").results
    assert (result["id"], result["status"]) == ("a", "cleared")
    assert "these are Pairs deals, not boards" in noguess("tatami pack", deals).err


def test_a_score_table_has_a_row_for_each_deal_and_then_sums_up(noguess, save):
    deals = save([{"id": f"d{seed}", "rows": pairs.deal(seed).rows} for seed in range(3)])
    table, summary, _ = noguess("pairs score --plays 50", deals).out.split("\n\n")
    results = noguess("pairs score --plays 50 --format jsonl", deals).results
    assert (len(table.splitlines()), len(results[0]["players"])) == (2 + 3, 6)
    hardest = max(results, key=lambda result: result["difficulty"])
    assert f"difficulty {sum(result['difficulty'] for result in results) / 3:.1f}" in summary
    assert f"for regular, by these plays: {hardest['id']} ({hardest['difficulty']:.1f})" in summary


def test_a_row_cap_doesnt_look_safer_than_it_is(noguess, save):
    deal = pairs.deal(0)
    ran = noguess(
        "pairs compare --vary max_rows=20,12 --plays 2 --player regular --format jsonl",
        save([{"rows": deal.rows}]),
    )
    for result, plain_farming in zip(ran.results, (3850, 2900), strict=True):
        assert plain_farming <= result["best_score"] <= result["score_bound"]


def test_hint_names_the_losing_pairs(noguess, save):
    config = save('[pairs.rules]\nhint_shows = "first"', "c.toml")
    deals = save([{"rows": ["236965419", "125"], "adds_left": 1}])
    (result,) = noguess("pairs hint --format jsonl --config", config, deals).results
    assert (result["losing"], result["shown"]) == (["r1c1-r2c2", "r1c8-r1c9"], "r1c1-r2c2")
    assert "shows r1c1-r2c2, which loses" in noguess("pairs hint --config", config, deals).out
    assert "couldn't tell" in noguess("pairs hint --budget 1", save([{"rows": DEAL}])).out


def test_wins_with_too_few_adds_are_questioned(noguess, save):
    deals = save([{"id": seed, "rows": pairs.deal(seed).rows} for seed in range(20)])
    rows = [f"{play % 20},{int(play % 3 > 0)},{play % 3 * (play % 2)}" for play in range(240)]
    log = save("\n".join(["id,won,adds", *rows]), "log.csv")
    refused = noguess("pairs calibrate --plays 9 --log", log, deals)
    assert (refused.status, refused.out) == (2, "")
    assert "won with fewer adds than the deal" in refused.err and "80 rows of" in refused.err
    told = noguess(
        "pairs calibrate --plays 9 --strict --log-columns adds_left=adds --log", log, deals
    )
    # Every row is read now. The wins have nothing to do with the deals, so the fit is refused.
    assert "fitted to 240 plays" in told.err and "fewer adds" not in told.err
    assert (told.status, told.out) == (1, "")
    assert "no better than chance. Log each game's moves" in told.err


def test_a_target_that_the_fit_cant_vouch_for_is_warned_of(noguess, save):
    deals = save([{"rows": DEAL, "level": level} for level in (1, 2)])
    seen = f'{RAMP}\nplayer = "audience"\n{AUDIENCE}predicted_wins = [0.4, 0.62]'
    ran = noguess("pairs check --strict --config", save(seen, "seen.toml"), deals)
    assert ran.status == 2 and "no better than a guess" not in ran.err
    assert "the target at level 1 is outside the 40% to 62% of wins" in ran.err
    noisy = seen.replace("margin = 0.05", "margin = 0.05, error = 0.1, error_of_mean = 0.1")
    ran = noguess("pairs check --config", save(noisy, "noisy.toml"), deals)
    assert "no better than a guess" in ran.err


def test_the_audiences_interval_has_the_fits_error(noguess, save):
    config = save(f'{RAMP}\nplayer = "audience"\n{AUDIENCE}'.replace("0.05", "0.2"), "c.toml")
    deals = save([{"rows": DEAL, "level": 2}])
    (result,) = noguess("pairs check --format jsonl --config", config, deals).results
    low, high = result["win_rate_interval"]
    assert 0.2 < (high - low) / 2 < 0.21


def test_a_flag_that_overrules_a_target_is_warned_of(noguess, save):
    config = save("[pairs.levels]\n1 = { squares = 29 }\n2 = { squares = 31 }", "c.toml")
    ran = noguess("pairs generate --level 1-3 --squares 31 --config", config)
    assert "overrules the target at level 1, so" in ran.err


def test_a_level_that_is_never_won_has_no_tries(noguess, save):
    config = save("[pairs.rules]\nretry_lost_level = true", "c.toml")
    # It can be cleared, but not by a player who opens with an add.
    config = save(f"{Path(config).read_text()}\n[pairs.players.rash]\nopening_adds = 1", "c.toml")
    never = {"rows": NEVER_AFTER_AN_ADD, "adds_left": 1, "level": 2}
    deals = save([{"rows": ["11"], "level": 1}, never])
    ran = noguess("pairs levels --plays 9 --player rash --format jsonl --config", config, deals)
    assert [level["players"]["rash"]["tries"] for level in ran.results] == [1, None]
    assert "It never won at level 2" in ran.err and "hadn't won level 2 after" in ran.err
