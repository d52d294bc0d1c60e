"""What users stored with a release opens whole in this one.

Each release has a folder of files, named for its commit. They are never rewritten. What they
should give is read from them here with the standard library alone.
"""

import csv
import json
import re
import shutil
import subprocess
import tomllib
from collections import Counter
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def stored(**names_by_release):
    return [
        HERE / release.removeprefix("in_") / "stored" / name
        for release, names in names_by_release.items()
        for name in names.split()
    ]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parts[-3]}/{p.name}")


FIRST, SECOND, THIRD = (HERE / release / "stored" for release in ("f80f991", "cdb0fcc", "3bc4045"))
RECORDS = stored(
    in_f80f991="boards.jsonl deals.jsonl small.jsonl timed.jsonl table.csv",
    in_cdb0fcc="games.jsonl levels.jsonl logged-deals.jsonl stuck.jsonl pack.json",
    in_3bc4045="boards.jsonl deals.jsonl table.csv repaired.jsonl solved.jsonl "
    "pack.json deal-pack.json",
)
PROOFS = [FIRST / "proofs.jsonl", SECOND / "proofs-2.jsonl", THIRD / "proofs.jsonl"]
CONFIGS = stored(
    in_f80f991="calibrated.toml full.toml",
    in_cdb0fcc="audience.toml fitted.toml game.toml tuned-boards.toml tuned-clock.toml "
    "variant.toml",
    in_3bc4045="audience.toml fitted.toml full.toml rules.toml tuned.toml",
)
RESULTS = [release / "results.json" for release in (FIRST, SECOND, THIRD)]
REPORT = stored(in_3bc4045="results.json summary.md tatami.csv pairs.csv")
TYPES = [SECOND / "pack.d.mts", THIRD / "pack.d.mts", THIRD / "deal-pack.d.mts"]
DRAWINGS = FIRST / "drawn.txt"
MODULE = SECOND / "pack.mjs"
LOGS = {
    FIRST / "times.csv": ("tatami calibrate", FIRST / "timed.jsonl"),
    SECOND / "plays.csv": (
        "tatami calibrate",
        SECOND / "levels.jsonl",
        "--config",
        SECOND / "game.toml",
    ),
    SECOND / "deal-plays.csv": ("pairs calibrate --plays 10", SECOND / "logged-deals.jsonl"),
}

SPOILT_ON_PURPOSE = {"=bent", "bad", "ragged"}
"""The ids of stored records that were never valid."""
GRIDS = ("mats", "givens", "solution", "entries", "rows")
RECORD_KEYS = {"id", "level", *GRIDS, "adds_left", "hints_left", "moves", "entries_in_order"}
OWN_KEYS = {"author", "tags"}


def test_every_stored_file_has_a_test():
    tested = {*RECORDS, *PROOFS, *CONFIGS, *RESULTS, *REPORT, *TYPES, *LOGS, DRAWINGS, MODULE}
    assert {path for path in HERE.glob("*/stored/**/*") if path.is_file()} == tested


def table_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def cell_value(key, text):
    if key in GRIDS:
        return text.split("/")
    if key == "moves":
        return text.split()
    if key == "id" or key in OWN_KEYS:
        return text
    return json.loads(text)


def plainly_read(path):
    if path.suffix == ".csv":
        return [
            {key: cell_value(key, text) for key, text in row.items() if text}
            for row in table_rows(path)
        ]
    text = path.read_text("utf-8")
    if path.suffix == ".json":
        pack = json.loads(text)
        return pack.get("boards") or pack["deals"]
    return [json.loads(line) for line in text.splitlines()]


