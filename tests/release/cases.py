"""The commands whose results are pinned for each release, by the name of the result's file.

They run among the files that this release and the earlier ones stored.
"""


def in_both_formats(commands):
    return {
        f"{name}.{form}": f"{command} --format {form}"
        for name, command in commands.items()
        for form in ("jsonl", "csv")
    }


FIRST = in_both_formats(
    {
        "check": "tatami check boards.jsonl",
        "check-narrow": "tatami check boards.jsonl --without mat-supply --max-tier 2 --budget 0",
        "explain": "tatami explain small.jsonl",
        "explain-next": "tatami explain --next small.jsonl",
        "verify": "tatami verify proofs.jsonl",
        "grade": "tatami grade boards.jsonl --min-finish-chance 0.5",
        "levels": "tatami levels boards.jsonl",
        "generate": "tatami generate --level 1,5 --count 3 --seed 7",
        "repair": "tatami repair small.jsonl",
        "replay": "pairs replay deals.jsonl",
        "hint": "pairs hint deals.jsonl",
        "solve": "pairs solve deals.jsonl",
        "score": "pairs score deals.jsonl --plays 40",
        "series": "pairs levels deals.jsonl --plays 40",
        "compare": "pairs compare deals.jsonl --plays 40 --vary starting_hints=1,3",
        "deal": "pairs generate --level 1-2 --count 2 --seed 7",
        "convert": "convert small.jsonl deals.jsonl",
    }
) | {
    "check-passing.csv": "tatami check timed.jsonl --expect-count 35 --format csv",
    "check-failing.csv": "tatami check proofs.jsonl --format csv",
    "generate-unique.jsonl": "tatami generate --size 9x12 --mat 3 --count 2 --unique-only",
    "stored-table.jsonl": "convert table.csv",
    "stored-drawn.jsonl": "convert drawn.txt",
    "grade-full.jsonl": "tatami grade boards.jsonl --config full.toml --format jsonl",
    "solve-full.jsonl": "pairs solve deals.jsonl --config full.toml --format jsonl",
    "grade-fitted.jsonl": "tatami grade boards.jsonl --config calibrated.toml --format jsonl",
    "calibrate.toml": "tatami calibrate timed.jsonl --times times.csv",
    "config.toml": "config",
    "config-full.toml": "config --config full.toml",
    "report": "report boards.jsonl deals.jsonl --plays 10 --out report",
}

SECOND = in_both_formats(
    {
        "check-beyond": "tatami check stuck.jsonl --beyond",
        "check-allow": "tatami check stuck.jsonl --allow line-fill --strict",
        "explain-beyond": "tatami explain stuck.jsonl --beyond",
        "explain-next-beyond": "tatami explain stuck.jsonl --next --beyond",
        "verify-allow": "tatami verify proofs-2.jsonl --allow what-if",
        "levels-whole": "tatami levels levels.jsonl --whole-set --config tuned-clock.toml",
        "review": "pairs review games.jsonl",
        "best-score": "pairs solve games.jsonl --for score --budget 20000",
        "score-audience": "pairs score deals.jsonl --plays 40 --config audience.toml",
        "series-audience": "pairs levels deals.jsonl --plays 40 --config audience.toml",
        "compare-tips": "pairs compare deals.jsonl --plays 40 --vary without_tip=all "
        "--player regular",
        "diff": "diff boards.jsonl levels.jsonl",
    }
) | {
    "verify-refused.jsonl": "tatami verify proofs-2.jsonl --format jsonl",
    "generate-tuned.jsonl": "tatami generate --level 1-6 --config tuned-boards.toml",
    "grade-fitted-2.jsonl": "tatami grade levels.jsonl --config fitted.toml --format jsonl",
    "calibrate-log.toml": "tatami calibrate levels.jsonl --log plays.csv --config game.toml",
    "tune-clock.toml": "tatami tune levels.jsonl --half-reach 5 --adjust clock "
    "--config game.toml --config fitted.toml",
    "tune-boards.toml": "tatami tune --half-reach 6 --adjust boards "
    "--config game.toml --config fitted.toml",
    "pack.json": "tatami pack levels.jsonl --config tuned-clock.toml --format json",
    "pack.mjs": "tatami pack levels.jsonl --config tuned-clock.toml",
    "stored-pack.jsonl": "convert pack.json --strict",
    "calibrate-pairs.toml": "pairs calibrate logged-deals.jsonl --log deal-plays.csv --plays 40",
    "deal-targets.jsonl": "pairs generate --level 1-3 --config variant.toml",
    "solve-variant.jsonl": "pairs solve deals.jsonl --config variant.toml --format jsonl",
    "score-variant.jsonl": "pairs score deals.jsonl --config variant.toml --format jsonl",
    "compare-series.jsonl": "pairs compare deals.jsonl --plays 40 --vary hints_bank=on,off "
    "--player novice --format jsonl",
    "diff-saved.jsonl": "diff results.json levels.jsonl --allow line-fill --format jsonl",
    **{
        f"config-{name}.toml": f"config --config {name}.toml"
        for name in ("fitted", "tuned-clock", "tuned-boards", "audience", "variant")
    },
    "report-baseline": "report stuck.jsonl levels.jsonl --baseline results.json "
    "--allow line-fill --config fitted.toml --out report",
}

CASES = {"f80f991": FIRST, "cdb0fcc": FIRST | SECOND}