def assert_converts_to(noguess, path, records):
    ran = noguess("convert --format jsonl", path)
    assert ran.status == (2 if any(record["id"] in SPOILT_ON_PURPOSE for record in records) else 0)
    for record, result in zip(records, ran.results, strict=True):
        if record["id"] in SPOILT_ON_PURPOSE:
            assert (result["id"], result["verdict"]) == (record["id"], "invalid")
            continue
        expected = {key: record[key] for key in record.keys() & (RECORD_KEYS | OWN_KEYS)}
        if "entries" in record and isinstance(record["entries"][0], list):
            expected["entries_in_order"] = expected.pop("entries")
        assert {key: result.get(key) for key in expected} == expected
        assert result.get("columns", 9) == record.get("columns", 9)


@each(RECORDS)
def test_records_and_packs_convert_to_what_they_hold(noguess, path):
    assert_converts_to(noguess, path, plainly_read(path))


def test_drawings_convert_to_the_table_that_was_stored_with_them(noguess):
    records = plainly_read(FIRST / "table.csv")
    results = noguess("convert --format jsonl", DRAWINGS).results
    for record, result in zip(records, results, strict=True):
        if "mats" in record:  # a drawing has walls, but no labels
            assert same_mat_as(result.pop("mats")) == same_mat_as(record.pop("mats"))
        assert {key: result.get(key) for key in record} == record


def same_mat_as(mats):
    labels = "".join(mats)
    return [labels.index(label) for label in labels]


@each([THIRD / "solved.jsonl", THIRD / "deal-pack.json"])
def test_stored_clearing_lines_clear(noguess, path):
    ran = noguess("pairs replay --format jsonl", path)
    for record, result in zip(plainly_read(path), ran.results, strict=True):
        assert result["status"] == "cleared"
        if "score" in record:
            assert result["score"] == record["score"]


@each(PROOFS)
def test_proofs_verify_unless_they_stop_short(noguess, path):
    ran = noguess("tatami verify --allow what-if --format jsonl", path)
    for proof, result in zip(plainly_read(path), ran.results, strict=True):
        written = {(row, column) for step in proof["steps"] for row, column, _ in step["place"]}
        left = "".join(proof["givens"]).count(".") - len(written)
        assert (result["id"], result["ok"], result["step"]) == (proof["id"], left == 0, None)
        if left:
            assert f"{left} squares are still empty" in result["reason"]


def settings(table, place=()):
    """Yield each value of a config with its path of keys. A range of levels counts as each one."""
    for key, value in table.items():
        names = [key]
        if place[-1:] == ("levels",) and "-" in key:
            first, last = map(int, key.split("-"))
            names = map(str, range(first, last + 1))
        for name in names:
            if isinstance(value, dict):
                yield from settings(value, (*place, name))
            else:
                yield (*place, name), one_spelling(name, value)


def one_spelling(key, value):
    """Spell a size or a range as `noguess config` does, where the manual allows several ways."""
    if key == "size" and isinstance(value, int):
        return f"{value}x{value}"
    if key == "difficulty" and value == "medium":  # only a Pairs level is stored with a band
        return "55-63.999"
    if key == "opening_pairs" and isinstance(value, int):
        return f"{value}-{value}"
    if key == "win_rate" and isinstance(value, str) and value.endswith("%"):
        return "-".join(str(int(end) / 100) for end in value.removesuffix("%").split("-"))
    return value


@each(CONFIGS)
def test_each_value_of_a_config_is_kept(noguess, path):
    ran = noguess("config --config", path)
    assert ran.status == 0, ran.err
    config = tomllib.loads(path.read_text("utf-8"))
    expected, found = dict(settings(config)), dict(settings(tomllib.loads(ran.out)))
    if path.parent == FIRST:  # its time models had no such cost, and mustn't gain the stock one
        for player in config["tatami"]["players"]:
            expected["tatami", "players", player, "empty_square"] = 0
    for name, habits in config.get("pairs", {}).get("players", {}).items():
        if (
            habits.get("like", "random") != "random"
        ):  # it comes out as the habits that it stands for
            del expected["pairs", "players", name, "like"]
            for habit, value in tomllib.loads(ran.out)["pairs"]["players"][habits["like"]].items():
                expected.setdefault(("pairs", "players", name, habit), value)
    assert expected and {place: found.get(place) for place in expected} == expected


@each(LOGS)
def test_every_play_of_a_log_is_fitted(noguess, path):
    ran = noguess(*LOGS[path], "--log", path)
    assert ran.status == 0, ran.err
    fitted = dict(settings(tomllib.loads(ran.out)))
    counts = {count for place, count in fitted.items() if place[-1] == "fitted_to" and count}
    assert counts == {len(table_rows(path))}


@each(RESULTS)
def test_saved_results_are_the_old_side_of_a_diff(noguess, path):
    saved = json.loads(path.read_text("utf-8"))
    Path("new").mkdir()
    for pack in ("pack.json", "deal-pack.json"):
        shutil.copy(THIRD / pack, "new")
    allowed = saved.get("gate", {}).get("allow")
    gate = ["--allow", allowed] if allowed else []
    ran = noguess("diff --plays 10 --format jsonl", path, "new", *gate)
    records = [*saved["tatami"], *saved["pairs"], *saved["invalid"]]
    in_all = {row["game"]: row["records_old"] for row in ran.results if row["scope"] == "all"}
    assert sum(in_all.values()) == len(records), ran.err
    # An invalid record was saved without its game, so either may count it.
    for game in ("tatami", "pairs"):
        assert in_all[game] >= len(saved[game]) > 0
    by_level = Counter()
    for row in ran.results:
        if row["scope"] != "all":
            by_level[row["level"]] += row["records_old"]
    assert by_level == Counter(record["level"] for record in records)


def test_a_report_takes_a_stored_one_as_its_baseline_and_replaces_it(noguess, no_charts):
    folder = Path("report")
    folder.mkdir()
    for path in REPORT:
        shutil.copy(path, folder)
    ran = noguess(
        "report --plays 10 --baseline report/results.json --out report",
        THIRD / "pack.json",
        THIRD / "deal-pack.json",
    )
    assert ran.status == 0, ran.err
    for path in REPORT:
        assert (folder / path.name).read_bytes() != path.read_bytes()
    for table in ("tatami.csv", "pairs.csv"):
        assert set(table_rows(THIRD / table)[0]) <= set(table_rows(folder / table)[0])
    old, new = (json.loads((at / "results.json").read_text("utf-8")) for at in (THIRD, folder))
    assert set(old) <= set(new) and new["changes"]


def declarations(path):
    """Return each export of a TypeScript file, and each member with its interface."""
    code = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
    found = set(re.findall(r"^export .*", code, flags=re.MULTILINE))
    for name, body in re.findall(r"interface (\w+).*?\{(.*?)^\}", code, re.DOTALL | re.MULTILINE):
        found |= {f"{name}.{member.strip()}" for member in body.split(";") if member.strip()}
    return found


@each(TYPES)
def test_a_new_pack_declares_all_that_a_stored_one_did(noguess, save, path):
    if path.name == "deal-pack.d.mts":
        ran = noguess("pairs pack --out new.mjs", THIRD / "deal-pack.json")
    else:
        config = save("[tatami]\nlast_level = 2\n", "game.toml")
        ran = noguess("tatami pack --out new.mjs --config", config, THIRD / "pack.json")
    assert ran.status == 0, ran.err
    assert set() < declarations(path) <= declarations(Path("new.d.mts"))


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_boards_drawn_from_a_stored_module_pass(noguess, save):
    script = (
        f'import {{ board, levels }} from "{MODULE.as_uri()}";'
        "for (const level of levels) console.log(JSON.stringify(board(level, () => 0.7)));"
    )
    drawn = subprocess.check_output(["node", save(script, "draw.mjs")], text=True)
    ran = noguess(
        "tatami check --strict --expect-count 6 --config", SECOND / "game.toml", save(drawn)
    )
    assert ran.status == 0
